//! How the camera hears a sound that has a place in the world.

use crate::view::{DrawList, Sound};
use glam::{Quat, Vec3};

/// A sound is never in one ear alone.
const WIDEST_PAN: f32 = 0.8;
/// In metres. A sound that is nearer than this in 3D moves to the middle, so that it does not leap from ear to ear.
const NEAR: f32 = 2.0;

pub struct Listener {
    position: Vec3,
    right: Vec3,
    /// Half of the view's width in 2D, where sounds pan by their place on the screen.
    half_width: Option<f32>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Heard {
    pub volume: f32,
    pub pan: f32,
}

impl Listener {
    pub fn of(list: &DrawList) -> Self {
        let camera = list.camera;
        let forward = if list.three_dimensional { camera.target - camera.position } else { Vec3::NEG_Z };
        let forward = forward.normalize_or(Vec3::NEG_Z);
        let level_right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
        Self {
            position: camera.position,
            right: Quat::from_axis_angle(-forward, camera.roll) * level_right,
            half_width: (!list.three_dimensional).then_some(camera.height / 2.0 * list.canvas.x / list.canvas.y),
        }
    }

    pub fn hear(&self, sound: &Sound) -> Heard {
        let Some(position) = sound.position else { return Heard { volume: sound.volume, pan: sound.pan } };
        let mut offset = position - self.position;
        if self.half_width.is_some() {
            offset.z = 0.0;
        }
        let distance = offset.length();
        let nearness = (1.0 - distance / sound.range).max(0.0);
        if nearness == 0.0 {
            return Heard { volume: 0.0, pan: sound.pan };
        }
        let side = offset.dot(self.right) / self.half_width.unwrap_or(distance.max(NEAR));
        Heard {
            volume: sound.volume * nearness * nearness,
            pan: (sound.pan + WIDEST_PAN * side.clamp(-1.0, 1.0)).clamp(-1.0, 1.0),
        }
    }
}
