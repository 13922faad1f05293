//! Where scripts add keys and loop over them, which is where `order.rs` must come in. Machine code and the interpreter
//! both end up here, through `hooks.rs`.

use super::layout::{NativeData, Node, absent, mark, tag};
use super::order::FEW_NODES;
use super::{Lua, Raw, Table, chain};
use mlua::ffi::lua_State;
use std::ffi::c_int;

/// The tag of the light userdata in which Luau's own loops keep their place.
const POSITION: u32 = 128;
/// Stands before the first key. With nil there, Luau would take the loop for one of its own.
const BEFORE_ALL: Raw = Raw { bits: 0, extra: POSITION - 1, tag: tag::HANDLE };
/// As many tables as Luau follows through `__newindex`.
const LONGEST_CHAIN: usize = 100;

/// The three registers in which a generic `for` keeps its state, and its first two variables.
#[repr(C)]
pub struct Loop {
    iterator: Raw,
    /// In an ordered loop, its spare bits hold the lower half of the last serial number when the loop began. Objects that
    /// become keys later are not visited.
    subject: Raw,
    key: Raw,
    variables: [Raw; 2],
}

impl Lua {
    /// Call before an object becomes a key of a table.
    #[inline(always)]
    pub(super) fn note_key(self, table: Table, key: Raw) {
        self.control().order().serials.assign(key);
        if !table.is_ordered() {
            self.make_ordered(table);
        }
    }

    pub(super) fn make_ordered(self, table: Table) {
        table.raw().set_marks(table.raw().marks() | mark::ORDERED);
        let is_new = table.array().is_empty() && table.nodes()[0].key().is_nil() && table.nodes().len() == 1;
        if !is_new {
            self.order_loops_in_progress(table);
        }
    }

    /// Luau's own loop would go on by the table's layout, which is about to follow addresses.
    #[cold]
    fn order_loops_in_progress(self, table: Table) {
        for call in self.thread().calls() {
            let registers = call.registers();
            for first in call.proto().code().loops_around(call.pc()).map(usize::from) {
                let Some([iterator, subject, position]) = registers.get_mut(first..first + 3) else { continue };
                if iterator.is_nil() && subject.table() == Some(table) && position.handle().is_some() {
                    let last = (position.bits as u32).checked_sub(1).and_then(|place| table.entry(place as usize));
                    *position = last.map_or(BEFORE_ALL, |(key, _)| key);
                    subject.extra = self.control().order().serials.last() as u32;
                    *iterator = self.control().names().ordered_step;
                }
            }
        }
    }

    /// `target[key] = value`, where `assign` is Luau's own way.
    #[inline(always)]
    pub(super) fn assign(self, target: Raw, key: Raw, value: &Raw, assign: impl FnOnce()) {
        let table = target.table().filter(|table| !table.is_frozen());
        if let Some(slot) = table.and_then(|table| table.slot(key)) {
            slot.copy(value);
        } else if key.is_object() {
            self.assign_new_object(target, key, *value, assign);
        } else {
            assign();
        }
    }

    #[inline(never)]
    fn assign_new_object(self, target: Raw, key: Raw, value: Raw, assign: impl FnOnce()) {
        match target.table().filter(|table| !table.is_frozen() && self.diversion(target).is_nil()) {
            Some(table) => self.add_key(table, key, value, assign),
            None => {
                self.note_diverted_key(target, key);
                assign();
            }
        }
    }

    /// For an object that has no value in a table that is not frozen. `add` is Luau's own way.
    #[inline(always)]
    pub(super) fn add_key(self, table: Table, key: Raw, value: Raw, add: impl FnOnce()) {
        self.note_key(table, key);
        if value.is_nil() {
            return;
        }
        if table.nodes().len() <= FEW_NODES { add() } else { self.insert_object(table, key, value) }
    }

    /// Its `__newindex`.
    #[inline(always)]
    fn diversion(self, target: Raw) -> Raw {
        let name = self.control().names().newindex;
        target.metatable().map_or(Raw::NIL, |metatable| metatable.metamethod(name, absent::NEWINDEX))
    }

    fn note_diverted_key(self, target: Raw, key: Raw) {
        let chain = std::iter::successors(Some(target), |link| Some(self.diversion(*link)));
        let links = chain.take_while(|link| !link.is_nil()).take(LONGEST_CHAIN);
        for table in links.filter_map(Raw::table).filter(|table| !table.is_frozen()) {
            self.note_key(table, key);
        }
    }
}

