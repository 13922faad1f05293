//! The window's picture, as a file.

use super::gpu::with_context;
use crate::store::write_atomically;
use crate::window::display::window_pixels;
use image::{DynamicImage, ImageFormat, RgbaImage};
use macroquad::miniquad::gl;
use std::io::Cursor;
use std::path::Path;

/// What this frame has drawn so far, so call it before `next_frame`. Its alpha means nothing.
pub fn read_window() -> RgbaImage {
    let size = window_pixels().as_uvec2();
    let mut pixels = RgbaImage::new(size.x, size.y);
    // SAFETY: the context is current, and the image has room for exactly these pixels, with no padding.
    with_context(|_| unsafe {
        gl::glReadPixels(
            0,
            0,
            size.x as i32,
            size.y as i32,
            gl::GL_RGBA,
            gl::GL_UNSIGNED_BYTE,
            pixels.as_mut_ptr().cast(),
        );
    });
    image::imageops::flip_vertical_in_place(&mut pixels);
    pixels
}

/// Writes what `read_window` gives as an opaque PNG.
pub fn save_screenshot(path: &Path) -> Result<(), String> {
    let mut png = Cursor::new(Vec::new());
    let encoded = DynamicImage::from(read_window()).into_rgb8().write_to(&mut png, ImageFormat::Png);
    encoded.map_err(|error| format!("cannot write the screenshot {}: {error}", path.display()))?;
    write_atomically(path, png.get_ref())
}
