use super::options::find_package;
use super::{CommandResult, say, workers};
use crate::content::{Content, Level, Package, Sources, file_key};
use crate::effects::Effects;
use crate::fault::Fault;
use crate::file::File;
use crate::input::{InputEvent, scripted};
use crate::session::{Launch, Stop};
use crate::sim::Sim;
use crate::state::{Loaded, Rival, Setup};
use crate::store::Choices;
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};
use std::sync::Arc;

/// Nearly a day of play.
const MAX_TICKS: u64 = 5_000_000;
/// Seconds; a spec may do much between two ticks. The packages have the limits that they have in play.
const SPEC_TIME_LIMIT: u32 = 10;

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
    language: Option<String>,
    catalog: Json,
    rival: Option<Rival>,
}

impl Options {
    fn parse(json: &Json) -> Result<Self, Fault> {
        let mut given = json.as_object().cloned().unwrap_or_default();
        // An empty Lua table arrives as a list.
        given.retain(|_, value| *value != json!([]));
        serde_path_to_error::deserialize(Json::Object(given))
            .map_err(|error| Fault::new("", format!("spec.test: options: {error}")))
    }
}

/// One call of `spec.test`.
struct Case<'a> {
    title: String,
    /// The path of its file.
    spec: &'a str,
    /// Among those in its file, from 1.
    number: usize,
    options: Json,
}

struct Report {
    title: String,
    printed: String,
    result: Result<(), Stop>,
}

impl Report {
    fn print(&self) {
        let verdict = if self.result.is_ok() { "ok  " } else { "FAIL" };
        say(&format!("{}{verdict} {}\n", self.printed, self.title));
        match &self.result {
            Err(Stop::Fault(fault)) => say(&format!("{}\n", fault.report())),
            Err(Stop::Usage(message)) => say(&format!("error: {message}\n")),
            Ok(()) => {}
        }
    }
}

struct Runner<'a> {
    game: &'a str,
    package: &'a Package,
    sources: &'a Sources,
}

fn is_spec(path: &str) -> bool {
    path.strip_prefix("tests/").is_some_and(|name| name.ends_with(".lua") && !name.contains('/'))
}

impl<'a> Runner<'a> {
    fn file(&self, name: &str) -> Option<&Arc<File>> {
        self.package.files.get(&file_key(name))
    }

    /// The id for the option `level`. If that names a file of the package, the file is added to `sources`.
    fn level_id(&self, name: &str, sources: &mut Sources) -> String {
        let Some(file) = self.file(name) else { return name.into() };
        let level = Level::loose(self.package.display_path(&file.name), file.clone(), true);
        let id = level.id.clone();
        sources.levels.push(level);
        id
    }

    /// The option `load` is the path of a file in the package, or the document itself.
    fn loaded(&self, load: &Json) -> Result<Loaded, Fault> {
        let Json::String(name) = load else {
            return Ok(Loaded { file: "document.json".into(), document: load.clone() });
        };
        let path = self.package.display_path(name);
        let file = self.file(name).ok_or_else(|| Fault::new(&path, "no such file"))?;
        Ok(Loaded { file: path, document: self.package.json(file)? })
    }

    fn setup(&self, launch: &Launch, options: &Options, sources: &Arc<Sources>) -> Result<Setup, Stop> {
        let mut setup = launch.setup(self.game, sources, &Choices::default(), None, &mut Vec::new())?;
        setup.rival.clone_from(&options.rival);
        setup.reduced_motion = options.reduced_motion;
        for is_for_records in [false, true] {
            let shelf = setup.shelf(self.package.id(), is_for_records);
            setup.saved.insert(shelf, options.saved.clone().into_iter().collect());
        }
        Ok(setup)
    }

    fn start(&self, options: &Options, effects: &mut Effects) -> Result<Sim, Stop> {
        let mut sources = self.sources.clone();
        let mut launch = Launch {
            seed: Some(options.seed.unwrap_or(1)),
            set: options.settings.clone().into_iter().collect(),
            from_menu: options.from_menu,
            language: options.language.clone(),
            catalog: options.catalog.clone(),
            ..Launch::default()
        };
        if let Some(name) = &options.level {
            launch.level = Some(self.level_id(name, &mut sources));
        }
        if let Some(load) = &options.load {
            launch.loaded = Some(self.loaded(load)?);
        }
        let sources = Arc::new(sources);
        let content = Content::build(sources.clone(), self.game, &[])?;
        if let Some(fault) = content.left_out.first() {
            return Err(fault.clone().into());
        }
        let setup = self.setup(&launch, options, &sources)?;
        let mut sim = Sim::new(setup.into(), &sources);
        effects.absorb(sim.load(content.into()))?;
        Ok(sim)
    }

