//! A simulation with its history. Whatever changes it goes through a log, so any moment can be had again: by
//! restoring a checkpoint and following the log from there. A change that fails is undone the same way.

mod body;
mod checkpoints;
mod damage;
mod faults;
mod forecast;
mod privacy;
pub mod recording;
mod redo;
mod review;
mod seek;
mod step;

pub use damage::Repair;
pub use forecast::Forecast;
pub use redo::Redo;
pub use review::Bookmark;

use crate::content::{SetAside, Sources, Values};
use crate::effects::{Effects, Output};
use crate::fault::Fault;
use crate::input::InputEvent;
use crate::sim::Sim;
use crate::state::{Outcome, Profiler, Setup, State};
use checkpoints::Checkpoints;
use recording::{Change, Recording};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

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
    /// Enough to undo a tick, so that memory does not grow.
    #[default]
    Recent,
    /// All input too, for a redo.
    Input,
    /// The whole log, for a recording.
    Log,
    /// Checkpoints along it too, for rewinding.
    Full,
}

impl History {
    fn has_whole_log(self) -> bool {
        matches!(self, Self::Log | Self::Full)
    }
}

/// Input from beyond the end of the log: it was recorded under other code, or its tick failed.
#[derive(Default)]
struct WaitingInput {
    /// By tick.
    frames: BTreeMap<u64, Vec<InputEvent>>,
    last_tick: u64,
}

/// The prints of a tick that failed. They have been shown, so the tick does not give them again when it succeeds.
struct EarlyPrints {
    tick: u64,
    sites: Vec<String>,
}

