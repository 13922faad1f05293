//! A faulty mod is named and set aside, and the game plays on.

use crate::support::{Folder, Game};

const GAME: &str = "local m = { total = 0 }
    local step = rules.define('step', function() return 1 end)
    function m.add(n) m.total = m.total + n end
    events.on('tick', function() m.add(step()) print('t' .. m.total) game.set_result({ total = m.total, count = world.count() }) end)
    return m";

#[test]
fn the_tick_in_which_a_mod_fails_is_undone_and_run_without_it() {
    let folder = Folder::with_game(GAME);
    folder.add_mod(
        "m",
        "local g = require('g.main') events.on('tick', function()
           if game.tick() == 200 then g.add(1000) world.spawn({}) print('half') error('boom') end
         end)",
    );
    let output = folder.moonrail("run g --mod m --ticks 202").fails(1, &["m/main.lua:2: boom"]);
    assert_eq!(output.lines(), (1..=202).map(|tick| format!("t{tick}")).collect::<Vec<_>>());
    assert_eq!(output.json()["result"], serde_json::json!({"count": 0, "total": 202}));
    assert_eq!(output.json()["errors"], serde_json::json!(["m/main.lua:2: boom (the mod \"m\" was set aside)"]));
}

#[test]
fn a_mod_answers_for_its_faults_wherever_they_show() {
    let faults = [
        "syntax error here",
        "error({})",
        "events.on('start', function() world.spawn({}) error('x') end)",
        "events.on('draw', function() require('g.main').add({}) end)",
        "events.on('tick', require('g.main').missing)",
        "timer.run(function() timer.wait(0) error('x') end)",
        "events.on('tick', coroutine.wrap(function() error('x') end))",
        "rules.wrap('g.step', function(inner) return inner() + nil end)",
        "rules.wrap('g.step', function() return 'not a number' end)",
        "rules.wrap('g.stpe', print)",
        "require('g.main').add = function() error('x') end",
        "events.on('start', function() require('g.main').add = function() error('x') end end)",
    ];
    for fault in faults {
        let folder = Folder::with_game(GAME);
        folder.add_mod("a", "rules.wrap('g.step', function(inner) return inner() * 2 end)").add_mod("m", fault);
        let output = folder.moonrail("run g --mod a --mod m --ticks 5").fails(1, &["the mod \"m\" was set aside"]);
        assert_eq!(output.json()["result"], serde_json::json!({"count": 0, "total": 10}), "{fault}");
    }
}

