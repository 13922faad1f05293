//! Chunks, closures, coroutines and the calls in progress. The blocks here are sound as those of `stack.rs` are.

use super::{Kind, Lua, Value};
use mlua::ffi;
use std::ffi::{CStr, CString, c_char};

/// The chunk name of the runtime's own Lua starts with this, and no package's id can.
pub const KERNEL: &str = "(moonrail)/";

#[derive(Clone, Debug)]
pub struct Frame {
    /// `package/path`
    pub chunk: String,
    pub line: u32,
    pub function: Option<String>,
}

/// Whose code a chunk is.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin<'a> {
    /// With its id.
    Package(&'a str),
    /// With the file's name.
    Kernel(&'a str),
}

impl<'a> Origin<'a> {
    pub fn of(chunk: &'a str) -> Self {
        match chunk.strip_prefix(KERNEL) {
            Some(file) => Self::Kernel(file),
            None => Self::Package(chunk.split('/').next().unwrap_or_default()),
        }
    }
}

impl Frame {
    pub fn origin(&self) -> Origin<'_> {
        Origin::of(&self.chunk)
    }
}

fn borrowed<'a>(text: *const c_char) -> Option<&'a str> {
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) })?.to_str().ok()
}

/// The chunk of a function that a package wrote.
fn script_chunk<'a>(info: &ffi::lua_Debug) -> Option<&'a str> {
    borrowed(info.source)?.strip_prefix('@').filter(|chunk| !chunk.starts_with(KERNEL))
}

impl Lua {
    /// `bytecode` must come from our own compiler. With no `globals` it runs in the kernel's.
    pub fn push_chunk(self, chunk: &str, bytecode: &[u8], globals: Option<Value>) {
        let name = CString::new(format!("@{chunk}").replace('\0', "")).unwrap_or_default();
        let own = self.push_globals();
        // Luau resolves a chunk's imports in the globals of the loading thread, whichever it is given to run in.
        let status = unsafe {
            ffi::lua_pushvalue(self.0, globals.unwrap_or(own).table());
            ffi::lua_replace(self.0, ffi::LUA_GLOBALSINDEX);
            let status = ffi::luau_load(self.0, name.as_ptr(), bytecode.as_ptr().cast(), bytecode.len(), 0);
            ffi::lua_insert(self.0, -2);
            ffi::lua_replace(self.0, ffi::LUA_GLOBALSINDEX);
            status
        };
        assert_eq!(status, 0, "our own bytecode loads");
    }

    fn info(self, level: i32, what: &CStr) -> Option<ffi::lua_Debug> {
        let mut info = unsafe { std::mem::zeroed() };
        (unsafe { ffi::lua_getinfo(self.0, level, what.as_ptr(), &mut info) } != 0).then_some(info)
    }

    /// The Lua functions being run, innermost first, and at most as many as a person would read.
    pub fn frames(self, skip: i32) -> Vec<Frame> {
        let levels = (skip..skip + 200).map_while(|level| self.info(level, c"sln"));
        let frames = levels.filter_map(|info| {
            let chunk = borrowed(info.source)?.strip_prefix('@')?.into();
            Some(Frame { chunk, line: info.currentline.max(0) as u32, function: borrowed(info.name).map(Into::into) })
        });
        frames.collect()
    }

    /// The packages whose code is being run, innermost first.
    pub fn callers<'a>(self) -> impl Iterator<Item = &'a str> {
        let levels = (1..200).map_while(move |level| self.info(level, c"s"));
        levels.filter_map(|info| Some(script_chunk(&info)?.split_once('/')?.0))
    }

    /// `package/file.lua:12: `, for the innermost script.
    pub fn position(self) -> String {
        let mut levels = (0..200).map_while(|level| self.info(level, c"sl"));
        let found = levels.find_map(|info| Some(format!("{}:{}: ", script_chunk(&info)?, info.currentline)));
        found.unwrap_or_default()
    }
}

impl<'a> Value<'a> {
    /// The chunk and the name of a function that a package wrote.
    pub fn origin(self) -> Option<(&'a str, &'a str)> {
        let level = self.index - self.lua.top() - 1;
        let info = (self.kind() == Kind::Function).then(|| self.lua.info(level, c"sn"))??;
        Some((script_chunk(&info)?, borrowed(info.name).unwrap_or_default()))
    }

    /// Pushes upvalue `place`, from 1, and returns its name.
    pub fn upvalue(self, place: i32) -> Option<&'a str> {
        borrowed(unsafe { ffi::lua_getupvalue(self.lua.0, self.index, place) })
    }

    /// Pops a value into an upvalue that exists.
    pub fn set_upvalue(self, place: i32) {
        unsafe { ffi::lua_setupvalue(self.lua.0, self.index, place) };
    }

    /// Pushes a function's globals.
    pub fn globals(self) -> Self {
        unsafe { ffi::lua_getfenv(self.lua.0, self.index) };
        self.lua.last()
    }

    /// Pops a table, to be this function's globals.
    pub fn set_globals(self) {
        self.lua.last().table();
        unsafe { ffi::lua_setfenv(self.lua.0, self.index) };
    }

    /// Lends each function and local of a coroutine that is not running. If `visit` pushes a value and returns
    /// true, that replaces the local.
    pub(super) fn locals(self, mut visit: impl FnMut(Self) -> bool) {
        let (lua, thread) = (self.lua, Lua(unsafe { ffi::lua_tothread(self.lua.0, self.index) }));
        if thread.0.is_null() || thread.0 == lua.0 || unsafe { ffi::lua_checkstack(thread.0, 2) } == 0 {
            return;
        }
        let top = lua.top();
        let mut lend = |store: &dyn Fn()| {
            unsafe { ffi::lua_xmove(thread.0, lua.0, 1) };
            if visit(lua.last()) {
                unsafe { ffi::lua_xmove(lua.0, thread.0, 1) };
                store();
            }
            lua.set_top(top);
        };
        let depth = unsafe { ffi::lua_stackdepth(thread.0) };
        if depth == 0 && thread.top() == 1 {
            thread.argument(1).push();
            lend(&|| unsafe { ffi::lua_replace(thread.0, 1) });
        }
        for level in 0..depth {
            if thread.info(level, c"f").is_some() {
                lend(&|| thread.pop());
            }
            for place in (1..).take_while(|&place| unsafe { !ffi::lua_getlocal(thread.0, level, place).is_null() }) {
                lend(&|| _ = unsafe { ffi::lua_setlocal(thread.0, level, place) });
            }
        }
    }
}
