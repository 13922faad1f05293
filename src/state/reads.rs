//! What scripts have looked at. A recording holds no more than that, and only an edit to it can change a run.

use std::cell::{Ref, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct ReadSet {
    /// As `package/path`. The texts of `files.read` are among them.
    pub scripts: BTreeSet<String>,
    /// By id.
    pub levels: BTreeSet<String>,
    pub has_listed_levels: bool,
    /// The ticks in which a script read text that was typed or pasted.
    pub text_ticks: BTreeSet<u64>,
    /// The keys of saved values, by shelf.
    values: BTreeMap<String, BTreeSet<String>>,
    /// The shelves whose keys were listed.
    listed_shelves: BTreeSet<String>,
}

impl ReadSet {
    pub fn has_value(&self, shelf: &str, key: &str) -> bool {
        self.values.get(shelf).is_some_and(|keys| keys.contains(key))
    }

    pub fn has_listed(&self, shelf: &str) -> bool {
        self.listed_shelves.contains(shelf)
    }
}

/// Checkpoints share it, so it covers every tick that was ever played.
#[derive(Clone, Default)]
pub struct Reads(Rc<RefCell<ReadSet>>);

impl Reads {
    pub fn so_far(&self) -> Ref<'_, ReadSet> {
        self.0.borrow()
    }

    pub fn note_script(&self, name: &str) {
        self.0.borrow_mut().scripts.insert(name.into());
    }

    pub fn note_level(&self, id: &str) {
        self.0.borrow_mut().levels.insert(id.into());
    }

    pub fn note_level_list(&self) {
        self.0.borrow_mut().has_listed_levels = true;
    }

    pub fn note_text(&self, tick: u64) {
        self.0.borrow_mut().text_ticks.insert(tick);
    }

    pub fn note_value(&self, shelf: &str, key: &str) {
        if !self.so_far().has_value(shelf, key) {
            self.0.borrow_mut().values.entry(shelf.into()).or_default().insert(key.into());
        }
    }

    pub fn note_keys(&self, shelf: &str) {
        self.0.borrow_mut().listed_shelves.insert(shelf.into());
    }
}
