//! `settings.json`

use super::Home;
use crate::content::Values;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

const FILE: &str = "settings.json";

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    #[default]
    Auto,
    Low,
    Medium,
    High,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub volume: f32,
    pub fullscreen: bool,
    pub quality: Quality,
    pub reduced_motion: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { volume: 0.8, fullscreen: false, quality: Quality::Auto, reduced_motion: false }
    }
}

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

impl Home {
    pub fn choices(&self, told: &mut Vec<String>) -> Choices {
        self.read(FILE, told)
    }

    pub fn change_choices(&self, told: &mut Vec<String>, change: impl FnOnce(&mut Choices)) -> Result<(), String> {
        self.update(FILE, told, change)
    }
}
