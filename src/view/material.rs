//! A shader with the values that a script gave its uniforms.

use crate::asset::Asset;
use glam::Vec4;
use std::sync::Arc;
use xxhash_rust::xxh3::Xxh3;

#[derive(Clone, Debug, PartialEq)]
pub enum UniformValue {
    Numbers(Vec4),
    Image(Arc<Asset>),
}

#[derive(Debug, PartialEq)]
pub struct Material {
    /// Equal for equal materials, and never 0.
    pub id: u64,
    pub shader: Arc<Asset>,
    /// By name, since an edit of the shader may add and remove some.
    uniforms: Vec<(String, UniformValue)>,
}

impl Material {
    pub fn new(shader: Arc<Asset>, mut uniforms: Vec<(String, UniformValue)>) -> Self {
        uniforms.sort_by(|(a, _), (b, _)| a.cmp(b));
        let mut hasher = Xxh3::with_seed(shader.hash);
        for (name, value) in &uniforms {
            hasher.update(name.as_bytes());
            match value {
                UniformValue::Numbers(numbers) => hasher.update(bytemuck::bytes_of(numbers)),
                UniformValue::Image(image) => hasher.update(&image.hash.to_le_bytes()),
            }
        }
        Self { id: hasher.digest() | 1, shader, uniforms }
    }

    pub fn uniform(&self, name: &str) -> Option<&UniformValue> {
        self.uniforms.iter().find(|(given, _)| given == name).map(|(_, value)| value)
    }

    /// About how many times as much a pixel costs as without it.
    pub fn weight(&self) -> f32 {
        self.shader.shader().map_or(1.0, |shader| shader.weight)
    }

    /// A copy in which `renew` has had its way with each asset.
    pub fn renewed(&self, renew: impl Fn(&mut Arc<Asset>)) -> Self {
        let mut shader = self.shader.clone();
        renew(&mut shader);
        let mut uniforms = self.uniforms.clone();
        for (_, value) in &mut uniforms {
            if let UniformValue::Image(image) = value {
                renew(image);
            }
        }
        Self::new(shader, uniforms)
    }
}
