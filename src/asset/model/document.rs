//! Checked access to the inside of a glTF file.
//!
//! The `gltf` crate's validator and readers panic on some damaged files, so only its parsers are used.

use crate::asset::Asset;
use base64::Engine;
use glam::Vec4;
use gltf::json::accessor::ComponentType;
use gltf::json::buffer::View;
use gltf::json::root::Get;
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Image, Index, Material, Root};
use std::sync::Arc;

/// A model may require these. Only the first two have an effect, but it is still recognisable without the others.
const TOLERATED_EXTENSIONS: [&str; 4] =
    ["KHR_materials_unlit", "KHR_mesh_quantization", "KHR_materials_emissive_strength", "KHR_texture_transform"];

pub struct Document {
    pub root: Root,
    /// The same document, for the extensions that `root` drops.
    json: serde_json::Value,
    buffers: Vec<Vec<u8>>,
}

struct BufferView<'a> {
    bytes: &'a [u8],
    stride: Option<usize>,
}

impl Document {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let (json, mut binary) = if bytes.starts_with(b"glTF") {
            // The header counts itself in the file's length, and the parser subtracts it unchecked.
            if bytes.get(8..12).is_none_or(|length| little_endian(length) < 12) {
                return Err("damaged .glb: its header is incomplete".into());
            }
            let glb = gltf::Glb::from_slice(bytes).map_err(|error| format!("damaged .glb: {error}"))?;
            (glb.json, glb.bin)
        } else {
            (bytes.into(), None)
        };
        let not_gltf = |error| format!("not a glTF 2.0 model: {error}");
        let root = Root::from_slice(&json).map_err(not_gltf)?;
        if let Some(name) = root.extensions_required.iter().find(|name| !TOLERATED_EXTENSIONS.contains(&name.as_str()))
        {
            return Err(format!("the model needs the extension {name} (export it without)"));
        }
        let buffers = root.buffers.iter().map(|buffer| match &buffer.uri {
            Some(uri) => embedded(uri),
            None => binary.take().map(Vec::from).ok_or_else(|| "a buffer has no data".to_string()),
        });
        let buffers = buffers.collect::<Result<_, _>>()?;
        Ok(Self { json: serde_json::from_slice(&json).map_err(not_gltf)?, root, buffers })
    }

    pub fn get<T>(&self, index: Index<T>, what: &str) -> Result<&T, String>
    where
        Root: Get<T>,
    {
        self.root.get(index).ok_or_else(|| format!("the model has no {what} {index}"))
    }

    pub fn is_unlit(&self, material: Index<Material>) -> bool {
        self.json["materials"][material.value()]["extensions"]["KHR_materials_unlit"].is_object()
    }

    pub fn image(&self, index: Index<Image>) -> Result<Arc<Asset>, String> {
        let image = self.get(index, "image")?;
        let bytes = match (image.buffer_view, &image.uri) {
            (Some(view), _) => self.view(view)?.bytes.into(),
            (None, Some(uri)) => embedded(uri)?.into(),
            (None, None) => return Err(format!("image {index} has no data")),
        };
        let asset = Asset::texture(format!("image {index}.png"), bytes);
        asset.probe().as_ref().map_err(|error| format!("image {index}: {error}"))?;
        Ok(Arc::new(asset))
    }

    /// Components that the accessor lacks are 1, which suits a colour's alpha.
    pub fn vectors(&self, index: Index<Accessor>) -> Result<Vec<Vec4>, String> {
        let normalized = self.get(index, "accessor")?.normalized;
        self.elements(index, |kind, bytes| {
            let mut vector = [1.0; 4];
            for (slot, component) in vector.iter_mut().zip(bytes.chunks_exact(kind.size())) {
                let bits = little_endian(component);
                let (value, largest) = match kind {
                    ComponentType::F32 => (f32::from_bits(bits), 1.0),
                    ComponentType::I8 => (f32::from(bits as i8), 127.0),
                    ComponentType::I16 => (f32::from(bits as i16), 32767.0),
                    ComponentType::U8 => (bits as f32, 255.0),
                    ComponentType::U16 | ComponentType::U32 => (bits as f32, 65535.0),
                };
                *slot = if normalized { value / largest } else { value };
            }
            vector.into()
        })
    }

    pub fn indices(&self, index: Index<Accessor>) -> Result<Vec<u32>, String> {
        self.elements(index, |kind, bytes| little_endian(&bytes[..kind.size()]))
    }

    fn elements<T>(&self, index: Index<Accessor>, read: impl Fn(ComponentType, &[u8]) -> T) -> Result<Vec<T>, String> {
        let accessor = self.get(index, "accessor")?;
        let (Valid(kind), Valid(shape)) = (&accessor.component_type, &accessor.type_) else {
            return Err(format!("accessor {index} has an unknown type"));
        };
        let (Some(view), None) = (accessor.buffer_view, &accessor.sparse) else {
            return Err(format!("accessor {index} is sparse or compressed (export the model without that)"));
        };
        if accessor.count.0 > 3 * super::MAX_TRIANGLES as u64 {
            return Err(format!("the model has more than {} vertices or triangles", super::MAX_TRIANGLES));
        }
        let BufferView { bytes, stride } = self.view(view)?;
        let size = kind.0.size() * shape.multiplicity();
        let stride = stride.unwrap_or(size).max(size) as u64;
        let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
        let element = |at: u64| slice(bytes, offset.checked_add(at.checked_mul(stride)?)?, size as u64);
        let elements = (0..accessor.count.0).map(|at| element(at).map(|bytes| read(kind.0, bytes)));
        elements.collect::<Option<_>>().ok_or_else(|| format!("accessor {index} runs past the end of its data"))
    }

    fn view(&self, index: Index<View>) -> Result<BufferView<'_>, String> {
        let view = self.get(index, "buffer view")?;
        let offset = view.byte_offset.map_or(0, |offset| offset.0);
        let bytes = self.buffers.get(view.buffer.value()).and_then(|bytes| slice(bytes, offset, view.byte_length.0));
        let bytes = bytes.ok_or_else(|| format!("buffer view {index} runs past the end of its buffer"))?;
        Ok(BufferView { bytes, stride: view.byte_stride.map(|stride| stride.0) })
    }
}

fn slice(bytes: &[u8], offset: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(length).ok()?)
}

fn little_endian(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte))
}

fn embedded(uri: &str) -> Result<Vec<u8>, String> {
    let Some(data) = uri.strip_prefix("data:") else {
        return Err(format!("the model refers to the file \"{uri}\" (export it as one .glb, or embed its data)"));
    };
    let (_, encoded) = data.split_once(";base64,").ok_or("a data URI is not in base64")?;
    base64::engine::general_purpose::STANDARD.decode(encoded).map_err(|error| format!("damaged data URI: {error}"))
}
