//! What rapier asks us during a step, about the colliders that have a hook turned on.

use super::super::rapier::prelude::*;
use super::seams::Seams;
use super::{Rapier, spin};

pub struct Hooks<'a> {
    pub seams: &'a Seams,
    pub substep_seconds: f32,
}

impl PhysicsHooks for Hooks<'_> {
    fn filter_contact_pair(&self, pair: &PairFilterContext) -> Option<SolverFlags> {
        if self.seams.hides_pair(pair) { None } else { Some(SolverFlags::default()) }
    }

    fn modify_solver_contacts(&self, pair: &mut ContactModificationContext) {
        spin::keep_on_the_surface(pair, self.substep_seconds);
    }
}

impl Rapier {
    /// A hook costs time in every step, so it is on only while it is needed.
    pub(super) fn set_hook(&mut self, collider: ColliderHandle, hook: ActiveHooks, is_on: bool) {
        let Some(mut hooks) = self.world.colliders.get(collider).map(Collider::active_hooks) else { return };
        if hooks.contains(hook) != is_on {
            hooks.set(hook, is_on);
            self.world.colliders[collider].set_active_hooks(hooks);
        }
    }
}
