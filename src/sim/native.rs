//! When scripts get machine code. It gives the same results and only saves time, so this may follow the clock.

use crate::script::vm::{MachineCodePolicy, Vm};
use crate::state::State;
use std::sync::LazyLock;

/// For testing that claim: the tick before which all is interpreted, and from which all waits for its machine code.
static FORCED_TICK: LazyLock<Option<u64>> =
    LazyLock::new(|| std::env::var("MOONRAIL_MACHINE_CODE_FROM").ok()?.parse().ok());

/// Call before each call into scripts.
pub fn choose(vm: &mut Vm<State>, tick: u64) {
    vm.set_machine_code(match *FORCED_TICK {
        None => MachineCodePolicy::WhenReady,
        Some(first) if tick < first => MachineCodePolicy::Never,
        Some(_) => MachineCodePolicy::Always,
    });
}
