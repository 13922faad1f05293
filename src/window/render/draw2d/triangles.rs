//! The triangles of one draw list, in spans that one call can draw.

use super::bounds::Bounds;
use super::kept::PlacedMesh;
use crate::color::Color;
use crate::view::{MAX_DRAW_COST, Material, Sprite};
use crate::window::render::MAX_WINDOWS_COVERED;
use crate::window::render::image::Image;
use glam::{Affine2, Vec2};
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Arc;

/// Somewhat more than a tick's commands may have, since entities and a sharper window add to those.
const MAX_VERTICES: usize = MAX_DRAW_COST.vertices / 4 * 5;
/// The area of one triangle in this many is measured.
const AREA_STRIDE: usize = 13;
/// Of the kept meshes in one frame. Further ones are added as triangles, which are culled and limited one by one.
const MAX_PLACED_INDICES: usize = 15_000_000;
const MAX_PLACED_WINDOWS: f32 = 200.0;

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
    pub fn untextured(position: Vec2, color: Color) -> Self {
        Self { position, uv: Vec2::ZERO, color }
    }
}

pub const TRANSPARENT: Color = Color([0; 4]);

/// With no alpha, a premultiplied colour adds to what is behind it.
#[inline]
pub fn premultiplied(color: Color, additive: bool) -> Color {
    let alpha = color.alpha();
    let [red, green, blue, _] = if alpha == 255 { color.0 } else { color.tinted(Color([alpha; 4])).0 };
    Color([red, green, blue, if additive { 0 } else { alpha }])
}

/// To the nearest whole pixel. Art often lies just between two, where rounding errors must not decide.
#[inline]
pub fn snapped(point: Vec2) -> Vec2 {
    (point + 0.52).floor()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    /// The vertex colours alone.
    Color,
    Glyphs,
    Particle,
    /// A key of `Triangles::images`.
    Image(u64),
    /// A copy of what has been drawn so far. The number differs for each, so that no two spans share a copy.
    Picture(usize),
}

/// What applies to a span whatever its paint.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Style {
    /// In pixels.
    pub clip: Option<Bounds>,
    /// How far it turns white, from 0 to 255.
    pub flash: u8,
    /// A key of `Triangles::materials`, or 0.
    pub material: u64,
}

/// A run of indices with the same paint, style and z.
pub struct Span {
    pub paint: Paint,
    pub style: Style,
    pub indices: Range<usize>,
    /// In place of indices: an index into `Triangles::placed`.
    pub placed: Option<u32>,
    z: f32,
}

#[derive(Default)]
pub struct Triangles {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// The last one's end is set by `finish`.
    pub spans: Vec<Span>,
    pub placed: Vec<PlacedMesh>,
    placed_indices: usize,
    /// In pixels.
    placed_area: f32,
    pub images: FxHashMap<u64, Image>,
    pub materials: FxHashMap<u64, Arc<Material>>,
    /// `z` and `style` apply from the next time that a paint is set.
    pub z: f32,
    pub style: Style,
    /// Its size in pixels.
    pub window: Vec2,
    /// As in `DrawOptions`.
    pub snaps: bool,
    /// Whether `finish` found more than a frame may have, so that some is left out.
    pub is_cut_short: bool,
    /// Scratch space for `finish`.
    sorted_indices: Vec<u32>,
}

impl Triangles {
    pub fn start(&mut self, window: Vec2, snaps: bool) {
        self.window = window;
        self.snaps = snaps;
        self.style = Style::default();
        self.vertices.clear();
        self.indices.clear();
        self.spans.clear();
        self.placed.clear();
        self.placed_indices = 0;
        self.placed_area = 0.0;
        self.images.clear();
        self.materials.clear();
    }

    #[inline]
    pub fn set_material(&mut self, material: Option<&Arc<Material>>) {
        self.style.material = material.map_or(0, |material| material.id);
        if let Some(material) = material {
            self.materials.entry(material.id).or_insert_with(|| material.clone());
        }
    }

    /// Covers the window with what is behind it, through a shader.
    pub fn effect(&mut self, material: &Arc<Material>) {
        let outer = self.style;
        self.set_material(Some(material));
        self.set_paint(Paint::Picture(self.spans.len()));
        let half = self.window / 2.0;
        self.textured_quad(Affine2::from_scale_angle_translation(half, 0.0, half), Bounds::WHOLE_TEXTURE, Color::WHITE);
        self.style = outer;
    }

    /// Returns whether that began a new span.
    #[inline]
    pub fn set_paint(&mut self, paint: Paint) -> bool {
        let end = self.indices.len();
        if let Some(last) = self.spans.last_mut() {
            if last.paint == paint && last.z == self.z && last.style == self.style && last.placed.is_none() {
                return false;
            }
            last.indices.end = end;
        }
        // Adding zero turns -0 into 0, which would otherwise sort apart.
        self.spans.push(Span { paint, style: self.style, indices: end..end, placed: None, z: self.z + 0.0 });
        true
    }

