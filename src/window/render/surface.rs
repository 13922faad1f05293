//! What can be drawn on: the window, or a texture.

use super::gpu::{Gl, get_integer};
use crate::color::Color;
use glam::{IVec2, UVec2};
use macroquad::miniquad::{gl as raw, *};

#[derive(Clone, Copy)]
pub struct Surface {
    /// None for the window.
    pass: Option<RenderPass>,
    pub framebuffer: u32,
    pub size: UVec2,
}

impl Surface {
    /// Call it outside any render pass.
    pub fn window(gl: &Gl, size: UVec2) -> Self {
        Self { pass: None, framebuffer: get_integer(gl, raw::GL_FRAMEBUFFER_BINDING) as u32, size }
    }

    /// Begins a render pass.
    pub fn begin(&self, gl: &mut Gl, premultiplied_background: Option<Color>) {
        let color = premultiplied_background.map(|color| color.to_floats().into());
        gl.begin_pass(self.pass, PassAction::Clear { color, depth: None, stencil: None });
    }

    /// Copies it so that its top row comes first, as in an image.
    pub fn copy_into(&self, gl: &mut Gl, image: &Offscreen) {
        let size = self.size.as_ivec2();
        self.copy_to(gl, &image.surface, IVec2::new(0, size.y), IVec2::new(size.x, 0));
    }

    /// Stretches it, with square pixels, between two corners of another surface. They count from the bottom left.
    pub fn copy_to(&self, gl: &mut Gl, destination: &Self, from: IVec2, to: IVec2) {
        let size = self.size.as_ivec2();
        destination.begin(gl, None);
        // SAFETY: the context is current and both framebuffers are alive. miniquad has no call that copies.
        unsafe {
            raw::glBindFramebuffer(raw::GL_READ_FRAMEBUFFER, self.framebuffer);
            let mask = raw::GL_COLOR_BUFFER_BIT;
            raw::glBlitFramebuffer(0, 0, size.x, size.y, from.x, from.y, to.x, to.y, mask, raw::GL_NEAREST);
        }
        gl.end_render_pass();
    }
}

/// A texture with the surface that draws on it.
#[derive(Clone, Copy)]
pub struct Offscreen {
    pub surface: Surface,
    pub texture: TextureId,
}

impl Offscreen {
    /// Call it outside any render pass.
    pub fn new(gl: &mut Gl, size: UVec2, has_alpha: bool) -> Self {
        let format = if has_alpha { TextureFormat::RGBA8 } else { TextureFormat::RGB8 };
        let params = TextureParams { width: size.x, height: size.y, format, ..Default::default() };
        let texture = gl.new_render_texture(params);
        let pass = gl.new_render_pass(texture, None);
        gl.begin_pass(Some(pass), PassAction::clear_color(0.0, 0.0, 0.0, 0.0));
        let framebuffer = get_integer(gl, raw::GL_FRAMEBUFFER_BINDING) as u32;
        gl.end_render_pass();
        Self { surface: Surface { pass: Some(pass), framebuffer, size }, texture }
    }

    pub fn delete(&self, gl: &mut Gl) {
        // This unbinds the texture, as in `Gpu::finish_list`.
        gl.commit_frame();
        if let Some(pass) = self.surface.pass {
            gl.delete_render_pass(pass);
        }
    }
}
