//! Whatever a mod does before it fails, the run reaches its last tick, names the mod, holds nothing of it, and verifies.

use crate::limits::capped_at;
use crate::support::{Folder, cases, project};
use moonrail::session::Session;
use proptest::prelude::*;
use proptest::sample::select;

const TICKS: u32 = 60;
const MOST_SECONDS: u32 = 10;

const SMALL_GAME: &str = "local g = { lives = 3 }
    rules.define('bonus', function() return data.g.rules.bonus end)
    events.on('start', function() g.hero = world.spawn({ tags = 'hero', body = {}, collider = {} }) end)
    events.on('tick', function() game.set_result({ score = rules.call('g.bonus') * 2 }) end)
    timer.after(0.9, function() g.hero:apply_impulse(vec(0, g.lives)) end)
    return g";

/// `N` stands for a number. What a mod spawns is far from the player, since a game that it wins or loses ends early.
const ACTIONS: &[&str] = &[
    "world.spawn({ tags = 'stray', position = vec(N, 900), look = { shape = 'ball' }, velocity = vec(N, 0) })",
    "world.spawn({ tags = 'stray', position = vec(N, 900), body = {}, collider = { events = true }, children = { { tags = 'stray' } } })",
    "physics.join({ kind = 'rope' }, { a = world.spawn({ tags = 'stray', position = vec(N, 950), body = {} }) }):add_tag('stray')",
    "world.spawn({ tags = 'stray', position = vec(0, 900), emitter = { count = N } })",
    "world.spawn({ tags = 'stray', parent = theirs() })",
    "local e = theirs() if e then e:add_tag('stray') end",
    "local e = theirs() if e then e:destroy() end",
    "world.clear()",
    "world.set_speed(N % 4 / 2)",
    "physics.configure({ gravity = vec(0, -777) })",
    "camera.set({ height = 777, roll = N })",
    "scene.set({ background = '#070707' })",
    "sound.repeating('noise.wav')",
    "particles.emit({ count = N })",
    "data[game.id()].stray = N",
    "events.on('tick', function() print('stray', game.tick()) end)",
    "events.on('draw', function() draw.text('stray', N, N) end)",
    "timer.every(0.05, function() print('stray', game.tick()) end)",
    "timer.run(function() while true do timer.wait(0) print('stray', game.tick()) end end)",
    "for _, name in ipairs(rules.list()) do rules.wrap(name, function(inner, ...) return inner(...) end) end",
    "table.insert(hoard, buffer.create(N * 1e5))",
    "store.set('number', random.number(0, N))",
];

const FAULTS: &[&str] = &[
    "error('oops')",
    "draw.txet()",
    "world.spawn({ look = { shape = 'cub' } })",
    "local function f() return f() + 1 end f()",
    "while true do end",
    "while true do table.insert(hoard, buffer.create(2 ^ 26)) end",
    "while true do print(('x'):rep(1e5)) end",
    "events.on('draw', function() while true do draw.circle(0, 0, 999, '#fff') end end)",
    "world.set_speed(1) for _ = 1, 900 do world.spawn({ tags = 'stray', position = vec(0, 2000), body = {}, collider = {} }) end",
];

/// Another mod, which says what is left in the last tick.
const WITNESS: &str = "events.on('draw', function()
      if game.tick() == LAST then print('left', world.count('stray'), data[game.id()].stray, spec.find_text('stray'), world.speed()) end
    end)";

/// `theirs` picks an entity by one of the tags that the three games use.
const PREAMBLE: &str = "local hoard = {}
    local function theirs()
      for _, tag in ipairs({ 'hero', 'section', 'beam_end' }) do for _, e in world.tagged(tag) do return e end end
    end
    local function at(tick, action)
      events.on(tick == 0 and 'start' or 'tick', function() if game.tick() == tick then action() end end)
    end";

#[derive(Debug)]
struct Plan {
    /// Each with its tick and its number.
    actions: Vec<(&'static str, u32, u32)>,
    fault: &'static str,
    fault_tick: u32,
}

impl Plan {
    fn source(&self) -> String {
        let mut source = String::from(PREAMBLE);
        for (action, tick, number) in &self.actions {
            source += &format!("\nat({tick}, function() {} end)", action.replace('N', &number.to_string()));
        }
        source + &format!("\nat({}, function() {} end)", self.fault_tick, self.fault)
    }
}

fn plans() -> impl Strategy<Value = Plan> {
    (1..40_u32).prop_flat_map(|fault_tick| {
        let actions = prop::collection::vec((select(ACTIONS), 0..=fault_tick, 1..100_u32), 1..12);
        (actions, select(FAULTS)).prop_map(move |(actions, fault)| Plan { actions, fault, fault_tick })
    })
}

fn check(game: &str, options: &str, plan: &Plan) {
    let folder = Folder::with_game(SMALL_GAME);
    folder.write("g/data/rules.json", r#"{"bonus": 1}"#);
    folder.write("m/noise.wav", std::fs::read(project("scripts/puente/assets/snap.wav")).unwrap());
    let depends = format!(r#""depends": {{"{game}": "*"}}"#);
    folder.manifest("m", &depends).write("m/main.lua", plan.source());
    folder.manifest("witness", &depends).write("witness/main.lua", WITNESS.replace("LAST", &TICKS.to_string()));
    let line = format!("run {game} {options} --seed 1 --mod m --mod witness --ticks {TICKS} --record r.replay");
    let output = capped_at(MOST_SECONDS, &folder, &line).fails(1, &["the mod \"m\" was set aside"]);
    assert_eq!(output.json()["ticks"], TICKS, "{}", output.err);
    assert_eq!(output.json()["errors"].as_array().unwrap().len(), 1, "{}", output.err);
    assert!(output.lines().contains(&"left\t0\tnil\tnil\t1"), "{:?}", output.lines().last());
    let printed_at = |line: &&str| line.strip_prefix("stray\t")?.parse::<u32>().ok();
    assert!(output.lines().iter().filter_map(printed_at).all(|tick| tick <= plan.fault_tick));
    capped_at(MOST_SECONDS, &folder, "replay r.replay --verify").ok();

    let mut session = Session::replay(&folder.path("r.replay"), None).unwrap();
    while session.advance(&[]) {}
    let state = session.run().unwrap().state();
    assert_eq!(state.simulation.world.made_by("m"), []);
    assert!(state.presentation.sounds.iter().all(|sound| !sound.asset.name.starts_with("m/")));
    assert_ne!(state.simulation.world.settings().gravity.y, -777.0);
    assert_ne!(state.presentation.camera.height, 777.0);
    assert_ne!(state.presentation.environment.background.0, [7, 7, 7, 255]);
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 40, ..cases(16) })]

    #[test]
    fn a_random_mod_leaves_no_trace_in_a_small_game(plan in plans()) {
        check("g", "", &plan);
    }

    #[test]
    fn a_random_mod_leaves_no_trace_in_space_cowboy(plan in plans()) {
        check("space_cowboy", "--set autopilot=true", &plan);
    }

    #[test]
    fn a_random_mod_leaves_no_trace_in_puente(plan in plans()) {
        check("puente", &format!("--load '{}'", project("scripts/puente/designs/01-first-triangle.json").display()), &plan);
    }
}
