//! What a tick shows but scripts cannot read back, so that it never sways a run.

use super::Sprite;
use crate::asset::Asset;
use crate::color::Color;
use glam::{Vec2, Vec3};
use std::sync::Arc;

/// A burst of particles that face the camera. In 2D they keep their z, which orders drawing.
#[derive(Clone, Debug, PartialEq)]
pub struct Particles {
    pub count: f32,
    pub position: Vec3,
    /// The half-size of the box in which they appear.
    pub area: Vec3,
    pub velocity: Vec3,
    /// The most that is added at random to the velocity, along each axis.
    pub spread: Vec3,
    pub acceleration: Vec3,
    /// The rate at which they lose speed, per second.
    pub drag: f32,
    /// Seconds; each lives between 70% and 100% of it.
    pub life: f32,
    /// Diameters, in metres.
    pub size: f32,
    pub end_size: Option<f32>,
    pub color: Color,
    /// By default, `color` with no alpha.
    pub end_color: Option<Color>,
    /// Draws each as a streak, as long as the distance that it travels in this many seconds.
    pub stretch: f32,
    pub additive: bool,
    /// With none they are round and soft.
    pub image: Option<Arc<Asset>>,
    /// The image's columns and rows. Each particle shows all the cells in turn.
    pub grid: Vec2,
    pub pixelated: bool,
}

impl Particles {
    pub fn sprite(&self) -> Option<Sprite> {
        Some(Sprite {
            image: self.image.clone()?,
            region: Default::default(),
            spacing: 0,
            grid: Sprite::grid_of(self.grid),
            frame: 0,
            pixelated: self.pixelated,
            repeats: false,
        })
    }
}

impl Default for Particles {
    fn default() -> Self {
        Self {
            count: 10.0,
            position: Vec3::ZERO,
            area: Vec3::ZERO,
            velocity: Vec3::ZERO,
            spread: Vec3::ONE,
            acceleration: Vec3::ZERO,
            drag: 0.0,
            life: 1.0,
            size: 0.3,
            end_size: None,
            color: Color::WHITE,
            end_color: None,
            stretch: 0.0,
            additive: false,
            image: None,
            grid: Vec2::ONE,
            pixelated: false,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Cursor {
    #[default]
    Arrow,
    Hand,
    Crosshair,
    Hidden,
    /// Hidden, and kept in the window.
    Locked,
}
