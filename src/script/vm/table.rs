//! Tables, read in place. `raw.rs` says why the blocks here are sound.

use super::Raw;
use super::layout::{Node, TableData, Text, mark, tag};

/// Of the last field of a node's key.
const TAG_BITS: u32 = 4;
const TAG_MASK: u32 = (1 << TAG_BITS) - 1;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Table(pub(super) *mut TableData);

impl Node {
    #[inline]
    pub fn key(&self) -> Raw {
        Raw { tag: self.key.tag & TAG_MASK, ..self.key }
    }

    #[inline]
    pub fn entry(&self) -> Option<(Raw, Raw)> {
        (!self.value.is_nil()).then(|| (self.key(), self.value))
    }

    /// The next in its chain.
    #[inline(always)]
    pub fn next(&mut self) -> Option<*mut Self> {
        let offset = self.key.tag as i32 >> TAG_BITS;
        (offset != 0).then(|| std::ptr::from_mut(self).wrapping_offset(offset as isize))
    }

    #[inline]
    pub fn link_to(&mut self, next: Option<*mut Self>) {
        let offset = next.map_or(0, |next| unsafe { next.offset_from(self) });
        self.key.tag = self.key.tag & TAG_MASK | (offset as u32) << TAG_BITS;
    }

    #[inline]
    pub fn set_key(&mut self, key: Raw) {
        self.key = Raw { tag: self.key.tag & !TAG_MASK | key.tag, ..key };
    }

    /// Empties it and lets go of its key, as Luau's collector does.
    pub fn remove(&mut self) {
        self.value.tag = tag::NIL;
        if self.key().is_in_heap() {
            self.key.tag = self.key.tag & !TAG_MASK | tag::DEAD_KEY;
        }
    }
}

/// Luau's hash of a key.
#[inline(always)]
fn hash(key: Raw) -> u32 {
    let low = key.bits as u32;
    let high = (key.bits >> 32) as u32;
    match key.tag {
        tag::STRING => unsafe { (*key.pointer::<Text>()).hash },
        tag::BOOLEAN => low,
        tag::NUMBER => {
            const FACTOR: u32 = 0x5bd1_e995;
            let high = high & 0x7fff_ffff;
            let low = (low ^ high >> 18).wrapping_mul(FACTOR);
            let high = (high ^ low >> 22).wrapping_mul(FACTOR);
            let low = (low ^ high >> 17).wrapping_mul(FACTOR);
            (high ^ low >> 19).wrapping_mul(FACTOR)
        }
        tag::VECTOR => {
            let mix = |bits: u32, factor: u32| {
                let bits = if bits == (-0.0f32).to_bits() { 0 } else { bits };
                (bits ^ bits >> 17).wrapping_mul(factor)
            };
            mix(low, 73_856_093) ^ mix(high, 19_349_663) ^ mix(key.extra, 83_492_791)
        }
        _ => {
            let mixed = (low ^ low >> 16).wrapping_mul(0x85eb_ca6b);
            let mixed = (mixed ^ mixed >> 13).wrapping_mul(0xc2b2_ae35);
            mixed ^ mixed >> 16
        }
    }
}

impl Table {
    #[inline]
    pub(super) fn data<'a>(self) -> &'a mut TableData {
        unsafe { &mut *self.0 }
    }

    #[inline]
    pub fn raw(self) -> Raw {
        Raw::pointing(tag::TABLE, self.0)
    }

    /// The part for the keys from 1 up. It is good until a key is added.
    #[inline]
    pub(super) fn array<'a>(self) -> &'a mut [Raw] {
        match self.data().items {
            0 => &mut [],
            count => unsafe { std::slice::from_raw_parts_mut(self.data().array, count as usize) },
        }
    }

    /// The part for all other keys. It is good until a key is added. Tables without one share a single empty node, which
    /// must not be written.
    #[inline]
    pub(super) fn nodes<'a>(self) -> &'a mut [Node] {
        unsafe { std::slice::from_raw_parts_mut(self.data().nodes, 1 << self.data().log_of_nodes) }
    }

    #[inline]
    pub fn is_frozen(self) -> bool {
        self.data().frozen != 0
    }

