//! The one way in which a run moves on by a tick, whether it is being played, sought through or verified.

use super::checkpoints::Checkpoints;
use super::recording::Change;
use super::{History, Run};
use crate::content::Content;
use crate::effects::{Effects, Output};
use crate::fault::Fault;
use crate::input::InputEvent;
use crate::suggest::unknown;
use serde_json::Value as Json;

/// How often a recording notes the whole hash.
const HASH_EVERY: u64 = 2048;
const MOST_OLD_FILES: usize = 8;
/// In seconds of the processor, for one package in one tick.
pub const TIME_LIMIT: u32 = 1;
/// A tick that passed in time once must not fail on a slower machine.
const TIME_LIMIT_WHEN_REPEATING: u32 = 10;

impl Run {
    /// Takes in the log's changes up to the next tick, and runs that tick with the log's input. A tick that the log
    /// has checks for is compared with them, and a new one adds its own. After a fault, the run must be undone.
    pub(super) fn step(&mut self) -> Output {
        let tick = self.ticks() + 1;
        let is_new = tick > self.end();
        Output::gather(|effects| {
            let ticked = self.tick_from_log(if is_new { TIME_LIMIT } else { TIME_LIMIT_WHEN_REPEATING }, effects);
            if is_new {
                ticked?;
                self.add_checks();
            } else {
                ticked.map_err(|fault| self.difference(tick, &format!(": {fault}")))?;
                self.compare_checks()?;
            }
            if is_new || self.history.has_whole_log() {
                self.checkpoint_if_due();
            }
            Ok(())
        })
    }

    fn tick_from_log(&mut self, time_limit: u32, effects: &mut Effects) -> Result<(), Fault> {
        let frame = self.take_in_changes(usize::MAX, effects)?;
        self.sim.set_time_limit(time_limit);
        effects.absorb(self.sim.tick(&frame))
    }

    /// Takes in the logged changes of the present tick, short of `limit`, and returns the next tick's input.
    pub(super) fn take_in_changes(&mut self, limit: usize, effects: &mut Effects) -> Result<Vec<InputEvent>, Fault> {
        self.sim.set_time_limit(TIME_LIMIT_WHEN_REPEATING);
        while self.cursor < limit
            && let Some((tick, change)) = self.log.changes.get(self.cursor)
            && *tick == self.ticks()
        {
            self.cursor += 1;
            match change.clone() {
                Change::Input(frame) => return Ok(frame),
                change => effects.absorb(self.apply(&change))?,
            };
        }
        Ok(Vec::new())
    }

    /// Carries out a change. A console line has an answer.
    pub(super) fn apply(&mut self, change: &Change) -> Output<Json> {
        Output::gather(|effects| {
            match change {
                Change::Load { sources, aside } | Change::Retouch { sources, aside } => {
                    let sources = self.log.sources.get(*sources).ok_or_else(|| Fault::new("", "no such files"))?;
                    let content = Content::build(sources.clone(), &self.log.setup.game, aside)?;
                    let means_the_same = matches!(change, Change::Retouch { .. });
                    effects.absorb(self.sim.repeat_load(content.into(), means_the_same))?;
                }
                Change::RestartMod(id) => self.reload_afresh(id, effects)?,
                Change::Console { package, line } => {
                    return effects.absorb(self.sim.evaluate(package, line));
                }
                Change::Catalog(text) => {
                    effects.absorb(self.sim.set_catalog(serde_json::from_str(text).unwrap_or_default()))?;
                }
                Change::Forfeit => self.sim.state.simulation.progress.keeps_records = false,
                Change::Saved(text) => {
                    self.sim.state.simulation.saved.take_in(&serde_json::from_str(text).unwrap_or_default());
                }
                Change::Input(_) | Change::Note(_) => {}
            }
            Ok(Json::Null)
        })
    }

    /// Loads without a mod, and then with it.
    fn reload_afresh(&mut self, id: &str, effects: &mut Effects) -> Result<(), Fault> {
        let with = self.sim.state.content.clone();
        if with.find(id).is_none() && with.sources.package(id).is_some() {
            return Err(Fault::new("", format!("the mod {id:?} is set aside, and returns when you save its files")));
        }
        if !with.is_mod(id) {
            return Err(Fault::new("", unknown("mod", id, with.mods())));
        }
        let ids = with.sources.packages.iter().map(|package| package.id());
        let aside: Vec<String> =
            ids.filter(|other| *other == id || with.find(other).is_none()).map(Into::into).collect();
        let without = Content::build(with.sources.clone(), &self.log.setup.game, &aside)?;
        effects.absorb(self.sim.load_forgetting(without.into(), id))?;
        effects.absorb(self.sim.load(with))
    }

    fn add_checks(&mut self) {
        self.log.fingerprints.push(self.sim.fingerprint());
        let tick = self.ticks();
        if tick.is_multiple_of(HASH_EVERY) && !self.sim.has_large_heap() && self.history.has_whole_log() {
            self.log.hashes.insert(tick, self.sim.hash());
        }
    }

    fn compare_checks(&mut self) -> Result<(), Fault> {
        let tick = self.ticks();
        if self.log.fingerprints[tick as usize - 1] != self.sim.fingerprint() {
            return Err(self.difference(tick, ""));
        }
        if self.log.recorder.has_our_simulation()
            && let Some(&recorded_hash) = self.log.hashes.get(&tick)
            && recorded_hash != self.sim.hash()
        {
            let since = self.log.hashes.range(..tick).next_back().map_or(0, |(tick, _)| *tick);
            return Err(self.difference(tick, &format!(", in script data that was last the same at tick {since}")));
        }
        Ok(())
    }

    /// At the end of a replay: whether it ended as it did when it was recorded.
    pub fn compare_ending(&mut self) -> Result<(), Fault> {
        let mut summary = self.summary([]);
        let recorded = &self.log.summary;
        summary.errors.clone_from(&recorded.errors);
        if !self.log.recorder.has_our_simulation() {
            summary.hash.clone_from(&recorded.hash);
        }
        if summary == *recorded { Ok(()) } else { Err(self.difference(summary.ticks, ", its last")) }
    }

    /// Says that the run parts from its log at `tick`.
    pub(super) fn difference(&self, tick: u64, detail: &str) -> Fault {
        let recorder = &self.log.recorder;
        if recorder.has_our_simulation() {
            return Fault::new("", format!("the run differs from its recording at tick {tick}{detail}"));
        }
        let message = format!(
            "Moonrail {} made this recording, and this release simulates it differently from tick {tick}{detail}. \
            It plays up to there. The file and its listed result are unchanged, and that release still plays all of it",
            recorder.release
        );
        Fault::new("", message)
    }

    fn checkpoint_if_due(&mut self) {
        // A run that keeps no log lets go of old files at a checkpoint.
        let holds_many_files = !self.history.has_whole_log() && self.log.sources.len() > MOST_OLD_FILES;
        if !self.checkpoints.is_due(&self.sim) && !holds_many_files {
            return;
        }
        self.sim.busy = Default::default();
        if self.history == History::Input {
            self.early_input.extend(self.log.changes.drain(..).filter(|(_, change)| change.is_input()));
        }
        if !self.history.has_whole_log() {
            // Nothing before this checkpoint is needed again.
            self.log.changes.clear();
            self.log.sources.clear();
            self.cursor = 0;
            self.checkpoints = Checkpoints::default();
        }
        self.checkpoints.add(&self.sim, self.cursor);
    }
}
