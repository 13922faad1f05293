//! `sound` and `particles`

use super::assets::SoundFile;
use super::*;
use crate::color::Color;
use crate::view::{MAX_LOOPS, Particles, Sound};
use glam::Vec3;

const MAX_SOUNDS: usize = 1_000;
const MAX_BURSTS: usize = 10_000;

options! {
    struct SoundStyle {
        /// 1 by default.
        volume: Rate,
        /// 1 by default; 2 is an octave up.
        pitch: Rate,
        /// From -1 (left) to 1 (right).
        pan: f32,
    }
}

fn styled_sound(file: SoundFile, style: Option<SoundStyle>) -> Sound {
    let style = style.unwrap_or_default();
    Sound {
        asset: file.0,
        volume: style.volume.map_or(1.0, f32::from),
        pitch: style.pitch.map_or(1.0, f32::from).max(0.01),
        pan: style.pan.unwrap_or_default().clamp(-1.0, 1.0),
    }
}

module! {
    /// Sounds and music, from WAV, Ogg Vorbis, MP3 or FLAC files. A machine with no sound device plays in silence.
    SOUND = "sound" {
        play play([effects], file: SoundFile, style: Option<SoundStyle>) -> () {
            if effects.sounds.len() == MAX_SOUNDS {
                return Err(format!("past the limit of {MAX_SOUNDS} sounds a tick"));
            }
            effects.sounds.push(styled_sound(file, style));
            Ok(())
        }

        /// Repeats a sound until `sound.stop`. Calling it again changes the style and does not restart the sound.
        play repeating([presentation], file: SoundFile, style: Option<SoundStyle>) -> () {
            let name = file.0.name.clone();
            if presentation.loops.len() == MAX_LOOPS && !presentation.loops.contains_key(&name) {
                return Err(format!("past the limit of {MAX_LOOPS} repeating sounds"));
            }
            presentation.loops.insert(name, styled_sound(file, style));
            Ok(())
        }

        play stop([presentation], file: SoundFile) -> () {
            presentation.loops.remove(&file.0.name);
            Ok(())
        }
    }
}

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
    /// Round, soft particles that face the camera.
    impl Particles for Particles {
        /// 10 by default.
        count: Amount,
        /// In 2D its z orders drawing.
        position: Vec3,
        /// The half-size of the box in which they appear.
        area: PerAxis,
        velocity: Vec3,
        /// The most that is added at random to the velocity along each axis; 1 by default.
        spread: PerAxis,
        acceleration: Vec3,
        /// The rate at which they lose speed, per second.
        drag: Amount,
        /// Seconds; 1 by default.
        life: Positive,
        /// Their diameter; 0.3 by default.
        size: Amount,
        end_size: Amount,
        color: Color,
        /// By default they fade out.
        end_color: Color,
        /// Draws each as a streak, as long as the way that it travels in this many seconds.
        stretch: Amount,
        additive: bool,
    }
}

module! {
    /// Particles are for the eye only, and follow the world's speed. For a steady stream give an entity an `emitter`.
    PARTICLES = "particles" {
        play emit([effects], particles: Particles) -> () {
            if effects.particles.len() == MAX_BURSTS {
                return Err(format!("past the limit of {MAX_BURSTS} calls a tick"));
            }
            effects.particles.push(particles);
            Ok(())
        }
    }
}
