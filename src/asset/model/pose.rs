//! Where a primitive's vertices are at rest: after its default morph weights, and its node's transform or its skin.

use super::MAX_NESTING;
use super::document::Document;
use glam::{Mat3, Mat4, Quat, Vec3, Vec4};
use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index, Node, Skin};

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
    let rotation = node.rotation.map_or(Vec4::W, |rotation| Vec4::from(rotation.0).normalize_or(Vec4::W));
    let scale = node.scale.unwrap_or([1.0; 3]);
    let translation = node.translation.unwrap_or_default();
    Mat4::from_scale_rotation_translation(scale.into(), Quat::from_vec4(rotation), translation.into())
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

/// For each joint, from the space of the skin's meshes to the model's.
pub fn joint_matrices(document: &Document, parents: &[Option<usize>], skin: &Skin) -> Result<Vec<Mat4>, String> {
    let inverse_binds = skin.inverse_bind_matrices.map(|index| document.matrices(index)).transpose()?;
    let mut matrices = Vec::new();
    for (place, &joint) in skin.joints.iter().enumerate() {
        document.get(joint, "node")?;
        let inverse_bind = match &inverse_binds {
            Some(matrices) => *matrices.get(place).ok_or("a skin has fewer matrices than joints")?,
            None => Mat4::IDENTITY,
        };
        let lineage = std::iter::successors(Some(joint.value()), |&node| parents[node]).take(MAX_NESTING);
        matrices.push(lineage.fold(inverse_bind, |below, node| local_matrix(&document.root.nodes[node]) * below));
    }
    Ok(matrices)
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

    pub fn morph(&mut self, document: &Document, primitive: &Primitive, weights: &[f32]) -> Result<(), String> {
        let count = self.points.len();
        for (target, &weight) in primitive.targets.iter().flatten().zip(weights).filter(|(_, weight)| **weight != 0.0) {
            for (values, offsets) in [(&mut self.points, target.positions), (&mut self.normals, target.normals)] {
                let Some(offsets) = offsets else { continue };
                for (value, offset) in values.iter_mut().zip(one_for_each(document, offsets, count)?) {
                    *value += offset.truncate() * weight;
                }
            }
        }
        Ok(())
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

    pub fn skin(&mut self, document: &Document, primitive: &Primitive, joints: &[Mat4]) -> Result<(), String> {
        let count = self.points.len();
        let mut blended = vec![Mat4::ZERO; count];
        for set in 0.. {
            let Some(indices) = attribute(document, primitive, Semantic::Joints(set), count)? else { break };
            let weights = attribute(document, primitive, Semantic::Weights(set), count)?;
            let weights = weights.ok_or("a mesh has joints but no weights")?;
            for ((matrix, indices), weights) in blended.iter_mut().zip(indices).zip(weights) {
                let influences = indices.to_array().into_iter().zip(weights.to_array());
                for (index, weight) in influences.filter(|(_, weight)| *weight != 0.0) {
                    let missing = || format!("a vertex uses joint {index} of {}", joints.len());
                    *matrix += *joints.get(index as usize).ok_or_else(missing)? * weight;
                }
            }
        }
        for (index, sum) in blended.iter().enumerate() {
            // Exporters' weights do not always add up to 1, and a vertex may have none.
            let total_weight = sum.w_axis.w;
            let matrix = if total_weight > 0.0 { *sum * total_weight.recip() } else { Mat4::IDENTITY };
            self.points[index] = matrix.transform_point3(self.points[index]);
            if let Some(normal) = self.normals.get_mut(index) {
                *normal = (Mat3::from_mat4(matrix).inverse().transpose() * *normal).normalize_or(Vec3::Y);
            }
        }
        self.mirrored = blended.first().is_some_and(|matrix| matrix.determinant() < 0.0);
        Ok(())
    }
}
