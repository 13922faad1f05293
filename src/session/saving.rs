//! What a run leaves in the player's folder: saved data, levels and its recording.

use super::Session;
use crate::content::MENU;
use crate::effects::{Effects, Notice, Request};
use crate::state::Outcome;
use crate::store::{Home, write_atomically};
use crate::time::TICKS_PER_SECOND;
use std::path::{Path, PathBuf};

/// In seconds. A shorter run is not worth a place among the replays.
const SHORTEST_KEPT: u64 = 1;
/// The same for a run with no result, which may be only a game's own menus.
const SHORTEST_KEPT_WITHOUT_RESULT: u64 = 30;

impl Session {
    /// Takes the requests to save out of `effects`, and carries them out.
    pub(super) fn save(&mut self, effects: &mut Effects) {
        let is_saving = |request: &mut Request| matches!(request, Request::Save { .. } | Request::SaveLevel { .. });
        let is_tainted = self.run().is_some_and(|run| run.is_tainted());
        for request in effects.requests.extract_if(.., is_saving) {
            let Some(saver) = &self.options.saver else { continue };
            match request {
                Request::Save { record: true, .. } if is_tainted => {
                    effects.notices.push(Notice::Info("this run was rewound or edited, so it sets no record".into()));
                }
                Request::Save { shelf, key, value, .. } => saver.set(shelf, key, value),
                Request::SaveLevel { id, level } => {
                    let name = Path::new("levels").join(self.game()).join(format!("{id}.json"));
                    let text = format!("{level:#}\n");
                    saver.run(move |home, _| write_atomically(&home.path.join(name), text.as_bytes()));
                }
                _ => {}
            }
        }
    }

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
        self.fault_recording.as_deref().filter(|_| self.halted.is_some())
    }

    /// Call before the session is replaced or dropped.
    pub fn end_run(&mut self) {
        let Some(run) = self.run() else { return };
        let progress = &run.state().simulation.progress;
        let has_empty_result = progress.result.as_object().is_some_and(|result| result.is_empty());
        let has_result = progress.outcome != Outcome::Running || !has_empty_result;
        let shortest = if has_result { SHORTEST_KEPT } else { SHORTEST_KEPT_WITHOUT_RESULT };
        let is_long_enough = run.ticks() >= shortest * u64::from(TICKS_PER_SECOND);
        if is_long_enough && self.game() != MENU && self.fault_recording().is_none() {
            self.keep_recording(false);
        }
    }
}
