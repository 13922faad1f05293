//! Walks over everything that a value reaches.

use super::layout::Raw;
use super::{Kind, Lua, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ffi::c_void;
use std::hash::Hasher;
use xxhash_rust::xxh3::xxh3_64;

/// A table this small that leads nowhere is looked through again each time, which is quicker than remembering it.
const SMALL: usize = 17;

#[derive(Default)]
struct Replacer {
    replacements: FxHashMap<*const c_void, Raw>,
    /// Kept apart from `replacements`, which is then small enough to stay in the processor's cache.
    seen: FxHashSet<*const c_void>,
    waiting: Vec<Raw>,
}

impl Replacer {
    /// Has a value visited, and returns its replacement if it has one.
    #[inline(always)]
    fn meet(&mut self, value: Raw) -> Option<Raw> {
        if !value.is_object() {
            return None;
        }
        let replacement = self.replacements.get(&value.address()).copied();
        if replacement.is_none() && !self.finish_if_leaf(value) && self.seen.insert(value.address()) {
            self.waiting.push(value);
        }
        replacement
    }

    /// Most tables are small, and hold only plain values and what is replaced or has been met.
    fn finish_if_leaf(&self, table: Raw) -> bool {
        let is_met =
            |object: Raw| self.seen.contains(&object.address()) && !self.replacements.contains_key(&object.address());
        if table.kind() != Kind::Table || table.capacity() > SMALL || table.is_frozen() {
            return false;
        }
        let mut is_leaf = table.metatable().is_none_or(is_met);
        table.each(
            #[inline(always)]
            |key, value| {
                is_leaf &= !key.is_object();
                let replacement = value.is_object().then(|| self.replacements.get(&value.address()))?;
                is_leaf &= replacement.is_some() || is_met(value);
                replacement.map(|new| new.address())
            },
        );
        is_leaf
    }

    /// For a value on the stack: pushes its replacement, and returns whether there was one.
    fn meet_value(&mut self, value: Value) -> bool {
        self.meet(value.raw()).map(|replacement| value.lua.push_raw(replacement)).is_some()
    }

    fn visit(&mut self, object: Value) {
        let (lua, top) = (object.lua, object.lua.top());
        match object.kind() {
            Kind::Table => self.visit_table(object),
            Kind::Function => {
                for place in (1..).take_while(|&place| object.upvalue(place).is_some()) {
                    if self.meet_value(lua.last()) {
                        object.set_upvalue(place);
                    }
                    lua.set_top(top);
                }
                if self.meet_value(object.globals()) {
                    object.set_globals();
                }
            }
            _ => object.locals(|local| self.meet_value(local)),
        }
    }

    fn visit_table(&mut self, table: Value) {
        let (lua, raw, mut moved) = (table.lua, table.raw(), Vec::new());
        raw.each(|key, value| match (self.meet(key), self.meet(value)) {
            (None, None) => None,
            (None, new) if !raw.is_frozen() => new.map(Raw::address),
            (new_key, new) => (moved.push((key, new_key, new.unwrap_or(value))), None).1,
        });
        for (key, new_key, value) in moved {
            if new_key.is_some() {
                lua.push_raw(key);
                lua.push_nil();
                table.set();
            }
            if new_key.is_none_or(|key| lua.with(key, |_| table.get().kind() == Kind::Nil)) {
                lua.push_raw(new_key.unwrap_or(key));
                lua.push_raw(value);
                table.set();
            }
        }
        if let Some(metatable) = raw.metatable().and_then(|metatable| self.meet(metatable)) {
            lua.push_raw(metatable);
            table.set_metatable();
        }
    }
}

struct Digester<'a, H> {
    lua: Lua,
    hasher: &'a mut H,
    serials: Value<'a>,
    /// The order in which objects were met, which stands for them in the hash.
    met: FxHashMap<*const c_void, u64>,
    count: u64,
    waiting: Vec<Raw>,
}

fn plain(lua: Lua, value: Raw) -> u64 {
    let kind = value.kind();
    let bits = match kind {
        Kind::Boolean => value.boolean().map(u64::from),
        Kind::Number => value.as_number().filter(|number| !number.is_nan()).map(f64::to_bits),
        Kind::Handle => value.handle(),
        Kind::String => value.bytes().map(xxh3_64),
        Kind::Vector => value.vector().map(|vector| xxh3_64(bytemuck::bytes_of(&vector))),
        _ => lua.with(value, |value| value.buffer().map(xxh3_64)),
    };
    bits.unwrap_or_default().wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(kind as u64)
}

