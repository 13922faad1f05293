//! Particles. They move by frames and not by ticks, since no script can see them.

use super::pose::pose;
use crate::sim::DT;
use crate::view::{Color, DrawList, Particles, Transform};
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
    layer: f32,
    velocity: Vec3,
    acceleration: Vec3,
    drag: f32,
    age: f32,
    life: f32,
    /// At birth and at death.
    sizes: [f32; 2],
    colors: [Color; 2],
    stretch: f32,
    additive: bool,
}

/// A particle as it looks now.
#[derive(Clone, Copy)]
pub struct DrawnParticle {
    pub center: Vec3,
    /// The z that it was born at, which orders it in 2D.
    pub layer: f32,
    pub radius: f32,
    /// From its tail to its head.
    pub streak: Vec3,
    /// Premultiplied, and with no alpha if it adds.
    pub color: Vec4,
}

impl Default for ParticleSystem {
    fn default() -> Self {
        Self { live: Vec::new(), random: Xoshiro256PlusPlus::seed_from_u64(0) }
    }
}

impl ParticleSystem {
    pub fn emit(&mut self, burst: &Particles) {
        for _ in 0..self.how_many(burst.count) {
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
        self.live.retain_mut(|particle| particle.advance(seconds));
        let (blend, seconds) = (list.blend(alpha), seconds.min(MAX_BACKLOG));
        for (entity, (before, now)) in list.entities.visible() {
            let Some(emitter) = &entity.emitter else { continue };
            let place = pose(&before, &now, blend);
            let velocity = (now.position - before.position) / DT;
            for _ in 0..self.how_many(emitter.count * seconds) {
                // Births are spread over the frame, or a fast entity would leave a row of clumps.
                let age = self.random.random::<f32>() * seconds;
                let mut particle =
                    self.spawn(emitter, &Transform { position: place.position - velocity * age, ..place });
                if particle.advance(age) {
                    self.live.push(particle);
                }
            }
        }
    }

    pub fn clear(&mut self) {
        self.live.clear();
    }

    pub fn count(&self) -> usize {
        self.live.len()
    }

    pub(super) fn drawn(&self) -> impl Iterator<Item = DrawnParticle> {
        self.live.iter().map(|particle| {
            let progress = particle.age / particle.life;
            let [from, to] = particle.colors.map(|color| Vec4::from(color.to_floats()));
            let color = from.lerp(to, progress);
            let streak = particle.velocity * particle.stretch;
            DrawnParticle {
                center: particle.position - streak / 2.0,
                radius: (particle.sizes[0] + (particle.sizes[1] - particle.sizes[0]) * progress) / 2.0,
                layer: particle.layer,
                streak,
                color: (color * color.w).with_w(if particle.additive { 0.0 } else { color.w }),
            }
        })
    }

    /// Rounds at random, so that a low rate comes out right on average.
    fn how_many(&mut self, count: f32) -> usize {
        ((count + self.random.random::<f32>()) as usize).min(MAX_PARTICLES - self.live.len())
    }

    fn spawn(&mut self, kind: &Particles, place: &Transform) -> Particle {
        let (in_box, in_ball) = (self.in_box(), self.in_ball());
        let [red, green, blue, _] = kind.color.0;
        Particle {
            position: place.point(kind.position + kind.area * in_box),
            layer: place.point(kind.position).z,
            velocity: place.rotation * (kind.velocity + kind.spread * in_ball),
            acceleration: kind.acceleration,
            drag: kind.drag.max(0.0),
            age: 0.0,
            life: (kind.life * (0.7 + 0.3 * self.random.random::<f32>())).max(f32::EPSILON),
            sizes: [kind.size, kind.end_size.unwrap_or(kind.size)],
            colors: [kind.color, kind.end_color.unwrap_or(Color([red, green, blue, 0]))],
            stretch: kind.stretch,
            additive: kind.additive,
        }
    }

    fn in_box(&mut self) -> Vec3 {
        Vec3::from_array(std::array::from_fn(|_| self.random.random::<f32>() * 2.0 - 1.0))
    }

    /// Velocities from a box would make an explosion square.
    fn in_ball(&mut self) -> Vec3 {
        std::iter::repeat_with(|| self.in_box()).find(|point| point.length_squared() <= 1.0).unwrap_or_default()
    }
}

impl Particle {
    /// Returns whether it still lives.
    fn advance(&mut self, seconds: f32) -> bool {
        self.velocity = (self.velocity + self.acceleration * seconds) / (1.0 + self.drag * seconds);
        self.position += self.velocity * seconds;
        self.age += seconds;
        self.age < self.life
    }
}
