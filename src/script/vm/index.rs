//! The keys of a large ordered table, kept in their order from one loop to the next. An index only saves time.

use super::layout::{Node, absent};
use super::marker::is_unmarked;
use super::order::{Serials, compare_plain};
use super::{Raw, Table};
use std::collections::VecDeque;

/// While a table has this bit, it has gained no key that its index or its chain lacks. Only userdata ever look for `__namecall`.
const IS_KEPT: u8 = absent::NAMECALL;

#[inline(always)]
fn prefetch(_node: *const Node) {
    // SAFETY: any address will do, since nothing is read from it.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch(_node.cast(), std::arch::x86_64::_MM_HINT_T0);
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

    /// Its node, if that is where it was last seen.
    #[inline(always)]
    fn unmoved<'a>(&self, table: Table) -> Option<&'a Node> {
        table.nodes().get(self.node as usize).filter(|node| node.key.bits == self.address && !node.value.is_nil())
    }
}

/// It may also have keys that have been removed since.
pub struct Index {
    pub table: Table,
    /// When this changes, keys have moved between the array and the nodes.
    array_length: usize,
    /// The keys in its nodes that are not objects.
    plain: VecDeque<Raw>,
    objects: Vec<Entry>,
    /// All objects before this place have been removed.
    first: usize,
    /// Added out of order.
    unsorted: Vec<Entry>,
    removed: usize,
    /// The place of the last object that was asked for.
    cursor: usize,
}

