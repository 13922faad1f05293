//! Triangle meshes from scripts and models.

use crate::color::Color;
use glam::{Vec2, Vec3};
use xxhash_rust::xxh3::Xxh3;

#[derive(Debug, Default)]
pub struct Mesh {
    /// Equal for equal meshes, so that a renderer uploads each once.
    pub id: u64,
    pub points: Vec<Vec3>,
    /// Counter-clockwise seen from outside.
    pub triangles: Vec<[u32; 3]>,
    /// One for each point, or none for white.
    pub colors: Vec<Color>,
    /// One for each point, or none for flat shading.
    pub normals: Vec<Vec3>,
    /// One for each point, or none.
    pub uvs: Vec<Vec2>,
}

impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Mesh {
    pub fn new(points: Vec<Vec3>, triangles: Vec<[u32; 3]>, colors: Vec<Color>) -> Self {
        Self { points, triangles, colors, ..Self::default() }.with_content_id()
    }

    /// Sets `id` to a hash of the rest.
    pub fn with_content_id(mut self) -> Self {
        let mut hasher = Xxh3::new();
        hasher.update(bytemuck::cast_slice(&self.points));
        hasher.update(bytemuck::cast_slice(&self.triangles));
        hasher.update(bytemuck::cast_slice(&self.colors));
        hasher.update(bytemuck::cast_slice(&self.normals));
        hasher.update(bytemuck::cast_slice(&self.uvs));
        self.id = hasher.digest();
        self
    }
}

/// Fills an outline, which may be concave.
pub fn triangulate(outline: impl Iterator<Item = Vec2>) -> Vec<[u32; 3]> {
    let coordinates: Vec<f32> = outline.flat_map(|point| point.to_array()).collect();
    let indices = earcutr::earcut(&coordinates, &[], 2).unwrap_or_default();
    indices.chunks_exact(3).map(|corners| [corners[0] as u32, corners[1] as u32, corners[2] as u32]).collect()
}
