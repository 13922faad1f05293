//! One package's files, in memory.

use super::listing::{ListedFile, Listing, Selection, Stamp};
use super::manifest::is_manifest;
use super::{Asset, AssetKind, BadLink, File, Manifest, Source, composed, file_key};
use crate::fault::Fault;
use crate::suggest::unknown;
use serde_json::{Map, Value as Json};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

/// A made-up file that lists a package's bad links. A script can catch the errors that name them, so a recording must
/// hold them, and this way it does. No real file has the name, since hidden files are not read.
const BAD_LINKS_FILE: &str = ".links.json";

/// `files` and `assets` go by the `file_key` of each path.
#[derive(Debug)]
pub struct Package {
    pub manifest: Manifest,
    /// Where it is, for messages.
    pub label: String,
    pub files: BTreeMap<String, Arc<File>>,
    pub assets: BTreeMap<String, Arc<Asset>>,
    bad_links: Vec<BadLink>,
    stamps: BTreeMap<String, Stamp>,
    dotted_names: OnceLock<BTreeSet<String>>,
}

/// What to do with a file that has become empty since it was last read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EmptyFiles {
    /// Keep what it held, since an editor empties a file as it begins to save it.
    Ignore,
    Take,
}

fn is_text(name: &str) -> bool {
    let name = name.to_lowercase();
    name.ends_with(".lua") || name.ends_with(".json") || (name.starts_with("levels/") && name.ends_with(".txt"))
}

fn asset_key(path: &str) -> String {
    file_key(&path.trim_start_matches("./").replace('\\', "/"))
}

fn no_manifest(label: &str) -> Fault {
    Fault::new(label, "there is no mod.json (a package is a folder or a zip with one; `moonrail new` makes one)")
}

/// Fails for two files that have the same key.
fn check_names(label: &str, files: &[ListedFile]) -> Result<(), Fault> {
    let mut names = BTreeMap::new();
    for ListedFile { name, .. } in files {
        let Some(other) = names.insert(file_key(name), name) else { continue };
        let difference = if composed(name) == composed(other) { "Unicode normal form" } else { "letter case" };
        let cause = format!("another file has this name in another {difference}, which some systems cannot tell apart");
        return Err(Fault::new(format!("{label}/{name}"), cause));
    }
    Ok(())
}

/// Like `Source::read`, but a manifest that is a bad link is a fault.
fn list(source: &Source, selection: Selection) -> Result<Listing, Fault> {
    let listing = source.read(selection).map_err(|cause| Fault::new(source.label(), cause))?;
    match listing.bad_links.iter().find(|link| is_manifest(&link.name)) {
        Some(link) => Err(link.fault(&source.label())),
        None => Ok(listing),
    }
}

impl Package {
    pub fn read_manifest(source: &Source) -> Result<Manifest, Fault> {
        let label = source.label();
        let listing = list(source, Selection { top_only: true, ..Selection::of(&is_manifest) })?;
        let found = listing.files.into_iter().next().ok_or_else(|| no_manifest(&label))?;
        let path = format!("{label}/{}", found.name);
        Manifest::parse(&File::new(found.name, found.bytes.unwrap_or_default()), &path)
    }

    pub fn read(source: &Source, earlier: Option<&Self>) -> Result<Self, Fault> {
        Self::read_with(source, earlier, EmptyFiles::Ignore)
    }

