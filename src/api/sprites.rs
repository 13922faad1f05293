//! The part of an image that a look or `draw.image` shows.

use super::assets::ImageFile;
use super::*;
use crate::view::{Rect, Region, Sprite};
use glam::{U16Vec2, UVec2, Vec2};

#[derive(Clone, Copy)]
pub struct Source(Region);

from_lua!(Source, "integer[]", |value, _| region(value).map(Self));

fn region(value: Value) -> Result<Region, BadValue> {
    let bad = || expected("{x, y, width, height} in whole pixels, with a width and a height above 0", value);
    if value.kind() != crate::script::vm::Kind::Table || value.length() != 4 {
        return Err(bad());
    }
    let is_pixels = |number: &f64| number.fract() == 0.0 && (0.0..=f64::from(u16::MAX)).contains(number);
    let pixels = |place| value.item(place, |item| item.number().filter(is_pixels).map(|n| n as u16).ok_or_else(bad));
    let region = Region { corner: U16Vec2::new(pixels(1)?, pixels(2)?), size: U16Vec2::new(pixels(3)?, pixels(4)?) };
    if region.size.min_element() == 0 { Err(bad()) } else { Ok(region) }
}

#[derive(Clone, Copy)]
pub struct Spacing(u8);

from_lua!(Spacing, "integer", |value, _| {
    let pixels = value.number().filter(|number| number.fract() == 0.0 && (0.0..=255.0).contains(number));
    pixels.map(|pixels| Self(pixels as u8)).ok_or_else(|| expected("a whole number from 0 to 255", value))
});

/// The options that choose a sprite from an image.
#[derive(Default)]
pub struct Sheet {
    pub source: Option<Source>,
    pub spacing: Option<Spacing>,
    pub grid: Option<Vec2>,
    pub frame: Option<Count>,
    pub pixelated: Option<bool>,
    pub repeats: bool,
}

impl Sheet {
    #[inline(always)]
    pub fn sprite(self, image: ImageFile) -> Result<Sprite, String> {
        let sprite = Sprite {
            image: image.0,
            region: self.source.map(|source| source.0).unwrap_or_default(),
            spacing: self.spacing.map_or(0, |spacing| spacing.0),
            grid: self.grid.map_or(UVec2::ONE, Sprite::grid_of),
            frame: self.frame.map_or(0, |frame| frame.0 - 1),
            pixelated: self.pixelated == Some(true),
            repeats: self.repeats,
        };
        if self.source.is_some() || self.spacing.is_some() || self.repeats {
            check(&sprite)?;
        }
        Ok(sprite)
    }
}

fn check(sprite: &Sprite) -> Result<(), String> {
    if sprite.repeats && !sprite.is_whole_image() {
        return Err("only a whole image can repeat, not one with a source or a grid".into());
    }
    let size = sprite.image_size();
    if (sprite.region.corner.as_vec2() + sprite.region.size.as_vec2()).cmpgt(size).any() {
        return Err(format!(
            "source: it reaches outside {}, which has {} by {} pixels",
            sprite.image.name, size.x, size.y
        ));
    }
    if sprite.cell_size().min_element() <= 0.0 {
        return Err("spacing: it leaves no room for the cells".into());
    }
    Ok(())
}

/// The slices of a panel of `size`, each with its place from the panel's top left. `border` is in pixels, and `scale`
/// is the units that each of those takes.
pub fn nine_slices(
    whole: &Sprite,
    border: Option<Vec2>,
    scale: f32,
    size: Vec2,
) -> Result<Vec<(Sprite, Rect)>, String> {
    let pixels = whole.cell(0);
    let border = border.unwrap_or(pixels.size / 3.0).floor();
    if border.min_element() < 0.0 || (2.0 * border).cmpge(pixels.size).any() {
        return Err(format!(
            "border: expected 0 or more, and under half of {} by {} pixels",
            pixels.size.x, pixels.size.y
        ));
    }
    // In a small panel the corners shrink, and do not overlap.
    let drawn_border = (border * scale).min(size / 2.0);
    let slice = |border: Vec2, size: Vec2, column: usize, row: usize| {
        let cuts = [Vec2::ZERO, border, size - border, size];
        let corner = Vec2::new(cuts[column].x, cuts[row].y);
        Rect { corner, size: Vec2::new(cuts[column + 1].x, cuts[row + 1].y) - corner }
    };
    let mut slices = Vec::new();
    for row in 0..3 {
        for column in 0..3 {
            let from = slice(border, pixels.size, column, row);
            let to = slice(drawn_border, size, column, row);
            if to.size.min_element() > 0.0 {
                let region =
                    Region { corner: (pixels.corner + from.corner).as_u16vec2(), size: from.size.as_u16vec2() };
                slices.push((Sprite { region, ..whole.clone() }, to));
            }
        }
    }
    Ok(slices)
}
