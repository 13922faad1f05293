//! Level files. What is in them is the game's business.

use super::{Package, composed};
use crate::fault::Fault;
use crate::file::File;
use crate::json::{Document, Shape};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

const ENDINGS: [&str; 2] = ["json", "txt"];

#[derive(Clone, Debug)]
pub struct Level {
    pub id: String,
    /// Where a person finds it, for messages.
    pub path: String,
    pub file: Arc<File>,
    pub package: Option<String>,
    /// Whether it is the player's: in the player's folder, or named by `--level`.
    pub own: bool,
    /// Whether it has taken the place of another with its id.
    pub replaces: bool,
}

/// In the order in which their levels are listed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    Game,
    Mod { place: usize },
    Player,
}

impl Level {
    pub fn is_level(name: &str) -> bool {
        name.rsplit_once('.').is_some_and(|(_, ending)| ENDINGS.contains(&ending.to_lowercase().as_str()))
    }

    /// A level that is in no package.
    pub fn loose(path: String, file: Arc<File>, own: bool) -> Self {
        let id = file.name.rsplit_once('.').map_or(&*file.name, |(stem, _)| stem).into();
        Self { id, path, file, package: None, own, replaces: false }
    }

    /// The level with this id or, failing that, with the same id in the other Unicode normal form.
    pub fn find<'a>(levels: &'a [Level], id: &str) -> Option<&'a Level> {
        let wanted = composed(id);
        let exact = levels.iter().find(|level| level.id == id);
        exact.or_else(|| levels.iter().find(|level| composed(&level.id) == wanted))
    }

    /// Why there is no level `id`, if a bad link in a package is the reason.
    pub fn link_fault(packages: &[Arc<Package>], game: &str, id: &str) -> Option<Fault> {
        let paths = ENDINGS.map(|ending| format!("levels/{game}/{id}.{ending}"));
        packages.iter().find_map(|package| paths.iter().find_map(|path| package.link_fault(path)))
    }

    /// The game's own come first, then those of mods, then the player's. A later level replaces one with its id,
    /// unless both are from mods. Then the later one's id is `MOD:ID`.
    pub fn collect(packages: &[Arc<Package>], loose: &[Level], game: &str) -> Vec<Level> {
        let folder = format!("levels/{game}/");
        let mut by_origin: BTreeMap<Origin, Vec<Level>> = BTreeMap::new();
        for (place, package) in packages.iter().enumerate() {
            let origin = if package.id() == game { Origin::Game } else { Origin::Mod { place } };
            for (id, file) in package.under(&folder) {
                by_origin.entry(origin).or_default().push(Level {
                    id: id.into(),
                    path: package.display_path(&file.name),
                    file: file.clone(),
                    package: Some(package.id().into()),
                    own: false,
                    replaces: false,
                });
            }
        }
        for level in loose {
            let origin = if level.own { Origin::Player } else { Origin::Game };
            by_origin.entry(origin).or_default().push(level.clone());
        }
        let mut levels = Vec::new();
        let mut ids_of_mods = HashSet::new();
        for (origin, mut group) in by_origin {
            if let Origin::Mod { place } = origin {
                for level in group.iter_mut().filter(|level| ids_of_mods.contains(&composed(&level.id))) {
                    level.id = format!("{}:{}", packages[place].id(), level.id);
                }
                ids_of_mods.extend(group.iter().map(|level| composed(&level.id)));
            }
            merge(&mut levels, group);
        }
        levels
    }

    /// What scripts call its file. Where that lies on this machine is no part of a run.
    pub fn name(&self) -> String {
        match &self.package {
            Some(package) => format!("{package}/{}", self.file.name),
            None => self.file.name.clone(),
        }
    }

    /// An error names the file as scripts do.
    pub fn read(&self) -> Result<Document, Fault> {
        let document = self.file.document(&self.name())?;
        if !matches!(document.root().shape(), Shape::Object) {
            return Err(Fault::new(self.name(), "expected a JSON object"));
        }
        Ok(document)
    }
}

/// Adds the levels of one origin. Each replaces a level with its id, or one of an earlier origin whose id differs only
/// in normal form. Two such files in the player's folder are both listed, so that neither is lost.
fn merge(levels: &mut Vec<Level>, mut group: Vec<Level>) {
    group.sort_by_cached_key(|level| natural_order(&level.id));
    let mut earlier_places = HashMap::new();
    for (place, level) in levels.iter().enumerate() {
        earlier_places.insert(composed(&level.id), place);
    }
    let mut places = HashMap::new();
    for level in group {
        let earlier_place = earlier_places.remove(&composed(&level.id));
        let place = *places.entry(level.id.clone()).or_insert(earlier_place.unwrap_or(levels.len()));
        if place < levels.len() {
            levels[place] = Level { replaces: earlier_place.is_some() || levels[place].replaces, ..level };
        } else {
            levels.push(level);
        }
    }
}

/// A run of digits, or of other characters, in an id. Numbers sort before text, and shorter numbers first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum IdPart {
    Number { length: usize, digits: Vec<u8> },
    Text(Vec<u8>),
}

/// A key for sorting that puts `level2` before `level10`.
fn natural_order(id: &str) -> Vec<IdPart> {
    let id = id.to_lowercase();
    let mut parts = Vec::new();
    for part in id.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if part[0].is_ascii_digit() {
            parts.push(IdPart::Number { length: part.len(), digits: part.to_vec() });
        } else {
            parts.push(IdPart::Text(part.to_vec()));
        }
    }
    parts
}
