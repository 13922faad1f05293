//! `particles`

use super::assets::ImageFile;
use super::*;
use crate::color::Color;
use crate::view::Particles;
use glam::{Vec2, Vec3};

const MAX_BURSTS: usize = 10_000;

/// One number for every axis, or a vector.
struct PerAxis(Vec3);

from_lua!(PerAxis, "number|Point", |value, state| match value.number() {
    Some(_) => f32::from_lua(value, state).map(|all| Self(Vec3::splat(all))),
    None => Vec3::from_lua(value, state).map(Self),
});

impl From<PerAxis> for Vec3 {
    fn from(amounts: PerAxis) -> Self {
        amounts.0
    }
}

options! {
    /// Describes a burst or a stream of particles that face the camera.
    impl Particles for Particles {
        /// How many there are in a burst or, for an entity's `emitter`, in each second; 10 by default.
        count: Amount,
        /// Where they appear, in metres; zero by default. In 2D, z decides what they are drawn in front of.
        position: Vec3,
        /// How far from `position` they may appear along each axis, in metres; 0 by default.
        area: PerAxis,
        /// Their velocity at the start, in metres a second; zero by default.
        velocity: Vec3,
        /// The most that is added at random to each one's velocity along each axis, in metres a second; 1 by default.
        spread: PerAxis,
        /// Their acceleration, in m/s²; zero by default. The world's gravity does not act on them.
        acceleration: Vec3,
        /// How quickly they slow down, per second, as for a `Body`; 0 by default.
        drag: Amount,
        /// The longest that one lives, in seconds; 1 by default. Each lives for 70% to 100% of it.
        life: Positive,
        /// Their diameter at the start, in metres; 0.3 by default.
        size: Amount,
        /// Their diameter at the end of their life, in metres; the same as `size` by default.
        end_size: Amount,
        /// Their colour at the start; white by default.
        color: Color,
        /// Their colour at the end of their life. By default they fade out.
        end_color: Color,
        /// Draws each as a streak, whose length is the distance that it travels in this many seconds; 0 by default.
        stretch: Amount,
        /// Adds their colour to what is behind them, as light does; false by default.
        additive: bool,
        /// A PNG or JPEG file to draw each with, as a square. With `stretch`, its top leads the way. By default they
        /// are round and soft.
        image: ImageFile,
        /// Makes the image a sprite sheet with this many columns (x) and rows (y). Each particle shows all the cells in
        /// turn over its life.
        grid: Vec2,
        /// Draws the image's pixels as sharp squares, with no smoothing; false by default.
        pixelated: bool,
    }
}

module! {
    /// Sparks, smoke and dust. Particles are only drawn: they touch nothing, and scripts cannot read them. They slow
    /// down and pause with `world.set_speed`. For a steady stream, give an entity an `emitter`.
    ///
    /// ```lua
    /// timer.every(1, function()
    ///   particles.emit({ count = 40, position = vec(0, 2), spread = 6, color = "#ffcf70", additive = true })
    /// end)
    /// ```
    PARTICLES = "particles" {
        /// Makes one burst of particles.
        play emit([effects], particles: Particles) -> () {
            if effects.particles.len() == MAX_BURSTS {
                return Err(format!("past the limit of {MAX_BURSTS} calls a tick"));
            }
            effects.particles.push(particles);
            Ok(())
        }
    }
}
