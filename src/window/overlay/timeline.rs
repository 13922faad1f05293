//! The bar that pauses, seeks and slows a run.

use super::track::Track;
use super::ui_frame::{BODY, MARGIN, SMALL, UiFrame, rect, text};
use crate::app::App;
use crate::sim::{DT, Run, TICKS_PER_SECOND};
use crate::view::{Align, Fill, Item, Text};
use crate::window::actions::{Action, SPEEDS, clock, is_at_end_of_replay, playhead};
use crate::window::palette::{CONTROL, DIM, GOLD, TEXT, faded};
use glam::{Vec2, vec2};

/// With the margin under it.
pub const HEIGHT: f32 = BAR + MARGIN;
const BAR: f32 = 112.0;
const BUTTON: f32 = 30.0;
/// The main track shows no more than this, so that a second stays wide however long the run is.
const CLOSE_UP: u64 = 20 * TICKS_PER_SECOND as u64;

#[derive(Default)]
pub struct Timeline {
    /// The first tick of the close-up.
    first: u64,
    /// The close-up, and for a longer run the whole of it.
    tracks: Vec<Track>,
    /// A place in `tracks`.
    grabbed: Option<usize>,
    /// The tick at which a seek that is taking more than a frame was first seen.
    seek_began: Option<u64>,
}

/// Moves the close-up no further than it must to hold the playhead.
fn scrolled(first: u64, playhead: u64, horizon: u64) -> u64 {
    first.clamp(playhead.saturating_sub(CLOSE_UP), playhead).min(horizon.saturating_sub(CLOSE_UP))
}

impl Timeline {
    pub fn grab(&mut self, pointer: Vec2) {
        self.grabbed = self.tracks.iter().position(|track| track.area.grown(vec2(12.0, 0.0)).contains(pointer));
    }

    pub fn dragged_to(&self, pointer: Vec2) -> Option<u64> {
        Some(self.tracks.get(self.grabbed?)?.tick_at(pointer.x))
    }

    pub fn let_go(&mut self) {
        self.grabbed = None;
    }

    pub fn hide(&mut self) {
        *self = Self::default();
    }

    pub fn draw(&mut self, ui: &mut UiFrame, app: &App, run: &Run, canvas: Vec2) {
        let bar = rect(MARGIN, canvas.y - HEIGHT, canvas.x - 2.0 * MARGIN, BAR);
        ui.panel_under(ui.commands.len(), bar, CONTROL);
        let (left, top, width) = (bar.corner.x + 20.0, bar.corner.y, bar.size.x - 40.0);
        let (status, advice) = self.status(app, run);
        let taken = ui.write(vec2(left, top + 11.0), text(status, BODY, GOLD)).x;
        ui.write(vec2(left + taken.round() + 12.0, top + 13.0), text(advice, SMALL, DIM));

        let (playhead, horizon) = (playhead(app), run.horizon());
        self.first = scrolled(self.first, playhead, horizon);
        let last = horizon.min(self.first + CLOSE_UP);
        let close_up = Track { area: rect(left, top + 34.0, width, 30.0), first: self.first, last };
        let whole = Track { area: rect(left + width - 380.0, top + 10.0, 380.0, 22.0), first: 0, last: horizon };
        self.tracks = [close_up].into_iter().chain((horizon > CLOSE_UP).then_some(whole)).collect();
        if horizon > CLOSE_UP {
            let label = Text { align: Align::Right, ..text("Whole run", SMALL, DIM) };
            ui.write(whole.area.corner + vec2(-14.0, 3.0), label);
            whole.band(ui, [self.first, last], 11.0, faded(TEXT, 0.16));
        }
        close_up.draw_seconds(ui);
        for (track, thickness) in self.tracks.iter().zip([6.0, 3.0]).rev() {
            let mark = track.draw_marks(ui, run, thickness * 2.0 + 4.0);
            track.draw(ui, run, playhead, thickness);
            track.draw_hint(ui, mark, top);
        }
        let row = vec2(left, top + 70.0);
        transport_buttons(ui, app, row, horizon);
        choices(ui, app, row + vec2(width, 0.0), playhead < horizon && app.session.halted.is_none());
    }

