//! What batches need to know of meshes and models, worked out once.

use super::cache::{Cache, LONG_LIVED, SHORT_LIVED};
use super::draw2d::KeptMesh;
use super::image::{Alpha, Image};
use crate::asset::Asset;
use crate::asset::model::{Binding, Blending, BoneRows, BoundPart, Part, PoseStep, PosedBounds, Skeleton};
use crate::mesh::Mesh;
use glam::{Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashSet;
use std::cell::{Cell, OnceCell};
use std::sync::Arc;

/// About how many vertices one draw may pose. Models beyond that are at rest.
const MAX_POSING_WORK: usize = 4_000_000;
/// In one draw. They fill a texture that every driver allows.
const MAX_BONES: usize = 500_000;

/// A mesh with its bounds and its material.
pub struct Submesh {
    pub mesh: Arc<Mesh>,
    pub center: Vec3,
    pub half_size: Vec3,
    pub image: Option<Image>,
    pub glow: f32,
    pub blending: Blending,
    pub double_sided: bool,
    /// Whether its mesh was made for this draw alone.
    pub is_posed: bool,
    /// One for each point, if bones move it.
    pub bindings: Option<Arc<[Binding]>>,
    closed: OnceCell<bool>,
    outline_edges: OnceCell<Vec<[u32; 2]>>,
    kept: OnceCell<Arc<KeptMesh>>,
    has_been_drawn: Cell<bool>,
}

impl Submesh {
    pub fn new(mesh: Arc<Mesh>) -> Self {
        let points = || mesh.points.iter().copied();
        let low = points().reduce(Vec3::min).unwrap_or_default();
        let high = points().reduce(Vec3::max).unwrap_or_default();
        let is_translucent = mesh.colors.iter().any(|color| color.alpha() < 255);
        Self {
            center: (low + high) / 2.0,
            half_size: (high - low) / 2.0,
            image: None,
            glow: 0.0,
            blending: if is_translucent { Blending::Translucent } else { Blending::Opaque },
            double_sided: false,
            is_posed: false,
            bindings: None,
            closed: OnceCell::new(),
            outline_edges: OnceCell::new(),
            kept: OnceCell::new(),
            has_been_drawn: false.into(),
            mesh,
        }
    }

    /// `mesh` in the material of `part`.
    fn of_part(part: &Part, mesh: Mesh) -> Self {
        let alpha = match part.blending {
            Blending::Masked { .. } | Blending::Translucent => Alpha::Kept,
            Blending::Opaque | Blending::Emission | Blending::Additive => Alpha::Ignored,
        };
        let texture = part.texture.as_ref();
        Self {
            image: texture.map(|texture| Image { asset: texture.image.clone(), sampler: texture.sampler, alpha }),
            glow: part.glow,
            blending: part.blending,
            double_sided: part.double_sided,
            ..Self::new(Arc::new(mesh))
        }
    }

    /// The same for 2D, which has no shader for a cutoff, and so applies it to each texel and each vertex.
    fn of_flat_part(part: &Part, mut mesh: Mesh) -> Self {
        let Blending::Masked { cutoff } = part.blending else { return Self::of_part(part, mesh.with_content_id()) };
        for color in &mut mesh.colors {
            color.0[3] = if f32::from(color.alpha()) / 255.0 < cutoff { 0 } else { 255 };
        }
        let mut submesh = Self::of_part(part, mesh.with_content_id());
        if let Some(image) = &mut submesh.image {
            image.alpha = Alpha::Cutoff((cutoff * 255.0).ceil() as u8);
        }
        submesh
    }

    /// For a mesh that is known to be closed, or to be part of a closed shape.
    pub fn closed(mesh: Arc<Mesh>) -> Self {
        Self { closed: true.into(), ..Self::new(mesh) }
    }

    /// For a 2D mesh whose edges are never smoothed.
    pub fn without_outline(mesh: Arc<Mesh>) -> Self {
        Self { outline_edges: Vec::new().into(), ..Self::new(mesh) }
    }

    /// Whether it has no hole except in its base, so that its front faces alone give its whole shadow.
    pub fn is_closed(&self) -> bool {
        *self.closed.get_or_init(|| {
            let mesh = self.mesh.welded();
            let edges: FxHashSet<_> = mesh.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
            let in_base = |index: u32| mesh.points[index as usize].y < self.center.y - self.half_size.y * 0.99;
            edges.iter().all(|&[from, to]| edges.contains(&[to, from]) || (in_base(from) && in_base(to)))
        })
    }

    /// In 2D, the place in its image of one of its points.
    #[inline]
    pub fn flat_uv(&self, index: usize) -> Vec2 {
        self.mesh.uvs.get(index).copied().unwrap_or_else(|| {
            let within_bounds = (self.mesh.points[index] - self.center).xy() / self.half_size.xy();
            Vec2::new(1.0 + within_bounds.x, 1.0 - within_bounds.y) / 2.0
        })
    }

    /// For 2D. It is None the first time, since a mesh that is made anew in each tick is not worth keeping.
    pub fn kept(&self) -> Option<&Arc<KeptMesh>> {
        self.has_been_drawn.replace(true).then(|| self.kept.get_or_init(|| KeptMesh::new(self).into()))
    }

    /// The edges of its outline in the xy plane, each with the inside on its left.
    pub fn outline_edges(&self) -> &[[u32; 2]] {
        self.outline_edges.get_or_init(|| {
            let edges = self.mesh.valid_triangles().flat_map(|[a, b, c]| {
                let [first, second, third] = [a, b, c].map(|index| self.mesh.points[index as usize].truncate());
                let counter_clockwise = (second - first).perp_dot(third - first) >= 0.0;
                if counter_clockwise { [[a, b], [b, c], [c, a]] } else { [[b, a], [c, b], [a, c]] }
            });
            let edges: FxHashSet<[u32; 2]> = edges.collect();
            edges.iter().copied().filter(|&[from, to]| !edges.contains(&[to, from])).collect()
        })
    }
}

/// A model whose vertices the vertex shader moves.
struct SkinnedModel {
    skeleton: Skeleton,
    submeshes: Vec<Submesh>,
}

impl SkinnedModel {
    fn new(asset: &Asset) -> Option<Self> {
        let parts = asset.model().ok()?.parts;
        let (skeleton, bound_parts) = Skeleton::new(asset.rig().ok()?, &parts)?;
        let mut submeshes = Vec::new();
        for (number, BoundPart { mut part, bindings }) in (1..).zip(bound_parts) {
            let mesh = Mesh { id: asset.hash.wrapping_add(number), ..std::mem::take(&mut part.mesh) };
            let bindings = Some(bindings.into());
            // A pose may open it up.
            submeshes.push(Submesh { bindings, closed: false.into(), ..Submesh::of_part(&part, mesh) });
        }
        Some(Self { skeleton, submeshes })
    }
}

/// Where one instance of a skinned model has its bones.
pub struct Skinning {
    /// An index into `SubmeshCache::bones`.
    pub first_bone: usize,
    pub bounds: PosedBounds,
}

#[derive(Default)]
pub struct SubmeshCache {
    meshes: Cache<u64, Submesh, SHORT_LIVED>,
    models: Cache<u64, Vec<Submesh>, LONG_LIVED>,
    flat_models: Cache<(u64, bool), Vec<Submesh>, LONG_LIVED>,
    /// Of the models that get posed.
    parts: Cache<u64, Vec<Part>, LONG_LIVED>,
    skinned_models: Cache<u64, Option<SkinnedModel>, LONG_LIVED>,
    /// Of all the skinned models in this draw.
    pub bones: Vec<BoneRows>,
    /// In this draw.
    posing_work: usize,
    posed_meshes: u64,
}

impl SubmeshCache {
    pub fn of_mesh(&mut self, mesh: &Arc<Mesh>) -> &Submesh {
        self.meshes.get_or_insert_with(mesh.id, || Submesh::new(mesh.clone()))
    }

    /// An unusable model has none.
    pub fn of_model(&mut self, asset: &Asset) -> &[Submesh] {
        self.models.get_or_insert_with(asset.hash, || {
            let mut submeshes = Vec::new();
            for mut part in asset.model().unwrap_or_default().parts {
                let mesh = std::mem::take(&mut part.mesh);
                submeshes.push(Submesh::of_part(&part, mesh));
            }
            submeshes
        })
    }

    /// For 2D, which has no depth buffer: the model's triangles from back to front, in runs of one material.
    pub fn of_flat_model(&mut self, asset: &Asset, from_behind: bool) -> &[Submesh] {
        self.flat_models.get_or_insert_with((asset.hash, from_behind), || {
            flatten(&asset.model().unwrap_or_default().parts, from_behind)
        })
    }

    /// None if the processor has to pose the model's vertices.
    pub fn of_skinned_model(&mut self, asset: &Asset, pose: &[PoseStep]) -> Option<(&[Submesh], Skinning)> {
        let rig = asset.rig().ok()?;
        let model = self.skinned_models.get_or_insert_with(asset.hash, || SkinnedModel::new(asset)).as_ref()?;
        let first_bone = self.bones.len();
        self.posing_work += rig.node_work(pose);
        if self.posing_work > MAX_POSING_WORK || first_bone + model.skeleton.bone_count() > MAX_BONES {
            return None;
        }
        let nodes = rig.node_states(pose);
        if rig.morphs(&nodes) {
            return None;
        }
        let bounds = model.skeleton.pose(rig, &nodes, &mut self.bones);
        Some((&model.submeshes, Skinning { first_bone, bounds }))
    }

    /// None where the model should be drawn at rest.
    fn posed_parts(&mut self, asset: &Asset, pose: &[PoseStep]) -> Option<Vec<Part>> {
        let rig = asset.rig().ok()?;
        self.posing_work += rig.node_work(pose) + rig.vertex_work();
        if self.posing_work > MAX_POSING_WORK {
            return None;
        }
        let parts = self.parts.get_or_insert_with(asset.hash, || asset.model().unwrap_or_default().parts);
        Some(rig.posed(parts, &rig.node_states(pose)))
    }

    pub fn of_posed_model(&mut self, asset: &Asset, pose: &[PoseStep]) -> Option<Vec<Submesh>> {
        let mut submeshes = Vec::new();
        for mut part in self.posed_parts(asset, pose)? {
            self.posed_meshes += 1;
            let mesh = Mesh { id: self.posed_meshes, ..std::mem::take(&mut part.mesh) };
            // Finding out whether it is closed would cost more than it saves.
            submeshes.push(Submesh { is_posed: true, closed: false.into(), ..Submesh::of_part(&part, mesh) });
        }
        Some(submeshes)
    }

    pub fn of_flat_posed_model(&mut self, asset: &Asset, pose: &[PoseStep], from_behind: bool) -> Option<Vec<Submesh>> {
        Some(flatten(&self.posed_parts(asset, pose)?, from_behind))
    }

    pub fn end_draw(&mut self) {
        self.posing_work = 0;
        self.skinned_models.end_draw(|_| {});
        self.parts.end_draw(|_| {});
        self.meshes.end_draw(|_| {});
        self.models.end_draw(|_| {});
        self.flat_models.end_draw(|_| {});
    }
}

fn flatten(parts: &[Part], from_behind: bool) -> Vec<Submesh> {
    struct Triangle {
        part: usize,
        corners: [u32; 3],
        nearness: f32,
    }
    let toward_eye = if from_behind { -1.0 } else { 1.0 };
    let mut triangles = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        for corners in part.mesh.valid_triangles() {
            let [a, b, c] = corners.map(|corner| part.mesh.points[corner as usize]);
            let is_edge_on = (b - a).cross(c - a).z == 0.0;
            if !is_edge_on {
                // Adding zero turns -0 into 0, which would otherwise sort apart.
                triangles.push(Triangle { part: index, corners, nearness: (a.z + b.z + c.z) * toward_eye + 0.0 });
            }
        }
    }
    let is_light = |triangle: &Triangle| parts[triangle.part].blending.is_light();
    triangles.sort_by(|a, b| a.nearness.total_cmp(&b.nearness).then(is_light(a).cmp(&is_light(b))));
    let runs = triangles.chunk_by(|a, b| a.part == b.part).map(|run| {
        let part = &parts[run[0].part];
        Submesh::of_flat_part(part, part.mesh.excerpt(run.iter().map(|triangle| triangle.corners)))
    });
    runs.collect()
}
