//! Sleep. rapier stops a body that has stayed under 0.1 m/s for half a second. Here it must also be at rest by then.

use super::super::angular_vec3;
use super::super::rapier::prelude::*;

/// In metres a second. A resting heap trembles less than this.
const RESTING_SPEED: f32 = 2e-4;
/// In radians a second.
const RESTING_SPIN: f32 = 1e-3;
/// It is watched for this many seconds before it may sleep, so that a swing is not caught at its turning point alone.
const WATCH: f32 = 0.07;

#[inline]
pub fn would_sleep_while_moving(body: &RigidBody) -> bool {
    let activation = body.activation();
    activation.time_since_can_sleep > activation.time_until_sleep - WATCH
        && (body.linvel().length() > RESTING_SPEED || angular_vec3(body.angvel()).length() > RESTING_SPIN)
}
