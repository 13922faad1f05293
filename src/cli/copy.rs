use super::options::find_package;
use super::scaffold::{level_schema, quoted, read_files, write_package};
use super::{CommandResult, say};
use crate::content::Kind;
use std::path::{Path, PathBuf};

/// Copy a bundled game or mod into a new folder, for editing
#[derive(clap::Args)]
#[command(after_help = "Example:\n  moonrail copy space_cowboy && moonrail play ./space_cowboy")]
pub struct Copy {
    id: String,
    /// [default: the id]
    folder: Option<PathBuf>,
}

impl Copy {
    pub fn execute(self) -> CommandResult {
        let (id, loader) = find_package(&self.id)?;
        let library = &loader.library;
        let mut files = read_files(&library.entries[&id].source, &|_| true)?;
        files.extend(level_schema(library, &loader.game)?);
        // A game's bundled levels lie outside it, and go in with it.
        if let Some(levels) = library.level_folders(&id).bundled
            && levels.path().is_none_or(Path::is_dir)
        {
            for level in read_files(&levels, &|_| true)? {
                files.push(level.moved_into(&format!("levels/{id}")));
            }
        }
        let folder = self.folder.unwrap_or_else(|| id.clone().into());
        write_package(&folder, files)?;

        let path = quoted(&folder);
        let is_game = library.manifest(&id).is_some_and(|manifest| manifest.kind == Kind::Game);
        let game = if loader.game == id { "GAME" } else { &loader.game };
        let arguments = if is_game { path.clone() } else { format!("{game} --mod {path}") };
        say(&format!(
            "Copied {id} to {path}. Play the copy, and edit it while it runs:\n\n  moonrail play {arguments}\n"
        ));
        Ok(true)
    }
}
