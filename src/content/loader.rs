//! Reads the files of one game and its mods, and reads them again as they change.

use super::library::LevelFolders;
use super::package::EmptyFiles;
use super::paths::{anchored, is_litter, shorten};
use super::watch::{Target, TargetKind};
use super::{Kind, Level, Library, Package, Source, Sources, Touched};
use crate::fault::Fault;
use crate::file::File;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub struct Loader {
    pub library: Library,
    pub game: String,
    pub mods: Vec<String>,
    /// The file that `--level` named.
    pub level_file: Option<PathBuf>,
    /// A package that is on no disk, and is loaded with the others.
    pub made_up: Option<Arc<Package>>,
    /// Each as it was last read, by id.
    packages: BTreeMap<String, Arc<Package>>,
    /// The packages that need not be read again, each with its real path unless it is embedded.
    up_to_date: BTreeMap<String, Option<PathBuf>>,
    /// The levels outside packages as they were last read, by path.
    levels: BTreeMap<String, Arc<File>>,
    /// Those of them that are links.
    linked_levels: Vec<PathBuf>,
}

struct Needed {
    id: String,
    /// The game cannot start without it.
    is_essential: bool,
}

/// Sorted by name.
fn level_paths(folder: &Path) -> BTreeSet<PathBuf> {
    let mut paths = BTreeSet::new();
    for entry in std::fs::read_dir(anchored(folder)).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let text = name.to_string_lossy();
        if Level::is_level(&text) && !is_litter(&text) {
            paths.insert(folder.join(name));
        }
    }
    paths
}

/// A level that cannot be read comes out empty, so that it is listed with an error and hides no other.
fn read_level(path: &Path, own: bool) -> Level {
    let file = File::read(&anchored(path)).unwrap_or_else(|_| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        File::new(name.into(), Arc::default())
    });
    Level::loose(shorten(path), file.into(), own)
}

impl Loader {
    pub fn new(library: Library, game: String, mods: Vec<String>) -> Self {
        Self {
            library,
            game,
            mods,
            level_file: None,
            made_up: None,
            packages: BTreeMap::new(),
            up_to_date: BTreeMap::new(),
            levels: BTreeMap::new(),
            linked_levels: Vec::new(),
        }
    }

    /// Makes the next load read all packages from the disk again.
    pub fn invalidate_all(&mut self) {
        self.up_to_date.retain(|_, root| root.is_none());
    }

    pub fn load(&mut self) -> Result<Sources, Fault> {
        self.load_with(EmptyFiles::Ignore)
    }

    /// Like `load`, but it reads the packages that were touched again.
    pub fn reload(&mut self, touched: &Touched) -> Result<Sources, Fault> {
        let is_touched = |root: &PathBuf| touched.everything || touched.paths.iter().any(|path| path.starts_with(root));
        self.up_to_date.retain(|_, root| !root.as_ref().is_some_and(is_touched));
        // Keeping what an emptied file held would mix the version before a burst with the one after it.
        self.load_with(if touched.is_burst { EmptyFiles::Take } else { EmptyFiles::Ignore })
    }

    /// Without the levels that are in no package.
    pub fn load_packages(&mut self) -> Result<Sources, Fault> {
        self.packages_with(EmptyFiles::Ignore)
    }

    fn load_with(&mut self, empty_files: EmptyFiles) -> Result<Sources, Fault> {
        let packages = self.packages_with(empty_files)?;
        Ok(Sources { levels: self.loose_levels(empty_files), ..packages })
    }

    fn packages_with(&mut self, empty_files: EmptyFiles) -> Result<Sources, Fault> {
        let mut sources = Sources::default();
        sources.packages.extend(self.made_up.clone());
        let mut seen = BTreeSet::new();
        let mut waiting: Vec<Needed> =
            self.mods.iter().map(|id| Needed { id: id.clone(), is_essential: false }).collect();
        waiting.push(Needed { id: self.game.clone(), is_essential: true });
        while let Some(Needed { id, is_essential }) = waiting.pop() {
            if !self.library.entries.contains_key(&id) || !seen.insert(id.clone()) {
                continue;
            }
            match self.package(&id, empty_files) {
                // Another game will be left out, so what it depends on is not needed.
                Ok(package) if package.manifest.kind == Kind::Game && id != self.game => sources.packages.push(package),
                Ok(package) => {
                    waiting.extend(package.manifest.depends.keys().map(|id| Needed { id: id.clone(), is_essential }));
                    sources.packages.push(package);
                }
                Err(fault) if is_essential => return Err(fault.of(&id)),
                Err(fault) => sources.unreadable.push(fault.of(&id)),
            }
        }
        Ok(sources)
    }

