//! `world`

use super::*;
use crate::color::Color;
use crate::time::DT;
use crate::view::{Look, Particles};
use crate::world::physics::{Body, BodyKind, Collider};
use crate::world::{Blueprint, Edge, Entity, MAX_ENTITIES, Region, Several, Steering, Tag};
use glam::{Quat, Vec3};
use std::sync::Arc;

choices!(BodyKind, "kind of body" { "dynamic" => Dynamic, "kinematic" => Kinematic, "fixed" => Fixed });
choices!(Edge, "edge" { "bounce" => Bounce, "wrap" => Wrap, "stop" => Stop, "destroy" => Destroy });

from_lua!(Tag, "string", |value, state| {
    let name = <&str>::from_lua(value, state)?;
    Ok(state.simulation.world.tags.intern(name)?)
});

options! {
    /// A rigid body.
    impl Body for Body {
        /// Forces move a dynamic body (the default), only scripts move a kinematic one, and a fixed one stays.
        kind: BodyKind,
        /// Kilograms, on top of what its colliders weigh. A body with neither weighs 1.
        mass: Amount,
        /// kg·m² about each axis, on top of its colliders'. A body with none cannot turn.
        inertia: Amount,
        /// The rate at which it loses speed, per second.
        drag: Amount,
        spin_drag: Amount,
        gravity_scale: f32,
        lock_rotation: bool,
        /// Keeps a fast body from passing unnoticed through moving bodies and sensors. Fixed ones stop any dynamic body.
        bullet: bool,
        /// A body at rest sleeps until it is disturbed; true by default.
        can_sleep: bool,
    }
}

options! {
    /// An entity to spawn. It can come straight from JSON.
    impl Blueprint for Blueprint {
        /// Within its parent, if it has one.
        position: Vec3,
        /// Radians: a number turns about z; a vector holds pitch (x), yaw (y) and roll (z).
        rotation: Quat,
        scale: Extent,
        /// Moves it every step, with or without a body.
        velocity: Vec3,
        /// Radians a second. A body turns about its centre of mass, and any other entity about its origin.
        spin: Turning,
        parent: Entity,
        tags: Several<Tag>,
        look: Several<Look>,
        /// Multiplies the colours of its own looks.
        tint: Color,
        visible: bool,
        /// Particles that it gives off: `count` is per second, and vectors are relative to the entity.
        emitter: Arc<Particles>,
        /// Only for an entity without a parent.
        body: Body,
        /// These join the body of the entity's root, which gets a fixed one if it has none.
        collider: Several<Collider>,
        /// Seconds of world time until it is destroyed.
        lifetime: Positive,
        children: Vec<Blueprint>,
    }
}

options! {
    /// Replaces fields of a blueprint, so that one blueprint serves many entities.
    struct Placement {
        position: Vec3,
        rotation: Quat,
        scale: Extent,
        velocity: Vec3,
        spin: Turning,
        tint: Color,
        parent: Entity,
        /// Added to the blueprint's.
        tags: Several<Tag>,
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
    impl Steering for Steering {
        target: Vec3,
        /// The speed to reach; a negative one flees.
        speed: f32,
        /// In m/s²; unlimited by default.
        acceleration: Amount,
    }
}

options! {
    /// A box. An axis along which `max` is not above `min` is left free.
    impl Region for Region {
        min: Vec3,
        max: Vec3,
        /// What happens to an entity that is outside; `"bounce"` by default.
        edge: Edge,
    }
}

module! {
    /// Entities. The core moves, interpolates and draws them, with no Lua call for each. Units are metres, seconds,
    /// kilograms and radians, and y points up. `dimensions` in the game's `mod.json` chooses 2D or 3D.
    MODULE = "world" {
        play spawn([world, content, attribution], blueprint: Blueprint, placement: Option<Placement>), lua -> Entity {
            // A runaway mod must fail before it leaves the game no room.
            if world.is_nearly_full() && content.is_mod(&attribution.responsible(content, &lua.frames(1))) {
                return Err(format!("past a mod's share, four fifths, of the limit of {MAX_ENTITIES} entities or of their parts"));
            }
            let mut blueprint = blueprint;
            if let Some(placement) = placement {
                placement.apply_to(&mut blueprint);
            }
            world.spawn(&blueprint)
        }

        /// A new list of the entities with a tag.
        play tagged([world], tag: &str) -> Vec<Entity> {
            Ok(world.tagged(tag).collect())
        }

        /// How many entities have a tag or, with none given, how many there are.
        play count([world], tag: Option<&str>) -> usize {
            Ok(tag.map_or(world.count(), |tag| world.tagged(tag).len()))
        }

        /// Destroys every entity and joint. The same spawns then give exactly the same motion again.
        play clear([world]) -> Destruction {
            Ok(world.clear())
        }

        /// Sets the steps that the world takes each tick: 0 pauses it, 0.25 is smooth slow motion and 4 is fast
        /// forward. A step is always 1/60 s, so results do not change. `tick` and timers go on; `step` follows this.
        play set_speed([world], speed: Rate) -> () {
            world.speed = speed.0;
            Ok(())
        }

        fn speed([world]) -> f32 {
            Ok(world.speed)
        }

        play destroy_all([world], tag: &str) -> Destruction {
            Ok(world.destroy_all(tag))
        }

        play set_velocity_all([world], tag: &str, velocity: Vec3) -> () {
            world.set_velocities(tag, velocity);
            Ok(())
        }

        /// Changes their velocities by one tick of an acceleration, such as wind.
        play accelerate_all([world], tag: &str, acceleration: Vec3) -> () {
            world.add_to_velocities(tag, acceleration * DT);
            Ok(())
        }

        /// Turns their velocities toward a target, by one tick's worth.
        play steer_all([world], tag: &str, steering: Steering) -> () {
            world.steer(tag, &steering, DT);
            Ok(())
        }

        /// Deals with those that have left a region.
        play confine_all([world], tag: &str, region: Region) -> Destruction {
            Ok(world.confine(tag, &region))
        }
    }
}
