//! The load in progress, and what earlier loads have left to do.

use crate::content::Content;
use crate::script::Replaced;
use serde_json::Value as Json;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Loading {
    /// The file whose file-level code is running, as `package/path`.
    pub file: Option<String>,
    /// During a load, the content from before it.
    pub replaced: Option<Arc<Content>>,
    /// How many loads there have been, with the one in progress.
    pub count: u64,
    /// Lua's, in bytes.
    pub memory_before: usize,
    /// By package: the built-ins that its scripts may replace.
    pub builtins: Arc<BTreeMap<String, Arc<Replaced>>>,
    /// By package: the file-level locals that the console has changed, which must stay variables.
    pub pinned: Arc<BTreeMap<String, BTreeSet<String>>>,
    /// By shelf and key: the saved values as file-level code first read them, or a reload would take play's for edits.
    pub saved_values: Arc<BTreeMap<(String, String), Json>>,
    /// The hashes of `start` handlers that have run and were then removed. One that returns does not run again.
    pub removed_starts: Arc<BTreeSet<u64>>,
    /// Whether the last load changed only comments and layout.
    pub means_the_same: bool,
}

impl Loading {
    #[inline]
    pub fn refuse_at_file_level(&self) -> Result<(), String> {
        if self.file.is_some() {
            return Err("file-level code runs again on every reload, so it cannot do this; \
                move the call into events.on(\"start\", function() … end)"
                .into());
        }
        Ok(())
    }

    /// Whether a reload is running the file-level code of a file that has not changed.
    pub fn is_repeating_a_file(&self, content: &Content) -> bool {
        let Some((package, path)) = self.file.as_ref().and_then(|file| file.split_once('/')) else { return false };
        let hash_in = |content: &Content| Some(content.find(package)?.files.get(path)?.hash);
        let old_hash = self.replaced.as_deref().and_then(hash_in);
        old_hash.is_some() && old_hash == hash_in(content)
    }
}
