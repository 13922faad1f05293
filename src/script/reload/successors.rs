//! Finds, for each function of a replaced file, the function of the new code that it has become.

use super::diff::{bag_of_words, likeness, words};
use crate::script::outline::Function;
use crate::script::vm::{Chunk, Proto};
use rustc_hash::{FxHashMap, FxHashSet};
use std::hash::Hash;

/// Functions that differ in label and text are paired only if they have this share of their words in common,
const ALIKE: f64 = 0.7;
/// and this much more than either has with any other.
const MARGIN: f64 = 0.05;
/// Past this many comparisons, only labels and whole texts count.
const MOST_COMPARISONS: usize = 10_000;

/// A function in a chunk's outline.
#[derive(Clone, Copy)]
pub struct Written<'a> {
    pub chunk: &'a Chunk,
    pub id: usize,
}

impl<'a> Written<'a> {
    fn all(chunk: &'a Chunk) -> &'a [Function] {
        chunk.compiled.outline().map_or(&[], |outline| &outline.functions)
    }

    /// None if the outline does not agree with Luau.
    pub fn of(chunk: &'a Chunk, proto: Proto) -> Option<Self> {
        let function = Self::all(chunk).get(proto.id())?;
        (function.parent.is_none() || function.line == proto.first_line()).then_some(Self { chunk, id: proto.id() })
    }

    fn main(chunk: &'a Chunk) -> Option<Self> {
        Some(Self { chunk, id: Self::all(chunk).len().checked_sub(1)? })
    }

    pub fn function(self) -> &'a Function {
        &Self::all(self.chunk)[self.id]
    }

    pub fn text(self) -> &'a str {
        &self.chunk.compiled.text()[self.function().body.clone()]
    }

    /// None where the compiler has left it out.
    pub fn proto(self) -> Option<Proto> {
        let place = self.chunk.protos.binary_search_by_key(&self.id, |proto| proto.id()).ok()?;
        Some(self.chunk.protos[place]).filter(|proto| Self::of(self.chunk, *proto).is_some())
    }

    /// All functions of a chunk but the main one and the keepers.
    fn inner(chunk: &'a Chunk) -> impl Iterator<Item = Self> {
        let ids = Self::all(chunk).iter().enumerate().filter(|(_, function)| function.parent.is_some());
        ids.map(move |(id, _)| Self { chunk, id })
    }

    /// They end before it does, and after it begins.
    pub fn children(self) -> Vec<Self> {
        let earlier = Self::all(self.chunk)[..self.id].iter().enumerate().rev();
        let inside = earlier.take_while(|(_, other)| other.parent.is_none_or(|parent| parent <= self.id));
        let mut children: Vec<Self> =
            inside.filter(|(_, other)| other.parent == Some(self.id)).map(|(id, _)| Self { id, ..self }).collect();
        children.reverse();
        children
    }

    fn key(self) -> (*const Chunk, usize) {
        (self.chunk, self.id)
    }

    pub fn spelling(self) -> u64 {
        let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
        for word in words(self.text()) {
            hasher.update(word.as_bytes());
            hasher.update(b" ");
        }
        hasher.digest()
    }
}

/// Functions that are being paired.
struct Pool<'a> {
    old: Vec<Written<'a>>,
    new: Vec<Written<'a>>,
    pairs: Vec<(Written<'a>, Written<'a>)>,
}

impl<'a> Pool<'a> {
    fn take(&mut self, places: Vec<(usize, usize)>) {
        self.pairs.extend(places.iter().map(|(old, new)| (self.old[*old], self.new[*new])));
        let (olds, news): (FxHashSet<usize>, FxHashSet<usize>) = places.into_iter().unzip();
        for (list, taken) in [(&mut self.old, olds), (&mut self.new, news)] {
            *list =
                list.iter().enumerate().filter(|(place, _)| !taken.contains(place)).map(|(_, left)| *left).collect();
        }
    }

