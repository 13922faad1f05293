//! How an entity looks, and where it is.

use super::{Material, Rect};
use crate::asset::Asset;
use crate::asset::model::PoseStep;
use crate::color::Color;
use crate::mesh::Mesh;
use crate::transform::Transform;
use glam::{U16Vec2, UVec2, Vec2, Vec3};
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
    /// It has no surface of its own.
    Light(Arc<Light>),
}

/// A point light, or with an `angle` a spot light.
#[derive(Clone, Debug, PartialEq)]
pub struct Light {
    /// In metres. It fades to nothing there.
    pub range: f32,
    pub intensity: f32,
    /// In radians, from the middle of the beam to its edge.
    pub angle: Option<f32>,
    pub direction: Vec3,
    /// The share of the angle over which the beam's edge fades.
    pub softness: f32,
}

impl Default for Light {
    fn default() -> Self {
        Self { range: 10.0, intensity: 1.0, angle: None, direction: Vec3::NEG_Y, softness: 0.25 }
    }
}

/// A rectangle of an image, in pixels from its top left. Unaligned, it would be copied in overlapping pieces, which
/// stalled `draw.image`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(8))]
pub struct Region {
    pub corner: U16Vec2,
    pub size: U16Vec2,
}

/// An image, or one cell of a sprite sheet.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    pub image: Arc<Asset>,
    /// The part of the image that the grid divides. With no size, it is all of it.
    pub region: Region,
    /// The pixels between two cells.
    pub spacing: u8,
    /// Columns and rows.
    pub grid: UVec2,
    /// From 0, along the rows from the top left. It wraps around.
    pub frame: u32,
    /// Keeps pixels square instead of smoothing them.
    pub pixelated: bool,
    /// Whether the image goes on beyond its edges.
    pub repeats: bool,
}

impl Sprite {
    /// The grid that is nearest to what a script gave.
    #[inline]
    pub fn grid_of(columns_and_rows: Vec2) -> UVec2 {
        columns_and_rows.as_uvec2().clamp(UVec2::ONE, UVec2::splat(4096))
    }

    #[inline]
    pub fn is_whole_image(&self) -> bool {
        self.grid == UVec2::ONE && self.region.size == U16Vec2::ZERO
    }

    /// In pixels.
    #[inline]
    pub fn image_size(&self) -> Vec2 {
        self.image.probe().as_ref().map_or(Vec2::ONE, |&size| UVec2::from(size).as_vec2())
    }

    /// In pixels.
    #[inline]
    pub fn cell_size(&self) -> Vec2 {
        let sheet = if self.region.size == U16Vec2::ZERO { self.image_size() } else { self.region.size.as_vec2() };
        // Most sprites are one cell, and dividing is slow.
        if self.grid == UVec2::ONE {
            return sheet;
        }
        let spacing = f32::from(self.spacing);
        (sheet + spacing) / self.grid.as_vec2() - spacing
    }

    /// The texture coordinates of `cell`, less a margin: sampling right up to its edge would pick up its neighbour.
    #[inline]
    pub fn inner_uvs(&self, added_frames: u32) -> Rect {
        let margin = if self.pixelated { 0.01 } else { 0.5 };
        let inner = self.cell(added_frames).grown(Vec2::splat(-margin));
        let texel = self.image_size().recip();
        Rect { corner: inner.corner * texel, size: inner.size * texel }
    }

    /// The pixels that it shows, when `added_frames` are added to its own frame.
    #[inline]
    pub fn cell(&self, added_frames: u32) -> Rect {
        let frame = self.frame.wrapping_add(added_frames);
        let row = frame / self.grid.x;
        // Dividing is slow, and a frame seldom wraps around.
        let place = UVec2::new(frame % self.grid.x, if row < self.grid.y { row } else { row % self.grid.y });
        let size = self.cell_size();
        Rect { corner: self.region.corner.as_vec2() + place.as_vec2() * (size + f32::from(self.spacing)), size }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub shape: Shape,
    /// Relative to the entity. In 2D the z of the resulting position orders drawing, low to high.
    pub local: Transform,
    pub color: Color,
    pub sprite: Option<Sprite>,
    /// How many times the sprite covers the shape, across and down.
    pub tiles: Vec2,
    /// For a model.
    pub pose: Option<Arc<[PoseStep]>>,
    pub material: Option<Arc<Material>>,
    /// From 0 (lit) to 1 (shows its own colour whatever the light).
    pub glow: f32,
    /// Adds to what is behind it, like light.
    pub additive: bool,
    pub casts_shadow: bool,
    pub fogged: bool,
}
