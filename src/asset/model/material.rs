//! A glTF material, as the layers that draw it.

use super::Blending;
use super::document::Document;
use crate::asset::{Sampler, Wrap};
use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{self, MagFilter, MinFilter, WrappingMode};
use gltf::json::validation::Checked::{self, Valid};
use gltf::json::{Image, Index, Material};
use serde_json::Value;

/// What the triangles of one part have in common.
#[derive(Clone, Copy, PartialEq)]
pub struct Style {
    pub texture: Option<(Index<Image>, Sampler)>,
    pub glow: u8,
    pub blending: Blending,
    pub double_sided: bool,
}

/// One drawing of a primitive's triangles.
pub struct Layer {
    pub style: Style,
    /// Linear.
    pub color: Vec4,
    /// Which of the primitive's sets of texture coordinates it uses.
    pub uv_set: u32,
    pub uv_transform: Affine2,
}

impl Layer {
    pub fn plain() -> Self {
        let style = Style { texture: None, glow: 0, blending: Blending::Opaque, double_sided: false };
        Self { style, color: Vec4::ONE, uv_set: 0, uv_transform: Affine2::IDENTITY }
    }

    /// `json` is `info` with its extensions.
    fn set_texture(&mut self, document: &Document, info: &texture::Info, json: &Value) -> Result<(), String> {
        let texture = document.get(info.index, "texture")?;
        let sampler = match texture.sampler {
            Some(index) => sampler(document.get(index, "sampler")?),
            None => Sampler::new(Wrap::Repeat, true),
        };
        self.style.texture = Some((texture.source, sampler));

        let transform = &json["extensions"]["KHR_texture_transform"];
        let number = |value: &Value, default| value.as_f64().map_or(default, |number| number as f32);
        let pair = |value: &Value, default| Vec2::new(number(&value[0], default), number(&value[1], default));
        self.uv_set = transform["texCoord"].as_u64().map_or(info.tex_coord, |set| set as u32);
        // The rotation is counter-clockwise, and v points down.
        let angle = -number(&transform["rotation"], 0.0);
        self.uv_transform = Affine2::from_scale_angle_translation(
            pair(&transform["scale"], 1.0),
            angle,
            pair(&transform["offset"], 0.0),
        );
        Ok(())
    }
}

/// The surface, and then the light of its emissive texture if it has one.
pub fn layers(document: &Document, index: Index<Material>) -> Result<Vec<Layer>, String> {
    let material = document.get(index, "material")?;
    let json = &document.json["materials"][index.value()];
    let base = Vec4::from(material.pbr_metallic_roughness.base_color_factor.0);
    let mut surface = Layer::plain();
    surface.style.double_sided = material.double_sided;
    let cutoff = material.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0);
    surface.style.blending = match material.alpha_mode {
        Valid(AlphaMode::Blend) => Blending::Translucent,
        Valid(AlphaMode::Mask) if cutoff > 0.0 => Blending::Masked { cutoff: cutoff / base.w.max(1e-6) },
        _ => Blending::Opaque,
    };
    surface.color = if surface.style.blending == Blending::Translucent { base } else { base.with_w(1.0) };
    if let Some(info) = &material.pbr_metallic_roughness.base_color_texture {
        surface.set_texture(document, info, &json["pbrMetallicRoughness"]["baseColorTexture"])?;
    }
    if json["extensions"]["KHR_materials_unlit"].is_object() {
        surface.style.glow = u8::MAX;
        return Ok(vec![surface]);
    }

    let strength = json["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"].as_f64().unwrap_or(1.0);
    let emission = Vec3::from(material.emissive_factor.0) * strength as f32;
    // Light that is too bright for the screen keeps its hue.
    let emission = emission / emission.max_element().max(1.0);
    let glow = emission.max_element();
    if glow <= 0.0 {
        return Ok(vec![surface]);
    }
    if material.emissive_texture.is_none() && surface.style.texture.is_none() {
        // One layer will do: the brighter the emission, the more it takes over from the base colour.
        surface.color = (base.truncate() * (1.0 - glow) + emission).extend(surface.color.w);
        surface.style.glow = (glow * 255.0) as u8;
        return Ok(vec![surface]);
    }
    let style = Style { texture: None, glow: u8::MAX, blending: Blending::Emission, ..surface.style };
    let mut light = Layer { style, color: emission.extend(surface.color.w), ..Layer::plain() };
    if surface.style.blending == Blending::Translucent {
        light.style.blending = Blending::Additive;
    }
    if let Some(info) = &material.emissive_texture {
        light.set_texture(document, info, &json["emissiveTexture"])?;
    }
    Ok(vec![surface, light])
}

fn sampler(sampler: &texture::Sampler) -> Sampler {
    let wrap = |mode: Checked<WrappingMode>| match mode {
        Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        _ => Wrap::Repeat,
    };
    Sampler {
        wrap: [sampler.wrap_s, sampler.wrap_t].map(wrap),
        smooth_near: !matches!(sampler.mag_filter, Some(Valid(MagFilter::Nearest))),
        smooth_far: !matches!(
            sampler.min_filter,
            Some(Valid(MinFilter::Nearest | MinFilter::NearestMipmapNearest | MinFilter::NearestMipmapLinear))
        ),
        mipmaps: !matches!(sampler.min_filter, Some(Valid(MinFilter::Nearest | MinFilter::Linear))),
    }
}
