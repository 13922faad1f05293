//! The seams between adjacent colliders.
//!
//! A body that slides over tiles meets the side or the corner of the next one, although its neighbour covers that part.
//! Before each step this finds such colliders, and hides them from the body for that step. A collider is hidden when
//! it lies behind the plane on which the body touches a neighbour, while the neighbour reaches past the plane on which
//! the body would touch it. The neighbour's contact then keeps the body off both.
//!
//! A mover is a convex collider of an awake dynamic body. A surface is a collider that it may slide over.

use super::super::rapier::parry::bounding_volume::BoundingVolume;
use super::super::rapier::parry::query::{self, DefaultQueryDispatcher, PersistentQueryDispatcher};
use super::super::rapier::parry::shape::PolygonalFeature;
use super::super::rapier::prelude::*;
use super::{Rapier, body_handle, collider_handle, handle, swept_aabb, within_body};
use crate::world::physics::{Handle, Queries};
use smallvec::SmallVec;
use std::collections::{BTreeMap, BTreeSet};

/// In metres. Surfaces that differ by less are level with each other.
const LEVEL: f32 = 0.002;
/// In metres a second. A slower ball takes a bend or a rounded end with a hop of a few millimetres at most, which is
/// what a wheel does on a real one.
const ROLLING_SPEED: f32 = 4.0;
/// Each surface is compared with this many of those that the mover touches, or the time would grow as their square.
const MOST_NEIGHBOURS: usize = 256;

#[derive(Clone, Default)]
pub struct Seams {
    /// The bodies whose colliders can form seams: those that forces do not move, and those with several colliders.
    surfaces: BTreeSet<Handle>,
    /// For a mover, those that it does not meet in this step.
    hidden: BTreeMap<Handle, Hidden>,
}

#[derive(Clone, Default)]
struct Hidden {
    covered: SmallVec<[ColliderHandle; 4]>,
    /// Concave colliders that the mover is on and that stay level ahead. parry hides their inner seams from contacts,
    /// but not from the sweep of a fast body, which would stop at each.
    level: SmallVec<[ColliderHandle; 1]>,
}

impl Hidden {
    fn is_empty(&self) -> bool {
        self.covered.is_empty() && self.level.is_empty()
    }
}

fn is_surface(body: &RigidBody) -> bool {
    body.colliders().len() > usize::from(body.is_dynamic())
}

fn can_have_seams<'a>(mut surfaces: impl ExactSizeIterator<Item = &'a Collider>) -> bool {
    surfaces.len() > 1 || surfaces.any(|surface| !surface.shape().is_convex())
}

impl Seams {
    /// Call when a body's kind or colliders have changed.
    pub fn classify(&mut self, handle: Handle, body: &RigidBody) {
        if is_surface(body) {
            self.surfaces.insert(handle);
        } else {
            self.forget(handle);
        }
    }

    pub fn forget(&mut self, body: Handle) {
        self.surfaces.remove(&body);
    }

    pub fn surface_bodies(&self) -> impl Iterator<Item = RigidBodyHandle> {
        self.surfaces.iter().copied().map(body_handle)
    }

    fn hidden_from(&self, mover: ColliderHandle) -> Option<&Hidden> {
        self.hidden.get(&handle(mover.into_raw_parts()))
    }

    pub fn hides(&self, a: ColliderHandle, b: ColliderHandle) -> bool {
        let hides_from = |mover, other| self.hidden_from(mover).is_some_and(|hidden| hidden.covered.contains(&other));
        hides_from(a, b) || hides_from(b, a)
    }

    pub fn hides_pair(&self, pair: &PairFilterContext) -> bool {
        // rapier asks again for its sweep, with the fast body first. Only then has that body yet to reach its next pose.
        let first = pair.rigid_body1.map(|body| &pair.bodies[body]);
        let is_sweep = first.is_some_and(|first| first.next_position() != first.position());
        let is_level = self.hidden_from(pair.collider1).is_some_and(|hidden| hidden.level.contains(&pair.collider2));
        self.hides(pair.collider1, pair.collider2) || is_sweep && is_level
    }
}

/// Where a surface touches the mover. The normal points out of the surface.
#[derive(Clone, Copy)]
struct Plane {
    point: Vector,
    normal: Vector,
}

/// A collider in the mover's way.
struct Surface<'a> {
    handle: ColliderHandle,
    collider: &'a Collider,
    /// Colliders form a seam only if this is the same for both: their dynamic body, or else none.
    dynamic_body: Option<RigidBodyHandle>,
    /// Empty unless it touches the mover now.
    planes: SmallVec<[Plane; 2]>,
}

