//! The poses of models, as scripts describe them.

use super::*;
use crate::asset::Asset;
use crate::asset::model::{PoseStep, Rig};
use crate::suggest::unknown;
use crate::transform::Transform;
use crate::view::{Appearance, Shape};
use glam::{Quat, Vec3};
use std::sync::Arc;

const MAX_STEPS: usize = 256;

options! {
    /// One step of a pose: a moment of an `animation`, or a change to a `node`.
    struct Pose {
        /// The name of one of the model's animations. One with no name goes by its number, as in `"1"`.
        animation: String,
        /// The seconds since the animation began; 0 by default.
        time: f32,
        /// Whether the animation starts again at its end (the default), or stays there.
        loops: bool,
        /// How far to go from the pose so far to this animation's, from 0 to 1 (the default).
        weight: Fraction,
        /// The name of one of the model's nodes, such as a bone. Its children follow it.
        node: String,
        /// Added to the node's position, in its parent's space; zero by default.
        position: Vec3,
        /// Turns the node further about its own axes, in radians: an angle about z, or a vector of pitch, yaw and roll.
        rotation: Quat,
        /// Multiplies the node's size: one factor, or one for each axis; 1 by default.
        scale: Extent,
    }
}

impl FromLua<'_> for PoseStep {
    fn from_lua(value: Value, state: &mut State) -> Result<Self, BadValue> {
        let Pose { animation, time, loops, weight, node, position, rotation, scale } = Pose::from_lua(value, state)?;
        let is_timed = time.is_some() || loops.is_some() || weight.is_some();
        let is_placed = position.is_some() || rotation.is_some() || scale.is_some();
        match (animation, node) {
            (Some(name), None) if !is_placed => Ok(Self::Animation {
                name,
                time: time.unwrap_or_default(),
                loops: loops.unwrap_or(true),
                weight: weight.map_or(1.0, f32::from),
            }),
            (None, Some(name)) if !is_timed => {
                let change = Transform {
                    position: position.unwrap_or_default(),
                    rotation: rotation.unwrap_or_default(),
                    scale: scale.map_or(Vec3::ONE, Vec3::from),
                };
                Ok(Self::Node { name, change })
            }
            _ => Err("expected an animation with its time, loops and weight, or a node with its position, rotation and scale".into()),
        }
    }

    fn describe(types: &mut Types) -> String {
        Pose::describe(types)
    }
}

/// Those of its looks that are models.
fn rigs(appearance: &Appearance) -> Result<Vec<&Rig>, String> {
    fn rig(model: &Asset) -> Result<&Rig, String> {
        model.rig().map_err(|cause| format!("{}: {cause}", model.name))
    }
    let mut rigs = Vec::new();
    for look in appearance.looks.as_deref().unwrap_or_default() {
        if let Shape::Model(model) = &look.shape {
            rigs.push(rig(model)?);
        }
    }
    if rigs.is_empty() { Err("none of its looks is a model".into()) } else { Ok(rigs) }
}

fn length_in(rigs: &[&Rig], name: &str) -> Result<f32, String> {
    let names = || rigs.iter().flat_map(|rig| &rig.animations).map(|animation| &animation.name);
    let found = rigs.iter().find_map(|rig| rig.animation(name));
    found.map(|animation| animation.seconds).ok_or_else(|| unknown("animation", name, names()))
}

pub fn animation_length(appearance: &Appearance, name: &str) -> Result<f32, String> {
    length_in(&rigs(appearance)?, name)
}

pub fn set_pose(appearance: &mut Appearance, steps: &[PoseStep]) -> Result<(), String> {
    if steps.len() > MAX_STEPS {
        return Err(format!("past the limit of {MAX_STEPS} steps in a pose"));
    }
    let rigs = rigs(appearance)?;
    let nodes = || rigs.iter().flat_map(|rig| &rig.node_names).filter(|name| !name.is_empty());
    for step in steps {
        match step {
            PoseStep::Animation { name, .. } => _ = length_in(&rigs, name)?,
            PoseStep::Node { name, .. } if nodes().any(|known| known == name) => {}
            PoseStep::Node { name, .. } => return Err(unknown("node", name, nodes())),
        }
    }
    let pose: Option<Arc<[PoseStep]>> = (!steps.is_empty()).then(|| steps.into());
    if let Some(looks) = &mut appearance.looks {
        for look in Arc::make_mut(looks) {
            look.pose.clone_from(&pose);
        }
    }
    Ok(())
}
