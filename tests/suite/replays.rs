//! Recordings and rewinding.

use crate::support::{Folder, Game, Running, cases, project};
use moonrail::content::Library;
use moonrail::history::recording::{Recorder, Recording};
use moonrail::input::{InputEvent, Key};
use moonrail::session::{Launch, Session};
use proptest::prelude::*;
use std::time::Duration;

/// Closures, coroutines, objects as keys, keys that come and go, weak tables, chance and physics.
const TANGLE: &str = "
    local sum, things, names, weak = 0, {}, {}, setmetatable({}, { __mode = 'k' })
    local function counter() local n = 0 return function() n = n + 1 return n end end
    local count = counter()
    local walker = coroutine.wrap(function() local x = 0 while true do x = x + math.random(9) coroutine.yield(x) end end)
    events.on('start', function() world.spawn({ collider = { size = vec(99, 1) } }) end)
    events.on('tick', function()
      things[{ born = count() }], weak[{}] = walker(), true
      names['n' .. math.random(40)] = math.random(3) > 1 or nil
      for thing, value in pairs(things) do
        sum = (sum * 31 + value) % 1000003
        if math.random(12) == 1 then things[thing] = nil end
      end
      for name in pairs(names) do sum = (sum * 7 + #name + name:byte(-1)) % 1000003 end
      for _ in pairs(weak) do sum = sum + 1 end
      if #input.typed_keys() > 0 or game.tick() % 9 == 0 then
        world.spawn({ position = vec(sum % 5, 3), body = {}, collider = {}, lifetime = 3 })
      end
      if game.tick() % 50 == 0 then print(sum) end
    end)";

fn bundled(game: &str) -> Game {
    let mut launch = Launch { game: game.into(), first_level: true, ..Launch::default() };
    if game == "puente" {
        let file = crate::support::project("benches/puente/design-50.json");
        launch.level = Some(crate::support::project("benches/puente/level-50.json").display().to_string());
        launch.loaded =
            Some(moonrail::state::Loaded { file: String::new(), document: moonrail::file::read_json(&file).unwrap() });
    }
    Game::launch(Folder::new(), launch)
}

fn go_to(game: &mut Game, tick: u64) {
    while !game.session.seek(tick, Duration::from_secs(1)) {}
    assert_eq!((game.session.tick(), &game.session.halted), (tick, &None));
}

proptest! {
    #![proptest_config(cases(9))]

    #[test]
    fn going_back_and_playing_the_same_input_gives_the_same_hash(
        seeks in prop::collection::vec(0..400u64, 3),
        taps in prop::collection::btree_map(1..400u64, prop::sample::select(vec!["a", "d", "w", "s"]), 0..30),
    ) {
        let frame = |tick: u64| {
            let key = |at: u64| taps.get(&at).map(|name| Key::named(name).unwrap());
            key(tick.wrapping_sub(9)).map(InputEvent::Up).into_iter().chain(key(tick).map(InputEvent::Down)).collect::<Vec<_>>()
        };
        for mut game in [Game::new(TANGLE), bundled("space_cowboy"), bundled("puente")] {
            let mut hashes = vec![game.session.hash().unwrap()];
            for tick in 1..=400 {
                prop_assert!(game.session.advance(&frame(tick)));
                hashes.push(if seeks.contains(&tick) || tick == 400 { game.session.hash().unwrap() } else { 0 });
            }
            for &tick in &seeks {
                go_to(&mut game, tick);
                prop_assert_eq!(game.session.hash().unwrap(), hashes[tick as usize]);
            }
            game.session.take_over();
            for tick in game.session.tick() + 1..=400 {
                prop_assert!(game.session.advance(&frame(tick)));
            }
            prop_assert_eq!(game.session.hash().unwrap(), hashes[400]);
        }
    }
}

#[test]
fn a_recording_verifies_in_another_process_after_the_files_are_gone() {
    let folder =
        Folder::with_game(&format!("{TANGLE} print(store.get('seen'), game.loaded().n, settings.s, game.level())"));
    folder
        .write("g/data/settings.json", r#"{"s": {"default": 1}}"#)
        .write("level.json", "{}")
        .write("d.json", r#"{"n": 2}"#);
    folder.write("home/saves/g.json", r#"{"format": 1, "shelves": {"g": {"seen": 3, "private": "unread"}}}"#);
    folder.write("i.json", r#"[{"tick": 5, "press": "x"}]"#).add_mod("m", "timer.after(3, error)");
    let options = "--mod m --ticks 700 --set s=4 --level level.json --load d.json --input i.json --record r.replay";
    let recorded = folder.moonrail(&format!("run g {options}")).fails(1, &["set aside"]);
    ["g", "m", "home"].iter().for_each(|name| std::fs::remove_dir_all(folder.path(name)).unwrap());
    assert_eq!(folder.moonrail("replay r.replay --verify").ok().out, recorded.out);
    assert!(recorded.out.starts_with("3\t2\t4\tlevel\n") && !folder.path("home").exists());
}

#[test]
fn a_run_that_was_edited_as_it_played_verifies() {
    let folder = Folder::with_game(&format!("{TANGLE} events.on('tick', function() print('v1') end)"));
    let mut game = Running::start(&mut folder.command("run g --realtime --record r.replay"));
    game.wait_for("v1");
    folder.replace("g/main.lua", "print('v1')", "print('v2') sum = sum + 1");
    game.wait_for("v2");
    folder.replace("g/main.lua", "print('v2')", "error('v3')");
    game.wait_for("v3");
    folder.replace("g/main.lua", "error('v3')", "game.set_outcome('won')");
    let last = game.wait_for("{\"ticks\"");
    folder.write("g/main.lua", "changed again");
    assert_eq!(folder.moonrail("replay r.replay --verify").ok().out.lines().last(), Some(&*last));
}

#[test]
fn edits_that_a_recording_does_not_hold_verify_too() {
    let asset = |name: &str| std::fs::read(project(name)).unwrap();
    let folder = Folder::with_game(
        "local reloads = 0
         events.on('reload', function() reloads = reloads + 1 end)
         events.on('tick', function() game.set_result({ reloads = reloads }) end)",
    );
    folder.write("g/unused.lua", "return 1").write("g/assets/a.png", asset("mods/firefly/assets/glow.png"));
    let mut game = Game::open(folder, &[]);
    game.tick(2).edit_in("g/unused.lua", "1", "2").tick(2);
    game.folder.write("g/assets/a.png", asset("benches/games/ours/assets/sprites.png"));
    game.reloaded().tick(2).touch().tick(2);
    game.folder.write("r.replay", game.session.recording().unwrap().to_bytes().unwrap());
    assert_eq!(game.folder.moonrail("replay r.replay --verify").ok().json()["result"]["reloads"], 2);
}

#[test]
fn a_replay_says_when_it_lacks_a_packages_assets() {
    let folder = Folder::with_game("");
    folder.write("g/assets/a.png", std::fs::read(project("mods/firefly/assets/glow.png")).unwrap());
    folder.moonrail("run g --ticks 2 --record r.replay").ok();
    let notices = || {
        let library = Library::scan(&folder.path("home"));
        Session::replay(&folder.path("r.replay"), Some(&library)).unwrap().take_effects().notices
    };
    assert!(notices().is_empty(), "the game is beside the recording");
    std::fs::remove_dir_all(folder.path("g")).unwrap();
    assert!(notices()[0].report().contains("g is not installed"));
}

#[test]
fn the_past_plays_on_under_new_code_and_that_verifies_too() {
    let main = "local x = 0 events.on('tick', function() x = x + #input.typed_keys() * 1 end)";
    let mut game = Game::new(main);
    for tick in 1..=300 {
        let key = Key::named("a").unwrap();
        game.session.advance(&[if tick % 10 == 0 { InputEvent::Down(key) } else { InputEvent::Up(key) }]);
    }
    go_to(&mut game, 200);
    assert_eq!(game.edit("* 1", "* 100").tick(100).eval("x"), "1020");
    // Before the edit, too, the past now plays on under the present code.
    go_to(&mut game, 100);
    assert_eq!(game.tick(200).eval("x = x + 1 return x"), "2011");
    let recording = game.session.recording().unwrap();
    assert!(recording.tainted);
    game.folder.write("r.replay", recording.to_bytes().unwrap());
    assert_eq!(game.folder.moonrail("replay r.replay --verify").ok().json()["hash"], recording.summary.hash);
}

#[test]
fn a_replay_asks_nothing_of_the_application() {
    let mut game =
        Game::new("local function ask() app.set_mod('x', true) end events.on('start', ask) events.on('tick', ask)");
    let bytes = game.tick(1).session.recording().unwrap().to_bytes().unwrap();
    let mut replay = moonrail::session::Session::replay(&game.folder.write("r", bytes).path("r"), None).unwrap();
    assert!(replay.advance(&[]));
    assert_eq!((game.session.take_effects().requests.len(), replay.take_effects().requests.len()), (2, 0));
}

#[test]
fn verify_names_the_first_tick_that_differs() {
    let mut game = Game::new("events.on('tick', function() if #input.typed_keys() > 0 then world.spawn({}) end end)");
    game.tick(76).session.advance(&[InputEvent::Down(Key::named("a").unwrap())]);
    let mut recording = game.tick(50).session.recording().unwrap();
    recording.changes.pop();
    game.folder.write("r.replay", recording.to_bytes().unwrap());
    game.folder.moonrail("replay r.replay --verify").fails(1, &["r.replay", "differs from its recording at tick 77"]);
}

/// A run of 2,100 ticks with a key at tick 77, labelled as the first release's.
fn older_recording() -> (Game, Recording) {
    let mut game = Game::new(
        "events.on('tick', function()
          if #input.typed_keys() > 0 then world.spawn({}) end
          game.set_result({ score = world.count() })
        end)",
    );
    game.tick(76).session.advance(&[InputEvent::Down(Key::named("a").unwrap())]);
    let mut recording = game.tick(2023).session.recording().unwrap();
    assert_eq!(recording.recorder.release, env!("CARGO_PKG_VERSION"));
    recording.recorder = Recorder { simulation: 1, release: "0.1.0".into() };
    (game, recording)
}

#[test]
fn the_hash_is_compared_only_within_one_version_of_the_simulation() {
    let (game, mut recording) = older_recording();
    let verify = |recording: &Recording| {
        game.folder.write("r.replay", recording.to_bytes().unwrap()).moonrail("replay r.replay --verify")
    };
    recording.summary.hash = "another".into();
    recording.hashes.insert(2048, 1);
    verify(&recording).ok();
    verify(&Recording { recorder: Recorder::default(), ..recording.clone() }).fails(1, &["at tick 2048"]);
    recording.summary.result["score"] = 2.into();
    verify(&recording).fails(1, &["Moonrail 0.1.0", "tick 2100"]);
}

#[test]
fn an_older_recording_plays_up_to_where_it_parts_and_names_its_release() {
    let (game, mut recording) = older_recording();
    recording.changes.pop();
    let bytes = recording.to_bytes().unwrap();
    let path = game.folder.write("home/replays/r.replay", &bytes).path("home/replays/r.replay");
    let verified = game.folder.moonrail("replay home/replays/r.replay --verify");
    assert_eq!(verified.fails(1, &["Moonrail 0.1.0", "from tick 77"]).json()["ticks"], 76);

    let mut replay = Session::replay(&path, None).unwrap();
    while !replay.seek(2000, Duration::from_secs(1)) {}
    assert_eq!(replay.tick(), 76);
    assert!(replay.halted.unwrap().message.contains("Moonrail 0.1.0"));

    let home = moonrail::store::Home { path: game.folder.path("home"), writable: true };
    assert_eq!(home.replays()[0].score, Some(1.0));
    assert_eq!(std::fs::read(&path).unwrap(), bytes);
}

#[test]
fn a_cut_or_newer_recording_is_named_and_left_as_it_is() {
    let folder = Folder::with_game(TANGLE);
    folder.moonrail("run g --ticks 99 --record r.replay").ok();
    let whole = std::fs::read(folder.path("r.replay")).unwrap();
    let newer = [&whole[..8], &[9], &whole[9..]].concat();
    for (bytes, cause) in
        [(&whole[..whole.len() - 3], "cut short"), (&whole[..3], "not a Moonrail recording"), (&newer, "newer")]
    {
        folder.write("r.replay", bytes).moonrail("replay r.replay --verify").fails(1, &["r.replay", cause]);
        assert_eq!(std::fs::read(folder.path("r.replay")).unwrap(), bytes);
    }
}

#[test]
fn a_seek_past_an_edit_plays_the_waiting_input_under_the_new_code() {
    let mut game = Game::new("local sum = 0\nevents.on('tick', function() sum = sum + 1 end)");
    go_to(game.tick(100), 40);
    go_to(game.edit("sum + 1", "sum + 10"), 90);
    assert_eq!((game.session.tick(), &*game.eval("sum")), (90, "540"));
}

#[test]
fn the_console_reaches_entities_and_data_whatever_the_game_calls_its_variables() {
    let mut game = Game::new("local entity, data = 1, 2\nevents.on('start', function() ball = world.spawn({}) end)");
    game.eval("entity(0):teleport({3, 4, 0})");
    assert_eq!(game.eval("ball:position().y, type(data)"), "4, \"table\"");
    assert_eq!(game.session.evaluate("g", "entity(1)").unwrap_err().message, "entity: there is no entity 1 now");
}

#[test]
fn a_recording_holds_a_paste_only_if_the_game_read_it() {
    let mut game = Game::new("events.on('tick', function() if game.tick() == 2 then print(input.text()) end end)");
    for text in ["a password", "a share code"] {
        assert!(game.session.advance(&[InputEvent::Paste(text.into())]));
    }
    assert_eq!(game.printed(), "a share code");
    let recording = game.session.recording().unwrap();
    let changes = format!("{:?}", recording.changes);
    assert!(changes.contains("a share code") && !changes.contains("a password"), "{changes}");
    game.folder.write("r.replay", recording.to_bytes().unwrap());
    assert_eq!(game.folder.moonrail("replay r.replay --verify").ok().lines()[0], "a share code");
}

#[test]
fn a_recording_that_names_no_first_pointer_has_it_off_the_canvas() {
    let mut setup = serde_json::json!(*Game::new("").run().state().setup);
    setup.as_object_mut().unwrap().remove("pointer").unwrap();
    let simulation = moonrail::state::Simulation::new(&serde_json::from_value(setup).unwrap(), false);
    assert_eq!(simulation.input.pointer.to_array(), [-1.0, -1.0]);
}
