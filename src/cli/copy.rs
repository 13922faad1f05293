use super::options::subject;
use super::scaffold::{level_schema, quoted, read_all, write_package};
use super::{Outcome, say};
use crate::content::Kind;
use std::path::PathBuf;

/// Copy a bundled game or mod into a new folder, for editing
#[derive(clap::Args)]
#[command(after_help = "Example:\n  moonrail copy space_cowboy && moonrail play ./space_cowboy")]
pub struct Copy {
    id: String,
    /// [default: the id]
    folder: Option<PathBuf>,
}

impl Copy {
    pub fn execute(self) -> Outcome {
        let (id, loader) = subject(&self.id)?;
        let (library, game) = (&loader.library, &loader.game);
        let mut files = [read_all(&library.entries[&id].source, &|_| true)?, level_schema(library, game)?].concat();
        // A game's bundled levels lie outside it, and go in with it.
        for source in
            library.level_folders(&id).bundled.iter().filter(|source| source.path().is_none_or(|path| path.is_dir()))
        {
            files.extend(
                read_all(source, &|_| true)?.into_iter().map(|(name, bytes)| (format!("levels/{id}/{name}"), bytes)),
            );
        }
        let folder = self.folder.unwrap_or_else(|| id.clone().into());
        write_package(&folder, files)?;
        let (path, is_game) = (quoted(&folder), library.manifest(&id).is_some_and(|one| one.kind == Kind::Game));
        let played =
            if is_game { path.clone() } else { format!("{} --mod {path}", if *game == id { "GAME" } else { game }) };
        say(&format!("Copied {id} to {path}. Play the copy, and edit it while it runs:\n\n  moonrail play {played}\n"));
        Ok(true)
    }
}
