//! Axis-aligned rectangles, in pixels or in texture coordinates.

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