impl Index {
    pub fn new(table: Table, serials: &Serials) -> Self {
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
            Self::keep(table);
        }
        let array_length = table.array().len();
        Self {
            table,
            array_length,
            plain: plain.into(),
            objects,
            first: 0,
            unsorted: Vec::new(),
            removed: 0,
            cursor: 0,
        }
    }

    #[inline(always)]
    pub fn is_kept(table: Table) -> bool {
        table.data().absent & IS_KEPT != 0
    }

    #[inline]
    pub fn keep(table: Table) {
        table.data().absent |= IS_KEPT;
    }

    /// For a table that may have gained a number as a key without Luau noting it.
    #[inline]
    pub fn distrust(table: Table) {
        table.data().absent &= !IS_KEPT;
    }

    /// Returns whether the index is still of use.
    pub fn forget_the_dead(&mut self) -> bool {
        self.drop_removed();
        self.plain.retain(|key| !is_unmarked(*key));
        self.objects.retain(|entry| !is_unmarked(entry.key()));
        self.unsorted.retain(|entry| !is_unmarked(entry.key()));
        !is_unmarked(self.table.raw()) && Self::is_kept(self.table)
    }

    /// Returns whether the index is still of use. It is not if nobody has gone through it for long.
    #[inline]
    pub fn add(&mut self, serial: u64, key: Raw, node: usize) -> bool {
        let entry = Entry::new(serial, key, node);
        if self.objects[self.first..].last().is_none_or(|last| last.serial < serial) {
            self.objects.push(entry);
        } else {
            self.unsorted.push(entry);
            // The next step must not go by the cursor.
            self.cursor = usize::MAX;
        }
        self.objects.len() + self.unsorted.len() <= 4 * self.table.nodes().len()
    }

    /// Finds all its objects anew.
    pub fn relocate(&mut self) {
        for entry in &mut self.objects[self.first..] {
            let node = self.table.find_node(entry.key()).and_then(|node| self.table.nodes().element_offset(node));
            entry.node = node.map_or(Entry::REMOVED, |node| node as u32);
        }
        self.drop_removed();
    }

    pub fn bring_up_to_date(&mut self, serials: &Serials) {
        const FEW: usize = 8;
        if !Self::is_kept(self.table) || self.array_length != self.table.array().len() {
            *self = Self::new(self.table, serials);
        }
        if self.unsorted.len() > FEW {
            self.drop_removed();
            self.objects.append(&mut self.unsorted);
            self.objects.sort_by_key(|entry| entry.serial);
            self.objects.dedup_by_key(|entry| entry.serial);
        }
        while let Some(entry) = self.unsorted.pop() {
            self.insert(entry);
        }
    }

    fn insert(&mut self, entry: Entry) {
        self.cursor = usize::MAX;
        let later = &mut self.objects[self.first..];
        match later.binary_search_by_key(&entry.serial, |other| other.serial) {
            Ok(place) => later[place] = entry,
            Err(place) if self.first > 0 && place < later.len() / 2 => {
                self.objects.copy_within(self.first..self.first + place, self.first - 1);
                self.first -= 1;
                self.objects[self.first + place] = entry;
            }
            Err(place) => self.objects.insert(self.first + place, entry),
        }
    }

    fn drop_removed(&mut self) {
        self.objects.drain(..std::mem::take(&mut self.first));
        self.objects.retain(|entry| entry.node != Entry::REMOVED);
        self.removed = 0;
    }

    pub fn next_plain(&mut self, after: Raw) -> Option<(Raw, Raw)> {
        while self.plain.pop_front_if(|key| *key != after && self.table.get(*key).is_nil()).is_some() {}
        let first =
            if after.is_nil() { 0 } else { self.plain.partition_point(|key| compare_plain(*key, after).is_le()) };
        self.plain.range(first..).map(|key| (*key, self.table.get(*key))).find(|(_, value)| !value.is_nil())
    }

    /// As `next_object`, where `after` is the object that was asked for last and the next is where it was. Else None.
    /// `limit` is only the lower half of that number.
    #[inline(always)]
    pub fn step<'a>(&mut self, after: Table, limit: u32) -> Option<(Raw, &'a Node)> {
        let [last, next, ..] = self.objects.get(self.cursor..)? else { return None };
        let is_too_new = (next.serial as u32).wrapping_sub(limit) as i32 > 0;
        if last.address != after.raw().bits || is_too_new || !Self::is_kept(self.table) {
            return None;
        }
        let node = next.unmoved(self.table)?;
        let key = next.key();
        self.cursor += 1;
        self.look_ahead();
        Some((key, node))
    }

    /// Has the processor fetch what the next steps and their loop's body will read. Objects in this order lie all over
    /// the memory.
    #[inline(always)]
    fn look_ahead(&self) {
        let Some([.., near, _, _, _, far]) = self.objects.get(self.cursor..self.cursor + 8) else { return };
        prefetch(self.table.data().nodes.wrapping_add(far.node as usize));
        prefetch(far.key().pointer::<Node>().wrapping_add(1));
        if let Some(fields) = near.key().table().map(|object| object.data().nodes) {
            prefetch(fields);
            prefetch(fields.wrapping_add(2));
        }
    }

    pub fn next_object<'a>(&mut self, after: u64, limit: u64) -> Option<&'a Node> {
        let is_next_step = self.objects.get(self.cursor).is_some_and(|last| last.serial == after);
        let start = if is_next_step { self.cursor + 1 } else { self.place_after(after) };
        for (place, entry) in self.objects.iter_mut().enumerate().skip(start) {
            if entry.serial > limit {
                break;
            }
            if entry.node == Entry::REMOVED {
                continue;
            }
            let moved = || self.table.find_node(entry.key()).filter(|node| !node.value.is_nil()).map(|node| &*node);
            if let Some(node) = entry.unmoved(self.table).or_else(moved) {
                entry.node = self.table.nodes().element_offset(node).unwrap_or_default() as u32;
                self.cursor = place;
                return Some(node);
            }
            entry.node = Entry::REMOVED;
            self.removed += 1;
        }
        None
    }

    /// The place of the first object whose serial number is above `after`.
    fn place_after(&mut self, after: u64) -> usize {
        if after > 0 {
            return self.first + self.objects[self.first..].partition_point(|entry| entry.serial <= after);
        }
        while self.objects.get(self.first).is_some_and(|entry| entry.node == Entry::REMOVED) {
            self.first += 1;
            self.cursor = usize::MAX;
            self.removed = self.removed.saturating_sub(1);
        }
        // Each one in the middle costs every loop a wrong guess of the processor's.
        if self.removed * 32 > self.objects.len() - self.first || self.first > self.objects.len() / 2 {
            self.drop_removed();
        }
        self.first
    }
}
