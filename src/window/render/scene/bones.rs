//! The bones of a frame's skinned models, as a texture that the vertex shader reads.

use crate::asset::model::BoneRows;
use crate::window::render::gpu::{Gl, get_integer};
use macroquad::miniquad::{gl as raw, *};

const GL_TEXTURE_BINDING_2D: u32 = 0x8069;
/// `shaders/scene.glsl` has this number too.
const BONES_PER_ROW: usize = 256;

pub struct BoneTexture {
    pub texture: TextureId,
    /// Scratch space, for whole rows.
    padded: Vec<BoneRows>,
}

impl BoneTexture {
    pub fn new(gl: &mut Gl) -> Self {
        let texture = gl.new_texture_from_rgba8(1, 1, &[0; 4]);
        gl.texture_set_filter(texture, FilterMode::Nearest, MipmapFilterMode::None);
        Self { texture, padded: Vec::new() }
    }

    pub fn upload(&mut self, gl: &mut Gl, bones: &[BoneRows]) {
        let rows = bones.len().div_ceil(BONES_PER_ROW);
        self.padded.clear();
        self.padded.extend_from_slice(bones);
        self.padded.resize(rows * BONES_PER_ROW, BoneRows::default());
        let bound_before = get_integer(gl, GL_TEXTURE_BINDING_2D) as u32;
        // SAFETY: the context is current, and `padded` has a vector of four floats for each texel. miniquad has no
        // format of full floats.
        unsafe {
            #[allow(irrefutable_let_patterns, reason = "miniquad has another kind of id on macOS")]
            let RawId::OpenGl(id) = gl.texture_raw_id(self.texture) else { return };
            raw::glBindTexture(raw::GL_TEXTURE_2D, id);
            raw::glTexImage2D(
                raw::GL_TEXTURE_2D,
                0,
                raw::GL_RGBA32F as i32,
                3 * BONES_PER_ROW as i32,
                rows as i32,
                0,
                raw::GL_RGBA,
                raw::GL_FLOAT,
                self.padded.as_ptr().cast(),
            );
            raw::glBindTexture(raw::GL_TEXTURE_2D, bound_before);
        }
    }
}
