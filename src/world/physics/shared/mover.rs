//! The character mover: a kinematic body that slides along what it meets.
//!
//! rapier's own controller takes a slope's angle with its sign in 2D, so that it would treat left and right differently,
//! and it knows neither one-way platforms nor those that a script places. This one is made of parry's shape casts. It
//! keeps a gap around the character, which also carries it over the seams between tiles.

use super::super::rapier::parry::bounding_volume::BoundingVolume;
use super::super::rapier::parry::query::{self, ShapeCastOptions};
use super::super::rapier::prelude::*;
use super::super::{vec3, vector};
use super::{Rapier, body_handle, collider_handle, entity, handle};
use crate::world::Entity;
use crate::world::physics::{Handle, Mover, Movers, Queries, Slide, Wall};
use glam::Vec3;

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

/// A character on its way. Only its own copy of the pose moves.
#[derive(Clone, Copy)]
struct Character<'a> {
    engine: &'a Rapier,
    collider: &'a Collider,
    mover: Mover,
    pose: Pose,
    velocity: Vector,
    wall: Option<Blocker>,
}

impl Character<'_> {
    fn is_walkable(&self, normal: Vector) -> bool {
        normal.y >= self.mover.least_upness
    }

    fn is_one_way(&self, other: &Collider) -> bool {
        other.collision_groups().memberships.bits() & self.mover.one_way != 0
    }

    fn aabb(&self) -> Aabb {
        self.collider.shape().compute_aabb(&self.pose)
    }

    fn solids_near(&self, region: Aabb) -> impl Iterator<Item = (ColliderHandle, &Collider)> {
        self.engine.colliders_near(region).filter(move |(_, other)| {
            let is_ignored = other.collision_groups().memberships.bits() & self.mover.ignore != 0;
            // The tree's boxes are loose, and a cast that only grazes a tile can take it for a hit.
            let is_near = other.compute_aabb().intersects(&region);
            is_near && !other.is_sensor() && !is_ignored && self.engine.can_meet(self.collider, other)
        })
    }

    fn cast(&self, motion: Vector) -> Option<Blocker> {
        let direction = motion.try_normalize()?;
        let length = motion.length();
        let reach = length + 4.0 * GAP;
        let options = ShapeCastOptions {
            max_time_of_impact: reach,
            target_distance: 0.0,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
        };
        let region = self.aabb().merged(&self.aabb().translated(direction * reach));
        let blockers = self.solids_near(region).filter_map(|(collider, other)| {
            let pose = other.position();
            let shape = self.collider.shape();
            let hit =
                query::cast_shapes(pose, Vector::ZERO, other.shape(), &self.pose, direction, shape, options).ok()??;
            let normal = pose.rotation * hit.normal1;
            let approach = -direction.dot(normal);
            let lets_pass = self.is_one_way(other) && (hit.time_of_impact < SLIGHT || !self.is_walkable(normal));
            let free = (hit.time_of_impact - GAP / approach).max(0.0);
            let blocker = Blocker { collider, travel: direction * free, point: pose * hit.witness1, normal };
            (approach > 1e-3 && free < length && !lets_pass).then_some((hit.time_of_impact, blocker))
        });
        // The nearest, and of several the same one whatever the order in rapier's tree.
        let order = |blocker: &Blocker| blocker.collider.into_raw_parts();
        let nearest = blockers.min_by(|(a, one), (b, other)| a.total_cmp(b).then(order(one).cmp(&order(other))));
        nearest.map(|(_, blocker)| blocker)
    }

    /// Goes as far as it can.
    fn advance(&mut self, motion: Vector) -> Option<Blocker> {
        let blocker = self.cast(motion);
        self.pose.translation += blocker.map_or(motion, |blocker| blocker.travel);
        blocker
    }

    /// Leaves what has moved into it, or what it was put in.
    fn restore_gap(&mut self) {
        for _ in 0..MOST_SLIDES {
            let contacts = self.solids_near(self.aabb().loosened(GAP)).filter_map(|(_, other)| {
                let shape = self.collider.shape();
                let contact = query::contact(other.position(), other.shape(), &self.pose, shape, GAP).ok()??;
                let lands =
                    self.velocity.y <= 0.0 && contact.dist > -ONE_WAY_DEPTH && self.is_walkable(contact.normal1);
                (contact.dist < GAP / 2.0 && (lands || !self.is_one_way(other))).then_some(contact)
            });
            let Some(deepest) = contacts.min_by(|a, b| a.dist.total_cmp(&b.dist)) else { return };
            self.pose.translation += deepest.normal1 * (GAP - deepest.dist);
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
        let rise = trial.pose.translation.y - self.pose.translation.y;
        // A slow character must still get past the gap, and over the edge.
        if trial.advance(motion.clamp_length_min(2.0 * GAP)).is_some_and(|wall| wall.travel.length() < 1.5 * GAP) {
            return false;
        }
        let highest = self.aabb().mins.y + self.mover.step_height;
        let Some(step) = trial.ground_within(rise).filter(|step| step.point.y <= highest) else { return false };
        self.pose.translation = trial.pose.translation + step.travel;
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

    /// Returns the ground on which it ends.
    fn slide(&mut self, dt: f32) -> Option<Blocker> {
        self.restore_gap();
        let motion = self.velocity * dt;
        let is_rising = motion.y > 0.0;
        let was_on_ground = !is_rising && self.ground_within(2.0 * GAP).is_some();
        self.walk(level(motion), was_on_ground);
        let mut ground = self.rise_or_fall(motion.y);
        if ground.is_none() && was_on_ground {
            // Enough to stay on the steepest slope at this speed.
            let upness = self.mover.least_upness;
            let slope_drop = level(motion).length() * (1.0 - upness * upness).sqrt() / upness;
            ground = self.ground_within(slope_drop.max(self.mover.step_height) + 2.0 * GAP);
            self.pose.translation += ground.map_or(Vector::ZERO, |ground| ground.travel);
        }
        if ground.is_some() {
            self.velocity.y = 0.0;
        }
        ground
    }
}

impl Rapier {
    /// None for a body with no solid collider.
    fn character(&self, body: Handle, mover: Mover, velocity: Vector) -> Result<Option<Character<'_>>, String> {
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
        Ok(Some(Character { engine: self, collider, mover, pose: *collider.position(), velocity, wall: None }))
    }

    /// Moves a character as far as its platform has moved.
    fn carry(&self, character: &mut Character, footing: &Footing) {
        let Some(platform) = self.world.colliders.get(collider_handle(footing.platform)) else { return };
        if *platform.position() == footing.pose {
            return;
        }
        let start = character.pose.translation;
        let motion = platform.position() * footing.pose.inverse_transform_point(start) - start;
        // Up first and down last, so that the platform itself is never in the way.
        character.advance(Vector::Y * motion.y.max(0.0));
        let mut carried = *character;
        carried.walk(level(motion), false);
        carried.advance(Vector::Y * motion.y.min(0.0));
        character.pose = carried.pose;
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
        let Some(mut character) = self.character(body, mover, vector(velocity))? else {
            return Ok(Slide { motion: vec3(vector(velocity) * dt), velocity, ground: None, wall: None });
        };
        let start = character.pose.translation;
        if let Some(footing) = &footing {
            self.carry(&mut character, footing);
        }
        let ground = character.slide(dt);
        let entity_of = |blocker: Blocker| entity(self.world.colliders[blocker.collider].user_data);
        let slide = Slide {
            motion: vec3(character.pose.translation - start),
            velocity: vec3(character.velocity),
            ground: ground.map(entity_of),
            wall: character.wall.map(|wall| Wall { entity: entity_of(wall), normal: vec3(wall.normal) }),
        };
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
            let Ok(Some(mut character)) = self.character(body, footing.mover, Vector::ZERO) else { continue };
            let start = character.pose.translation;
            self.carry(&mut character, &footing);
            if character.pose.translation != start {
                let rider = entity(self.world.bodies[body_handle(body)].user_data);
                carried.push((rider, vec3(character.pose.translation - start)));
            }
            self.footings.insert(body, Footing { pose, ..footing });
        }
        carried
    }
}
