//! What the player's folder holds after rewinds, faults, a full disk and a second copy of Moonrail.

use crate::support::{Folder, Game, TIMEOUT, project};
use moonrail::content::Library;
use moonrail::history::History;
use moonrail::input::{InputEvent, Key};
use moonrail::session::{Launch, Session, SessionOptions};
use moonrail::store::{Home, Saver};
use serde_json::{Value as Json, json};
use std::io::Read;
use std::rc::Rc;
use std::time::{Duration, Instant};

/// A copy of Moonrail with a window, less the window.
struct Player {
    game: Game,
    home: Home,
    saver: Rc<Saver>,
}

impl Player {
    fn open(folder: Folder, home: &Folder, launch: Launch) -> Self {
        let home = Home { path: home.path("home"), writable: true };
        let saver = Rc::new(Saver::new(home.clone()));
        let options = SessionOptions {
            home: Some(home.clone()),
            saver: Some(saver.clone()),
            watch: true,
            history: History::Full,
            ..SessionOptions::default()
        };
        let session = Session::open(launch, Library::scan(&home.path), options).unwrap();
        Self { game: Game { folder, session }, home, saver }
    }

    fn of_game(home: &Folder, main: &str) -> Self {
        let folder = Folder::with_game(main);
        let launch = Launch { game: folder.path("g").display().to_string(), ..Launch::default() };
        Self::open(folder, home, launch)
    }

    /// On Puente's first level, with a winning design saved.
    fn of_puente(home: &Folder) -> Self {
        let design = moonrail::file::read_json(&project("scripts/puente/designs/01-first-triangle.json")).unwrap();
        let saves = json!({"format": 1, "shelves": {"puente": {"design/01-first-triangle": design}}});
        home.write("home/saves/puente.json", saves.to_string());
        let launch = Launch { game: "puente".into(), level: Some("01-first-triangle".into()), ..Launch::default() };
        Self::open(Folder::new(), home, launch)
    }

    fn press(&mut self, key: &str) -> &mut Self {
        let key = Key::named(key).unwrap();
        assert!(
            self.game.session.advance(&[InputEvent::Down(key)]) && self.game.session.advance(&[InputEvent::Up(key)])
        );
        self
    }

    fn click(&mut self, text: &str) -> &mut Self {
        let at = self.game.tick(1).eval(&format!("spec.find_text({text:?})"));
        let at: Vec<f32> = at.split(", ").map(|number| number.parse().expect(text)).collect();
        self.game.session.advance(&[InputEvent::Pointer(glam::vec2(at[0], at[1]))]);
        self.press("mouse_left")
    }

    fn play_to_the_end(&mut self) -> &mut Self {
        while self.game.run().state().simulation.progress.outcome == moonrail::state::Outcome::Running {
            assert!(self.game.tick(1).session.tick() < 9_000);
        }
        self
    }

    fn rewind_to(&mut self, tick: u64) -> &mut Self {
        assert!(self.game.session.seek(tick, TIMEOUT));
        self
    }

    fn on_disk(&self, shelf: &str, key: &str) -> Json {
        self.saver.flush();
        let file = self.home.path.join(format!("saves/{}.json", self.game.session.game()));
        moonrail::file::read_json(&file).unwrap_or_default()["shelves"][shelf][key].clone()
    }

    fn shows(&mut self, text: &str) -> bool {
        self.game.eval(&format!("spec.find_text({text:?})")) != "nil"
    }
}

const CHEAPEST: [&str; 2] = ["puente/records", "cheapest/01-first-triangle"];

#[test]
fn a_bridge_that_a_rewind_brought_back_is_saved() {
    let home = Folder::new();
    let mut player = Player::of_puente(&home);
    let beams =
        |player: &Player| player.on_disk("puente", "design/01-first-triangle")["beams"].as_array().unwrap().len();
    player.game.tick(10);
    assert_eq!(beams(player.click("Clear")), 0);
    player.rewind_to(5).game.session.take_over();
    player.game.session.end_run();
    assert_eq!(beams(&player), 4);
}

const COUNTING: &str = "events.on('tick', function()
      if game.tick() % 10 == 0 then store.set('count', game.tick()) end
      if game.tick() == 15 then store.set('late', true) store.set_record('best', 7) end
    end)";

