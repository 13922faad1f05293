//! A standalone game's first start in a folder of its own. Moonrail's folder may have what the player did in it before.

use super::{Home, chosen_folder, moonrails_folder, standalones_folder};
use crate::content::{Library, Standalone};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Copies a file or a folder, if it is there, to the same place in another player's folder.
fn copy(path: &Path, from: &Path, to: &Path) -> io::Result<()> {
    if !path.exists() {
        return Ok(());
    }
    for entry in walkdir::WalkDir::new(path) {
        let source = entry?.into_path();
        if source.is_file() {
            let copy = to.join(source.strip_prefix(from).map_err(io::Error::other)?);
            fs::create_dir_all(copy.parent().unwrap_or(to))?;
            fs::copy(source, copy)?;
        }
    }
    Ok(())
}

impl Home {
    /// If this is a standalone game that has no folder yet, it gets one, with copies of its files in Moonrail's.
    pub fn move_in() -> Result<(), String> {
        let Some(standalone) = Standalone::this().filter(|_| chosen_folder().is_none()) else { return Ok(()) };
        let (Some(old), Some(new)) = (moonrails_folder(), standalones_folder(standalone)) else { return Ok(()) };
        if new.exists() || !old.exists() {
            return Ok(());
        }
        let old = Self { path: old, writable: false };
        old.copy_game(standalone, &new).map_err(|error| {
            format!("could not copy the saved games from {} to {}: {error}", old.path.display(), new.display())
        })
    }

    /// The new folder appears whole or not at all.
    fn copy_game(&self, standalone: &Standalone, new: &Path) -> io::Result<()> {
        let parent = new.parent().unwrap_or(new);
        fs::create_dir_all(parent)?;
        let unfinished = tempfile::tempdir_in(parent)?;
        for path in self.files_of(standalone) {
            copy(&path, &self.path, unfinished.path())?;
        }
        match fs::rename(unfinished.path(), new) {
            // Another copy of the game was quicker.
            Err(_) if new.exists() => Ok(()),
            renamed => renamed,
        }
    }

    /// Some need not exist.
    fn files_of(&self, standalone: &Standalone) -> Vec<PathBuf> {
        let game = standalone.game();
        let mut paths = vec![self.path.join("settings.json"), self.path.join("levels").join(game)];
        let replays = self.replays().into_iter().filter(|replay| replay.heading.game == game);
        paths.extend(replays.map(|replay| self.replay_path(&replay.id)));
        let library = Library::scan(&self.path);
        let mods = library.mods_for(game, &self.choices(&mut Vec::new()).mods);
        for id in standalone.ids.iter().chain(&mods).flat_map(|id| library.closure(id)) {
            paths.push(self.path.join(format!("saves/{id}.json")));
            let installed = library.entries[id].source.path().filter(|path| path.starts_with(self.path.join("mods")));
            paths.extend(installed.map(Path::to_owned));
        }
        paths
    }
}
