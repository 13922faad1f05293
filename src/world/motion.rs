//! Where an entity is and how it moves, whether or not it has a body.

use super::physics::{BodyKind, Handle, Push};
use super::{Slot, World};
use crate::view::Transform;
use glam::Vec3;

impl World {
    /// Within its parent, or within the world for a root.
    pub fn local(&self, slot: Slot) -> Transform {
        if self.nodes[slot.0].parent.is_some() { self.nodes[slot.0].local } else { self.placed[slot.0].now }
    }

    pub fn global(&self, slot: Slot) -> &Transform {
        &self.placed[slot.0].now
    }

    pub fn place(&mut self, slot: Slot, change: impl FnOnce(&mut Transform)) {
        if self.motions[slot.0].lone {
            return change(&mut self.placed[slot.0].now);
        }
        let mut local = self.local(slot);
        change(&mut local);
        let node = &mut self.nodes[slot.0];
        node.local = local;
        self.placed[slot.0].now = node.parent.map_or(local, |parent| self.placed[parent].now.then(&local));
        match (node.body, node.parent) {
            (Some(body), _) => self.engine().place_body(body, &local),
            (None, Some(_)) => self.place_colliders(slot.0),
            (None, None) => {}
        }
        self.carry_children(slot.0);
    }

    /// Shows it at its new place at once, with no glide from the old one.
    pub fn settle(&mut self, slot: Slot) {
        self.placed[slot.0].before = self.placed[slot.0].now;
        for child in 0..self.nodes[slot.0].children.len() {
            self.settle(Slot(self.nodes[slot.0].children[child]));
        }
    }

    pub(super) fn carry_children(&mut self, index: usize) {
        fn carry(nodes: &[super::Node], placed: &mut [crate::view::Placed], index: usize) {
            for &child in &nodes[index].children {
                placed[child].now = placed[index].now.then(&nodes[child].local);
                carry(nodes, placed, child);
            }
        }
        carry(&self.nodes, &mut self.placed, index);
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
            None => Transform { scale: self.placed[index].now.scale, ..Transform::IDENTITY },
        }
    }

    /// Linear and angular.
    pub fn velocity(&self, slot: Slot) -> (Vec3, Vec3) {
        let motion = &self.motions[slot.0];
        match (self.body_if_any(slot), &self.engine) {
            (Some(body), Some(engine)) => engine.velocity(body),
            _ => (motion.velocity, motion.spin),
        }
    }

    pub fn set_velocity(&mut self, slot: Slot, linear: Option<Vec3>, spin: Option<Vec3>) {
        if let Some(body) = self.body_if_any(slot) {
            return self.engine().set_velocity(body, linear, spin);
        }
        let motion = &mut self.motions[slot.0];
        motion.velocity = linear.unwrap_or(motion.velocity);
        motion.spin = spin.unwrap_or(motion.spin);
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
