//! One package's files, in memory.

use super::source::{Listing, Stamp, is_manifest};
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

/// Like `Source::read`, but a manifest that is a bad link is a fault.
fn list(
    source: &Source,
    shallow: bool,
    wanted: &dyn Fn(&str) -> bool,
    has: &dyn Fn(&str, Stamp) -> bool,
) -> Result<Listing, Fault> {
    let listing = source.read(shallow, wanted, has).map_err(|cause| Fault::new(source.label(), cause))?;
    match listing.bad_links.iter().find(|link| is_manifest(&link.name)) {
        Some(link) => Err(link.fault(&source.label())),
        None => Ok(listing),
    }
}

impl Package {
    pub fn read_manifest(source: &Source) -> Result<Manifest, Fault> {
        let label = source.label();
        let listing = list(source, true, &is_manifest, &|_, _| false)?;
        let found = listing.files.into_iter().next().ok_or_else(|| no_manifest(&label))?;
        let path = format!("{label}/{}", found.name);
        Manifest::parse(&File::new(found.name, found.bytes.unwrap_or_default()), &path)
    }

    /// Shares what has not changed since `earlier`. A file that is empty since then is being saved, and is ignored.
    pub fn read(source: &Source, earlier: Option<&Self>) -> Result<Self, Fault> {
        let label = source.label();
        let has = |name: &str, stamp| earlier.is_some_and(|earlier| earlier.stamps.get(name) == Some(&stamp));
        let wanted = |name: &str| is_text(name) || AssetKind::of(name).is_some();
        let listing = list(source, false, &wanted, &has)?;
        let (mut files, mut assets, mut stamps) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        let mut names: BTreeMap<String, String> = BTreeMap::new();
        for found in listing.files {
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
        if !listing.bad_links.is_empty() {
            let json = serde_json::json!(listing.bad_links).to_string();
            files.insert(BAD_LINKS_FILE.into(), File::new(BAD_LINKS_FILE.into(), json.as_bytes().into()).into());
        }
        let mut package = Self { stamps, bad_links: listing.bad_links, ..Self::new(label, files)? };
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
