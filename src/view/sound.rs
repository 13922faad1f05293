//! A sound as it is in one tick.

use crate::asset::Asset;
use glam::Vec3;
use std::sync::Arc;

/// Scripts know only the handle, which another run, or another future of this one, gives to another sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoundId {
    pub handle: u64,
    pub first_tick: u64,
}

#[derive(Clone, Debug)]
pub struct Sound {
    pub id: SoundId,
    pub asset: Arc<Asset>,
    pub repeats: bool,
    pub is_music: bool,
    pub volume: f32,
    pub pitch: f32,
    /// From -1 (left) to 1 (right).
    pub pan: f32,
    /// With none it is as loud everywhere.
    pub position: Option<Vec3>,
    /// The distance from the camera at which it falls silent, in metres.
    pub range: f32,
    /// Seconds of the file, through all its repeats.
    pub played: f64,
}

impl Sound {
    pub fn new(id: SoundId, asset: Arc<Asset>) -> Self {
        Self {
            id,
            asset,
            repeats: false,
            is_music: false,
            volume: 1.0,
            pitch: 1.0,
            pan: 0.0,
            position: None,
            range: 50.0,
            played: 0.0,
        }
    }
}
