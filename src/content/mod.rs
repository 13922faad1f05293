//! Packages: finding, reading and ordering them, their data, patches and levels, and watching their files.

mod aside;
mod controls;
mod data;
mod embedded;
mod level;
mod library;
mod link;
mod listing;
mod loader;
pub mod locale;
mod manifest;
mod mentions;
mod name;
mod order;
mod overrides;
mod package;
mod patch;
mod paths;
mod rewrite;
mod source;
mod standalone;
mod watch;

pub use aside::{SetAside, survey};
pub use controls::{Action, KeyClash, Setting, Values};
pub use data::{Data, DataFiles};
pub use embedded::Embedded;
pub use level::Level;
pub use library::{Entry, Library, MENU, folder_name, packages_in};
pub use link::BadLink;
pub use listing::Selection;
pub use loader::Loader;
pub use locale::{is_locale_file, parse_locale_file};
pub use manifest::{Kind, Manifest, check_id, with_dependencies};
pub use mentions::{Mention, mentions};
pub use name::{composed, file_key};
pub use overrides::Overrides;
pub use package::Package;
pub use rewrite::with_value;
pub use source::Source;
pub use standalone::Standalone;
pub use watch::{Touched, Watcher};

use crate::asset::Asset;
use crate::fault::Fault;
use crate::suggest::{nearest, unknown};
use glam::UVec2;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The files that a run may use, as they were at one moment. A recording keeps these.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    pub packages: Vec<Arc<Package>>,
    /// Those that are in no package.
    pub levels: Vec<Level>,
    /// Mods that were asked for and could not be read.
    pub unreadable: Vec<Fault>,
}

pub struct FileChange {
    pub path: String,
    pub is_gone: bool,
}

impl Sources {
    pub fn package(&self, id: &str) -> Option<&Arc<Package>> {
        self.packages.iter().find(|package| package.id() == id)
    }

    pub fn link_warnings(&self) -> Vec<String> {
        self.packages.iter().flat_map(|package| package.link_warnings()).collect()
    }

    /// The files that differ from those of an earlier moment.
    pub fn changes(&self, earlier: &Self) -> Vec<FileChange> {
        let now = self.hashes_apart_from(earlier);
        let before = earlier.hashes_apart_from(self);
        let mut changes = Vec::new();
        for (path, hash) in &now {
            if before.get(path) != Some(hash) {
                changes.push(FileChange { path: path.clone(), is_gone: false });
            }
        }
        for path in before.into_keys() {
            if !now.contains_key(&path) {
                changes.push(FileChange { path, is_gone: true });
            }
        }
        changes
    }

    /// The hash of each file by its path, without the packages that `other` shares.
    fn hashes_apart_from(&self, other: &Self) -> BTreeMap<String, u64> {
        let mut hashes = BTreeMap::new();
        for package in &self.packages {
            let is_shared = other.package(package.id()).is_some_and(|theirs| Arc::ptr_eq(package, theirs));
            if !is_shared {
                hashes.extend(package.hashes());
            }
        }
        for level in &self.levels {
            hashes.insert(level.path.clone(), level.file.hash);
        }
        hashes
    }
}

/// Sources put together for one game.
#[derive(Debug, Default)]
pub struct Content {
    pub sources: Arc<Sources>,
    game: String,
    /// In load order, and with the assets that override theirs.
    pub packages: Vec<Arc<Package>>,
    places: FxHashMap<String, usize>,
    /// Why each of the others is not among them.
    pub left_out: Vec<Fault>,
    pub data: Data,
    pub overrides: Overrides,
    pub texts: locale::Texts,
    pub levels: Vec<Level>,
    pub actions: Vec<Action>,
    pub settings: Vec<Setting>,
    /// The game's.
    pub resolution: Option<UVec2>,
    /// Those of later packages first.
    pub fallback_fonts: Vec<Arc<Asset>>,
}

impl Content {
    /// Leaves out the packages in `aside`, and mods whose dependencies are not met.
    pub fn build(sources: Arc<Sources>, game: &str, aside: &[String]) -> Result<Self, Fault> {
        let (mut packages, left_out) = Self::arrange(&sources, game, aside)?;
        let mut data = Data::default();
        for package in &packages {
            package.check_links()?;
            data.add_package(package)?;
        }
        let overrides = overrides::apply(&mut packages)?;
        let mut content = Self { data, overrides, left_out, ..Self::default() };
        for package in &packages {
            patch::apply_all(package, &packages, &mut content.data)?;
        }
        for package in &packages {
            content.actions.extend(controls::actions(package, &content.data)?);
            content.settings.extend(controls::settings(package, &content.data)?);
        }
        for package in packages.iter().rev() {
            content.fallback_fonts.extend(package.fallback_fonts()?);
        }
        content.resolution = sources.package(game).and_then(|game| game.manifest.resolution).map(UVec2::from);
        content.texts = locale::Texts::collect(&packages)?;
        content.levels = Level::collect(&packages, &sources.levels, game);
        let places = packages.iter().enumerate().map(|(place, package)| (package.id().into(), place)).collect();
        Ok(Self { sources, game: game.into(), packages, places, ..content })
    }

