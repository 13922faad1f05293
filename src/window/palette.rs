//! The colours that the overlays and the tools share.

use crate::color::Color;

pub const PANEL: Color = Color([15, 18, 33, 251]);
/// Sunk into a panel: source, fields and graphs.
pub const WELL: Color = Color([7, 9, 18, 255]);
pub const CONTROL: Color = Color([38, 44, 70, 255]);
pub const CONTROL_HOVERED: Color = Color([58, 66, 102, 255]);
pub const TEXT: Color = Color([238, 241, 251, 255]);
pub const DIM: Color = Color([150, 158, 188, 255]);
pub const GOLD: Color = Color([255, 207, 112, 255]);
pub const RED: Color = Color([255, 118, 118, 255]);
pub const GREEN: Color = Color([116, 226, 160, 255]);
pub const BLUE: Color = Color([116, 190, 255, 255]);
pub const VIOLET: Color = Color([203, 156, 255, 255]);

pub fn faded(color: Color, opacity: f32) -> Color {
    color.tinted(Color::from_floats([1.0, 1.0, 1.0, opacity]))
}
