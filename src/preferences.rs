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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub volume: f32,
    /// Shares of `volume`.
    pub music_volume: f32,
    pub effects_volume: f32,
    pub fullscreen: bool,
    pub quality: Quality,
    pub reduced_motion: bool,
    /// A language's code, or `auto` for the system's.
    pub language: String,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            volume: 0.8,
            music_volume: 1.0,
            effects_volume: 1.0,
            fullscreen: false,
            quality: Quality::Auto,
            reduced_motion: false,
            language: "auto".into(),
        }
    }
}
