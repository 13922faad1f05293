//! Where an entity is and how it moves, whether or not it has a body.

use super::physics::{BodyKind, Handle, Push};
use super::{Slot, Upkeep, World};
use crate::view::{Poses, Transform};
use glam::Vec3;

impl World {
    /// Within its parent, or within the world for a root.
    pub fn local(&self, slot: Slot) -> Transform {
        if self.nodes[slot.0].parent.is_some() { self.nodes[slot.0].local } else { self.global(slot) }
    }

    pub fn global(&self, slot: Slot) -> Transform {
        self.placed.now.get(slot.0)
    }

    #[inline]
    pub fn place(&mut self, slot: Slot, change: impl FnOnce(&mut Transform)) {
        let lone = self.motions[slot.0].lone;
        let mut local = if lone { self.global(slot) } else { self.local(slot) };
        change(&mut local);
        if lone { self.placed.now.set(slot.0, local) } else { self.place_with_others(slot, local) }
    }

    fn place_with_others(&mut self, slot: Slot, local: Transform) {
        let node = &mut self.nodes[slot.0];
        node.local = local;
        let poses = &mut self.placed.now;
        poses.set(slot.0, node.parent.map_or(local, |parent| poses.get(parent).then(&local)));
        match (node.body, node.parent) {
            (Some(body), _) => self.engine().place_body(body, &local),
            (None, Some(_)) => self.place_colliders(slot.0),
            (None, None) => {}
        }
        self.carry_children(slot.0);
    }

    /// Shows it at its new place at once, with no glide from the old one.
    pub fn settle(&mut self, slot: Slot) {
        self.placed.before.set(slot.0, self.placed.now.get(slot.0));
        for child in 0..self.nodes[slot.0].children.len() {
            self.settle(Slot(self.nodes[slot.0].children[child]));
        }
    }

    #[inline]
    pub(super) fn carry_children(&mut self, index: usize) {
        fn carry(nodes: &[super::Node], poses: &mut Poses, index: usize) {
            for &child in &nodes[index].children {
                poses.set(child, poses.get(index).then(&nodes[child].local));
                carry(nodes, poses, child);
            }
        }
        if self.motions[index].is_parent {
            carry(&self.nodes, &mut self.placed.now, index);
        }
    }

    fn place_colliders(&mut self, index: usize) {
        for place in 0..self.nodes[index].colliders.len() {
            let (collider, local) = self.nodes[index].colliders[place];
            let within = self.within_root(index).then(&local);
            self.engine().place_collider(collider, &within);
        }
        for child in 0..self.nodes[index].children.len() {
            self.place_colliders(self.nodes[index].children[child]);
        }
    }

    /// In the frame of the root's body, which has no scale of its own.
    pub(super) fn within_root(&self, index: usize) -> Transform {
        match self.nodes[index].parent {
            Some(parent) => self.within_root(parent).then(&self.nodes[index].local),
            None => Transform { scale: self.placed.now.get(index).scale, ..Transform::IDENTITY },
        }
    }

    /// Linear and angular.
    pub fn velocity(&self, slot: Slot) -> (Vec3, Vec3) {
        match (self.body_if_any(slot), &self.engine) {
            (Some(body), Some(engine)) => engine.velocity(body),
            _ => (self.velocities[slot.0].truncate(), self.upkeep[slot.0].spin),
        }
    }

    pub fn set_velocity(&mut self, slot: Slot, linear: Option<Vec3>, spin: Option<Vec3>) {
        if let Some(body) = self.body_if_any(slot) {
            return self.engine().set_velocity(body, linear, spin);
        }
        if let Some(linear) = linear {
            self.velocities[slot.0] = linear.extend(0.0);
        }
        if let Some(spin) = spin {
            self.set_upkeep(slot.0, Upkeep { spin, ..self.upkeep[slot.0] });
        }
    }

    pub(super) fn set_upkeep(&mut self, index: usize, upkeep: Upkeep) {
        (self.upkeep[index], self.motions[index].has_upkeep) = (upkeep, upkeep != Upkeep::default());
    }

    fn body_if_any(&self, slot: Slot) -> Option<Handle> {
        if self.motions[slot.0].lone { None } else { self.nodes[slot.0].body }
    }

    pub(super) fn body(&self, slot: Slot) -> Result<Handle, String> {
        self.body_if_any(slot).ok_or_else(|| format!("entity {} has no body (spawn it with body = {{}})", slot.0))
    }

    pub fn push(&mut self, slot: Slot, push: Push, amount: Vec3, point: Option<Vec3>) -> Result<(), String> {
        self.body(slot).map(|body| self.engine().push(body, push, amount, point))
    }

    pub fn mass(&mut self, slot: Slot) -> Result<f32, String> {
        self.body(slot).map(|body| self.engine().mass(body))
    }

    pub fn set_body_kind(&mut self, slot: Slot, kind: BodyKind) -> Result<(), String> {
        self.body(slot).map(|body| self.engine().set_kind(body, kind))
    }
}
