//! Tells an edit that only touches comments and layout, after which nothing may change.

use crate::content::{Content, Package};
use crate::file::File;
use crate::script::compile::Script;
use std::sync::Arc;

fn is_same_file(path: &str, old: &File, new: &File) -> bool {
    if old.hash == new.hash {
        return true;
    }
    if path.ends_with(".lua") {
        return matches!((Script::of(old), Script::of(new)), (Ok(old), Ok(new)) if old.means_the_same(new));
    }
    if Package::is_plain_text(path) {
        return false;
    }
    matches!((old.document(path), new.document(path)), (Ok(old), Ok(new)) if old == new)
}

fn is_same_package(old: &Arc<Package>, new: &Arc<Package>) -> bool {
    if Arc::ptr_eq(old, new) {
        return true;
    }
    let assets =
        |package: &Package| Vec::from_iter(package.assets.values().map(|asset| (asset.name.clone(), asset.hash)));
    let paths = |package: &Package| Vec::from_iter(package.playable_files().map(|(path, _)| path.clone()));
    let mut files = old.playable_files().zip(new.playable_files());
    paths(old) == paths(new)
        && assets(old) == assets(new)
        && files.all(|((path, old), (_, new))| is_same_file(path, old, new))
}

pub fn means_the_same(old: &Content, new: &Content) -> bool {
    let mut packages = old.packages.iter().zip(&new.packages);
    let mut levels = old.levels.iter().zip(&new.levels);
    old.packages.len() == new.packages.len()
        && old.levels.len() == new.levels.len()
        && packages.all(|(old, new)| is_same_package(old, new))
        && levels.all(|(old, new)| old.id == new.id && is_same_file(&old.path, &old.file, &new.file))
}
