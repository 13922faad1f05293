//! Carries out what scripts ask of the application.

use super::catalog::Catalog;
use super::{App, Preview};
use crate::content::{Library, MENU, Package};
use crate::session::{Launch, Means, Notice, Session, Stop};
use crate::sim::{Loaded, Request};
use crate::store::Choices;
use serde_json::json;

impl App {
    pub(super) fn handle(&mut self, request: Request) -> Result<(), Stop> {
        match request {
            Request::Restart { seed, level } => self.restart_as(self.session.next_launch(seed, level))?,
            Request::Quit => self.leave(),
            // A stranger's game or mod has no say in what is installed, bound or played.
            _ if self.session.game() != MENU => {}
            Request::Play { game, seed, level } => {
                self.library().manifest(&game).ok_or_else(|| Stop::Usage(format!("{game:?} cannot be played")))?;
                let launch = Launch { game, seed, level, with_chosen_mods: true, from_menu: true, ..Launch::default() };
                let session = Session::open(launch, self.library(), self.means())?;
                self.switch_to(session);
            }
            Request::Watch { replay } => {
                let listed = self.home.replays().into_iter().find(|listed| listed.id == replay);
                let listed = listed.ok_or_else(|| Stop::Usage(format!("the replay {replay:?} is gone")))?;
                let session = Session::replay(&self.home.replay_path(&listed.id), Some(&self.library()))?;
                self.switch_to(session);
            }
            Request::Preview { game } if game.as_deref() == self.preview.as_ref().map(|one| one.session.game()) => {}
            Request::Preview { game } => self.preview = game.and_then(|game| self.open_preview(game)),
            Request::SetMod { id, enabled } => {
                self.last_faults.retain(|fault| fault.package.as_ref() != Some(&id));
                self.catalog = None;
                self.choose(move |all| _ = if enabled { all.mods.insert(id.clone()) } else { all.mods.remove(&id) });
            }
            Request::SetSetting { package, name, value } => self.choose(move |all| {
                let values = all.settings.entry(package.clone()).or_default();
                if value.is_null() {
                    values.remove(&name)
                } else {
                    values.insert(name.clone(), value.clone())
                };
            }),
            Request::SetKeys { package, action, keys } => self.choose(move |all| {
                let actions = all.bindings.entry(package.clone()).or_default();
                actions.remove(&action);
                actions.extend(keys.clone().map(|keys| (action.clone(), keys)));
            }),
            Request::SetPreference { name, value } => {
                let mut changed = json!(self.choices.preferences);
                let names = || changed.as_object().into_iter().flat_map(|fields| fields.keys());
                changed.get(&name).ok_or_else(|| Stop::Usage(crate::suggest::unknown("preference", &name, names())))?;
                changed[&name] = value;
                let changed =
                    serde_json::from_value(changed).map_err(|error| Stop::Usage(format!("{name}: {error}")))?;
                self.choose(move |all| all.preferences = changed);
            }
            Request::Save { .. } | Request::SaveLevel { .. } => {}
        }
        Ok(())
    }

    /// Changes the player's choices here at once, and on disk soon.
    pub fn choose(&mut self, change: impl Fn(&mut Choices) + Send + 'static) {
        change(&mut self.choices);
        self.saver.run(move |home, told| home.change_choices(told, change));
        if self.session.game() == MENU {
            let catalog = self.catalog_json();
            let sent = self.session.run.as_mut().map_or(Ok(()), |run| run.set_catalog(&catalog));
            sent.unwrap_or_else(|fault| self.tell(Notice::Fault(fault)));
        }
    }

    pub(super) fn catalog_json(&mut self) -> serde_json::Value {
        let catalog = self.catalog.get_or_insert_with(|| Catalog::read(&self.home, &self.choices));
        catalog.to_json(&self.home, &self.choices, &self.last_faults)
    }

    pub(super) fn library(&self) -> Library {
        Library::scan(&self.home.path)
    }

    /// A game that cannot be previewed shows nothing; choosing it tells why.
    fn open_preview(&self, game: String) -> Option<Preview> {
        let library = self.library();
        let preview = library.manifest(&game)?.preview.clone()?;
        let loaded = preview.load.and_then(|file| {
            let package = Package::read(&library.entries[&game].source, None).ok()?;
            Some(Loaded {
                document: package.json(package.files.get(&crate::content::file_key(&file))?).ok()?.clone(),
                file,
            })
        });
        let set = preview.settings.into_iter().collect();
        let launch = Launch { game, level: preview.level, loaded, set, ..Launch::default() };
        let choices = Choices { preferences: self.choices.preferences, ..Choices::default() };
        let session = Session::open(launch, library, Means { choices, watch: true, ..Means::default() }).ok()?;
        Some(Preview::new(session))
    }
}
