//! Draws a draw list. Batches are built without OpenGL, and then a pass submits them.

mod cache;
mod canvases;
mod custom;
mod draw2d;
mod frame;
mod geometry;
mod gpu;
mod image;
mod meshes;
mod painter;
mod particles;
mod primitives;
mod quality;
mod scene;
mod screenshot;
mod surface;
mod target;
#[cfg(test)]
mod tests;
mod transforms;

pub use draw2d::Batch2d;
pub use frame::{Frame, fixed_picture};
pub use particles::ParticleSystem;
pub use quality::{AutoQuality, Quality};
pub use scene::SceneBatch;
pub use screenshot::{read_window, save_screenshot};

use super::display::window_pixels;
use crate::color::Color;
use crate::view::{DrawList, MAX_DRAW_COST};
use canvases::{Stages, draw_canvas};
use glam::UVec2;
use gpu::Gl;
use painter::{Painter, Stage};

/// How many times over a frame may fill the window. Entities and particles have no quota as commands do, since what
/// they cost depends on the camera.
const MAX_WINDOWS_COVERED: f32 = 2.0 * MAX_DRAW_COST.canvases;

#[derive(Clone, Copy)]
pub struct DrawOptions<'a> {
    pub quality: Quality,
    /// Draws the commands of `Layer::Backdrop`.
    pub backdrop: bool,
    /// Draws the entities, the particles and the commands of `Layer::World`.
    pub world: bool,
    /// Draws the commands of `Layer::Screen`.
    pub screen_layer: bool,
    /// Draws the background and the sky. Without them, what the window already shows stays behind the list.
    pub clear: bool,
    /// Puts a 2D world's camera, images and meshes on whole pixels.
    pub snaps: bool,
    pub particles: Option<&'a ParticleSystem>,
}

impl Default for DrawOptions<'_> {
    fn default() -> Self {
        Self {
            quality: Quality::Medium,
            backdrop: true,
            world: true,
            screen_layer: true,
            clear: true,
            snaps: false,
            particles: None,
        }
    }
}

pub struct Renderer {
    painter: Painter,
    window: Stage,
    stages: Stages,
}

impl Renderer {
    /// It needs an open window, and should live as long as that.
    pub fn new() -> Result<Self, String> {
        let size = window_pixels().as_uvec2();
        gpu::with_context(|gl| {
            Ok(Self { painter: Painter::new(gl)?, window: Stage::window(gl, size), stages: Stages::default() })
        })
    }

    /// Whether the driver is a software rasteriser.
    pub fn is_software(&self) -> bool {
        self.painter.gpu.is_software
    }

    /// Whether a list has had too much to draw all of it since the last call.
    pub fn take_cut_short(&mut self) -> bool {
        std::mem::take(&mut self.painter.has_cut_short)
    }

    /// Draws `list` as it is `alpha` of the way through its tick. A frame can have any number of lists.
    pub fn draw(&mut self, list: &DrawList, alpha: f32, options: DrawOptions) {
        let frame = Frame { list, alpha, window: window_pixels(), options };
        self.window.surface.size = frame.window.as_uvec2();
        gpu::with_context(|gl| {
            for canvas in list.canvases {
                draw_canvas(gl, &mut self.painter, &mut self.stages, canvas, &frame);
            }
            match list.resolution {
                Some(resolution) if options.clear => self.draw_at_resolution(gl, &frame, resolution),
                _ => self.painter.paint(gl, &mut self.window, &frame),
            }
            self.painter.gpu.finish_list(gl);
            self.stages.end_draw(gl);
        });
    }

    /// The screen layer has the window's own resolution, so that its text stays sharp.
    fn draw_at_resolution(&mut self, gl: &mut Gl, frame: &Frame, resolution: UVec2) {
        let stage = self.stages.get(gl, resolution, false);
        let quality = frame.options.quality.min(Quality::Medium);
        let options = DrawOptions { quality, screen_layer: false, snaps: true, ..frame.options };
        self.painter.paint(gl, stage, &Frame { window: resolution.as_vec2(), options, ..*frame });

        let picture = fixed_picture(resolution, frame.window);
        if picture.size != frame.window {
            self.window.clear(gl, Color([0, 0, 0, 255]));
        }
        let bottom_left = picture.corner.with_y(frame.window.y - picture.corner.y - picture.size.y).as_ivec2();
        stage.surface.copy_to(gl, &self.window.surface, bottom_left, bottom_left + picture.size.as_ivec2());
        let options = DrawOptions { backdrop: false, world: false, clear: false, ..frame.options };
        self.painter.paint(gl, &mut self.window, &Frame { options, ..*frame });
    }
}
