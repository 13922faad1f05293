//! A mod that harms the game long before the game fails is found, and a person at the window is asked first.

use crate::support::{Folder, Game};
use moonrail::content::Library;
use moonrail::history::History;
use moonrail::session::{Launch, Offer, Session, SessionOptions};

/// It needs its beacon and its motto only in tick 700.
const GAME: &str = "local g = { motto = 'onward', jumps = 0 }
    events.on('start', function() g.beacon = world.spawn({ tags = 'beacon' }) end)
    events.on('tick', function()
      if input.pressed('jump') then g.jumps = g.jumps + 1 end
      if game.tick() == 700 then local line = g.motto .. g.beacon:position().x print(line) end
      game.set_result({ jumps = g.jumps, mods = table.concat(game.mods(), ' ') })
    end)
    return g";
const DESTROYS: &str = "timer.after(0.5, function() world.destroy_all('beacon') end)";
const CLEARS: &str = "timer.after(0.5, function() require('g.main').motto = nil end)";

fn folder(mods: &[(&str, &str)]) -> Folder {
    let folder = Folder::with_game(GAME);
    folder.write("g/data/input.json", r#"{"jump": ["space"]}"#);
    folder.write(
        "i.json",
        r#"[{"tick": 9, "press": "space"}, {"tick": 700, "press": "space"}, {"tick": 710, "press": "space"}]"#,
    );
    for (id, main) in mods {
        folder.add_mod(id, main);
    }
    folder
}

fn in_window(folder: Folder, mods: &[&str]) -> Game {
    let path = |name: &str| folder.path(name).display().to_string();
    let launch =
        Launch { game: path("g"), mods: mods.iter().map(|id| path(id)).collect(), seed: Some(1), ..Launch::default() };
    let options =
        SessionOptions { watch: true, history: History::Full, makes_offers: true, ..SessionOptions::default() };
    let session = Session::open(launch, Library::scan(&folder.path("home")), options).unwrap();
    Game { folder, session }
}

#[test]
fn late_damage_is_traced_to_its_mods_and_play_goes_on_with_the_same_input() {
    let fails_later = format!("{DESTROYS} timer.after(1, error)");
    let cases = [
        (["", DESTROYS, ""], "a z"),
        ([CLEARS, "", ""], "m z"),
        ([CLEARS, "", DESTROYS], "m"),
        (["", "", &fails_later], "a m"),
    ];
    for ([a, m, z], innocent) in cases {
        let folder = folder(&[("a", a), ("m", m), ("z", z)]);
        for record in ["", "--record r.replay"] {
            let output = folder.moonrail(&format!("run g --mod a --mod m --mod z --input i.json --ticks 720 {record}"));
            let output = output.fails(1, &["g/main.lua:5", "played again without a mod", "was set aside"]);
            assert_eq!(output.lines(), ["onward0"]);
            assert_eq!(output.json()["ticks"], 720);
            assert_eq!(output.json()["result"], serde_json::json!({"jumps": 3, "mods": innocent}));
        }
        folder.moonrail("replay r.replay --verify").ok();
    }
}

#[test]
fn a_game_that_fails_without_its_mods_too_is_not_repaired() {
    let folder = folder(&[("m", DESTROYS)]);
    folder.replace("g/main.lua", "motto = 'onward', ", "");
    let output = folder.moonrail("run g --mod m --ticks 720").fails(1, &["g/main.lua:5"]);
    assert_eq!((&output.json()["ticks"], output.err.contains("set aside")), (&699.into(), false));
}

#[test]
fn a_player_is_asked_before_the_run_is_replaced() {
    let mut game = in_window(folder(&[("a", ""), ("m", DESTROYS)]), &["a", "m"]);
    assert!(!game.tick(699).session.advance(&[]));
    assert_eq!(game.session.offer(), Some(Offer::Repair(&["m".into()])));
    assert_eq!(game.eval("game.tick(), world.count('beacon')"), "699, 0");
    game.session.accept_offer();
    assert_eq!(game.tick(1).eval("game.tick(), world.count('beacon'), #game.mods()"), "701, 1, 1");
}

#[test]
fn an_author_keeps_the_run_through_a_typo_and_a_player_is_not_stopped() {
    let counts = "local count = 0 events.on('tick', function() count = count + 1 print(count) end)";
    let mut game = in_window(folder(&[("a", "timer.after(0, error)"), ("m", counts)]), &["a", "m"]);
    assert_eq!(game.tick(2).session.summary().errors.len(), 1);

    assert!(!game.edit_in("m/main.lua", "print", "pritn").session.advance(&[]));
    assert_eq!((game.session.tick(), game.session.offer()), (2, Some(Offer::SetAside("m"))));
    assert_eq!(game.edit_in("m/main.lua", "pritn", "print").tick(1).printed(), "1 2 3");
    assert_eq!(game.session.offer(), None);

    assert!(!game.edit_in("m/main.lua", "print", "pritn").session.advance(&[]));
    game.session.accept_offer();
    assert_eq!(game.tick(2).eval("game.tick(), #game.mods()"), "5, 0");
}
