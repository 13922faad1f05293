//! Bodies and their colliders.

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
        if body.mass > 0.0 || body.inertia > 0.0 {
            let extra = MassProperties::new(Vector::ZERO, body.mass, angular(Vec3::splat(body.inertia)));
            builder = builder.additional_mass_properties(extra);
        }
        let added = self.world.insert_body(if body.lock_rotation { builder.lock_rotations() } else { builder });
        // Otherwise the extra mass counts only after a step, and an impulse before then does nothing.
        self.world.bodies[added].recompute_mass_properties_from_colliders(&self.world.colliders);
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
        let mut builder = ColliderBuilder::new(shape(&of.shape, at.scale, of.concave)?)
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
