//! Saves that take time: streamed files, bursts and git. The game is in this process, and is polled between the
//! writes as the window polls it, so that it meets every half-written state.

use crate::support::{Folder, Game, Running, finish};
use moonrail::session::Launch;
use std::fs::{self, File};
use std::io::Write;
use std::time::{Duration, Instant};

/// Polls for a while, and returns whether new code runs.
fn frames(game: &mut Game, milliseconds: u64) -> bool {
    let began = Instant::now();
    let mut reloaded = false;
    while began.elapsed() < Duration::from_millis(milliseconds) {
        reloaded |= game.session.poll_files(Duration::ZERO);
        std::thread::sleep(Duration::from_millis(1));
    }
    reloaded
}

fn notices(game: &mut Game) -> Vec<String> {
    let prefix = game.folder.path("").display().to_string();
    game.session.take_effects().notices.iter().map(|notice| notice.report().replace(&prefix, "")).collect()
}

/// About 400 KB.
fn large_level(version: u32) -> String {
    format!(r#"{{"version": {version}, "points": [{}0]}}"#, "123456, ".repeat(50_000))
}

fn playing_a_level(path: &str) -> Game {
    let folder = Folder::with_game("");
    folder.write(path, large_level(1));
    let launch =
        Launch { game: folder.path("g").display().to_string(), level: Some("one".into()), ..Launch::default() };
    Game::launch(folder, launch)
}

/// Closes the file after each piece, so that every system tells as little as Windows and macOS do.
fn write_in_pieces(game: &mut Game, name: &str, bytes: &[u8], pieces: usize) {
    game.folder.write(name, "");
    for piece in bytes.chunks(bytes.len().div_ceil(pieces)) {
        assert!(!frames(game, 10));
        File::options().append(true).open(game.folder.path(name)).unwrap().write_all(piece).unwrap();
    }
}

#[test]
fn a_file_that_is_written_in_pieces_shows_no_errors() {
    for path in ["g/levels/g/one.json", "home/levels/g/one.json"] {
        let mut game = playing_a_level(path);
        write_in_pieces(&mut game, path, large_level(2).as_bytes(), 16);
        assert_eq!(game.reloaded().eval("levels.get('one').data.version"), "2");
        assert_eq!(notices(&mut game), [format!("reloaded {path}")]);
    }

    let mut game = Game::new("");
    let files = [
        ("g/levels/g/not-played.json", large_level(1).into_bytes()),
        ("g/photo.jpg", crate::images::photograph(1)),
        ("g/not_required.lua", format!("return {{ {} }}", "1, ".repeat(100)).into_bytes()),
    ];
    for (name, bytes) in &files {
        game.folder.write(name, &bytes[..10]);
        assert!(!frames(&mut game, 20));
        game.folder.write(name, bytes);
        assert_eq!(notices(game.reloaded()), [format!("reloaded {name}")]);
    }
}

#[test]
fn the_start_of_a_script_that_compiles_and_fails_to_load_shows_no_error() {
    let folder = Folder::with_game("speed = require('m').speed");
    folder.write("g/m.lua", "return { speed = 1 }");
    let mut game = Game::open(folder, &[]);
    write_in_pieces(&mut game, "g/m.lua", b"local m = {}          m.speed = 2  return m", 2);
    assert_eq!(game.reloaded().eval("speed"), "2");
    frames(&mut game, 400);
    assert_eq!(notices(&mut game), ["reloaded g/m.lua"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_is_still_open_is_left_alone_through_long_pauses() {
    let mut game = playing_a_level("home/levels/g/one.json");
    let level = large_level(2);
    let (start, rest) = level.as_bytes().split_at(200_000);
    let mut file = File::create(game.folder.path("home/levels/g/one.json")).unwrap();
    file.write_all(start).unwrap();
    assert!(!frames(&mut game, 2600));
    game.session.restart(game.session.launch.clone()).unwrap();
    assert_eq!(game.eval("levels.get('one').data.version"), "1");
    file.write_all(rest).unwrap();
    drop(file);
    assert_eq!(notices(game.reloaded()), ["reloaded home/levels/g/one.json"]);

    let mut file = File::create(game.folder.path("g/main.lua")).unwrap();
    file.write_all(b"half = 1\n").unwrap();
    assert!(!frames(&mut game, 400));
    file.write_all(b"whole = 2\n").unwrap();
    // A writer that never closes its file is not waited for for ever.
    assert_eq!(game.reloaded().eval("half, whole"), "1, 2");
}

#[test]
fn a_broken_save_is_reported_once_while_other_files_are_being_written() {
    let mut game = Game::new("n = 1");
    let log = File::create(game.folder.path("g/log.json")).unwrap();
    for (broken, cause) in [("n = = 2", "Expected"), ("error('at load')", "at load")] {
        game.folder.write("g/main.lua", broken);
        game.wait_until(|session, _| {
            writeln!(&log, "{{}}").unwrap();
            session.bad_save.as_ref().is_some_and(|fault| fault.message.contains(cause))
        });
        assert_eq!(notices(&mut game).len(), 1);
    }
    game.folder.write("g/main.lua", "n = 3");
    assert_eq!(game.reloaded().eval("n"), "3");
}

const PARTS: u32 = 40;

/// A game and a mod whose files all hold their version. The mod prints the versions that it finds after each load.
fn write_version(folder: &Folder, version: u32) {
    for part in 1..=PARTS {
        folder.write(&format!("g/p{part}.lua"), format!("return {{ version = {version} }}"));
        folder.write(&format!("m/data/p{part}.json"), format!(r#"{{"version": {version}}}"#));
    }
    folder.write("g/emptied.lua", if version == 1 { "return { is_full = true }" } else { "" });
    folder.write(&format!("g/only{version}.lua"), "return true");
}

fn with_versions() -> Folder {
    let folder = Folder::with_game("");
    let main = format!(
        "local found = {{}}
         for part = 1, {PARTS} do
           found[require('g.p' .. part).version] = true
           found[data.m['p' .. part].version] = true
         end
         found[require('g.emptied') == true and 2 or 1] = true
         found[pcall(require, 'g.only1') and 1 or 2] = true
         found[pcall(require, 'g.only2') and 2 or 1] = true
         local verdict = (found[1] and found[2]) and 'a mix' or found[1] and 'version 1' or 'version 2'
         events.on('start', function() print(verdict) end)
         events.on('reload', function() print(verdict) end)"
    );
    write_version(folder.add_mod("m", &main), 1);
    folder
}

#[test]
fn a_burst_of_saves_is_loaded_as_one() {
    let mut game = Game::open(with_versions(), &["m"]);
    write_version(&game.folder, 2);
    fs::remove_file(game.folder.path("g/only1.lua")).unwrap();
    assert_eq!(game.reloaded().printed(), "version 1 version 2");

    for part in 1..=10 {
        game.folder.write(&format!("g/new{part}.lua"), "return 1").write(&format!("m/new{part}.lua"), "return 1");
        assert!(!frames(&mut game, 5));
    }
    assert_eq!(game.reloaded().printed(), "version 2");
}

fn git(folder: &Folder, line: &str) {
    let mut command = folder.command_for("git".as_ref(), &format!("-c user.name=t -c user.email=t@example.com {line}"));
    command.env("GIT_CONFIG_GLOBAL", folder.path("no-config")).env("GIT_CONFIG_NOSYSTEM", "1");
    // Under a git hook these would name the project's own repository.
    for variable in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
        command.env_remove(variable);
    }
    finish(&mut command).ok();
}

#[test]
fn a_git_checkout_never_runs_a_mix_of_two_commits() {
    let folder = with_versions();
    folder.write(".gitattributes", "g/p10.lua filter=slow\ng/p2.lua filter=slow\n");
    for line in ["init -q", "add .", "commit -qm one", "tag v1", "rm -q g/only1.lua"] {
        git(&folder, line);
    }
    write_version(&folder, 2);
    for line in ["add .", "commit -qm two", "tag v2", "worktree add -q --detach linked v2"] {
        git(&folder, line);
    }
    for tree in [".", "linked"] {
        let mut game = Running::start(&mut folder.command(&format!("run {tree}/g --mod {tree}/m --realtime")));
        game.wait_for("version 2");
        // The filter makes git pause in the middle for longer than any other burst may.
        for option in ["", "", "-c 'filter.slow.smudge=sleep 0.4; cat'"] {
            for version in [1, 2] {
                git(&folder, &format!("-C {tree} {option} checkout -q v{version}"));
                game.wait_for(&format!("version {version}"));
            }
        }
        let wrong: Vec<_> = game.seen.iter().filter(|line| line.contains("mix") || line.contains("error")).collect();
        assert!(wrong.is_empty(), "{wrong:?}");
    }
}

#[test]
fn a_lock_that_git_left_behind_does_not_stop_reloading() {
    let mut game = Game::new("n = 1");
    game.folder.write(".git/index.lock", "");
    assert_eq!(game.edit("1", "2").eval("n"), "2");
}
