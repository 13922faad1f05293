//! Colliders.

use super::super::rapier::parry::bounding_volume::BoundingVolume;
use super::super::rapier::prelude::*;
use super::{Rapier, body_handle, build_shape, collider_handle, handle, pose};
use crate::transform::Transform;
use crate::view;
use crate::world::Entity;
use crate::world::physics::{self, Colliders, Handle};
use glam::Vec3;
use rustc_hash::FxHashSet;

/// rapier searches a body's colliders for each one that it removes. Above this many, removals wait and go together.
const MANY_COLLIDERS: usize = 1_000;

/// A shape that was built, with what it was built from.
pub struct CachedShape {
    shape: view::Shape,
    scale: Vec3,
    concave: bool,
    built: SharedShape,
}

/// Picks an even share of all colliders, by the golden ratio, which keeps step with no pattern of spawning.
fn is_picked(collider: ColliderHandle, one_in: usize) -> bool {
    let (index, _generation) = collider.into_raw_parts();
    index.wrapping_mul(0x9E37_79B9) <= u32::MAX / one_in as u32
}

pub fn has_mass(collider: &Collider) -> bool {
    collider.density() > 0.0
}

impl Rapier {
    /// Carries out the removals that have waited.
    pub(super) fn remove_waiting_colliders(&mut self) {
        for (body, colliders) in std::mem::take(&mut self.waiting_removals) {
            if !self.world.bodies.contains(body_handle(body)) {
                continue;
            }
            if colliders.len() > MANY_COLLIDERS {
                self.detach_together(body_handle(body), &colliders);
            }
            for collider in colliders {
                self.world.remove_collider(collider);
            }
        }
    }

    /// Takes time in proportion to the body's colliders: rapier finds its first one at once, so all of them come off
    /// from the front, and the others go back on.
    fn detach_together(&mut self, body: RigidBodyHandle, leaving: &[ColliderHandle]) {
        let leaving: FxHashSet<ColliderHandle> = leaving.iter().copied().collect();
        let PhysicsWorld { bodies, colliders, .. } = &mut self.world;
        let staying = bodies[body].colliders().iter().filter(|collider| !leaving.contains(collider));
        let staying: Vec<_> = staying.map(|&one| (one, colliders[one].position_wrt_parent().copied())).collect();
        while let Some(&first) = bodies[body].colliders().first() {
            colliders.set_parent(first, None, bodies);
        }
        for (collider, within) in staying {
            colliders.set_parent(collider, Some(body), bodies);
            colliders[collider].set_position_wrt_parent(within.unwrap_or_default());
            self.stale_leaves.push(collider);
        }
        bodies[body].wake_up(true);
    }

    /// A crowd shares one shape, which spares memory and the processor's cache.
    fn shared_shape(&mut self, collider: &physics::Collider, scale: Vec3) -> Result<SharedShape, String> {
        let physics::Collider { ref shape, concave, .. } = *collider;
        if let Some(last) = &self.last_shape
            && last.shape == *shape
            && last.scale == scale
            && last.concave == concave
        {
            return Ok(last.built.clone());
        }
        let built = build_shape(shape, scale, concave)?;
        self.last_shape = Some(CachedShape { shape: shape.clone(), scale, concave, built: built.clone() });
        Ok(built)
    }

    /// Colliders in one spot make a pair each with each, and a step has no time limit. Now and then, this estimates
    /// the pairs from a sample.
    fn check_crowding(&mut self) -> Result<(), String> {
        const MAX_PAIRS: usize = 1_000_000;
        const SAMPLES: usize = 16;
        /// How many of the colliders that are looked at a sample touches, at the limit.
        const RESOLUTION: usize = 64;
        let count = self.world.colliders.len();
        self.added_since_crowding_check += 1;
        if count * count / 2 < MAX_PAIRS || self.added_since_crowding_check < count.div_ceil(2) {
            return Ok(());
        }
        let one_in = (2 * MAX_PAIRS / count / RESOLUTION).max(1);
        let picked = self.world.colliders.iter().filter(|(handle, _)| is_picked(*handle, one_in));
        let boxes: Vec<Aabb> = picked.map(|(_, collider)| collider.compute_aabb()).collect();
        // An odd stride, so that the sample does not keep step with a pattern.
        let samples: Vec<Aabb> = boxes.iter().step_by((boxes.len() / SAMPLES) | 1).copied().collect();
        let touching = |sample: &Aabb| boxes.iter().filter(|other| sample.intersects(other)).count() * one_in;
        let mut touches: Vec<usize> = samples.iter().map(touching).collect();
        // The ground touches everything, and is no crowd.
        touches.sort_unstable();
        if touches.get(touches.len() * 3 / 4).is_some_and(|touches| touches * count / 2 > MAX_PAIRS) {
            return Err(format!(
                "past the limit of about {MAX_PAIRS} overlapping pairs of colliders (spread them out)"
            ));
        }
        self.added_since_crowding_check = 0;
        Ok(())
    }
}

