//! From what a person asked for to the setup of a run.

use super::Session;
use crate::content::{Content, Kind, Level, Library, Loader, Package, Sources, Values, file_key, survey};
use crate::fault::Fault;
use crate::input::FIRST_POINTER;
use crate::state::{Loaded, Rival, Setup};
use crate::store::{Choices, Home};
use crate::suggest::unknown;
use serde_json::Value as Json;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::Arc;

/// A new seed is below this, so that a player can note it down.
pub const SEEDS: u64 = 1_000_000;

/// Why a command cannot go on.
#[derive(Debug)]
pub enum Stop {
    /// A wrong call: exit status 2.
    Usage(String),
    /// A fault in scripts or content: exit status 1.
    Fault(Fault),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl std::fmt::Display for Stop {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Usage(message) => message.fmt(out),
            Self::Fault(fault) => fault.fmt(out),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// An id or a path, as are the mods.
    pub game: String,
    pub mods: Vec<String>,
    /// Also the mods that the player has turned on.
    pub with_chosen_mods: bool,
    pub seed: Option<u64>,
    /// An id or a path.
    pub level: Option<String>,
    /// With no level named, take the first.
    pub first_level: bool,
    pub loaded: Option<Loaded>,
    pub set: Vec<(String, Json)>,
    /// It takes part in each run that has its seed and level.
    pub rival: Option<Rival>,
    pub from_menu: bool,
    pub language: Option<String>,
    pub catalog: Json,
    /// For the menu: a made-up package with the pictures that its catalog names.
    pub thumbnails: Option<Arc<Package>>,
}

impl Launch {
    /// The same game, on the track that `rival` had.
    pub fn against(self, rival: Rival) -> Self {
        Self { seed: Some(rival.seed), level: rival.level.clone(), rival: Some(rival), from_menu: false, ..self }
    }

    /// Finds the packages. A level that is a file becomes that file's id.
    pub fn loader(&mut self, mut library: Library, choices: &Choices) -> Result<Loader, Stop> {
        let game = library.identify(&self.game, Kind::Game).map_err(Stop::Usage)?;
        if library.manifest(&game).is_some_and(|manifest| manifest.kind != Kind::Game) {
            let other = library.games_of(&game).first().copied().unwrap_or("GAME");
            let hint = format!("use `{other} --mod {}`, or give it \"kind\": \"game\" in mod.json", self.game);
            return Err(Stop::Usage(format!("{game:?} is not a game ({hint})")));
        }
        if let Some(rival) = self.rival.as_ref().filter(|rival| rival.game != game) {
            return Err(Stop::Usage(format!("the rival's recording is of {:?}, and this is {game:?}", rival.game)));
        }
        let mut mods = Vec::new();
        for name in &self.mods {
            mods.push(library.identify(name, Kind::Mod).map_err(Stop::Usage)?);
        }
        if self.with_chosen_mods {
            mods.extend(library.mods_for(&game, &choices.mods));
        }
        let mut loader = Loader::new(library, game, mods);
        loader.made_up.clone_from(&self.thumbnails);
        // A rival's level comes from a stranger's file, so it is never taken for a path.
        if self.rival.is_none()
            && let Some(path) = self.level.as_ref().map(Path::new).filter(|path| path.is_file())
        {
            loader.level_file = Some(path.into());
            self.level = path.file_stem().map(|stem| stem.to_string_lossy().into());
        }
        Ok(loader)
    }

    fn level(&self, content: &Content, game: &str) -> Result<Option<String>, Stop> {
        let Some(name) = &self.level else {
            let needs_one = self.first_level || self.loaded.is_some();
            let first = content.levels.first().map(|level| level.id.clone());
            return Ok(if needs_one { first } else { None });
        };
        let level = Level::find(&content.levels, name);
        let level = level.or_else(|| content.levels.iter().find(|level| file_key(&level.id) == file_key(name)));
        if level.is_none()
            && let Some(fault) = Level::link_fault(&content.packages, game, name)
        {
            return Err(fault.into());
        }
        let ids = content.levels.iter().map(|level| &level.id);
        let Some(level) = level else {
            let message = format!("{}, and no such file", unknown("level", name, ids));
            return Err(match content.left_out.first() {
                // It may be a level of that package.
                Some(cause) => Fault::new("", message).after(cause).into(),
                None => Stop::Usage(message),
            });
        };
        level.file.check_json(&level.path)?;
        Ok(Some(level.id.clone()))
    }

    /// With no `home`, there is no saved data.
    pub fn setup(
        &self,
        game: &str,
        sources: &Arc<Sources>,
        choices: &Choices,
        home: Option<&Home>,
        warnings: &mut Vec<String>,
    ) -> Result<Setup, Stop> {
        let content = survey(sources, game)?;
        let is_used = |id: &String| sources.package(id).is_some();
        let mut settings = choices.settings.clone();
        settings.retain(|id, _| is_used(id));
        let mut bindings = choices.bindings.clone();
        bindings.retain(|id, _| is_used(id));
        for (name, value) in &self.set {
            let Err(cause) = content.choose(&mut settings, name, value) else { continue };
            if content.left_out.is_empty() {
                return Err(Stop::Usage(format!("--set: {cause}")));
            }
            // The setting may be that of a mod which is left out, and that fault matters more.
            warnings.push(cause);
        }
        let mods = sources.packages.iter().filter(|package| package.manifest.kind == Kind::Mod);
        let mut mods: Vec<String> = mods.map(|package| package.id().into()).collect();
        mods.sort();
        let harmless_mods = mods.iter().filter(|id| !content.changes_play(id)).cloned().collect();
        let level = self.level(&content, game)?;
        let mut saved = Values::new();
        if let Some(home) = home {
            for package in &sources.packages {
                saved.extend(home.saved(package.id(), warnings));
            }
        }
        Ok(Setup {
            game: game.into(),
            seed: self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % SEEDS),
            level,
            loaded: self.loaded.clone(),
            saved,
            mods,
            harmless_mods,
            language: self.language.clone(),
            settings,
            bindings,
            date: jiff::Timestamp::now().strftime("%F").to_string(),
            from_menu: self.from_menu,
            reduced_motion: choices.preferences.reduced_motion,
            catalog: self.catalog.clone(),
            rival: self.rival.clone().filter(|rival| Some(rival.seed) == self.seed && rival.level == self.level),
            pointer: FIRST_POINTER,
            has_plain_physics: false,
        })
    }
}

impl Session {
    /// The packages that its game was chosen from. A replay has none.
    pub fn library(&self) -> Option<&Library> {
        Some(&self.live.as_ref()?.loader.library)
    }

    /// For the runs that follow this one.
    pub fn set_choices(&mut self, choices: Choices, language: String) {
        self.options.choices = choices;
        self.launch.language = Some(language);
    }

    /// Has the running game take in the mods that are now installed and on, before its next tick.
    pub fn renew_packages(&mut self, library: Library, choices: &Choices) -> Result<(), Stop> {
        let loader = self.launch.loader(library, choices)?;
        let Some(live) = &mut self.live else { return Ok(()) };
        live.loader = loader;
        self.latest = live.read()?;
        Ok(())
    }
}
