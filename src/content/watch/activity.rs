//! From what happens to files, to the moment when they are worth reading.
//!
//! An ordinary save is read as soon as it ends. A *burst* changes several files, and is read once no more join it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// One save is several events in a row, and a pause this long ends them.
const SAVE_QUIET: Duration = Duration::from_micros(700);
/// A file that is saved this soon after another belongs to the same burst.
const BURST_GAP: Duration = Duration::from_millis(50);
/// A burst ends when no new file has joined it for this long.
const BURST_QUIET: Duration = Duration::from_millis(100);
/// A writer that has not finished, but has done nothing for this long, may never finish.
pub const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// What happened to a file that a run reads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touch {
    Created,
    /// It is open for writing, and the system will tell when it is closed.
    Writing,
    /// Its writer closed it, or another file was renamed to it.
    Finished,
    /// Deleted, or renamed to something else.
    Removed,
    Changed,
}

/// What has happened since the files were last read.
struct Batch {
    began: Instant,
    last_touch: Instant,
    /// When a path that was not yet in `paths` was last touched.
    last_new_path: Instant,
    paths: BTreeSet<PathBuf>,
    /// Those of `paths` that a run reads.
    files: BTreeSet<PathBuf>,
    /// Those of `files` that are new. One that goes again was an editor's temporary file.
    created: BTreeSet<PathBuf>,
    is_known_burst: bool,
}

#[derive(Default)]
pub struct Activity {
    batch: Option<Batch>,
    previous: Option<Batch>,
    /// Each with the time of its last write.
    open_files: BTreeMap<PathBuf, Instant>,
    /// When a file that a run reads was last touched, or a burst was started.
    last_touch: Option<Instant>,
}

impl Activity {
    fn batch(&mut self, time: Instant) -> &mut Batch {
        self.batch.get_or_insert_with(|| Batch {
            began: time,
            last_touch: time,
            last_new_path: time,
            paths: BTreeSet::new(),
            files: BTreeSet::new(),
            created: BTreeSet::new(),
            is_known_burst: false,
        })
    }

    /// Asks for a read, and does not put off one that is due already.
    pub fn request_read(&mut self, time: Instant) {
        self.batch(time);
    }

    /// Notes a path that a run does not read. It starts no burst, but keeps one going.
    pub fn touch_other(&mut self, path: &Path, time: Instant) {
        let batch = self.batch(time);
        if batch.paths.insert(path.into()) {
            batch.last_new_path = batch.last_new_path.max(time);
        }
    }

    pub fn touch_file(&mut self, path: &Path, touch: Touch, time: Instant) {
        self.touch_other(path, time);
        self.last_touch = Some(time);
        let batch = self.batch(time);
        batch.last_touch = time;
        batch.files.insert(path.into());
        match touch {
            Touch::Created => {
                batch.created.insert(path.into());
            }
            Touch::Writing => {
                self.open_files.insert(path.into(), time);
            }
            Touch::Finished => {
                self.open_files.remove(path);
            }
            Touch::Removed => {
                if batch.created.remove(path) {
                    batch.files.remove(path);
                }
                self.open_files.remove(path);
            }
            Touch::Changed => {}
        }
    }

    /// Notes that more has changed than events have told of, such as the files in a folder that is new.
    pub fn start_burst(&mut self, time: Instant) {
        self.last_touch = Some(time);
        let batch = self.batch(time);
        batch.is_known_burst = true;
        batch.last_new_path = batch.last_new_path.max(time);
    }

    /// For when events were lost, which may have told that a file was closed.
    pub fn forget_open_files(&mut self) {
        self.open_files.clear();
    }

    pub fn is_burst(&self) -> bool {
        let Some(batch) = &self.batch else { return false };
        let follows_another_file = self.previous.as_ref().is_some_and(|previous| {
            batch.began < previous.last_touch + BURST_GAP && !batch.files.is_subset(&previous.files)
        });
        batch.is_known_burst || batch.files.len() > 1 || follows_another_file
    }

    /// When the files should be read if nothing more happens. None if nothing has happened.
    pub fn due(&self) -> Option<Instant> {
        let batch = self.batch.as_ref()?;
        let mut due = batch.last_touch + SAVE_QUIET;
        if self.is_burst() {
            due = due.max(batch.last_new_path + BURST_QUIET);
        }
        if let Some(last_write) = self.last_unfinished_write() {
            due = due.max(last_write + LONGEST_PAUSE);
        }
        Some(due)
    }

    pub fn last_touch(&self) -> Option<Instant> {
        self.last_touch
    }

    /// The time of the last write to a file that is still open.
    pub fn last_unfinished_write(&self) -> Option<Instant> {
        self.open_files.values().max().copied()
    }

    /// Notes that the files have been read.
    pub fn end_batch(&mut self) {
        if let Some(batch) = self.batch.take().filter(|batch| !batch.files.is_empty()) {
            self.previous = Some(batch);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Touch::*;
    use super::*;

    const IN_PLACE: &[Touch] = &[Writing, Writing, Finished];

    /// Notes the touches at `time`, and returns how long after them the files are due.
    fn wait_after(activity: &mut Activity, time: Instant, files: &[(&str, &[Touch])]) -> Duration {
        for (name, touches) in files {
            for touch in *touches {
                activity.touch_file(Path::new(name), *touch, time);
            }
        }
        activity.due().unwrap() - time
    }

    #[test]
    fn an_ordinary_save_waits_less_than_a_millisecond() {
        let saves: [&[(&str, &[Touch])]; 4] = [
            &[("a.lua", IN_PLACE)],
            &[("a.lua", &[Changed, Changed])],
            &[("a.lua", &[Removed, Created, Writing, Finished])],
            &[("a.tmp.lua", &[Created, Writing, Finished, Removed]), ("a.lua", &[Finished])],
        ];
        let mut activity = Activity::default();
        let time = Instant::now();
        for save in saves {
            activity.touch_other(Path::new("a.lua.tmp"), time);
            assert!(wait_after(&mut activity, time, save) < Duration::from_millis(1), "{save:?}");
            activity.end_batch();
        }
        assert_eq!(wait_after(&mut activity, time + BURST_GAP, &[("b.lua", IN_PLACE)]), SAVE_QUIET);
    }

    #[test]
    fn a_burst_lasts_while_new_files_join_it() {
        let mut activity = Activity::default();
        let time = Instant::now();
        wait_after(&mut activity, time, &[("a.lua", IN_PLACE)]);
        activity.end_batch();
        assert_eq!(wait_after(&mut activity, time + BURST_GAP / 2, &[("b.lua", IN_PLACE)]), BURST_QUIET);
        assert_eq!(wait_after(&mut activity, time + BURST_QUIET, &[("c.lua", IN_PLACE)]), BURST_QUIET);
        assert_eq!(wait_after(&mut activity, time + BURST_QUIET * 2, &[("b.lua", IN_PLACE)]), SAVE_QUIET);
    }
}
