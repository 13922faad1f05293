//! How an entity looks, and where it is.

use crate::asset::Asset;
use crate::color::Color;
use crate::mesh::Mesh;
use crate::transform::Transform;
use glam::{UVec2, Vec3};
use std::sync::Arc;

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
