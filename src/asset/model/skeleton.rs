//! A rig in the form that a vertex shader can pose: a list of bones, and up to four of them for each vertex.

use super::Part;
use super::animation::NodeState;
use super::rig::{Deformer, Rig, without_vertices};
use glam::{Affine3A, Mat4, Vec3, Vec3A, Vec4};
use rustc_hash::FxHashMap;

/// The bones of one vertex. The weights add up to 1.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Binding {
    bones: [f32; 4],
    weights: [f32; 4],
}

/// A part with its vertices as they are before any bone has moved them.
pub struct BoundPart {
    pub part: Part,
    pub bindings: Vec<Binding>,
}

/// The top three rows of a bone's matrix.
pub type BoneRows = [Vec4; 3];

struct Bone {
    /// None for the one that holds the vertices which no joint moves.
    node: Option<usize>,
    inverse_bind: Affine3A,
    /// Of the vertices that it moves.
    low: Vec3A,
    high: Vec3A,
}

#[derive(PartialEq, Eq, Hash)]
struct BoneKey {
    node: Option<usize>,
    inverse_bind_bits: [u32; 16],
}

#[derive(Default)]
pub struct Skeleton {
    bones: Vec<Bone>,
    indices: FxHashMap<BoneKey, usize>,
}

/// The box around a posed model.
pub struct PosedBounds {
    pub center: Vec3,
    pub half_size: Vec3,
}

impl Skeleton {
    /// `parts` are those of the rig's model. None if a vertex may have more than four joints.
    pub fn new(rig: &Rig, parts: &[Part]) -> Option<(Self, Vec<BoundPart>)> {
        if rig.deformers.iter().any(|deformer| deformer.influences.len() > 1) {
            return None;
        }
        let mut skeleton = Self::default();
        let unbound = |part| BoundPart { part: without_vertices(part), bindings: Vec::new() };
        let mut bound_parts: Vec<BoundPart> = parts.iter().map(unbound).collect();
        for deformer in &rig.deformers {
            let mut vertices = deformer.unposed.clone();
            vertices.morph(&deformer.targets, &rig.rest[deformer.node].morph_weights);
            let points = vertices.points.iter().enumerate();
            let bindings: Vec<Binding> =
                points.map(|(vertex, &point)| skeleton.bind(deformer, vertex, point)).collect();
            for &index in &deformer.parts {
                // A model whose image is missing has a rig but no parts.
                if let Some(bound) = bound_parts.get_mut(index) {
                    bound.part.mesh.points.extend(&vertices.points);
                    bound.part.mesh.normals.extend(&vertices.normals);
                    bound.bindings.extend(&bindings);
                }
            }
        }
        Some((skeleton, bound_parts))
    }

    fn bind(&mut self, deformer: &Deformer, vertex: usize, point: Vec3) -> Binding {
        let mut binding = Binding::default();
        let weighted = || deformer.influences.iter().flat_map(|set| set.of(vertex));
        let total_weight: f32 = weighted().map(|(_, weight)| weight).sum();
        if total_weight > 0.0 {
            for (place, (joint, weight)) in weighted().enumerate() {
                let joint = &deformer.joints[joint];
                binding.bones[place] = self.bone_around(Some(joint.node), joint.inverse_bind, point);
                binding.weights[place] = weight / total_weight;
            }
        } else {
            let node = deformer.influences.is_empty().then_some(deformer.node);
            binding.bones[0] = self.bone_around(node, Mat4::IDENTITY, point);
            binding.weights[0] = 1.0;
        }
        binding
    }

    /// Returns the bone's index, once its bounds hold the point.
    fn bone_around(&mut self, node: Option<usize>, inverse_bind: Mat4, point: Vec3) -> f32 {
        let key = BoneKey { node, inverse_bind_bits: inverse_bind.to_cols_array().map(f32::to_bits) };
        let index = *self.indices.entry(key).or_insert(self.bones.len());
        let point = Vec3A::from(point);
        if index == self.bones.len() {
            self.bones.push(Bone { node, inverse_bind: Affine3A::from_mat4(inverse_bind), low: point, high: point });
        }
        let bone = &mut self.bones[index];
        bone.low = bone.low.min(point);
        bone.high = bone.high.max(point);
        index as f32
    }

    pub fn bone_count(&self) -> usize {
        self.bones.len()
    }

    /// Adds each bone's matrix to `rows`.
    pub fn pose(&self, rig: &Rig, nodes: &[NodeState], rows: &mut Vec<BoneRows>) -> PosedBounds {
        let node_matrices = rig.matrices(nodes);
        let mut low = Vec3A::INFINITY;
        let mut high = Vec3A::NEG_INFINITY;
        for bone in &self.bones {
            let matrix = bone.node.map_or(Affine3A::IDENTITY, |node| node_matrices[node] * bone.inverse_bind);
            let center = matrix.transform_point3a(bone.low.midpoint(bone.high));
            let half_size = matrix.matrix3.abs() * (bone.high - bone.low) / 2.0;
            low = low.min(center - half_size);
            high = high.max(center + half_size);
            let transposed = Mat4::from(matrix).transpose();
            rows.push([transposed.x_axis, transposed.y_axis, transposed.z_axis]);
        }
        PosedBounds { center: low.midpoint(high).into(), half_size: ((high - low) / 2.0).into() }
    }
}
