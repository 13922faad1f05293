//! Luau can stop a script between instructions and while it matches a pattern, but nowhere else in its library. Most
//! functions there take time in proportion to their arguments or results, which the limit on memory bounds. These are
//! the others. Each leaves the usual, short call to Luau's own.
//!
//! An error here may leave by a jump, so nothing in this file needs dropping.

use super::layout::NativeData;
use super::library::{functions_at, replacements, table_at};
use super::{Kind, Lua, Raw};
use memchr::memmem;
use mlua::ffi::{self, lua_CFunction, lua_State};
use std::ffi::c_int;
use std::sync::OnceLock;

/// Luau's plain searches compare the needle at each place. Up to this many bytes compared, that is brief.
const SHORT_SEARCH: usize = 1 << 24;
/// A repeated set, as in `[abc]*`, is gone through for each letter that it matches. This many steps take a second.
const LONGEST_SCAN: usize = 1 << 30;
/// No honest set is refused: one that is this short takes little longer than reading the text.
const SHORT_SET: usize = 16;
/// Sorting this many numbers takes about half a second.
const SHORT_SORT: usize = 1 << 21;
/// The letters that make a pattern more than plain text.
const SPECIALS: &[u8] = b"^$*+?.([%-";

/// The first two arguments of a search.
#[derive(Clone, Copy)]
struct Search<'a> {
    text: &'a [u8],
    pattern: &'a [u8],
}

impl Search<'_> {
    /// None unless it may take long. A number in the place of either is short, as a string.
    #[inline]
    fn if_long(lua: Lua) -> Option<Self> {
        let text = lua.argument(1).bytes()?;
        let pattern = lua.argument(2).bytes()?;
        (pattern.len() > 1 && text.len().saturating_mul(pattern.len()) > SHORT_SEARCH).then_some(Self { text, pattern })
    }

    fn is_literal(self) -> bool {
        !self.pattern.iter().any(|letter| SPECIALS.contains(letter))
    }

    /// The letters in the longest set that has `*` or `+` after it.
    fn longest_repeated_set(self) -> usize {
        let pattern = self.pattern;
        let mut longest = 0;
        let mut at = 0;
        while at < pattern.len() {
            match pattern[at..] {
                [b'%', b'b', ..] => at += 4,
                [b'%', ..] => at += 2,
                [b'[', ..] => {
                    let length = set_length(&pattern[at..]);
                    at += length;
                    if matches!(pattern.get(at), Some(b'*' | b'+')) {
                        longest = longest.max(length);
                    }
                }
                _ => at += 1,
            }
        }
        longest
    }

    fn refuse_endless_scan(self, lua: Lua) {
        let set = self.longest_repeated_set();
        if set > SHORT_SET && set.saturating_mul(self.text.len()) > LONGEST_SCAN {
            // SAFETY: this fails as Luau's own function may.
            unsafe { ffi::luaL_error(lua.0, c"pattern too complex for so long a text (use a shorter set)".as_ptr()) };
        }
    }
}

/// With its brackets. The first letter of a set may be `]`.
fn set_length(pattern: &[u8]) -> usize {
    let mut at = if pattern.get(1) == Some(&b'^') { 2 } else { 1 };
    loop {
        at += if pattern.get(at) == Some(&b'%') { 2 } else { 1 };
        if pattern.get(at).is_none_or(|letter| *letter == b']') {
            return at + 1;
        }
    }
}

fn check_pattern(lua: Lua) {
    if let Some(search) = Search::if_long(lua) {
        search.refuse_endless_scan(lua);
    }
}

/// `string.find` for plain text, in linear time.
fn find_plain(lua: Lua, search: Search) -> c_int {
    // SAFETY: this fails as Luau's own function may.
    let start = unsafe { ffi::luaL_optinteger_(lua.0, 3, 1) } as isize;
    let start = if start < 0 { start + search.text.len() as isize + 1 } else { start };
    let skipped = start.max(1) as usize - 1;
    let Some(found) = search.text.get(skipped..).and_then(|rest| memmem::find(rest, search.pattern)) else {
        lua.push_nil();
        return 1;
    };
    lua.push_number((skipped + found + 1) as f64);
    lua.push_number((skipped + found + search.pattern.len()) as f64);
    2
}

