//! What the passes share: programs, textures and buffers that are refilled for each draw.

use super::cache::{Cache, LONG_LIVED, SHORT_LIVED};
use super::canvases::CanvasImage;
use super::image::Image;
use crate::asset::shader::MAX_VALUES;
use crate::asset::{Asset, Sampler, Wrap};
use image::RgbaImage;
use macroquad::miniquad::{gl as raw, *};
use rayon::prelude::*;
use std::ffi::CStr;
use std::ops::Range;

pub type Gl = dyn RenderingBackend;

const GL_RENDERER: u32 = 0x1F01;
const SOFTWARE_RENDERERS: [&str; 6] = ["llvmpipe", "softpipe", "swiftshader", "swrast", "software", "basic render"];
/// A software rasteriser's threads start work only at a flush. Flushing this often lets them draw while we submit.
const INDICES_PER_FLUSH: usize = 9_000;
const MIN_VERSION: (u32, u32) = (3, 1);

pub fn with_context<T>(work: impl FnOnce(&mut Gl) -> T) -> T {
    // SAFETY: nothing in `work` calls macroquad, so this is the only reference to its context.
    let mut context = unsafe { macroquad::window::get_internal_gl() };
    // What macroquad has queued belongs underneath.
    context.flush();
    work(context.quad_context)
}

/// `_current` shows that there is a current context, here and in the other functions that call OpenGL directly.
pub fn get_integer(_current: &Gl, name: u32) -> i32 {
    let mut value = 0;
    // SAFETY: the context is current, and callers name a single integer. An unknown name leaves it at 0.
    unsafe { raw::glGetIntegerv(name, &mut value) };
    value
}

pub struct Gpu {
    pub is_software: bool,
    unflushed_indices: usize,
    max_texture_side: u32,
    textures: Cache<u64, TextureId, LONG_LIVED>,
    /// By the hash of each one's image.
    pub canvases: Cache<u64, CanvasImage, SHORT_LIVED>,
    /// One texel. miniquad wants a texture even for a program that reads none.
    pub white: TextureId,
    pub vertices: StreamBuffers,
    pub indices: StreamBuffers,
}

impl Gpu {
    pub fn new(gl: &mut Gl) -> Result<Self, String> {
        let version = gl.info().gl_version_string;
        let mut numbers = version.split(['.', ' ']).map(|number| number.parse().unwrap_or(0));
        let offered_major = numbers.next().unwrap_or(0);
        let offered_minor = numbers.next().unwrap_or(0);
        if (offered_major, offered_minor) < MIN_VERSION {
            let (major, minor) = MIN_VERSION;
            return Err(format!("the display offers \"{version}\" (expected desktop OpenGL {major}.{minor} or later)"));
        }
        // SAFETY: a current context answers with a static C string.
        let name = unsafe { CStr::from_ptr(raw::glGetString(GL_RENDERER).cast()) }.to_string_lossy().to_lowercase();
        Ok(Self {
            is_software: SOFTWARE_RENDERERS.iter().any(|word| name.contains(word)),
            unflushed_indices: 0,
            max_texture_side: get_integer(gl, raw::GL_MAX_TEXTURE_SIZE) as u32,
            textures: Cache::default(),
            canvases: Cache::default(),
            white: gl.new_texture_from_rgba8(1, 1, &[255; 4]),
            vertices: StreamBuffers { kind: BufferType::VertexBuffer, buffers: Vec::new(), next: 0 },
            indices: StreamBuffers { kind: BufferType::IndexBuffer, buffers: Vec::new(), next: 0 },
        })
    }

    /// Its colours are premultiplied. An unusable image is clear.
    pub fn texture(&mut self, gl: &mut Gl, image: &Image) -> TextureId {
        if image.asset.is_canvas()
            && let Some(canvas) = self.canvases.get(&image.asset.hash)
        {
            canvas.was_shown = true;
            set_sampler(gl, canvas.offscreen.texture, Sampler { mipmaps: false, ..image.sampler });
            return canvas.offscreen.texture;
        }
        *self.textures.get_or_insert_with(image.key(), || upload(gl, image, &decode(image, self.max_texture_side)))
    }

