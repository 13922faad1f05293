//! The point and spot lights of one frame.

use super::culling::Viewpoint;
use crate::color::Color;
use crate::transform::Transform;
use crate::view::Light;
use glam::{Vec3, Vec4};

/// As in `shaders/scene.glsl`.
pub const MAX_LIGHTS: usize = 16;

/// The shader reads each as three `vec4`s.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct PlacedLight {
    /// From the eye.
    position: Vec3,
    range: f32,
    color: Vec4,
    /// The cone's strength is the dot product of this with the direction of a ray, plus `cone_offset`.
    cone: Vec3,
    cone_offset: f32,
}

#[derive(Default)]
pub struct Lights {
    in_view: Vec<PlacedLight>,
}

impl Lights {
    pub fn clear(&mut self) {
        self.in_view.clear();
    }

    pub fn add(&mut self, light: &Light, color: Color, transform: &Transform, viewpoint: &Viewpoint) {
        let position = transform.position - viewpoint.eye;
        let color = Vec4::from(color.to_floats());
        let color = color * color.w * light.intensity;
        if color.truncate() == Vec3::ZERO || !viewpoint.sees(position, light.range) {
            return;
        }
        let mut placed = PlacedLight { position, range: light.range, color, cone: Vec3::ZERO, cone_offset: 1.0 };
        if let Some(angle) = light.angle {
            let edge = angle.cos();
            let steepness = ((angle * (1.0 - light.softness)).cos() - edge).max(1e-5).recip();
            placed.cone =
                (transform.rotation * (light.direction * transform.scale)).normalize_or(Vec3::NEG_Y) * steepness;
            placed.cone_offset = -edge * steepness;
        }
        self.in_view.push(placed);
    }

    /// Keeps those whose reach looks largest from the eye.
    pub fn keep_the_nearest(&mut self) {
        if self.in_view.len() > MAX_LIGHTS {
            let remoteness = |light: &PlacedLight| light.position.length() / light.range;
            self.in_view.sort_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
            self.in_view.truncate(MAX_LIGHTS);
        }
    }

    pub fn count(&self) -> usize {
        self.in_view.len()
    }

    pub fn uniforms(&self) -> [PlacedLight; MAX_LIGHTS] {
        std::array::from_fn(|index| self.in_view.get(index).copied().unwrap_or_default())
    }
}
