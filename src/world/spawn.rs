//! Making and destroying entities and joints.

use super::physics::{Body, BodyKind, Collider, Joint, JointKind, Motor};
use super::{Entity, Motion, Node, Slot, Tag, Upkeep, World};
use crate::color::Color;
use crate::transform::Transform;
use crate::view::{Appearance, Look, Particles, Shape};
use glam::{Quat, Vec3, Vec4};
use smallvec::SmallVec;
use std::sync::Arc;

pub const MAX_ENTITIES: usize = 500_000;
const MAX_PARTS: usize = 4_000_000;
const MAX_DEPTH: usize = 32;

/// Most entities have one, which then needs no allocation.
pub type Several<T> = SmallVec<[T; 1]>;

pub struct Blueprint {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    pub velocity: Vec3,
    pub spin: Vec3,
    pub parent: Option<Entity>,
    pub tags: Several<Tag>,
    pub look: Several<Look>,
    pub tint: Color,
    pub visible: bool,
    pub emitter: Option<Arc<Particles>>,
    pub body: Option<Body>,
    pub collider: Several<Collider>,
    /// Seconds.
    pub lifetime: Option<f32>,
    pub children: Vec<Blueprint>,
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
        }
    }
}

fn weight(shape: &Shape) -> usize {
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

    fn spawn_under(&mut self, parent: Option<usize>, blueprint: &Blueprint) -> Result<Entity, String> {
        if parent.is_some() && blueprint.body.is_some() {
            return Err(
                "a child cannot have a body: its colliders join its root's (use physics.join to link two)".into()
            );
        }
        let index = self.allocate()?;
        let built = self.build(index, parent, blueprint);
        if built.is_err() {
            self.remove(Slot(index));
        }
        built.map(|()| self.entity_at(index))
    }

    /// Whether only the last fifth of a limit is left.
    pub fn is_nearly_full(&self) -> bool {
        self.count() >= MAX_ENTITIES / 5 * 4 || self.parts >= MAX_PARTS / 5 * 4
    }

    fn allocate(&mut self) -> Result<usize, String> {
        if self.count() == MAX_ENTITIES {
            return Err(format!("past the limit of {MAX_ENTITIES} entities"));
        }
        let index = self.free.pop().unwrap_or_else(|| {
            self.nodes.push(Node { generation: self.first_generation, ..Node::default() });
            self.hierarchy.add_slot();
            self.motions.push(Motion::default());
            self.velocities.push(Vec4::ZERO);
            self.upkeep.push(Upkeep::default());
            self.placed.push(Transform::IDENTITY, Appearance::default());
            self.nodes.len() - 1
        });
        self.nodes[index].alive = true;
        Ok(index)
    }

    fn build(&mut self, index: usize, parent: Option<usize>, plan: &Blueprint) -> Result<(), String> {
        let entity = self.entity_at(index);
        let local = Transform { position: plan.position, rotation: plan.rotation, scale: plan.scale };
        let now = parent.map_or(local, |parent| self.placed.now.get(parent).then(&local));
        let emitter = plan.emitter.clone();
        self.placed.reset(index, now, Appearance { emitter, tint: plan.tint, ..Appearance::default() });
        let steps_left = plan.lifetime.map_or(0, |seconds| ((seconds * 60.0).round() as u32).max(1));
        self.motions[index] = Motion { lone: parent.is_none(), ..Motion::default() };
        self.velocities[index] = plan.velocity.extend(0.0);
        self.set_upkeep(index, Upkeep { spin: plan.spin, steps_left });
        self.nodes[index].local = local;
        if let Some(parent) = parent {
            self.hierarchy.attach(index, parent);
            self.motions[parent].lone = false;
            self.motions[parent].is_parent = true;
            if self.hierarchy.lineage(index).count() > MAX_DEPTH {
                return Err(format!("past the limit of {MAX_DEPTH} levels of children"));
            }
        }
        self.set_visible(Slot(index), plan.visible);
        self.set_looks(Slot(index), &plan.look)?;
        plan.tags.iter().try_for_each(|&tag| self.tags.add(index, tag))?;
        if let Some(body) = &plan.body {
            self.give_body(index, body);
        }
        for collider in &plan.collider {
            self.charge(index, 4 * weight(&collider.shape))?;
            let root = self.hierarchy.root(index);
            if self.nodes[root].body.is_none() {
                self.give_body(root, &Body { kind: BodyKind::Fixed, ..Body::default() });
            }
            let (body, within) = (self.body(Slot(root))?, self.within_root(index));
            let handle = self.engine().add_collider(entity, body, collider, &within)?;
            self.nodes[index].colliders.push((handle, collider.local));
        }
        plan.children.iter().try_for_each(|child| self.spawn_under(Some(index), child).map(drop))
    }

    fn give_body(&mut self, index: usize, body: &Body) {
        let (entity, at) = (self.entity_at(index), self.placed.now.get(index));
        let (velocity, spin) = self.velocity(Slot(index));
        self.set_velocity(Slot(index), Some(Vec3::ZERO), Some(Vec3::ZERO));
        self.nodes[index].body = Some(self.engine().add_body(entity, body, &at));
        self.motions[index].lone = false;
        if velocity != Vec3::ZERO || spin != Vec3::ZERO {
            self.set_velocity(Slot(index), Some(velocity), Some(spin));
        }
    }

    fn charge(&mut self, index: usize, parts: usize) -> Result<(), String> {
        if self.parts + parts > MAX_PARTS {
            return Err(format!("past the limit of {MAX_PARTS} parts (looks, colliders and their points)"));
        }
        self.parts += parts;
        self.nodes[index].parts += parts;
        Ok(())
    }

    /// Crowds look alike, and a renderer is much quicker where they share their looks' memory.
    fn share(&mut self, looks: &[Look]) -> Arc<[Look]> {
        const REMEMBERED: usize = 4;
        self.recent_looks.iter().find(|recent| ***recent == *looks).cloned().unwrap_or_else(|| {
            self.recent_looks.truncate(REMEMBERED - 1);
            self.recent_looks.push_front(looks.into());
            self.recent_looks[0].clone()
        })
    }

    pub fn set_looks(&mut self, slot: Slot, looks: &[Look]) -> Result<(), String> {
        let total = |looks: &[Look]| looks.iter().map(|look| weight(&look.shape)).sum::<usize>();
        self.charge(slot.0, total(looks))?;
        let looks = (!looks.is_empty()).then(|| self.share(looks));
        let released = std::mem::replace(&mut self.appearance(slot).looks, looks).map_or(0, |old| total(&old));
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

    fn release(&mut self, index: usize, mut body_is_gone: bool) {
        let generation = self.nodes[index].generation + 1;
        let node = std::mem::replace(&mut self.nodes[index], Node { generation, ..Node::default() });
        self.hierarchy.detach(index);
        self.motions[index] = Motion::default();
        self.velocities[index] = Vec4::ZERO;
        self.upkeep[index] = Upkeep::default();
        self.placed.reset(index, Transform::IDENTITY, Appearance::default());
        self.tags.remove_all(index);
        self.parts -= node.parts;
        self.free.push(index);
        if let Some((joint, _)) = node.joint {
            self.engine().remove_joint(joint);
        }
        if let Some(body) = node.body {
            body_is_gone = true;
            for joint in self.engine().remove_body(body) {
                self.release(joint.index(), true);
            }
        }
        if !body_is_gone {
            for (collider, _) in node.colliders {
                self.engine().remove_collider(collider);
            }
        }
        while let Some(child) = self.hierarchy.first_child(index) {
            self.release(child, body_is_gone);
        }
    }

    pub fn join(&mut self, joint: &Joint) -> Result<Entity, String> {
        let a = self.body(self.slot(joint.a.ok_or("a joint needs the field \"a\", an entity with a body")?)?)?;
        let b = joint.b.map(|b| self.body(self.slot(b)?)).transpose()?;
        if b == Some(a) {
            return Err("a and b are the same body".into());
        }
        if joint.motor.is_some() || joint.limits.is_some() {
            check_drivable(joint.kind)?;
        }
        let index = self.allocate()?;
        let entity = self.entity_at(index);
        self.nodes[index].joint = Some((self.engine().add_joint(entity, a, b, joint), joint.kind));
        Ok(entity)
    }

    pub fn set_motor(&mut self, slot: Slot, motor: &Motor) -> Result<(), String> {
        let (joint, kind) = self.nodes[slot.0].joint.ok_or(NOT_A_JOINT)?;
        check_drivable(kind)?;
        self.engine().set_motor(joint, motor);
        Ok(())
    }

    pub fn joint_force(&mut self, slot: Slot) -> Result<Vec3, String> {
        let (joint, _) = self.nodes[slot.0].joint.ok_or(NOT_A_JOINT)?;
        Ok(self.engine().joint_force(joint))
    }
}

const NOT_A_JOINT: &str = "this entity is not a joint (physics.join makes one)";

fn check_drivable(kind: JointKind) -> Result<(), String> {
    match kind {
        JointKind::Hinge | JointKind::Slider => Ok(()),
        _ => Err("only a hinge or a slider has a motor or limits".into()),
    }
}
