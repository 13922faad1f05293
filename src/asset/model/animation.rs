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
        *rotation = slerp(*rotation, other.transform.rotation, amount);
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
    /// The index of the accessor of `times`, which channels often share.
    input: usize,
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
            let mut values = document.vectors(sampler.output)?;
            let rows = times.len() * if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
            let width = if property == Property::MorphTargetWeights { values.len() / rows } else { 1 };
            if values.len() != rows * width {
                return Err(damaged("values that do not match its times"));
            }
            if property == Property::Rotation && interpolation != Interpolation::CubicSpline {
                for value in &mut values {
                    *value = unit_quaternion(*value).into();
                }
            }
            let node = channel.target.node.value();
            channels.push(Channel {
                node,
                property,
                interpolation,
                input: sampler.input.value(),
                times,
                values,
                width,
            });
        }
        channels.sort_by_key(|channel| channel.input);
        let seconds = channels.iter().filter_map(|channel| channel.times.last().copied()).fold(0.0, f32::max);
        Ok(Self { name, seconds, channels })
    }

    /// How many values it sets at one time.
    pub fn width(&self) -> usize {
        self.channels.iter().map(|channel| channel.width).sum()
    }

    pub fn apply(&self, time: f32, nodes: &mut [NodeState]) {
        for channels in self.channels.chunk_by(|a, b| a.input == b.input) {
            let moment = Moment::among(&channels[0].times, time);
            for channel in channels {
                channel.apply(moment, &mut nodes[channel.node]);
            }
        }
    }
}

/// A time among a channel's keys.
#[derive(Clone, Copy)]
struct Moment {
    key: usize,
    /// How far it is toward the next key, from 0 to 1.
    share: f32,
    /// The seconds between the two.
    span: f32,
}

impl Moment {
    fn among(times: &[f32], time: f32) -> Self {
        let next = times.partition_point(|&key_time| key_time <= time);
        let key = next.saturating_sub(1);
        if next == 0 || next == times.len() {
            return Self { key, share: 0.0, span: 0.0 };
        }
        let span = times[next] - times[key];
        Self { key, share: (time - times[key]) / span, span }
    }
}

/// Most turns are small. Up to about 36°, a straight blend is within a tenth of a degree, and needs no sines.
#[inline]
fn slerp(from: Quat, to: Quat, amount: f32) -> Quat {
    if from.dot(to).abs() > 0.95 { from.lerp(to, amount) } else { from.slerp(to, amount) }
}

fn unit_quaternion(components: Vec4) -> Quat {
    Quat::from_vec4(components.normalize_or(Vec4::W))
}

impl Channel {
    #[inline]
    fn apply(&self, moment: Moment, node: &mut NodeState) {
        match self.property {
            Property::Translation => node.transform.position = self.sample(moment, 0).truncate(),
            Property::Rotation if self.interpolation == Interpolation::CubicSpline => {
                node.transform.rotation = unit_quaternion(self.sample(moment, 0));
            }
            Property::Rotation => node.transform.rotation = Quat::from_vec4(self.sample(moment, 0)),
            Property::Scale => node.transform.scale = self.sample(moment, 0).truncate(),
            Property::MorphTargetWeights => {
                for (column, weight) in node.morph_weights.iter_mut().enumerate().take(self.width) {
                    *weight = self.sample(moment, column).x;
                }
            }
        }
    }

    #[inline(always)]
    fn sample(&self, Moment { key, share, span }: Moment, column: usize) -> Vec4 {
        let in_row = |row: usize| self.values[row * self.width + column];
        let is_spline = self.interpolation == Interpolation::CubicSpline;
        let value = |key: usize| in_row(if is_spline { 3 * key + 1 } else { key });
        if share == 0.0 {
            return value(key);
        }
        let next = key + 1;
        match self.interpolation {
            Interpolation::Step => value(key),
            Interpolation::Linear if self.property == Property::Rotation => {
                slerp(Quat::from_vec4(value(key)), Quat::from_vec4(value(next)), share).into()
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
