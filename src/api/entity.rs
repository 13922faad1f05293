//! The methods of entities.

use super::shapes::LayerSet;
use super::*;
use crate::asset::model::PoseStep;
use crate::color::Color;
use crate::time::DT;
use crate::view::{Look, Particles};
use crate::world::physics::{self, BodyKind, Collider, Motor, Placing, Push};
use crate::world::{Entity, OneOrMany, Slot, Tag};
use glam::{EulerRot, Quat, Vec3};
use std::sync::Arc;

options! {
    /// How `move_and_slide` gets about.
    struct Mover {
        /// For a view from above in 2D, or for flying and swimming: nothing is ground, and it slides along every surface
        /// as along a wall. It rides no platform. False by default.
        floating: bool,
        /// The steepest slope that counts as ground, in radians from 0 to 1.5; 0.8 by default, which is just over 45°.
        /// It cannot walk up a steeper one, and slides down it.
        max_slope: Amount,
        /// The highest step that it walks up or down without leaving the ground, in metres; 0 by default.
        step_height: Amount,
        /// The layers of one-way platforms, which stop it only from above; none by default.
        one_way: LayerSet,
        /// Layers that it passes through, such as those of one-way platforms while it drops from one; none by default.
        ignore: LayerSet,
    }
}

impl TryFrom<Mover> for physics::Mover {
    type Error = String;

    fn try_from(mover: Mover) -> Result<Self, String> {
        let max_slope = mover.max_slope.map_or(0.8, f32::from);
        if max_slope > 1.5 {
            return Err(format!("mover.max_slope: expected radians from 0 to 1.5, got {max_slope}"));
        }
        Ok(Self {
            floating: mover.floating.unwrap_or(false),
            // The normals of level ground are not exactly upright.
            least_upness: libm::cosf(max_slope.max(0.02)),
            step_height: mover.step_height.map_or(0.0, f32::from),
            one_way: mover.one_way.map_or(0, |layers| layers.0),
            ignore: mover.ignore.map_or(0, |layers| layers.0),
        })
    }
}

