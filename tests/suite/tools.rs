//! `new`, `check`, `test`, `pack`, `copy` and `mods`, and the guide that uses them.

use crate::support::{Folder, finish, project};

#[test]
fn a_new_package_works_with_the_command_that_is_printed() {
    let examples = ["--kind game --from bramble", "--kind game --from lamplighter"];
    for options in ["", "--game puente", "--game ./g", "--kind game"].into_iter().chain(examples) {
        let folder = Folder::with_game("");
        let made = folder.moonrail(&format!("new 'My Mod' {options}")).ok();
        let play = made.out.lines().find_map(|line| line.trim().strip_prefix("moonrail play ")).unwrap();
        assert_eq!(folder.moonrail(&format!("run {play} --ticks 30")).ok().json()["errors"], serde_json::json!([]));
        assert!(folder.read("My Mod/.moonrail/api.d.lua").contains("function world.spawn("));
        assert!(folder.moonrail("test 'My Mod'").ok().out.ends_with(" passed, 0 failed\n"));
        assert_eq!(folder.moonrail("check 'My Mod'").ok().out, "my_mod: no faults\n");
        folder.moonrail("new 'My Mod'").fails(2, &["exists already"]);
    }
}

#[test]
fn a_game_from_an_example_has_its_own_id_and_name_whatever_they_are() {
    let folder = Folder::new();
    for name in ["3d", "repeat", "Bramble 2"] {
        folder.moonrail(&format!("new '{name}' --kind game --from bramble")).ok();
        folder.moonrail(&format!("run './{name}' --ticks 2")).ok();
        assert!(folder.read(&format!("{name}/mod.json")).contains(&format!("\"name\": \"{name}\"")));
    }
    folder.moonrail("new m --from bramble").fails(2, &["--kind game"]);
    folder.moonrail("new m --kind game --from puente").fails(2, &["bramble", "lamplighter"]);
}

#[test]
fn check_reports_every_fault_and_pack_refuses_them() {
    let folder = Folder::with_game("events.on('start', function() world.spawn({ bdy = {} }) end)");
    folder.write("g/main.lua", folder.read("g/main.lua") + " function later() require('late') end");
    folder.write("g/late.lua", "\nif").write("g/levels/g/a.json", "{]").write("g/assets/a.png", "junk");
    let output =
        folder.moonrail("check g").fails(1, &["g/late.lua:2", "g/levels/g/a.json:1", "g/assets/a.png", "\"body\""]);
    assert_eq!(output.out, "g: 4 faults\n");
    folder.moonrail("pack g").fails(1, &["nothing was packed"]);
    assert!(!folder.path("g-1.0.0.zip").exists());
}

#[test]
fn a_failing_spec_fails_the_command() {
    let folder = Folder::with_game("");
    folder.moonrail("test g").fails(1, &["no tests"]);
    folder.write(
        "g/tests/a.lua",
        "spec.test('good', function() spec.tick(2) end)\nspec.test('bad', function() spec.equal({ 1 }, { 2 }) end)",
    );
    let output = folder.moonrail("test g").fails(1, &[]);
    assert!(
        output.out.contains("g/tests/a.lua:2: expected {2}, got {1}") && output.out.ends_with("1 passed, 1 failed\n")
    );
    folder.moonrail("test g --filter good").ok();
}

