//! Errors and warnings that say what was probably meant.

use crate::support::{Folder, project};

#[test]
fn a_missing_function_is_named_with_the_nearest_real_one() {
    for (code, hint) in [
        ("draw.txet('a', math.floor(1), 2)", "there is no draw.txet (did you mean draw.text?)"),
        ("print('a'..math.flor(1))", "there is no math.flor (did you mean math.floor?)"),
        ("store.gte 'a'", "there is no store.gte (did you mean store.get?)"),
        ("drwa.text('a')", "drwa is nil (did you mean draw.text?)"),
        ("pritn(1)", "did you mean print?"),
        ("local v = vec(3, 4) print(v:length())", "no length (did you mean vector.magnitude(v)?)"),
        ("print(vec(3, 4):normalized())", "did you mean vector.normalize(v)?"),
        ("world.spawn({}):set_postion(vec(1, 2))", r#"did you mean "set_position"?"#),
        ("print(('a'):uper())", r#"did you mean "upper"?"#),
    ] {
        let folder = Folder::with_game(&format!("events.on('draw', function()\n{code}\nend)"));
        folder.moonrail("run g --ticks 1").fails(1, &["g/main.lua:2: ", hint]);
    }
}

#[test]
fn a_scripts_own_mistake_gets_no_false_hint_and_asking_for_a_function_is_no_error() {
    let folder = Folder::with_game("print(draw.txet)\nlocal own = {}\nown.run(math.floor(1), math.clamp(1, 2, 3))");
    let output = folder.moonrail("run g --ticks 1").fails(1, &["g/main.lua:3: attempt to call a nil value\n"]);
    assert_eq!(output.lines(), ["nil"]);
}

#[track_caller]
fn assert_warns(folder: &Folder, expected: &[&str]) {
    let warnings = folder.moonrail("check m").ok().err;
    assert_eq!(warnings.lines().count(), expected.len(), "{warnings}");
    for part in expected {
        assert!(warnings.contains(part), "{part} is not in:\n{warnings}");
    }
}

fn cowboy_mod(main: &str) -> Folder {
    let folder = Folder::new();
    folder.manifest("m", r#""depends": {"space_cowboy": "*"}, "optional": {"absent": "*"}"#).write("m/main.lua", main);
    folder
}

#[test]
fn check_reports_a_handler_for_an_event_that_nothing_sends() {
    let folder = cowboy_mod(
        "events.on('space_cowboy.crash', print)
         events.on('m.never', print)
         events.on('space_cowboy.crashed', print) events.on('absent.thing', print) -- events.on('a.b', print)
         events.on('m.own', print) events.on('start', function() events.emit('m.own') end)",
    );
    let crash = r#"m/main.lua:1: nothing sends "space_cowboy.crash" (did you mean "space_cowboy.crashed"?)"#;
    assert_warns(&folder, &[crash, r#"m/main.lua:2: nothing sends "m.never""#]);
}

#[test]
fn check_reports_a_patched_colour_that_is_none() {
    let folder = Folder::with_game("");
    let data = r##"{"kinds": {"a": {"tint": "#fff", "name": "#123"}, "b": {"name": "b"}}, "sky": ["#000"]}"##;
    folder.write("g/data/Look.json", data).add_mod("m", "");
    let patch = r##"{"kinds": {"a": {"tint": "#F80", "name": "first"}},
                     "sky": {"$append": ["#00ff00", "#ggg"]}}"##;
    folder.write("m/patches/g/look.json", patch);
    let sky = r##"m/patches/g/look.json:2: sky: expected a colour such as "#ff8800", got "#ggg""##;
    assert_warns(&folder, &[sky]);
    folder.replace("m/patches/g/look.json", "#F80", "red");
    assert_warns(&folder, &[sky, "m/patches/g/look.json:1: tint: expected a colour"]);
}

#[test]
fn check_reports_files_that_nothing_will_read() {
    let folder = cowboy_mod("require('used')");
    let hat = std::fs::read(project("scripts/space_cowboy/assets/models/hat.glb")).unwrap();
    folder.write("m/used.lua", "").write("m/README.md", "").write("m/assets/LICENSE", "");
    folder.write("m/assets/models/hat.glb", &hat).write("m/overrides/spacecowboy/assets/models/hat.glb", &hat);
    let stray = [
        "spare.lua",
        "patch/space_cowboy/track.json",
        "levels/a.json",
        "levels/puenta/a.json",
        "assets/a.obj",
        "es.ftl",
    ];
    for path in stray {
        folder.write(&format!("m/{path}"), if path.ends_with(".json") { "{}" } else { "x = 1" });
    }
    let mut expected = stray.map(|path| format!("m/{path}: nothing will read this file")).to_vec();
    expected.extend(["put it in overrides/PACKAGE/assets/".into(), r#"did you mean "space_cowboy"?"#.into()]);
    assert_warns(&folder, &expected.iter().map(String::as_str).collect::<Vec<_>>());
}

#[test]
fn a_broken_file_that_is_never_required_is_a_warning_and_is_packed() {
    let folder = cowboy_mod("");
    folder.write("m/old.lua", "\nif").write("m/notes.json", "{]");
    assert_warns(
        &folder,
        &["warning: m/old.lua:2", "warning: m/notes.json:1", "old.lua: nothing", "notes.json: nothing"],
    );
    assert_eq!(folder.moonrail("pack m").ok().out, "m-1.0.0.zip\n");
    folder.write("m/main.lua", "function later() require('old') end");
    folder.moonrail("pack m").fails(1, &["error: m/old.lua:2"]);
}

#[test]
fn check_reports_a_key_that_the_game_or_a_mod_that_is_on_has_too() {
    let folder = cowboy_mod("");
    folder.write("m/data/input.json", "{\"roll\": [\"r\"],\n\"jump\": [\"space\", \"mouse_left\"]}");
    let with_game = r#"input.json:1: roll: the key "r" is also that of space_cowboy.retry"#;
    assert_warns(&folder, &[with_game]);
    folder.moonrail("mods on blaster").ok();
    assert_warns(&folder, &[with_game, r#"input.json:2: jump: the key "space" is also that of blaster.fire"#]);
}

#[test]
fn check_finds_a_misspelt_override_of_a_game_that_the_mod_does_not_depend_on() {
    let folder = Folder::new();
    let sound = std::fs::read(project("mods/shields/assets/pickup.wav")).unwrap();
    folder.manifest("m", r#""name": "M""#).write("m/overrides/puente/assets/wonn.wav", sound);
    folder.moonrail("check m").fails(1, &[r#"did you mean "assets/won.wav"?"#]);
}

#[test]
fn a_level_and_a_design_of_one_name_each_answer_for_their_own_mistakes() {
    let folder = Folder::new();
    let level = std::fs::read_to_string(project("levels/puente/07-arch.json")).unwrap();
    let line = "run puente --level levels/a.json --load designs/a.json";
    folder.write("levels/a.json", &level).write("designs/a.json", r#"{"beams": 1}"#);
    folder.moonrail(line).fails(1, &["designs/a.json: beams: expected a list"]);
    folder.write("levels/a.json", level.replace("budget", "cost"));
    folder.moonrail(line).fails(1, &["levels/a.json: budget: is missing"]);
}
