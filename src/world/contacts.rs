//! The contacts that scripts have had an event for. Each is owed a `separate` event, while both sides still exist.

use super::physics::PhysicsEvent;
use super::{Entity, Slot, World};
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
struct Contact {
    /// In the order in which the `contact` event gave them.
    pair: [Entity; 2],
    /// One for each pair of their colliders that touch.
    count: u32,
}

/// Each contact is there twice, under either side and then the other.
#[derive(Clone, Default)]
pub struct Contacts(BTreeMap<(Entity, Entity), Contact>);

impl Contacts {
    fn begin(&mut self, a: Entity, b: Entity) {
        for key in [(a, b), (b, a)] {
            let contact = self.0.entry(key).or_insert(Contact { pair: [a, b], count: 0 });
            contact.count += 1;
        }
    }

    /// Returns whether there was such a contact.
    fn end(&mut self, a: Entity, b: Entity) -> bool {
        for key in [(a, b), (b, a)] {
            let Some(contact) = self.0.get_mut(&key) else { return false };
            contact.count -= 1;
            if contact.count == 0 {
                self.0.remove(&key);
            }
        }
        true
    }

    fn first_of(&self, entity: Entity) -> Option<[Entity; 2]> {
        let (_, contact) = self.0.range((entity, Entity(0))..=(entity, Entity(u64::MAX))).next()?;
        Some(contact.pair)
    }
}

/// The entities that were to be destroyed and still have contacts. Nothing has been destroyed: end those contacts with
/// [`World::end_contact`], and ask again.
#[derive(Debug)]
pub struct StillTouching(pub Vec<Entity>);

impl World {
    /// Checks the entities in `doomed`, and all that is under them.
    #[inline]
    pub(super) fn check_untouched(&self, doomed: impl Iterator<Item = usize>) -> Result<(), StillTouching> {
        if self.contacts.0.is_empty() {
            return Ok(());
        }
        let entities = doomed.flat_map(|index| self.hierarchy.subtree(index)).map(|index| self.entity_at(index));
        let touching: Vec<Entity> = entities.filter(|&entity| self.contacts.first_of(entity).is_some()).collect();
        if touching.is_empty() { Ok(()) } else { Err(StillTouching(touching)) }
    }

    /// Like `check_untouched`, without what is under the entity.
    pub(super) fn check_untouched_alone(&self, slot: Slot) -> Result<(), StillTouching> {
        let entity = self.entity_at(slot.0);
        if self.contacts.first_of(entity).is_none() { Ok(()) } else { Err(StillTouching(vec![entity])) }
    }

    /// For an entity whose colliders have gone: a contact of theirs that began now would never end.
    pub(super) fn drop_waiting_contacts(&mut self, index: usize) {
        let entity = self.entity_at(index);
        self.events.retain(|event| !matches!(*event, PhysicsEvent::Contact(a, b) if a == entity || b == entity));
    }

    /// Ends one contact of an entity, and returns its two sides.
    pub fn end_contact(&mut self, entity: Entity) -> Option<[Entity; 2]> {
        let [a, b] = self.contacts.first_of(entity)?;
        self.contacts.end(a, b);
        Some([a, b])
    }

    /// The last step's next event that still holds. A handler of an earlier one may have destroyed one side.
    pub fn next_event(&mut self) -> Option<PhysicsEvent> {
        loop {
            let event = self.events.pop_front()?;
            let holds = match event {
                PhysicsEvent::Contact(a, b) => self.begin_contact(a, b),
                PhysicsEvent::Separate(a, b) => self.contacts.end(a, b),
                PhysicsEvent::Break(..) => true,
            };
            if holds {
                return Some(event);
            }
        }
    }

    fn begin_contact(&mut self, a: Entity, b: Entity) -> bool {
        let both_exist = self.exists(a) && self.exists(b);
        if both_exist {
            self.contacts.begin(a, b);
        }
        both_exist
    }

    /// Destroys an entity with its children and its joints.
    pub fn destroy(&mut self, slot: Slot) -> Result<(), StillTouching> {
        self.check_untouched(std::iter::once(slot.0))?;
        self.remove(slot);
        Ok(())
    }
}
