//! Hot reload goes on when what it watches is deleted, moved or replaced.

use crate::support::{Folder, Running};
use std::fs;

const MANIFEST: &str = r#"{"id": "g", "version": "1.0.0", "kind": "game"}"#;
const MAIN: &str = "local part = require('sub.part')
    events.on('tick', function() print('part', part.version, 'level', (levels.get('one') or { data = {} }).data.n) end)";

fn part(version: u32) -> String {
    format!("return {{ version = {version} }}")
}

fn write_game(folder: &Folder, path: &str, version: u32) {
    folder.write(&format!("{path}/mod.json"), MANIFEST).write(&format!("{path}/main.lua"), MAIN);
    folder.write(&format!("{path}/sub/part.lua"), part(version));
}

fn rename(folder: &Folder, from: &str, to: &str) {
    fs::rename(folder.path(from), folder.path(to)).unwrap();
}

/// Starts the game in `top/g`, and has `replace` put another version there, again and again. Each version must load,
/// and so must an ordinary save after it.
fn survives(folder: &Folder, command: &mut std::process::Command, replace: impl Fn(u32)) -> Running {
    let mut game = Running::start(command);
    game.wait_for("part\t0\t");
    for version in [1, 3] {
        replace(version);
        game.wait_for(&format!("part\t{version}\t"));
        folder.write("top/g/sub/part.lua", part(version + 1));
        game.wait_for(&format!("part\t{}\t", version + 1));
    }
    game
}

fn with_game() -> Folder {
    let folder = Folder::new();
    write_game(&folder, "top/g", 0);
    folder
}

#[test]
fn a_folder_is_deleted_and_made_again() {
    for deleted in ["top/g/sub", "top/g", "top"] {
        let folder = with_game();
        survives(&folder, &mut folder.command("run top/g --realtime"), |version| {
            fs::remove_dir_all(folder.path(deleted)).unwrap();
            write_game(&folder, "top/g", version);
        });
    }
}

// Windows does not let a folder be moved while something in it is open.
#[cfg(unix)]
#[test]
fn a_folder_is_moved_away_and_another_moved_in() {
    for (moved, inside, game) in
        [("top/g/sub", "", "top/g"), ("top/g", "", "top/g"), ("top", "", "top/g"), ("top/g", "top/g", ".")]
    {
        let folder = with_game();
        let mut command = folder.command(&format!("run {game} --realtime"));
        survives(&folder, command.current_dir(folder.path(inside)), |version| {
            write_game(&folder, "new/top/g", version);
            rename(&folder, moved, &format!("old-{version}"));
            rename(&folder, &format!("new/{moved}"), moved);
        });
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_pointed_elsewhere() {
    for linked in ["top/g", "top"] {
        let folder = Folder::new();
        let point_at = |version: u32| {
            write_game(&folder, &format!("{version}/top/g"), version);
            fs::create_dir_all(folder.path(linked).parent().unwrap()).unwrap();
            std::os::unix::fs::symlink(folder.path(&format!("{version}/{linked}")), folder.path("link")).unwrap();
            rename(&folder, "link", linked);
        };
        point_at(0);
        survives(&folder, &mut folder.command("run top/g --realtime"), point_at);
    }
}

#[test]
fn a_package_that_stays_away_is_reported_and_may_come_back() {
    let folder = with_game();
    folder.add_mod("m", "print('mod 1')");
    let mut game = Running::start(&mut folder.command("run top/g --mod m --realtime"));
    game.wait_for("part\t0");
    rename(&folder, "top/g", "away");
    game.wait_for("error: top/g: ");
    game.wait_for("part\t0");
    rename(&folder, "away", "top/g");
    folder.write("top/g/sub/part.lua", part(1));
    game.wait_for("part\t1");

    fs::remove_dir_all(folder.path("m")).unwrap();
    game.wait_for("error: m: ");
    folder.add_mod("m", "print('mod 2')");
    game.wait_for("mod 2");
    folder.add_mod("m", "print('mod 3')");
    game.wait_for("mod 3");
}

#[test]
fn a_folder_that_had_no_manifest_at_the_start_loads_once_it_has() {
    let folder = Folder::new();
    let mut game = Running::start(&mut folder.write("g/notes", "").command("run g --realtime"));
    game.wait_for("there is no mod.json");
    write_game(&folder, "g", 1);
    game.wait_for("part\t1");
}

#[test]
fn a_zip_or_its_folder_is_replaced() {
    let folder = Folder::new();
    let zip = |name: &str, version| {
        let part = part(version);
        let files = [("mod.json", MANIFEST), ("main.lua", MAIN), ("sub/part.lua", &part)];
        folder.zip(name, &files.map(|(name, text)| (name, text.as_bytes())));
    };
    zip("top/g.zip", 0);
    let mut game = Running::start(&mut folder.command("run top/g.zip --realtime"));
    game.wait_for("part\t0");
    zip("new.zip", 1);
    rename(&folder, "new.zip", "top/g.zip");
    game.wait_for("part\t1");
    fs::remove_dir_all(folder.path("top")).unwrap();
    game.wait_for("error: top/g.zip");
    for version in [2, 3] {
        zip("top/g.zip", version);
        game.wait_for(&format!("part\t{version}"));
    }
}

#[test]
fn a_levels_folder_appears_and_is_replaced() {
    let folder = with_game();
    let mut game = Running::start(&mut folder.command("run top/g --realtime"));
    game.wait_for("level\tnil");
    let mut version = 0;
    for deleted in [None, Some("home/levels/g"), Some("home/levels"), Some("home")] {
        if let Some(name) = deleted {
            fs::remove_dir_all(folder.path(name)).unwrap();
        }
        for _ in 0..2 {
            version += 1;
            folder.write("home/levels/g/one.json", format!(r#"{{"n": {version}}}"#));
            game.wait_for(&format!("level\t{version}"));
        }
    }
}

#[cfg(unix)]
#[test]
fn a_level_outside_the_players_folder_is_followed() {
    for option in ["--level work/one.json", ""] {
        let folder = with_game();
        folder.write("work/one.json", r#"{"n": 0}"#).write("home/levels/g/two.json", "{}");
        if option.is_empty() {
            std::os::unix::fs::symlink(folder.path("work/one.json"), folder.path("home/levels/g/one.json")).unwrap();
        }
        let mut game = Running::start(&mut folder.command(&format!("run top/g --realtime {option}")));
        game.wait_for("level\t0");
        rename(&folder, "work", "old");
        for version in [1, 2] {
            folder.write("work/one.json", format!(r#"{{"n": {version}}}"#));
            game.wait_for(&format!("level\t{version}"));
        }
    }
}

#[cfg(unix)]
#[test]
fn a_replacement_with_the_same_length_and_time_is_read() {
    let folder = with_game();
    write_game(&folder, "new", 1);
    for path in ["top/g/sub/part.lua", "new/sub/part.lua"] {
        let file = fs::File::options().write(true).open(folder.path(path)).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    // A file that is newer than this is always read again.
    std::thread::sleep(std::time::Duration::from_millis(2100));
    let mut game = Running::start(&mut folder.command("run top/g --realtime"));
    game.wait_for("part\t0");
    rename(&folder, "top/g", "old");
    rename(&folder, "new", "top/g");
    game.wait_for("part\t1");
}
