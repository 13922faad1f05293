//! What a recording says of its run: the ghost to race, and its line in the menu.

use crate::menu_app::shown;
use crate::support::Folder;
use moonrail::app::{App, Opening};
use moonrail::session::Launch;
use moonrail::store::Home;

const RACER: &str = "events.on('tick', function()
      game.set_ghost({ reached = game.tick() })
      game.set_result({ score = 5, beside = game.rival() and game.rival().ghost.reached })
    end)
    events.on('draw', function()
      local rival = game.rival()
      draw.text(rival and `{game.seed()} against {rival.ghost.reached} for {rival.result.score}` or 'alone', 0, 0)
    end)";

fn playing(folder: &Folder) -> App {
    let home = Home { path: folder.path("home"), writable: true };
    let launch = Launch { game: folder.path("g").display().to_string(), ..Launch::default() };
    App::in_home(home, Opening::Game(launch.into())).unwrap()
}

fn after(app: &mut App, line: &str) -> String {
    app.session.evaluate("g", line).unwrap();
    shown(app)
}

#[test]
fn a_dropped_replay_is_raced_on_its_own_seed_or_watched() {
    let folder = Folder::with_game(RACER);
    folder.moonrail("run g --seed 7 --ticks 90 --record r.replay").ok();
    let mut app = playing(&folder);
    app.offer(&folder.path("r.replay"));
    assert_eq!(app.offers[0].question, "Race this ghost in g?");
    app.answer(true);
    assert_eq!(shown(&mut app), "7 against 90 for 5");
    assert_eq!(after(&mut app, "game.restart({ seed = 7 })"), "7 against 90 for 5");
    assert_eq!(after(&mut app, "game.restart({ seed = 8 })"), "alone");
    app.offer(&folder.path("r.replay"));
    app.watch_instead();
    assert!(app.session.is_replay());
}

#[test]
fn the_recording_of_a_race_verifies_without_the_rivals_file() {
    let folder = Folder::with_game(RACER);
    folder.moonrail("run g --seed 7 --ticks 90 --record r.replay").ok();
    folder.moonrail("run g --rival r.replay --ticks 9 --record race.replay").ok();
    std::fs::remove_file(folder.path("r.replay")).unwrap();
    assert_eq!(folder.moonrail("replay race.replay --verify").ok().json()["result"]["beside"], 90);
}

#[test]
fn a_rival_must_have_a_ghost_and_be_of_the_same_game() {
    let folder = Folder::with_game(RACER);
    folder.moonrail("run g --ticks 9 --record r.replay").ok();
    folder.moonrail("run puente --rival r.replay").fails(2, &["is of \"g\", and this is \"puente\""]);
    folder.write("g/main.lua", "").moonrail("run g --ticks 9 --record plain.replay").ok();
    folder.moonrail("run g --rival plain.replay").fails(1, &["plain.replay", "no ghost to race"]);
}

#[test]
fn a_run_is_kept_with_its_listing_unless_nothing_was_played() {
    for (seconds, kept) in [(0, vec![]), (3, vec![Some("Arch".to_owned())])] {
        let folder = Folder::with_game(RACER);
        let mut app = playing(&folder);
        after(&mut app, &format!("game.set_listing({{ title = 'Arch', seconds = {seconds} }})"));
        while app.session.tick() < 70 {
            shown(&mut app);
        }
        let home = app.home.clone();
        app.close();
        drop(app);
        let titles: Vec<_> = home.replays().into_iter().map(|replay| replay.heading.listing?.title).collect();
        assert_eq!(titles, kept);
    }
}