    /// The packages in load order, and why the others are left out.
    pub fn arrange(sources: &Sources, game: &str, aside: &[String]) -> Result<(Vec<Arc<Package>>, Vec<Fault>), Fault> {
        let (packages, left_out) = order::arrange(&sources.packages, game, aside)?;
        Ok((packages, [left_out, sources.unreadable.clone()].concat()))
    }

    pub fn find(&self, id: &str) -> Option<&Arc<Package>> {
        self.places.get(id).map(|&place| &self.packages[place])
    }

    /// Like `find`, with a message that is costly to make.
    pub fn package(&self, id: &str) -> Result<&Arc<Package>, String> {
        self.find(id).ok_or_else(|| unknown("package", id, self.packages.iter().map(|package| package.id())))
    }

    /// A mod that a tool runs by itself counts as the game.
    pub fn is_mod(&self, id: &str) -> bool {
        id != self.game && self.find(id).is_some_and(|package| package.manifest.kind == Kind::Mod)
    }

    pub fn mods(&self) -> impl Iterator<Item = &str> {
        self.packages.iter().filter(|package| package.manifest.kind == Kind::Mod).map(|package| package.id())
    }

    pub fn game(&self) -> &str {
        &self.game
    }

    /// `id` and all that it depends on.
    fn closure<'a>(&'a self, id: &'a str) -> BTreeSet<&'a str> {
        with_dependencies(id, |id| Some(&self.sources.package(id)?.manifest))
    }

    /// Whether a mod, with the libraries that it brings, could make a score easier or harder to get.
    pub fn changes_play(&self, id: &str) -> bool {
        let of_game = self.closure(&self.game);
        let mut added = self.closure(id).into_iter().filter(|id| !of_game.contains(id));
        added.any(|id| {
            let replaces_a_level =
                self.levels.iter().any(|level| level.replaces && level.package.as_deref() == Some(id));
            replaces_a_level || self.sources.package(id).is_some_and(|package| package.has_scripts_or_patches())
        })
    }

    /// From `package/path` to where a person finds the file.
    pub fn display_path(&self, name: &str) -> String {
        let found = name.split_once('/').and_then(|(id, path)| Some(self.sources.package(id)?.display_path(path)));
        found.unwrap_or_else(|| name.into())
    }

    /// The package and the path that `require(name)` in `caller` means.
    pub fn resolve(&self, caller: &str, name: &str) -> Result<(String, String), String> {
        let own = self.package(caller)?;
        let path = file_key(&name.trim_start_matches("./").replace(['.', '\\'], "/"));
        if path.split('/').any(str::is_empty) || path.contains(':') {
            return Err(format!("{name:?} is not a module of the package (expected a name such as \"folder.file\")"));
        }
        // `a.b` is `a/b` in the caller's own package, or else `b` in the package `a`.
        let (head, rest) = path.split_once('/').unwrap_or((&path, "init"));
        let dependency = self.find(head).filter(|_| head == caller || own.manifest.may_use(head));
        let mut candidates = vec![(own, format!("{path}.lua")), (own, format!("{path}/init.lua"))];
        if let Some(dependency) = dependency {
            candidates.push((dependency, format!("{rest}.lua")));
            candidates.push((dependency, format!("{rest}/init.lua")));
        }
        for (package, file) in &candidates {
            if package.files.contains_key(file) {
                return Ok((package.id().into(), file.clone()));
            }
        }
        for (package, file) in &candidates {
            if let Some(fault) = package.link_error(file) {
                return Err(format!("module {name:?} not found: {fault}"));
            }
        }
        let is_own_folder = own.files.keys().any(|file| file.starts_with(head));
        let hint = if path.contains('/') && dependency.is_none() && !is_own_folder {
            format!(" (to use another package, add {head:?} to \"depends\" in mod.json)")
        } else if let Some(guess) = nearest(name, self.modules_for(own)) {
            format!(" (did you mean {guess:?}?)")
        } else {
            String::new()
        };
        let expected = format!("{caller}/{path}.lua");
        Err(format!("module {name:?} not found: there is no {expected}{hint}"))
    }

    /// The names that `caller` can give to `require`.
    fn modules_for(&self, caller: &Package) -> Vec<String> {
        let mut names: Vec<String> = caller.modules().collect();
        for package in self.packages.iter().filter(|package| caller.manifest.may_use(package.id())) {
            names.extend(package.modules().map(|module| format!("{}.{module}", package.id())));
        }
        names
    }
}
