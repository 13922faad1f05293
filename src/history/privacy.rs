//! People send recordings to strangers, so one holds only what its run read, and no path outside a package.

use super::recording::{Change, Recording};
use crate::content::{Level, Package, Sources, Values};
use crate::fault::Fault;
use crate::file::File;
use crate::input::InputEvent;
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
        } else if key.ends_with(".lua") || Package::is_plain_text(key) {
            read.scripts.contains(&format!("{}/{key}", package.id()))
        } else if let Some(id) = level_ids.get(file.name.as_str()) {
            read.levels.contains(*id) || read.levels.contains(&format!("{}:{id}", package.id()))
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
    let mut redacted = Vec::new();
    for level in levels {
        if read.levels.contains(&level.id) {
            redacted.push(Level::loose(level.name(), level.file.clone(), level.own));
        } else if read.has_listed_levels {
            redacted.push(Level::loose(level.name(), emptied(&level.file), level.own));
        }
    }
    redacted
}

/// A key that scripts only listed stays, with null for its value.
fn redact_saved(shelves: &mut Values, read: &ReadSet) {
    for (shelf, values) in shelves.iter_mut() {
        values.retain(|key, _| read.has_value(shelf, key) || read.has_listed(shelf));
        for (key, value) in values {
            if !read.has_value(shelf, key) {
                *value = Json::Null;
            }
        }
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
        for (ticks_before, change) in &mut self.changes {
            match change {
                Change::Saved(text) => {
                    let mut shelves = serde_json::from_str(text).unwrap_or_default();
                    redact_saved(&mut shelves, read);
                    *text = serde_json::json!(shelves).to_string();
                }
                // Ctrl and V may be two of a game's controls, and the clipboard may hold anything.
                Change::Input(events) if !read.text_ticks.contains(&(*ticks_before + 1)) => {
                    events.retain(|event| !matches!(event, InputEvent::Paste(_)));
                }
                _ => {}
            }
        }
    }

    fn redact_sources(&mut self, read: &ReadSet) {
        // Reloads share the packages that did not change, and the file stores each once.
        let mut redacted = HashMap::new();
        let mut all = Vec::new();
        for sources in &self.sources {
            let mut packages = Vec::new();
            for package in &sources.packages {
                let shared = redacted.entry(Arc::as_ptr(package)).or_insert_with(|| {
                    Arc::new(redact_package(package, &self.setup.game, read).expect("its manifest was read before"))
                });
                packages.push(shared.clone());
            }
            let levels = redact_levels(&sources.levels, read);
            all.push(Arc::new(Sources { packages, levels, unreadable: Vec::new() }));
        }
        self.sources = all;
    }

    /// Gives each file in a message the name that scripts have for it.
    fn redact_errors(&mut self) {
        let mut names = BTreeMap::new();
        for sources in &self.sources {
            for package in &sources.packages {
                names.insert(format!("{}/", package.label), format!("{}/", package.id()));
            }
            for level in &sources.levels {
                names.insert(level.path.clone(), level.name());
            }
            for fault in sources.unreadable.iter().filter(|fault| !fault.file.is_empty()) {
                names.insert(fault.file.clone(), fault.package.clone().unwrap_or_default());
            }
        }
        if let Some(loaded) = &self.setup.loaded {
            names.insert(loaded.file.clone(), loaded.name().into());
        }
        for error in &mut self.summary.errors {
            // A path begins after a space, so the message gets one for a path at its start.
            let mut padded = format!(" {error}");
            // Longer paths first, since one may lie inside another.
            for (path, name) in names.iter().rev() {
                padded = padded.replace(&format!(" {path}"), &format!(" {name}"));
            }
            *error = padded[1..].into();
        }
    }
}
