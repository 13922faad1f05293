//! A shader with its uniforms, as scripts describe it.

use super::assets::{ImageFile, ShaderFile};
use super::*;
use crate::asset::shader::UniformKind;
use crate::color::Color;
use crate::script::vm::Kind;
use crate::view::{Material, UniformValue};
use glam::{Vec3, Vec4};
use std::sync::Arc;

/// A shader's path, or a table of the path and then the uniforms by name.
pub struct Shading(pub Arc<Material>);

from_lua!(Shading, "string|table", |value, state| material(value, state).map(|material| Self(material.into())));

fn material(value: Value, state: &mut State) -> Result<Material, BadValue> {
    if value.kind() != Kind::Table {
        return Ok(Material::new(ShaderFile::from_lua(value, state)?.0, Vec::new()));
    }
    let table = nested(value, state, 4)?;
    let file = table.item(1, |path| ShaderFile::from_lua(path, state)).map_err(|bad| bad.in_item(1))?.0;
    let shader = file.shader().map_err(|error| format!("{}: line {}: {}", file.name, error.line, error.message))?;
    let mut uniforms = Vec::new();
    table.entries(|key, value| {
        if key.number() == Some(1.0) {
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
