//! glTF models, flattened into a few meshes.

mod animation;
mod document;
mod ignored;
mod material;
mod pose;
mod rig;
mod skeleton;
#[cfg(test)]
mod tests;

pub use document::referenced_files;
pub use rig::{PoseStep, Rig};
pub use skeleton::{Binding, BoneRows, BoundPart, PosedBounds, Skeleton};

use crate::asset::{Asset, Companions, Sampler};
use crate::color::Color;
use crate::mesh::Mesh;
use document::Document;
use glam::{Mat4, Vec4, Vec4Swizzles};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Index, Node};
use material::{Layer, Style};
use pose::{Joint, Vertices};
use rig::Deformer;
use std::collections::BTreeSet;
use std::collections::btree_map::{BTreeMap, Entry};
use std::sync::Arc;

/// Each limit counts a mesh or a node as often as the scene uses it.
const MAX_VERTICES: usize = 1_000_000;
const MAX_TRIANGLES: usize = 1_000_000;
const MAX_NODES_AND_PRIMITIVES: usize = 100_000;
const MAX_PARTS: usize = 4_096;
const MAX_NESTING: usize = 64;

#[derive(Debug, Default)]
pub struct Model {
    /// In the order in which the file first uses each.
    pub parts: Vec<Part>,
    /// A sentence for each kind of thing in the file that has no effect.
    pub ignored: BTreeSet<String>,
}

/// All the triangles that can be drawn together. Material colours are baked into the mesh's vertex colours.
#[derive(Debug)]
pub struct Part {
    pub mesh: Mesh,
    pub texture: Option<Texture>,
    /// As in `Look`.
    pub glow: f32,
    pub blending: Blending,
    pub double_sided: bool,
}

#[derive(Clone, Debug)]
pub struct Texture {
    pub image: Arc<Asset>,
    pub sampler: Sampler,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Blending {
    #[default]
    Opaque,
    /// Opaque where the alpha of the vertices times that of the texture reaches the cutoff, and clear elsewhere.
    Masked {
        cutoff: f32,
    },
    Translucent,
    /// Light that is added to an opaque or masked part with the same triangles.
    Emission,
    /// Light that is added to a translucent one.
    Additive,
}

impl Blending {
    #[inline]
    pub fn is_light(self) -> bool {
        matches!(self, Self::Emission | Self::Additive)
    }
}

impl Model {
    /// Roughly how much memory its meshes and textures take, in words of four bytes.
    pub fn words(&self) -> u32 {
        let textures = self.parts.iter().filter_map(|part| part.texture.as_ref()).map(|texture| &texture.image);
        let pixels: BTreeMap<u64, u32> = textures.map(|image| (image.hash, image.words())).collect();
        let meshes = self.parts.iter().map(|part| (part.mesh.triangles.len() * 30) as u32);
        meshes.chain(pixels.into_values()).fold(0, u32::saturating_add)
    }
}

/// Reads a `.glb` or a `.gltf`.
pub fn decode(bytes: &[u8], companions: &Companions) -> Result<Model, String> {
    let document = Document::parse(bytes, companions)?;
    let builder = Builder::with_scene(&document, None)?;
    let mut images = BTreeMap::new();
    for (image, _) in builder.groups.iter().filter_map(|group| group.style.texture) {
        if let Entry::Vacant(entry) = images.entry(image.value()) {
            entry.insert(document.image(image)?);
        }
    }
    let parts = builder.groups.into_iter().map(|Group { style, mesh, .. }| Part {
        mesh: mesh.with_content_id(),
        texture: style.texture.map(|(image, sampler)| Texture { image: images[&image.value()].clone(), sampler }),
        glow: f32::from(style.glow) / 255.0,
        blending: style.blending,
        double_sided: style.double_sided,
    });
    Ok(Model { parts: parts.collect(), ignored: builder.ignored })
}

/// The model's shape alone. It reads no image.
pub fn decode_solid(bytes: &[u8], companions: &Companions) -> Result<Mesh, String> {
    let document = Document::parse(bytes, companions)?;
    let mut solid = Mesh::default();
    for Group { style, mesh, .. } in Builder::with_scene(&document, None)?.groups {
        if !style.blending.is_light() {
            let first = solid.points.len() as u32;
            solid.points.extend(mesh.points);
            solid.triangles.extend(mesh.triangles.iter().map(|corners| corners.map(|corner| corner + first)));
        }
    }
    Ok(solid.welded().with_content_id())
}

/// The primitives that are merged into one part.
struct Group {
    style: Style,
    smooth: bool,
    mesh: Mesh,
}

struct Builder<'a> {
    document: &'a Document<'a>,
    parents: Vec<Option<usize>>,
    groups: Vec<Group>,
    /// Kept only for a rig.
    deformers: Option<Vec<Deformer>>,
    ignored: BTreeSet<String>,
    vertices: usize,
    triangles: usize,
    nodes_and_primitives: usize,
}

