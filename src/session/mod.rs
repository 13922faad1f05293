//! A game as a person meets it: with files that change, faults that wait for a fix, restarts, and data that is saved.

mod driver;
mod edits;
mod launch;
mod live;
mod offers;
mod redo;
mod replay_assets;
mod replays;
mod saved_data;
mod tools;
mod unfinished;
mod write_back;

pub use driver::{Collected, Driver};
pub use launch::{Launch, Stop};
pub use offers::Offer;
pub use tools::Answer;

use crate::content::{Library, Loader, Sources};
use crate::effects::{Effects, Notice, Output};
use crate::fault::Fault;
use crate::history::recording::Recording;
use crate::history::{History, Run, Summary};
use crate::input::InputEvent;
use crate::store::{Choices, Home, Saver};
use launch::SEEDS;
use live::Live;
use offers::Offers;
use redo::Redoing;
use replay_assets::ReplayAssets;
use saved_data::Ledger;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// What a session may use besides its game.
#[derive(Clone, Default)]
pub struct SessionOptions {
    /// For saved data.
    pub home: Option<Home>,
    /// With none, nothing is written.
    pub saver: Option<Rc<Saver>>,
    pub choices: Choices,
    /// Whether saved files are reloaded.
    pub watch: bool,
    pub history: History,
    /// Whether somebody is there to decide about a faulty mod, through `Session::offer`.
    pub makes_offers: bool,
}

#[derive(Default)]
pub struct Session {
    /// Absent until the game has loaded without a fault.
    run: Option<Run>,
    pub launch: Launch,
    options: SessionOptions,
    /// Absent for a replay.
    live: Option<Live>,
    /// The newest files that loaded.
    latest: Arc<Sources>,
    /// The game's own fault, which stops it until a good save.
    pub halted: Option<Fault>,
    /// Why the last save was not taken in.
    pub bad_save: Option<Fault>,
    /// Its files, if they could be read.
    rejected: Option<Arc<Sources>>,
    /// Of the mods that were set aside when the last save had loaded.
    faults_at_last_save: Vec<Fault>,
    redoing: Redoing,
    offers: Offers,
    /// Whether a save has been taken in, so that whoever plays is an author too.
    was_edited: bool,
    /// Where the recording of the fault that halts it is, for a bug report.
    fault_recording: Option<PathBuf>,
    ledger: Ledger,
    /// What the run has given off, until it is taken.
    outbox: Effects,
}

impl Session {
    /// Fails only for a wrong call. A fault leaves the session halted.
    pub fn open(mut launch: Launch, library: Library, options: SessionOptions) -> Result<Self, Stop> {
        let loader = launch.loader(library, &options.choices)?;
        Self::with_loader(launch, loader, options)
    }

    pub fn with_loader(launch: Launch, loader: Loader, options: SessionOptions) -> Result<Self, Stop> {
        let mut live = Live::new(loader);
        if options.watch {
            live.watch();
        }
        let mut session = Self { launch, options, live: Some(live), ..Self::default() };
        session.start()?;
        Ok(session)
    }

    /// With a `library`, it is for watching: it has the installed assets, and can be rewound quickly.
    pub fn replay(path: &Path, library: Option<&Library>) -> Result<Self, Stop> {
        let file = std::fs::File::open(path).map_err(|error| Stop::Usage(format!("{}: {error}", path.display())))?;
        let mut assets = library.map(|library| ReplayAssets::new(library, path));
        let mut installed = |name: &str| assets.as_mut()?.bytes(name);
        let recording = Recording::read(std::io::BufReader::new(file), &mut installed);
        let recording = recording.map_err(|cause| Fault::new(path.display(), cause))?;
        let history = if library.is_some() { History::Full } else { History::Log };
        let Output { result, mut effects } = Run::replay(recording, history);
        effects.notices.extend(assets.iter().flat_map(ReplayAssets::warnings));
        let run = result.map_err(|fault| Fault::new(path.display(), fault))?;
        Ok(Self { run: Some(run), outbox: effects, ..Self::default() })
    }

    pub fn run(&self) -> Option<&Run> {
        self.run.as_ref()
    }

    pub fn is_replay(&self) -> bool {
        self.live.is_none()
    }

    pub fn game(&self) -> &str {
        match &self.live {
            Some(live) => &live.loader.game,
            None => self.run().map_or("", |run| &run.state().setup.game),
        }
    }

    pub fn tick(&self) -> u64 {
        self.run().map_or(0, Run::ticks)
    }

    pub fn add_notice(&mut self, notice: Notice) {
        self.outbox.notices.push(notice);
    }

    /// Saves what is to be saved of an output's effects, keeps the rest for whoever takes them, and returns its result.
    fn deliver<T>(&mut self, mut output: Output<T>) -> Result<T, Fault> {
        self.save(&mut output.effects);
        self.outbox.absorb(output)
    }

    /// What the run has given off since the last call, less the saving, which is done.
    pub fn take_effects(&mut self) -> Effects {
        let mut effects = std::mem::take(&mut self.outbox);
        if let Some(live) = &mut self.live {
            effects.notices.splice(..0, live.take_warnings().into_iter().map(Notice::Warning));
        }
        if let Some(saver) = &self.options.saver {
            effects.notices.extend(saver.messages().map(Notice::Warning));
        }
        effects
    }

    fn halt(&mut self, fault: Fault) {
        self.add_notice(Notice::Fault(fault.clone()));
        self.halted = Some(fault);
        self.fault_recording = self.keep_recording(false);
    }