    /// Decodes those that are new on all cores, so that `texture` finds them.
    pub fn load_textures<'a>(&mut self, gl: &mut Gl, images: impl Iterator<Item = &'a Image>) {
        let mut new: Vec<&Image> =
            images.filter(|image| !self.textures.contains(&image.key()) && !image.asset.is_canvas()).collect();
        new.sort_by_key(|image| image.key());
        new.dedup_by_key(|image| image.key());
        if new.len() < 2 {
            return;
        }
        let max_side = self.max_texture_side;
        for some in new.chunks(rayon::current_num_threads()) {
            let decoded: Vec<RgbaImage> = some.par_iter().map(|image| decode(image, max_side)).collect();
            for (image, pixels) in some.iter().zip(decoded) {
                self.textures.get_or_insert_with(image.key(), || upload(gl, image, &pixels));
            }
        }
    }

    /// Draws these indices of what is bound, once for each instance.
    pub fn draw(&mut self, gl: &mut Gl, indices: Range<usize>, instances: usize) {
        // An instanced draw is not split, since its triangles would then be drawn in another order.
        let indices_per_call = if self.is_software && instances == 1 { INDICES_PER_FLUSH } else { usize::MAX };
        for start in indices.clone().step_by(indices_per_call) {
            let count = indices_per_call.min(indices.end - start);
            gl.draw(start as i32, count as i32, instances as i32);
            self.unflushed_indices += count * instances;
            if self.is_software && self.unflushed_indices >= INDICES_PER_FLUSH {
                self.unflushed_indices = 0;
                // SAFETY: the context is current.
                unsafe { raw::glFlush() };
            }
        }
    }

    pub fn finish_list(&mut self, gl: &mut Gl) {
        self.vertices.next = 0;
        self.indices.next = 0;
        self.unflushed_indices = 0;
        // This unbinds all textures. Otherwise miniquad would think that a deleted texture is still bound, and skip
        // binding a new one that has the same id.
        gl.commit_frame();
        self.textures.end_draw(|&texture| gl.delete_texture(texture));
        self.canvases.end_draw(|canvas| canvas.offscreen.delete(gl));
    }
}

/// Premultiplied.
fn decode(image: &Image, max_side: u32) -> RgbaImage {
    let mut pixels = image.asset.image().unwrap_or_else(|_| RgbaImage::new(1, 1));
    for [red, green, blue, alpha] in pixels.as_chunks_mut().0 {
        *alpha = image.alpha.apply(*alpha);
        for channel in [red, green, blue] {
            *channel = ((u16::from(*channel) * u16::from(*alpha) + 127) / 255) as u8;
        }
    }
    if pixels.width().max(pixels.height()) > max_side {
        pixels = image::imageops::thumbnail(&pixels, pixels.width().min(max_side), pixels.height().min(max_side));
    }
    pixels
}

fn upload(gl: &mut Gl, image: &Image, pixels: &RgbaImage) -> TextureId {
    let params = TextureParams { width: pixels.width(), height: pixels.height(), ..TextureParams::default() };
    let texture = gl.new_texture_from_data_and_format(pixels, params);
    set_sampler(gl, texture, image.sampler);
    if image.sampler.mipmaps {
        gl.texture_generate_mipmaps(texture);
    }
    texture
}

fn set_sampler(gl: &mut Gl, texture: TextureId, sampler: Sampler) {
    let filter = |smooth| if smooth { FilterMode::Linear } else { FilterMode::Nearest };
    let between_levels = if sampler.mipmaps { MipmapFilterMode::Nearest } else { MipmapFilterMode::None };
    gl.texture_set_min_filter(texture, filter(sampler.smooth_far), between_levels);
    gl.texture_set_mag_filter(texture, filter(sampler.smooth_near));
    let [along_u, along_v] = sampler.wrap.map(|wrap| match wrap {
        Wrap::Clamp => TextureWrap::Clamp,
        Wrap::Repeat => TextureWrap::Repeat,
        Wrap::Mirror => TextureWrap::Mirror,
    });
    gl.texture_set_wrap(texture, along_u, along_v);
}

/// miniquad cannot draw from the middle of an instance buffer, and refilling one in use would stall the driver.
/// So each upload of a list gets a buffer of its own.
pub struct StreamBuffers {
    kind: BufferType,
    buffers: Vec<BufferId>,
    next: usize,
}

impl StreamBuffers {
    pub fn upload<T: bytemuck::Pod>(&mut self, gl: &mut Gl, items: &[T]) -> BufferId {
        let kind = self.kind;
        let allocate = |gl: &mut Gl| {
            gl.new_buffer(kind, BufferUsage::Stream, BufferSource::empty::<T>(items.len().next_power_of_two()))
        };
        if self.next == self.buffers.len() {
            self.buffers.push(allocate(gl));
        }
        let buffer = &mut self.buffers[self.next];
        self.next += 1;
        if gl.buffer_size(*buffer) < size_of_val(items) {
            gl.delete_buffer(*buffer);
            *buffer = allocate(gl);
        }
        gl.buffer_update(*buffer, BufferSource::slice(items));
        *buffer
    }
}

