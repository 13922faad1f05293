//! Canvases, as scripts describe and name them.

use super::*;
use crate::color::Color;
use crate::view::Environment;
use glam::{UVec2, Vec2};

const MAX_SIDE: f32 = 2048.0;
const LONGEST_NAME: usize = 64;

options! {
    /// Options for `draw.new_canvas`.
    struct CanvasOptions {
        /// Its width and height in pixels, each from 1 to 2048; 256 by 256 by default.
        size: Vec2,
        /// What it shows where nothing is drawn; clear by default. A camera's view covers it.
        background: Color,
        /// The settings under which its camera sees the world, as for `scene.set`. By default they are the scene's own.
        scene: Environment,
    }
}

impl CanvasOptions {
    pub fn checked_size(&self) -> Result<UVec2, String> {
        let size = self.size.unwrap_or(Vec2::splat(256.0));
        if size.min_element() < 1.0 || size.max_element() > MAX_SIDE || size != size.round() {
            return Err(format!("size: expected whole pixels from 1 to {MAX_SIDE}, got {} by {}", size.x, size.y));
        }
        Ok(size.as_uvec2())
    }
}

pub fn check_name(name: &str) -> Result<(), String> {
    if name.len() > LONGEST_NAME { Err(format!("name: past the limit of {LONGEST_NAME} bytes")) } else { Ok(()) }
}

/// Its place among the run's canvases.
#[derive(Clone, Copy)]
pub struct CanvasIndex(pub usize);

from_lua!(CanvasIndex, "string", |value, state| {
    let name = <&str>::from_lua(value, state)?;
    Ok(Self(state.presentation.canvases.index_of(name)?))
});
