//! People send recordings to strangers, so one holds only what its run read, and no path outside a package.

use super::recording::{Change, Recording};
use crate::content::{Level, Package, Sources, Values};
use crate::fault::Fault;
use crate::file::File;
use crate::state::ReadSet;
use serde_json::Value as Json;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// It keeps its name, since scripts can tell that it exists.
fn emptied(file: &File) -> Arc<File> {
    Arc::new(File::new(file.name.clone(), Arc::default()))
}

fn redact_package(package: &Package, game: &str, read: &ReadSet) -> Result<Package, Fault> {
    let levels = package.under(&format!("levels/{game}/"));
    let level_ids: HashMap<&str, &str> = levels.iter().map(|(id, file)| (file.name.as_str(), *id)).collect();
    let mut files = BTreeMap::new();
    for (key, file) in package.playable_files() {
        let was_read = if Package::is_always_read(key) {
            true
        } else if key.ends_with(".lua") {
            read.scripts.contains(&format!("{}/{key}", package.id()))
        } else if let Some(id) = level_ids.get(file.name.as_str()) {
            read.levels.contains(*id)
        } else {
            continue;
        };
        files.insert(key.clone(), if was_read { file.clone() } else { emptied(file) });
    }
    let mut redacted = Package::new(package.id().into(), files)?;
    redacted.assets = package.assets.clone();
    Ok(redacted)
}

fn redact_levels(levels: &[Level], read: &ReadSet) -> Vec<Level> {
    let redact = |level: &Level| {
        let was_read = read.levels.contains(&level.id);
        let file = if was_read { level.file.clone() } else { emptied(&level.file) };
        (was_read || read.has_listed_levels).then(|| Level::loose(level.name(), file, level.own))
    };
    levels.iter().filter_map(redact).collect()
}

/// A key that scripts only listed stays, with null for its value.
fn redact_saved(shelves: &mut Values, read: &ReadSet) {
    for (shelf, values) in shelves.iter_mut() {
        values.retain(|key, value| {
            if read.has_value(shelf, key) {
                return true;
            }
            *value = Json::Null;
            read.has_listed(shelf)
        });
    }
    shelves.retain(|_, values| !values.is_empty());
}

impl Recording {
    pub(super) fn redact(&mut self, read: &ReadSet) {
        self.redact_errors();
        self.redact_sources(read);
        let setup = Arc::make_mut(&mut self.setup);
        redact_saved(&mut setup.saved, read);
        if let Some(loaded) = &mut setup.loaded {
            loaded.file = loaded.name().into();
        }
        for (_, change) in &mut self.changes {
            if let Change::Saved(text) = change {
                let mut shelves = serde_json::from_str(text).unwrap_or_default();
                redact_saved(&mut shelves, read);
                *text = serde_json::json!(shelves).to_string();
            }
        }
    }

    fn redact_sources(&mut self, read: &ReadSet) {
        // Reloads share the packages that did not change, and the file stores each once.
        let mut redacted = HashMap::new();
        let mut redact = |package: &Arc<Package>| {
            let make =
                || redact_package(package, &self.setup.game, read).map(Arc::new).expect("its manifest was read before");
            redacted.entry(Arc::as_ptr(package)).or_insert_with(make).clone()
        };
        let all = self.sources.iter().map(|sources| Sources {
            packages: sources.packages.iter().map(&mut redact).collect(),
            levels: redact_levels(&sources.levels, read),
            unreadable: Vec::new(),
        });
        self.sources = all.map(Arc::new).collect();
    }

    /// Gives each file in a message the name that scripts have for it.
    fn redact_errors(&mut self) {
        let mut names = BTreeMap::new();
        for sources in &self.sources {
            names.extend(
                sources.packages.iter().map(|package| (format!("{}/", package.label), format!("{}/", package.id()))),
            );
            names.extend(sources.levels.iter().map(|level| (level.path.clone(), level.name())));
            let unreadable = sources.unreadable.iter().filter(|fault| !fault.file.is_empty());
            names.extend(unreadable.map(|fault| (fault.file.clone(), fault.package.clone().unwrap_or_default())));
        }
        names.extend(self.setup.loaded.iter().map(|loaded| (loaded.file.clone(), loaded.name().into())));
        for error in &mut self.summary.errors {
            // Longer paths first, since one may lie inside another.
            for (path, name) in names.iter().rev() {
                *error = format!(" {error}").replace(&format!(" {path}"), &format!(" {name}")).split_off(1);
            }
        }
    }
}
