//! Time passing in the world.

use super::physics::{Crowd, PhysicsEvent, Placing};
use super::{Entity, Slot, StillTouching, Upkeep, World};
use glam::{Quat, Vec3, Vec4};
use std::hash::Hasher;

pub enum StepError {
    /// Nothing has changed, and the step can be tried again.
    StillTouching(StillTouching),
    /// With a message. The world is left half-changed.
    Crowd(String),
}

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
            if self.speed == 0.0 {
                engine.forget_glides();
            }
        }
    }

    pub fn phase(&self) -> f32 {
        match self.speed {
            0.0 => 1.0,
            1.0.. => 0.0,
            _ => self.progress,
        }
    }

    /// Advances by `dt`, unless entities that would expire still have contacts. [`World::next_event`] then gives the
    /// events: broken joints, which are destroyed already, come first, and the worst of those first.
    pub fn step(&mut self, dt: f32) -> Result<(), StepError> {
        let expiring = self.upkeep.iter().enumerate().filter(|(_, upkeep)| upkeep.steps_left == 1);
        self.check_untouched(expiring.map(|(index, _)| index)).map_err(StepError::StillTouching)?;
        self.tags.trees.note_step();
        self.move_bodiless(dt);
        let mut events = self.move_bodies(dt).map_err(|crowd| StepError::Crowd(self.describe_crowd(&crowd)))?;
        self.carry_riders();
        events.sort_by(|a, b| breaking_force(b).total_cmp(&breaking_force(a)));
        for event in &events {
            if let PhysicsEvent::Break(joint, _) = event {
                self.remove(Slot(joint.index()));
            }
        }
        self.events = events.into();
        Ok(())
    }

    /// The bodies that the last step stopped for good, because their numbers were no longer finite.
    pub fn diverged(&self) -> Vec<Entity> {
        self.engine.as_ref().map(|engine| engine.diverged()).unwrap_or_default()
    }

    fn describe_crowd(&self, crowd: &Crowd) -> String {
        let Vec3 { x, y, z } = crowd.position;
        let depth = if self.three_dimensional { format!(", {z:.1}") } else { String::new() };
        let tag = self.tags.of(crowd.entity.index()).next();
        let example = tag.map(|tag| format!(", one of them tagged {tag:?}")).unwrap_or_default();
        format!(
            "past the limit of {} overlapping pairs of colliders: too many are near ({x:.1}, {y:.1}{depth}){example}",
            crowd.most_pairs
        )
    }

    fn move_bodies(&mut self, dt: f32) -> Result<Vec<PhysicsEvent>, Crowd> {
        let mut events = Vec::new();
        let Some(mut engine) = self.engine.take() else { return Ok(events) };
        let stepped = engine.step(dt, &mut events, &mut |entity, position, rotation| {
            let now = &mut self.placed.now;
            let z = if self.three_dimensional { position.z } else { now.positions[entity.index()].z };
            now.set_position_and_rotation(entity.index(), position.with_z(z), rotation);
            self.carry_children(entity.index());
        });
        self.engine = Some(engine);
        stepped.map(|()| events)
    }

    fn move_bodiless(&mut self, dt: f32) {
        // Most entities are lone and only drift, so they get a loop with nothing else in it.
        let mut others = std::mem::take(&mut self.scratch);
        let all = self.flags.iter().zip(self.velocities.iter().zip(&mut self.placed.now.positions));
        for (index, (flags, (&velocity, position))) in all.enumerate() {
            if flags.is_lone && !flags.has_upkeep {
                *position += velocity * dt;
            } else if flags.has_upkeep || velocity != Vec4::ZERO {
                others.push(index);
            }
        }
        for index in others.drain(..) {
            let velocity = self.velocities[index].truncate();
            let Upkeep { spin, steps_left } = self.upkeep[index];
            if velocity != Vec3::ZERO || spin != Vec3::ZERO {
                self.place(Slot(index), Placing::Jump, |at| {
                    at.position += velocity * dt;
                    if spin != Vec3::ZERO {
                        at.rotation = (rotation_by(spin * dt) * at.rotation).normalize();
                    }
                });
            }
            match steps_left {
                0 => {}
                1 => self.remove(Slot(index)),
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
            let at = self.placed.now.get(entity.index());
            let velocity = self.velocity(Slot(entity.index()));
            hasher.write(&entity.0.to_le_bytes());
            hasher.write(bytemuck::cast_slice(&[at.position, at.scale, velocity.linear, velocity.angular]));
            hasher.write(bytemuck::bytes_of(&at.rotation));
            for tag in self.tags.of(entity.index()) {
                hasher.write(tag.as_bytes());
            }
        }
    }
}

fn breaking_force(event: &PhysicsEvent) -> f32 {
    if let PhysicsEvent::Break(_, force) = event { *force } else { 0.0 }
}

/// One step's turn is usually small enough for a series, which is much quicker.
fn rotation_by(scaled_axis: Vec3) -> Quat {
    let squared = scaled_axis.length_squared();
    if squared > 0.04 {
        return Quat::from_scaled_axis(scaled_axis);
    }
    let sine_over_angle = 0.5 - squared * (1.0 / 48.0 - squared / 3840.0);
    Quat::from_vec4((scaled_axis * sine_over_angle).extend(1.0 - squared * (1.0 / 8.0 - squared / 384.0)))
}
