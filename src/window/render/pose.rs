//! Where entities and their looks are between two ticks.

use crate::view::{Placed, Transform};
use glam::{Quat, Vec3A};

/// A `Transform` in vector registers, since every entity needs one every frame.
#[derive(Clone, Copy)]
pub struct Pose {
    pub position: Vec3A,
    pub rotation: Quat,
    pub scale: Vec3A,
}

impl From<&Transform> for Pose {
    #[inline(always)]
    fn from(transform: &Transform) -> Self {
        Self { position: transform.position.into(), rotation: transform.rotation, scale: transform.scale.into() }
    }
}

impl Pose {
    /// `blend` of the way from `before` to `now`.
    #[inline(always)]
    pub fn of(entity: &Placed, blend: f32) -> Self {
        let (before, now) = (Self::from(&entity.before), Self::from(&entity.now));
        let turned = before.rotation != now.rotation;
        Self {
            position: before.position + (now.position - before.position) * blend,
            rotation: if turned { before.rotation.lerp(now.rotation, blend) } else { now.rotation },
            scale: before.scale + (now.scale - before.scale) * blend,
        }
    }

    #[inline(always)]
    pub fn point(&self, local: Vec3A) -> Vec3A {
        if local == Vec3A::ZERO { self.position } else { self.position + self.rotation * (local * self.scale) }
    }

    /// As `Transform::then`.
    #[inline(always)]
    pub fn then(&self, child: &Transform) -> Self {
        let child = Self::from(child);
        Self {
            position: self.point(child.position),
            rotation: if child.rotation == Quat::IDENTITY { self.rotation } else { self.rotation * child.rotation },
            scale: self.scale * child.scale,
        }
    }
}
