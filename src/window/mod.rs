//! The window: it renders the draw list and reads devices. Only this module imports macroquad.

pub mod devices;
pub mod display;
pub mod render;
