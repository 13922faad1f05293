//! Triangle meshes from scripts and models.

use crate::color::Color;
use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;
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
    /// Skips any triangle that names a point which the mesh lacks.
    pub fn valid_triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        self.triangles
            .iter()
            .copied()
            .filter(|corners| corners.iter().all(|&index| (index as usize) < self.points.len()))
    }

    /// The same shape with no colours or texture coordinates, and with points that share a position merged.
    pub fn welded(&self) -> Self {
        let mut points = Vec::new();
        let mut index_by_position = FxHashMap::default();
        let mut weld = |index: u32| {
            let point = self.points[index as usize];
            // Adding zero turns -0 into 0.
            let key = (point + 0.0).to_array().map(f32::to_bits);
            *index_by_position.entry(key).or_insert_with(|| {
                points.push(point);
                points.len() as u32 - 1
            })
        };
        let triangles = self.valid_triangles().map(|corners| corners.map(&mut weld));
        let triangles = triangles.filter(|[a, b, c]| a != b && b != c && c != a).collect();
        Self { normals: vec![Vec3::Y; points.len()], points, triangles, ..Self::default() }
    }

    /// These triangles of it, with only the points that they use and no normals.
    pub fn excerpt(&self, triangles: impl Iterator<Item = [u32; 3]>) -> Self {
        let mut excerpt = Self::default();
        let mut new_indices = FxHashMap::default();
        for corners in triangles {
            let corners = corners.map(|old| {
                *new_indices.entry(old).or_insert_with(|| {
                    excerpt.points.push(self.points[old as usize]);
                    excerpt.colors.extend(self.colors.get(old as usize));
                    excerpt.uvs.extend(self.uvs.get(old as usize));
                    excerpt.points.len() as u32 - 1
                })
            });
            excerpt.triangles.push(corners);
        }
        excerpt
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
