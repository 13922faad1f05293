//! Level files. What is in them is the game's business.

use super::{File, Package};
use serde_json::{Value as Json, json};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Level {
    pub id: String,
    /// For messages.
    pub path: String,
    pub file: Arc<File>,
    pub package: Option<String>,
    /// In the player's folder.
    pub own: bool,
}

impl Level {
    pub fn is_level(name: &str) -> bool {
        name.rsplit_once('.').is_some_and(|(_, ending)| ["json", "txt"].contains(&&*ending.to_lowercase()))
    }

    pub fn loose(path: String, file: Arc<File>, own: bool) -> Self {
        let id = file.name.rsplit_once('.').map_or(&*file.name, |(stem, _)| stem).into();
        Self { id, path, file, package: None, own }
    }

    /// The game's own come first, then those of mods, then the player's. A later level replaces one with its id.
    pub fn collect(packages: &[Arc<Package>], loose: &[Level], game: &str) -> Vec<Level> {
        let folder = format!("levels/{game}/");
        let mut ranked = Vec::new();
        for (place, package) in packages.iter().enumerate() {
            for (id, file) in package.under(&folder) {
                let (path, owner) = (package.display_path(&file.name), Some(package.id().into()));
                let level = Level { id: id.into(), path, file: file.clone(), package: owner, own: false };
                ranked.push((if package.id() == game { 0 } else { place + 1 }, level));
            }
        }
        ranked.extend(loose.iter().map(|level| (if level.own { usize::MAX } else { 0 }, level.clone())));
        ranked.sort_by_cached_key(|(rank, level)| (*rank, natural(&level.id)));
        let (mut levels, mut places) = (Vec::new(), std::collections::HashMap::new());
        for (_, level) in ranked {
            match *places.entry(level.id.clone()).or_insert(levels.len()) {
                place if place < levels.len() => levels[place] = level,
                _ => levels.push(level),
            }
        }
        levels
    }

    pub fn to_json(&self) -> Json {
        let (data, error) = match self.file.json(&self.path) {
            Ok(data) if data.is_object() => (Some(data), None),
            Ok(_) => (None, Some(format!("{}: expected a JSON object", self.path))),
            Err(fault) => (None, Some(fault.to_string())),
        };
        json!({"file": self.path, "package": self.package, "own": self.own, "data": data, "error": error})
    }
}

/// Puts `level2` before `level10`.
fn natural(id: &str) -> Vec<(usize, Vec<u8>)> {
    let id = id.to_lowercase();
    let runs = id.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec())).collect()
}
