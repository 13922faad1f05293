//! Interpolating and composing transforms. Every entity passes through here in every frame, hence the short cuts.

use crate::transform::Transform;
use glam::{Quat, Vec3};

/// `blend` of the way from `before` to `now`.
#[inline(always)]
pub fn interpolate(before: &Transform, now: &Transform, blend: f32) -> Transform {
    Transform {
        position: before.position + (now.position - before.position) * blend,
        rotation: nlerp(before.rotation, now.rotation, blend),
        scale: before.scale + (now.scale - before.scale) * blend,
    }
}

#[inline(always)]
fn nlerp(from: Quat, to: Quat, blend: f32) -> Quat {
    if from == to {
        return to;
    }
    let cosine = from.dot(to);
    if cosine < 0.98 {
        return from.lerp(to, blend);
    }
    // For a small turn, one step of Newton's method normalises as well as a root and a division do.
    let correction = 1.0 + blend * (1.0 - blend) * (1.0 - cosine);
    from * ((1.0 - blend) * correction) + to * (blend * correction)
}

/// `Transform::point`, with a short cut for the origin.
#[inline(always)]
pub fn transform_point(parent: &Transform, local: Vec3) -> Vec3 {
    if local == Vec3::ZERO { parent.position } else { parent.position + parent.rotation * (local * parent.scale) }
}

/// `Transform::then`, with short cuts for a look that is not moved or turned.
#[inline(always)]
pub fn compose(parent: &Transform, local: &Transform) -> Transform {
    Transform {
        position: transform_point(parent, local.position),
        rotation: if local.rotation.w == 1.0 { parent.rotation } else { parent.rotation * local.rotation },
        scale: parent.scale * local.scale,
    }
}
