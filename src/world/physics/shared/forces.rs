//! Forces last for a tick's steps. One that is applied between two of them, or after the last, acts on the next alone.

use super::super::rapier::prelude::*;
use super::super::rapier::utils::CrossProduct;
use super::super::{angular, vector};
use super::Rapier;
use crate::world::physics::Push;
use glam::Vec3;

#[derive(Clone, Default)]
pub struct Forces {
    /// Bodies with forces on them.
    pushed: Vec<RigidBodyHandle>,
    /// Whether this tick has taken a step.
    has_stepped: bool,
    for_next_step: Vec<Load>,
}

#[derive(Clone, Copy)]
pub struct Load {
    body: RigidBodyHandle,
    force: Vector,
    torque: AngVector,
}

impl Load {
    fn add_to(&self, body: &mut RigidBody) {
        body.add_force(self.force, true);
        body.add_torque(self.torque, true);
    }
}

fn unload(body: &mut RigidBody) {
    body.reset_forces(false);
    body.reset_torques(false);
}

impl Rapier {
    pub(super) fn push_body(&mut self, handle: RigidBodyHandle, push: Push, amount: Vec3, point: Option<Vec3>) {
        let body = &mut self.world.bodies[handle];
        let load = match (push, point) {
            (Push::Impulse, None) => return body.apply_impulse(vector(amount), true),
            (Push::Impulse, Some(point)) => return body.apply_impulse_at_point(vector(amount), vector(point), true),
            (Push::Force, None) => Load { body: handle, force: vector(amount), torque: AngVector::default() },
            (Push::Force, Some(point)) => {
                let arm = vector(point) - body.center_of_mass();
                Load { body: handle, force: vector(amount), torque: arm.gcross(vector(amount)) }
            }
            (Push::Torque, _) => Load { body: handle, force: Vector::ZERO, torque: angular(amount) },
        };
        if self.forces.has_stepped {
            self.forces.for_next_step.push(load);
            return;
        }
        load.add_to(body);
        if self.forces.pushed.last() != Some(&handle) {
            self.forces.pushed.push(handle);
        }
    }

    /// Call before each step. Returns what the bodies had before, for `end_step_forces`.
    pub(super) fn begin_step_forces(&mut self) -> Vec<Load> {
        let mut earlier = Vec::new();
        for load in self.forces.for_next_step.drain(..) {
            if let Some(body) = self.world.bodies.get_mut(load.body) {
                earlier.push(Load { body: load.body, force: body.user_force(), torque: body.user_torque() });
                load.add_to(body);
            }
        }
        earlier
    }

    pub(super) fn end_step_forces(&mut self, earlier: Vec<Load>) {
        self.forces.has_stepped = true;
        for load in earlier.iter().rev() {
            let body = &mut self.world.bodies[load.body];
            unload(body);
            load.add_to(body);
        }
    }

    pub(super) fn end_tick_forces(&mut self) {
        self.forces.has_stepped = false;
        for pushed in self.forces.pushed.drain(..) {
            if let Some(body) = self.world.bodies.get_mut(pushed) {
                unload(body);
            }
        }
    }
}
