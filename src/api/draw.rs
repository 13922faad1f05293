//! `draw`

use super::assets::{FontFile, ImageFile};
use super::shapes::{MAX_POLYGON_POINTS, sprite};
use super::*;
use crate::color::Color;
use crate::state::Presentation;
use crate::view::{Align, Command, Fill, Item, Layer, Rect, Text, text};
use glam::Vec2;
use std::borrow::Cow;

choices!(Align, "alignment" { "left" => Left, "center" => Center, "right" => Right });

options! {
    impl FillStyle for Fill {
        /// The colour at the bottom of a rectangle or a polygon, or at the rim of a circle.
        fade: Color,
        /// Draws only a border of this width.
        outline: Positive,
        /// Rounds a rectangle's corners.
        radius: Amount,
        /// Adds to what is behind it, like light.
        additive: bool,
    }
}

options! {
    struct TextStyle {
        /// 24 by default. A line is 1.25 times as high.
        size: Positive,
        color: Color,
        /// Which side of the text is at `x`; `"left"` by default.
        align: Align,
        /// A TTF or OTF file. The built-in font has Latin, modern Greek and Cyrillic.
        font: FontFile,
        /// Breaks lines at this width.
        wrap: Positive,
    }
}

options! {
    struct ImageStyle {
        /// By default, its pixels. A negative side mirrors it.
        size: Vec2,
        angle: f32,
        color: Color,
        /// The columns and rows of a sprite sheet.
        grid: Vec2,
        /// The sheet's cell, from 1.
        frame: Count,
        pixelated: bool,
    }
}

fn add(
    presentation: &mut Presentation,
    quotas: &mut Quotas,
    item: Item,
    letters_and_points: usize,
) -> Result<(), String> {
    if !presentation.is_drawing {
        return Err("drawing belongs in a handler of the \"draw\" event".into());
    }
    quotas.charge_command(letters_and_points)?;
    presentation.commands.push(Command { layer: presentation.layer, item });
    Ok(())
}

fn styled_text(text: Cow<str>, position: Vec2, style: Option<TextStyle>) -> Result<Text, String> {
    if text.len() > Quotas::MAX_LETTERS_AND_POINTS {
        return Err(format!("text: past the limit of {} bytes", Quotas::MAX_LETTERS_AND_POINTS));
    }
    let style = style.unwrap_or_default();
    Ok(Text {
        text: text.into(),
        position,
        size: style.size.map_or(24.0, f32::from),
        color: style.color.unwrap_or_default(),
        align: style.align.unwrap_or_default(),
        font: style.font.map(|font| font.0),
        wrap: style.wrap.map(f32::from),
    })
}

/// A negative side extends the other way from `x` or `y`.
fn rectangle(x: f32, y: f32, width: f32, height: f32) -> Rect {
    let corner = Vec2::new(x + width.min(0.0), y + height.min(0.0));
    Rect { corner, size: Vec2::new(width, height).abs() }
}

fn fill(color: Color, style: Option<Fill>) -> Fill {
    Fill { color, ..style.unwrap_or_default() }
}

module! {
    /// Immediate drawing, for the `draw` event: HUDs, menus and sketches. Each handler starts on the canvas, which
    /// has its origin at the top left, y down, and at least 1280 by 720 units in any window.
    MODULE = "draw" {
        /// The canvas's width and height.
        fn size([input]) -> (f32, f32) {
            Ok(input.canvas.into())
        }

        /// Draws what follows on the canvas, in front of everything.
        play on_screen([presentation]) -> () {
            presentation.layer = Layer::Screen;
            Ok(())
        }

        /// 2D: draws what follows on the canvas, behind the world.
        play on_backdrop([presentation]) -> () {
            presentation.layer = Layer::Backdrop;
            Ok(())
        }

        /// 2D: draws what follows in the world, in metres with y up, among the entities at `z`.
        play in_world([presentation], z: f32) -> () {
            presentation.layer = Layer::World(z);
            Ok(())
        }

        /// `x` and `y` are its lowest.
        play rect([presentation, quotas], x: f32, y: f32, width: f32, height: f32, color: Color, style: Option<Fill>) -> () {
            let item = Item::Rect(rectangle(x, y, width, height), fill(color, style));
            add(presentation, quotas, item, 0)
        }

        play circle([presentation, quotas], x: f32, y: f32, radius: Amount, color: Color, style: Option<Fill>) -> () {
            let item = Item::Circle { center: Vec2::new(x, y), radius: radius.0, fill: fill(color, style) };
            add(presentation, quotas, item, 0)
        }

        play line([presentation, quotas], x1: f32, y1: f32, x2: f32, y2: f32, color: Color, width: Amount) -> () {
            let item = Item::Line { from: Vec2::new(x1, y1), to: Vec2::new(x2, y2), width: width.0, color };
            add(presentation, quotas, item, 0)
        }

        /// It may be concave.
        play polygon([presentation, quotas], points: Vec<Vec2>, color: Color, style: Option<Fill>) -> () {
            let count = points.len();
            if !(3..=MAX_POLYGON_POINTS).contains(&count) {
                return Err(format!("points: expected 3 to {MAX_POLYGON_POINTS} of them, got {count}"));
            }
            add(presentation, quotas, Item::Polygon(points, fill(color, style)), count)
        }

        /// Centred on `x` and `y`.
        play image([presentation, quotas], image: ImageFile, x: f32, y: f32, style: Option<ImageStyle>) -> () {
            let style = style.unwrap_or_default();
            let pixels = image.size();
            let sprite = sprite(image, style.grid, style.frame, style.pixelated);
            let item = Item::Image {
                center: Vec2::new(x, y),
                size: style.size.unwrap_or(pixels / sprite.grid.as_vec2()),
                angle: style.angle.unwrap_or_default(),
                color: style.color.unwrap_or_default(),
                sprite,
            };
            add(presentation, quotas, item, 0)
        }

        /// Its width and height in pixels.
        fn image_size([], image: ImageFile) -> (f32, f32) {
            Ok(image.size().into())
        }

        /// `y` is the top of its first line.
        play text([presentation, quotas], text: Cow<str>, x: f32, y: f32, style: Option<TextStyle>) -> () {
            let length = text.len();
            let text = styled_text(text, Vec2::new(x, y), style)?;
            add(presentation, quotas, Item::Text(text), length)
        }

        /// The width and height that `draw.text` would cover.
        fn measure([], text: Cow<str>, style: Option<TextStyle>) -> (f32, f32) {
            let text = styled_text(text, Vec2::ZERO, style)?;
            Ok(text::measure(&text).into())
        }

        /// Limits what follows on the screen to a rectangle.
        play clip([presentation, quotas], x: f32, y: f32, width: f32, height: f32) -> () {
            add(presentation, quotas, Item::Clip(Some(rectangle(x, y, width, height))), 0)
        }

        play unclip([presentation, quotas]) -> () {
            add(presentation, quotas, Item::Clip(None), 0)
        }

        /// A colour's red, green, blue and alpha, each from 0 to 1.
        fn channels([], color: Color) -> (f32, f32, f32, f32) {
            Ok(color.to_floats().into())
        }

        /// The colour `amount` of the way from one to another.
        fn mix([], from: Color, to: Color, amount: f32) -> Color {
            Ok(from.mix(to, amount.clamp(0.0, 1.0)))
        }

        /// The colour with its alpha multiplied.
        fn alpha([], color: Color, alpha: f32) -> Color {
            Ok(color.tinted(Color::from_floats([1.0, 1.0, 1.0, alpha])))
        }
    }
}
