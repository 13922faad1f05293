//! Nothing that the player has is lost, and what a release wrote keeps opening.

use crate::support::Folder;
use moonrail::content::Library;
use moonrail::history::recording::Heading;
use moonrail::session::{Launch, Session, SessionOptions};
use moonrail::store::{Home, Saver, Write};
use serde_json::json;
use std::rc::Rc;

fn home(folder: &Folder) -> Home {
    Home { path: folder.path("home"), writable: true }
}

/// Plays `g` for three ticks as the window does, with `meddle` before the last, and returns what the player is told.
fn play(folder: &Folder, mods: &[&str], meddle: impl FnOnce(&mut Session)) -> Vec<String> {
    let (saver, path) = (Rc::new(Saver::new(home(folder))), |name: &&str| folder.path(name).display().to_string());
    let launch = Launch { game: path(&"g"), mods: mods.iter().map(path).collect(), ..Launch::default() };
    let options = SessionOptions {
        home: Some(home(folder)),
        saver: Some(saver.clone()),
        history: moonrail::history::History::Full,
        ..SessionOptions::default()
    };
    let mut session = Session::open(launch, Library::scan(&folder.path("home")), options).unwrap();
    assert!(session.advance(&[]) && session.advance(&[]));
    meddle(&mut session);
    while session.tick() < 3 {
        assert!(session.advance(&[]));
    }
    saver.flush();
    session.take_effects().notices.iter().map(|notice| notice.report()).collect()
}

const COUNTING: &str = "print(store.get('plays'), store.get_record('best'))
    events.on('tick', function() if game.tick() == 3 then
      store.set('plays', (store.get('plays') or 0) + 1) store.set_record('best', (store.get_record('best') or 0) + 10)
    end end)";

#[test]
fn play_saves_and_run_only_reads() {
    let folder = Folder::with_game(COUNTING);
    assert_eq!(folder.printed(5), ["nil\tnil"]);
    assert!(!folder.path("home").exists());
    assert_eq!(play(&folder, &[], |_| ()), [""; 0]);
    assert_eq!([folder.printed(5), folder.printed(5)], [["1\t10"]; 2]);
}

#[test]
fn records_made_with_mods_are_kept_apart_and_a_mods_data_waits_for_it() {
    let folder = Folder::with_game(COUNTING);
    folder.add_mod("m", "print(store.get('k')) events.on('start', function() store.set('k', 'kept') end)");
    for mods in [&["m"][..], &[], &[]] {
        play(&folder, mods, |_| ());
    }
    assert_eq!(folder.printed(1), ["3\t20"]);
    assert_eq!(folder.moonrail("run g --mod m --ticks 1").ok().lines(), ["3\t10", "kept"]);
}

#[test]
fn a_run_that_was_rewound_or_changed_sets_no_record() {
    let folder = Folder::with_game(COUNTING);
    let console = |line: &'static str| move |session: &mut Session| _ = session.evaluate("g", line).unwrap();
    let rewind = |session: &mut Session| assert!(session.seek(1, crate::support::TIMEOUT));
    assert!(play(&folder, &[], rewind)[0].contains("sets no record"));
    play(&folder, &[], console("cheat = true"));
    assert_eq!(folder.printed(1), ["2\tnil"]);
    play(&folder, &[], console("game.tick()"));
    assert_eq!(folder.printed(1), ["3\t10"]);
}

