//! Reads the files of one game and its mods, and reads them again as they change.

use super::source::{is_litter, shorten};
use super::{File, Kind, Level, Library, Package, Source, Sources};
use crate::fault::Fault;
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
    packages: BTreeMap<String, Arc<Package>>,
    /// Packages that need not be looked at again, with their real paths.
    current: BTreeMap<String, Option<PathBuf>>,
    levels: BTreeMap<String, Arc<File>>,
}

impl Loader {
    pub fn new(library: Library, game: String, mods: Vec<String>) -> Self {
        let (packages, current, levels) = Default::default();
        Self { library, game, mods, level_file: None, packages, current, levels }
    }

    /// Makes the next `load` look at whatever holds `path`.
    pub fn notice(&mut self, path: &Path) {
        self.current.retain(|_, root| root.as_ref().is_none_or(|root| !path.starts_with(root)));
    }

    pub fn load(&mut self) -> Result<Sources, Fault> {
        Ok(Sources { levels: self.loose_levels(), ..self.load_packages()? })
    }

    pub fn load_packages(&mut self) -> Result<Sources, Fault> {
        let (mut sources, mut seen) = (Sources::default(), BTreeSet::new());
        let mut waiting: Vec<(String, bool)> = self.mods.iter().map(|id| (id.clone(), false)).collect();
        waiting.push((self.game.clone(), true));
        while let Some((id, is_essential)) = waiting.pop() {
            if !self.library.entries.contains_key(&id) || !seen.insert(id.clone()) {
                continue;
            }
            match self.package(&id) {
                Ok(package) if package.manifest.kind == Kind::Game && id != self.game => sources.packages.push(package),
                Ok(package) => {
                    waiting.extend(package.manifest.depends.keys().map(|id| (id.clone(), is_essential)));
                    sources.packages.push(package);
                }
                Err(fault) if is_essential => return Err(fault.of(&id)),
                Err(fault) => sources.unreadable.push(fault.of(&id)),
            }
        }
        Ok(sources)
    }

    fn package(&mut self, id: &str) -> Result<Arc<Package>, Fault> {
        if !self.current.contains_key(id) {
            let entry = &self.library.entries[id];
            let package = Package::read(&entry.source, self.packages.get(id).map(|package| &**package))?;
            match &entry.manifest {
                // The manifest reads well, so what is wrong is that its id is taken.
                Err(fault) if fault.file == entry.source.label() => return Err(fault.clone()),
                _ if package.id() != id => {
                    let cause = format!("the id is now {:?}; start again to use it", package.id());
                    return Err(Fault::new(package.display_path("mod.json"), cause));
                }
                _ => {}
            }
            self.current.insert(id.into(), entry.source.path().and_then(|path| path.canonicalize().ok()));
            self.packages.insert(id.into(), package.into());
        }
        Ok(self.packages[id].clone())
    }

    /// A level that cannot be read comes out empty, so that it is listed with an error and hides no other.
    fn loose_levels(&mut self) -> Vec<Level> {
        let (bundled, own) = self.library.level_folders(&self.game);
        let mut found = Vec::new();
        let read = |path: &Path| {
            let name = || path.file_name().unwrap_or_default().to_string_lossy().into();
            (shorten(path), File::read(path).unwrap_or_else(|_| File::new(name(), Arc::default())))
        };
        for (source, is_own) in bundled.iter().map(|source| (source, false)).chain([(&own, true)]) {
            if let Source::Embedded(folder, _) = source {
                for file in folder.files() {
                    let name = file.path().file_name().unwrap_or_default().to_string_lossy();
                    found.push((
                        (format!("{}/{name}", source.label()), File::new(name.into(), file.contents().into())),
                        false,
                    ));
                }
            }
            let paths = source.path().into_iter().flat_map(std::fs::read_dir).flatten().flatten().map(|e| e.path());
            let is_level = |path: &PathBuf| {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                Level::is_level(&name) && !is_litter(&name) && path.is_file()
            };
            found.extend(paths.filter(is_level).collect::<BTreeSet<_>>().iter().map(|path| (read(path), is_own)));
        }
        found.extend(self.level_file.iter().map(|path| (read(path), true)));
        let earlier = std::mem::take(&mut self.levels);
        let levels = found.into_iter().map(|((path, new), is_own)| {
            let kept = earlier.get(&path).filter(|old| old.hash == new.hash || new.is_blank());
            let file = kept.cloned().unwrap_or_else(|| new.into());
            self.levels.insert(path.clone(), file.clone());
            Level::loose(path, file, is_own)
        });
        levels.collect()
    }

    /// The folders to watch, each with whether what is below it counts too.
    pub fn folders(&self) -> Vec<(PathBuf, bool)> {
        let wanted = self.mods.iter().chain([&self.game]).flat_map(|id| self.library.closure(id));
        let ids: BTreeSet<&str> = wanted.chain(self.packages.keys().map(String::as_str)).collect();
        let packages = ids.into_iter().filter_map(|id| self.library.entries[id].source.path());
        let (bundled, own) = self.library.level_folders(&self.game);
        let levels = bundled.iter().chain([&own]).filter_map(|source| source.path()?.parent());
        let real = packages.chain(levels).chain(self.level_file.as_deref()).flat_map(Path::canonicalize);
        // Editors replace files, so a file is watched through its folder.
        real.filter_map(|path| Some(if path.is_dir() { (path, true) } else { (path.parent()?.into(), false) }))
            .collect()
    }
}
