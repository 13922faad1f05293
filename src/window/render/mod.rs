//! Draws a draw list. Batches are built without OpenGL, and then a pass submits them.

mod cache;
mod custom;
mod draw2d;
mod frame;
mod gpu;
mod image;
mod meshes;
mod particles;
mod primitives;
mod quality;
mod scene;
mod screenshot;
mod target;
#[cfg(test)]
mod tests;
mod transforms;

pub use draw2d::Batch2d;
pub use frame::Frame;
pub use particles::ParticleSystem;
pub use quality::{AutoQuality, Quality};
pub use scene::SceneBatch;
pub use screenshot::save_screenshot;

use super::display::window_pixels;
use crate::view::{DrawList, MAX_DRAW_COST};
use draw2d::Pass2d;
use gpu::Gpu;
use scene::ScenePass;
use target::Targets;

/// How many times over a frame may fill the window. Entities and particles have no quota as commands do, since what
/// they cost depends on the camera.
const MAX_WINDOWS_COVERED: f32 = 2.0 * MAX_DRAW_COST.canvases;

#[derive(Clone, Copy)]
pub struct DrawOptions<'a> {
    pub quality: Quality,
    /// Draws the commands of `Layer::Screen`.
    pub screen_layer: bool,
    /// Draws the background and the sky. Without them, what the window already shows stays behind the list.
    pub clear: bool,
    pub particles: Option<&'a ParticleSystem>,
}

impl Default for DrawOptions<'_> {
    fn default() -> Self {
        Self { quality: Quality::Medium, screen_layer: true, clear: true, particles: None }
    }
}

pub struct Renderer {
    gpu: Gpu,
    targets: Targets,
    scene_batch: SceneBatch,
    /// Made for the first 3D list.
    scene_pass: Option<ScenePass>,
    batch_2d: Batch2d,
    pass_2d: Pass2d,
    /// Set when a list had too much to draw all of it.
    pub has_cut_short: bool,
}

impl Renderer {
    /// It needs an open window, and should live as long as that.
    pub fn new() -> Result<Self, String> {
        gpu::with_context(|gl| {
            Ok(Self {
                gpu: Gpu::new(gl)?,
                targets: Targets::new(gl),
                scene_batch: SceneBatch::default(),
                scene_pass: None,
                batch_2d: Batch2d::default(),
                pass_2d: Pass2d::new(gl),
                has_cut_short: false,
            })
        })
    }

    /// Whether the driver is a software rasteriser.
    pub fn is_software(&self) -> bool {
        self.gpu.is_software
    }

    /// Draws `list` as it is `alpha` of the way through its tick. A frame can have any number of lists.
    pub fn draw(&mut self, list: &DrawList, alpha: f32, options: DrawOptions) {
        let frame = Frame { list, alpha, window: window_pixels(), options };
        self.batch_2d.build(&frame);
        self.has_cut_short |= self.batch_2d.is_cut_short();
        gpu::with_context(|gl| {
            let background = options.clear.then_some(list.environment.background);
            if list.three_dimensional {
                self.scene_batch.build(&frame);
                self.has_cut_short |= self.scene_batch.is_cut_short();
                let scene_pass = self.scene_pass.get_or_insert_with(|| ScenePass::new(gl));
                scene_pass.prepare(gl, &mut self.gpu, &self.scene_batch, &frame);
                let pixels = self.targets.begin_scene(gl, frame.window, options.quality, background);
                scene_pass.draw(gl, &mut self.gpu, &self.scene_batch, &frame, pixels);
                self.targets.end_scene(gl, frame.window);
                target::begin_window(gl, None);
            } else {
                target::begin_window(gl, background);
            }
            self.pass_2d.draw(gl, &mut self.gpu, &mut self.batch_2d, &frame);
            gl.end_render_pass();
            self.gpu.finish_list(gl);
        });
    }
}
