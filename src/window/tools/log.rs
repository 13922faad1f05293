//! The latest lines of something, in colours: the log, and the console's answers.

use super::style::{code, dim, well};
use crate::app::App;
use crate::session::Notice;
use crate::view::Color;
use crate::window::palette::{GOLD, GREEN, RED, TEXT};
use egui_macroquad::egui::{ScrollArea, Ui};
use std::collections::VecDeque;

const MAX_LINES: usize = 500;
const MAX_LINE_CHARS: usize = 1_000;

#[derive(Default)]
pub struct Log(VecDeque<(Color, String)>);

impl Log {
    pub fn add(&mut self, color: Color, text: &str) {
        let lines: Vec<&str> = text.lines().rev().take(MAX_LINES).collect();
        self.0.extend(lines.into_iter().rev().map(|line| (color, line.chars().take(MAX_LINE_CHARS).collect())));
        self.0.drain(..self.0.len().saturating_sub(MAX_LINES));
    }

    /// What the application has printed and told in this frame.
    pub fn take_in(&mut self, app: &App) {
        self.add(TEXT, &app.effects.printed);
        for notice in &app.notices {
            let color = match notice {
                Notice::Info(_) => GREEN,
                Notice::Warning(_) => GOLD,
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
                if self.0.is_empty() {
                    ui.label(dim(when_empty));
                }
                for (color, line) in &self.0 {
                    ui.label(code(line, *color));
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
        assert_eq!((log.0.len(), &*log.0[0].1, &*log.0[499].1), (500, "1501", "last"));
    }
}
