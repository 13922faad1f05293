//! Text, as a quad for each glyph.

use super::atlas::{ATLAS_SIZE, Atlas};
use super::bounds::Bounds;
use super::commands::y_down_scale;
use super::triangles::{Paint, Triangles, premultiplied};
use crate::asset::Asset;
use crate::view::text::for_each_glyph;
use crate::view::{Layer, Text};
use glam::{Affine2, Vec2};
use std::sync::Arc;

/// In pixels to the em. Up to this size, text on the canvas is rasterised at the size that it is drawn at.
const MAX_EXACT_SIZE: f32 = 48.0;
/// Other text is scaled down from one of a few sizes, so that zooming does not fill the atlas.
const SIZES_PER_DOUBLING: f32 = 3.0;
const MIN_RASTER_SIZE: f32 = 4.0;
const MAX_RASTER_SIZE: f32 = 256.0;
/// A glyph of an exact size is rasterised at this many subpixel positions along x.
const SHIFTS_PER_PIXEL: f32 = 3.0;

pub fn add_text(
    out: &mut Triangles,
    atlas: &mut Atlas,
    to_pixels: Affine2,
    layer: Layer,
    text: &Text,
    fallback_fonts: &[Arc<Asset>],
) {
    let transform = to_pixels * Affine2::from_scale_angle_translation(y_down_scale(to_pixels), 0.0, text.position);
    let pixel_size = text.size * transform.matrix2.y_axis.length();
    if pixel_size < 1.0 || text.color.alpha() == 0 {
        return;
    }
    let is_upright = transform.matrix2.x_axis.y == 0.0 && transform.matrix2.x_axis.x > 0.0;
    let exact = pixel_size <= MAX_EXACT_SIZE && is_upright && !matches!(layer, Layer::World(_));
    let raster_size = if exact {
        (pixel_size * 2.0).round() / 2.0
    } else {
        let doublings = (pixel_size.log2() * SIZES_PER_DOUBLING).ceil() / SIZES_PER_DOUBLING;
        doublings.exp2().clamp(MIN_RASTER_SIZE, MAX_RASTER_SIZE)
    };
    let color = premultiplied(text.color, false);
    out.set_paint(Paint::Glyphs);
    for_each_glyph(text, fallback_fonts, |glyph| {
        let origin = transform.transform_point2(glyph.offset);
        if !out.is_in_view(origin, Vec2::splat(pixel_size * 2.0)) {
            return;
        }
        let raster_to_pixels;
        let shift;
        if exact {
            let subpixels = (origin.x * SHIFTS_PER_PIXEL).round();
            let whole_pixels = Vec2::new(subpixels.div_euclid(SHIFTS_PER_PIXEL), origin.y.round());
            raster_to_pixels = Affine2::from_translation(whole_pixels);
            shift = subpixels.rem_euclid(SHIFTS_PER_PIXEL).abs() / SHIFTS_PER_PIXEL;
        } else {
            raster_to_pixels = Affine2::from_mat2_translation(transform.matrix2 * (text.size / raster_size), origin);
            shift = 0.0;
        }
        let Some(region) = atlas.region(&glyph, raster_size, shift) else { return };
        let half_size = region.size / 2.0;
        let quad = Affine2::from_scale_angle_translation(half_size, 0.0, region.offset + half_size);
        let uvs =
            Bounds { min: region.corner / ATLAS_SIZE as f32, max: (region.corner + region.size) / ATLAS_SIZE as f32 };
        out.textured_quad(raster_to_pixels * quad, uvs, color);
    });
}
