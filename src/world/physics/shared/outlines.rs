//! Colliders, joints and contacts as lines, for the tools.

use super::super::rapier::prelude::*;
use super::super::vec3;
use super::Rapier;
use crate::world::physics::Outline;
use glam::Vec3;

struct Pen<'a> {
    line: &'a mut dyn FnMut(Outline, Vec3, Vec3),
    ground: RigidBodyHandle,
}

impl DebugRenderBackend for Pen<'_> {
    fn draw_line(&mut self, object: DebugRenderObject, a: Vector, b: Vector, _: DebugColor) {
        let kind = match object {
            // The ground's own place, the origin, means nothing.
            DebugRenderObject::ImpulseJoint(_, joint) if joint.body1() == self.ground && a == Vector::ZERO => return,
            DebugRenderObject::ImpulseJoint(..) => Outline::Joint,
            DebugRenderObject::ContactPair(..) => Outline::Contact,
            _ => Outline::Collider,
        };
        (self.line)(kind, vec3(a), vec3(b));
    }
}

impl Rapier {
    pub(super) fn draw_outlines(&self, line: &mut dyn FnMut(Outline, Vec3, Vec3)) {
        let mode = DebugRenderMode::COLLIDER_SHAPES | DebugRenderMode::IMPULSE_JOINTS | DebugRenderMode::CONTACTS;
        let mut pipeline = DebugRenderPipeline::new(DebugRenderStyle::default(), mode);
        self.world.debug_render(&mut pipeline, &mut Pen { line, ground: self.ground });
    }
}
