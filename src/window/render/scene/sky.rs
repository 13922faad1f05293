//! The sky's shape and colours.

use super::pipelines::SkyUniforms;
use crate::mesh::Mesh;
use crate::view::{Environment, Sky};
use crate::window::render::primitives::{ProfilePoint, lathe};
use glam::Mat4;

/// In degrees. They are closest where the colour changes fastest.
const LATITUDES: [f32; 16] = [-90., -45., 0., 3., 6., 9., 12., 15., 19., 24., 30., 37., 45., 56., 72., 90.];
const SIDES: usize = 24;

pub fn dome() -> Mesh {
    lathe(&[&LATITUDES.map(|degrees| ProfilePoint::on_sphere(degrees.to_radians()))], SIDES)
}

/// With no sky, the dome has the background's colour.
pub fn uniforms(world_to_clip: Mat4, environment: &Environment) -> SkyUniforms {
    let background = environment.background;
    let plain = Sky { horizon: background, middle: Some(background), zenith: background, stars: 0.0 };
    let sky = environment.sky.unwrap_or(plain);
    let middle = sky.middle.unwrap_or(sky.horizon.mix(sky.zenith, 0.45));
    SkyUniforms {
        world_to_clip,
        horizon: sky.horizon.to_floats().into(),
        middle: middle.to_floats().into(),
        zenith: sky.zenith.to_floats().into(),
    }
}
