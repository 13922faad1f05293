//! Rigid bodies.

use super::super::rapier::prelude::*;
use super::super::{angular, angular_vec3, vec3, vector};
use super::rest::SlowMotion;
use super::{Rapier, body_handle, entity, handle, pose};
use crate::transform::Transform;
use crate::world::Entity;
use crate::world::physics::{Bodies, Body, BodyKind, Handle, Placing, Push, Velocity};
use glam::Vec3;

/// In kilograms, for a body that would otherwise weigh nothing.
const DEFAULT_MASS: f32 = 1.0;

/// What we know of a body besides what rapier does.
#[derive(Clone, Copy, Default)]
pub struct BodyInfo {
    /// What its blueprint adds to its colliders'.
    mass: f32,
    inertia: f32,
    pub colliders_with_mass: u32,
    has_default_mass: bool,
    /// How many steps had passed when it was added.
    added_after: u64,
    pub slow_motion: SlowMotion,
}

impl BodyInfo {
    fn is_massless(&self) -> bool {
        self.mass == 0.0 && self.colliders_with_mass == 0
    }
}

pub fn body_type(kind: BodyKind) -> RigidBodyType {
    match kind {
        BodyKind::Dynamic => RigidBodyType::Dynamic,
        BodyKind::Kinematic => RigidBodyType::KinematicVelocityBased,
        BodyKind::Fixed => RigidBodyType::Fixed,
    }
}

fn extra_mass(mass: f32, inertia: f32) -> MassProperties {
    MassProperties::new(Vector::ZERO, mass, angular(Vec3::splat(inertia)))
}

impl Rapier {
    pub(super) fn info_mut(&mut self, body: RigidBodyHandle) -> &mut BodyInfo {
        &mut self.body_infos[body.into_raw_parts().0 as usize]
    }

    /// Whether it has yet to take part in a step.
    pub(super) fn is_new(&self, body: RigidBodyHandle) -> bool {
        self.body_infos[body.into_raw_parts().0 as usize].added_after == self.steps
    }

    /// Gives the default mass to a body that has no other, and takes it from one that now has.
    pub(super) fn give_default_mass(&mut self, body: RigidBodyHandle) {
        let info = self.info_mut(body);
        if info.is_massless() != info.has_default_mass {
            self.set_extra_mass(body, None, None);
        }
    }

    /// Changes what a body has besides its colliders' mass, and weighs it again.
    pub(super) fn set_extra_mass(&mut self, body: RigidBodyHandle, mass: Option<f32>, inertia: Option<f32>) {
        let info = self.info_mut(body);
        info.mass = mass.unwrap_or(info.mass);
        info.inertia = inertia.unwrap_or(info.inertia);
        info.has_default_mass = info.is_massless();
        let extra = extra_mass(if info.has_default_mass { DEFAULT_MASS } else { info.mass }, info.inertia);
        let body = &mut self.world.bodies[body];
        body.set_additional_mass_properties(extra, true);
        body.recompute_mass_properties_from_colliders(&self.world.colliders);
    }

    fn update_mass(&mut self, body: RigidBodyHandle) {
        self.give_default_mass(body);
        // rapier takes a collider's mass off its body only in the next step.
        if self.lightened.remove(&handle(body.into_raw_parts())) {
            self.remove_waiting_colliders();
            self.world.bodies[body].recompute_mass_properties_from_colliders(&self.world.colliders);
        }
    }
}

impl Bodies for Rapier {
    fn add_body(&mut self, entity: Entity, body: &Body, at: &Transform) -> Handle {
        let mut builder = RigidBodyBuilder::new(body_type(body.kind))
            .pose(pose(at))
            .linear_damping(body.drag)
            .angular_damping(body.spin_drag)
            .gravity_scale(body.gravity_scale)
            .can_sleep(body.can_sleep)
            .allow_fast_rotation(self.corrections)
            .ccd_enabled(body.bullet && !self.corrections)
            .user_data(entity.0.into());
        let has_extra = body.mass > 0.0 || body.inertia > 0.0;
        if has_extra {
            builder = builder.additional_mass_properties(extra_mass(body.mass, body.inertia));
        }
        if body.lock_rotation {
            builder = builder.lock_rotations();
        }
        let added = self.world.insert_body(builder);
        if has_extra {
            // Otherwise it counts only after a step, and an impulse before then does nothing.
            self.world.bodies[added].recompute_mass_properties_from_colliders(&self.world.colliders);
        }
        let handle = handle(added.into_raw_parts());
        self.body_infos.resize(self.body_infos.len().max(handle.index as usize + 1), BodyInfo::default());
        *self.info_mut(added) =
            BodyInfo { mass: body.mass, inertia: body.inertia, added_after: self.steps, ..BodyInfo::default() };
        if body.bullet && self.corrections {
            self.bullets.insert(handle);
        }
        handle
    }

    fn remove_body(&mut self, body: Handle) -> Vec<Entity> {
        let attached = self.world.impulse_joints.attached_joints(body_handle(body));
        let joints = attached.map(|(_, _, _, joint)| entity(joint.data.user_data)).collect();
        self.world.remove_body(body_handle(body));
        self.bullets.remove(&body);
        self.glides.remove(&body);
        self.footings.remove(&body);
        self.seams.forget(body);
        joints
    }

    fn set_kind(&mut self, body: Handle, kind: BodyKind) {
        let found = &mut self.world.bodies[body_handle(body)];
        found.set_body_type(body_type(kind), true);
        self.seams.classify(body, found);
        self.give_default_mass(body_handle(body));
    }

    fn place_body(&mut self, body: Handle, at: &Transform, placing: Placing) {
        if placing == Placing::Jump {
            self.forget_footings_of(body);
        }
        let found = &self.world.bodies[body_handle(body)];
        if found.is_kinematic() && placing == Placing::Glide && !self.is_new(body_handle(body)) {
            self.glides.entry(body).or_insert(*found.position());
        } else {
            self.glides.remove(&body);
        }
        let found = &mut self.world.bodies[body_handle(body)];
        found.set_position(pose(at), true);
        self.stale_leaves.extend(found.colliders());
    }

    fn forget_glides(&mut self) {
        self.glides.clear();
    }

    fn velocity(&self, body: Handle) -> Velocity {
        let body = &self.world.bodies[body_handle(body)];
        Velocity { linear: vec3(body.linvel()), angular: angular_vec3(body.angvel()) }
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
        self.update_mass(body_handle(body));
        self.push_body(body_handle(body), push, amount, point);
    }

    fn clear_forces(&mut self) {
        self.end_tick_forces();
    }

    fn mass(&mut self, body: Handle) -> f32 {
        self.update_mass(body_handle(body));
        self.world.bodies[body_handle(body)].mass()
    }
}