    fn package(&mut self, id: &str, empty_files: EmptyFiles) -> Result<Arc<Package>, Fault> {
        if self.up_to_date.contains_key(id) {
            return Ok(self.packages[id].clone());
        }
        let entry = &self.library.entries[id];
        let earlier = self.packages.get(id).map(Arc::as_ref);
        let package = Arc::new(Package::read_with(&entry.source, earlier, empty_files)?);
        if entry.has_taken_id
            && let Err(fault) = &entry.manifest
        {
            return Err(fault.clone());
        }
        if package.id() != id {
            let cause = format!("the id is now {:?}; start again to use it", package.id());
            return Err(Fault::new(package.display_path("mod.json"), cause));
        }
        // A folder that went away while it was read has no real path, and must not pass for an embedded one.
        let root = entry.source.real_path().or_else(|| entry.source.path().map(anchored));
        self.up_to_date.insert(id.into(), root);
        self.packages.insert(id.into(), package.clone());
        Ok(package)
    }

    /// The levels that are in no package: the project's, the player's, and the one that `--level` named.
    fn loose_levels(&mut self, empty_files: EmptyFiles) -> Vec<Level> {
        let LevelFolders { bundled, own } = self.library.level_folders(&self.game);
        self.linked_levels.clear();
        let mut levels = Vec::new();
        // A copy of a bundled game has its levels inside it.
        let folder = format!("levels/{}/", self.game);
        let has_its_own = self.packages.get(&self.game).is_some_and(|game| !game.under(&folder).is_empty());
        if let Some(bundled) = bundled.filter(|_| !has_its_own) {
            levels.extend(self.levels_in(&bundled, false));
        }
        levels.extend(self.levels_in(&own, true));
        if let Some(path) = &self.level_file {
            levels.push(read_level(path, true));
        }
        let earlier = std::mem::take(&mut self.levels);
        for level in &mut levels {
            if let Some(old) = earlier.get(&level.path) {
                let is_ignored = empty_files == EmptyFiles::Ignore && level.file.is_blank();
                if is_ignored || old.hash == level.file.hash {
                    level.file = old.clone();
                }
            }
            self.levels.insert(level.path.clone(), level.file.clone());
        }
        levels
    }

    fn levels_in(&mut self, source: &Source, own: bool) -> Vec<Level> {
        let mut levels = Vec::new();
        if let Source::Embedded { folder, .. } = source {
            for file in folder.files() {
                let name = file.path().file_name().unwrap_or_default().to_string_lossy();
                let path = format!("{}/{name}", source.label());
                levels.push(Level::loose(path, File::new(name.into(), file.contents().into()).into(), own));
            }
        }
        for path in source.path().map(level_paths).unwrap_or_default() {
            let on_disk = anchored(&path);
            if on_disk.is_file() {
                levels.push(read_level(&path, own));
            }
            if on_disk.is_symlink() {
                self.linked_levels.push(path);
            }
        }
        levels
    }

    /// All that the files come from.
    pub fn watch_targets(&self) -> Vec<Target> {
        let wanted = self.mods.iter().chain([&self.game]).flat_map(|id| self.library.closure(id));
        let ids: BTreeSet<&str> = wanted.chain(self.packages.keys().map(String::as_str)).collect();
        let mut targets = Vec::new();
        for id in ids {
            match &self.library.entries[id].source {
                Source::Folder(path) => targets.push(Target { path: path.clone(), kind: TargetKind::PackageFolder }),
                Source::Zip { path, .. } => targets.push(Target { path: path.clone(), kind: TargetKind::File }),
                Source::Embedded { .. } => {}
            }
        }
        let LevelFolders { bundled, own } = self.library.level_folders(&self.game);
        for path in bundled.iter().chain([&own]).filter_map(Source::path) {
            targets.push(Target { path: path.into(), kind: TargetKind::LevelFolder });
        }
        for path in self.level_file.iter().chain(&self.linked_levels) {
            targets.push(Target { path: path.clone(), kind: TargetKind::File });
        }
        targets
    }
}
