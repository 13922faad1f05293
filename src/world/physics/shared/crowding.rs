//! The limit on contacts. Colliders in one spot make a pair each with each, and nothing can stop a step once it has
//! begun. So before each step a sample estimates its pairs, and only if they seem too many are they counted.

use super::super::rapier::parry::bounding_volume::BoundingVolume;
use super::super::rapier::parry::partitioning::{Bvh, BvhBuildStrategy};
use super::super::rapier::prelude::*;
use super::super::vec3;
use super::{Rapier, entity, within_body};
use crate::world::physics::Crowd;

/// Enough for some hundreds of bodies that start from one point.
const PAIRS_FOR_ANY_WORLD: usize = 100_000;
/// In a tight stack, a box has 26 neighbours, and so makes 13 pairs.
const PAIRS_FOR_A_COLLIDER: usize = 16;
/// A pair of boxes takes about 3 KB in 2D, and 5 KB in 3D.
const MOST_PAIRS: usize = if DIM == 2 { 400_000 } else { 250_000 };
/// Of a pair that can touch. One that layers or kinds of body keep apart is only looked at, and costs 1.
const PAIR_COST: usize = 32;
/// Of a fast body and what it is swept against, which takes time but no memory.
const SWEEP_COST: usize = 8;
/// One in this many is sampled. A prime keeps step with few patterns of spawning.
const STRIDE: usize = 61;

/// A collider where the step will find it.
struct Placed<'a> {
    collider: &'a Collider,
    body: &'a RigidBody,
    aabb: Aabb,
    /// With where a dynamic body is heading in this step.
    path: Aabb,
}

impl Placed<'_> {
    /// How many of its convex parts `other` may touch.
    fn parts_near(&self, other: &Self) -> usize {
        let Some(composite) = self.collider.shape().as_composite_shape() else { return 1 };
        let pose = self.body.position() * within_body(self.collider);
        composite.bvh().intersect_aabb(&other.path.transform_by(&pose.inverse())).count()
    }

    fn cost_with(&self, other: &Self) -> usize {
        let [a, b] = [self.collider, other.collider];
        if std::ptr::eq(a, b) || !self.path.intersects(&other.path) {
            return 0;
        }
        let kinds = a.active_collision_types() | b.active_collision_types();
        let can_touch = a.parent() != b.parent()
            && a.collision_groups().test(b.collision_groups())
            && kinds.test(self.body.body_type(), other.body.body_type());
        let is_near = self.aabb.intersects(&other.aabb);
        if !can_touch || !is_near && self.body.is_dynamic() && other.body.is_dynamic() {
            return 1;
        }
        let parts = self.parts_near(other).max(other.parts_near(self)).max(1);
        parts * if is_near { PAIR_COST } else { SWEEP_COST }
    }
}

struct Count {
    cost: usize,
    /// The index of the collider whose pairs cost most.
    busiest: usize,
}

/// Of the pairs among these colliders. It stops once it is past `limit`.
fn count(all: &[Placed], limit: usize) -> Count {
    let boxes: Vec<Aabb> = all.iter().map(|placed| placed.path).collect();
    let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes);
    let mut count = Count { cost: 0, busiest: 0 };
    let mut highest = 0;
    for (index, placed) in all.iter().enumerate() {
        let later = tree.intersect_aabb(&placed.path).filter(|other| *other as usize > index);
        let cost: usize = later.map(|other| placed.cost_with(&all[other as usize])).sum();
        if cost > highest {
            highest = cost;
            count.busiest = index;
        }
        count.cost += cost;
        if count.cost > limit {
            break;
        }
    }
    count
}

/// Which of some things a step looks at.
#[derive(Clone, Copy)]
struct Sampling {
    first: usize,
    /// How many things each sample stands for.
    stride: usize,
}

impl Sampling {
    fn of<I: Iterator>(self, all: I) -> impl Iterator<Item = I::Item> {
        all.skip(self.first).step_by(self.stride)
    }
}

impl Rapier {
    fn most_pairs(&self) -> usize {
        (PAIRS_FOR_ANY_WORLD + PAIRS_FOR_A_COLLIDER * self.world.colliders.len()).min(MOST_PAIRS)
    }

