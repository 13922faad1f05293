//! `levels/GAME/`, and `trash/GAME/` for those that were deleted.

use super::Home;
use crate::content::{Level, composed};
use std::fs;
use std::path::Path;

fn has_id(path: &Path, id: &str) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    Level::is_level(&name) && composed(&stem) == composed(id)
}

impl Home {
    /// Moves one of the player's levels to the trash, where it replaces an earlier one with its name.
    pub fn delete_level(&self, game: &str, id: &str) -> Result<(), String> {
        let trash = self.path.join("trash").join(game);
        let entries = fs::read_dir(self.path.join("levels").join(game)).into_iter().flatten().flatten();
        for entry in entries.filter(|entry| has_id(&entry.path(), id)) {
            let moved =
                fs::create_dir_all(&trash).and_then(|()| fs::rename(entry.path(), trash.join(entry.file_name())));
            moved.map_err(|error| format!("could not delete {}: {error}", entry.path().display()))?;
        }
        Ok(())
    }
}
