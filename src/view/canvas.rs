//! Images that a game draws on, or shows a second camera's view on.

use super::{Camera, Command, Environment};
use crate::asset::Asset;
use crate::color::Color;
use glam::{UVec2, Vec2};
use std::sync::Arc;

/// It holds commands and no pixels, so it goes back in time with the run.
#[derive(Clone, Debug)]
pub struct Canvas {
    /// What looks and commands show it by.
    pub image: Arc<Asset>,
    /// In pixels.
    pub size: UVec2,
    pub background: Color,
    /// In place of the scene's, for its camera.
    pub environment: Option<Environment>,
    pub camera: Option<SecondCamera>,
    /// Those of the last tick that drew on it, in `Layer::Screen`.
    pub commands: Arc<[Command]>,
}

#[derive(Clone, Copy, Debug)]
pub struct SecondCamera {
    /// In the tick before.
    pub before: Camera,
    pub now: Camera,
}

/// The size in canvas units of a game with a fixed resolution: its shape, and at least `CANVAS`.
pub fn fixed_canvas(resolution: UVec2) -> Vec2 {
    let resolution = resolution.as_vec2();
    (resolution * (super::CANVAS / resolution).max_element()).round()
}