#[test]
fn a_patch_that_makes_the_game_fail_is_its_mods_fault() {
    for event in ["start", "tick"] {
        let folder = Folder::with_game(&format!("events.on('{event}', function() print(data.g.d.n + 1) end)"));
        folder.write("g/data/d.json", r#"{"n": 1}"#).add_mod("a", "").add_mod("m", "").add_mod("z", "");
        let output =
            folder.write("m/patches/g/d.json", r#"{"n": null}"#).moonrail("run g --mod a --mod m --mod z --ticks 1");
        let output = output.fails(1, &["g/main.lua:1", "the mod \"m\" was set aside"]);
        assert_eq!((output.lines(), output.json()["errors"].as_array().unwrap().len()), (vec!["2"], 1));
    }
}

#[test]
fn a_misspelt_event_of_the_game_gets_a_warning() {
    let folder = Folder::with_game("events.on('tick', function() events.emit('g.close_shave') end)");
    folder.add_mod(
        "m",
        "events.on('g.close_shave', print) events.on('g.made_up', print)\nevents.on('g.closeshave', print)",
    );
    let warning = "warning: m/main.lua:2: nothing seems to send \"g.closeshave\" (did you mean \"g.close_shave\"?)\n";
    assert_eq!(folder.moonrail("run g --mod m --ticks 1").ok().err, warning);
}

#[test]
fn a_game_answers_for_its_own_rule_under_a_wrapper() {
    let folder = Folder::with_game(&GAME.replace("return 1", "error('mine')"));
    folder.add_mod("m", "rules.wrap('g.step', function(inner) return inner() end)");
    let output = folder.moonrail("run g --mod m --ticks 5").fails(1, &["g/main.lua:2: mine"]);
    assert_eq!((&output.json()["ticks"], output.err.contains("set aside")), (&0.into(), false));
}

#[test]
fn wrappers_and_patches_survive_reloads_and_come_off_with_their_mod() {
    let folder = Folder::with_game(GAME);
    folder.write("g/data/d.json", r#"{"n": 1}"#).write("m/patches/g/d.json", r#"{"n": 2}"#).add_mod(
        "m",
        "local calls = 0
         rules.wrap('g.step', function(inner) calls = calls + 1 assert(game.tick() ~= 3) return inner() * 10 * calls end)",
    );
    let mut game = Game::open(folder, &["m"]);
    assert_eq!(game.tick(1).touch().tick(1).eval("m.total, data.g.d.n"), "30, 2");
    assert_eq!(game.tick(2).eval("m.total, data.g.d.n, #game.mods()"), "32, 1, 0");
    assert_eq!(game.touch().tick(1).eval("m.total"), "33");
    assert_eq!(game.edit_in("m/main.lua", "~= 3", "> 0").tick(1).eval("m.total, data.g.d.n"), "63, 2");
    assert_eq!(game.session.summary().errors, [""; 0]);
}

#[test]
fn a_bad_save_of_a_running_mod_leaves_its_old_code_running() {
    let folder = Folder::with_game(GAME);
    folder.add_mod("m", "rules.wrap('g.step', function() return 5 end)");
    let mut game = Game::open(folder, &["m"]);
    for (file, from) in [("m/main.lua", "return"), ("m/mod.json", "version")] {
        game.folder.replace(file, from, "\"?");
        game.wait_until(|session, _| session.bad_save.as_ref().is_some_and(|fault| fault.file.ends_with(file)));
        game.tick(1).folder.replace(file, "\"?", from);
        game.wait_until(|session, _| session.bad_save.is_none());
    }
    assert_eq!(game.eval("m.total"), "10");
}

#[test]
fn a_mod_that_failed_to_load_starts_when_it_is_fixed() {
    let folder = Folder::with_game("events.on('start', function() print('game') end)");
    folder.add_mod("m", "events.on('start', function() print('mod') end) oops");
    assert_eq!(Game::open(folder, &["m"]).tick(2).edit_in("m/main.lua", "oops", "").printed(), "game mod");
}

#[test]
fn what_a_mod_made_or_changed_goes_with_it_and_its_start_runs_again() {
    let folder = Folder::with_game(
        "events.on('start', function() hero = world.spawn({ body = {} }) end)
         events.on('tick', function() camera.set({ position = vec(game.tick(), 0) }) data.g.d.played += 1 end)
         function summon() return world.spawn({ tags = 'summoned' }) end
         return { hero = function() return hero end, summon = summon }",
    );
    folder.write("g/data/d.json", r#"{"speed": 1, "list": [1], "played": 0}"#);
    folder.add_mod("a", "events.on('start', function() world.set_speed(2) data.g.d.other = true end)").add_mod(
        "m",
        "local g = require('g.main')
         events.on('start', function()
           print('start')
           physics.join({ a = world.spawn({ body = {} }), b = g.hero() })
           world.spawn({ parent = g.hero() })
           g.hero():add_tag('cursed')
           g.summon()
           world.set_speed(0)
           physics.configure({ gravity = vec(0, 50) })
           camera.set({ height = 3 })
           scene.set({ background = '#ff0000' })
         end)
         timer.after(2 / 60, function() data.g.d.speed = 99 table.insert(data.g.d.list, 2) end)
         events.on('tick', function() assert(game.tick() ~= 5) end)",
    );
    let mut game = Game::open(folder, &["a", "m"]);
    assert_eq!(game.tick(5).eval("world.count(), world.count('cursed'), world.speed()"), "2, 0, 2");
    assert_eq!(game.eval("data.g.d.speed, #data.g.d.list, data.g.d.played, data.g.d.other"), "1, 1, 5, true");
    assert_eq!(game.eval("hero:velocity().y < 0, camera.position().x"), "true, 5");
    let shown = &game.run().state().presentation;
    assert_eq!(shown.camera.height, 20.0);
    assert!(shown.environment == Default::default());
    assert_eq!(game.edit_in("m/main.lua", "~= 5", "> 0").printed(), "start start");
    assert_eq!(game.eval("world.count('cursed'), world.speed()"), "1, 0");
}