/// How a node places its mesh.
struct Placement<'a> {
    node: usize,
    matrix: Mat4,
    /// A skinned mesh follows these, and not `matrix`.
    joints: Arc<[Joint]>,
    joint_matrices: Vec<Mat4>,
    morph_weights: &'a [f32],
}

impl<'a> Builder<'a> {
    fn with_scene(document: &'a Document, deformers: Option<Vec<Deformer>>) -> Result<Self, String> {
        let mut builder = Self {
            document,
            parents: pose::parents(document),
            groups: Vec::new(),
            deformers,
            ignored: ignored::in_document(document),
            vertices: 0,
            triangles: 0,
            nodes_and_primitives: 0,
        };
        for node in builder.roots()? {
            builder.add_node(node, Mat4::IDENTITY, 1)?;
        }
        if builder.triangles == 0 {
            builder.ignored.insert("its scene has no triangles, so it shows nothing".into());
        }
        Ok(builder)
    }

    /// The nodes of the default scene, or of the first that has any. With no scene, those that have no parent.
    fn roots(&self) -> Result<Vec<Index<Node>>, String> {
        let root = &self.document.root;
        if let Some(scene) = root.scene {
            return Ok(self.document.get(scene, "scene")?.nodes.clone());
        }
        if let Some(scene) = root.scenes.iter().find(|scene| !scene.nodes.is_empty()) {
            return Ok(scene.nodes.clone());
        }
        let orphans = (0..root.nodes.len()).filter(|&node| root.scenes.is_empty() && self.parents[node].is_none());
        Ok(orphans.map(|node| Index::new(node as u32)).collect())
    }

    fn count_nodes(&mut self, more: usize) -> Result<(), String> {
        add_within_limit(&mut self.nodes_and_primitives, more, MAX_NODES_AND_PRIMITIVES, "nodes and primitives")
    }

    fn add_node(&mut self, index: Index<Node>, parent: Mat4, depth: usize) -> Result<(), String> {
        if depth > MAX_NESTING {
            return Err(format!("the model's nodes are nested more than {MAX_NESTING} deep"));
        }
        self.count_nodes(1)?;
        let document = self.document;
        let node = document.get(index, "node")?;
        let matrix = parent * pose::local_matrix(node);
        if let Some(mesh) = node.mesh {
            let mesh = document.get(mesh, "mesh")?;
            let skin = node.skin.map(|skin| document.get(skin, "skin")).transpose()?;
            self.count_nodes(mesh.primitives.len() + skin.map_or(0, |skin| skin.joints.len()))?;
            let joints = skin.map(|skin| pose::joints(document, skin)).transpose()?.unwrap_or_default();
            let placement = Placement {
                node: index.value(),
                matrix,
                joint_matrices: joints.iter().map(|joint| joint.rest_matrix(document, &self.parents)).collect(),
                joints: joints.into(),
                morph_weights: pose::morph_weights(document, node),
            };
            for primitive in &mesh.primitives {
                self.add_primitive(primitive, &placement)?;
            }
        }
        for &child in node.children.iter().flatten() {
            self.add_node(child, matrix, depth + 1)?;
        }
        Ok(())
    }

