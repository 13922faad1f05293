//! The methods of entities.

use super::*;
use crate::view::{Color, Look, Particles};
use crate::world::physics::{BodyKind, Motor, Placing, Push};
use crate::world::{Entity, Several, Slot, Tag};
use glam::{EulerRot, Quat, Vec3};
use std::sync::Arc;

module! {
    /// A handle to an entity or a joint. It is a value, so it serves as a table key. Using one that was destroyed is
    /// an error. Position, rotation and scale are within the parent, if there is one.
    MODULE = "Entity" {
        fn exists(state, entity: Entity) -> bool {
            Ok(state.world.exists(entity))
        }

        /// Destroys it with its children and its joints, after a `separate` event for each contact that they have.
        /// Does nothing if it is gone already.
        play destroy(state, entity: Entity) -> Destruction {
            Ok(state.world.slot(entity).map_or(Ok(()), |slot| state.world.destroy(slot)))
        }

        fn position(state, entity: Slot) -> Vec3 {
            Ok(state.world.local(entity).position)
        }

        /// It glides there between two frames. A kinematic body carries what rests on it and pushes what is in its way.
        play set_position(state, entity: Slot, position: Vec3) -> () {
            state.world.place(entity, Placing::Glide, |at| at.position = position);
            Ok(())
        }

        /// It appears there with no glide, and carries and pushes nothing.
        play teleport(state, entity: Slot, position: Vec3) -> () {
            state.world.place(entity, Placing::Jump, |at| at.position = position);
            state.world.skip_interpolation(entity);
            Ok(())
        }

        /// Where a point of the entity is in the world; by default, its origin.
        fn to_world(state, entity: Slot, point: Option<Vec3>) -> Vec3 {
            Ok(state.world.global(entity).point(point.unwrap_or_default()))
        }

        /// Pitch, yaw and roll. In 2D the angle is `z`.
        fn rotation(state, entity: Slot) -> Vec3 {
            Ok(euler(state.world.local(entity).rotation))
        }

        /// The same within the world.
        fn world_rotation(state, entity: Slot) -> Vec3 {
            Ok(euler(state.world.global(entity).rotation))
        }

        /// Like `set_position`, it glides, carries and pushes.
        play set_rotation(state, entity: Slot, rotation: Quat) -> () {
            state.world.place(entity, Placing::Glide, |at| at.rotation = rotation);
            Ok(())
        }

        fn scale(state, entity: Slot) -> Vec3 {
            Ok(state.world.local(entity).scale)
        }

        /// Scales its looks and its children, but not colliders.
        play set_scale(state, entity: Slot, scale: Extent) -> () {
            state.world.place(entity, Placing::Glide, |at| at.scale = scale.0);
            Ok(())
        }

        fn velocity(state, entity: Slot) -> Vec3 {
            Ok(state.world.velocity(entity).0)
        }

        /// A fixed body that is given one becomes kinematic.
        play set_velocity(state, entity: Slot, velocity: Vec3) -> () {
            state.world.set_velocity(entity, Some(velocity), None);
            Ok(())
        }

        /// Radians a second about each axis. In 2D it is `z`.
        fn spin(state, entity: Slot) -> Vec3 {
            Ok(state.world.velocity(entity).1)
        }

        play set_spin(state, entity: Slot, spin: Turning) -> () {
            state.world.set_velocity(entity, None, Some(spin.0));
            Ok(())
        }

        /// Newtons during this tick's steps, at a point in the world or at the centre of mass.
        play apply_force(state, entity: Slot, force: Vec3, point: Option<Vec3>) -> () {
            state.world.push(entity, Push::Force, force, point)
        }

        /// Newton-seconds, at once.
        play apply_impulse(state, entity: Slot, impulse: Vec3, point: Option<Vec3>) -> () {
            state.world.push(entity, Push::Impulse, impulse, point)
        }

        /// Newton-metres during this tick's steps.
        play apply_torque(state, entity: Slot, torque: Turning) -> () {
            state.world.push(entity, Push::Torque, torque.0, None)
        }

        fn mass(state, entity: Slot) -> f32 {
            state.world.mass(entity)
        }

        play set_body_kind(state, entity: Slot, kind: BodyKind) -> () {
            state.world.set_body_kind(entity, kind)
        }

        /// For a joint: the force that it exerts on its body `a`, in newtons, in the step's last substep.
        fn force(state, entity: Slot) -> Vec3 {
            state.world.joint_force(entity)
        }

        /// For a hinge or a slider.
        play set_motor(state, entity: Slot, motor: Motor) -> () {
            state.world.set_motor(entity, &motor)
        }

        /// Nil removes it.
        play set_look(state, entity: Slot, look: Option<Several<Look>>) -> () {
            state.world.set_looks(entity, &look.unwrap_or_default())
        }

        play set_tint(state, entity: Slot, tint: Color) -> () {
            state.world.appearance(entity).tint = tint;
            Ok(())
        }

        /// Moves its sprites on through their sheets: 1 shows the cells that its looks name.
        play set_frame(state, entity: Slot, frame: Count) -> () {
            state.world.appearance(entity).frame = frame.0 - 1;
            Ok(())
        }

        /// Hides or shows it and its children. It still collides.
        play set_visible(state, entity: Slot, visible: bool) -> () {
            state.world.set_visible(entity, visible);
            Ok(())
        }

        /// Nil stops it.
        play set_emitter(state, entity: Slot, emitter: Option<Arc<Particles>>) -> () {
            state.world.appearance(entity).emitter = emitter;
            Ok(())
        }

        fn has_tag(state, entity: Entity, tag: &str) -> bool {
            state.world.slot(entity)?;
            Ok(state.world.tags.find(tag).is_some_and(|tag| state.world.tags.has(entity.index(), tag)))
        }

        play add_tag(state, entity: Entity, tag: Tag) -> () {
            state.world.slot(entity)?;
            state.world.tags.add(entity.index(), tag)
        }

        play remove_tag(state, entity: Entity, tag: Tag) -> () {
            state.world.slot(entity).map(|_| state.world.tags.remove(entity.index(), tag))
        }

        fn parent(state, entity: Slot) -> Option<Entity> {
            Ok(state.world.parent(entity))
        }

        fn children(state, entity: Slot) -> Vec<Entity> {
            Ok(state.world.children(entity).collect())
        }

        /// The first entity under it with a tag. It is an error if there is none.
        fn child(state, entity: Slot, tag: &str) -> Entity {
            let found = state.world.tags.find(tag).and_then(|tag| state.world.descendant(entity, tag));
            found.ok_or_else(|| format!("nothing under this entity has the tag {tag:?}"))
        }
    }
}

fn euler(rotation: Quat) -> Vec3 {
    let (yaw, pitch, roll) = rotation.to_euler(EulerRot::YXZ);
    Vec3::new(pitch, yaw, roll)
}
