//! Writing a package into a new folder, for `new` and `copy`.

use crate::content::{Library, Manifest, Selection, Source};
use crate::fault::Fault;
use crate::session::Stop;
use crate::store::write_atomically;
use serde_json::json;
use std::path::Path;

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
    let listing = source.read(Selection::of(wanted)).map_err(|cause| Fault::new(source.label(), cause))?;
    for link in listing.bad_links.iter().filter(|link| wanted(&link.name)) {
        eprintln!("warning: {}", link.warning(&source.label()));
    }
    Ok(listing.files.into_iter().map(|file| (file.name, file.bytes.unwrap_or_default().to_vec())).collect())
}

/// A game's schema for its levels, where the editor looks for it.
pub fn level_schema(library: &Library, game: &str) -> Result<Vec<(String, Vec<u8>)>, Fault> {
    let found = read_all(&library.entries[game].source, &|name| name == "level.schema.json")?;
    Ok(found.into_iter().map(|(name, bytes)| (format!(".moonrail/{name}"), bytes)).collect())
}
