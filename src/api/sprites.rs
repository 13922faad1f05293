//! The part of an image that a look or `draw.image` shows.

use super::assets::ImageFile;
use super::*;
use crate::view::{Region, Sprite};
use glam::{U16Vec2, UVec2, Vec2};

const MAX_GRID: u32 = 4096;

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
            grid: self.grid.map_or(UVec2::ONE, |grid| grid.as_uvec2().clamp(UVec2::ONE, UVec2::splat(MAX_GRID))),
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
