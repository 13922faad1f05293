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
    fn for_each(&mut self, indices: Vec<u32>, mut act: impl FnMut(&mut Self, Slot)) {
        for index in indices {
            if self.nodes[index as usize].alive {
                act(self, Slot(index as usize));
            }
        }
    }

    pub fn destroy_all(&mut self, tag: &str) {
        self.for_each(self.tags.members(tag).to_vec(), Self::destroy);
    }

    /// Gives each entity the velocity that `change` makes of its position and velocity.
    #[inline]
    pub fn change_velocities(&mut self, tag: &str, change: impl Fn(Vec3, Vec3) -> Vec3) {
        // Crowds are mostly lone entities. Laid out axis by axis, several go through each instruction.
        const LANES: usize = 64;
        let (mut positions, mut velocities, mut others) = ([[0.0; LANES]; 3], [[0.0; LANES]; 3], Vec::new());
        let get = |axes: &[[f32; LANES]; 3], lane: usize| Vec3::new(axes[0][lane], axes[1][lane], axes[2][lane]);
        let set = |axes: &mut [[f32; LANES]; 3], lane: usize, to: Vec3| {
            (axes[0][lane], axes[1][lane], axes[2][lane]) = to.into()
        };
        for group in self.tags.members(tag).chunks(LANES) {
            for (lane, &index) in (0..LANES).zip(group) {
                set(&mut positions, lane, self.placed[index as usize].now.position);
                set(&mut velocities, lane, self.motions[index as usize].velocity);
            }
            for lane in 0..LANES {
                let changed = change(get(&positions, lane), get(&velocities, lane));
                set(&mut velocities, lane, changed);
            }
            for (lane, &index) in (0..LANES).zip(group) {
                match &mut self.motions[index as usize] {
                    motion if motion.lone => motion.velocity = get(&velocities, lane),
                    _ => others.push(index),
                }
            }
        }
        self.for_each(others, |world, slot| {
            world.set_velocity(slot, Some(change(world.global(slot).position, world.velocity(slot).0)), None);
        });
    }

    pub fn steer(&mut self, tag: &str, steering: &Steering, dt: f32) {
        let plane = if self.three_dimensional { Vec3::ONE } else { Vec3::ONE.with_z(0.0) };
        let (Steering { target, speed, .. }, most) = (*steering, steering.acceleration * dt);
        // The small addition keeps a length above zero without a branch.
        let length = |vector: Vec3| (vector.length_squared() + 1e-20).sqrt();
        self.change_velocities(tag, |position, velocity| {
            let toward = (target - position) * plane;
            let change = toward * (speed / length(toward)) - velocity;
            velocity + change * (most / length(change)).min(1.0)
        });
    }

    pub fn confine(&mut self, tag: &str, region: &Region) {
        let bounded = region.max.cmpgt(region.min);
        let min = Vec3::select(bounded, region.min, Vec3::MIN);
        let max = Vec3::select(bounded, region.max, Vec3::MAX);
        let outside = |position: Vec3| position.cmplt(min) | position.cmpgt(max);
        let strays =
            self.tags.members(tag).iter().filter(|&&index| outside(self.placed[index as usize].now.position).any());
        self.for_each(strays.copied().collect(), |world, slot| {
            let position = world.global(slot).position;
            let outside = outside(position);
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
