//! A run as a file. `docs/replays.md` describes the format.

use super::Summary;
use crate::asset::{Asset, AssetKind, Probe};
use crate::content::{Level, Package, Sources, file_key};
use crate::file::File;
use crate::input::InputEvent;
use crate::state::Setup;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use std::io::{Read, Write};
use std::sync::Arc;

const MAGIC: &[u8; 8] = b"MOONRAIL";
const FORMAT: u32 = 2;
/// Goes up in each release in which the same run can end with another hash.
pub const SIMULATION: u32 = 2;
const MAX_UNPACKED: u64 = 512 << 20;

/// The Moonrail that made a recording.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recorder {
    pub simulation: u32,
    pub release: String,
}

impl Default for Recorder {
    fn default() -> Self {
        Self { simulation: SIMULATION, release: env!("CARGO_PKG_VERSION").into() }
    }
}

impl Recorder {
    /// Format 1 does not name it, and only one release wrote that format.
    fn of_format_1() -> Self {
        Self { simulation: 1, release: "0.1.0".into() }
    }

    /// Whether its hashes can be compared with ours.
    pub fn has_our_simulation(&self) -> bool {
        self.simulation == SIMULATION
    }
}

/// Recordings store the variant's place, so new ones go at the end.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Change {
    /// For the tick that follows. It is the last change before that tick.
    Input(Vec<InputEvent>),
    /// The first load, a reload, or a mod being set aside.
    Load {
        sources: usize,
        aside: Vec<String>,
    },
    Console {
        package: String,
        line: String,
    },
    /// JSON.
    Catalog(String),
    /// Changes nothing.
    Note(String),
    /// The attempt in progress sets no record.
    Forfeit,
    /// Saved values that changed in the player's folder, as JSON by shelf and key.
    Saved(String),
}

#[derive(Clone, Default)]
pub struct Recording {
    pub recorder: Recorder,
    pub setup: Arc<Setup>,
    pub sources: Vec<Arc<Sources>>,
    /// Each with the number of ticks that had passed.
    pub changes: Vec<(u64, Change)>,
    /// One for each tick.
    pub fingerprints: Vec<u8>,
    pub hashes: BTreeMap<u64, u64>,
    pub summary: Summary,
    pub tainted: bool,
}

/// What a list of recordings shows. It comes first in the file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Heading {
    #[serde(default = "Recorder::of_format_1")]
    pub recorder: Recorder,
    pub game: String,
    pub level: Option<String>,
    pub seed: u64,
    pub date: String,
    pub mods: Vec<String>,
    pub tainted: bool,
    pub summary: Summary,
}

/// Lists refer to `Body::files` and `Body::packages` by place, so that a reload adds only what changed.
#[derive(Default, Serialize, Deserialize)]
struct Body {
    /// JSON.
    setup: String,
    files: Vec<(String, Vec<u8>)>,
    packages: Vec<StoredPackage>,
    sources: Vec<StoredSources>,
    /// Each with the ticks since the one before.
    changes: Vec<(u64, Change)>,
    fingerprints: Vec<u8>,
    hashes: BTreeMap<u64, u64>,
}

#[derive(Serialize, Deserialize)]
struct StoredPackage {
    label: String,
    files: Vec<usize>,
    assets: Vec<StoredAsset>,
}

#[derive(Serialize, Deserialize)]
struct StoredAsset {
    name: String,
    hash: u64,
    probe: Probe,
    /// Only a font's, since the size of text can sway a run.
    bytes: Option<usize>,
}

#[derive(Serialize, Deserialize)]
struct StoredSources {
    packages: Vec<usize>,
    /// The path, the file and whether it is the player's.
    levels: Vec<(String, usize, bool)>,
}

#[derive(Default)]
struct Writer {
    body: Body,
    files: HashMap<(String, u64), usize>,
    packages: HashMap<*const Package, usize>,
}

impl Writer {
    fn file(&mut self, name: &str, hash: u64, bytes: &[u8]) -> usize {
        *self.files.entry((name.into(), hash)).or_insert_with(|| {
            self.body.files.push((name.into(), bytes.into()));
            self.body.files.len() - 1
        })
    }

    fn package(&mut self, package: &Arc<Package>) -> usize {
        if let Some(&place) = self.packages.get(&Arc::as_ptr(package)) {
            return place;
        }
        let files = package.playable_files().map(|(_, file)| self.file(&file.name, file.hash, &file.bytes)).collect();
        let assets = package.assets.values().map(|asset| {
            let is_font = AssetKind::of(&asset.name) == Some(AssetKind::Font);
            let bytes = is_font.then(|| self.file(&asset.name, asset.hash, &asset.bytes));
            StoredAsset { name: asset.name.clone(), hash: asset.hash, probe: asset.probed(), bytes }
        });
        let stored = StoredPackage { label: package.label.clone(), files, assets: assets.collect() };
        self.packages.insert(Arc::as_ptr(package), self.body.packages.len());
        self.body.packages.push(stored);
        self.body.packages.len() - 1
    }

    fn sources(&mut self, sources: &Sources) {
        let packages = sources.packages.iter().map(|package| self.package(package)).collect();
        let stored = |level: &Level| {
            (level.path.clone(), self.file(&level.file.name, level.file.hash, &level.file.bytes), level.own)
        };
        let levels = sources.levels.iter().map(stored).collect();
        self.body.sources.push(StoredSources { packages, levels });
    }
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("the recording is damaged or cut short ({cause})")
}

