//! Operations on every entity with a tag, which spare a script one call for each.

use super::{Slot, World};
use glam::Vec3;

#[derive(Clone, Copy)]
pub struct Steering {
    pub target: Vec3,
    pub speed: f32,
    pub acceleration: f32,
}

impl Default for Steering {
    fn default() -> Self {
        Self { target: Vec3::ZERO, speed: 1.0, acceleration: 1.0e9 }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Edge {
    #[default]
    Bounce,
    Wrap,
    Stop,
    Destroy,
}

/// An axis along which `max` is not above `min` is left free.
#[derive(Clone, Copy, Default)]
pub struct Region {
    pub min: Vec3,
    pub max: Vec3,
    pub edge: Edge,
}

impl World {
    /// `act` may destroy entities, and those are not visited afterwards.
    pub fn for_tagged(&mut self, tag: &str, mut act: impl FnMut(&mut Self, Slot)) {
        for index in self.tags.members(tag).to_vec() {
            if self.motions[index as usize].lone || self.nodes[index as usize].alive {
                act(self, Slot(index as usize));
            }
        }
    }

    pub fn steer(&mut self, tag: &str, steering: &Steering, dt: f32) {
        let plane = if self.three_dimensional { Vec3::ONE } else { Vec3::ONE.with_z(0.0) };
        let most = steering.acceleration * dt;
        self.for_tagged(tag, |world, slot| {
            let toward = (steering.target - world.global(slot).position) * plane;
            let velocity = world.velocity(slot).0;
            let change = (toward.normalize_or_zero() * steering.speed - velocity).clamp_length_max(most);
            world.set_velocity(slot, Some(velocity + change), None);
        });
    }

    pub fn confine(&mut self, tag: &str, region: &Region) {
        let bounded = region.max.cmpgt(region.min);
        let min = Vec3::select(bounded, region.min, Vec3::MIN);
        let max = Vec3::select(bounded, region.max, Vec3::MAX);
        self.for_tagged(tag, |world, slot| {
            let position = world.global(slot).position;
            let outside = position.cmplt(min) | position.cmpgt(max);
            if !outside.any() {
                return;
            }
            let mut inside = position.clamp(min, max);
            let velocity = world.velocity(slot).0;
            let inward = (inside - position).signum();
            match region.edge {
                Edge::Destroy => return world.destroy(slot),
                Edge::Wrap => inside = Vec3::select(outside, min + (position - min).rem_euclid(max - min), position),
                Edge::Stop => world.set_velocity(slot, Some(Vec3::select(outside, Vec3::ZERO, velocity)), None),
                Edge::Bounce => {
                    world.set_velocity(slot, Some(Vec3::select(outside, velocity.abs() * inward, velocity)), None);
                }
            }
            world.place(slot, |at| at.position += inside - position);
            if region.edge == Edge::Wrap {
                world.settle(slot);
            }
        });
    }
}
