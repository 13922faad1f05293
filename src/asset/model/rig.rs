//! What it takes to pose a model: its nodes, its animations, and its vertices as the file has them.

use super::animation::{Animation, NodeState};
use super::document::Document;
use super::pose::{self, Influences, Joint, Target, Vertices};
use super::{Builder, Part};
use crate::asset::Companions;
use crate::mesh::Mesh;
use crate::transform::Transform;
use glam::{Affine3A, Mat4};
use std::sync::Arc;

/// One step of a pose. It goes by names, which outlast an edit of the model.
#[derive(Clone, Debug, PartialEq)]
pub enum PoseStep {
    /// Goes `weight` of the way from the pose so far to a moment of an animation.
    Animation { name: String, time: f32, loops: bool, weight: f32 },
    /// Adds to a node's position, and turns and scales it further.
    Node { name: String, change: Transform },
}

/// A primitive as one node shows it.
#[derive(Debug)]
pub(super) struct Deformer {
    pub node: usize,
    pub joints: Arc<[Joint]>,
    pub unposed: Vertices,
    pub targets: Vec<Target>,
    pub influences: Vec<Influences>,
    /// The indices of the model's parts to which it adds its vertices.
    pub parts: Vec<usize>,
}

#[derive(Debug)]
pub struct Rig {
    pub node_names: Vec<String>,
    pub animations: Vec<Animation>,
    parents: Vec<Option<usize>>,
    /// Each node comes after its parent.
    order: Vec<usize>,
    pub(super) rest: Vec<NodeState>,
    pub(super) deformers: Vec<Deformer>,
    vertex_work: usize,
    node_work: usize,
}

impl Rig {
    /// It reads no image.
    pub fn decode(bytes: &[u8], companions: &Companions) -> Result<Self, String> {
        let document = Document::parse(bytes, companions)?;
        let Builder { parents, deformers, triangles, .. } = Builder::with_scene(&document, Some(Vec::new()))?;
        let deformers = deformers.unwrap_or_default();
        let animations = (0..document.root.animations.len()).map(|index| Animation::read(&document, index));
        let animations: Vec<Animation> = animations.collect::<Result<_, _>>()?;
        let mut rest = Vec::new();
        for node in &document.root.nodes {
            rest.push(NodeState { transform: pose::local_transform(node), morph_weights: Vec::new() });
        }
        for deformer in &deformers {
            let weights = &mut rest[deformer.node].morph_weights;
            if weights.len() < deformer.targets.len() {
                let defaults = pose::morph_weights(&document, &document.root.nodes[deformer.node]);
                *weights = (0..deformer.targets.len()).map(|at| defaults.get(at).copied().unwrap_or(0.0)).collect();
            }
        }
        let mut order: Vec<usize> = (0..rest.len()).collect();
        order.sort_by_cached_key(|&node| pose::lineage(&parents, node).count());
        let name = |node: usize| document.json["nodes"][node]["name"].as_str().unwrap_or_default().to_string();
        let work = |one: &Deformer| {
            one.unposed.points.len() * (1 + one.influences.len() + one.targets.len() / 4) + one.joints.len()
        };
        let weights: usize = rest.iter().map(|node| node.morph_weights.len()).sum();
        Ok(Self {
            node_names: (0..rest.len()).map(name).collect(),
            vertex_work: triangles + deformers.iter().map(work).sum::<usize>(),
            node_work: rest.len() + weights + animations.iter().map(Animation::width).max().unwrap_or(0),
            animations,
            parents,
            order,
            rest,
            deformers,
        })
    }

    pub fn animation(&self, name: &str) -> Option<&Animation> {
        self.animations.iter().find(|animation| animation.name == name)
    }

    /// About how many vertices' worth of work `node_states` is.
    pub fn node_work(&self, pose: &[PoseStep]) -> usize {
        self.node_work * pose.len()
    }

    /// The same for `posed`.
    pub fn vertex_work(&self) -> usize {
        self.vertex_work
    }

    /// Whether any morph target has another weight than at rest.
    pub fn morphs(&self, nodes: &[NodeState]) -> bool {
        let mut with_targets = self.deformers.iter().filter(|deformer| !deformer.targets.is_empty());
        with_targets.any(|deformer| nodes[deformer.node].morph_weights != self.rest[deformer.node].morph_weights)
    }

    /// From each node's space to the model's.
    pub(super) fn matrices(&self, nodes: &[NodeState]) -> Vec<Affine3A> {
        let mut matrices = vec![Affine3A::IDENTITY; nodes.len()];
        for &node in &self.order {
            let Transform { position, rotation, scale } = nodes[node].transform;
            let local = Affine3A::from_scale_rotation_translation(scale, rotation, position);
            matrices[node] = self.parents[node].map_or(local, |parent| matrices[parent] * local);
        }
        matrices
    }

    /// `parts` are those of the same model.
    pub fn posed(&self, parts: &[Part], nodes: &[NodeState]) -> Vec<Part> {
        let matrices: Vec<Mat4> = self.matrices(nodes).into_iter().map(Mat4::from).collect();
        let mut posed: Vec<Part> = parts.iter().map(without_vertices).collect();
        for deformer in &self.deformers {
            let mut vertices = deformer.unposed.clone();
            vertices.morph(&deformer.targets, &nodes[deformer.node].morph_weights);
            if deformer.influences.is_empty() {
                vertices.transform(matrices[deformer.node]);
            } else {
                let joints = deformer.joints.iter().map(|joint| matrices[joint.node] * joint.inverse_bind);
                vertices.skin(&deformer.influences, &joints.collect::<Vec<_>>());
            }
            for &index in &deformer.parts {
                // A model whose image is missing has a rig but no parts.
                if let Some(part) = posed.get_mut(index) {
                    part.mesh.points.extend(&vertices.points);
                    part.mesh.normals.extend(&vertices.normals);
                }
            }
        }
        posed
    }

    /// A step whose name the model lacks does nothing.
    pub fn node_states(&self, pose: &[PoseStep]) -> Vec<NodeState> {
        let mut nodes = self.rest.clone();
        for step in pose {
            match step {
                PoseStep::Animation { name, time, loops, weight } => {
                    let Some(animation) = self.animation(name).filter(|_| *weight > 0.0) else { continue };
                    let wraps = *loops && animation.seconds > 0.0;
                    let mut animated = self.rest.clone();
                    animation.apply(if wraps { time.rem_euclid(animation.seconds) } else { *time }, &mut animated);
                    if *weight == 1.0 {
                        nodes = animated;
                        continue;
                    }
                    for (node, target) in nodes.iter_mut().zip(&animated) {
                        node.mix(target, *weight);
                    }
                }
                PoseStep::Node { name, change } => {
                    let Some(node) = self.node_names.iter().position(|known| known == name) else { continue };
                    let transform = &mut nodes[node].transform;
                    transform.position += change.position;
                    transform.rotation *= change.rotation;
                    transform.scale *= change.scale;
                }
            }
        }
        nodes
    }
}

pub(super) fn without_vertices(part: &Part) -> Part {
    let Mesh { triangles, colors, uvs, .. } = &part.mesh;
    let mesh = Mesh { triangles: triangles.clone(), colors: colors.clone(), uvs: uvs.clone(), ..Mesh::default() };
    Part { mesh, texture: part.texture.clone(), ..*part }
}
