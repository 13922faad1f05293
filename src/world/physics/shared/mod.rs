//! The engine on rapier, for either dimension. The parent module supplies the crate and the conversions.

mod bodies;
mod bullets;
mod checkpoint;
mod colliders;
mod crowding;
mod edits;
mod forces;
mod gauge;
mod glides;
mod hooks;
mod joints;
mod mover;
mod outlines;
mod queries;
mod rest;
mod seams;
mod solid;
mod spin;

use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::prelude::*;
use super::{self as dimension, angular_vec3, quat, rotation, vec3, vector};
use crate::transform::Transform;
use crate::view;
use crate::world::Entity;
use crate::world::physics::{Crowd, Engine, Handle, Outline, PhysicsEvent, Settings};
use glam::{Quat, Vec3};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

#[derive(Default)]
pub struct Rapier {
    world: PhysicsWorld,
    steps: u64,
    /// As in `Settings`.
    corrections: bool,
    /// What joints without a second body hold on to.
    ground: RigidBodyHandle,
    /// By the index in each body's handle.
    body_infos: Vec<bodies::BodyInfo>,
    /// By the index in each joint's handle.
    gauges: Vec<gauge::Gauge>,
    bullets: BTreeSet<Handle>,
    /// Where each kinematic body was before a script placed it.
    glides: BTreeMap<Handle, Pose>,
    /// By the character's body.
    footings: BTreeMap<Handle, mover::Footing>,
    seams: seams::Seams,
    /// Round colliders that spin fast.
    rolling: Vec<ColliderHandle>,
    /// Colliders whose leaf in rapier's tree is missing or out of date, so that queries would miss them.
    stale_leaves: Vec<ColliderHandle>,
    /// Those that a query has brought up to date since the last step.
    refreshed_leaves: Vec<ColliderHandle>,
    /// Colliders that are gone but still on their body, by body.
    waiting_removals: BTreeMap<Handle, Vec<ColliderHandle>>,
    /// Bodies that have lost a collider since their mass was last worked out.
    lightened: BTreeSet<Handle>,
    /// Bodies that the present step has reported and then moved again. Empty between steps.
    corrected: Vec<RigidBodyHandle>,
    forces: forces::Forces,
    /// A count of colliders.
    added_since_crowding_check: usize,
    last_shape: Option<colliders::CachedShape>,
}

impl Rapier {
    pub fn new() -> Self {
        let mut engine = Self::default();
        engine.world.integration_parameters.normalized_max_linear_velocity = Real::MAX;
        engine.ground = engine.world.insert_body(RigidBodyBuilder::fixed());
        engine
    }

    fn body_of(&self, collider: &Collider) -> &RigidBody {
        &self.world.bodies[collider.parent().expect("every collider has a body")]
    }

    #[inline]
    fn awake_bodies(&self) -> impl Iterator<Item = (RigidBodyHandle, &RigidBody)> {
        self.world.islands.active_bodies().map(|handle| (handle, &self.world.bodies[handle]))
    }

    /// Those whose place in rapier's tree meets `region`.
    fn colliders_near(&self, region: Aabb) -> impl Iterator<Item = (ColliderHandle, &Collider)> {
        let leaves = self.world.query_pipeline().bvh.leaves(move |node| node.aabb().intersects(&region));
        leaves
            .filter_map(|leaf| self.world.colliders.get_unknown_gen(leaf))
            .map(|(collider, handle)| (handle, collider))
    }

    /// Whether their bodies, layers and joints let two colliders touch.
    fn can_meet(&self, a: &Collider, b: &Collider) -> bool {
        let (Some(body_a), Some(body_b)) = (a.parent(), b.parent()) else { return false };
        body_a != body_b
            && a.collision_groups().test(b.collision_groups())
            && self.world.impulse_joints.joints_between(body_a, body_b).all(|(_, joint)| joint.data.contacts_enabled)
    }

    /// Changes where the last step left a body.
    fn correct_pose(&mut self, body: RigidBodyHandle, pose: Pose) {
        self.corrected.push(body);
        let body = &mut self.world.bodies[body];
        body.set_position(pose, true);
        self.stale_leaves.extend(body.colliders());
    }

    /// Reports each awake body, and makes up for rapier's shortcuts with very fast spin and very slow motion. It is
    /// one pass, since fetching the bodies from memory takes most of its time.
    fn report_and_correct(&mut self, moved: &mut dyn FnMut(Entity, Vec3, Quat)) {
        let fast_spin = self.fast_spin();
        let mut spinning = Vec::new();
        let mut slow = Vec::new();
        for (handle, body) in self.awake_bodies() {
            report(body, moved);
            if angular_vec3(body.angvel()).length_squared() > fast_spin * fast_spin {
                spinning.push(handle);
            } else if rest::would_sleep_while_moving(body) {
                slow.push(handle);
            }
        }
        if !self.corrections {
            return;
        }
        self.stop_watching_rolling();
        for handle in spinning {
            self.complete_turn(handle);
            self.watch_rolling(handle);
        }
        for handle in slow {
            self.keep_awake_unless_swaying(handle);
        }
    }

    fn has_fixed_colliders(&self) -> bool {
        self.seams.surface_bodies().any(|body| self.world.bodies[body].is_fixed())
    }
}

#[inline]
fn report(body: &RigidBody, moved: &mut dyn FnMut(Entity, Vec3, Quat)) {
    if body.is_enabled() && !body.is_fixed() {
        moved(entity(body.user_data), vec3(body.translation()), quat(body.position().rotation));
    }
}

impl Engine for Rapier {
    fn duplicate(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }

    fn size_in_bytes(&self) -> usize {
        let world = &self.world;
        let contacts = world.contact_pairs().count() * (size_of::<ContactPair>() + 2 * size_of::<ContactManifold>());
        let parts = world.bodies.len() * size_of::<RigidBody>() + world.colliders.len() * size_of::<Collider>();
        // Half as much again covers free slots, the tree and the graphs.
        (contacts + parts + world.impulse_joints.len() * size_of::<ImpulseJoint>()) * 3 / 2
    }

    fn configure(&mut self, settings: &Settings) {
        self.corrections = settings.corrections;
        if self.world.gravity != vector(settings.gravity) {
            self.world.gravity = vector(settings.gravity);
            self.world.wake_up_all(true);
        }
        let parameters = &mut self.world.integration_parameters;
        parameters.num_solver_iterations = settings.substeps as usize;
        parameters.num_internal_pgs_iterations = settings.iterations as usize;
        if parameters.warmstart_joints != settings.warm_joints {
            parameters.warmstart_joints = settings.warm_joints;
            for (_, joint) in self.world.impulse_joints.iter_mut() {
                joints::choose_softness(&mut joint.data, settings.warm_joints);
            }
        }
    }

    fn step(
        &mut self,
        dt: f32,
        events: &mut Vec<PhysicsEvent>,
        moved: &mut dyn FnMut(Entity, Vec3, Quat),
    ) -> Result<(), Crowd> {
        self.world.integration_parameters.dt = dt;
        self.remove_waiting_colliders();
        self.check_contacts()?;
        // rapier sweeps only against fixed colliders, but measures every body for that even if there are none.
        let sweeps = self.has_fixed_colliders() || !self.corrections;
        self.world.integration_parameters.max_ccd_substeps = usize::from(sweeps);
        let earlier_forces = self.begin_step_forces();
        let glides = self.begin_glides();
        let starts = self.bullet_starts();
        if self.corrections {
            self.hide_seams();
        }
        self.glides.clear();
        self.stale_leaves.clear();
        self.refreshed_leaves.clear();
        self.lightened.clear();

        let hooks = hooks::Hooks { seams: &self.seams, substep_seconds: self.substep_seconds() };
        self.world.step_with_events(&hooks, &Collector(Mutex::new(events)));
        self.steps += 1;
        self.end_step_forces(earlier_forces);

        self.read_gauges(events);
        self.report_and_correct(moved);
        self.end_glides(glides);
        self.sweep_bullets(&starts, events)?;
        for body in self.corrected.drain(..) {
            report(&self.world.bodies[body], moved);
        }
        Ok(())
    }

    fn diverged(&self) -> Vec<Entity> {
        let bodies = self.world.quarantine().bodies().iter().filter_map(|&body| self.world.bodies.get(body));
        bodies.map(|body| entity(body.user_data)).collect()
    }

    fn outline(&self, line: &mut dyn FnMut(Outline, Vec3, Vec3)) {
        self.draw_outlines(line);
    }
}

struct Collector<'a>(Mutex<&'a mut Vec<PhysicsEvent>>);

impl EventHandler for Collector<'_> {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        _: Option<&ContactPair>,
    ) {
        let Some(a) = colliders.get(event.collider1()) else { return };
        let Some(b) = colliders.get(event.collider2()) else { return };
        let Ok(mut events) = self.0.lock() else { return };
        let [a, b] = [a, b].map(|collider| entity(collider.user_data));
        events.push(if event.started() { PhysicsEvent::Contact(a, b) } else { PhysicsEvent::Separate(a, b) });
    }

    fn handle_contact_force_event(&self, _: Real, _: &RigidBodySet, _: &ColliderSet, _: &ContactPair, _: Real) {}

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}

fn entity(user_data: u128) -> Entity {
    Entity(user_data as u64)
}

fn handle((index, generation): (u32, u32)) -> Handle {
    Handle { index, generation }
}

fn body_handle(handle: Handle) -> RigidBodyHandle {
    RigidBodyHandle::from_raw_parts(handle.index, handle.generation)
}

fn collider_handle(handle: Handle) -> ColliderHandle {
    ColliderHandle::from_raw_parts(handle.index, handle.generation)
}

fn within_body(collider: &Collider) -> Pose {
    collider.position_wrt_parent().copied().unwrap_or_default()
}

/// The box around a collider at two poses of its body.
fn swept_aabb(collider: &Collider, start: &Pose, end: &Pose) -> Aabb {
    let [start, end] = [start, end].map(|pose| collider.shape().compute_aabb(&(pose * within_body(collider))));
    start.merged(&end)
}

fn pose(at: &Transform) -> Pose {
    Pose::from_parts(vector(at.position), rotation(at.rotation))
}

fn build_shape(shape: &view::Shape, scale: Vec3, concave: bool) -> Result<SharedShape, String> {
    let size = scale.abs().max(Vec3::splat(1e-4));
    let girth = vector(size.with_y(0.0)).max_element();
    Ok(match *shape {
        view::Shape::Box { size: sides } => dimension::cuboid(sides * size / 2.0),
        view::Shape::Ball { radius } => SharedShape::ball(radius * vector(size).max_element()),
        view::Shape::Capsule { radius, length } => SharedShape::capsule_y(length * size.y / 2.0, radius * girth),
        view::Shape::Cylinder { radius, length } | view::Shape::Cone { radius, length } => {
            dimension::cylinder_or_cone(shape, radius * girth, length * size.y / 2.0)
        }
        view::Shape::Mesh(ref mesh) => {
            let points: Vec<Vector> = mesh.points.iter().map(|point| vector(*point * scale)).collect();
            let built = if concave { dimension::concave(points, mesh) } else { dimension::hull(&points) };
            built.ok_or("the points enclose no space")?
        }
        view::Shape::Model(_) | view::Shape::Light(_) => return Err("this shape cannot collide".into()),
    })
}
