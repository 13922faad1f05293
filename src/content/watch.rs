//! Tells when files may have changed and their writer seems to have finished. What did change is found by comparing
//! their contents.

mod activity;
mod git;
mod target;

pub use target::{Target, TargetKind};

use activity::{Activity, LONGEST_PAUSE, Touch};
use git::GitState;
use notify::event::{AccessKind, ModifyKind, RenameMode};
use notify::{EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _, WatcherKind};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use target::Place;

/// No event tells that a parent folder was replaced or a link now leads elsewhere, so we look this often.
const LOCATE_INTERVAL: Duration = Duration::from_millis(100);
/// How often we look whether git has finished.
const GIT_INTERVAL: Duration = Duration::from_millis(5);

/// What may have changed.
#[derive(Debug, Default)]
pub struct Touched {
    /// Files and folders, with all links followed.
    pub paths: BTreeSet<PathBuf>,
    /// Events may have been lost.
    pub everything: bool,
    /// Several files were changed together.
    pub is_burst: bool,
}

struct TimedEvent {
    time: Instant,
    event: notify::Result<notify::Event>,
}

pub struct Watcher {
    targets: Vec<Target>,
    /// Of the targets that exist.
    places: Vec<Place>,
    /// For each place, as it was when the files were last due.
    git: Vec<GitState>,
    next_locate: Instant,
    /// A watched folder went away. The system's watch may have ended, even if the folder is back.
    has_lost_a_folder: bool,
    system: Option<RecommendedWatcher>,
    events: Receiver<TimedEvent>,
    activity: Activity,
    touched: Touched,
    problem: Option<notify::Error>,
}

/// Windows and macOS do not tell when a file is closed.
fn reports_closing() -> bool {
    RecommendedWatcher::kind() == WatcherKind::Inotify
}

fn touch_of(kind: EventKind) -> Touch {
    match kind {
        EventKind::Create(_) => Touch::Created,
        EventKind::Modify(ModifyKind::Data(_)) if reports_closing() => Touch::Writing,
        EventKind::Access(AccessKind::Close(_)) | EventKind::Modify(ModifyKind::Name(RenameMode::To)) => {
            Touch::Finished
        }
        EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(RenameMode::From)) => Touch::Removed,
        _ => Touch::Changed,
    }
}

fn is_empty_file(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() == 0)
}

impl Watcher {
    pub fn new(targets: Vec<Target>) -> Self {
        let places = targets.iter().filter_map(Target::locate).collect();
        let mut watcher = Self {
            targets,
            places,
            git: Vec::new(),
            next_locate: Instant::now() + LOCATE_INTERVAL,
            has_lost_a_folder: false,
            system: None,
            events: channel().1,
            activity: Activity::default(),
            touched: Touched::default(),
            problem: None,
        };
        watcher.watch_places();
        watcher
    }

    pub fn set_targets(&mut self, targets: Vec<Target>) {
        if targets != self.targets {
            self.targets = targets;
            self.follow_targets();
        }
    }

    /// Why some edits will not be noticed, once.
    pub fn take_problem(&mut self) -> Option<notify::Error> {
        self.problem.take()
    }

    /// Waits up to `timeout` until files have changed and are ready to be read, and returns whether they are.
    /// After reading them, call `confirm_read`.
    pub fn wait(&mut self, timeout: Duration) -> bool {
        let deadline = Instant::now() + timeout;
        loop {
            self.take_events();
            if self.is_due() || Instant::now() >= self.next_locate {
                self.follow_targets();
            }
            let mut wake = deadline.min(self.next_locate);
            if self.is_due() {
                let git = self.git_states();
                let has_stalled = self.activity.due().is_some_and(|due| due.elapsed() >= LONGEST_PAUSE);
                if has_stalled || !git.iter().any(|state| state.is_changing_files) {
                    self.note_git(git);
                    self.touched.is_burst |= self.activity.is_burst();
                    return true;
                }
                wake = wake.min(Instant::now() + GIT_INTERVAL);
            } else if let Some(due) = self.activity.due() {
                wake = wake.min(due);
            }
            let now = Instant::now();
            if now >= deadline {
                return false;
            }
            match self.events.recv_timeout(wake.saturating_duration_since(now)) {
                Ok(event) => self.note(event),
                // With no system watcher the channel is closed, and does not wait.
                Err(_) => std::thread::sleep(wake.saturating_duration_since(Instant::now())),
            }
        }
    }

    /// Whether the files stayed as they were since `wait` returned. If not, `wait` will tell when to read them again.
    pub fn confirm_read(&mut self) -> bool {
        let last_touch = self.activity.last_touch();
        let is_git_unchanged = self.git_states() == self.git;
        self.take_events();
        self.follow_targets();
        let is_unchanged = is_git_unchanged && self.activity.last_touch() == last_touch;
        if is_unchanged {
            self.activity.end_batch();
        }
        is_unchanged
    }

    /// All since `clear_touched`.
    pub fn touched(&self) -> &Touched {
        &self.touched
    }