    pub(super) fn crowd_at(&self, collider: &Collider) -> Crowd {
        let position = (self.body_of(collider).position() * within_body(collider)).translation;
        Crowd { most_pairs: self.most_pairs(), entity: entity(collider.user_data), position: vec3(position) }
    }

    /// Call before each step. It changes nothing.
    pub(super) fn check_contacts(&self) -> Result<(), Crowd> {
        let limit = self.most_pairs() * PAIR_COST;
        let narrow_phase = &self.world.narrow_phase;
        let known_pairs = narrow_phase.contact_graph().raw_graph().raw_edges().len()
            + narrow_phase.intersection_graph().raw_graph().raw_edges().len();
        if known_pairs <= self.most_pairs() && self.estimate(limit) <= limit {
            return Ok(());
        }
        let all: Vec<Placed> = self.world.colliders.iter().filter_map(|(handle, _)| self.placed(handle)).collect();
        let count = count(&all, limit);
        match all.get(count.busiest) {
            // rapier also keeps the pairs that nearly touch, which the count leaves out.
            Some(busiest) if count.cost > limit || known_pairs > self.most_pairs() => {
                Err(self.crowd_at(busiest.collider))
            }
            _ => Ok(()),
        }
    }

    fn placed(&self, collider: ColliderHandle) -> Option<Placed<'_>> {
        let collider = self.world.colliders.get(collider)?;
        let body = self.body_of(collider);
        let reach = self.world.integration_parameters.prediction_distance() / 2.0;
        let aabb = collider.shape().compute_aabb(&(body.position() * within_body(collider))).loosened(reach);
        let travel =
            if body.is_dynamic() { body.linvel() * self.world.integration_parameters.dt } else { Vector::ZERO };
        let path = aabb.merged(&aabb.translated(travel));
        let is_usable = body.is_enabled() && path.mins.is_finite() && path.maxs.is_finite();
        is_usable.then_some(Placed { collider, body, aabb, path })
    }

    /// Each step takes other samples, so that all have their turn.
    fn sampling(&self, count: usize) -> Sampling {
        let stride = count.clamp(1, STRIDE);
        Sampling { first: self.steps as usize % stride, stride }
    }

    /// The cost of the pairs of what has moved. It stops once it is past `limit`.
    fn estimate(&self, limit: usize) -> usize {
        let placed = self.stale_leaves.iter().chain(&self.refreshed_leaves);
        let sampling = self.sampling(self.stale_leaves.len() + self.refreshed_leaves.len());
        let samples: Vec<Placed> = sampling.of(placed).filter_map(|&collider| self.placed(collider)).collect();
        let mut cost = 0;
        if samples.len() > 1 {
            // rapier's tree may not have these where they now are.
            let weight = sampling.stride * sampling.stride;
            cost += count(&samples, limit / weight).cost * weight;
        }
        for sample in &samples {
            if cost > limit {
                return cost;
            }
            cost += self.cost_in_tree(sample) * sampling.stride / 2;
        }
        let bodies = self.sampling(self.world.islands.num_active_bodies());
        for body in bodies.of(self.world.islands.active_bodies()) {
            let colliders = self.world.bodies.get(body).map_or(&[][..], RigidBody::colliders);
            let parts = self.sampling(colliders.len());
            for sample in parts.of(colliders.iter()).filter_map(|&collider| self.placed(collider)) {
                if cost > limit {
                    return cost;
                }
                // Both sides of a pair may be sampled.
                cost += self.cost_in_tree(&sample) * bodies.stride * parts.stride / 2;
            }
        }
        cost
    }

    fn cost_in_tree(&self, sample: &Placed) -> usize {
        let near = self.colliders_near(sample.path).filter_map(|(handle, _)| self.placed(handle));
        near.map(|other| sample.cost_with(&other)).sum()
    }

    /// Call before leaves stop being stale between two steps.
    pub(super) fn note_refresh(&mut self) {
        self.refreshed_leaves.extend(&self.stale_leaves);
        // While the world is paused, no step empties the list.
        if self.refreshed_leaves.len() > 2 * self.world.colliders.len() {
            self.refreshed_leaves.sort_unstable_by_key(|collider| collider.into_raw_parts());
            self.refreshed_leaves.dedup();
            self.refreshed_leaves.retain(|collider| self.world.colliders.contains(*collider));
        }
    }
}
