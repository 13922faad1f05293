//! `run` and `play`: their options, output and exit statuses.

use crate::support::Folder;
use serde_json::json;

const COUNTER: &str = "local ticks = 0
    events.on('start', function() print('go') end)
    events.on('tick', function(dt)
      ticks = ticks + 1 roll = math.random()
      game.set_result({ time = ticks * dt }) if ticks == 120 then game.set_outcome('won') end
    end)";

#[test]
fn run_ends_with_a_json_line_when_the_game_is_decided() {
    let output = Folder::with_game(COUNTER).moonrail("run g").ok();
    let hash = output.json()["hash"].as_str().unwrap().to_owned();
    assert!(hash.len() == 16 && u64::from_str_radix(&hash, 16).is_ok());
    assert_eq!(
        output.json(),
        json!({"ticks": 120, "outcome": "won", "hash": hash, "result": {"time": 2}, "errors": []})
    );
    assert_eq!((output.lines(), output.err.as_str()), (vec!["go"], ""));
}

#[test]
fn the_hash_follows_seed_and_state_and_not_the_source_text() {
    let hash = |main: &str, seed: u32| {
        Folder::with_game(main).moonrail(&format!("run g --seed {seed} --ticks 9")).json()["hash"].clone()
    };
    assert_eq!(hash(COUNTER, 1), hash(&format!("-- a note\n{}", COUNTER.replace(" = ", "  =  ")), 1));
    assert_ne!(hash(COUNTER, 1), hash(COUNTER, 2));
    for state in [
        "local t = { { N } }",
        "x = N",
        "x = buffer.fromstring('N')",
        "local function f(n) return function() return n end end local g = f(N)",
        "events.on('start', function() world.spawn({ position = vec(N, 0) }) end)",
    ] {
        assert_ne!(hash(&state.replace('N', "1"), 1), hash(&state.replace('N', "2"), 1), "{state}");
    }
}

