//! Submits a `Batch2d`.

use super::Batch2d;
use super::atlas::ATLAS_SIZE;
use super::bounds::Bounds;
use super::triangles::Paint;
use crate::window::render::Frame;
use crate::window::render::custom::{self, WithMaterial};
use crate::window::render::gpu::{Gl, Gpu, Program, premultiplied_blending};
use glam::Vec2;
use macroquad::miniquad::*;
use rustc_hash::FxHashMap;

const PROGRAM: Program = Program {
    source: include_str!("../shaders/draw2d.glsl"),
    uniforms: &[("window", UniformType::Float4)],
    uniform_arrays: &[],
    images: &["image"],
    per_vertex: &[("position", VertexFormat::Float2), ("uv", VertexFormat::Float2), ("color", VertexFormat::Byte4)],
    per_instance: &[],
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PipelineKey {
    variant: &'static str,
    flashes: bool,
    /// The hash of a package's shader.
    shader: Option<u64>,
}

impl PipelineKey {
    fn defines(self) -> String {
        if self.flashes { format!("{} FLASH", self.variant) } else { self.variant.into() }
    }
}

pub struct Pass2d {
    /// Each compiled when first needed.
    pipelines: FxHashMap<PipelineKey, Pipeline>,
    glyphs: TextureId,
}

impl Pass2d {
    pub fn new(gl: &mut Gl) -> Self {
        let params =
            TextureParams { width: ATLAS_SIZE, height: ATLAS_SIZE, format: TextureFormat::Alpha, ..Default::default() };
        Self {
            pipelines: FxHashMap::default(),
            glyphs: gl.new_texture(TextureAccess::Static, TextureSource::Empty, params),
        }
    }

    /// `copy_picture` gives a texture of what has been drawn so far, with mipmaps if it is asked for them.
    pub fn draw(
        &mut self,
        gl: &mut Gl,
        gpu: &mut Gpu,
        batch: &mut Batch2d,
        frame: &Frame,
        copy_picture: &mut dyn FnMut(&mut Gl, bool) -> TextureId,
    ) {
        let window = frame.window;
        if let Some(changed) = batch.atlas.take_changes() {
            let width = ATLAS_SIZE as i32;
            let height = changed.coverage.len() as i32 / width;
            gl.texture_update_part(self.glyphs, 0, changed.top as i32, width, height, changed.coverage);
        }
        let triangles = &batch.triangles;
        if triangles.spans.is_empty() {
            return;
        }
        gpu.load_textures(gl, triangles.images.values());
        let vertices = gpu.vertices.upload(gl, &triangles.vertices);
        let indices = gpu.indices.upload(gl, &triangles.indices);
        for span in &triangles.spans {
            let material = triangles.materials.get(&span.style.material);
            let (variant, texture) = match span.paint {
                Paint::Color => ("COLOR", gpu.white),
                Paint::Particle => ("PARTICLE", gpu.white),
                Paint::Glyphs => ("GLYPHS", self.glyphs),
                Paint::Image(key) => ("IMAGE", gpu.texture(gl, &triangles.images[&key])),
                Paint::Picture(_) => {
                    let shader = material.and_then(|material| material.shader.shader().ok());
                    ("IMAGE", copy_picture(gl, shader.is_some_and(|shader| shader.reads_blurred)))
                }
            };
            let shader = material.map(|material| &material.shader);
            let key = PipelineKey { variant, flashes: span.style.flash > 0, shader: shader.map(|shader| shader.hash) };
            let pipeline = *self.pipelines.entry(key).or_insert_with(|| match shader {
                Some(shader) => PROGRAM.custom_pipeline(gl, &key.defines(), premultiplied_blending(), shader),
                None => PROGRAM.pipeline(gl, &key.defines(), premultiplied_blending()),
            });
            gl.apply_pipeline(&pipeline);
            let clip = span.style.clip.unwrap_or(Bounds { min: Vec2::ZERO, max: window });
            let min = clip.min.as_ivec2();
            let max = clip.max.as_ivec2();
            // OpenGL counts rows from the bottom.
            gl.apply_scissor_rect(min.x, window.y as i32 - max.y, max.x - min.x, max.y - min.y);
            let uniforms = window.extend(f32::from(span.style.flash) / 255.0).extend(0.0);
            if let Some(material) = material {
                let textures = custom::textures(gl, gpu, &[texture], material);
                gl.apply_bindings_from_slice(&[vertices], indices, &textures);
                let uniforms = WithMaterial::new(uniforms, custom::frame_uniform(frame, window), material);
                gl.apply_uniforms(UniformsSource::table(&uniforms));
            } else {
                gl.apply_bindings_from_slice(&[vertices], indices, &[texture]);
                gl.apply_uniforms(UniformsSource::table(&uniforms));
            }
            gpu.draw(gl, span.indices.clone(), 1);
        }
    }
}
