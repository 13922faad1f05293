//! Immediate shapes and images.

use super::contour::Contour;
use super::triangles::{Paint, Triangles, Vertex, premultiplied};
use crate::view::{Color, Fill, Rect, Sprite, triangulate};
use glam::{Affine2, Vec2};

/// Draws in one layer's units.
pub struct Brush<'a> {
    pub out: &'a mut Triangles,
    pub contour: &'a mut Contour,
    pub to_pixels: Affine2,
}

impl Brush<'_> {
    pub fn rect(&mut self, rect: &Rect, fill: &Fill) {
        let place = self.to_pixels * Affine2::from_translation(rect.corner + rect.size / 2.0);
        if self.begin_box(place, rect.size / 2.0, fill.radius) {
            let shade = downward(fill, self.contour.bounds());
            match fill.outline {
                Some(width) => self.contour.stroke(self.out, width * self.scale(), shade),
                None => self.contour.fill(self.out, shade),
            }
        }
    }

    pub fn circle(&mut self, center: Vec2, radius: f32, fill: &Fill) {
        let place = self.to_pixels * Affine2::from_translation(center);
        if !self.begin_box(place, Vec2::splat(radius), radius) {
            return;
        }
        let [hub, rim] = ends(fill);
        let shade = |position| Vertex::plain(position, rim);
        match fill.outline {
            Some(width) => self.contour.stroke(self.out, width * self.scale(), shade),
            None if hub == rim => self.contour.fill(self.out, shade),
            None => self.contour.fill_from(self.out, Vertex::plain(place.translation, hub), shade),
        }
    }

    /// Its ends are round, so that a chain of lines has no notches.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        let along = (to - from).normalize_or(Vec2::X);
        let place = self.to_pixels * Affine2::from_cols(along, along.perp(), from.midpoint(to));
        let radius = if width * self.scale() > 2.5 { width / 2.0 } else { 0.0 };
        if self.begin_box(place, Vec2::new(from.distance(to) + width, width) / 2.0, radius) {
            let color = premultiplied(color, false);
            self.contour.fill(self.out, |position| Vertex::plain(position, color));
        }
    }

    pub fn polygon(&mut self, corners: &[Vec2], fill: &Fill) {
        self.contour.set_polygon(corners.iter().map(|&corner| self.to_pixels.transform_point2(corner)));
        let [low, high] = self.contour.bounds();
        if !self.out.shows(low.midpoint(high), (high - low) / 2.0) {
            return;
        }
        self.out.paint(Paint::Color);
        let shade = downward(fill, [low, high]);
        match fill.outline {
            Some(width) => self.contour.stroke(self.out, width * self.scale(), shade),
            None => self.contour.fill_with(self.out, &triangulate(self.contour.positions()), shade),
        }
    }

    pub fn image(&mut self, sprite: &Sprite, center: Vec2, size: Vec2, angle: f32, color: Color) {
        let place = Affine2::from_scale_angle_translation(size / 2.0 * upright(self.to_pixels), angle, center);
        let uvs = self.out.paint_sprite(sprite, 0);
        self.out.picture(self.to_pixels * place, uvs, premultiplied(color, false));
    }

    pub fn clip(&mut self, rect: Option<Rect>) {
        self.out.clip = rect.map(|rect| {
            let corners = [rect.corner, rect.corner + rect.size.max(Vec2::ZERO)];
            corners.map(|corner| self.to_pixels.transform_point2(corner).round().max(Vec2::ZERO).min(self.out.window))
        });
    }

    fn scale(&self) -> f32 {
        self.to_pixels.matrix2.y_axis.length()
    }

    /// Returns whether there is anything to draw.
    fn begin_box(&mut self, place: Affine2, half_size: Vec2, radius: f32) -> bool {
        let shown = shows_box(self.out, place, half_size);
        if shown {
            self.out.paint(Paint::Color);
            self.contour.set_box(place, half_size, radius);
        }
        shown
    }
}

pub fn shows_box(out: &Triangles, place: Affine2, half_size: Vec2) -> bool {
    let (right, down) = (place.matrix2.x_axis * half_size.x, place.matrix2.y_axis * half_size.y);
    right.perp_dot(down) != 0.0 && out.shows(place.translation, right.abs() + down.abs())
}

/// The scale that makes a layer's y point down.
pub fn upright(to_pixels: Affine2) -> Vec2 {
    Vec2::new(1.0, to_pixels.matrix2.determinant().signum())
}

fn ends(fill: &Fill) -> [Color; 2] {
    [fill.color, fill.fade.unwrap_or(fill.color)].map(|color| premultiplied(color, fill.additive))
}

fn downward(fill: &Fill, [low, high]: [Vec2; 2]) -> impl Fn(Vec2) -> Vertex + use<> {
    let [top, bottom] = ends(fill);
    move |position| {
        let progress = ((position.y - low.y) / (high.y - low.y)).clamp(0.0, 1.0);
        Vertex::plain(position, if top == bottom { top } else { top.mix(bottom, progress) })
    }
}
