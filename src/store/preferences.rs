//! `settings.json`

use super::Home;
use crate::content::Values;
use crate::preferences::Preferences;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

const FILE: &str = "settings.json";

/// What belongs to packages that are off or gone stays, for when they return.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    pub preferences: Preferences,
    /// The mods that are on.
    pub mods: BTreeSet<String>,
    pub settings: Values,
    pub bindings: Values<Vec<String>>,
}

impl Choices {
    pub fn set_mod(&mut self, id: &str, enabled: bool) {
        if enabled {
            self.mods.insert(id.into());
        } else {
            self.mods.remove(id);
        }
    }
}

impl Home {
    pub fn choices(&self, warnings: &mut Vec<String>) -> Choices {
        self.read(FILE, warnings)
    }

    pub fn change_choices(&self, warnings: &mut Vec<String>, change: impl FnOnce(&mut Choices)) -> Result<(), String> {
        self.update(FILE, warnings, change)
    }
}
