//! One run as a person meets it: with files that change, faults that wait for a fix, and data that is saved.

mod launch;
mod live;
mod unfinished;

pub use launch::{Launch, Stop, survey};

use crate::content::{Library, Loader, Package, Sources};
use crate::fault::Fault;
use crate::sim::input::InputEvent;
use crate::sim::recording::Recording;
use crate::sim::{Effects, History, Request, Run, Summary};
use crate::store::{Choices, Home, Saver, write_atomically};
use launch::SEEDS;
use live::Live;
use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Info(String),
    Warning(String),
    Fault(Fault),
}

impl Notice {
    /// For a terminal.
    pub fn report(&self) -> String {
        match self {
            Self::Info(text) => text.clone(),
            Self::Warning(text) => format!("warning: {text}"),
            Self::Fault(fault) => fault.report(),
        }
    }
}

/// What a session may use besides its game.
#[derive(Clone, Default)]
pub struct Means {
    /// For saved data.
    pub home: Option<Home>,
    /// With none, nothing is written.
    pub saver: Option<Rc<Saver>>,
    pub choices: Choices,
    pub watch: bool,
    pub history: History,
}

pub struct Session {
    /// Absent until the game has loaded without a fault.
    pub run: Option<Run>,
    pub launch: Launch,
    means: Means,
    /// Absent for a replay.
    live: Option<Live>,
    /// The newest files that loaded.
    latest: Arc<Sources>,
    /// The game's own fault, which stops it until a good save.
    pub halted: Option<Fault>,
    /// Why the last save was not taken in.
    pub bad_save: Option<Fault>,
    /// Whether a save has been taken in, so that whoever plays is an author too.
    was_edited: bool,
    notices: Vec<Notice>,
    effects: Effects,
}

impl Session {
    fn blank(launch: Launch, means: Means, live: Option<Live>) -> Self {
        let (latest, was_edited, notices, effects) = Default::default();
        Self { run: None, launch, means, live, latest, halted: None, bad_save: None, was_edited, notices, effects }
    }

    /// Fails only for a wrong call. A fault leaves the session halted.
    pub fn open(mut launch: Launch, library: Library, means: Means) -> Result<Self, Stop> {
        let loader = launch.loader(library, &means.choices)?;
        Self::with_loader(launch, loader, means)
    }

    pub fn with_loader(launch: Launch, loader: Loader, means: Means) -> Result<Self, Stop> {
        let mut live = Live::new(loader);
        if means.watch {
            live.watch();
        }
        let mut session = Self::blank(launch, means, Some(live));
        session.start().map(|()| session)
    }

    pub fn replay(path: &Path, library: Option<&Library>) -> Result<Self, Stop> {
        let file = std::fs::File::open(path).map_err(|error| Stop::Usage(format!("{}: {error}", path.display())))?;
        let mut packages = BTreeMap::new();
        let mut installed = |name: &str| {
            let (id, path) = name.split_once('/')?;
            let read = || Package::read(&library?.entries.get(id)?.source, None).ok();
            Some(packages.entry(id.to_owned()).or_insert_with(read).as_ref()?.find_asset(path)?.bytes.clone())
        };
        let recording = Recording::read(std::io::BufReader::new(file), &mut installed);
        let recording = recording.map_err(|cause| Fault::new(path.display(), cause))?;
        let run = Run::replay(recording, if library.is_some() { History::Full } else { History::Log })
            .map_err(|fault| Fault::new(path.display(), fault))?;
        Ok(Self { run: Some(run), ..Self::blank(Launch::default(), Means::default(), None) })
    }

    pub fn is_replay(&self) -> bool {
        self.live.is_none()
    }

    pub fn game(&self) -> &str {
        let recorded = self.run.as_ref().map_or("", |run| &run.state().setup.game);
        self.live.as_ref().map_or(recorded, |live| &live.loader.game)
    }

    pub fn tick(&self) -> u64 {
        self.run.as_ref().map_or(0, |run| run.state().tick)
    }

    fn halt(&mut self, fault: Fault) {
        self.notices.push(Notice::Fault(fault.clone()));
        self.halted = Some(fault);
    }

    /// Begins a new run from `launch` and the files as they now are.
    pub fn start(&mut self) -> Result<(), Stop> {
        let Some(live) = &mut self.live else { return Ok(()) };
        self.means.saver.iter().for_each(|saver| saver.flush());
        let (mut told, means) = (Vec::new(), &self.means);
        let started = live.read().map_err(Stop::from).and_then(|sources| {
            let setup =
                self.launch.setup(&live.loader.game, &sources, &means.choices, means.home.as_ref(), &mut told)?;
            (self.launch.seed, self.latest) = (Some(setup.seed), sources.clone());
            Run::start(setup, sources, means.history).map_err(|failed| {
                self.effects.printed += &failed.1;
                failed.0.into()
            })
        });
        self.notices.extend(told.into_iter().map(Notice::Warning));
        match started {
            Ok(run) => (self.run, self.halted, self.bad_save) = (Some(run), None, None),
            Err(Stop::Fault(fault)) => (self.run, self.bad_save, ()) = (None, None, self.halt(fault)),
            Err(usage) => return Err(usage),
        }
        Ok(())
    }

    /// The launch for a script's `game.restart`. A seed that it leaves open follows from this run, so that a
    /// sequence of runs repeats too.
    pub fn next_launch(&self, seed: Option<u64>, level: Option<String>) -> Launch {
        let derived =
            xxhash_rust::xxh3::xxh3_64_with_seed(&self.tick().to_le_bytes(), self.launch.seed.unwrap_or_default());
        Launch { seed: seed.or(Some(derived % SEEDS)), level, loaded: None, from_menu: false, ..self.launch.clone() }
    }

