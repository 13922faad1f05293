//! Meshes on the graphics card.

use super::gpu::Gl;
use crate::asset::model::Binding;
use crate::color::Color;
use crate::mesh::Mesh;
use glam::{Vec2, Vec3};
use macroquad::miniquad::*;

pub const VERTEX: &[(&str, VertexFormat)] = &[
    ("point", VertexFormat::Float3),
    ("normal", VertexFormat::Float3),
    ("uv", VertexFormat::Float2),
    ("point_color", VertexFormat::Byte4),
];

#[derive(Clone, Copy)]
#[repr(C)]
struct Vertex {
    point: Vec3,
    normal: Vec3,
    uv: Vec2,
    color: Color,
}

#[repr(C)]
struct SkinnedVertex {
    vertex: Vertex,
    binding: Binding,
}

#[derive(Clone, Copy)]
pub struct Geometry {
    pub vertices: BufferId,
    pub indices: BufferId,
    pub index_count: usize,
}

impl Geometry {
    pub fn new<V>(gl: &mut Gl, vertices: &[V], indices: &[u32]) -> Self {
        Self {
            vertices: gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, BufferSource::slice(vertices)),
            indices: gl.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, BufferSource::slice(indices)),
            index_count: indices.len(),
        }
    }

    pub fn of_mesh(gl: &mut Gl, mesh: &Mesh) -> Self {
        Self::of_vertices(gl, mesh, |vertex, _| vertex)
    }

    pub fn of_skinned_mesh(gl: &mut Gl, mesh: &Mesh, bindings: &[Binding]) -> Self {
        Self::of_vertices(gl, mesh, |vertex, index| SkinnedVertex { vertex, binding: bindings[index] })
    }

    /// `complete` gets each vertex with the index of its point.
    fn of_vertices<V>(gl: &mut Gl, mesh: &Mesh, complete: impl Fn(Vertex, usize) -> V) -> Self {
        let low = mesh.points.iter().copied().fold(Vec3::INFINITY, Vec3::min);
        let high = mesh.points.iter().copied().fold(Vec3::NEG_INFINITY, Vec3::max);
        let within_bounds = |point: Vec3| (2.0 * point - low - high) / (high - low).max(Vec3::splat(1e-9));
        let plain_vertex = |index: usize, normal: Vec3| Vertex {
            point: mesh.points[index],
            normal,
            uv: mesh.uvs.get(index).copied().unwrap_or_else(|| box_uv(within_bounds(mesh.points[index]), normal)),
            color: mesh.colors.get(index).copied().unwrap_or_default(),
        };
        let vertex = |index: usize, normal: Vec3| complete(plain_vertex(index, normal), index);
        if mesh.normals.len() == mesh.points.len() {
            let vertices: Vec<_> =
                mesh.normals.iter().enumerate().map(|(index, &normal)| vertex(index, normal)).collect();
            return Self::new(gl, &vertices, &mesh.valid_triangles().flatten().collect::<Vec<_>>());
        }
        // With no normals it is flat shaded, so each triangle needs vertices of its own.
        let faces = mesh.valid_triangles().flat_map(|corners| {
            let [a, b, c] = corners.map(|index| mesh.points[index as usize]);
            let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
            corners.map(|index| vertex(index as usize, normal))
        });
        let vertices: Vec<_> = faces.collect();
        Self::new(gl, &vertices, &(0..vertices.len() as u32).collect::<Vec<_>>())
    }

    pub fn delete(&self, gl: &mut Gl) {
        gl.delete_buffer(self.vertices);
        gl.delete_buffer(self.indices);
    }
}

/// The texture coordinates of a point in the cube from -1 to 1, projected onto the side that `normal` is nearest to.
fn box_uv(point: Vec3, normal: Vec3) -> Vec2 {
    let axis = normal.abs().max_position();
    let side = Vec3::AXES[axis] * normal[axis].signum();
    let up = if side.y == 0.0 { Vec3::Y } else { Vec3::NEG_Z * side.y };
    Vec2::new(1.0 + point.dot(up.cross(side)), 1.0 - point.dot(up)) / 2.0
}
