//! Where a primitive's vertices are: after its morph weights, and its node's transform or its skin.

use super::MAX_NESTING;
use super::document::Document;
use crate::transform::Transform;
use glam::{Mat3, Mat4, Quat, Vec3, Vec4};
use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index, Node, Skin};

/// What a morph target adds. Either list may be empty.
#[derive(Debug, Default)]
pub struct Target {
    points: Vec<Vec4>,
    normals: Vec<Vec4>,
}

/// Four joints for each vertex, with their weights.
#[derive(Debug)]
pub struct Influences {
    joints: Vec<Vec4>,
    weights: Vec<Vec4>,
}

#[derive(Clone, Debug)]
pub struct Vertices {
    pub points: Vec<Vec3>,
    /// One for each point, or none.
    pub normals: Vec<Vec3>,
    /// Whether its triangles have been turned inside out.
    pub mirrored: bool,
}

pub fn local_matrix(node: &Node) -> Mat4 {
    if let Some(matrix) = &node.matrix {
        return Mat4::from_cols_array(matrix);
    }
    let Transform { position, rotation, scale } = local_transform(node);
    Mat4::from_scale_rotation_translation(scale, rotation, position)
}

pub fn local_transform(node: &Node) -> Transform {
    if let Some(matrix) = &node.matrix {
        let (scale, rotation, position) = Mat4::from_cols_array(matrix).to_scale_rotation_translation();
        return Transform { position, rotation, scale };
    }
    let rotation = node.rotation.map_or(Vec4::W, |rotation| Vec4::from(rotation.0).normalize_or(Vec4::W));
    Transform {
        position: node.translation.unwrap_or_default().into(),
        rotation: Quat::from_vec4(rotation),
        scale: node.scale.unwrap_or([1.0; 3]).into(),
    }
}

/// The node's own, or else its mesh's.
pub fn morph_weights<'a>(document: &'a Document, node: &'a Node) -> &'a [f32] {
    let of_mesh = || document.root.meshes.get(node.mesh?.value())?.weights.as_deref();
    node.weights.as_deref().or_else(of_mesh).unwrap_or_default()
}

/// Of each node.
pub fn parents(document: &Document) -> Vec<Option<usize>> {
    let mut parents = vec![None; document.root.nodes.len()];
    for (index, node) in document.root.nodes.iter().enumerate() {
        for child in node.children.iter().flatten() {
            if let Some(parent) = parents.get_mut(child.value()) {
                *parent = Some(index);
            }
        }
    }
    parents
}

#[derive(Debug)]
pub struct Joint {
    pub node: usize,
    pub inverse_bind: Mat4,
}

pub fn joints(document: &Document, skin: &Skin) -> Result<Vec<Joint>, String> {
    let inverse_binds = skin.inverse_bind_matrices.map(|index| document.matrices(index)).transpose()?;
    let mut joints = Vec::new();
    for (place, &node) in skin.joints.iter().enumerate() {
        document.get(node, "node")?;
        let inverse_bind = match &inverse_binds {
            Some(matrices) => *matrices.get(place).ok_or("a skin has fewer matrices than joints")?,
            None => Mat4::IDENTITY,
        };
        joints.push(Joint { node: node.value(), inverse_bind });
    }
    Ok(joints)
}

/// The node, its parent, and so on.
pub fn lineage(parents: &[Option<usize>], node: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(node), |&node| parents[node]).take(MAX_NESTING)
}

impl Joint {
    /// From the space of the skin's meshes to the model's.
    pub fn rest_matrix(&self, document: &Document, parents: &[Option<usize>]) -> Mat4 {
        let lineage = lineage(parents, self.node);
        lineage.fold(self.inverse_bind, |below, node| local_matrix(&document.root.nodes[node]) * below)
    }
}

/// Those that are not wanted are empty.
pub fn targets(
    document: &Document,
    primitive: &Primitive,
    count: usize,
    is_wanted: impl Fn(usize) -> bool,
) -> Result<Vec<Target>, String> {
    let mut targets = Vec::new();
    for (place, target) in primitive.targets.iter().flatten().enumerate() {
        let read = |index: Option<Index<Accessor>>| match index {
            Some(index) if is_wanted(place) => one_for_each(document, index, count),
            _ => Ok(Vec::new()),
        };
        targets.push(Target { points: read(target.positions)?, normals: read(target.normals)? });
    }
    Ok(targets)
}

