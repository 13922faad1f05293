//! Particles and stars, as dots that face the camera.

use super::culling::Viewpoint;
use crate::color::Color;
use crate::view::Camera;
use crate::window::render::Frame;
use crate::window::render::image::Image;
use glam::{Vec3, Vec4};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::sync::LazyLock;

const STAR_COUNT: usize = 1400;
const STAR_DISTANCE: f32 = Camera::FAR * 0.95;
/// A particle fades out as its radius over its distance goes from the one to the other. Close to the eye it would
/// hide the scene, and be slow to draw.
const NEAR_FADE_START: f32 = 0.2;
const NEAR_FADE_END: f32 = 0.5;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Billboard {
    /// From the eye.
    center: Vec3,
    radius: f32,
    streak: Vec3,
    /// Premultiplied.
    color: Color,
    /// The corner and the size of what it shows of its image, in texture coordinates.
    cell: [f32; 4],
}

pub struct VisibleParticle {
    pub billboard: Billboard,
    /// A key of `VisibleParticles::images`.
    pub image: Option<u64>,
}

#[derive(Default)]
pub struct VisibleParticles {
    /// Farthest first.
    pub list: Vec<VisibleParticle>,
    pub images: FxHashMap<u64, Image>,
}

struct Star {
    direction: Vec3,
    /// In radians.
    radius: f32,
    /// Premultiplied and additive.
    color: Vec4,
}

static STARS: LazyLock<Vec<Star>> = LazyLock::new(|| {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    (0..STAR_COUNT).map(|_| Star::random(&mut random)).collect()
});

impl Star {
    fn random(random: &mut Xoshiro256PlusPlus) -> Self {
        let height: f32 = random.random();
        let azimuth = random.random::<f32>() * std::f32::consts::TAU;
        let magnitude: f32 = random.random();
        let warmth: f32 = random.random();
        let (sin, cos) = azimuth.sin_cos();
        let direction = (Vec3::new(cos, 0.0, sin) * (1.0 - height * height).sqrt()).with_y(height);
        let horizon_fade = ((height - 0.04) * 4.0).clamp(0.0, 1.0);
        let brightness = (0.35 + 0.65 * magnitude * magnitude) * horizon_fade;
        let color = Vec3::new(0.75, 0.85, 1.0).lerp(Vec3::new(1.0, 0.92, 0.8), warmth) * brightness;
        Self { direction, radius: 0.0016 + 0.0016 * magnitude.powi(8), color: color.extend(0.0) }
    }
}

pub fn collect_stars(billboards: &mut Vec<Billboard>, frame: &Frame, viewpoint: &Viewpoint) {
    billboards.clear();
    let brightness = frame.list.environment.sky.map_or(0.0, |sky| sky.stars);
    if brightness <= 0.0 || !frame.options.clear {
        return;
    }
    let seen = STARS.iter().filter(|star| viewpoint.sees(star.direction, star.radius));
    billboards.extend(seen.map(|star| Billboard {
        center: star.direction * STAR_DISTANCE,
        radius: star.radius * STAR_DISTANCE,
        streak: Vec3::ZERO,
        color: Color::from_floats((star.color * brightness).into()),
        cell: [0.0; 4],
    }));
}

pub fn collect_particles(visible: &mut VisibleParticles, frame: &Frame, viewpoint: &Viewpoint) {
    visible.list.clear();
    visible.images.clear();
    let Some(particles) = frame.options.particles else { return };
    for particle in particles.drawn() {
        let center = particle.center - viewpoint.eye;
        let opacity = (NEAR_FADE_END - particle.radius / center.length()) / (NEAR_FADE_END - NEAR_FADE_START);
        if opacity > 0.0 && viewpoint.sees(center, particle.radius + particle.streak.length() / 2.0) {
            let color = Color::from_floats((particle.color * opacity.min(1.0)).into());
            let mut billboard =
                Billboard { center, radius: particle.radius, streak: particle.streak, color, cell: [0.0; 4] };
            if let Some(sprite) = particle.sprite {
                visible.images.entry(Image::sprite_key(sprite)).or_insert_with(|| Image::of_sprite(sprite));
                let cell = sprite.inner_uvs(particle.frame);
                billboard.cell = bytemuck::cast([cell.corner, cell.size]);
            }
            visible.list.push(VisibleParticle { billboard, image: particle.sprite.map(Image::sprite_key) });
        }
    }
    // The bits of positive floats are in the same order as their values.
    visible.list.sort_unstable_by_key(|particle| Reverse(particle.billboard.center.length_squared().to_bits()));
}
