//! Bullets against whatever moves. rapier sweeps every fast dynamic body against fixed colliders. Its own bullets
//! take other bodies to stand still and never meet each other, so this follows both sides through the step instead.

use super::super::angular_vec3;
use super::super::rapier::parry::partitioning::{Bvh, BvhBuildStrategy};
use super::super::rapier::parry::query::{self, NonlinearRigidMotion, ShapeCastOptions};
use super::super::rapier::prelude::*;
use super::{Rapier, body_handle, collider_handle, entity, handle, swept_aabb, within_body};
use crate::world::physics::{Crowd, Handle, PhysicsEvent};
use std::collections::{BTreeMap, BTreeSet};

/// In radians a step. A body that turns less is swept along a straight line, which is quicker and more exact.
const SLIGHT_TURN: f32 = 0.05;

/// In metres a step. A body that moves no farther is found in rapier's tree, near where it ended.
const SHORT_TRAVEL: f32 = 0.25;

/// Pairs whose trajectories may cross, also those that cannot touch. They take far less memory than contacts.
const MOST_CROSSINGS: usize = 1_000_000;

/// Where bullets and gliding bodies began the step.
pub type Starts = BTreeMap<Handle, Pose>;

/// A collider's trajectory through the last step, with time running from 0 to 1.
struct Trajectory<'a> {
    collider: &'a Collider,
    handle: RigidBodyHandle,
    body: &'a RigidBody,
    /// The body's.
    motion: NonlinearRigidMotion,
}

impl Trajectory<'_> {
    fn of_collider(&self) -> NonlinearRigidMotion {
        self.motion.prepend(within_body(self.collider))
    }

    fn aabb(&self) -> Aabb {
        swept_aabb(self.collider, &self.motion.start, self.body.position())
    }

    /// The angle by which it turns, as far as that changes the space that it takes.
    fn turn_angle(&self) -> f32 {
        let is_centered = within_body(self.collider).translation == self.motion.local_center;
        let is_round = is_centered && self.collider.shape().as_ball().is_some();
        if is_round { 0.0 } else { angular_vec3(self.motion.angvel).length() }
    }

    /// How far turning moves its farthest point.
    fn swing(&self) -> f32 {
        let bounds = self.collider.shape().compute_bounding_sphere(&within_body(self.collider));
        self.turn_angle() * (bounds.center.distance(self.motion.local_center) + bounds.radius)
    }
}

/// No point of the body is faster.
fn top_speed(body: &RigidBody) -> f32 {
    body.linvel().length() + angular_vec3(body.angvel()).length() * body.mass_properties().max_extent()
}

/// When two colliders first touch, if they begin apart and are too fast for ordinary contacts.
fn time_of_impact(a: &Trajectory, b: &Trajectory) -> Option<f32> {
    let shapes = [a.collider.shape(), b.collider.shape()];
    let approach = a.motion.linvel.distance(b.motion.linvel) + a.swing() + b.swing();
    if approach < (shapes[0].ccd_thickness() + shapes[1].ccd_thickness()) / 2.0 {
        return None;
    }
    let motions = [a.of_collider(), b.of_collider()];
    let hit = if a.turn_angle().max(b.turn_angle()) < SLIGHT_TURN {
        let [a, b] = motions;
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        query::cast_shapes(&a.start, a.linvel, shapes[0], &b.start, b.linvel, shapes[1], options)
    } else {
        query::cast_shapes_nonlinear(&motions[0], shapes[0], &motions[1], shapes[1], 0.0, 1.0, true)
    };
    hit.ok()?.map(|hit| hit.time_of_impact).filter(|&time| time > 0.0)
}

fn touch_at_the_end(a: &Trajectory, b: &Trajectory, reach: f32) -> bool {
    let [pose_a, pose_b] = [a, b].map(|trajectory| trajectory.body.position() * within_body(trajectory.collider));
    let contact = query::contact(&pose_a, a.collider.shape(), &pose_b, b.collider.shape(), reach);
    contact.is_ok_and(|contact| contact.is_some())
}

struct Impact<'a> {
    time: f32,
    bullet: Trajectory<'a>,
    target: Trajectory<'a>,
}

impl Rapier {
    /// Call before a step, once glides have begun.
    pub(super) fn bullet_starts(&self) -> Starts {
        if self.bullets.is_empty() {
            return Starts::new();
        }
        let bullets = self.bullets.iter().map(|&bullet| (bullet, *self.world.bodies[body_handle(bullet)].position()));
        bullets.chain(self.glides.clone()).collect()
    }

    /// Puts bodies that passed through each other back where they met, so that the next step has their contact.
    /// Those that are not to stop each other get their events.
    pub(super) fn sweep_bullets(&mut self, starts: &Starts, events: &mut Vec<PhysicsEvent>) -> Result<(), Crowd> {
        let pairs = self.bullet_pairs(starts)?.into_iter();
        let mut impacts: Vec<Impact> = pairs.filter_map(|pair| self.impact(pair, starts)).collect();
        impacts.sort_by(|a, b| a.time.total_cmp(&b.time));
        let mut stopped = BTreeMap::new();
        for impact in &impacts {
            let keys = [&impact.bullet, &impact.target].map(|trajectory| handle(trajectory.handle.into_raw_parts()));
            if keys.iter().any(|key| stopped.contains_key(key)) {
                continue;
            }
            let Impact { bullet, target, .. } = impact;
            let has_sensor = bullet.collider.is_sensor() || target.collider.is_sensor();
            if !has_sensor && (bullet.body.is_dynamic() || target.body.is_dynamic()) {
                stopped.extend(self.stops(impact));
                continue;
            }
            let has_events = !(bullet.collider.active_events() | target.collider.active_events()).is_empty();
            let reach = if has_sensor { 0.0 } else { self.world.integration_parameters.prediction_distance() };
            if has_events && !touch_at_the_end(bullet, target, reach) {
                let [a, b] = [bullet, target].map(|trajectory| entity(trajectory.collider.user_data));
                events.extend([PhysicsEvent::Contact(a, b), PhysicsEvent::Separate(a, b)]);
            }
        }
        for (&body, &pose) in &stopped {
            self.correct_pose(body_handle(body), pose);
        }
        Ok(())
    }

