//! Entities, their hierarchy and their physics. Nothing here knows Lua.

mod bulk;
mod contacts;
mod follow;
mod grid;
mod hierarchy;
mod lanes;
mod motion;
mod nearby;
pub mod physics;
mod provenance;
mod rebuild;
mod spawn;
mod step;
mod tags;
mod trees;

pub use bulk::{Edge, Region, Steering};
pub use contacts::StillTouching;
pub use grid::{Grid, Terrain};
pub use provenance::{Owner, Part, Provenance, Provenances, Template};
pub use spawn::{Blueprint, MAX_ENTITIES, OneOrMany};
pub use step::StepError;
pub use tags::{Layers, Tag, Tags};

use crate::asset::Asset;
use crate::transform::Transform;
use crate::view::{Appearance, Entities, Look, Shape};
use contacts::Contacts;
use glam::{Vec3, Vec4};
use hierarchy::Hierarchy;
use physics::{Engine, Handle, PhysicsEvent};
use smallvec::SmallVec;
use std::collections::VecDeque;
use std::sync::Arc;

/// A slot in the low half and its generation in the high half, so that a stale handle never names a newcomer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity(pub u64);

impl Entity {
    pub fn index(self) -> usize {
        self.0 as u32 as usize
    }

    fn generation(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

/// An entity that was alive when [`World::slot`] checked it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot(usize);

/// What a step reads for every entity, and a call for its own, kept small and apart from the rest.
#[derive(Clone, Copy, Default)]
struct Flags {
    generation: u32,
    alive: bool,
    /// A root with no body and no children: moving it is one addition.
    is_lone: bool,
    /// It has or had children.
    is_parent: bool,
    /// Its `Upkeep` has something to do.
    has_upkeep: bool,
}

/// What a step does to an entity besides moving it along.
#[derive(Clone, Copy, Default, PartialEq)]
struct Upkeep {
    /// For an entity without a body.
    spin: Vec3,
    /// Steps until it is destroyed; 0 for never.
    steps_left: u32,
}

#[derive(Clone, Copy)]
struct NodeCollider {
    handle: Handle,
    /// Its place on the entity.
    local: Transform,
    /// What it has while it is switched on.
    layer: u32,
    hits: u32,
    /// Its share of `Node::parts`.
    parts: u32,
}

#[derive(Clone, Copy)]
struct NodeJoint {
    handle: Handle,
    kind: physics::JointKind,
}

#[derive(Clone, Default)]
struct Node {
    hidden: bool,
    /// Its colliders are switched off.
    intangible: bool,
    /// A script has replaced the colliders of its blueprint.
    has_other_colliders: bool,
    /// Within the parent. A root's transform is in `World::placed` alone.
    local: Transform,
    body: Option<Handle>,
    colliders: SmallVec<[NodeCollider; 1]>,
    joint: Option<NodeJoint>,
    /// Its share of `World::parts`.
    parts: usize,
    /// Its number in `World::provenances`.
    provenance: u32,
}

#[derive(Clone)]
pub struct World {
    three_dimensional: bool,
    nodes: Vec<Node>,
    hierarchy: Hierarchy,
    flags: Vec<Flags>,
    /// Of entities without a body, laid out as positions are.
    velocities: Vec<Vec4>,
    upkeep: Vec<Upkeep>,
    placed: Entities,
    free: Vec<usize>,
    /// Empty between calls, and kept for its memory.
    scratch: Vec<usize>,
    recent_looks: VecDeque<Arc<[Look]>>,
    /// Looks, colliders and mesh points of all entities, to bound what they hold.
    parts: usize,
    /// Made on first use, so that a game without bodies pays nothing.
    engine: Option<Box<dyn Engine>>,
    settings: physics::Settings,
    /// Of the last step, until they have been sent to scripts.
    events: VecDeque<PhysicsEvent>,
    contacts: Contacts,
    /// The first generation that new slots get, which `clear` raises.
    first_generation: u32,
    /// Steps for each tick.
    pub speed: f32,
    /// The part of a step that earlier ticks left over.
    progress: f32,
    pub tags: Tags,
    pub layers: Layers,
    pub provenances: Provenances,
}

impl World {
    pub fn new(three_dimensional: bool) -> Self {
        Self {
            three_dimensional,
            nodes: Vec::new(),
            hierarchy: Hierarchy::default(),
            flags: Vec::new(),
            velocities: Vec::new(),
            upkeep: Vec::new(),
            placed: Entities::default(),
            free: Vec::new(),
            scratch: Vec::new(),
            recent_looks: VecDeque::new(),
            parts: 0,
            engine: None,
            settings: physics::Settings::default(),
            events: VecDeque::new(),
            contacts: Contacts::default(),
            first_generation: 1,
            speed: 1.0,
            progress: 0.0,
            tags: Tags::default(),
            layers: Layers::default(),
            provenances: Provenances::default(),
        }
    }

    /// Destroys everything and forgets the physics' past, so that the same spawns give the same motion again.
    pub fn clear(&mut self) -> Result<(), StillTouching> {
        let roots = self.entities().map(Entity::index).filter(|&index| self.hierarchy.parent(index).is_none());
        self.check_untouched(roots)?;
        let first_generation =
            self.flags.iter().map(|flags| flags.generation + 1).fold(self.first_generation, u32::max);
        *self = Self {
            first_generation,
            settings: self.settings,
            speed: self.speed,
            layers: std::mem::take(&mut self.layers),
            events: std::mem::take(&mut self.events),
            ..Self::new(self.three_dimensional)
        };
        Ok(())
    }

    pub fn is_three_dimensional(&self) -> bool {
        self.three_dimensional
    }

    #[inline]
    pub fn exists(&self, entity: Entity) -> bool {
        self.flags.get(entity.index()).is_some_and(|flags| flags.alive && flags.generation == entity.generation())
    }

    #[inline]
    pub fn slot(&self, entity: Entity) -> Result<Slot, String> {
        if !self.exists(entity) {
            return Err(format!("entity {} was destroyed (check with :exists() first)", entity.index()));
        }
        Ok(Slot(entity.index()))
    }

    fn entity_at(&self, index: usize) -> Entity {
        Entity(u64::from(self.flags[index].generation) << 32 | index as u64)
    }

    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        (0..self.nodes.len()).filter(|&index| self.flags[index].alive).map(|index| self.entity_at(index))
    }

    pub fn count(&self) -> usize {
        self.nodes.len() - self.free.len()
    }

    pub fn tagged(&self, tag: &str) -> impl ExactSizeIterator<Item = Entity> {
        self.tags.members(tag).iter().map(|&index| self.entity_at(index as usize))
    }

    pub fn parent(&self, slot: Slot) -> Option<Entity> {
        self.hierarchy.parent(slot.0).map(|parent| self.entity_at(parent))
    }

    pub fn children(&self, slot: Slot) -> impl Iterator<Item = Entity> {
        self.hierarchy.children(slot.0).map(|child| self.entity_at(child))
    }

    /// The first descendant with a tag, depth first.
    pub fn descendant(&self, slot: Slot, tag: Tag) -> Option<Entity> {
        let mut descendants = self.hierarchy.subtree(slot.0).skip(1);
        descendants.find(|&index| self.tags.has(index, tag)).map(|index| self.entity_at(index))
    }

    /// Whether `entity` is `ancestor` or lies under it.
    pub fn is_within(&self, entity: Entity, ancestor: Entity) -> bool {
        self.hierarchy.lineage(entity.index()).any(|index| self.entity_at(index) == ancestor)
    }

    /// What it mainly is, for a list.
    pub fn kind_name(&self, slot: Slot) -> String {
        let node = &self.nodes[slot.0];
        let appearance = &self.placed.appearances[slot.0];
        match node.joint {
            Some(joint) => format!("{:?} joint", joint.kind).to_lowercase(),
            None if node.body.is_some() => "body".into(),
            None if !node.colliders.is_empty() => "collider".into(),
            None if appearance.looks.is_some() => "look".into(),
            None if appearance.emitter.is_some() => "emitter".into(),
            None => "group".into(),
        }
    }

    pub fn placed(&self) -> &Entities {
        &self.placed
    }

    /// For its tint, frame and emitter.
    pub fn appearance(&mut self, slot: Slot) -> &mut Appearance {
        &mut self.placed.appearances[slot.0]
    }

    pub fn set_visible(&mut self, slot: Slot, visible: bool) {
        self.nodes[slot.0].hidden = !visible;
        let appearances = &mut self.placed.appearances;
        for index in self.hierarchy.subtree(slot.0) {
            let parent_shows = self.hierarchy.parent(index).is_none_or(|parent| appearances[parent].visible);
            appearances[index].visible = parent_shows && !self.nodes[index].hidden;
        }
    }

    /// Swaps each image and model for what `current` gives.
    pub fn renew_assets(&mut self, current: &dyn Fn(&Asset) -> Option<Arc<Asset>>) {
        let renew = |asset: &mut Arc<Asset>| {
            if let Some(renewed) = current(asset) {
                *asset = renewed;
            }
        };
        for looks in self.placed.appearances.iter_mut().filter_map(|appearance| appearance.looks.as_mut()) {
            for look in Arc::make_mut(looks) {
                if let Shape::Model(model) = &mut look.shape {
                    renew(model);
                }
                if let Some(material) = &mut look.material {
                    *material = material.renewed(renew).into();
                }
                if let Some(sprite) = &mut look.sprite {
                    renew(&mut sprite.image);
                }
            }
        }
        for emitter in self.placed.appearances.iter_mut().filter_map(|appearance| appearance.emitter.as_mut()) {
            if let Some(image) = &mut Arc::make_mut(emitter).image {
                renew(image);
            }
        }
    }

    /// Roughly what a clone takes.
    pub fn size_in_bytes(&self) -> usize {
        const PER_SLOT: usize =
            size_of::<(Node, Flags, Vec4, Upkeep)>() + Hierarchy::BYTES_PER_SLOT + Entities::BYTES_PER_SLOT;
        self.nodes.len() * PER_SLOT + self.engine.as_ref().map_or(0, |engine| engine.size_in_bytes())
    }

    pub fn settings(&self) -> physics::Settings {
        self.settings
    }

    pub fn configure(&mut self, settings: physics::Settings) {
        self.settings = settings;
        if let Some(engine) = &mut self.engine {
            engine.configure(&settings);
        }
    }

    fn engine(&mut self) -> &mut dyn Engine {
        &mut **self.engine.get_or_insert_with(|| {
            let mut engine = physics::engine(self.three_dimensional);
            engine.configure(&self.settings);
            engine
        })
    }

    /// Makes [`World::queries`] see everything where it now is.
    pub fn refresh_queries(&mut self) {
        if let Some(engine) = &mut self.engine {
            engine.refresh();
        }
    }

    pub fn queries(&self) -> Option<&dyn Engine> {
        self.engine.as_deref()
    }
}
