//! Saved data as a run sees it. It lies on shelves: one for each package, and one for its records with each set of mods.

use crate::content::Values;
use serde_json::Value as Json;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

const MAX_BYTES: usize = 8 << 20;
const MAX_KEYS: usize = 10_000;

/// `package`, `package/records`, or `package/records+mod+mod`.
pub fn shelf(package: &str, records_with: Option<&Vec<String>>) -> String {
    let records = records_with.map(|mods| mods.iter().fold("/records".to_owned(), |name, id| format!("{name}+{id}")));
    format!("{package}{}", records.unwrap_or_default())
}

#[derive(Clone, Default)]
struct Shelf {
    /// Each with its size as text.
    values: BTreeMap<String, Rc<(Json, usize)>>,
    bytes: usize,
}

#[derive(Clone, Default)]
pub struct Saved {
    shelves: BTreeMap<String, Rc<Shelf>>,
    /// What scripts have looked at, in any tick. A recording needs no more than that.
    read: Rc<RefCell<BTreeSet<(String, String)>>>,
}

fn sized(key: &str, value: &Json) -> Rc<(Json, usize)> {
    Rc::new((value.clone(), key.len() + value.to_string().len()))
}

impl Saved {
    pub fn new(shelves: &Values) -> Self {
        let shelves = shelves.iter().map(|(name, values)| {
            let values: BTreeMap<_, _> = values.iter().map(|(key, value)| (key.clone(), sized(key, value))).collect();
            (name.clone(), Rc::new(Shelf { bytes: values.values().map(|value| value.1).sum(), values }))
        });
        Self { shelves: shelves.collect(), read: Rc::default() }
    }

    pub fn get(&self, shelf: &str, key: &str) -> Json {
        let found = self.shelves.get(shelf).and_then(|found| found.values.get(key));
        found
            .inspect(|_| _ = self.read.borrow_mut().insert((shelf.into(), key.into())))
            .map_or(Json::Null, |v| v.0.clone())
    }

    pub fn keys(&self, shelf: &str) -> Vec<String> {
        self.shelves.get(shelf).into_iter().flat_map(|shelf| shelf.values.keys().cloned()).collect()
    }

    /// Returns whether anything changed.
    pub fn set(&mut self, shelf: &str, key: &str, value: &Json) -> Result<bool, String> {
        let shelf = Rc::make_mut(self.shelves.entry(shelf.into()).or_default());
        let (old, new) = (shelf.values.get(key).cloned(), (!value.is_null()).then(|| sized(key, value)));
        let size = |value: &Option<Rc<(Json, usize)>>| value.as_ref().map_or(0, |value| value.1);
        let bytes = shelf.bytes - size(&old) + size(&new);
        if bytes > MAX_BYTES.max(shelf.bytes) || old.is_none() && new.is_some() && shelf.values.len() >= MAX_KEYS {
            return Err(format!("store: past the limit of {} MB in {MAX_KEYS} keys", MAX_BYTES >> 20));
        }
        shelf.bytes = bytes;
        match new.clone() {
            Some(new) => shelf.values.insert(key.into(), new),
            None => shelf.values.remove(key),
        };
        Ok(old != new)
    }

    /// `shelves` with null in place of every value that no script has read.
    pub fn redact(&self, shelves: &mut Values) {
        let read = self.read.borrow();
        for (shelf, values) in shelves {
            let unread = values.iter_mut().filter(|(key, _)| !read.contains(&(shelf.clone(), (*key).clone())));
            unread.for_each(|(_, value)| *value = Json::Null);
        }
    }
}
