//! The application behind the window, with no display: dropped files, thumbnails and the menu's language.

use crate::support::{Folder, project};
use moonrail::app::{App, Opening};
use moonrail::session::Launch;
use moonrail::store::Home;
use moonrail::view::Item;

fn menu(folder: &Folder) -> App {
    let home = Home { path: folder.path("home"), writable: true };
    App::in_home(home, Opening::Menu { language: Some("en".into()) }).unwrap()
}

/// All the text on the screen after a few frames, and the notices of those frames.
#[track_caller]
pub fn shown(app: &mut App) -> String {
    let mut words = Vec::new();
    for _ in 0..4 {
        words.extend(app.advance(0.05, Vec::new()).session.notices.iter().map(|notice| notice.report()));
    }
    assert_eq!((&app.session.halted, &app.session.bad_save), (&None, &None));
    for command in app.session.run().unwrap().state().draw_list().commands {
        match &command.item {
            Item::Text(text) => words.push(text.text.clone()),
            Item::Image { sprite, .. } => words.push(sprite.image.name.clone()),
            _ => {}
        }
    }
    words.join("\n")
}

#[test]
fn a_dropped_zip_is_installed_only_after_a_yes_and_shown_with_its_thumbnail() {
    let folder = Folder::new();
    let manifest =
        br#"{"id": "m", "version": "1.2.0", "name": "Mine", "thumbnail": "t.png", "homepage": "https://example.org"}"#;
    let picture = std::fs::read(project("mods/firefly/assets/glow.png")).unwrap();
    folder.zip("m.zip", &[("mod.json", manifest), ("t.png", &picture)]);
    let mut app = menu(&folder);
    app.offer(&folder.path("m.zip"));
    assert_eq!(app.offers[0].question, "Install Mine 1.2.0?");
    app.answer(false);
    assert!(!folder.path("home/mods/m-1.2.0.zip").exists());
    app.offer(&folder.path("m.zip"));
    app.answer(true);
    let screen = shown(&mut app);
    assert!(screen.contains("m 1.2.0 · https://example.org") && screen.contains("_thumbnails/m.png"), "{screen}");
    assert!(app.choices.mods.contains("m"));
}

#[test]
fn a_dropped_level_is_kept_and_played_and_hides_no_other() {
    let folder = Folder::new();
    let level = std::fs::read_to_string(project("levels/puente/07-arch.json")).unwrap();
    folder.write("07-arch.json", level.replace("\"Arch\"", "\"A friend's\""));
    let mut app = menu(&folder);
    for _ in 0..2 {
        app.offer(&folder.path("07-arch.json"));
        app.answer(true);
        assert!(shown(&mut app).contains("A friend's"));
    }
    let kept: Vec<_> =
        folder.path("home/levels/puente").read_dir().unwrap().map(|file| file.unwrap().file_name()).collect();
    assert_eq!(kept, ["07-arch-2.json"]);
}

#[test]
fn a_dropped_replay_is_shown_and_any_other_file_is_refused() {
    let folder = Folder::with_game("");
    folder.write("notes.doc", "text").moonrail("run g --ticks 100 --record r.replay").ok();
    let mut app = menu(&folder);
    app.offer(&folder.path("notes.doc"));
    assert!(app.offers.is_empty() && shown(&mut app).contains("expected a mod's zip, a level or a replay"));
    app.offer(&folder.path("r.replay"));
    app.answer(true);
    assert!(app.session.is_replay() && app.session.game() == "g");
}

#[test]
fn the_menu_takes_a_new_language_and_a_translation_at_once() {
    let folder = Folder::new();
    folder.write("home/mods/de/mod.json", r#"{"id": "de", "version": "1.0.0"}"#);
    folder.write("home/mods/de/locale/menu/de.ftl", "quit = Beenden");
    folder.write("home/mods/de/locale/puente/de.ftl", "name = Brücke");
    let mut app = menu(&folder);
    let mut ask = |line: &str| {
        app.session.evaluate("menu", line).unwrap();
        shown(&mut app)
    };
    assert!(ask("app.set_preference('language', 'es')").contains("Ajustes"));
    assert!(ask("app.set_preference('language', 'de')").contains("Quit"));
    let screen = ask("app.set_mod('de', true)");
    assert!(screen.contains("Beenden") && screen.contains("Brücke") && screen.contains("Settings"), "{screen}");
    assert!(ask("app.set_mod('de', false)").contains("Quit"));
}

#[test]
fn a_mod_with_scripts_for_any_game_stays_out_of_the_menu() {
    let folder = Folder::new();
    folder.write("home/mods/m/mod.json", r#"{"id": "m", "version": "1.0.0"}"#).write("home/mods/m/main.lua", "x = 1");
    folder.write("home/mods/m/locale/menu/en.ftl", "quit = Mine").moonrail("mods on m").ok();
    assert!(menu(&folder).session.run().unwrap().state().content.find("m").is_none());
}

#[test]
fn a_deleted_level_goes_to_the_trash_and_a_mod_cannot_delete_the_players() {
    let folder = Folder::with_game("");
    folder.write("home/levels/g/mine.txt", "{}").write("home/levels/g/other.json", "{}");
    folder.add_mod("m", "events.on('tick', function() levels.delete('other') end)");
    folder.moonrail("run g --mod m --ticks 2").fails(1, &["levels.delete", "starts with \"m_\""]);
    let home = Home { path: folder.path("home"), writable: true };
    let launch = Launch { game: folder.path("g").display().to_string(), ..Launch::default() };
    let mut app = App::in_home(home, Opening::Game(launch.into())).unwrap();
    app.session.evaluate("g", "levels.delete('mine')").unwrap();
    drop(app);
    assert!(!folder.path("home/levels/g/mine.txt").exists() && folder.path("home/levels/g/other.json").exists());
    assert_eq!(folder.read("home/trash/g/mine.txt"), "{}");
}

#[test]
fn a_level_that_the_game_saves_is_reloaded_without_a_notice() {
    let folder = Folder::with_game("events.on('draw', function() draw.text(#levels.list() .. ' levels', 0, 0) end)");
    let home = Home { path: folder.path("home"), writable: true };
    let launch = Launch { game: folder.path("g").display().to_string(), ..Launch::default() };
    let mut app = App::in_home(home, Opening::Game(launch.into())).unwrap();
    let shown_until = |app: &mut App, wanted: &str| {
        let deadline = std::time::Instant::now() + crate::support::TIMEOUT;
        let mut words = String::new();
        while !words.contains(wanted) {
            assert!(std::time::Instant::now() < deadline, "never {wanted:?}");
            words += &shown(app);
        }
        words
    };
    app.session.evaluate("g", "levels.save('mine', { width = 1 })").unwrap();
    assert!(!shown_until(&mut app, "1 levels").contains("reloaded"));
    folder.write("home/levels/g/mine.json", r#"{"width": 2}"#);
    shown_until(&mut app, "reloaded");
}
