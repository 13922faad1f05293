//! Where a 3D scene is drawn: straight onto the window when that will do, since a copy is slow in software.
//!
//! miniquad's render passes have no stencil and cannot be stretched onto the window, hence the raw OpenGL.

use super::Quality;
use super::gpu::{Gl, get_integer};
use super::surface::Surface;
use crate::color::Color;
use glam::{UVec2, Vec2};
use macroquad::miniquad::gl::*;

const GL_DEPTH_BITS: u32 = 0x0D56;
const GL_STENCIL_BITS: u32 = 0x0D57;
const GL_MAX_SAMPLES: u32 = 0x8D57;
const GL_DEPTH24_STENCIL8: u32 = 0x88F0;
const GL_DEPTH_STENCIL_ATTACHMENT: u32 = 0x821A;

/// For the scenes of one surface.
pub struct Targets {
    surface_has_depth_and_stencil: bool,
    max_samples: i32,
    /// The scene's buffer and, if that is multisampled, the one that it is resolved into.
    framebuffers: Vec<Framebuffer>,
    /// Whether the current scene is drawn into `framebuffers`.
    is_offscreen: bool,
}

impl Targets {
    /// Call it outside any render pass.
    pub fn for_window(gl: &Gl) -> Self {
        let surface_has_depth_and_stencil =
            get_integer(gl, GL_DEPTH_BITS) >= 24 && get_integer(gl, GL_STENCIL_BITS) > 0;
        Self { surface_has_depth_and_stencil, ..Self::for_texture(gl) }
    }

    pub fn for_texture(gl: &Gl) -> Self {
        Self {
            surface_has_depth_and_stencil: false,
            max_samples: get_integer(gl, GL_MAX_SAMPLES),
            framebuffers: Vec::new(),
            is_offscreen: false,
        }
    }

    /// Returns the scene's size in pixels. With no background, it is drawn over what the surface shows.
    pub fn begin_scene(&mut self, gl: &mut Gl, surface: &Surface, quality: Quality, background: Option<Color>) -> Vec2 {
        let size = quality.scene_pixels(surface.size.as_vec2());
        let samples = quality.samples().min(self.max_samples);
        let surface_will_do = self.surface_has_depth_and_stencil && size == surface.size && samples == 0;
        self.is_offscreen = false;
        if !surface_will_do && background.is_some() {
            self.prepare_framebuffers(gl, size, samples);
            self.is_offscreen = self.framebuffers.iter().all(|framebuffer| framebuffer.complete);
        }
        surface.begin(gl, None);
        if self.is_offscreen {
            // SAFETY: the context is current and the framebuffer is alive.
            unsafe { glBindFramebuffer(GL_FRAMEBUFFER, self.framebuffers[0].id) };
            gl.apply_viewport(0, 0, size.x as i32, size.y as i32);
        }
        gl.clear(background.map(|color| color.to_floats().into()), Some(1.0), Some(0));
        if self.is_offscreen { size } else { surface.size }.as_vec2()
    }

    pub fn delete(&self, gl: &Gl) {
        for framebuffer in &self.framebuffers {
            framebuffer.delete(gl);
        }
    }

    fn prepare_framebuffers(&mut self, gl: &Gl, size: UVec2, samples: i32) {
        if self.framebuffers.first().is_some_and(|scene| scene.size == size && scene.samples == samples) {
            return;
        }
        self.delete(gl);
        self.framebuffers.clear();
        self.framebuffers.push(Framebuffer::new(gl, size, samples, &[COLOR, DEPTH_AND_STENCIL]));
        if samples > 0 {
            self.framebuffers.push(Framebuffer::new(gl, size, 0, &[COLOR]));
        }
    }

    /// Copies an offscreen scene from each framebuffer to the next, and from the last to the surface.
    pub fn end_scene(&mut self, gl: &mut Gl, surface: &Surface) {
        if self.is_offscreen {
            for (index, source) in self.framebuffers.iter().enumerate() {
                match self.framebuffers.get(index + 1) {
                    Some(next) => source.blit(gl, next.id, next.size),
                    None => source.blit(gl, surface.framebuffer, surface.size),
                }
            }
        }
        gl.end_render_pass();
    }
}

struct Attachment {
    point: GLenum,
    format: GLenum,
}

const COLOR: Attachment = Attachment { point: GL_COLOR_ATTACHMENT0, format: GL_RGBA8 };
const DEPTH_AND_STENCIL: Attachment = Attachment { point: GL_DEPTH_STENCIL_ATTACHMENT, format: GL_DEPTH24_STENCIL8 };

struct Framebuffer {
    id: GLuint,
    renderbuffers: [GLuint; 2],
    size: UVec2,
    samples: i32,
    /// False when the driver cannot make one so large.
    complete: bool,
}

impl Framebuffer {
    fn new(_current: &Gl, size: UVec2, samples: i32, attachments: &[Attachment]) -> Self {
        let mut id = 0;
        let mut renderbuffers = [0; 2];
        // SAFETY: the context is current, and each pointer is to as many names as its call writes.
        let status = unsafe {
            glGenFramebuffers(1, &mut id);
            glGenRenderbuffers(2, renderbuffers.as_mut_ptr());
            glBindFramebuffer(GL_FRAMEBUFFER, id);
            for (buffer, &Attachment { point, format }) in renderbuffers.into_iter().zip(attachments) {
                glBindRenderbuffer(GL_RENDERBUFFER, buffer);
                glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x as i32, size.y as i32);
                glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer);
            }
            glCheckFramebufferStatus(GL_FRAMEBUFFER)
        };
        Self { id, renderbuffers, size, samples, complete: status == GL_FRAMEBUFFER_COMPLETE }
    }

    /// Stretches its colours over the whole of another framebuffer.
    fn blit(&self, _current: &Gl, destination: GLuint, destination_size: UVec2) {
        let from = self.size.as_ivec2();
        let to = destination_size.as_ivec2();
        let filter = if from == to { GL_NEAREST } else { GL_LINEAR };
        // SAFETY: the context is current and both framebuffers are alive.
        unsafe {
            glBindFramebuffer(GL_READ_FRAMEBUFFER, self.id);
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, destination);
            glBlitFramebuffer(0, 0, from.x, from.y, 0, 0, to.x, to.y, GL_COLOR_BUFFER_BIT, filter);
        }
    }

    fn delete(&self, _current: &Gl) {
        // SAFETY: the context is current, and each pointer is to as many names as its call reads.
        unsafe {
            glDeleteFramebuffers(1, &self.id);
            glDeleteRenderbuffers(2, self.renderbuffers.as_ptr());
        }
    }
}
