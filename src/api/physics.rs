//! `physics`

use super::shapes::{LayerSet, Volume};
use super::*;
use crate::world::physics::{self, Engine, Hit, Joint, JointKind};
use crate::world::{Entity, Tag, World};
use glam::Vec3;

choices!(JointKind, "kind of joint" {
    "fixed" => Fixed, "hinge" => Hinge, "slider" => Slider, "rope" => Rope, "spring" => Spring,
});

options! {
    /// What is left out stays as it is.
    struct PhysicsSettings {
        /// `vec(0, -9.81)` at first.
        gravity: Vec3,
        /// More make joints and stacks stiffer, and cost more; 4 at first.
        substeps: Passes,
        /// Solver passes in each substep; 1 at first.
        iterations: Passes,
        /// Starts each joint from the force that it last carried, which stiffens structures; false at first.
        warm_joints: bool,
    }
}

options! {
    /// Drives a hinge (radians, N·m) or a slider (metres, N): `a` moves against `b`.
    struct Motor {
        /// The speed to hold.
        speed: f32,
        /// The position to hold.
        target: f32,
        /// Force for each unit by which the position is off; 1,000,000 by default if there is a `target`.
        stiffness: Amount,
        /// Force for each unit by which the speed is off; by default a tenth of any `stiffness`, or else 1,000,000.
        damping: Amount,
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
    /// Points and the axis are in the world, as the bodies stand when they are joined.
    impl Joint for Joint {
        /// `"fixed"` by default.
        kind: JointKind,
        a: Entity,
        /// With none, `a` is joined to the ground.
        b: Entity,
        /// Where it holds `a`; by default, at its origin.
        anchor: Vec3,
        /// Where it holds `b`; by default at `anchor` or, for a rope or a spring, at the origin of `b`.
        anchor_b: Vec3,
        /// Of a 3D hinge (z by default) or of a slider (x by default).
        axis: Vec3,
        /// The lowest and highest angle of a hinge, or offset of a slider.
        limits: [f32; 2],
        motor: physics::Motor,
        /// A rope's longest or a spring's resting length; by default, the distance between the anchors.
        length: Amount,
        /// Of a spring, in N/m; 100 by default.
        stiffness: Amount,
        /// Of a spring, in N·s/m; 1 by default. The solver adds `stiffness / (60 × substeps)`, which keeps any spring stable.
        damping: Amount,
        /// Above this many newtons the joint is destroyed, with a `break` event.
        break_force: Positive,
        /// The share of each step's force that enters the reading and the test for breaking; 1 by default.
        response: Fraction,
        /// Whether the two bodies still collide; false by default.
        collide: bool,
    }
}

options! {
    /// What a query may find.
    struct Filter {
        /// Only colliders on these layers.
        layers: LayerSet,
        /// Only colliders whose own entity has this tag.
        tag: Tag,
        /// Not this entity or its children.
        exclude: Entity,
        /// Sensors too.
        sensors: bool,
    }
}

fn query<T: Default>(
    world: &mut World,
    filter: Option<Filter>,
    run: impl FnOnce(&dyn Engine, physics::Filter) -> Result<T, String>,
) -> Result<T, String> {
    world.refresh_queries();
    let filter = filter.unwrap_or_default();
    let accepts = |entity: Entity| {
        filter.tag.is_none_or(|tag| world.tags.has(entity.index(), tag))
            && filter.exclude.is_none_or(|excluded| !world.is_within(entity, excluded))
    };
    let engine_filter = physics::Filter {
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

/// A hit as Lua's four results.
type HitResults = Option<(Entity, f32, Vec3, Vec3)>;

fn hit_results(hit: Option<Hit>) -> HitResults {
    hit.map(|hit| (hit.entity, hit.distance, hit.point, hit.normal))
}

module! {
    /// Settings, joints and queries. A query sees an entity as soon as it is spawned or placed.
    MODULE = "physics" {
        play configure([world], settings: PhysicsSettings) -> () {
            let mut changed = world.settings();
            changed.gravity = settings.gravity.unwrap_or(changed.gravity);
            changed.substeps = settings.substeps.map_or(changed.substeps, u32::from);
            changed.iterations = settings.iterations.map_or(changed.iterations, u32::from);
            changed.warm_joints = settings.warm_joints.unwrap_or(changed.warm_joints);
            world.configure(changed);
            Ok(())
        }

        /// The joint is an entity: it has `force`, `set_motor`, `exists` and `destroy`.
        play join([world], joint: Joint) -> Entity {
            world.join(&joint)
        }

        /// The first collider along a ray.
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

        /// The first collider that a shape meets as it moves by `motion`. Nothing is too thin or too fast for it.
        play sweep([world], volume: Volume, motion: Vec3, filter: Option<Filter>) -> HitResults
            as "Entity? entity; number distance; vector point; vector normal" {
            let mut volume = volume;
            let (shape, from) = volume.take_geometry(Vec::new())?;
            let hit = query(world, filter, |engine, filter| engine.sweep(&shape, &from, motion, filter))?;
            Ok(hit_results(hit))
        }

        /// The entities whose colliders overlap a shape.
        play overlap([world], volume: Volume, filter: Option<Filter>) -> Vec<Entity> {
            let mut volume = volume;
            let (shape, at) = volume.take_geometry(Vec::new())?;
            query(world, filter, |engine, filter| engine.overlap(&shape, &at, filter))
        }
    }
}
