//! One draw list at one moment, in one window.

use super::DrawOptions;
use crate::view::{Camera, DrawList, Rect};
use glam::{Affine2, Mat4, UVec2, Vec2, Vec4Swizzles};

#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub list: &'a DrawList<'a>,
    /// How far through the tick, from 0 to 1.
    pub alpha: f32,
    /// In pixels.
    pub window: Vec2,
    pub options: DrawOptions<'a>,
}

/// Where a window shows a game of a fixed resolution: in its middle, and as many whole times as large as fits.
pub fn fixed_picture(resolution: UVec2, window: Vec2) -> Rect {
    let fitting = (window / resolution.as_vec2()).min_element();
    let scale = if fitting < 1.0 { fitting } else { fitting.floor() };
    let size = (resolution.as_vec2() * scale).round().max(Vec2::ONE);
    Rect { corner: ((window - size) / 2.0).floor(), size }
}

impl Frame<'_> {
    pub(super) fn camera(&self) -> Camera {
        self.list.camera_before.mix(&self.list.camera, self.alpha)
    }

    /// A recording's canvas can differ in shape from the window. It is then centred, and the world fills the rest.
    pub(super) fn canvas_to_pixels(&self) -> Affine2 {
        let canvas = self.list.canvas;
        if let Some(resolution) = self.list.resolution {
            let picture = fixed_picture(resolution, self.window);
            return Affine2::from_scale_angle_translation(picture.size / canvas, 0.0, picture.corner);
        }
        let scale = (self.window / canvas).min_element();
        let margin = self.window - canvas * scale;
        if margin.max_element() <= scale.max(1.0) * 2.0 {
            // The margin only comes from rounding the canvas to whole units.
            return Affine2::from_scale(self.window / canvas);
        }
        Affine2::from_translation((margin / 2.0).round()) * Affine2::from_scale(Vec2::splat(scale))
    }

    pub(super) fn world_to_clip(&self, camera: &Camera) -> Mat4 {
        let covered = self.canvas_to_pixels().transform_vector2(self.list.canvas) / self.window;
        Mat4::from_scale(covered.extend(1.0)) * camera.matrix(self.list.three_dimensional, self.list.canvas)
    }

    /// For a 2D world.
    pub(super) fn world_to_pixels(&self) -> Affine2 {
        let matrix = self.world_to_clip(&self.camera());
        let half = self.window / 2.0;
        let mut to_pixels = Affine2::from_translation(half)
            * Affine2::from_scale(Vec2::new(half.x, -half.y))
            * Affine2::from_cols(matrix.x_axis.xy(), matrix.y_axis.xy(), matrix.w_axis.xy());
        if self.options.snaps {
            to_pixels.translation = to_pixels.translation.round();
        }
        to_pixels
    }
}
