//! glTF models, flattened into a few meshes.

mod document;
#[cfg(test)]
mod tests;

use crate::asset::Asset;
use crate::color::Color;
use crate::mesh::Mesh;
use document::Document;
use glam::{Mat3, Mat4, Quat, Vec2, Vec3, Vec4};
use gltf::json::material::AlphaMode;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Index, Material, Node};
use std::collections::btree_map::{BTreeMap, Entry};
use std::sync::Arc;

/// Each limit counts a mesh or a node as often as the scene uses it.
const MAX_VERTICES: usize = 1_000_000;
const MAX_TRIANGLES: usize = 1_000_000;
const MAX_NODES_AND_PRIMITIVES: usize = 100_000;
const MAX_NESTING: usize = 64;

#[derive(Debug, Default)]
pub struct Model {
    pub parts: Vec<Part>,
}

/// All the triangles that can be drawn together. Material colours are baked into the mesh's vertex colours.
#[derive(Debug)]
pub struct Part {
    pub mesh: Mesh,
    pub texture: Option<Arc<Asset>>,
    /// As in `Look`.
    pub glow: f32,
    pub translucent: bool,
    pub double_sided: bool,
}

impl Model {
    /// Roughly how much memory its meshes and textures take, in words of four bytes.
    pub fn words(&self) -> u32 {
        let textures = self.parts.iter().filter_map(|part| part.texture.as_ref());
        let pixels: BTreeMap<u64, u32> = textures.map(|image| (image.hash, image.words())).collect();
        let meshes = self.parts.iter().map(|part| (part.mesh.triangles.len() * 30) as u32);
        meshes.chain(pixels.into_values()).fold(0, u32::saturating_add)
    }
}

/// Reads a `.glb`, or a `.gltf` that has its buffers and images inside it.
pub fn decode(bytes: &[u8]) -> Result<Model, String> {
    let document = Document::parse(bytes)?;
    let scene = document.get(document.root.scene.unwrap_or(Index::new(0)), "scene")?;
    let mut builder =
        Builder { document: &document, meshes: BTreeMap::new(), vertices: 0, triangles: 0, nodes_and_primitives: 0 };
    for &node in &scene.nodes {
        builder.add_node(node, Mat4::IDENTITY, 1)?;
    }
    if builder.triangles == 0 {
        return Err("the model has no triangles".into());
    }
    let mut images = BTreeMap::new();
    for image in builder.meshes.keys().filter_map(|key| key.image) {
        if let Entry::Vacant(entry) = images.entry(image) {
            entry.insert(document.image(Index::new(image))?);
        }
    }
    let parts = builder.meshes.into_iter().map(|(key, mesh)| Part {
        mesh: mesh.with_content_id(),
        texture: key.image.map(|image| images[&image].clone()),
        glow: f32::from(key.glow) / 255.0,
        translucent: key.translucent,
        double_sided: key.double_sided,
    });
    Ok(Model { parts: parts.collect() })
}

/// Primitives with the same key are merged into one part.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct PartKey {
    image: Option<u32>,
    glow: u8,
    translucent: bool,
    double_sided: bool,
    smooth: bool,
}

struct Builder<'a> {
    document: &'a Document,
    meshes: BTreeMap<PartKey, Mesh>,
    vertices: usize,
    triangles: usize,
    nodes_and_primitives: usize,
}

