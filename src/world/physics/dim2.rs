//! What differs in 2D.

#[path = "shared/mod.rs"]
mod shared;
pub use shared::Rapier;

use crate::mesh::Mesh;
use crate::view;
use glam::{Quat, Vec3};
use rapier::parry::shape::CompoundFlags;
use rapier::prelude::*;
use rapier2d as rapier;

/// Nothing spins about y in 2D.
const ROUND_ABOUT_Y: [ShapeType; 0] = [];
/// rapier turns by one tangent for each angle in 2D.
const TANGENTS_PER_TURN: f32 = 1.0;

fn vector(v: Vec3) -> Vector {
    v.truncate()
}

fn vec3(v: Vector) -> Vec3 {
    v.extend(0.0)
}

fn angular(v: Vec3) -> AngVector {
    v.z
}

fn angular_vec3(v: AngVector) -> Vec3 {
    Vec3::new(0.0, 0.0, v)
}

fn rotation(q: Quat) -> Rotation {
    let x_axis = (q * Vec3::X).truncate().normalize_or(Vector::X);
    Rotation::from_cos_sin_unchecked(x_axis.x, x_axis.y)
}

/// By half-angle identities, which spare two trigonometric calls for each body in each step.
fn quat(r: Rotation) -> Quat {
    let (z, w) = if r.re >= 0.0 { (r.im, 1.0 + r.re) } else { (1.0 - r.re, r.im) };
    Quat::from_xyzw(0.0, 0.0, z, w).normalize()
}

fn cuboid(half: Vec3) -> SharedShape {
    SharedShape::cuboid(half.x, half.y)
}

/// Seen from the side.
fn cylinder_or_cone(shape: &view::Shape, radius: f32, half_length: f32) -> SharedShape {
    let corner = Vector::new(radius, -half_length);
    match shape {
        view::Shape::Cone { .. } => SharedShape::triangle(corner.with_x(-radius), corner, Vector::Y * half_length),
        _ => SharedShape::cuboid(radius, half_length),
    }
}

/// Solid triangles, where a 2D trimesh would let fast bodies inside.
fn concave(points: Vec<Vector>, mesh: &Mesh) -> Option<SharedShape> {
    let corners = mesh.triangles.iter().map(|triangle| triangle.map(|index| points[index as usize]));
    let parts: Vec<_> = corners
        .filter(|[a, b, c]| (*b - *a).perp_dot(*c - *a).abs() > 1e-9)
        .map(|[a, b, c]| (Pose::IDENTITY, SharedShape::triangle(a, b, c)))
        .collect();
    (!parts.is_empty()).then(|| SharedShape::new(Compound::with_flags(parts, CompoundFlags::FIX_INTERNAL_EDGES, None)))
}

fn hull(points: &[Vector]) -> Option<SharedShape> {
    let has_area = points.windows(2).any(|pair| (pair[0] - points[0]).perp_dot(pair[1] - points[0]).abs() > 1e-6);
    if has_area { SharedShape::convex_hull(points) } else { None }
}
