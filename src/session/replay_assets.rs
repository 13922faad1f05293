//! Finds the images, models and sounds of a recording, which holds only their names.

use crate::content::{Library, Package, Source, packages_in};
use crate::effects::Notice;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

pub struct ReplayAssets<'a> {
    library: &'a Library,
    recording: &'a Path,
    /// By id. None for one that was not found.
    packages: BTreeMap<String, Option<Package>>,
}

impl<'a> ReplayAssets<'a> {
    pub fn new(library: &'a Library, recording: &'a Path) -> Self {
        Self { library, recording, packages: BTreeMap::new() }
    }

    /// Of the asset `package/path`.
    pub fn bytes(&mut self, name: &str) -> Option<Arc<[u8]>> {
        let (id, path) = name.split_once('/')?;
        if !self.packages.contains_key(id) {
            let package = self.source(id).and_then(|source| Package::read(&source, None).ok());
            self.packages.insert(id.into(), package);
        }
        let asset = self.packages[id].as_ref()?.find_asset(path)?;
        Some(asset.bytes.clone())
    }

    /// An author plays a package from its folder, without installing it.
    fn source(&self, id: &str) -> Option<Source> {
        if let Some(entry) = self.library.entries.get(id) {
            return Some(entry.source.clone());
        }
        let recording = std::path::absolute(self.recording).ok()?;
        let folders = [Path::new("."), recording.parent()?];
        let mut nearby =
            folders.into_iter().flat_map(|folder| [vec![Source::at(folder)], packages_in(folder)].concat());
        nearby.find(|source| Package::read_manifest(source).is_ok_and(|manifest| manifest.id == id))
    }

    pub fn warnings(&self) -> impl Iterator<Item = Notice> {
        let missing = self.packages.iter().filter(|(_, package)| package.is_none());
        missing.map(|(id, _)| {
            Notice::Warning(format!(
                "{id} is not installed, or beside the recording, so its images, models and sounds are missing"
            ))
        })
    }
}
