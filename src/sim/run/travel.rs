//! Moving along a run's log: going back, playing on, and leaving the recorded future.

use super::{History, Run, fresh_sim};
use crate::fault::Fault;
use crate::sim::Effects;
use crate::sim::input::InputEvent;
use crate::sim::recording::{Change, Recording};
use std::time::{Duration, Instant};

/// A call that passed in time once must not fail on a machine that is busier now.
const PATIENCE_WHEN_REPEATING: u32 = 10;

impl Run {
    /// A run that stands at the start of a recording.
    pub fn replay(recording: Recording, history: History) -> Result<Self, Fault> {
        let mut run = Self::blank(recording, history);
        run.tainted = true;
        run.catch_up(1).map_err(|fault| run.difference(0, &format!(": {fault}")))?;
        run.sim.state.effects.requests.clear();
        run.release_effects();
        run.checkpoints.add(&run.sim, run.cursor);
        run.finish_if_at_end().map(|()| run)
    }

    /// The last tick of the log.
    pub fn end(&self) -> u64 {
        self.log.fingerprints.len() as u64
    }

    /// The last tick for which there is input, logged or waiting to play on.
    pub fn horizon(&self) -> u64 {
        self.end().max(self.upcoming.1)
    }

    /// What the log has besides input, by tick, for a timeline.
    pub fn marks(&self) -> impl Iterator<Item = &(u64, Change)> {
        self.log.changes.iter().skip(1).filter(|(_, change)| !matches!(change, Change::Input(_)))
    }

    /// Takes in the logged changes of the present tick, short of `limit`, and returns the next tick's input.
    fn catch_up(&mut self, limit: usize) -> Result<Vec<InputEvent>, Fault> {
        self.sim.set_patience(PATIENCE_WHEN_REPEATING);
        while let Some((tick, change)) = self.log.changes.get(self.cursor).filter(|_| self.cursor < limit).cloned() {
            if tick != self.sim.state.tick {
                break;
            }
            self.cursor += 1;
            match change {
                Change::Input(frame) => return Ok(frame),
                change => self.apply(&change)?,
            };
        }
        Ok(Vec::new())
    }

    fn repeat_tick(&mut self) -> Result<(), Fault> {
        let frame = self.catch_up(usize::MAX)?;
        self.sim.tick(&frame)
    }

    /// Says that the run parts from its log at `tick`.
    fn difference(&self, tick: u64, detail: &str) -> Fault {
        let recorder = &self.log.recorder;
        if recorder.has_our_simulation() {
            return Fault::new("", format!("the run differs from its recording at tick {tick}{detail}"));
        }
        let message = format!(
            "Moonrail {} made this recording, and this release simulates it differently from tick {tick}{detail}. \
            It plays up to there. The file and its listed result are unchanged, and that release still plays all of it",
            recorder.release
        );
        Fault::new("", message)
    }

    /// Repeats the next tick of the log, and compares it with the log's checks.
    fn repeat_and_compare(&mut self) -> Result<(), Fault> {
        let tick = self.sim.state.tick + 1;
        self.repeat_tick().map_err(|fault| self.difference(tick, &format!(": {fault}")))?;
        if self.log.fingerprints.get(tick as usize - 1) != Some(&self.sim.fingerprint()) {
            return Err(self.difference(tick, ""));
        }
        let recorded_hash = self.log.hashes.get(&tick).filter(|_| self.log.recorder.has_our_simulation());
        if recorded_hash.is_some_and(|hash| *hash != self.sim.hash()) {
            let since = self.log.hashes.range(..tick).next_back().map_or(0, |(tick, _)| *tick);
            return Err(self.difference(tick, &format!(", in script data that was last the same at tick {since}")));
        }
        Ok(())
    }

    /// After a difference, the run stands on the last tick that agreed.
    fn repeat_checked(&mut self) -> Result<(), Fault> {
        let tick = self.sim.state.tick;
        let cursor = self.cursor;
        let compared = self.repeat_and_compare();
        if compared.is_err() {
            self.cursor = cursor;
            self.undo(tick);
        }
        compared
    }

