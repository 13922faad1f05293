//! Draws one frame on one surface.

use super::draw2d::{Pass2d, PictureCopy};
use super::gpu::{Gl, Gpu};
use super::scene::ScenePass;
use super::surface::{Offscreen, Surface};
use super::target::Targets;
use super::{Batch2d, Frame, SceneBatch};
use crate::color::Color;
use glam::UVec2;

/// A surface, with the buffers of its size that drawing on it takes.
pub struct Stage {
    pub surface: Surface,
    /// None for the window.
    offscreen: Option<Offscreen>,
    targets: Targets,
    picture: PictureCopy,
}

impl Stage {
    pub fn window(gl: &Gl, size: UVec2) -> Self {
        let surface = Surface::window(gl, size);
        Self { surface, offscreen: None, targets: Targets::for_window(gl), picture: PictureCopy::default() }
    }

    pub fn offscreen(gl: &mut Gl, size: UVec2, has_alpha: bool) -> Self {
        let offscreen = Offscreen::new(gl, size, has_alpha);
        let targets = Targets::for_texture(gl);
        Self { surface: offscreen.surface, offscreen: Some(offscreen), targets, picture: PictureCopy::default() }
    }

    pub fn clear(&self, gl: &mut Gl, premultiplied: Color) {
        self.surface.begin(gl, Some(premultiplied));
        gl.end_render_pass();
    }

    pub fn delete(&self, gl: &mut Gl) {
        if let Some(offscreen) = &self.offscreen {
            offscreen.delete(gl);
        }
        self.targets.delete(gl);
        self.picture.delete(gl);
    }
}

pub struct Painter {
    pub gpu: Gpu,
    scene_batch: SceneBatch,
    /// Made for the first 3D list.
    scene_pass: Option<ScenePass>,
    batch_2d: Batch2d,
    pass_2d: Pass2d,
    /// Set when a frame had too much to draw all of it.
    pub has_cut_short: bool,
}

impl Painter {
    pub fn new(gl: &mut Gl) -> Result<Self, String> {
        Ok(Self {
            gpu: Gpu::new(gl)?,
            scene_batch: SceneBatch::default(),
            scene_pass: None,
            batch_2d: Batch2d::default(),
            pass_2d: Pass2d::new(gl),
            has_cut_short: false,
        })
    }

    pub fn paint(&mut self, gl: &mut Gl, stage: &mut Stage, frame: &Frame) {
        let Frame { list, options, .. } = frame;
        let [red, green, blue, _] = list.environment.background.0;
        let background = options.clear.then_some(Color([red, green, blue, 255]));
        self.batch_2d.build(frame);
        self.has_cut_short |= self.batch_2d.is_cut_short();
        if list.three_dimensional && options.world {
            self.scene_batch.build(frame);
            self.has_cut_short |= self.scene_batch.is_cut_short();
            let scene_pass = self.scene_pass.get_or_insert_with(|| ScenePass::new(gl));
            scene_pass.prepare(gl, &mut self.gpu, &self.scene_batch, frame);
            let pixels = stage.targets.begin_scene(gl, &stage.surface, options.quality, background);
            scene_pass.draw(gl, &mut self.gpu, &self.scene_batch, frame, pixels);
            stage.targets.end_scene(gl, &stage.surface);
            stage.surface.begin(gl, None);
        } else {
            stage.surface.begin(gl, background);
        }
        let mut copy_picture = |gl: &mut Gl, with_mipmaps| stage.picture.take(gl, &stage.surface, with_mipmaps);
        self.pass_2d.draw(gl, &mut self.gpu, &mut self.batch_2d, frame, &mut copy_picture);
        gl.end_render_pass();
    }
}
