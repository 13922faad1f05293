//! Nothing that a script can observe follows the clock or an address.

use crate::support::{Folder, Game, cases, finish, project};
use proptest::prelude::*;

fn printed(tick: &str) -> Vec<String> {
    Folder::with_game(&format!("events.on('tick', function() {tick} end)")).printed_in_every_tier(4, 3)
}

#[test]
fn keys_that_arrive_through_newindex_have_an_order() {
    let lines = printed(
        "local backing, ids = {}, {}
         local proxy = setmetatable({}, { __newindex = backing })
         for id = 1, 9 do proxy[{ id = id }] = true end
         for key in pairs(backing) do table.insert(ids, key.id) end
         print(table.concat(ids), string.format('%* %s', {}, print))",
    );
    assert!(lines.iter().all(|line| line.starts_with("123456789\ttable: ")), "{lines:?}");
}

#[test]
fn built_ins_give_the_same_bits_in_machine_code() {
    let lines = printed(
        "local values = { 0, -0.0, 0.1, -2.5, 0.49999999999999994, 33, 1e300, 2^53, math.huge, 0 / 0 }
         local function show(...) for _, n in { ... } do print(if n ~= n then 'nan' else n) end end
         for _, x in values do
           show(math.sin(x), math.cos(x), math.tan(x), math.exp(x), math.log(x), math.sqrt(x), math.round(x), x ^ 0.5)
           for _, y in values do
             show(x ^ y, x % y, x // y, math.min(x, y), math.max(x, y), math.atan2(x, y), math.lerp(x, y, 0.3))
             local arrow = vector.create(x, y, 0.7)
             show((arrow // 0.1).x, vector.dot(arrow, arrow), vector.magnitude(arrow), vector.normalize(arrow).z)
           end
         end",
    );
    let ticks: Vec<_> = lines.chunks(lines.len() / 4).collect();
    assert!(ticks.iter().all(|tick| *tick == ticks[0]));
}

#[test]
fn a_weak_table_on_a_large_heap_loses_its_entries_at_the_same_ticks() {
    let folder = Folder::with_game(
        "local cache, ballast, misses = setmetatable({}, { __mode = 'v' }), {}, 0
         events.on('start', function() for n = 1, 150000 do ballast[n] = { n } end end)
         events.on('tick', function()
           for n = 1, 300 do
             if not cache[n] then cache[n] = {} misses += 1 end
             local garbage = string.rep('x', 400) .. n .. game.tick()
           end
           if game.tick() == 1300 then print(misses > 300, misses) end
         end)",
    );
    assert!(folder.printed_in_every_tier(1300, 700)[0].starts_with("true"));
}

#[test]
fn draining_a_set_with_next_ends_within_the_time_limit() {
    let folder = Folder::with_game(
        "local set, drained = {}, 0
         for _ = 1, 100000 do set[{}] = true end
         while next(set) do set[next(set)] = nil drained += 1 end
         print(drained)",
    );
    assert_eq!(folder.printed(0), ["100000"]);
}

#[test]
fn an_abandoned_walk_holds_nothing() {
    let mut game = Game::new(
        "seen = setmetatable({}, { __mode = 'k' })
         events.on('start', function()
           local set = {}
           for _ = 1, 100 do local key = {} set[key], seen[key] = true, true end
           next(set, (next(set)))
           for _ in pairs(set) do break end
         end)",
    );
    assert_eq!(game.tick(70).eval("(next(seen))"), "nil");
}

proptest! {
    #![proptest_config(cases(12))]

    /// The model is a list, in the order in which the objects were first used as keys.
    #[test]
    fn a_set_of_objects_keeps_its_order_through_any_changes(seed in 0..1000, size in prop::sample::select(vec![5, 40, 600])) {
        let lines = printed(&format!(
            "math.randomseed({seed} + game.tick())
             local objects, known, set, model = {{}}, {{}}, {{ 'item', name = true }}, {{}}
             for n = 1, {size} do objects[n] = {{ n = n }} known[objects[n]] = true end
             for round = 1, 30 do
               for _ = 1, math.random({size}) do
                 local n = math.random({size})
                 model[n] = math.random(3) > 1 and round or nil
                 set[objects[n]] = model[n]
               end
               local expected, got = {{ 1, 'name' }}, {{}}
               for n = 1, {size} do if model[n] then table.insert(expected, n) end end
               for key in pairs(set) do
                 table.insert(got, type(key) == 'table' and key.n or key)
                 if type(key) == 'table' and math.random(4) == 1 then set[key], model[key.n] = nil, nil end
               end
               assert(table.concat(got, ' ') == table.concat(expected, ' '), table.concat(got, ' '))
             end
             print('same')"
        ));
        prop_assert_eq!(lines, ["same"; 4]);
    }
}

#[test]
fn every_system_gives_the_same_numbers() {
    let expected = std::fs::read_to_string(project("tests/portable/expected.txt")).unwrap();
    for first_native_tick in ["0", "1000"] {
        let folder = Folder::new();
        let mut command = folder.command("run --seed 1");
        command.arg(project("tests/portable")).env("MOONRAIL_MACHINE_CODE_FROM", first_native_tick);
        assert_eq!(finish(&mut command).ok().lines(), Vec::from_iter(expected.lines()));
    }
}
