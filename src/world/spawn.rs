//! Making and destroying entities and joints.

use super::physics::{Body, BodyKind, Collider, Joint, JointKind, Motor, Velocity};
use super::{Entity, Flags, Node, NodeCollider, NodeJoint, Provenance, Slot, Tag, Upkeep, World};
use crate::color::Color;
use crate::transform::Transform;
use crate::view::{Appearance, Look, Particles, Shape};
use glam::{Quat, Vec3, Vec4};
use smallvec::SmallVec;
use std::sync::Arc;

pub const MAX_ENTITIES: usize = 500_000;
const MAX_PARTS: usize = 4_000_000;
pub(super) const MAX_DEPTH: usize = 32;

/// Most entities have one, which then needs no allocation.
pub type OneOrMany<T> = SmallVec<[T; 1]>;

#[derive(PartialEq)]
pub struct Blueprint {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    pub velocity: Vec3,
    pub spin: Vec3,
    pub parent: Option<Entity>,
    pub tags: OneOrMany<Tag>,
    pub look: OneOrMany<Look>,
    pub tint: Color,
    pub visible: bool,
    pub emitter: Option<Arc<Particles>>,
    pub body: Option<Body>,
    pub collider: OneOrMany<Collider>,
    /// Seconds.
    pub lifetime: Option<f32>,
    pub children: Vec<Blueprint>,
    pub provenance: Provenance,
}

impl Default for Blueprint {
    fn default() -> Self {
        Self {
            position: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            scale: Vec3::ONE,
            velocity: Vec3::ZERO,
            spin: Vec3::ZERO,
            parent: None,
            tags: SmallVec::new(),
            look: SmallVec::new(),
            tint: Color::WHITE,
            visible: true,
            emitter: None,
            body: None,
            collider: SmallVec::new(),
            lifetime: None,
            children: Vec::new(),
            provenance: Provenance::default(),
        }
    }
}

pub(super) fn steps_in(seconds: f32) -> u32 {
    ((seconds * 60.0).round() as u32).max(1)
}

fn part_count(shape: &Shape) -> usize {
    if let Shape::Mesh(mesh) = shape { 1 + (mesh.points.len() + mesh.triangles.len()) / 4 } else { 1 }
}

impl World {
    /// Spawns all of `blueprint` or, with an error, nothing.
    pub fn spawn(&mut self, blueprint: &Blueprint) -> Result<Entity, String> {
        let parent = blueprint.parent.map(|parent| self.slot(parent)).transpose()?;
        let entity = self.spawn_under(parent.map(|slot| slot.0), blueprint)?;
        if let Some(body) = self.nodes[self.hierarchy.root(entity.index())].body {
            self.engine().finish_colliders(body);
        }
        Ok(entity)
    }

    pub(super) fn spawn_under(&mut self, parent: Option<usize>, blueprint: &Blueprint) -> Result<Entity, String> {
        if parent.is_some() && blueprint.body.is_some() {
            return Err(CHILD_WITH_BODY.into());
        }
        let index = self.allocate()?;
        if let Err(cause) = self.build(index, parent, blueprint) {
            self.remove(Slot(index));
            return Err(cause);
        }
        Ok(self.entity_at(index))
    }

    /// Whether only the last fifth of a limit is left.
    pub fn is_nearly_full(&self) -> bool {
        self.count() >= MAX_ENTITIES / 5 * 4 || self.parts >= MAX_PARTS / 5 * 4
    }

    fn allocate(&mut self) -> Result<usize, String> {
        if self.count() == MAX_ENTITIES {
            return Err(format!("past the limit of {MAX_ENTITIES} entities"));
        }
        let index = match self.free.pop() {
            Some(index) => index,
            None => self.add_slot(),
        };
        self.flags[index].alive = true;
        Ok(index)
    }

    fn add_slot(&mut self) -> usize {
        self.nodes.push(Node::default());
        self.hierarchy.add_slot();
        self.flags.push(Flags { generation: self.first_generation, ..Flags::default() });
        self.velocities.push(Vec4::ZERO);
        self.upkeep.push(Upkeep::default());
        self.placed.push(Transform::IDENTITY, Appearance::default());
        self.nodes.len() - 1
    }

