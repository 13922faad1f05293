//! What a mod can do to another package's data and assets with files alone.

use crate::support::{Folder, Game, project};
use moonrail::view::Item;

const KINDS: &str = r#"{"list": [1, 2], "kinds": {"rock": {"weight": 1, "image": "a"}, "tree": {"weight": 2}}}"#;

/// The game `g` prints `expression`, in which `d` is its data, and the mod `m` has this patch.
fn patched(expression: &str, patch: &str) -> Folder {
    let folder = Folder::with_game(&format!("local d = data.g.d print({expression})"));
    folder.manifest("g", r#""kind": "game", "required_fields": {"d.kinds": ["weight"]}"#);
    folder.write("g/data/d.json", KINDS).add_mod("m", "").write("m/patches/g/d.json", patch);
    folder
}

#[test]
fn a_patch_adds_fields_and_appends_to_lists_when_it_says_so() {
    let patch = r#"{"$add": {"mine": {"a": 5}}, "list": {"$append": [3]}, "kinds": {"rock": {"$add": {"height": 7}}}}"#;
    let folder = patched("d.mine.a, d.mine.b, table.concat(d.list), d.kinds.rock.height, d.kinds.rock.weight", patch);
    folder.add_mod("n", "").write("n/patches/g/d.json", r#"{"list": {"$append": [4]}, "$add": {"mine": {"b": 6}}}"#);
    assert_eq!(folder.moonrail("run g --mod m --mod n --ticks 1").ok().lines(), ["5\t6\t1234\t7\t1"]);
}

#[test]
fn a_mistake_in_a_patch_names_the_file_and_the_field() {
    for (patch, cause) in [
        (r#"{"lisst": {"$append": [3]}}"#, r#"did you mean "list"?"#),
        (r#"{"mine": 1}"#, r#"a field of your own goes inside "$add""#),
        (r#"{"list": {"$append": ["x"]}}"#, "list: expected a number, got a string"),
        (r#"{"list": {"$append": 3}}"#, r#"list: expected {"$append": […]}"#),
        (r#"{"kinds": {"$append": []}}"#, "needs an array to add to, and this is an object"),
        (r#"{"$add": {"list": 3}}"#, "list: expected an array, got a number"),
        (r#"{"kinds": {"cactus": {"image": "b"}}}"#, r#"kinds.cactus: the field "weight" is missing"#),
        (r#"{"kinds": {"rock": {"weight": null}}}"#, r#"kinds.rock: the field "weight" is missing"#),
        (r#"{"kinds": {"rock": {"image": "assets/none.png"}}}"#, r#"unknown asset "assets/none.png""#),
    ] {
        patched("1", patch).moonrail("run g --mod m --ticks 1").fails(1, &["m/patches/g/d.json:1: ", cause]);
    }
}

#[test]
fn a_new_material_without_a_length_is_refused_at_load() {
    let folder = Folder::new();
    let material = r#"{"rope": {"name": "Rope", "order": 4, "cost_factor": 1}}"#;
    folder.manifest("m", r#""depends": {"puente": "*"}"#).write("m/patches/puente/materials.json", material);
    folder.moonrail("check m").fails(1, &[r#"materials.json:1: rope: the field "max_length" is missing"#]);
}

fn png(width: u32) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbaImage::new(width, 1).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

#[test]
fn an_asset_path_in_a_patch_means_the_mods_own_file() {
    let folder = patched("(draw.image_size(d.kinds.rock.image))", r#"{"kinds": {"rock": {"image": "assets/a.png"}}}"#);
    folder.write("g/assets/a.png", png(1)).write("m/assets/a.png", png(2));
    assert_eq!(folder.moonrail("run g --mod m --ticks 1").ok().lines(), ["2"]);
}

fn reskinned(main: &str) -> Folder {
    let folder = Folder::with_game(main);
    folder.write("g/assets/a.png", png(1));
    for (id, width) in [("m", 2), ("n", 3)] {
        folder.manifest(id, r#""depends": {"g": "*"}"#).write(&format!("{id}/overrides/g/assets/a.png"), png(width));
    }
    folder
}

#[test]
fn the_last_override_wins_and_a_recording_of_it_verifies() {
    let folder = reskinned("events.on('tick', function() game.set_result({ draw.image_size('assets/a.png') }) end)");
    assert_eq!(folder.moonrail("run g --mod m --ticks 2").ok().json()["result"][0], 2);
    assert_eq!(folder.moonrail("run g --mod n --mod m --ticks 2 --record r").ok().json()["result"][0], 3);
    assert_eq!(folder.moonrail("replay r --verify").ok().json()["result"][0], 3);
}

#[test]
fn an_override_is_reloaded_and_taken_away_live() {
    let folder = reskinned(
        "events.on('start', function() world.spawn({ look = { image = 'assets/a.png' } }) end)
         events.on('draw', function() draw.image('assets/a.png', 0, 0) end)",
    );
    let mut game = Game::open(folder, &["m"]);
    let shown = |game: &mut Game| {
        let list = game.tick(1).run().state().draw_list();
        let Item::Image { sprite, .. } = &list.commands[0].item else { panic!("no image was drawn") };
        let looks = list.entities.appearances.iter().find_map(|appearance| appearance.looks.as_ref()).unwrap();
        [&sprite.image, &looks[0].sprite.as_ref().unwrap().image].map(|image| image.image().unwrap().width())
    };
    assert_eq!(shown(&mut game), [2, 2]);
    game.folder.write("m/overrides/g/assets/a.png", png(5));
    assert_eq!(shown(game.reloaded()), [5, 5]);
    std::fs::remove_file(game.folder.path("m/overrides/g/assets/a.png")).unwrap();
    assert_eq!(shown(game.reloaded()), [1, 1]);
}

#[test]
fn models_sounds_and_fonts_are_overridden_too() {
    let folder = Folder::new();
    folder.manifest("m", r#""depends": {"space_cowboy": "*"}"#);
    let bundled = |path: &str| std::fs::read(project(path)).unwrap();
    let files = [
        ("assets/models/hat.glb", bundled("scripts/space_cowboy/assets/models/moon.glb")),
        ("assets/sounds/gate.wav", bundled("mods/shields/assets/pickup.wav")),
        ("assets/fonts/saloon.ttf", bundled("src/view/font.ttf")),
    ];
    for (path, bytes) in &files {
        folder.write(&format!("m/overrides/space_cowboy/{path}"), bytes);
    }
    let mods = vec![folder.path("m").display().to_string()];
    let mut game =
        Game::launch(folder, moonrail::session::Launch { game: "space_cowboy".into(), mods, ..Default::default() });
    let content = &game.tick(2).run().state().content;
    for (path, bytes) in &files {
        assert!(*content.find("space_cowboy").unwrap().asset(path).unwrap().bytes == **bytes, "{path}");
    }
}

#[test]
fn a_faulty_override_sets_its_mod_aside() {
    for (path, bytes, cause) in [
        ("overrides/g/assets/aa.png", png(1), r#"did you mean "assets/a.png"?"#),
        ("overrides/g/assets/a.png", b"text".to_vec(), "expected a PNG or JPEG"),
        ("overrides/assets/a.png", png(1), "expected overrides/PACKAGE/assets/"),
    ] {
        let folder = reskinned("print((draw.image_size('assets/a.png')))");
        folder.write(&format!("n/{path}"), bytes);
        let output = folder.moonrail("run g --mod m --mod n --ticks 1").fails(1, &[&format!("n/{path}: "), cause]);
        assert_eq!(output.lines(), ["2"]);
    }
}
