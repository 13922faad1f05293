//! Installing, updating and removing mods, by command and by dropping a file on the window.

use crate::support::{Folder, project};

fn release(folder: &Folder, path: &str, version: &str, more: &str) {
    let manifest = format!(r#"{{"id": "m", "version": "{version}", "depends": {{"g": "*"}}{more}}}"#);
    let main = format!("print('{version}')");
    folder.zip(path, &[("mod.json", manifest.as_bytes()), ("main.lua", main.as_bytes())]);
}

/// With the game `g` installed.
fn player() -> Folder {
    let folder = Folder::new();
    folder.write("home/mods/g/mod.json", r#"{"id": "g", "version": "1.0.0", "kind": "game"}"#);
    folder
}

fn loaded_version(folder: &Folder) -> String {
    folder.moonrail("run g --mod m --ticks 1").ok().lines().concat()
}

#[test]
fn of_several_versions_the_newest_that_can_load_does() {
    let folder = player();
    for (path, version) in [("a.zip", "1.10.0"), ("b.zip", "1.9.0"), ("c.zip", "1.10.0-beta")] {
        release(&folder, &format!("home/mods/{path}"), version, "");
    }
    release(&folder, "home/mods/d.zip", "2.0.0", r#", "moonrail": "99.0.0""#);
    assert_eq!(loaded_version(&folder), "1.10.0");
    let list = folder.moonrail("mods").ok().out;
    assert!(list.contains("not loaded: 1.9.0 in home/mods/b.zip, which is older"), "{list}");
    assert!(list.contains("not loaded: 2.0.0 in home/mods/d.zip, which needs Moonrail 99.0.0"), "{list}");
}

#[test]
fn a_mod_for_a_newer_moonrail_says_so_even_with_fields_that_this_one_lacks() {
    for more in [r#", "moonrail": "99.0.0""#, r#", "moonrail": "99.0.0", "new_field": 1"#] {
        let folder = player();
        release(&folder, "m.zip", "1.0.0", more);
        folder.moonrail("run g --mod m.zip --ticks 1").fails(1, &["needs Moonrail 99.0.0 or newer, and this is 0."]);
        folder.moonrail("mods install m.zip").fails(1, &["needs Moonrail 99.0.0"]);
    }
}

#[test]
fn a_mod_is_installed_updated_and_removed_and_its_saved_data_stays() {
    let folder = player();
    let saved = r#"{"format": 1, "shelves": {"m": {"kept": 1}}}"#;
    folder.write("home/saves/m.json", saved);
    release(&folder, "old.zip", "1.0.0", "");
    release(&folder, "new.zip", "1.1.0", "");
    assert_eq!(folder.moonrail("mods install old.zip").ok().out, "Installed m 1.0.0, and turned it on\n");
    assert!(folder.moonrail("mods").ok().out.contains("on  m "));
    folder.moonrail("mods off m").ok();
    for _ in 0..2 {
        folder.moonrail("mods install new.zip").ok();
        assert_eq!(loaded_version(&folder), "1.1.0");
    }
    assert!(folder.moonrail("mods").ok().out.contains("off m "));
    folder.moonrail("mods install old.zip").fails(1, &["m 1.1.0 is installed, and is newer"]);

    folder.moonrail("mods remove m").ok();
    folder.moonrail("run g --mod m").fails(2, &["unknown mod"]);
    assert_eq!(folder.read("home/saves/m.json"), saved);
    assert!(folder.path("new.zip").exists());
}

#[test]
fn a_folder_is_installed_as_a_zip_and_one_that_is_removed_is_kept() {
    let folder = player();
    folder.add_mod("m", "print('mine')").moonrail("mods install m").ok();
    std::fs::remove_dir_all(folder.path("m")).unwrap();
    assert_eq!(loaded_version(&folder), "mine");
    folder.moonrail("mods remove g").ok();
    assert!(folder.path("home/removed/g/mod.json").exists() && !folder.path("home/mods/g").exists());
}

#[test]
fn what_cannot_be_installed_or_removed_is_refused() {
    let folder = player();
    folder.write("junk.zip", "junk").zip("empty.zip", &[("a.lua", b"")]);
    folder.zip("lib.zip", &[("mod.json", br#"{"id": "lib", "version": "9.0.0"}"#)]);
    folder.moonrail("mods install junk.zip").fails(1, &["junk.zip"]);
    folder.moonrail("mods install empty.zip").fails(1, &["there is no mod.json"]);
    folder.moonrail("mods install lib.zip").fails(1, &["comes with Moonrail"]);
    folder.moonrail("mods install none.zip").fails(2, &["none.zip"]);
    folder.moonrail("mods remove shields").fails(2, &["can only be turned off"]);
    folder.moonrail("mods remove ..").fails(2, &["unknown installed package"]);
    assert_eq!(folder.path("home/mods").read_dir().unwrap().count(), 1);
}

#[test]
fn a_mod_for_the_menu_is_not_turned_on_by_installing_it() {
    let folder = Folder::new();
    folder.manifest("m", r#""depends": {"menu": "*"}"#).write("m/main.lua", "");
    assert_eq!(folder.moonrail("mods install m").ok().out, "Installed m 1.0.0\n");
}

#[test]
fn the_list_says_what_each_mod_changes_and_which_one_wins() {
    let folder = Folder::new();
    let hat = std::fs::read(project("scripts/space_cowboy/assets/models/hat.glb")).unwrap();
    folder
        .manifest("zebra", r#""depends": {"space_cowboy": "*"}"#)
        .write("zebra/data/input.json", r#"{"jump": ["space"]}"#);
    folder.write("zebra/overrides/space_cowboy/assets/models/hat.glb", hat).moonrail("mods install zebra").ok();
    let list = folder.moonrail("mods on fiesta blaster shields french").ok().out;
    for line in [
        "space_cowboy/assets/models/hat.glb (but zebra loads later, and wins)",
        "    patches space_cowboy/pickups\n",
        "    wraps space_cowboy.is_fatal\n",
        "    translates space_cowboy (fr)\n",
        "    fire shares the key space with zebra.jump\n",
    ] {
        assert!(list.contains(line), "{line} is not in:\n{list}");
    }
}