    /// Begins a new run from `launch` and the files as they now are.
    fn start(&mut self) -> Result<(), Stop> {
        match self.new_run() {
            Ok(run) => {
                self.run = Some(run);
                self.halted = None;
            }
            Err(Stop::Fault(fault)) => {
                self.run = None;
                self.halt(fault);
            }
            Err(usage) => return Err(usage),
        }
        self.bad_save = None;
        self.rejected = None;
        self.redoing = Redoing::default();
        Ok(())
    }

    fn new_run(&mut self) -> Result<Run, Stop> {
        let live = self.live.as_mut().ok_or_else(|| Stop::Usage("a replay cannot be started again".into()))?;
        if let Some(saver) = &self.options.saver {
            saver.flush();
        }
        let sources = live.read()?;
        let SessionOptions { choices, home, .. } = &self.options;
        let mut warnings = Vec::new();
        let setup = self.launch.setup(&live.loader.game, &sources, choices, home.as_ref(), &mut warnings);
        self.outbox.notices.extend(warnings.into_iter().map(Notice::Warning));
        let mut setup = setup?;
        self.launch.seed = Some(setup.seed);
        self.latest = sources.clone();
        self.open_ledger(&mut setup, &sources);
        for package in &sources.packages {
            setup.inherit_records(package.id());
        }
        let started = Run::start(setup, sources, self.options.history);
        self.run = None;
        Ok(self.deliver(started)?)
    }

    /// Ends the run and begins another. After a wrong call, such as for an unknown level, the old one goes on.
    pub fn restart(&mut self, launch: Launch) -> Result<(), Stop> {
        self.end_run();
        let before = std::mem::replace(&mut self.launch, launch);
        let started = self.start();
        if started.is_err() {
            self.launch = before;
        }
        started
    }

    /// The launch for a script's `game.restart`. A seed that it leaves open follows from this run, so that a
    /// sequence of runs repeats too.
    pub fn next_launch(&self, seed: Option<u64>, level: Option<String>) -> Launch {
        let own_seed = self.launch.seed.unwrap_or_default();
        let derived = xxhash_rust::xxh3::xxh3_64_with_seed(&self.tick().to_le_bytes(), own_seed) % SEEDS;
        Launch { seed: Some(seed.unwrap_or(derived)), level, loaded: None, from_menu: false, ..self.launch.clone() }
    }

    /// Whether the next tick's input is already recorded.
    pub fn is_in_the_past(&self) -> bool {
        self.run().is_some_and(|run| run.ticks() < run.horizon())
    }

    /// One tick: with the recorded input while there is any, and else with `frame`. Returns whether it ran.
    pub fn advance(&mut self, frame: &[InputEvent]) -> bool {
        let is_replay = self.is_replay();
        let is_in_the_past = self.is_in_the_past();
        if self.halted.is_some() || self.redo_progress().is_some() || is_replay && !is_in_the_past {
            return false;
        }
        if !is_replay {
            self.use_latest_files();
            self.spare_edited_mods();
        }
        if !is_in_the_past {
            self.save_kept_history();
            self.take_in_saved_data();
        }
        let Some(run) = &mut self.run else { return false };
        let output = if is_replay {
            run.follow()
        } else if is_in_the_past {
            run.play_on()
        } else {
            run.tick(frame)
        };
        let has_set_a_mod_aside = output.effects.notices.iter().any(|notice| matches!(notice, Notice::Fault(_)));
        if let Err(fault) = self.deliver(output) {
            if self.halt_or_repair(fault) {
                return true;
            }
            self.try_redo_after_fault(self.tick() + 1);
            return false;
        }
        if has_set_a_mod_aside {
            self.try_redo_after_fault(self.tick());
        }
        true
    }

    /// Works toward `tick` for about `budget`, and returns whether there is no more to do.
    pub fn seek(&mut self, tick: u64, budget: Duration) -> bool {
        let began = Instant::now();
        self.cancel_redo();
        let Some(run) = &mut self.run else { return true };
        if tick < run.ticks() {
            self.halted = None;
            self.ledger.note_rewind(tick);
        }
        match run.seek(tick, budget) {
            Ok(true) => {}
            Ok(false) => return false,
            Err(fault) => self.halt(fault),
        }
        // An edit in the past ends the log there, so the input beyond it has yet to be played.
        while self.tick() < tick && self.is_in_the_past() && self.advance(&[]) {
            self.outbox.sounds.clear();
            self.outbox.particles.clear();
            if began.elapsed() > budget {
                return self.tick() == tick;
            }
        }
        true
    }

    /// Forgets the recorded future, so that the player's input counts from here.
    pub fn take_over(&mut self) {
        if let Some(run) = &mut self.run {
            run.take_over();
        }
        self.save_kept_history();
    }

    /// At the end of a replay: whether it ended as it did when it was recorded.
    pub fn compare_ending(&mut self) -> Result<(), Fault> {
        match &mut self.run {
            Some(run) => run.compare_ending(),
            None => Ok(()),
        }
    }

    fn errors(&self) -> Vec<String> {
        self.halted.iter().chain(&self.bad_save).map(Fault::to_string).collect()
    }

    pub fn summary(&mut self) -> Summary {
        let errors = self.errors();
        let is_replay = self.is_replay();
        match &mut self.run {
            Some(run) if is_replay => Summary { errors: run.recorded().errors.clone(), ..run.summary([]) },
            Some(run) => run.summary(errors),
            None => Summary::unstarted(errors),
        }
    }

    pub fn recording(&mut self) -> Option<Recording> {
        let errors = self.errors();
        self.run.as_mut().map(|run| run.recording(errors))
    }
}