fn native_function(value: Raw) -> Option<usize> {
    let is_native = value.tag == tag::FUNCTION && value.closure().is_none();
    // SAFETY: it is a native function.
    is_native.then(|| unsafe { (*value.pointer::<NativeData>()).function } as usize)
}

impl Loop {
    /// Takes over a loop that is about to begin, if it is over an ordered table.
    #[inline(always)]
    pub fn begin_if_ordered(&mut self, lua: Lua) -> bool {
        let names = lua.control().names();
        let table = match (self.iterator.table(), self.subject.table()) {
            (Some(table), _) if table.is_ordered() => {
                let lacks = |name, bit| table.raw().metatable().is_none_or(|meta| meta.metamethod(name, bit).is_nil());
                if !lacks(names.iter, absent::ITER) || !lacks(names.call, absent::CALL) {
                    return false;
                }
                table
            }
            (None, Some(table)) if table.is_ordered() && self.key.is_nil() => {
                if native_function(self.iterator) != native_function(names.next) {
                    return false;
                }
                table
            }
            _ => return false,
        };
        self.iterator = names.ordered_step;
        self.subject = Raw { extra: lua.control().order().serials.last() as u32, ..table.raw() };
        self.key = BEFORE_ALL;
        true
    }

    /// What Luau does before a loop over `pairs` or `next`.
    #[inline(always)]
    pub fn begin_builtin(&mut self) -> bool {
        let is_plain = self.subject.table().is_some() && self.key.is_nil();
        if is_plain {
            self.iterator = Raw::NIL;
            self.key = Raw { bits: 0, extra: POSITION, tag: tag::HANDLE };
        }
        is_plain
    }

    #[inline(always)]
    pub fn is_ordered(&self, lua: Lua) -> bool {
        self.iterator.bits == lua.control().names().ordered_step.bits && self.iterator.tag == tag::FUNCTION
    }

    /// Of an ordered loop. Returns whether there was another entry.
    #[inline(always)]
    pub fn step(&mut self, lua: Lua) -> bool {
        let table = Table(self.subject.pointer());
        if table.nodes().len() <= FEW_NODES {
            return self.step_in_small_table(lua);
        }
        let order = lua.control().order();
        match self.key.table().and_then(|after| order.step_in_large_set(table, after, self.subject.extra)) {
            Some((key, node)) => self.go_to(key, node),
            None => self.any_step(lua),
        }
    }

    #[inline(never)]
    fn step_in_small_table(&mut self, lua: Lua) -> bool {
        let after = if is_before_all(self.key) { Raw::NIL } else { self.key };
        match chain::next(Table(self.subject.pointer()), after, limit(lua, self.subject)) {
            Some(node) => node.is_some_and(|node| self.go_to(node.key(), node)),
            None => self.any_step(lua),
        }
    }

    #[inline(always)]
    fn go_to(&mut self, key: Raw, node: &Node) -> bool {
        self.key.set(key);
        self.variables[0].set(key);
        self.variables[1].copy(&node.value);
        true
    }

    #[inline(never)]
    fn any_step(&mut self, lua: Lua) -> bool {
        let Some((key, value)) = entry_after(lua, self.subject, self.key) else { return false };
        self.key.set(key);
        self.variables[0].set(key);
        self.variables[1].set(value);
        true
    }
}

#[inline(always)]
fn is_before_all(key: Raw) -> bool {
    key.tag == BEFORE_ALL.tag && key.extra == BEFORE_ALL.extra
}

/// The last serial number when a loop began.
#[inline(always)]
fn limit(lua: Lua, subject: Raw) -> u64 {
    let last = lua.control().order().serials.last();
    last - u64::from((last as u32).wrapping_sub(subject.extra))
}

#[inline(always)]
fn entry_after(lua: Lua, subject: Raw, key: Raw) -> Option<(Raw, Raw)> {
    let after = if is_before_all(key) { Raw::NIL } else { key };
    let limit = limit(lua, subject);
    lua.control().order().next(Table(subject.pointer()), after, limit)
}

/// Returns how many values it pushed.
pub fn push_entry(lua: Lua, entry: Option<(Raw, Raw)>) -> c_int {
    let Some((key, value)) = entry else {
        lua.push_nil();
        return 1;
    };
    lua.push_raw(key);
    lua.push_raw(value);
    2
}

/// The iterator of an ordered loop, as the interpreter calls it. No script can get hold of it.
pub unsafe extern "C-unwind" fn ordered_step(thread: *mut lua_State) -> c_int {
    let lua = Lua(thread);
    push_entry(lua, entry_after(lua, lua.argument(1).raw(), lua.argument(2).raw()))
}
