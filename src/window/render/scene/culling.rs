//! What the camera can see, and where shadows fall.

use crate::color::Color;
use crate::view::Camera;
use crate::window::render::Frame;
use glam::{Mat4, Vec3, Vec4};

/// Shadows lie this far above the ground, in metres, to cover markings on it. Whatever is lower casts none.
const SHADOW_LIFT: f32 = 0.06;
/// A shadow is at most this many times as long as its caster is high.
const MAX_SHADOW_SLOPE: f32 = 12.0;
const MIN_SHADOW_PIXELS: f32 = 1.0;

#[derive(Clone, Copy, Default)]
pub struct Viewpoint {
    pub eye: Vec3,
    /// From positions relative to the eye.
    pub to_clip: Mat4,
    /// At a distance of one metre.
    pub pixels_per_metre: f32,
    /// Its rows are the normals of the frustum's four sides, so that one product tests them all.
    frustum_sides: Mat4,
}

impl Viewpoint {
    pub fn new(frame: &Frame) -> Self {
        let camera = frame.camera();
        let at_origin = Camera { position: Vec3::ZERO, target: camera.target - camera.position, ..camera };
        let to_clip = frame.world_to_clip(&at_origin);
        let [x, y, w] = [0, 1, 3].map(|row| to_clip.row(row).truncate());
        let [left, right, bottom, top] = [w + x, w - x, w + y, w - y].map(|side| side.normalize_or_zero().extend(0.0));
        Self {
            eye: camera.position,
            to_clip,
            pixels_per_metre: frame.window.y / 2.0 / (camera.fov / 2.0).tan(),
            frustum_sides: Mat4::from_cols(left, right, bottom, top).transpose(),
        }
    }

    /// Whether any of a ball is in view. `offset` is from the eye.
    #[inline(always)]
    pub fn sees(&self, offset: Vec3, radius: f32) -> bool {
        let inside = self.frustum_sides.x_axis * offset.x
            + self.frustum_sides.y_axis * offset.y
            + self.frustum_sides.z_axis * offset.z;
        inside.cmpge(Vec4::splat(-radius)).all()
    }
}

#[derive(Clone, Copy)]
pub struct ShadowPlane {
    pub height: f32,
    pub color: Color,
    /// The vector from a point that is one metre above the plane to its shadow.
    pub slant: Vec3,
    /// The length of `slant`, which is also the most that it stretches a ball.
    stretch: f32,
    /// Beyond this distance the fog hides shadows.
    range: f32,
}

impl ShadowPlane {
    pub fn new(frame: &Frame) -> Option<Self> {
        let environment = frame.list.environment;
        if !frame.options.quality.has_shadows() {
            return None;
        }
        let shadows = environment.shadows?.flat()?;
        let light = environment.sun.direction.try_normalize().filter(|light| light.y < 0.0)?;
        let slant = (light.with_y(0.0) / -light.y).clamp_length_max(MAX_SHADOW_SLOPE).with_y(-1.0);
        let range = environment.fog.map_or(Camera::FAR, |fog| fog.far);
        Some(Self { height: shadows.height + SHADOW_LIFT, color: shadows.color, slant, stretch: slant.length(), range })
    }

    /// Whether any of a ball's shadow is in view.
    #[inline(always)]
    pub fn shadow_is_in_view(&self, viewpoint: &Viewpoint, center: Vec3, radius: f32) -> bool {
        let offset = center + self.slant * (center.y - self.height) - viewpoint.eye;
        let radius = radius * self.stretch;
        let distance_squared = offset.length_squared();
        // Seen at a grazing angle, a far shadow is thinner than a pixel and would only flicker.
        let is_thick_enough =
            radius * offset.y.abs() * viewpoint.pixels_per_metre > distance_squared * MIN_SHADOW_PIXELS;
        is_thick_enough && distance_squared < (self.range + radius).powi(2) && viewpoint.sees(offset, radius)
    }
}
