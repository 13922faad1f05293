//! What the window's own keys and buttons do.

use crate::app::App;
use crate::effects::Notice;
use crate::time::TICKS_PER_SECOND;

pub const SPEEDS: [f32; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
pub const SECOND: i64 = TICKS_PER_SECOND as i64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    ToggleTools,
    ToggleFullscreen,
    Restart,
    /// Begins a redo, or cancels the one in progress.
    Redo,
    UndoRedo,
    Leave,
    /// Goes on without the mod that has halted the game.
    AcceptOffer,
    TogglePause,
    TakeOver,
    /// Pauses at a tick.
    Seek(u64),
    /// Moves by this many ticks, and pauses.
    Step(i64),
    /// Moves by this many ticks, and plays on if it was playing.
    Skip(i64),
    SetSpeed(f32),
    /// Moves by this many entries in [`SPEEDS`].
    ShiftSpeed(isize),
    SaveRecording,
    /// Whether to go ahead with a file that was dropped on the window.
    Answer(bool),
    /// For a dropped replay that could be raced.
    WatchInstead,
}

/// The tick that is shown, or soon will be.
pub fn playhead(app: &App) -> u64 {
    app.transport.seeking.unwrap_or(app.session.tick())
}

/// The last tick that can be sought.
pub fn horizon(app: &App) -> u64 {
    app.session.run().map_or(0, |run| run.horizon())
}

pub fn is_at_end_of_replay(app: &App) -> bool {
    app.session.is_replay() && playhead(app) >= horizon(app)
}

/// As minutes, seconds and hundredths.
pub fn format_time(tick: u64) -> String {
    let hundredths = tick * 100 / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

fn shifted_speed(speed: f32, steps: isize) -> f32 {
    let index = SPEEDS.partition_point(|&other| other < speed);
    SPEEDS[index.saturating_add_signed(steps).min(SPEEDS.len() - 1)]
}

fn seek(app: &mut App, tick: u64) {
    app.transport.seeking = Some(tick.min(horizon(app)));
}

impl Action {
    /// Whether it may run `start` or `reload`.
    pub fn may_take_long(self) -> bool {
        matches!(
            self,
            Self::Restart | Self::Leave | Self::Redo | Self::AcceptOffer | Self::Answer(true) | Self::WatchInstead
        )
    }

    pub fn apply(self, app: &mut App, tools_are_open: &mut bool) {
        match self {
            Self::ToggleTools => *tools_are_open = !*tools_are_open,
            Self::ToggleFullscreen => {
                let fullscreen = !app.choices.preferences.fullscreen;
                app.choose(move |choices| choices.preferences.fullscreen = fullscreen);
            }
            Self::Restart => app.restart(),
            Self::Redo if app.session.redo_progress().is_some() => app.session.cancel_redo(),
            Self::Redo => {
                app.transport.seeking = None;
                app.session.redo();
            }
            Self::UndoRedo => {
                app.transport.paused |= app.session.undo_redo();
                app.transport.seeking = None;
            }
            Self::Leave => app.leave(),
            Self::Answer(agrees) => app.answer(agrees),
            Self::WatchInstead => app.watch_instead(),
            Self::AcceptOffer => app.session.accept_offer(),
            Self::TogglePause if is_at_end_of_replay(app) => {
                app.restart();
                app.transport.paused = false;
            }
            Self::TogglePause => app.transport.paused = !app.transport.paused,
            Self::TakeOver if app.session.is_replay() => {}
            Self::TakeOver => {
                app.session.take_over();
                app.transport.paused = false;
                app.transport.seeking = None;
            }
            Self::Seek(tick) => {
                app.transport.paused = true;
                seek(app, tick);
            }
            Self::Step(ticks) => {
                let target = playhead(app).saturating_add_signed(ticks);
                app.transport.paused = true;
                if app.transport.seeking.is_none() && target > horizon(app) {
                    // Where nothing is recorded there is nothing to seek, so new ticks are played.
                    app.transport.single_ticks += ticks as u32;
                } else {
                    seek(app, target);
                }
            }
            Self::Skip(ticks) => {
                let target = playhead(app).saturating_add_signed(ticks);
                seek(app, target);
            }
            Self::SetSpeed(speed) => app.transport.speed = speed,
            Self::ShiftSpeed(steps) => app.transport.speed = shifted_speed(app.transport.speed, steps),
            Self::SaveRecording => {
                if let Some(path) = app.session.keep_recording(true) {
                    let until = format_time(app.session.tick());
                    app.session.add_notice(Notice::Info(format!("saved the run up to {until} as {}", path.display())));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_shows_minutes_seconds_and_hundredths() {
        assert_eq!([0, 1, 90, 36_659].map(format_time), ["0:00.00", "0:00.01", "0:01.50", "10:10.98"]);
    }

    #[test]
    fn speed_stops_at_both_ends() {
        assert_eq!([shifted_speed(1.0, -1), shifted_speed(0.1, -1), shifted_speed(4.0, 1)], [0.5, 0.1, 4.0]);
    }
}
