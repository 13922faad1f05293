//! Walks over everything that a value reaches.

use super::{Kind, Value};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::convert::Infallible;
use std::ffi::c_void;
use std::hash::Hasher;
use xxhash_rust::xxh3::xxh3_64;

/// Deeper objects wait in a Lua table, so that a long chain overflows neither stack.
const MAX_RECURSION: u32 = 48;

struct Waiting<'a> {
    list: Value<'a>,
    count: usize,
}

impl Waiting<'_> {
    fn add(&mut self, value: Value) {
        self.count += 1;
        value.push();
        self.list.set_item(self.count);
    }
}

fn each<'a>(table: Value<'a>, mut visit: impl FnMut(Value<'a>, Value<'a>)) {
    let Ok(()) = table.entries(|key, value| {
        visit(key, value);
        Ok::<(), Infallible>(())
    });
}

fn is_object(kind: Kind) -> bool {
    matches!(kind, Kind::Table | Kind::Function | Kind::Thread)
}

struct Replacer<'a> {
    replacements: Value<'a>,
    /// True for what is to be replaced, false for what has been visited.
    known: FxHashMap<*const c_void, bool>,
    waiting: Waiting<'a>,
}

impl<'a> Replacer<'a> {
    /// Visits a value. If it has a replacement, pushes that and returns true.
    #[inline]
    fn meet(&mut self, value: Value<'a>, depth: u32) -> bool {
        is_object(value.kind()) && self.meet_object(value, depth)
    }

    fn meet_object(&mut self, value: Value<'a>, depth: u32) -> bool {
        match self.known.entry(value.address()) {
            Entry::Occupied(known) if *known.get() => {
                value.push();
                let replacement = self.replacements.get();
                self.meet(replacement, depth);
                return true;
            }
            Entry::Occupied(_) => {}
            Entry::Vacant(unseen) => {
                unseen.insert(false);
                if depth < MAX_RECURSION { self.visit(value, depth + 1) } else { self.waiting.add(value) }
            }
        }
        false
    }

    fn visit(&mut self, object: Value<'a>, depth: u32) {
        let (lua, top) = (object.lua, object.lua.top());
        match object.kind() {
            Kind::Table => self.visit_table(object, depth),
            Kind::Function => {
                lua.reserve();
                for place in (1..).take_while(|&place| object.upvalue(place).is_some()) {
                    if self.meet(lua.last(), depth) {
                        object.set_upvalue(place);
                    }
                    lua.set_top(top);
                }
                if self.meet(object.globals(), depth) {
                    object.set_globals();
                }
            }
            _ => {
                lua.reserve();
                object.locals(|local| self.meet(local, depth));
            }
        }
        lua.set_top(top);
    }

    fn visit_table(&mut self, table: Value<'a>, depth: u32) {
        let mut has_old_keys = false;
        each(table, |key, value| {
            if self.meet(value, depth) {
                let replacement = table.lua.last();
                key.push();
                replacement.push();
                table.set();
            }
            has_old_keys |= self.meet(key, depth);
        });
        if table.metatable().is_some_and(|metatable| self.meet(metatable, depth)) {
            table.set_metatable();
        }
        if has_old_keys {
            each(table.push_clone(), |key, value| {
                if self.meet(key, depth) {
                    let replacement = table.lua.last();
                    replacement.push();
                    if table.get().kind() == Kind::Nil {
                        replacement.push();
                        value.push();
                        table.set();
                    }
                    key.push();
                    table.lua.push_nil();
                    table.set();
                }
            });
        }
    }
}

struct Digester<'a, H> {
    hasher: &'a mut H,
    serials: Value<'a>,
    /// The order in which objects were met, which stands for an object that is met again.
    met: FxHashMap<*const c_void, u64>,
    opaque: usize,
    waiting: Waiting<'a>,
}

impl<'a, H: Hasher> Digester<'a, H> {
    fn plain(value: Value) -> u64 {
        let kind = value.kind();
        let bits = match kind {
            Kind::Boolean => value.boolean().map(u64::from),
            Kind::Number => value.number().filter(|number| !number.is_nan()).map(f64::to_bits),
            Kind::Handle => value.handle(),
            Kind::String => value.bytes().map(xxh3_64),
            Kind::Vector => value.vector().map(|vector| xxh3_64(bytemuck::bytes_of(&vector))),
            _ => None,
        };
        bits.unwrap_or_default().wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(kind as u64)
    }

