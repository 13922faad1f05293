//! Where a 3D scene is drawn: straight into the window when that will do, since a copy is dear in software.
//!
//! miniquad's render passes have no stencil and cannot be stretched onto the window, hence the raw OpenGL.

use super::Quality;
use super::gpu::{Gl, integer};
use crate::view::Color;
use glam::{UVec2, Vec2};
use macroquad::miniquad::PassAction;
use macroquad::miniquad::gl::*;

const GL_DEPTH_BITS: u32 = 0x0D56;
const GL_STENCIL_BITS: u32 = 0x0D57;
const GL_MAX_SAMPLES: u32 = 0x8D57;
const GL_DEPTH24_STENCIL8: u32 = 0x88F0;
const GL_DEPTH_STENCIL_ATTACHMENT: u32 = 0x821A;

pub fn begin_window(gl: &mut Gl, background: Option<Color>) {
    gl.begin_default_pass(PassAction::Clear { color: background.map(opaque), depth: None, stencil: None });
}

fn opaque(color: Color) -> (f32, f32, f32, f32) {
    let [red, green, blue, _] = color.to_floats();
    (red, green, blue, 1.0)
}

pub struct Targets {
    window: GLuint,
    window_has_depth_and_stencil: bool,
    max_samples: i32,
    /// The scene's buffer and, if that is multisampled, the one that it is resolved into.
    chain: Vec<Framebuffer>,
    in_use: bool,
}

impl Targets {
    pub fn new(gl: &Gl) -> Self {
        Self {
            window: integer(gl, GL_FRAMEBUFFER_BINDING) as GLuint,
            window_has_depth_and_stencil: integer(gl, GL_DEPTH_BITS) >= 24 && integer(gl, GL_STENCIL_BITS) > 0,
            max_samples: integer(gl, GL_MAX_SAMPLES),
            chain: Vec::new(),
            in_use: false,
        }
    }

    /// Returns the scene's size in pixels. With no background, it is drawn over what the window shows.
    pub fn begin_scene(&mut self, gl: &mut Gl, window: Vec2, quality: Quality, background: Option<Color>) -> Vec2 {
        let (size, samples) = (quality.scene_pixels(window), quality.samples().min(self.max_samples));
        let window_will_do = self.window_has_depth_and_stencil && size == window.as_uvec2() && samples == 0;
        self.in_use = !window_will_do && background.is_some();
        if self.in_use && self.chain.first().is_none_or(|first| (first.size, first.samples) != (size, samples)) {
            self.chain.drain(..).for_each(|framebuffer| framebuffer.delete(gl));
            self.chain.push(Framebuffer::new(gl, size, samples, true));
            self.chain.extend((samples > 0).then(|| Framebuffer::new(gl, size, 0, false)));
        }
        self.in_use &= self.chain.iter().all(|framebuffer| framebuffer.complete);
        gl.begin_default_pass(PassAction::Nothing);
        if self.in_use {
            // SAFETY: the context is current and the framebuffer is alive.
            unsafe { glBindFramebuffer(GL_FRAMEBUFFER, self.chain[0].id) };
            gl.apply_viewport(0, 0, size.x as i32, size.y as i32);
        }
        gl.clear(background.map(opaque), Some(1.0), Some(0));
        if self.in_use { size.as_vec2() } else { window }
    }

    pub fn end_scene(&mut self, gl: &mut Gl, window: Vec2) {
        if self.in_use {
            let stops = self.chain.iter().map(|framebuffer| (framebuffer.id, framebuffer.size.as_ivec2()));
            let next_stops = stops.clone().skip(1).chain([(self.window, window.as_ivec2())]);
            for ((source, from), (destination, to)) in stops.zip(next_stops) {
                let filter = if from == to { GL_NEAREST } else { GL_LINEAR };
                // SAFETY: the context is current and both framebuffers are alive.
                unsafe {
                    glBindFramebuffer(GL_READ_FRAMEBUFFER, source);
                    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, destination);
                    glBlitFramebuffer(0, 0, from.x, from.y, 0, 0, to.x, to.y, GL_COLOR_BUFFER_BIT, filter);
                }
            }
        }
        gl.end_render_pass();
    }
}

struct Framebuffer {
    id: GLuint,
    renderbuffers: [GLuint; 2],
    size: UVec2,
    samples: i32,
    /// False when the driver cannot make one so large.
    complete: bool,
}

impl Framebuffer {
    fn new(_current: &Gl, size: UVec2, samples: i32, with_depth: bool) -> Self {
        let attachments = [(GL_COLOR_ATTACHMENT0, GL_RGBA8), (GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8)];
        let (mut id, mut renderbuffers) = (0, [0; 2]);
        // SAFETY: the context is current, and each pointer is to as many names as its call writes.
        let status = unsafe {
            glGenFramebuffers(1, &mut id);
            glGenRenderbuffers(2, renderbuffers.as_mut_ptr());
            glBindFramebuffer(GL_FRAMEBUFFER, id);
            for (buffer, (point, format)) in
                renderbuffers.into_iter().zip(attachments).take(1 + usize::from(with_depth))
            {
                glBindRenderbuffer(GL_RENDERBUFFER, buffer);
                glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x as i32, size.y as i32);
                glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer);
            }
            glCheckFramebufferStatus(GL_FRAMEBUFFER)
        };
        Self { id, renderbuffers, size, samples, complete: status == GL_FRAMEBUFFER_COMPLETE }
    }

    fn delete(self, _current: &Gl) {
        // SAFETY: the context is current, and each pointer is to as many names as its call reads.
        unsafe {
            glDeleteFramebuffers(1, &self.id);
            glDeleteRenderbuffers(2, self.renderbuffers.as_ptr());
        }
    }
}
