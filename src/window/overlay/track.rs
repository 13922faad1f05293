//! A stretch of a run, laid along a line that can be dragged.

use super::ui_frame::{SMALL, UiFrame, rect, text, truncated};
use crate::color::Color;
use crate::history::Run;
use crate::history::recording::Change;
use crate::time::TICKS_PER_SECOND;
use crate::view::Rect;
use crate::view::text::measure;
use crate::window::actions::format_time;
use crate::window::palette::{BLUE, CONTROL, DIM, GOLD, GREEN, TEXT, WELL, faded};
use glam::vec2;
use std::ops::RangeInclusive;

/// How near the pointer must be to a mark, in canvas units, to show its label.
const HOVER_DISTANCE: f32 = 5.0;
/// Ticks a frame, when a drag goes past an end.
const MAX_SCROLL_TICKS: f32 = 4.0;

#[derive(Clone, Copy)]
pub struct Track {
    /// What the pointer can grab.
    pub area: Rect,
    pub first: u64,
    pub last: u64,
}

/// A reload or a console line, as a track shows it.
struct Mark {
    color: Color,
    label: String,
}

impl Mark {
    fn of(change: &Change) -> Option<Self> {
        match change {
            Change::Load { aside, .. } if aside.is_empty() => Some(Self { color: GREEN, label: "reload".into() }),
            Change::Load { aside, .. } => {
                Some(Self { color: GREEN, label: format!("reload without {}", aside.join(", ")) })
            }
            Change::Retouch { .. } => Some(Self { color: GREEN, label: "reload".into() }),
            Change::RestartMod(id) => Some(Self { color: BLUE, label: format!("restarted {id}") }),
            Change::Console { line, .. } => Some(Self { color: BLUE, label: truncated(line, 70) }),
            _ => None,
        }
    }
}

impl Track {
    fn tick_count(&self) -> f32 {
        (self.last - self.first).max(1) as f32
    }

    fn x_of(&self, tick: u64) -> f32 {
        let along = (tick.clamp(self.first, self.last) - self.first) as f32 / self.tick_count();
        self.area.corner.x + along * self.area.size.x
    }

    /// Beyond an end of the track it gives a tick just past that end, so that a drag scrolls on.
    pub fn tick_at(&self, x: f32) -> u64 {
        let ticks = (x - self.area.corner.x) / self.area.size.x * self.tick_count();
        self.first
            .saturating_add_signed(ticks.clamp(-MAX_SCROLL_TICKS, self.tick_count() + MAX_SCROLL_TICKS).round() as i64)
    }

    fn center_y(&self) -> f32 {
        self.area.center().y
    }

    pub fn draw_band(&self, ui: &mut UiFrame, ticks: RangeInclusive<u64>, height: f32, color: Color) {
        let from = self.x_of(*ticks.start());
        let to = self.x_of(*ticks.end());
        ui.fill(rect(from, self.center_y() - height / 2.0, to - from, height), height / 2.0, color);
    }

    /// It is gold up to the current tick, dim gold to the end of the log, and grey where there is only input that
    /// has not been played under the current code.
    pub fn draw(&self, ui: &mut UiFrame, run: &Run, playhead: u64, thickness: f32) {
        self.draw_band(ui, self.first..=self.last, thickness, CONTROL);
        self.draw_band(ui, self.first..=run.end(), thickness, CONTROL.mix(GOLD, 0.3));
        self.draw_band(ui, self.first..=run.ticks(), thickness, GOLD);
        let handle = vec2(self.x_of(playhead), self.center_y());
        ui.dot(handle, thickness + 3.5, WELL);
        ui.dot(handle, thickness + 2.0, TEXT);
    }

    pub fn draw_seconds(&self, ui: &mut UiFrame) {
        let second = u64::from(TICKS_PER_SECOND);
        for tick in (self.first.next_multiple_of(second)..=self.last).step_by(second as usize) {
            ui.fill(rect(self.x_of(tick).round(), self.center_y() + 6.0, 1.0, 4.0), 0.0, faded(DIM, 0.6));
        }
    }

    /// Returns the label of the mark under the pointer.
    pub fn draw_marks(&self, ui: &mut UiFrame, run: &Run, height: f32) -> Option<String> {
        let pointer = ui.pointer_in(self.area);
        let mut hovered_label = None;
        let mut last_x = f32::MIN;
        for (tick, change) in run.marks().filter(|(tick, _)| (self.first..=self.last).contains(tick)) {
            let x = self.x_of(*tick).round();
            // Of marks that fall on the same pixel, only the first is drawn.
            if x <= last_x {
                continue;
            }
            let Some(mark) = Mark::of(change) else { continue };
            ui.fill(rect(x - 1.5, self.center_y() - height, 3.0, height), 1.5, mark.color);
            if pointer.is_some_and(|pointer| (pointer.x - x).abs() <= HOVER_DISTANCE) {
                hovered_label = Some(mark.label);
            }
            last_x = x;
        }
        hovered_label
    }

    /// The time under the pointer, and the label of any mark there, just above `bottom`.
    pub fn draw_tooltip(&self, ui: &mut UiFrame, mark_label: Option<String>, bottom: f32) {
        let Some(pointer) = ui.pointer_in(self.area) else { return };
        let suffix = mark_label.map(|label| format!("  {label}")).unwrap_or_default();
        let tooltip = text(format_time(self.tick_at(pointer.x)) + &suffix, SMALL, TEXT);
        let size = measure(&tooltip, &[]) + vec2(14.0, 6.0);
        let left =
            (pointer.x - size.x / 2.0).min(self.area.corner.x + self.area.size.x - size.x).max(self.area.corner.x);
        let area = rect(left, bottom - size.y - 4.0, size.x, size.y);
        ui.fill(area, 5.0, CONTROL);
        ui.write_centered(area.center(), tooltip);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drag_maps_to_ticks_and_creeps_past_the_ends() {
        let track = Track { area: rect(100.0, 0.0, 600.0, 20.0), first: 1000, last: 2200 };
        assert_eq!([100.0, 400.0, 700.0, -500.0, 900.0].map(|x| track.tick_at(x)), [1000, 1600, 2200, 996, 2204]);
        assert_eq!(track.x_of(1300), 250.0);
    }
}
