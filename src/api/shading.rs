//! A shader with its uniforms, as scripts describe it.

use super::assets::{ImageFile, ShaderFile};
use super::*;
use crate::asset::shader::UniformKind;
use crate::color::Color;
use crate::script::vm::Kind;
use crate::view::{Material, UniformValue};
use glam::{Vec3, Vec4};
use std::sync::Arc;

/// A shader's path, or a table with the path as `file`, and the uniforms by name.
pub struct Shading(pub Arc<Material>);

from_lua!(Shading, "string|table", |value, state| material(value, state).map(|material| Self(material.into())));

fn is_file(key: Value) -> bool {
    key.bytes().is_some_and(|name| name == b"file")
}

fn material(value: Value, state: &mut State) -> Result<Material, BadValue> {
    if value.kind() != Kind::Table {
        return Ok(Material::new(ShaderFile::from_lua(value, state)?.0, Vec::new()));
    }
    let table = nested(value, state, 4)?;
    let mut file = None;
    table.entries(|key, value| {
        if is_file(key) {
            file = Some(ShaderFile::from_lua(value, state).map_err(|bad| bad.in_field("file"))?.0);
        }
        Ok::<(), BadValue>(())
    })?;
    let file = file.ok_or("expected the shader's path in the field `file`")?;
    let shader = file.shader().map_err(|error| format!("{}: line {}: {}", file.name, error.line, error.message))?;
    let mut uniforms = Vec::new();
    table.entries(|key, value| {
        if is_file(key) {
            return Ok(());
        }
        let Some(uniform) = shader.uniforms.iter().find(|uniform| Some(uniform.name.as_bytes()) == key.bytes()) else {
            return Err(unknown_field(
                key,
                &Vec::from_iter(shader.uniforms.iter().map(|uniform| uniform.name.as_str())),
            ));
        };
        let value = uniform_value(uniform.kind, value, state).map_err(|bad| bad.in_field(uniform.name.clone()))?;
        uniforms.push((uniform.name.clone(), value));
        Ok(())
    })?;
    Ok(Material::new(file, uniforms))
}

fn uniform_value(kind: UniformKind, value: Value, state: &mut State) -> Result<UniformValue, BadValue> {
    let numbers = match kind {
        UniformKind::Image => return Ok(UniformValue::Image(ImageFile::from_lua(value, state)?.0)),
        UniformKind::Float => Vec4::splat(f32::from_lua(value, state)?),
        UniformKind::Vec3 | UniformKind::Vec4 if value.kind() == Kind::String => {
            Color::from_lua(value, state)?.to_floats().into()
        }
        UniformKind::Vec4 if value.kind() == Kind::Table && value.length() == 4 => {
            Vec4::from_slice(&Vec::<f32>::from_lua(value, state)?)
        }
        UniformKind::Vec2 | UniformKind::Vec3 | UniformKind::Vec4 => Vec3::from_lua(value, state)?.extend(1.0),
    };
    Ok(UniformValue::Numbers(numbers))
}
