//! `saves/PACKAGE.json`

use super::Home;
use crate::content::Values;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use std::collections::BTreeMap;
use std::time::SystemTime;

#[derive(Default, Serialize, Deserialize)]
struct Saves {
    shelves: Values,
}

/// A change to one saved value. Null removes the key.
#[derive(Clone)]
pub struct Write {
    pub value: Json,
    /// For a record: the value that this one was made from. What another copy of Moonrail has added since is kept.
    pub base: Option<Json>,
}

/// By shelf and key.
pub type Writes = BTreeMap<(String, String), Write>;

fn file(package: &str) -> String {
    format!("saves/{package}.json")
}

pub fn package_of(shelf: &str) -> &str {
    shelf.split('/').next().unwrap_or_default()
}

/// `ours`, with the items and fields that `theirs` has added to `base`. Where both changed one value, ours wins.
fn merge(base: &Json, ours: &Json, theirs: &Json) -> Json {
    match (ours, theirs) {
        _ if theirs == base => ours.clone(),
        _ if ours == base => theirs.clone(),
        (Json::Array(ours), Json::Array(theirs)) => {
            let base = base.as_array().map(Vec::as_slice).unwrap_or_default();
            let added = theirs.iter().filter(|item| !base.contains(item) && !ours.contains(item));
            ours.iter().chain(added).cloned().collect()
        }
        (Json::Object(our_fields), Json::Object(their_fields)) => {
            let names = our_fields.keys().chain(their_fields.keys());
            let fields = names.map(|name| (name, merge(&base[name], &ours[name], &theirs[name])));
            fields.filter(|(_, value)| !value.is_null()).collect()
        }
        _ => ours.clone(),
    }
}

pub fn apply(writes: &Writes, shelves: &mut Values) {
    for ((shelf, key), write) in writes {
        let values = shelves.entry(shelf.clone()).or_default();
        let value = match (&write.base, values.get(key)) {
            (Some(base), Some(theirs)) => merge(base, &write.value, theirs),
            _ => write.value.clone(),
        };
        if value.is_null() {
            values.remove(key);
        } else {
            values.insert(key.clone(), value);
        }
    }
}

impl Home {
    /// A package's data, and its records with each set of mods.
    pub fn saved(&self, package: &str, warnings: &mut Vec<String>) -> Values {
        let mut shelves = self.read::<Saves>(&file(package), warnings).shelves;
        shelves.retain(|name, _| package_of(name) == package);
        shelves
    }

    pub(super) fn write_saved(&self, package: &str, writes: &Writes, warnings: &mut Vec<String>) -> Result<(), String> {
        self.update(&file(package), warnings, |saves: &mut Saves| apply(writes, &mut saves.shelves))
    }

    /// All its shelves, or none if the file is unusable. Nothing is set aside and no warning is given.
    pub(super) fn peek_at_saved(&self, package: &str) -> Values {
        Self { writable: false, ..self.clone() }.read::<Saves>(&file(package), &mut Vec::new()).shelves
    }

    /// It changes when the file does.
    pub(super) fn saved_stamp(&self, package: &str) -> Option<(SystemTime, u64)> {
        let metadata = self.path.join(file(package)).metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    }
}
