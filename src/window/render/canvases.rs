//! Draws a list's canvases, each only when it has changed.

use super::cache::{Cache, SHORT_LIVED};
use super::draw2d::premultiplied;
use super::gpu::Gl;
use super::painter::{Painter, Stage};
use super::surface::Offscreen;
use super::{DrawOptions, Frame, Quality};
use crate::color::Color;
use crate::view::{Canvas, Command, DrawList};
use glam::UVec2;
use std::sync::Arc;

/// A canvas's pixels, and what they were drawn from.
pub struct CanvasImage {
    pub offscreen: Offscreen,
    /// Whether anything has shown it since it was drawn.
    pub was_shown: bool,
    had_camera: bool,
    background: Color,
    commands: Arc<[Command]>,
}

impl CanvasImage {
    fn is_up_to_date(&self, canvas: &Canvas) -> bool {
        if self.offscreen.surface.size != canvas.size || self.had_camera != canvas.camera.is_some() {
            return false;
        }
        if self.had_camera {
            // A view that nobody looks at need not follow the world.
            return !self.was_shown;
        }
        self.background == canvas.background && Arc::ptr_eq(&self.commands, &canvas.commands)
    }
}

#[derive(PartialEq, Eq, Hash)]
struct StageKey {
    size: UVec2,
    has_alpha: bool,
}

/// Where canvases and fixed resolutions are drawn. A canvas is copied from there, so it can show its own image.
#[derive(Default)]
pub struct Stages(Cache<StageKey, Stage, SHORT_LIVED>);

impl Stages {
    pub fn get(&mut self, gl: &mut Gl, size: UVec2, has_alpha: bool) -> &mut Stage {
        self.0.get_or_insert_with(StageKey { size, has_alpha }, || Stage::offscreen(gl, size, has_alpha))
    }

    pub fn end_draw(&mut self, gl: &mut Gl) {
        self.0.end_draw(|stage| stage.delete(gl));
    }
}

pub fn draw_canvas(gl: &mut Gl, painter: &mut Painter, stages: &mut Stages, canvas: &Canvas, main: &Frame) {
    let key = canvas.image.hash;
    let known = painter.gpu.canvases.get(&key);
    if known.as_ref().is_some_and(|image| image.is_up_to_date(canvas)) {
        return;
    }
    let earlier = known.map(|image| image.offscreen);
    let size = canvas.size.as_vec2();
    let stage = stages.get(gl, canvas.size, canvas.camera.is_none());
    if let Some(camera) = canvas.camera {
        let list = DrawList {
            canvas: size,
            resolution: None,
            camera_before: camera.before,
            camera: camera.now,
            environment: canvas.environment.as_ref().unwrap_or(main.list.environment),
            ..*main.list
        };
        let quality = main.options.quality.min(Quality::Medium);
        let options = DrawOptions { quality, backdrop: false, screen_layer: false, clear: true, ..main.options };
        painter.paint(gl, stage, &Frame { list: &list, alpha: main.alpha, window: size, options });
    } else {
        stage.clear(gl, premultiplied(canvas.background, false));
    }
    let DrawList { ticks, fallback_fonts, .. } = *main.list;
    let list = DrawList { ticks, fallback_fonts, ..DrawList::of_commands(size, &canvas.commands) };
    let options = DrawOptions { clear: false, ..DrawOptions::default() };
    painter.paint(gl, stage, &Frame { list: &list, alpha: main.alpha, window: size, options });

    let offscreen = match earlier {
        Some(earlier) if earlier.surface.size == canvas.size => earlier,
        Some(earlier) => {
            earlier.delete(gl);
            Offscreen::new(gl, canvas.size, true)
        }
        None => Offscreen::new(gl, canvas.size, true),
    };
    stage.surface.copy_into(gl, &offscreen);
    let image = CanvasImage {
        offscreen,
        was_shown: false,
        had_camera: canvas.camera.is_some(),
        background: canvas.background,
        commands: canvas.commands.clone(),
    };
    painter.gpu.canvases.insert(key, image);
}
