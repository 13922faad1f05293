//! The methods of entities.

use super::*;
use crate::color::Color;
use crate::view::{Look, Particles};
use crate::world::physics::{BodyKind, Motor, Placing, Push};
use crate::world::{Entity, Several, Slot, Tag};
use glam::{EulerRot, Quat, Vec3};
use std::sync::Arc;

module! {
    /// A handle to an entity or a joint. It is a value, so it serves as a table key. Using one that was destroyed is
    /// an error. Position, rotation and scale are within the parent, if there is one.
    MODULE = "Entity" {
        fn exists([world], entity: Entity) -> bool {
            Ok(world.exists(entity))
        }

        /// Destroys it with its children and its joints, after a `separate` event for each contact that they have.
        /// Does nothing if it is gone already.
        play destroy([world], entity: Entity) -> Destruction {
            let destruction = match world.slot(entity) {
                Ok(slot) => world.destroy(slot),
                Err(_already_gone) => Ok(()),
            };
            Ok(destruction)
        }

        fn position([world], entity: Slot) -> Vec3 {
            Ok(world.local(entity).position)
        }

        /// It glides there between two frames. A kinematic body carries what rests on it and pushes what is in its way.
        play set_position([world], entity: Slot, position: Vec3) -> () {
            world.place(entity, Placing::Glide, |transform| transform.position = position);
            Ok(())
        }

        /// It appears there with no glide, and carries and pushes nothing.
        play teleport([world], entity: Slot, position: Vec3) -> () {
            world.place(entity, Placing::Jump, |transform| transform.position = position);
            world.skip_interpolation(entity);
            Ok(())
        }

        /// Where a point of the entity is in the world; by default, its origin.
        fn to_world([world], entity: Slot, point: Option<Vec3>) -> Vec3 {
            Ok(world.global(entity).point(point.unwrap_or_default()))
        }

        /// Pitch, yaw and roll. In 2D the angle is `z`.
        fn rotation([world], entity: Slot) -> Vec3 {
            Ok(to_euler(world.local(entity).rotation))
        }

        /// The same within the world.
        fn world_rotation([world], entity: Slot) -> Vec3 {
            Ok(to_euler(world.global(entity).rotation))
        }

        /// Like `set_position`, it glides, carries and pushes.
        play set_rotation([world], entity: Slot, rotation: Quat) -> () {
            world.place(entity, Placing::Glide, |transform| transform.rotation = rotation);
            Ok(())
        }

        fn scale([world], entity: Slot) -> Vec3 {
            Ok(world.local(entity).scale)
        }

        /// Scales its looks and its children, but not colliders.
        play set_scale([world], entity: Slot, scale: Extent) -> () {
            world.place(entity, Placing::Glide, |transform| transform.scale = scale.0);
            Ok(())
        }

        fn velocity([world], entity: Slot) -> Vec3 {
            let (linear, _) = world.velocity(entity);
            Ok(linear)
        }

        /// A fixed body that is given one becomes kinematic.
        play set_velocity([world], entity: Slot, velocity: Vec3) -> () {
            world.set_velocity(entity, Some(velocity), None);
            Ok(())
        }

        /// Radians a second about each axis. In 2D it is `z`.
        fn spin([world], entity: Slot) -> Vec3 {
            let (_, angular) = world.velocity(entity);
            Ok(angular)
        }

        play set_spin([world], entity: Slot, spin: Turning) -> () {
            world.set_velocity(entity, None, Some(spin.0));
            Ok(())
        }

        /// Newtons during this tick's steps, at a point in the world or at the centre of mass.
        play apply_force([world], entity: Slot, force: Vec3, point: Option<Vec3>) -> () {
            world.push(entity, Push::Force, force, point)
        }

        /// Newton-seconds, at once.
        play apply_impulse([world], entity: Slot, impulse: Vec3, point: Option<Vec3>) -> () {
            world.push(entity, Push::Impulse, impulse, point)
        }

        /// Newton-metres during this tick's steps.
        play apply_torque([world], entity: Slot, torque: Turning) -> () {
            world.push(entity, Push::Torque, torque.0, None)
        }

        fn mass([world], entity: Slot) -> f32 {
            world.mass(entity)
        }

        play set_body_kind([world], entity: Slot, kind: BodyKind) -> () {
            world.set_body_kind(entity, kind)
        }

        /// For a joint: the force that it exerts on its body `a`, in newtons, in the step's last substep.
        fn force([world], entity: Slot) -> Vec3 {
            world.joint_force(entity)
        }

        /// For a hinge or a slider.
        play set_motor([world], entity: Slot, motor: Motor) -> () {
            world.set_motor(entity, &motor)
        }

        /// Nil removes it.
        play set_look([world], entity: Slot, look: Option<Several<Look>>) -> () {
            world.set_looks(entity, &look.unwrap_or_default())
        }

        play set_tint([world], entity: Slot, tint: Color) -> () {
            world.appearance(entity).tint = tint;
            Ok(())
        }

        /// Moves its sprites on through their sheets: 1 shows the cells that its looks name.
        play set_frame([world], entity: Slot, frame: Count) -> () {
            world.appearance(entity).frame = frame.0 - 1;
            Ok(())
        }

        /// Hides or shows it and its children. It still collides.
        play set_visible([world], entity: Slot, visible: bool) -> () {
            world.set_visible(entity, visible);
            Ok(())
        }

        /// Nil stops it.
        play set_emitter([world], entity: Slot, emitter: Option<Arc<Particles>>) -> () {
            world.appearance(entity).emitter = emitter;
            Ok(())
        }

        fn has_tag([world], entity: Entity, tag: &str) -> bool {
            world.slot(entity)?;
            Ok(world.tags.find(tag).is_some_and(|tag| world.tags.has(entity.index(), tag)))
        }

        play add_tag([world], entity: Entity, tag: Tag) -> () {
            world.slot(entity)?;
            world.tags.add(entity.index(), tag)
        }

        play remove_tag([world], entity: Entity, tag: Tag) -> () {
            world.slot(entity)?;
            world.tags.remove(entity.index(), tag);
            Ok(())
        }

        fn parent([world], entity: Slot) -> Option<Entity> {
            Ok(world.parent(entity))
        }

        fn children([world], entity: Slot) -> Vec<Entity> {
            Ok(world.children(entity).collect())
        }

        /// The first entity under it with a tag. It is an error if there is none.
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
