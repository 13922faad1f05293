//! What batches need to know of meshes, models and images, worked out once.

use super::cache::{Cache, LONG_LIVED, SHORT_LIVED};
use crate::asset::Asset;
use crate::asset::model;
use crate::mesh::Mesh;
use crate::view::Sprite;
use glam::{UVec2, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::OnceCell;
use std::sync::Arc;

#[derive(Clone)]
pub struct Image {
    pub asset: Arc<Asset>,
    pub pixelated: bool,
    /// Repeats beyond its edges, as a model's texture does.
    pub tiled: bool,
}

impl Image {
    pub fn of_sprite(sprite: &Sprite) -> Self {
        Self { asset: sprite.image.clone(), pixelated: sprite.pixelated, tiled: false }
    }

    pub fn key(&self) -> u64 {
        self.asset.hash ^ u64::from(self.pixelated) ^ (u64::from(self.tiled) << 1)
    }

    /// The key of `of_sprite(sprite)`.
    pub fn sprite_key(sprite: &Sprite) -> u64 {
        sprite.image.hash ^ u64::from(sprite.pixelated)
    }
}

/// The part of its sheet that a sprite shows.
pub struct SheetCell {
    /// The column and the row.
    pub position: UVec2,
    /// How many columns and rows there are.
    pub grid: UVec2,
}

impl SheetCell {
    #[inline]
    pub fn of(sprite: &Sprite, added_frames: u32) -> Self {
        let grid = sprite.grid.max(UVec2::ONE);
        if grid == UVec2::ONE {
            return Self { position: UVec2::ZERO, grid };
        }
        let frame = sprite.frame.wrapping_add(added_frames);
        Self { position: UVec2::new(frame % grid.x, frame / grid.x % grid.y), grid }
    }
}

/// A mesh with its bounds and its material.
pub struct Submesh {
    pub mesh: Arc<Mesh>,
    pub center: Vec3,
    pub half_size: Vec3,
    pub image: Option<Image>,
    pub glow: f32,
    pub translucent: bool,
    pub double_sided: bool,
    closed: OnceCell<bool>,
    outline_edges: OnceCell<Vec<[u32; 2]>>,
}

impl Submesh {
    pub fn new(mesh: Arc<Mesh>) -> Self {
        let points = || mesh.points.iter().copied();
        let low = points().reduce(Vec3::min).unwrap_or_default();
        let high = points().reduce(Vec3::max).unwrap_or_default();
        Self {
            center: (low + high) / 2.0,
            half_size: (high - low) / 2.0,
            image: None,
            glow: 0.0,
            translucent: mesh.colors.iter().any(|color| color.alpha() < 255),
            double_sided: false,
            closed: OnceCell::new(),
            outline_edges: OnceCell::new(),
            mesh,
        }
    }

    /// For a mesh that is known to be closed, or to be part of a closed shape.
    pub fn closed(mesh: Arc<Mesh>) -> Self {
        Self { closed: true.into(), ..Self::new(mesh) }
    }

    /// Whether it has no hole except in its base, so that its front faces alone give its whole shadow.
    pub fn is_closed(&self) -> bool {
        *self.closed.get_or_init(|| {
            let mesh = welded(&self.mesh);
            let edges: FxHashSet<_> = mesh.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
            let in_base = |index: u32| mesh.points[index as usize].y < self.center.y - self.half_size.y * 0.99;
            edges.iter().all(|&[from, to]| edges.contains(&[to, from]) || (in_base(from) && in_base(to)))
        })
    }

    /// The edges of its outline in the xy plane, each with the inside on its left.
    pub fn outline_edges(&self) -> &[[u32; 2]] {
        self.outline_edges.get_or_init(|| {
            let edges = valid_triangles(&self.mesh).flat_map(|[a, b, c]| {
                let [first, second, third] = [a, b, c].map(|index| self.mesh.points[index as usize].truncate());
                let counter_clockwise = (second - first).perp_dot(third - first) >= 0.0;
                if counter_clockwise { [[a, b], [b, c], [c, a]] } else { [[b, a], [c, b], [a, c]] }
            });
            let edges: FxHashSet<[u32; 2]> = edges.collect();
            edges.iter().copied().filter(|&[from, to]| !edges.contains(&[to, from])).collect()
        })
    }
}

/// Skips any triangle that names a point which the mesh lacks.
pub fn valid_triangles(mesh: &Mesh) -> impl Iterator<Item = [u32; 3]> {
    mesh.triangles.iter().copied().filter(|corners| corners.iter().all(|&index| (index as usize) < mesh.points.len()))
}

/// The same shape with no colours or texture coordinates, and with points that share a position merged.
pub fn welded(mesh: &Mesh) -> Mesh {
    let mut points = Vec::new();
    let mut index_by_position = FxHashMap::default();
    let mut weld = |index: u32| {
        let point = mesh.points[index as usize];
        // Adding zero turns -0 into 0.
        let key = (point + 0.0).to_array().map(f32::to_bits);
        *index_by_position.entry(key).or_insert_with(|| {
            points.push(point);
            points.len() as u32 - 1
        })
    };
    let triangles = valid_triangles(mesh).map(|corners| corners.map(&mut weld));
    let triangles = triangles.filter(|[a, b, c]| a != b && b != c && c != a).collect();
    Mesh { normals: vec![Vec3::Y; points.len()], points, triangles, ..Mesh::default() }
}

#[derive(Default)]
pub struct SubmeshCache {
    meshes: Cache<u64, Submesh, SHORT_LIVED>,
    models: Cache<u64, Vec<Submesh>, LONG_LIVED>,
}

impl SubmeshCache {
    pub fn of_mesh(&mut self, mesh: &Arc<Mesh>) -> &Submesh {
        self.meshes.get_or_insert_with(mesh.id, || Submesh::new(mesh.clone()))
    }

    /// An unusable model has none.
    pub fn of_model(&mut self, asset: &Asset) -> &[Submesh] {
        self.models.get_or_insert_with(asset.hash, || {
            let parts = model::decode(&asset.bytes).unwrap_or_default().parts.into_iter();
            let submeshes = parts.map(|part| Submesh {
                image: part.texture.map(|asset| Image { asset, pixelated: false, tiled: true }),
                glow: part.glow,
                translucent: part.translucent,
                double_sided: part.double_sided,
                ..Submesh::new(Arc::new(part.mesh))
            });
            submeshes.collect()
        })
    }

    pub fn end_draw(&mut self) {
        self.meshes.end_draw(|_| {});
        self.models.end_draw(|_| {});
    }
}
