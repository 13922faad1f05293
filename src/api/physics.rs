//! `physics`

use super::shapes::{LayerSet, Volume};
use super::*;
use crate::world::physics::{self, Engine, Hit, Joint, JointKind};
use crate::world::{Entity, Part, Tag, World};
use glam::Vec3;

choices!(JointKind, "kind of joint" {
    "fixed" => Fixed, "hinge" => Hinge, "slider" => Slider, "rod" => Rod, "rope" => Rope, "spring" => Spring,
});

options! {
    /// The settings for `physics.configure`. A field that is left out keeps its present value.
    struct PhysicsSettings {
        /// The acceleration of dynamic bodies, in m/s²; `vec(0, -9.81)` at first.
        gravity: Vec3,
        /// Into how many parts the solver divides a step, from 1 to 128; 4 at first. More make joints and stacks
        /// stiffer, and take more time.
        substeps: Passes,
        /// How many passes the solver makes in each substep, from 1 to 128; 1 at first.
        iterations: Passes,
        /// Makes the solver start each joint from the force that it last carried, which stiffens structures; false at
        /// first.
        warm_joints: bool,
    }
}

options! {
    /// Drives a joint's body `a` relative to its body `b`. On a hinge, positions are in radians and forces are torques
    /// in N·m. On a slider, they are in metres and newtons.
    struct Motor {
        /// The speed to hold, in radians or metres a second; 0 by default.
        speed: f32,
        /// The angle or the offset to hold. By default it holds only the speed.
        target: f32,
        /// The force for each radian or metre between the position and `target`. By default it is 1,000,000 if there is
        /// a `target`, and 0 if not.
        stiffness: Amount,
        /// The force for each unit of difference between the actual speed and `speed`. By default it is a tenth of
        /// `stiffness`, or 1,000,000 if that is 0.
        damping: Amount,
        /// The most force that the motor exerts; 1,000,000,000 by default.
        max_force: Amount,
    }
}

impl FromLua<'_> for physics::Motor {
    fn from_lua(value: Value, state: &mut State) -> Result<Self, BadValue> {
        const DEFAULT_GAIN: f32 = 1e6;
        let motor = Motor::from_lua(value, state)?;
        let default_stiffness = if motor.target.is_some() { DEFAULT_GAIN } else { 0.0 };
        let stiffness = motor.stiffness.map_or(default_stiffness, f32::from);
        let default_damping = if stiffness > 0.0 { stiffness / 10.0 } else { DEFAULT_GAIN };
        Ok(Self {
            speed: motor.speed.unwrap_or_default(),
            target: motor.target.unwrap_or_default(),
            stiffness,
            damping: motor.damping.map_or(default_damping, f32::from),
            max_force: motor.max_force.map_or(1e9, f32::from),
        })
    }

    fn describe(types: &mut Types) -> String {
        Motor::describe(types)
    }
}

options! {
    /// Describes a joint for `physics.join`. The anchors and the axis are in the world's coordinates, with the bodies
    /// where they are at that moment.
    impl Joint for Joint {
        /// `"fixed"` (the default) welds the bodies. A `"hinge"` lets them turn about the axis, and a `"slider"` lets
        /// them move along it. A `"rod"` keeps its two anchors at a fixed distance, and lets the bodies turn about them.
        /// A `"rope"` only limits that distance, and a `"spring"` pulls and pushes the anchors toward it.
        kind: JointKind,
        /// An entity with a body. Required.
        a: Entity,
        /// The other entity with a body. By default `a` is joined to a fixed point in the world.
        b: Entity,
        /// The point at which the joint holds `a`, in metres; by default, the origin of `a`.
        anchor: Vec3,
        /// The point at which the joint holds `b`, in metres. By default it is `anchor`, except that a rod, a rope or a
        /// spring holds the origin of `b`.
        anchor_b: Vec3,
        /// The direction about which a 3D hinge turns (z by default), or along which a slider moves (x by default).
        axis: Vec3,
        /// `{lowest, highest}`: a hinge's angle in radians, or a slider's offset in metres. There are none by default.
        limits: [f32; 2],
        /// Drives a hinge or a slider; none by default.
        motor: physics::Motor,
        /// A rod's length, a rope's greatest length, or a spring's length at rest, in metres. By default it is the
        /// distance between the anchors. A rod's must be at least 0.001, and the bodies jump to it in the next step.
        length: Amount,
        /// A spring's stiffness, in N/m; 100 by default.
        stiffness: Amount,
        /// A spring's damping, in N·s/m; 1 by default. The solver adds `stiffness / (60 × substeps)` to it, which keeps
        /// any spring stable.
        damping: Amount,
        /// Above this many newtons the joint is destroyed, with a `break` event. By default it never breaks.
        break_force: Positive,
        /// Smooths the force that `force()` returns and that `break_force` is compared with. In each step that value
        /// moves this share of the way to the actual force. The default, 1, does not smooth it.
        response: Fraction,
        /// Whether the two bodies still collide with each other; false by default.
        collide: bool,
    }
}

options! {
    /// Limits what a query finds. By default it finds every collider but sensors.
    struct Filter {
        /// Finds only colliders on this layer, or on one of these layers.
        layers: LayerSet,
        /// Finds only colliders whose entity has this tag. A parent's tags do not count.
        tag: Tag,
        /// Ignores this entity and all the entities under it.
        exclude: Entity,
        /// Finds sensors too; false by default.
        sensors: bool,
    }
}

