//! Mods that are on together, and the player's progress beside them.

use crate::menu_app::shown;
use crate::support::{Folder, project};
use moonrail::app::{App, Opening};
use moonrail::session::Launch;
use moonrail::store::Home;

const RECORDS: &str = "print(store.get_record('best'))
    for _, other in store.other_records('best') do print(table.concat(other.mods, '+') .. '=' .. other.value) end";

fn with_records() -> Folder {
    let folder = Folder::with_game(RECORDS);
    let shelves = r#"{"g/records": {"best": 1}, "g/records+m": {"best": 2}, "g/records+a+b": {"best": 3}}"#;
    folder.write("home/saves/g.json", format!(r#"{{"format": 1, "shelves": {shelves}}}"#));
    folder.write("g/levels/g/first.json", "{}").write("g/data/d.json", r#"{"a": 1}"#);
    folder.manifest("m", r#""depends": {"g": "*"}"#);
    folder
}

#[test]
fn a_mod_with_only_assets_texts_or_new_levels_leaves_records_alone() {
    let folder = with_records();
    let picture = std::fs::read(project("mods/firefly/assets/glow.png")).unwrap();
    folder.write("g/assets/a.png", &picture).write("m/overrides/g/assets/a.png", &picture);
    folder.write("m/levels/g/new.json", "{}").write("m/locale/g/fr.ftl", "a = b").write("m/tests/spec.lua", "");
    assert_eq!(folder.moonrail("run g --mod m --ticks 1 --record r").ok().lines(), ["1", "m=2", "a+b=3"]);
    folder.moonrail("replay r --verify").ok();
}

#[test]
fn a_record_that_the_first_version_kept_under_a_harmless_mod_still_counts() {
    let folder = with_records();
    folder.write("home/saves/g.json", r#"{"format": 1, "shelves": {"g/records+m": {"best": 2}}}"#);
    folder.write("m/levels/g/new.json", "{}");
    assert_eq!(folder.moonrail("run g --mod m --ticks 1 --record r").ok().lines()[0], "2");
    folder.moonrail("replay r --verify").ok();
}

#[test]
fn any_other_mod_has_its_own_records_and_the_rest_stay_in_view() {
    for (path, text) in [("main.lua", "x = 1"), ("patches/g/d.json", r#"{"a": 2}"#), ("levels/g/first.json", "{}")] {
        let folder = with_records();
        folder.write(&format!("m/{path}"), text);
        assert_eq!(folder.moonrail("run g --mod m --ticks 1").ok().lines(), ["2", "=1", "a+b=3"], "{path}");
    }
    let folder = with_records();
    folder.manifest("m", r#""depends": {"g": "*", "cheats": "*"}"#);
    folder.write("home/mods/cheats/mod.json", r#"{"id": "cheats", "version": "1.0.0", "kind": "library"}"#);
    folder.write("home/mods/cheats/main.lua", "x = 1");
    assert_eq!(folder.moonrail("run g --mod m --ticks 1").ok().lines()[0], "2");
}

/// Plays a game as the window would, until all these texts are on its screen at once.
fn assert_shows(folder: &Folder, launch: Launch, texts: &[&str]) {
    let home = Home { path: folder.path("home"), writable: true };
    let launch = Launch { seed: Some(1), language: launch.language.clone().or(Some("en".into())), ..launch };
    let mut app = App::in_home(home, Opening::Game(launch.into())).unwrap();
    let has_all = |screen: String| texts.iter().all(|text| screen.contains(text));
    assert!((0..100).any(|_| has_all(shown(&mut app))), "expected {texts:?} in:\n{}", shown(&mut app));
}

fn with_mods(game: &str, mods: &[&str]) -> Launch {
    Launch { game: game.into(), mods: mods.iter().map(|id| id.to_string()).collect(), ..Launch::default() }
}

#[test]
fn the_games_show_the_plain_record_beside_the_modded_one() {
    let folder = Folder::new();
    let save = |game: &str, key: &str, values: [&str; 3]| {
        let shelves = ["", "+gentle", "+storm"].iter().zip(values);
        let shelves: Vec<_> =
            shelves.map(|(mods, value)| format!(r#""{game}/records{mods}": {{"{key}": {value}}}"#)).collect();
        folder.write(
            &format!("home/saves/{game}.json"),
            format!(r#"{{"format": 1, "shelves": {{{}}}}}"#, shelves.join(",")),
        );
    };
    save("puente", "cheapest/02-king-post", ["500", "400", "600"]);
    assert_shows(
        &folder,
        with_mods("puente", &["storm"]),
        &["Best £600", "No mods: £500", "£400 with gentle", "other sets: 1"],
    );
    let rides =
        [77701, 77702, 77703].map(|score| format!(r#"[{{"score": {score}, "time": 1, "peak_speed": 1, "seed": 9}}]"#));
    save("space_cowboy", "best", rides.each_ref().map(String::as_str));
    let texts = ["BEST RIDES WITH THESE MODS", "77702", "Best with no mods", "77701", "Best with storm", "77703"];
    assert_shows(&folder, Launch { from_menu: true, ..with_mods("space_cowboy", &["gentle", "fiesta"]) }, &texts);
}

#[test]
fn two_mods_levels_of_one_name_both_appear_and_can_be_recorded() {
    let folder = Folder::with_game("for _, id in levels.list() do print(id, levels.get(id).data.by) end");
    for id in ["a", "b"] {
        folder
            .manifest(id, r#""depends": {"g": "*"}"#)
            .write(&format!("{id}/levels/g/one.json"), format!(r#"{{"by": "{id}"}}"#));
    }
    let output = folder.moonrail("run g --mod a --mod b --level b:one --ticks 1 --record r").ok();
    assert_eq!(output.lines(), ["one\ta", "b:one\tb"]);
    folder.moonrail("replay r --verify").ok();
}

#[test]
fn a_mods_level_keeps_its_win_whichever_others_have_its_name() {
    let folder = Folder::new();
    let level = std::fs::read(project("levels/puente/07-arch.json")).unwrap();
    for id in ["a", "b"] {
        folder.manifest(id, r#""depends": {"puente": "*"}"#).write(&format!("{id}/levels/puente/one.json"), &level);
    }
    folder
        .write("home/saves/puente.json", r#"{"format": 1, "shelves": {"puente/records+c": {"cheapest/b:one": 700}}}"#);
    let main = "for _, id in levels.list() do if id:find('one$') and not id:find('%d') then print(id, require('puente.progress').cheapest_win(id)) end end";
    folder.manifest("c", r#""depends": {"puente": "*"}"#).write("c/main.lua", main);
    assert_eq!(folder.moonrail("run puente --mod b --mod c --ticks 1").ok().lines(), ["one\t700"]);
    assert_eq!(
        folder.moonrail("run puente --mod a --mod b --mod c --ticks 1").ok().lines(),
        ["one\tnil", "b:one\t700"]
    );
}

#[test]
fn the_example_mods_play_together() {
    let mut launch = with_mods("space_cowboy", &["blaster", "fiesta", "french", "gentle", "shields"]);
    launch.language = Some("fr".into());
    launch.set.push(("autopilot".into(), true.into()));
    assert_shows(&Folder::new(), launch, &["SHIELDS 1", "SHOTS", "PORTE"]);
}

/// Writes the files that a page of the manual gives in full, and a manifest for each of their mods.
fn mods_from_manual(folder: &Folder, page: &str, game: &str) {
    let page = std::fs::read_to_string(project(page)).unwrap();
    for pair in page.split("```").collect::<Vec<_>>().chunks_exact(2) {
        let caption = pair[0].trim_end().lines().last().unwrap_or_default();
        if let Some(file) = caption.strip_prefix("**`").and_then(|rest| rest.strip_suffix("`**")) {
            let (id, _) = file.split_once('/').unwrap();
            folder.manifest(id, &format!(r#""depends": {{"{game}": "*"}}"#));
            folder.write(file, pair[1].split_once('\n').unwrap().1);
        }
    }
}

#[test]
fn the_manuals_piston_and_lorry_work_together_with_the_example_mods() {
    let folder = Folder::new();
    mods_from_manual(&folder, "docs/puente.md", "puente");
    let spec = r#"spec.test("the lorry crosses, and the piston extends", function()
          local trial = require("puente.session").trial
          spec.tick_until(function() return game.outcome() ~= "running" end, 3000)
          spec.equal({ game.outcome(), world.count("wheel") }, { "won", 9 })
          local piston = trial.members[1]
          spec.near(vector.magnitude(piston.ends[1]:position() - piston.ends[2]:position()), 3, 0.02)
          assert(spec.find_text("Nivel superado"))
        end, { language = "es", level = "tests/level.json", load = { beams = {
          { { 17, 13 }, { 17, 15 }, "piston" }, { { 17, 18 }, { 20, 18 } }, { { 23, 18 }, { 20, 18 } },
          { { 17, 15 }, { 20, 18 } }, { { 23, 15 }, { 20, 18 } },
        } } })"#;
    let level = std::fs::read_to_string(project("levels/puente/01-first-triangle.json")).unwrap();
    folder.manifest("all", r#""depends": {"puente": "*", "piston": "*", "lorry": "*", "inspector": "*"}"#);
    folder.write("all/tests/all.lua", spec).write("all/tests/level.json", level.replace("500", "900"));
    folder.moonrail("test all").ok();
}

#[test]
fn the_manuals_region_and_pickup_can_be_flown() {
    let folder = Folder::new();
    mods_from_manual(&folder, "docs/space-cowboy.md", "space_cowboy");
    folder.write(
        "tour/main.lua",
        "events.on('space_cowboy.region_entered', print) events.on('space_cowboy.picked_up', print)",
    );
    let output = folder.moonrail("run space_cowboy --mod tour --seed 1 --set autopilot=true --ticks 2400").ok();
    assert!(output.out.contains("tour_glacier\n") && output.out.contains("tour_coin\t"), "{}", output.out);
    assert_eq!(output.json()["outcome"], "running");
}
