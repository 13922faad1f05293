//! Brings an edit of a blueprint to an entity that was made from it. Only the fields that the edit changed are set, and
//! only where play has not given them another value.

use super::physics::{Body, BodyKind, Collider, Joint, Placing};
use super::provenance::Part;
use super::spawn::steps_in;
use super::{Blueprint, Entity, Slot, Upkeep, World};
use crate::view::Look;

fn follow<T: Clone + PartialEq>(now: &mut T, before: &T, after: &T) {
    if now == before {
        now.clone_from(after);
    }
}

fn follow_look(now: &mut Look, before: &Look, after: &Look) {
    let Look { shape, local, color, sprite, tiles, pose: _, material, glow, additive, casts_shadow, fogged } = now;
    follow(shape, &before.shape, &after.shape);
    follow(local, &before.local, &after.local);
    follow(color, &before.color, &after.color);
    follow(sprite, &before.sprite, &after.sprite);
    follow(tiles, &before.tiles, &after.tiles);
    follow(material, &before.material, &after.material);
    follow(glow, &before.glow, &after.glow);
    follow(additive, &before.additive, &after.additive);
    follow(casts_shadow, &before.casts_shadow, &after.casts_shadow);
    follow(fogged, &before.fogged, &after.fogged);
}

impl World {
    /// Returns the children that the blueprint no longer has, for the caller to destroy.
    pub fn follow_blueprint(
        &mut self,
        slot: Slot,
        before: &Blueprint,
        after: &Blueprint,
    ) -> Result<Vec<Entity>, String> {
        self.follow_motion(slot, before, after);
        self.follow_appearance(slot, before, after)?;
        self.follow_lifetime(slot, before.lifetime, after.lifetime);
        for tag in before.tags.iter().filter(|tag| !after.tags.contains(tag)) {
            self.tags.remove(slot.0, *tag);
        }
        for tag in after.tags.iter().filter(|tag| !before.tags.contains(tag)) {
            self.tags.add(slot.0, *tag, after.provenance.owner)?;
        }
        self.follow_body(slot, before.body, after.body)?;
        self.follow_colliders(slot, &before.collider, &after.collider)?;
        let dropped = self.follow_children(slot, &before.children, &after.children)?;
        if let Some(body) = self.nodes[self.hierarchy.root(slot.0)].body {
            self.engine().finish_colliders(body);
        }
        Ok(dropped)
    }

    fn follow_motion(&mut self, slot: Slot, before: &Blueprint, after: &Blueprint) {
        let mut local = self.local(slot);
        follow(&mut local.position, &before.position, &after.position);
        follow(&mut local.rotation, &before.rotation, &after.rotation);
        follow(&mut local.scale, &before.scale, &after.scale);
        if local != self.local(slot) {
            self.place(slot, Placing::Jump, |transform| *transform = local);
            self.skip_interpolation(slot);
        }
        let now = self.velocity(slot);
        let followed = |now, before, after| (now == before && before != after).then_some(after);
        let linear = followed(now.linear, before.velocity, after.velocity);
        self.set_velocity(slot, linear, followed(now.angular, before.spin, after.spin));
    }

    fn follow_appearance(&mut self, slot: Slot, before: &Blueprint, after: &Blueprint) -> Result<(), String> {
        let mut is_visible = !self.nodes[slot.0].hidden;
        follow(&mut is_visible, &before.visible, &after.visible);
        self.set_visible(slot, is_visible);
        let appearance = self.appearance(slot);
        follow(&mut appearance.tint, &before.tint, &after.tint);
        follow(&mut appearance.emitter, &before.emitter, &after.emitter);

        let mut looks = appearance.looks.as_deref().unwrap_or_default().to_vec();
        if looks[..] == before.look[..] {
            looks = after.look.to_vec();
        } else if looks.len() == before.look.len() && looks.len() == after.look.len() {
            for ((now, before), after) in looks.iter_mut().zip(&before.look).zip(&after.look) {
                follow_look(now, before, after);
            }
        }
        self.set_looks(slot, &looks)
    }

    /// The entity keeps its age.
    fn follow_lifetime(&mut self, slot: Slot, before: Option<f32>, after: Option<f32>) {
        if before == after {
            return;
        }
        let upkeep = self.upkeep[slot.0];
        let age = before.map_or(0, steps_in).saturating_sub(upkeep.steps_left);
        let steps_left = after.map_or(0, |seconds| steps_in(seconds).saturating_sub(age).max(1));
        self.set_upkeep(slot.0, Upkeep { steps_left, ..upkeep });
    }

    fn follow_body(&mut self, slot: Slot, before: Option<Body>, after: Option<Body>) -> Result<(), String> {
        if before == after {
            return Ok(());
        }
        if self.hierarchy.parent(slot.0).is_some() {
            // If the blueprint had a body before, the entity gave that up when it got a parent.
            return if before.is_some() { Ok(()) } else { Err(super::spawn::CHILD_WITH_BODY.into()) };
        }
        // That is what colliders without a body get.
        let fixed = Body { kind: BodyKind::Fixed, ..Body::default() };
        let after = after.unwrap_or(fixed);
        match self.nodes[slot.0].body {
            Some(body) => self.engine().edit_body(body, &before.unwrap_or(fixed), &after),
            None => self.give_body(slot.0, &after),
        }
        Ok(())
    }

    fn follow_colliders(&mut self, slot: Slot, before: &[Collider], after: &[Collider]) -> Result<(), String> {
        let node = &self.nodes[slot.0];
        if before == after || node.has_other_colliders || node.colliders.len() != before.len() {
            return Ok(());
        }
        let within = self.within_root(slot.0);
        for (index, (before, after)) in before.iter().zip(after).enumerate() {
            let collider = &mut self.nodes[slot.0].colliders[index];
            follow(&mut collider.local, &before.local, &after.local);
            collider.layer = after.layer;
            collider.hits = after.hits;
            let handle = collider.handle;
            let at = within.then(&collider.local);
            self.engine().edit_collider(handle, before, after, &at)?;
        }
        self.remove_colliders(slot.0, after.len().min(before.len())..before.len());
        if self.nodes[slot.0].intangible {
            self.apply_layers(slot.0);
        }
        after.iter().skip(before.len()).try_for_each(|added| self.give_collider(slot.0, added))
    }

    /// Those that stay follow their own blueprints.
    fn follow_children(
        &mut self,
        slot: Slot,
        before: &[Blueprint],
        after: &[Blueprint],
    ) -> Result<Vec<Entity>, String> {
        let has =
            |children: &[Blueprint], table| children.iter().any(|child| child.provenance.table(Part::Entity) == table);
        for child in after.iter().filter(|child| !has(before, child.provenance.table(Part::Entity))) {
            self.spawn_under(Some(slot.0), child)?;
        }
        let is_dropped = |child: &Entity| {
            let table = self.provenance(*child).table(Part::Entity);
            table.is_some() && has(before, table) && !has(after, table)
        };
        Ok(self.children(slot).filter(is_dropped).collect())
    }

    pub fn follow_joint(&mut self, slot: Slot, before: &Joint, after: &Joint) {
        if let Some(joint) = self.nodes[slot.0].joint {
            self.engine().edit_joint(joint.handle, before, after);
        }
    }
}
