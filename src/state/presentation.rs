//! What the player sees and hears, apart from the entities.

use super::{Canvases, Sounds};
use crate::view::{Camera, Command, Cursor, Environment, Item, Layer};
use glam::Affine2;

#[derive(Clone)]
pub struct Presentation {
    pub camera: Camera,
    /// As it was in the tick before, for interpolation.
    pub camera_before: Camera,
    pub environment: Environment,
    /// What the last `draw` event drew.
    pub commands: Vec<Command>,
    pub canvases: Canvases,
    /// Where the next command goes.
    pub layer: Layer,
    /// The stack of `draw.push`. Each includes those before it.
    pub transforms: Vec<Affine2>,
    /// Whether `draw.shader` is in effect.
    pub has_shader: bool,
    /// Whether the `draw` event is in progress.
    pub is_drawing: bool,
    pub cursor: Cursor,
    /// Whether a script has asked for typed text in this tick.
    pub takes_text: bool,
    pub sounds: Sounds,
}

impl Default for Presentation {
    fn default() -> Self {
        Self {
            camera: Camera::default(),
            camera_before: Camera::default(),
            environment: Environment::default(),
            commands: Vec::new(),
            canvases: Canvases::default(),
            layer: Layer::Screen,
            transforms: Vec::new(),
            has_shader: false,
            is_drawing: false,
            cursor: Cursor::Arrow,
            takes_text: false,
            sounds: Sounds::default(),
        }
    }
}

impl Presentation {
    /// No handler draws in the way that another has left behind.
    #[inline]
    pub fn begin_handler(&mut self) {
        self.layer = Layer::Screen;
        if std::mem::take(&mut self.has_shader) {
            self.commands.push(Command { layer: self.layer, item: Item::Shader(None) });
        }
        if !self.transforms.is_empty() {
            self.transforms.clear();
            self.commands.push(Command { layer: self.layer, item: Item::Transform(Affine2::IDENTITY) });
        }
    }
}
