//! How a run begins.

use super::Outcome;
use crate::content::Values;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

/// A script's numbers are exact up to here.
pub const MAX_SEED: u64 = (1 << 53) - 1;
/// As JSON. A ghost is in a recording's heading, which the menu reads for every replay that it lists.
pub const MAX_GHOST_BYTES: usize = 256 << 10;

/// All that sways a run apart from its files and its input.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Setup {
    pub game: String,
    pub seed: u64,
    pub level: Option<String>,
    pub loaded: Option<Loaded>,
    /// The mods that were asked for.
    pub mods: Vec<String>,
    /// Those of them that leave records alone. The others name the shelf for records.
    #[serde(default)]
    pub harmless_mods: Vec<String>,
    /// With none, texts are in English.
    #[serde(default)]
    pub language: Option<String>,
    pub settings: Values,
    pub bindings: Values<Vec<String>>,
    /// By shelf, and then by key.
    pub saved: Values,
    pub date: String,
    pub from_menu: bool,
    pub reduced_motion: bool,
    pub catalog: Json,
    #[serde(default)]
    pub rival: Option<Rival>,
    /// Where the pointer is before the first input that moves it.
    #[serde(default = "off_the_canvas")]
    pub pointer: Vec2,
    /// For the recordings of 0.1.0, whose physics had no `corrections`.
    #[serde(default = "in_older_recordings")]
    pub has_plain_physics: bool,
}

fn in_older_recordings() -> bool {
    true
}

/// The pointer's first place in recordings that do not name one.
fn off_the_canvas() -> Vec2 {
    Vec2::NEG_ONE
}

/// Another run, which this one races.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rival {
    pub game: String,
    pub seed: u64,
    pub level: Option<String>,
    pub date: String,
    pub mods: Vec<String>,
    pub outcome: Outcome,
    pub result: Json,
    pub ghost: Json,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Loaded {
    pub file: String,
    pub document: Json,
}

impl Setup {
    /// What scripts call the loaded document. An error that starts with it must not be taken for one in the level.
    pub fn loaded_name(&self) -> Option<String> {
        let name = self.loaded.as_ref()?.name();
        let stem = name.rsplit_once('.').map(|(stem, _)| stem);
        let is_named_like_level = stem.is_some() && stem == self.level.as_deref();
        Some(if is_named_like_level { format!("loaded/{name}") } else { name.into() })
    }

    /// Where a package's data is saved, or its records with this run's mods.
    pub fn shelf(&self, package: &str, records: bool) -> String {
        if !records {
            return super::shelf(package, None);
        }
        let counted: Vec<String> = self.mods.iter().filter(|id| !self.harmless_mods.contains(id)).cloned().collect();
        super::shelf(package, Some(&counted))
    }

    /// In 0.1.0 every mod that was on named the shelf. The records there count where this run's shelf has none.
    pub fn inherit_records(&mut self, package: &str) {
        let Some(earlier) = self.saved.get(&super::shelf(package, Some(&self.mods))).cloned() else { return };
        let records = self.saved.entry(self.shelf(package, true)).or_default();
        for (key, value) in earlier {
            records.entry(key).or_insert(value);
        }
    }
}

impl Loaded {
    /// What scripts call its file. Where that lies on this machine is no part of a run.
    pub fn name(&self) -> &str {
        self.file.rsplit(['/', '\\']).next().unwrap_or_default()
    }
}