impl<H: Hasher> Digester<'_, H> {
    fn meet(&mut self, value: Raw) {
        let identity = match value.is_object() {
            false => plain(self.lua, value),
            true => *self.met.entry(value.address()).or_insert_with(|| {
                self.waiting.push(value);
                self.count += 1;
                self.count
            }),
        };
        self.hasher.write_u64(identity);
    }

    fn visit_function(&mut self, function: Value) {
        for name in function.origin().into_iter().flat_map(|_| (1..).map_while(|place| function.upvalue(place))) {
            if !name.starts_with(crate::script::HIDDEN) {
                self.meet(function.lua.last().raw());
            }
            function.lua.pop();
        }
    }

    /// Plain entries are summed, and the rest met in the order of their keys, so layout does not matter.
    fn visit_table(&mut self, table: Raw) {
        let (lua, mut sum, mut nested) = (self.lua, 0u64, Vec::new());
        table.each(|key, value| {
            let is_numbered = key.is_object() || key.kind() == Kind::Other;
            let rank = plain(lua, if is_numbered { lua.with(key, |_| self.serials.get().raw()) } else { key });
            if !key.is_object() && !value.is_object() {
                sum = sum.wrapping_add(xxh3_64(bytemuck::bytes_of(&[rank, plain(lua, value)])));
            } else if value.kind() != Kind::Function || lua.with(value, |function| function.origin().is_some()) {
                nested.push((rank, key, value));
            }
            None
        });
        self.hasher.write_u64(sum);
        nested.sort_unstable_by_key(|(rank, key, _)| (*rank, key.is_object()));
        let held = nested.into_iter().flat_map(|(_, key, value)| [key, value]);
        held.chain(table.metatable()).for_each(|value| self.meet(value));
    }
}

impl Value<'_> {
    /// Wherever this reaches a key of `replacements`, puts its value instead: in tables' keys, values and
    /// metatables, in upvalues and in coroutines. No replacement may itself have one.
    pub fn replace_everywhere(self, replacements: Value) {
        let (lua, mut replacer) = (self.lua, Replacer::default());
        replacer.seen.insert(replacements.raw().address());
        replacements.raw().each(|old, new| {
            replacer.replacements.insert(old.address(), new);
            replacer.seen.insert(new.address());
            replacer.waiting.push(new);
            None
        });
        replacer.meet(self.raw());
        while let Some(object) = replacer.waiting.pop() {
            lua.with(object, |object| replacer.visit(object));
        }
    }

    /// Hashes the data that this reaches. Code, the keys of `opaque` and the inside of coroutines do not count.
    /// `serials` numbers the objects that serve as keys.
    pub fn digest(self, serials: Value, opaque: Value, hasher: &mut impl Hasher) {
        let (lua, mut met) = (self.lua, FxHashMap::default());
        opaque.raw().each(|object, _| met.insert(object.address(), 0).and(None));
        let mut digester = Digester { lua, hasher, serials, met, count: 0, waiting: Vec::new() };
        digester.meet(self.raw());
        while let Some(object) = digester.waiting.pop() {
            match object.kind() {
                Kind::Table => digester.visit_table(object),
                _ => lua.with(object, |function| digester.visit_function(function)),
            }
        }
    }

    /// Whether two tables hold the same plain values and nothing else. Most tables of data do, from load to load.
    pub fn is_plain_twin(self, other: Value) -> bool {
        let (lua, mut is_same, mut surplus) = (self.lua, true, 0);
        other.raw().each(|_, _| (surplus -= 1, None).1);
        self.raw().each(|key, value| {
            surplus += 1;
            is_same = is_same && !key.is_object() && !value.is_object();
            is_same = is_same && lua.with(key, |_| other.get().equals(lua.push_raw(value)));
            None
        });
        is_same && surplus == 0
    }

    /// Whether a table has an object among its keys or values.
    pub fn holds_objects(self) -> bool {
        let mut found = false;
        self.raw().each(|key, value| (found |= key.is_object() || value.is_object(), None).1);
        found
    }
}
