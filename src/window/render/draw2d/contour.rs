//! Fills and borders with smooth edges.
//!
//! An edge fades out across a fringe one pixel wide, which costs a software rasteriser far less than multisampling.

use super::bounds::Bounds;
use super::triangles::{TRANSPARENT, Triangles, Vertex};
use crate::color::Color;
use crate::view::steps_in_a_corner;
use glam::{Affine2, Vec2};
use std::f32::consts::FRAC_PI_2;

/// A sharp corner's fringe or border reaches no farther than this many times its width.
const MITRE_LIMIT: f32 = 3.0;
/// The quadrants, in the order in which an angle passes them.
const CORNERS: [Vec2; 4] = [Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_ONE, Vec2::new(1.0, -1.0)];

/// A closed outline in pixels. Reusing one keeps its memory.
#[derive(Default)]
pub struct Contour {
    points: Vec<Point>,
    /// Where the fringe begins, in pixels inside the outline.
    fringe_inset: f32,
    /// The edges lie between pixels, and need no fringe.
    pixel_aligned: bool,
    /// Under 1 for a shape that was widened to a pixel.
    coverage: f32,
    /// The distance from the outline to the middle. No border can be wider.
    max_inset: f32,
}

#[derive(Clone, Copy)]
struct Point {
    position: Vec2,
    /// Going inward, a point moves against `normal` until its corner's `radius` is used up, then against `mitre`.
    normal: Vec2,
    radius: f32,
    mitre: Vec2,
}

/// A copy of the outline, moved inward.
#[derive(Clone, Copy)]
struct Ring {
    /// In pixels.
    inset: f32,
    /// The share of the colour that its vertices get.
    coverage: f32,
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
    /// A box centred on the origin of `transform`, which must not shear. Circles and capsules are fully rounded boxes.
    pub fn set_box(&mut self, transform: Affine2, half_size: Vec2, radius: f32) {
        let axes = transform.matrix2;
        let mut center = transform.translation;
        let scale = Vec2::new(axes.x_axis.length(), axes.y_axis.length());
        let right = axes.x_axis / scale.x;
        let down = axes.y_axis / scale.y;
        let rotate = |local: Vec2| right * local.x + down * local.y;
        let radii = radius.min(half_size.abs().min_element()).max(0.0) * scale;
        let exact_half = half_size.abs() * scale;
        let mut half = exact_half.max(Vec2::splat(0.5));
        let sharp = radii.max_element() < 0.5;

        self.coverage = (exact_half / half).element_product();
        self.pixel_aligned = sharp && right.y.abs() * half.max_element() < 0.01;
        if self.pixel_aligned {
            // Snapped to pixels, tiles meet without a seam.
            let low = (center - half + 0.5).floor();
            let high = (center + half + 0.5).floor().max(low + 1.0);
            center = (low + high) / 2.0;
            half = (high - low) / 2.0;
        }
        self.fringe_inset = 0.5;
        self.max_inset = half.min_element();
        self.points.clear();
        if sharp {
            self.points.extend(CORNERS.map(|corner| Point::sharp(center + rotate(corner * half), rotate(corner))));
            return;
        }
        let steps = steps_in_a_corner(radii.max_element());
        let step = Vec2::from_angle(FRAC_PI_2 / steps);
        for (corner, mut direction) in CORNERS.into_iter().zip([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]) {
            for _ in 0..=steps as usize {
                let position = center + rotate(corner * (half - radii) + direction * radii);
                self.points.push(Point {
                    position,
                    normal: rotate(direction),
                    radius: radii.min_element(),
                    mitre: rotate(corner),
                });
                direction = step.rotate(direction);
            }
        }
    }

    /// Its fringe lies wholly outside, so that polygons which share an edge show no seam.
    pub fn set_polygon(&mut self, corners: impl Iterator<Item = Vec2>) {
        self.fringe_inset = 0.0;
        self.pixel_aligned = false;
        self.coverage = 1.0;
        self.max_inset = f32::INFINITY;
        self.points.clear();
        self.points.extend(corners.map(|position| Point::sharp(position, Vec2::ZERO)));
        self.points.dedup_by_key(|point| point.position);
        let first = self.points.first().map(|point| point.position).unwrap_or_default();
        if self.points.len() > 1 {
            self.points.pop_if(|last| last.position == first);
        }
        let count = self.points.len();
        let edge = |points: &[Point], from: usize| points[(from + 1) % count].position - points[from % count].position;
        // Its sign tells which way the outline winds.
        let area: f32 =
            (0..count).map(|index| (self.points[index].position - first).perp_dot(edge(&self.points, index))).sum();
        for index in 0..count {
            let outward = |from| edge(&self.points, from).normalize_or_zero().perp() * -area.signum();
            let middle = (outward(index + count - 1) + outward(index)) / 2.0;
            let mitre = (middle / middle.length_squared().max(1e-6)).clamp_length_max(MITRE_LIMIT);
            self.points[index] = Point::sharp(self.points[index].position, mitre);
        }
    }

