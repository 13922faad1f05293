//! `lib.tilemap`, beyond what its specs in `tests/specs/tiles` can see.

use crate::desk::Desk;
use crate::support::{Folder, Game, finish, project};

fn cave() -> Folder {
    let folder = Folder::new();
    folder.manifest("g", r#""kind": "game", "depends": {"lib": "*"}"#);
    let specs = project("tests/specs/tiles");
    for entry in walkdir::WalkDir::new(&specs).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        let name = entry.path().strip_prefix(&specs).unwrap().display().to_string();
        if name != "mod.json" {
            folder.write(&format!("g/{name}"), std::fs::read(entry.path()).unwrap());
        }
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

fn with_map(name: &str) -> Folder {
    let folder = cave();
    folder.replace("g/main.lua", "cave.tmj", name);
    folder
}

#[test]
fn saving_a_template_or_a_level_of_its_own_file_tells_the_game() {
    let listen =
        "events.on('lib.map_rebuilt', function(map) print(map.width, map.objects[1] and map.objects[1].name) end)";
    let folder = with_map("endless.tmx");
    folder.write("g/main.lua", folder.read("g/main.lua") + listen);
    let mut game = Game::open(folder, &[]);
    game.tick(2).eval("require('lib.tilemap').spawn('files/maps/castle.ldtk', nil, {level = 'Yard'}) return");
    assert_eq!(game.edit_in("g/files/crate.tx", r#"name="crate""#, r#"name="chest""#).printed(), "64\tchest");
    assert_eq!(game.edit_in("g/files/maps/castle/Yard.ldtkl", r#""pxWid": 16"#, r#""pxWid": 40"#).printed(), "5\tnil");
}

#[test]
fn a_map_that_is_saved_broken_leaves_the_old_one_standing() {
    let mut game = Game::open(with_map("endless.tmx"), &[]);
    let count = game.tick(2).eval("world.count()");
    game.folder.replace("g/files/maps/endless.tmx", "5,6,7,0", "5,6,70,0");
    game.wait_until(|session, _| session.bad_save.is_some());
    let fault = game.session.bad_save.as_ref().unwrap().to_string();
    let message = r#"g/files/maps/endless.tmx: layer "world": layer "ground": no tileset has a tile 70"#;
    assert!(fault.ends_with(message) && !fault.contains(".lua"), "{fault}");
    assert_eq!(game.tick(2).eval("world.count()"), count);
}

#[test]
fn a_broken_map_is_shown_at_the_line_that_spawns_it() {
    let folder = cave();
    folder.replace("g/files/maps/cave.tmj", "orthogonal", "isometric");
    let place = "g/main.lua:5: g/files/maps/cave.tmj: the map must be orthogonal";
    folder.moonrail("run g --ticks 1").fails(1, &[place, "5 |   cave.map = tilemap.spawn("]);
}

#[test]
fn what_is_damaged_or_not_supported_is_named() {
    for (map, file, from, to, message) in [
        ("cave.tmj", "maps/cave.tmj", "orthogonal", "isometric", "cave.tmj: the map must be orthogonal"),
        ("cave.tmj", "maps/cave.tmj", "../tiles.tsj", "../../../tiles.tsj", "lies outside the package"),
        ("cave.tmj", "maps/cave.tmj", r#""height": 3"#, r#""height": 4"#, "expected 20 by 4 cells, got 60"),
        ("cave.tmj", "tiles.tsj", r#""spacing": 0"#, r#""spacing": 1"#, "is smaller than the tileset says"),
        ("cave.tmj", "tiles.tsj", r#""polygon""#, r#""polyline""#, "tile 1: a collision shape must be closed"),
        ("endless.tmx", "tiles.tsx", "<image ", r#"<image trans="ff00ff" "#, "tiles.tsx: a transparent colour"),
        ("endless.tmx", "maps/endless.tmx", "</group>", "", "endless.tmx:41: "),
        ("endless.tmx", "maps/endless.tmx", r#"offsetx="8""#, r#"offsetx="a""#, "endless.tmx:9: offsetx: expected a"),
        ("endless.tmx", "maps/endless.tmx", r#"offsetx="8""#, r#"mode="screen""#, r#"the blend mode "screen""#),
        ("encodings.tmx", "maps/encodings.tmx", r#""zlib">eJ"#, r#""zlib">AA"#, r#"layer "zlib": files.unpack: the"#),
        ("castle.ldtk", "maps/castle.ldtk", "tiles.png", "tiles.aseprite", "export the image as PNG"),
    ] {
        with_map(map).replace(&format!("g/files/{file}"), from, to).moonrail("run g --ticks 1").fails(1, &[message]);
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
