//! Where entities and their looks are between two ticks. Every entity passes through here every frame.

use crate::view::Transform;
use glam::{Quat, Vec3};

/// `blend` of the way from `before` to `now`.
#[inline(always)]
pub fn pose(before: &Transform, now: &Transform, blend: f32) -> Transform {
    Transform {
        position: before.position + (now.position - before.position) * blend,
        rotation: turn(before.rotation, now.rotation, blend),
        scale: before.scale + (now.scale - before.scale) * blend,
    }
}

#[inline(always)]
fn turn(from: Quat, to: Quat, blend: f32) -> Quat {
    let closeness = from.dot(to);
    if closeness < 0.98 {
        return from.lerp(to, blend);
    }
    // For a small turn, one step of Newton's method normalises as well as a root and a division do.
    let correction = 1.0 + blend * (1.0 - blend) * (1.0 - closeness);
    from * ((1.0 - blend) * correction) + to * (blend * correction)
}

/// `Transform::point`, with a short cut for the origin.
#[inline(always)]
pub fn point_in(place: &Transform, local: Vec3) -> Vec3 {
    if local == Vec3::ZERO { place.position } else { place.position + place.rotation * (local * place.scale) }
}

/// `Transform::then`, with short cuts for a look that is not moved or turned.
#[inline(always)]
pub fn placed_in(place: &Transform, local: &Transform) -> Transform {
    Transform {
        position: point_in(place, local.position),
        rotation: if local.rotation.w == 1.0 { place.rotation } else { place.rotation * local.rotation },
        scale: place.scale * local.scale,
    }
}
