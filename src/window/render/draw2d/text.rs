//! Text, as pictures of glyphs.

use super::atlas::{Atlas, SIDE};
use super::commands::upright;
use super::triangles::{Paint, Triangles, premultiplied};
use crate::view::text::for_each_glyph;
use crate::view::{Layer, Text};
use glam::{Affine2, Vec2};

/// In pixels to the em. Up to this size, text on the canvas is rasterised for the very pixels that it covers.
const MAX_EXACT_SIZE: f32 = 48.0;
/// Other text is scaled down from one of a few sizes, so that zooming does not fill the atlas.
const SIZES_PER_DOUBLING: f32 = 3.0;
const RASTER_SIZES: [f32; 2] = [4.0, 256.0];
const SHIFTS_PER_PIXEL: f32 = 3.0;

pub fn add_text(out: &mut Triangles, atlas: &mut Atlas, to_pixels: Affine2, layer: Layer, text: &Text) {
    let place = to_pixels * Affine2::from_scale_angle_translation(upright(to_pixels), 0.0, text.position);
    let pixels = text.size * place.matrix2.y_axis.length();
    if pixels < 1.0 || text.color.0[3] == 0 {
        return;
    }
    let exact = pixels <= MAX_EXACT_SIZE && !matches!(layer, Layer::World(_));
    let raster_size = if exact {
        (pixels * 2.0).round() / 2.0
    } else {
        ((pixels.log2() * SIZES_PER_DOUBLING).ceil() / SIZES_PER_DOUBLING)
            .exp2()
            .clamp(RASTER_SIZES[0], RASTER_SIZES[1])
    };
    let color = premultiplied(text.color, false);
    out.paint(Paint::Glyphs);
    for_each_glyph(text, |glyph| {
        let origin = place.transform_point2(glyph.offset);
        if !out.shows(origin, Vec2::splat(pixels * 2.0)) {
            return;
        }
        let (from_raster, shift) = if exact {
            let x = (origin.x * SHIFTS_PER_PIXEL).round();
            let whole = Vec2::new(x.div_euclid(SHIFTS_PER_PIXEL), origin.y.round());
            (Affine2::from_translation(whole), x.rem_euclid(SHIFTS_PER_PIXEL).abs() / SHIFTS_PER_PIXEL)
        } else {
            (Affine2::from_mat2_translation(place.matrix2 * (text.size / raster_size), origin), 0.0)
        };
        if let Some(slot) = atlas.slot(&glyph, raster_size, shift) {
            let picture = Affine2::from_scale_angle_translation(slot.size / 2.0, 0.0, slot.offset + slot.size / 2.0);
            out.picture(
                from_raster * picture,
                [slot.corner, slot.corner + slot.size].map(|at| at / SIDE as f32),
                color,
            );
        }
    });
}
