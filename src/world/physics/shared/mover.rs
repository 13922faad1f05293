//! The character mover: a kinematic body that slides along what it meets.
//!
//! rapier's own controller takes a slope's angle with its sign in 2D, so that it would treat left and right differently,
//! and it knows neither one-way platforms nor those that a script places. This one is made of parry's shape casts. It
//! keeps a gap around the character, which also carries it over the seams between tiles.

use super::super::rapier::parry::bounding_volume::BoundingVolume;
use super::super::rapier::parry::query::Contact;
use super::super::rapier::prelude::*;
use super::super::{vec3, vector};
use super::solid::{Impact, Solid};
use super::{Rapier, body_handle, collider_handle, entity, handle};
use crate::world::Entity;
use crate::world::physics::{Handle, Mover, Movers, Queries, Slide, Wall};
use glam::Vec3;
use smallvec::SmallVec;
use std::cell::RefCell;

/// In metres.
const GAP: f32 = 0.01;
/// In metres. Less than this is no motion.
const SLIGHT: f32 = 1e-4;
/// In metres. A character that is no deeper in a one-way platform, and is not rising, is put on top of it.
const ONE_WAY_DEPTH: f32 = 0.1;
/// How many surfaces one motion can slide along.
const MOST_SLIDES: usize = 4;

/// What a character stands on, if that can move.
#[derive(Clone, Copy)]
pub struct Footing {
    platform: Handle,
    /// The platform's pose when it last carried the character.
    pose: Pose,
    mover: Mover,
}

/// What stops a motion.
#[derive(Clone, Copy)]
struct Blocker {
    collider: ColliderHandle,
    /// The part of the motion that is free.
    travel: Vector,
    point: Vector,
    /// Out of the blocker.
    normal: Vector,
}

fn level(motion: Vector) -> Vector {
    motion.with_y(0.0)
}

fn without_part_into(motion: Vector, normal: Vector) -> Vector {
    motion - normal * motion.dot(normal).min(0.0)
}

struct Neighbour<'a> {
    handle: ColliderHandle,
    solid: Solid<'a>,
    aabb: Aabb,
}

/// The solids in a region. A motion takes several casts, which this spares a search of rapier's tree each.
struct Surroundings<'a> {
    region: Aabb,
    neighbours: SmallVec<[Neighbour<'a>; 8]>,
}

impl Surroundings<'_> {
    fn unknown() -> RefCell<Self> {
        RefCell::new(Self { region: Aabb::new_invalid(), neighbours: SmallVec::new() })
    }
}

/// A character on its way. Only its own copy of the pose moves.
#[derive(Clone, Copy)]
struct Character<'a, 'b> {
    engine: &'a Rapier,
    surroundings: &'b RefCell<Surroundings<'a>>,
    solid: Solid<'a>,
    mover: Mover,
    velocity: Vector,
    wall: Option<Blocker>,
}

