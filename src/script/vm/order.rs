//! An order of keys that is the same in every process. Luau places an object key by its address, so a table that ever
//! had one is marked, and is gone through in this order instead: numbers, then strings and other values, then objects in
//! the order in which they were first used as keys.

use super::layout::{ClosureData, TableData, ThreadData, absent, mark, tag};
use super::marker::is_unmarked;
use super::{Raw, Table};
use rustc_hash::FxHashMap;
use std::cmp::Ordering;
use std::collections::{BTreeMap, VecDeque};

/// A table with no more nodes is searched at each step, and a larger one gets an index.
const FEW_NODES: usize = 8;
/// While a table has this bit, it has gained no key that its index lacks. Only userdata ever look for `__namecall`.
const INDEX_IS_WHOLE: u8 = absent::NAMECALL;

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
    fn of_key(&self, object: Raw) -> u64 {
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
fn compare_plain(a: Raw, b: Raw) -> Ordering {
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

#[derive(Clone, Copy)]
struct Entry {
    serial: u64,
    address: u64,
    tag: u32,
    /// Where the key was last seen.
    node: u32,
}

impl Entry {
    const REMOVED: u32 = u32::MAX;

    fn new(serial: u64, key: Raw, node: usize) -> Self {
        Self { serial, address: key.bits, tag: key.tag, node: node as u32 }
    }

    #[inline]
    fn key(&self) -> Raw {
        Raw { bits: self.address, extra: 0, tag: self.tag }
    }
}

/// The keys in a table's nodes, in order, with some that have been removed since. It only saves time.
struct Index {
    table: Table,
    /// When this changes, keys have moved between the array and the nodes.
    array_length: usize,
    plain: VecDeque<Raw>,
    objects: VecDeque<Entry>,
    /// Added out of order.
    unsorted: Vec<Entry>,
    removed: usize,
    /// The place of the last object that was asked for.
    cursor: usize,
}

impl Index {
    #[cold]
    fn new(table: Table, serials: &Serials) -> Self {
        let mut plain = Vec::new();
        let mut objects = Vec::with_capacity(table.nodes().len());
        for (place, node) in table.nodes().iter().enumerate() {
            match node.entry() {
                Some((key, _)) if key.is_object() => objects.push(Entry::new(serials.of_key(key), key, place)),
                Some((key, _)) => plain.push(key),
                None => {}
            }
        }
        plain.sort_unstable_by(|a, b| compare_plain(*a, *b));
        objects.sort_unstable_by_key(|entry| entry.serial);
        if plain.iter().all(|key| key.bytes() != Some(b"__namecall")) {
            table.data().absent |= INDEX_IS_WHOLE;
        }
        let array_length = table.array().len();
        let (plain, objects) = (plain.into(), objects.into());
        Self { table, array_length, plain, objects, unsorted: Vec::new(), removed: 0, cursor: 0 }
    }

    #[inline]
    fn is_whole(&self) -> bool {
        self.table.data().absent & INDEX_IS_WHOLE != 0 && self.array_length == self.table.array().len()
    }

    #[cold]
    fn sort(&mut self) {
        const FEW: usize = 8;
        if self.unsorted.len() > FEW {
            self.drop_removed();
            self.objects.extend(self.unsorted.drain(..));
            let mut objects = Vec::from(std::mem::take(&mut self.objects));
            objects.sort_by_key(|entry| entry.serial);
            objects.dedup_by_key(|entry| entry.serial);
            self.objects = objects.into();
        }
        for entry in self.unsorted.drain(..) {
            match self.objects.binary_search_by_key(&entry.serial, |other| other.serial) {
                Ok(place) => self.objects[place] = entry,
                Err(place) => self.objects.insert(place, entry),
            }
        }
    }

    fn drop_removed(&mut self) {
        self.objects.retain(|entry| entry.node != Entry::REMOVED);
        self.removed = 0;
    }

    fn next_plain(&mut self, after: Raw) -> Option<(Raw, Raw)> {
        while self.plain.pop_front_if(|key| *key != after && self.table.get(*key).is_nil()).is_some() {}
        let first =
            if after.is_nil() { 0 } else { self.plain.partition_point(|key| compare_plain(*key, after).is_le()) };
        self.plain.range(first..).map(|key| (*key, self.table.get(*key))).find(|(_, value)| !value.is_nil())
    }

    #[inline(always)]
    fn next_object(&mut self, after: u64, limit: u64) -> Option<(Raw, Raw)> {
        let is_next_step = self.objects.get(self.cursor).is_some_and(|entry| entry.serial == after);
        let mut place = if is_next_step { self.cursor + 1 } else { self.find(after) };
        let nodes = self.table.nodes();
        loop {
            let entry = self.objects.get_mut(place).filter(|entry| entry.serial <= limit)?;
            match nodes.get(entry.node as usize) {
                Some(node) if node.key.bits == entry.address && !node.value.is_nil() => {
                    self.cursor = place;
                    return Some((entry.key(), node.value));
                }
                _ if entry.node == Entry::REMOVED => place += 1,
                _ => {
                    let node = self.table.find_node(entry.key()).filter(|node| !nodes[*node].value.is_nil());
                    entry.node = node.map_or(Entry::REMOVED, |node| node as u32);
                    self.removed += usize::from(node.is_none());
                }
            }
        }
    }

    /// The place of the first object whose serial number is above `after`.
    fn find(&mut self, after: u64) -> usize {
        if after > 0 {
            return self.objects.partition_point(|entry| entry.serial <= after);
        }
        while self.objects.pop_front_if(|entry| entry.node == Entry::REMOVED).is_some() {
            self.removed = self.removed.saturating_sub(1);
        }
        if self.removed * 8 > self.objects.len() {
            self.drop_removed();
        }
        0
    }
}

#[derive(Default)]
pub struct Order {
    pub serials: Serials,
    indexes: FxHashMap<Table, Index>,
}

impl Order {
    pub fn restore(&mut self, serials: &Serials) {
        *self = Self { serials: serials.clone(), indexes: FxHashMap::default() };
    }

    /// Call between marking and sweeping.
    pub fn forget_the_dead(&mut self) {
        self.serials.loose.retain(|_, (object, _)| !is_unmarked(*object));
        self.indexes.retain(|table, index| !is_unmarked(table.raw()) && index.is_whole());
        for index in self.indexes.values_mut() {
            index.plain.retain(|key| !is_unmarked(*key));
            index.objects.retain(|entry| entry.node != Entry::REMOVED && !is_unmarked(entry.key()));
            index.unsorted.retain(|entry| !is_unmarked(entry.key()));
            index.removed = 0;
        }
    }

    /// Call before Luau gives an ordered table an object as a new key. If this returns true, call `keep_index` after.
    #[inline]
    pub fn add_to_index(&mut self, table: Table, key: Raw) -> bool {
        let nodes = table.nodes().len();
        if nodes <= FEW_NODES || table.data().absent & INDEX_IS_WHOLE == 0 {
            return false;
        }
        let Some(index) = self.indexes.get_mut(&table) else { return false };
        let entry = Entry::new(self.serials.of_key(key), key, 0);
        if index.objects.back().is_none_or(|last| last.serial < entry.serial) {
            index.objects.push_back(entry);
        } else {
            index.unsorted.push(entry);
        }
        // Nobody has gone through it for long.
        index.objects.len() + index.unsorted.len() <= 2 * nodes
    }

    #[inline]
    pub fn keep_index(table: Table) {
        table.data().absent |= INDEX_IS_WHOLE;
    }

    /// For a table that may have gained a number as a key without Luau noting it.
    #[inline]
    pub fn distrust_index(table: Table) {
        table.data().absent &= !INDEX_IS_WHOLE;
    }

    #[inline(always)]
    fn index<'a>(indexes: &'a mut FxHashMap<Table, Index>, serials: &Serials, table: Table) -> &'a mut Index {
        let index = indexes.entry(table).or_insert_with(|| Index::new(table, serials));
        if !index.is_whole() {
            *index = Index::new(table, serials);
        }
        if !index.unsorted.is_empty() {
            index.sort();
        }
        index
    }

    /// The entry of an ordered table that follows a key, or the first for nil. An object must have a serial number.
    /// Objects whose numbers are above `limit` are left out.
    #[inline(always)]
    pub fn next(&mut self, table: Table, after: Raw, limit: u64) -> Option<(Raw, Raw)> {
        if after.is_object() {
            return self.next_object(table, self.serials.of_key(after), limit);
        }
        self.next_plain(table, after).or_else(|| self.next_object(table, 0, limit))
    }

    fn next_plain(&mut self, table: Table, after: Raw) -> Option<(Raw, Raw)> {
        let in_nodes = if table.nodes().len() > FEW_NODES {
            Self::index(&mut self.indexes, &self.serials, table).next_plain(after)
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

    #[inline(always)]
    fn next_object(&mut self, table: Table, after: u64, limit: u64) -> Option<(Raw, Raw)> {
        if table.nodes().len() > FEW_NODES {
            return Self::index(&mut self.indexes, &self.serials, table).next_object(after, limit);
        }
        let mut found = None;
        let mut highest = limit;
        for node in table.nodes().iter() {
            if !node.value.is_nil() && node.key().is_object() {
                let serial = self.serials.of_key(node.key());
                if serial > after && serial <= highest {
                    found = Some(node);
                    highest = serial;
                }
            }
        }
        found.map(|node| (node.key(), node.value))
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
