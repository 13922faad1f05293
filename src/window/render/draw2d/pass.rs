//! Submits a `Batch2d`.

use super::Batch2d;
use super::atlas::SIDE;
use super::triangles::Paint;
use crate::window::render::gpu::{Gl, Gpu, Program, blended};
use glam::Vec2;
use macroquad::miniquad::*;
use rustc_hash::FxHashMap;

const PROGRAM: Program = Program {
    source: include_str!("../shaders/draw2d.glsl"),
    uniforms: &[("window", UniformType::Float4)],
    per_vertex: &[("position", VertexFormat::Float2), ("uv", VertexFormat::Float2), ("color", VertexFormat::Byte4)],
    per_instance: &[],
};

pub struct Pass2d {
    /// By variant, each compiled when first needed.
    pipelines: FxHashMap<&'static str, Pipeline>,
    glyphs: TextureId,
}

impl Pass2d {
    pub fn new(gl: &mut Gl) -> Self {
        let params = TextureParams { width: SIDE, height: SIDE, format: TextureFormat::Alpha, ..Default::default() };
        Self {
            pipelines: FxHashMap::default(),
            glyphs: gl.new_texture(TextureAccess::Static, TextureSource::Empty, params),
        }
    }

    pub fn draw(&mut self, gl: &mut Gl, gpu: &mut Gpu, batch: &mut Batch2d, window: Vec2) {
        if let Some((top, rows)) = batch.atlas.take_changes() {
            gl.texture_update_part(self.glyphs, 0, top as i32, SIDE as i32, rows.len() as i32 / SIDE as i32, rows);
        }
        let triangles = &batch.triangles;
        if triangles.spans.is_empty() {
            return;
        }
        let vertices = gpu.vertices.upload(gl, &triangles.vertices);
        let indices = gpu.indices.upload(gl, &triangles.indices);
        for span in &triangles.spans {
            let (variant, texture) = match span.paint {
                Paint::Color => ("COLOR", self.glyphs),
                Paint::Particle => ("PARTICLE", self.glyphs),
                Paint::Glyphs => ("GLYPHS", self.glyphs),
                Paint::Image(key) => ("IMAGE", gpu.texture(gl, &triangles.images[&key])),
            };
            let pipeline = *self.pipelines.entry(variant).or_insert_with(|| PROGRAM.pipeline(gl, variant, blended()));
            gl.apply_pipeline(&pipeline);
            let [low, high] = span.clip.unwrap_or([Vec2::ZERO, window]).map(|corner| corner.as_ivec2());
            gl.apply_scissor_rect(low.x, window.y as i32 - high.y, high.x - low.x, high.y - low.y);
            gl.apply_bindings_from_slice(&[vertices], indices, &[texture]);
            gl.apply_uniforms(UniformsSource::table(&[window, Vec2::ZERO]));
            gpu.draw(gl, span.indices.clone(), 1);
        }
    }
}