    /// Takes in what is saved within `timeout`. Returns whether new code runs.
    pub fn poll_files(&mut self, timeout: Duration) -> bool {
        let Some(sources) = self.live.as_mut().and_then(|live| live.poll(timeout)) else { return false };
        if self.run.is_none() {
            if let Err(stop) = self.start() {
                self.halt(Fault::new("", stop));
            }
            return self.run.is_some();
        }
        let reloaded = sources.and_then(|sources| self.reload(sources));
        if let (Err(fault), Some(live)) = (&reloaded, &mut self.live)
            && live.postpone(fault)
        {
            return false;
        }
        self.bad_save = reloaded.as_ref().err().cloned();
        self.notices.extend(self.bad_save.clone().map(Notice::Fault));
        reloaded == Ok(true)
    }

    fn reload(&mut self, sources: Arc<Sources>) -> Result<bool, Fault> {
        let Some(run) = &mut self.run else { return Ok(false) };
        let running = &run.state().content.sources;
        let changes = sources.changes(running);
        if changes.is_empty() && sources.unreadable == running.unreadable {
            self.latest = running.clone();
            return Ok(false);
        }
        run.reload(sources.clone())?;
        (self.latest, self.halted, self.was_edited) = (sources, None, true);
        let mut names: Vec<&str> = changes.iter().map(|change| change.path.as_str()).take(3).collect();
        let more = format!("{} more", changes.len() - names.len());
        names.extend((changes.len() > 3).then_some(&*more));
        self.notices.push(Notice::Info(format!("reloaded {}", names.join(", "))));
        Ok(true)
    }

    /// Why a mod is set aside, for an author. To a player a passing notice says enough.
    pub fn mod_to_fix(&self) -> Option<&Fault> {
        self.run.as_ref().filter(|_| self.was_edited)?.standing_faults().next()
    }

    /// Whether the next tick's input is already recorded.
    pub fn is_in_the_past(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.state().tick < run.horizon())
    }

    /// One tick: with the recorded input while there is any, and else with `frame`. Returns whether it ran.
    pub fn advance(&mut self, frame: &[InputEvent]) -> bool {
        let (is_replay, in_the_past) = (self.is_replay(), self.is_in_the_past());
        let Some(run) = self.run.as_mut().filter(|_| self.halted.is_none() && (in_the_past || !is_replay)) else {
            return false;
        };
        // The past plays on under the present code.
        if !is_replay && !Arc::ptr_eq(&run.state().content.sources, &self.latest) {
            self.bad_save = run.reload(self.latest.clone()).err();
            self.latest = run.state().content.sources.clone();
        }
        let ticked = match (is_replay, in_the_past) {
            (true, _) => run.follow(),
            (false, true) => run.play_on(),
            (false, false) => run.tick(frame),
        };
        ticked.map_err(|fault| self.halt(fault)).is_ok()
    }

    /// Works toward `tick` for about `budget`, and returns whether there is no more to do.
    pub fn seek(&mut self, tick: u64, budget: Duration) -> bool {
        let (began, Some(run)) = (Instant::now(), &mut self.run) else { return true };
        self.halted.take_if(|_| tick < run.state().tick);
        if !run.seek(tick, budget).unwrap_or_else(|fault| (self.halt(fault), true).1) {
            return false;
        }
        // An edit in the past ends the log there, so the input beyond it has yet to be played.
        while self.tick() < tick && self.is_in_the_past() && self.advance(&[]) {
            if let Some(run) = &mut self.run {
                (run.effects.sounds, run.effects.particles) = Default::default();
            }
            if began.elapsed() > budget {
                return self.tick() == tick;
            }
        }
        true
    }

    /// What the run has given off since the last call, less the saving, which this does.
    pub fn take_effects(&mut self) -> Effects {
        let mut effects = std::mem::take(&mut self.effects);
        let Some(run) = &mut self.run else { return effects };
        effects.append(&mut run.effects);
        self.notices.extend(effects.warnings.drain(..).map(Notice::Warning));
        let (saver, game, is_fair) = (self.means.saver.clone(), run.state().setup.game.clone(), !run.tainted);
        let is_saving = |request: &mut Request| matches!(request, Request::Save { .. } | Request::SaveLevel { .. });
        for request in effects.requests.extract_if(.., is_saving) {
            match (request, &saver) {
                (Request::Save { record: true, .. }, Some(_)) if !is_fair => {
                    self.notices.push(Notice::Info("this run was rewound or edited, so it sets no record".into()));
                }
                (Request::Save { shelf, key, value, .. }, Some(saver)) => saver.set(shelf, key, value),
                (Request::SaveLevel { id, level }, Some(saver)) => {
                    let name = Path::new("levels").join(&game).join(format!("{id}.json"));
                    saver
                        .run(move |home, _| write_atomically(&home.path.join(name), format!("{level:#}\n").as_bytes()));
                }
                _ => {}
            }
        }
        effects
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        let faults = self.run.iter_mut().flat_map(|run| run.new_faults.drain(..)).map(Notice::Fault);
        let warnings = self.live.iter_mut().flat_map(Live::take_warnings).map(Notice::Warning);
        let mut notices: Vec<Notice> = warnings.chain(self.notices.drain(..)).chain(faults).collect();
        notices.dedup();
        notices
    }

    fn errors(&self) -> Vec<String> {
        self.halted.iter().chain(&self.bad_save).map(Fault::to_string).collect()
    }

    pub fn summary(&mut self) -> Summary {
        let (errors, is_replay) = (self.errors(), self.is_replay());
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