    /// Adds a kept mesh in the paint that is set, unless the frame has too much of them. `area` is in pixels.
    pub fn try_place(&mut self, mesh: PlacedMesh, area: f32) -> bool {
        let weight = self.materials.get(&self.style.material).map_or(1.0, |material| material.weight());
        let placed_area = self.placed_area + area * weight;
        let placed_indices = self.placed_indices + mesh.index_count();
        let fits =
            placed_area < MAX_PLACED_WINDOWS * self.window.element_product() && placed_indices < MAX_PLACED_INDICES;
        let Some(last) = self.spans.last_mut().filter(|_| fits) else { return false };
        let end = self.indices.len();
        last.indices.end = end;
        let span = Span { indices: end..end, placed: Some(self.placed.len() as u32), ..*last };
        self.spans.push(span);
        self.placed.push(mesh);
        self.placed_area = placed_area;
        self.placed_indices = placed_indices;
        true
    }

    pub fn index_count(&self) -> usize {
        self.indices.len() + self.placed_indices
    }

    pub fn set_image(&mut self, image: &Image) {
        let is_new_span = self.set_paint(Paint::Image(image.key()));
        if is_new_span {
            self.images.entry(image.key()).or_insert_with(|| image.clone());
        }
    }

    /// Returns the texture coordinates of the sprite's cell.
    #[inline]
    pub fn set_sprite(&mut self, sprite: &Sprite, added_frames: u32) -> Bounds {
        let key = Image::sprite_key(sprite);
        let is_new_span = self.set_paint(Paint::Image(key));
        if is_new_span {
            self.images.entry(key).or_insert_with(|| Image::of_sprite(sprite));
        }
        Bounds::of_cell(sprite, added_frames)
    }

    /// Whether any of a box is in the window, or close enough for its fringe to be. Once the frame is full, nothing is.
    #[inline]
    pub fn is_in_view(&self, center: Vec2, half_size: Vec2) -> bool {
        let middle = self.window / 2.0;
        (center - middle).abs().cmplt(middle + half_size + 1.0).all() && !self.is_full()
    }

    #[inline]
    fn is_full(&self) -> bool {
        // A mesh may have far more triangles than points.
        self.vertices.len() > MAX_VERTICES || self.indices.len() > 6 * MAX_VERTICES
    }

    /// In pixels, and at most that of its bounds within the window.
    fn area(&self, corners: [u32; 3]) -> f32 {
        let [a, b, c] = corners.map(|corner| self.vertices[corner as usize].position);
        let bounds = a.max(b).max(c).min(self.window) - a.min(b).min(c).max(Vec2::ZERO);
        ((b - a).perp_dot(c - a).abs() / 2.0).min(bounds.max(Vec2::ZERO).element_product())
    }

    /// What a pixel costs at this place in `indices`. An effect has been paid for as a command.
    #[inline]
    fn weight_at(&self, place: usize) -> f32 {
        if self.materials.is_empty() {
            return 1.0;
        }
        let span = &self.spans[self.spans.partition_point(|span| span.indices.start <= place) - 1];
        let material = self.materials.get(&span.style.material).filter(|_| !matches!(span.paint, Paint::Picture(_)));
        material.map_or(1.0, |material| material.weight())
    }

    /// Drops the triangles from where they have covered the window too often.
    fn limit_area(&mut self) {
        let mut pixels_left = MAX_WINDOWS_COVERED * self.window.element_product();
        let triangles = self.indices.as_chunks().0;
        for (index, &corners) in triangles.iter().enumerate().step_by(AREA_STRIDE) {
            pixels_left -= self.area(corners) * self.weight_at(3 * index) * AREA_STRIDE as f32;
            if pixels_left < 0.0 {
                let end = 3 * index;
                self.indices.truncate(end);
                self.spans.retain(|span| span.indices.start < end);
                self.is_cut_short = true;
                return;
            }
        }
    }

    pub fn next_index(&self) -> u32 {
        self.vertices.len() as u32
    }

    /// The corners are in order around its edge.
    #[inline]
    pub fn quad(&mut self, corners: [Vertex; 4]) {
        let first = self.next_index();
        self.vertices.extend_from_slice(&corners);
        self.indices.extend_from_slice(&[first, first + 1, first + 2, first, first + 2, first + 3]);
    }

    /// Adds the square from -1 to 1, transformed, if it is in view.
    #[inline(always)]
    pub fn textured_quad(&mut self, transform: Affine2, uvs: Bounds, color: Color) {
        let right = transform.matrix2.x_axis;
        let down = transform.matrix2.y_axis;
        let mut center = transform.translation;
        if self.snaps {
            center = snapped(center - right - down) + right + down;
        }
        if self.is_in_view(center, right.abs() + down.abs()) {
            self.quad([
                Vertex { position: center - right - down, uv: uvs.min, color },
                Vertex { position: center + right - down, uv: Vec2::new(uvs.max.x, uvs.min.y), color },
                Vertex { position: center + right + down, uv: uvs.max, color },
                Vertex { position: center - right + down, uv: Vec2::new(uvs.min.x, uvs.max.y), color },
            ]);
        }
    }

    /// Orders the spans by z, keeping the order of equals, and joins those that can be drawn together.
    pub fn finish(&mut self) {
        self.is_cut_short = self.is_full();
        self.limit_area();
        if let Some(last) = self.spans.last_mut() {
            last.indices.end = self.indices.len();
        }
        self.spans.retain(|span| !span.indices.is_empty() || span.placed.is_some());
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
            let alike = next.paint == kept.paint && next.style == kept.style && next.placed == kept.placed;
            if alike {
                kept.indices.end = next.indices.end;
            }
            alike
        });
    }
}
