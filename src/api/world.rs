//! `world`

use super::grid::{Cell, PathOptions, Rows};
use super::*;
use crate::color::Color;
use crate::time::DT;
use crate::view::{Look, Particles};
use crate::world::physics::{Body, BodyKind, Collider};
use crate::world::{Blueprint, Edge, Entity, Grid, MAX_ENTITIES, OneOrMany, Region, Steering, Tag};
use glam::{Quat, Vec2, Vec3};
use std::sync::Arc;

choices!(BodyKind, "kind of body" { "dynamic" => Dynamic, "kinematic" => Kinematic, "fixed" => Fixed });
choices!(Edge, "edge" { "bounce" => Bounce, "wrap" => Wrap, "stop" => Stop, "destroy" => Destroy });

from_lua!(Tag, "string", |value, state| {
    let name = <&str>::from_lua(value, state)?;
    Ok(state.simulation.world.tags.intern(name)?)
});

options! {
    /// A rigid body, which physics moves. `{}` is a dynamic body with all the defaults.
    impl Body for Body {
        /// Forces and collisions move a `"dynamic"` body (the default). Only scripts move a `"kinematic"` one. A
        /// `"fixed"` one stays where it is.
        kind: BodyKind,
        /// Kilograms, added to what its colliders weigh; 0 by default. A body that would weigh nothing weighs 1 kg.
        mass: Amount,
        /// Resistance to turning, in kg·m² about each axis, added to that of its colliders; 0 by default. A body that
        /// has none from either source cannot turn.
        inertia: Amount,
        /// How quickly it slows down, per second: at 1 it keeps about a third of its speed after a second. 0 by
        /// default.
        drag: Amount,
        /// Like `drag`, for its spin; 0 by default.
        spin_drag: Amount,
        /// Multiplies the gravity that acts on it; 1 by default.
        gravity_scale: f32,
        /// Stops forces and collisions from turning it; false by default.
        lock_rotation: bool,
        /// Stops a fast body from passing through moving bodies and sensors unnoticed; false by default. No dynamic
        /// body needs this to be stopped by a fixed one.
        bullet: bool,
        /// Lets physics skip the body while it is at rest, or only sways in a heap, until something disturbs it; true
        /// by default.
        can_sleep: bool,
    }
}

options! {
    /// Describes an entity to spawn. It can come straight from a JSON file.
    impl Blueprint for Blueprint {
        /// Metres from its parent's origin, or from the world's if it has no parent; zero by default.
        position: Vec3,
        /// Radians; 0 by default. A number turns it about z, which is counter-clockwise in 2D. A vector holds pitch
        /// (x), yaw (y) and roll (z).
        rotation: Quat,
        /// Multiplies its size: one factor, or one for each axis; 1 by default.
        scale: Extent,
        /// Metres a second; zero by default. It moves the entity in every step, with or without a body.
        velocity: Vec3,
        /// Radians a second: a number for the z axis, or a vector; 0 by default. A body turns about its centre of mass,
        /// and any other entity about its origin.
        spin: Turning,
        /// The entity that carries this one, and with which it is destroyed; none by default.
        parent: Entity,
        /// One name or a list of names, by which `world.tagged` and the calls that end in `_all` find it.
        tags: OneOrMany<Tag>,
        /// What is drawn for it: one part or a list of parts. By default nothing is drawn.
        look: OneOrMany<Look>,
        /// Multiplies the colours of its looks, but not those of its children; white by default.
        tint: Color,
        /// False hides it and its children; true by default.
        visible: bool,
        /// A steady stream of particles. Here `count` is the number each second, and `position` and `velocity` are
        /// relative to the entity.
        emitter: Arc<Particles>,
        /// Makes it a rigid body. Only an entity without a parent can have one.
        body: Body,
        /// Its solid shape: one part or a list of parts. They become part of the body of its topmost ancestor, or of
        /// its own if it has no parent. If there is no such body, a fixed one is made.
        collider: OneOrMany<Collider>,
        /// Seconds until it is destroyed, counted in the world's steps. By default it lives on.
        lifetime: Positive,
        /// More entities to spawn, with this one as their parent.
        children: Vec<Blueprint>,
    }
}

