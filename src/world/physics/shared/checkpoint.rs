//! Copying the engine. rapier's world is not `Clone`.

use super::super::rapier::prelude::*;
use super::Rapier;

fn copy(world: &PhysicsWorld) -> PhysicsWorld {
    // Every field is named, so that one which a later rapier adds cannot be left out of checkpoints.
    let PhysicsWorld {
        gravity,
        integration_parameters,
        physics_pipeline: _,
        collision_pipeline: _,
        islands,
        broad_phase,
        narrow_phase,
        bodies,
        colliders,
        impulse_joints,
        multibody_joints,
        soft_bodies,
        ccd_solver,
    } = world;
    PhysicsWorld {
        gravity: *gravity,
        integration_parameters: *integration_parameters,
        // The pipelines hold only working memory.
        physics_pipeline: PhysicsPipeline::new(),
        collision_pipeline: CollisionPipeline::new(),
        islands: islands.clone(),
        broad_phase: broad_phase.clone(),
        narrow_phase: narrow_phase.clone(),
        bodies: bodies.clone(),
        colliders: colliders.clone(),
        impulse_joints: impulse_joints.clone(),
        multibody_joints: multibody_joints.clone(),
        soft_bodies: soft_bodies.clone(),
        ccd_solver: ccd_solver.clone(),
    }
}

impl Clone for Rapier {
    fn clone(&self) -> Self {
        Self {
            world: copy(&self.world),
            body_infos: self.body_infos.clone(),
            gauges: self.gauges.clone(),
            bullets: self.bullets.clone(),
            glides: self.glides.clone(),
            footings: self.footings.clone(),
            seams: self.seams.clone(),
            rolling: self.rolling.clone(),
            stale_leaves: self.stale_leaves.clone(),
            refreshed_leaves: self.refreshed_leaves.clone(),
            waiting_removals: self.waiting_removals.clone(),
            lightened: self.lightened.clone(),
            corrected: Vec::new(),
            forces: self.forces.clone(),
            last_shape: None,
            ..*self
        }
    }
}
