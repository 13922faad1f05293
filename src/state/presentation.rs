//! What the player sees and hears, apart from the entities.

use crate::view::{Camera, Command, Cursor, Environment, Layer, Sound};
use std::collections::BTreeMap;

#[derive(Clone)]
pub struct Presentation {
    pub camera: Camera,
    /// As it was in the tick before, for interpolation.
    pub camera_before: Camera,
    pub environment: Environment,
    /// What the last `draw` event drew.
    pub commands: Vec<Command>,
    /// Where the next command goes.
    pub layer: Layer,
    /// Whether the `draw` event is in progress.
    pub is_drawing: bool,
    pub cursor: Cursor,
    /// The repeating sounds, by the name of their asset.
    pub loops: BTreeMap<String, Sound>,
}

impl Default for Presentation {
    fn default() -> Self {
        Self {
            camera: Camera::default(),
            camera_before: Camera::default(),
            environment: Environment::default(),
            commands: Vec::new(),
            layer: Layer::Screen,
            is_drawing: false,
            cursor: Cursor::Arrow,
            loops: BTreeMap::new(),
        }
    }
}
