//! The player's preferences that hold in every game.

use serde::{Deserialize, Serialize};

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
