//! What a character can run into. Most are upright boxes, for which parry's general casts take ten times as long as a
//! few divisions do.

use super::super::rapier::parry::query::{self, Contact, ShapeCastOptions};
use super::super::rapier::prelude::*;

/// A collider at a pose.
#[derive(Clone, Copy)]
pub struct Solid<'a> {
    pub collider: &'a Collider,
    pub pose: Pose,
    /// Of a box that is not turned.
    half_size: Option<Vector>,
}

/// Where a moving solid first touches another.
pub struct Impact {
    pub distance: f32,
    /// On the other solid.
    pub point: Vector,
    /// Out of the other solid.
    pub normal: Vector,
}

impl<'a> Solid<'a> {
    pub fn new(collider: &'a Collider) -> Self {
        let pose = *collider.position();
        let upright_box = collider.shape().as_cuboid().filter(|_| pose.rotation == Rotation::IDENTITY);
        Self { collider, pose, half_size: upright_box.map(|cuboid| cuboid.half_extents) }
    }

    #[inline]
    pub fn aabb(&self) -> Aabb {
        match self.half_size {
            Some(half_size) => Aabb::from_half_extents(self.pose.translation, half_size),
            None => self.collider.shape().compute_aabb(&self.pose),
        }
    }

    /// For two upright boxes, the gap between them along each axis.
    #[inline]
    fn gaps_to(&self, other: &Self) -> Option<Vector> {
        Some((other.pose.translation - self.pose.translation).abs() - self.half_size? - other.half_size?)
    }

    /// Moves it up to `reach` in a direction. It may leave what it already overlaps.
    #[inline]
    pub fn cast(&self, direction: Vector, reach: f32, other: &Self) -> Option<Impact> {
        match self.gaps_to(other) {
            Some(gaps) if gaps.max_element() > 0.0 => self.cast_box(direction, reach, other),
            _ => self.cast_any_shape(direction, reach, other),
        }
    }

    fn cast_box(&self, direction: Vector, reach: f32, other: &Self) -> Option<Impact> {
        let offset = other.pose.translation - self.pose.translation;
        let half_sizes = self.half_size? + other.half_size?;
        let inverse = direction.map(|along| along.recip().clamp(-1e20, 1e20));
        let a = (offset - half_sizes) * inverse;
        let b = (offset + half_sizes) * inverse;
        let entries = a.min(b);
        let distance = entries.max_element();
        if distance < 0.0 || distance > reach || distance >= a.max(b).min_element() {
            return None;
        }
        let axis = entries.max_position();
        let bounds = other.aabb();
        Some(Impact {
            distance,
            point: (self.pose.translation + direction * distance).clamp(bounds.mins, bounds.maxs),
            normal: Vector::AXES[axis] * -direction[axis].signum(),
        })
    }

    fn cast_any_shape(&self, direction: Vector, reach: f32, other: &Self) -> Option<Impact> {
        let options = ShapeCastOptions {
            max_time_of_impact: reach,
            target_distance: 0.0,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
        };
        let own_shape = self.collider.shape();
        let shape = other.collider.shape();
        let hit =
            query::cast_shapes(&other.pose, Vector::ZERO, shape, &self.pose, direction, own_shape, options).ok()??;
        let point = other.pose * hit.witness1;
        Some(Impact { distance: hit.time_of_impact, point, normal: other.pose.rotation * hit.normal1 })
    }

    /// If they are nearer than `distance`. The contact's first normal points out of `other`.
    #[inline]
    pub fn contact(&self, other: &Self, distance: f32) -> Option<Contact> {
        if self.gaps_to(other).is_some_and(|gaps| gaps.max_element() >= distance) {
            return None;
        }
        let contact = query::contact(&other.pose, other.collider.shape(), &self.pose, self.collider.shape(), distance);
        contact.ok()?.filter(|contact| contact.dist < distance)
    }
}
