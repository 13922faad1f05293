//! Descriptions of bodies, colliders, joints and queries, the same in 2D and 3D. 2D ignores z and turns about it.

use crate::transform::Transform;
use crate::view::Shape;
use crate::world::Entity;
use glam::Vec3;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub gravity: Vec3,
    pub substeps: u32,
    /// Solver passes in each substep.
    pub iterations: u32,
    /// Starts each joint from the force that it last carried.
    pub warm_joints: bool,
    /// Whether rapier's shortcuts at seams, in fast spin, in slow motion and with bullets are made up for.
    pub corrections: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { gravity: Vec3::new(0.0, -9.81, 0.0), substeps: 4, iterations: 1, warm_joints: false, corrections: true }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum BodyKind {
    #[default]
    Dynamic,
    Kinematic,
    Fixed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub kind: BodyKind,
    /// Kilograms on top of the colliders'.
    pub mass: f32,
    /// kg·m² about each axis, on top of the colliders'.
    pub inertia: f32,
    pub drag: f32,
    pub spin_drag: f32,
    pub gravity_scale: f32,
    pub lock_rotation: bool,
    pub bullet: bool,
    pub can_sleep: bool,
}

impl Default for Body {
    fn default() -> Self {
        Self {
            kind: BodyKind::Dynamic,
            mass: 0.0,
            inertia: 0.0,
            drag: 0.0,
            spin_drag: 0.0,
            gravity_scale: 1.0,
            lock_rotation: false,
            bullet: false,
            can_sleep: true,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Collider {
    /// A mesh collides as its convex hull, unless `concave`.
    pub shape: Shape,
    pub concave: bool,
    pub local: Transform,
    pub density: f32,
    /// Replaces the mass that `density` gives.
    pub mass: Option<f32>,
    pub friction: f32,
    pub bounce: f32,
    pub sensor: bool,
    pub events: bool,
    /// Bit sets of layers: the one that it is on, and those that it touches.
    pub layer: u32,
    pub hits: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum JointKind {
    #[default]
    Fixed,
    Hinge,
    Slider,
    Rod,
    Rope,
    Spring,
}

impl JointKind {
    /// Whether it acts along the line between two anchors, which may lie apart.
    pub fn has_length(self) -> bool {
        matches!(self, Self::Rod | Self::Rope | Self::Spring)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motor {
    pub speed: f32,
    pub target: f32,
    pub stiffness: f32,
    pub damping: f32,
    pub max_force: f32,
}

/// Points and the axis are in world space, as the bodies stand when they are joined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    pub kind: JointKind,
    pub a: Option<Entity>,
    pub b: Option<Entity>,
    pub anchor: Option<Vec3>,
    pub anchor_b: Option<Vec3>,
    pub axis: Option<Vec3>,
    pub limits: Option<[f32; 2]>,
    pub motor: Option<Motor>,
    pub length: Option<f32>,
    pub stiffness: f32,
    pub damping: f32,
    pub break_force: Option<f32>,
    /// The share of each step's force that enters the reading.
    pub response: f32,
    pub collide: bool,
}

impl Default for Joint {
    fn default() -> Self {
        Self {
            kind: JointKind::Fixed,
            a: None,
            b: None,
            anchor: None,
            anchor_b: None,
            axis: None,
            limits: None,
            motor: None,
            length: None,
            stiffness: 100.0,
            damping: 1.0,
            break_force: None,
            response: 1.0,
            collide: false,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Velocity {
    pub linear: Vec3,
    pub angular: Vec3,
}

/// How a body gets to a place that a script chose.
#[derive(Clone, Copy, PartialEq)]
pub enum Placing {
    /// A kinematic body travels there in the next step, carrying and pushing what is in its way. Others jump.
    Glide,
    Jump,
}

#[derive(Clone, Copy)]
pub enum Push {
    Force,
    Impulse,
    Torque,
}

#[derive(Clone, Copy)]
pub struct ColliderFilter<'a> {
    pub layers: u32,
    pub sensors: bool,
    pub accepts: Option<&'a dyn Fn(Entity) -> bool>,
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub entity: Entity,
    pub distance: f32,
    pub point: Vec3,
    pub normal: Vec3,
}

/// How a character gets about. Up is y.
#[derive(Clone, Copy)]
pub struct Mover {
    /// Nothing is ground, and every surface is a wall.
    pub floating: bool,
    /// The cosine of the steepest slope that is ground.
    pub least_upness: f32,
    pub step_height: f32,
    /// Bit sets of layers.
    pub one_way: u32,
    pub ignore: u32,
}

pub struct Wall {
    pub entity: Entity,
    pub normal: Vec3,
}

pub struct Slide {
    pub motion: Vec3,
    /// Without what went into the ground, a wall or a ceiling.
    pub velocity: Vec3,
    pub ground: Option<Entity>,
    pub wall: Option<Wall>,
}

#[derive(Clone, Copy, Debug)]
pub enum PhysicsEvent {
    Contact(Entity, Entity),
    Separate(Entity, Entity),
    /// A joint, and the newtons that broke it.
    Break(Entity, f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outline {
    Collider,
    Joint,
    Contact,
    Ray,
}
