//! One frame of the overlays: what to draw, and where its panels and buttons are.

use crate::color::Color;
use crate::view::text::measure;
use crate::view::{Align, Command, Fill, Item, Layer, Rect, Text};
use crate::window::actions::Action;
use crate::window::palette::{CONTROL, CONTROL_HOVERED, GOLD, PANEL, TEXT, WELL, faded};
use glam::{Vec2, vec2};

pub const MARGIN: f32 = 16.0;
/// Text sizes.
pub const SMALL: f32 = 13.0;
pub const BODY: f32 = 15.0;

pub fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect { corner: vec2(x, y), size: vec2(width, height) }
}

pub fn text(content: impl Into<String>, size: f32, color: Color) -> Text {
    Text { text: content.into(), position: Vec2::ZERO, size, color, align: Align::Left, font: None, wrap: None }
}

pub fn truncated(content: &str, max_chars: usize) -> String {
    content.char_indices().nth(max_chars).map_or(content.into(), |(end, _)| format!("{}…", &content[..end]))
}

pub struct Button {
    pub area: Rect,
    pub action: Action,
}

/// A button with a label.
#[derive(Clone, Copy)]
pub struct TextButton {
    pub label: &'static str,
    /// The key that does the same, or empty.
    pub key: &'static str,
    pub action: Action,
}

impl TextButton {
    pub const LEAVE: Self = Self { label: "Leave", key: "Esc", action: Action::Leave };
}

#[derive(Default)]
pub struct UiFrame {
    pub commands: Vec<Command>,
    /// While the pointer is over one of these, the game does not get it.
    pub panels: Vec<Rect>,
    pub buttons: Vec<Button>,
    pub pointer: Option<Vec2>,
    /// Whether the last press was on a pad.
    pub uses_pad: bool,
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
        let size = measure(&text, &[]);
        self.push(Item::Text(Text { position, ..text }));
        size
    }

    pub fn write_centered(&mut self, center: Vec2, text: Text) {
        self.write((center - measure(&text, &[]) / 2.0).round(), text);
    }

    /// Puts a panel under the commands from `index` on. Its size is known only once its content has been drawn.
    pub fn insert_panel(&mut self, index: usize, area: Rect, border: Color) {
        let body = Fill { color: PANEL, radius: 10.0, ..Fill::default() };
        let fills = [body, Fill { color: border, outline: Some(1.0), ..body }];
        let commands = fills.map(|fill| Command { layer: Layer::Screen, item: Item::Rect(area, fill) });
        self.commands.splice(index..index, commands);
        self.panels.push(area);
    }

    /// The pointer, if it is in `area`.
    pub fn pointer_in(&self, area: Rect) -> Option<Vec2> {
        self.pointer.filter(|&pointer| area.contains(pointer))
    }

    /// Returns the colour for what is drawn on it.
    pub fn button_background(&mut self, area: Rect, is_highlighted: bool, action: Action) -> Color {
        let is_hovered = self.pointer_in(area).is_some();
        let color = match (is_highlighted, is_hovered) {
            (true, true) => GOLD.mix(TEXT, 0.4),
            (true, false) => GOLD,
            (false, true) => CONTROL_HOVERED,
            (false, false) => CONTROL,
        };
        self.fill(area, 6.0, color);
        self.buttons.push(Button { area, action });
        if is_highlighted { WELL } else { TEXT }
    }

    pub fn button(&mut self, area: Rect, button: TextButton, is_highlighted: bool) {
        let text_color = self.button_background(area, is_highlighted, button.action);
        let label = text(button.label, BODY, text_color);
        let key = match button.key {
            "Enter" if self.uses_pad => "Pad south",
            "Esc" if self.uses_pad => "Pad east",
            _ if self.uses_pad => "",
            key => key,
        };
        let key = text(key, SMALL, faded(text_color, 0.6));
        let key_width = if key.text.is_empty() { 0.0 } else { measure(&key, &[]).x + 8.0 };
        let label_width = measure(&label, &[]).x;
        let center = area.center();
        self.write_centered(center - vec2(key_width / 2.0, 0.0), label);
        self.write_centered(center + vec2(label_width / 2.0 + 4.0, 0.0), key);
    }
}
