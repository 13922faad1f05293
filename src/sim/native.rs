//! When files get machine code. It gives the same results and only saves time, so this may follow the clock.

use crate::state::Loading;
use crate::time::TICKS_PER_SECOND;
use std::time::Duration;

/// Machine code is never freed, so only this many files ever get it.
const MAX_FILES: usize = 2_000;
/// A few times as long as making it for one file takes.
const WORTH: Duration = Duration::from_millis(4);
/// A file that was reloaded fewer ticks ago is still being edited.
const SETTLING_TICKS: u64 = 2 * TICKS_PER_SECOND as u64;

#[derive(Default)]
pub struct NativeCode {
    /// The time that scripts have run since the last file got it.
    credit: Duration,
    files: usize,
}

impl NativeCode {
    pub fn add_credit(&mut self, spent: Duration) {
        self.credit += spent;
    }

    /// The file to compile now, if any is due.
    pub fn take_due_file(&mut self, loading: &mut Loading, tick: u64) -> Option<String> {
        if self.credit <= WORTH || self.files == MAX_FILES {
            return None;
        }
        let is_settled = |loaded_at: u64| loaded_at == 0 || tick > loaded_at + SETTLING_TICKS;
        let (name, _) = loading.interpreted.iter().find(|(_, loaded_at)| is_settled(**loaded_at))?;
        let name = name.clone();
        loading.interpreted.remove(&name);
        self.credit = Duration::ZERO;
        self.files += 1;
        Some(name)
    }
}
