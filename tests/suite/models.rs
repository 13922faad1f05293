//! glTF files as exporters write them, and colliders made from them.

use crate::support::{Folder, Game};
use moonrail::view::Shape;
use serde_json::{Value, json};

/// Prints how high the model's floor is.
const PROBING_GAME: &str = r#"
events.on("start", function()
  local model = "assets/floor.gltf"
  world.spawn({ look = { model = model }, collider = { model = model, concave = true } })
end)
events.on("tick", function()
  local _, _, point = physics.raycast(vec(0, 50, 0), vec(0, -1, 0), 100)
  print(math.round(point.y))
end)
"#;

fn floor_data(height: f32) -> Vec<u8> {
    let points = [[-5.0, height, 5.0], [5.0, height, 5.0], [0.0, height, -5.0]];
    [bytemuck::cast_slice(&points), &[0_u8, 1, 2, 0][..]].concat()
}

/// One level triangle. Its points are in view 0, and the bytes 0, 1 and 2 in view 1.
fn floor() -> Value {
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}, {"buffer": 0, "byteOffset": 36, "byteLength": 3}],
        "buffers": [{"byteLength": 40, "uri": "../assets/the%20data.bin"}],
    })
}

fn game_with(model: &Value) -> Folder {
    let folder = Folder::with_game(PROBING_GAME);
    folder.replace("g/mod.json", r#""kind""#, r#""dimensions": 3, "kind""#);
    folder.write("g/assets/floor.gltf", model.to_string()).write("g/assets/the data.bin", floor_data(2.0));
    folder
}

fn floor_height(edit: impl FnOnce(&mut Value)) -> String {
    let mut model = floor();
    edit(&mut model);
    game_with(&model).printed(2).pop().unwrap()
}

#[test]
fn a_sparse_accessor_replaces_elements() {
    let height = floor_height(|model| {
        model["accessors"][0] = json!({"componentType": 5126, "count": 3, "type": "VEC3", "sparse": {
            "count": 3, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 0},
        }});
    });
    assert_eq!(height, "2");
}

#[test]
fn a_nodes_morph_weights_come_before_its_meshs() {
    let morphed = |model: &mut Value| {
        model["meshes"][0]["primitives"][0]["targets"] = json!([{"POSITION": 0}]);
        model["meshes"][0]["weights"] = json!([0.5]);
    };
    assert_eq!(floor_height(morphed), "3");
    let height = floor_height(|model| {
        morphed(model);
        model["nodes"][0]["weights"] = json!([2]);
    });
    assert_eq!(height, "6");
}

#[test]
fn a_model_needs_no_scene_and_may_have_empty_ones() {
    assert_eq!(floor_height(|model| model["scenes"] = json!([])), "2");
    assert_eq!(floor_height(|model| model["scenes"] = json!([{}, {"nodes": [0]}])), "2");
}

#[test]
fn check_names_what_a_model_has_in_vain_and_no_file_that_it_uses() {
    let mut model = floor();
    assert_eq!(game_with(&model).moonrail("check g").ok().err, "");
    model["extensionsUsed"] = json!(["KHR_lights_punctual"]);
    model["materials"] = json!([{"normalTexture": {"index": 0}}]);
    let warnings = game_with(&model).moonrail("check g").ok().err;
    for part in ["floor.gltf", "the extension KHR_lights_punctual is ignored", "its normal maps are ignored"] {
        assert!(warnings.contains(part), "{part} is not in {warnings}");
    }
}

#[test]
fn a_model_reads_no_file_outside_its_package() {
    let mut model = floor();
    model["buffers"][0]["uri"] = json!("../../outside.bin");
    let folder = game_with(&model);
    folder.write("outside.bin", floor_data(1.0));
    folder.moonrail("check g").fails(1, &["floor.gltf", "refers to the file \"../../outside.bin\""]);
}

