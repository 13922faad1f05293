//! Bodies and their colliders.

use super::super::rapier::parry::bounding_volume::BoundingVolume;
use super::super::rapier::prelude::*;
use super::super::{angular, angular_vec3, vec3, vector};
use super::{Rapier, body_handle, entity, handle, pose, shape};
use crate::view::Transform;
use crate::world::Entity;
use crate::world::physics::{self, Bodies, Body, BodyKind, Handle, Push};
use glam::Vec3;

fn body_type(kind: BodyKind) -> RigidBodyType {
    match kind {
        BodyKind::Dynamic => RigidBodyType::Dynamic,
        BodyKind::Kinematic => RigidBodyType::KinematicVelocityBased,
        BodyKind::Fixed => RigidBodyType::Fixed,
    }
}

fn collider_handle(handle: Handle) -> ColliderHandle {
    ColliderHandle::from_raw_parts(handle.0, handle.1)
}

impl Rapier {
    /// A crowd shares one shape, which spares memory and the processor's cache.
    fn shared_shape(&mut self, of: &physics::Collider, scale: Vec3) -> Result<SharedShape, String> {
        let wanted = (of.shape.clone(), scale, of.concave);
        let (_, built) = match &mut self.last_shape {
            Some(last) if last.0 == wanted => last,
            last => last.insert((wanted, shape(&of.shape, scale, of.concave)?)),
        };
        Ok(built.clone())
    }

    /// Colliders in one spot make a pair each with each, and a step has no time limit. Now and then, this estimates
    /// the pairs from a sample.
    fn check_crowding(&mut self) -> Result<(), String> {
        const MAX_PAIRS: usize = 1_000_000;
        const SAMPLES: usize = 16;
        let count = self.world.colliders.len();
        self.unchecked += 1;
        if count * count / 2 < MAX_PAIRS || self.unchecked < count.div_ceil(2) {
            return Ok(());
        }
        let boxes: Vec<Aabb> = self.world.colliders.iter().map(|(_, collider)| collider.compute_aabb()).collect();
        // An odd stride, so that the sample does not keep step with a pattern.
        let samples: Vec<Aabb> = boxes.iter().step_by((count / SAMPLES) | 1).copied().collect();
        let touching = |sample: &Aabb| boxes.iter().filter(|other| sample.intersects(other)).count();
        let mut touches: Vec<usize> = samples.iter().map(touching).collect();
        // The ground touches everything, and is no crowd.
        touches.sort_unstable();
        if touches[touches.len() * 3 / 4] * count / 2 > MAX_PAIRS {
            return Err(format!(
                "past the limit of about {MAX_PAIRS} overlapping pairs of colliders (spread them out)"
            ));
        }
        self.unchecked = 0;
        Ok(())
    }
}

impl Bodies for Rapier {
    fn add_body(&mut self, entity: Entity, body: &Body, at: &Transform) -> Handle {
        let mut builder = RigidBodyBuilder::new(body_type(body.kind))
            .pose(pose(at))
            .linear_damping(body.drag)
            .angular_damping(body.spin_drag)
            .gravity_scale(body.gravity_scale)
            .ccd_enabled(body.bullet)
            .can_sleep(body.can_sleep)
            .user_data(entity.0.into());
        let has_extra = body.mass > 0.0 || body.inertia > 0.0;
        if has_extra {
            let extra = MassProperties::new(Vector::ZERO, body.mass, angular(Vec3::splat(body.inertia)));
            builder = builder.additional_mass_properties(extra);
        }
        let added = self.world.insert_body(if body.lock_rotation { builder.lock_rotations() } else { builder });
        if has_extra {
            // Otherwise it counts only after a step, and an impulse before then does nothing.
            self.world.bodies[added].recompute_mass_properties_from_colliders(&self.world.colliders);
        }
        handle(added.into_raw_parts())
    }

