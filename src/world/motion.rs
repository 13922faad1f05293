//! Where an entity is and how it moves, whether or not it has a body.

use super::physics::{BodyKind, Handle, Mover, Placing, Push, Slide, Velocity};
use super::{Slot, Upkeep, World};
use crate::transform::Transform;
use glam::Vec3;

impl World {
    /// Within its parent, or within the world for a root.
    #[inline(always)]
    pub fn local(&self, slot: Slot) -> Transform {
        let is_root = self.flags[slot.0].is_lone || self.hierarchy.parent(slot.0).is_none();
        if is_root { self.global(slot) } else { self.nodes[slot.0].local }
    }

    #[inline]
    pub fn global(&self, slot: Slot) -> Transform {
        self.placed.now.get(slot.0)
    }

    #[inline(always)]
    pub fn place(&mut self, slot: Slot, placing: Placing, change: impl FnOnce(&mut Transform)) {
        let is_lone = self.flags[slot.0].is_lone;
        let mut local = if is_lone { self.global(slot) } else { self.local(slot) };
        change(&mut local);
        self.tags.trees.note_change(slot.0);
        if is_lone {
            self.placed.now.set(slot.0, local);
        } else {
            self.place_with_others(slot, placing, local);
        }
    }

    /// Quicker than `place`, and it spares the next tick a copy of every rotation and scale.
    #[inline(always)]
    pub fn glide_to(&mut self, slot: Slot, position: Vec3) {
        if self.flags[slot.0].is_lone {
            self.placed.now.positions[slot.0] = position.extend(0.0);
            self.tags.trees.note_change(slot.0);
        } else {
            self.place(slot, Placing::Glide, |transform| transform.position = position);
        }
    }

    fn place_with_others(&mut self, slot: Slot, placing: Placing, local: Transform) {
        self.nodes[slot.0].local = local;
        let parent = self.hierarchy.parent(slot.0);
        let global = parent.map_or(local, |parent| self.placed.now.get(parent).then(&local));
        self.placed.now.set(slot.0, global);
        if let Some(body) = self.nodes[slot.0].body {
            self.engine().place_body(body, &local, placing);
        } else if parent.is_some() {
            self.place_colliders(slot.0);
        }
        self.carry_children(slot.0);
    }

    /// Shows it at its new place at once, with no interpolation from the old one.
    pub fn skip_interpolation(&mut self, slot: Slot) {
        for index in self.hierarchy.subtree(slot.0) {
            self.placed.before.set(index, self.placed.now.get(index));
        }
    }

    #[inline]
    pub(super) fn carry_children(&mut self, index: usize) {
        if self.flags[index].is_parent {
            self.carry_each_child(index);
        }
    }

    fn carry_each_child(&mut self, parent: usize) {
        let carrier = self.placed.now.get(parent);
        let mut next = self.hierarchy.first_child(parent);
        while let Some(child) = next {
            self.tags.trees.note_change(child);
            self.placed.now.set(child, carrier.then(&self.nodes[child].local));
            self.carry_children(child);
            next = self.hierarchy.next_sibling(child);
        }
    }

    pub(super) fn place_colliders(&mut self, top: usize) {
        let mut next = Some(top);
        while let Some(index) = next {
            for number in 0..self.nodes[index].colliders.len() {
                let collider = self.nodes[index].colliders[number];
                let within = self.within_root(index).then(&collider.local);
                self.engine().place_collider(collider.handle, &within);
            }
            next = self.hierarchy.next_in_subtree(top, index);
        }
    }

    /// In the frame of the root's body, which has no scale of its own.
    pub(super) fn within_root(&self, index: usize) -> Transform {
        match self.hierarchy.parent(index) {
            Some(parent) => self.within_root(parent).then(&self.nodes[index].local),
            None => Transform { scale: self.placed.now.get(index).scale, ..Transform::IDENTITY },
        }
    }

    pub fn velocity(&self, slot: Slot) -> Velocity {
        match (self.body_if_any(slot), &self.engine) {
            (Some(body), Some(engine)) => engine.velocity(body),
            _ => Velocity { linear: self.velocities[slot.0].truncate(), angular: self.upkeep[slot.0].spin },
        }
    }

    /// Quicker than `velocity`, whose result goes through memory.
    #[inline(always)]
    pub fn linear_velocity(&self, slot: Slot) -> Vec3 {
        if self.flags[slot.0].is_lone { self.velocities[slot.0].truncate() } else { self.velocity(slot).linear }
    }

    #[inline(always)]
    pub fn set_velocity(&mut self, slot: Slot, linear: Option<Vec3>, spin: Option<Vec3>) {
        if let Some(body) = self.body_if_any(slot) {
            self.engine().set_velocity(body, linear, spin);
            return;
        }
        if let Some(linear) = linear {
            self.velocities[slot.0] = linear.extend(0.0);
        }
        if let Some(spin) = spin {
            self.set_upkeep(slot.0, Upkeep { spin, ..self.upkeep[slot.0] });
        }
    }

    pub(super) fn set_upkeep(&mut self, index: usize, upkeep: Upkeep) {
        self.upkeep[index] = upkeep;
        self.flags[index].has_upkeep = upkeep != Upkeep::default();
    }

    #[inline]
    fn body_if_any(&self, slot: Slot) -> Option<Handle> {
        if self.flags[slot.0].is_lone { None } else { self.nodes[slot.0].body }
    }

    pub(super) fn body(&self, slot: Slot) -> Result<Handle, String> {
        self.body_if_any(slot).ok_or_else(|| format!("entity {} has no body (spawn it with body = {{}})", slot.0))
    }

    pub fn push(&mut self, slot: Slot, push: Push, amount: Vec3, point: Option<Vec3>) -> Result<(), String> {
        let body = self.body(slot)?;
        self.engine().push(body, push, amount, point);
        Ok(())
    }

    /// Moves a character for `dt`.
    pub fn slide(&mut self, slot: Slot, velocity: Vec3, dt: f32, mover: Mover) -> Result<Slide, String> {
        let body = self.body(slot)?;
        let slide = self.engine().slide(body, velocity, dt, mover)?;
        self.place(slot, Placing::Glide, |at| at.position += slide.motion);
        Ok(slide)
    }

    pub(super) fn carry_riders(&mut self) {
        let Some(engine) = &mut self.engine else { return };
        for (rider, motion) in engine.carry_riders() {
            self.place(Slot(rider.index()), Placing::Glide, |at| at.position += motion);
        }
    }

    pub fn mass(&mut self, slot: Slot) -> Result<f32, String> {
        let body = self.body(slot)?;
        Ok(self.engine().mass(body))
    }

    pub fn set_body_kind(&mut self, slot: Slot, kind: BodyKind) -> Result<(), String> {
        let body = self.body(slot)?;
        self.engine().set_kind(body, kind);
        Ok(())
    }
}
