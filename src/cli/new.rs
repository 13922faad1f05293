use super::{Outcome, say};
use crate::content::{Kind, Library, Manifest, Source, check_id};
use crate::fault::Fault;
use crate::session::Stop;
use crate::store::{Home, write_atomically};
use include_dir::{Dir, include_dir};
use serde_json::json;
use std::path::Path;

/// `game`, `mod`, and a mod for each game that has one of its own, by the game's id.
static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
const DEFAULT_GAME: &str = include_str!("../../templates/default_game.txt").trim_ascii();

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
}

/// As one word for a shell.
pub fn quoted(path: &Path) -> String {
    let path = if path.is_relative() { Path::new(".").join(path) } else { path.into() };
    let text = path.components().as_path().to_string_lossy().replace("././", "./");
    shlex::try_quote(&text).map_or_else(|_| text.clone(), Into::into)
}

/// Writes a package into a folder that is new or empty, with what lets an editor complete the API and check JSON.
pub fn write_package(folder: &Path, files: Vec<(String, Vec<u8>)>) -> Result<(), Stop> {
    if folder.is_file() || folder.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(Stop::Usage(format!("{} exists already (choose another name)", folder.display())));
    }
    let editor = json!({
        "runtime.version": "Lua 5.1",
        "runtime.nonstandardSymbol": ["+=", "-=", "*=", "/=", "continue"],
        "diagnostics.disable": ["deprecated"],
        "workspace.library": [".moonrail"],
    });
    let schemas = json!({"json.schemas": [
        {"fileMatch": ["/mod.json"], "url": "./.moonrail/mod.schema.json"},
        {"fileMatch": ["/levels/*/*.json"], "url": "./.moonrail/level.schema.json"},
    ]});
    let support = [
        (".luarc.json", format!("{editor:#}\n")),
        (".vscode/settings.json", format!("{schemas:#}\n")),
        (".moonrail/api.d.lua", crate::api::stubs::for_packages()),
        (".moonrail/mod.schema.json", Manifest::SCHEMA.into()),
        (".moonrail/level.schema.json", "{}\n".into()),
    ];
    let mut all = support.into_iter().map(|(name, text)| (name.to_owned(), text.into_bytes())).chain(files);
    Ok(all.try_for_each(|(name, bytes)| write_atomically(&folder.join(name), &bytes)).map_err(|e| Fault::new("", e))?)
}

pub fn read_all(source: &Source, wanted: &dyn Fn(&str) -> bool) -> Result<Vec<(String, Vec<u8>)>, Fault> {
    let found = source.read(false, wanted, &|_, _| false).map_err(|cause| Fault::new(source.label(), cause))?;
    Ok(found.into_iter().map(|file| (file.name, file.bytes.unwrap_or_default().to_vec())).collect())
}

/// A game's schema for its levels, where the editor looks for it.
pub fn level_schema(library: &Library, game: &str) -> Result<Vec<(String, Vec<u8>)>, Fault> {
    let found = read_all(&library.entries[game].source, &|name| name == "level.schema.json")?;
    Ok(found.into_iter().map(|(name, bytes)| (format!(".moonrail/{name}"), bytes)).collect())
}

impl New {
    pub fn execute(self) -> Outcome {
        let (folder, mut library) = (Path::new(&self.name), Library::scan(&Home::find(false).path));
        let title = folder.file_name().unwrap_or_default().to_string_lossy();
        let id = title.to_lowercase().replace([' ', '-', '.'], "_");
        check_id(&id).map_err(|cause| Stop::Usage(format!("the name gives the id: {cause}")))?;
        if library.entries.get(&id).is_some_and(|entry| entry.is_bundled()) {
            return Err(Stop::Usage(format!("{id:?} is a bundled package (`moonrail copy {id}` copies it out)")));
        }
        let game = library.identify(&self.game, Kind::Game).map_err(Stop::Usage)?;
        let names = if self.kind == NewKind::Game { ["game"; 2] } else { [&game, "mod"] };
        let template = names.into_iter().find_map(|name| TEMPLATES.get_dir(name)).expect("the templates are embedded");
        let fill = |bytes: Vec<u8>| match String::from_utf8(bytes) {
            Ok(text) => {
                text.replace("template_id", &id).replace("Template Name", &title).replace("template_game", &game).into()
            }
            Err(binary) => binary.into_bytes(),
        };
        let files = read_all(&Source::Embedded(template, "templates"), &|_| true)?.into_iter();
        let mut files: Vec<_> = files.map(|(name, bytes)| (name, fill(bytes))).collect();
        if self.kind == NewKind::Mod {
            files.extend(level_schema(&library, &game)?);
        }
        write_package(folder, files)?;
        let path = quoted(folder);
        let game = if game == self.game.to_lowercase() { game } else { quoted(Path::new(&self.game)) };
        let played = if self.kind == NewKind::Game { path.clone() } else { format!("{game} --mod {path}") };
        say(&format!("Made {path}. Play it, and edit its main.lua while it runs:\n\n  moonrail play {played}\n\n"));
        say(&format!("Test it:\n\n  moonrail test {path}\n"));
        Ok(true)
    }
}
