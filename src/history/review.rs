//! Going through earlier ticks again only to look at them. Unlike a rewind, it leaves no trace on the run.

use super::Run;
use super::step::TIME_LIMIT;
use crate::sim::Snapshot;

/// Where a run stood when a review began.
#[must_use]
pub struct Bookmark {
    snapshot: Snapshot,
    cursor: usize,
}

impl Run {
    /// Goes back to `tick` or earlier. From there, call nothing but `follow` until `end_review`.
    pub fn begin_review(&mut self, tick: u64) -> Bookmark {
        let bookmark = Bookmark { snapshot: self.sim.snapshot(None), cursor: self.cursor };
        if tick < self.ticks() {
            self.restore(tick, self.cursor);
        }
        bookmark
    }

    pub fn end_review(&mut self, bookmark: Bookmark) {
        self.sim.restore(&bookmark.snapshot);
        self.cursor = bookmark.cursor;
        self.sim.set_time_limit(TIME_LIMIT);
    }
}
