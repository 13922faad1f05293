//! Programs made at random. Each must print what plain Luau prints, whenever its machine code arrives.

use crate::language::plain;
use crate::support::{Folder, cases};
use proptest::prelude::*;

const TICKS: u32 = 6;
const FILE_LEVEL: &str = "
    local a, b, c, text, arrow = 1, 2.5, -3, 'x', vector.create(1, 2, 3)
    local list, fields, set, objects, later = { 1, 2, 3 }, { n = 0 }, {}, { {}, {}, {}, {} }, {}
    local LIMIT = 1000
    local function bump(n) a = n % 7 return n end
    local function fold(n) return n == n and math.abs(n) < 1e9 and n % LIMIT or 0 end
    local function object(n) return objects[math.floor(fold(n)) % #objects + 1] end
    local Box = {}
    Box.__index = Box
    Box.__add = function(x, y) return setmetatable({ n = x.n + y.n }, Box) end
    function Box:twice() return self.n * 2 end
    local function box(n) return setmetatable({ n = n }, Box) end
    local counter = coroutine.wrap(function(n) while true do n = coroutine.yield(fold(n + b)) end end)";

fn number() -> impl Strategy<Value = String> {
    let leaves = ["a", "b", "c", "0", "1", "7", "0.1", "(-0.0)", "LIMIT", "#list", "#text", "fields.n", "arrow.y"];
    prop::sample::select(leaves.to_vec()).prop_map(String::from).prop_recursive(3, 12, 2, |inner| {
        let operator = prop::sample::select(vec!["+", "-", "*", "/", "%", "//"]);
        let function = prop::sample::select(vec!["math.floor", "math.abs", "math.round", "bump", "fold", "counter"]);
        (inner.clone(), inner, operator, function, 0..9).prop_map(|(x, y, operator, function, form)| match form {
            0..=2 => format!("({x} {operator} {y})"),
            3 | 4 => format!("{function}({x})"),
            5 => format!("(if {x} < {y} then {y} else {x})"),
            6 => format!("(box({x}) + box({y})):twice()"),
            7 => format!("bit32.bxor(fold({x}), fold({y}))"),
            _ => format!("(set[object({x})] or {y})"),
        })
    })
}

fn statement() -> impl Strategy<Value = String> {
    let simple = ("[abc]", number(), number(), 0..13).prop_map(|(name, x, y, form)| match form {
        0 => format!("{name} = fold({x})"),
        1 => format!("{name} += fold({x})"),
        2 => format!("local {name} = fold({x})"),
        3 => format!("{name}, fields.n = fold({x}), fold({y})"),
        4 => format!("table.insert(list, fold({x})) table.sort(list) list[9] = nil"),
        5 => format!("set[object({x})] = if {y} > 1 then math.floor(fold({y})) else nil"),
        6 => format!("for _, n in pairs(set) do {name} = math.floor({name}) + n end"),
        7 => format!("text = string.sub(`{{fold({x})}}` .. text:upper(), 1, 9)"),
        8 => format!("arrow = vector.create(fold({x}), fold({y}), 1) * 0.5"),
        9 => format!("later[#later % 4 + 1] = function() {name} = fold({name} + {x}) return {name} end"),
        10 => "for _, call in ipairs(later) do print(call()) end".into(),
        11 => format!("print((pcall(function() assert({x} > {y}) {name} = 4 end)))"),
        _ => format!("print(fold({x}), text, arrow)"),
    });
    simple.prop_recursive(2, 12, 4, |inner| {
        (prop::collection::vec(inner, 1..4), number(), 0..4).prop_map(|(body, x, form)| {
            let body = body.join("\n");
            match form {
                0 => format!("for c = 1, 3 do {body} end"),
                1 => format!("if {x} > 1 then {body} end"),
                2 => format!("do local function call(b) {body} end call(fold({x})) end"),
                _ => format!("for _, b in {{ 2, 5 }} do if b == a then continue end {body} end"),
            }
        })
    })
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn a_program_prints_what_plain_luau_does(statements in prop::collection::vec(statement(), 3..12), switch in 2..TICKS) {
        let program = format!("{FILE_LEVEL}\nlocal function tick()\n{}\nprint(a, b, c) end\n", statements.join("\n"));
        let expected = plain(&format!("{program} for _ = 1, {TICKS} do tick() end"));
        let folder = Folder::with_game(&format!("{program} events.on('tick', tick)"));
        prop_assert_eq!(folder.printed_in_every_tier(TICKS, switch), expected);
    }
}
