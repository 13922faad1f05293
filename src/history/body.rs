//! The part of a recording's file that follows its heading. The order of the fields is the format.

use super::recording::{Change, Heading, Recording};
use crate::asset::{Asset, Probe};
use crate::content::{Level, Package, Sources, file_key};
use crate::file::File;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

/// Gives the bytes of an asset by its name.
pub type InstalledAssets<'a> = dyn FnMut(&str) -> Option<Arc<[u8]>> + 'a;

/// Lists refer to `files` and `packages` by index, so that a reload adds only what changed.
#[derive(Default, Serialize, Deserialize)]
pub struct Body {
    /// JSON.
    setup: String,
    files: Vec<StoredFile>,
    packages: Vec<StoredPackage>,
    sources: Vec<StoredSources>,
    changes: Vec<StoredChange>,
    fingerprints: Vec<u8>,
    hashes: BTreeMap<u64, u64>,
}

#[derive(Serialize, Deserialize)]
struct StoredFile {
    name: String,
    bytes: Vec<u8>,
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
    /// Only one that sways the run has it.
    file: Option<usize>,
}

#[derive(Serialize, Deserialize)]
struct StoredSources {
    packages: Vec<usize>,
    levels: Vec<StoredLevel>,
}

#[derive(Serialize, Deserialize)]
struct StoredLevel {
    path: String,
    file: usize,
    own: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredChange {
    ticks_since_last: u64,
    change: Change,
}

/// Each `add_…` stores a thing unless it is there already, and returns its index.
#[derive(Default)]
struct Writer {
    body: Body,
    /// By name and hash.
    files: HashMap<(String, u64), usize>,
    packages: HashMap<*const Package, usize>,
    /// The hashes of the assets to store. A file that went and came back is two assets, and the run may use either.
    swaying: HashSet<u64>,
}

impl Writer {
    fn new(recording: &Recording) -> Self {
        let packages = recording.sources.iter().flat_map(|sources| &sources.packages);
        let assets = packages.flat_map(|package| package.assets.values());
        let swaying = assets.filter(|asset| asset.sways_the_run()).map(|asset| asset.hash).collect();
        Self { swaying, ..Self::default() }
    }

    fn add_file(&mut self, name: &str, hash: u64, bytes: &[u8]) -> usize {
        let next = self.body.files.len();
        let index = *self.files.entry((name.into(), hash)).or_insert(next);
        if index == next {
            self.body.files.push(StoredFile { name: name.into(), bytes: bytes.into() });
        }
        index
    }

    fn add_package(&mut self, package: &Arc<Package>) -> usize {
        if let Some(&index) = self.packages.get(&Arc::as_ptr(package)) {
            return index;
        }
        let mut stored = StoredPackage { label: package.label.clone(), files: Vec::new(), assets: Vec::new() };
        for (_, file) in package.playable_files() {
            stored.files.push(self.add_file(&file.name, file.hash, &file.bytes));
        }
        for asset in package.assets.values() {
            let file = self.swaying.contains(&asset.hash).then(|| self.add_file(&asset.name, asset.hash, &asset.bytes));
            stored.assets.push(StoredAsset { name: asset.name.clone(), hash: asset.hash, probe: asset.probed(), file });
        }
        let index = self.body.packages.len();
        self.body.packages.push(stored);
        self.packages.insert(Arc::as_ptr(package), index);
        index
    }

    fn write_sources(&mut self, sources: &Sources) {
        let mut stored = StoredSources { packages: Vec::new(), levels: Vec::new() };
        for package in &sources.packages {
            stored.packages.push(self.add_package(package));
        }
        for level in &sources.levels {
            let file = self.add_file(&level.file.name, level.file.hash, &level.file.bytes);
            stored.levels.push(StoredLevel { path: level.path.clone(), file, own: level.own });
        }
        self.body.sources.push(stored);
    }
}

/// What has been read so far, by index.
#[derive(Default)]
struct Reader {
    files: Vec<Arc<File>>,
    packages: Vec<Arc<Package>>,
}

impl Reader {
    fn file(&self, index: usize) -> Result<Arc<File>, String> {
        self.files.get(index).cloned().ok_or_else(|| "a file is missing".into())
    }

    fn read_package(&self, stored: StoredPackage, installed: &mut InstalledAssets) -> Result<Package, String> {
        let mut files = BTreeMap::new();
        for index in stored.files {
            let file = self.file(index)?;
            files.insert(file_key(&file.name), file);
        }
        let mut package = Package::new(stored.label, files).map_err(|fault| fault.to_string())?;
        let prefix = format!("{}/", package.id());
        for StoredAsset { name, probe, file, .. } in stored.assets {
            let bytes = match file {
                Some(index) => self.file(index)?.bytes.clone(),
                None => installed(&name).unwrap_or_default(),
            };
            let path = name.strip_prefix(&prefix).ok_or("a stray asset")?;
            package.assets.insert(file_key(path), Asset::recorded(name, bytes, probe).into());
        }
        for (key, model) in package.linked_models() {
            let model = model.probed_as(&package.assets[&key]);
            package.assets.insert(key, model.into());
        }
        Ok(package)
    }

    fn read_sources(&self, stored: StoredSources) -> Result<Sources, String> {
        let mut sources = Sources::default();
        for index in stored.packages {
            let package = self.packages.get(index).ok_or("a package is missing")?;
            sources.packages.push(package.clone());
        }
        for level in stored.levels {
            sources.levels.push(Level::loose(level.path, self.file(level.file)?, level.own));
        }
        Ok(sources)
    }
}

impl Body {
    pub fn of(recording: &Recording) -> serde_json::Result<Self> {
        let mut writer = Writer::new(recording);
        for sources in &recording.sources {
            writer.write_sources(sources);
        }
        let mut changes = Vec::new();
        let mut last_tick = 0;
        for (tick, change) in &recording.changes {
            changes.push(StoredChange { ticks_since_last: tick - last_tick, change: change.clone() });
            last_tick = *tick;
        }
        Ok(Self {
            setup: serde_json::to_string(&recording.setup)?,
            changes,
            fingerprints: recording.fingerprints.clone(),
            hashes: recording.hashes.clone(),
            ..writer.body
        })
    }

    /// An error says what is damaged.
    pub fn into_recording(self, heading: Heading, installed: &mut InstalledAssets) -> Result<Recording, String> {
        let mut reader = Reader::default();
        for file in self.files {
            reader.files.push(File::new(file.name, file.bytes.into()).into());
        }
        for stored in self.packages {
            let package = reader.read_package(stored, installed)?;
            reader.packages.push(package.into());
        }
        let mut sources = Vec::new();
        for stored in self.sources {
            sources.push(reader.read_sources(stored)?.into());
        }
        let mut changes = Vec::new();
        let mut tick = 0u64;
        for stored in self.changes {
            tick = tick.saturating_add(stored.ticks_since_last);
            changes.push((tick, stored.change));
        }
        if !matches!(changes.first(), Some((0, Change::Load { .. }))) {
            return Err("it has no start".into());
        }
        Ok(Recording {
            recorder: heading.recorder,
            setup: serde_json::from_str(&self.setup).map_err(|error| error.to_string())?,
            sources,
            changes,
            fingerprints: self.fingerprints,
            hashes: self.hashes,
            summary: heading.summary,
            tainted: heading.tainted,
            listing: heading.listing,
            ghost: heading.ghost,
        })
    }
}
