//! The triangles of one draw list, in spans that one call can draw.

use crate::view::{Color, Sprite};
use crate::window::render::meshes::{Image, cell};
use glam::{Affine2, Vec2};
use rustc_hash::FxHashMap;
use std::ops::Range;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// In pixels from the top left.
    pub position: Vec2,
    pub uv: Vec2,
    /// Premultiplied.
    pub color: Color,
}

impl Vertex {
    pub fn plain(position: Vec2, color: Color) -> Self {
        Self { position, uv: Vec2::ZERO, color }
    }
}

pub const CLEAR: Color = Color([0; 4]);

/// With no alpha, a premultiplied colour adds to what is behind it.
#[inline]
pub fn premultiplied(color: Color, additive: bool) -> Color {
    let alpha = color.0[3];
    let [red, green, blue, _] = if alpha == 255 { color.0 } else { color.tinted(Color([alpha; 4])).0 };
    Color([red, green, blue, if additive { 0 } else { alpha }])
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    /// The vertex colours alone.
    Color,
    Glyphs,
    Particle,
    /// A key of `Triangles::images`.
    Image(u64),
}

#[derive(Clone)]
pub struct Span {
    pub paint: Paint,
    /// The top left and the bottom right, in pixels.
    pub clip: Option<[Vec2; 2]>,
    pub indices: Range<usize>,
    z: f32,
}

#[derive(Default)]
pub struct Triangles {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// Only after `finish` does the last one know where it ends.
    pub spans: Vec<Span>,
    pub images: FxHashMap<u64, Image>,
    /// These two apply from the next call of `paint`.
    pub z: f32,
    pub clip: Option<[Vec2; 2]>,
    pub window: Vec2,
    sorted_indices: Vec<u32>,
}

impl Triangles {
    pub fn start(&mut self, window: Vec2) {
        (self.window, self.clip) = (window, None);
        self.vertices.clear();
        self.indices.clear();
        self.spans.clear();
        self.images.clear();
    }

    /// Returns whether that began a new span.
    #[inline]
    pub fn paint(&mut self, paint: Paint) -> bool {
        let (z, clip, end) = (self.z, self.clip, self.indices.len());
        match self.spans.last_mut() {
            Some(span) if span.paint == paint && span.z == z && span.clip == clip => return false,
            Some(span) => span.indices.end = end,
            None => {}
        }
        // Adding zero turns -0 into 0, which would otherwise sort apart.
        self.spans.push(Span { paint, clip, indices: end..end, z: z + 0.0 });
        true
    }

    pub fn paint_image(&mut self, image: &Image) {
        if self.paint(Paint::Image(image.key())) {
            self.images.entry(image.key()).or_insert_with(|| image.clone());
        }
    }

    /// Returns the top left and the bottom right of the sprite's cell, as texture coordinates.
    #[inline]
    pub fn paint_sprite(&mut self, sprite: &Sprite, added_frames: u32) -> [Vec2; 2] {
        let key = Image::sprite_key(sprite);
        if self.paint(Paint::Image(key)) {
            self.images.entry(key).or_insert_with(|| Image::of_sprite(sprite));
        }
        let (at, grid) = cell(sprite, added_frames);
        if grid.max_element() == 1 {
            return [Vec2::ZERO, Vec2::ONE];
        }
        // Sampling right up to a cell's edge would pick up its neighbour.
        let texels = sprite.image.probe().as_ref().map_or(Vec2::ONE, |&[x, y]| Vec2::new(x as f32, y as f32));
        let inset = if sprite.pixelated { 0.01 } else { 0.5 } / texels;
        let (at, size) = (at.as_vec2(), grid.as_vec2().recip());
        [at * size + inset, (at + 1.0) * size - inset]
    }

    /// Whether any of a box is in the window, or close enough for its soft edge to be.
    #[inline]
    pub fn shows(&self, center: Vec2, half_size: Vec2) -> bool {
        let middle = self.window / 2.0;
        (center - middle).abs().cmplt(middle + half_size + 1.0).all()
    }

    pub fn next_index(&self) -> u32 {
        self.vertices.len() as u32
    }

    /// The corners go round.
    #[inline]
    pub fn quad(&mut self, corners: [Vertex; 4]) {
        let first = self.next_index();
        self.vertices.extend_from_slice(&corners);
        self.indices.extend_from_slice(&[first, first + 1, first + 2, first, first + 2, first + 3]);
    }

    /// The square from -1 to 1 under `place`, with `uvs` at those two corners.
    #[inline]
    pub fn picture(&mut self, place: Affine2, [low, high]: [Vec2; 2], color: Color) {
        let (center, right, down) = (place.translation, place.matrix2.x_axis, place.matrix2.y_axis);
        if self.shows(center, right.abs() + down.abs()) {
            self.quad([
                Vertex { position: center - right - down, uv: low, color },
                Vertex { position: center + right - down, uv: Vec2::new(high.x, low.y), color },
                Vertex { position: center + right + down, uv: high, color },
                Vertex { position: center - right + down, uv: Vec2::new(low.x, high.y), color },
            ]);
        }
    }

    /// Orders the spans by z, keeping the order of equals, and joins those that can be drawn together.
    pub fn finish(&mut self) {
        if let Some(last) = self.spans.last_mut() {
            last.indices.end = self.indices.len();
        }
        self.spans.retain(|span| !span.indices.is_empty());
        if !self.spans.is_sorted_by(|a, b| a.z <= b.z) {
            self.spans.sort_by(|a, b| a.z.total_cmp(&b.z));
            self.sorted_indices.clear();
            for span in &mut self.spans {
                let start = self.sorted_indices.len();
                self.sorted_indices.extend_from_slice(&self.indices[span.indices.clone()]);
                span.indices = start..self.sorted_indices.len();
            }
            std::mem::swap(&mut self.indices, &mut self.sorted_indices);
        }
        self.spans.dedup_by(|next, kept| {
            let alike = next.paint == kept.paint && next.clip == kept.clip;
            if alike {
                kept.indices.end = next.indices.end;
            }
            alike
        });
    }
}
