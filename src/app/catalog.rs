//! What the menu knows about the installed packages and the recordings.

use crate::asset::Asset;
use crate::content::{
    Action, Content, KeyClash, Kind, Library, Loader, MENU, Package, Setting, Sources, mentions, survey,
};
use crate::fault::Fault;
use crate::file::File;
use crate::input::Key;
use crate::store::{Choices, Home};
use serde_json::{Value as Json, json};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

/// The id of the made-up package that brings the menu its thumbnails.
const THUMBNAILS: &str = "_thumbnails";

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
        let is_mod = self.library.manifest(id).is_some_and(|manifest| manifest.kind == Kind::Mod);
        let is_alone = is_mod && !self.choices.mods.contains(id);
        let mut mods = if is_alone { Vec::new() } else { self.library.mods_for(game, &self.choices.mods) };
        if id != game && !mods.iter().any(|other| other == id) {
            mods.push(id.into());
        }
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

/// An asset that a mod overrides.
pub struct Override {
    /// As `package/path`.
    pub asset: String,
    /// The mod that is on and overrides it last, if that is another.
    pub beaten_by: Option<String>,
}

/// What a mod does to other packages.
#[derive(Default)]
pub struct Reach {
    /// Data files, as `package/name`.
    pub patches: Vec<String>,
    pub overrides: Vec<Override>,
    /// The rules that its scripts name in calls of `rules.wrap`.
    pub wraps: BTreeSet<String>,
    /// Such as `puente (fr)`.
    pub translates: Vec<String>,
}

/// Each installed package. No script runs.
pub struct Inspections {
    pub by_id: BTreeMap<String, Inspection>,
}

impl Inspections {
    pub fn new(library: &Library, choices: &Choices) -> Self {
        let loader = Loader::new(library.clone(), String::new(), Vec::new());
        let mut inspector = Inspector { library, choices, loader, surveys: BTreeMap::new() };
        let mut by_id = BTreeMap::new();
        for id in library.entries.keys() {
            by_id.insert(id.clone(), inspector.inspect(id));
        }
        Self { by_id }
    }

    fn content(&self, id: &str) -> Option<&Content> {
        self.by_id.get(id)?.as_deref().ok()
    }

    fn package(&self, id: &str) -> Option<&Arc<Package>> {
        self.content(id)?.find(id)
    }

    /// The games that a package is loaded with. A mod that is off has only the one that it was judged in.
    fn games_with<'a>(&'a self, id: &'a str) -> Vec<&'a Content> {
        let is_game = |other: &&String| self.package(other).is_some_and(|other| other.manifest.kind == Kind::Game);
        let games = self.by_id.keys().filter(is_game).filter_map(|game| self.content(game));
        let loaded: Vec<&Content> = games.filter(|content| content.find(id).is_some()).collect();
        if loaded.is_empty() { self.content(id).into_iter().collect() } else { loaded }
    }

    pub fn reach(&self, id: &str) -> Reach {
        let mut reach = Reach::default();
        let Some(package) = self.package(id) else { return reach };
        let games = self.games_with(id);
        reach.patches = package.under("patches/").into_iter().map(|(name, _)| name.into()).collect();
        for (asset, _) in package.overrides() {
            let mut last = games.iter().filter_map(|content| content.overrides.get(asset)?.last());
            reach.overrides.push(Override { asset: asset.into(), beaten_by: last.find(|last| *last != id).cloned() });
        }
        for (_, script) in package.scripts() {
            reach.wraps.extend(mentions(script, "rules.wrap").into_iter().filter_map(|mention| mention.name));
        }
        for file in package.locale_files().unwrap_or_default().iter().filter(|file| file.target != id) {
            reach.translates.push(format!("{} ({})", file.target, file.language));
        }
        reach
    }

    pub fn key_clashes(&self, id: &str, choices: &Choices) -> Vec<KeyClash> {
        let mut clashes: Vec<KeyClash> = Vec::new();
        for clash in self.games_with(id).iter().flat_map(|content| content.key_clashes(id, &choices.bindings)) {
            if !clashes.iter().any(|known| known.key == clash.key && known.action.name == clash.action.name) {
                clashes.push(clash);
            }
        }
        clashes
    }
}

