//! Follows the files of a game as they are saved.

use crate::content::{Loader, Sources, Watcher};
use crate::fault::Fault;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Some editors remove a file before they write it again, so a file must be gone this long to count as deleted.
const GRACE: Duration = Duration::from_millis(250);

pub struct Live {
    pub loader: Loader,
    watcher: Option<Watcher>,
    /// What was last read, whether or not it loaded.
    seen: Result<Arc<Sources>, Fault>,
    missing_since: Option<Instant>,
    warnings: Vec<String>,
    /// Those that the last files to be read gave cause for, so that each is given once.
    link_warnings: Vec<String>,
}

impl Live {
    pub fn new(loader: Loader) -> Self {
        Self {
            loader,
            watcher: None,
            seen: Ok(Arc::default()),
            missing_since: None,
            warnings: Vec::new(),
            link_warnings: Vec::new(),
        }
    }

    /// Begins to watch, or adds the folders that have come into play.
    pub fn watch(&mut self) -> Result<(), String> {
        let folders = self.loader.folders();
        if self.watcher.is_none() {
            // What was read before the watch began may have changed since.
            folders.iter().for_each(|(folder, _)| self.loader.notice(folder));
        }
        let watcher = self.watcher.take().map_or_else(Watcher::new, Ok).map(|watcher| self.watcher.insert(watcher));
        watcher.and_then(|watcher| watcher.watch(folders)).map_err(|error| format!("edits will not reload: {error}"))
    }

    pub fn read(&mut self) -> Result<Arc<Sources>, Fault> {
        let sources = self.loader.load().map(Arc::new);
        self.remember(sources.clone());
        sources
    }

    fn remember(&mut self, sources: Result<Arc<Sources>, Fault>) {
        if let Ok(sources) = &sources {
            let link_warnings = sources.link_warnings();
            self.warnings.extend(link_warnings.iter().filter(|text| !self.link_warnings.contains(text)).cloned());
            self.link_warnings = link_warnings;
        }
        self.seen = sources;
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// The files anew, if they changed within `patience`.
    pub fn poll(&mut self, patience: Duration) -> Option<Result<Arc<Sources>, Fault>> {
        let paths = self.watcher.as_mut()?.wait(patience);
        let is_overdue = self.missing_since.is_some_and(|since| since.elapsed() > GRACE);
        if paths.is_empty() && !is_overdue {
            return None;
        }
        paths.iter().for_each(|path| self.loader.notice(path));
        let now = self.loader.load().map(Arc::new);
        let (is_same, lacks_files) = match (&now, &self.seen) {
            (Ok(now), Ok(seen)) => {
                let changes = now.changes(seen);
                (changes.is_empty() && now.unreadable == seen.unreadable, changes.iter().any(|change| change.is_gone))
            }
            (Err(now), Err(seen)) => (now == seen, false),
            _ => (false, now.is_err()),
        };
        if lacks_files && !is_overdue {
            self.missing_since.get_or_insert_with(Instant::now);
            return None;
        }
        self.missing_since = None;
        (!is_same).then(|| {
            self.remember(now.clone());
            now
        })
    }
}
