use super::options::GameOptions;
use super::typed::TypedCommands;
use super::{CommandResult, say, workers};
use crate::content::Library;
use crate::effects::Request;
use crate::fault::Fault;
use crate::history::{History, Summary};
use crate::session::{Collected, Driver, Launch, Session, SessionOptions, Stop};
use crate::state::MAX_SEED;
use crate::store::Home;
use crate::time::TICKS_PER_SECOND;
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
    /// Keep real time and reload files as they are saved. After a fault, wait for a fix. It takes the typed commands
    /// redo, cancel, undo and restart MOD
    #[arg(long)]
    realtime: bool,
    /// Play every seed from A to B on all cores, and print a JSON line for each
    #[arg(long, value_name = "A..B", value_parser = seed_range, conflicts_with_all = ["seed", "realtime", "record", "rival"])]
    seeds: Option<RangeInclusive<u64>>,
}

fn seed_range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    const EXPECTED: &str = "expected a range such as 1..1000";
    let (first, last) = text.split_once("..").ok_or(EXPECTED)?;
    let first: u64 = first.parse().map_err(|_| EXPECTED)?;
    let last: u64 = last.trim_start_matches('=').parse().map_err(|_| EXPECTED)?;
    if first <= last && last <= MAX_SEED { Ok(first..=last) } else { Err(EXPECTED) }
}

/// A session that is played to its end with no display.
struct Headless {
    session: Session,
    driver: Driver,
    has_quit: bool,
    interrupted: Option<&'static AtomicBool>,
}

impl Headless {
    fn is_over(&self) -> bool {
        let is_interrupted = self.interrupted.is_some_and(|flag| flag.load(Ordering::Relaxed));
        self.has_quit || is_interrupted || self.driver.is_over(&self.session)
    }

    fn collect(&mut self) -> Result<(), Stop> {
        let Collected { effects, restart } = self.driver.collect(&mut self.session);
        self.has_quit |= effects.requests.iter().any(|request| matches!(request, Request::Quit));
        match restart {
            Some(Ok(())) => self.collect(),
            Some(Err(stop)) => Err(Fault::new("", format!("game.restart: {stop}")).into()),
            None => Ok(()),
        }
    }

    fn play_at_full_speed(&mut self) -> Result<(), Stop> {
        self.collect()?;
        while !self.is_over() && self.driver.tick(&mut self.session, Vec::new()) {
            self.collect()?;
        }
        self.collect()
    }

    fn redo_if_begun(&mut self, typed: &TypedCommands) -> Result<(), Stop> {
        const SLICE: Duration = Duration::from_millis(30);
        let mut bar = None;
        while let Some(progress) = self.session.redo_progress().filter(|_| !self.is_over()) {
            let bar = bar.get_or_insert_with(|| indicatif::ProgressBar::new(100));
            bar.set_position((progress * 100.0) as u64);
            self.session.advance_redo(SLICE);
            typed.carry_out(&mut self.session);
            self.session.poll_files(Duration::ZERO);
        }
        drop(bar);
        self.collect()
    }

    fn play_in_real_time(&mut self) -> Result<(), Stop> {
        const MOST_TICKS_BEHIND: u32 = 4;
        let period = Duration::from_secs(1) / TICKS_PER_SECOND;
        let mut due = Instant::now();
        let typed = TypedCommands::listen();
        self.collect()?;
        while !self.is_over() {
            typed.carry_out(&mut self.session);
            self.redo_if_begun(&typed)?;
            let has_reloaded = self.session.poll_files(due.saturating_duration_since(Instant::now()));
            let now = Instant::now();
            // An edit does not wait for its tick, and the tick after it comes that much later.
            if now >= due || has_reloaded && due < now + period {
                self.driver.tick(&mut self.session, Vec::new());
                due = due.max(now - period * MOST_TICKS_BEHIND) + period;
            }
            self.collect()?;
        }
        Ok(())
    }
}

/// Plays each seed, and prints a line for each.
fn play_seeds(seeds: RangeInclusive<u64>, open: impl Fn(u64) -> Result<Headless, Stop> + Sync) -> CommandResult {
    let progress = indicatif::ProgressBar::new(seeds.end() - seeds.start() + 1);
    let play = |seed| -> Result<Summary, Stop> {
        let mut game = open(seed)?;
        game.play_at_full_speed()?;
        Ok(game.session.summary())
    };
    let summarise = |seed| (seed, play(seed).unwrap_or_else(|stop| Summary::unstarted(vec![stop.to_string()])));
    let mut is_clean = true;
    workers::in_order(seeds, summarise, |(seed, summary)| {
        let mut line = serde_json::json!({"seed": seed});
        json_patch::merge(&mut line, &serde_json::json!(summary));
        is_clean &= summary.errors.is_empty();
        progress.suspend(|| say(&format!("{line}\n")));
        progress.inc(1);
    });
    progress.finish_and_clear();
    Ok(is_clean)
}

impl Run {
    /// What the options' files hold.
    fn inputs(&self) -> Result<(Launch, Driver), Stop> {
        let launch = Launch { first_level: true, ..self.options.launch()? };
        let mut driver = self.options.driver()?;
        driver.is_unattended = true;
        driver.is_quiet = self.seeds.is_some();
        Ok((launch, driver))
    }

    fn history(&self) -> History {
        // The input is for a redo, and for finding a mod that did its damage earlier.
        if self.options.record.is_some() { History::Log } else { History::Input }
    }

    pub fn execute(self) -> CommandResult {
        let home = Home::find(false);
        let mut warnings = Vec::new();
        let choices = home.choices(&mut warnings);
        for warning in warnings {
            eprintln!("warning: {warning}");
        }
        let inputs = self.inputs();
        if let Err(Stop::Fault(fault)) = &inputs {
            super::print_summary(&Summary::unstarted(vec![fault.to_string()]));
        }
        let (mut launch, driver) = inputs?;
        let mut loader = launch.loader(Library::scan(&home.path), &choices)?;
        // Reading once lets many seeds share the files and their bytecode. A fault shows again below.
        loader.load_packages().ok();
        let open = |seed: Option<u64>| -> Result<Headless, Stop> {
            let options = SessionOptions {
                home: Some(home.clone()),
                saver: None,
                choices: choices.clone(),
                watch: self.realtime,
                history: self.history(),
                makes_offers: false,
            };
            let session = Session::with_loader(Launch { seed, ..launch.clone() }, loader.clone(), options)?;
            Ok(Headless { session, driver: driver.clone(), has_quit: false, interrupted: None })
        };
        // With many seeds, this finds a wrong call before any of them runs.
        let mut game = open(launch.seed)?;
        if let Some(seeds) = self.seeds.clone() {
            return play_seeds(seeds, |seed| open(Some(seed)));
        }
        game.interrupted = Some(super::catch_interrupt());
        if self.realtime {
            game.play_in_real_time()?;
        } else {
            game.play_at_full_speed()?;
        }
        self.options.finish(&mut game.session)
    }
}
