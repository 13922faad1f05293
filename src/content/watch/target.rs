//! What is watched, and where on the disk it is at the moment.

use crate::content::paths::{anchored, has_litter_name, is_litter, slashed};
use crate::content::{Level, Package};
use same_file::Handle;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TargetKind {
    PackageFolder,
    LevelFolder,
    /// A zip or a level.
    File,
}

/// A path as it was named. It need not exist, and what it leads to may change.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub path: PathBuf,
    pub kind: TargetKind,
}

/// Where a target leads. Two places differ if the folder has been replaced, even by one with the same path.
#[derive(PartialEq)]
pub struct Place {
    pub kind: TargetKind,
    /// With all links followed.
    pub path: PathBuf,
    /// The one to watch. Editors replace files, so a file is watched through its folder.
    pub folder: PathBuf,
    /// While the folder is held open, a new one cannot be given its number.
    identity: Handle,
}

impl Target {
    /// None while its folder does not exist.
    pub fn locate(&self) -> Option<Place> {
        let named = anchored(&self.path);
        let path = match named.canonicalize() {
            Ok(path) => path,
            Err(_) if self.kind == TargetKind::File => named.parent()?.canonicalize().ok()?.join(named.file_name()?),
            Err(_) => return None,
        };
        let folder = if self.kind == TargetKind::File { path.parent()?.to_owned() } else { path.clone() };
        if !folder.is_dir() {
            return None;
        }
        let identity = Handle::from_path(&folder).ok()?;
        Some(Place { kind: self.kind, path, folder, identity })
    }
}

impl Place {
    pub fn is_recursive(&self) -> bool {
        self.kind == TargetKind::PackageFolder
    }

    pub fn holds(&self, path: &Path) -> bool {
        path.starts_with(&self.path)
    }

    /// Whether it holds `path`, and no part of the way there is hidden or an editor's leftover.
    pub fn shows(&self, path: &Path) -> bool {
        let Ok(inner) = path.strip_prefix(&self.path) else { return false };
        !inner.iter().any(|part| is_litter(&part.to_string_lossy()))
    }

    /// Whether a run reads the file at `path`.
    pub fn uses(&self, path: &Path) -> bool {
        let Ok(inner) = path.strip_prefix(&self.path) else { return false };
        match self.kind {
            TargetKind::PackageFolder => self.shows(path) && Package::is_used(&slashed(inner)),
            TargetKind::LevelFolder => !has_litter_name(path) && Level::is_level(&slashed(inner)),
            TargetKind::File => true,
        }
    }
}
