//! The memory of one Luau state, which can be copied out and put back byte for byte.
//!
//! Luau asks for pages and large objects only, so a state is a few hundred blocks. A snapshot keeps each block's
//! address reserved, and so restoring it needs no pointer to change.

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

/// Snapshots share what has not changed in pieces of this size. Whole pages would take twice the memory.
const PIECE: usize = 1024;

/// It counts itself in the total of its heap's snapshots.
struct Piece {
    bytes: Box<[u8]>,
    total: Rc<Cell<usize>>,
}

impl Piece {
    fn new(bytes: &[u8], total: &Rc<Cell<usize>>) -> Rc<Self> {
        let piece = Self { bytes: bytes.into(), total: total.clone() };
        total.update(|total| total + piece.weight());
        piece.into()
    }

    /// With what the allocator and the references to it add.
    fn weight(&self) -> usize {
        self.bytes.len() + 96
    }
}

impl Drop for Piece {
    fn drop(&mut self) {
        self.total.update(|total| total - self.weight());
    }
}

#[derive(Default)]
pub struct Heap {
    live: FxHashMap<*mut u8, Rc<Block>>,
    used: usize,
    in_snapshots: Rc<Cell<usize>>,
}

type Copied = Rc<[Rc<Piece>]>;

#[derive(Default)]
pub struct HeapSnapshot {
    blocks: FxHashMap<*mut u8, (Rc<Block>, Copied)>,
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
        let new = if size == 0 { None } else { Block::new(size) };
        if size > 0 && new.is_none() {
            return std::ptr::null_mut();
        }
        if let Some(old) = self.live.remove(&old) {
            self.used -= old.layout.size();
            new.iter().for_each(|new| new.overwrite(0, old.bytes()));
        }
        new.map_or(std::ptr::null_mut(), |new| {
            let start = new.start.as_ptr();
            self.used += size;
            self.live.insert(start, Rc::new(new));
            start
        })
    }

    /// Shares the pieces that have not changed since `earlier`.
    pub fn snapshot(&self, earlier: Option<&HeapSnapshot>) -> HeapSnapshot {
        let blocks = self.live.iter().map(|(&start, block)| {
            let before = earlier.and_then(|earlier| earlier.blocks.get(&start)).map(|(_, pieces)| pieces);
            let pieces = block.bytes().chunks(PIECE).enumerate().map(|(place, bytes)| {
                let unchanged = before.map(|pieces| &pieces[place]).filter(|piece| *piece.bytes == *bytes);
                unchanged.cloned().unwrap_or_else(|| Piece::new(bytes, &self.in_snapshots))
            });
            let pieces: Copied = pieces.collect();
            let unchanged = before.filter(|before| before.iter().zip(&*pieces).all(|(a, b)| Rc::ptr_eq(a, b)));
            (start, (block.clone(), unchanged.cloned().unwrap_or(pieces)))
        });
        HeapSnapshot { blocks: blocks.collect() }
    }

    pub fn restore(&mut self, snapshot: &HeapSnapshot) {
        self.live.clear();
        self.used = 0;
        for (&start, (block, pieces)) in &snapshot.blocks {
            pieces.iter().enumerate().for_each(|(place, piece)| block.overwrite(place * PIECE, &piece.bytes));
            self.used += block.layout.size();
            self.live.insert(start, block.clone());
        }
    }
}