    pub fn clear_touched(&mut self) {
        self.touched = Touched::default();
    }

    /// Makes `wait` return again, even if nothing more happens.
    pub fn request_read(&mut self) {
        self.activity.request_read(Instant::now());
    }

    /// Like `request_read`, but only once no more files are changing.
    pub fn expect_burst(&mut self) {
        self.activity.start_burst(Instant::now());
    }

    /// The time since a file that a run reads was last touched.
    pub fn quiet_time(&self) -> Duration {
        self.activity.last_touch().map_or(Duration::MAX, |time| time.elapsed())
    }

    /// Whether git is changing files, or a file that was written to `within` the given time is still open.
    pub fn has_writer(&mut self, within: Duration) -> bool {
        self.take_events();
        let has_open_file = self.activity.last_unfinished_write().is_some_and(|time| time.elapsed() < within);
        has_open_file || self.git_states().iter().any(|state| state.is_changing_files)
    }

    fn is_due(&self) -> bool {
        self.activity.due().is_some_and(|due| due <= Instant::now())
    }

    fn git_states(&self) -> Vec<GitState> {
        self.places.iter().map(|place| GitState::of(&place.folder)).collect()
    }

    /// The events of a checkout may still be on their way, so all that is in its repository counts as touched.
    fn note_git(&mut self, git: Vec<GitState>) {
        for (index, place) in self.places.iter().enumerate() {
            if self.git[index] != git[index] {
                self.touched.paths.insert(place.path.clone());
            }
        }
        self.git = git;
    }

    /// Watches afresh if a target has appeared, gone or been replaced.
    fn follow_targets(&mut self) {
        self.next_locate = Instant::now() + LOCATE_INTERVAL;
        let places: Vec<Place> = self.targets.iter().filter_map(Target::locate).collect();
        if places != self.places || self.has_lost_a_folder {
            self.places = places;
            self.watch_places();
            self.note_lost_events(Instant::now());
        }
    }

    /// Starts a new system watcher, so that nothing is left of watches on folders that have gone.
    fn watch_places(&mut self) {
        self.has_lost_a_folder = false;
        self.git = self.git_states();
        self.system = None;
        let (sender, events) = channel();
        self.events = events;
        let handler = move |event| {
            sender.send(TimedEvent { time: Instant::now(), event }).ok();
        };
        let kinds = EventKindMask::CORE | EventKindMask::ACCESS_CLOSE;
        let config = notify::Config::default().with_event_kinds(kinds).with_follow_symlinks(false);
        let mut system = match RecommendedWatcher::new(handler, config) {
            Ok(system) => system,
            Err(error) => {
                self.problem = Some(error);
                return;
            }
        };
        for place in &self.places {
            let is_covered = self.places.iter().any(|other| {
                let is_the_same = place.is_recursive() && other.folder == place.folder;
                other.is_recursive() && other.holds(&place.folder) && !is_the_same
            });
            if is_covered {
                continue;
            }
            let mode = if place.is_recursive() { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
            match system.watch(&place.folder, mode) {
                Ok(()) => {}
                Err(_) if !place.folder.exists() => self.has_lost_a_folder = true,
                Err(error) => self.problem = Some(error),
            }
        }
        self.system = Some(system);
    }

    fn take_events(&mut self) {
        while let Ok(event) = self.events.try_recv() {
            self.note(event);
        }
    }

    fn note(&mut self, TimedEvent { time, event }: TimedEvent) {
        match event {
            Ok(event) if event.need_rescan() => self.note_lost_events(time),
            // This only repeats the two events for the old name and the new.
            Ok(event) if event.kind == EventKind::Modify(ModifyKind::Name(RenameMode::Both)) => {}
            Ok(event) => {
                for path in event.paths {
                    self.note_path(path, event.kind, time);
                }
            }
            Err(_) => self.note_lost_events(time),
        }
    }

    fn note_lost_events(&mut self, time: Instant) {
        self.touched.everything = true;
        self.activity.forget_open_files();
        self.activity.start_burst(time);
    }

    fn note_path(&mut self, path: PathBuf, kind: EventKind, time: Instant) {
        let is_rename = matches!(kind, EventKind::Modify(ModifyKind::Name(_)));
        if (is_rename || kind.is_remove()) && self.places.iter().any(|place| place.folder.starts_with(&path)) {
            self.has_lost_a_folder = true;
        }
        if !self.places.iter().any(|place| place.holds(&path)) {
            return;
        }
        if self.places.iter().any(|place| place.uses(&path)) {
            self.activity.touch_file(&path, touch_of(kind), time);
            if kind.is_create() && reports_closing() && is_empty_file(&path) {
                self.activity.touch_file(&path, Touch::Writing, time);
            }
        } else if !self.places.iter().any(|place| place.shows(&path)) {
            // A link in the package may lead even to a hidden file.
            self.activity.request_read(time);
        } else if (is_rename || kind.is_create()) && path.is_dir() {
            self.activity.start_burst(time);
        } else {
            self.activity.touch_other(&path, time);
        }
        self.touched.paths.insert(path);
    }
}
