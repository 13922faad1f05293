//! Finding tagged entities by their distance from a point.
//!
//! A few searches look at every entity with the tag. Once there have been enough to pay for it, the tag gets a tree. Both
//! ways rank the same entities by the same numbers, so no script can tell them apart.

use super::{Entity, World};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// With fewer members, looking at all is as quick as a tree.
const FEWEST_FOR_A_TREE: usize = 256;

#[derive(Clone, Copy)]
struct Candidate {
    distance_squared: f32,
    index: u32,
}

impl Candidate {
    /// The bits of numbers that are not negative are in the numbers' order.
    fn rank(&self) -> u64 {
        u64::from(self.distance_squared.to_bits()) << 32 | u64::from(self.index)
    }
}

impl World {
    fn in_plane(&self, position: Vec3) -> Vec2 {
        if self.three_dimensional { position.xz() } else { position.xy() }
    }

    #[inline(always)]
    fn candidate(&self, index: u32, point: Vec3, radius: f32) -> Option<Candidate> {
        // In 2D, z only orders the drawing.
        let axes = Vec3::ONE.with_z(f32::from(self.three_dimensional));
        let position = self.placed.now.positions[index as usize].truncate();
        let distance_squared = ((position - point) * axes).length_squared();
        (distance_squared <= radius * radius).then_some(Candidate { distance_squared, index })
    }

    fn prepare_search(&mut self, name: &str) {
        let Some(tag) = self.tags.find(name) else { return };
        if self.tags.members(name).len() < FEWEST_FOR_A_TREE {
            self.tags.trees.forget(tag);
            return;
        }
        let mut trees = std::mem::take(&mut self.tags.trees);
        let is_member = |slot: u32| self.tags.has(slot as usize, tag);
        let place_of = |slot: u32| self.in_plane(self.placed.now.positions[slot as usize].truncate());
        trees.prepare(tag, self.tags.members(name), is_member, place_of);
        self.tags.trees = trees;
    }

    /// Calls `visit` for the members within `radius`. It returns the square of the distance beyond which it needs no more.
    #[inline]
    fn search(&mut self, name: &str, point: Vec3, radius: f32, mut visit: impl FnMut(Candidate) -> f32) {
        self.prepare_search(name);
        let Some(tag) = self.tags.find(name) else { return };
        let Some(tree) = self.tags.trees.of(tag) else {
            for found in self.tags.members(name).iter().filter_map(|&index| self.candidate(index, point, radius)) {
                visit(found);
            }
            return;
        };
        let mut reach = radius * radius;
        tree.search(self.in_plane(point), reach, |index| {
            if let Some(found) = self.candidate(index, point, radius)
                && found.distance_squared <= reach
                && self.tags.has(index as usize, tag)
            {
                reach = visit(found);
            }
            reach
        });
    }

    /// With its distance.
    pub fn nearest(&mut self, name: &str, point: Vec3, radius: f32, exclude: Option<Entity>) -> Option<(Entity, f32)> {
        let excluded = exclude.filter(|&entity| self.exists(entity)).map(Entity::index);
        let mut best: Option<Candidate> = None;
        self.search(name, point, radius, |found| {
            if Some(found.index as usize) != excluded && best.is_none_or(|best| found.rank() < best.rank()) {
                best = Some(found);
            }
            best.map_or(radius * radius, |best| best.distance_squared)
        });
        best.map(|best| (self.entity_at(best.index as usize), best.distance_squared.sqrt()))
    }

    /// The nearest comes first.
    pub fn within(&mut self, name: &str, point: Vec3, radius: f32) -> Vec<Entity> {
        let mut all = Vec::new();
        self.search(name, point, radius, |found| {
            all.push(found);
            radius * radius
        });
        all.sort_unstable_by_key(Candidate::rank);
        all.iter().map(|found| self.entity_at(found.index as usize)).collect()
    }
}
