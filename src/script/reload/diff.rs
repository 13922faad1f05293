//! What an edit did to a text.

use rustc_hash::FxHashMap;
use similar::{Algorithm, DiffOp, DiffTag};
use std::hash::Hash;
use std::ops::Range;

/// Comparing takes time by the square of what differs, so past this many items all of it counts as replaced.
const MOST_DIFFERING: usize = 2_000;

/// Names and numbers, and each other mark by itself, without white space.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let first = rest.chars().next()?;
        let length = if is_letter(first) {
            rest.find(|letter| !is_letter(letter)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        let (word, after) = rest.split_at(length);
        rest = after;
        Some(word)
    })
}

fn compare<T: Hash + Ord>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    let (old_len, new_len) = (old.len() - head - tail, new.len() - head - tail);
    if old_len.min(new_len) <= MOST_DIFFERING {
        return similar::capture_diff_slices(Algorithm::Myers, old, new);
    }
    vec![
        DiffOp::Equal { old_index: 0, new_index: 0, len: head },
        DiffOp::Replace { old_index: head, old_len, new_index: head, new_len },
        DiffOp::Equal { old_index: head + old_len, new_index: head + new_len, len: tail },
    ]
}

/// Of two texts, line by line, whatever their indentation. Lines count from 0.
pub struct LineDiff<'a> {
    old: Vec<&'a str>,
    new: Vec<&'a str>,
    changes: Vec<DiffOp>,
}

/// Lines of an old text, and what became of them.
pub struct Hunk {
    pub old: Range<usize>,
    pub new: Range<usize>,
    pub is_unchanged: bool,
}

impl<'a> LineDiff<'a> {
    pub fn new(old: &'a str, new: &'a str) -> Self {
        let lines = |text: &'a str| text.lines().map(str::trim).collect::<Vec<_>>();
        let (old, new) = (lines(old), lines(new));
        Self { changes: compare(&old, &new), old, new }
    }

    /// An unchanged line is a hunk by itself.
    pub fn hunk_at(&self, old_line: usize) -> Option<Hunk> {
        let change = self.changes.iter().find(|change| change.old_range().contains(&old_line))?;
        let (tag, old, new) = change.as_tag_tuple();
        if tag != DiffTag::Equal {
            return Some(Hunk { old, new, is_unchanged: false });
        }
        let new_line = new.start + old_line - old.start;
        Some(Hunk { old: old_line..old_line + 1, new: new_line..new_line + 1, is_unchanged: true })
    }

    /// The names that the edit put in the place of others, as old and new, where it always did so alike.
    pub fn renamed_words(&self) -> Vec<(&'a str, &'a str)> {
        let is_name = |word: &str| word.starts_with(|letter: char| letter.is_alphabetic() || letter == '_');
        let mut pairs = Vec::new();
        for change in self.changes.iter().filter(|change| change.tag() == DiffTag::Replace) {
            let words_of = |lines: &[&'a str]| lines.iter().flat_map(|line| words(line)).collect::<Vec<_>>();
            let (old, new) = (words_of(&self.old[change.old_range()]), words_of(&self.new[change.new_range()]));
            for (_, from, to) in compare(&old, &new).iter().map(DiffOp::as_tag_tuple) {
                if from.len() == to.len() {
                    let replaced = old[from].iter().copied().zip(new[to].iter().copied());
                    pairs.extend(replaced.filter(|(old, new)| old != new && is_name(old) && is_name(new)));
                }
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        let mut uses: FxHashMap<(bool, &str), usize> = FxHashMap::default();
        for (old, new) in &pairs {
            *uses.entry((false, old)).or_default() += 1;
            *uses.entry((true, new)).or_default() += 1;
        }
        pairs.retain(|(old, new)| uses[&(false, *old)] == 1 && uses[&(true, *new)] == 1);
        pairs
    }
}

/// The words of a text, in an order for `likeness`.
pub fn bag_of_words(text: &str) -> Vec<&str> {
    let mut bag: Vec<&str> = words(text).collect();
    bag.sort_unstable();
    bag
}

/// The share of their words that two texts have in common, from 0 to 1.
pub fn likeness(a: &[&str], b: &[&str]) -> f64 {
    let mut shared = 0;
    let mut others = b.iter().peekable();
    for word in a {
        while others.next_if(|other| *other < word).is_some() {}
        shared += usize::from(others.next_if(|other| *other == word).is_some());
    }
    (2 * shared + 1) as f64 / (a.len() + b.len() + 1) as f64
}
