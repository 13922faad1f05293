//! Files that nothing will read.

use super::Subject;
use crate::asset::{Asset, AssetKind};
use crate::content::{Content, Kind, Package, Selection, file_key, is_locale_file, mentions};
use crate::fault::Fault;
use crate::suggest::unknown;
use std::collections::BTreeSet;

const KNOWN_FOLDERS: [&str; 6] = ["assets", "data", "levels", "locale", "overrides", "patches"];
/// Of notes and licences, which are for people.
const NOTES: [&str; 2] = [".md", ".txt"];

/// Which of a package's files are asked for, as far as its text shows.
pub struct Usage {
    /// The keys of the scripts that a `require` names, starting from `main.lua` and the specs.
    required: BTreeSet<String>,
    /// Whether one of those works out a module's name as it runs.
    has_computed_require: bool,
    /// All that its scripts, data, patches, levels and manifest say, in lower case.
    words: String,
}

impl Usage {
    /// With no `content`, or in a library, any script may be required.
    pub fn of(package: &Package, content: Option<&Content>) -> Self {
        let content = content.filter(|_| package.manifest.kind != Kind::Library);
        let is_entry = |key: &&String| content.is_none() || *key == "main.lua" || key.starts_with("tests/");
        let mut waiting: Vec<String> =
            package.files.keys().filter(|key| key.ends_with(".lua")).filter(is_entry).cloned().collect();
        let mut usage = Self { required: BTreeSet::new(), has_computed_require: false, words: String::new() };
        while let Some(key) = waiting.pop() {
            if !usage.required.insert(key.clone()) {
                continue;
            }
            for mention in mentions(&package.files[&key], "require") {
                usage.has_computed_require |= mention.name.is_none();
                let found =
                    content.zip(mention.name).and_then(|(content, name)| content.resolve(package.id(), &name).ok());
                waiting.extend(found.filter(|(owner, _)| owner == package.id()).map(|(_, key)| key));
            }
        }
        for (key, file) in &package.files {
            if key.ends_with(".lua") || Package::is_used(key) {
                usage.words += &file_key(&file.text().unwrap_or_default());
            }
        }
        usage
    }

    /// Whether a fault in the text file with this key is sure to be met.
    pub fn is_needed(&self, key: &str) -> bool {
        if key.ends_with(".lua") {
            return self.required.contains(key);
        }
        // A spec or the preview may name it.
        let folder = key.split_once('/').map(|(folder, _)| format!("\"{folder}/"));
        Package::is_used(key)
            || self.words.contains(&format!("\"{key}\""))
            || folder.is_some_and(|folder| self.words.contains(&folder))
    }

    /// A path may be put together from a name and a number, so only the start of the file's name is looked for.
    fn may_name_asset(&self, key: &str) -> bool {
        let name = key.rsplit('/').next().unwrap_or_default();
        let stem = name.split('.').next().unwrap_or_default();
        self.words.contains(stem.trim_end_matches(|letter: char| letter.is_ascii_digit() || "_- ".contains(letter)))
    }
}

/// Why the folder `FOLDER/PACKAGE/` is of no use, if no such package is known.
fn unknown_owner(subject: &Subject, folder: &str, id: &str) -> Option<String> {
    let is_known = subject.library.entries.contains_key(id) || subject.package.manifest.may_use(id);
    (!is_known).then(|| format!("{} in {folder}/", unknown("package", id, subject.library.entries.keys())))
}

fn is_part_of_a_model(package: &Package, file: &Asset) -> bool {
    package.assets.values().flat_map(|model| model.companions()).any(|companion| companion.name == file.name)
}

fn why_unread(subject: &Subject, usage: &Usage, key: &str) -> Option<String> {
    let package = subject.package;
    let parts: Vec<&str> = key.split('/').collect();
    let is_asset = AssetKind::of(key).is_some();
    let is_note = NOTES.iter().any(|ending| key.ends_with(ending)) || !key.contains('.');
    match parts[..] {
        ["tests", ..] => None,
        _ if key.ends_with(".lua") => {
            // It may be required through a link.
            let hash = |key: &str| package.files.get(key).map(|file| file.hash);
            let may_be_read = usage.has_computed_require || usage.required.iter().any(|other| hash(other) == hash(key));
            (!may_be_read).then(|| "neither main.lua nor a script that it requires has a `require` for it".into())
        }
        ["levels", _] if Package::is_used(key) => Some("levels go in levels/GAME/".into()),
        ["levels", game, ..] if Package::is_used(key) && !is_asset => unknown_owner(subject, "levels", game),
        ["overrides", owner, ..] if is_asset => unknown_owner(subject, "overrides", owner),
        ["locale", owner, _] if is_locale_file(key) => unknown_owner(subject, "locale", owner),
        _ if key.ends_with(".ftl") && !is_locale_file(key) => Some("texts go in locale/".into()),
        _ if package.assets.get(key).is_some_and(|file| is_part_of_a_model(package, file)) => None,
        ["assets", ..] if is_asset && package.manifest.kind != Kind::Library && !usage.may_name_asset(key) => Some(
            "no script or data names it (to replace another package's, put it in overrides/PACKAGE/assets/)".into(),
        ),
        _ if Package::is_used(key) || is_note || key.ends_with(".schema.json") => None,
        ["overrides", ..] => {
            Some("only images, models, sounds, fonts and shaders can be overridden; data has patches/".into())
        }
        _ if key.ends_with(".json") && !usage.is_needed(key) => {
            Some("JSON goes in data/, patches/PACKAGE/ or levels/GAME/".into())
        }
        [folder, _, ..] if KNOWN_FOLDERS.contains(&folder) => Some("Moonrail does not read this kind of file".into()),
        _ => None,
    }
}

pub fn unread(subject: &Subject, usage: &Usage) -> Vec<Fault> {
    let source = &subject.library.entries[subject.package.id()].source;
    let names_only = Selection { is_unchanged: &|_, _| true, ..Selection::of(&|_| true) };
    let mut warnings = Vec::new();
    for file in source.read(names_only).unwrap_or_default().files {
        if let Some(cause) = why_unread(subject, usage, &file_key(&file.name)) {
            warnings.push(subject.warning(&file.name, None, format!("nothing will read this file: {cause}")));
        }
    }
    warnings
}
