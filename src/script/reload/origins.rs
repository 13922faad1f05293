//! The starting values: what each table and closure held when its load had finished.

use super::starts::{Builder, METATABLE, Starts};
use crate::script::vm::{Lua, Raw, Table};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// A name that vanished from a table, and may return.
#[derive(Clone, Copy)]
pub struct Grave {
    pub origin: Raw,
    /// What play had given it.
    pub value: Raw,
}

/// By table, and then by key.
pub type Graves = FxHashMap<Table, FxHashMap<Raw, Grave>>;

#[derive(Clone, Default)]
pub struct Origins {
    pub(super) starts: Rc<Starts>,
    pub(super) graves: Rc<Graves>,
}

impl Origins {
    /// For the collector.
    #[inline]
    pub fn each_held(&self, mut visit: impl FnMut(Raw)) {
        self.starts.each_held(&mut visit);
        for (key, grave) in self.graves.values().flatten() {
            for value in [*key, grave.origin, grave.value] {
                visit(value);
            }
        }
    }

    /// A number for a table that a load made, which it keeps through reloads. None for any other value.
    #[inline]
    pub fn number_of(&self, value: Raw) -> Option<usize> {
        value.table().filter(|_| self.starts.contains(value)).map(|_| value.address())
    }

    /// None once a reload has let go of it.
    pub fn numbered_table(&self, number: usize) -> Option<Raw> {
        Some(self.starts.at(number)?.object()).filter(|object| object.table().is_some())
    }

    /// What a table held when its load had finished.
    pub fn starting_entries(&self, table: Raw) -> Option<Vec<(Raw, Raw)>> {
        Some(self.starts.get(table)?.entries().filter(|(key, _)| *key != METATABLE).collect())
    }

    /// After a merge. `fresh` has the new starting values, and `kept` tells which object goes on for each in them.
    pub(super) fn renew(&mut self, fresh: Starts, kept: impl Fn(Raw) -> Raw, mut graves: Graves) {
        let mut builder = Builder::default();
        for start in fresh.iter() {
            builder.add_copy(start, &kept);
        }
        drop(fresh);
        let mut starts = builder.finish(&self.starts);

        // What vanished keeps its starting values, for as long as the table that it vanished from is there.
        let mut carried = Builder::default();
        let mut met = FxHashSet::default();
        let buried = |table: &Table| graves.get(table).into_iter().flatten().map(|(_, grave)| grave.origin);
        let mut waiting: Vec<Raw> =
            graves.keys().filter(|table| starts.contains(table.raw())).flat_map(buried).collect();
        while let Some(object) = waiting.pop() {
            if let Some(start) = self.starts.get(object).filter(|_| !starts.contains(object) && met.insert(object)) {
                carried.add_copy(start, |value| value);
                waiting.extend(start.entries().map(|(_, value)| value));
                waiting.extend(object.table().iter().flat_map(buried));
            }
        }
        starts.extend(&carried.finish(&Starts::default()));
        graves.retain(|table, graves| !graves.is_empty() && starts.contains(table.raw()));
        *self = Self { starts: starts.into(), graves: graves.into() };
    }

    /// Notes fields of a table as starting values, although play made them.
    pub fn add_fields(&mut self, lua: Lua, table: Table, added: &[(Raw, Raw)]) {
        let Some(start) = self.starts.get(table.raw()) else { return };
        let mut fields: Vec<_> =
            start.fields().filter(|(key, _)| added.iter().all(|(other, _)| other != key)).collect();
        fields.extend(added.iter().filter(|(_, value)| !value.is_nil()));
        let mut changed = Builder::default();
        changed.add(table.raw(), start.holders(), start.items(), fields.into_iter());
        let values: Vec<Raw> = added.iter().map(|(_, value)| *value).collect();
        let reached = Builder::capture(lua, &values, |object| self.starts.contains(object));
        let starts = Rc::make_mut(&mut self.starts);
        starts.extend(&changed.finish(&Starts::default()));
        starts.extend(&reached);
    }
}
