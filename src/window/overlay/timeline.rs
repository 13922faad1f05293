//! The bar that pauses, seeks and slows a run.

use super::track::Track;
use super::ui_frame::{BODY, MARGIN, SMALL, TextButton, UiFrame, rect, text};
use crate::app::App;
use crate::history::Run;
use crate::time::{DT, TICKS_PER_SECOND};
use crate::view::{Align, Fill, Item, Text};
use crate::window::actions::{Action, SPEEDS, format_time, is_at_end_of_replay, playhead};
use crate::window::palette::{CONTROL, DIM, GOLD, TEXT, faded};
use glam::{Vec2, vec2};

/// With the margin under it.
pub const HEIGHT: f32 = BAR_HEIGHT + MARGIN;
const BAR_HEIGHT: f32 = 112.0;
const BUTTON_HEIGHT: f32 = 30.0;
/// The main track shows no more than this, so that a second stays wide however long the run is.
const CLOSE_UP_TICKS: u64 = 20 * TICKS_PER_SECOND as u64;

#[derive(Default)]
pub struct Timeline {
    close_up_start: u64,
    /// The close-up, and for a longer run the whole of it.
    tracks: Vec<Track>,
    /// The index of the track that is being dragged.
    grabbed: Option<usize>,
    /// During a seek that takes several frames, the earliest tick that it was at. Progress is counted from there.
    seek_start: Option<u64>,
}

struct Status {
    title: String,
    advice: &'static str,
}

impl Status {
    fn new(title: impl Into<String>, advice: &'static str) -> Self {
        Self { title: title.into(), advice }
    }
}

/// Moves the close-up no further than it must to hold the playhead.
fn scrolled(first: u64, playhead: u64, horizon: u64) -> u64 {
    first.clamp(playhead.saturating_sub(CLOSE_UP_TICKS), playhead).min(horizon.saturating_sub(CLOSE_UP_TICKS))
}

impl Timeline {
    pub fn grab(&mut self, pointer: Vec2) {
        self.grabbed = self.tracks.iter().position(|track| track.area.grown(vec2(12.0, 0.0)).contains(pointer));
    }

    pub fn dragged_to(&self, pointer: Vec2) -> Option<u64> {
        Some(self.tracks.get(self.grabbed?)?.tick_at(pointer.x))
    }

    pub fn release(&mut self) {
        self.grabbed = None;
    }

    pub fn hide(&mut self) {
        *self = Self::default();
    }

    pub fn draw(&mut self, ui: &mut UiFrame, app: &App, run: &Run, canvas: Vec2) {
        let bar = rect(MARGIN, canvas.y - HEIGHT, canvas.x - 2.0 * MARGIN, BAR_HEIGHT);
        ui.insert_panel(ui.commands.len(), bar, CONTROL);
        let left = bar.corner.x + 20.0;
        let top = bar.corner.y;
        let width = bar.size.x - 40.0;
        let status = self.seek_progress(app, run).unwrap_or_else(|| status(app, run));
        let title_size = ui.write(vec2(left, top + 11.0), text(status.title, BODY, GOLD));
        ui.write(vec2(left + title_size.x.round() + 12.0, top + 13.0), text(status.advice, SMALL, DIM));

        let playhead = playhead(app);
        let horizon = run.horizon();
        self.close_up_start = scrolled(self.close_up_start, playhead, horizon);
        let last = horizon.min(self.close_up_start + CLOSE_UP_TICKS);
        let close_up = Track { area: rect(left, top + 34.0, width, 30.0), first: self.close_up_start, last };
        self.tracks = vec![close_up];
        if horizon > CLOSE_UP_TICKS {
            let whole = Track { area: rect(left + width - 380.0, top + 10.0, 380.0, 22.0), first: 0, last: horizon };
            self.tracks.push(whole);
            let label = Text { align: Align::Right, ..text("Whole run", SMALL, DIM) };
            ui.write(whole.area.corner + vec2(-14.0, 3.0), label);
            whole.draw_band(ui, self.close_up_start..=last, 11.0, faded(TEXT, 0.16));
        }
        close_up.draw_seconds(ui);
        for (track, thickness) in self.tracks.iter().zip([6.0, 3.0]).rev() {
            let hovered_label = track.draw_marks(ui, run, thickness * 2.0 + 4.0);
            track.draw(ui, run, playhead, thickness);
            track.draw_tooltip(ui, hovered_label, top);
        }
        let row = vec2(left, top + 70.0);
        transport_buttons(ui, app, row, horizon);
        let can_take_over = playhead < horizon && app.session.halted.is_none();
        run_buttons(ui, app, row + vec2(width, 0.0), can_take_over);
    }

    /// Keeps track of a seek, and says how far it has come.
    fn seek_progress(&mut self, app: &App, run: &Run) -> Option<Status> {
        let Some(target) = app.transport.seeking else {
            self.seek_start = None;
            return None;
        };
        let now = run.ticks();
        let start = self.seek_start.map_or(now, |start| start.min(now));
        self.seek_start = Some(start);
        let percent = (now - start) * 100 / target.saturating_sub(start).max(1);
        Some(Status::new(format!("Seeking, {percent}%"), ""))
    }
}

