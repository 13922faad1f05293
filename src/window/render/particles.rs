//! Particles. They move by frames and not by ticks, since no script can see them.

use super::transforms::interpolate;
use crate::color::Color;
use crate::time::DT;
use crate::transform::Transform;
use crate::view::{DrawList, Particles, Sprite, VisibleEntity};
use glam::{Vec3, Vec4};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// Beyond this, new particles are dropped.
const MAX_PARTICLES: usize = 20_000;
/// After a stall, emitters do not make up for more than this many seconds.
const MAX_BACKLOG: f32 = 0.1;

pub struct ParticleSystem {
    live: Vec<Particle>,
    random: Xoshiro256PlusPlus,
}

struct Particle {
    position: Vec3,
    z_order: f32,
    velocity: Vec3,
    acceleration: Vec3,
    drag: f32,
    age: f32,
    life: f32,
    start_size: f32,
    end_size: f32,
    start_color: Color,
    end_color: Color,
    stretch: f32,
    additive: bool,
    sprite: Option<Sprite>,
}

/// A particle as it looks now.
#[derive(Clone, Copy)]
pub struct DrawnParticle<'a> {
    pub center: Vec3,
    /// The z that it was born at, which orders it in 2D.
    pub z_order: f32,
    pub radius: f32,
    /// From its tail to its head.
    pub streak: Vec3,
    /// Premultiplied, and with no alpha if it is additive.
    pub color: Vec4,
    pub sprite: Option<&'a Sprite>,
    pub frame: u32,
}

impl Default for ParticleSystem {
    fn default() -> Self {
        Self { live: Vec::new(), random: Xoshiro256PlusPlus::seed_from_u64(0) }
    }
}

impl ParticleSystem {
    pub fn emit(&mut self, burst: &Particles) {
        for _ in 0..self.particles_to_spawn(burst.count) {
            let particle = self.spawn(burst, &Transform::IDENTITY);
            self.live.push(particle);
        }
    }

    /// Moves the particles and runs the emitters for `seconds` of world time. Call it once a frame, with the
    /// `alpha` that the frame is drawn at, so that a trail starts where its entity is shown.
    pub fn advance(&mut self, list: &DrawList, alpha: f32, seconds: f32) {
        if seconds <= 0.0 {
            return;
        }
        self.live.retain_mut(|particle| {
            particle.advance(seconds);
            particle.is_alive()
        });
        let blend = list.blend(alpha);
        let seconds = seconds.min(MAX_BACKLOG);
        for VisibleEntity { appearance, before, now } in list.entities.visible() {
            let Some(emitter) = &appearance.emitter else { continue };
            let transform = interpolate(&before, &now, blend);
            let velocity = (now.position - before.position) / DT;
            for _ in 0..self.particles_to_spawn(emitter.count * seconds) {
                // Births are spread over the frame, or a fast entity would leave a row of clumps.
                let age = self.random.random::<f32>() * seconds;
                let at_birth = Transform { position: transform.position - velocity * age, ..transform };
                let mut particle = self.spawn(emitter, &at_birth);
                particle.advance(age);
                if particle.is_alive() {
                    self.live.push(particle);
                }
            }
        }
    }

    pub fn clear(&mut self) {
        self.live.clear();
    }

    #[cfg(test)]
    pub fn count(&self) -> usize {
        self.live.len()
    }

    pub(super) fn drawn(&self) -> impl Iterator<Item = DrawnParticle<'_>> {
        self.live.iter().map(|particle| {
            let progress = particle.age / particle.life;
            let start_color = Vec4::from(particle.start_color.to_floats());
            let end_color = Vec4::from(particle.end_color.to_floats());
            let color = start_color.lerp(end_color, progress);
            let streak = particle.velocity * particle.stretch;
            DrawnParticle {
                center: particle.position - streak / 2.0,
                radius: (particle.start_size + (particle.end_size - particle.start_size) * progress) / 2.0,
                z_order: particle.z_order,
                streak,
                sprite: particle.sprite.as_ref(),
                frame: particle
                    .sprite
                    .as_ref()
                    .map_or(0, |sprite| (progress * sprite.grid.element_product() as f32) as u32),
                color: (color * color.w).with_w(if particle.additive { 0.0 } else { color.w }),
            }
        })
    }

    /// Rounds at random, so that a low rate comes out right on average.
    fn particles_to_spawn(&mut self, count: f32) -> usize {
        let rounded = (count + self.random.random::<f32>()) as usize;
        rounded.min(MAX_PARTICLES - self.live.len())
    }

    fn spawn(&mut self, settings: &Particles, transform: &Transform) -> Particle {
        let in_box = self.random_in_box();
        let in_ball = self.random_in_ball();
        let [red, green, blue, _] = settings.color.0;
        Particle {
            position: transform.point(settings.position + settings.area * in_box),
            z_order: transform.point(settings.position).z,
            velocity: transform.rotation * (settings.velocity + settings.spread * in_ball),
            acceleration: settings.acceleration,
            drag: settings.drag.max(0.0),
            age: 0.0,
            life: (settings.life * (0.7 + 0.3 * self.random.random::<f32>())).max(f32::EPSILON),
            start_size: settings.size,
            end_size: settings.end_size.unwrap_or(settings.size),
            start_color: settings.color,
            end_color: settings.end_color.unwrap_or(Color([red, green, blue, 0])),
            stretch: settings.stretch,
            additive: settings.additive,
            sprite: settings.sprite(),
        }
    }

    fn random_in_box(&mut self) -> Vec3 {
        Vec3::from_array(std::array::from_fn(|_| self.random.random::<f32>() * 2.0 - 1.0))
    }

    /// Velocities from a box would make an explosion square.
    fn random_in_ball(&mut self) -> Vec3 {
        loop {
            let point = self.random_in_box();
            if point.length_squared() <= 1.0 {
                return point;
            }
        }
    }
}

impl Particle {
    fn advance(&mut self, seconds: f32) {
        self.velocity = (self.velocity + self.acceleration * seconds) / (1.0 + self.drag * seconds);
        self.position += self.velocity * seconds;
        self.age += seconds;
    }

    fn is_alive(&self) -> bool {
        self.age < self.life
    }
}
