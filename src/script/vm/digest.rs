//! The hash of all that scripts hold.

use super::{Closure, Kind, Lua, Raw, Table, Value};
use rustc_hash::FxHashMap;
use std::hash::Hasher;
use xxhash_rust::xxh3::xxh3_64;

struct Digester<'a, H> {
    lua: Lua,
    hasher: &'a mut H,
    /// The order in which objects were met, which stands for them in the hash.
    met: FxHashMap<usize, u64>,
    waiting: Vec<Raw>,
}

fn can_hold_values(value: Raw) -> bool {
    matches!(value.kind(), Kind::Table | Kind::Function | Kind::Thread)
}

fn plain(value: Raw) -> u64 {
    let kind = value.kind();
    let bits = match kind {
        Kind::Boolean => value.boolean().map(u64::from),
        Kind::Number => value.number().filter(|number| !number.is_nan()).map(f64::to_bits),
        Kind::Handle => value.handle(),
        Kind::String => value.bytes().map(xxh3_64),
        Kind::Vector => value.vector().map(|vector| {
            // The sign of NaN differs between processors.
            let axes = vector.to_array().map(|axis| if axis.is_nan() { f32::NAN } else { axis });
            xxh3_64(bytemuck::bytes_of(&axes))
        }),
        _ => value.buffer().map(xxh3_64),
    };
    bits.unwrap_or_default().wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(kind as u64)
}

impl<H: Hasher> Digester<'_, H> {
    fn meet(&mut self, value: Raw) {
        let next = self.met.len() as u64 + 1;
        let identity = if !can_hold_values(value) {
            plain(value)
        } else if value.is_opaque() {
            0
        } else {
            *self.met.entry(value.address()).or_insert_with(|| {
                self.waiting.push(value);
                next
            })
        };
        self.hasher.write_u64(identity);
    }

    fn visit_closure(&mut self, closure: Closure) {
        for upvalue in closure.upvalues() {
            self.meet(upvalue.held());
        }
    }

    /// Plain entries are summed, and the rest met in the order of their keys, so layout does not matter.
    fn visit_table(&mut self, table: Table) {
        let serials = &self.lua.control().order().serials;
        let mut sum = 0u64;
        let mut nested = Vec::new();
        for (key, value) in table.entries() {
            let rank = serials.of(key).unwrap_or_else(|| plain(key));
            if !can_hold_values(key) && !can_hold_values(value) {
                sum = sum.wrapping_add(xxh3_64(bytemuck::bytes_of(&[rank, plain(value)])));
            } else if value.kind() != Kind::Function || value.script().is_some() {
                nested.push((rank, key, value));
            }
        }
        self.hasher.write_u64(sum);
        nested.sort_unstable_by_key(|(rank, key, _)| (*rank, key.is_object()));
        for (_, key, value) in nested {
            self.meet(key);
            self.meet(value);
        }
        if let Some(metatable) = table.raw().metatable() {
            self.meet(metatable.raw());
        }
    }
}

impl Value<'_> {
    /// Hashes the data that this reaches. Code, the runtime's own objects and the inside of coroutines do not count.
    pub fn digest(self, hasher: &mut impl Hasher) {
        let mut digester = Digester { lua: self.lua, hasher, met: FxHashMap::default(), waiting: Vec::new() };
        digester.meet(self.raw());
        while let Some(object) = digester.waiting.pop() {
            if let Some(table) = object.table() {
                digester.visit_table(table);
            } else if let Some(closure) = object.script() {
                digester.visit_closure(closure);
            }
        }
    }
}