/// For `count` vertices, in a skin of `joint_count` joints.
pub fn influences(
    document: &Document,
    primitive: &Primitive,
    count: usize,
    joint_count: usize,
) -> Result<Vec<Influences>, String> {
    let mut sets = Vec::new();
    for set in 0.. {
        let Some(joints) = attribute(document, primitive, Semantic::Joints(set), count)? else { break };
        let weights = attribute(document, primitive, Semantic::Weights(set), count)?;
        let influences = Influences { joints, weights: weights.ok_or("a mesh has joints but no weights")? };
        let mut used = (0..count).flat_map(|vertex| influences.of(vertex));
        if let Some((joint, _)) = used.find(|&(joint, _)| joint >= joint_count) {
            return Err(format!("a vertex uses joint {joint} of {joint_count}"));
        }
        sets.push(influences);
    }
    Ok(sets)
}

impl Influences {
    /// The joints that move a vertex, each with its weight.
    pub fn of(&self, vertex: usize) -> impl Iterator<Item = (usize, f32)> + use<> {
        let joints = self.joints[vertex].to_array().map(|joint| joint as usize);
        joints.into_iter().zip(self.weights[vertex].to_array()).filter(|(_, weight)| *weight != 0.0)
    }
}

fn one_for_each(document: &Document, index: Index<Accessor>, count: usize) -> Result<Vec<Vec4>, String> {
    let values = document.vectors(index)?;
    if values.len() == count { Ok(values) } else { Err("a mesh's attributes differ in length".into()) }
}

/// One value for each of its `count` vertices, if the primitive has the attribute.
pub fn attribute(
    document: &Document,
    primitive: &Primitive,
    semantic: Semantic,
    count: usize,
) -> Result<Option<Vec<Vec4>>, String> {
    primitive.attributes.get(&Valid(semantic)).map(|&index| one_for_each(document, index, count)).transpose()
}

impl Vertices {
    pub fn read(document: &Document, primitive: &Primitive, positions: Index<Accessor>) -> Result<Self, String> {
        let points: Vec<Vec3> = document.vectors(positions)?.into_iter().map(Vec4::truncate).collect();
        let normals = attribute(document, primitive, Semantic::Normals, points.len())?;
        Ok(Self { points, normals: normals.into_iter().flatten().map(Vec4::truncate).collect(), mirrored: false })
    }

    pub fn morph(&mut self, targets: &[Target], weights: &[f32]) {
        for (target, &weight) in targets.iter().zip(weights).filter(|(_, weight)| **weight != 0.0) {
            for (values, offsets) in [(&mut self.points, &target.points), (&mut self.normals, &target.normals)] {
                for (value, offset) in values.iter_mut().zip(offsets) {
                    *value += offset.truncate() * weight;
                }
            }
        }
    }

    pub fn transform(&mut self, matrix: Mat4) {
        let normal_matrix = Mat3::from_mat4(matrix).inverse().transpose();
        for point in &mut self.points {
            *point = matrix.transform_point3(*point);
        }
        for normal in &mut self.normals {
            *normal = (normal_matrix * *normal).normalize_or(Vec3::Y);
        }
        self.mirrored = matrix.determinant() < 0.0;
    }

    pub fn skin(&mut self, influences: &[Influences], joints: &[Mat4]) {
        for (vertex, point) in self.points.iter_mut().enumerate() {
            let weighted = influences.iter().flat_map(|set| set.of(vertex));
            let sum = weighted.fold(Mat4::ZERO, |sum, (joint, weight)| sum + joints[joint] * weight);
            // Exporters' weights do not always add up to 1, and a vertex may have none.
            let total_weight = sum.w_axis.w;
            let matrix = if total_weight > 0.0 { sum * total_weight.recip() } else { Mat4::IDENTITY };
            *point = matrix.transform_point3(*point);
            if let Some(normal) = self.normals.get_mut(vertex) {
                *normal = (Mat3::from_mat4(matrix).inverse().transpose() * *normal).normalize_or(Vec3::Y);
            }
            if vertex == 0 {
                self.mirrored = matrix.determinant() < 0.0;
            }
        }
    }
}
