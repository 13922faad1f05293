//! A package's shaders: GLSL with a function `shade`, checked with no display.

mod rewrite;
mod tokens;

use glam::Vec4;
use naga::front::glsl::{Frontend, Options};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use std::error::Error;

pub const MAX_VALUES: usize = 16;
pub const MAX_IMAGES: usize = 4;
const MAX_STEPS: u64 = 10_000;
const MAX_BYTES: usize = 100_000;
/// Of each name that a shader declares outside its functions.
const PREFIX: &str = "own_";
/// naga recurses over expressions.
const STACK_BYTES: usize = 256 << 20;

/// Stand-ins for what `window/render/shaders/custom.glsl` gives a shader.
const BUILT_INS: &str = "
    vec4 source(vec2 uv) { return vec4(0.0); }
    vec4 source_blurred(vec2 uv, float level) { return vec4(0.0); }
    vec2 source_size() { return vec2(0.0); }
    vec2 screen_position() { return vec2(0.0); }
    float time() { return 0.0; }";

#[derive(Clone, Debug)]
pub struct ShaderError {
    pub line: u32,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UniformKind {
    Float,
    Vec2,
    Vec3,
    Vec4,
    Image,
}

impl UniformKind {
    const ALL: [Self; 5] = [Self::Float, Self::Vec2, Self::Vec3, Self::Vec4, Self::Image];

    fn name(self) -> &'static str {
        ["float", "vec2", "vec3", "vec4", "sampler2D"][self as usize]
    }

    /// Those of a `vec4` that hold it.
    fn components(self) -> &'static str {
        ["x", "xy", "xyz", "xyzw", ""][self as usize]
    }
}

#[derive(Debug)]
pub struct Uniform {
    pub name: String,
    pub kind: UniformKind,
    pub default: Vec4,
}

impl Uniform {
    pub fn name_in_code(&self) -> String {
        format!("{PREFIX}{}", self.name)
    }
}

#[derive(Debug)]
pub struct Shader {
    pub uniforms: Vec<Uniform>,
    /// About how many times as much a pixel costs as without it.
    pub weight: f32,
    pub reads_blurred: bool,
    /// With no uniforms.
    code: String,
}

impl Shader {
    pub fn parse(bytes: &[u8]) -> Result<Self, ShaderError> {
        let whole = |message: String| ShaderError { line: 1, message };
        if bytes.len() > MAX_BYTES {
            return Err(whole(format!("past the limit of {MAX_BYTES} bytes for a shader")));
        }
        let source = String::from_utf8_lossy(bytes);
        let tokens = tokens::tokens(&source)?;
        let rewritten = rewrite::rewrite(&tokens)?;
        let shader = Self {
            uniforms: rewritten.uniforms,
            weight: 1.0 + rewritten.steps as f32 / 100.0,
            reads_blurred: tokens.iter().any(|token| token.text == "source_blurred"),
            code: rewritten.code,
        };
        std::thread::scope(|scope| {
            let checking =
                std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || shader.validate());
            let checking = checking.map_err(|error| whole(error.to_string()))?;
            checking.join().map_err(|_| whole("the shader could not be checked".into()))?
        })?;
        Ok(shader)
    }

    pub fn values(&self) -> impl Iterator<Item = &Uniform> {
        self.uniforms.iter().filter(|uniform| uniform.kind != UniformKind::Image)
    }

    pub fn images(&self) -> impl Iterator<Item = &Uniform> {
        self.uniforms.iter().filter(|uniform| uniform.kind == UniformKind::Image)
    }

    /// For a driver. It defines `vec4 run_shader(vec4 color, vec2 uv)`, which reads `uniform vec4 shader_values[]`.
    pub fn glsl(&self) -> String {
        let mut glsl = String::new();
        for image in self.images() {
            glsl += &format!("uniform sampler2D {};\n", image.name_in_code());
        }
        let mut loads = String::new();
        for (index, value) in self.values().enumerate() {
            loads += &format!("{} = shader_values[{index}].{}; ", value.name_in_code(), value.kind.components());
        }
        let run = format!("vec4 run_shader(vec4 color, vec2 uv) {{ {loads}return {PREFIX}shade(color, uv); }}");
        format!("{glsl}{}{}\n{run}\n", self.value_declarations(), self.code)
    }

    fn value_declarations(&self) -> String {
        let declarations = self.values().map(|value| format!("{} {};\n", value.kind.name(), value.name_in_code()));
        declarations.collect::<Vec<_>>().concat()
    }

    fn validate(&self) -> Result<(), ShaderError> {
        // naga reads Vulkan's GLSL, in which a texture and its sampler are apart.
        let mut head = format!("#version 450\n{BUILT_INS}\nlayout(binding = 0) uniform sampler {PREFIX}0sampler;\n");
        for (binding, image) in (1..).zip(self.images()) {
            head += &format!("layout(binding = {binding}) uniform texture2D {PREFIX}{binding};\n");
            head += &format!("#define {} sampler2D({PREFIX}{binding}, {PREFIX}0sampler)\n", image.name_in_code());
        }
        head += &self.value_declarations();
        let main = format!("void main() {{ vec4 color = {PREFIX}shade(vec4(0.0), vec2(0.0)); }}");
        let source = format!("{head}{} {main}", self.code);
        let error_at = |span: naga::Span, message: String| {
            let head_lines = head.matches('\n').count() as u32;
            let line = span.location(&source).line_number.saturating_sub(head_lines).max(1);
            ShaderError { line, message: message.replace(PREFIX, "") }
        };
        let parsed = Frontend::default().parse(&Options::from(naga::ShaderStage::Fragment), &source);
        let module = parsed.map_err(|failure| {
            let first = &failure.errors[0];
            error_at(first.meta, first.kind.to_string())
        })?;
        let checks = ValidationFlags::all() - ValidationFlags::CONTROL_FLOW_UNIFORMITY;
        Validator::new(checks, Capabilities::empty()).validate(&module).map_err(|error| {
            let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |&cause| cause.source());
            let innermost = causes.last().map(ToString::to_string).unwrap_or_default();
            error_at(error.spans().last().map(|(span, _)| *span).unwrap_or_default(), innermost)
        })?;
        Ok(())
    }
}
