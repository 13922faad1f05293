//! Changes to bodies, colliders and joints whose blueprints were edited.

use super::super::rapier::prelude::*;
use super::bodies::body_type;
use super::colliders::has_mass;
use super::joints::{choose_softness, drive, free_axis, joint_handle};
use super::{Rapier, body_handle, build_shape, collider_handle, pose};
use crate::transform::Transform;
use crate::world::physics::{self, Bodies, Body, Edits, Handle, Joint, JointKind};

/// The new value, if it is another.
fn edited<T: PartialEq>(before: T, after: T) -> Option<T> {
    (before != after).then_some(after)
}

fn edit_spring(joint: &mut GenericJoint, before: &Joint, after: &Joint) {
    let Some(now) = joint.motor(JointAxis::LinX).copied() else { return };
    let length = edited(before.length, after.length).flatten().unwrap_or(now.target_pos);
    let is_spring = after.kind == JointKind::Spring;
    let stiffness = edited(before.stiffness, after.stiffness).filter(|_| is_spring).unwrap_or(now.stiffness);
    let damping = edited(before.damping, after.damping).filter(|_| is_spring).unwrap_or(now.damping);
    joint.set_motor_position(JointAxis::LinX, length, stiffness, damping);
}

fn edit_drive(joint: &mut GenericJoint, kind: JointKind, before: &Joint, after: &Joint) {
    let axis = free_axis(kind);
    match edited(before.limits, after.limits) {
        Some(Some(limits)) => _ = joint.set_limits(axis, limits),
        Some(None) => joint.limit_axes.remove(axis.into()),
        None => {}
    }
    let now = joint.motor(axis).map(|motor| [motor.target_vel, motor.target_pos]);
    let was_set_by_play = now != before.motor.map(|motor| [motor.speed, motor.target]);
    match edited(before.motor, after.motor).filter(|_| !was_set_by_play) {
        Some(Some(motor)) => drive(joint, kind, &motor),
        Some(None) => joint.motor_axes.remove(axis.into()),
        None => {}
    }
}

impl Edits for Rapier {
    fn edit_body(&mut self, handle: Handle, before: &Body, after: &Body) {
        let body = &mut self.world.bodies[body_handle(handle)];
        if let Some(drag) = edited(before.drag, after.drag) {
            body.set_linear_damping(drag);
        }
        if let Some(drag) = edited(before.spin_drag, after.spin_drag) {
            body.set_angular_damping(drag);
        }
        if let Some(scale) = edited(before.gravity_scale, after.gravity_scale) {
            body.set_gravity_scale(scale, true);
        }
        if let Some(is_locked) = edited(before.lock_rotation, after.lock_rotation) {
            body.lock_rotations(is_locked, true);
        }
        if let Some(can_sleep) = edited(before.can_sleep, after.can_sleep) {
            *body.activation_mut() = *RigidBodyBuilder::dynamic().can_sleep(can_sleep).build().activation();
        }
        body.wake_up(true);
        if before.kind != after.kind && body.body_type() == body_type(before.kind) {
            self.set_kind(handle, after.kind);
        }
        match edited(before.bullet, after.bullet) {
            Some(true) => _ = self.bullets.insert(handle),
            Some(false) => _ = self.bullets.remove(&handle),
            None => {}
        }
        self.set_extra_mass(
            body_handle(handle),
            edited(before.mass, after.mass),
            edited(before.inertia, after.inertia),
        );
    }

    fn edit_collider(
        &mut self,
        handle: Handle,
        before: &physics::Collider,
        after: &physics::Collider,
        at: &Transform,
    ) -> Result<(), String> {
        let collider = &mut self.world.colliders[collider_handle(handle)];
        let had_mass = has_mass(collider);
        if before.shape != after.shape || before.concave != after.concave || before.local.scale != after.local.scale {
            collider.set_shape(build_shape(&after.shape, at.scale, after.concave)?);
        }
        collider.set_position_wrt_parent(pose(at));
        if before.mass != after.mass || before.density != after.density {
            match after.mass {
                Some(mass) => collider.set_mass(mass),
                None => collider.set_density(after.density),
            }
        }
        if let Some(friction) = edited(before.friction, after.friction) {
            collider.set_friction(friction);
        }
        if let Some(bounce) = edited(before.bounce, after.bounce) {
            collider.set_restitution(bounce);
        }
        if let Some(is_sensor) = edited(before.sensor, after.sensor) {
            collider.set_sensor(is_sensor);
        }
        if let Some(bits) = edited([before.layer, before.hits], [after.layer, after.hits]) {
            let [layer, hits] = bits.map(Group::from_bits_retain);
            collider.set_collision_groups(InteractionGroups::new(layer, hits, InteractionTestMode::And));
        }
        if let Some(has_events) = edited(before.sensor || before.events, after.sensor || after.events) {
            collider.set_active_events(if has_events { ActiveEvents::COLLISION_EVENTS } else { ActiveEvents::empty() });
            collider.set_active_collision_types(if has_events {
                ActiveCollisionTypes::all()
            } else {
                Default::default()
            });
        }
        let body = collider.parent().expect("every collider has a body");
        let now_has_mass = has_mass(collider);
        let info = self.info_mut(body);
        info.colliders_with_mass = info.colliders_with_mass + u32::from(now_has_mass) - u32::from(had_mass);
        self.set_extra_mass(body, None, None);
        self.stale_leaves.push(collider_handle(handle));
        Ok(())
    }

    fn edit_joint(&mut self, handle: Handle, before: &Joint, after: &Joint) {
        let Some(joint) = self.world.impulse_joints.get_mut(joint_handle(handle), true) else { return };
        let gauge = &mut self.gauges[handle.index as usize];
        gauge.break_force = edited(before.break_force, after.break_force).unwrap_or(gauge.break_force);
        gauge.response = edited(before.response, after.response).unwrap_or(gauge.response);
        let joint = &mut joint.data;
        joint.contacts_enabled = edited(before.collide, after.collide).unwrap_or(joint.contacts_enabled);
        match gauge.kind {
            JointKind::Hinge | JointKind::Slider => edit_drive(joint, gauge.kind, before, after),
            JointKind::Rod | JointKind::Spring => edit_spring(joint, before, after),
            JointKind::Rope => {
                if let Some(Some(length)) = edited(before.length, after.length) {
                    joint.set_limits(JointAxis::LinX, [0.0, length]);
                }
            }
            JointKind::Fixed => {}
        }
        choose_softness(joint, self.world.integration_parameters.warmstart_joints);
    }
}
