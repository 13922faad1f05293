//! Immediate shapes and images.

use super::bounds::Bounds;
use super::contour::Contour;
use super::triangles::{Paint, Triangles, Vertex, premultiplied};
use crate::color::Color;
use crate::mesh::triangulate;
use crate::view::{Fill, Rect, Sprite};
use glam::{Affine2, Vec2};

/// Draws in one layer's units.
pub struct Brush<'a> {
    pub out: &'a mut Triangles,
    pub contour: &'a mut Contour,
    pub to_pixels: Affine2,
}

impl Brush<'_> {
    pub fn rect(&mut self, rect: &Rect, fill: &Fill) {
        let transform = self.to_pixels * Affine2::from_translation(rect.center());
        if self.begin_box(transform, rect.size / 2.0, fill.radius) {
            let vertex_at = vertical_gradient(fill, self.contour.bounds());
            match fill.outline {
                Some(width) => self.contour.stroke(self.out, width * self.pixels_per_unit(), vertex_at),
                None => self.contour.fill(self.out, vertex_at),
            }
        }
    }

    pub fn circle(&mut self, center: Vec2, radius: f32, fill: &Fill) {
        let transform = self.to_pixels * Affine2::from_translation(center);
        if !self.begin_box(transform, Vec2::splat(radius), radius) {
            return;
        }
        let [inner, outer] = gradient_colors(fill);
        let vertex_at = |position| Vertex::untextured(position, outer);
        match fill.outline {
            Some(width) => self.contour.stroke(self.out, width * self.pixels_per_unit(), vertex_at),
            None if inner == outer => self.contour.fill(self.out, vertex_at),
            None => self.contour.fill_radial(self.out, Vertex::untextured(transform.translation, inner), vertex_at),
        }
    }

    /// Its ends are round, so that a chain of lines has no notches.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        let along = (to - from).normalize_or(Vec2::X);
        let transform = self.to_pixels * Affine2::from_cols(along, along.perp(), from.midpoint(to));
        let radius = if width * self.pixels_per_unit() > 2.5 { width / 2.0 } else { 0.0 };
        if self.begin_box(transform, Vec2::new(from.distance(to) + width, width) / 2.0, radius) {
            let color = premultiplied(color, false);
            self.contour.fill(self.out, |position| Vertex::untextured(position, color));
        }
    }

    pub fn polygon(&mut self, corners: &[Vec2], fill: &Fill) {
        self.contour.set_polygon(corners.iter().map(|&corner| self.to_pixels.transform_point2(corner)));
        let bounds = self.contour.bounds();
        if !self.out.is_in_view(bounds.min.midpoint(bounds.max), bounds.size() / 2.0) {
            return;
        }
        self.out.set_paint(Paint::Color);
        let vertex_at = vertical_gradient(fill, bounds);
        match fill.outline {
            Some(width) => self.contour.stroke(self.out, width * self.pixels_per_unit(), vertex_at),
            None => self.contour.fill_triangulated(self.out, &triangulate(self.contour.positions()), vertex_at),
        }
    }

    pub fn image(&mut self, sprite: &Sprite, center: Vec2, size: Vec2, angle: f32, color: Color) {
        let transform = Affine2::from_scale_angle_translation(size / 2.0 * y_down_scale(self.to_pixels), angle, center);
        let uvs = self.out.set_sprite(sprite, 0);
        self.out.textured_quad(self.to_pixels * transform, uvs, premultiplied(color, false));
    }

    pub fn clip(&mut self, rect: Option<Rect>) {
        let Some(rect) = rect else {
            self.out.style.clip = None;
            return;
        };
        let to_pixel = |point| self.to_pixels.transform_point2(point).round().max(Vec2::ZERO).min(self.out.window);
        let far_corner = rect.corner + rect.size.max(Vec2::ZERO);
        let corners = [rect.corner, rect.corner.with_x(far_corner.x), far_corner, far_corner.with_x(rect.corner.x)];
        let [a, b, c, d] = corners.map(to_pixel);
        self.out.style.clip = Some(Bounds { min: a.min(b).min(c).min(d), max: a.max(b).max(c).max(d) });
    }

    fn pixels_per_unit(&self) -> f32 {
        self.to_pixels.matrix2.y_axis.length()
    }

    /// Sets the paint and the contour for a box. Returns false, and sets nothing, if none of it would show.
    fn begin_box(&mut self, transform: Affine2, half_size: Vec2, radius: f32) -> bool {
        if !box_is_in_view(self.out, transform, half_size) {
            return false;
        }
        self.out.set_paint(Paint::Color);
        self.contour.set_box(transform, half_size, radius);
        true
    }
}

pub fn box_is_in_view(out: &Triangles, transform: Affine2, half_size: Vec2) -> bool {
    let right = transform.matrix2.x_axis * half_size.x;
    let down = transform.matrix2.y_axis * half_size.y;
    let has_area = right.perp_dot(down) != 0.0;
    has_area && out.is_in_view(transform.translation, right.abs() + down.abs())
}

/// The scale that makes a layer's y point down.
pub fn y_down_scale(to_pixels: Affine2) -> Vec2 {
    Vec2::new(1.0, to_pixels.matrix2.determinant().signum())
}

/// The first and the last, premultiplied. They are the same for a fill with no fade.
fn gradient_colors(fill: &Fill) -> [Color; 2] {
    [fill.color, fill.fade.unwrap_or(fill.color)].map(|color| premultiplied(color, fill.additive))
}

fn vertical_gradient(fill: &Fill, bounds: Bounds) -> impl Fn(Vec2) -> Vertex + use<> {
    let [top, bottom] = gradient_colors(fill);
    move |position| {
        let progress = ((position.y - bounds.min.y) / bounds.size().y).clamp(0.0, 1.0);
        Vertex::untextured(position, if top == bottom { top } else { top.mix(bottom, progress) })
    }
}
