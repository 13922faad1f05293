//! The packages that are installed: bundled, in the player's folder, or named by a path.

use super::paths::has_litter_name;
use super::{Embedded, Kind, Manifest, Package, Source, Standalone, with_dependencies};
use crate::fault::Fault;
use crate::suggest::unknown;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// The id of the game that plain `moonrail` starts.
pub const MENU: &str = "menu";

/// Where a package was found. A package that is named by its path replaces any other with the same id.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Rank {
    Bundled,
    Installed,
    /// In a standalone game's executable.
    Packed,
    Named,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub source: Source,
    pub manifest: Result<Manifest, Fault>,
    /// Whether the fault in `manifest` is that another package has the same id. No edit cures that during a run.
    pub has_taken_id: bool,
    /// Other versions of it in the player's folder, which do not load.
    pub passed_over: Vec<OtherVersion>,
    rank: Rank,
}

#[derive(Clone, Debug)]
pub struct OtherVersion {
    pub source: Source,
    pub manifest: Manifest,
}

/// Where a game's levels are, apart from those in packages. The folders need not exist.
pub struct LevelFolders {
    pub bundled: Option<Source>,
    /// The player's.
    pub own: Source,
}

#[derive(Clone, Debug, Default)]
pub struct Library {
    /// By id. A package whose manifest is broken goes by the name of its folder.
    pub entries: BTreeMap<String, Entry>,
    /// The source tree that the bundled files come from, when they are not the embedded ones.
    checkout: Option<PathBuf>,
    home: PathBuf,
}

fn is_checkout(folder: &Path) -> bool {
    folder.join("scripts/menu/mod.json").is_file() && folder.join("Cargo.toml").is_file()
}

/// Moonrail's source tree, if the current folder or the executable is inside one.
fn find_checkout() -> Option<PathBuf> {
    for start in [std::env::current_dir(), std::env::current_exe()].into_iter().flatten() {
        if let Some(folder) = start.ancestors().find(|folder| is_checkout(folder)) {
            return Some(folder.into());
        }
    }
    None
}

/// The folders and zips in `folder`, sorted by name.
pub fn packages_in(folder: &Path) -> Vec<Source> {
    let mut paths = BTreeSet::new();
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        let is_zip = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"));
        if !has_litter_name(&path) && (is_zip || path.is_dir()) {
            paths.insert(path);
        }
    }
    paths.iter().map(|path| Source::at(path)).collect()
}

/// For a zip, its name without the ending.
pub fn folder_name(source: &Source) -> String {
    match source.real_path().as_deref().and_then(Path::file_stem) {
        Some(name) => name.to_string_lossy().into(),
        None => source.label(),
    }
}

