use super::options::{GameOptions, MAX_SEED};
use super::{Outcome, say, workers};
use crate::content::Library;
use crate::fault::Fault;
use crate::session::{Launch, Means, Session, Stop};
use crate::sim::input::InputEvent;
use crate::sim::{self, History, Request, Summary, TICKS_PER_SECOND};
use crate::store::Home;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Play a game with no display, as fast as it goes, until it is won or lost
///
/// It skips menus, loads only the mods that you name, and never changes the player's saved data. The last line of
/// standard output is JSON: ticks, outcome, hash, result and errors.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  moonrail run space_cowboy --seed 7 --set autopilot=true --ticks 3600\n  \
    moonrail run space_cowboy --seeds 1..1000")]
pub struct Run {
    #[command(flatten)]
    options: GameOptions,
    /// Keep real time and reload files as they are saved. After a fault, wait for a fix
    #[arg(long)]
    realtime: bool,
    /// Play every seed from A to B on all cores, and print a JSON line for each
    #[arg(long, value_name = "A..B", value_parser = seed_range, conflicts_with_all = ["seed", "realtime", "record"])]
    seeds: Option<RangeInclusive<u64>>,
}

fn seed_range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let ends = text.split_once("..").and_then(|(a, b)| Some(a.parse().ok()?..=b.trim_start_matches('=').parse().ok()?));
    ends.filter(|seeds| !seeds.is_empty() && *seeds.end() <= MAX_SEED).ok_or("expected a range such as 1..1000")
}

type Script = BTreeMap<u64, Vec<InputEvent>>;

/// A session that is played to its end with no display.
struct Player<'a> {
    session: Session,
    script: &'a Script,
    /// Counted through restarts, as are the script's ticks and the limit.
    ticks: u64,
    limit: u64,
    has_quit: bool,
    interrupted: Option<&'static AtomicBool>,
    is_silent: bool,
}

impl Player<'_> {
    fn is_over(&self) -> bool {
        let is_decided = |run: &sim::Run| run.state().outcome != sim::Outcome::Running || self.ticks >= self.limit;
        self.has_quit
            || self.interrupted.is_some_and(|flag| flag.load(Ordering::Relaxed))
            || self.session.run.as_ref().is_some_and(is_decided)
    }

    /// Passes on what the run has given off, and does what it asks.
    fn attend(&mut self) -> Result<(), Stop> {
        let (effects, notices) = (self.session.take_effects(), self.session.take_notices());
        if !self.is_silent {
            say(&effects.printed);
            notices.iter().for_each(|notice| eprintln!("{}", notice.report()));
        }
        for request in effects.requests {
            match request {
                Request::Quit => self.has_quit = true,
                Request::Restart { seed, level } if !self.is_over() && self.session.tick() > 0 => {
                    self.session.launch = self.session.next_launch(seed, level);
                    self.session.start().map_err(|stop| Fault::new("", format!("game.restart: {stop}")))?;
                    return self.attend();
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn tick(&mut self) -> bool {
        let ticked = self.session.advance(self.script.get(&(self.ticks + 1)).map_or(&[], Vec::as_slice));
        self.ticks += u64::from(ticked);
        ticked
    }

    fn hurry(&mut self) -> Result<(), Stop> {
        self.attend()?;
        while !self.is_over() && self.tick() {
            self.attend()?;
        }
        self.attend()
    }

    fn keep_time(&mut self) -> Result<(), Stop> {
        let (period, mut due) = (Duration::from_secs(1) / TICKS_PER_SECOND, Instant::now());
        self.attend()?;
        while !self.is_over() {
            // An edit does not wait for its tick, and the tick after it comes that much later.
            let reloaded = self.session.poll_files(due.saturating_duration_since(Instant::now()));
            let now = Instant::now();
            if now >= due || reloaded && due < now + period {
                self.tick();
                due = due.max(now - period * 4) + period;
            }
            self.attend()?;
        }
        Ok(())
    }
}

impl Run {
    pub fn execute(self) -> Outcome {
        let (home, mut told) = (Home::find(false), Vec::new());
        let (library, choices) = (Library::scan(&home.path), home.choices(&mut told));
        told.iter().for_each(|text| eprintln!("warning: {text}"));
        let inputs = self.options.launch().and_then(|launch| Ok((launch, self.options.script()?)));
        let (launch, script) = inputs.inspect_err(|stop| {
            if let Stop::Fault(fault) = stop {
                super::conclude(&Summary::unstarted(vec![fault.to_string()])).ok();
            }
        })?;
        let mut launch = Launch { first_level: true, ..launch };
        let mut loader = launch.loader(library, &choices)?;
        // Reading once lets many seeds share the files and their bytecode. A fault shows again below.
        loader.load_packages().ok();
        let open = |seed: Option<u64>| {
            let history = if self.options.record.is_some() { History::Log } else { History::Recent };
            let (home, choices) = (Some(home.clone()), choices.clone());
            let means = Means { home, choices, watch: self.realtime, history, saver: None };
            let session = Session::with_loader(Launch { seed, ..launch.clone() }, loader.clone(), means)?;
            let (limit, is_silent) = (self.options.ticks.unwrap_or(u64::MAX), self.seeds.is_some());
            Ok::<_, Stop>(Player {
                session,
                script: &script,
                ticks: 0,
                limit,
                has_quit: false,
                interrupted: None,
                is_silent,
            })
        };
        // With many seeds, this finds a wrong call before any of them runs.
        let mut player = open(launch.seed)?;
        let Some(seeds) = self.seeds.clone() else {
            player.interrupted = Some(super::catch_interrupt());
            if self.realtime { player.keep_time() } else { player.hurry() }?;
            return self.options.conclude(&mut player.session);
        };

        let (progress, mut is_clean) = (indicatif::ProgressBar::new(seeds.end() - seeds.start() + 1), true);
        let play = |seed| {
            let summary = open(Some(seed)).and_then(|mut player| player.hurry().map(|()| player.session.summary()));
            (seed, summary.unwrap_or_else(|stop| Summary::unstarted(vec![stop.to_string()])))
        };
        workers::in_order(seeds, play, |(seed, summary)| {
            let mut line = serde_json::json!({"seed": seed});
            json_patch::merge(&mut line, &serde_json::json!(summary));
            is_clean &= summary.errors.is_empty();
            progress.suspend(|| say(&format!("{line}\n")));
            progress.inc(1);
        });
        progress.finish_and_clear();
        Ok(is_clean)
    }
}
