//! Playing the run again under the latest code: when an author asks, and unasked when an edit makes a tick fail.

use super::Session;
use crate::effects::{Effects, Notice};
use crate::fault::Fault;
use crate::history::{Redo, Run};
use crate::time::TICKS_PER_SECOND;
use std::time::Duration;

/// A fault within this many ticks of a save may come from state that the old code made.
const SUSPECT_TICKS: u64 = TICKS_PER_SECOND as u64;

struct Attempt {
    redo: Redo,
    /// Nobody asked for it, so it counts only if nothing fails and the outcome is the same.
    is_automatic: bool,
}

/// The run that a redo has replaced.
struct Replaced {
    run: Run,
    halted: Option<Fault>,
}

#[derive(Default)]
pub struct Redoing {
    attempt: Option<Attempt>,
    replaced: Option<Replaced>,
    /// Of the last save, until a redo has been tried for it.
    saved_at: Option<u64>,
    /// How many have replaced the run.
    count: u32,
}

impl Session {
    /// Begins to play the run again up to the present tick. Nothing else ticks until it has ended.
    pub fn redo(&mut self) {
        self.begin_redo(self.tick(), false);
    }

    fn begin_redo(&mut self, target: u64, is_automatic: bool) {
        let Some(run) = self.run.as_ref().filter(|run| self.live.is_some() && run.can_redo()) else { return };
        // Files that could not be merged into the old state may work from the start.
        let sources = self.rejected.clone().unwrap_or_else(|| self.latest.clone());
        let output = run.redo(sources, target);
        self.ledger.note_writes(&output.effects);
        self.redoing.attempt = None;
        match output.result {
            Ok(redo) => self.redoing.attempt = Some(Attempt { redo, is_automatic }),
            Err(fault) if !is_automatic => self.report_failed_redo(fault, 0),
            Err(_) => {}
        }
    }

    /// Call after each save that loaded.
    pub(super) fn note_save_for_redo(&mut self) {
        self.redoing.saved_at = Some(self.tick());
        if let Some(attempt) = self.redoing.attempt.take()
            && !attempt.is_automatic
        {
            self.redo();
        }
    }

    /// Call when `tick` has failed, or has set a mod aside.
    pub(super) fn try_redo_after_fault(&mut self, tick: u64) {
        if self.redoing.saved_at.take().is_some_and(|saved_at| tick.abs_diff(saved_at) <= SUSPECT_TICKS) {
            self.begin_redo(tick, true);
        }
    }

    /// From 0 to 1, during a redo.
    pub fn redo_progress(&self) -> Option<f32> {
        let redo = &self.redoing.attempt.as_ref()?.redo;
        Some(redo.run.ticks() as f32 / redo.target.max(1) as f32)
    }

    pub fn cancel_redo(&mut self) {
        if self.redoing.attempt.take().is_some() {
            self.add_notice(Notice::Info("the redo was cancelled".into()));
        }
    }

    /// Works on a redo for about `budget`. Returns whether its run has taken the place of the old one.
    pub fn advance_redo(&mut self, budget: Duration) -> bool {
        let Some(mut attempt) = self.redoing.attempt.take() else { return false };
        let progress = attempt.redo.advance(budget, |effects: Effects| self.ledger.note_writes(&effects));
        if attempt.is_automatic && self.has_new_fault(&attempt.redo.run) {
            return false;
        }
        match progress {
            Ok(false) => self.redoing.attempt = Some(attempt),
            Ok(true) => return self.adopt(attempt),
            Err(_) if attempt.is_automatic => {}
            Err(fault) => self.report_failed_redo(fault, attempt.redo.run.ticks() + 1),
        }
        false
    }

    /// Mods that were set aside before the last save are no concern of its redo.
    fn has_new_fault(&self, redone: &Run) -> bool {
        redone.standing_faults().iter().any(|fault| !self.faults_at_last_save.contains(fault))
    }

    fn report_failed_redo(&mut self, fault: Fault, tick: u64) {
        let message = format!("{} (the redo failed in tick {tick}, so nothing has changed)", fault.message);
        self.add_notice(Notice::Fault(Fault { message, ..fault }));
    }

    fn adopt(&mut self, attempt: Attempt) -> bool {
        let outcome = |run: &Run| run.state().simulation.progress.outcome;
        let redone = attempt.redo.finish();
        if attempt.is_automatic && self.run().map(outcome) != Some(outcome(&redone)) {
            return false;
        }
        let cause = if attempt.is_automatic { "the edit did not fit the old state, so " } else { "" };
        self.add_notice(Notice::Info(format!(
            "{cause}the run was redone under the new code, up to tick {}",
            redone.ticks()
        )));
        self.outbox.notices.extend(redone.standing_faults().into_iter().map(Notice::Fault));
        self.latest = redone.state().content.sources.clone();
        if self.rejected.take().is_some() {
            self.bad_save = None;
        }
        let halted = self.halted.take();
        self.redoing.replaced = self.run.replace(redone).map(|run| Replaced { run, halted });
        self.redoing.count += 1;
        self.ledger.note_rewind(0);
        true
    }

    /// It changes whenever a redo replaces the run.
    pub fn redos(&self) -> u32 {
        self.redoing.count
    }

    pub fn can_undo_redo(&self) -> bool {
        self.redoing.replaced.is_some()
    }

    /// Goes back to the run as it was before the last redo. Returns whether there was one.
    pub fn undo_redo(&mut self) -> bool {
        let Some(Replaced { run, halted }) = std::mem::take(&mut self.redoing).replaced else { return false };
        self.add_notice(Notice::Info(format!("the redo was undone, back to tick {}", run.ticks())));
        self.run = Some(run);
        self.halted = halted;
        self.ledger.note_rewind(0);
        true
    }
}
