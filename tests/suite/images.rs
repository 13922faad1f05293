//! Pictures as cameras save them.

use crate::support::Folder;
use image::{ImageEncoder, Rgb, RgbImage};
use moonrail::asset::Asset;

/// A JPEG that is stored 64 wide and 32 high, blue with a red square at the top left.
pub fn photograph(orientation: u8) -> Vec<u8> {
    let pixels = RgbImage::from_fn(64, 32, |x, y| Rgb(if x < 16 && y < 16 { [255, 0, 0] } else { [0, 0, 255] }));
    let tiff_header = b"II*\0\x08\0\0\0";
    let one_entry = [1, 0, 0x12, 0x01, 3, 0, 1, 0, 0, 0, orientation, 0, 0, 0, 0, 0, 0, 0];
    let mut bytes = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata([&tiff_header[..], &one_entry].concat()).unwrap();
    encoder.encode_image(&pixels).unwrap();
    bytes
}

fn red_corners(image: &image::RgbaImage) -> Vec<&'static str> {
    let right = image.width() - 3;
    let bottom = image.height() - 3;
    let corners =
        [("top left", 2, 2), ("top right", right, 2), ("bottom left", 2, bottom), ("bottom right", right, bottom)];
    corners.into_iter().filter(|&(_, x, y)| image[(x, y)][0] > 200).map(|(name, ..)| name).collect()
}

#[test]
fn a_jpeg_is_turned_as_its_exif_orientation_says() {
    let cases = [
        (1, "64\t32", "top left"),
        (2, "64\t32", "top right"),
        (3, "64\t32", "bottom right"),
        (4, "64\t32", "bottom left"),
        (5, "32\t64", "top left"),
        (6, "32\t64", "top right"),
        (7, "32\t64", "bottom right"),
        (8, "32\t64", "bottom left"),
        (99, "64\t32", "top left"),
    ];
    let folder = Folder::with_game("print(draw.image_size('photo.jpg'))");
    for (orientation, size, corner) in cases {
        let bytes = photograph(orientation);
        assert_eq!(folder.write("g/photo.jpg", &bytes).printed(0), [size], "{orientation}");
        let image = Asset::new("g/photo.jpg".into(), bytes.into()).image().unwrap();
        assert_eq!(red_corners(&image), [corner], "{orientation}");
    }
}

#[test]
fn a_models_texture_stays_as_it_is_stored() {
    let texture = Asset::texture("image 0.png".into(), photograph(6).into());
    assert_eq!(texture.probe(), &Ok([64, 32]));
    assert_eq!(red_corners(&texture.image().unwrap()), ["top left"]);
    assert_ne!(texture.hash, Asset::new("g/photo.jpg".into(), photograph(6).into()).hash);
}