impl Colliders for Rapier {
    fn add_collider(
        &mut self,
        entity: Entity,
        body: Handle,
        collider: &physics::Collider,
        within: &Transform,
    ) -> Result<Handle, String> {
        let at = within.then(&collider.local);
        let layer = Group::from_bits_retain(collider.layer);
        let hits = Group::from_bits_retain(collider.hits);
        let mut builder = ColliderBuilder::new(self.shared_shape(collider, at.scale)?)
            .position(pose(&at))
            .density(collider.density)
            .friction(collider.friction)
            .restitution(collider.bounce)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .sensor(collider.sensor)
            .collision_groups(InteractionGroups::new(layer, hits, InteractionTestMode::And))
            .user_data(entity.0.into());
        if let Some(mass) = collider.mass {
            builder = builder.mass(mass);
        }
        if collider.sensor || collider.events {
            builder = builder
                .active_events(ActiveEvents::COLLISION_EVENTS)
                .active_collision_types(ActiveCollisionTypes::all());
        }
        self.check_crowding()?;
        let added = self.world.insert_collider(builder, Some(body_handle(body)));
        self.stale_leaves.push(added);
        if has_mass(&self.world.colliders[added]) {
            self.info_mut(body_handle(body)).colliders_with_mass += 1;
        }
        Ok(handle(added.into_raw_parts()))
    }

    fn place_collider(&mut self, collider: Handle, within: &Transform) {
        self.world.colliders[collider_handle(collider)].set_position_wrt_parent(pose(within));
        self.stale_leaves.push(collider_handle(collider));
    }

    fn move_collider(&mut self, collider: Handle, body: Handle) -> Handle {
        let mut copy = self.world.colliders[collider_handle(collider)].clone();
        copy.set_active_hooks(ActiveHooks::empty());
        self.remove_collider(collider);
        if has_mass(&copy) {
            self.info_mut(body_handle(body)).colliders_with_mass += 1;
        }
        handle(self.world.insert_collider(copy, Some(body_handle(body))).into_raw_parts())
    }

    fn set_layers(&mut self, collider: Handle, layer: u32, hits: u32) {
        let [layer, hits] = [layer, hits].map(Group::from_bits_retain);
        let collider = &mut self.world.colliders[collider_handle(collider)];
        collider.set_collision_groups(InteractionGroups::new(layer, hits, InteractionTestMode::And));
    }

    fn remove_collider(&mut self, collider: Handle) {
        let found = &self.world.colliders[collider_handle(collider)];
        let body = found.parent().expect("every collider has a body");
        if has_mass(found) {
            self.info_mut(body).colliders_with_mass -= 1;
            self.lightened.insert(handle(body.into_raw_parts()));
        }
        if self.world.bodies[body].colliders().len() > MANY_COLLIDERS {
            let waiting = self.waiting_removals.entry(handle(body.into_raw_parts())).or_default();
            waiting.push(collider_handle(collider));
        } else {
            self.world.remove_collider(collider_handle(collider));
        }
    }

    fn finish_colliders(&mut self, body: Handle) {
        let is_dynamic = self.world.bodies[body_handle(body)].is_dynamic();
        // The mass of a body that forces do not move can wait until a script asks for it.
        if is_dynamic || self.info_mut(body_handle(body)).colliders_with_mass == 0 {
            self.give_default_mass(body_handle(body));
        }
        self.seams.classify(body, &self.world.bodies[body_handle(body)]);
    }
}
