//! One package's files, in memory.

use super::source::{Stamp, is_manifest};
use super::{Asset, AssetKind, File, Manifest, Source, composed, file_key};
use crate::fault::Fault;
use crate::suggest::unknown;
use serde_json::{Map, Value as Json};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

/// `files` and `assets` go by the `file_key` of each path.
#[derive(Debug)]
pub struct Package {
    pub manifest: Manifest,
    /// Where it is, for messages.
    pub label: String,
    pub files: BTreeMap<String, Arc<File>>,
    pub assets: BTreeMap<String, Arc<Asset>>,
    stamps: BTreeMap<String, Stamp>,
    dotted_names: OnceLock<BTreeSet<String>>,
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

fn name_clash(label: &str, name: &str, other: &str) -> Fault {
    let difference = if composed(name) == composed(other) { "Unicode normal form" } else { "letter case" };
    let cause = format!("another file has this name in another {difference}, which some systems cannot tell apart");
    Fault::new(format!("{label}/{name}"), cause)
}

impl Package {
    pub fn read_manifest(source: &Source) -> Result<Manifest, Fault> {
        let label = source.label();
        let found = source.read(true, &is_manifest, &|_, _| false).map_err(|cause| Fault::new(&label, cause))?;
        let found = found.into_iter().next().ok_or_else(|| no_manifest(&label))?;
        let path = format!("{label}/{}", found.name);
        Manifest::parse(&File::new(found.name, found.bytes.unwrap_or_default()), &path)
    }

    /// Shares what has not changed since `earlier`. A file that is empty since then is being saved, and is ignored.
    pub fn read(source: &Source, earlier: Option<&Self>) -> Result<Self, Fault> {
        let label = source.label();
        let has = |name: &str, stamp| earlier.is_some_and(|earlier| earlier.stamps.get(name) == Some(&stamp));
        let wanted = |name: &str| is_text(name) || AssetKind::of(name).is_some();
        let found = source.read(false, &wanted, &has).map_err(|cause| Fault::new(&label, cause))?;
        let (mut files, mut assets, mut stamps) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        let mut names: BTreeMap<String, String> = BTreeMap::new();
        for found in found {
            let key = file_key(&found.name);
            if let Some(other) = names.insert(key.clone(), found.name.clone()) {
                return Err(name_clash(&label, &found.name, &other));
            }
            stamps.insert(found.name.clone(), found.stamp);
            let bytes = found.bytes.unwrap_or_default();
            if is_text(&key) {
                let (new, old) = (File::new(found.name, bytes), earlier.and_then(|earlier| earlier.files.get(&key)));
                let kept = old.filter(|old| old.hash == new.hash || new.is_blank());
                if kept.is_some() || earlier.is_none() || !new.is_blank() {
                    files.insert(key, kept.cloned().unwrap_or_else(|| new.into()));
                }
            } else {
                assets.insert(key, (found.name, bytes));
            }
        }
        let mut package = Self { stamps, ..Self::new(label, files)? };
        for (key, (name, bytes)) in assets {
            let new = Asset::new(format!("{}/{name}", package.id()), bytes);
            let old = earlier.and_then(|earlier| earlier.assets.get(&key));
            let kept = old.filter(|old| old.hash == new.hash || new.bytes.is_empty());
            package.assets.insert(key, kept.cloned().unwrap_or_else(|| new.into()));
        }
        Ok(package)
    }

    /// With no assets yet.
    pub fn new(label: String, files: BTreeMap<String, Arc<File>>) -> Result<Self, Fault> {
        let file = files.get("mod.json").ok_or_else(|| no_manifest(&label))?;
        let manifest = Manifest::parse(file, &format!("{label}/{}", file.name))?;
        Ok(Self {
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
        let files = self.playable_files().map(|(path, file)| (path, file.hash));
        let assets = self.assets.iter().map(|(path, asset)| (path, asset.hash));
        files.chain(assets).map(|(path, hash)| (self.display_path(path), hash))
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
        let names = self.assets.values().map(|asset| &asset.name[self.id().len() + 1..]);
        self.find_asset(path).ok_or_else(|| format!("{} in {}", unknown("asset", path, names), self.label))
    }
}
