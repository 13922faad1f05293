//! What several commands take.

use crate::content::locale::language_code;
use crate::content::{Kind, Library, Loader};
use crate::fault::Fault;
use crate::file::read_json;
use crate::history::recording::Recording;
use crate::input::scripted;
use crate::session::{Driver, Launch, Session, Stop};
use crate::state::{Loaded, MAX_SEED};
use crate::store::{Home, write_atomically};
use serde_json::Value as Json;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct GameOptions {
    /// A game's id, or a package's folder or zip
    game: String,
    /// The run's seed [default: a new one]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=MAX_SEED))]
    seed: Option<u64>,
    /// Stop after N ticks; there are 60 a second
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Turn a mod on; repeatable
    #[arg(long = "mod", value_name = "ID|PATH")]
    mods: Vec<String>,
    /// The level to play
    #[arg(long, value_name = "ID|FILE")]
    level: Option<String>,
    /// A saved JSON document for the game, such as a design
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Race the ghost in a recording, with its seed and level
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "level"])]
    rival: Option<PathBuf>,
    /// A setting that a package declares; repeatable
    #[arg(long, value_name = "KEY=VALUE", value_parser = assignment)]
    set: Vec<(String, Json)>,
    /// Scripted keys and pointer, as in [{"tick": 30, "press": "space"}]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The language of its texts, such as es [default: English for `run`, and the player's for `play`]
    #[arg(long, value_name = "CODE", value_parser = language_code)]
    language: Option<String>,
    /// Write the recording
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

fn assignment(text: &str) -> Result<(String, Json), &'static str> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE")?;
    Ok((key.into(), value.into()))
}

fn json_argument(option: &str, path: &Path) -> Result<Json, Stop> {
    match path.metadata() {
        Ok(_) => Ok(read_json(path)?),
        Err(error) => Err(Stop::Usage(format!("{option} {}: {error}", path.display()))),
    }
}

/// Refuses before a run what would fail only after it.
pub fn check_output(option: &str, path: Option<&Path>) -> Result<(), Stop> {
    let Some(path) = path else { return Ok(()) };
    if path.is_dir() || path.ancestors().skip(1).any(Path::is_file) {
        return Err(Stop::Usage(format!("{option}: {} cannot be a file", path.display())));
    }
    Ok(())
}

impl GameOptions {
    fn loaded(&self) -> Result<Option<Loaded>, Stop> {
        let Some(path) = &self.load else { return Ok(None) };
        Ok(Some(Loaded { file: path.display().to_string(), document: json_argument("--load", path)? }))
    }

    pub fn launch(&self) -> Result<Launch, Stop> {
        check_output("--record", self.record.as_deref())?;
        let launch = Launch {
            game: self.game.clone(),
            mods: self.mods.clone(),
            seed: self.seed,
            level: self.level.clone(),
            loaded: self.loaded()?,
            set: self.set.clone(),
            language: self.language.clone(),
            ..Launch::default()
        };
        let Some(path) = &self.rival else { return Ok(launch) };
        let file = std::fs::File::open(path);
        let file = file.map_err(|error| Stop::Usage(format!("--rival {}: {error}", path.display())))?;
        let rival = Recording::read_heading(file).and_then(|heading| heading.rival());
        Ok(launch.against(rival.map_err(|cause| Fault::new(path.display(), cause))?))
    }

    pub fn driver(&self) -> Result<Driver, Stop> {
        let mut driver = Driver::default();
        driver.tick_limit = self.ticks;
        if let Some(path) = &self.input {
            let frames = scripted::parse(&json_argument("--input", path)?);
            driver.scripted_input = frames.map_err(|cause| Fault::new(path.display(), cause))?.into();
        }
        Ok(driver)
    }

    fn write_recording(&self, session: &mut Session) -> Result<(), String> {
        let Some(path) = &self.record else { return Ok(()) };
        let Some(recording) = session.recording() else { return Ok(()) };
        let bytes = recording.to_bytes().map_err(|error| error.to_string())?;
        write_atomically(path, &bytes)
    }

    /// Writes the recording, and prints the last line.
    pub fn finish(&self, session: &mut Session) -> super::CommandResult {
        let written = self.write_recording(session);
        if self.record.is_none() && session.halted.is_some() && session.run().is_some() {
            let seed = session.launch.seed.unwrap_or_default();
            eprintln!("For a bug report in one file, add: --seed {seed} --record bug.replay");
        }
        let summary = session.summary();
        super::print_summary(&summary);
        written.map_err(|cause| Fault::new("", cause))?;
        Ok(summary.errors.is_empty())
    }
}

/// A package that a tool works on, by its path or id, with a loader for it in its game or, if it has none, alone.
pub fn find_package(name: &str) -> Result<(String, Loader), Stop> {
    let mut library = Library::scan(&Home::find(false).path);
    let id = library.identify(name, Kind::Mod).map_err(Stop::Usage)?;
    let beside = Path::new(name).join("..");
    for needed in library.entries[&id].manifest.clone()?.depends.keys() {
        // A game or a library that is not installed may lie next to the package that needs it.
        if !library.entries.contains_key(needed) {
            library.identify(&beside.join(needed).to_string_lossy(), Kind::Mod).ok();
        }
    }
    let is_game = library.manifest(&id).is_some_and(|manifest| manifest.kind == Kind::Game);
    let game = match library.games_of(&id).first() {
        Some(game) if !is_game => game.to_string(),
        _ => id.clone(),
    };
    Ok((id.clone(), Loader::new(library, game, vec![id])))
}
