//! Checked access to the inside of a glTF file.
//!
//! The `gltf` crate's validator and readers panic on some damaged files, so only its parsers are used.

use crate::asset::{Asset, Companions};
use base64::Engine;
use glam::{Mat4, Vec4};
use gltf::json::accessor::ComponentType;
use gltf::json::buffer::View;
use gltf::json::root::Get;
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Image, Index, Root};
use serde_json::Value;
use std::borrow::Cow;
use std::cell::Cell;
use std::sync::Arc;

pub const KNOWN_EXTENSIONS: [&str; 4] =
    ["KHR_materials_unlit", "KHR_mesh_quantization", "KHR_materials_emissive_strength", "KHR_texture_transform"];
/// Over all reads. An accessor needs no data to be long, and a mesh can name it any number of times.
const MAX_ELEMENTS: u64 = 50_000_000;

pub struct Document<'a> {
    pub root: Root,
    /// The same document, for the extensions that `root` drops.
    pub json: Value,
    buffers: Vec<Arc<[u8]>>,
    companions: &'a Companions,
    elements_read: Cell<u64>,
}

struct Chunks<'a> {
    json: Cow<'a, [u8]>,
    binary: Option<Cow<'a, [u8]>>,
}

impl<'a> Chunks<'a> {
    fn of(bytes: &'a [u8]) -> Result<Self, String> {
        if !bytes.starts_with(b"glTF") {
            return Ok(Self { json: bytes.into(), binary: None });
        }
        // The header counts itself in the file's length, and the parser subtracts it unchecked.
        if bytes.get(8..12).is_none_or(|length| little_endian(length) < 12) {
            return Err("damaged .glb: its header is incomplete".into());
        }
        let glb = gltf::Glb::from_slice(bytes).map_err(|error| format!("damaged .glb: {error}"))?;
        Ok(Self { json: glb.json, binary: glb.bin })
    }
}

/// The URIs of the buffers and images that are not inside the model. A damaged model has none.
pub fn referenced_files(bytes: &[u8]) -> Vec<String> {
    #[derive(serde::Deserialize)]
    struct Resource {
        uri: Option<String>,
    }
    #[derive(Default, serde::Deserialize)]
    #[serde(default)]
    struct Resources {
        buffers: Vec<Resource>,
        images: Vec<Resource>,
    }
    let parsed = Chunks::of(bytes).ok().and_then(|chunks| serde_json::from_slice(&chunks.json).ok());
    let Resources { buffers, images } = parsed.unwrap_or_default();
    let uris = buffers.into_iter().chain(images).filter_map(|resource| resource.uri);
    uris.filter(|uri| !uri.starts_with("data:")).collect()
}

struct BufferView<'a> {
    bytes: &'a [u8],
    stride: Option<usize>,
}

impl BufferView<'_> {
    /// The one at the place `at`, of elements of `size` bytes that begin at `offset`.
    fn element(&self, offset: u64, size: usize, at: u64) -> Option<&[u8]> {
        let stride = self.stride.unwrap_or(size).max(size) as u64;
        slice(self.bytes, offset.checked_add(at.checked_mul(stride)?)?, size as u64)
    }
}

impl<'a> Document<'a> {
    pub fn parse(bytes: &[u8], companions: &'a Companions) -> Result<Self, String> {
        let mut chunks = Chunks::of(bytes)?;
        let mut json: Value =
            serde_json::from_slice(&chunks.json).map_err(|error| format!("not a glTF 2.0 model: {error}"))?;
        // The parser insists on a list that an empty scene leaves out.
        let scenes = json.get_mut("scenes").and_then(Value::as_array_mut);
        for scene in scenes.into_iter().flatten().filter_map(Value::as_object_mut) {
            scene.entry("nodes").or_insert(Value::Array(Vec::new()));
        }
        let root: Root =
            serde_path_to_error::deserialize(&json).map_err(|error| format!("not a glTF 2.0 model: {error}"))?;
        if let Some(name) = root.extensions_required.iter().find(|name| !KNOWN_EXTENSIONS.contains(&name.as_str())) {
            return Err(format!("the model needs the extension {name} (export it without)"));
        }
        let buffers = root.buffers.iter().map(|buffer| match &buffer.uri {
            Some(uri) => load(uri, companions),
            None => chunks.binary.take().map(Arc::from).ok_or_else(|| "a buffer has no data".to_string()),
        });
        let buffers = buffers.collect::<Result<_, _>>()?;
        Ok(Self { json, root, buffers, companions, elements_read: Cell::new(0) })
    }

