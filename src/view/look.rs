//! How an entity looks, and where it is.

use super::{Color, Mesh};
use crate::content::Asset;
use glam::{Quat, UVec2, Vec3};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Transform {
    pub const IDENTITY: Self = Self { position: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    #[inline]
    pub fn point(&self, local: Vec3) -> Vec3 {
        self.position + self.rotation * (local * self.scale)
    }

    /// Where `child` ends up inside `self`. Scales multiply axis by axis, so nothing shears.
    #[inline]
    pub fn then(&self, child: &Self) -> Self {
        Self {
            position: self.point(child.position),
            rotation: self.rotation * child.rotation,
            scale: self.scale * child.scale,
        }
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// Centred on the origin, with any long axis along y. In 2D a shape is its outline in the xy plane.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Box {
        size: Vec3,
    },
    Ball {
        radius: f32,
    },
    /// `length` is between the centres of the two caps.
    Capsule {
        radius: f32,
        length: f32,
    },
    Cylinder {
        radius: f32,
        length: f32,
    },
    /// The tip points up.
    Cone {
        radius: f32,
        length: f32,
    },
    Mesh(Arc<Mesh>),
    Model(Arc<Asset>),
}

/// An image, or one cell of a sprite sheet.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    pub image: Arc<Asset>,
    /// Columns and rows.
    pub grid: UVec2,
    /// From 0, along the rows from the top left. It wraps around.
    pub frame: u32,
    /// Keeps pixels square instead of smoothing them.
    pub pixelated: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub shape: Shape,
    /// Relative to the entity. In 2D the z of the resulting position orders drawing, low to high.
    pub local: Transform,
    pub color: Color,
    pub sprite: Option<Sprite>,
    /// From 0 (lit) to 1 (shows its own colour whatever the light).
    pub glow: f32,
    /// Adds to what is behind it, like light.
    pub additive: bool,
    pub casts_shadow: bool,
    pub fogged: bool,
}
