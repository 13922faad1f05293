//! The one walk over all that scripts hold. It puts replacements in place, and finds the closures and coroutines.

use crate::script::vm::{Closure, Kind, Lua, Proto, Raw, Table, Thread};
use rustc_hash::{FxHashMap, FxHashSet};

/// By the address of what is replaced. No replacement may itself have one.
pub type Replacements = FxHashMap<usize, Raw>;

/// A place that holds a value.
#[derive(Clone, Copy)]
pub enum Place {
    Field(Table, Raw),
    Key(Table),
    Upvalue(Raw, usize),
    Cell(Raw),
    Slot(Thread, usize),
}

impl Place {
    pub fn replace(self, lua: Lua, old: Raw, new: Raw) {
        match self {
            Self::Field(table, key) => lua.put(table, key, new),
            Self::Key(table) => {
                let value = table.get(old);
                lua.put(table, old, Raw::NIL);
                if table.get(new).is_nil() {
                    lua.put(table, new, value);
                }
            }
            Self::Upvalue(function, place) => function.upvalues()[place] = new,
            Self::Cell(cell) => cell.set_held(new),
            Self::Slot(thread, place) => thread.slots()[place] = new,
        }
    }
}

#[derive(Default)]
pub struct Found {
    /// Each closure of old code that has no replacement, with each place that holds it.
    pub old_closures: Vec<(Closure, Place)>,
    pub coroutines: Vec<Thread>,
}

pub struct Walk<'a, Refresh> {
    lua: Lua,
    replacements: &'a Replacements,
    old_code: &'a FxHashSet<Proto>,
    /// Is given each closure before its upvalues are followed.
    refresh: Refresh,
    /// Those from `done` on have yet to be gone through.
    met: Vec<Raw>,
    found: Found,
}

impl<'a, Refresh: FnMut(Closure)> Walk<'a, Refresh> {
    /// `replaced` has every object that has a replacement.
    pub fn run(
        lua: Lua,
        roots: impl Iterator<Item = Raw>,
        replaced: Vec<Raw>,
        replacements: &'a Replacements,
        old_code: &'a FxHashSet<Proto>,
        refresh: Refresh,
    ) -> Found {
        // Only what has been met is then looked for among the replacements.
        for object in &replaced {
            object.set_visited(true);
        }
        let mut done = replaced.len();
        let mut walk = Self { lua, replacements, old_code, refresh, met: replaced, found: Found::default() };
        for root in roots {
            walk.meet(root);
        }
        while let Some(object) = walk.met.get(done).copied() {
            done += 1;
            walk.visit(object);
        }
        for object in walk.met {
            object.set_visited(false);
        }
        walk.found
    }

    /// Has a value gone through, and returns its replacement if it has one.
    #[inline(always)]
    fn meet(&mut self, value: Raw) -> Option<Raw> {
        if !value.is_object() {
            return None;
        }
        if !value.set_visited(true) {
            self.met.push(value);
            return None;
        }
        let replacement = *self.replacements.get(&value.address())?;
        if !replacement.set_visited(true) {
            self.met.push(replacement);
        }
        Some(replacement)
    }

    #[inline(always)]
    fn meet_at(&mut self, value: Raw, place: impl FnOnce() -> Place) -> Option<Raw> {
        let replacement = self.meet(value);
        if let Some(closure) =
            replacement.unwrap_or(value).closure().filter(|closure| self.old_code.contains(&closure.proto()))
        {
            self.found.old_closures.push((closure, place()));
        }
        replacement
    }

    #[inline(always)]
    fn visit(&mut self, object: Raw) {
        if let Some(table) = object.table() {
            self.visit_table(table);
        } else if object.kind() == Kind::Function {
            self.visit_function(object);
        } else if let Some(thread) = object.thread() {
            self.visit_thread(thread);
        } else if object.is_cell() {
            if let Some(new) = self.meet_at(object.held(), || Place::Cell(object)) {
                object.set_held(new);
            }
        } else if let Some(metatable) = object.metatable() {
            self.meet(metatable.raw());
        }
    }

    #[inline(always)]
    fn visit_table(&mut self, table: Table) {
        let mut late = Vec::new();
        table.each(
            #[inline(always)]
            |key, value| {
                let new_key = self.meet_at(key, || Place::Key(table));
                let new_value = self.meet_at(value, || Place::Field(table, new_key.unwrap_or(key)));
                if table.is_frozen() {
                    late.extend(new_value.map(|new| (Place::Field(table, key), value, new)));
                }
                late.extend(new_key.map(|new| (Place::Key(table), key, new)));
                new_value.filter(|_| !table.is_frozen())
            },
        );
        for (place, old, new) in late {
            place.replace(self.lua, old, new);
        }
        if let Some(new) = table.raw().metatable().and_then(|metatable| self.meet(metatable.raw())) {
            self.lua.with(table.raw(), |table| {
                self.lua.push_raw(new);
                table.set_metatable();
            });
        }
    }

    fn visit_function(&mut self, function: Raw) {
        if let Some(closure) = function.closure() {
            (self.refresh)(closure);
            if let Some(globals) = self.meet(closure.globals().raw()).and_then(Raw::table) {
                closure.set_globals(globals);
            }
        }
        for (place, upvalue) in function.upvalues().iter_mut().enumerate() {
            if let Some(new) = self.meet_at(*upvalue, || Place::Upvalue(function, place)) {
                *upvalue = new;
            }
        }
    }

    fn visit_thread(&mut self, thread: Thread) {
        if thread == self.lua.thread() {
            return;
        }
        self.found.coroutines.extend(thread.is_suspended().then_some(thread));
        // A call keeps the closure whose code it runs, until the call itself is moved.
        let running: Vec<usize> = thread.calls().map(|call| call.closure_slot()).collect();
        thread.each_live_slot(|place, slot| {
            if running.binary_search(&place).is_err() {
                if let Some(new) = self.meet_at(*slot, || Place::Slot(thread, place)) {
                    *slot = new;
                }
            } else if self.meet(*slot).is_some() {
                self.visit_function(*slot);
            }
        });
    }
}
