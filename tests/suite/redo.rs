//! Redo plays the run again as if the code had always been so, and a forecast shows what an edit will do.

use crate::support::{Folder, Game, Running, TIMEOUT};
use moonrail::input::{InputEvent, Key};
use std::io::Write;
use std::process::Stdio;
use std::time::Duration;

const GAME: &str = "local ship
    local function new_ship() return { fuel = 10 } end
    events.on('start', function() ship = new_ship() end)
    events.on('tick', function()
      if input.pressed('burn') then ship.fuel -= 1 end
      game.set_result(ship)
    end)";

fn folder() -> Folder {
    let folder = Folder::with_game(GAME);
    folder.write("g/data/input.json", r#"{"burn": ["space"]}"#);
    folder
}

/// After 300 ticks, with two presses.
fn played() -> Game {
    let mut game = Game::open(folder(), &[]);
    let space = Key::named("space").unwrap();
    for _ in 0..2 {
        assert!(game.session.advance(&[InputEvent::Down(space)]) && game.session.advance(&[InputEvent::Up(space)]));
        game.tick(148);
    }
    game
}

#[test]
fn a_redo_arrives_with_state_that_the_new_code_made_and_can_be_undone() {
    let mut game = played();
    game.eval("ship.painted = true");
    game.edit("fuel = 10", "fuel = 50").session.redo();
    assert!(!game.session.advance_redo(Duration::ZERO) && !game.session.advance(&[]));
    game.session.cancel_redo();
    assert_eq!(game.eval("ship.fuel"), "8");

    game.session.redo();
    assert!(game.session.advance_redo(TIMEOUT));
    assert_eq!(game.eval("ship.fuel, ship.painted, game.tick(), store.keeps_records()"), "48, true, 300, false");
    game.folder.write("r.replay", game.session.recording().unwrap().to_bytes().unwrap());
    game.folder.moonrail("replay r.replay --verify").ok();

    assert!(game.tick(5).session.undo_redo());
    assert_eq!(game.eval("ship.fuel, game.tick()"), "8, 300");
}

#[test]
fn a_redo_in_the_past_keeps_the_input_that_follows() {
    let mut game = played();
    game.session.seek(100, TIMEOUT);
    game.edit("fuel = 10", "fuel = 50").session.redo();
    assert!(game.session.advance_redo(TIMEOUT));
    assert_eq!(game.eval("ship.fuel"), "49");
    assert_eq!(game.tick(200).eval("ship.fuel"), "48");
}

#[test]
fn a_fault_just_after_a_save_is_tried_as_a_redo() {
    let mut game = played();
    game.folder.replace("g/main.lua", "fuel = 10", "fuel = 10, heat = 0");
    assert!(!game.edit("game.set_result", "ship.heat += 1 game.set_result").session.advance(&[]));
    assert!(game.session.halted.is_some());
    assert!(game.session.advance_redo(TIMEOUT));
    assert_eq!(game.tick(1).eval("ship.heat, ship.fuel"), "302, 8");
}

#[test]
fn such_a_redo_changes_nothing_if_it_fails_or_ends_otherwise() {
    for edit in [
        "ship.heat += 1",
        "if game.tick() == 9 then ship.heat = 0 game.set_outcome('lost') elseif game.tick() > 9 then ship.heat += 1 end",
    ] {
        let mut game = played();
        assert!(!game.edit("game.set_result", &format!("{edit} game.set_result")).session.advance(&[]));
        let hash = game.session.hash();
        assert!(!game.session.advance_redo(TIMEOUT));
        assert!(game.session.halted.is_some() && game.session.redo_progress().is_none());
        assert_eq!(game.session.hash(), hash);
    }
}

#[test]
fn a_mod_whose_code_is_right_is_not_left_aside_for_its_old_state() {
    let folder = folder();
    folder.add_mod("m", "local pet events.on('start', function() pet = {} end) events.on('tick', function() end)");
    let mut game = Game::open(folder, &["m"]);
    game.tick(20).folder.replace("m/main.lua", "pet = {}", "pet = { age = 0 }");
    game.edit_in("m/main.lua", "function() end", "function() pet.age += 1 print(pet.age) end").session.advance(&[]);
    assert!(game.session.advance_redo(TIMEOUT));
    assert_eq!(game.tick(1).printed(), "22");
}

#[test]
fn run_takes_typed_commands() {
    let folder = Folder::with_game("local n = 0 events.on('tick', function() n += 1 print('n', n - game.tick()) end)");
    folder.add_mod("m", "events.on('start', function() world.spawn({}) print('things', world.count()) end)");
    let (reader, mut keyboard) = std::io::pipe().unwrap();
    let mut game = Running::start(folder.command("run g --mod m --realtime").stdin(Stdio::from(reader)));
    game.wait_for("n\t0");
    folder.replace("g/main.lua", "n += 1", "n += 1 if game.tick() == 1 then n = 1001 end");
    game.wait_for("reloaded");
    for (command, answer) in
        [("redo", "n\t1000"), ("undo", "undone"), ("restart m", "things\t1"), ("help", "expected redo")]
    {
        writeln!(keyboard, "{command}").unwrap();
        game.wait_for(answer);
    }
}

#[test]
fn a_mod_that_is_set_aside_cannot_be_restarted() {
    let folder = Folder::with_game("");
    folder.add_mod("m", "error('broken')");
    let mut game = Game::open(folder, &["m"]);
    game.tick(1).notices();
    game.session.restart_mod("m");
    assert!(game.notices().contains("is set aside, and returns when you save"));
}

#[test]
fn a_forecast_shows_the_old_path_and_the_new_and_changes_nothing() {
    let folder = Folder::with_game(
        "events.on('start', function() ship = world.spawn({ tags = 'ship' }) end)
         events.on('tick', function() ship:set_velocity(vec(input.down('burn') and data.g.d.speed or 0, 0)) end)",
    );
    folder
        .write("g/data/input.json", r#"{"burn": ["space"]}"#)
        .write("g/data/d.json", "{\r\n  \"speed\": 1 // m/s\r\n}");
    let mut game = Game::open(folder, &[]);
    game.tick(69).session.advance(&[InputEvent::Down(Key::named("space").unwrap())]);
    game.tick(200).session.seek(9, TIMEOUT);
    let ends = |game: &mut Game| {
        let hash = game.session.hash();
        let ship = game.run().state().simulation.world.tagged("ship").next().unwrap();
        for budget in [Duration::ZERO, TIMEOUT] {
            game.session.foresee(ship, budget);
        }
        assert_eq!(game.session.hash(), hash);
        let forecast = game.run().forecast(ship).unwrap();
        [&forecast.old, &forecast.new].map(|path| (path.points[180].x * 10.0).round())
    };
    assert_eq!(ends(&mut game), [20.0, 20.0]);
    game.eval("data.g.d.speed = 2.5");
    assert_eq!(ends(&mut game), [20.0, 50.0]);

    game.session.write_back(&["g", "d", "speed"].map(String::from), &3.0.into()).unwrap();
    assert_eq!(game.folder.read("g/data/d.json"), "{\r\n  \"speed\": 3 // m/s\r\n}");
    assert_eq!(ends(game.reloaded()), [20.0, 60.0]);
}
