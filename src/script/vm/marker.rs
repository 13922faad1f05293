//! The first half of a collection: finding what is alive. Luau's own way would show scripts when it ran, since it
//! empties weak tables and lets go of removed keys, which changes the order of `pairs`. This one can do without either.
//!
//! It leaves what is alive gray, which Luau's sweep keeps. With nothing black, no write ever takes Luau's barrier.

use super::layout::{ClosureData, NativeData, absent, mark, phase, tag};
use super::{Lua, Proto, Raw, Table, Thread};

#[derive(Clone, Copy, PartialEq)]
pub enum Collection {
    /// Scripts can notice it, so it must come at the same point of every run.
    Visible,
    /// It keeps all that weak tables and removed keys hold, and may come at any time.
    Hidden,
}

#[derive(Clone, Copy, Default)]
struct Weakness {
    keys: bool,
    values: bool,
}

pub struct Marker {
    collection: Collection,
    /// The string `__mode`.
    mode: Raw,
    waiting: Vec<Raw>,
    weak_tables: Vec<Table>,
    threads: Vec<Thread>,
    /// About the bytes of what it has marked. A visible collection finds the same in every run.
    weight: usize,
}

/// Of any value. During a sweep, this also holds for what is new.
#[inline]
pub fn is_unmarked(value: Raw) -> bool {
    value.marks() & mark::WHITES != 0
}

impl Marker {
    /// The last sweep must have ended.
    pub fn new(collection: Collection, mode: Raw) -> Self {
        Self { collection, mode, waiting: Vec::new(), weak_tables: Vec::new(), threads: Vec::new(), weight: 0 }
    }

    #[inline(always)]
    pub fn meet(&mut self, value: Raw) {
        if !is_unmarked(value) {
            return;
        }
        value.set_marks(value.marks() & !mark::WHITES);
        match value.bytes() {
            Some(bytes) => self.weight += 32 + bytes.len(),
            None => self.waiting.push(value),
        }
    }

    /// Marks all that the values met so far reach, and returns the weight of it.
    pub fn finish(&mut self) -> usize {
        self.visit_all();
        let weight = self.weight;
        for table in std::mem::take(&mut self.weak_tables) {
            clear_dead_entries(table);
        }
        // What a coroutine will never read again is still on its stack, and must stay valid.
        if std::mem::replace(&mut self.collection, Collection::Hidden) == Collection::Visible {
            for thread in self.threads.clone() {
                self.visit_stack(thread);
            }
            self.visit_all();
        }
        weight
    }

    /// Has Luau see to the threads' stacks and open cells, and leaves it ready to sweep.
    pub fn hand_over(self, lua: Lua) {
        // SAFETY: this is the state that Luau's own first step leaves, with only the threads still to go through.
        let global = unsafe { &mut *lua.thread().data().global };
        global.collector_phase = phase::PROPAGATE;
        global.gray = std::ptr::null_mut();
        global.other_lists = [0; 2];
        for thread in &self.threads {
            thread.data().next_gray = std::mem::replace(&mut global.gray, thread.0);
        }
        while !lua.is_sweeping() {
            lua.step_collector();
        }
    }

    /// An object that has been met. Whoever takes it must visit it or put it back.
    pub fn take_waiting(&mut self) -> Option<Raw> {
        self.waiting.pop()
    }

    pub fn put_back(&mut self, object: Raw) {
        self.waiting.push(object);
    }

    pub fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// What has been added since the last call.
    pub fn take_weight(&mut self) -> usize {
        std::mem::take(&mut self.weight)
    }

    pub fn is_weak(&self, table: Table) -> bool {
        table.raw().metatable().is_some_and(|metatable| metatable.metamethod(self.mode, absent::MODE).bytes().is_some())
    }

    fn visit_all(&mut self) {
        while let Some(object) = self.waiting.pop() {
            self.weight += 48 + object.buffer().map_or(0, <[u8]>::len) / 64;
            self.visit(object);
        }
    }

