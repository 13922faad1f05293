//! What the menu is told about the installed packages and the recordings.

use crate::content::survey;
use crate::content::{Content, Kind, Library, Loader};
use crate::fault::Fault;
use crate::input::Key;
use crate::store::{Choices, Home};
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;
use std::rc::Rc;

/// Each installed package as it would load, or why it would not. No script runs.
pub fn inspect(library: &Library, choices: &Choices) -> BTreeMap<String, Result<Rc<Content>, Fault>> {
    let mut loader = Loader::new(library.clone(), String::new(), Vec::new());
    let mut built = BTreeMap::new();
    let mut inspect_one = |id: &String| {
        library.entries[id].manifest.clone()?;
        let game = library.games_of(id).first().map_or(id.clone(), |game| (*game).into());
        // A mod that is on is judged beside the others that are on, and one that is off by itself.
        let chosen = choices.mods.iter().filter(|other| library.applies(other, &game)).cloned();
        let mods: Vec<String> = if choices.mods.contains(id) { chosen.collect() } else { vec![id.clone()] };
        let content: &Result<Rc<Content>, Fault> = built.entry((game.clone(), mods.clone())).or_insert_with(|| {
            (loader.game, loader.mods) = (game.clone(), mods);
            survey(&loader.load_packages()?.into(), &game).map(Rc::new)
        });
        let content = content.clone()?;
        content.left_out.iter().find(|fault| fault.package.as_ref() == Some(id)).cloned().map_or(Ok(content), Err)
    };
    library.entries.keys().map(|id| (id.clone(), inspect_one(id))).collect()
}

fn key_names(keys: &[Key]) -> Vec<&str> {
    keys.iter().map(|key| key.name()).collect()
}

pub struct Catalog {
    library: Library,
    inspected: BTreeMap<String, Result<Rc<Content>, Fault>>,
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
        let (manifest, inspected) = (self.library.manifest(id), &self.inspected[id]);
        let content = inspected.iter();
        let settings = content.clone().flat_map(|content| &content.settings).filter(|setting| setting.package == id);
        let settings = settings.map(|setting| {
            let mut described = json!(setting);
            described["value"] = setting.value(&choices.settings).clone();
            described
        });
        let actions =
            content.flat_map(|content| &content.actions).filter(|action| action.package == id).map(|action| {
                let keys = action.rebound(&choices.bindings).keys;
                json!({"name": action.name, "keys": key_names(&keys), "default": key_names(&action.keys)})
            });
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
            "settings": settings.collect::<Json>(),
            "actions": actions.collect::<Json>(),
        })
    }

    /// `last_faults` are those of mods in the game that was played last.
    pub fn to_json(&self, home: &Home, choices: &Choices, last_faults: &[Fault]) -> Json {
        let of_kind = |kind: Kind| -> Json {
            let ids = self.library.entries.keys().filter(|id| *id != crate::content::MENU);
            let fitting = ids.filter(|id| self.library.manifest(id).map_or(Kind::Mod, |one| one.kind) == kind);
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