    fn add_primitive(&mut self, primitive: &Primitive, placement: &Placement) -> Result<(), String> {
        let document = self.document;
        let Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)) = primitive.mode else {
            return Ok(());
        };
        let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else { return Ok(()) };
        let mut vertices = Vertices::read(document, primitive, positions)?;
        let count = vertices.points.len();
        add_within_limit(&mut self.vertices, count, MAX_VERTICES, "vertices")?;
        let unposed = self.deformers.is_some().then(|| vertices.clone());
        let has_weight = |target: usize| placement.morph_weights.get(target).is_some_and(|&weight| weight != 0.0);
        let targets = pose::targets(document, primitive, count, |target| unposed.is_some() || has_weight(target))?;
        vertices.morph(&targets, placement.morph_weights);
        let influences = match placement.joints.len() {
            0 => Vec::new(),
            joint_count => pose::influences(document, primitive, count, joint_count)?,
        };
        if influences.is_empty() {
            vertices.transform(placement.matrix);
        } else {
            vertices.skin(&influences, &placement.joint_matrices);
        }
        if !vertices.points.iter().all(|point| point.is_finite()) {
            return Err("a vertex's position is not a finite number".into());
        }

        let indices = match primitive.indices {
            Some(indices) => document.indices(indices)?,
            None => (0..count as u32).collect(),
        };
        if let Some(index) = indices.iter().find(|&&index| index as usize >= count) {
            return Err(format!("a triangle uses vertex {index} of {count}"));
        }
        let triangles = triangles(mode, &indices);
        add_within_limit(&mut self.triangles, triangles.len(), MAX_TRIANGLES, "triangles")?;

        let layers = match primitive.material {
            Some(index) => material::layers(document, index)?,
            None => vec![Layer::plain()],
        };
        let mut parts = Vec::new();
        for layer in layers {
            parts.extend(self.add_layer(layer, primitive, &vertices, &triangles)?);
        }
        if let (Some(deformers), Some(unposed)) = (&mut self.deformers, unposed) {
            let joints = placement.joints.clone();
            deformers.push(Deformer { node: placement.node, joints, unposed, targets, influences, parts });
        }
        Ok(())
    }

    /// Returns the index of the group that it went to, if any.
    fn add_layer(
        &mut self,
        mut layer: Layer,
        primitive: &Primitive,
        vertices: &Vertices,
        triangles: &[[u32; 3]],
    ) -> Result<Option<usize>, String> {
        let count = vertices.points.len();
        let document = self.document;
        let attribute = |semantic| pose::attribute(document, primitive, semantic, count);
        let blending = layer.style.blending;
        let uvs = if layer.style.texture.is_some() { attribute(Semantic::TexCoords(layer.uv_set))? } else { None };
        if uvs.is_none() && layer.style.texture.take().is_some() {
            self.ignored.insert(format!("a texture is ignored, since its mesh has no TEXCOORD_{}", layer.uv_set));
            if blending.is_light() {
                return Ok(None);
            }
        }
        let colors = if blending.is_light() { None } else { attribute(Semantic::Colors(0))? };

        let group = self.group_for(layer.style, !vertices.normals.is_empty())?;
        let mesh = &mut self.groups[group].mesh;
        let first = mesh.points.len() as u32;
        mesh.points.extend(&vertices.points);
        mesh.normals.extend(&vertices.normals);
        mesh.uvs.extend(uvs.iter().flatten().map(|uv| layer.uv_transform.transform_point2(uv.xy())));
        let color_at = |index: usize| colors.as_ref().map_or(layer.color, |colors| colors[index] * layer.color);
        mesh.colors.extend((0..count).map(|index| to_srgb(color_at(index), blending != Blending::Opaque)));
        let outward = triangles.iter().map(|&[a, b, c]| if vertices.mirrored { [a, c, b] } else { [a, b, c] });
        mesh.triangles.extend(outward.map(|corners| corners.map(|corner| corner + first)));
        Ok(Some(group))
    }

    fn group_for(&mut self, style: Style, smooth: bool) -> Result<usize, String> {
        let known = self.groups.iter().position(|group| group.style == style && group.smooth == smooth);
        let index = known.unwrap_or(self.groups.len());
        if index == MAX_PARTS {
            return Err(format!("the model has more than {MAX_PARTS} materials that differ in more than colour"));
        }
        if known.is_none() {
            self.groups.push(Group { style, smooth, mesh: Mesh::default() });
        }
        Ok(index)
    }
}

fn add_within_limit(total: &mut usize, more: usize, limit: usize, what: &str) -> Result<(), String> {
    *total += more;
    if *total > limit {
        return Err(format!("the model has more than {limit} {what}"));
    }
    Ok(())
}

fn triangles(mode: Mode, indices: &[u32]) -> Vec<[u32; 3]> {
    let windows = indices.windows(3);
    match mode {
        Mode::TriangleStrip => {
            // Every second triangle of a strip is wound the other way.
            let wound = |(index, three): (usize, &[u32])| {
                if index % 2 == 0 { [three[0], three[1], three[2]] } else { [three[0], three[2], three[1]] }
            };
            windows.enumerate().map(wound).collect()
        }
        Mode::TriangleFan => windows.map(|three| [indices[0], three[1], three[2]]).collect(),
        _ => indices.as_chunks().0.to_vec(),
    }
}

fn to_srgb(linear: Vec4, has_alpha: bool) -> Color {
    let encode = |value: f32| if value <= 0.003_130_8 { value * 12.92 } else { 1.055 * value.powf(1.0 / 2.4) - 0.055 };
    Color::from_floats([encode(linear.x), encode(linear.y), encode(linear.z), if has_alpha { linear.w } else { 1.0 }])
}
