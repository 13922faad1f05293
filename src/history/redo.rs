//! Playing a run's input again from its start, under other files.

use super::recording::Change;
use super::{History, Run};
use crate::content::{SetAside, Sources};
use crate::effects::{Effects, Output};
use crate::fault::Fault;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub struct Redo {
    pub run: Run,
    /// What is still to come, each with the number of ticks that had passed.
    input: VecDeque<(u64, Change)>,
    /// The tick at which it is done.
    pub target: u64,
}

impl Change {
    /// Whether it came from outside the game and its files, so that a redo has it too.
    pub(super) fn is_input(&self) -> bool {
        matches!(self, Self::Input(_) | Self::Console { .. } | Self::Catalog(_) | Self::Saved(_))
    }
}

impl Run {
    /// Begins a redo that ends at `target`. This run stays as it is.
    pub fn redo(&self, sources: Arc<Sources>, target: u64) -> Output<Redo> {
        self.redo_without(SetAside::default(), sources, target)
    }

    pub(super) fn redo_without(&self, aside: SetAside, sources: Arc<Sources>, target: u64) -> Output<Redo> {
        let logged = self.early_input.iter().chain(&self.log.changes).filter(|(_, change)| change.is_input()).cloned();
        let waiting = self.waiting_input.frames.iter().filter(|(tick, _)| **tick > self.end());
        let input = logged.chain(waiting.map(|(tick, frame)| (tick - 1, Change::Input(frame.clone())))).collect();
        Output::gather(|effects| {
            let mut run =
                effects.absorb(Run::start_without(aside, (*self.log.setup).clone(), sources, self.history))?;
            run.waiting_input.last_tick = self.horizon();
            run.forfeit();
            Ok(Redo { run, input, target })
        })
    }

    /// Whether `redo` has the input of the whole run.
    pub fn can_redo(&self) -> bool {
        self.history != History::Recent
    }
}

impl Redo {
    /// Plays on for about `budget`, and gives `take` the effects of each tick. Returns whether it is done.
    pub fn advance(&mut self, budget: Duration, mut take: impl FnMut(Effects)) -> Result<bool, Fault> {
        let began = Instant::now();
        loop {
            self.take_in_changes(&mut take);
            if self.run.ticks() == self.target || began.elapsed() > budget {
                return Ok(self.run.ticks() == self.target);
            }
            let frame = match self.input.pop_front_if(|(tick, _)| *tick == self.run.ticks()) {
                Some((_, Change::Input(frame))) => frame,
                _ => Vec::new(),
            };
            // No attempt that is played again may set a record.
            if self.run.state().simulation.progress.keeps_records {
                self.run.forfeit();
            }
            let Output { result, effects } = self.run.tick(&frame);
            result?;
            take(effects);
        }
    }

    /// A line of the console that fails now was meant for the old code, and is left out.
    fn take_in_changes(&mut self, take: &mut impl FnMut(Effects)) {
        let now = self.run.ticks();
        let is_due = |(tick, change): &mut (u64, Change)| *tick == now && !matches!(change, Change::Input(_));
        while let Some((_, change)) = self.input.pop_front_if(is_due) {
            take(self.run.change(change).effects);
        }
    }

    /// The input beyond the target waits to play on.
    pub fn finish(mut self) -> Run {
        for (tick, change) in self.input {
            if let Change::Input(frame) = change {
                self.run.waiting_input.frames.insert(tick + 1, frame);
            }
        }
        self.run
    }
}