options! {
    /// Values to use in place of a blueprint's own, so that one blueprint serves many entities.
    struct Placement {
        /// Replaces the blueprint's position, in metres.
        position: Vec3,
        /// Replaces the blueprint's rotation, in radians.
        rotation: Quat,
        /// Replaces the blueprint's scale.
        scale: Extent,
        /// Replaces the blueprint's velocity, in metres a second.
        velocity: Vec3,
        /// Replaces the blueprint's spin, in radians a second.
        spin: Turning,
        /// Replaces the blueprint's tint.
        tint: Color,
        /// Replaces the blueprint's parent.
        parent: Entity,
        /// Tags that it gets as well as the blueprint's.
        tags: OneOrMany<Tag>,
    }
}

impl Placement {
    #[inline]
    fn apply_to(self, blueprint: &mut Blueprint) {
        blueprint.position = self.position.unwrap_or(blueprint.position);
        blueprint.rotation = self.rotation.unwrap_or(blueprint.rotation);
        blueprint.scale = self.scale.map_or(blueprint.scale, Vec3::from);
        blueprint.velocity = self.velocity.unwrap_or(blueprint.velocity);
        blueprint.spin = self.spin.map_or(blueprint.spin, Vec3::from);
        blueprint.tint = self.tint.unwrap_or(blueprint.tint);
        blueprint.parent = self.parent.or(blueprint.parent);
        blueprint.tags.extend(self.tags.into_iter().flatten());
    }
}

options! {
    /// Where `world.steer_all` sends entities, and how fast.
    impl Steering for Steering {
        /// The point to head for, in metres; the origin by default.
        target: Vec3,
        /// The speed to reach, in metres a second; 1 by default. At a negative speed they flee the target.
        speed: f32,
        /// The most by which a velocity changes, in m/s². By default it changes at once.
        acceleration: Amount,
    }
}

options! {
    /// A box for `world.confine_all`. It has no walls along an axis on which `max` is not above `min`, such as z in 2D.
    impl Region for Region {
        /// The corner with the smallest coordinates, in metres; zero by default.
        min: Vec3,
        /// The corner with the largest coordinates, in metres; zero by default.
        max: Vec3,
        /// What happens to an entity outside. `"bounce"` (the default) puts it on the wall and turns it back. `"stop"`
        /// puts it on the wall and ends its motion through that wall. `"wrap"` brings it in at the opposite side.
        /// `"destroy"` destroys it.
        edge: Edge,
    }
}

options! {
    /// Limits what `world.nearest` finds.
    struct Search {
        /// Finds nothing that is more than this many metres away. By default there is no limit.
        radius: Amount,
        /// Ignores this entity, such as the one that is looking.
        exclude: Entity,
    }
}

