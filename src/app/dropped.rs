//! Files that the player drops on the window. Nothing happens to one until the player agrees.

use super::App;
use super::install::{Candidate, unused_path};
use crate::content::{Kind, Level, Loader, MENU, Manifest, survey};
use crate::effects::Notice;
use crate::fault::Fault;
use crate::file::File;
use crate::history::recording::Recording;
use crate::session::{Launch, Session, Stop};
use crate::state::Rival;
use crate::store::write_atomically;
use std::path::{Path, PathBuf};

enum Deed {
    Install(Box<Candidate>),
    AddLevel { file: File, game: String },
    Watch(PathBuf),
    Race { rival: Box<Rival>, replay: PathBuf },
}

/// A question that waits for its answer. The game stands still meanwhile.
pub struct Offer {
    pub question: String,
    pub detail: String,
    /// The label of the button that agrees.
    pub verb: &'static str,
    deed: Deed,
}

impl Offer {
    /// Whether it is to race a replay, which can be watched instead.
    pub fn is_race(&self) -> bool {
        matches!(self.deed, Deed::Race { .. })
    }
}

fn offer_package(candidate: Candidate) -> Offer {
    let manifest = &candidate.manifest;
    let (title, version) = (manifest.title(), &manifest.version);
    let question = match &candidate.installed_version {
        Some(old) => format!("Update {title} from {old} to {version}?"),
        None => format!("Install {title} {version}?"),
    };
    Offer { question, detail: manifest.description.clone(), verb: "Install", deed: Deed::Install(candidate.into()) }
}

