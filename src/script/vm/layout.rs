//! Reads Luau's tables in place, which is several times quicker than going through its stack. Only walks over the
//! whole heap need that. `Cargo.toml` pins Luau, and the tests of reloading and hashing depend on this layout.
//!
//! Every block here is sound because a `Raw` comes from a live value, the collector does not run inside Rust, and no
//! collection is ever left half done, so a write needs no barrier.

use super::{Kind, Lua, Value};
use mlua::ffi;
use std::ffi::c_void;

const AHEAD: usize = 32;

/// Luau's `TValue`. In a node's key, the link to the next node shares the last field with the type.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Raw {
    bits: u64,
    extra: u32,
    tag: u32,
}

#[repr(C)]
struct Node {
    value: Raw,
    key: Raw,
}

#[repr(C)]
struct Table {
    header: [u8; 4],
    frozen: u8,
    safe_globals: u8,
    log_of_nodes: u8,
    node_mask: u8,
    items: i32,
    free: i32,
    metatable: *mut Table,
    array: *mut Raw,
    nodes: *mut Node,
}

impl Raw {
    pub fn of_table(table: Value) -> Self {
        assert_eq!(table.kind(), Kind::Table);
        Self { bits: table.address() as u64, extra: 0, tag: ffi::LUA_TTABLE as u32 }
    }

    fn number(number: f64) -> Self {
        Self { bits: number.to_bits(), extra: 0, tag: ffi::LUA_TNUMBER as u32 }
    }

    #[inline]
    pub fn kind(self) -> Kind {
        Kind::of((self.tag & 15) as i32)
    }

    /// Whether it can hold other values.
    #[inline]
    pub fn is_object(self) -> bool {
        const OBJECTS: u32 = 1 << ffi::LUA_TTABLE | 1 << ffi::LUA_TFUNCTION | 1 << ffi::LUA_TTHREAD;
        OBJECTS >> (self.tag & 15) & 1 == 1
    }

    #[inline]
    pub fn address(self) -> *const c_void {
        self.bits as *const c_void
    }

    #[inline]
    fn table<'a>(self) -> &'a Table {
        assert_eq!(self.kind(), Kind::Table);
        unsafe { &*self.address().cast() }
    }

    /// How many entries a table has room for.
    #[inline]
    pub fn capacity(self) -> usize {
        self.table().items as usize + (1 << self.table().log_of_nodes)
    }

    #[inline]
    pub fn is_frozen(self) -> bool {
        self.table().frozen != 0
    }

    #[inline]
    pub fn metatable(self) -> Option<Self> {
        let metatable = self.table().metatable;
        (!metatable.is_null()).then_some(Self { bits: metatable as u64, extra: 0, tag: ffi::LUA_TTABLE as u32 })
    }

    /// Reads a little of a table. Doing so for many in a row lets the processor fetch them side by side.
    #[inline]
    fn warm(self) {
        if self.kind() == Kind::Table {
            let nodes = self.table().nodes;
            std::hint::black_box(unsafe {
                (*nodes).value.tag | (*nodes.add((1 << self.table().log_of_nodes) - 1)).key.tag
            });
        }
    }

    /// Gives each key and value of a table. `visit` may return another object of the value's kind, unless the table is
    /// frozen, when Luau may keep a copy. It must not add keys.
    #[inline(always)]
    pub fn each(self, mut visit: impl FnMut(Self, Self) -> Option<*const c_void>) {
        let Table { items, array, nodes, log_of_nodes, .. } = *self.table();
        #[inline(always)]
        fn lend(key: Raw, slot: *mut Raw, visit: &mut impl FnMut(Raw, Raw) -> Option<*const c_void>) {
            let value = unsafe { *slot };
            if value.tag != ffi::LUA_TNIL as u32
                && let Some(new) = visit(key, value)
            {
                unsafe { (*slot).bits = new as u64 };
            }
        }
        for place in 0..items as usize {
            if place % AHEAD == 0 && place + AHEAD <= items as usize {
                (place..place + AHEAD).for_each(|place| unsafe { *array.add(place) }.warm());
            }
            lend(Self::number((place + 1) as f64), unsafe { array.add(place) }, &mut visit);
        }
        for node in (0..1usize << log_of_nodes).map(|place| unsafe { nodes.add(place) }) {
            lend(unsafe { (*node).key }, unsafe { &raw mut (*node).value }, &mut visit);
        }
    }
}

/// A table with one item, through which values pass between the stack and `Raw`.
#[derive(Clone, Copy)]
pub struct Hatch<'a>(Value<'a>);

impl<'a> Hatch<'a> {
    /// Pushes it.
    pub fn new(lua: Lua) -> Self {
        Self(lua.push_table(1, 0))
    }

    fn slot(self) -> *mut Raw {
        unsafe { (*self.0.address().cast::<Table>()).array }
    }

    pub fn take(self, value: Value) -> Raw {
        value.push();
        self.0.set_item(1);
        unsafe { *self.slot() }
    }

    pub fn push(self, raw: Raw) -> Value<'a> {
        unsafe {
            *self.slot() = Raw { tag: raw.tag & 15, ..raw };
            ffi::lua_rawgeti_(self.0.lua.0, self.0.index, 1);
        }
        self.0.lua.last()
    }

    /// Lends it as a value on the stack.
    pub fn with<T>(self, raw: Raw, read: impl FnOnce(Value<'a>) -> T) -> T {
        let top = self.0.lua.top();
        let result = read(self.push(raw));
        self.0.lua.set_top(top);
        result
    }
}
