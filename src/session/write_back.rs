//! Writes a value of `data` that was changed in the tools to the file that it came from.

use super::Session;
use crate::content::{Source, file_key, with_value};
use crate::json::json_number;
use crate::store::write_atomically;
use serde_json::Value as Json;

impl Session {
    /// `keys` lead from `data` to the value: the package, the file, and then fields or places from 0. It goes to the
    /// last patch that sets it, or else to the package's own file. Returns that file's path.
    pub fn write_back(&self, keys: &[String], value: &Json) -> Result<String, String> {
        let (Some(live), [owner, name, keys @ ..]) = (&self.live, keys) else {
            return Err("this value is in no file".into());
        };
        let value = value.as_f64().map_or_else(|| value.clone(), json_number);
        let content = &self.run().ok_or("the game has not started")?.state().content;
        let patches = content.packages.iter().rev().map(|package| (package, "patches/", format!("{owner}/{name}")));
        for (package, folder, wanted) in patches.chain([(content.package(owner)?, "data/", name.clone())]) {
            let found = package.under(folder).into_iter().find(|(name, _)| file_key(name) == wanted);
            let Some((_, file)) = found else { continue };
            if file.text().ok().and_then(|text| with_value(&text, keys, &value)).is_none() {
                continue;
            }
            let shown = package.display_path(&file.name);
            let source = live.loader.library.entries.get(package.id()).map(|entry| &entry.source);
            let folder = source.filter(|source| matches!(source, Source::Folder(_))).and_then(Source::real_path);
            let folder = folder.ok_or(format!("{shown} is not in a folder (`moonrail copy` makes one to edit)"))?;
            let path = folder.join(&file.name);
            let text = std::fs::read_to_string(&path).map_err(|error| format!("{shown}: {error}"))?;
            let changed = with_value(&text, keys, &value).ok_or(format!("{shown} no longer has this value"))?;
            write_atomically(&path, changed.as_bytes())?;
            return Ok(shown);
        }
        Err("a script has made this value, so it is in no file".into())
    }
}
