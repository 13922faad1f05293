//! Time passing in the world.

use super::physics::PhysicsEvent;
use super::{Slot, Upkeep, World};
use crate::view::Transform;
use glam::{Quat, Vec3, Vec4};
use std::hash::Hasher;

impl World {
    /// Call before scripts move anything, so that their changes are interpolated too.
    pub fn begin_tick(&mut self) {
        if self.speed == 0.0 || self.progress + self.speed >= 1.0 {
            self.placed.remember();
        }
    }

    /// How many steps this tick takes.
    pub fn take_steps(&mut self) -> u32 {
        self.progress += self.speed;
        let steps = self.progress.floor();
        self.progress -= steps;
        steps as u32
    }

    /// Forces last for the tick in which they were applied.
    pub fn end_tick(&mut self) {
        if let Some(engine) = &mut self.engine {
            engine.clear_forces();
        }
    }

    pub fn phase(&self) -> f32 {
        match self.speed {
            0.0 => 1.0,
            1.0.. => 0.0,
            _ => self.progress,
        }
    }

    /// Broken joints are destroyed before this returns; the worst break comes first.
    pub fn step(&mut self, dt: f32) -> Vec<PhysicsEvent> {
        self.move_bodiless(dt);
        let mut events = Vec::new();
        if let Some(mut engine) = self.engine.take() {
            let flat = !self.three_dimensional;
            engine.step(dt, &mut events, &mut |entity, position, rotation| {
                let was = self.placed.now.get(entity.index());
                let position = if flat { position.with_z(was.position.z) } else { position };
                self.placed.now.set(entity.index(), Transform { position, rotation, ..was });
                self.carry_children(entity.index());
            });
            self.engine = Some(engine);
        }
        let force = |event: &PhysicsEvent| if let PhysicsEvent::Break(_, force) = event { *force } else { 0.0 };
        events.sort_by(|a, b| force(b).total_cmp(&force(a)));
        for event in &events {
            if let PhysicsEvent::Break(joint, _) = event {
                self.destroy(Slot(joint.index()));
            }
        }
        events
    }

    fn move_bodiless(&mut self, dt: f32) {
        // Most entities are lone and only glide, so they get a loop with nothing else in it.
        let mut others = std::mem::take(&mut self.scratch);
        let all = self.motions.iter().zip(self.velocities.iter().zip(&mut self.placed.now.positions));
        for (index, (motion, (&velocity, position))) in all.enumerate() {
            if motion.lone && !motion.has_upkeep {
                *position += velocity * dt;
            } else if motion.has_upkeep || velocity != Vec4::ZERO {
                others.push(index);
            }
        }
        for index in others.drain(..) {
            let (velocity, Upkeep { spin, steps_left }) = (self.velocities[index].truncate(), self.upkeep[index]);
            if velocity != Vec3::ZERO || spin != Vec3::ZERO {
                self.place(Slot(index), |at| {
                    at.position += velocity * dt;
                    if spin != Vec3::ZERO {
                        at.rotation = (turn(spin * dt) * at.rotation).normalize();
                    }
                });
            }
            match steps_left {
                0 => {}
                1 => self.destroy(Slot(index)),
                _ => self.upkeep[index].steps_left -= 1,
            }
        }
        self.scratch = others;
    }

    /// A quick sum over some positions, to tell in which tick two runs part.
    pub fn fingerprint(&self) -> u32 {
        const SAMPLES: usize = 256;
        let sampled = self.placed.now.positions.iter().step_by(self.nodes.len() / SAMPLES + 1);
        let bits = sampled.flat_map(|position| position.truncate().to_array()).map(f32::to_bits);
        bits.fold(self.count() as u32, |sum, bits| sum.rotate_left(5) ^ bits)
    }

    pub fn digest(&self, hasher: &mut impl Hasher) {
        for entity in self.entities() {
            let (at, (velocity, spin)) = (self.placed.now.get(entity.index()), self.velocity(Slot(entity.index())));
            hasher.write(&entity.0.to_le_bytes());
            hasher.write(bytemuck::cast_slice(&[at.position, at.scale, velocity, spin]));
            hasher.write(bytemuck::bytes_of(&at.rotation));
            self.tags.of(entity.index()).for_each(|tag| hasher.write(tag.as_bytes()));
        }
    }
}

/// The rotation by a scaled axis. One step's turn is usually small enough for a series, which is much quicker.
fn turn(scaled_axis: Vec3) -> Quat {
    let squared = scaled_axis.length_squared();
    if squared > 0.04 {
        return Quat::from_scaled_axis(scaled_axis);
    }
    let sine_over_angle = 0.5 - squared * (1.0 / 48.0 - squared / 3840.0);
    Quat::from_vec4((scaled_axis * sine_over_angle).extend(1.0 - squared * (1.0 / 8.0 - squared / 384.0)))
}
