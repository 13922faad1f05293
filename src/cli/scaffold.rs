//! Writing a package into a new folder, for `new` and `copy`.

use crate::content::{Library, Manifest, Selection, Source};
use crate::fault::Fault;
use crate::session::Stop;
use crate::store::write_atomically;
use serde_json::json;
use std::path::Path;

pub struct NewFile {
    /// Its path in the package.
    name: String,
    pub bytes: Vec<u8>,
}

impl NewFile {
    fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }

    pub fn moved_into(self, folder: &str) -> Self {
        Self { name: format!("{folder}/{}", self.name), ..self }
    }
}

/// As one word for a shell.
pub fn quoted(path: &Path) -> String {
    let path = if path.is_relative() { Path::new(".").join(path) } else { path.into() };
    let text = path.components().as_path().to_string_lossy().replace("././", "./");
    shlex::try_quote(&text).map_or_else(|_| text.clone(), Into::into)
}

/// Writes a package into a folder that is new or empty.
pub fn write_package(folder: &Path, files: Vec<NewFile>) -> Result<(), Stop> {
    if folder.is_file() || folder.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(Stop::Usage(format!("{} exists already (choose another name)", folder.display())));
    }
    for file in editor_files().into_iter().chain(files) {
        write_atomically(&folder.join(file.name), &file.bytes).map_err(|cause| Fault::new("", cause))?;
    }
    Ok(())
}

/// What lets an editor complete the API and check JSON.
fn editor_files() -> Vec<NewFile> {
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
    vec![
        NewFile::new(".luarc.json", format!("{editor:#}\n")),
        NewFile::new(".vscode/settings.json", format!("{schemas:#}\n")),
        NewFile::new(".moonrail/api.d.lua", crate::api::stubs::for_packages()),
        NewFile::new(".moonrail/mod.schema.json", Manifest::SCHEMA),
        NewFile::new(".moonrail/level.schema.json", "{}\n"),
    ]
}

pub fn read_files(source: &Source, wanted: &dyn Fn(&str) -> bool) -> Result<Vec<NewFile>, Fault> {
    let listing = source.read(Selection::of(wanted)).map_err(|cause| Fault::new(source.label(), cause))?;
    for link in listing.bad_links.iter().filter(|link| wanted(&link.name)) {
        eprintln!("warning: {}", link.warning(&source.label()));
    }
    Ok(listing.files.into_iter().map(|file| NewFile::new(&file.name, &*file.bytes.unwrap_or_default())).collect())
}

/// A game's schema for its levels, where the editor looks for it.
pub fn level_schema(library: &Library, game: &str) -> Result<Vec<NewFile>, Fault> {
    let found = read_files(&library.entries[game].source, &|name| name == "level.schema.json")?;
    Ok(found.into_iter().map(|file| file.moved_into(".moonrail")).collect())
}
