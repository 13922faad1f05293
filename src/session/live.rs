//! Follows the files of a game as they are saved.
//!
//! Files that are whole are passed on at once. Anything that looks wrong is held back until nobody is writing, since
//! it may be half of a save.

use super::unfinished::has_broken_files;
use crate::content::{Loader, Sources, Watcher};
use crate::fault::Fault;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A file counts as deleted or broken once nothing has been written for this long. Some editors remove a file before
/// they write it again, and some programs write one piece by piece.
const GRACE: Duration = Duration::from_millis(250);
/// Nothing is held back for longer, even if a program never stops writing.
const LONGEST_HOLD: Duration = Duration::from_secs(10);

type Reading = Result<Arc<Sources>, Fault>;

struct PostponedFault {
    fault: Fault,
    since: Instant,
}

pub struct Live {
    pub loader: Loader,
    watcher: Option<Watcher>,
    /// The last files that were passed on, whether or not they loaded.
    sources: Arc<Sources>,
    /// Why none could be read since, if that was passed on.
    read_fault: Option<Fault>,
    /// When files that look wrong were first held back.
    held_since: Option<Instant>,
    /// Whether what `poll` returned last had been held back already.
    was_held: bool,
    postponed: Option<PostponedFault>,
    warnings: Vec<String>,
}

/// Whether what has been held back `since` then must now be taken as it is.
fn may_release(watcher: &mut Watcher, since: Instant) -> bool {
    since.elapsed() > LONGEST_HOLD || (!watcher.has_writer(LONGEST_HOLD) && watcher.quiet_time() > GRACE)
}

impl Live {
    pub fn new(loader: Loader) -> Self {
        Self {
            loader,
            watcher: None,
            sources: Arc::default(),
            read_fault: None,
            held_since: None,
            was_held: false,
            postponed: None,
            warnings: Vec::new(),
        }
    }

    /// Begins to watch the files.
    pub fn watch(&mut self) {
        self.watcher = Some(Watcher::new(self.loader.watch_targets()));
        // What was read before the watch began may have changed since.
        self.loader.invalidate_all();
    }

    /// The files for a new run: the packages as they were last passed on, and the other levels as they are now.
    pub fn read(&mut self) -> Reading {
        let mut loaded = self.loader.load();
        if let Ok(sources) = &mut loaded
            && self.watcher.as_mut().is_some_and(|watcher| watcher.has_writer(LONGEST_HOLD))
        {
            for level in &mut sources.levels {
                if let Some(whole) = self.sources.levels.iter().find(|old| old.path == level.path) {
                    *level = whole.clone();
                }
            }
        }
        let reading = loaded.map(Arc::new);
        self.remember(&reading);
        reading
    }

    /// The files anew if they changed within `timeout`, or a fault that was postponed. With no timeout it does not wait.
    pub fn poll(&mut self, timeout: Duration) -> Option<Reading> {
        let watcher = self.watcher.as_mut()?;
        if let Some(since) = self.held_since {
            if may_release(watcher, since) {
                watcher.request_read();
            }
        } else if let Some(postponed) = self.postponed.take_if(|postponed| may_release(watcher, postponed.since)) {
            self.was_held = true;
            return Some(Err(postponed.fault));
        }
        if !watcher.wait(timeout) {
            return None;
        }
        self.read_changes()
    }

    fn read_changes(&mut self) -> Option<Reading> {
        let watcher = self.watcher.as_mut()?;
        // On a copy, so that no trace is left of a reading that is thrown away.
        let mut loader = self.loader.clone();
        let reading = loader.reload(watcher.touched()).map(Arc::new);
        let changes = reading.as_ref().map(|now| now.changes(&self.sources)).unwrap_or_default();
        if changes.len() > 1 && !watcher.touched().is_burst {
            // Events are lagging behind the files, so more may be changing.
            watcher.expect_burst();
            return None;
        }
        let is_new = match &reading {
            Ok(now) => !changes.is_empty() || now.unreadable != self.sources.unreadable || self.read_fault.is_some(),
            Err(fault) => self.read_fault.as_ref() != Some(fault),
        };
        let looks_wrong = match &reading {
            Ok(now) => changes.iter().any(|change| change.is_gone) || has_broken_files(&self.sources, now),
            Err(_) => is_new,
        };
        if !watcher.confirm_read() {
            return None;
        }
        if looks_wrong {
            let since = *self.held_since.get_or_insert_with(Instant::now);
            if !may_release(watcher, since) {
                return None;
            }
        }
        watcher.clear_touched();
        self.loader = loader;
        self.held_since = None;
        if !is_new {
            return None;
        }
        self.was_held = looks_wrong;
        self.remember(&reading);
        Some(reading)
    }

    /// Takes the fault of loading what `poll` just returned, and returns whether it is too early to report. If so,
    /// `poll` returns the fault later, unless more is saved first.
    pub fn postpone(&mut self, fault: &Fault) -> bool {
        if self.was_held {
            return false;
        }
        self.postponed = Some(PostponedFault { fault: fault.clone(), since: Instant::now() });
        true
    }

    fn remember(&mut self, reading: &Reading) {
        self.postponed = None;
        self.read_fault = reading.as_ref().err().cloned();
        if let Ok(sources) = reading {
            let given = self.sources.link_warnings();
            self.warnings.extend(sources.link_warnings().into_iter().filter(|warning| !given.contains(warning)));
            self.sources = sources.clone();
        }
        if let Some(watcher) = &mut self.watcher {
            watcher.set_targets(self.loader.watch_targets());
        }
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        if let Some(problem) = self.watcher.as_mut().and_then(Watcher::take_problem) {
            self.warnings.push(format!("edits will not reload: {problem}"));
        }
        std::mem::take(&mut self.warnings)
    }
}
