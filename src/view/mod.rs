//! The draw list, as plain data. Nothing here knows Lua, rapier or a window.

mod canvas;
mod command;
mod cost;
mod effects;
mod entities;
mod look;
mod material;
mod scene;
mod sound;
pub mod text;

pub use canvas::{Canvas, SecondCamera, fixed_canvas};
pub use command::{Align, Command, Fill, Item, Layer, Rect, Text};
pub use cost::{DrawCost, MAX_DRAW_COST, steps_in_a_corner};
pub use effects::{Cursor, Particles};
pub use entities::{Appearance, Entities, Poses, VisibleEntity};
pub use look::{Light, Look, Region, Shape, Sprite};
pub use material::{Material, UniformValue};
pub use scene::{Camera, Environment, Fog, Shadows, Sky, Sun};
pub use sound::{Sound, SoundId};

use crate::asset::Asset;
use glam::{UVec2, Vec2};
use std::sync::{Arc, LazyLock};

/// The smallest canvas. A window of another shape adds width or height, so a layout for this size always fits.
pub const CANVAS: Vec2 = Vec2::new(1280.0, 720.0);

/// Everything that one tick shows.
#[derive(Clone, Copy)]
pub struct DrawList<'a> {
    pub three_dimensional: bool,
    /// The canvas's size. Its origin is at the top left and y points down.
    pub canvas: Vec2,
    /// In pixels, for a game that shows its world at a fixed resolution.
    pub resolution: Option<UVec2>,
    pub camera_before: Camera,
    pub camera: Camera,
    pub environment: &'a Environment,
    pub entities: &'a Entities,
    /// World steps per tick: 0 while the world is paused, under 1 in slow motion.
    pub speed: f32,
    /// How far the world was from `before` to `now` when this tick began.
    pub phase: f32,
    /// Since the run began, for shaders.
    pub ticks: u64,
    pub commands: &'a [Command],
    pub canvases: &'a [Canvas],
    /// For the characters that a text's font and the built-in one lack.
    pub fallback_fonts: &'a [Arc<Asset>],
}

impl<'a> DrawList<'a> {
    /// These commands and no world.
    pub fn of_commands(canvas: Vec2, commands: &'a [Command]) -> Self {
        static ENVIRONMENT: LazyLock<Environment> = LazyLock::new(Environment::default);
        static ENTITIES: LazyLock<Entities> = LazyLock::new(Entities::default);
        Self {
            three_dimensional: false,
            canvas,
            resolution: None,
            camera_before: Camera::default(),
            camera: Camera::default(),
            environment: &ENVIRONMENT,
            entities: &ENTITIES,
            speed: 1.0,
            phase: 0.0,
            ticks: 0,
            commands,
            canvases: &[],
            fallback_fonts: &[],
        }
    }

    /// How far from `before` to `now` to draw entities, in a frame that is `alpha` of the way through the tick.
    pub fn blend(&self, alpha: f32) -> f32 {
        (self.phase + alpha * self.speed.min(1.0)).min(1.0)
    }
}