impl<'a> Character<'a, '_> {
    fn is_walkable(&self, normal: Vector) -> bool {
        normal.y >= self.mover.least_upness
    }

    fn is_one_way(&self, other: &Collider) -> bool {
        other.collision_groups().memberships.bits() & self.mover.one_way != 0
    }

    fn look_around(&self, region: Aabb) {
        let mut surroundings = self.surroundings.borrow_mut();
        surroundings.region = region;
        surroundings.neighbours.clear();
        for (handle, other) in self.engine.colliders_near(region) {
            let is_ignored = other.collision_groups().memberships.bits() & self.mover.ignore != 0;
            if !other.is_sensor() && !is_ignored && self.engine.can_meet(self.solid.collider, other) {
                let solid = Solid::new(other);
                surroundings.neighbours.push(Neighbour { handle, solid, aabb: solid.aabb() });
            }
        }
        // So that nothing depends on the order in rapier's tree.
        surroundings.neighbours.sort_unstable_by_key(|neighbour| neighbour.handle.into_raw_parts());
    }

    fn for_each_neighbour(&self, region: Aabb, mut visit: impl FnMut(&Neighbour<'a>)) {
        if !self.surroundings.borrow().region.contains(&region) {
            self.look_around(region.loosened(self.mover.step_height));
        }
        for neighbour in &self.surroundings.borrow().neighbours {
            // A cast that only grazes a tile can take it for a hit.
            if neighbour.aabb.intersects(&region) {
                visit(neighbour);
            }
        }
    }

    fn cast(&self, motion: Vector) -> Option<Blocker> {
        let direction = motion.try_normalize()?;
        let length = motion.length();
        let reach = length + 4.0 * GAP;
        let start = self.solid.aabb();
        let mut nearest = None;
        let mut least_distance = f32::INFINITY;
        self.for_each_neighbour(start.merged(&start.translated(direction * reach)), |other| {
            let Some(Impact { distance, point, normal }) = self.solid.cast(direction, reach, &other.solid) else {
                return;
            };
            let approach = -direction.dot(normal);
            let lets_pass = self.is_one_way(other.solid.collider) && (distance < SLIGHT || !self.is_walkable(normal));
            let free = (distance - GAP / approach).max(0.0);
            if approach > 1e-3 && free < length && !lets_pass && distance < least_distance {
                least_distance = distance;
                nearest = Some(Blocker { collider: other.handle, travel: direction * free, point, normal });
            }
        });
        nearest
    }

    /// Goes as far as it can.
    fn advance(&mut self, motion: Vector) -> Option<Blocker> {
        let blocker = self.cast(motion);
        self.solid.pose.translation += blocker.map_or(motion, |blocker| blocker.travel);
        blocker
    }

    /// Leaves what has moved into it, or what it was put in.
    fn restore_gap(&mut self) {
        for _ in 0..MOST_SLIDES {
            let mut deepest: Option<Contact> = None;
            self.for_each_neighbour(self.solid.aabb().loosened(GAP), |other| {
                let Some(contact) = self.solid.contact(&other.solid, GAP / 2.0) else { return };
                let lands =
                    self.velocity.y <= 0.0 && contact.dist > -ONE_WAY_DEPTH && self.is_walkable(contact.normal1);
                let is_deepest = deepest.is_none_or(|deepest| contact.dist < deepest.dist);
                if is_deepest && (lands || !self.is_one_way(other.solid.collider)) {
                    deepest = Some(contact);
                }
            });
            let Some(deepest) = deepest else { return };
            self.solid.pose.translation += deepest.normal1 * (GAP - deepest.dist);
        }
    }

    /// A round character on the edge of a step touches it at a steep angle, so the surface beside that point decides.
    fn can_stand_on(&self, blocker: &Blocker) -> bool {
        if self.is_walkable(blocker.normal) {
            return true;
        }
        let other = &self.engine.world.colliders[blocker.collider];
        let inward = -level(blocker.normal).normalize_or_zero();
        let ray = Ray::new(blocker.point + (inward + 2.0 * Vector::Y) * GAP, -Vector::Y);
        let surface = other.shape().cast_ray_and_get_normal(other.position(), &ray, 4.0 * GAP, true);
        surface.is_some_and(|surface| surface.time_of_impact > 0.0 && self.is_walkable(surface.normal))
    }

    fn ground_within(&self, depth: f32) -> Option<Blocker> {
        self.cast(Vector::Y * -depth).filter(|blocker| self.can_stand_on(blocker))
    }

    /// Goes up, on and down again. Returns whether that led onto a step.
    fn climb_step(&mut self, motion: Vector) -> bool {
        let mut trial = *self;
        trial.advance(Vector::Y * (self.mover.step_height + GAP));
        let rise = trial.solid.pose.translation.y - self.solid.pose.translation.y;
        // A slow character must still get past the gap, and over the edge.
        if trial.advance(motion.clamp_length_min(2.0 * GAP)).is_some_and(|wall| wall.travel.length() < 1.5 * GAP) {
            return false;
        }
        let highest = self.solid.aabb().mins.y + self.mover.step_height;
        let Some(step) = trial.ground_within(rise).filter(|step| step.point.y <= highest) else { return false };
        self.solid.pose.translation = trial.solid.pose.translation + step.travel;
        true
    }

    /// The level part of a motion. It keeps its level speed up a slope.
    fn walk(&mut self, mut motion: Vector, is_on_ground: bool) {
        let intended = motion;
        for _ in 0..MOST_SLIDES {
            if motion.length() < SLIGHT || motion.dot(intended) <= 0.0 {
                return;
            }
            let Some(blocker) = self.advance(motion) else { return };
            motion = level(motion - blocker.travel);
            if self.is_walkable(blocker.normal) {
                motion.y = -motion.dot(blocker.normal) / blocker.normal.y;
            } else if is_on_ground && self.mover.step_height > 0.0 && self.climb_step(motion) {
                return;
            } else {
                let away = level(blocker.normal).normalize_or_zero();
                motion = without_part_into(motion, away);
                self.velocity = without_part_into(self.velocity, away);
                self.wall = Some(blocker);
            }
        }
    }

    /// The upright part of a motion. Returns the ground, if it lands.
    fn rise_or_fall(&mut self, height: f32) -> Option<Blocker> {
        let mut motion = Vector::Y * height;
        let mut last_normal = Vector::ZERO;
        for _ in 0..MOST_SLIDES {
            let blocker = self.advance(motion)?;
            let is_wedged = level(blocker.normal).dot(last_normal) < 0.0;
            if height < 0.0 && (is_wedged || self.can_stand_on(&blocker)) {
                return Some(blocker);
            }
            if height > 0.0 && (is_wedged || self.is_walkable(-blocker.normal)) {
                self.velocity.y = 0.0;
                return None;
            }
            motion = without_part_into(motion - blocker.travel, blocker.normal);
            last_normal = blocker.normal;
        }
        None
    }

    /// A motion in which no direction is up.
    fn float(&mut self, mut motion: Vector) {
        let intended = motion;
        for _ in 0..MOST_SLIDES {
            if motion.length() < SLIGHT || motion.dot(intended) <= 0.0 {
                return;
            }
            let Some(blocker) = self.advance(motion) else { return };
            motion = without_part_into(motion - blocker.travel, blocker.normal);
            self.velocity = without_part_into(self.velocity, blocker.normal);
            self.wall = Some(blocker);
        }
    }

    /// Returns the ground on which it ends.
    fn slide(&mut self, dt: f32) -> Option<Blocker> {
        let motion = self.velocity * dt;
        self.look_around(self.solid.aabb().loosened(motion.abs().max_element() + 6.0 * GAP));
        self.restore_gap();
        if self.mover.floating {
            self.float(motion);
            return None;
        }
        let is_rising = motion.y > 0.0;
        let was_on_ground = !is_rising && self.ground_within(2.0 * GAP).is_some();
        self.walk(level(motion), was_on_ground);
        let mut ground = self.rise_or_fall(motion.y);
        if ground.is_none() && was_on_ground {
            // Enough to stay on the steepest slope at this speed.
            let upness = self.mover.least_upness;
            let slope_drop = level(motion).length() * (1.0 - upness * upness).sqrt() / upness;
            ground = self.ground_within(slope_drop.max(self.mover.step_height) + 2.0 * GAP);
            self.solid.pose.translation += ground.map_or(Vector::ZERO, |ground| ground.travel);
        }
        if ground.is_some() {
            self.velocity.y = 0.0;
        }
        ground
    }
}

