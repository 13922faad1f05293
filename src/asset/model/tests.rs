use super::*;
use base64::Engine;
use glam::Vec3;
use serde_json::{Value, json};

const TRIANGLE: [Vec3; 3] = [Vec3::ZERO, Vec3::X, Vec3::Y];

fn decode(bytes: &[u8]) -> Result<Model, String> {
    super::decode(bytes, &Companions::new())
}

fn triangle() -> Value {
    let data = base64::engine::general_purpose::STANDARD.encode(bytemuck::cast_slice(&TRIANGLE));
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"translation": [0, 0, 5], "children": [1]}, {"scale": [-2, 1, 1], "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{
            "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 1]},
            "extensions": {"KHR_materials_unlit": {}},
        }],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri": format!("data:application/octet-stream;base64,{data}")}],
    })
}

fn binary_triangle() -> Vec<u8> {
    let mut json = triangle();
    json["buffers"] = json!([{"byteLength": 36}]);
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    let bin = Some(bytemuck::cast_slice(&TRIANGLE).into());
    gltf::Glb { header, json: json.to_string().into_bytes().into(), bin }.to_vec().unwrap()
}

fn error_with(pointer: &str, value: Value) -> String {
    let mut json = triangle();
    *json.pointer_mut(pointer).unwrap() = value;
    decode(json.to_string().as_bytes()).unwrap_err()
}

#[test]
fn nodes_and_materials_are_baked_into_the_mesh() {
    for bytes in [triangle().to_string().into_bytes(), binary_triangle()] {
        let part = &decode(&bytes).unwrap().parts[0];
        assert_eq!(part.mesh.points, [[0.0, 0.0, 5.0], [-2.0, 0.0, 5.0], [0.0, 1.0, 5.0]].map(Vec3::from));
        assert_eq!(part.mesh.triangles, [[0, 2, 1]], "a mirrored triangle still faces outward");
        assert_eq!(part.mesh.colors[0], Color([255, 188, 0, 255]));
        assert_eq!(part.glow, 1.0);
    }
}

#[test]
fn a_damaged_model_says_what_is_wrong() {
    assert!(error_with("/buffers/0/uri", json!("ship.bin")).contains("the file \"ship.bin\""));
    assert!(error_with("/nodes/0/children", json!([0])).contains("nested more than 64 deep"));
    assert_eq!(error_with("/accessors/0/count", json!(4)), "accessor 0 runs past the end of its data");
    assert_eq!(error_with("/meshes/0/primitives/0/attributes/POSITION", json!(7)), "the model has no accessor 7");
    assert!(error_with("/scenes/0/nodes", json!("none")).contains("scenes[0].nodes"));
}

#[test]
fn no_cut_or_changed_byte_panics() {
    let whole = binary_triangle();
    for at in 0..whole.len() {
        assert!(decode(&whole[..at]).is_err());
        for byte in [0, b'1', b'9', 255] {
            let mut changed = whole.clone();
            changed[at] = byte;
            let _ = decode(&changed);
        }
    }
}
