//! Tells when files may have changed. What did change is found by comparing their contents.

use notify::{EventKindMask, RecursiveMode, Watcher as _};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

/// One save is several events in a row, and a pause this long ends them.
const QUIET: Duration = Duration::from_micros(700);
const LONGEST_BURST: Duration = Duration::from_millis(20);

pub struct Watcher {
    watcher: notify::RecommendedWatcher,
    events: Receiver<notify::Result<notify::Event>>,
    watched: BTreeSet<PathBuf>,
}

impl Watcher {
    pub fn new() -> notify::Result<Self> {
        let (sender, events) = channel();
        let config = notify::Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        Ok(Self { watcher: notify::RecommendedWatcher::new(sender, config)?, events, watched: BTreeSet::new() })
    }

    /// Adds those that are not watched yet.
    pub fn watch(&mut self, folders: Vec<(PathBuf, bool)>) -> notify::Result<()> {
        for (folder, is_deep) in folders {
            if self.watched.insert(folder.clone()) {
                self.watcher
                    .watch(&folder, if is_deep { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive })?;
            }
        }
        Ok(())
    }

    /// The paths that were touched, waiting up to `patience` for the first. After lost events, every folder.
    pub fn wait(&mut self, patience: Duration) -> Vec<PathBuf> {
        let Ok(first) = self.events.recv_timeout(patience) else { return Vec::new() };
        let began = Instant::now();
        let rest =
            std::iter::from_fn(|| (began.elapsed() < LONGEST_BURST).then(|| self.events.recv_timeout(QUIET).ok())?);
        let paths = [first].into_iter().chain(rest).flat_map(|event| match event {
            Ok(event) if !event.need_rescan() => event.paths,
            _ => self.watched.iter().cloned().collect(),
        });
        paths.collect()
    }
}