impl Rapier {
    /// None for a body with no solid collider.
    fn character<'a, 'b>(
        &'a self,
        body: Handle,
        mover: Mover,
        velocity: Vector,
        surroundings: &'b RefCell<Surroundings<'a>>,
    ) -> Result<Option<Character<'a, 'b>>, String> {
        let body = &self.world.bodies[body_handle(body)];
        if !body.is_kinematic() {
            return Err("its body must be kinematic (spawn it with body = {kind = \"kinematic\"})".into());
        }
        let colliders = body.colliders().iter().map(|&collider| &self.world.colliders[collider]);
        let mut solids = colliders.filter(|collider| !collider.is_sensor());
        let Some(collider) = solids.next() else { return Ok(None) };
        if solids.next().is_some() || !collider.shape().is_convex() {
            return Err("it can have only one solid collider, which must be convex (others can be sensors)".into());
        }
        Ok(Some(Character { engine: self, surroundings, solid: Solid::new(collider), mover, velocity, wall: None }))
    }

    /// Moves a character as far as its platform has moved.
    fn carry(&self, character: &mut Character, footing: &Footing) {
        let Some(platform) = self.world.colliders.get(collider_handle(footing.platform)) else { return };
        if *platform.position() == footing.pose {
            return;
        }
        let start = character.solid.pose.translation;
        let motion = platform.position() * footing.pose.inverse_transform_point(start) - start;
        // Up first and down last, so that the platform itself is never in the way.
        character.advance(Vector::Y * motion.y.max(0.0));
        let mut carried = *character;
        carried.walk(level(motion), false);
        carried.advance(Vector::Y * motion.y.min(0.0));
        character.solid.pose = carried.solid.pose;
    }

