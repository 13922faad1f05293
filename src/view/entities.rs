//! Every entity as a renderer needs it, in world space. Each property has an array of its own, by slot, so that
//! moving a crowd touches only its positions.

use super::{Color, Look, Particles, Transform};
use glam::{Quat, Vec3, Vec4};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Appearance {
    pub looks: Option<Arc<[Look]>>,
    /// Its position, velocity and spread are relative to the entity, and `count` is per second.
    pub emitter: Option<Arc<Particles>>,
    pub tint: Color,
    /// Added to the frame of each sprite.
    pub frame: u32,
    pub visible: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Poses {
    /// With a w of 0, so that one instruction loads each.
    pub positions: Vec<Vec4>,
    rotations: Vec<Quat>,
    scales: Vec<Vec3>,
    /// Since the last `Entities::remember`, more than positions may have changed.
    reshaped: bool,
}

impl Poses {
    #[inline]
    pub fn get(&self, index: usize) -> Transform {
        let position = self.positions[index].truncate();
        Transform { position, rotation: self.rotations[index], scale: self.scales[index] }
    }

    #[inline]
    pub fn set(&mut self, index: usize, to: Transform) {
        self.positions[index] = to.position.extend(0.0);
        (self.rotations[index], self.scales[index], self.reshaped) = (to.rotation, to.scale, true);
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Transform> {
        let parts = self.positions.iter().zip(&self.rotations).zip(&self.scales);
        parts.map(|((position, &rotation), &scale)| Transform { position: position.truncate(), rotation, scale })
    }

    fn push(&mut self, at: Transform) {
        self.positions.push(at.position.extend(0.0));
        self.rotations.push(at.rotation);
        self.scales.push(at.scale);
    }
}

#[derive(Clone, Debug, Default)]
pub struct Entities {
    pub before: Poses,
    pub now: Poses,
    /// A free slot is not visible.
    pub appearances: Vec<Appearance>,
}

impl Entities {
    pub const BYTES_PER_SLOT: usize = size_of::<Appearance>() + 2 * (size_of::<(Vec4, Quat)>() + size_of::<Vec3>());

    pub fn push(&mut self, at: Transform, appearance: Appearance) {
        self.before.push(at);
        self.now.push(at);
        self.appearances.push(appearance);
    }

    /// Starts one afresh, with no glide from where its slot was.
    #[inline(always)]
    pub fn reset(&mut self, index: usize, at: Transform, appearance: Appearance) {
        self.before.set(index, at);
        self.now.set(index, at);
        self.appearances[index] = appearance;
    }

    /// Makes `before` what `now` is.
    pub fn remember(&mut self) {
        self.before.positions.copy_from_slice(&self.now.positions);
        if std::mem::take(&mut self.now.reshaped) {
            self.before.rotations.copy_from_slice(&self.now.rotations);
            self.before.scales.copy_from_slice(&self.now.scales);
        }
    }

    /// Each with where it was and where it is.
    #[inline]
    pub fn visible(&self) -> impl Iterator<Item = (&Appearance, (Transform, Transform))> {
        self.appearances.iter().zip(self.before.iter().zip(self.now.iter())).filter(|(one, _)| one.visible)
    }
}
