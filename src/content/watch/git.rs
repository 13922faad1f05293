//! Whether git is changing files. It holds `index.lock` while it does, and replaces `index` when it has finished.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// A lock older than this was left by a git that crashed.
const OLDEST_LOCK: Duration = Duration::from_secs(60);

/// Of all the repositories that a folder is in.
#[derive(Debug, Default, PartialEq)]
pub struct GitState {
    pub is_changing_files: bool,
    indexes_written: Vec<SystemTime>,
}

impl GitState {
    pub fn of(folder: &Path) -> Self {
        let mut state = Self::default();
        for git_folder in folder.ancestors().filter_map(git_folder) {
            // The lock comes first, so that a checkout which ends in between shows in the index.
            state.is_changing_files |= is_changing_files(&git_folder);
            let written = git_folder.join("index").metadata().and_then(|index| index.modified());
            state.indexes_written.extend(written);
        }
        state
    }
}

/// In a linked working tree or a submodule, `.git` is a file that says where the folder is.
fn git_folder(tree: &Path) -> Option<PathBuf> {
    let git = tree.join(".git");
    if !git.metadata().ok()?.is_file() {
        return Some(git);
    }
    let text = std::fs::read_to_string(git).ok()?;
    Some(tree.join(text.strip_prefix("gitdir:")?.trim()))
}

/// The lock is empty until git has done with the files. `git commit -a` holds a full one while its editor is open.
fn is_changing_files(git_folder: &Path) -> bool {
    let Ok(lock) = git_folder.join("index.lock").metadata() else { return false };
    let age = lock.modified().ok().and_then(|taken| taken.elapsed().ok()).unwrap_or_default();
    lock.len() == 0 && age < OLDEST_LOCK
}
