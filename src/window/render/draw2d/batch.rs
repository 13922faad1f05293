//! Turns a draw list's 2D world and its commands into triangles, with no OpenGL.

use super::atlas::Atlas;
use super::commands::Brush;
use super::contour::Contour;
use super::looks::{add_entities, add_particle};
use super::mosaic::Mosaics;
use super::text::add_text;
use super::triangles::{Style, Triangles};
use crate::view::{Command, DrawList, Item, Layer};
use crate::window::render::Frame;
use crate::window::render::meshes::SubmeshCache;
use glam::Affine2;

/// Reuse one from frame to frame: it keeps its memory and its glyphs.
#[derive(Default)]
pub struct Batch2d {
    pub(super) triangles: Triangles,
    pub(super) atlas: Atlas,
    contour: Contour,
    submeshes: SubmeshCache,
    mosaics: Mosaics,
}

impl Batch2d {
    pub fn build(&mut self, frame: &Frame) {
        self.collect(frame);
        if self.atlas.overflowed {
            // Starting again keeps only the glyphs of this frame.
            self.atlas.clear();
            self.collect(frame);
        }
        self.triangles.finish();
        self.submeshes.end_draw();
    }

    pub fn is_cut_short(&self) -> bool {
        self.triangles.is_cut_short
    }

    pub fn triangle_count(&self) -> usize {
        self.triangles.index_count() / 3
    }

    /// How many it has worked out for this frame. Kept meshes add none.
    pub fn vertex_count(&self) -> usize {
        self.triangles.vertices.len()
    }

    pub fn draw_call_count(&self) -> usize {
        self.triangles.spans.len()
    }

    /// The colours of the vertices as the draw calls reach them, with each run of one colour counted once.
    #[cfg(test)]
    pub fn colors_in_drawing_order(&self) -> Vec<crate::color::Color> {
        let Triangles { spans, indices, vertices, .. } = &self.triangles;
        let drawn = spans.iter().flat_map(|span| &indices[span.indices.clone()]);
        let mut colors: Vec<_> = drawn.map(|&index| vertices[index as usize].color).collect();
        colors.dedup();
        colors
    }

    fn collect(&mut self, frame: &Frame) {
        self.triangles.start(frame.window, frame.options.snaps);
        if !frame.list.three_dimensional && frame.options.backdrop {
            self.triangles.z = f32::NEG_INFINITY;
            self.add_canvas_layer(frame, Layer::Backdrop);
        }
        if !frame.list.three_dimensional && frame.options.world {
            self.add_world(frame);
        }
        if frame.options.screen_layer {
            self.triangles.z = f32::INFINITY;
            self.add_canvas_layer(frame, Layer::Screen);
        }
    }

    fn add_canvas_layer(&mut self, frame: &Frame, layer: Layer) {
        self.add_commands(frame.list, frame.canvas_to_pixels(), |other| other == layer);
    }

    fn add_commands(&mut self, list: &DrawList, layer_to_pixels: Affine2, is_wanted: impl Fn(Layer) -> bool) {
        let mut to_pixels = layer_to_pixels;
        for command in list.commands {
            match &command.item {
                Item::Transform(transform) => to_pixels = layer_to_pixels * *transform,
                Item::Shader(material) => self.triangles.set_material(material.as_ref()),
                _ if is_wanted(command.layer) => self.add_command(command, to_pixels, list),
                _ => {}
            }
        }
        self.triangles.style = Style::default();
    }

    /// At the same z, commands are drawn over entities, and particles over both.
    fn add_world(&mut self, frame: &Frame) {
        add_entities(&mut self.triangles, &mut self.contour, &mut self.submeshes, &mut self.mosaics, frame);
        let to_pixels = frame.world_to_pixels();
        self.add_commands(frame.list, to_pixels, |layer| matches!(layer, Layer::World(_)));
        if let Some(particles) = frame.options.particles {
            for particle in particles.drawn() {
                add_particle(&mut self.triangles, to_pixels, &particle);
            }
        }
    }

    fn add_command(&mut self, command: &Command, to_pixels: Affine2, list: &DrawList) {
        if let Layer::World(z) = command.layer {
            self.triangles.z = z;
        }
        let mut brush = Brush { out: &mut self.triangles, contour: &mut self.contour, to_pixels };
        match &command.item {
            Item::Rect(rect, fill) => brush.rect(rect, fill),
            Item::Circle { center, radius, fill } => brush.circle(*center, *radius, fill),
            Item::Line { from, to, width, color } => brush.line(*from, *to, *width, *color),
            Item::Polygon(corners, fill) => brush.polygon(corners, fill),
            Item::Image { sprite, center, size, angle, color, flash } => {
                brush.out.style.flash = *flash;
                brush.image(sprite, *center, *size, *angle, *color);
                brush.out.style.flash = 0;
            }
            Item::Text(text) => {
                add_text(&mut self.triangles, &mut self.atlas, to_pixels, command.layer, text, list.fallback_fonts)
            }
            Item::Clip(rect) => brush.clip(*rect),
            Item::Effect(material) => self.triangles.effect(material),
            Item::Transform(_) | Item::Shader(_) => {}
        }
    }
}