    /// Whether its layout follows addresses, so that it must be gone through in an order of our own.
    #[inline]
    pub fn is_ordered(self) -> bool {
        self.raw().marks() & mark::ORDERED != 0
    }

    /// The node that has this key, whether or not its value is nil.
    #[inline(always)]
    pub(super) fn find_node<'a>(self, key: Raw) -> Option<&'a mut Node> {
        if key.is_in_heap() || key.tag == tag::HANDLE {
            self.search(key, |other| other.bits == key.bits && other.tag == key.tag)
        } else if let Some(number) = key.number() {
            self.search(key, |other| other.number() == Some(number))
        } else {
            self.search(key, |other| other == key)
        }
    }

    /// Where the chain for a key begins.
    #[inline(always)]
    pub(super) fn main_node(self, key: Raw) -> *mut Node {
        unsafe { self.data().nodes.add(hash(key) as usize & ((1 << self.data().log_of_nodes) - 1)) }
    }

    #[inline(always)]
    fn search<'a>(self, key: Raw, is_key: impl Fn(Raw) -> bool) -> Option<&'a mut Node> {
        let mut node = unsafe { &mut *self.main_node(key) };
        while !is_key(node.key()) {
            node = unsafe { &mut *node.next()? };
        }
        Some(node)
    }

    /// Where the value of a key is, unless that is nil.
    #[inline(always)]
    pub(super) fn slot<'a>(self, key: Raw) -> Option<&'a mut Raw> {
        let place = key.number().and_then(|number| {
            // The cast gives some other number for one that is out of range.
            let index = number as i32;
            (f64::from(index) == number).then_some((index as usize).wrapping_sub(1))
        });
        let slot = match place.and_then(|place| self.array().get_mut(place)) {
            Some(item) => item,
            None => &mut self.find_node(key)?.value,
        };
        (!slot.is_nil()).then_some(slot)
    }

    /// As `rawget`.
    #[inline(always)]
    pub fn get(self, key: Raw) -> Raw {
        self.slot(key).map_or(Raw::NIL, |slot| *slot)
    }

    /// The value of a name in a metatable. `absence` is its bit in `TableData::absent`.
    #[inline]
    pub(super) fn metamethod(self, name: Raw, absence: u8) -> Raw {
        if self.data().absent & absence != 0 {
            return Raw::NIL;
        }
        let value = self.get(name);
        if value.is_nil() {
            self.data().absent |= absence;
        }
        value
    }

    /// The values from 1 up to the first nil.
    pub fn list<'a>(self) -> &'a [Raw] {
        let array = self.array();
        &array[..array.iter().position(|item| item.is_nil()).unwrap_or(array.len())]
    }

    /// How many entries it has room for.
    #[inline]
    pub fn capacity(self) -> usize {
        self.array().len() + self.nodes().len()
    }

    /// The key and value at a place under `capacity`, unless it is empty.
    #[inline]
    pub fn entry(self, place: usize) -> Option<(Raw, Raw)> {
        match self.array().get(place) {
            Some(item) => (!item.is_nil()).then(|| (Raw::from_number((place + 1) as f64), *item)),
            None => self.nodes().get(place - self.array().len())?.entry(),
        }
    }

    /// In the order of its layout.
    #[inline]
    pub fn entries(self) -> impl Iterator<Item = (Raw, Raw)> {
        (0..self.capacity()).filter_map(move |place| self.entry(place))
    }

    /// Gives each key and value. `visit` may return a new value, unless the table is frozen, when Luau may keep a copy.
    /// It must not add keys.
    #[inline(always)]
    pub fn each(self, mut visit: impl FnMut(Raw, Raw) -> Option<Raw>) {
        for (place, item) in self.array().iter_mut().enumerate() {
            if !item.is_nil()
                && let Some(new) = visit(Raw::from_number((place + 1) as f64), *item)
            {
                *item = new;
            }
        }
        for node in self.nodes() {
            if !node.value.is_nil()
                && let Some(new) = visit(node.key(), node.value)
            {
                node.value = new;
            }
        }
    }
}
