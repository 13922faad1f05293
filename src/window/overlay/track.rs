//! A stretch of a run, laid along a line that can be dragged.

use super::ui_frame::{SMALL, UiFrame, rect, shortened, text};
use crate::sim::recording::Change;
use crate::sim::{Run, TICKS_PER_SECOND};
use crate::view::text::measure;
use crate::view::{Color, Rect};
use crate::window::actions::clock;
use crate::window::palette::{BLUE, CONTROL, DIM, GOLD, GREEN, TEXT, WELL, faded};
use glam::vec2;

/// How near the pointer must be to a mark, in canvas units, to name it.
const REACH: f32 = 5.0;
/// Ticks a frame, when a drag goes past an end.
const FASTEST_SCROLL: f32 = 4.0;

#[derive(Clone, Copy)]
pub struct Track {
    /// What the pointer can grab.
    pub area: Rect,
    pub first: u64,
    pub last: u64,
}

fn describe(change: &Change) -> Option<(Color, String)> {
    match change {
        Change::Load { aside, .. } if aside.is_empty() => Some((GREEN, "reload".into())),
        Change::Load { aside, .. } => Some((GREEN, format!("reload without {}", aside.join(", ")))),
        Change::Console { line, .. } => Some((BLUE, shortened(line, 70))),
        _ => None,
    }
}

impl Track {
    fn ticks(&self) -> f32 {
        (self.last - self.first).max(1) as f32
    }

    fn x_of(&self, tick: u64) -> f32 {
        let along = (tick.clamp(self.first, self.last) - self.first) as f32 / self.ticks();
        self.area.corner.x + along * self.area.size.x
    }

    /// Past an end it is a little further, so that a drag scrolls on.
    pub fn tick_at(&self, x: f32) -> u64 {
        let ticks = (x - self.area.corner.x) / self.area.size.x * self.ticks();
        self.first.saturating_add_signed(ticks.clamp(-FASTEST_SCROLL, self.ticks() + FASTEST_SCROLL).round() as i64)
    }

    fn middle(&self) -> f32 {
        self.area.corner.y + self.area.size.y / 2.0
    }

    pub fn band(&self, ui: &mut UiFrame, ticks: [u64; 2], height: f32, color: Color) {
        let [from, to] = ticks.map(|tick| self.x_of(tick));
        ui.fill(rect(from, self.middle() - height / 2.0, to - from, height), height / 2.0, color);
    }

    /// Played ticks are gold, logged ones ahead are dimmer, and input that waits for new code is bare.
    pub fn draw(&self, ui: &mut UiFrame, run: &Run, playhead: u64, thickness: f32) {
        self.band(ui, [self.first, self.last], thickness, CONTROL);
        self.band(ui, [self.first, run.end()], thickness, CONTROL.mix(GOLD, 0.3));
        self.band(ui, [self.first, run.state().tick], thickness, GOLD);
        let handle = vec2(self.x_of(playhead), self.middle());
        ui.dot(handle, thickness + 3.5, WELL);
        ui.dot(handle, thickness + 2.0, TEXT);
    }

    pub fn draw_seconds(&self, ui: &mut UiFrame) {
        let second = u64::from(TICKS_PER_SECOND);
        for tick in (self.first.next_multiple_of(second)..=self.last).step_by(second as usize) {
            ui.fill(rect(self.x_of(tick).round(), self.middle() + 6.0, 1.0, 4.0), 0.0, faded(DIM, 0.6));
        }
    }

    /// Returns what the mark under the pointer says.
    pub fn draw_marks(&self, ui: &mut UiFrame, run: &Run, height: f32) -> Option<String> {
        let pointer = ui.pointer.filter(|at| self.area.contains(*at));
        let (mut named, mut last_x) = (None, f32::MIN);
        for (tick, change) in run.marks().filter(|(tick, _)| (self.first..=self.last).contains(tick)) {
            let x = self.x_of(*tick).round();
            let Some((color, words)) = (x > last_x).then(|| describe(change)).flatten() else { continue };
            ui.fill(rect(x - 1.5, self.middle() - height, 3.0, height), 1.5, color);
            named = pointer.filter(|at| (at.x - x).abs() <= REACH).map(|_| words).or(named);
            last_x = x;
        }
        named
    }

    /// The time under the pointer, with a mark's words, just above `bottom`.
    pub fn draw_hint(&self, ui: &mut UiFrame, mark: Option<String>, bottom: f32) {
        let Some(at) = ui.pointer.filter(|at| self.area.contains(*at)) else { return };
        let mark = mark.map(|words| format!("  {words}")).unwrap_or_default();
        let words = text(clock(self.tick_at(at.x)) + &mark, SMALL, TEXT);
        let size = measure(&words) + vec2(14.0, 6.0);
        let left = (at.x - size.x / 2.0).min(self.area.corner.x + self.area.size.x - size.x).max(self.area.corner.x);
        let area = rect(left, bottom - size.y - 4.0, size.x, size.y);
        ui.fill(area, 5.0, CONTROL);
        ui.write_centered(area.corner + size / 2.0, words);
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
