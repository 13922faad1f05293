//! One draw list at one moment, in one window.

use super::DrawOptions;
use crate::view::{Camera, DrawList};
use glam::{Affine2, Mat4, Vec2, Vec4Swizzles};

#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub list: &'a DrawList<'a>,
    /// How far through the tick, from 0 to 1.
    pub alpha: f32,
    /// In pixels.
    pub window: Vec2,
    pub options: DrawOptions<'a>,
}

impl Frame<'_> {
    pub(super) fn camera(&self) -> Camera {
        self.list.camera_before.mix(&self.list.camera, self.alpha)
    }

    /// A recording's canvas can differ in shape from the window. It is then centred, and the world fills the rest.
    pub(super) fn canvas_to_pixels(&self) -> Affine2 {
        let canvas = self.list.canvas;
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
        Affine2::from_translation(half)
            * Affine2::from_scale(Vec2::new(half.x, -half.y))
            * Affine2::from_cols(matrix.x_axis.xy(), matrix.y_axis.xy(), matrix.w_axis.xy())
    }
}
