//! A simulation with its history. Whatever changes it goes through a log, so any moment can be had again: by
//! restoring a checkpoint and following the log from there. A change that fails is undone the same way.

mod faults;
mod travel;

use super::checkpoints::Checkpoints;
use super::input::InputEvent;
use super::recording::{Change, Recording};
use super::{Effects, Outcome, Setup, Sim, State};
use crate::content::{Content, Sources};
use crate::fault::Fault;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use std::collections::BTreeMap;
use std::sync::Arc;

/// How often a recording notes the whole hash.
const HASH_EVERY: u64 = 2048;

/// The last line of `run`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub ticks: u64,
    pub outcome: Outcome,
    pub hash: String,
    pub result: Json,
    pub errors: Vec<String>,
}

impl Summary {
    pub fn unstarted(errors: Vec<String>) -> Self {
        Self { hash: format!("{:016x}", 0), result: serde_json::json!({}), errors, ..Self::default() }
    }
}

/// How much of its past a run keeps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum History {
    /// Enough to undo a tick, so that memory stays flat.
    #[default]
    Recent,
    /// The whole log, for a recording.
    Log,
    /// Checkpoints along it too, for rewinding.
    Full,
}

pub struct Run {
    pub sim: Sim,
    history: History,
    log: Recording,
    /// How many changes of the log the simulation has taken in.
    cursor: usize,
    checkpoints: Checkpoints,
    /// The packages that are set aside, and why.
    aside: BTreeMap<String, Fault>,
    /// Recorded input that is to play on under new code, by tick, and the tick at which it ends.
    upcoming: (BTreeMap<u64, Vec<InputEvent>>, u64),
    /// What a tick that failed has printed, which it must not print again when it succeeds.
    printed_early: String,
    /// The tick after which a change came that `draw` has not seen.
    changed_at: Option<u64>,
    /// It was rewound, edited or changed by hand.
    pub tainted: bool,
    /// For whoever runs it to take.
    pub effects: Effects,
    /// Faults of mods that have not been shown yet.
    pub new_faults: Vec<Fault>,
}

fn fresh_sim(log: &Recording) -> Sim {
    Sim::new(log.setup.clone(), &log.sources.first().cloned().unwrap_or_default())
}

impl Run {
    fn blank(log: Recording, history: History) -> Self {
        let mut checkpoints = Checkpoints::default();
        checkpoints.keep_all = history == History::Full;
        Self {
            sim: fresh_sim(&log),
            history,
            log,
            cursor: 0,
            checkpoints,
            aside: BTreeMap::new(),
            upcoming: Default::default(),
            printed_early: String::new(),
            changed_at: None,
            tainted: false,
            effects: Effects::default(),
            new_faults: Vec::new(),
        }
    }

    /// Loads the game and sends `start`. A fault comes with what was printed before it.
    pub fn start(setup: Setup, sources: Arc<Sources>, history: History) -> Result<Self, Box<(Fault, String)>> {
        let log = Recording { setup: setup.into(), sources: vec![sources.clone()], ..Recording::default() };
        let mut run = Self::blank(log, history);
        run.load(&sources, |_| true).map_err(|fault| (fault, std::mem::take(&mut run.printed_early)))?;
        run.printed_early.clear();
        run.checkpoints.add(&run.sim, run.cursor);
        Ok(run)
    }

    pub fn state(&self) -> &State {
        &self.sim.state
    }

    /// Carries out a change. A console line has an answer.
    fn apply(&mut self, change: &Change) -> Result<Json, Fault> {
        match change {
            Change::Load { sources, aside } => {
                let sources = self.log.sources.get(*sources).ok_or_else(|| Fault::new("", "no such files"))?;
                let content = Content::build(sources.clone(), &self.log.setup.game, aside)?;
                self.sim.load(content.into())?;
            }
            Change::Console { package, line } => return self.sim.ask("evaluate", (package.as_str(), line.as_str())),
            Change::Catalog(text) => self.sim.set_catalog(serde_json::from_str(text).unwrap_or_default())?,
            Change::Input(_) | Change::Note(_) => {}
        }
        Ok(Json::Null)
    }