#[test]
fn saving_the_file_beside_a_model_changes_what_is_drawn() {
    let mut game = Game::open(game_with(&floor()), &[]);
    game.tick(1);
    game.folder.write("g/assets/the data.bin", floor_data(7.0));
    game.reloaded().tick(1);
    let list = game.run().state().draw_list();
    let looks = list.entities.appearances[0].looks.as_ref().unwrap();
    let Shape::Model(model) = &looks[0].shape else { panic!("the look is no model") };
    assert_eq!(model.model().unwrap().parts[0].mesh.points[0].y, 7.0);
}

#[test]
fn a_mod_overrides_the_file_beside_a_model() {
    let folder = game_with(&floor());
    folder.add_mod("m", "").write("m/overrides/g/assets/the data.bin", floor_data(4.0));
    assert_eq!(folder.moonrail("run g --mod m --ticks 2").ok().lines().last(), Some(&"4"));
}

#[test]
fn an_override_that_does_not_fit_the_model_is_the_mods_fault() {
    let folder = game_with(&floor());
    folder.add_mod("m", "").write("m/overrides/g/assets/the data.bin", "short");
    let cause = ["m/overrides/g/assets/the data.bin", "does not fit g/assets/floor.gltf"];
    assert_eq!(folder.moonrail("run g --mod m --ticks 2").fails(1, &cause).lines().last(), Some(&"2"));
}

#[test]
fn a_recording_verifies_without_the_buffer_that_a_mod_overrode() {
    let folder = game_with(&floor());
    folder.write(
        "g/main.lua",
        "events.on('start', function() world.spawn({ look = { model = 'assets/floor.gltf' } }) end)",
    );
    folder.add_mod("m", "").write("m/overrides/g/assets/the data.bin", floor_data(4.0));
    folder.moonrail("run g --mod m --ticks 2 --record run.replay").ok();
    std::fs::remove_dir_all(folder.path("m")).unwrap();
    folder.moonrail("replay run.replay --verify").ok();
}

#[test]
fn a_recording_keeps_a_posed_model_that_went_and_came_back() {
    let mut model = floor();
    model["nodes"][0]["name"] = json!("deck");
    let folder = game_with(&model);
    folder.write(
        "g/main.lua",
        "events.on('tick', function()
           if game.tick() % 2 == 1 then world.spawn({ look = { model = 'assets/floor.gltf' } }):set_pose({ node = 'deck' }) end
         end)",
    );
    let mut game = Game::open(folder, &[]);
    game.tick(1).edit_in("g/assets/floor.gltf", "2.0\"}", "2.0\" }");
    game.tick(1).edit_in("g/assets/floor.gltf", "2.0\" }", "2.0\"}").tick(2);
    game.folder.write("run.replay", game.session.recording().unwrap().to_bytes().unwrap());
    std::fs::remove_dir_all(game.folder.path("g")).unwrap();
    game.folder.moonrail("replay run.replay --verify").ok();
}

#[test]
fn a_recording_keeps_the_model_that_a_collider_was_made_from() {
    let folder = game_with(&floor());
    folder.replace("g/main.lua", "print(", "world.spawn({ position = vec(2, 5, 3), body = {}, collider = {} }) print(");
    folder.moonrail("run g --ticks 60 --record run.replay").ok();
    std::fs::remove_dir_all(folder.path("g")).unwrap();
    folder.moonrail("replay run.replay --verify").ok();
}

#[test]
fn a_pose_with_an_unknown_name_lists_the_known_ones() {
    let mut model = floor();
    model["nodes"][0]["name"] = json!("deck");
    model["animations"] = json!([{"name": "sway", "channels": [], "samplers": []}]);
    for (step, known) in
        [("animation = 'swya'", "sway"), ("node = 'dekc'", "deck"), ("time = 1", "expected an animation")]
    {
        let main = format!(
            "events.on('start', function() world.spawn({{ look = {{ model = 'assets/floor.gltf' }} }}):set_pose({{ {step} }}) end)"
        );
        game_with(&model).write("g/main.lua", main).moonrail("run g --ticks 1").fails(1, &["set_pose", known]);
    }
}