/// A file in `shaders/`, with both its vertex and fragment shader, and their inputs.
/// All uniforms are `vec4`s or a `mat4`.
pub struct Program {
    pub source: &'static str,
    pub uniforms: &'static [(&'static str, UniformType)],
    /// Each with its length. Their values follow those of `uniforms`.
    pub uniform_arrays: &'static [(&'static str, UniformType, usize)],
    pub images: &'static [&'static str],
    pub per_vertex: &'static [(&'static str, VertexFormat)],
    pub per_instance: &'static [(&'static str, VertexFormat)],
}

impl Program {
    /// `variant` has the names that the source can test with `#ifdef`, with spaces between them.
    pub fn pipeline(&self, gl: &mut Gl, variant: &str, params: PipelineParams) -> Pipeline {
        let compiled = self.compile(gl, self.source, variant, self.meta(), params);
        compiled.unwrap_or_else(|error| panic!("the {variant} shader: {error}"))
    }

    /// With a package's shader, which the source can test for with `#ifdef CUSTOM`. A driver may refuse what our own
    /// check let through. Then this says so, and the program draws without it.
    pub fn custom_pipeline(&self, gl: &mut Gl, variant: &str, params: PipelineParams, file: &Asset) -> Pipeline {
        let Ok(shader) = file.shader() else { return self.pipeline(gl, variant, params) };
        let mut meta = self.meta();
        meta.images.extend(shader.images().map(|image| image.name_in_code()));
        meta.uniforms.uniforms.push(UniformDesc::new("shader_frame", UniformType::Float4));
        meta.uniforms.uniforms.push(UniformDesc::new("shader_values", UniformType::Float4).array(MAX_VALUES));
        let inserted = format!("{}{}", include_str!("shaders/custom.glsl"), shader.glsl());
        let source = self.source.replace("// A CUSTOM shader goes here.", &inserted);
        self.compile(gl, &source, &format!("{variant} CUSTOM"), meta, params).unwrap_or_else(|error| {
            eprintln!("warning: {}: the graphics driver refuses it, so it is left out: {error}", file.name);
            self.pipeline(gl, variant, params)
        })
    }

    fn meta(&self) -> ShaderMeta {
        let singles = self.uniforms.iter().map(|&(name, kind)| UniformDesc::new(name, kind));
        let arrays = self.uniform_arrays.iter().map(|&(name, kind, length)| UniformDesc::new(name, kind).array(length));
        ShaderMeta {
            uniforms: UniformBlockLayout { uniforms: singles.chain(arrays).collect() },
            images: self.images.iter().map(|&name| name.into()).collect(),
        }
    }

    fn compile(
        &self,
        gl: &mut Gl,
        source: &str,
        variant: &str,
        meta: ShaderMeta,
        params: PipelineParams,
    ) -> Result<Pipeline, ShaderError> {
        let defines: String = variant.split(' ').flat_map(|name| ["#define ", name, "\n"]).collect();
        // `interpolated` marks what the vertex shader hands to the fragment shader.
        let source_for = |stage: &str, direction: &str| {
            format!("#version 140\n#define {stage}\n{defines}#define interpolated {direction}\n{source}")
        };
        let source =
            ShaderSource::Glsl { vertex: &source_for("VERTEX", "out"), fragment: &source_for("FRAGMENT", "in") };
        let shader = gl.new_shader(source, meta)?;

        let buffers = [self.per_vertex, self.per_instance].into_iter().enumerate();
        let attributes = buffers.flat_map(|(buffer, attributes)| {
            attributes.iter().map(move |&(name, format)| VertexAttribute::with_buffer(name, format, buffer))
        });
        let layouts = [VertexStep::PerVertex, VertexStep::PerInstance]
            .map(|step_func| BufferLayout { step_func, ..BufferLayout::default() });
        Ok(gl.new_pipeline(&layouts, &attributes.collect::<Vec<_>>(), shader, params))
    }
}

/// A premultiplied colour with no alpha is additive, so additive drawing needs no pipeline of its own.
pub fn premultiplied_blending() -> PipelineParams {
    let over = BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
    PipelineParams { color_blend: Some(over), ..PipelineParams::default() }
}
