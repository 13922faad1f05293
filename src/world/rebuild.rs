//! Changes to what an entity is made of: its colliders and its parent.

use super::physics::{Body, BodyKind, Collider};
use super::spawn::MAX_DEPTH;
use super::{Slot, StillTouching, World};
use crate::transform::Transform;
use std::ops::Range;

impl World {
    /// Replaces its own colliders. With either kind of error, it keeps the old ones.
    pub fn set_colliders(&mut self, slot: Slot, colliders: &[Collider]) -> Result<Result<(), StillTouching>, String> {
        if self.nodes[slot.0].joint.is_some() {
            return Err("a joint cannot have a collider".into());
        }
        if let Err(touching) = self.check_untouched_alone(slot) {
            return Ok(Err(touching));
        }
        let old_count = self.nodes[slot.0].colliders.len();
        let added = colliders.iter().try_for_each(|collider| self.give_collider(slot.0, collider));
        if added.is_ok() {
            self.remove_colliders(slot.0, 0..old_count);
            self.drop_waiting_contacts(slot.0);
            self.nodes[slot.0].has_other_colliders = true;
        } else {
            self.remove_colliders(slot.0, old_count..self.nodes[slot.0].colliders.len());
        }
        self.finish_colliders(self.hierarchy.root(slot.0));
        added.map(Ok)
    }

    pub(super) fn remove_colliders(&mut self, index: usize, places: Range<usize>) {
        for removed in Vec::from_iter(self.nodes[index].colliders.drain(places)) {
            self.engine().remove_collider(removed.handle);
            self.nodes[index].parts -= removed.parts as usize;
            self.parts -= removed.parts as usize;
        }
    }

    fn finish_colliders(&mut self, root: usize) {
        if let Some(body) = self.nodes[root].body {
            self.engine().finish_colliders(body);
        }
    }

    /// Switches its colliders, and those of all under it, on or off.
    pub fn set_tangible(&mut self, slot: Slot, is_tangible: bool) {
        for index in Vec::from_iter(self.hierarchy.subtree(slot.0)) {
            if self.nodes[index].intangible == is_tangible {
                self.nodes[index].intangible = !is_tangible;
                self.apply_layers(index);
            }
        }
    }

    /// A collider that is switched off is on no layer, and so keeps its mass.
    pub(super) fn apply_layers(&mut self, index: usize) {
        let mask = if self.nodes[index].intangible { 0 } else { u32::MAX };
        for collider in self.nodes[index].colliders.clone() {
            self.engine().set_layers(collider.handle, collider.layer & mask, collider.hits & mask);
        }
    }

    /// It stays where it is in the world. With either kind of error, nothing has changed.
    pub fn set_parent(&mut self, slot: Slot, parent: Option<Slot>) -> Result<Result<(), StillTouching>, String> {
        let index = slot.0;
        let parent = parent.map(|parent| parent.0);
        if self.hierarchy.parent(index) == parent {
            return Ok(Ok(()));
        }
        let local = match parent {
            Some(parent) => self.place_under(index, parent)?,
            None => self.global(slot),
        };
        let old_root = self.hierarchy.root(index);
        let changes_body = parent.map_or(index, |parent| self.hierarchy.root(parent)) != old_root;
        if changes_body && let Err(touching) = self.check_untouched(std::iter::once(index)) {
            return Ok(Err(touching));
        }

        self.hierarchy.detach(index);
        self.nodes[index].local = local;
        if let Some(parent) = parent {
            self.hierarchy.attach(index, parent);
            self.flags[parent].is_lone = false;
            self.flags[parent].is_parent = true;
        }
        let old_body = self.nodes[index].body.take();
        self.flags[index].is_lone = parent.is_none() && !self.flags[index].is_parent;
        if changes_body {
            self.move_colliders_to_root(index)?;
        }
        if let Some(body) = old_body {
            for joint in self.engine().remove_body(body) {
                self.release(joint.index(), true);
            }
        }
        self.place_colliders(index);
        self.finish_colliders(old_root);
        self.finish_colliders(self.hierarchy.root(index));
        self.set_visible(slot, !self.nodes[index].hidden);
        Ok(Ok(()))
    }

    /// Checks that an entity can go under `parent`, and returns where it is in the parent's coordinates.
    fn place_under(&self, index: usize, parent: usize) -> Result<Transform, String> {
        if self.hierarchy.lineage(parent).any(|ancestor| ancestor == index) {
            return Err("an entity cannot be under itself".into());
        }
        if [index, self.hierarchy.root(parent)].iter().any(|&one| self.nodes[one].joint.is_some()) {
            return Err("a joint cannot be a parent or a child".into());
        }
        let levels_below = |below| self.hierarchy.lineage(below).take_while(|&ancestor| ancestor != index).count();
        let height = self.hierarchy.subtree(index).map(levels_below).max().unwrap_or_default();
        if self.hierarchy.lineage(parent).count() + 1 + height > MAX_DEPTH {
            return Err(format!("past the limit of {MAX_DEPTH} levels of children"));
        }
        let outer = self.placed.now.get(parent);
        let global = self.placed.now.get(index);
        let unturn = outer.rotation.inverse();
        let local = Transform {
            position: unturn * (global.position - outer.position) / outer.scale,
            rotation: (unturn * global.rotation).normalize(),
            scale: global.scale / outer.scale,
        };
        if !local.position.is_finite() || !local.scale.is_finite() {
            return Err("the parent has a scale of 0".into());
        }
        Ok(local)
    }

    fn move_colliders_to_root(&mut self, top: usize) -> Result<(), String> {
        let root = self.hierarchy.root(top);
        for index in Vec::from_iter(self.hierarchy.subtree(top)) {
            if self.nodes[index].colliders.is_empty() {
                continue;
            }
            if self.nodes[root].body.is_none() {
                self.give_body(root, &Body { kind: BodyKind::Fixed, ..Body::default() });
            }
            let body = self.body(Slot(root))?;
            for place in 0..self.nodes[index].colliders.len() {
                let old = self.nodes[index].colliders[place].handle;
                self.nodes[index].colliders[place].handle = self.engine().move_collider(old, body);
            }
            self.drop_waiting_contacts(index);
        }
        Ok(())
    }
}
