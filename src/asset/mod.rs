//! Images, models, sounds, fonts and shaders.

mod ahead;
pub mod audio;
mod companions;
mod icon;
pub mod model;
mod sampler;
pub mod shader;

pub use ahead::decode_with_others;
pub use companions::Companions;
pub use icon::Icon;
pub use sampler::{Sampler, Wrap};

use crate::mesh::Mesh;
use ab_glyph::{Font, FontVec};
use cosmic_text::skrifa::FontRef;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult, RgbaImage};
use shader::{Shader, ShaderError};
use std::io::Cursor;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

pub const MAX_IMAGE_SIDE: u32 = 8192;
/// No package's id or path starts with it.
pub const CANVAS_MARK: &str = "canvas://";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AssetKind {
    Image,
    Model,
    /// The data that a `.gltf` keeps in a file beside it.
    Buffer,
    Sound,
    Font,
    Shader,
}

impl AssetKind {
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Image => &["png", "jpg", "jpeg"],
            Self::Model => &["glb", "gltf"],
            Self::Buffer => &["bin"],
            Self::Sound => &["wav", "ogg", "mp3", "flac"],
            Self::Font => &["ttf", "otf"],
            Self::Shader => &["glsl"],
        }
    }

    pub fn of(name: &str) -> Option<Self> {
        let (_, extension) = name.rsplit_once('.')?;
        let extension = extension.to_lowercase();
        let kinds = [Self::Image, Self::Model, Self::Buffer, Self::Sound, Self::Font, Self::Shader];
        kinds.into_iter().find(|kind| kind.extensions().contains(&extension.as_str()))
    }
}

/// All that a script can learn about an asset: two numbers, or why the file is unusable. For an image they are its
/// width and height in pixels. For a model they are its decoded size in four-byte words, and 1. For a sound they
/// are its length in milliseconds, and 0. Otherwise both are 0.
pub type Probe = Result<[u32; 2], String>;

#[derive(Debug)]
pub struct Asset {
    /// `package/path`. It stays the same when the file is edited.
    pub name: String,
    /// The hash of the bytes, and of a model's companions. A renderer's caches go by this.
    pub hash: u64,
    /// Empty when a recording names an asset that is not installed: draw or play nothing.
    pub bytes: Arc<[u8]>,
    /// Whether a JPEG is turned the way its EXIF data says.
    follows_exif: bool,
    /// Whether it comes from a recording, whose run may have had other bytes.
    pub is_recorded: bool,
    /// Set once it has been asked for, which a recording shows.
    probe: OnceLock<Probe>,
    /// The same, but it may have been found ahead of time.
    decoded: OnceLock<Probe>,
    is_queued: AtomicBool,
    font: OnceLock<Option<FontVec>>,
    shader: OnceLock<Result<Shader, ShaderError>>,
    companions: Companions,
    /// The URIs of the files that a model refers to.
    references: OnceLock<Vec<String>>,
    solid: OnceLock<Result<Arc<Mesh>, String>>,
    rig: OnceLock<Result<model::Rig, String>>,
    /// Whether a script has had its solid or its rig, or those of a model that it is a part of. Its copies share this.
    is_inspected: Arc<AtomicBool>,
}

impl PartialEq for Asset {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && self.name == other.name
    }
}

impl Asset {
    pub fn new(name: String, bytes: Arc<[u8]>) -> Self {
        let hash = xxhash_rust::xxh3::xxh3_64(&bytes);
        Self {
            name,
            hash,
            bytes,
            follows_exif: true,
            is_recorded: false,
            probe: OnceLock::new(),
            decoded: OnceLock::new(),
            is_queued: false.into(),
            font: OnceLock::new(),
            shader: OnceLock::new(),
            companions: Companions::new(),
            references: OnceLock::new(),
            solid: OnceLock::new(),
            rig: OnceLock::new(),
            is_inspected: Arc::default(),
        }
    }

    /// An image inside a model. It is never turned, since texture coordinates refer to the pixels as they are stored.
    pub fn texture(name: String, bytes: Arc<[u8]>) -> Self {
        let asset = Self::new(name, bytes);
        // The same bytes as a file of their own may make another picture, so a cache must keep the two apart.
        Self { follows_exif: false, hash: !asset.hash, ..asset }
    }

    /// An asset of a recording. Scripts get the recorded `probe`, even if the installed file has changed since.
    pub fn recorded(name: String, bytes: Arc<[u8]>, probe: Probe) -> Self {
        Self { probe: probe.into(), is_recorded: true, ..Self::new(name, bytes) }
    }

    /// The image of a canvas, which has no file. Its name starts with `CANVAS_MARK`.
    pub fn of_canvas(name: String, size: [u32; 2]) -> Self {
        let hash = xxhash_rust::xxh3::xxh3_64(name.as_bytes());
        Self { hash, ..Self::recorded(name, Arc::default(), Ok(size)) }
    }

    pub fn is_canvas(&self) -> bool {
        self.name.starts_with(CANVAS_MARK)
    }

