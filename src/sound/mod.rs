//! Makes heard what the state says is playing. kira mixes, and miniaudio decodes and has the device.

mod clips;
mod device;
mod listener;
mod mixer;

pub use device::Speakers;
pub use mixer::{Mixer, OUTPUT_RATE, Output};

use crate::preferences::Preferences;
use crate::state::State;
use crate::view::Sound;
use listener::Listener;

/// What there is to hear in one frame.
pub struct Scene {
    /// It changes with each new run.
    pub run: u64,
    pub is_paused: bool,
    /// Since the last scene. Some may have ended already, or be of the run before.
    pub started: Vec<Sound>,
    tick: u64,
    playing: Vec<Sound>,
    listener: Listener,
    music_volume: f32,
    effects_volume: f32,
}

impl Scene {
    pub fn of(state: &State, preferences: &Preferences) -> Self {
        let volume_of = |part: f32| preferences.volume.clamp(0.0, 1.0) * part.clamp(0.0, 1.0);
        Self {
            run: 0,
            is_paused: false,
            started: Vec::new(),
            tick: state.simulation.tick,
            playing: state.presentation.sounds.iter().cloned().collect(),
            listener: Listener::of(&state.draw_list()),
            music_volume: volume_of(preferences.music_volume),
            effects_volume: volume_of(preferences.effects_volume),
        }
    }
}
