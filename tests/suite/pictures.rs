//! The scenes in `tests/pictures/`, drawn in a real window and compared with their reference pictures.
//! `UPDATE_PICTURES=1 cargo test --test suite pictures` writes the references anew.

use crate::desk::Desk;
use crate::support::{Folder, finish, project};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{GrayImage, Luma, Rgb, RgbImage};
use std::path::Path;

/// A pixel counts as changed if a channel is off by more than this. Drivers round and filter a little differently.
const CHANNEL_TOLERANCE: u8 = 8;
/// Drivers also disagree about a few pixels on edges. The smallest thing in a scene covers more than this.
const MAX_CHANGED_PIXELS: usize = 30;

/// At half the window's size, which keeps the files small and evens out differences on edges.
fn render(desk: &Desk, game: &Path) -> RgbImage {
    // The automatic quality would follow the machine's speed, and not every driver has the high one's multisampling.
    desk.folder.write("home/settings.json", r#"{"format": 1, "preferences": {"quality": "medium"}}"#);
    let mut command = desk.command("play --seed 1 --ticks 2 --screenshot screenshot.png");
    finish(command.arg(game)).ok();
    let screenshot = image::open(desk.folder.path("screenshot.png")).unwrap().into_rgb8();
    image::imageops::thumbnail(&screenshot, screenshot.width() / 2, screenshot.height() / 2)
}

fn save_compressed(picture: &RgbImage, path: &Path) {
    let file = std::fs::File::create(path).unwrap();
    let encoder = PngEncoder::new_with_quality(file, CompressionType::Best, FilterType::Adaptive);
    picture.write_with_encoder(encoder).unwrap();
}

fn has_changed(expected: Rgb<u8>, actual: Rgb<u8>) -> bool {
    (0..3).any(|channel| expected[channel].abs_diff(actual[channel]) > CHANNEL_TOLERANCE)
}

/// White where a pixel has changed, and black elsewhere.
fn change_mask(expected: &RgbImage, actual: &RgbImage) -> GrayImage {
    GrayImage::from_fn(actual.width(), actual.height(), |x, y| {
        if has_changed(expected[(x, y)], actual[(x, y)]) { Luma([255]) } else { Luma([0]) }
    })
}

fn assert_matches_reference(scene: &str) {
    assert_game_matches_reference(&project("tests/pictures").join(scene), scene);
}

/// For the 3D scene `scene`, run as a 2D game.
fn assert_matches_flat_reference(scene: &str) {
    let copy = Folder::new();
    let original = project("tests/pictures").join(scene);
    for file in walkdir::WalkDir::new(&original).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        let name = file.path().strip_prefix(&original).unwrap().to_str().unwrap();
        copy.write(&format!("g/{name}"), std::fs::read(file.path()).unwrap());
    }
    copy.replace("g/mod.json", r#""dimensions": 3"#, r#""dimensions": 2"#);
    assert_game_matches_reference(&copy.path("g"), &format!("{scene}-2d"));
}

fn assert_game_matches_reference(game: &Path, scene: &str) {
    let Some(desk) = Desk::new(Folder::new()) else { return };
    let actual = render(&desk, game);
    let reference_path = project(&format!("tests/pictures/{scene}.png"));
    if std::env::var_os("UPDATE_PICTURES").is_some() {
        save_compressed(&actual, &reference_path);
    }
    let expected = image::open(&reference_path).unwrap().into_rgb8();
    assert_eq!(actual.dimensions(), expected.dimensions());

    let mask = change_mask(&expected, &actual);
    let changed = mask.pixels().filter(|pixel| pixel[0] != 0).count();
    if changed > MAX_CHANGED_PIXELS {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let actual_path = folder.join(format!("{scene}-actual.png"));
        let mask_path = folder.join(format!("{scene}-changes.png"));
        std::fs::create_dir_all(folder).unwrap();
        actual.save(&actual_path).unwrap();
        mask.save(&mask_path).unwrap();
        panic!(
            "{changed} pixels differ from {}, and at most {MAX_CHANGED_PIXELS} may.\n\
             The picture is {}, and {} marks the changes.\n\
             If they are meant, run `UPDATE_PICTURES=1 cargo test --test suite pictures`.",
            reference_path.display(),
            actual_path.display(),
            mask_path.display(),
        );
    }
}

#[test]
fn the_2d_scene_matches_its_reference() {
    assert_matches_reference("2d");
}

#[test]
fn the_3d_scene_matches_its_reference() {
    assert_matches_reference("3d");
}

#[test]
fn a_models_materials_and_poses_match_their_references() {
    assert_matches_reference("materials");
    assert_matches_flat_reference("materials");
}

#[test]
fn lights_shadows_and_textured_meshes_match_their_reference() {
    assert_matches_reference("lights");
}

#[test]
fn sheets_panels_and_flashes_match_their_references() {
    assert_matches_reference("sprites");
    assert_matches_flat_reference("sprites");
}

#[test]
fn shaders_and_effects_match_their_references() {
    assert_matches_reference("shaders");
    assert_matches_flat_reference("shaders");
}

#[test]
fn canvases_and_second_cameras_match_their_references() {
    assert_matches_reference("canvases");
    assert_matches_flat_reference("canvases");
}

#[test]
fn a_fixed_resolution_matches_its_references() {
    assert_matches_reference("pixels");
    assert_matches_flat_reference("pixels");
}

#[test]
fn kept_meshes_and_mosaics_match_their_reference() {
    assert_matches_reference("kept");
}

#[test]
fn animated_models_match_their_references() {
    assert_matches_reference("poses");
    assert_matches_flat_reference("poses");
}

#[test]
fn text_in_other_scripts_matches_its_reference() {
    assert_matches_reference("text");
}
