//! Fills and borders with smooth edges.
//!
//! An edge fades out across a strip one pixel wide, which costs far less in software than multisampling.

use super::triangles::{CLEAR, Triangles, Vertex};
use crate::view::Color;
use glam::{Affine2, Vec2};
use std::f32::consts::FRAC_PI_2;

/// A sharp corner's soft edge or border reaches no farther than this many times its width.
const MITRE_LIMIT: f32 = 3.0;
const MAX_STEPS_PER_CORNER: f32 = 48.0;
/// The quadrants, in the order in which an angle passes them.
const CORNERS: [Vec2; 4] = [Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_ONE, Vec2::new(1.0, -1.0)];

/// A closed outline in pixels. Reusing one keeps its memory.
#[derive(Default)]
pub struct Contour {
    points: Vec<Point>,
    /// Where the soft edge begins, in pixels inside the outline.
    soft_inset: f32,
    /// The edges lie between pixels, and need no softening.
    crisp: bool,
    /// Under 1 for a shape that was widened to a pixel.
    coverage: f32,
    /// No border can be wider than this.
    depth: f32,
}

#[derive(Clone, Copy)]
struct Point {
    position: Vec2,
    /// Going inward, a point moves against `normal` until its corner's `radius` is used up, then against `mitre`.
    normal: Vec2,
    radius: f32,
    mitre: Vec2,
}

impl Point {
    fn sharp(position: Vec2, mitre: Vec2) -> Self {
        Self { position, normal: mitre, radius: 0.0, mitre }
    }

    fn inset(&self, pixels: f32) -> Vec2 {
        self.position - self.normal * pixels.min(self.radius) - self.mitre * (pixels - self.radius).max(0.0)
    }
}

impl Contour {
    /// A box centred on the origin of `place`, which must not shear. Circles and capsules are fully rounded boxes.
    pub fn set_box(&mut self, place: Affine2, half_size: Vec2, radius: f32) {
        let (axes, mut center) = (place.matrix2, place.translation);
        let scale = Vec2::new(axes.x_axis.length(), axes.y_axis.length());
        let (right, down) = (axes.x_axis / scale.x, axes.y_axis / scale.y);
        let turn = |local: Vec2| right * local.x + down * local.y;
        let radii = radius.min(half_size.abs().min_element()).max(0.0) * scale;
        let exact = half_size.abs() * scale;
        let mut half = exact.max(Vec2::splat(0.5));
        let sharp = radii.max_element() < 0.5;

        self.coverage = (exact / half).element_product();
        self.crisp = sharp && right.y.abs() * half.max_element() < 0.01;
        if self.crisp {
            // Snapped to pixels, tiles meet without a seam.
            let low = (center - half + 0.5).floor();
            let high = (center + half + 0.5).floor().max(low + 1.0);
            (center, half) = ((low + high) / 2.0, (high - low) / 2.0);
        }
        (self.soft_inset, self.depth) = (0.5, half.min_element());
        self.points.clear();
        if sharp {
            return self.points.extend(CORNERS.map(|corner| Point::sharp(center + turn(corner * half), turn(corner))));
        }
        // This many steps keep within a sixth of a pixel of the arc.
        let steps = (radii.max_element().sqrt() * 1.4).ceil().min(MAX_STEPS_PER_CORNER);
        let step = Vec2::from_angle(FRAC_PI_2 / steps);
        for (corner, mut direction) in CORNERS.into_iter().zip([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]) {
            for _ in 0..=steps as usize {
                let position = center + turn(corner * (half - radii) + direction * radii);
                self.points.push(Point {
                    position,
                    normal: turn(direction),
                    radius: radii.min_element(),
                    mitre: turn(corner),
                });
                direction = step.rotate(direction);
            }
        }
    }

    /// Its soft edge lies wholly outside, so that polygons which share an edge show no seam.
    pub fn set_polygon(&mut self, corners: impl Iterator<Item = Vec2>) {
        (self.soft_inset, self.crisp, self.coverage, self.depth) = (0.0, false, 1.0, f32::INFINITY);
        self.points.clear();
        self.points.extend(corners.map(|position| Point::sharp(position, Vec2::ZERO)));
        self.points.dedup_by_key(|point| point.position);
        let first = self.points.first().map(|point| point.position).unwrap_or_default();
        if self.points.len() > 1 {
            self.points.pop_if(|last| last.position == first);
        }
        let count = self.points.len();
        let edge = |points: &[Point], from: usize| points[(from + 1) % count].position - points[from % count].position;
        let area: f32 = (0..count).map(|at| (self.points[at].position - first).perp_dot(edge(&self.points, at))).sum();
        for at in 0..count {
            let outward = |from| edge(&self.points, from).normalize_or_zero().perp() * -area.signum();
            let middle = (outward(at + count - 1) + outward(at)) / 2.0;
            let mitre = (middle / middle.length_squared().max(1e-6)).clamp_length_max(MITRE_LIMIT);
            self.points[at] = Point::sharp(self.points[at].position, mitre);
        }
    }

