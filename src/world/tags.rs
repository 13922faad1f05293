//! Names that scripts give to groups: tags of entities, and collision layers.

use super::Owner;
use super::trees::Trees;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

const MAX_TAGS: usize = 65_536;
const MAX_ON_ONE_ENTITY: usize = 32;
const MAX_NAME: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tag(u32);

/// One tag on one entity.
#[derive(Clone, Copy)]
struct Membership {
    tag: Tag,
    /// The entity's index among the tag's members, so that removal needs no search.
    place: u32,
    added_by: Owner,
}

#[derive(Clone, Default)]
pub struct Tags {
    ids: FxHashMap<Box<str>, Tag>,
    names: Vec<Box<str>>,
    /// For each tag, the slots that have it.
    members: Vec<Vec<u32>>,
    /// By slot.
    memberships: Vec<SmallVec<[Membership; 2]>>,
    pub(super) trees: Trees,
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

    fn memberships_of(&self, slot: usize) -> &[Membership] {
        self.memberships.get(slot).map_or(&[], SmallVec::as_slice)
    }

    pub fn of(&self, slot: usize) -> impl Iterator<Item = &str> {
        self.memberships_of(slot).iter().map(|membership| &*self.names[membership.tag.0 as usize])
    }

    pub fn has(&self, slot: usize, tag: Tag) -> bool {
        self.memberships_of(slot).iter().any(|membership| membership.tag == tag)
    }

    pub fn add(&mut self, slot: usize, tag: Tag, added_by: Owner) -> Result<(), String> {
        if self.has(slot, tag) {
            return Ok(());
        }
        if slot >= self.memberships.len() {
            self.memberships.resize_with(slot + 1, SmallVec::new);
        }
        if self.memberships[slot].len() == MAX_ON_ONE_ENTITY {
            return Err(format!("past the limit of {MAX_ON_ONE_ENTITY} tags on one entity"));
        }
        let members = &mut self.members[tag.0 as usize];
        self.memberships[slot].push(Membership { tag, place: members.len() as u32, added_by });
        members.push(slot as u32);
        self.trees.note_change(slot);
        Ok(())
    }

    pub fn remove(&mut self, slot: usize, tag: Tag) {
        let Some(index) = self.memberships_of(slot).iter().position(|membership| membership.tag == tag) else { return };
        let place = self.memberships[slot].remove(index).place;
        let members = &mut self.members[tag.0 as usize];
        members.swap_remove(place as usize);
        let Some(&moved) = members.get(place as usize) else { return };
        for membership in &mut self.memberships[moved as usize] {
            if membership.tag == tag {
                membership.place = place;
            }
        }
    }

    /// Returns whether there were any.
    pub(super) fn remove_added_by(&mut self, owner: Owner) -> bool {
        let mut has_removed = false;
        for slot in 0..self.memberships.len() {
            while let Some(&found) = self.memberships[slot].iter().find(|membership| membership.added_by == owner) {
                self.remove(slot, found.tag);
                has_removed = true;
            }
        }
        has_removed
    }

    pub fn remove_all(&mut self, slot: usize) {
        while let Some(&last) = self.memberships_of(slot).last() {
            self.remove(slot, last.tag);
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
