//! The player's files: preferences, saved data, levels and recordings.

mod document;
mod gifs;
mod levels;
mod preferences;
pub mod replays;
mod saver;
mod saves;
mod write;

pub use preferences::Choices;
pub use saver::Saver;
pub use saves::Write;
pub use write::{Destination, write_atomically};

use std::path::PathBuf;

/// The player's folder.
#[derive(Clone, Debug)]
pub struct Home {
    pub path: PathBuf,
    /// Without it nothing is written, and a damaged file is not even set aside.
    pub writable: bool,
}

impl Home {
    pub fn find(writable: bool) -> Self {
        let chosen = std::env::var_os("MOONRAIL_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
        let usual = || directories::ProjectDirs::from("", "", "Moonrail").map(|folders| folders.data_dir().into());
        Self { path: chosen.or_else(usual).unwrap_or_else(|| "moonrail-data".into()), writable }
    }
}
