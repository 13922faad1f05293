//! A model's animations.

use super::document::Document;
use crate::transform::Transform;
use glam::{Quat, Vec4};
use gltf::json::animation::{Interpolation, Property};
use gltf::json::validation::Checked::Valid;

/// What an animation can change of a node.
#[derive(Clone, Debug)]
pub struct NodeState {
    pub transform: Transform,
    pub morph_weights: Vec<f32>,
}

impl NodeState {
    pub fn mix(&mut self, other: &Self, amount: f32) {
        let Transform { position, rotation, scale } = &mut self.transform;
        *position = position.lerp(other.transform.position, amount);
        *rotation = rotation.slerp(other.transform.rotation, amount);
        *scale = scale.lerp(other.transform.scale, amount);
        for (weight, other) in self.morph_weights.iter_mut().zip(&other.morph_weights) {
            *weight += (other - *weight) * amount;
        }
    }
}

#[derive(Debug)]
pub struct Animation {
    /// With none in the file, its number from 1.
    pub name: String,
    pub seconds: f32,
    channels: Vec<Channel>,
}

#[derive(Debug)]
struct Channel {
    node: usize,
    property: Property,
    interpolation: Interpolation,
    times: Vec<f32>,
    /// For each time, `width` values. A spline has three times as many: tangents in, values, and tangents out.
    values: Vec<Vec4>,
    /// 1, or the number of morph targets.
    width: usize,
}

impl Animation {
    pub fn read(document: &Document, index: usize) -> Result<Self, String> {
        let name = document.json["animations"][index]["name"].as_str().map_or((index + 1).to_string(), String::from);
        let damaged = |what: &str| format!("the animation \"{name}\" has {what}");
        let animation = &document.root.animations[index];
        let mut channels = Vec::new();
        for channel in &animation.channels {
            let sampler = animation.samplers.get(channel.sampler.value()).ok_or_else(|| damaged("too few samplers"))?;
            let (Valid(property), Valid(interpolation)) = (channel.target.path, sampler.interpolation) else {
                return Err(damaged("an unknown path or interpolation"));
            };
            document.get(channel.target.node, "node")?;
            let times: Vec<f32> = document.vectors(sampler.input)?.iter().map(|time| time.x).collect();
            if times.is_empty() || !times.is_sorted() || !times.iter().all(|time| time.is_finite()) {
                return Err(damaged("no times, or times out of order"));
            }
            let values = document.vectors(sampler.output)?;
            let rows = times.len() * if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
            let width = if property == Property::MorphTargetWeights { values.len() / rows } else { 1 };
            if values.len() != rows * width {
                return Err(damaged("values that do not match its times"));
            }
            channels.push(Channel { node: channel.target.node.value(), property, interpolation, times, values, width });
        }
        let seconds = channels.iter().filter_map(|channel| channel.times.last().copied()).fold(0.0, f32::max);
        Ok(Self { name, seconds, channels })
    }

    /// How many values it sets at one time.
    pub fn width(&self) -> usize {
        self.channels.iter().map(|channel| channel.width).sum()
    }

    pub fn apply(&self, time: f32, nodes: &mut [NodeState]) {
        for channel in &self.channels {
            let node = &mut nodes[channel.node];
            match channel.property {
                Property::Translation => node.transform.position = channel.sample(time, 0).truncate(),
                Property::Rotation => node.transform.rotation = unit_quaternion(channel.sample(time, 0)),
                Property::Scale => node.transform.scale = channel.sample(time, 0).truncate(),
                Property::MorphTargetWeights => {
                    for (column, weight) in node.morph_weights.iter_mut().enumerate().take(channel.width) {
                        *weight = channel.sample(time, column).x;
                    }
                }
            }
        }
    }
}

fn unit_quaternion(components: Vec4) -> Quat {
    Quat::from_vec4(components.normalize_or(Vec4::W))
}

impl Channel {
    fn sample(&self, time: f32, column: usize) -> Vec4 {
        let in_row = |row: usize| self.values[row * self.width + column];
        let is_spline = self.interpolation == Interpolation::CubicSpline;
        let value = |key: usize| in_row(if is_spline { 3 * key + 1 } else { key });
        let next = self.times.partition_point(|&key_time| key_time <= time);
        let key = next.saturating_sub(1);
        if next == 0 || next == self.times.len() {
            return value(key);
        }
        let span = self.times[next] - self.times[key];
        let share = (time - self.times[key]) / span;
        match self.interpolation {
            Interpolation::Step => value(key),
            Interpolation::Linear if self.property == Property::Rotation => {
                unit_quaternion(value(key)).slerp(unit_quaternion(value(next)), share).into()
            }
            Interpolation::Linear => value(key).lerp(value(next), share),
            Interpolation::CubicSpline => {
                let rest = 1.0 - share;
                let eased = value(key).lerp(value(next), share * share * (3.0 - 2.0 * share));
                eased + (in_row(3 * key + 2) * rest - in_row(3 * next) * share) * (span * share * rest)
            }
        }
    }
}
