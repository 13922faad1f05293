//! `mod.json`

use super::File;
use crate::fault::Fault;
use crate::suggest::unknown;
use semver::{Version, VersionReq};
use serde::Deserialize;
use serde_json::{Map, Value as Json};
use std::collections::{BTreeMap, BTreeSet};

pub const MANIFEST_FILE: &str = "mod.json";

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Game,
    #[default]
    Mod,
    Library,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Manifest {
    pub id: String,
    pub version: Version,
    #[serde(default)]
    pub kind: Kind,
    pub name: Option<String>,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub depends: BTreeMap<String, VersionReq>,
    #[serde(default)]
    pub optional: BTreeMap<String, VersionReq>,
    #[serde(default)]
    pub conflicts: BTreeMap<String, VersionReq>,
    pub dimensions: Option<u8>,
    pub preview: Option<Preview>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Preview {
    #[serde(default)]
    pub settings: Map<String, Json>,
    pub level: Option<String>,
    pub load: Option<String>,
}

impl Manifest {
    /// The JSON Schema, which is also the list of valid fields.
    pub const SCHEMA: &str = include_str!("mod.schema.json");

    pub fn parse(file: &File, path: &str) -> Result<Self, Fault> {
        static FIELDS: std::sync::LazyLock<Json> = std::sync::LazyLock::new(|| {
            serde_json::from_str::<Json>(Manifest::SCHEMA).expect("the schema is JSON")["properties"].take()
        });
        let json = file.json(path)?;
        let known = || FIELDS.as_object().into_iter().flat_map(Map::keys);
        if let Some(key) = json.as_object().into_iter().flat_map(Map::keys).find(|key| FIELDS.get(key).is_none()) {
            return Err(file.fault_at_key(path, key, unknown("field", key, known())));
        }
        let manifest: Self = serde_path_to_error::deserialize(json).map_err(|error| {
            let place = error.path().to_string();
            let hint = if place == "version" { " (expected three numbers in quotes, such as \"1.0.0\")" } else { "" };
            let message = if place == "." { error.inner().to_string() } else { format!("{error}{hint}") };
            file.fault_at_key(path, place.rsplit('.').next().unwrap_or_default(), message)
        })?;
        check_id(&manifest.id).map_err(|cause| file.fault_at_key(path, "id", format!("id: {cause}")))?;
        match manifest.dimensions {
            None | Some(2 | 3) => Ok(manifest),
            Some(other) => {
                Err(file.fault_at_key(path, "dimensions", format!("dimensions: expected 2 or 3, got {other}")))
            }
        }
    }

    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.id)
    }

    pub fn may_use(&self, id: &str) -> bool {
        self.depends.contains_key(id) || self.optional.contains_key(id)
    }
}

pub fn is_manifest(name: &str) -> bool {
    name.eq_ignore_ascii_case(MANIFEST_FILE)
}

/// A package and all that it depends on, as far as `find` knows their manifests.
pub fn with_dependencies<'a>(id: &'a str, find: impl Fn(&str) -> Option<&'a Manifest>) -> BTreeSet<&'a str> {
    let (mut found, mut waiting) = (BTreeSet::new(), vec![id]);
    while let Some(id) = waiting.pop() {
        if found.insert(id) {
            waiting.extend(find(id).into_iter().flat_map(|manifest| manifest.depends.keys()).map(String::as_str));
        }
    }
    found
}

/// An id also names files in the player's folder.
pub fn check_id(id: &str) -> Result<(), String> {
    let fits = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || "_-".contains(letter);
    match (1..=64).contains(&id.len()) && id.chars().all(fits) && !id.starts_with('-') {
        true => Ok(()),
        false => Err(format!("expected 1 to 64 of a to z, 0 to 9, _ and -, got {id:?}")),
    }
}
