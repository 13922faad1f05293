//! Reads Luau's stack, strings and tables in place, which is several times quicker than a call into it for each
//! value. `Cargo.toml` pins Luau, and no test of a binding would pass with another layout.
//!
//! Every block here is sound because a `Raw` comes from a live value, the collector does not run inside Rust, and no
//! marking is ever left half done, so a write needs no barrier.

use super::{Kind, Lua, Value};
use glam::Vec3;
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

#[repr(C)]
struct Text {
    header: [u64; 2],
    hash: u32,
    length: u32,
    bytes: [u8; 0],
}

/// The start of `lua_State`.
#[repr(C)]
struct Thread {
    header: [u8; 8],
    top: *mut Raw,
    base: *mut Raw,
    global: *const Global,
    call: *const Call,
}

/// The start of `CallInfo`.
#[repr(C)]
struct Call {
    base_and_function: [usize; 2],
    /// Of the stack that it has reserved.
    end: *mut Raw,
}

/// The start of `global_State`.
#[repr(C)]
struct Global {
    strings_and_allocator: [usize; 6],
    white: u8,
    collector_phase: u8,
}

impl Lua {
    pub(super) fn is_sweeping(self) -> bool {
        const SWEEP: u8 = 4;
        unsafe { (*(*self.thread()).global).collector_phase == SWEEP }
    }

    #[inline]
    fn thread(self) -> *mut Thread {
        self.0.cast()
    }

    #[inline]
    pub fn top(self) -> i32 {
        unsafe { (*self.thread()).top.offset_from((*self.thread()).base) as i32 }
    }

    /// Only ever lowers it.
    #[inline]
    pub fn set_top(self, top: i32) {
        unsafe { (*self.thread()).top = (*self.thread()).base.add(top.min(self.top()).max(0) as usize) }
    }

    #[inline]
    pub(super) fn push_raw<'a>(self, raw: Raw) -> Value<'a> {
        let thread = self.thread();
        unsafe {
            if (*thread).top >= (*(*thread).call).end {
                self.reserve();
            }
            *(*thread).top = Raw { tag: raw.tag & 15, ..raw };
            (*thread).top = (*thread).top.add(1);
        }
        self.last()
    }

    /// Lends it as a value on the stack.
    #[inline]
    pub(super) fn with<'a, T>(self, raw: Raw, read: impl FnOnce(Value<'a>) -> T) -> T {
        let top = self.top();
        let result = read(self.push_raw(raw));
        self.set_top(top);
        result
    }
}

impl Value<'_> {
    /// Nil beyond the top.
    #[inline]
    pub(super) fn raw(self) -> Raw {
        match (1..=self.lua.top()).contains(&self.index) {
            true => unsafe { *(*self.lua.thread()).base.add(self.index as usize - 1) },
            false => Raw { bits: 0, extra: 0, tag: ffi::LUA_TNIL as u32 },
        }
    }
}

impl Raw {
    #[inline]
    pub fn boolean(self) -> Option<bool> {
        (self.kind() == Kind::Boolean).then_some(self.bits as u32 != 0)
    }

    #[inline]
    pub fn as_number(self) -> Option<f64> {
        (self.kind() == Kind::Number).then_some(f64::from_bits(self.bits))
    }

    #[inline]
    pub fn vector(self) -> Option<Vec3> {
        let [x, y]: [f32; 2] = bytemuck::cast(self.bits);
        (self.kind() == Kind::Vector).then_some(Vec3::new(x, y, f32::from_bits(self.extra)))
    }

    #[inline]
    pub fn handle(self) -> Option<u64> {
        (self.kind() == Kind::Handle).then_some(self.bits)
    }

    #[inline]
    pub fn bytes<'a>(self) -> Option<&'a [u8]> {
        let text = self.address().cast::<Text>();
        let bytes =
            || unsafe { std::slice::from_raw_parts((&raw const (*text).bytes).cast(), (*text).length as usize) };
        (self.kind() == Kind::String).then(bytes)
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

    /// The key and value at a place under `capacity`, unless it is empty.
    #[inline]
    pub fn entry(self, place: usize) -> Option<(Self, Self)> {
        assert!(place < self.capacity());
        let Table { items, array, nodes, .. } = *self.table();
        let (key, value) = match place.checked_sub(items as usize) {
            None => (Self::number((place + 1) as f64), unsafe { *array.add(place) }),
            Some(place) => unsafe { ((*nodes.add(place)).key, (*nodes.add(place)).value) },
        };
        (value.kind() != Kind::Nil).then_some((key, value))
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