module! {
    /// The world holds the entities. Moonrail moves and draws them by itself, with no Lua call for each. Units are
    /// metres, seconds, kilograms and radians, and y points up. `dimensions` in the game's `mod.json` chooses 2D or 3D.
    ///
    /// The calls that end in `_all` act on every entity with a tag, and are much faster than a loop in Lua.
    ///
    /// ```lua
    /// local BEE = { tags = "bee", look = { shape = "ball", radius = 0.2, color = "#ffcf70" } }
    ///
    /// events.on("start", function()
    ///   for x = 1, 10 do
    ///     world.spawn(BEE, { position = vec(x, 0) })
    ///   end
    /// end)
    ///
    /// events.on("tick", function()
    ///   world.steer_all("bee", { target = vec(0, 5), speed = 4, acceleration = 10 })
    /// end)
    /// ```
    MODULE = "world" {
        /// Makes an entity, with its children, from a blueprint. The fields of `placement` replace the blueprint's.
        /// If the blueprint, or its look, body, collider or emitter, is a table from `data` or from file level, the
        /// entity follows edits to it.
        play spawn([world, content, attribution], blueprint: Blueprint, placement: Option<Placement>), lua -> Entity {
            // A runaway mod must fail before it leaves the game no room.
            if world.is_nearly_full() && content.is_mod(&attribution.responsible(content, &lua.frames())) {
                return Err(format!("past a mod's share, four fifths, of the limit of {MAX_ENTITIES} entities or of their parts"));
            }
            let mut blueprint = blueprint;
            let owner = blueprints::owner(lua, content, world);
            blueprints::note_provenance(lua, lua.argument(1).raw(), &mut blueprint, owner);
            if let Some(placement) = placement {
                placement.apply_to(&mut blueprint);
            }
            world.spawn(&blueprint)
        }

        /// Returns a new list of the entities that have the tag.
        play tagged([world], tag: &str) -> Vec<Entity> {
            Ok(world.tagged(tag).collect())
        }

        /// Returns how many entities have the tag. With no tag, it counts all entities and joints.
        play count([world], tag: Option<&str>) -> usize {
            Ok(tag.map_or(world.count(), |tag| world.tagged(tag).len()))
        }

        /// Returns the entity with the tag whose origin is nearest to a point in the world, and its distance in metres,
        /// or nil. It needs no collider, and in 2D z does not count.
        play nearest([world], tag: &str, point: Vec3, search: Option<Search>) -> Option<(Entity, f32)>
            as "Entity? entity; number distance" {
            let Search { radius, exclude } = search.unwrap_or_default();
            Ok(world.nearest(tag, point, radius.map_or(f32::INFINITY, f32::from), exclude))
        }

        /// Returns a new list of the entities with the tag that are at most `radius` metres from a point, nearest first.
        /// Distances are as for `nearest`.
        play within([world], tag: &str, point: Vec3, radius: Amount) -> Vec<Entity> {
            Ok(world.within(tag, point, radius.0))
        }

        /// Finds the cheapest way across a grid, which is a list of strings with one character for each cell. A cell is
        /// `vec(column, row)`, counted from 1. It returns every cell from `from` to `to`, and the cost. It returns nil
        /// if there is no way, or if either end is a wall or outside the grid.
        fn find_path([], rows: Rows, from: Cell, to: Cell, options: Option<PathOptions>) -> Option<(Vec<Vec2>, f64)>
            as "vector[]? cells; number cost" {
            let PathOptions { diagonal, costs } = options.unwrap_or_default();
            let grid = Grid { rows: &rows.0, terrain: costs.unwrap_or_default(), has_diagonals: diagonal == Some(true) };
            let Some((cells, cost)) = grid.find_path(from.0, to.0) else { return Ok(None) };
            Ok(Some((cells.iter().map(|cell| cell.as_vec2() + 1.0).collect(), cost)))
        }

        /// Destroys every entity and joint, and makes physics forget its past. Spawning the same things again then
        /// gives exactly the same motion.
        play clear([world]) -> Destruction {
            Ok(world.clear())
        }

        /// Sets how many steps the world takes in each tick, from 0 to 16; 1 at first. 0 pauses it, 0.25 is smooth slow
        /// motion and 4 is fast forward. A step is always 1/60 s, so the speed changes no result. The `step` event
        /// comes once for each step, while `tick` and timers keep their usual rate.
        play set_speed([world, presentation, overrides, content], speed: Rate), lua -> () {
            overrides.make(calling_mod(lua, content), world, presentation, |world, _| world.speed = speed.0);
            Ok(())
        }

        /// Returns how many steps the world takes in each tick.
        fn speed([world]) -> f32 {
            Ok(world.speed)
        }

        /// Destroys every entity that has the tag.
        play destroy_all([world], tag: &str) -> Destruction {
            Ok(world.destroy_all(tag))
        }

        /// Sets the velocity of every entity that has the tag, in metres a second.
        play set_velocity_all([world], tag: &str, velocity: Vec3) -> () {
            world.set_velocities(tag, velocity);
            Ok(())
        }

        /// Accelerates every entity that has the tag for 1/60 s, in m/s². Call it in each tick for a steady push, such
        /// as wind.
        play accelerate_all([world], tag: &str, acceleration: Vec3) -> () {
            world.add_to_velocities(tag, acceleration * DT);
            Ok(())
        }

        /// Steers every entity that has the tag toward a target for 1/60 s. Call it in each tick.
        play steer_all([world], tag: &str, steering: Steering) -> () {
            world.steer(tag, &steering, DT);
            Ok(())
        }

        /// Bounces, wraps, stops or destroys the entities that have the tag and are outside the region. Call it in each
        /// tick.
        play confine_all([world], tag: &str, region: Region) -> Destruction {
            Ok(world.confine(tag, &region))
        }
    }
}
