//! Whose each entity is, and which of a script's tables it was made from.

use super::{Entity, World};
use rustc_hash::FxHashMap;

/// A mod, or by default the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Owner(u32);

/// What a table describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Entity,
    Look,
    Body,
    Collider,
    Emitter,
    Joint,
}

impl Part {
    const ALL: [Self; 6] = [Self::Entity, Self::Look, Self::Body, Self::Collider, Self::Emitter, Self::Joint];
}

/// A table that an edit can change, as it was used by one owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Template {
    pub owner: Owner,
    pub part: Part,
    /// Only the script host knows what the number means.
    pub table: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Provenance {
    pub owner: Owner,
    /// By `Part`; 0 for none.
    tables: [usize; Part::ALL.len()],
}

impl Provenance {
    pub fn of(owner: Owner) -> Self {
        Self { owner, ..Self::default() }
    }

    pub fn set_table(&mut self, part: Part, table: usize) {
        self.tables[part as usize] = table;
    }

    pub fn table(&self, part: Part) -> Option<usize> {
        Some(self.tables[part as usize]).filter(|table| *table != 0)
    }

    pub fn templates(self) -> impl Iterator<Item = Template> {
        Part::ALL
            .into_iter()
            .filter_map(move |part| Some(Template { owner: self.owner, part, table: self.table(part)? }))
    }
}

/// Entities share a few provenances, so each holds only a number. 0 stands for the default.
#[derive(Clone, Default)]
pub struct Provenances {
    list: Vec<Provenance>,
    numbers: FxHashMap<Provenance, u32>,
    /// The ids of the mods.
    owners: Vec<Box<str>>,
}

impl Provenances {
    #[inline]
    pub(super) fn intern(&mut self, provenance: &Provenance) -> u32 {
        if *provenance == Provenance::default() {
            return 0;
        }
        *self.numbers.entry(*provenance).or_insert_with(|| {
            self.list.push(*provenance);
            self.list.len() as u32
        })
    }

    fn get(&self, number: u32) -> Provenance {
        number.checked_sub(1).map(|index| self.list[index as usize]).unwrap_or_default()
    }

    fn find_owner(&self, id: &str) -> Option<Owner> {
        self.owners.iter().position(|known| **known == *id).map(|index| Owner(index as u32 + 1))
    }

    pub fn owner(&mut self, id: &str) -> Owner {
        self.find_owner(id).unwrap_or_else(|| {
            self.owners.push(id.into());
            Owner(self.owners.len() as u32)
        })
    }

    /// None for the game.
    pub fn id_of(&self, owner: Owner) -> Option<&str> {
        Some(&self.owners[owner.0.checked_sub(1)? as usize])
    }

    /// In the order in which they were first used. One may come several times.
    pub fn templates(&self) -> impl Iterator<Item = Template> {
        self.list.iter().flat_map(|provenance| provenance.templates())
    }

    /// A table that is gone may give its number to another.
    pub fn forget_tables(&mut self, is_gone: impl Fn(usize) -> bool) {
        let tables = self.list.iter_mut().flat_map(|provenance| &mut provenance.tables);
        for table in tables.filter(|table| **table != 0 && is_gone(**table)) {
            *table = 0;
        }
        self.numbers = self.list.iter().copied().zip(1..).collect();
    }
}

impl World {
    pub fn provenance(&self, entity: Entity) -> Provenance {
        self.provenances.get(self.nodes[entity.index()].provenance)
    }

    /// The entities and joints that a mod has made.
    pub fn made_by(&self, id: &str) -> Vec<Entity> {
        let Some(owner) = self.provenances.find_owner(id) else { return Vec::new() };
        self.entities().filter(|entity| self.provenance(*entity).owner == owner).collect()
    }

    /// Takes off the tags that a mod has added. Returns whether there were any.
    pub fn remove_tags_of(&mut self, id: &str) -> bool {
        self.provenances.find_owner(id).is_some_and(|owner| self.tags.remove_added_by(owner))
    }
}
