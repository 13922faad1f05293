//! The collections that scripts can notice, through weak tables and the order of keys that come and go. They come at
//! fixed ticks, so that runs repeat. The VM makes any others that it needs in a way that leaves no trace.

use crate::script::vm::{Collection, Vm};
use crate::state::State;

pub const COLLECT_EVERY: u64 = 32;
/// Bytes, which take about half a millisecond to free.
const SWEEP_IN_A_TICK: usize = 1 << 20;
/// A heap that weighs more is collected less often, since each collection takes about 1 ms for 4 MB.
const LARGE_HEAP: usize = 8 << 20;
/// How many turns such a heap sits out, for each time that it is that large.
const TURNS_SAT_OUT: usize = 16;

#[derive(Clone, Copy, Default)]
pub struct Collector {
    /// Of what was alive at the last collection.
    weight: usize,
    turns_sat_out: usize,
    /// The tick of a collection besides the regular ones.
    extra_tick: u64,
}

impl Collector {
    pub fn has_large_heap(&self) -> bool {
        self.weight >= LARGE_HEAP
    }

    /// A reload leaves much garbage. Collecting it a tick later lets the new code show first.
    pub fn after_reload(&mut self, tick: u64) {
        if self.extra_tick <= tick {
            self.extra_tick = tick + 2;
        }
    }

    /// Marking and sweeping get their own ticks, for shorter pauses. A sweep comes just before each checkpoint.
    pub fn after_tick(&mut self, tick: u64, vm: &mut Vm<State>) {
        vm.sweep(SWEEP_IN_A_TICK);
        let is_turn = (tick + 1).is_multiple_of(COLLECT_EVERY);
        if is_turn && self.turns_sat_out < self.weight / LARGE_HEAP * TURNS_SAT_OUT {
            self.turns_sat_out += 1;
        } else if is_turn || tick == self.extra_tick {
            self.weight = vm.mark(Collection::Visible);
            self.turns_sat_out = 0;
        }
    }
}
