//! Paths on the disk: how they are found, how they are shown, and which are passed over.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// The current folder as it was at the start.
static START_FOLDER: LazyLock<Option<PathBuf>> = LazyLock::new(|| std::env::current_dir().ok());

/// Makes a relative path absolute, so that it leads into the new folder if the current one is replaced.
pub fn anchored(path: &Path) -> PathBuf {
    match &*START_FOLDER {
        Some(start) if start.is_dir() => start.join(path),
        _ => path.into(),
    }
}

/// For messages: relative to the current folder, if it lies inside that.
pub fn shorten(path: &Path) -> String {
    let inside = START_FOLDER.as_ref().and_then(|start| path.strip_prefix(start).ok());
    let shown = inside.unwrap_or(path).components().as_path().display().to_string();
    if shown.is_empty() { ".".into() } else { shown }
}

/// With `/` between its parts, on every system.
pub fn slashed(path: &Path) -> String {
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}

/// Whether a name is that of a hidden file, an editor's leftover or the folder that macOS adds to a zip.
pub fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#']) || name.ends_with('~') || name == "__MACOSX"
}

pub fn has_litter_name(path: &Path) -> bool {
    is_litter(&path.file_name().unwrap_or_default().to_string_lossy())
}
