//! The player's files: preferences, saved data, levels and recordings.

mod document;
mod gifs;
mod levels;
mod moving;
mod preferences;
pub mod replays;
mod saver;
mod saves;
mod write;

pub use preferences::Choices;
pub use saver::Saver;
pub use saves::Write;
pub use write::{Destination, write_atomically};

use crate::content::Standalone;
use std::path::PathBuf;

/// The player's folder.
#[derive(Clone, Debug)]
pub struct Home {
    pub path: PathBuf,
    /// Without it nothing is written, and a damaged file is not even set aside.
    pub writable: bool,
}

fn chosen_folder() -> Option<PathBuf> {
    std::env::var_os("MOONRAIL_HOME").filter(|path| !path.is_empty()).map(PathBuf::from)
}

fn moonrails_folder() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "Moonrail")?.data_dir().into())
}

/// An id could be the name of another program's folder, so those of standalone games are kept together.
fn standalones_folder(standalone: &Standalone) -> Option<PathBuf> {
    Some(directories::BaseDirs::new()?.data_dir().join("moonrail-games").join(standalone.game()))
}

impl Home {
    pub fn find(writable: bool) -> Self {
        let usual = || Standalone::this().map_or_else(moonrails_folder, standalones_folder);
        Self { path: chosen_folder().or_else(usual).unwrap_or_else(|| "moonrail-data".into()), writable }
    }
}
