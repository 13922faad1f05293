//! Lua's stack, in safe calls. None runs a metamethod or raises a Lua error.
//!
//! Every block here is sound for the same reasons: a `Lua` is a live thread, since only this folder makes one;
//! an index beyond the top reads as nil; types are checked before an operation that needs one; and the collector
//! does not run inside Rust, so a borrowed string stays put.

use super::layout::phase;
use super::{Kind, Raw, Table};
use glam::Vec3;
use mlua::ffi::{self, lua_State};
use std::borrow::Cow;
use std::marker::PhantomData;

#[derive(Clone, Copy)]
pub struct Lua(pub(super) *mut lua_State);

/// A place on the stack.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub lua: Lua,
    pub(super) index: i32,
    call: PhantomData<&'a ()>,
}

impl Lua {
    #[inline]
    pub fn top(self) -> i32 {
        let thread = self.thread().data();
        unsafe { thread.top.offset_from(thread.base) as i32 }
    }

    /// Only ever lowers it.
    #[inline]
    pub fn set_top(self, top: i32) {
        let top = top.clamp(0, self.top());
        let thread = self.thread().data();
        thread.top = unsafe { thread.base.add(top as usize) };
    }

    #[inline]
    pub fn pop(self) {
        self.set_top(self.top() - 1);
    }

    /// Code that nests calls this at each level; a level uses fewer slots than it reserves.
    #[inline]
    pub fn reserve(self) {
        const SLOTS: i32 = 12;
        let thread = self.thread().data();
        if unsafe { (*thread.call).end.offset_from(thread.top) } < SLOTS as isize {
            assert!(unsafe { ffi::lua_checkstack(self.0, SLOTS) } != 0, "the Lua stack is full");
        }
    }

    /// From 1.
    #[inline]
    pub fn argument<'a>(self, index: i32) -> Value<'a> {
        Value { lua: self, index, call: PhantomData }
    }

    #[inline]
    pub fn last<'a>(self) -> Value<'a> {
        self.argument(self.top())
    }

    /// The native function whose stack this is.
    #[inline]
    pub(super) fn running_function(self) -> Raw {
        unsafe { *(*self.thread().data().call).function }
    }

    #[inline]
    pub fn push_raw<'a>(self, raw: Raw) -> Value<'a> {
        if self.thread().data().top >= unsafe { (*self.thread().data().call).end } {
            self.reserve();
        }
        let thread = self.thread().data();
        unsafe {
            (*thread.top).set(raw);
            thread.top = thread.top.add(1);
        }
        self.last()
    }

    /// Lends it as a value on the stack.
    #[inline]
    pub fn with<'a, T>(self, raw: Raw, read: impl FnOnce(Value<'a>) -> T) -> T {
        let top = self.top();
        let result = read(self.push_raw(raw));
        self.set_top(top);
        result
    }

    #[inline]
    pub fn push_nil(self) {
        self.push_raw(Raw::NIL);
    }

    #[inline]
    pub fn push_boolean(self, value: bool) {
        self.push_raw(Raw::from_boolean(value));
    }

    #[inline]
    pub fn push_number(self, value: f64) {
        self.push_raw(Raw::from_number(value));
    }

    #[inline]
    pub fn push_vector(self, value: Vec3) {
        self.push_raw(Raw::from_vector(value));
    }

    #[inline]
    pub fn push_handle(self, handle: u64) {
        self.push_raw(Raw::from_handle(handle));
    }

    pub fn push_bytes(self, bytes: &[u8]) {
        self.reserve();
        unsafe { ffi::lua_pushlstring_(self.0, bytes.as_ptr().cast(), bytes.len()) }
    }

    /// A string that is good until the next collection.
    pub fn string(self, text: &str) -> Raw {
        self.push_bytes(text.as_bytes());
        let string = self.last().raw();
        self.pop();
        string
    }

    pub fn push_table<'a>(self, items: usize, fields: usize) -> Value<'a> {
        self.reserve();
        unsafe { ffi::lua_createtable(self.0, items as i32, fields as i32) };
        self.last()
    }

    pub(super) fn push_globals<'a>(self) -> Value<'a> {
        self.push_raw(Table(self.thread().data().globals).raw())
    }

    /// `rawset`, also on a frozen table. The key is neither nil nor NaN.
    pub fn put(self, table: Table, key: Raw, value: Raw) {
        self.with(table.raw(), |table| {
            self.push_raw(key);
            self.push_raw(value);
            table.set();
        });
    }

    pub(super) fn is_sweeping(self) -> bool {
        unsafe { (*self.thread().data().global).collector_phase == phase::SWEEP }
    }

    /// A step that does any work ends with its phase. It restarts Luau's pacing, so that is stopped again.
    pub(super) fn step_collector(self) {
        unsafe {
            ffi::lua_gc(self.0, ffi::LUA_GCSTEP, 0);
            ffi::lua_gc(self.0, ffi::LUA_GCSTOP, 0);
        }
    }
}

