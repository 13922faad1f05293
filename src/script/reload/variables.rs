//! File-level locals are real locals, which only closures hold. For the length of a reload, each package's are also
//! fields of a table, under keys such as `main.lua:lives`, and are merged like any others.

use super::Code;
use super::diff::{bag_of_words, likeness};
use super::twins::Renames;
use crate::script::vm::{Chunks, File, Lua, Raw, Table};

/// A file that vanished while one with this share of its words appeared was renamed.
const SAME_FILE: f64 = 0.6;

/// A package in a universe.
#[derive(Clone, Copy)]
pub struct Package<'a> {
    pub id: &'a str,
    table: Table,
    lua: Lua,
}

impl<'a> Package<'a> {
    pub fn all(lua: Lua, universe: Table) -> Vec<Self> {
        let entries = Self::by_id(lua, universe).entries();
        entries.filter_map(|(id, table)| Some(Self { id: id.name()?, table: table.table()?, lua })).collect()
    }

    pub fn by_id(lua: Lua, universe: Table) -> Table {
        universe.get(lua.string("packages")).table().expect("a universe has packages")
    }

    pub fn find(lua: Lua, universe: Table, id: &'a str) -> Option<Self> {
        Some(Self { id, table: Self::by_id(lua, universe).get(lua.string(id)).table()?, lua })
    }

    fn part(self, name: &str) -> Table {
        self.table.get(self.lua.string(name)).table().expect("a package has this table")
    }

    pub fn variables(self) -> Table {
        self.part("variables")
    }

    /// By path.
    pub fn modules(self) -> Table {
        self.part("modules")
    }

    fn key(self, path: &str, variable: &str) -> Raw {
        self.lua.string(&[path, ":", variable].concat())
    }

    /// The keys and values of one file's variables.
    pub fn values_in(self, path: &str, file: &File) -> Vec<(Raw, Raw)> {
        file.variables().map(|(name, slot)| (self.key(path, name), slot.held())).collect()
    }

    /// Copies its variables into their table.
    pub fn gather(self, chunks: &Chunks) {
        let table = self.variables();
        for (key, value) in chunks.files_of(self.id).flat_map(|(path, file)| self.values_in(path, file)) {
            if !value.is_nil() || !table.get(key).is_nil() {
                self.lua.put(table, key, value);
            }
        }
    }

    /// Moves the values back. A variable that was there before keeps its cell, and `keep_cell` is told of the new one
    /// that goes unused.
    pub fn scatter(self, chunks: &Chunks, renames: &[(Raw, Raw)], mut keep_cell: impl FnMut(Raw, Raw)) {
        let table = self.variables();
        let before = chunks.reloaded_of(self.id).filter_map(|(path, file)| Some((path, file?)));
        let old_slots = before.flat_map(|(path, file)| file.variables().map(move |(name, slot)| (path, name, *slot)));
        let old_cells =
            old_slots.filter(|(.., slot)| slot.is_cell()).map(|(path, name, cell)| (self.key(path, name), cell));
        let renamed = |key: Raw| renames.iter().find(|(old, _)| *old == key).map_or(key, |(_, new)| *new);
        let old_cells: rustc_hash::FxHashMap<Raw, Raw> = old_cells.map(|(key, cell)| (renamed(key), cell)).collect();

        for (path, file) in chunks.files_of(self.id) {
            for (name, slot) in file.variables() {
                let key = self.key(path, name);
                let value = table.get(key);
                if !value.is_nil() {
                    self.lua.put(table, key, Raw::NIL);
                }
                if !slot.is_cell() {
                    *slot = value;
                    continue;
                }
                if let Some(old) = old_cells.get(&key).filter(|old| **old != *slot) {
                    keep_cell(*old, std::mem::replace(slot, *old));
                }
                slot.set_held(value);
            }
        }
    }

    /// The paths of the files that the edit has renamed, as old and new.
    pub fn renamed_files(self, chunks: &'a Chunks) -> Vec<(&'a str, &'a str)> {
        let now = |path: &str| chunks.files.get(format!("{}/{path}", self.id).as_str());
        let words = |file: &'a File| bag_of_words(file.chunk.compiled.text());
        let reloaded = || chunks.reloaded_of(self.id);
        let added: Vec<_> = reloaded()
            .filter(|(_, before)| before.is_none())
            .filter_map(|(path, _)| Some((path, now(path)?)))
            .collect();
        if added.is_empty() {
            return Vec::new();
        }
        let gone = reloaded().filter_map(|(path, before)| Some((path, words(before.filter(|_| now(path).is_none())?))));
        let mut gone: Vec<_> = gone.collect();
        let mut renamed = Vec::new();
        for (path, file) in added {
            let scores = gone.iter().map(|(_, old)| likeness(old, &words(file))).enumerate();
            if let Some((best, _)) = scores.filter(|(_, score)| *score >= SAME_FILE).max_by(|a, b| a.1.total_cmp(&b.1))
            {
                renamed.push((gone.remove(best).0, path));
            }
        }
        renamed
    }

    /// The keys of the variables that the edit has renamed or moved to another file.
    pub fn renamed_variables(self, chunks: &Chunks, code: &Code, renamed_files: &[(&str, &str)]) -> Renames {
        fn keys(file: Option<&File>) -> Vec<&str> {
            file.iter().flat_map(|file| file.variables()).map(|(key, _)| key).collect()
        }
        let mut vanished = Vec::new();
        let mut appeared = Vec::new();
        for (path, before) in chunks.reloaded_of(self.id) {
            let now = chunks.files.get(format!("{}/{path}", self.id).as_str());
            if before.zip(now).is_some_and(|(before, now)| before.chunk.main() == now.chunk.main()) {
                continue;
            }
            let (old, new) = (keys(before), keys(now));
            vanished.extend(old.iter().filter(|key| !new.contains(key)).map(|key| (path, *key)));
            appeared.extend(new.iter().filter(|key| !old.contains(key)).map(|key| (path, *key)));
        }

        let is_same_name = |old: &str, new: &str| code.is_same_name(self.lua.string(old), self.lua.string(new));
        let mut renames = Renames::new();
        for within_a_file in [true, false] {
            let fits = |(old_path, old): (&str, &str), (new_path, new): (&str, &str)| {
                let is_same_file = old_path == new_path || renamed_files.contains(&(old_path, new_path));
                is_same_file == within_a_file && is_same_name(old, new)
            };
            for old in vanished.clone() {
                let [new] = appeared.iter().copied().filter(|new| fits(old, *new)).collect::<Vec<_>>()[..] else {
                    continue;
                };
                if vanished.iter().filter(|other| fits(**other, new)).count() == 1 {
                    renames.push((self.key(old.0, old.1), self.key(new.0, new.1)));
                    vanished.retain(|other| *other != old);
                    appeared.retain(|other| *other != new);
                }
            }
        }
        renames
    }
}
