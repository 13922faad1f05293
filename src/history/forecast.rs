//! Where an entity will go under the recorded input, with the code that was recorded and with the latest.

use super::Run;
use super::recording::Change;
use crate::content::{Content, Sources};
use crate::effects::Effects;
use crate::input::InputEvent;
use crate::sim::Snapshot;
use crate::time::TICKS_PER_SECOND;
use crate::world::Entity;
use glam::Vec3;
use std::sync::Arc;
use std::time::{Duration, Instant};

const TICKS_AHEAD: usize = 3 * TICKS_PER_SECOND as usize;

#[derive(Default)]
pub struct Path {
    /// One for each tick, from the present. It ends early where the entity goes or a tick fails.
    pub points: Vec<Vec3>,
    /// Where it goes on from, until it is whole.
    frontier: Option<Snapshot>,
}

pub struct Forecast {
    entity: Entity,
    tick: u64,
    /// Without the changes made at this tick.
    pub old: Path,
    /// With them, and with the latest files.
    pub new: Path,
    /// What `new` rests on.
    cursor: usize,
    sources: Arc<Sources>,
}

impl Run {
    /// Works on the forecast for about `budget`. The run stays as it is.
    pub fn foresee(&mut self, entity: Entity, latest: &Arc<Sources>, budget: Duration) {
        let deadline = Instant::now() + budget;
        let tick = self.ticks();
        let kept = self.forecast.take().filter(|forecast| forecast.entity == entity && forecast.tick == tick);
        let is_current = |forecast: &Forecast| forecast.cursor == self.cursor && Arc::ptr_eq(&forecast.sources, latest);
        let is_whole = |forecast: &Forecast| forecast.old.frontier.is_none() && forecast.new.frontier.is_none();
        if kept.as_ref().is_some_and(|forecast| is_current(forecast) && is_whole(forecast)) {
            self.forecast = kept;
            return;
        }
        let present = self.sim.snapshot(None);
        let mut forecast = match kept {
            Some(forecast) if is_current(&forecast) => forecast,
            kept => {
                let new = self.begin_new_path(latest, &present);
                let old = kept.map_or_else(|| self.begin_old_path(tick, &present), |forecast| forecast.old);
                Forecast { entity, tick, old, new, cursor: self.cursor, sources: latest.clone() }
            }
        };
        for path in [&mut forecast.new, &mut forecast.old] {
            self.extend(path, entity, deadline);
        }
        self.sim.restore(&present);
        self.forecast = Some(forecast);
    }

    /// What `foresee` has found for this entity at the present tick.
    pub fn forecast(&self, entity: Entity) -> Option<&Forecast> {
        self.forecast.as_ref().filter(|forecast| forecast.entity == entity && forecast.tick == self.ticks())
    }

    fn begin_new_path(&mut self, latest: &Arc<Sources>, present: &Snapshot) -> Path {
        if !Arc::ptr_eq(&self.sim.state.content.sources, latest) {
            let content = Content::build(latest.clone(), &self.log.setup.game, &self.aside.ids());
            if content.and_then(|content| self.sim.load(content.into()).result).is_err() {
                return Path::default();
            }
        }
        Path { points: Vec::new(), frontier: Some(self.sim.snapshot(Some(present))) }
    }

    fn begin_old_path(&mut self, tick: u64, present: &Snapshot) -> Path {
        self.sim.restore(present);
        let cursor = self.cursor;
        // The first load is no edit.
        self.cursor = self.log.changes[..cursor].partition_point(|(at, _)| *at < tick).max(1);
        if self.cursor < cursor {
            self.undo(tick, &mut Effects::default());
        }
        self.cursor = cursor;
        Path { points: Vec::new(), frontier: Some(self.sim.snapshot(Some(present))) }
    }

    fn extend(&mut self, path: &mut Path, entity: Entity, deadline: Instant) {
        let Some(frontier) = path.frontier.take() else { return };
        self.sim.restore(&frontier);
        loop {
            let world = &self.sim.state.simulation.world;
            let Ok(slot) = world.slot(entity) else { return };
            path.points.push(world.global(slot).position);
            let frame = self.input_of(self.ticks() + 1);
            if path.points.len() > TICKS_AHEAD || self.sim.tick(&frame).result.is_err() {
                return;
            }
            if Instant::now() > deadline {
                path.frontier = Some(self.sim.snapshot(Some(&frontier)));
                return;
            }
        }
    }

    fn input_of(&self, tick: u64) -> Vec<InputEvent> {
        if tick > self.end() {
            return self.waiting_input.frames.get(&tick).cloned().unwrap_or_default();
        }
        let earlier = &self.log.changes[..self.log.changes.partition_point(|(at, _)| *at < tick)];
        match earlier.last() {
            Some((at, Change::Input(frame))) if at + 1 == tick => frame.clone(),
            _ => Vec::new(),
        }
    }
}