    fn status(&mut self, app: &App, run: &Run) -> (String, &'static str) {
        let now = run.state().tick;
        self.seek_began = app.transport.seeking.map(|_| self.seek_began.map_or(now, |began| began.min(now)));
        if let Some((target, began)) = app.transport.seeking.zip(self.seek_began) {
            return (format!("Seeking, {}%", (now - began) * 100 / target.saturating_sub(began).max(1)), "");
        }
        let back = format!("{:.2} s back", (run.horizon() - now) as f32 * DT);
        let replay_keys = "Space pauses, left and right seek, up and down change the speed, Escape leaves";
        let (status, advice) = match (app.session.is_in_the_past(), app.transport.paused) {
            _ if is_at_end_of_replay(app) => ("End of the replay", "Space plays it again, Escape leaves"),
            _ if app.session.is_replay() => ("Replay", replay_keys),
            _ if app.session.halted.is_some() => ("Stopped", "Drag back to see what led to the error"),
            (true, true) => (&*back, "Save an edit, then play on to see the same input under the new code"),
            (true, false) => ("Playing recorded input", "You are in control again when it ends"),
            (false, true) => ("Paused", "Drag back in time, or step with F7 and F8"),
            (false, false) => ("Live", "F6 pauses, F7 goes back a second, F5 restarts"),
        };
        (status.into(), advice)
    }
}

type Icon = &'static [&'static [[f32; 2]]];
const PLAY: Icon = &[&[[-4.0, -7.0], [7.0, 0.0], [-4.0, 7.0]]];
const PAUSE: Icon =
    &[&[[-5.0, -6.0], [-2.0, -6.0], [-2.0, 6.0], [-5.0, 6.0]], &[[2.0, -6.0], [5.0, -6.0], [5.0, 6.0], [2.0, 6.0]]];
const STEP: Icon = &[&[[-5.0, -5.0], [3.0, 0.0], [-5.0, 5.0]], &[[3.0, -5.0], [5.0, -5.0], [5.0, 5.0], [3.0, 5.0]]];

fn transport_buttons(ui: &mut UiFrame, app: &App, row: Vec2, horizon: u64) {
    let middle =
        if app.transport.paused || app.session.halted.is_some() || is_at_end_of_replay(app) { PLAY } else { PAUSE };
    let buttons = [(STEP, -1.0, Action::Step(-1)), (middle, 1.0, Action::TogglePause), (STEP, 1.0, Action::Step(1))];
    for (place, (icon, facing, action)) in buttons.into_iter().enumerate() {
        let area = rect(row.x + place as f32 * 42.0, row.y, 38.0, BUTTON);
        let fill = Fill { color: ui.blank_button(area, false, action), ..Fill::default() };
        for polygon in icon {
            let corners = polygon.iter().map(|[x, y]| area.corner + area.size / 2.0 + vec2(x * facing, *y));
            ui.push(Item::Polygon(corners.collect(), fill));
        }
    }
    let taken = ui.write(row + vec2(140.0, 5.0), text(clock(playhead(app)), BODY, TEXT)).x.round();
    let details = format!("of {}  ·  tick {}", clock(horizon), playhead(app));
    ui.write(row + vec2(146.0 + taken, 7.0), text(details, SMALL, DIM));
    for (place, speed) in SPEEDS.into_iter().enumerate() {
        let area = rect(row.x + 410.0 + place as f32 * 50.0, row.y + 2.0, 47.0, BUTTON - 4.0);
        let is_chosen = app.transport.speed == speed;
        ui.blank_button(area, false, Action::SetSpeed(speed));
        if is_chosen {
            ui.push(Item::Rect(area, Fill { color: GOLD, radius: 6.0, outline: Some(1.0), ..Fill::default() }));
        }
        let label = text(format!("{speed}×"), SMALL, if is_chosen { GOLD } else { DIM });
        ui.write_centered(area.corner + area.size / 2.0, label);
    }
}

/// Laid out leftward from `end`.
fn choices(ui: &mut UiFrame, app: &App, mut end: Vec2, is_in_the_past: bool) {
    let mut button = |width: f32, label: &str, key: &str, is_lit: bool, action: Action| {
        ui.button(rect(end.x - width, end.y, width, BUTTON), label, key, is_lit, action);
        end.x -= width + 8.0;
    };
    if app.session.is_replay() {
        return button(108.0, "Leave", "Esc", false, Action::Leave);
    }
    button(136.0, "Save recording", "", false, Action::SaveRecording);
    if is_in_the_past {
        button(160.0, "Take over", "Shift F6", !app.transport.paused, Action::TakeOver);
    }
    if is_in_the_past && app.transport.paused {
        button(116.0, "Play on", "F6", true, Action::TogglePause);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_close_up_holds_still_until_the_playhead_leaves_it() {
        assert_eq!(scrolled(0, 600, 900), 0);
        assert_eq!(scrolled(0, 36_000, 36_000), 34_800);
        assert_eq!(scrolled(34_800, 35_820, 36_000), 34_800);
        assert_eq!(scrolled(34_800, 100, 36_000), 100);
    }
}
