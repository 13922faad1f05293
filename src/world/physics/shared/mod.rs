//! The engine on rapier, for either dimension. The parent module supplies the crate and the conversions.

mod bodies;
mod gauge;
mod joints;
mod queries;

use super::rapier::prelude::*;
use super::{self as dimension, quat, rotation, vec3, vector};
use crate::view::{Shape as Form, Transform};
use crate::world::physics::{Engine, Handle, Outline, PhysicsEvent, Settings};
use crate::world::{Entity, MAX_SPEED};
use glam::{Quat, Vec3};
use std::sync::Mutex;

pub struct Rapier {
    world: PhysicsWorld,
    /// What joints without a second body hold on to.
    ground: RigidBodyHandle,
    /// By the index in each joint's handle.
    gauges: Vec<gauge::Gauge>,
    /// Colliders that queries cannot see in their place yet.
    unseen: Vec<ColliderHandle>,
    pushed: Vec<RigidBodyHandle>,
    /// Colliders added since crowding was last checked.
    unchecked: usize,
    /// Under its form, its scale and whether it is concave.
    last_shape: Option<((Form, Vec3, bool), SharedShape)>,
}

impl Default for Rapier {
    fn default() -> Self {
        let mut world = PhysicsWorld::new();
        world.integration_parameters.normalized_max_linear_velocity = MAX_SPEED;
        let ground = world.insert_body(RigidBodyBuilder::fixed());
        let (gauges, unseen, pushed, unchecked, last_shape) = Default::default();
        Self { world, ground, gauges, unseen, pushed, unchecked, last_shape }
    }
}

impl Engine for Rapier {
    fn duplicate(&self) -> Box<dyn Engine> {
        let from = &self.world;
        let world = PhysicsWorld {
            gravity: from.gravity,
            integration_parameters: from.integration_parameters,
            islands: from.islands.clone(),
            broad_phase: from.broad_phase.clone(),
            narrow_phase: from.narrow_phase.clone(),
            bodies: from.bodies.clone(),
            colliders: from.colliders.clone(),
            impulse_joints: from.impulse_joints.clone(),
            ccd_solver: from.ccd_solver.clone(),
            ..PhysicsWorld::new()
        };
        let (gauges, unseen, pushed) = (self.gauges.clone(), self.unseen.clone(), self.pushed.clone());
        Box::new(Self { world, gauges, unseen, pushed, last_shape: None, ..*self })
    }

    fn weight(&self) -> usize {
        let world = &self.world;
        let contacts = world.contact_pairs().count() * (size_of::<ContactPair>() + 2 * size_of::<ContactManifold>());
        let parts = world.bodies.len() * size_of::<RigidBody>() + world.colliders.len() * size_of::<Collider>();
        // Half as much again covers free slots, the tree and the graphs.
        (contacts + parts + world.impulse_joints.len() * size_of::<ImpulseJoint>()) * 3 / 2
    }

    fn configure(&mut self, settings: &Settings) {
        if self.world.gravity != vector(settings.gravity) {
            self.world.gravity = vector(settings.gravity);
            self.world.wake_up_all(true);
        }
        let parameters = &mut self.world.integration_parameters;
        parameters.num_solver_iterations = settings.substeps as usize;
        parameters.num_internal_pgs_iterations = settings.iterations as usize;
        if std::mem::replace(&mut parameters.warmstart_joints, settings.warm_joints) != settings.warm_joints {
            for (_, joint) in self.world.impulse_joints.iter_mut() {
                joints::choose_softness(&mut joint.data, settings.warm_joints);
            }
        }
    }

    fn step(&mut self, dt: f32, events: &mut Vec<PhysicsEvent>, moved: &mut dyn FnMut(Entity, Vec3, Quat)) {
        self.world.integration_parameters.dt = dt;
        self.unseen.clear();
        self.world.step_with_events(&(), &Collector(Mutex::new(events)));
        self.read_gauges(events);
        for (_, body) in self.world.active_bodies().filter(|(_, body)| body.is_enabled() && !body.is_fixed()) {
            moved(entity(body.user_data), vec3(body.translation()), quat(body.position().rotation));
        }
    }

    fn outline(&self, line: &mut dyn FnMut(Outline, Vec3, Vec3)) {
        let mode = DebugRenderMode::COLLIDER_SHAPES | DebugRenderMode::IMPULSE_JOINTS | DebugRenderMode::CONTACTS;
        self.world.debug_render(
            &mut DebugRenderPipeline::new(DebugRenderStyle::default(), mode),
            &mut Pen(line, self.ground),
        );
    }
}

/// With the ground's handle.
struct Pen<'a>(&'a mut dyn FnMut(Outline, Vec3, Vec3), RigidBodyHandle);

impl DebugRenderBackend for Pen<'_> {
    fn draw_line(&mut self, object: DebugRenderObject, a: Vector, b: Vector, _: DebugColor) {
        let kind = match object {
            // The ground's own place, the origin, means nothing.
            DebugRenderObject::ImpulseJoint(_, joint) if joint.body1() == self.1 && a == Vector::ZERO => return,
            DebugRenderObject::ImpulseJoint(..) => Outline::Joint,
            DebugRenderObject::ContactPair(..) => Outline::Contact,
            _ => Outline::Collider,
        };
        (self.0)(kind, vec3(a), vec3(b));
    }
}

struct Collector<'a>(Mutex<&'a mut Vec<PhysicsEvent>>);

impl EventHandler for Collector<'_> {
    fn handle_collision_event(&self, _: &RigidBodySet, set: &ColliderSet, e: CollisionEvent, _: Option<&ContactPair>) {
        let (Some(a), Some(b), Ok(mut list)) = (set.get(e.collider1()), set.get(e.collider2()), self.0.lock()) else {
            return;
        };
        let (a, b) = (entity(a.user_data), entity(b.user_data));
        list.push(if e.started() { PhysicsEvent::Contact(a, b) } else { PhysicsEvent::Separate(a, b) });
    }

    fn handle_contact_force_event(&self, _: Real, _: &RigidBodySet, _: &ColliderSet, _: &ContactPair, _: Real) {}

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}

fn entity(user_data: u128) -> Entity {
    Entity(user_data as u64)
}

fn handle((index, generation): (u32, u32)) -> Handle {
    Handle(index, generation)
}

fn body_handle(handle: Handle) -> RigidBodyHandle {
    RigidBodyHandle::from_raw_parts(handle.0, handle.1)
}

fn pose(at: &Transform) -> Pose {
    Pose::from_parts(vector(at.position), rotation(at.rotation))
}

fn shape(form: &Form, scale: Vec3, concave: bool) -> Result<SharedShape, String> {
    let size = scale.abs().max(Vec3::splat(1e-4));
    let girth = vector(size.with_y(0.0)).max_element();
    Ok(match *form {
        Form::Box { size: sides } => dimension::cuboid(sides * size / 2.0),
        Form::Ball { radius } => SharedShape::ball(radius * vector(size).max_element()),
        Form::Capsule { radius, length } => SharedShape::capsule_y(length * size.y / 2.0, radius * girth),
        Form::Cylinder { radius, length } | Form::Cone { radius, length } => {
            dimension::turned(form, radius * girth, length * size.y / 2.0)
        }
        Form::Mesh(ref mesh) => {
            let points: Vec<Vector> = mesh.points.iter().map(|point| vector(*point * scale)).collect();
            let built = if concave { dimension::concave(points, mesh) } else { dimension::hull(&points) };
            built.ok_or("the points enclose no space")?
        }
        Form::Model(_) => return Err("a model cannot collide (use a shape such as box, or points)".into()),
    })
}