impl<'a> Value<'a> {
    /// Nil beyond the top.
    #[inline]
    pub fn raw(self) -> Raw {
        let thread = self.lua.thread().data();
        let slot = thread.base.wrapping_add((self.index as usize).wrapping_sub(1));
        if self.index > 0 && slot < thread.top { unsafe { *slot } } else { Raw::NIL }
    }

    #[inline]
    pub fn kind(self) -> Kind {
        self.raw().kind()
    }

    #[inline]
    pub fn boolean(self) -> Option<bool> {
        self.raw().boolean()
    }

    #[inline]
    pub fn number(self) -> Option<f64> {
        self.raw().number()
    }

    /// A number, or a string that Lua's arithmetic would take for one.
    #[inline]
    pub fn coerced_number(self) -> Option<f64> {
        self.number().or_else(|| {
            let mut converted = 0;
            let number = self.bytes().map(|_| unsafe { ffi::lua_tonumberx(self.lua.0, self.index, &mut converted) });
            number.filter(|_| converted != 0)
        })
    }

    #[inline]
    pub fn vector(self) -> Option<Vec3> {
        self.raw().vector()
    }

    #[inline]
    pub fn handle(self) -> Option<u64> {
        self.raw().handle()
    }

    #[inline]
    pub fn bytes(self) -> Option<&'a [u8]> {
        self.raw().bytes()
    }

    pub fn text(self) -> Option<Cow<'a, str>> {
        self.bytes().map(String::from_utf8_lossy)
    }

    /// For a message: `"cub"`, `a table`.
    pub fn describe(self) -> String {
        self.raw().describe()
    }

    /// Pushes a copy.
    #[inline]
    pub fn push(self) -> Self {
        self.lua.push_raw(self.raw())
    }

    /// Pops a value into this place, which is below it.
    pub(super) fn replace_with_last(self) {
        unsafe { ffi::lua_replace(self.lua.0, self.index) }
    }

    #[inline]
    pub fn table(self) -> Table {
        self.raw().table().expect("it is a table")
    }

    #[inline]
    pub fn length(self) -> usize {
        self.table();
        unsafe { ffi::lua_objlen(self.lua.0, self.index) }
    }

    /// Pushes a field's value.
    pub fn field(self, name: &str) -> Self {
        self.lua.push_raw(self.table().get(self.lua.string(name)))
    }

    /// Pops a key, which is neither nil nor NaN, and a value above it into this table, frozen or not.
    pub fn set(self) {
        let key = self.lua.argument(self.lua.top() - 1).raw();
        if key.is_object() {
            self.lua.note_key(self.table(), key);
        }
        self.thawed(|| unsafe { ffi::lua_rawset(self.lua.0, self.index) });
    }

    fn thawed(self, change: impl FnOnce()) {
        if !self.table().is_frozen() {
            return change();
        }
        unsafe { ffi::lua_setreadonly(self.lua.0, self.index, 0) };
        change();
        unsafe { ffi::lua_setreadonly(self.lua.0, self.index, 1) };
    }

    /// Pops a value into a table that is not frozen, at `place` from 1.
    pub fn set_item(self, place: usize) {
        assert!(!self.table().is_frozen());
        unsafe { ffi::lua_rawseti_(self.lua.0, self.index, place as i32) }
    }

    /// Lends item `place`, from 1.
    #[inline]
    pub fn item<T>(self, place: usize, read: impl FnOnce(Self) -> T) -> T {
        self.lua.with(self.table().get(Raw::from_number(place as f64)), read)
    }

    /// Lends each key and value. `visit` may change the value of a key, but not add one.
    #[inline]
    pub fn entries<E>(self, mut visit: impl FnMut(Self, Self) -> Result<(), E>) -> Result<(), E> {
        let lua = self.lua;
        let top = lua.top();
        for (key, value) in self.table().entries() {
            let result = visit(lua.push_raw(key), lua.push_raw(value));
            lua.set_top(top);
            result?;
        }
        Ok(())
    }

    /// Pushes the metatable, protected or not, if there is one.
    pub fn metatable(self) -> Option<Self> {
        self.lua.reserve();
        (unsafe { ffi::lua_getmetatable(self.lua.0, self.index) } != 0).then(|| self.lua.last())
    }

    /// Pops a table or nil. For a value that is not a table, it serves every value of that type.
    pub fn set_metatable(self) {
        assert!(matches!(self.lua.last().kind(), Kind::Table | Kind::Nil));
        if self.kind() == Kind::Handle {
            let index = self.lua.last().raw().table().map(|metatable| metatable.get(self.lua.string("__index")));
            self.lua.control().handle_methods.set(index.and_then(Raw::table));
        }
        let set = || _ = unsafe { ffi::lua_setmetatable(self.lua.0, self.index) };
        if self.kind() == Kind::Table { self.thawed(set) } else { set() }
    }

    /// Promises, or stops promising, that code with these globals may use the built-ins that it was loaded with.
    pub fn set_pristine(self, pristine: bool) {
        self.table().data().safe_globals = pristine.into();
    }
}