    /// At the end of a replay: whether it ended as it did when it was recorded.
    pub fn compare_ending(&mut self) -> Result<(), Fault> {
        let mut summary = self.summary([]);
        let recorded = &self.log.summary;
        summary.errors.clone_from(&recorded.errors);
        if !self.log.recorder.has_our_simulation() {
            summary.hash.clone_from(&recorded.hash);
        }
        if summary == *recorded { Ok(()) } else { Err(self.difference(summary.ticks, ", its last")) }
    }

    /// The next tick of the log, checked against it.
    pub fn follow(&mut self) -> Result<(), Fault> {
        self.repeat_checked()?;
        self.sim.state.effects.requests.clear();
        self.release_effects();
        self.checkpoint_if_due();
        self.finish_if_at_end()
    }

    /// A log may end with changes that no tick followed.
    fn finish_if_at_end(&mut self) -> Result<(), Fault> {
        if self.sim.state.tick == self.end() {
            self.catch_up(usize::MAX)?;
            self.sim.state.effects = Effects::default();
        }
        Ok(())
    }

    /// Goes back to `tick` and the changes that it had taken in, after a failure.
    pub(super) fn undo(&mut self, tick: u64) {
        let cursor = self.cursor;
        self.restore(tick, cursor);
        let mut repeat = || {
            while self.sim.state.tick < tick {
                self.repeat_tick()?;
                self.sim.state.effects = Effects::default();
            }
            self.catch_up(cursor)
        };
        if let Err(fault) = repeat() {
            self.new_faults
                .push(Fault::new("", format!("a tick that had passed failed when it was repeated: {fault}")));
        }
        self.sim.state.effects = Effects::default();
        self.sim.set_patience(1);
    }

    fn restore(&mut self, tick: u64, cursor: usize) {
        match self.checkpoints.before(tick, cursor) {
            Some(checkpoint) => {
                self.sim.restore(&checkpoint.snapshot);
                self.cursor = checkpoint.cursor;
            }
            None => (self.sim, self.cursor) = (fresh_sim(&self.log), 0),
        }
    }

    /// Moves toward `tick` in silence for about `budget`, and returns whether it is there.
    pub fn seek(&mut self, tick: u64, budget: Duration) -> Result<bool, Fault> {
        let (began, tick, now) = (Instant::now(), tick.min(self.end()), self.sim.state.tick);
        self.tainted |= tick < now;
        if tick < now || self.checkpoints.before(tick, usize::MAX).is_some_and(|checkpoint| checkpoint.tick() > now) {
            self.restore(tick, usize::MAX);
        }
        while self.sim.state.tick < tick && began.elapsed() < budget {
            self.repeat_checked()?;
            self.sim.state.effects = Effects::default();
            self.checkpoint_if_due();
        }
        self.finish_if_at_end()?;
        Ok(self.sim.state.tick == tick)
    }

    /// Makes the present the end of the log. The input that followed waits to play on.
    pub(super) fn branch(&mut self) {
        self.sim.set_patience(1);
        let (tick, end) = (self.sim.state.tick, self.end());
        if tick == end && self.cursor == self.log.changes.len() {
            return;
        }
        for (before, change) in &self.log.changes[self.cursor..] {
            if let Change::Input(frame) = change {
                self.upcoming.0.insert(before + 1, frame.clone());
            }
        }
        self.upcoming.1 = self.upcoming.1.max(end);
        self.log.truncate(tick, self.cursor);
        self.checkpoints.forget_after(tick, self.cursor);
        self.log.changes.push((tick, Change::Note(format!("rewound from tick {end}"))));
        self.cursor += 1;
        let content = self.sim.state.content.clone();
        self.aside.retain(|id, _| content.find(id).is_none());
    }

    /// One tick of the recorded input: from the log if the code is as it was, or else as a new tick.
    pub fn play_on(&mut self) -> Result<(), Fault> {
        let next = self.sim.state.tick + 1;
        if next <= self.end() {
            let printed = self.effects.printed.len();
            return self.follow().map(|()| self.effects.printed.truncate(printed));
        }
        let frame = self.upcoming.0.get(&next).cloned().unwrap_or_default();
        self.tick(&frame).map(|()| _ = self.upcoming.0.remove(&next))
    }

    /// Forgets the recorded future, so that the player's input counts from here.
    pub fn take_over(&mut self) {
        self.branch();
        self.upcoming = Default::default();
    }
}
