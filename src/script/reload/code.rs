//! The old code and the new during a reload, and how the one leads to the other.

use super::diff::LineDiff;
use super::successors::{Successors, Written};
use crate::script::vm::{Chunk, Chunks, Closure, File, Lua, Proto, Raw};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::OnceCell;

pub struct Code<'a> {
    pub lua: Lua,
    chunks: &'a Chunks,
    /// The files that this reload has added or changed.
    edited: Vec<&'a Chunk>,
    /// Words that the edit has replaced with others, as old and new.
    pub renamed_words: Vec<(Raw, Raw)>,
    /// The functions of replaced chunks.
    pub old: FxHashSet<Proto>,
    homes: FxHashMap<Proto, Home<'a>>,
    /// For each replaced chunk.
    successors: Vec<OnceCell<Successors<'a>>>,
}

#[derive(Clone, Copy)]
struct Home<'a> {
    chunk: &'a Chunk,
    /// As it is now.
    file: Option<&'a File>,
    /// Among the replaced chunks.
    place: Option<usize>,
}

impl<'a> Code<'a> {
    pub fn new(lua: Lua, chunks: &'a Chunks) -> Self {
        let mut edited = Vec::new();
        let mut renamed_words = Vec::new();
        for (name, before) in &chunks.reloaded {
            let Some(now) = chunks.files.get(name) else { continue };
            if before.as_ref().is_some_and(|before| before.chunk.main() == now.chunk.main()) {
                continue;
            }
            edited.push(&now.chunk);
            if let Some(before) = before {
                let renamed = LineDiff::new(before.chunk.compiled.text(), now.chunk.compiled.text()).renamed_words();
                renamed_words.extend(renamed.into_iter().map(|(old, new)| (lua.string(old), lua.string(new))));
            }
        }
        let mut seen = FxHashSet::default();
        renamed_words.retain(|pair| seen.insert(*pair));

        let current = chunks.files.values().map(|file| Home { chunk: &file.chunk, file: Some(file), place: None });
        let replaced = chunks.replaced.iter().enumerate().map(|(place, chunk)| Home {
            chunk,
            file: chunks.files.get(chunk.main().chunk()),
            place: Some(place),
        });
        let homes = current.chain(replaced).flat_map(|home| home.chunk.protos.iter().map(move |proto| (*proto, home)));
        Self {
            lua,
            chunks,
            edited,
            renamed_words,
            old: chunks.replaced.iter().flat_map(|chunk| chunk.protos.iter().copied()).collect(),
            homes: homes.collect(),
            successors: chunks.replaced.iter().map(|_| OnceCell::new()).collect(),
        }
    }

    /// Whether a name in old code is this one in the new.
    pub fn is_same_name(&self, old: Raw, new: Raw) -> bool {
        old == new || self.renamed_words.contains(&(old, new))
    }

    pub fn chunk_of(&self, proto: Proto) -> Option<&'a Chunk> {
        Some(self.homes.get(&proto)?.chunk)
    }

    /// Whether this reload has changed or removed the file that a function is from.
    pub fn is_newly_old(&self, proto: Proto) -> bool {
        let was_loaded = self.chunks.reloaded.get(proto.chunk()).is_some_and(Option::is_some);
        let is_edited = |file: &File| self.edited.iter().any(|edited| std::ptr::eq(*edited, &file.chunk));
        was_loaded && self.chunks.files.get(proto.chunk()).is_none_or(is_edited)
    }

    pub fn successor(&self, old: Proto) -> Option<Written<'a>> {
        Written::of(self.chunk_of(old)?, old)?;
        self.successor_by_id(old, old.id())
    }

    /// What a function has become, which is itself if its file has not changed.
    pub fn current(&self, proto: Proto) -> Option<Proto> {
        if self.old.contains(&proto) { self.successor(proto)?.proto() } else { Some(proto) }
    }

    /// Of another function in the chunk of `old`.
    pub fn successor_by_id(&self, old: Proto, id: usize) -> Option<Written<'a>> {
        let home = self.homes.get(&old)?;
        let find = || Successors::find(home.chunk, home.file.map(|file| &file.chunk), &self.edited);
        self.successors[home.place?].get_or_init(find).of(id)
    }

    /// The line in the file as it now is that a line of old code has become, or the nearest to it.
    pub fn line_now(&self, old: Proto, line: u32) -> u32 {
        let hunk = self.homes.get(&old).and_then(|home| {
            LineDiff::new(home.chunk.compiled.text(), home.file?.chunk.compiled.text())
                .hunk_at(line.checked_sub(1)? as usize)
        });
        hunk.map_or(line, |hunk| (hunk.new.start + (line as usize - hunk.old.start).min(hunk.new.len().max(1))) as u32)
    }

    /// The value or the cell that a function's file now has for one of that function's file-level locals.
    pub fn variable(&self, proto: Proto, place: usize) -> Option<Raw> {
        let home = self.homes.get(&proto)?;
        if home.place.is_none() {
            return home.file?.keepers.get(place).copied()??.upvalues().first().copied();
        }
        home.file?.variable(&home.chunk.compiled.outline()?.variables[place].key).copied()
    }

    /// Gives a closure the file-level locals as they now are.
    #[inline]
    pub fn refresh(&self, closure: Closure) {
        let proto = closure.proto();
        if closure.is_blank() {
            return;
        }
        for (slot, upvalue) in closure.upvalues().iter_mut().zip(&proto.code().upvalues) {
            let now = upvalue.variable.and_then(|place| self.variable(proto, place));
            if let Some(now) = now.filter(|now| now.is_cell() || !upvalue.is_cell) {
                *slot = now;
            }
        }
    }
}
