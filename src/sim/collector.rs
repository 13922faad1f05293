//! When garbage is collected. Fixed ticks make weak tables, and the order of keys that come and go, repeatable.

use crate::script::vm::Vm;
use crate::state::State;

pub const COLLECT_EVERY: u64 = 32;
/// Bytes, which take about half a millisecond to free.
const SWEEP_IN_A_TICK: usize = 1 << 20;
/// A heap above this is collected only when it has doubled, since each collection takes about 1 ms for 2 MB.
const LARGE_HEAP: usize = 8 << 20;

#[derive(Clone, Copy, Default)]
pub struct Collector {
    /// Bytes in use after the last collection.
    alive: usize,
    /// The tick of a collection besides the regular ones.
    extra_tick: u64,
}

impl Collector {
    pub fn has_large_heap(&self) -> bool {
        self.alive >= LARGE_HEAP
    }

    /// A reload leaves much garbage. Collecting it a tick later lets the new code show first.
    pub fn after_reload(&mut self, tick: u64) {
        if self.extra_tick <= tick {
            self.extra_tick = tick + 2;
        }
    }

    /// Marking and sweeping get their own ticks, for shorter pauses. A sweep comes just before each checkpoint.
    pub fn after_tick(&mut self, tick: u64, vm: &mut Vm<State>) {
        let is_due = tick == self.extra_tick || (tick + 1).is_multiple_of(COLLECT_EVERY);
        let has_ended = vm.sweep(if is_due { usize::MAX } else { SWEEP_IN_A_TICK });
        if has_ended {
            self.alive = vm.memory();
        }
        if is_due && !self.has_large_heap() {
            vm.mark();
        }
    }
}
