//! Lua's stack, in safe calls. None runs a metamethod or raises a Lua error.
//!
//! Every block here is sound for the same reasons: a `Lua` is a live thread, since only this folder makes one;
//! an index beyond the top reads as nil; types are checked before an operation that needs one; and the collector
//! does not run inside Rust, so a borrowed string stays put.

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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Nil,
    Boolean,
    Handle,
    Number,
    Vector,
    String,
    Table,
    Function,
    Thread,
    Other,
}

impl Kind {
    #[inline]
    pub(super) fn of(tag: i32) -> Self {
        match tag {
            ffi::LUA_TNIL => Kind::Nil,
            ffi::LUA_TBOOLEAN => Kind::Boolean,
            ffi::LUA_TLIGHTUSERDATA => Kind::Handle,
            ffi::LUA_TNUMBER => Kind::Number,
            ffi::LUA_TVECTOR => Kind::Vector,
            ffi::LUA_TSTRING => Kind::String,
            ffi::LUA_TTABLE => Kind::Table,
            ffi::LUA_TFUNCTION => Kind::Function,
            ffi::LUA_TTHREAD => Kind::Thread,
            _ => Kind::Other,
        }
    }
}

impl Lua {
    pub fn pop(self) {
        self.set_top(self.top() - 1);
    }

    /// Code that nests calls this at each level; a level uses fewer slots than it reserves.
    pub fn reserve(self) {
        assert!(unsafe { ffi::lua_checkstack(self.0, 12) } != 0, "the Lua stack is full");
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

    pub fn push_nil(self) {
        unsafe { ffi::lua_pushnil(self.0) }
    }

    pub fn push_boolean(self, value: bool) {
        unsafe { ffi::lua_pushboolean(self.0, value.into()) }
    }

    pub fn push_number(self, value: f64) {
        unsafe { ffi::lua_pushnumber(self.0, value) }
    }

    pub fn push_vector(self, value: Vec3) {
        unsafe { ffi::lua_pushvector(self.0, value.x, value.y, value.z) }
    }

    pub fn push_bytes(self, bytes: &[u8]) {
        unsafe { ffi::lua_pushlstring_(self.0, bytes.as_ptr().cast(), bytes.len()) }
    }

    /// As light userdata: a value, so that a table keyed by handles iterates alike in every process.
    pub fn push_handle(self, handle: u64) {
        unsafe { ffi::lua_pushlightuserdata(self.0, std::ptr::without_provenance_mut(handle as usize)) }
    }

    pub fn push_table<'a>(self, items: usize, fields: usize) -> Value<'a> {
        self.reserve();
        unsafe { ffi::lua_createtable(self.0, items as i32, fields as i32) };
        self.last()
    }

    pub(super) fn push_globals<'a>(self) -> Value<'a> {
        unsafe { ffi::lua_pushvalue(self.0, ffi::LUA_GLOBALSINDEX) };
        self.last()
    }
}

impl<'a> Value<'a> {
    #[inline]
    pub fn kind(self) -> Kind {
        self.raw().kind()
    }

    pub(super) fn equals(self, other: Value) -> bool {
        unsafe { ffi::lua_rawequal(self.lua.0, self.index, other.index) != 0 }
    }

    #[inline]
    pub fn boolean(self) -> Option<bool> {
        self.raw().boolean()
    }

    #[inline]
    pub fn number(self) -> Option<f64> {
        self.raw().as_number()
    }

    /// A number, or a string that Lua's arithmetic would take for one.
    pub fn coerced_number(self) -> Option<f64> {
        let mut converted = 0;
        let number = unsafe { ffi::lua_tonumberx(self.lua.0, self.index, &mut converted) };
        (converted != 0).then_some(number)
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

    pub(super) fn buffer(self) -> Option<&'a [u8]> {
        let mut length = 0;
        let start = unsafe { ffi::lua_tobuffer(self.lua.0, self.index, &mut length) }.cast::<u8>();
        (!start.is_null()).then(|| unsafe { std::slice::from_raw_parts(start, length) })
    }

    pub fn text(self) -> Option<Cow<'a, str>> {
        self.bytes().map(String::from_utf8_lossy)
    }