    /// Pairs, in their order, those that have the same trait, if `is_clear` for how many old and new ones have it.
    fn pair_by<T: Hash + Eq>(&mut self, trait_of: impl Fn(Written<'a>) -> T, is_clear: impl Fn(usize, usize) -> bool) {
        if self.old.is_empty() {
            return;
        }
        let mut groups: FxHashMap<T, [Vec<usize>; 2]> = FxHashMap::default();
        for (side, list) in [&self.old, &self.new].into_iter().enumerate() {
            for (place, function) in list.iter().enumerate() {
                groups.entry(trait_of(*function)).or_default()[side].push(place);
            }
        }
        let clear = groups.into_values().filter(|[old, new]| is_clear(old.len(), new.len()));
        let mut places: Vec<_> = clear.flat_map(|[old, new]| old.into_iter().zip(new)).collect();
        places.sort_unstable();
        self.take(places);
    }

    /// Pairs those that are more like each other than either is like any other.
    fn pair_by_likeness(&mut self) {
        if self.old.len() * self.new.len() > MOST_COMPARISONS || self.old.is_empty() {
            return;
        }
        let bags = |list: &[Written<'a>]| list.iter().map(|function| bag_of_words(function.text())).collect::<Vec<_>>();
        let (old_bags, new_bags) = (bags(&self.old), bags(&self.new));
        let score = |old: usize, new: usize| {
            let has_same_label = self.old[old].function().label == self.new[new].function().label;
            likeness(&old_bags[old], &new_bags[new]) + if has_same_label { 0.2 } else { 0.0 }
        };
        let scores: Vec<Vec<f64>> =
            (0..self.old.len()).map(|old| (0..self.new.len()).map(|new| score(old, new)).collect()).collect();
        let mut places = Vec::new();
        for (old, row) in scores.iter().enumerate() {
            let Some((new, best)) = row.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1)) else { continue };
            let rivals = row.iter().chain(scores.iter().map(|row| &row[new])).filter(|other| **other > best - MARGIN);
            // It is in its own row and in its own column.
            if *best >= ALIKE && rivals.count() == 2 {
                places.push((old, new));
            }
        }
        self.take(places);
    }
}

/// For the functions of one replaced chunk.
#[derive(Default)]
pub struct Successors<'a> {
    by_id: FxHashMap<usize, Written<'a>>,
    taken: FxHashSet<(*const Chunk, usize)>,
}

impl<'a> Successors<'a> {
    /// `current` is the same file now, and `edited` are all files that have just changed, to which code may have moved.
    pub fn find(old: &'a Chunk, current: Option<&'a Chunk>, edited: &[&'a Chunk]) -> Self {
        let mut found = Self::default();
        found.add(Written::main(old).zip(current.and_then(Written::main)).into_iter().collect());

        let is_other = |chunk: &&Chunk| current.is_none_or(|current| !std::ptr::eq(*chunk, current));
        let chunks = current.into_iter().chain(edited.iter().copied().filter(is_other));
        let mut pool = Pool {
            old: Written::inner(old).filter(|function| !found.by_id.contains_key(&function.id)).collect(),
            new: chunks.flat_map(Written::inner).filter(|function| !found.taken.contains(&function.key())).collect(),
            pairs: Vec::new(),
        };
        let is_unique = |old, new| (old, new) == (1, 1);
        pool.pair_by(|function| (&function.function().label, function.spelling()), is_unique);
        pool.pair_by(Written::spelling, is_unique);
        pool.pair_by_likeness();
        found.add(pool.pairs);
        found
    }

    /// Takes these pairs, and pairs the functions within them.
    fn add(&mut self, mut pairs: Vec<(Written<'a>, Written<'a>)>) {
        // The outermost functions end last, and have the first say on those within them.
        pairs.sort_by_key(|(old, _)| old.id);
        while let Some((old, new)) = pairs.pop() {
            if self.by_id.contains_key(&old.id) || !self.taken.insert(new.key()) {
                continue;
            }
            self.by_id.insert(old.id, new);
            let mut pool = Pool { old: old.children(), new: new.children(), pairs: Vec::new() };
            let label = |function: Written<'a>| &function.function().label;
            pool.pair_by(|function| (label(function), function.text()), |_, _| true);
            pool.pair_by(Written::spelling, |old, new| (old, new) == (1, 1));
            pool.pair_by(label, |old, new| (old, new) == (1, 1));
            pool.pair_by_likeness();
            pool.pair_by(label, |old, new| old == new);
            pairs.append(&mut pool.pairs);
        }
    }

    pub fn of(&self, id: usize) -> Option<Written<'a>> {
        self.by_id.get(&id).copied()
    }
}