#[test]
fn a_damaged_file_is_set_aside_and_a_newer_one_left_alone() {
    let (folder, cut, newer) = (Folder::with_game(COUNTING), r#"{"format": 1, "shel"#, r#"{"format": 2, "other": 1}"#);
    folder.write("home/saves/g.json", cut).write("home/saves/g.damaged-1", "earlier");
    assert!(folder.moonrail("run g --ticks 1").ok().err.contains("g.json") && folder.read("home/saves/g.json") == cut);
    assert!(play(&folder, &[], |_| ())[0].contains("set aside as"));
    assert_eq!([folder.read("home/saves/g.damaged-1"), folder.read("home/saves/g.damaged-2")], ["earlier", cut]);
    assert_eq!(folder.printed(1), ["1\t10"]);

    folder.write("home/saves/g.json", newer).write("home/settings.json", newer);
    assert!(play(&folder, &[], |_| ())[0].contains("newer Moonrail"));
    folder.moonrail("mods on gentle").fails(1, &["settings.json", "newer Moonrail"]);
    assert_eq!([folder.read("home/saves/g.json"), folder.read("home/settings.json")], [newer; 2]);
}

#[test]
fn the_player_is_told_when_a_save_fails() {
    let folder = Folder::with_game(COUNTING);
    folder.write("home", "a file where the folder should be");
    assert!(play(&folder, &[], |_| ())[0].starts_with("warning: could not save"));
}

#[cfg(unix)]
#[test]
fn a_write_that_is_cut_off_leaves_the_last_good_save() {
    let folder = Folder::new();
    let good = folder.moonrail("mods on gentle").ok().out;
    // No file may grow past 0 bytes. With the signal ignored that is a full disk, and without, a kill in mid-write.
    for (trap, status) in [("trap \"\" XFSZ;", 1), ("", -1)] {
        let line = format!("-c '{trap} ulimit -f 0; exec \"$0\" mods on storm' '{}'", env!("CARGO_BIN_EXE_moonrail"));
        let messages: &[&str] = if status == 1 { &["could not save"] } else { &[] };
        crate::support::finish(&mut folder.command_for("sh".as_ref(), &line)).fails(status, messages);
        assert_eq!(folder.moonrail("mods").ok().out, good);
    }
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_keeps_its_files_and_the_player_is_told() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    const NOBODY: u32 = 65_534;
    let folder = Folder::with_game(COUNTING);
    folder.moonrail("mods on gentle").ok();
    play(&folder, &[], |_| ());
    let allow =
        |name: &str, mode| std::fs::set_permissions(folder.path(name), PermissionsExt::from_mode(mode)).unwrap();
    // Root may write anywhere, so it runs a copy of the program as another user.
    let (is_root, program) = (folder.path("g").metadata().unwrap().uid() == 0, folder.path("moonrail"));
    std::fs::copy(env!("CARGO_BIN_EXE_moonrail"), &program).unwrap();
    let run = |line: &str| {
        let mut command = folder.command_for(&program, line);
        crate::support::finish(if is_root { command.uid(NOBODY) } else { &mut command })
    };
    let settings = folder.read("home/settings.json");
    [(".", 0o755), ("home/saves", 0o555), ("home", 0o555)].into_iter().for_each(|(name, mode)| allow(name, mode));
    let (refused, played) = (run("mods on storm"), run("run g --ticks 1"));
    ["home", "home/saves"].into_iter().for_each(|name| allow(name, 0o755));
    refused.fails(1, &["could not save", "settings.json", "Permission denied"]);
    assert_eq!(played.ok().lines(), ["1\t10"]);
    assert_eq!(folder.read("home/settings.json"), settings);
}

#[test]
fn two_copies_keep_each_others_changes() {
    let folder = Folder::new();
    std::thread::scope(|scope| {
        for copy in ["a", "b"] {
            let saver = Saver::new(home(&folder));
            scope.spawn(move || {
                for n in 0..20 {
                    saver.write("g".into(), format!("{copy}{n}"), Write { value: json!(n), base: None });
                    saver.flush();
                }
            });
        }
    });
    assert_eq!(home(&folder).saved("g", &mut Vec::new())["g"].len(), 40);
}

#[test]
fn the_last_runs_and_the_best_ones_are_kept() {
    let mut game = crate::support::Game::new("");
    let (home, mut recording) = (home(&game.folder), game.session.recording().unwrap());
    home.keep_replay("saved-1", &recording).unwrap();
    for run in 10..40 {
        recording.summary.result = json!({"score": 100 - run});
        home.keep_replay(&format!("run-{run}"), &recording).unwrap();
    }
    let kept: Vec<_> = home.replays().into_iter().map(|replay| (replay.id, replay.best)).collect();
    let expected = (20..40).rev().chain([12, 11, 10]).map(|run| (format!("run-{run}"), run < 20));
    assert_eq!(kept, expected.chain([("saved-1".into(), false)]).collect::<Vec<_>>());
}

/// A copy of the player's folder as the first version wrote it.
fn first_home() -> Folder {
    let (folder, sample) = (Folder::new(), crate::support::project("tests/fixtures/home-1"));
    for file in walkdir::WalkDir::new(&sample).into_iter().flatten().filter(|file| file.file_type().is_file()) {
        let name = file.path().strip_prefix(&sample).unwrap().display();
        folder.write(&format!("home/{name}"), std::fs::read(file.path()).unwrap());
    }
    folder
}

#[test]
fn the_first_versions_settings_open() {
    let folder = first_home();
    let mut warnings = Vec::new();
    let choices = home(&folder).choices(&mut warnings);
    assert_eq!((warnings.len(), choices.preferences.volume, choices.preferences.reduced_motion), (0, 0.5, true));
    assert_eq!(
        json!([choices.mods, choices.settings, choices.bindings]),
        json!([
            ["storm"], {"storm": {"wind": 15}}, {"space_cowboy": {"left": ["j"]}},
        ])
    );
}

#[test]
fn the_first_versions_scores_designs_and_levels_open() {
    let shown = |game: &str, level: Option<&str>, ticks: u64| {
        let folder = first_home();
        let launch = Launch { game: game.into(), level: level.map(Into::into), from_menu: true, ..Launch::default() };
        let options = SessionOptions { home: Some(home(&folder)), ..SessionOptions::default() };
        let mut session = Session::open(launch, Library::scan(&folder.path("home")), options).unwrap();
        assert!((0..ticks).all(|_| session.advance(&[])) && session.take_effects().notices.is_empty());
        let texts =
            session.run().unwrap().state().presentation.commands.iter().filter_map(|command| match &command.item {
                moonrail::view::Item::Text(text) => Some(text.text.clone()),
                _ => None,
            });
        texts.collect::<Vec<_>>().join("|")
    };
    for (game, level, expected) in [
        ("space_cowboy", None, "1866"),
        ("puente", None, "Best £400"),
        ("puente", Some("01-first-triangle"), "Cost £400"),
        ("puente", Some("my-level-1"), "My level"),
    ] {
        let texts = shown(game, level, 60);
        assert!(texts.contains(expected), "no {expected:?} in {texts}");
    }
    let folder = first_home();
    assert_eq!(home(&folder).saved("counter", &mut Vec::new())["counter"]["kept"], json!({"list": [1.5, "é"]}));
}

#[test]
fn the_first_versions_recordings_verify() {
    let folder = first_home();
    let replays = home(&folder).replays();
    assert_eq!(replays.len(), 3);
    for replay in replays {
        let verified = folder.moonrail(&format!("replay home/replays/{} --verify", replay.id)).ok();
        let Heading { recorder, summary, .. } = replay.heading;
        let ending = verified.json();
        assert_eq!(recorder.release, "0.1.0");
        assert_eq!(ending["ticks"], summary.ticks);
        assert_eq!(ending["outcome"], json!(summary.outcome));
        assert_eq!(ending["result"], summary.result);
    }
}

/// In these, bodies slide over seams, spin fast, settle and fly as bullets, which the present physics does otherwise.
#[test]
fn the_first_versions_recordings_keep_their_physics() {
    for (name, ticks) in [("wreck-1", 700), ("heap-1", 2000)] {
        let folder = Folder::new();
        let recording = std::fs::read(crate::support::project(&format!("tests/fixtures/{name}.replay"))).unwrap();
        folder.write("r.replay", recording);
        assert_eq!(folder.moonrail("replay r.replay --verify").ok().json()["ticks"], ticks);
    }
}