    pub fn get<T>(&self, index: Index<T>, what: &str) -> Result<&T, String>
    where
        Root: Get<T>,
    {
        self.root.get(index).ok_or_else(|| format!("the model has no {what} {index}"))
    }

    pub fn image(&self, index: Index<Image>) -> Result<Arc<Asset>, String> {
        let image = self.get(index, "image")?;
        let bytes = match (image.buffer_view, &image.uri) {
            (Some(view), _) => self.view(view)?.bytes.into(),
            (None, Some(uri)) => load(uri, self.companions)?,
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
                *slot = if normalized { (value / largest).max(-1.0) } else { value };
            }
            vector.into()
        })
    }

    pub fn indices(&self, index: Index<Accessor>) -> Result<Vec<u32>, String> {
        self.elements(index, |kind, bytes| little_endian(&bytes[..kind.size()]))
    }

    pub fn matrices(&self, index: Index<Accessor>) -> Result<Vec<Mat4>, String> {
        let matrices = self.elements(index, |_, bytes| bytemuck::try_pod_read_unaligned::<Mat4>(bytes).ok())?;
        matrices.into_iter().collect::<Option<_>>().ok_or_else(|| format!("accessor {index} does not hold matrices"))
    }

    fn elements<T>(&self, index: Index<Accessor>, read: impl Fn(ComponentType, &[u8]) -> T) -> Result<Vec<T>, String> {
        let accessor = self.get(index, "accessor")?;
        let unknown_type = || format!("accessor {index} has an unknown type");
        let too_short = || format!("accessor {index} runs past the end of its data");
        let (Valid(kind), Valid(shape)) = (&accessor.component_type, &accessor.type_) else {
            return Err(unknown_type());
        };
        let count = accessor.count.0;
        if count > 3 * super::MAX_TRIANGLES as u64 {
            return Err(format!("the model has more than {} vertices or triangles", super::MAX_TRIANGLES));
        }
        self.elements_read.set(self.elements_read.get() + count);
        if self.elements_read.get() > MAX_ELEMENTS {
            return Err(format!("the model's meshes use more than {MAX_ELEMENTS} values"));
        }
        let size = kind.0.size() * shape.multiplicity();
        let mut elements: Vec<T> = match accessor.buffer_view {
            Some(view) => {
                let view = self.view(view)?;
                let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
                let elements = (0..count).map(|at| view.element(offset, size, at).map(|bytes| read(kind.0, bytes)));
                elements.collect::<Option<_>>().ok_or_else(too_short)?
            }
            None => (0..count).map(|_| read(kind.0, &[0; size_of::<Mat4>()][..size])).collect(),
        };
        let Some(sparse) = &accessor.sparse else { return Ok(elements) };
        let Valid(place_kind) = &sparse.indices.component_type else { return Err(unknown_type()) };
        if sparse.count.0 > count {
            return Err(format!("accessor {index} replaces more elements than it has"));
        }
        let places = self.view(sparse.indices.buffer_view)?;
        let values = self.view(sparse.values.buffer_view)?;
        for at in 0..sparse.count.0 {
            let place = places.element(sparse.indices.byte_offset.0, place_kind.0.size(), at).ok_or_else(too_short)?;
            let value = values.element(sparse.values.byte_offset.0, size, at).ok_or_else(too_short)?;
            let place = little_endian(place);
            let element = elements.get_mut(place as usize);
            *element.ok_or_else(|| format!("accessor {index} replaces element {place} of {count}"))? =
                read(kind.0, value);
        }
        Ok(elements)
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

fn load(uri: &str, companions: &Companions) -> Result<Arc<[u8]>, String> {
    let Some(data) = uri.strip_prefix("data:") else {
        let missing =
            || format!("the model refers to the file \"{uri}\" (expected a .bin, PNG or JPEG in its package)");
        return companions.get(uri).map(|file| file.bytes.clone()).ok_or_else(missing);
    };
    let (_, encoded) = data.split_once(";base64,").ok_or("a data URI is not in base64")?;
    let decoded = base64::engine::general_purpose::STANDARD.decode(encoded);
    decoded.map(Arc::from).map_err(|error| format!("damaged data URI: {error}"))
}
