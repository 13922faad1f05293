//! The force in a joint.
//!
//! rapier makes a joint's constraint rows orthogonal before it solves them, and reports the impulses along those
//! rows. Where an anchor is off a centre of mass they are no longer the joint's axes, so this builds them again.

use super::super::rapier::prelude::*;
use super::super::rapier::utils::AngularInertiaOps;
use super::super::{angular, angular_vec3, quat, vec3, vector};
use super::{Rapier, entity};
use crate::world::physics::{JointKind, PhysicsEvent};
use glam::Vec3;
use smallvec::SmallVec;

#[derive(Clone, Copy, Default)]
pub struct Gauge {
    pub kind: JointKind,
    pub force: Vector,
    pub response: f32,
    pub break_force: Option<f32>,
}

/// A row of a joint's Jacobian: a push on both bodies, and the torque that it gives each.
#[derive(Clone, Copy)]
struct Row {
    linear: Vec3,
    first_angular: Vec3,
    second_angular: Vec3,
}

impl Row {
    fn dot(&self, other: &Self) -> f32 {
        self.linear.dot(other.linear)
            + self.first_angular.dot(other.first_angular)
            + self.second_angular.dot(other.second_angular)
    }

    fn scaled(&self, factor: f32) -> Self {
        Self {
            linear: self.linear * factor,
            first_angular: self.first_angular * factor,
            second_angular: self.second_angular * factor,
        }
    }

    fn subtract(&mut self, other: &Self) {
        self.linear -= other.linear;
        self.first_angular -= other.first_angular;
        self.second_angular -= other.second_angular;
    }
}

struct OrthogonalRow {
    row: Row,
    /// What the row does to the bodies' velocities, scaled so that the two multiply to 1.
    effect: Row,
}

/// The spin that an angular impulse gives a body.
pub fn inverse_inertia_times(body: &RigidBody, impulse: Vec3) -> Vec3 {
    angular_vec3(body.mass_properties().effective_world_inv_inertia.transform_vector(angular(impulse)))
}

/// The impulse of the locked axes and of the limit, on the first body.
fn locked_impulse(joint: &ImpulseJoint, bodies: [&RigidBody; 2], frame: &Pose, anchor: Vector) -> Vector {
    let data = &joint.data;
    let arms = bodies.map(|body| if body.is_dynamic() { vec3(anchor - body.center_of_mass()) } else { Vec3::ZERO });
    if arms.iter().all(|arm| arm.length_squared() < 1e-6) && data.limit_axes.is_empty() {
        return frame.rotation * Vector::from_array(std::array::from_fn(|axis| joint.impulses[axis]));
    }
    let basis = quat(frame.rotation);
    let inverse_mass =
        vec3(bodies[0].mass_properties().effective_inv_mass + bodies[1].mass_properties().effective_inv_mass);
    let has = |axes: JointAxesMask, axis: &usize| axes.bits() & (1 << axis) != 0;
    let in_order = || (DIM..SPATIAL_DIM).chain(0..DIM);
    let locks = in_order().filter(|axis| has(data.locked_axes, axis)).map(|axis| (axis, joint.impulses[axis]));
    let limited = in_order().filter(|axis| has(data.limit_axes - data.locked_axes, axis));
    let mut earlier_rows = SmallVec::<[OrthogonalRow; 6]>::new();
    let mut total = Vec3::ZERO;
    for (axis, impulse) in locks.chain(limited.map(|axis| (axis, data.limits[axis].impulse))) {
        let mut row = if axis < DIM {
            let linear = basis * Vec3::AXES[axis];
            Row { linear, first_angular: arms[0].cross(linear), second_angular: arms[1].cross(linear) }
        } else {
            let about = basis * Vec3::AXES[axis + 3 - SPATIAL_DIM];
            Row { linear: Vec3::ZERO, first_angular: about, second_angular: about }
        };
        for earlier in &earlier_rows {
            let overlap = row.dot(&earlier.effect);
            row.subtract(&earlier.row.scaled(overlap));
        }
        let effect = Row {
            linear: row.linear * inverse_mass,
            first_angular: inverse_inertia_times(bodies[0], row.first_angular),
            second_angular: inverse_inertia_times(bodies[1], row.second_angular),
        };
        let scale = row.dot(&effect).recip();
        earlier_rows.push(OrthogonalRow { row, effect: effect.scaled(if scale.is_finite() { scale } else { 0.0 }) });
        total += row.linear * impulse;
    }
    vector(total)
}

impl Rapier {
    pub(super) fn read_gauges(&mut self, events: &mut Vec<PhysicsEvent>) {
        let parameters = &self.world.integration_parameters;
        // rapier keeps the impulses of the last substep only.
        let per_second = parameters.num_solver_iterations as f32 / parameters.dt;
        for (handle, joint) in self.world.impulse_joints.iter() {
            let gauge = &mut self.gauges[handle.into_raw_parts().0 as usize];
            let bodies = [joint.body1(), joint.body2()].map(|body| &self.world.bodies[body]);
            let frame = bodies[0].position() * joint.data.local_frame1;
            let anchor = bodies[1].position() * joint.data.local_frame2.translation;
            let driven = joint.data.motors[0].impulse;
            let impulse = if gauge.kind.has_length() {
                (anchor - frame.translation).normalize_or_zero() * (joint.data.limits[0].impulse + driven)
            } else {
                locked_impulse(joint, bodies, &frame, anchor) + frame.rotation * Vector::X * driven
            };
            if impulse.is_finite() {
                gauge.force += (impulse * -per_second - gauge.force) * gauge.response;
            }
            if gauge.break_force.is_some_and(|limit| gauge.force.length_squared() > limit * limit) {
                events.push(PhysicsEvent::Break(entity(joint.data.user_data), gauge.force.length()));
            }
        }
    }
}
