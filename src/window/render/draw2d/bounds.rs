//! Axis-aligned rectangles, in pixels or in texture coordinates.

use crate::view::Sprite;
use glam::Vec2;

#[derive(Clone, Copy, PartialEq)]
pub struct Bounds {
    /// The top left.
    pub min: Vec2,
    /// The bottom right.
    pub max: Vec2,
}

impl Bounds {
    pub const WHOLE_TEXTURE: Self = Self { min: Vec2::ZERO, max: Vec2::ONE };

    /// The texture coordinates of what a sprite shows.
    #[inline]
    pub fn of_cell(sprite: &Sprite, added_frames: u32) -> Self {
        if sprite.is_whole_image() {
            return Self::WHOLE_TEXTURE;
        }
        let cell = sprite.inner_uvs(added_frames);
        Self { min: cell.corner, max: cell.corner + cell.size }
    }

    /// For the texture coordinates of a whole image.
    #[inline]
    pub fn repeated(self, times: Vec2) -> Self {
        Self { max: self.max * times, ..self }
    }

    #[inline]
    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }
}