    /// Shares what has not changed since `earlier`. With nothing earlier, empty files are always taken.
    pub fn read_with(source: &Source, earlier: Option<&Self>, empty_files: EmptyFiles) -> Result<Self, Fault> {
        let label = source.label();
        let is_unchanged = |name: &str, stamp| earlier.is_some_and(|earlier| earlier.stamps.get(name) == Some(&stamp));
        let is_wanted = |name: &str| is_text(name) || AssetKind::of(name).is_some();
        let listing = list(source, Selection { is_unchanged: &is_unchanged, ..Selection::of(&is_wanted) })?;
        check_names(&label, &listing.files)?;
        let ignores_empty = earlier.is_some() && empty_files == EmptyFiles::Ignore;

        let mut files = BTreeMap::new();
        let mut stamps = BTreeMap::new();
        let mut found_assets = Vec::new();
        for found in listing.files {
            if !is_text(&found.name) {
                found_assets.push(found);
                continue;
            }
            let key = file_key(&found.name);
            let old = earlier.and_then(|earlier| earlier.files.get(&key));
            let new = found.bytes.map(|bytes| File::new(found.name.clone(), bytes));
            let is_ignored = ignores_empty && new.as_ref().is_some_and(File::is_blank);
            if !is_ignored && let Some(stamp) = found.stamp {
                stamps.insert(found.name, stamp);
            }
            let changed = new.filter(|new| !is_ignored && old.is_none_or(|old| old.hash != new.hash));
            if let Some(file) = changed.map(Arc::new).or(old.cloned()) {
                files.insert(key, file);
            }
        }
        if !listing.bad_links.is_empty() {
            let json = serde_json::json!(listing.bad_links).to_string();
            files.insert(BAD_LINKS_FILE.into(), File::new(BAD_LINKS_FILE.into(), json.as_bytes().into()).into());
        }

        // An asset's name has the package's id, so the manifest comes first.
        let mut package = Self { stamps, bad_links: listing.bad_links, ..Self::new(label, files)? };
        for found in found_assets {
            let key = file_key(&found.name);
            let old = earlier.and_then(|earlier| earlier.assets.get(&key));
            let new = found.bytes.map(|bytes| Asset::new(format!("{}/{}", package.id(), found.name), bytes));
            let is_ignored = ignores_empty && old.is_some() && new.as_ref().is_some_and(|new| new.bytes.is_empty());
            if !is_ignored && let Some(stamp) = found.stamp {
                package.stamps.insert(found.name, stamp);
            }
            let changed = new.filter(|new| !is_ignored && old.is_none_or(|old| old.hash != new.hash));
            if let Some(asset) = changed.map(Arc::new).or(old.cloned()) {
                package.assets.insert(key, asset);
            }
        }
        Ok(package)
    }

    /// Whether a run can read a file with this path. Tests, notes and a tool's own JSON are among those that it cannot.
    pub fn is_used(path: &str) -> bool {
        let key = file_key(path);
        match key.split('/').next() {
            Some("tests") => false,
            Some("data" | "patches" | "levels") if is_text(&key) => true,
            _ => is_manifest(&key) || key.ends_with(".lua") || AssetKind::of(&key).is_some(),
        }
    }

    /// With no assets yet.
    pub fn new(label: String, files: BTreeMap<String, Arc<File>>) -> Result<Self, Fault> {
        let file = files.get("mod.json").ok_or_else(|| no_manifest(&label))?;
        let manifest = Manifest::parse(file, &format!("{label}/{}", file.name))?;
        let bad_links = files.get(BAD_LINKS_FILE).and_then(|file| serde_json::from_slice(&file.bytes).ok());
        Ok(Self {
            bad_links: bad_links.unwrap_or_default(),
            manifest,
            label,
            files,
            assets: BTreeMap::new(),
            stamps: BTreeMap::new(),
            dotted_names: OnceLock::new(),
        })
    }

    pub fn id(&self) -> &str {
        &self.manifest.id
    }

    pub fn display_path(&self, path: &str) -> String {
        format!("{}/{}", self.label, self.files.get(path).map_or(path, |file| &file.name))
    }

    /// Of the files that a run may use, by their paths.
    pub fn hashes(&self) -> impl Iterator<Item = (String, u64)> {
        let files = self.playable_files().filter(|(path, _)| *path != BAD_LINKS_FILE);
        let files = files.map(|(path, file)| (path, file.hash));
        let assets = self.assets.iter().map(|(path, asset)| (path, asset.hash));
        let links = self.bad_links.iter().map(|link| (&link.name, 0));
        files.chain(assets).chain(links).map(|(path, hash)| (self.display_path(path), hash))
    }

