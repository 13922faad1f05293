//! Every entity as a renderer needs it, in world space. Each property has an array of its own, by slot, so that
//! moving a crowd touches only its positions.

use super::{Look, Particles};
use crate::color::Color;
use crate::transform::Transform;
use glam::{Quat, Vec3, Vec4};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Appearance {
    pub looks: Option<Arc<[Look]>>,
    /// Its position, velocity and spread are relative to the entity, and `count` is per second.
    pub emitter: Option<Arc<Particles>>,
    pub tint: Color,
    /// How far it turns white, from 0 to 255.
    pub flash: u8,
    /// Added to the frame of each sprite.
    pub frame: u32,
    pub visible: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Poses {
    /// Padded with a w of 0, so that one SIMD instruction loads each.
    pub positions: Vec<Vec4>,
    rotations: Vec<Quat>,
    scales: Vec<Vec3>,
    /// Since the last `Entities::remember`. If not, that has only the positions to copy.
    rotation_or_scale_changed: bool,
}

impl Poses {
    #[inline]
    pub fn get(&self, index: usize) -> Transform {
        let position = self.positions[index].truncate();
        Transform { position, rotation: self.rotations[index], scale: self.scales[index] }
    }

    #[inline]
    pub fn set(&mut self, index: usize, transform: Transform) {
        self.set_position_and_rotation(index, transform.position, transform.rotation);
        self.scales[index] = transform.scale;
    }

    #[inline]
    pub fn set_position_and_rotation(&mut self, index: usize, position: Vec3, rotation: Quat) {
        self.positions[index] = position.extend(0.0);
        self.rotations[index] = rotation;
        self.rotation_or_scale_changed = true;
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Transform> {
        let parts = self.positions.iter().zip(&self.rotations).zip(&self.scales);
        parts.map(|((position, &rotation), &scale)| Transform { position: position.truncate(), rotation, scale })
    }

    fn push(&mut self, transform: Transform) {
        self.positions.push(transform.position.extend(0.0));
        self.rotations.push(transform.rotation);
        self.scales.push(transform.scale);
    }
}

#[derive(Clone, Debug, Default)]
pub struct Entities {
    /// Before the world's latest step. A renderer interpolates from there to `now`.
    pub before: Poses,
    pub now: Poses,
    /// A free slot is not visible.
    pub appearances: Vec<Appearance>,
}

impl Entities {
    pub const BYTES_PER_SLOT: usize = size_of::<Appearance>() + 2 * (size_of::<(Vec4, Quat)>() + size_of::<Vec3>());

    pub fn push(&mut self, transform: Transform, appearance: Appearance) {
        self.before.push(transform);
        self.now.push(transform);
        self.appearances.push(appearance);
    }

    /// Puts a new entity in a used slot, so that it is not interpolated from where the old one was.
    #[inline(always)]
    pub fn reset(&mut self, index: usize, transform: Transform, appearance: Appearance) {
        self.before.set(index, transform);
        self.now.set(index, transform);
        self.appearances[index] = appearance;
    }

    /// Copies `now` to `before`.
    pub fn remember(&mut self) {
        self.before.positions.copy_from_slice(&self.now.positions);
        if self.now.rotation_or_scale_changed {
            self.before.rotations.copy_from_slice(&self.now.rotations);
            self.before.scales.copy_from_slice(&self.now.scales);
            self.now.rotation_or_scale_changed = false;
        }
    }

    #[inline]
    pub fn visible(&self) -> impl Iterator<Item = VisibleEntity<'_>> {
        let transforms = self.before.iter().zip(self.now.iter());
        let slots = self.appearances.iter().zip(transforms);
        let entities = slots.map(|(appearance, (before, now))| VisibleEntity { appearance, before, now });
        entities.filter(|entity| entity.appearance.visible)
    }
}

pub struct VisibleEntity<'a> {
    pub appearance: &'a Appearance,
    pub before: Transform,
    pub now: Transform,
}
