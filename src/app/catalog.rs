//! What the menu knows about the installed packages and the recordings.

use crate::content::{Action, Content, Kind, Library, Loader, MENU, Setting, survey};
use crate::fault::Fault;
use crate::input::Key;
use crate::store::{Choices, Home};
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;
use std::rc::Rc;

/// A package in its game as it would load, or why it would not.
type Inspection = Result<Rc<Content>, Fault>;

struct Inspector<'a> {
    library: &'a Library,
    choices: &'a Choices,
    /// One for all packages, so that each is read once.
    loader: Loader,
    /// By game and mods.
    surveys: BTreeMap<(String, Vec<String>), Inspection>,
}

impl Inspector<'_> {
    fn survey(&mut self, game: &str, mods: &[String]) -> Inspection {
        self.loader.game = game.into();
        self.loader.mods = mods.into();
        let sources = self.loader.load_packages()?;
        survey(&sources.into(), game).map(Rc::new)
    }

    fn inspect(&mut self, id: &str) -> Inspection {
        if let Err(fault) = &self.library.entries[id].manifest {
            return Err(fault.clone());
        }
        let game = self.library.games_of(id).first().copied().unwrap_or(id);
        // A mod that is on is judged beside the others that are on, and one that is off by itself.
        let mods: Vec<String> = if self.choices.mods.contains(id) {
            self.choices.mods.iter().filter(|other| self.library.applies(other, game)).cloned().collect()
        } else {
            vec![id.into()]
        };
        let key = (game.to_owned(), mods.clone());
        if !self.surveys.contains_key(&key) {
            let surveyed = self.survey(game, &mods);
            self.surveys.insert(key.clone(), surveyed);
        }
        let content = self.surveys[&key].clone()?;
        match content.left_out.iter().find(|fault| fault.package.as_deref() == Some(id)) {
            Some(fault) => Err(fault.clone()),
            None => Ok(content),
        }
    }
}

/// Each installed package, by id. No script runs.
pub fn inspect(library: &Library, choices: &Choices) -> BTreeMap<String, Inspection> {
    let loader = Loader::new(library.clone(), String::new(), Vec::new());
    let mut inspector = Inspector { library, choices, loader, surveys: BTreeMap::new() };
    let mut inspections = BTreeMap::new();
    for id in library.entries.keys() {
        inspections.insert(id.clone(), inspector.inspect(id));
    }
    inspections
}

fn key_names(keys: &[Key]) -> Vec<&str> {
    keys.iter().map(|key| key.name()).collect()
}

fn describe_setting(setting: &Setting, choices: &Choices) -> Json {
    let mut described = json!(setting);
    described["value"] = setting.value(&choices.settings).clone();
    described
}

fn describe_action(action: &Action, choices: &Choices) -> Json {
    let keys = action.rebound(&choices.bindings).keys;
    json!({"name": action.name, "keys": key_names(&keys), "default": key_names(&action.keys)})
}

pub struct Catalog {
    library: Library,
    inspected: BTreeMap<String, Inspection>,
    replays: Json,
}

impl Catalog {
    pub fn read(home: &Home, choices: &Choices) -> Self {
        let library = Library::scan(&home.path);
        let replays = home.replays().into_iter().map(|replay| {
            let heading = replay.heading;
            json!({
                "id": replay.id, "game": heading.game, "level": heading.level, "seed": heading.seed,
                "date": heading.date, "mods": heading.mods, "ticks": heading.summary.ticks,
                "outcome": heading.summary.outcome, "score": replay.score, "best": replay.best,
            })
        });
        Self { inspected: inspect(&library, choices), library, replays: replays.collect() }
    }

    fn package(&self, id: &str, choices: &Choices, last_faults: &[Fault]) -> Json {
        let manifest = self.library.manifest(id);
        let inspected = &self.inspected[id];
        let mut settings = Vec::new();
        let mut actions = Vec::new();
        if let Ok(content) = inspected {
            for setting in content.settings.iter().filter(|setting| setting.package == id) {
                settings.push(describe_setting(setting, choices));
            }
            for action in content.actions.iter().filter(|action| action.package == id) {
                actions.push(describe_action(action, choices));
            }
        }
        let met_in_play = last_faults.iter().find(|fault| fault.package.as_deref() == Some(id));
        json!({
            "id": id,
            "name": manifest.map_or(id, |manifest| manifest.title()),
            "description": manifest.map_or("", |manifest| &manifest.description),
            "version": manifest.map(|manifest| manifest.version.to_string()).unwrap_or_default(),
            "games": self.library.games_of(id),
            "enabled": choices.mods.contains(id),
            "preview": manifest.is_some_and(|manifest| manifest.preview.is_some()),
            "problem": inspected.as_ref().err().or(met_in_play).map(Fault::to_string),
            "settings": settings,
            "actions": actions,
        })
    }

    /// `last_faults` are those of mods in the game that was played last.
    pub fn to_json(&self, home: &Home, choices: &Choices, last_faults: &[Fault]) -> Json {
        let of_kind = |kind: Kind| -> Json {
            let ids = self.library.entries.keys().filter(|id| *id != MENU);
            let fitting =
                ids.filter(|id| self.library.manifest(id).map_or(Kind::Mod, |manifest| manifest.kind) == kind);
            fitting.map(|id| self.package(id, choices, last_faults)).collect()
        };
        json!({
            "version": env!("CARGO_PKG_VERSION"),
            "home": home.path.display().to_string(),
            "games": of_kind(Kind::Game),
            "mods": of_kind(Kind::Mod),
            "libraries": of_kind(Kind::Library),
            "replays": self.replays,
            "preferences": choices.preferences,
        })
    }
}