/// The heading, and a reader of the rest.
fn open(mut file: impl Read) -> Result<(Heading, impl Read), String> {
    let (mut magic, mut number) = ([0; 8], [0; 4]);
    if file.read_exact(&mut magic).is_err() || magic != *MAGIC {
        return Err("this is not a Moonrail recording, or it is cut short (`--record FILE` writes one)".into());
    }
    file.read_exact(&mut number).map_err(damaged)?;
    match u32::from_le_bytes(number) {
        1..=FORMAT => {}
        0 => return Err(damaged("format version 0")),
        newer => {
            return Err(format!("it has format version {newer}, from a newer Moonrail; this one reads up to {FORMAT}"));
        }
    }
    let (mut unpacked, mut text) = (flate2::read::GzDecoder::new(file).take(MAX_UNPACKED), Vec::new());
    unpacked.read_exact(&mut number).map_err(damaged)?;
    unpacked.by_ref().take(u32::from_le_bytes(number).into()).read_to_end(&mut text).map_err(damaged)?;
    Ok((serde_json::from_slice(&text).map_err(damaged)?, unpacked))
}

impl Recording {
    pub fn truncate(&mut self, tick: u64, cursor: usize) {
        self.changes.truncate(cursor);
        self.fingerprints.truncate(tick as usize);
        self.hashes.split_off(&(tick + 1));
    }

    pub fn to_bytes(&self) -> std::io::Result<Vec<u8>> {
        let Setup { game, level, seed, date, mods, .. } = (*self.setup).clone();
        let recorder = self.recorder.clone();
        let summary = self.summary.clone();
        let heading = Heading { recorder, game, level, seed, date, mods, tainted: self.tainted, summary };
        let mut writer = Writer::default();
        self.sources.iter().for_each(|sources| writer.sources(sources));
        let mut last = 0;
        let changes = self.changes.iter().map(|(tick, one)| (tick - std::mem::replace(&mut last, *tick), one.clone()));
        let body = Body {
            setup: serde_json::to_string(&self.setup)?,
            changes: changes.collect(),
            fingerprints: self.fingerprints.clone(),
            hashes: self.hashes.clone(),
            ..writer.body
        };
        let (heading, body) =
            (serde_json::to_vec(&heading)?, postcard::to_stdvec(&body).map_err(std::io::Error::other)?);
        let start = [&MAGIC[..], &FORMAT.to_le_bytes()].concat();
        let mut packed = flate2::write::GzEncoder::new(start, flate2::Compression::default());
        packed.write_all(&[&(heading.len() as u32).to_le_bytes(), &heading[..], &body].concat())?;
        packed.finish()
    }

    pub fn read_heading(file: impl Read) -> Result<Heading, String> {
        open(file).map(|(heading, _)| heading)
    }

    /// `installed` gives the bytes of an asset by its name, for showing and playing it.
    pub fn read(file: impl Read, installed: &mut dyn FnMut(&str) -> Option<Arc<[u8]>>) -> Result<Self, String> {
        let ((heading, mut rest), mut bytes) = (open(file)?, Vec::new());
        rest.read_to_end(&mut bytes).map_err(damaged)?;
        let body: Body = postcard::from_bytes(&bytes).map_err(damaged)?;
        let files: Vec<Arc<File>> =
            body.files.into_iter().map(|(name, bytes)| File::new(name, bytes.into()).into()).collect();
        let file = |place: usize| files.get(place).cloned().ok_or_else(|| damaged("a file is missing"));
        let mut packages = Vec::new();
        for stored in body.packages {
            let listed = stored.files.iter().map(|&place| file(place).map(|file| (file_key(&file.name), file)));
            let mut package = Package::new(stored.label, listed.collect::<Result<_, _>>()?).map_err(damaged)?;
            for StoredAsset { name, probe, bytes, .. } in stored.assets {
                let bytes = bytes.map(file).transpose()?.map(|file| file.bytes.clone()).or_else(|| installed(&name));
                let path = name.strip_prefix(&format!("{}/", package.id())).ok_or_else(|| damaged("a stray asset"))?;
                package.assets.insert(file_key(path), Asset::recorded(name, bytes.unwrap_or_default(), probe).into());
            }
            packages.push(Arc::new(package));
        }
        let mut sources = Vec::new();
        for stored in body.sources {
            let packages = stored.packages.iter().map(|&place| packages.get(place).cloned()).collect::<Option<_>>();
            let levels = stored.levels.into_iter().map(|(path, place, own)| Ok(Level::loose(path, file(place)?, own)));
            sources.push(Arc::new(Sources {
                packages: packages.ok_or_else(|| damaged("a package is missing"))?,
                levels: levels.collect::<Result<_, String>>()?,
                unreadable: Vec::new(),
            }));
        }
        if !matches!(body.changes.first(), Some((0, Change::Load { .. }))) {
            return Err(damaged("it has no start"));
        }
        let mut tick = 0u64;
        let changes = body.changes.into_iter().map(|(gap, change)| {
            tick = tick.saturating_add(gap);
            (tick, change)
        });
        Ok(Self {
            recorder: heading.recorder,
            setup: serde_json::from_str(&body.setup).map_err(damaged)?,
            sources,
            changes: changes.collect(),
            fingerprints: body.fingerprints,
            hashes: body.hashes,
            summary: heading.summary,
            tainted: heading.tainted,
        })
    }
}