    /// Carries out a change and logs it, or else leaves all as it was.
    fn commit(&mut self, change: Change) -> Result<Json, Fault> {
        self.branch();
        let (tick, is_first) = (self.sim.state.tick, self.sim.state.loads == 0);
        let answer = self.apply(&change).inspect_err(|_| {
            if is_first {
                self.printed_early = std::mem::take(&mut self.sim.state.effects.printed);
            }
            self.undo(tick);
        })?;
        self.log.changes.push((tick, change));
        (self.cursor, self.changed_at) = (self.cursor + 1, Some(tick));
        self.release_effects();
        Ok(answer)
    }

    /// Lets a run that stands still show a reload or a console line.
    pub fn show_changes(&mut self) {
        if self.changed_at.take() == Some(self.sim.state.tick) && self.sim.state.tick > 0 {
            self.sim.redraw();
        }
    }

    fn release_effects(&mut self) {
        self.effects.append(&mut self.sim.state.effects);
    }

    /// One tick with this input. A mod that fails is set aside, and the tick runs again without it. If the game
    /// fails, the run stands where it stood before, and the input waits for the fix.
    pub fn tick(&mut self, frame: &[InputEvent]) -> Result<(), Fault> {
        self.branch();
        if let Err(fault) = self.tick_without_faulty_mods(frame) {
            let next = self.sim.state.tick + 1;
            if !frame.is_empty() {
                self.upcoming.0.insert(next, frame.into());
                self.upcoming.1 = self.upcoming.1.max(next);
            }
            return Err(fault);
        }
        let tick = self.sim.state.tick;
        if !frame.is_empty() {
            self.log.changes.push((tick - 1, Change::Input(frame.into())));
            self.cursor += 1;
        }
        self.log.fingerprints.push(self.sim.fingerprint());
        if tick.is_multiple_of(HASH_EVERY) && !self.sim.has_large_heap() && self.history != History::Recent {
            self.log.hashes.insert(tick, self.sim.hash());
        }
        self.skip_early_lines();
        self.release_effects();
        self.checkpoint_if_due();
        Ok(())
    }

    fn checkpoint_if_due(&mut self) {
        if !Checkpoints::is_due(&self.sim) {
            return;
        }
        self.sim.busy = Default::default();
        if self.history == History::Recent {
            // Nothing before this checkpoint is needed again.
            (self.log.changes, self.log.sources, self.cursor) = Default::default();
            self.checkpoints = Checkpoints::default();
        }
        self.checkpoints.add(&self.sim, self.cursor);
    }

    /// Runs a line of Lua in a package's scope.
    pub fn evaluate(&mut self, package: &str, line: &str) -> Result<String, Fault> {
        let before = self.sim.hash();
        let answer = self.commit(Change::Console { package: package.into(), line: line.into() })?;
        self.tainted |= self.sim.hash() != before || !self.effects.requests.is_empty();
        Ok(answer.as_str().unwrap_or_default().into())
    }

    pub fn set_catalog(&mut self, catalog: &Json) -> Result<(), Fault> {
        self.commit(Change::Catalog(catalog.to_string())).map(drop)
    }

    /// Why packages are set aside or left out.
    pub fn standing_faults(&self) -> impl Iterator<Item = &Fault> {
        self.aside.values().chain(&self.sim.state.content.left_out)
    }

    /// `errors` are those of whoever runs it.
    pub fn summary(&mut self, errors: impl IntoIterator<Item = String>) -> Summary {
        let errors = self.standing_faults().map(Fault::to_string).chain(errors).collect();
        let (hash, state) = (format!("{:016x}", self.sim.hash()), &self.sim.state);
        Summary { ticks: state.tick, outcome: state.outcome, hash, result: (*state.result).clone(), errors }
    }

    /// The run up to the present tick.
    pub fn recording(&mut self, errors: impl IntoIterator<Item = String>) -> Recording {
        let mut recording = Recording { summary: self.summary(errors), tainted: self.tainted, ..self.log.clone() };
        recording.truncate(self.sim.state.tick, self.cursor);
        self.sim.state.saved.redact(&mut Arc::make_mut(&mut recording.setup).saved);
        recording
    }

    /// How the recording that this replays ended.
    pub fn recorded(&self) -> &Summary {
        &self.log.summary
    }

    /// Bytes that checkpoints hold.
    pub fn history_weight(&self) -> usize {
        self.checkpoints.weight(&self.sim)
    }
}
