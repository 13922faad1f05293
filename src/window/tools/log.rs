//! A scrolling list of coloured lines that keeps the latest. The log and the console's answers are each one.

use super::style::{code, dim, well};
use crate::color::Color;
use crate::effects::{Effects, Notice};
use crate::window::palette::{GOLD, GREEN, RED, TEXT};
use egui_macroquad::egui::{ScrollArea, Ui};
use std::collections::VecDeque;

const MAX_LINES: usize = 500;
const MAX_LINE_CHARS: usize = 1_000;

#[derive(Default)]
pub struct Log {
    /// Oldest first.
    lines: VecDeque<Line>,
}

struct Line {
    color: Color,
    text: String,
}

impl Log {
    pub fn add(&mut self, color: Color, text: &str) {
        let last_lines: Vec<&str> = text.lines().rev().take(MAX_LINES).collect();
        for line in last_lines.into_iter().rev() {
            self.lines.push_back(Line { color, text: line.chars().take(MAX_LINE_CHARS).collect() });
        }
        let excess = self.lines.len().saturating_sub(MAX_LINES);
        self.lines.drain(..excess);
    }

    /// Adds this frame's prints and notices.
    pub fn add_effects(&mut self, effects: &Effects) {
        self.add(TEXT, &effects.printed());
        for notice in &effects.notices {
            let color = match notice {
                Notice::Info(_) => GREEN,
                Notice::Warning(_) | Notice::Redo(_) => GOLD,
                Notice::Fault(_) => RED,
            };
            self.add(color, &notice.report());
        }
    }

    pub fn show(&self, ui: &mut Ui, when_empty: &str) {
        well(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                ui.style_mut().interaction.selectable_labels = true;
                if self.lines.is_empty() {
                    ui.label(dim(when_empty));
                }
                for line in &self.lines {
                    ui.label(code(&line.text, line.color));
                }
            });
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_latest_lines_are_kept() {
        let mut log = Log::default();
        log.add(TEXT, &(0..2_000).map(|number| format!("{number}\n")).collect::<String>());
        log.add(RED, "last");
        assert_eq!(log.lines.len(), 500);
        assert_eq!(log.lines[0].text, "1501");
        assert_eq!(log.lines[499].text, "last");
    }
}
