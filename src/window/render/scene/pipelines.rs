//! The programs that draw a 3D world, what they read, and the state that each pass needs.

use crate::view::{Color, Mesh};
use crate::window::render::gpu::{Gl, Program, blended};
use crate::window::render::meshes::valid_triangles;
use glam::{Mat4, Vec2, Vec3, Vec4};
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
    ],
    per_vertex: VERTEX,
    per_instance: &[
        ("rotation", VertexFormat::Float4),
        ("position", VertexFormat::Float3),
        ("scale", VertexFormat::Float3),
        ("color", VertexFormat::Byte4),
        ("surface", VertexFormat::Byte4),
        ("cell", VertexFormat::Short4),
    ],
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
}

const SKY: Program = Program {
    source: include_str!("../shaders/sky.glsl"),
    uniforms: &[("world_to_clip", Matrix), ("horizon", Float4), ("middle", Float4), ("zenith", Float4)],
    per_vertex: VERTEX,
    per_instance: &[],
};

const BILLBOARD: Program = Program {
    source: include_str!("../shaders/billboard.glsl"),
    uniforms: &[("world_to_clip", Matrix), ("pixel_size", Float4)],
    per_vertex: &[("corner", VertexFormat::Float2)],
    per_instance: &[
        ("center", VertexFormat::Float3),
        ("radius", VertexFormat::Float1),
        ("streak", VertexFormat::Float3),
        ("color", VertexFormat::Byte4),
    ],
};

/// For the sky and for billboards.
#[repr(C)]
pub struct Uniforms<const N: usize>(pub Mat4, pub [Vec4; N]);

const VERTEX: &[(&str, VertexFormat)] = &[
    ("point", VertexFormat::Float3),
    ("normal", VertexFormat::Float3),
    ("uv", VertexFormat::Float2),
    ("point_color", VertexFormat::Byte4),
];

#[derive(Clone, Copy)]
#[repr(C)]
struct Vertex {
    point: Vec3,
    normal: Vec3,
    uv: Vec2,
    color: Color,
}

#[derive(Clone, Copy)]
pub struct Geometry {
    pub vertices: BufferId,
    pub indices: BufferId,
    pub index_count: usize,
}

impl Geometry {
    pub fn new<V>(gl: &mut Gl, vertices: &[V], indices: &[u32]) -> Self {
        Self {
            vertices: gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, BufferSource::slice(vertices)),
            indices: gl.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, BufferSource::slice(indices)),
            index_count: indices.len(),
        }
    }

    pub fn of_mesh(gl: &mut Gl, mesh: &Mesh) -> Self {
        let vertex = |at: usize, normal: Vec3| Vertex {
            point: mesh.points[at],
            normal,
            uv: mesh.uvs.get(at).copied().unwrap_or_default(),
            color: mesh.colors.get(at).copied().unwrap_or_default(),
        };
        if mesh.normals.len() == mesh.points.len() {
            let vertices: Vec<_> = mesh.normals.iter().enumerate().map(|(at, &normal)| vertex(at, normal)).collect();
            return Self::new(gl, &vertices, &valid_triangles(mesh).flatten().collect::<Vec<_>>());
        }
        let faces = valid_triangles(mesh).flat_map(|corners| {
            let [a, b, c] = corners.map(|at| mesh.points[at as usize]);
            let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
            corners.map(|at| vertex(at as usize, normal))
        });
        let vertices: Vec<_> = faces.collect();
        Self::new(gl, &vertices, &(0..vertices.len() as u32).collect::<Vec<_>>())
    }

    pub fn delete(&self, gl: &mut Gl) {
        gl.delete_buffer(self.vertices);
        gl.delete_buffer(self.indices);
    }
}

/// In the order of drawing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subpass {
    Opaque,
    Shadow,
    Sky,
    Translucent,
    Additive,
    Billboard,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Front,
    Back,
    Both,
}

/// Each is compiled when first needed, so that a game starts without waiting for those that it does not use.
#[derive(Default)]
pub struct Pipelines(FxHashMap<(Subpass, bool, Side), Pipeline>);

impl Pipelines {
    pub fn apply(&mut self, gl: &mut Gl, subpass: Subpass, textured: bool, side: Side) {
        let pipeline = *self.0.entry((subpass, textured, side)).or_insert_with(|| compile(gl, subpass, textured, side));
        gl.apply_pipeline(&pipeline);
        set_raw_state(gl, subpass);
    }
}

/// Sets what miniquad's pipelines cannot. `Subpass::Opaque` has the state that miniquad expects.
pub fn set_raw_state(_current: &Gl, subpass: Subpass) {
    // SAFETY: the context is current, and these calls take no pointers.
    unsafe {
        raw::glDepthMask((subpass == Subpass::Opaque).into());
        let switch = if subpass == Subpass::Shadow { raw::glEnable } else { raw::glDisable };
        switch(GL_CLIP_DISTANCE0);
        switch(raw::GL_POLYGON_OFFSET_FILL);
        raw::glPolygonOffset(0.0, -4.0);
    }
}

fn compile(gl: &mut Gl, subpass: Subpass, textured: bool, side: Side) -> Pipeline {
    let by_alpha = |rest| Some(BlendState::new(Equation::Add, BlendFactor::Value(BlendValue::SourceAlpha), rest));
    let color_blend = match subpass {
        Subpass::Opaque | Subpass::Sky => None,
        Subpass::Shadow | Subpass::Translucent => by_alpha(BlendFactor::OneMinusValue(BlendValue::SourceAlpha)),
        Subpass::Additive => by_alpha(BlendFactor::One),
        Subpass::Billboard => blended().color_blend,
    };
    // Only the first shadow to reach a pixel darkens it.
    let once = StencilFaceState {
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
        depth_test: Comparison::LessOrEqual,
        // To miniquad this means the test as well.
        depth_write: true,
        color_blend,
        stencil_test: (subpass == Subpass::Shadow).then_some(StencilState { front: once, back: once }),
        ..PipelineParams::default()
    };
    let (program, variant) = match subpass {
        Subpass::Sky => (SKY, "SKY"),
        Subpass::Billboard => (BILLBOARD, "BILLBOARD"),
        Subpass::Shadow => (SCENE, "SHADOW"),
        _ => (SCENE, if textured { "TEXTURED" } else { "PLAIN" }),
    };
    program.pipeline(gl, variant, params)
}
