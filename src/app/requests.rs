//! Carries out what scripts ask of the application.

use super::catalog::{Catalog, Viewer};
use super::{App, Preview};
use crate::content::{Library, MENU, Package, Standalone, file_key};
use crate::effects::Request;
use crate::preferences::Preferences;
use crate::session::{Launch, Session, SessionOptions, Stop};
use crate::state::Loaded;
use crate::store::Choices;
use crate::suggest::unknown;
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;
use std::sync::Arc;

/// With no value, the entry is removed.
fn set_entry<T: Clone>(entries: &mut BTreeMap<String, T>, name: &str, value: Option<&T>) {
    match value {
        Some(value) => entries.insert(name.into(), value.clone()),
        None => entries.remove(name),
    };
}

fn with_preference(preferences: &Preferences, name: &str, value: Json) -> Result<Preferences, Stop> {
    let mut fields = json!(preferences);
    if fields.get(name).is_none() {
        let names = fields.as_object().into_iter().flat_map(|fields| fields.keys());
        return Err(Stop::Usage(unknown("preference", name, names)));
    }
    fields[name] = value;
    serde_json::from_value(fields).map_err(|error| Stop::Usage(format!("{name}: {error}")))
}

/// A JSON file of a game, as the document for its preview.
fn read_document(library: &Library, game: &str, file: String) -> Option<Loaded> {
    let package = Package::read(&library.entries[game].source, None).ok()?;
    let document = package.json(package.files.get(&file_key(&file))?).ok()?;
    Some(Loaded { file, document })
}

impl App {
    pub(super) fn handle(&mut self, request: Request) -> Result<(), Stop> {
        match request {
            Request::Quit => self.leave(),
            Request::SaveGif { from, to } => self.ask_for_gif(from..=to)?,
            Request::ReadCatalog => self.read_run_catalog()?,
            _ if !self.may_ask(&request) => {}
            Request::Play { game, seed, level } => {
                if self.library().manifest(&game).is_none() {
                    return Err(Stop::Usage(format!("{game:?} cannot be played")));
                }
                let launch = Launch { game, seed, level, with_chosen_mods: true, from_menu: true, ..Launch::default() };
                self.switch_to(self.open(launch)?);
            }
            Request::Watch { replay } => {
                if !self.home.replays().iter().any(|listed| listed.id == replay) {
                    return Err(Stop::Usage(format!("the replay {replay:?} is gone")));
                }
                self.switch_to(Session::replay(&self.home.replay_path(&replay), Some(&self.library()))?);
            }
            Request::Preview { game } => {
                let shown = self.preview.as_ref().map(|preview| preview.session.game());
                if game.as_deref() != shown {
                    self.preview = game.and_then(|game| self.open_preview(game));
                }
            }
            Request::SetMod { id, enabled } => {
                self.last_faults.retain(|fault| fault.package.as_ref() != Some(&id));
                self.catalog = None;
                self.choose(move |choices| choices.set_mod(&id, enabled));
                self.dress_menu()?;
            }
            Request::SetSetting { package, name, value } => self.choose(move |choices| {
                let values = choices.settings.entry(package.clone()).or_default();
                set_entry(values, &name, if value.is_null() { None } else { Some(&value) });
            }),
            Request::SetKeys { package, action, keys } => self.choose(move |choices| {
                let bindings = choices.bindings.entry(package.clone()).or_default();
                set_entry(bindings, &action, keys.as_ref());
            }),
            Request::SetPreference { name, value } => {
                let preferences = with_preference(&self.choices.preferences, &name, value)?;
                if name == "language" {
                    self.given_language = None;
                }
                self.choose(move |choices| choices.preferences = preferences.clone());
            }
            // These are left to the window.
            Request::Copy { .. } | Request::Rumble(_) => {}
            // The driver and the session have dealt with these.
            Request::Restart { .. }
            | Request::Save { .. }
            | Request::SaveLevel { .. }
            | Request::DeleteLevel { .. } => {}
        }
        Ok(())
    }