#[test]
fn the_folder_follows_the_kept_history_but_keeps_a_fair_record() {
    let home = Folder::new();
    let mut player = Player::of_game(&home, COUNTING);
    let saved = |player: &Player| {
        json!([player.on_disk("g", "count"), player.on_disk("g", "late"), player.on_disk("g/records", "best")])
    };
    player.game.tick(25);
    player.rewind_to(12).game.session.end_run();
    assert_eq!(saved(&player), json!([20, true, 7]), "only looking at the past changes nothing");
    player.game.session.take_over();
    assert_eq!(saved(&player), json!([10, null, 7]));
    assert_eq!(player.game.tick(1).eval("store.get_record('best'), store.get('late')"), "7, nil");
    let recording = player.game.tick(9).session.recording().unwrap();
    home.write("r.replay", recording.to_bytes().unwrap()).moonrail("replay r.replay --verify").ok();
}

#[test]
fn a_win_counts_after_a_level_was_dropped_in_and_is_filed_as_won_after_escape() {
    let home = Folder::new();
    let mut player = Player::of_puente(&home);
    player.click("Run Train").game.tick(30);
    home.write("home/levels/puente/new.json", std::fs::read(project("levels/puente/02-king-post.json")).unwrap());
    player.game.reloaded();
    assert_eq!(player.play_to_the_end().on_disk(CHEAPEST[0], CHEAPEST[1]), 400);
    player.press("escape").game.tick(30);
    player.press("escape").game.session.end_run();
    player.saver.flush();
    let filed = player.home.replays().remove(0);
    assert_eq!((json!(filed.heading.summary.outcome), filed.score, filed.best), (json!("won"), Some(100.0), true));
}

#[test]
fn a_record_counts_after_a_mod_failed() {
    let home = Folder::new();
    let folder = Folder::with_game(COUNTING);
    folder.add_mod("m", "timer.after(0.1, error)");
    let [game, mods] = ["g", "m"].map(|name| folder.path(name).display().to_string());
    let mut player = Player::open(folder, &home, Launch { game, mods: vec![mods], ..Launch::default() });
    assert_eq!(player.game.tick(20).run().standing_faults().len(), 1);
    assert_eq!(player.on_disk("g/records+m", "best"), 7);
}

#[test]
fn a_rewind_forfeits_one_test_of_a_bridge_and_the_next_counts() {
    let home = Folder::new();
    let mut player = Player::of_puente(&home);
    player.click("Run Train").game.tick(60);
    player.rewind_to(30).game.session.take_over();
    assert_eq!(player.play_to_the_end().on_disk(CHEAPEST[0], CHEAPEST[1]), Json::Null);
    assert!(player.shows("Level won") && !player.shows("cheapest yet"));
    player.press("escape").click("Run Train").play_to_the_end();
    assert_eq!(player.on_disk(CHEAPEST[0], CHEAPEST[1]), 400);
    assert!(player.shows("cheapest yet"));
}

#[test]
fn an_edit_or_the_console_forfeits_a_record_and_the_game_never_sees_it() {
    let home = Folder::new();
    let mut edited = Player::of_game(&home, COUNTING);
    edited.game.tick(1).edit("events.on", "edited = true events.on").tick(20);
    let mut by_hand = Player::of_game(&home, COUNTING);
    assert_eq!(by_hand.game.eval("store.set_record('best', 99)"), "false");
    by_hand.game.eval("cheat = true");
    by_hand.game.tick(20);
    for mut player in [edited, by_hand] {
        assert_eq!(player.game.eval("store.get_record('best'), store.keeps_records()"), "nil, false");
        assert_eq!(player.on_disk("g/records", "best"), Json::Null);
    }
}

#[test]
fn a_failed_save_waits_through_a_restart_and_is_written_once_there_is_room() {
    let home = Folder::new();
    home.write("home/saves", "a file where the folder should be");
    let mut player = Player::of_game(&home, COUNTING);
    player.game.tick(10);
    player.game.session.restart(player.game.session.launch.clone()).unwrap();
    assert_eq!(player.game.eval("store.get('count')"), "10");
    std::fs::remove_file(home.path("home/saves")).unwrap();
    player.game.wait_until(|_, _| home.path("home/saves/g.json").exists());
    assert_eq!(player.on_disk("g", "count"), 10);
}