fn key_names(keys: &[Key]) -> Vec<&str> {
    keys.iter().map(|key| key.name()).collect()
}

pub struct Catalog {
    library: Library,
    inspections: Inspections,
    replays: Json,
}

/// What the catalog shows besides what is installed.
pub struct Viewer<'a> {
    pub home: &'a Home,
    pub choices: &'a Choices,
    pub language: &'a str,
    /// Of mods, in the game that was played last.
    pub last_faults: &'a [Fault],
    /// Those that the menu has loaded.
    pub thumbnails: Option<&'a Package>,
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
                "listing": heading.listing,
            })
        });
        Self { inspections: Inspections::new(&library, choices), library, replays: replays.collect() }
    }

    /// Only the packages that a run has, for a game's own settings screen.
    pub fn of_run(library: &Library, sources: &Arc<Sources>, game: &str) -> Result<Self, Fault> {
        let content = Rc::new(survey(sources, game)?);
        let mut library = library.clone();
        library.entries.retain(|id, _| content.find(id).is_some());
        let by_id = library.entries.keys().map(|id| (id.clone(), Ok(content.clone()))).collect();
        Ok(Self { library, inspections: Inspections { by_id }, replays: json!([]) })
    }

    pub fn can_load(&self, id: &str) -> bool {
        self.inspections.content(id).is_some()
    }

    /// A library that has nothing but each package's thumbnail, as `ID.png`, if any has one.
    pub fn thumbnails(&self) -> Option<Arc<Package>> {
        let manifest = json!({"id": THUMBNAILS, "version": "1.0.0", "kind": "library"}).to_string();
        let manifest = Arc::new(File::new("mod.json".into(), manifest.as_bytes().into()));
        let mut holder = Package::new(THUMBNAILS.into(), [("mod.json".into(), manifest)].into()).ok()?;
        for id in self.library.entries.keys() {
            if let Some(Ok(image)) = self.inspections.package(id).and_then(|package| package.thumbnail()) {
                let copy = Asset::recorded(format!("{THUMBNAILS}/{id}.png"), image.bytes.clone(), image.probed());
                holder.assets.insert(format!("{id}.png"), copy.into());
            }
        }
        (!holder.assets.is_empty()).then(|| holder.into())
    }

    /// The translation of a text that a package has in a JSON file.
    fn translated(&self, package: &str, id: &str, viewer: &Viewer) -> Option<String> {
        self.inspections.content(package)?.texts.find(package, id, viewer.language)
    }

    fn name(&self, id: &str, viewer: &Viewer) -> String {
        let written = self.library.manifest(id).map_or(id, |manifest| manifest.title());
        self.translated(id, "name", viewer).unwrap_or_else(|| written.into())
    }

    fn setting(&self, setting: &Setting, viewer: &Viewer) -> Json {
        let mut described = json!(setting);
        described["value"] = setting.value(&viewer.choices.settings).clone();
        if let Some(label) = self.translated(&setting.package, &format!("setting-{}", setting.name), viewer) {
            described["label"] = label.into();
        }
        if let Some(choices) = &setting.choices {
            let label = |choice: &String| {
                let id = format!("setting-{}-{choice}", setting.name);
                self.translated(&setting.package, &id, viewer).unwrap_or_else(|| choice.clone())
            };
            described["labels"] = choices.iter().map(label).collect();
        }
        described
    }

    fn action_label(&self, action: &Action, viewer: &Viewer) -> Option<String> {
        self.translated(&action.package, &format!("action-{}", action.name), viewer)
    }

    fn action(&self, action: &Action, clashes: &[KeyClash], viewer: &Viewer) -> Json {
        let keys = action.rebound(&viewer.choices.bindings).keys;
        let mut described = Vec::new();
        for KeyClash { key, other, .. } in clashes.iter().filter(|clash| clash.action.name == action.name) {
            described.push(json!({
                "key": key.name(), "owner": self.name(&other.package, viewer),
                "name": other.name, "label": self.action_label(other, viewer),
            }));
        }
        json!({
            "name": action.name, "label": self.action_label(action, viewer),
            "keys": key_names(&keys), "default": key_names(&action.keys), "clashes": described,
        })
    }

    fn package(&self, id: &str, viewer: &Viewer) -> Json {
        let manifest = self.library.manifest(id);
        let inspected = &self.inspections.by_id[id];
        let mut settings = Vec::new();
        let mut actions = Vec::new();
        if let Ok(content) = inspected {
            for setting in content.settings.iter().filter(|setting| setting.package == id) {
                settings.push(self.setting(setting, viewer));
            }
            let clashes = self.inspections.key_clashes(id, viewer.choices);
            for action in content.actions.iter().filter(|action| action.package == id) {
                actions.push(self.action(action, &clashes, viewer));
            }
        }
        let met_in_play = viewer.last_faults.iter().find(|fault| fault.package.as_deref() == Some(id));
        let description = self.translated(id, "description", viewer);
        let thumbnail = viewer.thumbnails.and_then(|holder| holder.find_asset(&format!("{id}.png")));
        let reach = self.inspections.reach(id);
        let overrides = reach.overrides.iter().map(|Override { asset, beaten_by }| {
            json!({"asset": asset, "beaten_by": beaten_by.as_ref().map(|winner| self.name(winner, viewer))})
        });
        json!({
            "id": id,
            "name": self.name(id, viewer),
            "description": description.as_ref().or(manifest.map(|manifest| &manifest.description)).map_or("", String::as_str),
            "version": manifest.map(|manifest| manifest.version.to_string()).unwrap_or_default(),
            "author": manifest.and_then(|manifest| manifest.author.as_str()),
            "homepage": manifest.and_then(|manifest| manifest.homepage.as_ref()),
            "moonrail": manifest.and_then(|manifest| manifest.moonrail.as_ref()),
            "thumbnail": thumbnail.map(|_| format!("{THUMBNAILS}:{id}.png")),
            "games": self.library.games_of(id),
            "enabled": viewer.choices.mods.contains(id),
            "preview": manifest.is_some_and(|manifest| manifest.preview.is_some()),
            "problem": inspected.as_ref().err().or(met_in_play).map(Fault::to_string),
            "settings": settings,
            "actions": actions,
            "patches": reach.patches,
            "overrides": Json::from_iter(overrides),
            "wraps": reach.wraps,
            "translates": reach.translates,
        })
    }

    /// Those of the games, with the mods that are on.
    fn languages(&self) -> Json {
        let games = self.library.of_kind(Kind::Game).map(|manifest| manifest.id.as_str()).chain([MENU]);
        let mut names: BTreeMap<&str, Option<String>> = BTreeMap::new();
        for content in games.filter_map(|game| self.inspections.content(game)) {
            for (code, name) in content.texts.languages() {
                let known = names.entry(code).or_default();
                *known = known.take().or(name);
            }
        }
        names.iter().map(|(code, name)| json!({"code": code, "name": name.as_deref().unwrap_or(code)})).collect()
    }

    pub fn to_json(&self, viewer: &Viewer) -> Json {
        let of_kind = |kind: Kind| -> Json {
            let ids = self.library.entries.keys().filter(|id| *id != MENU);
            let fitting =
                ids.filter(|id| self.library.manifest(id).map_or(Kind::Mod, |manifest| manifest.kind) == kind);
            fitting.map(|id| self.package(id, viewer)).collect()
        };
        json!({
            "version": env!("CARGO_PKG_VERSION"),
            "home": viewer.home.path.display().to_string(),
            "games": of_kind(Kind::Game),
            "mods": of_kind(Kind::Mod),
            "libraries": of_kind(Kind::Library),
            "replays": self.replays,
            "preferences": viewer.choices.preferences,
            "language": viewer.language,
            "languages": self.languages(),
        })
    }
}
