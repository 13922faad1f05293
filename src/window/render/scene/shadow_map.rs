//! The sun's view of what the camera sees: two cascades side by side in one depth texture.

use super::culling::Viewpoint;
use crate::view::Camera;
use crate::window::render::Frame;
use crate::window::render::gpu::Gl;
use glam::{Mat3, Mat4, Vec3};
use macroquad::miniquad::*;

/// The side of a cascade, in texels.
pub const CASCADE_SIDE: i32 = 2048;
pub const CASCADES: usize = 2;
/// How far each cascade reaches, as a share of the shadows' distance.
const REACHES: [f32; CASCADES] = [0.3, 1.0];
/// In metres. What is further than this toward the sun, from all that is in view, casts no shadow.
const CASTER_DISTANCE: f32 = 1000.0;

#[derive(Clone, Copy)]
pub struct Cascade {
    /// From positions relative to the eye.
    pub to_clip: Mat4,
    /// From the eye, in metres.
    pub reach: f32,
    /// Of the ball around what it covers. The centre is from the eye.
    center: Vec3,
    radius: f32,
}

impl Cascade {
    /// In metres.
    pub fn texel(&self) -> f32 {
        2.0 * self.radius / CASCADE_SIDE as f32
    }
}

#[derive(Clone, Copy)]
pub struct SunView {
    /// Nearest first.
    pub cascades: [Cascade; CASCADES],
    direction: Vec3,
}

impl SunView {
    /// None if the frame has no shadows, or flat ones.
    pub fn new(frame: &Frame, viewpoint: &Viewpoint) -> Option<Self> {
        let environment = frame.list.environment;
        let shadows = environment.shadows.filter(|shadows| shadows.flat().is_none())?;
        let direction = environment.sun.direction.try_normalize().filter(|_| frame.options.quality.has_shadows())?;
        let (across, up) = direction.any_orthonormal_pair();
        let to_sun_space = Mat3::from_cols(across, up, direction).transpose();
        let camera = frame.camera();
        let forward = (camera.target - camera.position).normalize_or(Vec3::NEG_Z);
        let (sin, cos) = (frame.window.length() / 2.0 / viewpoint.pixels_per_metre).atan().sin_cos();
        let cascades = REACHES.map(|share| {
            let reach = shadows.distance.min(Camera::FAR) * share;
            // A ball keeps its size as the camera turns. With that and whole texels, the shadows' edges stand still.
            let ahead = reach * cos.min(0.5 / cos);
            let radius = 1.01 * ahead.max(reach * sin);
            let texel = 2.0 * radius / CASCADE_SIDE as f32;
            let center = forward * ahead;
            let eye = to_sun_space * viewpoint.eye;
            let snapped = ((eye + to_sun_space * center) / texel).round() * texel - eye;
            let scale = Vec3::new(radius, radius, radius + CASTER_DISTANCE).recip();
            let to_clip = Mat4::from_scale(scale) * Mat4::from_translation(-snapped) * Mat4::from_mat3(to_sun_space);
            Cascade { to_clip, reach, center, radius }
        });
        Some(Self { cascades, direction })
    }

    /// Whether a ball may shade anything in view. `offset` is from the eye.
    #[inline(always)]
    pub fn sees(&self, offset: Vec3, radius: f32) -> bool {
        let all = &self.cascades[CASCADES - 1];
        let from_center = offset - all.center;
        let reach = all.radius + radius;
        from_center.dot(self.direction) < reach && from_center.cross(self.direction).length_squared() < reach * reach
    }
}

#[derive(Clone, Copy)]
pub struct ShadowMap {
    pub pass: RenderPass,
    pub depth: TextureId,
}

impl ShadowMap {
    pub fn new(gl: &mut Gl) -> Self {
        let depth = gl.new_render_texture(TextureParams {
            width: CASCADE_SIDE as u32 * CASCADES as u32,
            height: CASCADE_SIDE as u32,
            format: TextureFormat::Depth32,
            min_filter: FilterMode::Nearest,
            mag_filter: FilterMode::Nearest,
            ..TextureParams::default()
        });
        Self { pass: gl.new_render_pass_mrt(&[], None, Some(depth)), depth }
    }
}
