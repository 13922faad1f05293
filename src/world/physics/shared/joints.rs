//! Joints, the forces in them, and their breaking.

use super::super::rapier::prelude::*;
use super::super::{vec3, vector};
use super::{Rapier, body_handle, entity, handle};
use crate::world::Entity;
use crate::world::physics::{Handle, Happening, Joint, JointKind, Joints, Motor};
use glam::Vec3;

#[derive(Clone, Copy, Default)]
pub struct Gauge {
    kind: JointKind,
    force: Vector,
    response: f32,
    break_force: Option<f32>,
}

fn joint_handle(handle: Handle) -> ImpulseJointHandle {
    ImpulseJointHandle::from_raw_parts(handle.0, handle.1)
}

fn free_axis(kind: JointKind) -> JointAxis {
    if kind == JointKind::Hinge { JointAxis::AngX } else { JointAxis::LinX }
}

fn drive(joint: &mut GenericJoint, kind: JointKind, motor: &Motor) {
    joint
        .set_motor_model(free_axis(kind), MotorModel::ForceBased)
        .set_motor(free_axis(kind), motor.target, motor.speed, motor.stiffness, motor.damping)
        .set_motor_max_force(free_axis(kind), motor.max_force);
}

impl Joints for Rapier {
    fn add_joint(&mut self, entity: Entity, a: Handle, b: Option<Handle>, joint: &Joint) -> Handle {
        // rapier measures its second body against its first, so `a` goes second: a motor then turns `a`.
        let (first, second) = (b.map_or(self.ground, body_handle), body_handle(a));
        let (first_pose, second_pose) = (*self.world.bodies[first].position(), *self.world.bodies[second].position());
        let spans = matches!(joint.kind, JointKind::Rope | JointKind::Spring);
        let on_a = joint.anchor.map_or(second_pose.translation, vector);
        let on_b = joint.anchor_b.map_or(if spans && b.is_some() { first_pose.translation } else { on_a }, vector);
        let length = joint.length.unwrap_or(on_a.distance(on_b));
        let mut data: GenericJoint = match joint.kind {
            JointKind::Fixed => GenericJoint::new(JointAxesMask::LOCKED_FIXED_AXES),
            JointKind::Hinge => GenericJoint::new(JointAxesMask::LOCKED_REVOLUTE_AXES),
            JointKind::Slider => GenericJoint::new(JointAxesMask::LOCKED_PRISMATIC_AXES),
            JointKind::Rope => RopeJoint::new(length).into(),
            JointKind::Spring => SpringJoint::new(length, joint.stiffness, joint.damping).into(),
        };
        let axis = joint.axis.unwrap_or(if joint.kind == JointKind::Hinge { Vec3::Z } else { Vec3::X });
        let frame = GenericJoint::complete_ang_frame(vector(axis).normalize_or(Vector::X));
        data.local_frame1 = first_pose.inverse() * Pose::from_parts(on_b, frame);
        data.local_frame2 = second_pose.inverse() * Pose::from_parts(on_a, frame);
        data.contacts_enabled = joint.collide;
        data.user_data = entity.0.into();
        if let Some(limits) = joint.limits {
            data.set_limits(free_axis(joint.kind), limits);
        }
        if let Some(motor) = &joint.motor {
            drive(&mut data, joint.kind, motor);
        }
        let added = handle(self.world.insert_impulse_joint(first, second, data).into_raw_parts());
        self.gauges.resize(self.gauges.len().max(added.0 as usize + 1), Gauge::default());
        self.gauges[added.0 as usize] =
            Gauge { kind: joint.kind, force: Vector::ZERO, response: joint.response, break_force: joint.break_force };
        added
    }

    fn remove_joint(&mut self, joint: Handle) {
        self.world.remove_impulse_joint(joint_handle(joint));
    }

    fn set_motor(&mut self, joint: Handle, motor: &Motor) {
        if let Some(found) = self.world.impulse_joints.get_mut(joint_handle(joint), true) {
            drive(&mut found.data, self.gauges[joint.0 as usize].kind, motor);
        }
    }

    fn joint_force(&self, joint: Handle) -> Vec3 {
        vec3(self.gauges[joint.0 as usize].force)
    }
}

impl Rapier {
    pub(super) fn read_gauges(&mut self, happenings: &mut Vec<Happening>) {
        let parameters = &self.world.integration_parameters;
        // rapier keeps the impulses of the last substep only.
        let per_second = parameters.num_solver_iterations as f32 / parameters.dt;
        for (handle, joint) in self.world.impulse_joints.iter() {
            let gauge = &mut self.gauges[handle.into_raw_parts().0 as usize];
            let frame = self.world.bodies[joint.body1()].position() * joint.data.local_frame1;
            let along = joint.data.limits[0].impulse + joint.data.motors[0].impulse;
            let locked = Vector::from_array(std::array::from_fn(|axis| joint.impulses[axis]));
            let impulse = match gauge.kind {
                JointKind::Fixed | JointKind::Hinge => frame.rotation * locked,
                JointKind::Slider => frame.rotation * locked.with_x(along),
                JointKind::Rope | JointKind::Spring => {
                    let end = self.world.bodies[joint.body2()].position() * joint.data.local_frame2;
                    (end.translation - frame.translation).normalize_or_zero() * along
                }
            };
            if impulse.is_finite() {
                gauge.force += (impulse * -per_second - gauge.force) * gauge.response;
            }
            if gauge.break_force.is_some_and(|limit| gauge.force.length_squared() > limit * limit) {
                happenings.push(Happening::Break(entity(joint.data.user_data), gauge.force.length()));
            }
        }
    }
}
