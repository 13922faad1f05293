//! Keeping a run's recording in the player's folder.

use super::Session;
use crate::content::MENU;
use crate::state::Outcome;
use crate::store::Home;
use crate::time::TICKS_PER_SECOND;
use std::path::{Path, PathBuf};

/// In seconds. A shorter run is not worth a place among the replays.
const SHORTEST_KEPT: u64 = 1;
/// The same for a run with no result, which may be only a game's own menus.
const SHORTEST_KEPT_WITHOUT_RESULT: u64 = 30;

impl Session {
    /// Writes the run so far among the player's replays, and returns where.
    pub fn keep_recording(&mut self, asked_for: bool) -> Option<PathBuf> {
        let saver = self.options.saver.clone()?;
        let recording = self.recording()?;
        let id = Home::new_replay_id(self.game(), asked_for);
        let path = self.options.home.as_ref()?.replay_path(&id);
        saver.run(move |home, _| home.keep_replay(&id, &recording));
        Some(path)
    }

    /// Where the recording of the fault that halts the game is, for a bug report.
    pub fn fault_recording(&self) -> Option<&Path> {
        if self.halted.is_some() { self.fault_recording.as_deref() } else { None }
    }

    /// Call before the session is replaced or dropped.
    pub fn end_run(&mut self) {
        self.save_kept_history();
        let Some(run) = self.run() else { return };
        let progress = &run.state().simulation.progress;
        let has_empty_result = progress.result.as_object().is_some_and(|result| result.is_empty());
        let has_result = progress.outcome != Outcome::Running || !has_empty_result;
        let shortest = if has_result { SHORTEST_KEPT } else { SHORTEST_KEPT_WITHOUT_RESULT };
        let is_long_enough = run.ticks() >= shortest * u64::from(TICKS_PER_SECOND);
        let was_played = progress.listing.as_ref().is_none_or(|listing| listing.seconds != Some(0.0));
        if is_long_enough && was_played && self.game() != MENU && self.fault_recording().is_none() {
            self.keep_recording(false);
        }
    }
}
