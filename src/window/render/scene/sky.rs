//! The sky's shape and colours.

use crate::view::{Environment, Mesh};
use crate::window::render::primitives::{Ring, lathe};
use glam::Vec4;

/// In degrees. They are closest where the colour changes fastest.
const LATITUDES: [f32; 16] = [-90., -45., 0., 3., 6., 9., 12., 15., 19., 24., 30., 37., 45., 56., 72., 90.];
const SIDES: usize = 24;

pub fn dome() -> Mesh {
    lathe(&[&LATITUDES.map(|degrees| Ring::on_sphere(degrees.to_radians()))], SIDES)
}

/// The horizon, the middle and the zenith.
pub fn colors(environment: &Environment) -> [Vec4; 3] {
    let colors = environment.sky.map_or([environment.background; 3], |sky| {
        [sky.horizon, sky.middle.unwrap_or(sky.horizon.mix(sky.zenith, 0.45)), sky.zenith]
    });
    colors.map(|color| color.to_floats().into())
}
