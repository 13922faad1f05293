//! Snapshots along a run, which make going back quick.

use crate::sim::{COLLECT_EVERY, Sim, Snapshot};
use std::time::{Duration, Instant};

/// Two collections apart, Luau's marks are back where they were, so pages that scripts left alone can be shared.
const SHORTEST_GAP: u64 = 2 * COLLECT_EVERY;
const LONGEST_GAP: u64 = 8 * SHORTEST_GAP;
/// Between those, a checkpoint is due when it would save this much work.
const WORK_WORTH_SAVING: Duration = Duration::from_millis(25);
/// And this many times as much as one takes to make.
const WORK_FOR_COST: u32 = 30;
/// After this much work a checkpoint is due at any tick, so that undoing a slow tick repeats little.
const LONGEST_REPEAT: Duration = Duration::from_millis(80);
const MAX_BYTES: usize = 512 << 20;

pub struct Checkpoint {
    pub snapshot: Snapshot,
    /// How many changes of the log it includes.
    pub cursor: usize,
    /// Outside Lua.
    bytes: usize,
}

impl Checkpoint {
    pub fn tick(&self) -> u64 {
        self.snapshot.state.simulation.tick
    }
}

#[derive(Default)]
pub struct Checkpoints {
    /// By tick. The first is the start.
    list: Vec<Checkpoint>,
    /// Without it, only the start and the latest are kept: enough to undo a tick.
    pub keep_all: bool,
    /// Of the last two.
    costs: [Duration; 2],
}

impl Checkpoints {
    /// Where checkpoints lie changes no result, so it may follow the clock.
    pub fn is_due(&self, sim: &Sim) -> bool {
        // The quicker of the two, or one stall of the machine would leave a long gap.
        let cost = self.costs[0].min(self.costs[1]);
        if sim.busy > LONGEST_REPEAT.max(cost * WORK_FOR_COST) {
            return true;
        }
        let is_worth_it = sim.busy > WORK_WORTH_SAVING.max(cost * WORK_FOR_COST);
        sim.ticks().is_multiple_of(if is_worth_it { SHORTEST_GAP } else { LONGEST_GAP })
    }

    pub fn before(&self, tick: u64, cursor: usize) -> Option<&Checkpoint> {
        self.list.iter().rev().find(|checkpoint| checkpoint.tick() <= tick && checkpoint.cursor <= cursor)
    }

    pub fn add(&mut self, sim: &Sim, cursor: usize) {
        let Err(index) = self.list.binary_search_by_key(&sim.ticks(), Checkpoint::tick) else { return };
        let earlier = index.checked_sub(1).map(|earlier| &self.list[earlier].snapshot);
        let began = Instant::now();
        let snapshot = sim.snapshot(earlier);
        self.costs = [self.costs[1], began.elapsed()];
        self.list.insert(index, Checkpoint { bytes: snapshot.weight(), snapshot, cursor });
        if !self.keep_all {
            self.list.drain(1.min(index)..index);
            return;
        }
        // One from between the regular ticks was only for undoing. A seek yields to the window as it goes.
        if index > 1 && !self.list[index - 1].tick().is_multiple_of(SHORTEST_GAP) {
            self.list.remove(index - 1);
        }
        while self.list.len() > 2 && self.size_in_bytes(sim) > MAX_BYTES {
            self.thin();
        }
    }

    pub fn size_in_bytes(&self, sim: &Sim) -> usize {
        sim.lua_memory_in_snapshots() + self.list.iter().map(|checkpoint| checkpoint.bytes).sum::<usize>()
    }

    /// Drops the oldest of those that are missed least, so that the rest stay evenly spread.
    fn thin(&mut self) {
        let gap_without = |index: &usize| self.list[index + 1].tick() - self.list[index - 1].tick();
        if let Some(index) = (1..self.list.len() - 1).min_by_key(gap_without) {
            self.list.remove(index);
        }
    }

    pub fn forget_after(&mut self, tick: u64, cursor: usize) {
        self.list.retain(|checkpoint| checkpoint.tick() <= tick && checkpoint.cursor <= cursor);
    }
}
