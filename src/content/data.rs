//! The packages' data files, with their patches.

use super::{Package, file_key};
use crate::fault::Fault;
use crate::file::File;
use serde_json::Value as Json;
use std::collections::BTreeMap;
use std::sync::Arc;

/// By name. Each is well-formed JSON.
pub type DataFiles = BTreeMap<String, Arc<File>>;

/// It stays text, which is far smaller than its values, until scripts get it.
#[derive(Debug, Default)]
pub struct Data {
    /// By id.
    pub packages: BTreeMap<String, DataFiles>,
    /// For each patched value, such as `game.track.speed`, the patch that set it last.
    pub patched: BTreeMap<String, PatchedValue>,
}

#[derive(Debug)]
pub struct PatchedValue {
    /// The id of the package with the patch.
    pub by: String,
    pub value: Json,
}

impl Data {
    pub fn add_package(&mut self, package: &Package) -> Result<(), Fault> {
        let mut files = DataFiles::new();
        for (name, file) in package.under("data/") {
            package.check_json(file)?;
            files.insert(file_key(name), file.clone());
        }
        self.packages.insert(package.id().into(), files);
        Ok(())
    }

    pub fn json(&self, package: &str, name: &str) -> Option<Json> {
        self.packages.get(package)?.get(name)?.json(name).ok()
    }
}