    /// All but its tests.
    pub fn playable_files(&self) -> impl Iterator<Item = (&String, &Arc<File>)> {
        self.files.iter().filter(|(path, _)| !path.starts_with("tests/"))
    }

    /// The names that `require` takes.
    pub fn modules(&self) -> impl Iterator<Item = String> {
        self.files.values().filter_map(|file| Some(file.name.strip_suffix(".lua")?.replace('/', ".")))
    }

    /// The quoted names in its scripts that start with its id and a dot, such as those of its events.
    pub fn dotted_names(&self) -> &BTreeSet<String> {
        self.dotted_names.get_or_init(|| {
            let (prefix, scripts) =
                (format!("{}.", self.id()), self.playable_files().filter(|(path, _)| path.ends_with(".lua")));
            let texts: Vec<_> = scripts.flat_map(|(_, file)| file.text()).collect();
            let quoted = texts.iter().flat_map(|text| text.split(['"', '\'']));
            quoted.filter(|name| name.starts_with(&prefix) && name.len() < 100).map(String::from).collect()
        })
    }

    /// The files under `folder`, which ends in a slash, each with its name below that and without its ending.
    pub fn under<'a>(&'a self, folder: &str) -> impl Iterator<Item = (&'a str, &'a Arc<File>)> {
        let depth = folder.matches('/').count();
        let inside = self.files.range(folder.to_owned()..).take_while(move |(path, _)| path.starts_with(folder));
        inside
            .filter(|(path, _)| !path.ends_with(".lua"))
            .filter_map(move |(_, file)| Some((file.name.splitn(depth + 1, '/').last()?.rsplit_once('.')?.0, file)))
    }

    pub fn json<'a>(&self, file: &'a File) -> Result<&'a Json, Fault> {
        file.json(&self.display_path(&file.name)).map_err(|fault| fault.of(self.id()))
    }

    pub fn data(&self) -> Result<Map<String, Json>, Fault> {
        self.under("data/").map(|(name, file)| Ok((file_key(name), self.json(file)?.clone()))).collect()
    }

    pub fn find_asset(&self, path: &str) -> Option<&Arc<Asset>> {
        self.assets.get(path).or_else(|| self.assets.get(&asset_key(path)))
    }

    pub fn asset(&self, path: &str) -> Result<&Arc<Asset>, String> {
        if let Some(asset) = self.find_asset(path) {
            return Ok(asset);
        }
        if let Some(fault) = self.link_fault(path) {
            return Err(fault.to_string());
        }
        let names = self.assets.values().map(|asset| &asset.name[self.id().len() + 1..]);
        Err(format!("{} in {}", unknown("asset", path, names), self.label))
    }

    pub fn link_warnings(&self) -> impl Iterator<Item = String> {
        self.bad_links.iter().map(|link| link.warning(&self.label))
    }

    /// Why there is no file at `path`, if a bad link is the reason.
    pub fn link_fault(&self, path: &str) -> Option<Fault> {
        let key = asset_key(path);
        let link = self.bad_links.iter().find(|link| link.hides(&key))?;
        Some(link.fault(&self.label).of(self.id()))
    }

    /// Fails if a bad link hides what every load reads: `main.lua`, data or patches.
    pub fn check_links(&self) -> Result<(), Fault> {
        for link in &self.bad_links {
            let key = file_key(&link.name);
            let is_among_data = matches!(key.split('/').next(), Some("data" | "patches"));
            if key == "main.lua" || (is_among_data && (link.may_be_folder || key.ends_with(".json"))) {
                return Err(link.fault(&self.label).of(self.id()));
            }
        }
        Ok(())
    }
}
