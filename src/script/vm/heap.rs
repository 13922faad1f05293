//! The memory of one Luau state, which can be copied out and put back byte for byte.
//!
//! Luau asks for pages and large objects only, so a state is a few hundred blocks. A snapshot keeps each block's
//! address reserved, and so restoring it needs no pointer to change.

use super::pieces::{Copier, Pieces};
use rustc_hash::FxHashMap;
use std::alloc::{Layout, alloc_zeroed, dealloc};
use std::cell::Cell;
use std::ptr::NonNull;
use std::rc::Rc;

struct Block {
    start: NonNull<u8>,
    layout: Layout,
}

impl Block {
    fn new(size: usize) -> Option<Self> {
        let layout = Layout::from_size_align(size, 16).ok()?;
        // SAFETY: `resize` never asks for zero bytes. Zeroing makes every byte fit to be read as a `u8`.
        Some(Self { start: NonNull::new(unsafe { alloc_zeroed(layout) })?, layout })
    }

    fn bytes(&self) -> &[u8] {
        // SAFETY: the block is allocated and initialised, and Luau does not run while the slice lives.
        unsafe { std::slice::from_raw_parts(self.start.as_ptr(), self.layout.size()) }
    }

    fn overwrite(&self, at: usize, bytes: &[u8]) {
        let count = bytes.len().min(self.layout.size() - at);
        // SAFETY: `count` bytes fit both, and `bytes` is never this block.
        unsafe { self.start.as_ptr().add(at).copy_from_nonoverlapping(bytes.as_ptr(), count) }
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        // SAFETY: allocated in `new` with this layout.
        unsafe { dealloc(self.start.as_ptr(), self.layout) }
    }
}

/// Blocks that Luau has freed and no snapshot holds, by size. Scripts that make garbage ask for the same few sizes again
/// and again, and the latest block is likely to be in the processor's cache.
#[derive(Default)]
struct Spare {
    blocks: FxHashMap<usize, Vec<Rc<Block>>>,
    bytes: usize,
}

impl Spare {
    const MOST_BYTES: usize = 4 << 20;

    /// Rounded up by at most an eighth, so that there are few sizes.
    fn size_for(size: usize) -> usize {
        if size > Self::MOST_BYTES { size } else { size.next_multiple_of(1 << size.ilog2().saturating_sub(3)) }
    }

    fn take(&mut self, size: usize) -> Option<Rc<Block>> {
        let block = self.blocks.get_mut(&size)?.pop()?;
        self.bytes -= size;
        Some(block)
    }

    fn add(&mut self, block: Rc<Block>) {
        let size = block.layout.size();
        if Rc::strong_count(&block) > 1 || size > Self::MOST_BYTES / 4 {
            return;
        }
        if self.bytes + size > Self::MOST_BYTES {
            // Sizes that are no longer asked for must not fill it for good.
            self.blocks.retain(|other, _| *other == size);
            self.bytes = self.blocks.get(&size).map_or(0, |blocks| blocks.len() * size);
        }
        if self.bytes + size <= Self::MOST_BYTES {
            self.bytes += size;
            self.blocks.entry(size).or_default().push(block);
        }
    }
}

#[derive(Default)]
pub struct Heap {
    live: FxHashMap<*mut u8, Rc<Block>>,
    spare: Spare,
    used: usize,
    in_snapshots: Rc<Cell<usize>>,
}

#[derive(Default)]
pub struct HeapSnapshot {
    blocks: FxHashMap<*mut u8, (Rc<Block>, Pieces)>,
}

impl Heap {
    pub fn used(&self) -> usize {
        self.used
    }

    /// The bytes that all its snapshots hold together.
    pub fn in_snapshots(&self) -> usize {
        self.in_snapshots.get()
    }

    /// `realloc`, where a size of 0 frees and null means that there is no memory.
    pub fn resize(&mut self, old: *mut u8, size: usize) -> *mut u8 {
        let mut start = std::ptr::null_mut();
        if size > 0 {
            let size = Spare::size_for(size);
            let Some(new) = self.spare.take(size).or_else(|| Block::new(size).map(Rc::new)) else { return start };
            if let Some(old) = self.live.get(&old) {
                new.overwrite(0, old.bytes());
            }
            start = new.start.as_ptr();
            self.used += size;
            self.live.insert(start, new);
        }
        if let Some(old) = self.live.remove(&old) {
            self.used -= old.layout.size();
            self.spare.add(old);
        }
        start
    }

    /// Shares the pieces that have not changed since `earlier`.
    pub fn snapshot(&self, earlier: Option<&HeapSnapshot>) -> HeapSnapshot {
        let mut copier = Copier::new(&self.in_snapshots);
        let blocks = self.live.iter().map(|(&start, block)| {
            let before = earlier.and_then(|earlier| earlier.blocks.get(&start)).map(|(_, pieces)| pieces);
            (start, (block.clone(), copier.copy(block.bytes(), before)))
        });
        HeapSnapshot { blocks: blocks.collect() }
    }

    pub fn restore(&mut self, snapshot: &HeapSnapshot) {
        self.live.clear();
        self.used = 0;
        for (&start, (block, pieces)) in &snapshot.blocks {
            pieces.each(|at, bytes| block.overwrite(at, bytes));
            self.used += block.layout.size();
            self.live.insert(start, block.clone());
        }
    }
}
