//! Every save takes effect, and no old code runs on unless Moonrail says so.

use crate::support::{Folder, Game, cases};
use moonrail::session::Launch;
use proptest::prelude::*;

#[test]
fn closures_that_play_made_get_the_new_body_and_still_share_their_variables() {
    let mut game = Game::new(
        "local function purse()
           local coins = 0
           return { earn = function() coins += 1 end, count = function() return coins end }
         end
         events.on('start', function()
           mine, yours = purse(), purse()
           timer.every(1 / 60, function() mine.earn() end)
         end)",
    );
    game.tick(2).edit("coins += 1", "coins += 10").tick(1);
    assert_eq!(game.eval("mine.count(), yours.count()"), "12, 0");
    game.edit("mine.earn()", "yours.earn()").edit("coins", "money").tick(1);
    assert_eq!(game.eval("mine.count(), yours.count()"), "12, 10");
}

#[test]
fn a_coroutine_goes_on_from_its_wait_in_the_new_body() {
    let mut game = Game::new(
        "local function patrol()
           local laps = 0
           while true do
             laps += 1
             print('out', laps)
             timer.wait(2 / 60)
             print('back')
             timer.wait(2 / 60)
           end
         end
         events.on('start', function() timer.run(patrol) end)",
    );
    assert_eq!(game.tick(5).printed(), "out\t1 back out\t2");
    game.edit("print('back')", "local tired = laps * 10\nprint('home', tired)");
    assert_eq!(game.tick(4).printed(), "home\t20 out\t3");
    game.edit("print('out', laps)", "local far = laps * 2\nprint('out', far)");
    assert_eq!(game.tick(4).printed(), "home\t30 out\t8");
}

#[test]
fn a_wait_or_a_closure_without_a_match_is_named_with_the_key_for_redo() {
    let mut game = Game::new(
        "events.on('start', function()
           held = function() return 'old' end
         end)",
    );
    let notices = game.edit("held = function() return 'old' end", "").notices();
    assert!(
        notices.contains("main.lua:2: a function that play made here") && notices.contains("Shift+F5"),
        "{notices}"
    );

    let mut game = Game::new("timer.run(function()\n timer.wait(9)\n print('late')\n end)");
    let notices = game.tick(2).edit("timer.wait(9)", "").notices();
    assert!(notices.contains("main.lua:2: a coroutine that waits here"), "{notices}");
}

#[test]
fn a_new_start_handler_runs_at_once_and_no_old_one_runs_again() {
    let mut game = Game::new("-- top\nevents.on('start', function() print('first') end)");
    let added = "local boss
        events.on('start', function() boss = world.spawn({ position = vec(4, 0) }) end)
        events.on('tick', function() print(boss:position().x) end)";
    assert_eq!(game.tick(3).edit("-- top", added).tick(1).printed(), "first 4");

    let named = "local function greet() print('first') end events.on('start', greet)";
    game.edit("events.on('start', function() print('first') end)", named).edit("greet", "welcome");
    game.edit("events.on('start', welcome)", "-- gone").edit("-- gone", "events.on('start', welcome)");
    assert_eq!(game.printed(), "");
    assert_eq!(game.eval("world.count()"), "1");
    assert!(game.edit("vec(4", "vec(5").notices().contains("a `start` handler has changed"));
}

#[test]
fn a_renamed_or_moved_name_keeps_its_value() {
    let folder = Folder::with_game(
        "local m = require('m')\nlocal score = 0\nlocal hero = { hp = 9 }\nfunction hit() score += 1 hero.hp -= 1 end",
    );
    folder.write("g/m.lua", "local m = {}\nreturn m");
    let mut game = Game::open(folder, &[]);
    game.eval("hit() hit()");
    assert_eq!(game.edit("score", "points").edit("hp", "health").eval("points, hero.health, hero.hp"), "2, 7, nil");
    game.folder.write(
        "g/m.lua",
        "local m = {}\nlocal points = 0\nfunction m.points() points += 0 return points end\nreturn m",
    );
    assert_eq!(game.edit("local points = 0\n", "").eval("m.points()"), "2");
}

