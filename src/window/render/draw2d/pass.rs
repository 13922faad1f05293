//! Submits a `Batch2d`.

use super::Batch2d;
use super::atlas::ATLAS_SIZE;
use super::bounds::Bounds;
use super::kept::{PlacedMesh, Placement};
use super::triangles::Paint;
use crate::asset::Asset;
use crate::view::Material;
use crate::window::render::Frame;
use crate::window::render::cache::{Cache, SHORT_LIVED};
use crate::window::render::custom::{self, WithMaterial};
use crate::window::render::geometry::Geometry;
use crate::window::render::gpu::{Gl, Gpu, Program, premultiplied_blending};
use glam::{Vec2, Vec4};
use macroquad::miniquad::*;
use rustc_hash::FxHashMap;
use std::sync::Arc;

const PROGRAM: Program = Program {
    source: include_str!("../shaders/draw2d.glsl"),
    uniforms: &[("window", UniformType::Float4)],
    uniform_arrays: &[],
    images: &["image"],
    per_vertex: &[("position", VertexFormat::Float2), ("uv", VertexFormat::Float2), ("color", VertexFormat::Byte4)],
    per_instance: &[],
};

const KEPT_PROGRAM: Program = Program {
    uniforms: &[
        PROGRAM.uniforms[0],
        ("axes", UniformType::Float4),
        ("origin", UniformType::Float4),
        ("cell", UniformType::Float4),
        ("tint", UniformType::Float4),
    ],
    per_vertex: &[PROGRAM.per_vertex[0], PROGRAM.per_vertex[1], PROGRAM.per_vertex[2], ("edge", VertexFormat::Float2)],
    ..PROGRAM
};

#[repr(C)]
struct KeptUniforms {
    window: Vec4,
    placement: Placement,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PipelineKey {
    is_kept: bool,
    variant: &'static str,
    flashes: bool,
    /// The hash of a package's shader.
    shader: Option<u64>,
}

impl PipelineKey {
    fn compile(self, gl: &mut Gl, shader: Option<&Asset>) -> Pipeline {
        let mut defines = self.variant.to_string();
        if self.flashes {
            defines += " FLASH";
        }
        if self.is_kept {
            defines += " KEPT";
        }
        let program = if self.is_kept { KEPT_PROGRAM } else { PROGRAM };
        match shader {
            Some(shader) => program.custom_pipeline(gl, &defines, premultiplied_blending(), shader),
            None => program.pipeline(gl, &defines, premultiplied_blending()),
        }
    }
}

fn apply_uniforms<Own>(gl: &mut Gl, own: Own, material: Option<&Material>, frame: &Frame) {
    match material {
        Some(material) => {
            let uniforms = WithMaterial::new(own, custom::frame_uniform(frame, frame.window), material);
            gl.apply_uniforms(UniformsSource::table(&uniforms));
        }
        None => gl.apply_uniforms(UniformsSource::table(&own)),
    }
}

pub struct Pass2d {
    /// Each compiled when first needed.
    pipelines: FxHashMap<PipelineKey, Pipeline>,
    glyphs: TextureId,
    /// By the id of a `KeptMesh`.
    kept: Cache<u64, Geometry, SHORT_LIVED>,
}

impl Pass2d {
    pub fn new(gl: &mut Gl) -> Self {
        let params =
            TextureParams { width: ATLAS_SIZE, height: ATLAS_SIZE, format: TextureFormat::Alpha, ..Default::default() };
        Self {
            pipelines: FxHashMap::default(),
            kept: Cache::default(),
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
        self.kept.end_draw(|geometry| geometry.delete(gl));
        let triangles = &batch.triangles;
        if triangles.spans.is_empty() {
            return;
        }
        gpu.load_textures(gl, triangles.images.values());
        let batched = Geometry {
            vertices: gpu.vertices.upload(gl, &triangles.vertices),
            indices: gpu.indices.upload(gl, &triangles.indices),
            index_count: triangles.indices.len(),
        };
        for span in &triangles.spans {
            let material = triangles.materials.get(&span.style.material).map(Arc::as_ref);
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
            let placed = span.placed.map(|index| &triangles.placed[index as usize]);
            let geometry = match placed {
                Some(PlacedMesh { mesh, .. }) => {
                    *self.kept.get_or_insert_with(mesh.id, || Geometry::new(gl, &mesh.vertices, &mesh.indices))
                }
                None => batched,
            };
            let shader = material.map(|material| &*material.shader);
            let key = PipelineKey {
                is_kept: placed.is_some(),
                variant,
                flashes: span.style.flash > 0,
                shader: shader.map(|shader| shader.hash),
            };
            let pipeline = *self.pipelines.entry(key).or_insert_with(|| key.compile(gl, shader));
            gl.apply_pipeline(&pipeline);
            let clip = span.style.clip.unwrap_or(Bounds { min: Vec2::ZERO, max: window });
            let min = clip.min.as_ivec2();
            let max = clip.max.as_ivec2();
            // OpenGL counts rows from the bottom.
            gl.apply_scissor_rect(min.x, window.y as i32 - max.y, max.x - min.x, max.y - min.y);
            if let Some(material) = material {
                let textures = custom::textures(gl, gpu, &[texture], material);
                gl.apply_bindings_from_slice(&[geometry.vertices], geometry.indices, &textures);
            } else {
                gl.apply_bindings_from_slice(&[geometry.vertices], geometry.indices, &[texture]);
            }
            let window = window.extend(f32::from(span.style.flash) / 255.0).extend(0.0);
            if let Some(placed) = placed {
                apply_uniforms(gl, KeptUniforms { window, placement: placed.uniforms }, material, frame);
                gpu.draw(gl, 0..placed.index_count(), 1);
            } else {
                apply_uniforms(gl, window, material, frame);
                gpu.draw(gl, span.indices.clone(), 1);
            }
        }
    }
}
