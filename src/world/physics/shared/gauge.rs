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

/// A push on both bodies, and the turn that it gives each.
#[derive(Clone, Copy)]
struct Row([Vec3; 3]);

/// How readily a body turns about an axis.
pub fn turn(body: &RigidBody, axis: Vec3) -> Vec3 {
    angular_vec3(body.mass_properties().effective_world_inv_inertia.transform_vector(angular(axis)))
}

/// The impulse of the locked axes and of the limit, on the first body.
fn locked_impulse(joint: &ImpulseJoint, bodies: [&RigidBody; 2], frame: &Pose, anchor: Vector) -> Vector {
    let (data, basis) = (&joint.data, quat(frame.rotation));
    let arms = bodies.map(|body| if body.is_dynamic() { vec3(anchor - body.center_of_mass()) } else { Vec3::ZERO });
    if arms.iter().all(|arm| arm.length_squared() < 1e-6) && data.limit_axes.is_empty() {
        return frame.rotation * Vector::from_array(std::array::from_fn(|axis| joint.impulses[axis]));
    }
    let lightness =
        vec3(bodies[0].mass_properties().effective_inv_mass + bodies[1].mass_properties().effective_inv_mass);
    let has = |axes: JointAxesMask, axis: &usize| axes.bits() & (1 << axis) != 0;
    let in_order = || (DIM..SPATIAL_DIM).chain(0..DIM);
    let locks = in_order().filter(|axis| has(data.locked_axes, axis)).map(|axis| (axis, joint.impulses[axis]));
    let limited = in_order().filter(|axis| has(data.limit_axes - data.locked_axes, axis));
    // Each row so far, with what it does to the bodies' velocities, scaled so that the two multiply to 1.
    let mut earlier = SmallVec::<[(Row, Row); 6]>::new();
    let dot = |a: &Row, b: &Row| (0..3).map(|part| a.0[part].dot(b.0[part])).sum::<f32>();
    let mut total = Vec3::ZERO;
    for (axis, impulse) in locks.chain(limited.map(|axis| (axis, data.limits[axis].impulse))) {
        let direction = basis * Vec3::AXES[if axis < DIM { axis } else { axis + 3 - SPATIAL_DIM }];
        let mut row = match axis < DIM {
            true => Row([direction, arms[0].cross(direction), arms[1].cross(direction)]),
            false => Row([Vec3::ZERO, direction, direction]),
        };
        for (other, effect) in &earlier {
            let share = dot(&row, effect);
            row = Row(std::array::from_fn(|part| row.0[part] - other.0[part] * share));
        }
        let effect = Row([row.0[0] * lightness, turn(bodies[0], row.0[1]), turn(bodies[1], row.0[2])]);
        let scale = Some(dot(&row, &effect).recip()).filter(|scale| scale.is_finite()).unwrap_or_default();
        earlier.push((row, Row(effect.0.map(|part| part * scale))));
        total += row.0[0] * impulse;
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
            let impulse = match gauge.kind {
                JointKind::Rope | JointKind::Spring => {
                    (anchor - frame.translation).normalize_or_zero() * (joint.data.limits[0].impulse + driven)
                }
                _ => locked_impulse(joint, bodies, &frame, anchor) + frame.rotation * Vector::X * driven,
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
