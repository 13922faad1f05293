//! A copy of the window, for an effect to read.

use crate::window::render::gpu::{Gl, get_integer};
use glam::UVec2;
use macroquad::miniquad::{gl as raw, *};

#[derive(Default)]
pub struct PictureCopy {
    /// Made when first needed.
    target: Option<Target>,
}

struct Target {
    pass: RenderPass,
    texture: TextureId,
    size: UVec2,
}

impl Target {
    fn new(gl: &mut Gl, size: UVec2) -> Self {
        // A window's alpha means nothing.
        let params = TextureParams { width: size.x, height: size.y, format: TextureFormat::RGB8, ..Default::default() };
        let texture = gl.new_render_texture(params);
        Self { pass: gl.new_render_pass(texture, None), texture, size }
    }
}

impl PictureCopy {
    /// Call it within the window's render pass, which goes on afterwards. The copy has its top row first.
    pub fn take(&mut self, gl: &mut Gl, size: UVec2, with_mipmaps: bool) -> TextureId {
        let window = get_integer(gl, raw::GL_FRAMEBUFFER_BINDING) as u32;
        gl.end_render_pass();
        if let Some(old) = self.target.take_if(|target| target.size != size) {
            // This unbinds the texture, as in `Gpu::finish_list`.
            gl.commit_frame();
            gl.delete_render_pass(old.pass);
        }
        let &mut Target { pass, texture, .. } = self.target.get_or_insert_with(|| Target::new(gl, size));
        gl.begin_pass(Some(pass), PassAction::Nothing);
        let [width, height] = size.as_ivec2().to_array();
        // SAFETY: the context is current and both framebuffers are alive. miniquad cannot read from the window.
        unsafe {
            raw::glBindFramebuffer(raw::GL_READ_FRAMEBUFFER, window);
            raw::glBlitFramebuffer(0, 0, width, height, 0, height, width, 0, raw::GL_COLOR_BUFFER_BIT, raw::GL_NEAREST);
        }
        gl.end_render_pass();
        if with_mipmaps {
            gl.texture_generate_mipmaps(texture);
        }
        let between_levels = if with_mipmaps { MipmapFilterMode::Linear } else { MipmapFilterMode::None };
        gl.texture_set_min_filter(texture, FilterMode::Linear, between_levels);
        gl.begin_default_pass(PassAction::Nothing);
        texture
    }
}
