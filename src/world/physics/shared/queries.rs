//! Rays, sweeps and overlaps.

use super::super::rapier::parry::partitioning::BvhNode;
use super::super::rapier::parry::query::ShapeCastOptions;
use super::super::rapier::prelude::*;
use super::super::{vec3, vector};
use super::{Rapier, build_shape, entity, pose};
use crate::transform::Transform;
use crate::view;
use crate::world::Entity;
use crate::world::physics::{ColliderFilter, Hit, Queries};
use glam::Vec3;

fn passes(filter: ColliderFilter, collider: &Collider) -> bool {
    collider.collision_groups().memberships.bits() & filter.layers != 0
        && (filter.sensors || !collider.is_sensor())
        && filter.accepts.is_none_or(|accepts| accepts(entity(collider.user_data)))
}

impl Rapier {
    fn query<T>(&self, filter: ColliderFilter, ask: impl FnOnce(&QueryPipeline) -> T) -> T {
        let passes = |_, collider: &Collider| passes(filter, collider);
        ask(&self.world.query_pipeline_with_filter(QueryFilter::new().predicate(&passes)))
    }

    fn hit(&self, collider: ColliderHandle, distance: f32, point: Vector, normal: Vector) -> Hit {
        let entity = entity(self.world.colliders[collider].user_data);
        Hit { entity, distance, point: vec3(point), normal: vec3(normal) }
    }
}

impl Queries for Rapier {
    fn refresh(&mut self) {
        self.remove_waiting_colliders();
        self.note_refresh();
        for handle in self.stale_leaves.drain(..) {
            let Some(collider) = self.world.colliders.get_mut(handle) else { continue };
            if let (Some(parent), Some(within)) = (collider.parent(), collider.position_wrt_parent()) {
                collider.set_position(self.world.bodies[parent].position() * *within);
            }
            self.world.broad_phase.set_aabb(&self.world.integration_parameters, handle, collider.compute_aabb());
        }
    }

    fn raycast(&self, origin: Vec3, direction: Vec3, distance: f32, filter: ColliderFilter) -> Option<Hit> {
        let ray = Ray::new(vector(origin), vector(direction).try_normalize()?);
        // rapier's own test of a node branches and divides along each axis, which was half of a ray's time.
        let inverse = ray.dir.map(|along| along.recip().clamp(-1e20, 1e20));
        let entry = |node: &BvhNode, _| {
            let a = (node.mins() - ray.origin) * inverse;
            let b = (node.maxs() - ray.origin) * inverse;
            let enters = a.min(b).max_element().max(0.0);
            if enters <= a.max(b).min_element() { enters } else { Real::MAX }
        };
        let cast = |index: u32, nearest: Real| {
            let (collider, _) = self.world.colliders.get_unknown_gen(index)?;
            if !passes(filter, collider) {
                return None;
            }
            collider.shape().cast_ray_and_get_normal(collider.position(), &ray, nearest, true)
        };
        let (index, found) = self.world.query_pipeline().bvh.find_best(distance, entry, cast)?;
        let (_, collider) = self.world.colliders.get_unknown_gen(index)?;
        Some(self.hit(collider, found.time_of_impact, ray.point_at(found.time_of_impact), found.normal))
    }

    fn sweep(
        &self,
        shape: &view::Shape,
        from: &Transform,
        motion: Vec3,
        filter: ColliderFilter,
    ) -> Result<Option<Hit>, String> {
        let shape = build_shape(shape, from.scale, false)?;
        let motion = vector(motion);
        let options = ShapeCastOptions::with_max_time_of_impact(motion.length());
        let direction = motion.normalize_or(Vector::X);
        let found = self.query(filter, |query| query.cast_shape(&pose(from), direction, &*shape, options));
        Ok(found.map(|(collider, hit)| self.hit(collider, hit.time_of_impact, hit.witness1, hit.normal1)))
    }

    fn overlap(&self, shape: &view::Shape, at: &Transform, filter: ColliderFilter) -> Result<Vec<Entity>, String> {
        let shape = build_shape(shape, at.scale, false)?;
        let mut found: Vec<Entity> = self.query(filter, |query| {
            query.intersect_shape(pose(at), &*shape).map(|(_, collider)| entity(collider.user_data)).collect()
        });
        found.sort_unstable();
        found.dedup();
        Ok(found)
    }
}