    pub fn positions(&self) -> impl Iterator<Item = Vec2> {
        self.points.iter().map(|point| point.position)
    }

    /// The top left and the bottom right.
    pub fn bounds(&self) -> [Vec2; 2] {
        self.positions().fold([Vec2::INFINITY, Vec2::NEG_INFINITY], |[low, high], at| [low.min(at), high.max(at)])
    }

    /// For a convex outline.
    pub fn fill(&self, out: &mut Triangles, shade: impl Fn(Vec2) -> Vertex) {
        let (first, count) = (self.add_fringe(out, &shade), self.points.len() as u32);
        // Cutting off every other corner, again and again, avoids the slivers of a fan, which rasterise slowly.
        let mut stride = 1;
        while stride * 2 < count {
            for from in (0..count - stride).step_by(stride as usize * 2) {
                let to = if from + stride * 2 < count { from + stride * 2 } else { 0 };
                out.indices.extend_from_slice(&[first + from, first + from + stride, first + to]);
            }
            stride *= 2;
        }
    }

    /// For a convex outline whose colour changes from `hub` outward.
    pub fn fill_from(&self, out: &mut Triangles, hub: Vertex, shade: impl Fn(Vec2) -> Vertex) {
        let (first, count) = (self.add_fringe(out, &shade), self.points.len() as u32);
        let middle = out.next_index();
        out.vertices.push(hub);
        out.indices.extend((0..count).flat_map(|at| [middle, first + at, first + (at + 1) % count]));
    }

    /// `triangles` refer to `positions`.
    pub fn fill_with(&self, out: &mut Triangles, triangles: &[[u32; 3]], shade: impl Fn(Vec2) -> Vertex) {
        let first = self.add_fringe(out, &shade);
        out.indices.extend(triangles.iter().flatten().map(|corner| first + corner));
    }

    /// A border inside the outline.
    pub fn stroke(&self, out: &mut Triangles, width: f32, shade: impl Fn(Vec2) -> Vertex) {
        let coverage = self.coverage * width.min(1.0);
        let width = if self.crisp { width.round() } else { width }.max(1.0).min(self.depth + 0.5);
        let solid = [(0.0, coverage), (width.min(self.depth), coverage)];
        let soft = [(-0.5, 0.0), (0.5, coverage), (width - 0.5, coverage), ((width + 0.5).min(self.depth), 0.0)];
        let mut previous = None;
        for &(inset, coverage) in if self.crisp { &solid[..] } else { &soft } {
            let ring = self.ring(out, inset, coverage, &shade);
            if let Some(outer) = previous.replace(ring) {
                self.join(out, outer, ring);
            }
        }
    }

    /// Adds the soft edge, and returns the first vertex of the ring inside it.
    fn add_fringe(&self, out: &mut Triangles, shade: &impl Fn(Vec2) -> Vertex) -> u32 {
        if self.crisp {
            return self.ring(out, 0.0, self.coverage, shade);
        }
        let inner = self.ring(out, self.soft_inset, self.coverage, shade);
        let outer = self.ring(out, self.soft_inset - 1.0, 0.0, shade);
        self.join(out, outer, inner);
        inner
    }

    fn ring(&self, out: &mut Triangles, inset: f32, coverage: f32, shade: &impl Fn(Vec2) -> Vertex) -> u32 {
        let first = out.next_index();
        out.vertices.extend(self.points.iter().map(|point| {
            let vertex = shade(point.inset(inset));
            match (coverage * 255.0) as u8 {
                255 => vertex,
                0 => Vertex { color: CLEAR, ..vertex },
                share => Vertex { color: vertex.color.tinted(Color([share; 4])), ..vertex },
            }
        }));
        first
    }

    fn join(&self, out: &mut Triangles, outer: u32, inner: u32) {
        let count = self.points.len() as u32;
        for at in 0..count {
            let next = if at + 1 == count { 0 } else { at + 1 };
            out.indices.extend_from_slice(&[
                outer + at,
                outer + next,
                inner + next,
                outer + at,
                inner + next,
                inner + at,
            ]);
        }
    }
}