    /// The same file under the name of an asset that it replaces.
    pub fn standing_in_for(&self, name: String) -> Self {
        Self {
            hash: self.hash,
            is_recorded: self.is_recorded,
            companions: self.companions.clone(),
            is_inspected: self.is_inspected.clone(),
            ..Self::recorded(name, self.bytes.clone(), self.probed())
        }
    }

    /// Decodes the file once, to find out whether it is whole.
    pub fn probe(&self) -> &Probe {
        self.probe.get_or_init(|| self.decode().clone())
    }

    fn decode(&self) -> &Probe {
        self.decoded.get_or_init(|| match AssetKind::of(&self.name) {
            Some(AssetKind::Image) => self.image().map(|image| [image.width(), image.height()]),
            Some(AssetKind::Model) => self.model().map(|model| [model.words(), 1]),
            Some(AssetKind::Buffer) => Ok([0; 2]),
            Some(AssetKind::Sound) => audio::probe(&self.bytes).map(|milliseconds| [milliseconds, 0]),
            Some(AssetKind::Font) if self.font().is_none() => Err("not a font".into()),
            Some(AssetKind::Font) if !has_all_tables(&self.bytes) => Err("the font is cut short".into()),
            Some(AssetKind::Font) => Ok([0; 2]),
            Some(AssetKind::Shader) => match self.shader() {
                Ok(_) => Ok([0; 2]),
                Err(error) => Err(format!("line {}: {}", error.line, error.message)),
            },
            None => Err("not an image, a model, a sound, a font or a shader".into()),
        })
    }

    /// The memory that it takes when decoded, in four-byte words.
    pub fn words(&self) -> u32 {
        self.probe().as_ref().map_or(0, |[width, height]| width.saturating_mul(*height))
    }

    /// The length of a sound.
    pub fn seconds(&self) -> f64 {
        self.probe().as_ref().map_or(0.0, |[milliseconds, _]| f64::from(*milliseconds) / 1000.0)
    }

    /// The probe for a recording. If nothing has asked for it yet, this is zeros, which spares decoding the file.
    pub fn probed(&self) -> Probe {
        self.probe.get().cloned().unwrap_or(Ok([0; 2]))
    }

    /// Decodes the pixels, anew on each call.
    pub fn image(&self) -> Result<RgbaImage, String> {
        decode_image(&self.bytes, self.follows_exif)
            .map_err(|error| format!("{error} (expected a PNG or JPEG of at most {MAX_IMAGE_SIDE} pixels a side)"))
    }

    /// Decodes the model, anew on each call.
    pub fn model(&self) -> Result<model::Model, String> {
        model::decode(&self.bytes, &self.companions)
    }

    /// A model's triangles as one mesh, for a collider.
    pub fn solid(&self) -> Result<Arc<Mesh>, String> {
        self.note_inspected();
        self.solid.get_or_init(|| model::decode_solid(&self.bytes, &self.companions).map(Arc::new)).clone()
    }

    pub fn rig(&self) -> Result<&model::Rig, String> {
        self.note_inspected();
        self.rig.get_or_init(|| model::Rig::decode(&self.bytes, &self.companions)).as_ref().map_err(String::clone)
    }

    fn note_inspected(&self) {
        self.is_inspected.store(true, Ordering::Relaxed);
        for buffer in self.companions().filter(|file| AssetKind::of(&file.name) == Some(AssetKind::Buffer)) {
            buffer.is_inspected.store(true, Ordering::Relaxed);
        }
    }

    /// Whether a run depends on its bytes and not only on its probe, so that a recording has to hold them.
    pub fn sways_the_run(&self) -> bool {
        matches!(AssetKind::of(&self.name), Some(AssetKind::Font | AssetKind::Shader))
            || self.is_inspected.load(Ordering::Relaxed)
    }

    pub fn shader(&self) -> Result<&Shader, &ShaderError> {
        self.shader.get_or_init(|| Shader::parse(&self.bytes)).as_ref()
    }

    pub fn font(&self) -> Option<&FontVec> {
        self.font.get_or_init(|| decode_font(&self.bytes)).as_ref()
    }
}

fn decode_image(bytes: &[u8], follows_exif: bool) -> ImageResult<RgbaImage> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let mut limits = image::Limits::default();
    limits.max_image_width = Some(MAX_IMAGE_SIDE);
    limits.max_image_height = Some(MAX_IMAGE_SIDE);
    reader.limits(limits);
    let is_jpeg = reader.format() == Some(ImageFormat::Jpeg);
    let mut decoder = reader.into_decoder()?;
    let orientation = if follows_exif && is_jpeg { decoder.orientation()? } else { Orientation::NoTransforms };
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}

fn decode_font(bytes: &[u8]) -> Option<FontVec> {
    FontVec::try_from_vec(bytes.to_vec()).ok().filter(|font| font.units_per_em().is_some())
}

/// A font opens without its last tables, and then draws nothing.
fn has_all_tables(bytes: &[u8]) -> bool {
    let Ok(font) = FontRef::from_index(bytes, 0) else { return false };
    let tables = font.table_directory.table_records();
    tables.iter().all(|table| table.offset() as usize + table.length() as usize <= bytes.len())
}
