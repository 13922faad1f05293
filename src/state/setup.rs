//! How a run begins.

use crate::content::Values;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

/// All that sways a run apart from its files and its input.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Setup {
    pub game: String,
    pub seed: u64,
    pub level: Option<String>,
    pub loaded: Option<Loaded>,
    /// The mods that were asked for, which name the shelf for records.
    pub mods: Vec<String>,
    pub settings: Values,
    pub bindings: Values<Vec<String>>,
    /// By shelf, and then by key.
    pub saved: Values,
    pub date: String,
    pub from_menu: bool,
    pub reduced_motion: bool,
    pub catalog: Json,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Loaded {
    pub file: String,
    pub document: Json,
}

impl Setup {
    /// Where a package's data is saved, or its records with this run's mods.
    pub fn shelf(&self, package: &str, records: bool) -> String {
        super::shelf(package, records.then_some(&self.mods))
    }
}

impl Loaded {
    /// What scripts call its file. Where that lies on this machine is no part of a run.
    pub fn name(&self) -> &str {
        self.file.rsplit(['/', '\\']).next().unwrap_or_default()
    }
}