fn query<T: Default>(
    world: &mut World,
    filter: Option<Filter>,
    run: impl FnOnce(&dyn Engine, physics::ColliderFilter) -> Result<T, String>,
) -> Result<T, String> {
    world.refresh_queries();
    let filter = filter.unwrap_or_default();
    let accepts = |entity: Entity| {
        filter.tag.is_none_or(|tag| world.tags.has(entity.index(), tag))
            && filter.exclude.is_none_or(|excluded| !world.is_within(entity, excluded))
    };
    let engine_filter = physics::ColliderFilter {
        layers: filter.layers.map_or(u32::MAX, |layers| layers.0),
        sensors: filter.sensors == Some(true),
        accepts: (filter.tag.is_some() || filter.exclude.is_some()).then_some(&accepts),
    };
    match world.queries() {
        Some(engine) => run(engine, engine_filter),
        // No body has been spawned yet, so there is nothing to find.
        None => Ok(T::default()),
    }
}

options! {
    /// Values to use in place of a joint's own, so that one description serves many joints.
    struct JointEnds {
        /// Replaces the joint's first body.
        a: Entity,
        /// Replaces the joint's second body.
        b: Entity,
        /// Replaces the joint's anchor, in the world's coordinates.
        anchor: Vec3,
        /// Replaces the joint's anchor on `b`, in the world's coordinates.
        anchor_b: Vec3,
    }
}

/// A hit as Lua's four results.
type HitResults = Option<(Entity, f32, Vec3, Vec3)>;

fn hit_results(hit: Option<Hit>) -> HitResults {
    hit.map(|hit| (hit.entity, hit.distance, hit.point, hit.normal))
}

module! {
    /// Settings of the physics, joints between bodies, and queries for colliders. A query sees an entity as soon as it
    /// is spawned or moved, without waiting for a step.
    ///
    /// ```lua
    /// events.on("start", function()
    ///   -- A pendulum that swings from the point (0, 5).
    ///   local bob = world.spawn({ position = vec(3, 5), body = {}, collider = { shape = "ball" } })
    ///   physics.join({ kind = "hinge", a = bob, anchor = vec(0, 5) })
    ///
    ///   local entity, distance = physics.raycast(vec(0, 5), vec(1, 0), 10)
    ///   assert(entity == bob and distance == 2.5)
    /// end)
    /// ```
    MODULE = "physics" {
        /// Changes gravity, or how much work the solver does.
        play configure([world, presentation, overrides, content], settings: PhysicsSettings), lua -> () {
            let mut changed = world.settings();
            changed.gravity = settings.gravity.unwrap_or(changed.gravity);
            changed.substeps = settings.substeps.map_or(changed.substeps, u32::from);
            changed.iterations = settings.iterations.map_or(changed.iterations, u32::from);
            changed.warm_joints = settings.warm_joints.unwrap_or(changed.warm_joints);
            overrides.make(calling_mod(lua, content), world, presentation, |world, _| world.configure(changed));
            Ok(())
        }

        /// Joins two bodies, or one body to a fixed point. The result is an entity, with the methods `force`,
        /// `set_motor`, `exists` and `destroy`. The fields of `ends` replace the joint's. If `joint` is a table from
        /// `data` or from file level, the joint follows edits to it.
        play join([world, content], joint: Joint, ends: Option<JointEnds>), lua -> Entity {
            let JointEnds { a, b, anchor, anchor_b } = ends.unwrap_or_default();
            let placed = Joint {
                a: a.or(joint.a),
                b: b.or(joint.b),
                anchor: anchor.or(joint.anchor),
                anchor_b: anchor_b.or(joint.anchor_b),
                ..joint
            };
            let owner = blueprints::owner(lua, content, world);
            world.join(&placed, &blueprints::provenance(lua, lua.argument(1).raw(), Part::Joint, owner))
        }

        /// Finds the first collider along a ray that is `distance` metres long, or returns nil. The length of
        /// `direction` does not matter. The results are the collider's entity, how far along the ray it is, the point
        /// that was hit, and the surface's normal there. A ray that starts inside a collider hits it at distance 0.
        play raycast([world, profiler], origin: Vec3, direction: Vec3, distance: Amount, filter: Option<Filter>) -> HitResults
            as "Entity? entity; number distance; vector point; vector normal" {
            if direction == Vec3::ZERO {
                return Err("direction: expected a vector that is not zero".into());
            }
            let hit = query(world, filter, |engine, filter| Ok(engine.raycast(origin, direction, distance.0, filter)))?;
            let full_length = || origin + direction.normalize_or_zero() * distance.0;
            profiler.note_ray(|| [origin, hit.map_or_else(full_length, |hit| hit.point)]);
            Ok(hit_results(hit))
        }

        /// Finds the first collider that a shape would meet if it moved by `motion`, in metres, or returns nil. The
        /// results are as for `raycast`, with the distance that the shape can move. It tests the whole path, so it
        /// misses nothing, however thin the collider or long the motion.
        play sweep([world], volume: Volume, motion: Vec3, filter: Option<Filter>) -> HitResults
            as "Entity? entity; number distance; vector point; vector normal" {
            let mut volume = volume;
            let (shape, from) = volume.take_geometry(Default::default())?;
            let hit = query(world, filter, |engine, filter| engine.sweep(&shape, &from, motion, filter))?;
            Ok(hit_results(hit))
        }

        /// Returns a new list of the entities whose colliders overlap a shape.
        play overlap([world], volume: Volume, filter: Option<Filter>) -> Vec<Entity> {
            let mut volume = volume;
            let (shape, at) = volume.take_geometry(Default::default())?;
            query(world, filter, |engine, filter| engine.overlap(&shape, &at, filter))
        }
    }
}
