//! Taking in the files that an author saves.

use super::Session;
use crate::content::{FileChange, Sources};
use crate::effects::Notice;
use crate::fault::Fault;
use std::sync::Arc;
use std::time::Duration;

const MOST_FILES_NAMED: usize = 3;

fn list(changes: &[FileChange]) -> String {
    let mut names: Vec<String> = changes.iter().take(MOST_FILES_NAMED).map(|change| change.path.clone()).collect();
    if changes.len() > MOST_FILES_NAMED {
        names.push(format!("{} more", changes.len() - MOST_FILES_NAMED));
    }
    names.join(", ")
}

impl Session {
    /// Takes in what is saved within `timeout`. Returns whether new code runs.
    pub fn poll_files(&mut self, timeout: Duration) -> bool {
        let Some(live) = &mut self.live else { return false };
        let Some(sources) = live.poll(timeout) else { return false };
        if self.run.is_none() {
            if let Err(stop) = self.start() {
                self.halt(Fault::new("", stop));
            }
            return self.run.is_some();
        }
        let files = sources.as_ref().ok().cloned();
        match sources.and_then(|sources| self.reload(sources)) {
            Ok(has_changed) => {
                self.bad_save = None;
                self.rejected = None;
                if has_changed {
                    self.note_save_for_redo();
                }
                has_changed
            }
            Err(fault) => {
                self.rejected = files.or(self.rejected.take());
                self.reject_save(fault);
                false
            }
        }
    }

    fn reject_save(&mut self, fault: Fault) {
        let Some(live) = &mut self.live else { return };
        let is_too_early = live.postpone(&fault);
        if !is_too_early {
            self.add_notice(Notice::Fault(fault.clone()));
            self.bad_save = Some(fault);
        }
    }

    /// Returns whether anything had changed.
    fn reload(&mut self, sources: Arc<Sources>) -> Result<bool, Fault> {
        let Some(run) = &mut self.run else { return Ok(false) };
        let running = &run.state().content.sources;
        let mut changes = sources.changes(running);
        if changes.is_empty() && sources.unreadable == running.unreadable {
            self.latest = running.clone();
            return Ok(false);
        }
        let output = run.reload(sources.clone());
        self.faults_at_last_save = run.standing_faults();
        self.deliver(output)?;
        self.offers.note_save(&self.latest, &sources);
        self.latest = sources;
        self.halted = None;
        self.was_edited = true;
        let own_changes = changes.extract_if(.., |change| self.ledger.take_own_change(&change.path)).count();
        if own_changes == 0 || !changes.is_empty() {
            self.add_notice(Notice::Info(format!("reloaded {}", list(&changes))));
        }
        Ok(true)
    }

    /// The past plays on under the present code.
    pub(super) fn use_latest_files(&mut self) {
        let Some(run) = &mut self.run else { return };
        if Arc::ptr_eq(&run.state().content.sources, &self.latest) {
            return;
        }
        let output = run.reload(self.latest.clone());
        self.latest = run.state().content.sources.clone();
        self.bad_save = self.deliver(output).err();
    }

    /// The fault that an author should see now: what halts the game, why the last save failed, or why a mod is set
    /// aside. To a player who edits nothing, a passing notice says enough about a mod.
    pub fn fault_to_fix(&self) -> Option<Fault> {
        if let Some(fault) = self.halted.as_ref().or(self.bad_save.as_ref()) {
            return Some(fault.clone());
        }
        if !self.was_edited {
            return None;
        }
        self.run()?.standing_faults().into_iter().next()
    }
}
