//! Fast spin. rapier turns a body along a tangent in each substep, which falls short by 5% at 100 rad/s.
//! It also turns contact points with their body, so that a fast wheel seems to lift off, and sinks in to make up for it.

use super::super::rapier::prelude::*;
use super::super::{ROUND_ABOUT_Y, TANGENTS_PER_TURN, angular_vec3, vec3};
use super::Rapier;
use smallvec::SmallVec;

/// In radians a substep. Below it, less than 0.4% is lost.
const FAST: f32 = 0.1;

/// The angle by which rapier turns a body in one substep, for the angle by which it should.
fn actual_turn(angle: f32) -> f32 {
    libm::atanf(angle / TANGENTS_PER_TURN) * TANGENTS_PER_TURN
}

/// Whether spinning leaves it in the space that it takes.
fn is_wheel(collider: &Collider, body: &RigidBody) -> bool {
    let axis = angular_vec3(body.angvel()).normalize_or_zero();
    let off_center = vec3(collider.position().translation - body.center_of_mass()).reject_from_normalized(axis);
    let own_axis = vec3(collider.position().rotation * Vector::Y);
    let is_round = match collider.shape().shape_type() {
        ShapeType::Ball => true,
        kind => ROUND_ABOUT_Y.contains(&kind) && own_axis.dot(axis).abs() > 0.99,
    };
    is_round && off_center.length() < collider.shape().ccd_thickness() / 100.0
}

/// Deepens each contact of a fast wheel by as much as its point will seem to lift in the first substep.
pub fn keep_on_the_surface(pair: &mut ContactModificationContext, substep_seconds: f32) {
    let colliders = [pair.collider1, pair.collider2].map(|collider| &pair.colliders[collider]);
    let bodies = pair.bodies;
    let Some(manifold) = pair.rigid_mut() else { return };
    let normal = *manifold.normal;
    for (collider, outward) in colliders.into_iter().zip([normal, -normal]) {
        let is_watched = collider.active_hooks().contains(ActiveHooks::MODIFY_SOLVER_CONTACTS);
        let Some(body) = collider.parent().filter(|_| is_watched).map(|body| &bodies[body]) else { continue };
        let spin = angular_vec3(body.angvel());
        let lift_share = 1.0 - libm::cosf(actual_turn(spin.length() * substep_seconds));
        for contact in manifold.solver_contacts.iter_mut() {
            let point = if outward == normal { contact.anchor1 } else { contact.anchor2 };
            let arm = vec3(point - body.center_of_mass()).reject_from_normalized(spin.normalize_or_zero());
            // Friction acts halfway between the two anchors, so they move apart equally, which lengthens the arm.
            let lift = arm.dot(vec3(outward)).max(0.0) * lift_share / (1.0 - lift_share / 2.0);
            contact.dist -= lift;
            contact.anchor1 += normal * (lift / 2.0);
            contact.anchor2 -= normal * (lift / 2.0);
        }
    }
}

impl Rapier {
    /// For the next step.
    pub(super) fn watch_rolling(&mut self, body: RigidBodyHandle) {
        let body = &self.world.bodies[body];
        let wheels = body.colliders().iter().copied().filter(|&one| is_wheel(&self.world.colliders[one], body));
        for wheel in wheels.collect::<SmallVec<[_; 2]>>() {
            self.set_hook(wheel, ActiveHooks::MODIFY_SOLVER_CONTACTS, true);
            self.rolling.push(wheel);
        }
    }

    pub(super) fn stop_watching_rolling(&mut self) {
        while let Some(wheel) = self.rolling.pop() {
            self.set_hook(wheel, ActiveHooks::MODIFY_SOLVER_CONTACTS, false);
        }
    }

    pub(super) fn substep_seconds(&self) -> f32 {
        let parameters = &self.world.integration_parameters;
        parameters.dt / parameters.num_solver_iterations as f32
    }

    /// In radians a second.
    pub(super) fn fast_spin(&self) -> f32 {
        FAST / self.substep_seconds()
    }

    /// Turns a body by what the last step left out.
    pub(super) fn complete_turn(&mut self, handle: RigidBodyHandle) {
        let body = &self.world.bodies[handle];
        let angle = angular_vec3(body.angvel()).length() * self.substep_seconds();
        let share_left_out = 1.0 - actual_turn(angle) / angle;
        let turning = RigidBodyVelocity { linvel: Vector::ZERO, angvel: body.angvel() };
        let seconds = self.world.integration_parameters.dt * share_left_out;
        let turned = turning.integrate(seconds, body.position(), &body.local_center_of_mass());
        self.correct_pose(handle, turned);
    }
}
