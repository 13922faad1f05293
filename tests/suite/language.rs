//! The loader rewrites scripts, and Lua must keep its meaning.

use crate::support::{Folder, cases};
use proptest::prelude::*;

/// What unrewritten Luau prints.
pub fn plain(source: &str) -> Vec<String> {
    let prelude = "local lines = {} local function print(...) local all = table.pack(...) \
        for i = 1, all.n do all[i] = tostring(all[i]) end table.insert(lines, table.concat(all, '\\t')) end ";
    mlua::Lua::new().load(format!("{prelude}do {source}\nend return lines")).eval().unwrap()
}

#[test]
fn scoping_and_assignment_keep_their_meaning() {
    let source = r#"
        local x = 1
        local function first() return x end
        local x = x + 1
        print(first(), x)
        local function early() return later end
        local later = 5
        print(early(), later)
        do local x = 30; print(x) end
        if x then local x = 40 print(x) end
        local a, b, c = (function() return 1, 2 end)()
        local d; local e, f
        print(a, b, c, d, e, f)
        local function fact(n) return n < 2 and 1 or n * fact(n - 1) end
        local made = {}
        for x = 1, 3 do local y = x * 2 made[x] = function() return x + y end end
        print(fact(5), made[1](), made[3]())
        local n = 0
        repeat local x = n; n = n + 1 until x >= 2
        local t = { x = x, [x] = "two", n, sum = fact(2) + 1 }
        function t.get(x) return x end
        function t:own() return self.x end
        local self = "outer"
        print(t.x, t[2], t[1], t.sum, t.get(7), t:own(), self, x)
        local key, other = {}, {}
        t[key], t[other] = "k", "o"
        t[key], t[other] = t[other], t[key]
        t[t[key]] = (t)[other];
        (t)[x] = "again"
        print(t.o, t[2], (function(v) return v[key] end){ [key] = 3 })
        local typed: number, also: { string } = 4, {}
        typed += 1; t[1] += typed
        print(`{typed} and {t[1]}`, if typed > 1 then typed else x, #also)
        for k, v in { 5 } do print(k, v) end
        for k, v in next, { 6 } do print(k, v) end
        for x in string.gmatch("ab", ".") do print(x) end
        local calls = 0
        local function target() calls += 1 return t end
        target()[target()] = 1
        target()[key] ..= "!"
        print(calls, t[t], t[key], "é ü 漢") local after = "ñ" print(after)
        local pairs = function() return ipairs({ "own" }) end
        for _, v in pairs() do print(v) end
    "#;
    assert_eq!(Folder::with_game(source).printed(0), plain(source));
}

fn statement() -> impl Strategy<Value = String> {
    let simple = ("[abc]", "[abc]", "[abc]", 0..6).prop_map(|(x, y, z, form)| match form {
        0 => format!("local {x} = ({y} or 0) + 1"),
        1 => format!("local {x}, {y} = {z}"),
        2 => format!("{x} = ({y} or 1) * 2 % 97"),
        3 => format!("table.insert(later, function() {x} = ({x} or 0) + 3 return {y} end)"),
        4 => format!("seen[{x} or later] = {y}"),
        _ => format!("print({x}, {y}, seen[{z} or later])"),
    });
    simple.prop_recursive(3, 24, 5, |inner| {
        (prop::collection::vec(inner, 1..5), "[abc]", 0..5).prop_map(|(body, x, form)| {
            let body = body.join("\n");
            match form {
                0 => format!("do {body} end"),
                1 => format!("for {x} = 1, 2 do {body} end"),
                2 => format!("repeat {body} until {x} or true"),
                3 => format!("if {x} then {body} end"),
                _ => format!("pcall(function({x}) {body} end, {x})"),
            }
        })
    })
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn any_nesting_of_scopes_means_what_it_does_unrewritten(statements in prop::collection::vec(statement(), 1..12)) {
        let body = statements.join("\n");
        let source = format!("local later, seen = {{}}, {{}}\n{body}\nfor _, f in ipairs(later) do print(f()) end print(a, b, c)");
        prop_assert_eq!(Folder::with_game(&source).printed(0), plain(&source));
    }
}

#[test]
fn syntax_of_other_versions_names_its_replacement() {
    let cases = [
        ("goto done", "continue"),
        ("x = 1 & 2", "bit32.band"),
        ("local x <const> = 1", "plain `local`"),
        ("x = 1 != 2", "~="),
    ];
    for (code, replacement) in cases {
        let folder = Folder::with_game(&format!("\n{code}\nprint(1)"));
        folder.moonrail("run g").fails(1, &["g/main.lua:", replacement]);
    }
}

#[test]
fn objects_as_keys_iterate_alike_in_every_process() {
    let folder = Folder::with_game(
        "local set, built = {}, {}
         for i = 1, 40 do
           local key = i % 3 == 0 and function() return i end or i % 3 == 1 and {} or coroutine.create(print)
           set[key], set['s' .. i] = i, -i
           rawset(built, key, i)
         end
         local function show(...) local all = {} for _, v in ... do all[#all + 1] = v end print(table.concat(all, ' ')) end
         show(pairs(set)) show(next, set) show(table.clone(built)) show(pairs({ [{}] = 1, [{}] = 2, [{}] = 3, [{}] = 4 }))
         local count, at = 0, next(set) while at do set[at], set[{}], count = nil, nil, count + 1 at = next(set, at) end
         assert(count == 80 and next(set) == nil)
         local key, value = next(built) print(value, select(2, next(built, key)), tostring(set), `{set}`)",
    );
    let first = folder.moonrail("run g --seed 1 --ticks 1").ok();
    assert_eq!(first.lines()[2], (1..=40).map(|i| i.to_string()).collect::<Vec<_>>().join(" "));
    assert_eq!((first.lines()[0], first.lines()[3]), (first.lines()[1], "1 2 3 4"));
    (0..5).for_each(|_| assert_eq!(folder.moonrail("run g --seed 1 --ticks 1").out, first.out));
}

#[test]
fn what_common_libraries_rely_on_works() {
    let folder = Folder::with_game(
        "local lib = require('lib') print(lib.name, lib.twice(2), rawget(_G, 'twice'))
         print(loadstring('return 1 + ...')(2), load('return x', 'chunk', 't', { x = 4 })(), (load('+')))
         local f = loadstring('y = 5') local own = {} setfenv(f, own)() print(own.y, y, getfenv(f) == own)
         print(unpack({ 1, 2 })) print(type(os.time()), os.clock(), #os.date('%Y'), os.time({ year = 1970, month = 1, day = 2, hour = 0 }))
         math.randomseed(7) local a = math.random(1000) math.randomseed(7) print(a == math.random(1000))
         function string.shout(s) return s:upper() .. '!' end function math.twice(n) return n * 2 end
         print(('hi'):shout(), math.twice(4))
         local unset; print(('%s %s %d'):format(nil, true, 3), require('utf8').len('é'), require('bit').band(6, 3), unset)
         world = { mine = true } print(require('reader'))",
    );
    let module = "local M = setmetatable({ name = ... }, { __index = _G }) setfenv(1, M) function twice(n) return n * 2 end return M";
    folder.write("g/lib.lua", module).write("g/reader.lua", "return world.mine");
    let expected = [
        "lib\t4\tnil",
        "3\t4\tnil",
        "5\tnil\ttrue",
        "1\t2",
        "number\t0\t4\t86400",
        "true",
        "HI!\t8",
        "nil true 3\t1\t2\tnil",
        "true",
    ];
    assert_eq!(folder.printed(0), expected);
}

#[test]
fn order_of_evaluation_and_the_library_are_luaus() {
    let source = "
        local x = 1
        local function bump() x = 2 return 0 end
        print(x + bump())
        local n = 1
        local function set() n = 10 return 1 end
        n += set()
        local typed: typeof(n) = n
        local a = 1 local a = 2 local a__2 = 3
        print(typed, a, a__2)
        print(os.time({ year = 1969, month = 7, day = 20 }), type(table.foreach), type(gcinfo))
        print((pcall(tostring)), (pcall(math.random, 1, 2, 3)), (pcall(vector.lerp, vector.zero, vector.one, vector.one)))
        local function nest(depth) return depth < 1000 and select(2, pcall(nest, depth + 1)) or depth end
        print(math.exp(1), nest(1), select('#', next({})))";
    assert_eq!(Folder::with_game(source).printed(0), plain(source));
}

#[test]
fn a_package_may_replace_built_ins_for_all_its_files() {
    let folder = Folder::with_game(
        "function vec(x) return { x = x } end
         math.floor = function() return 'mine' end
         print(require('other')())",
    );
    folder.write("g/other.lua", "return function() return type(vec(1, 2)), math.floor(2.5) end");
    assert_eq!(folder.printed(0), ["table\tmine"]);
}

#[test]
fn bit_is_luajits_and_io_and_package_are_harmless() {
    let folder = Folder::with_game(
        "local bit = require('bit')
         print(bit.bnot(0), bit.lshift(1, 31), bit.tobit(2^32 + 5), bit.tohex(255, 4), bit.rol(1, 33), bit.bswap(0x12345678))
         local file, reason = io.open('mod.json')
         package.preload.made = function(name) return name .. '!' end
         print(file, type(reason), require('made'), package.config:sub(1, 1))",
    );
    assert_eq!(folder.printed(0), ["-1\t-2147483648\t5\t00ff\t2\t2018915346", "nil\tstring\tmade!\t/"]);
}

#[test]
fn format_writes_a_vector_as_tostring_does() {
    let folder = Folder::with_game("print(('%s|%*|%9s'):format(vec(1, 2), vec(3, 4, 5), vec(6, 7)))");
    assert_eq!(folder.printed(0), ["1, 2, 0|3, 4, 5|  6, 7, 0"]);
}