module! {
    /// A handle to an entity or a joint. Call its methods with a colon. Two handles to one entity are equal, so a
    /// handle can be a table's key. Once the entity is destroyed, any method but `exists` and `destroy` is an error.
    ///
    /// Position, rotation and scale are relative to the entity's parent, or to the world if it has none.
    ///
    /// ```lua
    /// local crate
    ///
    /// events.on("start", function()
    ///   crate = world.spawn({ look = {}, body = {}, collider = { mass = 2 } })
    ///   crate:apply_impulse(vec(0, 10))
    /// end)
    ///
    /// events.on("tick", function()
    ///   if crate:exists() and crate:position().y < -10 then
    ///     crate:destroy()
    ///   end
    /// end)
    /// ```
    MODULE = "Entity" {
        /// Returns false once the entity has been destroyed.
        fn exists([world], entity: Entity) -> bool {
            Ok(world.exists(entity))
        }

        /// Destroys the entity with its children and its joints. Each contact that they have gets its `separate` event
        /// first. Does nothing if the entity is gone already.
        play destroy([world], entity: Entity) -> Destruction {
            let destruction = match world.slot(entity) {
                Ok(slot) => world.destroy(slot),
                Err(_already_gone) => Ok(()),
            };
            Ok(destruction)
        }

        /// Returns its position, in metres.
        fn position([world], entity: Slot) -> Vec3 {
            Ok(world.local(entity).position)
        }

        /// Moves it, in metres. It is drawn gliding there from where it was in the last tick. A kinematic body carries
        /// what rests on it, and pushes what is in its way.
        play set_position([world], entity: Slot, position: Vec3) -> () {
            world.glide_to(entity, position);
            Ok(())
        }

        /// Like `set_position`, but it appears there at once, and carries and pushes nothing.
        play teleport([world], entity: Slot, position: Vec3) -> () {
            world.place(entity, Placing::Jump, |transform| transform.position = position);
            world.skip_interpolation(entity);
            Ok(())
        }

        /// Moves a character at `velocity` for 1/60 s. It slides along walls, follows slopes and steps, and rides the
        /// platform that it stands on. It needs a kinematic body with one solid, convex collider, and keeps 1 cm away
        /// from other colliders. Up is y, unless it is `floating`, and gravity is for you to add to the velocity.
        ///
        /// It returns the velocity without what went into the ground, a wall or a ceiling, to pass in the next tick. Then
        /// come the entity that it stands on, the one that stopped it from the side, and that one's normal, or nil for each.
        play move_and_slide([world], entity: Slot, velocity: Vec3, mover: Option<Mover>)
            -> (Vec3, Option<Entity>, Option<Entity>, Option<Vec3>)
            as "vector velocity; Entity? ground; Entity? wall; vector? wall_normal" {
            let slide = world.slide(entity, velocity, DT, mover.unwrap_or_default().try_into()?)?;
            let (wall, normal) = slide.wall.map(|wall| (wall.entity, wall.normal)).unzip();
            Ok((slide.velocity, slide.ground, wall, normal))
        }

        /// Converts a point from the entity's own coordinates to the world's. With no point, it returns where the
        /// entity is in the world.
        fn to_world([world], entity: Slot, point: Option<Vec3>) -> Vec3 {
            Ok(world.global(entity).point(point.unwrap_or_default()))
        }

        /// Returns its pitch (x), yaw (y) and roll (z), in radians. In 2D the angle is `z`.
        fn rotation([world], entity: Slot) -> Vec3 {
            Ok(to_euler(world.local(entity).rotation))
        }

        /// Like `rotation`, but relative to the world even if it has a parent.
        fn world_rotation([world], entity: Slot) -> Vec3 {
            Ok(to_euler(world.global(entity).rotation))
        }

        /// Turns it to an angle about z, or to a vector of pitch, yaw and roll, in radians. It glides, carries and
        /// pushes as with `set_position`.
        play set_rotation([world], entity: Slot, rotation: Quat) -> () {
            world.place(entity, Placing::Glide, |transform| transform.rotation = rotation);
            Ok(())
        }

        /// Returns its scale along each axis.
        fn scale([world], entity: Slot) -> Vec3 {
            Ok(world.local(entity).scale)
        }

        /// Scales its looks and its children, by one factor or by one for each axis. Colliders keep their size.
        play set_scale([world], entity: Slot, scale: Extent) -> () {
            world.place(entity, Placing::Glide, |transform| transform.scale = scale.0);
            Ok(())
        }

        /// Returns its velocity, in metres a second.
        fn velocity([world], entity: Slot) -> Vec3 {
            Ok(world.linear_velocity(entity))
        }

        /// Sets its velocity, in metres a second. A fixed body becomes kinematic if the velocity is not zero.
        play set_velocity([world], entity: Slot, velocity: Vec3) -> () {
            world.set_velocity(entity, Some(velocity), None);
            Ok(())
        }

        /// Returns how fast it turns about each axis, in radians a second. In 2D the rate is `z`.
        fn spin([world], entity: Slot) -> Vec3 {
            Ok(world.velocity(entity).angular)
        }

        /// Sets how fast it turns, in radians a second: a number for the z axis, or a vector. A fixed body becomes
        /// kinematic if the spin is not zero.
        play set_spin([world], entity: Slot, spin: Turning) -> () {
            world.set_velocity(entity, None, Some(spin.0));
            Ok(())
        }

        /// Pushes its body with a force, in newtons, through all the steps of this tick. In a handler of `step` or of a
        /// contact, it acts on the next step alone. `point` is where the force acts, in the world's coordinates; by default, the centre of mass.
        play apply_force([world], entity: Slot, force: Vec3, point: Option<Vec3>) -> () {
            world.push(entity, Push::Force, force, point)
        }

        /// Changes its body's motion at once by an impulse, in newton-seconds. `point` is as for `apply_force`.
        play apply_impulse([world], entity: Slot, impulse: Vec3, point: Option<Vec3>) -> () {
            world.push(entity, Push::Impulse, impulse, point)
        }

        /// Turns its body with a torque, in newton-metres, for as long as `apply_force` would. A number turns about z.
        play apply_torque([world], entity: Slot, torque: Turning) -> () {
            world.push(entity, Push::Torque, torque.0, None)
        }

        /// Returns the mass of its body with all its colliders, in kilograms.
        fn mass([world], entity: Slot) -> f32 {
            world.mass(entity)
        }

        /// Changes what moves its body, as `kind` does in a `Body`.
        play set_body_kind([world], entity: Slot, kind: BodyKind) -> () {
            world.set_body_kind(entity, kind)
        }

        /// Replaces its own colliders, or with nil removes them. Each contact that it has gets its `separate` event
        /// first. From then on, edits to its blueprint's colliders do not reach it.
        play set_collider([world], entity: Slot, collider: Option<OneOrMany<Collider>>) -> Destruction {
            world.set_colliders(entity, &collider.unwrap_or_default())
        }

        /// Switches its colliders, and those of the entities now under it, off or on. While off they touch nothing and
        /// no query finds them, but they keep their mass. Their contacts end in the next step.
        play set_colliding([world], entity: Slot, colliding: bool) -> () {
            world.set_tangible(entity, colliding);
            Ok(())
        }

        /// For a joint: returns the force that it exerts on its body `a`, in newtons. The force is measured in the last
        /// substep of each step, and smoothed by the joint's `response`.
        fn force([world], entity: Slot) -> Vec3 {
            world.joint_force(entity)
        }

        /// For a hinge or a slider: gives it a motor, or replaces the one that it has.
        play set_motor([world], entity: Slot, motor: Motor) -> () {
            world.set_motor(entity, &motor)
        }

        /// Replaces what is drawn for it. With nil, nothing is drawn.
        play set_look([world], entity: Slot, look: Option<OneOrMany<Look>>) -> () {
            world.set_looks(entity, &look.unwrap_or_default())
        }

        /// Sets the colour that multiplies the colours of its looks. White leaves them as they are.
        play set_tint([world], entity: Slot, tint: Color) -> () {
            world.appearance(entity).tint = tint;
            Ok(())
        }

        /// Turns its looks toward white, as for a hit: 0 leaves them as they are, and 1 makes them a white silhouette.
        play set_flash([world], entity: Slot, amount: Fraction) -> () {
            world.appearance(entity).flash = (amount.0 * 255.0) as u8;
            Ok(())
        }

        /// Poses the models among its looks, until the next call or `set_look`. The steps apply in order, so two
        /// animations with a `weight` on the second make a cross-fade. With nil, the models are at rest.
        play set_pose([world], entity: Slot, pose: Option<OneOrMany<PoseStep>>) -> () {
            posing::set_pose(world.appearance(entity), &pose.unwrap_or_default())
        }

        /// Returns how many seconds an animation of one of its models takes.
        play animation_length([world], entity: Slot, animation: &str) -> f32 {
            posing::animation_length(world.appearance(entity), animation)
        }

        /// Animates its sprite sheets. Frame 1 shows the cell that each look names, frame 2 the cell after that, and so
        /// on.
        play set_frame([world], entity: Slot, frame: Count) -> () {
            world.appearance(entity).frame = frame.0 - 1;
            Ok(())
        }

        /// Hides or shows it and its children. A hidden entity still collides.
        play set_visible([world], entity: Slot, visible: bool) -> () {
            world.set_visible(entity, visible);
            Ok(())
        }

        /// Sets the stream of particles that it gives off, as `emitter` does in a `Blueprint`. Nil stops the stream.
        play set_emitter([world], entity: Slot, emitter: Option<Arc<Particles>>) -> () {
            world.appearance(entity).emitter = emitter;
            Ok(())
        }

        /// Returns whether it has the tag.
        fn has_tag([world], entity: Entity, tag: &str) -> bool {
            world.slot(entity)?;
            Ok(world.tags.find(tag).is_some_and(|tag| world.tags.has(entity.index(), tag)))
        }

        /// Gives it the tag, unless it has it already.
        play add_tag([world, content], entity: Entity, tag: Tag), lua -> () {
            world.slot(entity)?;
            let owner = blueprints::owner(lua, content, world);
            world.tags.add(entity.index(), tag, owner)
        }

        /// Takes the tag off it, if it has it.
        play remove_tag([world], entity: Entity, tag: Tag) -> () {
            world.slot(entity)?;
            world.tags.remove(entity.index(), tag);
            Ok(())
        }

        /// Returns its parent, or nil if it has none.
        fn parent([world], entity: Slot) -> Option<Entity> {
            Ok(world.parent(entity))
        }

        /// Gives it another parent, or none with nil. It stays where it is in the world. An entity that gets a parent
        /// loses its body and its joints. Its colliders join the body of its new topmost ancestor, or a new fixed one,
        /// which `set_body_kind` can make dynamic. Their contacts get their `separate` events first.
        play set_parent([world], entity: Slot, parent: Option<Slot>) -> Destruction {
            world.set_parent(entity, parent)
        }

        /// Returns a new list of its children, in the order in which it got them.
        fn children([world], entity: Slot) -> Vec<Entity> {
            Ok(world.children(entity).collect())
        }

        /// Returns the first entity with the tag among its children, their children and so on. It is an error if there
        /// is none.
        fn child([world], entity: Slot, tag: &str) -> Entity {
            let found = world.tags.find(tag).and_then(|tag| world.descendant(entity, tag));
            found.ok_or_else(|| format!("nothing under this entity has the tag {tag:?}"))
        }
    }
}

fn to_euler(rotation: Quat) -> Vec3 {
    let (yaw, pitch, roll) = rotation.to_euler(EulerRot::YXZ);
    Vec3::new(pitch, yaw, roll)
}
