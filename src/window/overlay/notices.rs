//! Short messages that fade.

use super::ui_frame::{BODY, MARGIN, UiFrame, rect, shortened, text};
use crate::session::Notice;
use crate::view::text::measure;
use crate::view::{Color, Text};
use crate::window::palette::{GOLD, GREEN, PANEL, RED, TEXT, faded};
use glam::{Vec2, vec2};

const MAX_SHOWN: usize = 4;
/// What is left free at the bottom of the canvas, where games have their buttons.
const TOOLBAR: f32 = 70.0;
const FADE_SECONDS: f32 = 0.4;

struct Shown {
    words: String,
    color: Color,
    count: u32,
    seconds_left: f32,
}

impl Shown {
    fn label(&self) -> String {
        if self.count > 1 { format!("{}  ×{}", self.words, self.count) } else { self.words.clone() }
    }
}

/// The oldest first.
#[derive(Default)]
pub struct Notices(Vec<Shown>);

impl Notices {
    pub fn add(&mut self, notice: &Notice) {
        let (words, color, seconds) = match notice {
            Notice::Info(words) => (words.clone(), GREEN, 1.5),
            Notice::Warning(words) => (words.clone(), GOLD, 4.0),
            Notice::Fault(fault) => (fault.to_string(), RED, 6.0),
        };
        let words = shortened(&words.replace('\n', " "), 300);
        let same = self.0.iter().position(|shown| shown.words == words);
        let count = same.map_or(1, |place| self.0.remove(place).count + 1);
        let seconds_left = seconds + words.len() as f32 / 25.0;
        self.0.push(Shown { words, color, count, seconds_left });
        self.0.drain(..self.0.len().saturating_sub(MAX_SHOWN));
    }

    pub fn age(&mut self, seconds: f32) {
        // A long frame, such as the first, must not use up the time to read.
        self.0.iter_mut().for_each(|shown| shown.seconds_left -= seconds.min(0.25));
        self.0.retain(|shown| shown.seconds_left > 0.0);
    }

    pub fn draw(&self, ui: &mut UiFrame, room: Vec2, canvas: Vec2) {
        let mut bottom = (room.y - MARGIN).min(canvas.y - TOOLBAR);
        for shown in self.0.iter().rev() {
            let opacity = (shown.seconds_left / FADE_SECONDS).min(1.0);
            let words = Text { wrap: Some(720.0), ..text(shown.label(), BODY, faded(TEXT, opacity)) };
            let size = (measure(&words) + vec2(44.0, 14.0)).round();
            let corner = vec2(MARGIN, bottom - size.y);
            ui.fill(rect(corner.x, corner.y, size.x, size.y), 8.0, faded(PANEL, opacity));
            ui.dot(corner + 16.5, 4.0, faded(shown.color, opacity));
            ui.write(corner + vec2(30.0, 7.0), words);
            bottom = corner.y - 6.0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_merge_and_a_warning_outlasts_them() {
        let (mut notices, reloaded) = (Notices::default(), Notice::Info("reloaded a.lua".into()));
        [&reloaded, &Notice::Warning("no sound".into()), &reloaded].into_iter().for_each(|one| notices.add(one));
        let labels = |notices: &Notices| notices.0.iter().map(Shown::label).collect::<Vec<_>>();
        assert_eq!(labels(&notices), ["no sound", "reloaded a.lua  ×2"]);
        (0..30).for_each(|_| notices.age(0.1));
        assert_eq!(labels(&notices), ["no sound"]);
    }
}