    fn meet(&mut self, value: Value<'a>, depth: u32) {
        if !is_object(value.kind()) {
            return self.hasher.write_u64(Self::plain(value));
        }
        let next = (self.met.len() - self.opaque) as u64;
        let order = *self.met.entry(value.address()).or_insert(next);
        self.hasher.write_u64(order);
        if order == next {
            if depth < MAX_RECURSION { self.visit(value, depth + 1) } else { self.waiting.add(value) }
        }
    }

    fn visit(&mut self, object: Value<'a>, depth: u32) {
        let (lua, top) = (object.lua, object.lua.top());
        lua.reserve();
        if object.kind() == Kind::Table {
            self.visit_table(object, depth);
        } else if object.origin().is_some() {
            for name in (1..).map_while(|place| object.upvalue(place)) {
                if !name.starts_with(crate::script::HIDDEN) {
                    self.meet(lua.last(), depth);
                }
                lua.pop();
            }
        }
        lua.set_top(top);
    }

    /// Plain entries are summed, and the rest visited in the order of their keys, so layout does not matter.
    fn visit_table(&mut self, table: Value<'a>, depth: u32) {
        let (mut sum, mut nested) = (0u64, Vec::new());
        let parked = self.waiting.count;
        each(table, |key, value| {
            if value.kind() == Kind::Function && value.origin().is_none() {
                return;
            }
            let keyed_by_object = is_object(key.kind());
            let rank = Self::plain(if keyed_by_object { (key.push(), self.serials.get()).1 } else { key });
            if keyed_by_object || is_object(value.kind()) {
                nested.push((rank, keyed_by_object, self.waiting.count + 1));
                self.waiting.add(key);
            } else {
                sum = sum.wrapping_add(xxh3_64(bytemuck::bytes_of(&[rank, Self::plain(value)])));
            }
        });
        self.hasher.write_u64(sum);
        nested.sort_unstable();
        let (list, after_keys) = (self.waiting.list, self.waiting.count);
        for (_, _, place) in nested {
            list.item(place, |key| {
                self.meet(key, depth);
                key.push();
                self.meet(table.get(), depth);
            });
            table.lua.push_nil();
            list.set_item(place);
        }
        if self.waiting.count == after_keys {
            self.waiting.count = parked;
        }
        if let Some(metatable) = table.metatable() {
            self.meet(metatable, depth);
        }
    }
}

impl Value<'_> {
    /// Wherever this reaches a key of `replacements`, puts its value instead: in tables' keys, values and
    /// metatables, in upvalues and in coroutines. No replacement may itself have one.
    pub fn replace_everywhere(self, replacements: Value, expected_objects: usize) {
        let top = self.lua.top();
        let mut known = FxHashMap::with_capacity_and_hasher(expected_objects, Default::default());
        each(replacements, |old, _| _ = known.insert(old.address(), true));
        known.insert(replacements.address(), false);
        let list = self.lua.push_table(0, 0);
        let mut replacer = Replacer { replacements, known, waiting: Waiting { list, count: 0 } };
        replacer.meet(self, 0);
        while let Some(last) = replacer.waiting.count.checked_sub(1) {
            replacer.waiting.count = last;
            list.item(last + 1, |object| replacer.visit(object, 0));
        }
        self.lua.set_top(top);
    }

    /// Hashes the data that this reaches. Code, the keys of `opaque` and the inside of coroutines do not count.
    /// `serials` numbers the objects that serve as keys.
    pub fn digest(self, serials: Value, opaque: Value, hasher: &mut impl Hasher) {
        let top = self.lua.top();
        let list = self.lua.push_table(0, 0);
        let mut met = FxHashMap::default();
        each(opaque, |object, _| _ = met.insert(object.address(), u64::MAX));
        let mut digester = Digester { hasher, serials, opaque: met.len(), met, waiting: Waiting { list, count: 0 } };
        digester.meet(self, 0);
        while let Some(last) = digester.waiting.count.checked_sub(1) {
            digester.waiting.count = last;
            list.item(last + 1, |object| digester.visit(object, 0));
        }
        self.lua.set_top(top);
    }
}
