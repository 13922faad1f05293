//! The buffers and images that a model keeps in files of their own.

use super::{Asset, AssetKind, model};
use percent_encoding::percent_decode_str;
use std::collections::BTreeMap;
use std::sync::Arc;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// By the URI that the model has for each.
pub type Companions = BTreeMap<String, Arc<Asset>>;

/// The path in its package that `uri` means in the model `name`. None if it leads out of the package.
fn resolve(name: &str, uri: &str) -> Option<String> {
    let mut path: Vec<&str> = name.split('/').skip(1).collect();
    path.pop();
    let uri = percent_decode_str(uri).decode_utf8_lossy();
    for step in uri.split(['/', '\\']) {
        match step {
            "" => return None,
            "." => {}
            ".." => _ = path.pop()?,
            _ => path.push(step),
        }
    }
    Some(path.join("/"))
}

impl Asset {
    /// A copy of a model that has the files which it refers to. `find` takes a path in its package. None for an asset
    /// that refers to no file.
    pub fn linked<'a>(&self, find: impl Fn(&str) -> Option<&'a Arc<Asset>>) -> Option<Self> {
        if AssetKind::of(&self.name) != Some(AssetKind::Model) {
            return None;
        }
        let references = self.references.get_or_init(|| model::referenced_files(&self.bytes));
        if references.is_empty() {
            return None;
        }
        let found = references.iter().filter_map(|uri| {
            let file = find(&resolve(&self.name, uri)?)?;
            let is_usable = matches!(AssetKind::of(&file.name), Some(AssetKind::Buffer | AssetKind::Image));
            is_usable.then(|| (uri.clone(), file.clone()))
        });
        Some(self.with_companions(found.collect()))
    }

    /// A copy of a model in which `file` takes the place of the companion of that name. None if it has no such one.
    pub fn relinked(&self, file: &Arc<Asset>) -> Option<Self> {
        if !self.companions().any(|old| old.name == file.name) {
            return None;
        }
        let mut companions = self.companions.clone();
        for old in companions.values_mut().filter(|old| old.name == file.name) {
            *old = file.clone();
        }
        Some(self.with_companions(companions))
    }

    /// The same, with the probe of `other` if that has been asked for.
    pub fn probed_as(self, other: &Self) -> Self {
        Self { probe: other.probe.clone(), ..self }
    }

    pub fn companions(&self) -> impl Iterator<Item = &Arc<Asset>> {
        self.companions.values()
    }

    fn with_companions(&self, companions: Companions) -> Self {
        let add = |hash, (uri, file): (&String, &Arc<Asset>)| xxh3_64_with_seed(uri.as_bytes(), hash ^ file.hash);
        Self {
            hash: companions.iter().fold(xxh3_64(&self.bytes), add),
            companions,
            references: self.references.clone(),
            is_inspected: self.is_inspected.clone(),
            ..Self::new(self.name.clone(), self.bytes.clone())
        }
    }
}
