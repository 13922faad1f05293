//! Whether files that have just been read look as if their writer has more to do.

use crate::asset::Asset;
use crate::content::{Package, Sources, is_locale_file, parse_locale_file};
use crate::file::File;
use crate::script::compile::Script;
use std::sync::Arc;

/// The files that a run can use and that are new or edited.
#[derive(Default)]
struct Edited<'a> {
    scripts: Vec<&'a File>,
    json: Vec<&'a File>,
    texts: Vec<&'a File>,
    assets: Vec<&'a Asset>,
}

impl<'a> Edited<'a> {
    fn between(before: &Sources, now: &'a Sources) -> Self {
        let mut edited = Self::default();
        for package in &now.packages {
            let old = before.package(package.id());
            if !old.is_some_and(|old| Arc::ptr_eq(old, package)) {
                edited.add_package(old.map(Arc::as_ref), package);
            }
        }
        for level in &now.levels {
            if !before.levels.iter().any(|old| old.file.hash == level.file.hash && old.path == level.path) {
                edited.json.push(&level.file);
            }
        }
        edited
    }

    fn add_package(&mut self, before: Option<&Package>, now: &'a Package) {
        for (key, file) in &now.files {
            let old = before.and_then(|before| before.files.get(key));
            if old.is_some_and(|old| old.hash == file.hash) || !Package::is_used(key) {
                continue;
            }
            if key.ends_with(".lua") {
                self.scripts.push(file);
            } else if is_locale_file(key) {
                self.texts.push(file);
            } else if !Package::is_plain_text(key) {
                self.json.push(file);
            }
        }
        for (key, asset) in &now.assets {
            let old = before.and_then(|before| before.assets.get(key));
            if old.is_none_or(|old| old.hash != asset.hash) {
                self.assets.push(asset);
            }
        }
    }
}

/// Whether a file that changed since `before` is empty or cannot be parsed, or a package can no longer be read.
pub fn has_broken_files(before: &Sources, now: &Sources) -> bool {
    let edited = Edited::between(before, now);
    // Decoding is slow, and many new assets at once come from a burst that has ended.
    let has_broken_asset = matches!(edited.assets[..], [asset] if asset.probe().is_err());
    has_broken_asset
        || now.unreadable.iter().any(|fault| !before.unreadable.contains(fault))
        || edited.json.iter().any(|file| file.check_json("").is_err())
        || edited.texts.iter().any(|file| parse_locale_file(file).is_err())
        || edited.scripts.iter().any(|script| script.is_blank())
        || !Script::parse_all(&edited.scripts)
}
