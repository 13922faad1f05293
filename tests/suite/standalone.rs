//! A game as one executable, and the choices that a player makes inside a game.

use crate::desk::Desk;
use crate::menu_app::shown;
use crate::support::{Folder, Running, finish, project};
use moonrail::app::{App, Opening};
use moonrail::session::Launch;
use moonrail::store::Home;
use std::process::Command;

const GAME: &str = if cfg!(windows) { "game.exe" } else { "game" };

fn packed(main: &str, manifest: &str) -> Folder {
    let folder = Folder::with_game(main);
    folder.write("g/icon.png", std::fs::read(project("mods/firefly/assets/glow.png")).unwrap());
    folder.manifest("g", &format!(r#""kind": "game", "icon": "icon.png"{manifest}"#));
    folder.moonrail(&format!("pack g --standalone -o {GAME}")).ok();
    folder
}

fn game(folder: &Folder, line: &str) -> Command {
    folder.command_for(&folder.path(GAME), line)
}

#[test]
fn it_is_itself_beside_its_source_and_after_code_signing() {
    let folder = packed("print('packed')", "");
    folder.write("g/main.lua", "print('edited')");
    let signature = b"\0\0moonrail standalone other".repeat(3000);
    folder.write(GAME, [std::fs::read(folder.path(GAME)).unwrap(), signature].concat());
    assert_eq!(finish(&mut game(&folder, "run g --ticks 1")).ok().lines(), ["packed"]);
    assert_eq!(finish(&mut game(&folder, "run ./g --ticks 1")).ok().lines(), ["edited"]);
}

#[test]
fn a_runtime_is_a_moonrail_and_loses_the_game_that_it_had() {
    let folder = packed("print('packed')", "");
    let before = folder.path(GAME).metadata().unwrap().len();
    folder.moonrail(&format!("pack g --standalone --runtime {GAME} -o again")).ok();
    assert!(cfg!(windows) || folder.path("again").metadata().unwrap().len() == before);
    folder.moonrail("pack g --standalone --runtime g/main.lua").fails(2, &["expected an executable of Moonrail"]);
}

#[cfg(not(windows))]
#[test]
fn only_a_windows_runtime_makes_an_exe() {
    let folder = Folder::with_game("");
    folder.moonrail("pack g --standalone -o game.EXE").fails(2, &["would not be a Windows program", "--runtime"]);
    let runtime = format!("MZ \0moonrail runtime {}\0", env!("CARGO_PKG_VERSION"));
    assert_eq!(folder.write("w", &runtime).moonrail("pack g --standalone --runtime w").ok().out, "g-1.0.0.exe\n");
    assert!(std::fs::read(folder.path("g-1.0.0.exe")).unwrap().starts_with(runtime.as_bytes()));
}

#[test]
fn a_bad_icon_or_window_is_refused() {
    let folder = Folder::with_game("");
    folder.manifest("g", r#""kind": "game", "icon": "gone.png""#).moonrail("pack g").fails(1, &["icon: ", "gone.png"]);
    folder.manifest("g", r#""kind": "game", "window": [0, 600]"#);
    folder.moonrail("pack g").fails(1, &["mod.json:1", "160 to 4096 pixels, got 0 by 600"]);
}

#[cfg(target_os = "linux")]
#[test]
fn its_own_folder_begins_with_the_saves_that_it_had_in_moonrails() {
    let folder = packed("events.on('start', function() print(store.get('gold'), levels.list()[1]) end)", "");
    let saves = |gold: u32| format!(r#"{{"format": 1, "shelves": {{"g": {{"gold": {gold}}}}}}}"#);
    folder.write("data/moonrail/saves/g.json", saves(7)).write("data/moonrail/levels/g/mine.json", "{}");
    folder.write("data/moonrail/saves/puente.json", "{}");
    let printed = || {
        let mut command = game(&folder, "run g --ticks 1");
        finish(command.env_remove("MOONRAIL_HOME").env("XDG_DATA_HOME", folder.path("data"))).ok().lines().concat()
    };
    assert_eq!(printed(), "7\tmine");
    assert_eq!(folder.read("data/moonrail/saves/g.json"), saves(7));
    assert!(!folder.path("data/moonrail-games/g/saves/puente.json").exists());
    folder.write("data/moonrail-games/g/saves/g.json", saves(8));
    assert_eq!(printed(), "8\tmine");
}

#[test]
fn it_has_its_own_window_and_no_live_tools_unless_it_asks() {
    let main = "events.on('start', function() print('started') end)
        events.on('tick', function()
          if game.tick() == 2 then print('canvas', draw.size()) end
          if input.text() == 'q' then print('quitting') game.quit() end
        end)";
    for (live_tools, starts) in [(false, 1), (true, 2)] {
        let more = format!(r#", "name": "Mine", "window": [640, 480], "live_tools": {live_tools}"#);
        let Some(desk) = Desk::new(packed(main, &more)) else { return };
        let mut window = Running::start(game(&desk.folder, "").env("DISPLAY", desk.display_name()));
        assert_eq!(window.wait_for("canvas"), "canvas\t1280\t960");
        desk.send("search --name ^Mine$");
        desk.send("mousemove 100 100 key F5");
        if live_tools {
            window.wait_for("canvas");
        } else {
            // With the tools, this would pause the game, which would then never quit.
            desk.send("key F6");
        }
        desk.send("key q");
        window.wait_for("quitting");
        assert_eq!(window.seen.iter().filter(|line| *line == "started").count(), starts);
    }
}

#[test]
fn a_game_changes_the_preferences_and_its_own_keys_and_a_mod_cannot() {
    let main =
        "events.on('draw', function() draw.text(locale.text('hello') .. ' ' .. input.keys('jump')[1], 0, 0) end)";
    let folder = Folder::with_game(main);
    folder.write("g/locale/en.ftl", "hello = Hello").write("g/locale/es.ftl", "hello = Hola");
    folder.write("g/data/input.json", r#"{"jump": ["space"]}"#);
    folder.add_mod("m", "events.on('tick', function() app.set_preference('volume', 0) end)");
    let path = |name: &str| folder.path(name).display().to_string();
    let launch = Launch { game: path("g"), mods: vec![path("m")], language: Some("en".into()), ..Launch::default() };
    let home = Home { path: folder.path("home"), writable: true };
    let mut app = App::in_home(home, Opening::Game(launch.into())).unwrap();
    let mut after = |line: &str| {
        app.session.evaluate("g", line).unwrap();
        shown(&mut app)
    };
    assert_eq!(after("app.read_catalog()"), "Hello space");
    assert_eq!(after("app.set_preference('language', 'es') app.set_keys('g', 'jump', { 'j' })"), "Hola j");
    after("assert(#app.catalog().games == 1 and #app.catalog().languages == 2 and app.catalog().home == '')");
    assert_eq!(after("app.set_keys('puente', 'test', { 'x' }) game.restart()"), "Hola j");
    assert_eq!(Vec::from_iter(app.choices.bindings.keys()), ["g"]);
    assert_eq!(app.choices.preferences.volume, 0.8);
}
