//! One package's files, in memory.

use super::listing::{ListedFile, Listing, Selection, Stamp};
use super::locale::is_locale_file;
use super::manifest::{MANIFEST_FILE, is_manifest};
use super::{BadLink, Manifest, Source, composed, file_key};
use crate::asset::{Asset, AssetKind, Icon};
use crate::fault::Fault;
use crate::file::File;
use crate::suggest::unknown;
use serde_json::Value as Json;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

/// A made-up file that lists a package's bad links. A script can catch the errors that name them, so a recording must
/// hold them, and this way it does. No real file has the name, since hidden files are not read.
const BAD_LINKS_FILE: &str = ".links.json";

/// `files` and `assets` go by the `file_key` of each path.
#[derive(Clone, Debug)]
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
    let is_level = name.starts_with("levels/") && name.ends_with(".txt");
    name.ends_with(".lua")
        || name.ends_with(".json")
        || is_level
        || is_locale_file(&name)
        || Package::is_plain_text(&name)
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

/// Chooses between each file that was listed and the one that the package had before.
struct Reading<'a> {
    earlier: Option<&'a Package>,
    ignores_empty_files: bool,
    /// Of the files that were not ignored.
    stamps: BTreeMap<String, Stamp>,
}

impl Reading<'_> {
    fn keep_stamp(&mut self, listed: &ListedFile) {
        if let Some(stamp) = listed.stamp {
            self.stamps.insert(listed.name.clone(), stamp);
        }
    }

    fn text_file(&mut self, key: &str, listed: ListedFile) -> Option<Arc<File>> {
        let old = self.earlier.and_then(|earlier| earlier.files.get(key)).cloned();
        let Some(bytes) = listed.bytes.clone() else {
            self.keep_stamp(&listed);
            return old;
        };
        let new = File::new(listed.name.clone(), bytes);
        if self.ignores_empty_files && new.is_blank() {
            return old;
        }
        self.keep_stamp(&listed);
        match old {
            Some(old) if old.hash == new.hash => Some(old),
            _ => Some(Arc::new(new)),
        }
    }

    fn asset(&mut self, package: &str, key: &str, listed: ListedFile) -> Option<Arc<Asset>> {
        let old = self.earlier.and_then(|earlier| earlier.assets.get(key)).cloned();
        let Some(bytes) = listed.bytes.clone() else {
            self.keep_stamp(&listed);
            return old;
        };
        if self.ignores_empty_files && old.is_some() && bytes.is_empty() {
            return old;
        }
        self.keep_stamp(&listed);
        let new = Asset::new(format!("{package}/{}", listed.name), bytes);
        match old {
            Some(old) if old.hash == new.hash => Some(old),
            _ => Some(Arc::new(new)),
        }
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
        let mut reading = Reading {
            earlier,
            ignores_empty_files: earlier.is_some() && empty_files == EmptyFiles::Ignore,
            stamps: BTreeMap::new(),
        };
        let (texts, assets): (Vec<_>, Vec<_>) = listing.files.into_iter().partition(|file| is_text(&file.name));

        let mut files = BTreeMap::new();
        for listed in texts {
            let key = file_key(&listed.name);
            if let Some(file) = reading.text_file(&key, listed) {
                files.insert(key, file);
            }
        }
        if !listing.bad_links.is_empty() {
            let json = serde_json::json!(listing.bad_links).to_string();
            files.insert(BAD_LINKS_FILE.into(), File::new(BAD_LINKS_FILE.into(), json.as_bytes().into()).into());
        }

        // An asset's name has the package's id, so the manifest comes first.
        let mut package = Self::new(label, files)?;
        for listed in assets {
            let key = file_key(&listed.name);
            if let Some(asset) = reading.asset(package.id(), &key, listed) {
                package.assets.insert(key, asset);
            }
        }
        for (key, model) in package.linked_models() {
            let old = earlier.and_then(|earlier| earlier.assets.get(&key)).filter(|old| old.hash == model.hash);
            package.assets.insert(key, old.cloned().unwrap_or_else(|| model.into()));
        }
        package.bad_links = listing.bad_links;
        package.stamps = reading.stamps;
        Ok(package)
    }

    /// The models that refer to other files, each with those files and by its key.
    pub fn linked_models(&self) -> Vec<(String, Asset)> {
        let linked = |asset: &Asset| asset.linked(|path| self.find_asset(path));
        self.assets.iter().filter_map(|(key, asset)| Some((key.clone(), linked(asset)?))).collect()
    }

    /// Whether a run can read a file with this path. Tests, notes and a tool's own JSON are among those that it cannot.
    pub fn is_used(path: &str) -> bool {
        let key = file_key(path);
        match key.split('/').next() {
            Some("tests") => false,
            Some("data" | "patches" | "levels" | "files") if is_text(&key) => true,
            _ => is_manifest(&key) || is_locale_file(&key) || key.ends_with(".lua") || AssetKind::of(&key).is_some(),
        }
    }

    /// Whether the file with this key is one that scripts can read as it is.
    pub fn is_plain_text(key: &str) -> bool {
        key.starts_with("files/") && !key.ends_with(".lua") && AssetKind::of(key).is_none()
    }

    /// Whether every load reads the text file with this key, whatever scripts do.
    pub fn is_always_read(key: &str) -> bool {
        let is_data = key.starts_with("data/") || key.starts_with("patches/");
        is_manifest(key) || is_locale_file(key) || key == BAD_LINKS_FILE || is_data && !key.ends_with(".lua")
    }

    /// A package with these text files, and no assets yet.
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

    /// Where a person finds the file with this key, for messages.
    pub fn display_path(&self, path: &str) -> String {
        let file_name = self.files.get(path).map(|file| file.name.as_str());
        let asset_name = || Some(self.assets.get(path)?.name.split_once('/')?.1);
        format!("{}/{}", self.label, file_name.or_else(asset_name).unwrap_or(path))
    }

    /// The display path and the hash of each file that a run may use.
    pub fn hashes(&self) -> impl Iterator<Item = (String, u64)> {
        let files = self.playable_files().filter(|(path, _)| *path != BAD_LINKS_FILE);
        let files = files.map(|(path, file)| (path, file.hash));
        let assets = self.assets.iter().map(|(path, asset)| (path, asset.hash));
        let links = self.bad_links.iter().map(|link| (&link.name, 0));
        files.chain(assets).chain(links).map(|(path, hash)| (self.display_path(path), hash))
    }

    /// The text files outside `tests/`, each with its key.
    pub fn playable_files(&self) -> impl Iterator<Item = (&String, &Arc<File>)> {
        self.files.iter().filter(|(path, _)| !path.starts_with("tests/"))
    }

    /// The scripts outside `tests/`, each with its key.
    pub fn scripts(&self) -> impl Iterator<Item = (&String, &Arc<File>)> {
        self.playable_files().filter(|(key, _)| key.ends_with(".lua"))
    }

    /// Without either it can only add levels, and change how a game looks, sounds and reads.
    pub fn has_scripts_or_patches(&self) -> bool {
        self.scripts().next().is_some() || !self.under("patches/").is_empty()
    }

    /// The image that the manifest names, if it names one.
    pub fn thumbnail(&self) -> Option<Result<&Arc<Asset>, String>> {
        Some(self.small_image(self.manifest.thumbnail.as_ref()?))
    }

    /// The icon that the manifest names, if it names one.
    pub fn icon(&self) -> Option<Result<Icon, String>> {
        Some(self.small_image(self.manifest.icon.as_ref()?).and_then(|asset| asset.image()).map(Icon::new))
    }

    fn small_image(&self, path: &str) -> Result<&Arc<Asset>, String> {
        const MAX_SIDE: u32 = 512;
        let asset = self.asset(path)?;
        let is_image = AssetKind::of(&asset.name) == Some(AssetKind::Image);
        if is_image && asset.probe().clone()?.iter().all(|side| *side <= MAX_SIDE) {
            Ok(asset)
        } else {
            Err(format!("expected a PNG or JPEG of at most {MAX_SIDE} pixels a side"))
        }
    }

    /// The fonts that the manifest names.
    pub fn fallback_fonts(&self) -> Result<Vec<Arc<Asset>>, Fault> {
        const MAX_FONTS: usize = 16;
        let fault =
            |cause| Fault::new(self.display_path(MANIFEST_FILE), format!("fallback_fonts: {cause}")).of(self.id());
        if self.manifest.fallback_fonts.len() > MAX_FONTS {
            return Err(fault(format!("past the limit of {MAX_FONTS} fonts")));
        }
        let mut fonts = Vec::new();
        for path in &self.manifest.fallback_fonts {
            let asset = self.asset(path).map_err(fault)?;
            if asset.font().is_none() {
                return Err(fault(format!("{path:?} is not a TTF or OTF font")));
            }
            fonts.push(asset.clone());
        }
        Ok(fonts)
    }

    /// The names that `require` takes.
    pub fn modules(&self) -> impl Iterator<Item = String> {
        let paths = self.files.values().filter_map(|file| file.name.strip_suffix(".lua"));
        paths.map(|path| path.replace('/', "."))
    }

    /// The quoted names in its scripts that start with its id and a dot, such as those of its events.
    pub fn dotted_names(&self) -> &BTreeSet<String> {
        self.dotted_names.get_or_init(|| self.find_dotted_names())
    }

    fn find_dotted_names(&self) -> BTreeSet<String> {
        const MAX_LENGTH: usize = 100;
        let prefix = format!("{}.", self.id());
        let mut names = BTreeSet::new();
        for (_, script) in self.scripts() {
            let Ok(text) = script.text() else { continue };
            for name in text.split(['"', '\'']) {
                if name.starts_with(&prefix) && name.len() < MAX_LENGTH {
                    names.insert(name.into());
                }
            }
        }
        names
    }

    /// The files under `folder` that are not scripts, each with a short name: under `data/`, that of `data/a/b.json`
    /// is `a/b`. `folder` must end in a slash.
    pub fn under(&self, folder: &str) -> Vec<(&str, &Arc<File>)> {
        let depth = folder.matches('/').count();
        let mut found = Vec::new();
        for (key, file) in self.files.range(folder.to_owned()..) {
            if !key.starts_with(folder) {
                break;
            }
            if key.ends_with(".lua") {
                continue;
            }
            // The folders in the file's own name may be spelt otherwise than in its key, so they are counted off.
            let below_folder = file.name.splitn(depth + 1, '/').last().unwrap_or_default();
            if let Some((name, _ending)) = below_folder.rsplit_once('.') {
                found.push((name, file));
            }
        }
        found
    }

    pub fn check_json(&self, file: &File) -> Result<(), Fault> {
        file.check_json(&self.display_path(&file.name)).map_err(|fault| fault.of(self.id()))
    }

    pub fn json(&self, file: &File) -> Result<Json, Fault> {
        file.json(&self.display_path(&file.name)).map_err(|fault| fault.of(self.id()))
    }

    /// Why the asset with this key is a shader that cannot be used, if it is.
    pub fn shader_fault(&self, key: &str) -> Option<Fault> {
        let asset = self.assets.get(key).filter(|_| AssetKind::of(key) == Some(AssetKind::Shader))?;
        let error = asset.shader().err()?;
        Some(Fault::new(self.display_path(key), &error.message).at(error.line, &asset.bytes).of(self.id()))
    }

    pub fn find_asset(&self, path: &str) -> Option<&Arc<Asset>> {
        self.assets.get(path).or_else(|| self.assets.get(&asset_key(path)))
    }

    pub fn asset(&self, path: &str) -> Result<&Arc<Asset>, String> {
        if let Some(asset) = self.find_asset(path) {
            return Ok(asset);
        }
        if let Some(fault) = self.link_error(path) {
            return Err(fault);
        }
        let prefix = format!("{}/", self.id());
        let names = self.assets.values().filter_map(|asset| asset.name.strip_prefix(&prefix));
        Err(format!("{} in {}", unknown("asset", path, names), self.id()))
    }

    pub fn link_warnings(&self) -> impl Iterator<Item = String> {
        self.bad_links.iter().map(|link| link.warning(&self.label))
    }

    /// Why there is no file at `path`, if a bad link is the reason.
    pub fn link_fault(&self, path: &str) -> Option<Fault> {
        Some(self.link_over(path)?.fault(&self.label).of(self.id()))
    }

    /// The same for a script, which is never told where the package lies on this machine.
    pub fn link_error(&self, path: &str) -> Option<String> {
        Some(self.link_over(path)?.fault(self.id()).to_string())
    }

    fn link_over(&self, path: &str) -> Option<&BadLink> {
        let key = asset_key(path);
        self.bad_links.iter().find(|link| link.hides(&key))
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
