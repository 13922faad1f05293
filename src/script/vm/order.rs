//! An order of keys that is the same in every process. Luau places an object key by its address, so a table that ever
//! had one is marked, and is gone through in this order instead: numbers, then strings and other values, then objects in
//! the order in which they were first used as keys.

use super::index::Index;
use super::layout::{ClosureData, Node, TableData, ThreadData, mark, tag};
use super::marker::is_unmarked;
use super::{Raw, Table, chain};
use rustc_hash::FxHashMap;
use std::cmp::Ordering;
use std::collections::BTreeMap;

/// A table with no more nodes keeps its order in its keys, and a larger one gets an index.
pub const FEW_NODES: usize = 32;

/// The serial numbers, which give objects their order and their text.
#[derive(Clone, Default)]
pub struct Serials {
    last: u64,
    /// By address, for buffers and userdata, which have no room for one.
    loose: BTreeMap<usize, (Raw, u64)>,
}

/// Where an object keeps its serial number.
#[inline(always)]
fn room_for_serial(object: Raw) -> Option<*mut u64> {
    // SAFETY: the object is alive, and has the type that its tag names.
    unsafe {
        match object.tag {
            tag::TABLE => Some(&raw mut (*object.pointer::<TableData>()).serial),
            tag::FUNCTION => Some(&raw mut (*object.pointer::<ClosureData>()).serial),
            tag::THREAD => Some(&raw mut (*object.pointer::<ThreadData>()).serial),
            _ => None,
        }
    }
}

impl Serials {
    pub fn last(&self) -> u64 {
        self.last
    }

    /// Of an object that has one, as every key has.
    #[inline(always)]
    pub fn of_key(&self, object: Raw) -> u64 {
        match room_for_serial(object) {
            // SAFETY: it points into a live object.
            Some(room) => unsafe { *room },
            None => self.loose[&object.address()].1,
        }
    }

    #[inline]
    pub fn of(&self, object: Raw) -> Option<u64> {
        (object.marks() & mark::NUMBERED != 0).then(|| self.of_key(object))
    }

    /// Gives an object the next number, unless it has one.
    #[inline(always)]
    pub fn assign(&mut self, object: Raw) -> u64 {
        self.of(object).unwrap_or_else(|| {
            self.last += 1;
            self.set(object, self.last);
            self.last
        })
    }

    #[inline]
    fn set(&mut self, object: Raw, serial: u64) {
        object.set_marks(object.marks() | mark::NUMBERED);
        match room_for_serial(object) {
            // SAFETY: it points into a live object.
            Some(room) => unsafe { *room = serial },
            None => drop(self.loose.insert(object.address(), (object, serial))),
        }
    }

    /// For an object that takes the place of another.
    pub fn pass_on(&mut self, old: Raw, new: Raw) {
        if let (Some(serial), None) = (self.of(old), self.of(new)) {
            self.set(new, serial);
        }
    }
}

/// Of two keys that are not objects.
pub fn compare_plain(a: Raw, b: Raw) -> Ordering {
    let text = |key: Raw| key.handle().map_or_else(|| key.describe(), Raw::describe_handle);
    match (a.number(), b.number(), a.bytes(), b.bytes()) {
        (Some(a), Some(b), ..) => a.partial_cmp(&b).unwrap_or(Ordering::Equal),
        (Some(_), None, ..) => Ordering::Less,
        (None, Some(_), ..) => Ordering::Greater,
        (.., Some(a), Some(b)) => a.cmp(b),
        (.., Some(_), None) => Ordering::Less,
        (.., None, Some(_)) => Ordering::Greater,
        _ => text(a).cmp(&text(b)),
    }
}

#[derive(Default)]
pub struct Order {
    pub serials: Serials,
    /// The one that was used last. The others wait in `indexes`.
    current: Option<Box<Index>>,
    indexes: FxHashMap<Table, Box<Index>>,
}

impl Order {
    pub fn restore(&mut self, serials: &Serials) {
        *self = Self { serials: serials.clone(), ..Self::default() };
    }

    /// Call between marking and sweeping.
    pub fn forget_the_dead(&mut self) {
        self.serials.loose.retain(|_, (object, _)| !is_unmarked(*object));
        self.put_away_current();
        self.indexes.retain(|_, index| index.forget_the_dead());
    }

    fn put_away_current(&mut self) {
        self.indexes.extend(self.current.take().map(|index| (index.table, index)));
    }

