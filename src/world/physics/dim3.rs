//! What differs in 3D.

#[path = "shared/mod.rs"]
mod shared;
pub use shared::Rapier;

use crate::mesh::Mesh;
use crate::view;
use glam::Vec3;
use rapier::prelude::*;
use rapier3d as rapier;
use std::convert::{
    identity as vector, identity as vec3, identity as angular, identity as angular_vec3, identity as rotation,
    identity as quat,
};

const ROUND_ABOUT_Y: [ShapeType; 3] = [ShapeType::Capsule, ShapeType::Cone, ShapeType::Cylinder];
/// A quaternion holds half the angle, so rapier's tangent is that of half a turn.
const TANGENTS_PER_TURN: f32 = 2.0;

fn cuboid(half: Vec3) -> SharedShape {
    SharedShape::cuboid(half.x, half.y, half.z)
}

fn cylinder_or_cone(shape: &view::Shape, radius: f32, half_length: f32) -> SharedShape {
    match shape {
        view::Shape::Cone { .. } => SharedShape::cone(half_length, radius),
        _ => SharedShape::cylinder(half_length, radius),
    }
}

fn concave(points: Vec<Vector>, mesh: &Mesh) -> Option<SharedShape> {
    SharedShape::trimesh_with_flags(points, mesh.triangles.clone(), TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED).ok()
}

fn hull(points: &[Vector]) -> Option<SharedShape> {
    let (corners, faces) = rapier::parry::transformation::try_convex_hull(points).ok()?;
    SharedShape::convex_mesh(corners, &faces)
}
