//! Canvases and fixed resolutions. `pictures.rs` has what they draw.

use crate::desk::Desk;
use crate::support::{Folder, Game, Running};
use glam::{UVec2, Vec2};
use moonrail::view::Item;
use std::time::Duration;

const SIGN: &str = "local sign = draw.new_canvas('sign', { size = vec(64, 32) })
events.on('draw', function()
  if game.tick() % 10 == 1 then
    draw.on_canvas(sign)
    draw.text(game.tick(), 0, 0)
    draw.on_screen()
  end
  draw.image(sign, 0, 0)
end)";

fn text_on_sign(game: &Game) -> String {
    match &game.run().state().draw_list().canvases[0].commands[..] {
        [only] if let Item::Text(text) = &only.item => text.text.clone(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_canvas_keeps_its_drawing_and_rewinds_with_the_run() {
    let mut game = Game::new(SIGN);
    assert_eq!(text_on_sign(game.tick(25)), "21");
    assert_eq!(game.run().state().draw_list().commands.len(), 1);
    assert!(game.session.seek(15, Duration::from_secs(60)));
    assert_eq!(text_on_sign(&game), "11");
}

#[test]
fn an_edit_of_its_options_changes_the_canvas_and_keeps_its_drawing() {
    let mut game = Game::new(SIGN);
    game.tick(2).edit("64, 32", "128, 32");
    assert_eq!(game.run().state().draw_list().canvases[0].size, UVec2::new(128, 32));
    assert_eq!(text_on_sign(&game), "1");
}

#[test]
fn a_mods_canvas_is_its_own_and_goes_with_it() {
    let folder = Folder::with_game(SIGN);
    folder.add_mod("m", "draw.new_canvas('sign')\nevents.on('tick', function() assert(game.tick() < 5) end)");
    let mut game = Game::open(folder, &["m"]);
    assert_eq!(game.run().state().draw_list().canvases.len(), 2);
    game.tick(8);
    assert_eq!(game.run().state().draw_list().canvases.len(), 1);
    assert_eq!(text_on_sign(&game), "1");
}

#[test]
fn bad_canvases_are_refused() {
    let cases = [
        ("draw.new_canvas('a', { size = vec(4096, 1) })", "whole pixels from 1 to 2048"),
        ("draw.new_canvas('a', { size = vec(1.5, 1) })", "whole pixels"),
        ("for i = 1, 33 do draw.new_canvas('a' .. i) end", "32 canvases"),
        ("for i = 1, 5 do camera.show_on(draw.new_canvas('a' .. i), {}) end", "4 canvases with a camera"),
        ("draw.on_canvas(draw.new_canvas('a'))", "handler of the \"draw\" event"),
        ("camera.show_on('a', {})", "what draw.new_canvas returned"),
    ];
    for (statement, cause) in cases {
        let folder = Folder::with_game(&format!("events.on('tick', function() {statement} end)"));
        folder.moonrail("run g --ticks 1").fails(1, &["main.lua:1", cause]);
    }
}

fn with_resolution(main: &str, resolution: &str) -> Folder {
    let folder = Folder::with_game(main);
    folder.replace("g/mod.json", "{", &format!("{{\"resolution\": {resolution}, "));
    folder
}

#[test]
fn a_fixed_resolution_gives_the_canvas_its_shape_and_follows_an_edit() {
    let mut game = Game::open(with_resolution("", "[160, 120]"), &[]);
    assert_eq!(game.tick(1).run().state().draw_list().canvas, Vec2::new(1280.0, 960.0));
    game.edit_in("g/mod.json", "160", "240");
    assert_eq!(game.tick(1).run().state().draw_list().canvas, Vec2::new(1440.0, 720.0));
    with_resolution("", "[8, 8]").moonrail("run g").fails(1, &["mod.json:1", "resolution", "16 to 2048"]);
}

#[test]
fn the_pointer_is_placed_within_a_fixed_picture() {
    let main = "events.on('tick', function()
      if game.tick() == 1 then print('ready') end
      print('at', math.round(input.pointer().x), math.round(input.pointer().y))
    end)";
    let Some(desk) = Desk::new(with_resolution(main, "[200, 200]")) else { return };
    let mut window = Running::start(&mut desk.command("play g"));
    window.wait_for("ready");
    // The picture is 600 pixels a side, from 340 and 60.
    desk.send("mousemove 490 360");
    window.wait_for("at\t320\t640");
}
