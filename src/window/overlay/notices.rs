//! Short messages that fade.

use super::ui_frame::{BODY, MARGIN, UiFrame, rect, text, truncated};
use crate::color::Color;
use crate::effects::Notice;
use crate::view::Text;
use crate::view::text::measure;
use crate::window::palette::{GOLD, GREEN, PANEL, RED, TEXT, faded};
use glam::vec2;

const MAX_SHOWN: usize = 4;
const REDO_HINT: &str = "Shift+F5 redoes the run.";
const FADE_SECONDS: f32 = 0.4;

struct Toast {
    message: String,
    color: Color,
    count: u32,
    seconds_left: f32,
}

impl Toast {
    fn label(&self) -> String {
        if self.count > 1 { format!("{}  ×{}", self.message, self.count) } else { self.message.clone() }
    }
}

#[derive(Default)]
pub struct Notices {
    /// Oldest first.
    toasts: Vec<Toast>,
}

impl Notices {
    pub fn add(&mut self, notice: &Notice) {
        match notice {
            Notice::Info(message) => self.show(message, GREEN, 1.5),
            Notice::Warning(message) => self.show(message, GOLD, 4.0),
            Notice::Redo(cause) => self.show(&format!("{cause}. {REDO_HINT}"), GOLD, 5.0),
            Notice::Fault(fault) => self.show(&fault.to_string(), RED, 6.0),
        }
    }

    /// It stays for `seconds`, and for the time that it takes to read. A repeat replaces the earlier one.
    fn show(&mut self, message: &str, color: Color, seconds: f32) {
        let message = truncated(&message.replace('\n', " "), 300);
        let mut count = 1;
        if let Some(index) = self.toasts.iter().position(|toast| toast.message == message) {
            let earlier = self.toasts.remove(index);
            count += earlier.count;
        }
        let seconds_left = seconds + message.len() as f32 / 25.0;
        self.toasts.push(Toast { message, color, count, seconds_left });
        if self.toasts.len() > MAX_SHOWN {
            self.toasts.remove(0);
        }
    }

    /// Call once a redo has taken them up.
    pub fn drop_offers_of_redo(&mut self) {
        self.toasts.retain(|toast| !toast.message.ends_with(REDO_HINT));
    }

    pub fn age(&mut self, seconds: f32) {
        // A long frame, such as the first, must not use up the time to read.
        for toast in &mut self.toasts {
            toast.seconds_left -= seconds.min(0.25);
        }
        self.toasts.retain(|toast| toast.seconds_left > 0.0);
    }

    /// They stack up from `floor`, which leaves room for the timeline, so that they stay put when it opens.
    pub fn draw(&self, ui: &mut UiFrame, floor: f32) {
        let mut bottom = floor - MARGIN;
        for toast in self.toasts.iter().rev() {
            let opacity = (toast.seconds_left / FADE_SECONDS).min(1.0);
            let message = Text { wrap: Some(720.0), ..text(toast.label(), BODY, faded(TEXT, opacity)) };
            let size = (measure(&message, &[]) + vec2(44.0, 14.0)).round();
            let corner = vec2(MARGIN, bottom - size.y);
            ui.fill(rect(corner.x, corner.y, size.x, size.y), 8.0, faded(PANEL, opacity));
            ui.dot(corner + 16.5, 4.0, faded(toast.color, opacity));
            ui.write(corner + vec2(30.0, 7.0), message);
            bottom = corner.y - 6.0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_merge_and_a_warning_outlasts_them() {
        let mut notices = Notices::default();
        let reloaded = Notice::Info("reloaded a.lua".into());
        notices.add(&reloaded);
        notices.add(&Notice::Warning("no sound".into()));
        notices.add(&reloaded);
        let labels = |notices: &Notices| notices.toasts.iter().map(Toast::label).collect::<Vec<_>>();
        assert_eq!(labels(&notices), ["no sound", "reloaded a.lua  ×2"]);
        for _ in 0..30 {
            notices.age(0.1);
        }
        assert_eq!(labels(&notices), ["no sound"]);
    }
}
