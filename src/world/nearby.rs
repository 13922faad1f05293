//! Finding tagged entities by their distance from a point.

use super::{Entity, World};
use glam::Vec3;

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
    fn candidates(&self, tag: &str, point: Vec3, radius: f32) -> impl Iterator<Item = Candidate> {
        // In 2D, z only orders the drawing.
        let axes = Vec3::ONE.with_z(f32::from(self.three_dimensional));
        let positions = &self.placed.now.positions;
        self.tags.members(tag).iter().filter_map(move |&index| {
            let distance_squared = ((positions[index as usize].truncate() - point) * axes).length_squared();
            (distance_squared <= radius * radius).then_some(Candidate { distance_squared, index })
        })
    }

    /// With its distance.
    pub fn nearest(&self, tag: &str, point: Vec3, radius: f32, exclude: Option<Entity>) -> Option<(Entity, f32)> {
        let excluded = exclude.filter(|&entity| self.exists(entity)).map(Entity::index);
        let others = self.candidates(tag, point, radius).filter(|found| Some(found.index as usize) != excluded);
        let nearest = others.min_by_key(Candidate::rank)?;
        Some((self.entity_at(nearest.index as usize), nearest.distance_squared.sqrt()))
    }

    /// The nearest comes first.
    pub fn within(&self, tag: &str, point: Vec3, radius: f32) -> Vec<Entity> {
        let mut found: Vec<Candidate> = self.candidates(tag, point, radius).collect();
        found.sort_unstable_by_key(Candidate::rank);
        found.iter().map(|found| self.entity_at(found.index as usize)).collect()
    }
}
