//! Kinematic bodies that a script placed. Such a body is at its new place at once, for scripts and queries. For the
//! step it goes back and travels there, so that friction carries what rests on it.

use super::super::rapier::parry::bounding_volume::BoundingVolume;
use super::super::rapier::prelude::*;
use super::{Rapier, body_handle, swept_aabb};

/// A body that is on its way in the present step.
pub struct Glide {
    body: RigidBodyHandle,
    end: Pose,
    own_velocity: RigidBodyVelocity<Real>,
}

impl Rapier {
    pub(super) fn begin_glides(&mut self) -> Vec<Glide> {
        let mut begun = Vec::new();
        let dt = self.world.integration_parameters.dt;
        for (&handle, start) in &self.glides {
            let handle = body_handle(handle);
            let body = &self.world.bodies[handle];
            let center = body.local_center_of_mass();
            let own_velocity = *body.vels();
            let end = own_velocity.integrate(dt, body.position(), &center);
            if !body.is_kinematic() || body.position() == start || !self.meets_dynamic_bodies(body, start, &end) {
                continue;
            }
            let shift = RigidBodyPosition { position: *start, next_position: *body.position() };
            let velocity = own_velocity + shift.interpolate_velocity(1.0 / dt, center);
            let body = &mut self.world.bodies[handle];
            body.set_position(*start, true);
            body.set_vels(velocity, true);
            self.stale_leaves.extend(body.colliders());
            begun.push(Glide { body: handle, end, own_velocity });
        }
        begun
    }

    pub(super) fn end_glides(&mut self, glides: Vec<Glide>) {
        for Glide { body, end, own_velocity } in glides {
            self.world.bodies[body].set_vels(own_velocity, false);
            self.correct_pose(body, end);
        }
    }

    /// A body that was spawned since the last step was not in its way.
    fn meets_dynamic_bodies(&self, body: &RigidBody, start: &Pose, end: &Pose) -> bool {
        let reach = self.world.integration_parameters.prediction_distance();
        let is_in_the_way = |other: &Collider| {
            let is_old_and_dynamic =
                |parent: RigidBodyHandle| self.world.bodies[parent].is_dynamic() && !self.is_new(parent);
            !other.is_sensor() && other.parent().is_some_and(is_old_and_dynamic)
        };
        let colliders = body.colliders().iter().map(|&handle| &self.world.colliders[handle]);
        colliders.filter(|collider| !collider.is_sensor()).any(|collider| {
            let swept_box = swept_aabb(collider, start, end).loosened(reach);
            self.colliders_near(swept_box).any(|(_, other)| is_in_the_way(other))
        })
    }
}
