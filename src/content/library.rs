//! The packages that are installed: bundled, in the player's folder, or named by a path.

use super::paths::is_litter;
use super::{Kind, Manifest, Package, STANDALONE_MARK, Source, with_dependencies};
use crate::fault::Fault;
use crate::suggest::unknown;
use include_dir::{Dir, include_dir};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// The id of the game that plain `moonrail` starts.
pub const MENU: &str = "menu";

static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
static MODS: Dir = include_dir!("$CARGO_MANIFEST_DIR/mods");
static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// One that is named by its path hides the others with its id.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Rank {
    Bundled,
    Installed,
    Named,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub source: Source,
    pub manifest: Result<Manifest, Fault>,
    /// Whether the fault in `manifest` is that another package has the same id. No edit cures that during a run.
    pub has_taken_id: bool,
    rank: Rank,
}

#[derive(Clone, Debug, Default)]
pub struct Library {
    /// By id or, where the manifest is broken, by the name of the folder.
    pub entries: BTreeMap<String, Entry>,
    /// The source tree that the bundled files come from, when they are not the embedded ones.
    checkout: Option<PathBuf>,
    home: PathBuf,
}

/// The binary's own source tree, if it runs from one or in one.
fn find_checkout() -> Option<PathBuf> {
    let starts = [std::env::current_dir(), std::env::current_exe()];
    let is_checkout = |folder: &&Path| ["scripts/menu/mod.json", "Cargo.toml"].iter().all(|f| folder.join(f).is_file());
    starts.iter().flatten().flat_map(|start| start.ancestors()).find(is_checkout).map(Path::to_owned)
}

fn packages_in(folder: &Path) -> Vec<Source> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let visible = entries.filter(|entry| !is_litter(&entry.file_name().to_string_lossy())).map(|entry| entry.path());
    let is_package = |path: &PathBuf| path.is_dir() || path.extension().is_some_and(|e| e.eq_ignore_ascii_case("zip"));
    visible.filter(is_package).collect::<BTreeSet<_>>().iter().map(|path| Source::at(path)).collect()
}

/// For a zip, its name without the ending.
fn folder_name(source: &Source) -> String {
    match source.real_path().as_deref().and_then(Path::file_stem) {
        Some(name) => name.to_string_lossy().into(),
        None => source.label(),
    }
}

/// The ids in the comment of a zip at the end of this executable: the game, then what it needs.
fn packed_ids(executable: &Path) -> Option<Vec<String>> {
    use std::io::{Read, Seek, SeekFrom};
    let (mut file, mut tail) = (std::fs::File::open(executable).ok()?, Vec::new());
    file.seek(SeekFrom::End(-4096)).and_then(|_| file.read_to_end(&mut tail)).ok()?;
    Some(String::from_utf8_lossy(&tail).rsplit_once(STANDALONE_MARK)?.1.split(' ').map(String::from).collect())
}

impl Entry {
    pub fn is_bundled(&self) -> bool {
        self.rank == Rank::Bundled
    }
}

impl Library {
    /// The game that this executable was packed for.
    pub fn standalone() -> Option<String> {
        packed_ids(&std::env::current_exe().ok()?)?.into_iter().next()
    }

    pub fn scan(home: &Path) -> Self {
        let mut library = Self { checkout: find_checkout(), home: home.into(), ..Self::default() };
        for (embedded, name) in [(&SCRIPTS, "scripts"), (&MODS, "mods")] {
            let sources = match &library.checkout {
                Some(checkout) => packages_in(&checkout.join(name)),
                None => embedded.dirs().map(|folder| Source::Embedded { folder, parent: name }).collect(),
            };
            sources.into_iter().for_each(|source| _ = library.add(source, Rank::Bundled));
        }
        packages_in(&home.join("mods")).into_iter().for_each(|source| _ = library.add(source, Rank::Installed));
        if let Ok(path) = std::env::current_exe() {
            for id in packed_ids(&path).unwrap_or_default() {
                library.add(Source::Zip { path: path.clone(), folder: Some(id) }, Rank::Named);
            }
        }
        library
    }

    /// Returns the id that it goes by.
    fn add(&mut self, source: Source, rank: Rank) -> String {
        let mut manifest = Package::read_manifest(&source);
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
        self.entries.insert(id.clone(), Entry { source, manifest, has_taken_id, rank });
        id
    }

    /// The id for what a person typed: an id, or the path of a package. A path that holds a package wins.
    pub fn identify(&mut self, name: &str, kind: Kind) -> Result<String, String> {
        let path = Path::new(name);
        let path = if path.is_file() && path.ends_with("mod.json") { path.parent().unwrap_or(path) } else { path };
        let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
        if path.exists() && (!self.entries.contains_key(name) || path.join("mod.json").exists()) {
            return Ok(self.add(Source::at(path), Rank::Named));
        }
        let what = if kind == Kind::Game { "game" } else { "mod" };
        let id = Some(name.to_lowercase()).filter(|id| self.entries.contains_key(id));
        id.ok_or_else(|| format!("{}, and no such path", unknown(what, name, self.of_kind(kind).map(|one| &one.id))))
    }

    pub fn manifest(&self, id: &str) -> Option<&Manifest> {
        self.entries.get(id)?.manifest.as_ref().ok()
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Manifest> {
        let manifests = self.entries.values().filter_map(|entry| entry.manifest.as_ref().ok());
        manifests.filter(move |manifest| manifest.kind == kind && manifest.id != MENU)
    }

    /// The package and all that it needs, as far as they are installed.
    pub fn closure<'a>(&'a self, id: &'a str) -> BTreeSet<&'a str> {
        let mut found = with_dependencies(id, |id| self.manifest(id));
        found.retain(|id| self.entries.contains_key(*id));
        found
    }

    /// The games that a package is or needs.
    pub fn games_of<'a>(&'a self, id: &'a str) -> Vec<&'a str> {
        let is_game = |id: &&str| self.manifest(id).is_some_and(|manifest| manifest.kind == Kind::Game);
        self.closure(id).into_iter().filter(is_game).collect()
    }

    /// Whether a mod that is on belongs in a game. One that names no game is for all but the menu.
    pub fn applies(&self, id: &str, game: &str) -> bool {
        let games = self.games_of(id);
        self.entries.contains_key(id) && (games == [game] || games.is_empty() && game != MENU)
    }

    /// Where the project's levels for a game are, and where the player's are.
    pub fn level_folders(&self, game: &str) -> (Option<Source>, Source) {
        let bundled = match &self.checkout {
            Some(checkout) => Some(Source::Folder(checkout.join("levels").join(game))),
            None => LEVELS.get_dir(game).map(|folder| Source::Embedded { folder, parent: "levels" }),
        };
        (bundled, Source::Folder(self.home.join("levels").join(game)))
    }
}
