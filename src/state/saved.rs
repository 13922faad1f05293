//! Saved data as a run sees it. It lies on shelves: one for each package, and one for its records with each set of mods.

use crate::content::Values;
use serde_json::Value as Json;
use std::collections::BTreeMap;
use std::rc::Rc;

const MAX_BYTES: usize = 8 << 20;
const MAX_KEYS: usize = 10_000;

/// `package`, `package/records`, or `package/records+mod+mod`.
pub fn shelf(package: &str, records_with: Option<&[String]>) -> String {
    let Some(mods) = records_with else { return package.into() };
    let mods: String = mods.iter().map(|id| format!("+{id}")).collect();
    format!("{package}/records{mods}")
}

struct Entry {
    value: Json,
    /// With its key, as text.
    bytes: usize,
}

impl Entry {
    fn new(key: &str, value: &Json) -> Rc<Self> {
        Rc::new(Self { value: value.clone(), bytes: key.len() + value.to_string().len() })
    }
}

#[derive(Clone, Default)]
struct Shelf {
    entries: BTreeMap<String, Rc<Entry>>,
    bytes: usize,
}

/// Checkpoints share what has not changed.
#[derive(Clone, Default)]
pub struct Saved {
    shelves: BTreeMap<String, Rc<Shelf>>,
}

impl Saved {
    pub fn new(shelves: &Values) -> Self {
        let mut saved = Self::default();
        saved.take_in(shelves);
        saved
    }

    /// Sets values that come from the player's folder, where no limit applies.
    pub fn take_in(&mut self, shelves: &Values) {
        for (shelf, values) in shelves {
            for (key, value) in values {
                self.put(shelf, key, Some(Entry::new(key, value)));
            }
        }
    }

    pub fn get(&self, shelf: &str, key: &str) -> Option<&Json> {
        Some(&self.shelves.get(shelf)?.entries.get(key)?.value)
    }

    /// The shelves with a package's records, each with the ids of its mods.
    pub fn record_shelves(&self, package: &str) -> Vec<(&str, Vec<&str>)> {
        let plain = shelf(package, Some(&[]));
        let mut found = Vec::new();
        for name in self.shelves.keys() {
            if let Some(mods) = name.strip_prefix(&plain) {
                found.push((name.as_str(), mods.split('+').skip(1).collect()));
            }
        }
        found
    }

    pub fn keys(&self, shelf: &str) -> Vec<String> {
        self.shelves.get(shelf).map(|shelf| shelf.entries.keys().cloned().collect()).unwrap_or_default()
    }

    /// Null removes the key. Returns the value that it had.
    pub fn set(&mut self, shelf: &str, key: &str, value: &Json) -> Result<Json, String> {
        let new = (!value.is_null()).then(|| Entry::new(key, value));
        if let Some(new) = &new
            && !self.has_room(shelf, key, new)
        {
            return Err(format!("store: past the limit of {} MB in {MAX_KEYS} keys", MAX_BYTES >> 20));
        }
        let old = self.put(shelf, key, new);
        Ok(old.map_or(Json::Null, |old| old.value.clone()))
    }

    fn has_room(&self, shelf: &str, key: &str, new: &Entry) -> bool {
        let Some(shelf) = self.shelves.get(shelf) else { return new.bytes <= MAX_BYTES };
        let old = shelf.entries.get(key);
        let bytes = shelf.bytes - old.map_or(0, |old| old.bytes) + new.bytes;
        bytes <= MAX_BYTES.max(shelf.bytes) && (old.is_some() || shelf.entries.len() < MAX_KEYS)
    }

    fn put(&mut self, shelf: &str, key: &str, new: Option<Rc<Entry>>) -> Option<Rc<Entry>> {
        let shelf = Rc::make_mut(self.shelves.entry(shelf.into()).or_default());
        shelf.bytes += new.as_ref().map_or(0, |new| new.bytes);
        let old = match new {
            Some(new) => shelf.entries.insert(key.into(), new),
            None => shelf.entries.remove(key),
        };
        shelf.bytes -= old.as_ref().map_or(0, |old| old.bytes);
        old
    }
}
