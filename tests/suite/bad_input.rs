//! No input panics or hangs the core.

use crate::support::{Folder, cases, project};
use proptest::prelude::*;

/// Calls every function of the API with values picked at random, some of them in tables of options.
const FUZZER: &str = r##"
local FIELDS = string.split(data.g.fields.text, " ")
local cycle = {} cycle[1], cycle.children = cycle, { cycle }
local entities = {}
local function plain()
  local values = {
    0, 1, -1, 2, 0.5, 3, 1e-30, 1e9, 1e12, -1e12, 1e300, 0 / 0, 1 / 0, -1 / 0, 2 ^ 53, true, false, "", "t", "#fff", "\255\0",
    "ball", "mesh", "polygon", "cone", "hinge", "rod", "rope", "slider", "kinematic", "wrap", "destroy", "tick", "a.b", "jump", "../x",
    vec(0, 0), vec(1, 2, 3), vec(1e12, -1e12, 1e12), vec(0 / 0, 1), {}, { 1, 2 }, { 1, 2, 3 }, cycle, function() end,
    { vec(0, 0), vec(0, 0), vec(0, 0) }, { vec(0, 0), vec(1, 0), vec(0, 1), vec(0, 0, 1) }, buffer.create(1), coroutine.create(print),
  }
  return math.random(5) == 1 and random.choice(entities) or values[math.random(#values + 1)]
end
local function value(depth)
  if depth > 2 or math.random(3) > 1 then return plain() end
  local options = {}
  for _ = 1, math.random(2) do options[random.choice(FIELDS)] = value(depth + 1) end
  return options
end
local targets, accepted = {}, 0
for _, module in ipairs({ world, physics, input, camera, scene, draw, particles, sound, game, levels, app, store, random, rules, timer }) do
  for name, binding in pairs(module) do
    if not table.find({ "set_outcome", "quit", "restart", "set_speed", "run" }, name) then table.insert(targets, binding) end
  end
end
for name in string.gmatch(data.g.fields.methods, "%S+") do
  table.insert(targets, function(...) local entity = random.choice(entities) return entity[name](entity, ...) end)
end
events.on("draw", function()
  for index = 1, 6 do
    entities[index] = world.spawn({ tags = "t", position = vec(index, 0), body = {}, collider = {}, children = { { collider = {} } } })
  end
  entities[7], entities[8] = physics.join({ kind = "hinge", a = entities[1], b = entities[2] }), entities[3]:children()[1]
  for _ = 1, 500 do
    local ok, problem = pcall(random.choice(targets), value(0), value(0), value(0), value(0), value(0), value(0))
    assert(ok or not string.find(tostring(problem), "Moonrail itself"), problem)
    accepted = accepted + (ok and 1 or 0)
  end
  if game.tick() % 4 == 0 then world.clear() end
  game.set_result({ accepted = accepted })
end)
"##;

#[test]
fn every_binding_survives_wrong_types_stale_handles_nan_and_huge_values() {
    let stubs = moonrail::api::stubs::declarations();
    let words = |prefix: &str, end: char| {
        let found = stubs.lines().filter_map(|line| Some(line.strip_prefix(prefix)?.split_once(end)?.0));
        found.collect::<Vec<_>>().join(" ")
    };
    let fields = serde_json::json!({"text": words("---@field ", '?'), "methods": words("function Entity:", '(')});
    for dimensions in [2, 3] {
        let folder = Folder::with_game(FUZZER);
        folder.manifest("g", &format!(r#""kind": "game", "dimensions": {dimensions}"#));
        folder.write("g/data/fields.json", fields.to_string()).write("g/data/input.json", r#"{"jump": ["a"]}"#);
        let output = folder.moonrail("run g --seeds 1..4 --ticks 60").ok();
        assert!(output.err.is_empty() && output.json()["result"]["accepted"].as_u64() > Some(3000), "{output:#?}");
    }
}

/// Cuts, overwrites and inserts, at places given as shares of the length.
fn damage() -> impl Strategy<Value = Vec<(f64, u8, String)>> {
    let text = prop_oneof![
        "[-0-9\\[\\]{}\",:e.]{1,3}",
        Just("null".into()),
        Just("1e999".into()),
        Just("99999".into()),
        ".{1,2}"
    ];
    prop::collection::vec((0.0..1.0, 0..8u8, text), 1..3)
}

fn damaged(whole: &[u8], damage: &[(f64, u8, String)]) -> Vec<u8> {
    let mut bytes = whole.to_vec();
    for (share, kind, text) in damage {
        let at = (bytes.len() as f64 * share) as usize;
        let end = if *kind == 0 { bytes.len() } else { (at + usize::from(*kind) / 2).min(bytes.len()) };
        bytes.splice(at..end, text.bytes());
    }
    bytes
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn a_damaged_file_runs_or_is_named(damage in damage()) {
        let folder = Folder::with_game("events.on('tick', function() x = math.random() end)");
        folder.moonrail("run g --seed 1 --ticks 200 --record whole.replay").ok();
        folder.add_mod("m", "x = 1").moonrail("pack m -o whole.zip").ok();
        let (level, design) = (project("levels/puente/01-first-triangle.json"), project("scripts/puente/designs/01-first-triangle.json"));
        let cases = [
            (folder.path("m/mod.json"), "bad/mod.json", "run g --ticks 1 --mod bad"),
            (folder.path("whole.zip"), "bad.zip", "run g --ticks 1 --mod bad.zip"),
            (folder.path("whole.replay"), "bad.replay", "replay bad.replay --verify"),
            (level, "bad-level.json", "run puente --ticks 2 --level bad-level.json"),
            (design, "bad-design.json", "run puente --ticks 2 --load bad-design.json"),
        ];
        for (whole, name, command) in cases {
            let output = folder.write(name, damaged(&std::fs::read(whole).unwrap(), &damage)).moonrail(command);
            if output.status != 0 {
                output.fails(1, &[name.trim_end_matches("/mod.json")]);
            }
        }
    }
}

#[test]
fn values_that_touch_in_json_are_an_error_with_their_place() {
    let folder = Folder::with_game("print(#data.g.d.a)");
    for (list, both) in
        [("05, 10", "05"), ("1.5.2", "1.5.2"), ("10-2", "10-2"), ("1,000", "00"), ("2\"in\"", "2\"in\"")]
    {
        folder.write("g/data/d.json", format!("{{\n  \"a\": [{list}]\n}}"));
        folder
            .moonrail("run g --ticks 1")
            .fails(1, &["g/data/d.json:2", &format!("{both} is not one value"), "column"]);
    }
    folder.write("g/data/d.json", "{\"a\": [10 -2 [1][2]\n{}{} \"x\" /* c */ 0x10]}");
    assert_eq!(folder.printed(1), ["8"]);
}