    /// For a message: `the string "cub"`, `a table`.
    pub fn describe(self) -> String {
        match self.kind() {
            Kind::Nil => "nil".into(),
            Kind::Boolean => self.boolean().unwrap_or_default().to_string(),
            Kind::Number => format!("{:?}", self.number().unwrap_or_default()).trim_end_matches(".0").into(),
            Kind::Vector => format!("the vector {}", self.vector().unwrap_or_default()),
            Kind::String => format!("{:?}", self.text().unwrap_or_default().chars().take(60).collect::<String>()),
            Kind::Handle => "an entity".into(),
            Kind::Table => "a table".into(),
            Kind::Function => "a function".into(),
            Kind::Thread => "a coroutine".into(),
            Kind::Other => "userdata".into(),
        }
    }

    /// Pushes a copy.
    #[inline]
    pub fn push(self) -> Self {
        self.lua.push_raw(self.raw())
    }

    pub(super) fn table(self) -> i32 {
        assert_eq!(self.kind(), Kind::Table);
        self.index
    }

    pub fn length(self) -> usize {
        unsafe { ffi::lua_objlen(self.lua.0, self.table()) }
    }

    /// Replaces the key on top of the stack with its value in this table.
    pub fn get(self) -> Self {
        unsafe { ffi::lua_rawget(self.lua.0, self.table()) };
        self.lua.last()
    }

    /// Pushes a field's value.
    pub fn field(self, name: &str) -> Self {
        self.lua.push_bytes(name.as_bytes());
        self.get()
    }

    /// Pops a key, which is neither nil nor NaN, and a value above it into this table, frozen or not.
    pub fn set(self) {
        self.thawed(|lua, table| unsafe { ffi::lua_rawset(lua, table) });
    }

    fn thawed(self, change: impl FnOnce(*mut lua_State, i32)) {
        let (lua, table) = (self.lua.0, self.table());
        let frozen = unsafe { ffi::lua_getreadonly(lua, table) };
        unsafe { ffi::lua_setreadonly(lua, table, 0) };
        change(lua, table);
        unsafe { ffi::lua_setreadonly(lua, table, frozen) };
    }

    /// Pops a value into a table that is not frozen, at `place` from 1.
    pub fn set_item(self, place: usize) {
        unsafe { ffi::lua_rawseti_(self.lua.0, self.table(), place as i32) }
    }

    /// Lends item `place`, from 1.
    pub fn item<T>(self, place: usize, read: impl FnOnce(Self) -> T) -> T {
        let top = self.lua.top();
        self.lua.reserve();
        unsafe { ffi::lua_rawgeti_(self.lua.0, self.table(), place as i32) };
        let result = read(self.lua.argument(top + 1));
        self.lua.set_top(top);
        result
    }

    /// Lends each key and value. `visit` may change the value of a key, but not add one.
    #[inline]
    pub fn entries<E>(self, mut visit: impl FnMut(Self, Self) -> Result<(), E>) -> Result<(), E> {
        let (lua, table, top) = (self.lua, self.raw(), self.lua.top());
        for (key, value) in (0..).take_while(|&place| place < table.capacity()).filter_map(|place| table.entry(place)) {
            let result = visit(lua.push_raw(key), lua.push_raw(value));
            lua.set_top(top);
            result?;
        }
        Ok(())
    }

    /// Pushes a shallow copy with no metatable.
    pub fn push_clone(self) -> Self {
        unsafe { ffi::lua_clonetable(self.lua.0, self.table()) };
        let clone = self.lua.last();
        self.lua.push_nil();
        clone.set_metatable();
        clone
    }

    /// Pushes the metatable, protected or not, if there is one.
    pub fn metatable(self) -> Option<Self> {
        (unsafe { ffi::lua_getmetatable(self.lua.0, self.index) } != 0).then(|| self.lua.last())
    }

    /// Pops a table or nil. For a value that is not a table, it serves every value of that type.
    pub fn set_metatable(self) {
        assert!(matches!(self.lua.last().kind(), Kind::Table | Kind::Nil));
        let set = |lua, index| _ = unsafe { ffi::lua_setmetatable(lua, index) };
        if self.kind() == Kind::Table { self.thawed(set) } else { set(self.lua.0, self.index) }
    }

    /// Promises, or stops promising, that these globals hold the built-in libraries unchanged.
    pub fn set_pristine(self, pristine: bool) {
        unsafe { ffi::lua_setsafeenv(self.lua.0, self.table(), pristine.into()) }
    }
}
