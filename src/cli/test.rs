use super::options::subject;
use super::{Outcome, say, workers};
use crate::content::{Content, Level, Package, Sources, Values};
use crate::effects::Effects;
use crate::fault::Fault;
use crate::input::scripted;
use crate::session::{Launch, Stop};
use crate::sim::Sim;
use crate::state::{Loaded, shelf};
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};
use std::sync::Arc;

/// Nearly a day of play.
const MAX_TICKS: u64 = 5_000_000;
/// Seconds; a spec may do much between two ticks.
const TIME_LIMIT: u32 = 10;

/// Run a package's specs, tests/*.lua, with no display
#[derive(clap::Args)]
#[command(after_help = "Example:\n  moonrail test ./my_mod --filter speed")]
pub struct Test {
    /// A package's folder, zip or id
    #[arg(default_value = ".")]
    path: String,
    /// Only tests whose file or name contains this
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    filter: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    seed: Option<u64>,
    level: Option<String>,
    load: Option<Json>,
    settings: Map<String, Json>,
    saved: Map<String, Json>,
    from_menu: bool,
    reduced_motion: bool,
    catalog: Json,
}

struct Bench<'a> {
    game: &'a str,
    package: &'a Package,
    sources: &'a Sources,
}

/// An empty Lua table arrives as a list.
fn options(json: &Json) -> Result<Options, Fault> {
    let given = json.as_object().into_iter().flatten().filter(|(_, value)| **value != json!([]));
    let given = Json::Object(given.map(|(name, value)| (name.clone(), value.clone())).collect());
    serde_path_to_error::deserialize(given).map_err(|error| Fault::new("", format!("spec.test: options: {error}")))
}

impl Bench<'_> {
    /// A started run with the spec file loaded, and the tests in it.
    fn start(&self, spec: &str, options: Options, effects: &mut Effects) -> Result<(Sim, Json), Stop> {
        let file = |name: &str| self.package.files.get(&crate::content::file_key(name));
        let mut sources = self.sources.clone();
        let own_level = options.level.as_deref().and_then(file);
        sources
            .levels
            .extend(own_level.map(|file| Level::loose(self.package.display_path(&file.name), file.clone(), true)));
        let level = own_level.and(sources.levels.last()).map(|level| level.id.clone()).or(options.level);
        let loaded = match options.load {
            Some(Json::String(name)) => {
                let found = file(&name).ok_or_else(|| Fault::new(self.package.display_path(&name), "no such file"))?;
                Some(Loaded { file: self.package.display_path(&name), document: self.package.json(found)? })
            }
            document => document.map(|document| Loaded { file: "document.json".into(), document }),
        };
        let (set, seed) = (options.settings.into_iter().collect(), options.seed.or(Some(1)));
        let (from_menu, catalog) = (options.from_menu, options.catalog);
        let launch = Launch { seed, level, loaded, set, from_menu, catalog, ..Launch::default() };
        let sources = Arc::new(sources);
        let content = Content::build(sources.clone(), self.game, &[])?;
        content.left_out.first().cloned().map_or(Ok(()), Err)?;
        let mut setup = launch.setup(self.game, &sources, &Default::default(), None, &mut Vec::new())?;
        setup.reduced_motion = options.reduced_motion;
        let shelves = [None, Some(&setup.mods)].map(|mods| shelf(self.package.id(), mods));
        setup.saved = Values::from(shelves.map(|shelf| (shelf, options.saved.clone().into_iter().collect())));
        let mut sim = Sim::new(setup.into(), &sources);
        sim.set_time_limit(TIME_LIMIT);
        effects.absorb(sim.load(content.into()))?;
        let tests = effects.absorb(sim.ask("list_tests", (self.package.id(), spec)))?;
        Ok((sim, tests))
    }

    fn run(&self, spec: &str, place: usize, test: &Json, effects: &mut Effects) -> Result<(), Stop> {
        let (mut sim, _) = self.start(spec, options(&test["options"])?, effects)?;
        Ok(drive(&mut sim, place, effects)?)
    }
}

/// Serves a test's requests until it ends.
fn drive(sim: &mut Sim, place: usize, effects: &mut Effects) -> Result<(), Fault> {
    let mut answer = Json::Null;
    loop {
        let request = effects.absorb(sim.ask("resume_test", (place, answer.take())))?;
        let mut frames = Vec::new();
        if let Some(step) = request.get("input") {
            let (_, now, next) =
                scripted::step(step).map_err(|cause| Fault::new("", format!("spec.input: {cause}")))?;
            frames.extend([now].into_iter().chain((!next.is_empty()).then_some(next)));
        }
        let idle = std::iter::repeat_n(Vec::new(), request["ticks"].as_f64().unwrap_or_default() as usize);
        for frame in frames.into_iter().chain(idle) {
            effects.absorb(sim.tick(&frame))?;
            effects.particles.clear();
            if sim.ticks() > MAX_TICKS {
                return Err(Fault::new("", format!("past the limit of {MAX_TICKS} ticks for one test")));
            }
        }
        if request.get("observe").is_some() {
            let sounds = effects.sounds.iter().filter_map(|sound| Some(sound.asset.name.split_once('/')?.1));
            answer = json!({
                "result": *sim.state.simulation.progress.result,
                "cursor": format!("{:?}", sim.state.presentation.cursor).to_lowercase(),
                "sounds": sounds.collect::<Vec<_>>(),
                "requests": effects.requests,
            });
        } else if request.is_null() {
            return Ok(());
        }
    }
}

impl Test {
    pub fn execute(self) -> Outcome {
        let (id, mut loader) = subject(&self.path)?;
        let mut sources = loader.load()?;
        super::check::warn_of_links(&sources);
        // A spec must pass whatever the player has made.
        sources.levels.retain(|level| !level.own);
        let package = sources.package(&id).ok_or_else(|| sources.unreadable.first().cloned().unwrap_or_default())?;
        let bench = Bench { game: &loader.game, package, sources: &sources };
        let is_spec = |path: &&String| path.starts_with("tests/") && path.ends_with(".lua") && !path[6..].contains('/');
        let mut tests = Vec::new();
        for spec in package.files.keys().filter(is_spec) {
            let (_, listed) = bench.start(spec, Options::default(), &mut Effects::default())?;
            for (test, place) in listed.as_array().into_iter().flatten().zip(1..) {
                let title = format!("{spec}: {}", test["name"].as_str().unwrap_or_default());
                tests.extend(title.contains(&self.filter).then(|| (title, spec, place, test.clone())));
            }
        }
        if tests.is_empty() {
            let cause = format!("no tests {:?} (a spec is a file in tests/ that calls spec.test)", self.filter);
            return Err(Fault::new(&package.label, cause.replace(" \"\"", "")).into());
        }
        let (total, mut failed) = (tests.len(), 0);
        let run = |(title, spec, place, test): (String, &String, usize, Json)| {
            let mut effects = Effects::default();
            (title, bench.run(spec, place, &test, &mut effects), effects.printed())
        };
        workers::in_order(tests.into_iter(), run, |(title, outcome, printed)| {
            say(&format!("{printed}{} {title}\n", if outcome.is_ok() { "ok  " } else { "FAIL" }));
            failed += usize::from(outcome.is_err());
            match outcome {
                Err(Stop::Fault(fault)) => say(&format!("{}\n", fault.report())),
                Err(usage) => say(&format!("error: {usage}\n")),
                Ok(()) => {}
            }
        });
        say(&format!("{} passed, {failed} failed\n", total - failed));
        Ok(failed == 0)
    }
}
