//! The memory of one Luau state, which can be copied out and put back byte for byte.
//!
//! Luau asks for pages and large objects only, so a state is a few hundred blocks. A snapshot keeps each block's
//! address reserved, and so restoring it needs no pointer to change.

use rustc_hash::FxHashMap;
use std::alloc::{Layout, alloc_zeroed, dealloc};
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

    fn overwrite(&self, bytes: &[u8]) {
        let count = bytes.len().min(self.layout.size());
        // SAFETY: `count` fits both, and `bytes` is never this block.
        unsafe { self.start.as_ptr().copy_from_nonoverlapping(bytes.as_ptr(), count) }
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        // SAFETY: allocated in `new` with this layout.
        unsafe { dealloc(self.start.as_ptr(), self.layout) }
    }
}

#[derive(Default)]
pub struct Heap {
    live: FxHashMap<*mut u8, Rc<Block>>,
    used: usize,
}

#[derive(Default)]
pub struct HeapSnapshot {
    blocks: FxHashMap<*mut u8, (Rc<Block>, Rc<[u8]>)>,
}

impl HeapSnapshot {
    /// Its share of the memory that snapshots hold.
    pub fn weight(&self) -> usize {
        self.blocks.values().map(|(_, copy)| copy.len() / Rc::strong_count(copy)).sum()
    }
}

impl Heap {
    pub fn used(&self) -> usize {
        self.used
    }

    /// `realloc`, where a size of 0 frees and null means that there is no memory.
    pub fn resize(&mut self, old: *mut u8, size: usize) -> *mut u8 {
        let new = if size == 0 { None } else { Block::new(size) };
        if size > 0 && new.is_none() {
            return std::ptr::null_mut();
        }
        if let Some(old) = self.live.remove(&old) {
            self.used -= old.layout.size();
            new.iter().for_each(|new| new.overwrite(old.bytes()));
        }
        new.map_or(std::ptr::null_mut(), |new| {
            let start = new.start.as_ptr();
            self.used += size;
            self.live.insert(start, Rc::new(new));
            start
        })
    }

    /// Shares the copies of blocks that have not changed since `earlier`.
    pub fn snapshot(&self, earlier: Option<&HeapSnapshot>) -> HeapSnapshot {
        let blocks = self.live.iter().map(|(&start, block)| {
            let unchanged = earlier.and_then(|e| e.blocks.get(&start)).filter(|(_, copy)| **copy == *block.bytes());
            (start, (block.clone(), unchanged.map_or_else(|| block.bytes().into(), |(_, copy)| copy.clone())))
        });
        HeapSnapshot { blocks: blocks.collect() }
    }

    pub fn restore(&mut self, snapshot: &HeapSnapshot) {
        self.live.clear();
        self.used = 0;
        for (&start, (block, copy)) in &snapshot.blocks {
            block.overwrite(copy);
            self.used += copy.len();
            self.live.insert(start, block.clone());
        }
    }
}