    /// Meets all that an object holds.
    #[inline(always)]
    pub fn visit(&mut self, object: Raw) {
        match object.tag {
            tag::TABLE => self.visit_table(Table(object.pointer())),
            tag::FUNCTION => self.visit_function(object),
            tag::CELL => self.meet(object.held()),
            tag::THREAD => self.visit_thread(Thread(object.pointer())),
            tag::PROTO => self.visit_proto(Proto(object.pointer())),
            _ => self.meet(object.metatable().map_or(Raw::NIL, Table::raw)),
        }
    }

    #[inline]
    fn visit_table(&mut self, table: Table) {
        let is_visible = self.collection == Collection::Visible;
        if let Some(metatable) = table.raw().metatable() {
            self.meet(metatable.raw());
            let mode = metatable.metamethod(self.mode, absent::MODE).bytes();
            // A frozen metatable has copies of its values, which could not be cleared with them.
            if let Some(mode) = mode.filter(|_| is_visible && table.data().frozen < 2) {
                return self
                    .visit_weak_table(table, Weakness { keys: mode.contains(&b'k'), values: mode.contains(&b'v') });
            }
        }
        if is_visible {
            self.weigh(table);
        }
        for item in table.array() {
            self.meet(*item);
        }
        for node in table.nodes() {
            let key = node.key();
            if !node.value.is_nil() {
                self.meet(key);
                self.meet(node.value);
            } else if key.is_in_heap() && key.tag != tag::DEAD_KEY {
                if is_visible {
                    node.remove();
                } else {
                    self.meet(key);
                }
            }
        }
    }

    #[inline]
    fn weigh(&mut self, table: Table) {
        // How much room an ordered table has follows addresses.
        self.weight += if table.is_ordered() { 16 * table.entries().count() } else { 16 * table.capacity() };
    }

    #[cold]
    fn visit_weak_table(&mut self, table: Table, weakness: Weakness) {
        self.weigh(table);
        self.weak_tables.push(table);
        for node in table.nodes().iter_mut().filter(|node| node.value.is_nil() && node.key().is_in_heap()) {
            node.remove();
        }
        for (key, value) in table.entries() {
            for (side, is_weak) in [(key, weakness.keys), (value, weakness.values)] {
                if !is_weak || !side.is_object() {
                    self.meet(side);
                }
            }
        }
    }

    fn visit_function(&mut self, function: Raw) {
        // SAFETY: both kinds of function have their globals in one place.
        self.meet(Raw::pointing(tag::TABLE, unsafe { (*function.pointer::<ClosureData>()).globals }));
        self.meet(match function.closure() {
            Some(closure) => closure.proto().raw(),
            // SAFETY: it is not a closure.
            None => Raw::pointing(tag::STRING, unsafe { (*function.pointer::<NativeData>()).name }),
        });
        for upvalue in function.upvalues() {
            self.meet(*upvalue);
        }
    }

    fn visit_thread(&mut self, thread: Thread) {
        self.threads.push(thread);
        self.meet(Raw::pointing(tag::TABLE, thread.data().globals));
        match self.collection {
            Collection::Visible => thread.each_live_slot(|_, slot| self.meet(*slot)),
            Collection::Hidden => self.visit_stack(thread),
        }
    }

    fn visit_stack(&mut self, thread: Thread) {
        for slot in thread.slots() {
            self.meet(*slot);
        }
    }

    fn visit_proto(&mut self, proto: Proto) {
        self.meet(Raw::pointing(tag::STRING, proto.data().source));
        self.meet(proto.name());
        for constant in proto.constants() {
            self.meet(*constant);
        }
        for child in proto.children() {
            self.meet(child.raw());
        }
        for name in proto.upvalue_names().chain(proto.locals().map(|local| local.name)) {
            self.meet(name);
        }
    }
}

fn clear_dead_entries(table: Table) {
    for item in table.array().iter_mut().filter(|item| is_unmarked(**item)) {
        *item = Raw::NIL;
    }
    for node in table.nodes() {
        if node.entry().is_some_and(|(key, value)| is_unmarked(key) || is_unmarked(value)) {
            node.remove();
        }
    }
}