    /// A jump of a character or of its platform parts them.
    pub(super) fn forget_footings_of(&mut self, body: Handle) {
        let colliders = &self.world.colliders;
        self.footings.retain(|rider, footing| {
            let platform = colliders.get(collider_handle(footing.platform)).and_then(Collider::parent);
            *rider != body && platform != Some(body_handle(body))
        });
    }
}

impl Movers for Rapier {
    fn slide(&mut self, body: Handle, velocity: Vec3, dt: f32, mover: Mover) -> Result<Slide, String> {
        self.refresh();
        let footing = self.footings.remove(&body);
        let surroundings = Surroundings::unknown();
        let Some(mut character) = self.character(body, mover, vector(velocity), &surroundings)? else {
            return Ok(Slide { motion: vec3(vector(velocity) * dt), velocity, ground: None, wall: None });
        };
        let start = character.solid.pose.translation;
        if let Some(footing) = footing.as_ref().filter(|_| !mover.floating) {
            self.carry(&mut character, footing);
        }
        let ground = character.slide(dt);
        let entity_of = |blocker: Blocker| entity(self.world.colliders[blocker.collider].user_data);
        let slide = Slide {
            motion: vec3(character.solid.pose.translation - start),
            velocity: vec3(character.velocity),
            ground: ground.map(entity_of),
            wall: character.wall.map(|wall| Wall { entity: entity_of(wall), normal: vec3(wall.normal) }),
        };
        drop(surroundings);
        if let Some(Blocker { collider, .. }) = ground {
            let platform = &self.world.colliders[collider];
            if !self.body_of(platform).is_fixed() {
                let footing =
                    Footing { platform: handle(collider.into_raw_parts()), pose: *platform.position(), mover };
                self.footings.insert(body, footing);
            }
        }
        Ok(slide)
    }

    fn carry_riders(&mut self) -> Vec<(Entity, Vec3)> {
        let mut carried = Vec::new();
        if self.footings.is_empty() {
            return carried;
        }
        self.refresh();
        for (body, footing) in std::mem::take(&mut self.footings) {
            let Some(platform) = self.world.colliders.get(collider_handle(footing.platform)) else { continue };
            let pose = *platform.position();
            let surroundings = Surroundings::unknown();
            let Ok(Some(mut character)) = self.character(body, footing.mover, Vector::ZERO, &surroundings) else {
                continue;
            };
            let start = character.solid.pose.translation;
            self.carry(&mut character, &footing);
            if character.solid.pose.translation != start {
                let rider = entity(self.world.bodies[body_handle(body)].user_data);
                carried.push((rider, vec3(character.solid.pose.translation - start)));
            }
            drop(surroundings);
            self.footings.insert(body, Footing { pose, ..footing });
        }
        carried
    }
}
