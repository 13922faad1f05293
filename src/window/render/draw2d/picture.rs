//! A copy of what has been drawn so far, for an effect to read.

use crate::window::render::gpu::Gl;
use crate::window::render::surface::{Offscreen, Surface};
use macroquad::miniquad::{FilterMode, MipmapFilterMode, TextureId};

#[derive(Default)]
pub struct PictureCopy {
    /// Made when first needed.
    copy: Option<Offscreen>,
}

impl PictureCopy {
    /// Call it within the surface's render pass, which goes on afterwards.
    pub fn take(&mut self, gl: &mut Gl, surface: &Surface, with_mipmaps: bool) -> TextureId {
        gl.end_render_pass();
        if let Some(old) = self.copy.take_if(|copy| copy.surface.size != surface.size) {
            old.delete(gl);
        }
        // A window's alpha means nothing.
        let copy = *self.copy.get_or_insert_with(|| Offscreen::new(gl, surface.size, false));
        surface.copy_into(gl, &copy);
        if with_mipmaps {
            gl.texture_generate_mipmaps(copy.texture);
        }
        let between_levels = if with_mipmaps { MipmapFilterMode::Linear } else { MipmapFilterMode::None };
        gl.texture_set_min_filter(copy.texture, FilterMode::Linear, between_levels);
        surface.begin(gl, None);
        copy.texture
    }

    pub fn delete(&self, gl: &mut Gl) {
        if let Some(copy) = &self.copy {
            copy.delete(gl);
        }
    }
}
