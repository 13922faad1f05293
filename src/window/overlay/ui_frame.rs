//! One frame of the overlays: what to draw, and what the pointer can meet.

use crate::view::text::measure;
use crate::view::{Align, Color, Command, Fill, Item, Layer, Rect, Text};
use crate::window::actions::Action;
use crate::window::palette::{CONTROL, CONTROL_HOVERED, GOLD, PANEL, TEXT, WELL, faded};
use glam::{Vec2, vec2};

pub const MARGIN: f32 = 16.0;
pub const SMALL: f32 = 13.0;
pub const BODY: f32 = 15.0;

pub fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect { corner: vec2(x, y), size: vec2(width, height) }
}

pub fn text(words: impl Into<String>, size: f32, color: Color) -> Text {
    Text { text: words.into(), position: Vec2::ZERO, size, color, align: Align::Left, font: None, wrap: None }
}

pub fn shortened(words: &str, letters: usize) -> String {
    words.char_indices().nth(letters).map_or(words.into(), |(end, _)| format!("{}…", &words[..end]))
}

#[derive(Default)]
pub struct UiFrame {
    pub commands: Vec<Command>,
    /// They keep the pointer from the game.
    pub panels: Vec<Rect>,
    pub buttons: Vec<(Rect, Action)>,
    pub pointer: Option<Vec2>,
}

impl UiFrame {
    pub fn push(&mut self, item: Item) {
        self.commands.push(Command { layer: Layer::Screen, item });
    }

    pub fn fill(&mut self, area: Rect, radius: f32, color: Color) {
        self.push(Item::Rect(area, Fill { color, radius, ..Fill::default() }));
    }

    pub fn dot(&mut self, center: Vec2, radius: f32, color: Color) {
        self.push(Item::Circle { center, radius, fill: Fill { color, ..Fill::default() } });
    }

    /// Returns the text's size.
    pub fn write(&mut self, position: Vec2, text: Text) -> Vec2 {
        let size = measure(&text);
        self.push(Item::Text(Text { position, ..text }));
        size
    }

    pub fn write_centered(&mut self, center: Vec2, text: Text) {
        self.write((center - measure(&text) / 2.0).round(), text);
    }

    /// Slips a panel under what was drawn since there were `since` commands, as its content sets its size.
    pub fn panel_under(&mut self, since: usize, area: Rect, border: Color) {
        let body = Fill { color: PANEL, radius: 10.0, ..Fill::default() };
        let fills = [body, Fill { color: border, outline: Some(1.0), ..body }];
        let commands = fills.map(|fill| Command { layer: Layer::Screen, item: Item::Rect(area, fill) });
        self.commands.splice(since..since, commands);
        self.panels.push(area);
    }

    pub fn is_hovered(&self, area: Rect) -> bool {
        self.pointer.is_some_and(|at| area.contains(at))
    }

    /// Returns the colour for what is drawn on it.
    pub fn blank_button(&mut self, area: Rect, is_lit: bool, action: Action) -> Color {
        let color = match (is_lit, self.is_hovered(area)) {
            (true, true) => GOLD.mix(TEXT, 0.4),
            (true, false) => GOLD,
            (false, true) => CONTROL_HOVERED,
            (false, false) => CONTROL,
        };
        self.fill(area, 6.0, color);
        self.buttons.push((area, action));
        if is_lit { WELL } else { TEXT }
    }

    /// `key` is the one that does the same, or empty.
    pub fn button(&mut self, area: Rect, label: &str, key: &str, is_lit: bool, action: Action) {
        let ink = self.blank_button(area, is_lit, action);
        let (label, key) = (text(label, BODY, ink), text(key, SMALL, faded(ink, 0.6)));
        let key_width = if key.text.is_empty() { 0.0 } else { measure(&key).x + 8.0 };
        let (center, label_width) = (area.corner + area.size / 2.0, measure(&label).x);
        self.write_centered(center - vec2(key_width / 2.0, 0.0), label);
        self.write_centered(center + vec2(label_width / 2.0 + 4.0, 0.0), key);
    }
}
