//! The rule of a reload for data: a starting value that was edited wins, and everything else keeps the value that play
//! gave it. Old tables stay, and take the edits.

use super::origins::{Grave, Graves};
use super::starts::{Lookup, METATABLE, Start, Starts};
use super::twins::Twins;
use crate::script::vm::{Lua, Raw, Table};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Merge<'a> {
    pub lua: Lua,
    pub before: &'a Starts,
    pub after: &'a Starts,
    pub twins: &'a Twins,
    pub graves: Graves,
    /// The ids of the packages that are loaded, as keys.
    pub packages: Table,
    /// Tables that play made, and that have been merged in the place of a twin.
    pub stand_ins: FxHashSet<Table>,
}

fn get(table: Table, key: Raw) -> Raw {
    if key == METATABLE { table.raw().metatable().map_or(Raw::NIL, Table::raw) } else { table.get(key) }
}

fn index(place: usize) -> Raw {
    Raw::from_number((place + 1) as f64)
}

impl Merge<'_> {
    fn put(&mut self, table: Table, key: Raw, value: Raw) {
        if value.is_nil() && get(table, key).is_nil() {
            return;
        }
        if key != METATABLE {
            return self.lua.put(table, key, value);
        }
        self.lua.with(table.raw(), |table| {
            self.lua.push_raw(value);
            table.set_metatable();
        });
    }

    /// Whether it is a function of a package that was set aside, which play may have put in the place of another.
    fn is_unloaded(&self, value: Raw) -> bool {
        let owner = value.script().and_then(|closure| closure.proto().chunk().split_once('/'));
        owner.is_some_and(|(id, _)| self.packages.get(self.lua.string(id)).is_nil())
    }

    /// Brings the edits in a new table into its twin.
    pub fn table(&mut self, new: Table) {
        let old = self.twins.old_of(new.raw()).and_then(Raw::table).expect("it has a twin");
        // Play may have put tables of its own in the place of twins, such as a fresh player after a death.
        let mut waiting = vec![(old, new)];
        while let Some((target, new)) = waiting.pop() {
            self.merge_into(target, new, &mut waiting);
        }
    }

    fn merge_into(&mut self, target: Table, new: Table, waiting: &mut Vec<(Table, Table)>) {
        let twins = self.twins;
        let Some(old) = twins.old_of(new.raw()).and_then(Raw::table) else { return };
        let (Some(before), Some(after)) = (self.before.get(old.raw()), self.after.get(new.raw())) else { return };
        let places = twins.places.get(&new);
        let is_resized = after.items().len() > 0 && target.list().len() != before.items().len();
        if places.is_some() || is_resized && before.is_list() && after.is_list() {
            return self.merge_list(target, before, after, places);
        }

        let renames = twins.renames_in(old.raw());
        let moved: Vec<Raw> = renames.iter().map(|(from, _)| target.get(*from)).collect();
        for ((from, to), value) in renames.iter().zip(moved) {
            self.put(target, *from, Raw::NIL);
            self.put(target, *to, value);
        }
        let origins = Lookup::new(before, renames);
        let mut kept = 0;
        for (key, value) in after.entries() {
            let key = twins.old_of(key).unwrap_or(key);
            let mut origin = origins.get(key);
            kept += usize::from(!origin.is_nil());
            if origin.is_nil()
                && target == old
                && let Some(grave) = self.graves.get_mut(&old).and_then(|graves| graves.remove(&key))
            {
                origin = grave.origin;
                self.put(target, key, grave.value);
            }
            if !twins.is_unedited(origin, value) || value.closure().is_some() && self.is_unloaded(get(target, key)) {
                self.put(target, key, value);
            } else if let (Some(twin), Some(stand_in)) = (value.table(), get(target, key).table())
                && !self.before.contains(stand_in.raw())
                && !self.after.contains(stand_in.raw())
                && self.stand_ins.insert(stand_in)
            {
                waiting.push((stand_in, twin));
            }
        }
        if kept < before.items().len() + before.fields().len() {
            self.remove_vanished(target, &origins, after, target == old);
        }
    }

    fn remove_vanished(&mut self, target: Table, origins: &Lookup, after: Start, is_twin: bool) {
        let after = Lookup::new(after, &[]);
        for (key, origin) in origins.entries() {
            if !after.get(self.twins.new_of(key).unwrap_or(key)).is_nil() {
                continue;
            }
            let value = get(target, key);
            let has_state = value != origin || origin.is_object() && origin.closure().is_none();
            if is_twin && has_state {
                self.graves.entry(target).or_default().insert(key, Grave { origin, value });
            }
            self.put(target, key, Raw::NIL);
        }
    }

    /// A list whose length was edited, or that play has resized. Items go by what they are, not by their place.
    fn merge_list(&mut self, list: Table, before: Start, after: Start, places: Option<&Vec<Option<usize>>>) {
        let mut played = list.list().to_vec();
        let origins: Vec<Raw> = before.items().collect();
        let now = places_now(&origins, &played);

        let mut is_dropped = vec![false; played.len()];
        for place in now.iter().flatten() {
            is_dropped[*place] = true;
        }
        // By the number of played items before them.
        let mut inserted: FxHashMap<usize, Vec<Raw>> = FxHashMap::default();
        let mut anchor = 0;
        for (place, item) in after.items().enumerate() {
            let old_place = places.map_or(Some(place), |places| places[place]).filter(|place| *place < origins.len());
            let is_unedited = old_place.is_some_and(|place| self.twins.is_unedited(origins[place], item));
            if let Some(kept) = old_place.and_then(|place| now[place]) {
                anchor = kept + 1;
                is_dropped[kept] = false;
                if !is_unedited {
                    played[kept] = item;
                }
            } else if !is_unedited {
                inserted.entry(anchor).or_default().push(item);
            }
        }

        let mut merged = inserted.remove(&0).unwrap_or_default();
        for (place, item) in played.iter().enumerate() {
            merged.extend((!is_dropped[place]).then_some(*item));
            merged.extend(inserted.remove(&(place + 1)).unwrap_or_default());
        }
        for (place, item) in merged.iter().enumerate() {
            if list.get(index(place)) != *item {
                self.put(list, index(place), *item);
            }
        }
        for place in (merged.len()..played.len()).rev() {
            self.put(list, index(place), Raw::NIL);
        }
    }
}

/// Where each starting item now is in the list, if play kept it.
fn places_now(origins: &[Raw], played: &[Raw]) -> Vec<Option<usize>> {
    if origins.len() == played.len() {
        return (0..played.len()).map(Some).collect();
    }
    let mut spare: FxHashMap<Raw, Vec<usize>> = FxHashMap::default();
    for (place, item) in played.iter().enumerate().rev() {
        spare.entry(*item).or_default().push(place);
    }
    origins.iter().map(|item| spare.get_mut(item)?.pop()).collect()
}