impl App {
    /// Asks what to do with a file, or says why nothing can be done with it.
    pub fn offer(&mut self, path: &Path) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let offer = if name.ends_with(".zip") || path.is_dir() {
            Candidate::read(path, &self.home).map(offer_package)
        } else if Level::is_level(&name) {
            self.offer_level(path)
        } else {
            self.offer_replay(path)
        };
        match offer {
            Ok(offer) => self.offers.push_back(offer),
            Err(fault) => self.warn_of(fault.into()),
        }
    }

    fn is_playing(&self, game: &str) -> bool {
        self.session.game() == game && !self.session.is_replay()
    }

    /// How `game` is running now, or else how the menu would start it.
    fn launch_of(&self, game: &str) -> Launch {
        if self.is_playing(game) {
            return Launch { rival: None, loaded: None, from_menu: false, ..self.session.launch.clone() };
        }
        Launch { game: game.into(), with_chosen_mods: true, ..Launch::default() }
    }

    fn offer_replay(&self, path: &Path) -> Result<Offer, Fault> {
        let file = std::fs::File::open(path).map_err(|error| Fault::new(path.display(), error))?;
        let heading = Recording::read_heading(file).map_err(|cause| {
            Fault::new(path.display(), format!("expected a mod's zip, a level or a replay; {cause}"))
        })?;
        let library = self.library();
        let installed = library.of_kind(Kind::Game).find(|manifest| manifest.id == heading.game);
        let title = installed.map_or(heading.game.as_str(), Manifest::title);
        let mut detail = format!("It was recorded on {}.", heading.date);
        if let Some(score) = heading.listing.as_ref().and_then(|listing| listing.score.as_ref()) {
            detail += &format!(" Its score: {score}.");
        }
        if let Ok(rival) = heading.rival()
            && (installed.is_some() || self.is_playing(&heading.game))
        {
            let deed = Deed::Race { rival: rival.into(), replay: path.into() };
            return Ok(Offer { question: format!("Race this ghost in {title}?"), detail, verb: "Race", deed });
        }
        let question = format!("Watch this replay of {title}?");
        Ok(Offer { question, detail, verb: "Watch", deed: Deed::Watch(path.into()) })
    }

    /// The games that a level may be for: those with levels, less those whose levels have none of its fields.
    fn games_for_level(&self, dropped: &serde_json::Value) -> Vec<String> {
        let library = self.library();
        let shares_a_field = |level: &Level| {
            let Ok(serde_json::Value::Object(fields)) = level.file.json(&level.path) else { return false };
            fields.keys().any(|name| dropped.get(name).is_some())
        };
        let has_such_levels = |game: &String| {
            let sources = Loader::new(library.clone(), game.clone(), Vec::new()).load();
            let content = sources.and_then(|sources| survey(&sources.into(), game));
            content.is_ok_and(|content| content.levels.iter().any(shares_a_field))
        };
        library.of_kind(Kind::Game).map(|manifest| manifest.id.clone()).filter(has_such_levels).collect()
    }

    /// A level does not say which game it is for. That is the only one with levels like it, or else the running one.
    fn offer_level(&self, path: &Path) -> Result<Offer, Fault> {
        let file = File::read(path).map_err(|error| Fault::new(path.display(), error))?;
        let dropped = file.json(&path.display().to_string())?;
        let is_playing_levels = self.session.run().is_some_and(|run| !run.state().content.levels.is_empty());
        let game = if let [game] = &self.games_for_level(&dropped)[..] {
            game.clone()
        } else if is_playing_levels && !self.session.is_replay() {
            self.session.game().into()
        } else {
            return Err(Fault::new(path.display(), "start the game that this level is for, and drop it there"));
        };
        Ok(Offer {
            question: format!("Play {} in {game}?", file.name),
            detail: "A copy is kept among your levels.".into(),
            verb: "Play",
            deed: Deed::AddLevel { file, game },
        })
    }

    /// Answers the first of `offers`.
    pub fn answer(&mut self, agrees: bool) {
        let Some(Offer { deed, .. }) = self.offers.pop_front().filter(|_| agrees) else { return };
        let done = match deed {
            Deed::Install(candidate) => self.install(&candidate),
            Deed::AddLevel { file, game } => self.add_level(&file, game),
            Deed::Watch(path) => self.watch(&path),
            Deed::Race { rival, .. } => self.race(*rival),
        };
        if let Err(stop) = done {
            self.warn_of(stop);
        }
    }

    /// Answers the first of `offers`, if it is to race a replay.
    pub fn watch_instead(&mut self) {
        if let Some(offer) = self.offers.front_mut()
            && let Deed::Race { replay, .. } = &offer.deed
        {
            offer.deed = Deed::Watch(replay.clone());
            self.answer(true);
        }
    }

    fn watch(&mut self, path: &Path) -> Result<(), Stop> {
        let replay = Session::replay(path, Some(&self.library()))?;
        self.leave_for(replay);
        Ok(())
    }

    fn race(&mut self, rival: Rival) -> Result<(), Stop> {
        let session = self.open(self.launch_of(&rival.game).against(rival))?;
        self.leave_for(session);
        Ok(())
    }

    fn leave_for(&mut self, session: Session) {
        self.session.end_run();
        self.switch_to(session);
    }

    fn install(&mut self, candidate: &Candidate) -> Result<(), Stop> {
        candidate.install()?;
        let id = candidate.manifest.id.clone();
        self.catalog = None;
        if candidate.should_be_turned_on(&self.library()) {
            let id = id.clone();
            self.choose(move |choices| choices.set_mod(&id, true));
        }
        let mut news = format!("installed {id} {}", candidate.manifest.version);
        if self.session.game() == MENU {
            let mut launch = self.menu();
            launch.catalog["installed"] = id.into();
            self.switch_to(self.open(launch)?);
        } else {
            news += "; it loads when you next start its game";
        }
        self.session.add_notice(Notice::Info(news));
        Ok(())
    }

    fn add_level(&mut self, file: &File, game: String) -> Result<(), Stop> {
        let folder = self.home.path.join("levels").join(&game);
        let (stem, ending) = file.name.rsplit_once('.').unwrap_or_default();
        let base = self.launch_of(&game);

        // It must hide no other level, whatever that one's ending or folder.
        let sources = Launch { level: None, ..base.clone() }.loader(self.library(), &self.choices)?.load()?;
        let levels = survey(&sources.into(), &game)?.levels;
        let id = match levels.iter().find(|level| level.own && level.file.hash == file.hash) {
            Some(same) => same.id.clone(),
            None => {
                let mut ids = std::iter::once(stem.into()).chain((2..).map(|number| format!("{stem}-{number}")));
                let id: String = ids.find(|id: &String| Level::find(&levels, id).is_none()).unwrap_or_default();
                let path = unused_path(&folder, &id, &format!(".{ending}"));
                write_atomically(&path, &file.bytes).map_err(|cause| Fault::new("", cause))?;
                path.file_stem().unwrap_or_default().to_string_lossy().into()
            }
        };
        let session = self.open(Launch { level: Some(id), seed: None, ..base })?;
        self.leave_for(session);
        Ok(())
    }
}