#[test]
fn settings_input_and_a_document_reach_the_game() {
    let folder = Folder::with_game(
        "print(settings.wind, settings.fast, settings.paint, game.loaded().n)
         events.on('tick', function()
           if input.pressed('jump') or input.released('jump') then print(game.tick(), input.down('jump'), input.pointer().x, input.text()) end
         end)",
    );
    let settings = r#"{"wind": {"default": 1, "max": 9}, "fast": {"default": false}, "paint": {"default": "1", "choices": ["1", "2"]}}"#;
    folder
        .write("g/data/settings.json", settings)
        .write("g/data/input.json", r#"{"jump": ["space", "W"]}"#)
        .write("d.json", "{n: 4}");
    folder.write(
        "i.json",
        r#"[{"tick": 2, "press": "space", "pointer": [7, 8], "text": "é"}, {"tick": 5.0, "down": ["w"]}]"#,
    );
    let output =
        folder.moonrail("run g --ticks 9 --set wind=2.5 --set g.fast=true --set paint=2 --input i.json --load d.json");
    assert_eq!(output.ok().lines(), ["2.5\ttrue\t2\t4", "2\ttrue\t7\té", "3\tfalse\t7\t", "5\ttrue\t7\t"]);

    folder.moonrail("run g --set wnd=1").fails(2, &["did you mean \"wind\""]);
    folder.moonrail("run g --set wind=10").fails(2, &["wind", "to 9"]);
    folder.moonrail("run g --set fast=1").fails(2, &["expected true or false"]);
    folder
        .write("i.json", r#"[{"tick": 1, "press": "spcae"}]"#)
        .moonrail("run g --input i.json")
        .fails(1, &["i.json", "step 1", "\"space\""]);
}

#[test]
fn a_wrong_call_names_the_cause_and_what_would_do() {
    let folder = Folder::with_game("");
    folder.add_mod("m", "");
    folder.moonrail("run space_cowbay").fails(2, &["did you mean \"space_cowboy\""]);
    folder.moonrail("run g --mod gentel").fails(2, &["did you mean \"gentle\""]);
    folder.moonrail("run g --tick 5").fails(2, &["--ticks"]);
    folder.moonrail("run g --seed many").fails(2, &["--seed"]);
    folder.moonrail("run g --load absent.json").fails(2, &["absent.json"]);
    folder.moonrail("run m").fails(2, &["not a game", "--mod m"]);
    if cfg!(target_os = "linux") {
        folder.moonrail("play g").fails(2, &["no display", "moonrail run"]);
        folder.moonrail("").fails(2, &["no display"]);
    }
}

#[test]
fn a_fault_in_a_game_names_its_place_and_exits_with_1() {
    let cases = [
        ("\nlocal x = = 1", "g/main.lua:2"),
        ("events.on('tick', function()\nlocal t t.x = 1 end)", "g/main.lua:2: attempt to index nil"),
        (
            "print(settings.wind)",
            "g/main.lua:1: unknown setting \"wind\" (there are none); declare it in data/settings.json",
        ),
        ("events.on('start', function() world.spawn({}).position() end)", "write entity:position(…), with a colon"),
        ("events.on('tik', print)", "g/main.lua:1: events.on: unknown event \"tik\" (expected start, tick"),
        ("events.on('draw', function() draw.image('assets/a.png', 0, 0) end)", "g/assets/a.png: "),
        ("events.on('start', function() sound.play('assets/a.wav') end)", "g/assets/a.wav: "),
        ("events.on('start', function() world.spawn({ look = { model = 'assets/a.glb' } }) end)", "g/assets/a.glb: "),
    ];
    for (main, place) in cases {
        let folder = Folder::with_game(main);
        folder.write("g/assets/a.png", "junk").write("g/assets/a.wav", "junk").write("g/assets/a.glb", "junk");
        let output = folder.moonrail("run g").fails(1, &[place]);
        assert!(output.json()["errors"][0].as_str().unwrap().contains(place));
    }
}

#[test]
fn run_follows_a_restart_and_stops_at_a_quit() {
    let folder = Folder::with_game(
        "print(game.seed() == 7) events.on('tick', function()
           if game.tick() == 5 then (game.seed() == 7 and game.restart or game.quit)() end
         end)",
    );
    let output = folder.moonrail("run g --seed 7").ok();
    assert_eq!((output.lines(), &output.json()["ticks"]), (vec!["true", "false"], &5.into()));
    assert_eq!(folder.moonrail("run g --seed 7").out, output.out);
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_ends_with_its_line_and_its_recording() {
    let folder = Folder::with_game("timer.after(0, function() print('going') end)");
    let mut game = crate::support::Running::start(&mut folder.command("run g --realtime --record r.replay"));
    game.wait_for("going");
    crate::support::finish(&mut folder.command_for("sh".as_ref(), &format!("-c 'kill -INT {}'", game.id()))).ok();
    let last = game.wait_for("{\"ticks\"");
    assert_eq!(folder.moonrail("replay r.replay --verify").ok().out, format!("going\n{last}\n"));
}

#[test]
fn many_seeds_give_a_line_each_as_single_runs_do() {
    let folder = Folder::with_game(COUNTER);
    let output = folder.moonrail("run g --seeds 3..8").ok();
    let lines: Vec<serde_json::Value> = output.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.iter().map(|line| line["seed"].clone()).collect::<Vec<_>>(), [3, 4, 5, 6, 7, 8]);
    assert_eq!(lines[2]["hash"], folder.moonrail("run g --seed 5").json()["hash"]);
}

#[test]
fn every_command_has_help_with_an_example() {
    let folder = Folder::new();
    for command in ["", "play", "run", "replay", "new", "copy", "check", "test", "pack", "mods", "completions"] {
        assert!(folder.moonrail(&format!("{command} --help")).ok().out.contains("Example"), "{command}");
    }
    assert_eq!(folder.moonrail("--version").ok().out, concat!("moonrail ", env!("CARGO_PKG_VERSION"), "\n"));
    assert!(folder.moonrail("completions bash").ok().out.contains("--realtime"));
}

#[test]
fn a_name_that_two_settings_share_means_the_one_that_takes_the_value() {
    let folder = Folder::with_game("print(settings.mode)");
    folder.write("g/data/settings.json", r#"{"mode": {"default": "a", "choices": ["a", "b", "both"]}}"#);
    folder.add_mod("m", "print(settings.mode)");
    folder.write("m/data/settings.json", r#"{"mode": {"default": "x", "choices": ["x", "y", "both"]}}"#);
    assert_eq!(folder.moonrail("run g --mod m --ticks 1 --set mode=y").ok().lines(), ["a", "y"]);
    folder.moonrail("run g --mod m --ticks 1 --set mode=both").fails(2, &["g.mode", "m.mode"]);
}