#[test]
fn entities_follow_their_blueprint_except_where_play_has_set_a_field() {
    for dimensions in [2, 3] {
        let folder = Folder::with_game(
            "events.on('start', function()
               physics.configure({ gravity = vec(0, 0) })
               plain = world.spawn(data.g.things.crate)
               moved = world.spawn(data.g.things.crate, { position = vec(20, 0) })
               moved:set_scale(5)
               inline = world.spawn({ position = vec(40, 0), body = {}, collider = data.g.things.crate.collider })
             end)
             function reach(entity) return (select(2, physics.raycast(entity:position() + vec(0, 9), vec(0, -1), 9))) end",
        );
        folder.manifest("g", &format!(r#""kind": "game", "dimensions": {dimensions}"#)).write(
            "g/data/things.json",
            r##"{"crate": {"scale": 1, "position": [0, 0], "look": {"color": "#ff0000"}, "body": {"mass": 1},
                "collider": {"size": 2, "mass": 2}, "tags": "wood", "children": [{"tags": "lid"}]}}"##,
        );
        let mut game = Game::open(folder, &[]);
        let mut edit = |from, to, line| game.tick(1).edit_in("g/data/things.json", from, to).eval(line);
        assert_eq!(edit(r#""mass": 1"#, r#""mass": 5"#, "math.round(plain:mass()), inline:mass()"), "7, 2");
        assert_eq!(edit(r#""mass": 2"#, r#""mass": 3"#, "math.round(moved:mass()), inline:mass()"), "8, 3");
        assert_eq!(edit(r#""size": 2"#, r#""size": 4"#, "reach(plain), reach(inline)"), "7, 7");
        assert_eq!(edit(r#""scale": 1"#, r#""scale": 2"#, "plain:scale().x, moved:scale().x"), "2, 5");
        assert_eq!(edit("[0, 0]", "[3, 0]", "plain:position().x, moved:position().x"), "3, 20");
        assert_eq!(edit("wood", "iron", "world.count('wood'), world.count('iron')"), "0, 2");
        assert_eq!(edit(r#""lid"}"#, r#""lid"}, {"tags": "lock"}"#, "world.count('lid'), world.count('lock')"), "2, 2");
        assert_eq!(edit(r#"{"tags": "lid"}, "#, "", "world.count('lid'), world.count('lock')"), "0, 2");

        let color =
            |game: &Game| game.run().state().draw_list().entities.appearances[0].looks.as_ref().unwrap()[0].color.0;
        assert_eq!(color(game.edit_in("g/data/things.json", "#ff0000", "#00ff00")), [0, 255, 0, 255]);
        game.eval("data.g.things.crate.look.color = '#0000ff'");
        assert_eq!(color(&game), [0, 0, 255, 255]);

        game.folder.replace("g/data/things.json", r#""size": 4"#, r#""sise": 4"#);
        game.wait_until(|session, _| session.bad_save.is_some());
        let fault = game.session.bad_save.as_ref().unwrap().to_string();
        assert!(fault.contains("things.json") && fault.contains("sise"), "{fault}");
    }
}

#[test]
fn a_joint_follows_its_blueprint() {
    let mut game = Game::new(
        "local ROPE = { kind = 'rope', length = 2, break_force = 1000 }
         events.on('start', function()
           weight = world.spawn({ body = { mass = 10, drag = 5 } })
           rope = physics.join(ROPE, { a = weight, anchor_b = vec(0, 2) })
         end)",
    );
    game.tick(30).edit("length = 2", "length = 3").tick(120);
    assert_eq!(game.eval("rope:exists(), math.round(weight:position().y * 10)"), "true, -10");
    assert_eq!(game.edit("1000", "50").tick(3).eval("rope:exists()"), "false");
}

#[test]
fn a_comment_changes_nothing() {
    let play = |has_edits: bool| {
        let folder = Folder::new();
        folder.manifest("m", r#""depends": {"space_cowboy": "*"}"#).write("m/data/d.json", r#"{"n": 1}"#).write(
            "m/main.lua",
            "local visits = store.get('visits') or 0
             events.on('start', function() store.set('visits', 5) world.destroy_all('obstacle') end)
             events.on('space_cowboy.section_built', function() print(math.random(1000)) end)
             events.on('reload', function() print('reload') end)
             timer.every(0.5, function() print(visits, world.count('obstacle'), store.keeps_records()) end)",
        );
        let mods = vec![folder.path("m").display().to_string()];
        let set = vec![("autopilot".into(), true.into())];
        let mut game = Game::launch(folder, Launch { game: "space_cowboy".into(), mods, set, ..Launch::default() });
        game.tick(40);
        if has_edits {
            game.edit_in("m/main.lua", "local visits", "-- A note.\n  local  visits");
            game.edit_in("m/data/d.json", "1}", "1} // A note.");
        }
        (game.tick(300).printed(), game.session.hash())
    };
    assert_eq!(play(true), play(false));
}

#[test]
fn a_mods_theme_and_sky_outlast_an_edit_that_is_not_to_the_games() {
    let folder = Folder::new();
    folder.manifest("m", r#""depends": {"space_cowboy": "*", "lib": "*"}"#).write(
        "m/main.lua",
        "local version = 1
         events.on('start', function()
           require('lib.ui').set_theme({ accent = '#00ff00' })
           scene.set({ background = '#00ff00' })
         end)
         events.on('tick', function() print(require('lib.widgets.theme').accent) end)",
    );
    let mods = vec![folder.path("m").display().to_string()];
    let mut game = Game::launch(folder, Launch { game: "space_cowboy".into(), mods, ..Launch::default() });
    assert_eq!(game.edit_in("m/main.lua", "= 1", "= 2").tick(1).printed(), "#00ff00");
    assert_eq!(game.run().state().presentation.environment.background.0, [0, 255, 0, 255]);
}

/// A counter, with the way in which its code is kept running.
#[derive(Clone)]
struct Counter {
    id: usize,
    kind: usize,
    name: String,
    step: u64,
    /// What the model says that it has come to.
    total: u64,
}

impl Counter {
    fn source(&self) -> String {
        let Self { id, name, step, .. } = self;
        match self.kind {
            0 => format!(
                "local {name} = 0\nevents.on('tick', function()\n  {name} += {step}\n  totals[{id}] = {name}\nend)"
            ),
            1 => format!(
                "events.on('start', function()\n  local {name} = 0\n  timer.every(1 / 60, function()\n    {name} += {step}\n    totals[{id}] = {name}\n  end)\nend)"
            ),
            2 => format!(
                "local function script{id}()\n  local {name} = 0\n  while true do\n    {name} += {step}\n    totals[{id}] = {name}\n    timer.wait(1 / 60)\n  end\nend\nevents.on('start', function()\n  timer.run(script{id})\nend)"
            ),
            3 => format!(
                "local box{id} = {{ {name} = 0 }}\ntimer.every(1 / 60, function()\n  box{id}.{name} += {step}\n  totals[{id}] = box{id}.{name}\nend)"
            ),
            _ => format!(
                "local SHAPE{id} = {{ body = {{ mass = {step} }} }}\nlocal thing{id}\nlocal {name} = 0\nevents.on('start', function()\n  thing{id} = world.spawn(SHAPE{id})\nend)\nevents.on('tick', function()\n  {name} += math.round(thing{id}:mass())\n  totals[{id}] = {name}\nend)"
            ),
        }
    }
}

proptest! {
    #![proptest_config(cases(25))]

    #[test]
    fn random_edits_do_what_a_model_says(edits in prop::collection::vec((0..5, 0..60usize, 1..4u64), 4..14)) {
        let mut game = Game::new("totals = {}");
        let mut counters: Vec<Counter> = Vec::new();
        for (version, (edit, choice, ticks)) in edits.into_iter().enumerate() {
            let chosen = choice % counters.len().max(1);
            match (edit, counters.get_mut(chosen)) {
                (0, Some(counter)) => counter.step += ticks,
                (1, Some(counter)) => counter.name = format!("renamed{version}"),
                (2, Some(_)) => {}
                _ => {
                    let id = counters.len() + 1;
                    counters.insert(chosen, Counter { id, kind: choice % 5, name: format!("count{id}"), step: 1, total: 0 });
                }
            }
            let parts: Vec<String> = counters.iter().map(Counter::source).collect();
            let source = format!("{}totals = {{}}\n{}", "-- a note\n".repeat(version + 1), parts.join("\n"));
            game.folder.write("g/main.lua", &source);
            game.reloaded().tick(ticks);
            for counter in &mut counters {
                counter.total += counter.step * ticks;
                prop_assert_eq!(game.eval(&format!("totals[{}]", counter.id)), counter.total.to_string(), "{}", source);
            }
            let notices = game.notices();
            prop_assert!(!notices.contains("no clear match"), "{}\n{}", notices, source);
        }
    }
}
