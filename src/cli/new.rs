use super::scaffold::{NewFile, level_schema, quoted, read_files, write_package};
use super::{CommandResult, say};
use crate::content::{Embedded, Kind, Library, Source, check_id};
use crate::session::Stop;
use crate::store::Home;
use clap::builder::PossibleValuesParser;
use std::path::Path;

const DEFAULT_GAME: &str = include_str!("../../templates/default_game.txt").trim_ascii();
/// The ids of the bundled games that a new one can start from, one to a line.
const EXAMPLE_GAMES: &str = include_str!("../../templates/example_games.txt");

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum NewKind {
    Mod,
    Game,
}

/// Make a mod or a game that already works, in a new folder
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  moonrail new my_mod\n  moonrail new my_game --kind game")]
pub struct New {
    /// The folder's name, which also gives the id
    name: String,
    /// The game that a mod is for
    #[arg(long, default_value = DEFAULT_GAME)]
    game: String,
    #[arg(long, value_enum, default_value = "mod")]
    kind: NewKind,
    /// The example that a game starts from [default: a game in one short file]
    #[arg(long, value_name = "EXAMPLE", value_parser = PossibleValuesParser::new(EXAMPLE_GAMES.lines()))]
    from: Option<String>,
}

/// Puts the new package's names in place of the template's. A file that is not text stays as it is.
fn fill_in(bytes: &mut Vec<u8>, id: &str, title: &str, game: &str) {
    if let Ok(text) = str::from_utf8(bytes) {
        *bytes = text.replace("template_id", id).replace("Template Name", title).replace("template_game", game).into();
    }
}

/// A bundled game's files, with the template's names in place of its own.
fn example_as_template(library: &Library, id: &str) -> Result<Vec<NewFile>, Stop> {
    let Some(manifest) = library.manifest(id) else {
        return Err(Stop::Usage(format!("the example {id:?} is not installed")));
    };
    let name = manifest.name.as_deref().unwrap_or(id);
    let mut files = read_files(&library.entries[id].source, &|_| true)?;
    for file in &mut files {
        if let Ok(text) = str::from_utf8(&file.bytes) {
            // An id such as `3d` or `repeat` cannot follow a dot in Lua.
            let text = text.replace(&format!("data.{id}"), "data[\"template_id\"]");
            file.bytes = text.replace(id, "template_id").replace(name, "Template Name").into_bytes();
        }
    }
    Ok(files)
}

impl New {
    fn template(&self, game: &str) -> Source {
        let templates = &Embedded::get().templates;
        let folder = match self.kind {
            NewKind::Game => templates.get_dir("game"),
            NewKind::Mod => templates.get_dir(game).or_else(|| templates.get_dir("mod")),
        };
        Source::Embedded { folder: folder.expect("the templates are embedded"), parent: "templates" }
    }

    pub fn execute(self) -> CommandResult {
        let folder = Path::new(&self.name);
        let mut library = Library::scan(&Home::find(false).path);
        let title = folder.file_name().unwrap_or_default().to_string_lossy();
        let id = title.to_lowercase().replace([' ', '-', '.'], "_");
        check_id(&id).map_err(|cause| Stop::Usage(format!("the name gives the id: {cause}")))?;
        if library.entries.get(&id).is_some_and(|entry| entry.is_bundled()) {
            return Err(Stop::Usage(format!("{id:?} is a bundled package (`moonrail copy {id}` copies it out)")));
        }
        let game = library.identify(&self.game, Kind::Game).map_err(Stop::Usage)?;
        let mut files = match &self.from {
            None => read_files(&self.template(&game), &|_| true)?,
            Some(example) if self.kind == NewKind::Game => example_as_template(&library, example)?,
            Some(_) => return Err(Stop::Usage("--from is for a game (add --kind game)".into())),
        };
        for file in &mut files {
            fill_in(&mut file.bytes, &id, &title, &game);
        }
        if self.kind == NewKind::Mod {
            files.extend(level_schema(&library, &game)?);
        }
        write_package(folder, files)?;
        let path = quoted(folder);
        let is_named_by_id = game == self.game.to_lowercase();
        let game = if is_named_by_id { game } else { quoted(Path::new(&self.game)) };
        let arguments = if self.kind == NewKind::Game { path.clone() } else { format!("{game} --mod {path}") };
        say(&format!("Made {path}. Play it, and edit its main.lua while it runs:\n\n  moonrail play {arguments}\n\n"));
        say(&format!("Test it:\n\n  moonrail test {path}\n"));
        Ok(true)
    }
}