/// `string.split`, in linear time.
fn split_plain(lua: Lua, search: Search) -> c_int {
    let finder = memmem::Finder::new(search.pattern);
    let pieces = lua.push_table(0, 0);
    let mut rest = search.text;
    for place in 1.. {
        let found = finder.find(rest);
        lua.push_bytes(&rest[..found.unwrap_or(rest.len())]);
        pieces.set_item(place);
        let Some(found) = found else { break };
        rest = &rest[found + search.pattern.len()..];
        lua.safepoint();
    }
    1
}

/// Spells a literal pattern with its first letter in a set. It then goes to Luau's matcher, which can be stopped.
fn disguise_literal(lua: Lua, pattern: &[u8]) {
    let escape: &[u8] = if pattern[0] == b']' { b"[%" } else { b"[" };
    for piece in [escape, &pattern[..1], b"]", &pattern[1..]] {
        lua.push_bytes(piece);
    }
    // SAFETY: the four strings are on the stack.
    unsafe { ffi::lua_concat(lua.0, 4) };
    lua.argument(2).replace_with_last();
}

/// In comparisons of numbers.
fn cost_of_comparing(item: &Raw) -> usize {
    item.bytes().map_or(1, |bytes| 2 + bytes.len() / 64)
}

/// A script's own order function can be stopped like any other.
fn is_long_sort(lua: Lua) -> bool {
    let order = lua.argument(2).raw();
    let Some(table) = table_at(lua, 1).filter(|_| order.closure().is_none()) else { return false };
    match order.kind() {
        Kind::Nil => table.array().iter().map(cost_of_comparing).sum::<usize>() > SHORT_SORT,
        kind => kind == Kind::Function,
    }
}

/// An order function that is a safepoint. Its upvalue is the real one, or nil for `<`.
unsafe extern "C-unwind" fn watched_order(thread: *mut lua_State) -> c_int {
    let lua = Lua(thread);
    lua.safepoint();
    let order = lua.running_function().upvalues()[0];
    // SAFETY: the two items are on the stack.
    unsafe {
        if order.is_nil() {
            lua.push_boolean(ffi::lua_lessthan(thread, 1, 2) != 0);
        } else {
            lua.push_raw(order);
            ffi::lua_insert(thread, 1);
            ffi::lua_call(thread, 2, 1);
        }
    }
    1
}

replacements! {
    "string.find" => fn find(lua, original) {
        let Some(search) = Search::if_long(lua) else { return original() };
        let plain = lua.argument(4);
        let is_plain = plain.kind() != Kind::Nil && plain.boolean() != Some(false);
        if is_plain || search.is_literal() {
            return find_plain(lua, search);
        }
        search.refuse_endless_scan(lua);
        original()
    }

    "string.match" => fn match_pattern(lua, original) {
        check_pattern(lua);
        original()
    }

    "string.gmatch" => fn gmatch(lua, original) {
        check_pattern(lua);
        original()
    }

    "string.gsub" => fn gsub(lua, original) {
        if let Some(search) = Search::if_long(lua) {
            search.refuse_endless_scan(lua);
            if search.is_literal() && !search.pattern.contains(&b')') && search.pattern.len() > SHORT_SET {
                disguise_literal(lua, search.pattern);
            }
        }
        original()
    }

    "string.split" => fn split(lua, original) {
        match Search::if_long(lua) {
            Some(search) => split_plain(lua, search),
            None => original(),
        }
    }

    "table.sort" => fn sort(lua, original) {
        lua.safepoint();
        if is_long_sort(lua) {
            let order = lua.argument(2).raw();
            lua.set_top(1);
            lua.push_raw(order);
            // SAFETY: its upvalue is on the stack.
            unsafe { ffi::lua_pushcclosure(lua.0, watched_order, 1) };
        }
        original()
    }

    /// This and the rest go through a whole table, and could be the `__lt` or `__eq` of each item of another.
    "table.find" => fn find_item(lua, original) {
        lua.safepoint();
        original()
    }

    "table.maxn" => fn maxn(lua, original) {
        lua.safepoint();
        original()
    }

    "table.clear" => fn clear(lua, original) {
        lua.safepoint();
        original()
    }

    "table.concat" => fn concat(lua, original) {
        lua.safepoint();
        original()
    }
}