impl Builder<'_> {
    fn add_node(&mut self, index: Index<Node>, parent: Mat4, depth: usize) -> Result<(), String> {
        if depth > MAX_NESTING {
            return Err(format!("the model's nodes are nested more than {MAX_NESTING} deep"));
        }
        add_within_limit(&mut self.nodes_and_primitives, 1, MAX_NODES_AND_PRIMITIVES, "nodes and primitives")?;
        let node = self.document.get(index, "node")?;
        let matrix = parent * local_matrix(node);
        if let Some(mesh) = node.mesh {
            for primitive in &self.document.get(mesh, "mesh")?.primitives {
                add_within_limit(&mut self.nodes_and_primitives, 1, MAX_NODES_AND_PRIMITIVES, "nodes and primitives")?;
                self.add_primitive(primitive, matrix)?;
            }
        }
        for &child in node.children.iter().flatten() {
            self.add_node(child, matrix, depth + 1)?;
        }
        Ok(())
    }

    fn add_primitive(&mut self, primitive: &Primitive, matrix: Mat4) -> Result<(), String> {
        let document = self.document;
        let Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)) = primitive.mode else {
            return Ok(());
        };
        let accessor = |semantic| primitive.attributes.get(&Valid(semantic)).copied();
        let Some(points) = accessor(Semantic::Positions) else { return Ok(()) };
        let points = document.vectors(points)?;
        add_within_limit(&mut self.vertices, points.len(), MAX_VERTICES, "vertices")?;
        let attribute = |semantic| match accessor(semantic).map(|index| document.vectors(index)).transpose()? {
            Some(values) if values.len() != points.len() => Err("a mesh's attributes differ in length".to_string()),
            values => Ok(values),
        };

        let indices = match primitive.indices {
            Some(indices) => document.indices(indices)?,
            None => (0..points.len() as u32).collect(),
        };
        if let Some(index) = indices.iter().find(|&&index| index as usize >= points.len()) {
            return Err(format!("a triangle uses vertex {index} of {}", points.len()));
        }
        let triangles = triangles(mode, &indices);
        add_within_limit(&mut self.triangles, triangles.len(), MAX_TRIANGLES, "triangles")?;

        let material = match primitive.material {
            Some(index) => document.get(index, "material")?,
            None => &Material::default(),
        };
        let texture = material.pbr_metallic_roughness.base_color_texture.as_ref();
        let uvs = match texture {
            Some(texture) => attribute(Semantic::TexCoords(texture.tex_coord))?,
            None => None,
        };
        let image = match texture {
            Some(texture) if uvs.is_some() => Some(document.get(texture.index, "texture")?.source.value() as u32),
            _ => None,
        };
        let normals = attribute(Semantic::Normals)?;
        let colors = attribute(Semantic::Colors(0))?;
        let unlit = primitive.material.is_some_and(|index| document.is_unlit(index));
        let Shading { color, glow } = Shading::of(material, unlit);
        let translucent = material.alpha_mode == Valid(AlphaMode::Blend);
        let key = PartKey {
            image,
            glow: (glow * 255.0) as u8,
            translucent,
            double_sided: material.double_sided,
            smooth: normals.is_some(),
        };

        let mesh = self.meshes.entry(key).or_default();
        let first = mesh.points.len();
        mesh.points.extend(points.iter().map(|point| matrix.transform_point3(point.truncate())));
        if !mesh.points[first..].iter().all(|point| point.is_finite()) {
            return Err("a vertex's position is not a finite number".into());
        }
        let normal_matrix = Mat3::from_mat4(matrix).inverse().transpose();
        mesh.normals.extend(normals.iter().flatten().map(|n| (normal_matrix * n.truncate()).normalize_or(Vec3::Y)));
        mesh.uvs.extend(uvs.iter().flatten().map(|uv| Vec2::new(uv.x, uv.y)));
        let color_at = |index: usize| colors.as_ref().map_or(color, |colors| colors[index] * color);
        mesh.colors.extend((0..points.len()).map(|index| to_srgb(color_at(index), translucent)));
        let mirrored = matrix.determinant() < 0.0;
        let outward = triangles.into_iter().map(|[a, b, c]| if mirrored { [a, c, b] } else { [a, b, c] });
        mesh.triangles.extend(outward.map(|corners| corners.map(|corner| corner + first as u32)));
        Ok(())
    }
}

fn add_within_limit(total: &mut usize, more: usize, limit: usize, what: &str) -> Result<(), String> {
    *total += more;
    if *total > limit {
        return Err(format!("the model has more than {limit} {what}"));
    }
    Ok(())
}

fn local_matrix(node: &Node) -> Mat4 {
    if let Some(matrix) = &node.matrix {
        return Mat4::from_cols_array(matrix);
    }
    let rotation = node.rotation.map_or(Vec4::W, |rotation| Vec4::from(rotation.0).normalize_or(Vec4::W));
    let scale = node.scale.unwrap_or([1.0; 3]);
    let translation = node.translation.unwrap_or_default();
    Mat4::from_scale_rotation_translation(scale.into(), Quat::from_vec4(rotation), translation.into())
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

/// The colour and the glow that stand for a material.
struct Shading {
    /// Linear.
    color: Vec4,
    glow: f32,
}

impl Shading {
    /// A vertex has one colour, so the brighter the emission, the more that takes over from the base colour.
    fn of(material: &Material, unlit: bool) -> Self {
        let base = Vec4::from(material.pbr_metallic_roughness.base_color_factor.0);
        if unlit {
            return Self { color: base, glow: 1.0 };
        }
        // With an emissive texture, the factor says nothing about how much of the surface glows.
        let emission = if material.emissive_texture.is_some() { Vec3::ZERO } else { material.emissive_factor.0.into() };
        let glow = emission.max_element().clamp(0.0, 1.0);
        let color = base.truncate() * (1.0 - glow) + emission;
        Self { color: color.extend(base.w), glow }
    }
}

fn to_srgb(linear: Vec4, translucent: bool) -> Color {
    let encode = |value: f32| if value <= 0.003_130_8 { value * 12.92 } else { 1.055 * value.powf(1.0 / 2.4) - 0.055 };
    Color::from_floats([encode(linear.x), encode(linear.y), encode(linear.z), if translucent { linear.w } else { 1.0 }])
}