fn status(app: &App, run: &Run) -> Status {
    let session = &app.session;
    if let Some(progress) = session.redo_progress() {
        Status::new(
            format!("Redoing, {:.0}%", progress * 100.0),
            "The run plays again from its start, under the new code",
        )
    } else if is_at_end_of_replay(app) {
        Status::new("End of the replay", "Space plays it again, Escape leaves")
    } else if session.is_replay() {
        Status::new("Replay", "Space pauses, left and right seek, up and down change the speed, Escape leaves")
    } else if session.halted.is_some() {
        Status::new("Stopped", "Drag back to see what led to the error")
    } else if session.is_in_the_past() && app.transport.paused {
        let seconds = (run.horizon() - run.ticks()) as f32 * DT;
        let advice = "Save an edit, then play on to see the same input under the new code";
        Status::new(format!("{seconds:.2} s back"), advice)
    } else if session.is_in_the_past() {
        Status::new("Playing recorded input", "You are in control again when it ends")
    } else if app.transport.paused {
        Status::new("Paused", "Drag back in time, or step with F7 and F8")
    } else {
        Status::new("Live", "F6 pauses, F7 goes back a second, F5 restarts, Shift F5 redoes")
    }
}

/// Polygons around the middle of a button.
type Icon = &'static [&'static [[f32; 2]]];
const PLAY: Icon = &[&[[-4.0, -7.0], [7.0, 0.0], [-4.0, 7.0]]];
const PAUSE: Icon =
    &[&[[-5.0, -6.0], [-2.0, -6.0], [-2.0, 6.0], [-5.0, 6.0]], &[[2.0, -6.0], [5.0, -6.0], [5.0, 6.0], [2.0, 6.0]]];
const STEP_BACK: Icon =
    &[&[[5.0, -5.0], [-3.0, 0.0], [5.0, 5.0]], &[[-3.0, -5.0], [-5.0, -5.0], [-5.0, 5.0], [-3.0, 5.0]]];
const STEP_FORWARD: Icon =
    &[&[[-5.0, -5.0], [3.0, 0.0], [-5.0, 5.0]], &[[3.0, -5.0], [5.0, -5.0], [5.0, 5.0], [3.0, 5.0]]];

fn transport_buttons(ui: &mut UiFrame, app: &App, row: Vec2, horizon: u64) {
    let is_stopped = app.transport.paused || app.session.halted.is_some() || is_at_end_of_replay(app);
    let toggle_icon = if is_stopped { PLAY } else { PAUSE };
    let buttons = [(STEP_BACK, Action::Step(-1)), (toggle_icon, Action::TogglePause), (STEP_FORWARD, Action::Step(1))];
    for (index, (icon, action)) in buttons.into_iter().enumerate() {
        let area = rect(row.x + index as f32 * 42.0, row.y, 38.0, BUTTON_HEIGHT);
        let color = ui.button_background(area, false, action);
        let fill = Fill { color, ..Fill::default() };
        for polygon in icon {
            let corners = polygon.iter().map(|&corner| area.center() + Vec2::from(corner));
            ui.push(Item::Polygon(corners.collect(), fill));
        }
    }
    let time_size = ui.write(row + vec2(140.0, 5.0), text(format_time(playhead(app)), BODY, TEXT));
    let details = format!("of {}  ·  tick {}", format_time(horizon), playhead(app));
    ui.write(row + vec2(146.0 + time_size.x.round(), 7.0), text(details, SMALL, DIM));
    for (index, speed) in SPEEDS.into_iter().enumerate() {
        let area = rect(row.x + 372.0 + index as f32 * 48.0, row.y + 2.0, 45.0, BUTTON_HEIGHT - 4.0);
        let is_chosen = app.transport.speed == speed;
        ui.button_background(area, false, Action::SetSpeed(speed));
        if is_chosen {
            ui.push(Item::Rect(area, Fill { color: GOLD, radius: 6.0, outline: Some(1.0), ..Fill::default() }));
        }
        let label = text(format!("{speed}×"), SMALL, if is_chosen { GOLD } else { DIM });
        ui.write_centered(area.center(), label);
    }
}

/// Laid out leftward from `end`.
fn run_buttons(ui: &mut UiFrame, app: &App, mut end: Vec2, can_take_over: bool) {
    let mut add = |button: TextButton, width: f32, is_highlighted: bool| {
        ui.button(rect(end.x - width, end.y, width, BUTTON_HEIGHT), button, is_highlighted);
        end.x -= width + 8.0;
    };
    if app.session.is_replay() {
        add(TextButton::LEAVE, 108.0, false);
        return;
    }
    if app.session.redo_progress().is_some() {
        add(TextButton { label: "Cancel", key: "Shift F5", action: Action::Redo }, 136.0, true);
        return;
    }
    add(TextButton { label: "Save run", key: "", action: Action::SaveRecording }, 84.0, false);
    add(TextButton { label: "Redo", key: "Shift F5", action: Action::Redo }, 112.0, false);
    if app.session.can_undo_redo() {
        add(TextButton { label: "Undo", key: "", action: Action::UndoRedo }, 62.0, false);
    }
    if can_take_over {
        let is_paused = app.transport.paused;
        add(TextButton { label: "Take over", key: "Shift F6", action: Action::TakeOver }, 148.0, !is_paused);
        if is_paused {
            add(TextButton { label: "Play on", key: "F6", action: Action::TogglePause }, 96.0, true);
        }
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
