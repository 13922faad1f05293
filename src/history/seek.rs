//! Moving along a run's log: going back, playing on, and leaving the recorded future.

use super::recording::Change;
use super::step::TIME_LIMIT;
use super::{Run, WaitingInput, fresh_sim};
use crate::effects::{Effects, Notice, Output};
use crate::fault::Fault;
use std::time::{Duration, Instant};

impl Run {
    /// The last tick of the log.
    pub fn end(&self) -> u64 {
        self.log.fingerprints.len() as u64
    }

    /// The last tick for which there is input, logged or waiting to play on.
    pub fn horizon(&self) -> u64 {
        self.end().max(self.waiting_input.last_tick)
    }

    /// What the log has besides input, by tick, for a timeline.
    pub fn marks(&self) -> impl Iterator<Item = &(u64, Change)> {
        self.log.changes.iter().skip(1).filter(|(_, change)| !matches!(change, Change::Input(_)))
    }

    /// The next tick of the log. Its requests were carried out when it was played, so they are left out. If it differs
    /// from the log, the run stands on the last tick that agreed.
    pub fn follow(&mut self) -> Output {
        let tick = self.ticks();
        let cursor = self.cursor;
        let Output { result, mut effects } = self.step();
        effects.requests.clear();
        if result.is_err() {
            effects = Effects::default();
            self.cursor = cursor;
            self.undo(tick, &mut effects);
            return Output { result, effects };
        }
        Output { result: self.finish_if_at_end(), effects }
    }

    /// A log may end with changes that no tick followed.
    pub(super) fn finish_if_at_end(&mut self) -> Result<(), Fault> {
        if self.ticks() == self.end() {
            self.take_in_changes(usize::MAX, &mut Effects::default())?;
        }
        Ok(())
    }

    /// After a failure, goes back to `tick` and the changes before the cursor.
    pub(super) fn undo(&mut self, tick: u64, effects: &mut Effects) {
        let cursor = self.cursor;
        self.restore(tick, cursor);
        // What is being undone may itself have been given up, but the run must get back to the present.
        self.sim.allow_cancelling(false);
        if let Err(fault) = self.repeat_up_to(tick, cursor) {
            let fault = Fault::new("", format!("a tick that had passed failed when it was repeated: {fault}"));
            effects.notices.push(Notice::Fault(fault));
        }
        self.sim.allow_cancelling(true);
        self.sim.set_time_limit(TIME_LIMIT);
    }

    /// It goes on past a tick that comes out otherwise, since the run must get back to the present all the same.
    fn repeat_up_to(&mut self, tick: u64, cursor: usize) -> Result<(), Fault> {
        let mut first_fault = None;
        for _ in self.ticks()..tick {
            let fault = self.step().result.err();
            first_fault = first_fault.or(fault);
        }
        self.take_in_changes(cursor, &mut Effects::default())?;
        first_fault.map_or(Ok(()), Err)
    }

    pub(super) fn restore(&mut self, tick: u64, cursor: usize) {
        if let Some(checkpoint) = self.checkpoints.before(tick, cursor) {
            self.sim.restore(&checkpoint.snapshot);
            self.cursor = checkpoint.cursor;
        } else {
            self.sim = fresh_sim(&self.log);
            self.cursor = 0;
        }
    }

    /// Moves toward `tick` in silence for about `budget`, and returns whether it is there.
    pub fn seek(&mut self, tick: u64, budget: Duration) -> Result<bool, Fault> {
        let began = Instant::now();
        let tick = tick.min(self.end());
        let now = self.ticks();
        if tick < now {
            self.forfeit();
        }
        let has_a_shortcut =
            self.checkpoints.before(tick, usize::MAX).is_some_and(|checkpoint| checkpoint.tick() > now);
        if tick < now || has_a_shortcut {
            self.restore(tick, usize::MAX);
        }
        while self.ticks() < tick && began.elapsed() < budget {
            self.follow().result?;
        }
        self.finish_if_at_end()?;
        Ok(self.ticks() == tick)
    }

    /// Makes the present the end of the log. The input that followed waits to play on.
    pub(super) fn branch(&mut self) {
        self.sim.set_time_limit(TIME_LIMIT);
        let tick = self.ticks();
        let end = self.end();
        if tick == end && self.cursor == self.log.changes.len() {
            return;
        }
        for (tick_before, change) in &self.log.changes[self.cursor..] {
            if let Change::Input(frame) = change {
                self.waiting_input.frames.insert(tick_before + 1, frame.clone());
            }
        }
        self.waiting_input.last_tick = self.horizon();
        self.log.truncate(tick, self.cursor);
        self.checkpoints.forget_after(tick, self.cursor);
        self.log.changes.push((tick, Change::Note(format!("rewound from tick {end}"))));
        self.cursor += 1;
        let content = &self.sim.state.content;
        self.aside.retain(|id| content.find(id).is_none());
    }

    /// One tick of the recorded input: from the log if the code is as it was, or else as a new tick.
    pub fn play_on(&mut self) -> Output {
        let next = self.ticks() + 1;
        if next <= self.end() {
            let mut output = self.follow();
            // They were shown when the tick was first played.
            output.effects.prints.clear();
            return output;
        }
        let frame = self.waiting_input.frames.remove(&next).unwrap_or_default();
        self.tick(&frame)
    }

    /// Forgets the recorded future, so that the player's input counts from here.
    pub fn take_over(&mut self) {
        self.branch();
        self.waiting_input = WaitingInput::default();
        self.forecast = None;
    }
}
