//! The programs that draw a 3D world, what they read, and the state that each subpass needs.

use super::lights::{MAX_LIGHTS, PlacedLight};
use super::shadow_map::CASCADES;
use crate::asset::Asset;
use crate::window::render::geometry::VERTEX;
use crate::window::render::gpu::{Gl, Program, premultiplied_blending};
use glam::{Mat4, Vec4};
use macroquad::miniquad::UniformType::{Float4, Mat4 as Matrix};
use macroquad::miniquad::{gl as raw, *};
use rustc_hash::FxHashMap;

const GL_CLIP_DISTANCE0: u32 = 0x3000;

const SCENE: Program = Program {
    source: include_str!("../shaders/scene.glsl"),
    uniforms: &[
        ("world_to_clip", Matrix),
        ("eye", Float4),
        ("to_sun", Float4),
        ("sunlight", Float4),
        ("ambient", Float4),
        ("fog_color", Float4),
        ("fog", Float4),
        ("shadow_color", Float4),
        ("shadow", Float4),
        ("blending", Float4),
        ("material", Float4),
        ("cascade_sizes", Float4),
    ],
    uniform_arrays: &[("cascades", Matrix, CASCADES), ("lights", Float4, 3 * MAX_LIGHTS)],
    images: &["image", "shadow_map", "bones"],
    per_vertex: VERTEX,
    per_instance: &[
        ("rotation", VertexFormat::Float4),
        ("position", VertexFormat::Float3),
        ("scale", VertexFormat::Float3),
        ("color", VertexFormat::Byte4),
        ("surface", VertexFormat::Byte4),
        ("cell", VertexFormat::Float4),
        ("first_bone", VertexFormat::Float1),
    ],
};

const SKINNED_SCENE: Program = Program {
    per_vertex: &[
        VERTEX[0],
        VERTEX[1],
        VERTEX[2],
        VERTEX[3],
        ("bone_indices", VertexFormat::Float4),
        ("bone_weights", VertexFormat::Float4),
    ],
    ..SCENE
};

/// `shaders/scene.glsl` says what each holds.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SceneUniforms {
    pub world_to_clip: Mat4,
    pub eye: Vec4,
    pub to_sun: Vec4,
    pub sunlight: Vec4,
    pub ambient: Vec4,
    pub fog_color: Vec4,
    pub fog: Vec4,
    pub shadow_color: Vec4,
    pub shadow: Vec4,
    pub blending: Vec4,
    pub material: Vec4,
    pub cascade_sizes: Vec4,
    pub cascades: [Mat4; CASCADES],
    pub lights: [PlacedLight; MAX_LIGHTS],
}

const SKY: Program = Program {
    source: include_str!("../shaders/sky.glsl"),
    uniforms: &[("world_to_clip", Matrix), ("horizon", Float4), ("middle", Float4), ("zenith", Float4)],
    uniform_arrays: &[],
    images: &[],
    per_vertex: VERTEX,
    per_instance: &[],
};

#[repr(C)]
pub struct SkyUniforms {
    pub world_to_clip: Mat4,
    pub horizon: Vec4,
    pub middle: Vec4,
    pub zenith: Vec4,
}

const BILLBOARD: Program = Program {
    source: include_str!("../shaders/billboard.glsl"),
    uniforms: &[("world_to_clip", Matrix), ("pixel_size", Float4)],
    uniform_arrays: &[],
    images: &["image"],
    per_vertex: &[("corner", VertexFormat::Float2)],
    per_instance: &[
        ("center", VertexFormat::Float3),
        ("radius", VertexFormat::Float1),
        ("streak", VertexFormat::Float3),
        ("color", VertexFormat::Byte4),
        ("cell", VertexFormat::Float4),
    ],
};

#[repr(C)]
pub struct BillboardUniforms {
    pub world_to_clip: Mat4,
    pub pixel_size: Vec4,
}

/// In the order of drawing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subpass {
    /// Into the shadow map.
    Depth,
    Opaque,
    Emission,
    /// Flat shadows.
    Shadow,
    Sky,
    Translucent,
    Additive,
    Billboard,
}

/// Which faces are drawn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Front,
    Back,
    Both,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PipelineKey {
    pub subpass: Subpass,
    pub side: Side,
    pub features: Features,
}

impl PipelineKey {
    pub fn plain(subpass: Subpass) -> Self {
        Self { subpass, side: Side::Both, features: Features::default() }
    }
}

