use super::options::{GameOptions, MAX_SEED};
use super::{Outcome, say, workers};
use crate::content::Library;
use crate::session::{Launch, Means, Session, Stop};
use crate::sim::input::InputEvent;
use crate::sim::{self, Summary, TICKS_PER_SECOND};
use crate::store::Home;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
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
    /// Keep real time and reload files as they are saved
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

fn report(session: &mut Session) {
    say(&session.take_effects().printed);
    session.take_notices().iter().for_each(|notice| eprintln!("{}", notice.report()));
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
        let loader = launch.loader(library, &choices)?;
        let means =
            || Means { home: Some(home.clone()), choices: choices.clone(), watch: self.realtime, ..Means::default() };
        let Some(seeds) = self.seeds.clone() else {
            let mut session = Session::with_loader(launch, loader, means())?;
            if self.realtime {
                self.keep_time(&mut session, &script)
            } else {
                self.hurry(&mut session, &script, report)
            }
            return self.options.conclude(&mut session);
        };

        // Reading once lets every seed share the files and their bytecode, and finds a wrong call at once.
        let mut loader = loader;
        loader.load_packages().ok();
        Session::with_loader(launch.clone(), loader.clone(), means())?;
        let (progress, mut is_clean) = (indicatif::ProgressBar::new(seeds.end() - seeds.start() + 1), true);
        let play = |seed| {
            let summary = Session::with_loader(Launch { seed: Some(seed), ..launch.clone() }, loader.clone(), means())
                .map(|mut session| {
                    (self.hurry(&mut session, &script, |one| _ = one.take_effects()), session.summary()).1
                });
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

    fn is_over(&self, session: &Session) -> bool {
        let limit = self.options.ticks.unwrap_or(u64::MAX);
        session
            .run
            .as_ref()
            .is_some_and(|run| run.state().outcome != sim::Outcome::Running || run.state().tick >= limit)
    }

    fn tick(session: &mut Session, script: &Script) -> bool {
        session.advance(script.get(&(session.tick() + 1)).map_or(&[], Vec::as_slice))
    }

    fn hurry(&self, session: &mut Session, script: &Script, after_tick: impl Fn(&mut Session)) {
        while !self.is_over(session) && Self::tick(session, script) {
            after_tick(session);
        }
        after_tick(session);
    }

    fn keep_time(&self, session: &mut Session, script: &Script) {
        let (period, mut due) = (Duration::from_secs(1) / TICKS_PER_SECOND, Instant::now());
        report(session);
        while !self.is_over(session) {
            // An edit does not wait for its tick, and the tick after it comes that much later.
            let reloaded = session.poll_files(due.saturating_duration_since(Instant::now()));
            let now = Instant::now();
            if now >= due || reloaded && due < now + period {
                Self::tick(session, script);
                due = due.max(now - period * 4) + period;
            }
            report(session);
        }
    }
}