impl Surface<'_> {
    /// Visits its convex parts within `region`.
    fn for_each_part(&self, region: &Aabb, mut visit: impl FnMut(&Pose, &dyn Shape)) {
        let pose = self.collider.position();
        let Some(composite) = self.collider.shape().as_composite_shape() else {
            visit(pose, self.collider.shape());
            return;
        };
        for part in composite.bvh().intersect_aabb(&region.transform_by(&pose.inverse())) {
            composite.map_part_at(part, &mut |within, shape, _| {
                visit(&within.map_or(*pose, |within| pose * *within), shape);
            });
        }
    }

    /// How far it reaches past a plane.
    fn height_over(&self, plane: &Plane, region: &Aabb) -> f32 {
        let mut height = f32::MIN;
        self.for_each_part(region, |pose, shape| {
            if let Some(convex) = shape.as_support_map() {
                height = height.max((convex.support_point(pose, plane.normal) - plane.point).dot(plane.normal));
            }
        });
        height
    }

    /// Whether a flat side of it lies in a plane.
    fn has_face_in(&self, plane: &Plane, region: &Aabb) -> bool {
        let mut found = false;
        self.for_each_part(region, |pose, shape| {
            let Some((faces, _)) = shape.as_polygonal_feature_map().filter(|(_, rounding)| *rounding == 0.0) else {
                return;
            };
            let mut face = PolygonalFeature::default();
            faces.local_support_feature(pose.rotation.inverse() * plane.normal, &mut face);
            let is_in_plane = |corner: &Vector| (pose * *corner - plane.point).dot(plane.normal).abs() <= LEVEL;
            found |= face.vertices[..face.num_vertices].iter().all(is_in_plane);
        });
        found
    }
}

fn touching_planes(surface: &Collider, mover: &Collider, reach: f32) -> SmallVec<[Plane; 2]> {
    let mut manifolds: Vec<query::ContactManifold<(), ()>> = Vec::new();
    let relative = surface.position().inv_mul(mover.position());
    // Every pair of our shapes is supported.
    DefaultQueryDispatcher
        .contact_manifolds(&relative, surface.shape(), mover.shape(), reach, &mut manifolds, &mut None)
        .ok();
    let plane = |manifold: &query::ContactManifold<(), ()>| {
        let deepest = manifold.find_deepest_contact().filter(|contact| contact.dist <= reach)?;
        let pose = manifold.subshape_pos1().map_or(*surface.position(), |within| surface.position() * *within);
        Some(Plane { point: pose * deepest.local_p1, normal: pose.rotation * manifold.local_n1 })
    };
    manifolds.iter().filter_map(plane).collect()
}

impl Rapier {
    /// Call before each step.
    pub(super) fn hide_seams(&mut self) {
        let movers = self.movers();
        let mut surfaces = Vec::new();
        let mut changes = Vec::new();
        for mover in movers {
            let hidden = self.seams_near(mover, &mut surfaces);
            if !hidden.is_empty() || self.seams.hidden.contains_key(&mover) {
                changes.push((mover, hidden));
            }
        }
        for (mover, hidden) in changes {
            self.set_hook(collider_handle(mover), ActiveHooks::FILTER_CONTACT_PAIRS, !hidden.is_empty());
            if hidden.is_empty() {
                self.seams.hidden.remove(&mover);
            } else {
                self.seams.hidden.insert(mover, hidden);
            }
        }
    }

    /// The colliders of awake dynamic bodies that may be at a seam. A sleeping one keeps what is hidden from it, for the
    /// step in which it wakes.
    fn movers(&mut self) -> Vec<Handle> {
        let colliders = &self.world.colliders;
        self.seams.hidden.retain(|&mover, _| colliders.contains(collider_handle(mover)));
        let mut movers: Vec<ColliderHandle> = self.seams.hidden.keys().copied().map(collider_handle).collect();

        // The search starts from the side that has fewer colliders.
        let few = (self.world.islands.num_active_bodies() + self.stale_leaves.len()) / 4 + 1;
        let bodies = self.seams.surface_bodies().map(|body| &self.world.bodies[body]);
        let surfaces: Vec<ColliderHandle> = bodies.flat_map(RigidBody::colliders).copied().take(few + 1).collect();
        if surfaces.len() > few {
            movers.extend(self.movers_among_many_surfaces(few));
        } else if can_have_seams(surfaces.iter().map(|&surface| &self.world.colliders[surface])) {
            self.refresh();
            movers.extend(self.colliders_touching(&surfaces));
        }
        let movers = movers.into_iter().filter(|&mover| self.is_mover(mover));
        let mut movers: Vec<Handle> = movers.map(|mover| handle(mover.into_raw_parts())).collect();
        movers.sort_unstable();
        movers.dedup();
        movers
    }

    /// All the movers or, if they are a heap that is near only a `few` surfaces, those at its edge.
    fn movers_among_many_surfaces(&mut self, few: usize) -> Vec<ColliderHandle> {
        let mut movers = self.stale_leaves.clone();
        for (_, body) in self.awake_bodies().filter(|(_, body)| body.is_dynamic()) {
            movers.extend(body.colliders());
        }
        if !movers.iter().any(|&mover| self.is_mover(mover)) {
            return Vec::new();
        }
        self.refresh();
        match self.surfaces_around(&movers, few) {
            Some(surfaces) => self.colliders_touching(&surfaces),
            None => movers,
        }
    }