/// `shaders/scene.glsl` says what each does.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Features {
    pub textured: bool,
    pub sheet: bool,
    pub masked: bool,
    pub flash: bool,
    pub per_pixel: bool,
    pub shadowed: bool,
    pub skinned: bool,
}

/// Each is compiled when first needed, so that a game starts without waiting for those that it does not use.
#[derive(Default)]
pub struct Pipelines {
    /// Also by the hash of a package's shader.
    compiled: FxHashMap<(PipelineKey, Option<u64>), Pipeline>,
}

impl Pipelines {
    pub fn apply(&mut self, gl: &mut Gl, key: PipelineKey, shader: Option<&Asset>) {
        let entry = self.compiled.entry((key, shader.map(|shader| shader.hash)));
        let pipeline = *entry.or_insert_with(|| compile(gl, key, shader));
        gl.apply_pipeline(&pipeline);
        set_raw_state(gl, key.subpass);
    }
}

/// Sets what miniquad's pipelines cannot. `Subpass::Opaque` has the state that miniquad expects.
pub fn set_raw_state(_current: &Gl, subpass: Subpass) {
    // SAFETY: the context is current, and these calls take no pointers.
    unsafe {
        raw::glDepthMask(matches!(subpass, Subpass::Depth | Subpass::Opaque).into());
        for capability in [GL_CLIP_DISTANCE0, raw::GL_POLYGON_OFFSET_FILL] {
            if subpass == Subpass::Shadow {
                raw::glEnable(capability);
            } else {
                raw::glDisable(capability);
            }
        }
        raw::glPolygonOffset(0.0, -4.0);
    }
}

fn compile(gl: &mut Gl, key: PipelineKey, shader: Option<&Asset>) -> Pipeline {
    let PipelineKey { subpass, side, features } = key;
    let blend_by_alpha =
        |destination| Some(BlendState::new(Equation::Add, BlendFactor::Value(BlendValue::SourceAlpha), destination));
    let color_blend = match subpass {
        Subpass::Depth | Subpass::Opaque | Subpass::Sky => None,
        Subpass::Shadow | Subpass::Translucent => blend_by_alpha(BlendFactor::OneMinusValue(BlendValue::SourceAlpha)),
        Subpass::Emission | Subpass::Additive => blend_by_alpha(BlendFactor::One),
        Subpass::Billboard => premultiplied_blending().color_blend,
    };
    // Only the first shadow to reach a pixel darkens it.
    let first_only = StencilFaceState {
        fail_op: StencilOp::Keep,
        depth_fail_op: StencilOp::Keep,
        pass_op: StencilOp::Replace,
        test_func: CompareFunc::NotEqual,
        test_ref: 1,
        test_mask: u32::MAX,
        write_mask: u32::MAX,
    };
    let params = PipelineParams {
        cull_face: match side {
            Side::Front => CullFace::Back,
            Side::Back => CullFace::Front,
            Side::Both => CullFace::Nothing,
        },
        // Emission shows just where its surface does, which may have holes.
        depth_test: if subpass == Subpass::Emission { Comparison::Equal } else { Comparison::LessOrEqual },
        // Without this, miniquad turns the depth test off too. `set_raw_state` decides what writes depth.
        depth_write: true,
        color_blend,
        stencil_test: (subpass == Subpass::Shadow).then_some(StencilState { front: first_only, back: first_only }),
        ..PipelineParams::default()
    };
    let scene = if features.skinned { SKINNED_SCENE } else { SCENE };
    match subpass {
        Subpass::Sky => SKY.pipeline(gl, "SKY", params),
        Subpass::Billboard => BILLBOARD.pipeline(gl, if features.textured { "TEXTURED" } else { "DOT" }, params),
        Subpass::Shadow => scene.pipeline(gl, if features.skinned { "SHADOW SKINNED" } else { "SHADOW" }, params),
        _ => {
            let names = [
                (true, if subpass == Subpass::Depth { "DEPTH" } else { "SURFACE" }),
                (side == Side::Both, "TWO_SIDED"),
                (features.textured, "TEXTURED"),
                (features.sheet, "SHEET"),
                (features.masked, "MASKED"),
                (features.flash, "FLASH"),
                (features.per_pixel, "PER_PIXEL"),
                (features.shadowed, "SHADOWED"),
                (features.skinned, "SKINNED"),
            ];
            let defined: Vec<&str> = names.into_iter().filter_map(|(is_on, name)| is_on.then_some(name)).collect();
            match shader {
                Some(shader) => scene.custom_pipeline(gl, &defined.join(" "), params, shader),
                None => scene.pipeline(gl, &defined.join(" "), params),
            }
        }
    }
}
