//! Sleep. rapier stops a body that has stayed under 0.1 m/s for half a second. Here it must also be at rest by then,
//! or else only sway in a heap, which a tall one does for minutes.

use super::super::angular_vec3;
use super::super::rapier::prelude::*;
use super::Rapier;
use glam::Vec3;

/// In metres a second. A resting stack trembles less than this.
const RESTING_SPEED: f32 = 2e-4;
/// In radians a second.
const RESTING_SPIN: f32 = 1e-3;
/// It is watched for this many seconds before it may sleep, so that a swing is not caught at its turning point alone.
const WATCH: f32 = 0.07;

/// A spell in which a body has been slow enough for rapier to stop it.
#[derive(Clone, Copy, Default)]
pub struct SlowMotion {
    /// When it was first about to sleep.
    first_velocity: Vector,
    first_spin: Vec3,
    last_checked_step: Option<u64>,
    sways: bool,
}

#[inline]
pub fn would_sleep_while_moving(body: &RigidBody) -> bool {
    let activation = body.activation();
    activation.time_since_can_sleep > activation.time_until_sleep - WATCH
        && (body.linvel().length() > RESTING_SPEED || angular_vec3(body.angvel()).length() > RESTING_SPIN)
}

impl Rapier {
    /// For a body that would sleep while it moves. It sways if it has turned back since it became slow.
    pub(super) fn keep_awake_unless_swaying(&mut self, handle: RigidBodyHandle) {
        let mut motion = self.info_mut(handle).slow_motion;
        let body = &self.world.bodies[handle];
        let velocity = body.linvel();
        let spin = angular_vec3(body.angvel());
        let dt = self.world.integration_parameters.dt;
        let slow_steps = (body.activation().time_since_can_sleep / dt).round() as u64;
        let has_stayed_slow = motion.last_checked_step.is_some_and(|step| self.steps - step <= slow_steps);
        if !has_stayed_slow {
            motion = SlowMotion { first_velocity: velocity, first_spin: spin, ..SlowMotion::default() };
        } else if motion.sways {
            return;
        }
        let has_turned_back = velocity.dot(motion.first_velocity) + spin.dot(motion.first_spin) < 0.0;
        motion.sways = has_turned_back && self.is_in_a_heap(handle);
        motion.last_checked_step = Some(self.steps);
        self.info_mut(handle).slow_motion = motion;
        if !motion.sways {
            self.world.bodies[handle].wake_up(true);
        }
    }

    /// Whether it touches another dynamic body, and has no joint to swing on.
    fn is_in_a_heap(&self, handle: RigidBodyHandle) -> bool {
        if self.world.impulse_joints.attached_joints(handle).next().is_some() {
            return false;
        }
        let is_dynamic =
            |collider| self.world.colliders.get(collider).is_some_and(|one| self.body_of(one).is_dynamic());
        let colliders = self.world.bodies[handle].colliders().iter();
        let mut pairs = colliders.flat_map(|&collider| self.world.narrow_phase.contact_pairs_with(collider));
        pairs.any(|pair| pair.has_any_active_contact() && is_dynamic(pair.collider1) && is_dynamic(pair.collider2))
    }
}
