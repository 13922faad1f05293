//! Rays, sweeps and overlaps.

use super::super::rapier::parry::query::ShapeCastOptions;
use super::super::rapier::prelude::*;
use super::super::{vec3, vector};
use super::{Rapier, entity, pose, shape};
use crate::view::{Shape as Form, Transform};
use crate::world::Entity;
use crate::world::physics::{Filter, Hit, Queries};
use glam::Vec3;

impl Rapier {
    fn query<T>(&self, filter: Filter, ask: impl FnOnce(&QueryPipeline) -> T) -> T {
        let passes = |_: ColliderHandle, collider: &Collider| {
            collider.collision_groups().memberships.bits() & filter.layers != 0
                && (filter.sensors || !collider.is_sensor())
                && filter.accepts.is_none_or(|accepts| accepts(entity(collider.user_data)))
        };
        ask(&self.world.query_pipeline_with_filter(QueryFilter::new().predicate(&passes)))
    }

    fn hit(&self, collider: ColliderHandle, distance: f32, point: Vector, normal: Vector) -> Hit {
        let entity = entity(self.world.colliders[collider].user_data);
        Hit { entity, distance, point: vec3(point), normal: vec3(normal) }
    }
}

impl Queries for Rapier {
    fn refresh(&mut self) {
        for handle in self.unseen.drain(..) {
            let Some(collider) = self.world.colliders.get_mut(handle) else { continue };
            if let (Some(parent), Some(within)) = (collider.parent(), collider.position_wrt_parent()) {
                collider.set_position(self.world.bodies[parent].position() * *within);
            }
            self.world.broad_phase.set_aabb(&self.world.integration_parameters, handle, collider.compute_aabb());
        }
    }

    fn raycast(&self, origin: Vec3, direction: Vec3, distance: f32, filter: Filter) -> Option<Hit> {
        let ray = Ray::new(vector(origin), vector(direction).try_normalize()?);
        let (collider, found) = self.query(filter, |query| query.cast_ray_and_get_normal(&ray, distance, true))?;
        Some(self.hit(collider, found.time_of_impact, ray.point_at(found.time_of_impact), found.normal))
    }

    fn sweep(&self, form: &Form, from: &Transform, motion: Vec3, filter: Filter) -> Result<Option<Hit>, String> {
        let (shape, motion) = (shape(form, from.scale, false)?, vector(motion));
        let options = ShapeCastOptions::with_max_time_of_impact(motion.length());
        let direction = motion.normalize_or(Vector::X);
        let found = self.query(filter, |query| query.cast_shape(&pose(from), direction, &*shape, options));
        Ok(found.map(|(collider, hit)| self.hit(collider, hit.time_of_impact, hit.witness1, hit.normal1)))
    }

    fn overlap(&self, form: &Form, at: &Transform, filter: Filter) -> Result<Vec<Entity>, String> {
        let shape = shape(form, at.scale, false)?;
        let mut found: Vec<Entity> = self.query(filter, |query| {
            query.intersect_shape(pose(at), &*shape).map(|(_, collider)| entity(collider.user_data)).collect()
        });
        found.sort_unstable();
        found.dedup();
        Ok(found)
    }
}
