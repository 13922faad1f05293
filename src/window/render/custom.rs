//! What a package's shader gets from the renderer.

use super::Frame;
use super::gpu::{Gl, Gpu};
use super::image::{Alpha, Image};
use crate::asset::shader::MAX_VALUES;
use crate::asset::{Sampler, Wrap};
use crate::time::DT;
use crate::view::{Material, UniformValue};
use glam::{Vec2, Vec4};
use macroquad::miniquad::TextureId;

/// A program's own uniforms, and then those of `shaders/custom.glsl`.
#[repr(C)]
pub struct WithMaterial<Own> {
    own: Own,
    frame: Vec4,
    values: [Vec4; MAX_VALUES],
}

/// For `WithMaterial`. `pixels` is the size of the target.
pub fn frame_uniform(frame: &Frame, pixels: Vec2) -> Vec4 {
    pixels.extend((frame.list.ticks as f32 + frame.alpha) * DT).extend(0.0)
}

impl<Own> WithMaterial<Own> {
    pub fn new(own: Own, frame: Vec4, material: &Material) -> Self {
        let mut values = [Vec4::ZERO; MAX_VALUES];
        let declared = material.shader.shader().into_iter().flat_map(|shader| shader.values());
        for (slot, uniform) in values.iter_mut().zip(declared) {
            *slot = match material.uniform(&uniform.name) {
                Some(UniformValue::Numbers(numbers)) => *numbers,
                _ => uniform.default,
            };
        }
        Self { own, frame, values }
    }
}

/// A program's own textures, and then one for each that the shader declares.
pub fn textures(gl: &mut Gl, gpu: &mut Gpu, own: &[TextureId], material: &Material) -> Vec<TextureId> {
    let mut textures = own.to_vec();
    for uniform in material.shader.shader().into_iter().flat_map(|shader| shader.images()) {
        textures.push(match material.uniform(&uniform.name) {
            Some(UniformValue::Image(asset)) => {
                let sampler = Sampler::new(Wrap::Repeat, true);
                gpu.texture(gl, &Image { asset: asset.clone(), sampler, alpha: Alpha::Kept })
            }
            _ => gpu.white,
        });
    }
    textures
}