/// The package that a typed path means: for that of a `mod.json`, its folder.
fn package_path(typed: &str) -> &Path {
    let mut path = Path::new(typed);
    if path.is_file() && path.ends_with("mod.json") {
        path = path.parent().unwrap_or(path);
    }
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

impl Entry {
    pub fn is_bundled(&self) -> bool {
        self.rank == Rank::Bundled
    }
}

impl Library {
    pub fn scan(home: &Path) -> Self {
        let checkout = if Standalone::this().is_some() { None } else { find_checkout() };
        let mut library = Self { checkout, home: home.into(), ..Self::default() };
        for (embedded, name) in [(&Embedded::get().scripts, "scripts"), (&Embedded::get().mods, "mods")] {
            let sources = match &library.checkout {
                Some(checkout) => packages_in(&checkout.join(name)),
                None => embedded.dirs().map(|folder| Source::Embedded { folder, parent: name }).collect(),
            };
            for source in sources {
                library.add(source, Rank::Bundled);
            }
        }
        library.add_installed(packages_in(&home.join("mods")));
        if let Some(standalone) = Standalone::this() {
            for id in &standalone.ids {
                library.add(standalone.source_of(id), Rank::Packed);
            }
        }
        library
    }

    /// Of several versions of a package, the newest that this Moonrail can load is the one that counts.
    fn add_installed(&mut self, sources: Vec<Source>) {
        let preference = |manifest: &Manifest| (manifest.needs_newer_moonrail().is_none(), manifest.version.clone());
        let mut found: Vec<_> = sources.into_iter().map(|source| (Package::read_manifest(&source), source)).collect();
        found.sort_by_cached_key(|(manifest, _)| Reverse(manifest.as_ref().ok().map(preference)));
        for (manifest, source) in found {
            if let Ok(manifest) = &manifest
                && let Some(entry) = self.entries.get_mut(&manifest.id)
                && entry.rank == Rank::Installed
                && entry.manifest.as_ref().is_ok_and(|newest| newest.version != manifest.version)
            {
                entry.passed_over.push(OtherVersion { source, manifest: manifest.clone() });
            } else {
                self.insert(source, manifest, Rank::Installed);
            }
        }
    }

    /// Returns the id that it goes by.
    fn add(&mut self, source: Source, rank: Rank) -> String {
        let manifest = Package::read_manifest(&source);
        self.insert(source, manifest, rank)
    }

    fn insert(&mut self, source: Source, mut manifest: Result<Manifest, Fault>, rank: Rank) -> String {
        let mut id = match &manifest {
            Ok(manifest) => manifest.id.clone(),
            Err(_) => folder_name(&source),
        };
        let rival = self.entries.get(&id).filter(|other| other.rank == rank || rank == Rank::Installed);
        let has_taken_id = rival.is_some();
        if let Some(other) = rival {
            if other.source.real_path() == source.real_path() {
                return id;
            }
            let cause = format!("the id {id:?} is also that of {} (change one of the two)", other.source.label());
            manifest = Err(Fault::new(source.label(), cause));
            // Otherwise a stranger's package could stand in for a bundled one without ever being turned on.
            if other.is_bundled() && rank == Rank::Installed {
                id += " (installed)";
            }
        }
        let manifest = manifest.map_err(|fault| fault.of(&id));
        self.entries.insert(id.clone(), Entry { source, manifest, has_taken_id, passed_over: Vec::new(), rank });
        id
    }

    /// The id for what a person typed, which is an id or the path of a package. If it could be either, it is the path
    /// when that has a `mod.json`. A standalone game is always itself, whatever lies beside it.
    pub fn identify(&mut self, name: &str, kind: Kind) -> Result<String, String> {
        let path = package_path(name);
        let is_id = self.entries.contains_key(name);
        let is_packed = self.entries.get(name).is_some_and(|entry| entry.rank == Rank::Packed);
        if !is_packed && path.exists() && (!is_id || path.join("mod.json").exists()) {
            return Ok(self.add(Source::at(path), Rank::Named));
        }
        let id = name.to_lowercase();
        if self.entries.contains_key(&id) {
            return Ok(id);
        }
        let what = if kind == Kind::Game { "game" } else { "mod" };
        let choices = self.of_kind(kind).map(|manifest| &manifest.id);
        Err(format!("{}, and no such path", unknown(what, name, choices)))
    }

    pub fn manifest(&self, id: &str) -> Option<&Manifest> {
        self.entries.get(id)?.manifest.as_ref().ok()
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Manifest> {
        let manifests = self.entries.values().filter_map(|entry| entry.manifest.as_ref().ok());
        manifests.filter(move |manifest| manifest.kind == kind && manifest.id != MENU)
    }

    /// The package and all that it depends on, directly or not. Those that are not installed are left out.
    pub fn closure<'a>(&'a self, id: &'a str) -> BTreeSet<&'a str> {
        let mut found = with_dependencies(id, |id| self.manifest(id));
        found.retain(|id| self.entries.contains_key(*id));
        found
    }

    /// The games that a package depends on, and the package itself if it is a game.
    pub fn games_of<'a>(&'a self, id: &'a str) -> Vec<&'a str> {
        let is_game = |id: &&str| self.manifest(id).is_some_and(|manifest| manifest.kind == Kind::Game);
        self.closure(id).into_iter().filter(is_game).collect()
    }

    /// Whether a mod is meant for `game`. A mod that depends on no game is meant for every game except the menu.
    pub fn applies(&self, id: &str, game: &str) -> bool {
        let games = self.games_of(id);
        let fits = if games.is_empty() { game != MENU } else { games == [game] };
        fits && self.entries.contains_key(id)
    }

    /// Those of the mods that are `on` that are loaded with `game`.
    pub fn mods_for(&self, game: &str, on: &BTreeSet<String>) -> Vec<String> {
        on.iter().filter(|id| self.applies(id, game) || (game == MENU && self.dresses_any_game(id))).cloned().collect()
    }

    /// Whether a mod for no game in particular has only texts and assets, so that the menu can safely have it too.
    fn dresses_any_game(&self, id: &str) -> bool {
        let is_only_looks = |id: &str| {
            let package = Package::read(&self.entries[id].source, None);
            package.is_ok_and(|package| !package.has_scripts_or_patches())
        };
        let menu_has = self.closure(MENU);
        let mut added = self.closure(id).into_iter().filter(|id| !menu_has.contains(id));
        self.entries.contains_key(id) && self.games_of(id).is_empty() && added.all(is_only_looks)
    }

    pub fn level_folders(&self, game: &str) -> LevelFolders {
        let bundled = match &self.checkout {
            Some(checkout) => Some(Source::Folder(checkout.join("levels").join(game))),
            None => Embedded::get().levels.get_dir(game).map(|folder| Source::Embedded { folder, parent: "levels" }),
        };
        LevelFolders { bundled, own: Source::Folder(self.home.join("levels").join(game)) }
    }
}
