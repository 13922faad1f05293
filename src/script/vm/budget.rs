//! Each package's budget of processor time. Whenever the watchdog interrupts, the time since its last wake is charged
//! to the packages on the stack.

use super::Frame;
use crate::script::clock;
use crate::waiting;
use std::collections::BTreeMap;
use std::thread::ThreadId;
use std::time::Duration;

/// A package that answers for a stretch of the stack.
pub struct Payer {
    pub package: String,
    /// The index of the stretch's innermost frame.
    pub first_frame: usize,
}

/// What the VM asks of its host.
pub trait Accountant {
    /// At least one. They are innermost first, like the stack.
    fn payers(&self, stack: &[Frame]) -> Vec<Payer>;
}

#[derive(Clone, Copy)]
pub struct Allowance {
    /// For each package.
    pub seconds: u32,
    /// Whether a person may give up waiting.
    pub can_be_cancelled: bool,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { seconds: 1, can_be_cancelled: false }
    }
}

#[derive(Clone, Copy, Default)]
struct Spent {
    /// As the innermost payer.
    own: Duration,
    /// With the handlers and rules of others that ran under it.
    total: Duration,
}

/// Why a call must end.
pub struct Overrun {
    pub message: String,
    /// The frames before this one are those of others, which the package merely called.
    pub first_frame: usize,
}

#[derive(Clone, Copy)]
struct Reading {
    /// Each thread has a clock of its own, and a VM may pass from one to another between calls.
    thread: ThreadId,
    time: Duration,
}

#[derive(Default)]
pub struct Budgets {
    pub allowance: Allowance,
    spent: BTreeMap<String, Spent>,
    last_reading: Option<Reading>,
}

impl Budgets {
    /// Returns the time since the last reading.
    pub fn read_clock(&mut self) -> Duration {
        let now = Reading { thread: std::thread::current().id(), time: clock::now() };
        match self.last_reading.replace(now) {
            Some(last) if last.thread == now.thread => now.time - last.time,
            _ => Duration::ZERO,
        }
    }

    /// Gives every package a whole budget again, and returns the time that each took by itself.
    pub fn renew(&mut self) -> impl Iterator<Item = (String, Duration)> + use<> {
        std::mem::take(&mut self.spent).into_iter().map(|(package, spent)| (package, spent.own))
    }

    pub fn charge(&mut self, payers: &[Payer]) -> Result<(), Overrun> {
        let time = self.read_clock();
        for (index, payer) in payers.iter().enumerate() {
            let spent = self.spent.entry(payer.package.clone()).or_default();
            if index == 0 {
                spent.own += time;
            }
            if payers[..index].iter().all(|inner| inner.package != payer.package) {
                spent.total += time;
            }
        }
        if self.allowance.can_be_cancelled {
            waiting::note_package(&payers[0].package);
            if waiting::is_cancelled() {
                return Err(Overrun { message: "interrupted before it had finished".into(), first_frame: 0 });
            }
        }
        self.check(payers)
    }

    /// The one to blame is the innermost that was there for nearly the whole budget. Those inside it came and went, so
    /// it is what kept calling them. Those outside it only waited for it.
    fn check(&self, payers: &[Payer]) -> Result<(), Overrun> {
        let seconds = self.allowance.seconds;
        let budget = Duration::from_secs(seconds.into());
        let total = |payer: &Payer| self.spent[&payer.package].total;
        if payers.iter().all(|payer| total(payer) <= budget) {
            return Ok(());
        }
        let culprit = payers.iter().find(|payer| total(payer) > budget * 9 / 10).unwrap_or(&payers[0]);
        let length = if seconds == 1 { "a second".into() } else { format!("{seconds} seconds") };
        let message = format!("stopped after running for over {length} (is this an endless loop?)");
        Err(Overrun { message, first_frame: culprit.first_frame })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_in_which_the_script_did_not_run_is_not_charged() {
        let mut budgets = Budgets::default();
        budgets.read_clock();
        std::thread::sleep(Duration::from_millis(1100));
        assert!(budgets.charge(&[Payer { package: "m".into(), first_frame: 0 }]).is_ok());
    }
}
