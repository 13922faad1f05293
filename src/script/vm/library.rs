//! The functions of Luau's library that would show an address, or add a key unseen. Each keeps its closure, and so its
//! name in errors, and leaves all that it can to Luau's own.

use super::hooks::inherit_order;
use super::index::Index;
use super::keys::push_entry;
use super::layout::NativeData;
use super::{Kind, Lua, Raw, Table, Thread, Value};
use mlua::ffi::{self, lua_CFunction, lua_State};
use std::ffi::c_int;
use std::sync::OnceLock;

/// Any native function has room for this many more values.
const FEW_ARGUMENTS: i32 = 8;
/// The first number that is too large for C's `long long`.
const LONG_LONG_END: f64 = (1u64 << 63) as f64;

/// Defines `install`, and for each function a static with Luau's own, which the body calls as `$original()`.
macro_rules! replacements {
    ($($(#[doc = $doc:literal])* $path:literal => fn $name:ident($lua:ident, $original:ident) $body:block)*) => {
        pub fn install(lua: Lua) {
            $({
                static ORIGINAL: OnceLock<lua_CFunction> = OnceLock::new();
                unsafe extern "C-unwind" fn $name(thread: *mut lua_State) -> c_int {
                    let $lua = Lua(thread);
                    // SAFETY: Luau has called this in the place of that function.
                    let $original = || unsafe { ORIGINAL.get().unwrap_unchecked()(thread) };
                    $body
                }
                for function in functions_at(lua, $path) {
                    // SAFETY: it is one of Luau's native functions.
                    let function = unsafe { &mut (*function.pointer::<NativeData>()).function };
                    ORIGINAL.get_or_init(|| *function);
                    *function = $name;
                }
            })*
        }
    };
}

pub(super) use replacements;

/// The function at a path such as `table.clone`. `pairs` has a `next` of its own.
pub(super) fn functions_at(lua: Lua, path: &str) -> Vec<Raw> {
    let top = lua.top();
    let at = |path: &str| path.split('.').fold(lua.push_globals(), Value::field).raw();
    let mut functions = vec![at(path)];
    if path == "next" {
        functions.extend(at("pairs").upvalues().iter().copied());
    }
    lua.set_top(top);
    functions
}

/// Turns an object into its text here, unless it has a `__tostring`.
fn name_object(value: Value) {
    let (lua, object) = (value.lua, value.raw());
    let to_string = lua.control().names().tostring;
    if object.is_object() && object.metatable().is_none_or(|metatable| metatable.get(to_string).is_nil()) {
        let serial = lua.control().order().serials.assign(object);
        // SAFETY: the value is on the stack.
        let kind = unsafe { std::ffi::CStr::from_ptr(ffi::lua_typename(lua.0, object.tag as c_int)) };
        lua.push_bytes(format!("{}: 0x{serial:08x}", kind.to_string_lossy()).as_bytes());
        value.replace_with_last();
    }
}

/// The letter of each conversion in a format, such as the `d` of `%5d`.
fn conversions(mut format: &[u8]) -> impl Iterator<Item = u8> {
    let letters = std::iter::from_fn(move || {
        let start = format.iter().position(|byte| *byte == b'%')? + 1;
        let letter = start + format[start..].iter().position(|byte| !b"-+ #.0123456789".contains(byte))?;
        let found = format[letter];
        format = &format[letter + 1..];
        Some(found)
    });
    letters.filter(|letter| *letter != b'%')
}

/// What to give C for the conversion `letter`. The sign of NaN, and what becomes of a number that fits no integer,
/// differ between systems. The integers here are those that x86-64 gives.
fn portable_to_format(number: f64, letter: u8) -> f64 {
    match letter {
        b'o' | b'u' | b'x' | b'X' if number >= 2.0 * LONG_LONG_END => 0.0,
        b'd' | b'i' if number >= LONG_LONG_END => -LONG_LONG_END,
        b'd' | b'i' | b'o' | b'u' | b'x' | b'X' if number.is_nan() => -LONG_LONG_END,
        _ if number.is_nan() => f64::NAN.abs(),
        _ => number,
    }
}

pub(super) fn table_at(lua: Lua, index: i32) -> Option<Table> {
    lua.argument(index).raw().table()
}

replacements! {
    "next" => fn next(lua, original) {
        let key = lua.argument(2).raw();
        match table_at(lua, 1).filter(|table| table.is_ordered()) {
            Some(table) if !key.is_object() || lua.control().order().serials.of(key).is_some() => {
                push_entry(lua, lua.control().order().next(table, key, u64::MAX))
            }
            // An object that was never a key is one that Luau refuses.
            _ => original(),
        }
    }

    /// Only quicker than Luau's.
    "pairs" => fn pairs(lua, original) {
        let Some(table) = table_at(lua, 1) else { return original() };
        lua.push_raw(lua.running_function().upvalues()[0]);
        lua.push_raw(table.raw());
        lua.push_nil();
        3
    }

    "rawset" => fn rawset(lua, original) {
        let key = lua.argument(2).raw();
        let Some(table) = table_at(lua, 1).filter(|table| !table.is_frozen() && lua.top() >= 3) else { return original() };
        if let Some(slot) = table.slot(key) {
            slot.set(lua.argument(3).raw());
            lua.set_top(1);
        } else if key.is_object() {
            lua.add_key(table, key, lua.argument(3).raw(), || _ = original());
            lua.set_top(1);
        } else {
            original();
        }
        1
    }

    "table.clone" => fn clone(lua, original) {
        lua.safepoint();
        let count = original();
        if let (Some(table), Some(copy)) = (table_at(lua, 1), lua.last().raw().table()) {
            inherit_order(table, copy);
        }
        count
    }

    "table.insert" => fn insert(lua, original) {
        if let Some(table) = table_at(lua, 1).filter(|table| table.is_ordered()) {
            Index::distrust(table);
        }
        original()
    }

    "table.move" => fn move_items(lua, original) {
        if let Some(table) = table_at(lua, 5).or(table_at(lua, 1)).filter(|table| table.is_ordered()) {
            Index::distrust(table);
        }
        original()
    }

    /// Only quicker than Luau's.
    "coroutine.resume" => fn resume(lua, original) {
        let is_usual = |coroutine: &Thread| coroutine.is_suspended() && lua.top() <= FEW_ARGUMENTS;
        let Some(coroutine) = lua.argument(1).raw().thread().filter(is_usual) else { return original() };
        let inside = Lua(coroutine.0.cast());
        let count = lua.top() - 1;
        for index in 2..=lua.top() {
            inside.push_raw(lua.argument(index).raw());
        }
        // SAFETY: it is suspended, and its arguments are on its stack.
        let status = unsafe { ffi::lua_resume_(inside.0, lua.0, count) };
        let has_failed = status != ffi::LUA_OK && status != ffi::LUA_YIELD;
        let results = if has_failed { 1 } else { inside.top() };
        // SAFETY: this may fail as Luau's own does, and nothing here needs to be dropped.
        unsafe {
            if results > FEW_ARGUMENTS && ffi::lua_checkstack(lua.0, results + 1) == 0 {
                ffi::luaL_error(lua.0, c"too many results to resume".as_ptr());
            }
        }
        lua.push_boolean(!has_failed);
        let first = inside.top() - results;
        for index in first + 1..=inside.top() {
            lua.push_raw(inside.argument(index).raw());
        }
        inside.set_top(first);
        results + 1
    }

    "tostring" => fn tostring(lua, original) {
        name_object(lua.argument(1));
        original()
    }

    /// `%s` takes any value, as it does in LuaJIT and in later versions of Lua.
    "string.format" => fn format(lua, original) {
        let is_plain = |index| match lua.argument(index).number() {
            Some(number) => number.abs() < LONG_LONG_END,
            None => lua.argument(index).kind() == Kind::String,
        };
        if !(2..=lua.top()).all(is_plain) {
            let pattern = lua.argument(1).bytes().unwrap_or_default();
            for (letter, index) in conversions(pattern).zip(2..=lua.top()) {
                if let Some(number) = lua.argument(index).number() {
                    lua.push_number(portable_to_format(number, letter));
                    lua.argument(index).replace_with_last();
                } else if b"s*".contains(&letter) && !is_plain(index) {
                    name_object(lua.argument(index));
                    // SAFETY: this may call a script's `__tostring`, and nothing here needs to be dropped. It is Luau's
                    // own, since mlua's function of that name knows no vectors.
                    unsafe { ffi::luaL_tolstring_(lua.0, index, std::ptr::null_mut()) };
                    lua.argument(index).replace_with_last();
                }
            }
        }
        original()
    }

    /// Machine code adds a fourth product, which is 0, and so never gives -0.
    "vector.dot" => fn dot(lua, original) {
        original();
        lua.push_number(lua.last().number().unwrap_or_default() + 0.0);
        1
    }
}
