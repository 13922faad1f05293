//! What a draw command costs a renderer, roughly. It follows the canvas and not the window, so it is the same in every
//! run.

use super::{Camera, Command, Fill, Item, Layer};
use glam::{Affine2, Vec2};

/// Of one tick's commands. A frame with as many vertices takes about 400 MB.
pub const MAX_DRAW_COST: DrawCost = DrawCost { vertices: 8_000_000, canvases: 1_000.0 };

/// What it costs to copy the picture for an effect.
const CANVASES_TO_COPY: f32 = 20.0;

#[derive(Clone, Copy, Default)]
pub struct DrawCost {
    pub vertices: usize,
    /// The area that it covers, in whole canvases.
    pub canvases: f32,
}

/// How many steps keep a quarter of a circle within a sixth of a pixel of the arc.
#[inline]
pub fn steps_in_a_corner(radius_in_pixels: f32) -> f32 {
    (radius_in_pixels.sqrt() * 1.4).ceil().min(48.0)
}

/// An item in the units of its layer.
struct Footprint {
    center: Vec2,
    /// No point of it is farther from the centre along either axis.
    reach: f32,
    area: f32,
    corners: usize,
    /// Of its corners.
    radius: f32,
    is_outline: bool,
}

impl Footprint {
    #[inline]
    fn of_box(center: Vec2, size: Vec2, radius: f32) -> Self {
        let size = size.abs();
        let reach = size.element_sum() / 2.0;
        let radius = radius.min(size.min_element() / 2.0);
        Self { center, reach, area: size.element_product(), corners: 4, radius, is_outline: false }
    }

    #[inline]
    fn filled(self, fill: &Fill) -> Self {
        match fill.outline {
            Some(width) => Self { area: self.area.min(4.0 * self.reach * width), is_outline: true, ..self },
            None => self,
        }
    }

    fn transformed(self, transform: &Affine2) -> Self {
        let scale = transform.matrix2.x_axis.length();
        Self {
            center: transform.transform_point2(self.center),
            reach: self.reach * scale,
            area: self.area * scale * scale,
            radius: self.radius * scale,
            ..self
        }
    }

    fn of_polygon(points: &[Vec2]) -> Self {
        let min = points.iter().copied().fold(Vec2::INFINITY, Vec2::min);
        let max = points.iter().copied().fold(Vec2::NEG_INFINITY, Vec2::max);
        let doubled_area: f32 = points.windows(2).map(|edge| (edge[0] - points[0]).perp_dot(edge[1] - points[0])).sum();
        Self {
            area: doubled_area.abs() / 2.0,
            corners: points.len(),
            ..Self::of_box(min.midpoint(max), max - min, 0.0)
        }
    }

    #[inline(always)]
    fn of(item: &Item) -> Option<Self> {
        Some(match item {
            Item::Rect(rect, fill) => Self::of_box(rect.center(), rect.size, fill.radius).filled(fill),
            Item::Circle { center, radius, fill } => {
                Self::of_box(*center, Vec2::splat(2.0 * radius), *radius).filled(fill)
            }
            Item::Line { from, to, width, .. } => {
                Self::of_box(from.midpoint(*to), Vec2::new(from.distance(*to) + width, *width), width / 2.0)
            }
            Item::Polygon(points, fill) => Self::of_polygon(points).filled(fill),
            Item::Image { center, size, .. } => Self::of_box(*center, *size, 0.0),
            // How many letters are in view is known only once they are laid out, so this is the first of them.
            Item::Text(text) => Self::of_box(text.position, Vec2::splat(text.size), 0.0),
            Item::Clip(_) | Item::Transform(_) | Item::Shader(_) | Item::Effect(_) => return None,
        })
    }
}

impl Command {
    /// What is surely out of view costs nothing.
    #[inline(always)]
    pub fn cost(&self, canvas: Vec2, camera: &Camera, transform: Option<&Affine2>) -> DrawCost {
        let Some(mut footprint) = Footprint::of(&self.item) else {
            let Item::Effect(material) = &self.item else { return DrawCost::default() };
            return DrawCost { vertices: 4, canvases: CANVASES_TO_COPY + material.weight() };
        };
        if let Some(transform) = transform {
            footprint = footprint.transformed(transform);
        }
        let is_in_world = matches!(self.layer, Layer::World(_));
        let scale = if is_in_world { canvas.y / camera.height } else { 1.0 };
        let middle = if is_in_world { camera.position.truncate() } else { canvas / 2.0 };
        let gap = (footprint.center - middle).abs() - footprint.reach;
        let half_view = if is_in_world && camera.roll != 0.0 { Vec2::splat(canvas.length()) } else { canvas } / 2.0;
        if (gap * scale).cmpgt(half_view).any() {
            return DrawCost::default();
        }
        let radius = footprint.radius * scale;
        let points_in_a_corner = if radius < 0.5 { 1 } else { steps_in_a_corner(radius) as usize + 1 };
        // Each edge is a ring of vertices, with another beside it for smoothing.
        let rings = if footprint.is_outline { 4 } else { 2 };
        DrawCost {
            vertices: footprint.corners * points_in_a_corner * rings,
            canvases: (footprint.area * scale * scale / canvas.element_product()).min(1.0),
        }
    }
}