#[test]
fn two_copies_keep_both_scores_and_both_ghosts() {
    for notices_the_other in [true, false] {
        let home = Folder::new();
        let mut players = [1, 2].map(|seed| {
            Player::open(
                Folder::new(),
                &home,
                Launch { game: "space_cowboy".into(), seed: Some(seed), ..Launch::default() },
            )
        });
        if !notices_the_other {
            // As if it had crashed in the same instant.
            players[1].saver.watch(Vec::new());
        }
        let mut scores = Vec::new();
        for player in &mut players {
            player.saver.flush();
            player.game.session.advance(&[InputEvent::Down(Key::named("a").unwrap())]);
            scores.push(player.play_to_the_end().game.session.summary().result["score"].as_u64().unwrap());
            player.saver.flush();
        }
        scores.sort_by(|a, b| b.cmp(a));
        let mut later = Player::open(Folder::new(), &home, Launch { game: "space_cowboy".into(), ..Launch::default() });
        let table = "local best = require('records').best() return #best, best[1].score, best[2].score";
        assert_eq!(later.game.eval(table), format!("2, {}, {}", scores[0], scores[1]));
        assert_eq!(later.on_disk("space_cowboy/records", "ghosts").as_array().unwrap().len(), 2);
        assert!(["ghost 1", "ghost 2"].iter().all(|key| later.on_disk("space_cowboy/records", key).is_string()));
    }
}

#[test]
fn a_game_that_saves_in_every_tick_sees_what_another_copy_saves() {
    let home = Folder::new();
    let counter = "events.on('tick', function() store.set('count', (store.get('count') or 0) + 1) end)";
    let mut busy = Player::of_game(&home, counter);
    let mut other = Player::of_game(&home, "events.on('tick', function() store.set('word', 'hello') end)");
    other.game.tick(1);
    other.saver.flush();
    let began = Instant::now();
    while busy.game.tick(1).run().state().simulation.saved.get("g", "word").is_none() {
        assert!(began.elapsed() < TIMEOUT, "it never saw the other's save");
        std::thread::sleep(Duration::from_millis(1));
    }
    // Nothing that it read back has undone a later count.
    assert_eq!(busy.game.eval("store.get('count') == game.tick()"), "true");
}

#[test]
fn a_worse_record_does_not_replace_what_another_copy_set_meanwhile() {
    let home = Folder::new();
    let main = |score: u32| {
        format!(
            "timer.after(0.1, function() store.set_record('best', math.max({score}, store.get_record('best') or 0)) end)"
        )
    };
    let mut players = [9, 5].map(|score| Player::of_game(&home, &main(score)));
    for player in &mut players {
        player.saver.flush();
        player.game.tick(10);
        assert_eq!(player.on_disk("g/records", "best"), 9);
    }
}

#[test]
fn a_recording_holds_only_what_the_run_read_and_no_path_outside_a_package() {
    let main = "local _, missing = pcall(require, 'absent')
        local level, document, file = levels.get(game.level()), game.loaded()
        print(level.data.size, level.file, file, store.get('seen'), missing)";
    let folder = Folder::with_game(main);
    folder.add_mod("m", "timer.after(0.1, function() error(1) end)").write("private/d.json", "{}");
    folder.write("home/levels/g/played.json", r#"{"size": 3}"#).write("home/levels/g/secret-name.json", "{}");
    for name in ["g/levels/g/unplayed.json", "g/notes.json", "g/unused.lua"] {
        folder.write(name, r#"{"secret": 1}"#);
    }
    folder.write("home/saves/g.json", r#"{"format": 1, "shelves": {"g": {"seen": 1, "secret-key": "secret"}}}"#);
    let root = folder.path("").canonicalize().unwrap().display().to_string();
    let line =
        format!("run {root}/g --mod {root}/m --level played --load {root}/private/d.json --ticks 9 --record {root}/r");
    let played = crate::support::finish(folder.command(&line).current_dir(project("docs"))).fails(1, &[&root]);

    let mut unpacked = Vec::new();
    flate2::read::GzDecoder::new(&std::fs::read(folder.path("r")).unwrap()[12..]).read_to_end(&mut unpacked).unwrap();
    let unpacked = String::from_utf8_lossy(&unpacked);
    for hidden in [&root, "secret", "private"] {
        assert!(!unpacked.contains(hidden), "{hidden} is in {unpacked}");
    }
    assert_eq!(folder.moonrail("replay r --verify").ok().lines(), played.lines());
}