    pub fn positions(&self) -> impl Iterator<Item = Vec2> {
        self.points.iter().map(|point| point.position)
    }

    pub fn bounds(&self) -> Bounds {
        let mut bounds = Bounds { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
        for position in self.positions() {
            bounds.min = bounds.min.min(position);
            bounds.max = bounds.max.max(position);
        }
        bounds
    }

    /// For a convex outline.
    pub fn fill(&self, out: &mut Triangles, vertex_at: impl Fn(Vec2) -> Vertex) {
        let first = self.add_fringe(out, &vertex_at);
        let count = self.points.len() as u32;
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

    /// For a convex outline whose colour changes from `center` outward.
    pub fn fill_radial(&self, out: &mut Triangles, center: Vertex, vertex_at: impl Fn(Vec2) -> Vertex) {
        let first = self.add_fringe(out, &vertex_at);
        let count = self.points.len() as u32;
        let middle = out.next_index();
        out.vertices.push(center);
        out.indices.extend((0..count).flat_map(|index| [middle, first + index, first + (index + 1) % count]));
    }

    /// For any outline. `triangles` are indices into `positions`.
    pub fn fill_triangulated(&self, out: &mut Triangles, triangles: &[[u32; 3]], vertex_at: impl Fn(Vec2) -> Vertex) {
        let first = self.add_fringe(out, &vertex_at);
        out.indices.extend(triangles.iter().flatten().map(|corner| first + corner));
    }

    /// A border inside the outline.
    pub fn stroke(&self, out: &mut Triangles, width: f32, vertex_at: impl Fn(Vec2) -> Vertex) {
        let coverage = self.coverage * width.min(1.0);
        let width = if self.pixel_aligned { width.round() } else { width };
        let width = width.max(1.0).min(self.max_inset + 0.5);
        let rings: &[Ring] = if self.pixel_aligned {
            &[Ring { inset: 0.0, coverage }, Ring { inset: width.min(self.max_inset), coverage }]
        } else {
            &[
                Ring { inset: -0.5, coverage: 0.0 },
                Ring { inset: 0.5, coverage },
                Ring { inset: width - 0.5, coverage },
                Ring { inset: (width + 0.5).min(self.max_inset), coverage: 0.0 },
            ]
        };
        let mut outer = self.add_ring(out, rings[0], &vertex_at);
        for &ring in &rings[1..] {
            let inner = self.add_ring(out, ring, &vertex_at);
            self.join_rings(out, outer, inner);
            outer = inner;
        }
    }

    /// Adds the fringe, if one is needed, and the ring inside it. Returns that ring's first vertex.
    fn add_fringe(&self, out: &mut Triangles, vertex_at: &impl Fn(Vec2) -> Vertex) -> u32 {
        if self.pixel_aligned {
            return self.add_ring(out, Ring { inset: 0.0, coverage: self.coverage }, vertex_at);
        }
        let inner = self.add_ring(out, Ring { inset: self.fringe_inset, coverage: self.coverage }, vertex_at);
        let outer = self.add_ring(out, Ring { inset: self.fringe_inset - 1.0, coverage: 0.0 }, vertex_at);
        self.join_rings(out, outer, inner);
        inner
    }

    /// Returns its first vertex.
    fn add_ring(&self, out: &mut Triangles, ring: Ring, vertex_at: &impl Fn(Vec2) -> Vertex) -> u32 {
        let Ring { inset, coverage } = ring;
        let first = out.next_index();
        out.vertices.extend(self.points.iter().map(|point| {
            let vertex = vertex_at(point.inset(inset));
            match (coverage * 255.0) as u8 {
                255 => vertex,
                0 => Vertex { color: TRANSPARENT, ..vertex },
                share => Vertex { color: vertex.color.tinted(Color([share; 4])), ..vertex },
            }
        }));
        first
    }

    /// Fills the strip between two rings, which are given by their first vertices.
    fn join_rings(&self, out: &mut Triangles, outer: u32, inner: u32) {
        let count = self.points.len() as u32;
        for index in 0..count {
            let next = if index + 1 == count { 0 } else { index + 1 };
            out.indices.extend_from_slice(&[
                outer + index,
                outer + next,
                inner + next,
                outer + index,
                inner + next,
                inner + index,
            ]);
        }
    }
}