    /// A stranger's game has no say in what is installed or played, or in the keys and settings of other games.
    fn may_ask(&self, request: &Request) -> bool {
        let game = self.session.game();
        let Some(content) = self.session.run().map(|run| &run.state().content) else { return false };
        let is_own = |package: &str| package == game || Standalone::this().is_some();
        match request {
            _ if game == MENU => true,
            Request::SetPreference { .. } => true,
            Request::SetKeys { package, action, .. } => {
                is_own(package)
                    && content.actions.iter().any(|known| known.package == *package && known.name == *action)
            }
            Request::SetSetting { package, name, .. } => {
                is_own(package) && content.settings.iter().any(|known| known.package == *package && known.name == *name)
            }
            _ => false,
        }
    }

    fn read_run_catalog(&mut self) -> Result<(), Stop> {
        if self.run_catalog.is_none()
            && self.session.game() != MENU
            && let (Some(library), Some(run)) = (self.session.library(), self.session.run())
        {
            self.run_catalog = Some(Catalog::of_run(library, &run.state().content.sources, self.session.game())?);
            self.send_run_catalog();
        }
        Ok(())
    }

    /// It goes into the run's recording, so it has no path and nothing of other games.
    fn send_run_catalog(&mut self) {
        let Some(catalog) = &self.run_catalog else { return };
        let language = self.language();
        let viewer = Viewer {
            home: &self.home,
            choices: &self.choices,
            language: &language,
            last_faults: &[],
            thumbnails: None,
        };
        let mut described = catalog.to_json(&viewer);
        described["home"] = "".into();
        let bindings = self.choices.bindings.iter().filter(|(package, _)| catalog.can_load(package));
        described["bindings"] = json!(BTreeMap::from_iter(bindings));
        self.session.set_catalog(&described);
    }

    /// Changes the player's choices here at once, and on disk soon.
    pub fn choose(&mut self, change: impl Fn(&mut Choices) + Send + 'static) {
        change(&mut self.choices);
        self.saver.run(move |home, warnings| home.change_choices(warnings, &change));
        if self.session.game() == MENU {
            let catalog = self.catalog_json(self.session.launch.thumbnails.clone());
            self.session.launch.catalog = catalog.clone();
            self.session.set_catalog(&catalog);
        } else {
            self.session.set_choices(self.choices.clone(), self.language());
            self.send_run_catalog();
        }
    }

    /// Gives the running menu the texts and assets of the mods that are now on. A mod that is for the menu itself, and
    /// so may have scripts, waits for the next start.
    fn dress_menu(&mut self) -> Result<(), Stop> {
        let Some(running) = self.session.run().map(|run| run.state().content.clone()) else { return Ok(()) };
        let library = self.library();
        let mut choices = self.choices.clone();
        let catalog = self.catalog();
        choices.mods.retain(|id| !library.applies(id, MENU) && catalog.can_load(id));
        choices.mods.extend(running.mods().filter(|id| library.applies(id, MENU)).map(String::from));
        let wanted = library.mods_for(MENU, &choices.mods);
        if wanted.len() == running.mods().count() && wanted.iter().all(|id| running.is_mod(id)) {
            return Ok(());
        }
        self.session.renew_packages(library, &choices)
    }

    pub(super) fn catalog(&mut self) -> &Catalog {
        self.catalog.get_or_insert_with(|| Catalog::read(&self.home, &self.choices))
    }

    /// `thumbnails` are those that the menu has.
    pub(super) fn catalog_json(&mut self, thumbnails: Option<Arc<Package>>) -> Json {
        let language = self.language();
        let catalog = self.catalog.get_or_insert_with(|| Catalog::read(&self.home, &self.choices));
        catalog.to_json(&Viewer {
            home: &self.home,
            choices: &self.choices,
            language: &language,
            last_faults: &self.last_faults,
            thumbnails: thumbnails.as_deref(),
        })
    }

    /// A game that cannot be previewed shows nothing; choosing it tells why.
    fn open_preview(&self, game: String) -> Option<Preview> {
        let library = self.library();
        let preview = library.manifest(&game)?.preview.clone()?;
        let loaded = preview.load.and_then(|file| read_document(&library, &game, file));
        let set = preview.settings.into_iter().collect();
        let launch = Launch { game, level: preview.level, loaded, set, ..Launch::default() };
        let choices = Choices { preferences: self.choices.preferences.clone(), ..Choices::default() };
        let options = SessionOptions { choices, watch: true, ..SessionOptions::default() };
        Session::open(launch, library, options).ok().map(Preview::new)
    }
}