    fn remove_body(&mut self, body: Handle) -> Vec<Entity> {
        let attached = self.world.impulse_joints.attached_joints(body_handle(body));
        let joints = attached.map(|(_, _, _, joint)| entity(joint.data.user_data)).collect();
        self.world.remove_body(body_handle(body));
        joints
    }

    fn set_kind(&mut self, body: Handle, kind: BodyKind) {
        self.world.bodies[body_handle(body)].set_body_type(body_type(kind), true);
    }

    fn place_body(&mut self, body: Handle, at: &Transform) {
        let body = &mut self.world.bodies[body_handle(body)];
        body.set_position(pose(at), true);
        self.unseen.extend(body.colliders());
    }

    fn velocity(&self, body: Handle) -> (Vec3, Vec3) {
        let body = &self.world.bodies[body_handle(body)];
        (vec3(body.linvel()), angular_vec3(body.angvel()))
    }

    fn set_velocity(&mut self, body: Handle, linear: Option<Vec3>, spin: Option<Vec3>) {
        let body = &mut self.world.bodies[body_handle(body)];
        if body.is_fixed() && [linear, spin].iter().flatten().any(|speed| *speed != Vec3::ZERO) {
            body.set_body_type(RigidBodyType::KinematicVelocityBased, true);
        }
        if let Some(linear) = linear {
            body.set_linvel(vector(linear), true);
        }
        if let Some(spin) = spin {
            body.set_angvel(angular(spin), true);
        }
    }

    fn push(&mut self, body: Handle, push: Push, amount: Vec3, point: Option<Vec3>) {
        if self.pushed.last() != Some(&body_handle(body)) {
            self.pushed.push(body_handle(body));
        }
        let body = &mut self.world.bodies[body_handle(body)];
        match (push, point) {
            (Push::Force, None) => body.add_force(vector(amount), true),
            (Push::Force, Some(point)) => body.add_force_at_point(vector(amount), vector(point), true),
            (Push::Impulse, None) => body.apply_impulse(vector(amount), true),
            (Push::Impulse, Some(point)) => body.apply_impulse_at_point(vector(amount), vector(point), true),
            (Push::Torque, _) => body.add_torque(angular(amount), true),
        }
    }

    fn clear_forces(&mut self) {
        for pushed in self.pushed.drain(..) {
            if let Some(body) = self.world.bodies.get_mut(pushed) {
                body.reset_forces(false);
                body.reset_torques(false);
            }
        }
    }

    fn mass(&self, body: Handle) -> f32 {
        self.world.bodies[body_handle(body)].mass()
    }

    fn add_collider(
        &mut self,
        entity: Entity,
        body: Handle,
        of: &physics::Collider,
        within: &Transform,
    ) -> Result<Handle, String> {
        let at = within.then(&of.local);
        let (layer, hits) = (Group::from_bits_retain(of.layer), Group::from_bits_retain(of.hits));
        let mut builder = ColliderBuilder::new(self.shared_shape(of, at.scale)?)
            .position(pose(&at))
            .density(of.density)
            .friction(of.friction)
            .restitution(of.bounce)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .sensor(of.sensor)
            .collision_groups(InteractionGroups::new(layer, hits, InteractionTestMode::And))
            .user_data(entity.0.into());
        if let Some(mass) = of.mass {
            builder = builder.mass(mass);
        }
        if of.sensor || of.events {
            builder = builder
                .active_events(ActiveEvents::COLLISION_EVENTS)
                .active_collision_types(ActiveCollisionTypes::all());
        }
        self.check_crowding()?;
        let added = self.world.insert_collider(builder, Some(body_handle(body)));
        self.unseen.push(added);
        Ok(handle(added.into_raw_parts()))
    }

    fn place_collider(&mut self, collider: Handle, within: &Transform) {
        self.world.colliders[collider_handle(collider)].set_position_wrt_parent(pose(within));
        self.unseen.push(collider_handle(collider));
    }

    fn remove_collider(&mut self, collider: Handle) {
        self.world.remove_collider(collider_handle(collider));
    }
}
