//! Operations on every entity with a tag, which spare a script one call for each.

use super::lanes::{LANES, Numbers, Vectors};
use super::physics::Placing;
use super::{Slot, StillTouching, World};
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
    /// Empties `scratch`. `act` may destroy entities, and those are not visited afterwards.
    fn for_each_listed(&mut self, mut act: impl FnMut(&mut Self, Slot)) {
        let mut listed = std::mem::take(&mut self.scratch);
        for index in listed.drain(..) {
            if self.flags[index].alive {
                act(self, Slot(index));
            }
        }
        self.scratch = listed;
    }

    /// Empties `scratch`.
    fn destroy_listed(&mut self) -> Result<(), StillTouching> {
        if let Err(touching) = self.check_untouched(self.scratch.iter().copied()) {
            self.scratch.clear();
            return Err(touching);
        }
        self.for_each_listed(Self::remove);
        Ok(())
    }

    pub fn destroy_all(&mut self, tag: &str) -> Result<(), StillTouching> {
        self.scratch.extend(self.tags.members(tag).iter().map(|&index| index as usize));
        self.destroy_listed()
    }

    /// Gives each entity the velocity that `change` makes of its position and velocity.
    #[inline(always)]
    fn change_velocities(&mut self, tag: &str, change: impl Fn(Vectors, Vectors) -> Vectors) {
        let (groups, rest) = self.tags.members(tag).as_chunks::<LANES>();
        let flags = &self.flags[..];
        // With equal lengths, one bounds check serves all three.
        let positions = &self.placed.now.positions[..flags.len()];
        let velocities = &mut self.velocities[..flags.len()];
        for group in groups {
            if !group.iter().fold(true, |all, &index| all & flags[index as usize].is_lone) {
                self.scratch.extend(group.map(|index| index as usize));
                continue;
            }
            let at = Vectors::from_fn(|lane| positions[group[lane] as usize]);
            let changed = change(at, Vectors::from_fn(|lane| velocities[group[lane] as usize]));
            for (&index, velocity) in group.iter().zip(changed.to_array()) {
                velocities[index as usize] = velocity;
            }
        }
        // A group in which any has a body, a parent or children takes the long way.
        let mut others = std::mem::take(&mut self.scratch);
        others.extend(rest.iter().map(|&index| index as usize));
        for group in others.chunks(LANES) {
            let slot = |lane: usize| Slot(group[lane.min(group.len() - 1)]);
            let at = Vectors::from_fn(|lane| self.placed.now.positions[slot(lane).0]);
            let changed = change(at, Vectors::from_fn(|lane| self.velocity(slot(lane)).linear.extend(0.0)));
            for (&index, velocity) in group.iter().zip(changed.to_array()) {
                self.set_velocity(Slot(index), Some(velocity.truncate()), None);
            }
        }
        others.clear();
        self.scratch = others;
    }

    pub fn set_velocities(&mut self, tag: &str, velocity: Vec3) {
        self.change_velocities(tag, |_, _| Vectors::splat(velocity));
    }

    pub fn add_to_velocities(&mut self, tag: &str, change: Vec3) {
        self.change_velocities(tag, |_, velocity| velocity + Vectors::splat(change));
    }

    pub fn steer(&mut self, tag: &str, steering: &Steering, dt: f32) {
        let target = Vectors::splat(steering.target);
        let depth = if self.three_dimensional { 1.0 } else { 0.0 };
        let speed = Numbers::splat(steering.speed);
        let max_change = Numbers::splat(steering.acceleration * dt);
        self.change_velocities(
            tag,
            #[inline(always)]
            |position, velocity| {
                let mut toward = target - position;
                toward.z *= Numbers::splat(depth);
                let change = toward * (speed / toward.lengths()) - velocity;
                velocity + change * (max_change / change.lengths()).fast_min(Numbers::ONE)
            },
        );
    }

    pub fn confine(&mut self, tag: &str, region: &Region) -> Result<(), StillTouching> {
        let bounded = region.max.cmpgt(region.min);
        let min = Vec3::select(bounded, region.min, Vec3::MIN);
        let max = Vec3::select(bounded, region.max, Vec3::MAX);
        let outside = |position: Vec3| position.cmplt(min) | position.cmpgt(max);
        let members = self.tags.members(tag).iter().map(|&index| index as usize);
        self.scratch.extend(members.filter(|&index| outside(self.placed.now.positions[index].truncate()).any()));
        if region.edge == Edge::Destroy {
            return self.destroy_listed();
        }
        self.for_each_listed(|world, slot| {
            let position = world.global(slot).position;
            let outside = outside(position);
            let mut inside = position.clamp(min, max);
            let velocity = world.velocity(slot).linear;
            let inward = (inside - position).signum();
            if region.edge == Edge::Wrap {
                inside = Vec3::select(outside, min + (position - min).rem_euclid(max - min), position);
            } else {
                let rebound = if region.edge == Edge::Bounce { velocity.abs() * inward } else { Vec3::ZERO };
                world.set_velocity(slot, Some(Vec3::select(outside, rebound, velocity)), None);
            }
            world.place(slot, Placing::Jump, |at| at.position += inside - position);
            if region.edge == Edge::Wrap {
                world.skip_interpolation(slot);
            }
        });
        Ok(())
    }
}