    fn existing_index(&mut self, table: Table) -> Option<&mut Index> {
        if !Index::is_kept(table) {
            return None;
        }
        let current = self.current.as_mut().filter(|index| index.table == table);
        current.or_else(|| self.indexes.get_mut(&table)).map(Box::as_mut)
    }

    /// For an object that has just become a key of a large table.
    #[inline]
    pub fn add_to_index(&mut self, table: Table, key: Raw, node: &Node) {
        let serial = self.serials.of_key(key);
        let place = table.nodes().element_offset(node).unwrap_or_default();
        if !self.existing_index(table).is_some_and(|index| index.add(serial, key, place)) {
            Index::distrust(table);
        }
    }

    /// For a table that has just got new nodes.
    pub fn relocate_index(&mut self, table: Table) {
        if let Some(index) = self.existing_index(table) {
            index.relocate();
        }
    }

    fn index(&mut self, table: Table) -> &mut Index {
        if self.current.as_ref().is_none_or(|index| index.table != table) {
            self.put_away_current();
            self.current = self.indexes.remove(&table);
        }
        let index = self.current.get_or_insert_with(|| Box::new(Index::new(table, &self.serials)));
        index.bring_up_to_date(&self.serials);
        index
    }

    /// The entry of an ordered table that follows a key, or the first for nil. An object must have a serial number.
    /// Objects whose numbers are above `limit` are left out.
    #[inline(never)]
    pub fn next(&mut self, table: Table, after: Raw, limit: u64) -> Option<(Raw, Raw)> {
        if table.nodes().len() <= FEW_NODES
            && let Some(node) = chain::next(table, after, limit)
        {
            return node?.entry();
        }
        if after.is_object() {
            return self.next_object(table, self.serials.of_key(after), limit)?.entry();
        }
        self.next_plain(table, after).or_else(|| self.next_object(table, 0, limit)?.entry())
    }

    /// The same for the usual step, from a table to the next in a large set. None if this is not one, or is the last.
    #[inline(always)]
    pub fn step_in_large_set<'a>(&mut self, table: Table, after: Table, limit: u32) -> Option<(Raw, &'a Node)> {
        self.current.as_mut().filter(|index| index.table == table)?.step(after, limit)
    }

    fn next_plain(&mut self, table: Table, after: Raw) -> Option<(Raw, Raw)> {
        let in_nodes = if table.nodes().len() > FEW_NODES {
            self.index(table).next_plain(after)
        } else {
            let entries = table.nodes().iter().filter_map(|node| node.entry()).filter(|(key, _)| !key.is_object());
            let later = entries.filter(|(key, _)| after.is_nil() || compare_plain(*key, after).is_gt());
            later.min_by(|a, b| compare_plain(a.0, b.0))
        };
        let first_place = if after.is_nil() { Some(0) } else { after.number().map(|number| number as usize) };
        let in_array = first_place.and_then(|first| (first..table.array().len()).find_map(|place| table.entry(place)));
        match (in_array, in_nodes) {
            (Some(a), Some(b)) => Some(std::cmp::min_by(a, b, |a, b| compare_plain(a.0, b.0))),
            _ => in_array.or(in_nodes),
        }
    }

    fn next_object<'a>(&mut self, table: Table, after: u64, limit: u64) -> Option<&'a Node> {
        if table.nodes().len() > FEW_NODES {
            return self.index(table).next_object(after, limit);
        }
        let objects = table.nodes().iter().filter(|node| !node.value.is_nil() && node.key().is_object());
        let numbered = objects.map(|node| (self.serials.of_key(node.key()), node));
        let later = numbered.filter(|(serial, _)| after < *serial && *serial <= limit);
        later.min_by_key(|(serial, _)| *serial).map(|(_, node)| node)
    }

    /// The entries of any table, as `pairs` gives them.
    pub fn entries(&self, table: Table) -> Vec<(Raw, Raw)> {
        let mut entries: Vec<_> = table.entries().collect();
        if table.is_ordered() {
            entries.sort_by(|(a, _), (b, _)| match (a.is_object(), b.is_object()) {
                (true, true) => self.serials.of_key(*a).cmp(&self.serials.of_key(*b)),
                (false, false) => compare_plain(*a, *b),
                (a, b) => a.cmp(&b),
            });
        }
        entries
    }
}
