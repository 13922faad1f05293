//! Particles and stars, as dots that face the camera.

use super::culling::Viewpoint;
use crate::view::{Camera, Color};
use crate::window::render::Frame;
use glam::{Vec3, Vec4};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use std::sync::LazyLock;

const STAR_COUNT: usize = 1400;
const STAR_DISTANCE: f32 = Camera::FAR * 0.95;
/// Radius over distance, between which a particle fades out. Close to the eye it would blind, and cost a screenful.
const TOO_CLOSE: [f32; 2] = [0.2, 0.5];

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Billboard {
    /// From the eye.
    center: Vec3,
    radius: f32,
    streak: Vec3,
    /// Premultiplied.
    color: Color,
}

/// A direction, a radius in radians and a colour.
static STARS: LazyLock<Vec<(Vec3, f32, Vec4)>> = LazyLock::new(|| {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let star = |_| {
        let [height, turn, magnitude, warmth]: [f32; 4] = std::array::from_fn(|_| random.random());
        let (sin, cos) = (turn * std::f32::consts::TAU).sin_cos();
        let direction = (Vec3::new(cos, 0.0, sin) * (1.0 - height * height).sqrt()).with_y(height);
        let brightness = (0.35 + 0.65 * magnitude * magnitude) * ((height - 0.04) * 4.0).clamp(0.0, 1.0);
        let color = Vec3::new(0.75, 0.85, 1.0).lerp(Vec3::new(1.0, 0.92, 0.8), warmth) * brightness;
        (direction, 0.0016 + 0.0016 * magnitude.powi(8), color.extend(0.0))
    };
    (0..STAR_COUNT).map(star).collect()
});

pub fn collect_stars(billboards: &mut Vec<Billboard>, frame: &Frame, viewpoint: &Viewpoint) {
    billboards.clear();
    let Some(sky) = frame.list.environment.sky.filter(|sky| sky.stars > 0.0 && frame.options.clear) else { return };
    let seen = STARS.iter().filter(|&&(direction, radius, _)| viewpoint.sees(direction, radius));
    billboards.extend(seen.map(|&(direction, radius, color)| Billboard {
        center: direction * STAR_DISTANCE,
        radius: radius * STAR_DISTANCE,
        streak: Vec3::ZERO,
        color: Color::from_floats((color * sky.stars).into()),
    }));
}

/// Farthest first.
pub fn collect_particles(billboards: &mut Vec<Billboard>, frame: &Frame, viewpoint: &Viewpoint) {
    billboards.clear();
    for particle in frame.options.particles.iter().flat_map(|particles| particles.drawn()) {
        let center = particle.center - viewpoint.eye;
        let clarity = (TOO_CLOSE[1] - particle.radius / center.length()) / (TOO_CLOSE[1] - TOO_CLOSE[0]);
        if clarity > 0.0 && viewpoint.sees(center, particle.radius + particle.streak.length() / 2.0) {
            let color = Color::from_floats((particle.color * clarity.min(1.0)).into());
            billboards.push(Billboard { center, radius: particle.radius, streak: particle.streak, color });
        }
    }
    // The bits of positive floats are in the same order as their values.
    billboards.sort_unstable_by_key(|billboard| !billboard.center.length_squared().to_bits());
}
