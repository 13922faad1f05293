//! Texts in the player's language.

use crate::support::{Folder, Game, project};
use moonrail::session::Launch;

const ENGLISH: &str =
    "hello = Hello, { $name }\nbye = Bye\nlives = { $count ->\n  [one] one life\n *[other] { $count } lives\n}\n";

fn game(main: &str) -> Folder {
    let folder = Folder::with_game(main);
    folder.write("g/locale/en.ftl", ENGLISH).write("g/locale/es.ftl", "hello = Hola, { $name }");
    folder
}

fn printed(folder: &Folder, options: &str) -> String {
    folder.moonrail(&format!("run g --ticks 1 {options}")).ok().lines().join(" ")
}

#[test]
fn a_text_comes_from_the_nearest_language_and_run_uses_english_unless_asked() {
    let folder = game("print(locale.language(), locale.text('hello', { name = 'Ada' }), locale.text('bye'))");
    folder.write("home/settings.json", r#"{"format": 1, "preferences": {"language": "es"}}"#);
    folder.write("g/locale/es-MX.ftl", "\u{feff}bye = Nos vemos\r\n");
    assert_eq!(printed(&folder, ""), "en\tHello, Ada\tBye");
    assert_eq!(printed(&folder, "--language es_mx.UTF-8"), "es-MX\tHola, Ada\tNos vemos");
    assert_eq!(printed(&folder, "--language ja"), "ja\tHello, Ada\tBye");
    assert_eq!(printed(&folder, "--language en-XA"), "en-XA\tHeelllo,, Ada\tByye");
    folder.moonrail("run g --language Spanish").fails(2, &["expected a language's code"]);
}

#[test]
fn plurals_follow_each_languages_rules() {
    let folder = game("for _, n in { 1, 2, 5, 22, 0.1 + 0.2 } do print(locale.text('lives', { count = n })) end");
    folder.write("g/locale/pl.ftl", "lives = { $count ->\n [one] A\n [few] B\n [many] C\n *[other] D\n}");
    assert_eq!(printed(&folder, ""), "one life 2 lives 5 lives 22 lives 0.3 lives");
    assert_eq!(printed(&folder, "--language pl"), "A B C B D");
}

#[test]
fn a_mod_translates_with_files_alone_and_live() {
    let folder = game("events.on('tick', function() print(locale.text('bye')) end)");
    folder.manifest("a", r#""name": "German""#).write("a/locale/g/de.ftl", "bye = Tschüss");
    let path = |name: &str| folder.path(name).display().to_string();
    let launch = Launch { game: path("g"), mods: vec![path("a")], language: Some("de".into()), ..Launch::default() };
    let mut game = Game::launch(folder, launch);
    assert_eq!(game.tick(1).printed(), "Tschüss");
    assert_eq!(game.edit_in("a/locale/g/de.ftl", "Tschüss", "Ciao").tick(1).printed(), "Ciao");
}

#[test]
fn a_recording_keeps_its_language_and_its_texts() {
    let folder = game("events.on('tick', function() game.set_result({ locale.text('hello', { name = 1 }) }) end)");
    folder.moonrail("run g --ticks 3 --language es --record r").ok();
    std::fs::remove_dir_all(folder.path("g")).unwrap();
    assert_eq!(folder.moonrail("replay r --verify").ok().json()["result"][0], "Hola, 1");
}

#[test]
fn a_translation_that_cannot_be_filled_in_gives_way_to_the_english() {
    let folder = game("print(locale.text('hello', { name = 'Ada' }))");
    folder.write("g/locale/es.ftl", "hello = Hola, { $nombre }");
    assert_eq!(printed(&folder, "--language es"), "Hello, Ada");
}

#[test]
fn mistakes_name_their_place() {
    for (main, cause) in [
        ("locale.text('helo')", r#"did you mean "hello"?"#),
        ("locale.text('hello')", "Unknown variable: $name"),
        ("locale.text('hello', { name = true })", "values.name: expected a string or a number"),
    ] {
        game(main).moonrail("run g --ticks 1").fails(1, &["g/main.lua:1: ", cause]);
    }
    for (name, text, cause) in [
        ("fr.ftl", "a = b\nc: d\n".into(), "g/locale/fr.ftl:2: "),
        ("fr.ftl", "a = b\nc = { $d\ne = f\n".into(), "g/locale/fr.ftl:2: "),
        ("fr.ftl", "a = b\na = c\n".into(), "g/locale/fr.ftl:2: \"a\" is in this file twice"),
        ("fr.ftl", format!("a = {}", "{".repeat(100_000)), "past the limit of 100 brackets"),
        ("french.ftl", "a = b".into(), "g/locale/french.ftl: expected a language's code"),
    ] {
        game("").write(&format!("g/locale/{name}"), text).moonrail("run g --ticks 1").fails(1, &[cause]);
    }
}

#[test]
fn check_lists_missing_and_stale_texts() {
    let folder = game("function later() return locale.text('by') end");
    folder.write("g/data/settings.json", r#"{"wind": {"default": 1}}"#).write("g/levels/g/a.json", r#"{"name": "A"}"#);
    folder.write("g/locale/es.ftl", "hello = Hola, { $nombre }\ngone = Ido\nlevel-a-name = Uno\n");
    let warnings = folder.moonrail("check g").ok().err;
    for line in [
        r#"g/locale/es.ftl:1: the text "hello" is stale: the English text has no $nombre"#,
        r#"g/locale/es.ftl:2: the text "gone" is stale: g has no such text"#,
        "g/locale/es.ftl: texts are missing: bye, lives, setting-wind\n",
        r#"g/main.lua:1: unknown text "by" (did you mean "bye"?"#,
    ] {
        assert!(warnings.contains(line), "{line} is not in:\n{warnings}");
    }
    folder.manifest("m", r#""name": "M""#).write("m/locale/puente/de.ftl", "level-wonn = Gewonnen");
    let warnings = folder.moonrail("check m").ok().err;
    assert!(warnings.contains(r#"did you mean "level-won"?"#) && warnings.contains("level-07-arch-name"), "{warnings}");
}

#[test]
fn no_bundled_package_has_a_warning_and_each_is_in_spanish() {
    for package in ["scripts", "mods"].iter().flat_map(|folder| project(folder).read_dir().unwrap()) {
        let path = package.unwrap().path();
        let output = crate::support::finish(Folder::new().command("check").arg(&path)).ok();
        assert_eq!(output.err, "", "{}", path.display());
        assert!(path.join("locale/es.ftl").exists() || path.ends_with("french"), "{}", path.display());
    }
}
