//! Physics behind one interface. `shared/` is mounted twice, over rapier2d by `dim2` and over rapier3d by `dim3`.

#![allow(clippy::duplicate_mod)]

mod describe;
mod dim2;
mod dim3;

pub use describe::*;

use super::Entity;
use crate::transform::Transform;
use crate::view::Shape;
use glam::{Quat, Vec3};

/// A body, a collider or a joint inside the engine. The world uses one only while it is alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Handle {
    index: u32,
    generation: u32,
}

/// So many colliders overlap that a step would exhaust the machine.
pub struct Crowd {
    /// The limit that it is past.
    pub most_pairs: usize,
    /// One of those in it.
    pub entity: Entity,
    pub position: Vec3,
}

pub trait Engine: Bodies + Colliders + Edits + Joints + Movers + Queries {
    fn duplicate(&self) -> Box<dyn Engine>;
    /// Roughly what a duplicate takes.
    fn size_in_bytes(&self) -> usize;
    fn configure(&mut self, settings: &Settings);
    /// Advances by `dt` and reports each body that moved.
    fn step(
        &mut self,
        dt: f32,
        events: &mut Vec<PhysicsEvent>,
        moved: &mut dyn FnMut(Entity, Vec3, Quat),
    ) -> Result<(), Crowd>;
    /// The bodies that the last step disabled, because their numbers were no longer finite.
    fn diverged(&self) -> Vec<Entity>;
    fn outline(&self, line: &mut dyn FnMut(Outline, Vec3, Vec3));
}

pub trait Bodies {
    fn add_body(&mut self, entity: Entity, body: &Body, at: &Transform) -> Handle;
    /// Returns the joints that went with it.
    fn remove_body(&mut self, body: Handle) -> Vec<Entity>;
    fn set_kind(&mut self, body: Handle, kind: BodyKind);
    fn place_body(&mut self, body: Handle, at: &Transform, placing: Placing);
    /// Turns the glides that no step has made yet into jumps.
    fn forget_glides(&mut self);
    fn velocity(&self, body: Handle) -> Velocity;
    fn set_velocity(&mut self, body: Handle, linear: Option<Vec3>, angular: Option<Vec3>);
    fn push(&mut self, body: Handle, push: Push, amount: Vec3, point: Option<Vec3>);
    fn clear_forces(&mut self);
    fn mass(&mut self, body: Handle) -> f32;
}

pub trait Colliders {
    /// `within` places the collider's entity in the body's frame, and carries its whole scale.
    fn add_collider(
        &mut self,
        entity: Entity,
        body: Handle,
        collider: &Collider,
        within: &Transform,
    ) -> Result<Handle, String>;
    fn place_collider(&mut self, collider: Handle, within: &Transform);
    /// Puts it on another body, where it must then be placed. It gets a new handle.
    fn move_collider(&mut self, collider: Handle, body: Handle) -> Handle;
    fn set_layers(&mut self, collider: Handle, layer: u32, hits: u32);
    fn remove_collider(&mut self, collider: Handle);
    /// Call once a new body has its colliders, and after adding or removing any.
    fn finish_colliders(&mut self, body: Handle);
}

pub trait Joints {
    /// With no `b`, it joins `a` to the ground.
    fn add_joint(&mut self, entity: Entity, a: Handle, b: Option<Handle>, joint: &Joint) -> Result<Handle, String>;
    fn remove_joint(&mut self, joint: Handle);
    fn set_motor(&mut self, joint: Handle, motor: &Motor);
    /// What the joint exerts on its first body, in newtons and world space.
    fn joint_force(&self, joint: Handle) -> Vec3;
}

/// Each sets the fields in which `after` differs from `before`.
pub trait Edits {
    fn edit_body(&mut self, body: Handle, before: &Body, after: &Body);
    /// `at` places it in its body's frame.
    fn edit_collider(
        &mut self,
        collider: Handle,
        before: &Collider,
        after: &Collider,
        at: &Transform,
    ) -> Result<(), String>;
    /// Its kind, its bodies and its anchors stay.
    fn edit_joint(&mut self, joint: Handle, before: &Joint, after: &Joint);
}

pub trait Movers {
    /// Works out where a character gets to in `dt`. The caller then places it there.
    fn slide(&mut self, body: Handle, velocity: Vec3, dt: f32, mover: Mover) -> Result<Slide, String>;
    /// The characters whose platforms have moved, each with the motion that the caller must give it.
    fn carry_riders(&mut self) -> Vec<(Entity, Vec3)>;
}

pub trait Queries {
    /// Lets queries see what was added or placed since the last step.
    fn refresh(&mut self);
    fn raycast(&self, origin: Vec3, direction: Vec3, distance: f32, filter: ColliderFilter) -> Option<Hit>;
    fn sweep(
        &self,
        shape: &Shape,
        from: &Transform,
        motion: Vec3,
        filter: ColliderFilter,
    ) -> Result<Option<Hit>, String>;
    fn overlap(&self, shape: &Shape, at: &Transform, filter: ColliderFilter) -> Result<Vec<Entity>, String>;
}

pub fn engine(three_dimensional: bool) -> Box<dyn Engine> {
    if three_dimensional { Box::new(dim3::Rapier::new()) } else { Box::new(dim2::Rapier::new()) }
}

impl Clone for Box<dyn Engine> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}
