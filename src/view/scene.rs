//! The camera, the light and the sky.

use crate::color::Color;
use glam::{Mat4, Quat, Vec2, Vec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub position: Vec3,
    /// 3D: the point that it looks at, with y up.
    pub target: Vec3,
    /// Radians, counter-clockwise about the line of sight.
    pub roll: f32,
    /// 3D: the vertical field of view, in radians.
    pub fov: f32,
    /// 2D: the metres that fit from the top of the canvas to the bottom.
    pub height: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { position: Vec3::new(0.0, 0.0, 20.0), target: Vec3::ZERO, roll: 0.0, fov: 1.0, height: 20.0 }
    }
}

impl Camera {
    pub const NEAR: f32 = 0.3;
    pub const FAR: f32 = 8000.0;

    pub fn mix(&self, other: &Self, amount: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * amount;
        Self {
            position: self.position.lerp(other.position, amount),
            target: self.target.lerp(other.target, amount),
            roll: mix(self.roll, other.roll),
            fov: mix(self.fov, other.fov),
            height: mix(self.height, other.height),
        }
    }

    /// From world space to OpenGL's clip space.
    pub fn matrix(&self, three_dimensional: bool, canvas: Vec2) -> Mat4 {
        let aspect = canvas.x / canvas.y;
        let roll = Mat4::from_quat(Quat::from_rotation_z(-self.roll));
        if !three_dimensional {
            let scale = Vec3::new(2.0 / aspect, 2.0, 0.0) / self.height + Vec3::Z;
            return Mat4::from_scale(scale) * roll * Mat4::from_translation(-self.position.with_z(0.0));
        }
        let forward = (self.target - self.position).normalize_or(Vec3::NEG_Z);
        let up = if forward.y.abs() > 0.9999 { Vec3::NEG_Z } else { Vec3::Y };
        glam::camera::rh::proj::opengl::perspective(self.fov, aspect, Self::NEAR, Self::FAR)
            * roll
            * glam::camera::rh::view::look_to_mat4(self.position, forward, up)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Environment {
    pub background: Color,
    pub ambient: Color,
    pub sun: Sun,
    pub sky: Option<Sky>,
    pub fog: Option<Fog>,
    pub shadows: Option<Shadows>,
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            background: Color([18, 20, 32, 255]),
            ambient: Color([105, 110, 130, 255]),
            sun: Sun::default(),
            sky: None,
            fog: None,
            shadows: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// The direction in which the light travels. It need not be normalised.
    pub direction: Vec3,
    pub color: Color,
}

impl Default for Sun {
    fn default() -> Self {
        Self { direction: Vec3::new(-0.4, -1.0, -0.5), color: Color([200, 190, 170, 255]) }
    }
}

/// A gradient at infinity. Below the horizon it keeps the horizon's colour.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sky {
    pub zenith: Color,
    /// The colour about 12 degrees up; by default, what lies between the other two.
    pub middle: Option<Color>,
    pub horizon: Color,
    /// The brightness of the stars, from 0 to 1.
    pub stars: f32,
}

/// Grows with distance from the camera, from none at `near` to full at `far`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fog {
    pub color: Color,
    pub near: f32,
    pub far: f32,
}

/// The sun's shadows. They fall on everything, unless a `height` or a `color` asks for flat ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadows {
    /// From the camera, in metres. Beyond it nothing is shadowed.
    pub distance: f32,
    pub height: Option<f32>,
    pub color: Option<Color>,
}

/// Shadows that lie on level ground.
#[derive(Clone, Copy)]
pub struct FlatShadows {
    /// The ground's y.
    pub height: f32,
    /// Its alpha is the shadows' strength.
    pub color: Color,
}

impl Default for Shadows {
    fn default() -> Self {
        Self { distance: 60.0, height: None, color: None }
    }
}

impl Shadows {
    pub fn flat(&self) -> Option<FlatShadows> {
        let flat =
            FlatShadows { height: self.height.unwrap_or(0.0), color: self.color.unwrap_or(Color([10, 10, 30, 110])) };
        (self.height.is_some() || self.color.is_some()).then_some(flat)
    }
}