    /// The bodies that an impact stops, each with its pose at the end of the step.
    fn stops(&self, Impact { time, bullet, target }: &Impact) -> Vec<(Handle, Pose)> {
        let key = |trajectory: &Trajectory| handle(trajectory.handle.into_raw_parts());
        let at_impact = |trajectory: &Trajectory| trajectory.motion.position_at_time(*time);
        if bullet.body.is_dynamic() && target.body.is_dynamic() && self.bullets.contains(&key(target)) {
            return vec![(key(bullet), at_impact(bullet)), (key(target), at_impact(target))];
        }
        // The other goes on, and takes this one along.
        let (rider, carrier) = if bullet.body.is_dynamic() { (bullet, target) } else { (target, bullet) };
        vec![(key(rider), carrier.body.position() * at_impact(carrier).inv_mul(&at_impact(rider)))]
    }

    /// Each pair of colliders whose trajectories may cross, with a bullet's first.
    fn bullet_pairs(&self, starts: &Starts) -> Result<BTreeSet<[Handle; 2]>, Crowd> {
        let mut pairs = BTreeSet::new();
        if self.bullets.is_empty() {
            return Ok(pairs);
        }
        let bodies = self.bullets.iter().map(|&bullet| &self.world.bodies[body_handle(bullet)]);
        let bullets: Vec<ColliderHandle> = bodies.flat_map(RigidBody::colliders).copied().collect();
        let swept_boxes: Vec<Aabb> = bullets.iter().map(|&bullet| self.trajectory(bullet, starts).aabb()).collect();
        // rapier's tree has a moving collider only where it ended, so the search must allow for where it came from.
        let dt = self.world.integration_parameters.dt;
        let mut margin: f32 = 0.0;
        let mut far_travellers: Vec<ColliderHandle> = Vec::new();
        for (body_handle, body) in self.awake_bodies() {
            let travel = top_speed(body) * dt;
            if travel > SHORT_TRAVEL || starts.contains_key(&handle(body_handle.into_raw_parts())) {
                far_travellers.extend(body.colliders());
            } else {
                margin = margin.max(travel);
            }
        }
        let mut add = |bullet: ColliderHandle, target: ColliderHandle| {
            if pairs.len() == MOST_CROSSINGS {
                return Err(Crowd { most_pairs: MOST_CROSSINGS, ..self.crowd_at(&self.world.colliders[bullet]) });
            }
            let [bullet, target] = [bullet, target].map(|collider| handle(collider.into_raw_parts()));
            if !pairs.contains(&[target, bullet]) {
                pairs.insert([bullet, target]);
            }
            Ok(())
        };
        for (&bullet, &swept_box) in bullets.iter().zip(&swept_boxes) {
            for (target, _) in self.colliders_near(swept_box.loosened(margin)) {
                add(bullet, target)?;
            }
        }
        let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &swept_boxes);
        for target in far_travellers {
            for place in tree.intersect_aabb(&self.trajectory(target, starts).aabb()) {
                add(bullets[place as usize], target)?;
            }
        }
        Ok(pairs)
    }

    fn trajectory(&self, collider: ColliderHandle, starts: &Starts) -> Trajectory<'_> {
        let collider = &self.world.colliders[collider];
        let parent = collider.parent().expect("every collider has a body");
        let body = &self.world.bodies[parent];
        let center = body.local_center_of_mass();
        let dt = self.world.integration_parameters.dt;
        let known = starts.get(&handle(parent.into_raw_parts())).copied();
        let start = known.unwrap_or_else(|| body.vels().integrate(-dt, body.position(), &center));
        let shift =
            RigidBodyPosition { position: start, next_position: *body.position() }.interpolate_velocity(1.0, center);
        Trajectory {
            collider,
            handle: parent,
            body,
            motion: NonlinearRigidMotion::new(start, center, shift.linvel, shift.angvel),
        }
    }

    fn impact(&self, pair: [Handle; 2], starts: &Starts) -> Option<Impact<'_>> {
        let [a, b] = pair.map(collider_handle);
        let [bullet, target] = [a, b].map(|collider| self.trajectory(collider, starts));
        let rapier_sweeps_it = bullet.body.is_dynamic() && target.body.is_fixed();
        let was_touching = self.world.contact_pair(a, b).is_some_and(ContactPair::has_any_active_contact);
        if rapier_sweeps_it
            || was_touching
            || !self.can_meet(bullet.collider, target.collider)
            || self.seams.hides(a, b)
        {
            return None;
        }
        let time = time_of_impact(&bullet, &target)?;
        Some(Impact { time, bullet, target })
    }
}
