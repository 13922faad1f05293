//! `lib.tilemap`, beyond what its specs in `tests/specs/tiles` can see.

use crate::desk::Desk;
use crate::support::{Folder, Game, finish, project};

fn cave() -> Folder {
    let folder = Folder::new();
    folder.manifest("g", r#""kind": "game", "depends": {"lib": "*"}"#);
    for name in ["main.lua", "cave.lua", "assets/tiles.png", "files/tiles.tsj", "files/maps/cave.tmj"] {
        folder.write(&format!("g/{name}"), std::fs::read(project(&format!("tests/specs/tiles/{name}"))).unwrap());
    }
    folder
}

#[test]
fn saving_a_map_or_its_tileset_builds_it_again() {
    let mut game = Game::open(cave(), &[]);
    let is_solid = "physics.raycast(vec(5, 9), vec(0, -1), 20) ~= nil";
    assert_eq!(game.tick(2).eval(is_solid), "true");
    let count = game.eval("world.count()");
    game.edit_in("g/files/maps/cave.tmj", r#""value": true"#, r#""value": false"#);
    assert_eq!(game.tick(1).eval(is_solid), "false");
    game.edit_in("g/files/tiles.tsj", r#""value": 3"#, r#""value": 40"#);
    assert_eq!(game.tick(1).eval("require('cave').map.objects[2].tile.properties.hardness"), "40");
    assert_eq!(game.eval("world.count()"), count);
}

#[test]
fn what_is_not_supported_is_named() {
    for (file, from, to, message) in [
        ("maps/cave.tmj", "orthogonal", "isometric", "cave.tmj: the map must be orthogonal"),
        ("maps/cave.tmj", "tiles.tsj", "tiles.tsx", "as JSON (.tsj)"),
        ("tiles.tsj", r#""spacing": 0"#, r#""spacing": 1"#, "tiles.tsj: tiles must fill their image"),
    ] {
        let output = cave().replace(&format!("g/files/{file}"), from, to).moonrail("run g --ticks 1");
        assert!(output.status != 0 && output.err.contains(message), "{}", output.err);
    }
}

#[test]
fn tiles_are_drawn_flipped_and_animated() {
    let Some(desk) = Desk::new(cave()) else { return };
    let main = desk.folder.read("g/main.lua");
    // The top row of the layer "paint" then starts at the screen's middle, with 40 pixels to a cell.
    let aim = "events.on('start', function() camera.set({ position = vec(-10, 3), height = 18 }) end)";
    desk.folder.write("g/main.lua", main + aim);
    let [red, green, blue, white] = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255; 3]];
    for (ticks, animated) in [(3, [0, 255, 255]), (40, [255, 0, 255])] {
        finish(&mut desk.command(&format!("play g --ticks {ticks} --screenshot s.png"))).ok();
        let shot = image::open(desk.folder.path("s.png")).unwrap().into_rgb8();
        let top_of = |cell: u32| [10, 30].map(|x| shot[(640 + 40 * cell + x, 370)].0);
        // By Tiled's three flags, counted up: across the diagonal, upside down, and mirrored.
        let plain = [[red, green], [red, blue], [blue, white], [green, white]];
        let mirrored = plain.map(|[left, right]| [right, left]);
        assert_eq!(Vec::from_iter((0..8).map(top_of)), [plain, mirrored].concat());
        assert_eq!(top_of(8), [animated; 2]);
    }
}
