//! `draw`

use super::assets::{FontFile, ImageFile};
use super::canvases::{CanvasIndex, CanvasOptions, check_name};
use super::shading::Shading;
use super::shapes::MAX_POLYGON_POINTS;
use super::sprites::{Sheet, Source, Spacing, nine_slices};
use super::*;
use crate::color::Color;
use crate::input::Input;
use crate::state::Presentation;
use crate::view::{Align, Command, Fill, Item, Layer, Rect, Text, text};
use glam::{Affine2, Vec2};
use std::borrow::Cow;

const NOT_DRAWING: &str = "drawing belongs in a handler of the \"draw\" event";
const MAX_TRANSFORMS: usize = 64;
/// Its uniforms take about as much memory as this many points.
const LETTERS_FOR_A_SHADER: usize = 25;

choices!(Align, "alignment" { "left" => Left, "center" => Center, "right" => Right });

options! {
    /// Options for a rectangle, a circle or a polygon.
    impl FillStyle for Fill {
        /// Makes a gradient that ends in this colour: at the bottom of a rectangle or a polygon, or at the rim of a
        /// circle. None by default.
        fade: Color,
        /// Draws only a border of this width, inside the edge. By default the shape is filled.
        outline: Positive,
        /// Rounds a rectangle's corners with this radius; 0 by default.
        radius: Amount,
        /// Adds its colour to what is behind it, as light does; false by default.
        additive: bool,
    }
}

options! {
    /// Options for `draw.text` and `draw.measure`.
    struct TextStyle {
        /// The font size, in the units of the drawing; 24 by default. A line is 1.25 times as high.
        size: Positive,
        /// The text's colour; white by default.
        color: Color,
        /// Whether `x` is the text's left end (the default), its middle or its right end.
        align: Align,
        /// A TTF or OTF file. By default it is the built-in font, which has Latin, modern Greek and Cyrillic letters.
        /// Characters that it lacks come from the built-in font, and then from packages' `fallback_fonts`.
        font: FontFile,
        /// Breaks lines that would be wider than this. By default only `"\n"` breaks a line.
        wrap: Positive,
    }
}

options! {
    /// Options for `draw.image`.
    struct ImageStyle {
        /// The width and height to draw it at. By default each pixel is one unit. A negative width or height mirrors
        /// it.
        size: Vec2,
        /// Turns it about its centre, in radians: clockwise on the canvas, and counter-clockwise in the world. 0 by
        /// default.
        angle: f32,
        /// Multiplies its colours; white by default.
        color: Color,
        /// Turns its colours toward white, from 0 (the default) to 1.
        flash: Fraction,
        /// The part of the image to use, as `{x, y, width, height}` in pixels from its top left; all of it by default.
        source: Source,
        /// The pixels between the cells of a sheet; 0 by default.
        spacing: Spacing,
        /// Makes the image a sprite sheet with this many columns (x) and rows (y); 1 by 1 by default.
        grid: Vec2,
        /// Which cell of the sheet to show, counted along the rows from the top left; 1 by default.
        frame: Count,
        /// Draws its pixels as sharp squares, with no smoothing; false by default.
        pixelated: bool,
    }
}

options! {
    /// Options for `draw.panel`.
    struct PanelStyle {
        /// How many pixels at the image's edges keep their size: one number, or one for the left and right and one for
        /// the top and bottom. By default it is a third of the image.
        border: Extent,
        /// The units that each pixel of the border takes; 1 by default.
        scale: Positive,
        /// Multiplies its colours; white by default.
        color: Color,
        /// The part of the image to use, as `{x, y, width, height}` in pixels from its top left; all of it by default.
        source: Source,
        /// Draws its pixels as sharp squares, with no smoothing; false by default.
        pixelated: bool,
    }
}

options! {
    /// How `draw.push` places what follows: it is scaled and turned about its origin, and then moved.
    struct DrawPlacement {
        /// Where its origin goes; zero by default.
        position: Vec2,
        /// Radians: clockwise on the canvas, and counter-clockwise in the world. 0 by default.
        angle: f32,
        /// Multiplies its size; 1 by default.
        scale: Amount,
    }
}