#[test]
fn a_packed_game_plays_as_its_folder_does_also_as_an_executable() {
    let folder = Folder::with_game("local ui = require('lib.ui') print('packed') x = math.random()");
    folder.manifest("g", r#""kind": "game", "depends": {"lib": "*"}"#);
    let expected = folder.moonrail("run g --seed 1 --ticks 2").ok().out;
    assert_eq!(folder.moonrail("pack g").ok().out, "g-1.0.0.zip\n");
    folder.moonrail("pack g --standalone -o friend/game").ok();
    std::fs::remove_dir_all(folder.path("g")).unwrap();
    assert_eq!(folder.moonrail("run g-1.0.0.zip --seed 1 --ticks 2").ok().out, expected);
    let game = |line| finish(&mut folder.command_for(&folder.path("friend/game"), line));
    assert_eq!(game("run g --seed 1 --ticks 2").ok().out, expected);
    // Away from the source tree, the binary has only what it embeds.
    for line in ["run space_cowboy --seed 1 --ticks 99", "run puente --seed 1 --ticks 9"] {
        assert_eq!(game(line).ok().out, folder.moonrail(line).out);
    }
}

#[test]
fn a_copy_of_a_bundled_game_wins_over_it() {
    let folder = Folder::new();
    assert!(folder.moonrail("copy puente mine").ok().out.contains("moonrail play ./mine"));
    folder.write("mine/main.lua", folder.read("mine/main.lua").replacen('\n', "\nprint('mine')\n", 1));
    assert_eq!(folder.moonrail("run ./mine --ticks 1").ok().lines(), ["mine"]);
    assert!(folder.path("mine/levels/puente").read_dir().unwrap().count() >= 12);
    std::fs::remove_file(folder.path("mine/levels/puente/01-first-triangle.json")).unwrap();
    folder.moonrail("run ./mine --level 01-first-triangle --ticks 1").fails(2, &["unknown level"]);
}

#[test]
fn mods_turns_them_on_and_names_who_set_each_value() {
    let folder = Folder::new();
    for (id, step) in [("a", 1), ("b", 2)] {
        let manifest = format!(r#"{{"id": "{id}", "version": "1.0.0", "depends": {{"space_cowboy": "*"}}}}"#);
        folder.write(&format!("home/mods/{id}/mod.json"), manifest);
        folder
            .write(&format!("home/mods/{id}/patches/space_cowboy/track.json"), format!(r#"{{"speed_step": {step}}}"#));
    }
    folder.write("home/mods/c/mod.json", r#"{"id": "c", "version": "1.0.0", "depends": {"absent": "*"}}"#);
    let listed = folder.moonrail("mods on a b").ok().out;
    assert!(
        listed.contains("space_cowboy.track.speed_step = 2  (set by b)") && listed.contains("needs \"absent\""),
        "{listed}"
    );
    folder.moonrail("mods off b").ok();
    assert!(folder.moonrail("mods").ok().out.contains("speed_step = 1  (set by a)"));
    folder.moonrail("mods on gentel").fails(2, &["did you mean \"gentle\""]);
    let run = "run space_cowboy --seed 1 --ticks 1";
    assert_eq!(folder.moonrail(run).out, Folder::new().moonrail(run).out, "run loads only the mods that it is given");
}

/// Writes a guide's files and runs its commands, in order. A guide ends by packing what it made.
fn follow_guide(page: &str) -> Folder {
    let (folder, guide) = (Folder::new(), std::fs::read_to_string(project(page)).unwrap());
    let (parts, mut commands): (Vec<&str>, _) = (guide.split("```").collect(), 0);
    for pair in parts.chunks_exact(2) {
        let (language, code) = pair[1].split_once('\n').unwrap();
        let caption = pair[0].trim_end().lines().last().unwrap_or_default();
        if let Some(file) = caption.strip_prefix("**`").and_then(|rest| rest.strip_suffix("`**")) {
            folder.write(file, code);
        }
        for line in code.lines().filter(|_| language == "sh").filter_map(|line| line.strip_prefix("moonrail ")) {
            folder
                .moonrail(&line.strip_prefix("play ").map_or(line.into(), |rest| format!("run --ticks 300 {rest}")))
                .ok();
            commands += 1;
        }
    }
    assert!(
        commands >= 5
            && folder
                .path("")
                .read_dir()
                .unwrap()
                .flatten()
                .any(|file| file.path().extension().is_some_and(|e| e == "zip"))
    );
    folder
}

#[test]
fn the_modding_guide_works_from_top_to_bottom() {
    follow_guide("docs/modding.md");
}

#[test]
fn the_guide_to_making_a_game_ends_with_the_example_platformer() {
    let folder = follow_guide("docs/make-a-game.md");
    for entry in project("mods/bramble").read_dir().unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name.ends_with(".lua") {
            let example = std::fs::read_to_string(project("mods/bramble").join(&name)).unwrap();
            assert_eq!(folder.read(&format!("my_game/{name}")), example.replace("bramble", "my_game"), "{name}");
        }
    }
}