    /// The surfaces in the box around all `movers`. None if they are more than a `few`, or would take long to find.
    fn surfaces_around(&self, movers: &[ColliderHandle], few: usize) -> Option<Vec<ColliderHandle>> {
        let tree = self.world.query_pipeline().bvh;
        let mut region = Aabb::new_invalid();
        for leaf in movers.iter().filter_map(|mover| tree.leaf_node(mover.into_raw_parts().0)) {
            region.merge(&leaf.aabb());
        }
        let reach = self.world.integration_parameters.prediction_distance();
        let mut surfaces = Vec::new();
        for (visited, (handle, collider)) in self.colliders_near(region.loosened(reach)).enumerate() {
            if is_surface(self.body_of(collider)) {
                surfaces.push(handle);
            }
            if surfaces.len() > few || visited > 2 * movers.len() {
                return None;
            }
        }
        Some(surfaces)
    }

    /// It gives some that are merely close, too.
    fn colliders_touching(&self, surfaces: &[ColliderHandle]) -> Vec<ColliderHandle> {
        let reach = self.world.integration_parameters.prediction_distance();
        let mut touching = Vec::new();
        for &surface in surfaces {
            let region = self.world.colliders[surface].compute_aabb().loosened(reach);
            touching.extend(self.colliders_near(region).map(|(handle, _)| handle));
        }
        touching
    }

    fn is_mover(&self, collider: ColliderHandle) -> bool {
        let Some(collider) = self.world.colliders.get(collider) else { return false };
        let body = self.body_of(collider);
        body.is_dynamic() && !body.is_sleeping() && !collider.is_sensor() && collider.shape().is_convex()
    }

    /// The colliders to hide from a mover. `surfaces` is only for its memory.
    fn seams_near<'a>(&'a self, mover: Handle, surfaces: &mut Vec<Surface<'a>>) -> Hidden {
        let mover = &self.world.colliders[collider_handle(mover)];
        let body = self.body_of(mover);
        let reach = self.world.integration_parameters.prediction_distance();
        let end = body.predict_position_using_velocity(self.world.integration_parameters.dt);
        let region = swept_aabb(mover, body.position(), &end).loosened(reach);

        surfaces.clear();
        for (handle, collider) in self.colliders_near(region) {
            let owner = self.body_of(collider);
            if is_surface(owner) && !collider.is_sensor() && self.can_meet(mover, collider) {
                let dynamic_body = collider.parent().filter(|_| owner.is_dynamic());
                surfaces.push(Surface { handle, collider, dynamic_body, planes: SmallVec::new() });
            }
        }
        if !can_have_seams(surfaces.iter().map(|surface| surface.collider)) {
            return Hidden::default();
        }
        for surface in surfaces.iter_mut() {
            surface.planes = touching_planes(surface.collider, mover, reach);
        }

        // Only a fast body is swept against what it does not touch yet, and so only there does that need hiding.
        let travel = (end * within_body(mover)).translation.distance(mover.position().translation);
        let is_fast = travel > mover.shape().ccd_thickness() / 4.0;
        let rolls = mover.shape().as_ball().is_some() && body.linvel().length() < ROLLING_SPEED;
        // A round mover meets a corner at any slant, however slight. A flat one may just lie a little askew.
        let is_round = mover.shape().as_ball().is_some() || mover.shape().as_capsule().is_some();
        let margin = if is_round { LEVEL / 20.0 } else { LEVEL };
        let covers = |neighbour: &Surface, plane: &Plane, surface: &Surface| {
            let height = surface.height_over(plane, &region);
            (-reach..=LEVEL).contains(&height)
                && surface.planes.iter().all(|own| neighbour.height_over(own, &region) > height.max(0.0) + margin)
                && (!rolls || surface.has_face_in(plane, &region) && neighbour.has_face_in(plane, &region))
        };
        let touching = surfaces.iter().filter(|surface| !surface.planes.is_empty());
        let touching: SmallVec<[&Surface; 8]> = touching.take(MOST_NEIGHBOURS).collect();
        let is_covered = |surface: &&Surface| {
            let mut neighbours = touching
                .iter()
                .filter(|other| other.handle != surface.handle && other.dynamic_body == surface.dynamic_body);
            neighbours.any(|neighbour| neighbour.planes.iter().any(|plane| covers(neighbour, plane, surface)))
        };
        let in_the_way = surfaces.iter().filter(|surface| is_fast || !surface.planes.is_empty());
        let stays_level = |surface: &&Surface| {
            is_fast
                && !surface.collider.shape().is_convex()
                && surface.planes.iter().any(|plane| surface.height_over(plane, &region) <= LEVEL)
        };
        Hidden {
            covered: in_the_way.filter(is_covered).map(|surface| surface.handle).collect(),
            level: surfaces.iter().filter(stays_level).map(|surface| surface.handle).collect(),
        }
    }
}