    fn build(&mut self, index: usize, parent: Option<usize>, blueprint: &Blueprint) -> Result<(), String> {
        let local = Transform { position: blueprint.position, rotation: blueprint.rotation, scale: blueprint.scale };
        let now = parent.map_or(local, |parent| self.placed.now.get(parent).then(&local));
        let emitter = blueprint.emitter.clone();
        self.placed.reset(index, now, Appearance { emitter, tint: blueprint.tint, ..Appearance::default() });
        let steps_left = blueprint.lifetime.map_or(0, steps_in);
        self.flags[index].is_lone = parent.is_none();
        self.velocities[index] = blueprint.velocity.extend(0.0);
        self.set_upkeep(index, Upkeep { spin: blueprint.spin, steps_left });
        self.nodes[index].local = local;
        self.nodes[index].provenance = self.provenances.intern(&blueprint.provenance);
        if let Some(parent) = parent {
            self.hierarchy.attach(index, parent);
            self.flags[parent].is_lone = false;
            self.flags[parent].is_parent = true;
            if self.hierarchy.lineage(index).count() > MAX_DEPTH {
                return Err(format!("past the limit of {MAX_DEPTH} levels of children"));
            }
        }
        self.set_visible(Slot(index), blueprint.visible);
        self.set_looks(Slot(index), &blueprint.look)?;
        for &tag in &blueprint.tags {
            self.tags.add(index, tag, blueprint.provenance.owner)?;
        }
        if let Some(body) = &blueprint.body {
            self.give_body(index, body);
        }
        for collider in &blueprint.collider {
            self.give_collider(index, collider)?;
        }
        for child in &blueprint.children {
            self.spawn_under(Some(index), child)?;
        }
        Ok(())
    }

    /// It goes on the body of the entity's root, which gets a fixed one if it has none.
    pub(super) fn give_collider(&mut self, index: usize, collider: &Collider) -> Result<(), String> {
        let parts = 4 * part_count(&collider.shape);
        self.charge_parts(index, parts)?;
        let root = self.hierarchy.root(index);
        if self.nodes[root].body.is_none() {
            self.give_body(root, &Body { kind: BodyKind::Fixed, ..Body::default() });
        }
        let entity = self.entity_at(index);
        let body = self.body(Slot(root))?;
        let within = self.within_root(index);
        let handle = self.engine().add_collider(entity, body, collider, &within)?;
        let Collider { local, layer, hits, .. } = *collider;
        self.nodes[index].colliders.push(NodeCollider { handle, local, layer, hits, parts: parts as u32 });
        if self.nodes[index].intangible {
            self.engine().set_layers(handle, 0, 0);
        }
        Ok(())
    }

    pub(super) fn give_body(&mut self, index: usize, body: &Body) {
        let entity = self.entity_at(index);
        let at = self.placed.now.get(index);
        let Velocity { linear, angular } = self.velocity(Slot(index));
        self.set_velocity(Slot(index), Some(Vec3::ZERO), Some(Vec3::ZERO));
        self.nodes[index].body = Some(self.engine().add_body(entity, body, &at));
        self.flags[index].is_lone = false;
        if linear != Vec3::ZERO || angular != Vec3::ZERO {
            self.set_velocity(Slot(index), Some(linear), Some(angular));
        }
    }

    fn charge_parts(&mut self, index: usize, parts: usize) -> Result<(), String> {
        if self.parts + parts > MAX_PARTS {
            return Err(format!("past the limit of {MAX_PARTS} parts (looks, colliders and their points)"));
        }
        self.parts += parts;
        self.nodes[index].parts += parts;
        Ok(())
    }

    /// Crowds look alike, and a renderer is much quicker where they share their looks' memory.
    fn shared_looks(&mut self, looks: &[Look]) -> Arc<[Look]> {
        const REMEMBERED: usize = 4;
        if let Some(recent) = self.recent_looks.iter().find(|recent| ***recent == *looks) {
            return recent.clone();
        }
        let shared: Arc<[Look]> = looks.into();
        self.recent_looks.truncate(REMEMBERED - 1);
        self.recent_looks.push_front(shared.clone());
        shared
    }