pub struct Run {
    sim: Sim,
    history: History,
    log: Recording,
    /// How many changes of the log the simulation has taken in.
    cursor: usize,
    checkpoints: Checkpoints,
    aside: SetAside,
    /// Mods whose faults stop a tick as the game's do, until `set_aside` is called.
    pub spared: BTreeSet<String>,
    /// Of the part of the log that is no longer kept.
    early_input: Vec<(u64, Change)>,
    waiting_input: WaitingInput,
    forecast: Option<Forecast>,
    early_prints: Option<EarlyPrints>,
    /// The tick after which a change came that `draw` has not seen.
    changed_at: Option<u64>,
    /// It was rewound, edited or changed by hand.
    tainted: bool,
    /// That has happened since the last new tick, and `Change::Forfeit` is not in the log yet.
    forfeit_is_due: bool,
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
            aside: SetAside::default(),
            spared: BTreeSet::new(),
            early_input: Vec::new(),
            waiting_input: WaitingInput::default(),
            forecast: None,
            early_prints: None,
            changed_at: None,
            tainted: false,
            forfeit_is_due: false,
        }
    }

    /// Loads the game and sends `start`.
    pub fn start(setup: Setup, sources: Arc<Sources>, history: History) -> Output<Self> {
        Self::start_without(SetAside::default(), setup, sources, history)
    }

    fn start_without(aside: SetAside, setup: Setup, sources: Arc<Sources>, history: History) -> Output<Self> {
        let log = Recording { setup: setup.into(), sources: vec![sources.clone()], ..Recording::default() };
        let mut run = Self { aside, ..Self::blank(log, history) };
        Output::gather(|effects| {
            run.load(&sources, |_| true, effects)?;
            run.checkpoints.add(&run.sim, run.cursor);
            Ok(run)
        })
    }

    /// A run that stands at the start of a recording.
    pub fn replay(recording: Recording, history: History) -> Output<Self> {
        let mut run = Self::blank(recording, history);
        Output::gather(|effects| {
            let loaded = run.take_in_changes(1, effects);
            effects.requests.clear();
            loaded.map_err(|fault| run.difference(0, &format!(": {fault}")))?;
            run.checkpoints.add(&run.sim, run.cursor);
            run.finish_if_at_end()?;
            Ok(run)
        })
    }

    pub fn state(&self) -> &State {
        &self.sim.state
    }

    /// How many ticks have passed.
    pub fn ticks(&self) -> u64 {
        self.sim.ticks()
    }

    /// The attempt in progress sets no record.
    fn forfeit(&mut self) {
        self.tainted = true;
        self.forfeit_is_due = true;
    }

    pub fn hash(&mut self) -> u64 {
        self.sim.hash()
    }

    pub fn profiler(&mut self) -> &mut Profiler {
        &mut self.sim.state.profiler
    }

    /// The `data` that scripts see now.
    pub fn script_data(&mut self) -> Result<Json, Fault> {
        self.sim.ask("data", ()).result
    }

    /// Logs a change that has just been carried out or, if it failed, leaves all as it was before.
    fn commit<T>(&mut self, change: Change, output: Output<T>, effects: &mut Effects) -> Result<T, Fault> {
        let tick = self.ticks();
        if output.result.is_err() {
            self.undo(tick, effects);
            return output.result;
        }
        self.log.changes.push((tick, change));
        self.cursor += 1;
        self.changed_at = Some(tick);
        effects.absorb(output)
    }

    /// Carries out a change in the present, and logs it. A console line has an answer.
    fn change(&mut self, change: Change) -> Output<Json> {
        self.branch();
        let output = self.apply(&change);
        Output::gather(|effects| self.commit(change, output, effects))
    }

    /// Lets a run that stands still show a reload or a console line.
    pub fn show_changes(&mut self) {
        let changed_at = self.changed_at.take();
        if changed_at == Some(self.ticks()) && self.ticks() > 0 {
            self.sim.redraw();
        }
    }

    /// Runs a line of Lua in a package's scope.
    pub fn evaluate(&mut self, package: &str, line: &str) -> Output<Json> {
        let before = self.sim.hash();
        let output = self.change(Change::Console { package: package.into(), line: line.into() });
        if output.result.is_ok() && (self.sim.hash() != before || !output.effects.requests.is_empty()) {
            self.forfeit();
        }
        output
    }

    /// Takes away a mod's things and its state, and runs its `start` again.
    pub fn restart_mod(&mut self, id: &str) -> Output<Json> {
        let output = self.change(Change::RestartMod(id.into()));
        if output.result.is_ok() {
            self.forfeit();
        }
        output
    }

    pub fn set_catalog(&mut self, catalog: &Json) -> Output<Json> {
        self.change(Change::Catalog(catalog.to_string()))
    }

    /// Gives the run saved values that have changed in the player's folder.
    pub fn take_in_saved(&mut self, values: &Values) {
        let output = self.change(Change::Saved(serde_json::json!(values).to_string()));
        output.result.expect("it runs no script");
    }

    /// Why packages are set aside or left out.
    pub fn standing_faults(&self) -> Vec<Fault> {
        self.aside.faults().chain(self.sim.state.content.left_out.iter().cloned()).collect()
    }

    /// `errors` are those of whoever runs it.
    pub fn summary(&mut self, errors: impl IntoIterator<Item = String>) -> Summary {
        let errors = self.standing_faults().iter().map(Fault::to_string).chain(errors).collect();
        let hash = format!("{:016x}", self.sim.hash());
        let progress = &self.sim.state.simulation.progress;
        Summary { ticks: self.ticks(), outcome: progress.outcome, hash, result: (*progress.result).clone(), errors }
    }

    /// The run up to the present tick.
    pub fn recording(&mut self, errors: impl IntoIterator<Item = String>) -> Recording {
        let mut recording = Recording { summary: self.summary(errors), tainted: self.tainted, ..self.log.clone() };
        let progress = &self.sim.state.simulation.progress;
        recording.listing = progress.listing.as_deref().cloned();
        recording.ghost = (*progress.ghost).clone();
        recording.truncate(self.ticks(), self.cursor);
        recording.redact(&self.sim.state.reads.so_far());
        recording
    }

    /// How the recording that this replays ended.
    pub fn recorded(&self) -> &Summary {
        &self.log.summary
    }

    pub fn lua_memory(&self) -> usize {
        self.sim.lua_memory()
    }

    pub fn checkpoint_bytes(&self) -> usize {
        self.checkpoints.size_in_bytes(&self.sim)
    }
}
