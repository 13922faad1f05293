//! Copies of a block of memory, which share what has not changed with the copy before.

use smallvec::SmallVec;
use std::borrow::Cow;
use std::cell::Cell;
use std::rc::Rc;
use xxhash_rust::xxh3::xxh3_64;

/// What is shared has this size. Whole pages would take twice the memory.
const PIECE: usize = 1024;
/// The pieces that have changed within this many bytes are stored together.
const GROUP: usize = 16 * PIECE;
/// Once a snapshot has copied this much, it compresses the rest, which is then as quick as getting the memory for it.
const MOST_PLAIN_BYTES: usize = 8 << 20;

/// It counts itself in the total of its heap's snapshots.
struct Group {
    bytes: Box<[u8]>,
    is_compressed: bool,
    total: Rc<Cell<usize>>,
}

impl Group {
    /// With what the allocator and the references to it add.
    fn size_in_bytes(&self) -> usize {
        self.bytes.len() + GROUP / PIECE * size_of::<Piece>() + 96
    }

    fn plain(&self) -> Cow<'_, [u8]> {
        if !self.is_compressed {
            return Cow::Borrowed(&self.bytes);
        }
        lz4_flex::block::decompress(&self.bytes, GROUP).expect("it was compressed here").into()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.total.update(|total| total - self.size_in_bytes());
    }
}

#[derive(Clone)]
struct Piece {
    hash: u64,
    group: Rc<Group>,
    /// Within that.
    start: usize,
}

/// The copy of one block, by groups.
#[derive(Clone)]
pub struct Pieces(SmallVec<[Rc<[Piece]>; 1]>);

impl Pieces {
    /// Gives each piece with its place in the block.
    pub fn each(&self, mut visit: impl FnMut(usize, &[u8])) {
        let mut at = 0;
        for run in self.0.iter().flat_map(|pieces| pieces.chunk_by(|a, b| Rc::ptr_eq(&a.group, &b.group))) {
            let bytes = run[0].group.plain();
            for piece in run {
                visit(at, &bytes[piece.start..bytes.len().min(piece.start + PIECE)]);
                at += PIECE;
            }
        }
    }
}

/// Makes the copies of one snapshot.
pub struct Copier<'a> {
    total: &'a Rc<Cell<usize>>,
    copied: usize,
}

impl<'a> Copier<'a> {
    pub fn new(total: &'a Rc<Cell<usize>>) -> Self {
        Self { total, copied: 0 }
    }

    /// `before` is an earlier copy of the same block.
    pub fn copy(&mut self, block: &[u8], before: Option<&Pieces>) -> Pieces {
        let groups = block.chunks(GROUP).enumerate();
        Pieces(groups.map(|(place, bytes)| self.copy_group(bytes, before.map(|before| &before.0[place]))).collect())
    }

    fn copy_group(&mut self, bytes: &[u8], before: Option<&Rc<[Piece]>>) -> Rc<[Piece]> {
        let hashes: SmallVec<[u64; GROUP / PIECE]> = bytes.chunks(PIECE).map(xxh3_64).collect();
        let unchanged = |place: usize| before.map(|before| &before[place]).filter(|piece| piece.hash == hashes[place]);
        let changed: SmallVec<[&[u8]; GROUP / PIECE]> = bytes
            .chunks(PIECE)
            .enumerate()
            .filter(|(place, _)| unchanged(*place).is_none())
            .map(|(_, piece)| piece)
            .collect();
        if let Some(before) = before.filter(|_| changed.is_empty()) {
            return before.clone();
        }
        let group = self.store(changed.concat());
        let mut starts = (0..).step_by(PIECE);
        let mut new = |hash| Piece { hash, group: group.clone(), start: starts.next().unwrap_or_default() };
        hashes.iter().enumerate().map(|(place, hash)| unchanged(place).cloned().unwrap_or_else(|| new(*hash))).collect()
    }

    fn store(&mut self, bytes: Vec<u8>) -> Rc<Group> {
        self.copied += bytes.len();
        let is_compressed = self.copied > MOST_PLAIN_BYTES;
        let bytes = if is_compressed { lz4_flex::block::compress(&bytes)[..].into() } else { bytes.into() };
        let group = Group { bytes, is_compressed, total: self.total.clone() };
        self.total.update(|total| total + group.size_in_bytes());
        group.into()
    }
}
