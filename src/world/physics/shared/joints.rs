//! Joints.

use super::super::rapier::prelude::*;
use super::super::{vec3, vector};
use super::gauge::{Gauge, inverse_inertia_times};
use super::{Rapier, body_handle, handle};
use crate::world::Entity;
use crate::world::physics::{Handle, Joint, JointKind, Joints, Motor};
use glam::Vec3;

/// A limit acts only while it is passed. A rigid one pushes right back, lets go in the next substep, and so carries
/// twice its load and nothing in turns. This one rests a hair past the limit, with a steady force.
const YIELDING: SpringCoefficients<Real> = SpringCoefficients { natural_frequency: 60.0, damping_ratio: 4.0 };

/// In metres. Anchors that lie together give a rod no direction.
const SHORTEST_ROD: f32 = 0.001;

/// A warm motor builds up force without bound, and would press through a limit that yields.
pub fn choose_softness(joint: &mut GenericJoint, warm: bool) {
    let has_limit = !(joint.limit_axes - joint.coupled_axes).is_empty();
    let yields = has_limit && (!warm || joint.motor_axes.is_empty());
    joint.softness = if yields { YIELDING } else { SpringCoefficients::joint_defaults() };
}

pub fn joint_handle(handle: Handle) -> ImpulseJointHandle {
    ImpulseJointHandle::from_raw_parts(handle.index, handle.generation)
}

pub fn free_axis(kind: JointKind) -> JointAxis {
    if kind == JointKind::Hinge { JointAxis::AngX } else { JointAxis::LinX }
}

pub fn drive(joint: &mut GenericJoint, kind: JointKind, motor: &Motor) {
    joint
        .set_motor_model(free_axis(kind), MotorModel::ForceBased)
        .set_motor(free_axis(kind), motor.target, motor.speed, motor.stiffness, motor.damping)
        .set_motor_max_force(free_axis(kind), motor.max_force);
}

/// rapier has no such joint. This is a spring that is stiff beyond measure for any mass, and has no damping, so that
/// each substep removes all of its error. A soft body's edge needs particles of its own, and is slower and softer.
fn rod(length: f32) -> Result<GenericJoint, String> {
    const RIGID: f32 = 1e15;
    if length < SHORTEST_ROD {
        return Err(format!(
            "a rod's length must be at least {SHORTEST_ROD} m, got {length} (put anchor and anchor_b apart, or use a hinge)"
        ));
    }
    Ok(SpringJointBuilder::new(length, RIGID, 0.0).spring_model(MotorModel::AccelerationBased).into())
}

/// The point at which a push turns two welded bodies alike. It is not finite if neither can turn.
fn neutral_point(a: &RigidBody, b: &RigidBody) -> Vector {
    let [ease_a, ease_b] = [a, b].map(|body| inverse_inertia_times(body, Vec3::Z).z);
    a.center_of_mass().lerp(b.center_of_mass(), ease_b / (ease_a + ease_b))
}

impl Joints for Rapier {
    fn add_joint(&mut self, entity: Entity, a: Handle, b: Option<Handle>, joint: &Joint) -> Result<Handle, String> {
        // rapier measures its second body against its first, so `a` goes second: a motor then turns `a`.
        let first = b.map_or(self.ground, body_handle);
        let second = body_handle(a);
        let first_pose = *self.world.bodies[first].position();
        let second_pose = *self.world.bodies[second].position();
        let has_length = joint.kind.has_length();
        let on_a = joint.anchor.map_or(second_pose.translation, vector);
        let on_b = joint.anchor_b.map_or(if has_length && b.is_some() { first_pose.translation } else { on_a }, vector);
        let length = joint.length.unwrap_or(on_a.distance(on_b));
        let mut data: GenericJoint = match joint.kind {
            JointKind::Fixed => GenericJoint::new(JointAxesMask::LOCKED_FIXED_AXES),
            JointKind::Hinge => GenericJoint::new(JointAxesMask::LOCKED_REVOLUTE_AXES),
            JointKind::Slider => GenericJoint::new(JointAxesMask::LOCKED_PRISMATIC_AXES),
            JointKind::Rod => rod(length)?,
            JointKind::Rope => RopeJoint::new(length).into(),
            JointKind::Spring => SpringJoint::new(length, joint.stiffness, joint.damping).into(),
        };
        let axis = joint.axis.unwrap_or(if joint.kind == JointKind::Hinge { Vec3::Z } else { Vec3::X });
        let frame = GenericJoint::complete_ang_frame(vector(axis).normalize_or(Vector::X));
        // rapier orders a joint's rows in two ways, as it solves the joint alone or among others, and the gauge must
        // know which. A 2D hinge has no rows to swap, and a 2D weld can sit where its rows are independent.
        let mut shift = Vector::ZERO;
        if joint.kind == JointKind::Fixed && DIM == 2 {
            let neutral = neutral_point(&self.world.bodies[second], &self.world.bodies[first]);
            if neutral.is_finite() {
                shift = neutral - on_a;
            }
        } else if !has_length && (DIM == 3 || joint.kind == JointKind::Slider) {
            // A coupled limit has it solved alone, and on a locked axis does nothing else.
            data.limit_axes = JointAxesMask::LIN_Y;
            data.coupled_axes = JointAxesMask::LIN_Y;
        }
        data.local_frame1 = first_pose.inverse() * Pose::from_parts(on_b + shift, frame);
        data.local_frame2 = second_pose.inverse() * Pose::from_parts(on_a + shift, frame);
        data.contacts_enabled = joint.collide;
        data.user_data = entity.0.into();
        if let Some(limits) = joint.limits {
            data.set_limits(free_axis(joint.kind), limits);
        }
        if let Some(motor) = &joint.motor {
            drive(&mut data, joint.kind, motor);
        }
        choose_softness(&mut data, self.world.integration_parameters.warmstart_joints);
        let added = handle(self.world.insert_impulse_joint(first, second, data).into_raw_parts());
        self.gauges.resize(self.gauges.len().max(added.index as usize + 1), Gauge::default());
        self.gauges[added.index as usize] =
            Gauge { kind: joint.kind, force: Vector::ZERO, response: joint.response, break_force: joint.break_force };
        Ok(added)
    }

    fn remove_joint(&mut self, joint: Handle) {
        self.world.remove_impulse_joint(joint_handle(joint));
    }

    fn set_motor(&mut self, joint: Handle, motor: &Motor) {
        if let Some(found) = self.world.impulse_joints.get_mut(joint_handle(joint), true) {
            drive(&mut found.data, self.gauges[joint.index as usize].kind, motor);
            choose_softness(&mut found.data, self.world.integration_parameters.warmstart_joints);
        }
    }

    fn joint_force(&self, joint: Handle) -> Vec3 {
        vec3(self.gauges[joint.index as usize].force)
    }
}