#[inline(always)]
fn add(
    presentation: &mut Presentation,
    quotas: &mut Quotas,
    input: &Input,
    item: Item,
    letters_and_points: usize,
) -> Result<(), String> {
    if !presentation.is_drawing {
        return Err(NOT_DRAWING.into());
    }
    quotas.charge_command(letters_and_points)?;
    let command = Command { layer: presentation.layer, item };
    let canvas = match command.layer {
        Layer::Canvas(index) => presentation.canvases.all()[usize::from(index)].size.as_vec2(),
        _ => input.canvas,
    };
    quotas.charge_drawing(command.cost(canvas, &presentation.camera, presentation.transforms.last()))?;
    presentation.commands.push(command);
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
    /// Shapes, images and text that last for one tick, such as a HUD or a menu. The calls that draw work only in a
    /// handler of the `draw` event.
    ///
    /// Each handler starts out drawing on the canvas. Its origin is at the top left, and y points down. It is at least
    /// 1280 by 720 units in a window of any size. Positions and sizes are in those units, or in metres after
    /// `draw.in_world`.
    ///
    /// ```lua
    /// events.on("draw", function()
    ///   local width = draw.size()
    ///   draw.rect(0, 0, width, 60, "#00000080")
    ///   draw.text("Level 1", width / 2, 12, { size = 28, align = "center" })
    ///   draw.image("assets/ship.png", 30, 30, { size = vec(40, 40) })
    /// end)
    /// ```
    MODULE = "draw" {
        /// Returns the size of the canvas, in canvas units.
        fn size([input]) -> (f32, f32) as "number width; number height" {
            Ok(input.canvas.into())
        }

        /// Makes the calls that follow draw on the canvas, in front of everything. Each handler starts this way.
        play on_screen([presentation]) -> () {
            presentation.layer = Layer::Screen;
            Ok(())
        }

        /// 2D: makes the calls that follow draw on the canvas, but behind the world.
        play on_backdrop([presentation]) -> () {
            presentation.layer = Layer::Backdrop;
            Ok(())
        }

        /// 2D: makes the calls that follow draw in the world, in metres with y up. They cover the entities whose z is
        /// lower than `z`.
        play in_world([presentation], z: f32) -> () {
            presentation.layer = Layer::World(z);
            Ok(())
        }

        /// Makes an image to draw on or to show a second camera's view on, and returns what to use as its path. A
        /// second call with the same name changes that canvas's options.
        fn new_canvas([presentation, content], name: &str, options: Option<CanvasOptions>), lua -> String {
            check_name(name)?;
            let options = options.unwrap_or_default();
            let owner = calling_mod(lua, content).unwrap_or(content.game());
            let background = options.background.unwrap_or(Color([0; 4]));
            presentation.canvases.define(owner, name, options.checked_size()?, background, options.scene)
        }

        /// Makes the calls that follow draw on a canvas from `draw.new_canvas`, in its pixels from its top left. What
        /// this tick draws on it replaces what it had, and stays until another tick does the same.
        play on_canvas([presentation], canvas: CanvasIndex) -> () {
            if !presentation.is_drawing {
                return Err(NOT_DRAWING.into());
            }
            presentation.layer = presentation.canvases.begin_drawing(canvas.0);
            Ok(())
        }

        /// Draws a rectangle. `x` and `y` are the corner with the smallest coordinates: the top left on the canvas, and
        /// the bottom left in the world.
        play rect([presentation, quotas, input], x: f32, y: f32, width: f32, height: f32, color: Color, style: Option<Fill>) -> () {
            let item = Item::Rect(rectangle(x, y, width, height), fill(color, style));
            add(presentation, quotas, input, item, 0)
        }

        /// Draws a circle with its centre at `x` and `y`.
        play circle([presentation, quotas, input], x: f32, y: f32, radius: Amount, color: Color, style: Option<Fill>) -> () {
            let item = Item::Circle { center: Vec2::new(x, y), radius: radius.0, fill: fill(color, style) };
            add(presentation, quotas, input, item, 0)
        }

        /// Draws a straight line between two points.
        play line([presentation, quotas, input], x1: f32, y1: f32, x2: f32, y2: f32, color: Color, width: Amount) -> () {
            let item = Item::Line { from: Vec2::new(x1, y1), to: Vec2::new(x2, y2), width: width.0, color };
            add(presentation, quotas, input, item, 0)
        }

        /// Draws a polygon from 3 or more corners, given in order around it. It may be concave.
        play polygon([presentation, quotas, input], points: Vec<Vec2>, color: Color, style: Option<Fill>) -> () {
            let count = points.len();
            if !(3..=MAX_POLYGON_POINTS).contains(&count) {
                return Err(format!("points: expected 3 to {MAX_POLYGON_POINTS} of them, got {count}"));
            }
            add(presentation, quotas, input, Item::Polygon(points, fill(color, style)), count)
        }

        /// Draws a PNG or JPEG file with its centre at `x` and `y`.
        play image([presentation, quotas, input], image: ImageFile, x: f32, y: f32, style: Option<ImageStyle>) -> () {
            let style = style.unwrap_or_default();
            let ImageStyle { source, spacing, grid, frame, pixelated, .. } = style;
            let sprite = Sheet { source, spacing, grid, frame, pixelated, repeats: false }.sprite(image)?;
            let item = Item::Image {
                center: Vec2::new(x, y),
                size: style.size.unwrap_or_else(|| sprite.cell_size()),
                angle: style.angle.unwrap_or_default(),
                color: style.color.unwrap_or_default(),
                flash: style.flash.map_or(0, |flash| (flash.0 * 255.0) as u8),
                sprite,
            };
            add(presentation, quotas, input, item, 0)
        }

        /// Stretches an image over a rectangle in nine slices, so that its corners keep their size and its edges their
        /// thickness. `x` and `y` are as for `draw.rect`.
        play panel([presentation, quotas, input], image: ImageFile, x: f32, y: f32, width: f32, height: f32, style: Option<PanelStyle>) -> () {
            let PanelStyle { border, scale, color, source, pixelated } = style.unwrap_or_default();
            let whole = Sheet { source, pixelated, ..Sheet::default() }.sprite(image)?;
            let area = rectangle(x, y, width, height);
            let border = border.map(|border| border.0.truncate());
            for (sprite, slice) in nine_slices(&whole, border, scale.map_or(1.0, f32::from), area.size)? {
                let mut offset = slice.center() - area.size / 2.0;
                if matches!(presentation.layer, Layer::World(_)) {
                    offset.y = -offset.y;
                }
                let color = color.unwrap_or_default();
                let item = Item::Image { sprite, center: area.center() + offset, size: slice.size, angle: 0.0, color, flash: 0 };
                add(presentation, quotas, input, item, 0)?;
            }
            Ok(())
        }

        /// Moves, turns and scales what the calls that follow draw, until `draw.pop`. It adds to any earlier
        /// `draw.push`. Each handler starts with none.
        play push([presentation, quotas, input], placement: DrawPlacement) -> () {
            if presentation.transforms.len() == MAX_TRANSFORMS {
                return Err(format!("past the limit of {MAX_TRANSFORMS} calls with no draw.pop"));
            }
            let inner = Affine2::from_scale_angle_translation(
                Vec2::splat(placement.scale.map_or(1.0, f32::from)),
                placement.angle.unwrap_or_default(),
                placement.position.unwrap_or_default(),
            );
            let transform = presentation.transforms.last().map_or(inner, |outer| *outer * inner);
            add(presentation, quotas, input, Item::Transform(transform), 0)?;
            presentation.transforms.push(transform);
            Ok(())
        }

        /// Ends the effect of the latest `draw.push`.
        play pop([presentation, quotas, input]) -> () {
            presentation.transforms.pop().ok_or("there is no draw.push to end")?;
            let outer = presentation.transforms.last().copied().unwrap_or_default();
            add(presentation, quotas, input, Item::Transform(outer), 0)
        }

        /// Makes the calls that follow draw through a shader, or with nil as usual. Each handler starts with none.
        /// `shader` is a GLSL file's path, or a table of the path and the shader's uniforms, as in
        /// `{ file = "assets/wave.glsl", height = 4 }`.
        play shader([presentation, quotas, input], shader: Option<Shading>) -> () {
            presentation.has_shader = shader.is_some();
            add(presentation, quotas, input, Item::Shader(shader.map(|shader| shader.0)), LETTERS_FOR_A_SHADER)
        }

        /// Runs a shader over all that is behind the calls that follow: the world, and what has been drawn so far.
        /// Effects chain in the order of their calls. `shader` is as for `draw.shader`.
        play effect([presentation, quotas, input], shader: Shading) -> () {
            add(presentation, quotas, input, Item::Effect(shader.0), LETTERS_FOR_A_SHADER)
        }

        /// Returns the size of an image file, in pixels.
        fn image_size([], image: ImageFile) -> (f32, f32) as "number width; number height" {
            Ok(image.size().into())
        }

        /// Draws text. `y` is the top of its first line, and `x` is its left end unless `align` says otherwise.
        play text([presentation, quotas, input], text: Cow<str>, x: f32, y: f32, style: Option<TextStyle>) -> () {
            let length = text.len();
            let text = styled_text(text, Vec2::new(x, y), style)?;
            add(presentation, quotas, input, Item::Text(text), length)
        }

        /// Returns the size that `draw.text` would give the text, and draws nothing.
        fn measure([content], text: Cow<str>, style: Option<TextStyle>) -> (f32, f32) as "number width; number height" {
            let text = styled_text(text, Vec2::ZERO, style)?;
            Ok(text::measure(&text, &content.fallback_fonts).into())
        }

        /// Hides whatever the calls that follow draw outside this rectangle, until `draw.unclip`. The screen, the
        /// backdrop and the world each have a clip of their own. A rectangle that is turned clips to the upright box
        /// around it.
        play clip([presentation, quotas, input], x: f32, y: f32, width: f32, height: f32) -> () {
            add(presentation, quotas, input, Item::Clip(Some(rectangle(x, y, width, height))), 0)
        }

        /// Ends the effect of `draw.clip`.
        play unclip([presentation, quotas, input]) -> () {
            add(presentation, quotas, input, Item::Clip(None), 0)
        }

        /// Splits a colour into its four channels, each from 0 to 1.
        fn channels([], color: Color) -> (f32, f32, f32, f32) as "number red; number green; number blue; number alpha" {
            Ok(color.to_floats().into())
        }

        /// Returns a blend of two colours. An `amount` of 0 gives `from`, and 1 gives `to`.
        fn mix([], from: Color, to: Color, amount: f32) -> Color {
            Ok(from.mix(to, amount.clamp(0.0, 1.0)))
        }

        /// Returns the colour with its opacity multiplied by `alpha`, which is from 0 to 1.
        fn alpha([], color: Color, alpha: f32) -> Color {
            Ok(color.tinted(Color::from_floats([1.0, 1.0, 1.0, alpha])))
        }
    }
}
