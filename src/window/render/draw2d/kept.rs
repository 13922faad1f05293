//! Large 2D meshes, which stay on the graphics card and are only placed in each frame.

use super::bounds::Bounds;
use crate::color::Color;
use crate::mesh::Mesh;
use crate::window::render::meshes::Submesh;
use glam::{Affine2, Vec2, Vec3Swizzles, Vec4};
use std::sync::Arc;

/// In points. A smaller mesh costs less to add to a batch than a draw call does.
pub const SMALLEST_KEPT: usize = 128;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct KeptVertex {
    /// In the mesh's own space.
    position: Vec2,
    uv: Vec2,
    /// With straight alpha.
    color: Color,
    /// For the outer side of a fringe: along its edge, which has the inside on its right. Otherwise zero.
    edge: Vec2,
}

/// The triangles of a submesh, and then those of its fringe.
pub struct KeptMesh {
    pub id: u64,
    pub vertices: Vec<KeptVertex>,
    pub indices: Vec<u32>,
    pub indices_without_fringe: usize,
    /// Of all its triangles together.
    pub area: f32,
}

impl KeptMesh {
    pub fn new(submesh: &Submesh) -> Self {
        let mesh = &submesh.mesh;
        let vertex = |index: usize| KeptVertex {
            position: mesh.points[index].xy(),
            uv: submesh.flat_uv(index),
            color: mesh.colors.get(index).copied().unwrap_or_default(),
            edge: Vec2::ZERO,
        };
        let mut vertices: Vec<KeptVertex> = (0..mesh.points.len()).map(vertex).collect();
        let mut indices: Vec<u32> = mesh.valid_triangles().flatten().collect();
        let indices_without_fringe = indices.len();
        for &[from, to] in submesh.outline_edges() {
            let edge = vertices[from as usize].position - vertices[to as usize].position;
            let outer = vertices.len() as u32;
            for end in [from, to] {
                vertices.push(KeptVertex { edge, color: Color([0; 4]), ..vertices[end as usize] });
            }
            indices.extend([from, to, outer + 1, from, outer + 1, outer]);
        }
        Self { id: mesh.id, vertices, indices, indices_without_fringe, area: area(mesh) }
    }
}

fn area(mesh: &Mesh) -> f32 {
    let corners = mesh.valid_triangles().map(|corners| corners.map(|corner| mesh.points[corner as usize].xy()));
    corners.map(|[a, b, c]| (b - a).perp_dot(c - a).abs() / 2.0).sum()
}

/// One draw of a kept mesh.
pub struct PlacedMesh {
    pub mesh: Arc<KeptMesh>,
    pub has_fringe: bool,
    pub uniforms: Placement,
}

impl PlacedMesh {
    pub fn index_count(&self) -> usize {
        if self.has_fringe { self.mesh.indices.len() } else { self.mesh.indices_without_fringe }
    }
}

/// `shaders/draw2d.glsl` says what each holds.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Placement {
    axes: Vec4,
    origin: Vec4,
    cell: Vec4,
    tint: Vec4,
}

impl Placement {
    pub fn new(to_pixels: Affine2, cell: Bounds, tint: Color, additive: bool) -> Self {
        let handedness = to_pixels.matrix2.determinant().signum();
        Self {
            axes: to_pixels.matrix2.to_cols_array().into(),
            origin: to_pixels.translation.extend(handedness).extend(additive.into()),
            cell: Vec4::from((cell.min, cell.size())),
            tint: tint.to_floats().into(),
        }
    }
}