    pub fn set_looks(&mut self, slot: Slot, looks: &[Look]) -> Result<(), String> {
        let total = |looks: &[Look]| looks.iter().map(|look| part_count(&look.shape)).sum::<usize>();
        self.charge_parts(slot.0, total(looks))?;
        let new = if looks.is_empty() { None } else { Some(self.shared_looks(looks)) };
        let old = std::mem::replace(&mut self.appearance(slot).looks, new);
        let released = old.map_or(0, |old| total(&old));
        self.parts -= released;
        self.nodes[slot.0].parts -= released;
        Ok(())
    }

    /// Neither the entity nor any under it may have contacts that scripts know of.
    pub(super) fn remove(&mut self, slot: Slot) {
        let root = self.hierarchy.root(slot.0);
        self.release(slot.0, false);
        if let Some(body) = self.nodes[root].body {
            self.engine().finish_colliders(body);
        }
    }

    pub(super) fn release(&mut self, index: usize, mut body_is_gone: bool) {
        let generation = self.flags[index].generation + 1;
        let node = std::mem::take(&mut self.nodes[index]);
        self.hierarchy.detach(index);
        self.flags[index] = Flags { generation, ..Flags::default() };
        self.velocities[index] = Vec4::ZERO;
        self.upkeep[index] = Upkeep::default();
        self.placed.reset(index, Transform::IDENTITY, Appearance::default());
        self.tags.remove_all(index);
        self.parts -= node.parts;
        self.free.push(index);
        if let Some(joint) = node.joint {
            self.engine().remove_joint(joint.handle);
        }
        if let Some(body) = node.body {
            body_is_gone = true;
            for joint in self.engine().remove_body(body) {
                self.release(joint.index(), true);
            }
        }
        if !body_is_gone {
            for collider in node.colliders {
                self.engine().remove_collider(collider.handle);
            }
        }
        while let Some(child) = self.hierarchy.first_child(index) {
            self.release(child, body_is_gone);
        }
    }

    pub fn join(&mut self, joint: &Joint, provenance: &Provenance) -> Result<Entity, String> {
        let a = joint.a.ok_or("a joint needs the field \"a\", an entity with a body")?;
        let a = self.body(self.slot(a)?)?;
        let b = joint.b.map(|b| self.body(self.slot(b)?)).transpose()?;
        if b == Some(a) {
            return Err("a and b are the same body".into());
        }
        if joint.motor.is_some() || joint.limits.is_some() {
            check_drivable(joint.kind)?;
        }
        let index = self.allocate()?;
        let entity = self.entity_at(index);
        let handle = match self.engine().add_joint(entity, a, b, joint) {
            Ok(handle) => handle,
            Err(cause) => {
                self.remove(Slot(index));
                return Err(cause);
            }
        };
        self.nodes[index].joint = Some(NodeJoint { handle, kind: joint.kind });
        self.nodes[index].provenance = self.provenances.intern(provenance);
        Ok(entity)
    }

    pub fn set_motor(&mut self, slot: Slot, motor: &Motor) -> Result<(), String> {
        let joint = self.nodes[slot.0].joint.ok_or(NOT_A_JOINT)?;
        check_drivable(joint.kind)?;
        self.engine().set_motor(joint.handle, motor);
        Ok(())
    }

    pub fn joint_force(&mut self, slot: Slot) -> Result<Vec3, String> {
        let joint = self.nodes[slot.0].joint.ok_or(NOT_A_JOINT)?;
        Ok(self.engine().joint_force(joint.handle))
    }
}

pub(super) const CHILD_WITH_BODY: &str =
    "a child cannot have a body: its colliders join its root's (use physics.join to link two)";
const NOT_A_JOINT: &str = "this entity is not a joint (physics.join makes one)";

fn check_drivable(kind: JointKind) -> Result<(), String> {
    match kind {
        JointKind::Hinge | JointKind::Slider => Ok(()),
        _ => Err("only a hinge or a slider has a motor or limits".into()),
    }
}