    /// Runs a spec's file-level code, and returns the list of its tests.
    fn load_spec(&self, sim: &mut Sim, spec: &str, effects: &mut Effects) -> Result<Json, Fault> {
        effects.absorb(sim.ask_within(SPEC_TIME_LIMIT, "list_tests", (self.package.id(), spec)))
    }

    fn cases(&self) -> Result<Vec<Case<'a>>, Stop> {
        let mut cases = Vec::new();
        for spec in self.package.files.keys().filter(|path| is_spec(path)) {
            let mut effects = Effects::default();
            let mut sim = self.start(&Options::default(), &mut effects)?;
            let tests = self.load_spec(&mut sim, spec, &mut effects)?;
            for (index, test) in tests.as_array().into_iter().flatten().enumerate() {
                let title = format!("{spec}: {}", test["name"].as_str().unwrap_or_default());
                cases.push(Case { title, spec, number: index + 1, options: test["options"].clone() });
            }
        }
        Ok(cases)
    }

    fn run(&self, case: &Case, effects: &mut Effects) -> Result<(), Stop> {
        let mut sim = self.start(&Options::parse(&case.options)?, effects)?;
        self.load_spec(&mut sim, case.spec, effects)?;
        Ok(serve(&mut sim, case.number, effects)?)
    }

    fn report(&self, case: Case) -> Report {
        let mut effects = Effects::default();
        let result = self.run(&case, &mut effects);
        Report { title: case.title, printed: effects.printed(), result }
    }
}

/// Serves a test's requests until it ends.
fn serve(sim: &mut Sim, number: usize, effects: &mut Effects) -> Result<(), Fault> {
    let mut answer = Json::Null;
    loop {
        let request = effects.absorb(sim.ask_within(SPEC_TIME_LIMIT, "resume_test", (number, answer.take())))?;
        if request.is_null() {
            return Ok(());
        }
        if let Some(input) = request.get("input") {
            let step = scripted::parse_step(input).map_err(|cause| Fault::new("", format!("spec.input: {cause}")))?;
            tick(sim, &step.events, effects)?;
            if !step.releases.is_empty() {
                tick(sim, &step.releases, effects)?;
            }
        }
        let idle_ticks = request["ticks"].as_f64().unwrap_or_default() as usize;
        for _ in 0..idle_ticks {
            tick(sim, &[], effects)?;
        }
        if request.get("observe").is_some() {
            answer = observe(sim, effects);
        }
    }
}

fn tick(sim: &mut Sim, frame: &[InputEvent], effects: &mut Effects) -> Result<(), Fault> {
    sim.check_memory()?;
    effects.absorb(sim.tick(frame))?;
    effects.particles.clear();
    if sim.ticks() > MAX_TICKS {
        return Err(Fault::new("", format!("past the limit of {MAX_TICKS} ticks for one test")));
    }
    Ok(())
}

fn observe(sim: &Sim, effects: &Effects) -> Json {
    let names = effects.sounds.iter().filter_map(|sound| sound.asset.name.split_once('/'));
    let sounds: Vec<&str> = names.map(|(_package, path)| path).collect();
    let overrides = sim.state.content.overrides.iter().map(|(asset, mods)| (asset.clone(), json!(mods.last())));
    json!({
        "overrides": Map::from_iter(overrides),
        "result": *sim.state.simulation.progress.result,
        "ghost": *sim.state.simulation.progress.ghost,
        "listing": sim.state.simulation.progress.listing,
        "cursor": format!("{:?}", sim.state.presentation.cursor).to_lowercase(),
        "sounds": sounds,
        "requests": effects.requests,
    })
}

impl Test {
    pub fn execute(self) -> CommandResult {
        let (id, mut loader) = find_package(&self.path)?;
        let mut sources = loader.load()?;
        super::check::warn_of_links(&sources);
        // A spec must pass whatever the player has made.
        sources.levels.retain(|level| !level.own);
        let package = sources.package(&id).ok_or_else(|| sources.unreadable.first().cloned().unwrap_or_default())?;
        let runner = Runner { game: &loader.game, package, sources: &sources };
        let mut cases = runner.cases()?;
        cases.retain(|case| case.title.contains(&self.filter));
        if cases.is_empty() {
            let filter = if self.filter.is_empty() { String::new() } else { format!(" {:?}", self.filter) };
            let cause = format!("no tests{filter} (a spec is a file in tests/ that calls spec.test)");
            return Err(Fault::new(&package.label, cause).into());
        }
        let total = cases.len();
        let mut failed = 0;
        let print = |report: Report| {
            report.print();
            failed += usize::from(report.result.is_err());
        };
        workers::in_order(cases.into_iter(), |case| runner.report(case), print);
        say(&format!("{} passed, {failed} failed\n", total - failed));
        Ok(failed == 0)
    }
}
