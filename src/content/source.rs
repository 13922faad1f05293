//! Where a package's files come from: a folder, a zip or the binary itself.

use super::listing::{Listing, Reader, Selection};
use super::paths::{anchored, shorten};
use include_dir::Dir;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Folder(PathBuf),
    /// With no `folder`, the package is at the top or in one wrapping folder.
    Zip {
        path: PathBuf,
        folder: Option<String>,
    },
    /// `parent` is the folder of the source tree that it was in, such as `scripts`.
    Embedded {
        folder: &'static Dir<'static>,
        parent: &'static str,
    },
}

impl Source {
    pub fn at(path: &Path) -> Self {
        if path.is_dir() { Self::Folder(path.into()) } else { Self::Zip { path: path.into(), folder: None } }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Folder(path) | Self::Zip { path, .. } => Some(path),
            Self::Embedded { .. } => None,
        }
    }

    /// With all links followed. None while it does not exist.
    pub fn real_path(&self) -> Option<PathBuf> {
        anchored(self.path()?).canonicalize().ok()
    }

    /// For messages.
    pub fn label(&self) -> String {
        match self {
            Self::Folder(path) | Self::Zip { path, folder: None } => shorten(path),
            Self::Zip { folder: Some(folder), .. } => folder.clone(),
            Self::Embedded { folder, parent } => format!("{parent}/{}", folder.path().display()),
        }
    }

    pub fn read(&self, selection: Selection) -> Result<Listing, String> {
        let mut reader = Reader::new(selection);
        match self {
            Self::Folder(root) => reader.read_folder(&anchored(root))?,
            Self::Zip { path, folder } => reader.read_zip(&anchored(path), folder.as_deref())?,
            Self::Embedded { folder, .. } => reader.read_embedded(folder, folder.path())?,
        }
        Ok(reader.finish())
    }
}
