//! Names that scripts give to groups: tags of entities, and collision layers.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub const MAX_TAGS: usize = 65_536;
pub const MAX_NAME: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tag(u32);

#[derive(Clone, Default)]
pub struct Tags {
    ids: FxHashMap<Box<str>, Tag>,
    names: Vec<Box<str>>,
    /// For each tag, the slots that have it.
    members: Vec<Vec<u32>>,
    /// For each slot, its tags and its place in their members, so that removal needs no search.
    worn: Vec<SmallVec<[(Tag, u32); 2]>>,
}

impl Tags {
    pub fn find(&self, name: &str) -> Option<Tag> {
        self.ids.get(name).copied()
    }

    pub fn intern(&mut self, name: &str) -> Result<Tag, String> {
        if let Some(tag) = self.find(name) {
            return Ok(tag);
        }
        if self.names.len() == MAX_TAGS || name.len() > MAX_NAME {
            return Err(format!("past the limit of {MAX_TAGS} different tags of up to {MAX_NAME} bytes"));
        }
        let tag = Tag(self.names.len() as u32);
        self.ids.insert(name.into(), tag);
        self.names.push(name.into());
        self.members.push(Vec::new());
        Ok(tag)
    }

    pub fn members(&self, name: &str) -> &[u32] {
        self.find(name).map_or(&[], |tag| &self.members[tag.0 as usize])
    }

    pub fn of(&self, slot: usize) -> impl Iterator<Item = &str> {
        self.worn.get(slot).into_iter().flatten().map(|(tag, _)| &*self.names[tag.0 as usize])
    }

    pub fn has(&self, slot: usize, tag: Tag) -> bool {
        self.worn.get(slot).is_some_and(|worn| worn.iter().any(|(other, _)| *other == tag))
    }

    pub fn add(&mut self, slot: usize, tag: Tag) -> Result<(), String> {
        const MAX_WORN: usize = 32;
        if self.has(slot, tag) {
            return Ok(());
        }
        self.worn.resize_with(self.worn.len().max(slot + 1), SmallVec::new);
        if self.worn[slot].len() == MAX_WORN {
            return Err(format!("past the limit of {MAX_WORN} tags on one entity"));
        }
        let members = &mut self.members[tag.0 as usize];
        self.worn[slot].push((tag, members.len() as u32));
        members.push(slot as u32);
        Ok(())
    }

    pub fn remove(&mut self, slot: usize, tag: Tag) {
        let Some(worn) = self.worn.get_mut(slot) else { return };
        let Some(index) = worn.iter().position(|(other, _)| *other == tag) else { return };
        let (_, place) = worn.remove(index);
        let members = &mut self.members[tag.0 as usize];
        members.swap_remove(place as usize);
        if let Some(&moved) = members.get(place as usize) {
            self.worn[moved as usize].iter_mut().filter(|(other, _)| *other == tag).for_each(|entry| entry.1 = place);
        }
    }

    pub fn remove_all(&mut self, slot: usize) {
        while let Some(&(tag, _)) = self.worn.get(slot).and_then(|worn| worn.last()) {
            self.remove(slot, tag);
        }
    }
}

/// Layer names, by bit. Bit 0 is `default`.
#[derive(Clone, Default)]
pub struct Layers(Vec<Box<str>>);

impl Layers {
    pub const DEFAULT: u32 = 1;

    pub fn bit(&mut self, name: &str) -> Result<u32, String> {
        if name == "default" {
            return Ok(Self::DEFAULT);
        }
        let place = self.0.iter().position(|known| **known == *name).unwrap_or(self.0.len());
        if place == 31 || name.len() > MAX_NAME {
            return Err(format!("past the limit of 32 collision layers, with names of up to {MAX_NAME} bytes"));
        }
        if place == self.0.len() {
            self.0.push(name.into());
        }
        Ok(2 << place)
    }
}
