//! The order of a small set of tables, kept in the spare bits of its keys: each has the place of its own node, and of the
//! next. It lasts until a key is added, and only saves time.

use super::index::Index;
use super::layout::{Node, tag};
use super::order::FEW_NODES;
use super::{Raw, Table};
use smallvec::SmallVec;

/// In the place of a node.
const END: u8 = u8::MAX;
/// The node was empty when the chain was made.
const UNCHAINED: u8 = END - 1;

/// The bytes of a key's spare bits.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Link {
    own: u8,
    next: u8,
    /// In the first node only.
    first: u8,
    unused: u8,
}

impl Link {
    #[inline(always)]
    fn of(key: Raw) -> Self {
        bytemuck::cast(key.extra)
    }
}

/// Returns false if the table is not a set of tables.
#[inline(never)]
fn make(table: Table) -> bool {
    let nodes = table.nodes();
    let mut members: SmallVec<[u64; FEW_NODES]> = SmallVec::new();
    for (place, node) in nodes.iter().enumerate() {
        match node.key().table() {
            Some(member) if !node.value.is_nil() => members.push(member.data().serial << u8::BITS | place as u64),
            // These two have no bits to spare.
            _ if !node.value.is_nil() || matches!(node.key().tag, tag::VECTOR | tag::HANDLE) => return false,
            _ => {}
        }
    }
    if nodes.len() == 1 && nodes[0].key().is_nil() {
        return false;
    }
    members.sort_unstable();
    let first = members.first().map_or(END, |member| *member as u8);
    for (place, node) in nodes.iter_mut().enumerate() {
        node.key.extra = bytemuck::cast(Link { own: place as u8, next: UNCHAINED, first, unused: 0 });
    }
    let mut next = END;
    for own in members.iter().rev().map(|member| *member as u8) {
        nodes[usize::from(own)].key.extra = bytemuck::cast(Link { own, next, first, unused: 0 });
        next = own;
    }
    Index::keep(table);
    true
}

/// The node that follows a key, or the first for nil, among those whose serial numbers are at most `limit`. None if the
/// table is not a set of tables, or the key does not lead to its node.
#[inline(always)]
pub fn next<'a>(table: Table, after: Raw, limit: u64) -> Option<Option<&'a Node>> {
    let nodes = table.nodes();
    if after.is_nil() && !table.array().is_empty() || !Index::is_kept(table) && !make(table) {
        return None;
    }
    let mut place = if after.is_nil() {
        Link::of(nodes[0].key).first
    } else {
        let node = nodes.get(usize::from(Link::of(after).own))?;
        let link = Link::of(node.key);
        (node.key.bits == after.bits && node.key().table().is_some() && link.next != UNCHAINED).then_some(link.next)?
    };
    // Luau leaves the bit on a table that it clears, whose links may then go in a circle.
    for _ in 0..nodes.len() {
        let Some(node) = nodes.get(usize::from(place)) else { break };
        if !node.value.is_nil() {
            return Some(Some(node).filter(|node| Table(node.key.pointer()).data().serial <= limit));
        }
        place = Link::of(node.key).next;
    }
    Some(None)
}
