//! Immediate 2D drawing.

use super::{Material, Sprite};
use crate::asset::Asset;
use crate::color::Color;
use glam::{Affine2, Vec2};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Command {
    pub layer: Layer,
    pub item: Item,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Layer {
    /// Canvas units, behind a 2D world.
    Backdrop,
    /// Metres with y up, among a 2D world's entities at this z. Text and images stay upright.
    World(f32),
    /// Canvas units, in front of everything.
    #[default]
    Screen,
    /// Pixels, on the `Canvas` with this index. No draw list has such a command: they move to the canvas.
    Canvas(u8),
}

impl Command {
    /// Lets `renew` replace each of its assets.
    pub fn renew_assets(&mut self, renew: impl Fn(&mut Arc<Asset>)) {
        match &mut self.item {
            Item::Image { sprite, .. } => renew(&mut sprite.image),
            Item::Text(Text { font: Some(font), .. }) => renew(font),
            Item::Shader(Some(material)) | Item::Effect(material) => *material = material.renewed(renew).into(),
            _ => {}
        }
    }
}

/// `corner` is the one with the smallest coordinates: the top left on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub corner: Vec2,
    pub size: Vec2,
}

impl Rect {
    pub fn contains(&self, point: Vec2) -> bool {
        point.cmpge(self.corner).all() && point.cmplt(self.corner + self.size).all()
    }

    pub fn center(&self) -> Vec2 {
        self.corner + self.size / 2.0
    }

    pub fn grown(self, margin: Vec2) -> Self {
        Self { corner: self.corner - margin, size: self.size + 2.0 * margin }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Fill {
    pub color: Color,
    /// The colour at the visible bottom of a rectangle or polygon, or at the rim of a circle.
    pub fade: Option<Color>,
    /// Draws only a border of this width, inside the edge.
    pub outline: Option<f32>,
    /// Rounds a rectangle's corners.
    pub radius: f32,
    pub additive: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Align {
    #[default]
    Left,
    Center,
    Right,
}

#[derive(Clone, Debug)]
pub struct Text {
    pub text: String,
    /// The top of the first line, at the left, centre or right according to `align`.
    pub position: Vec2,
    /// The height of the font's em square. A line is 1.25 times as high.
    pub size: f32,
    pub color: Color,
    pub align: Align,
    /// Characters that it lacks are drawn in the built-in font, or else in a fallback font.
    pub font: Option<Arc<Asset>>,
    /// Breaks lines at this width.
    pub wrap: Option<f32>,
}

#[derive(Clone, Debug)]
pub enum Item {
    Rect(Rect, Fill),
    Circle {
        center: Vec2,
        radius: f32,
        fill: Fill,
    },
    Line {
        from: Vec2,
        to: Vec2,
        width: f32,
        color: Color,
    },
    Polygon(Vec<Vec2>, Fill),
    /// `angle` turns from x toward y. A negative size mirrors.
    Image {
        sprite: Sprite,
        center: Vec2,
        size: Vec2,
        angle: f32,
        color: Color,
        /// How far it turns white, from 0 to 255.
        flash: u8,
    },
    Text(Text),
    /// Limits the items that follow in its layer to a rectangle, or lifts the limit. A world is one layer at every z.
    Clip(Option<Rect>),
    /// Moves, turns and evenly scales the items that follow, in every layer. It replaces the one before.
    Transform(Affine2),
    /// Shades the items that follow, in every layer, or ends that.
    Shader(Option<Arc<Material>>),
    /// Draws all that is behind it again, through a shader.
    Effect(Arc<Material>),
}
