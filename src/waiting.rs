//! Work that a person may have to wait for, such as a long `start`. Whoever does it says what it is. A window shows
//! that from another thread, and can ask for it to be given up.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

#[derive(Clone)]
pub struct Task {
    /// The title of the game.
    pub game: String,
    pub heading: String,
    /// The package whose script was last seen running.
    pub package: Option<String>,
    pub since: Instant,
}

static TASK: Mutex<Option<Task>> = Mutex::new(None);
static IS_CANCELLED: AtomicBool = AtomicBool::new(false);

fn task() -> MutexGuard<'static, Option<Task>> {
    TASK.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The task ends when this is dropped.
#[must_use]
pub struct Announced {
    is_outermost: bool,
}

impl Drop for Announced {
    fn drop(&mut self) {
        if self.is_outermost {
            *task() = None;
        }
    }
}

/// A task that begins inside another counts as part of that one.
pub fn announce(game: &str, heading: String) -> Announced {
    let mut task = task();
    let is_outermost = task.is_none();
    if is_outermost {
        *task = Some(Task { game: game.into(), heading, package: None, since: Instant::now() });
    }
    Announced { is_outermost }
}

pub fn note_package(id: &str) {
    if let Some(task) = &mut *task() {
        task.package = Some(id.into());
    }
}

pub fn current() -> Option<Task> {
    task().clone()
}

/// While this is set, long work fails as soon as it can, and nobody is blamed. A tick is never cut short.
pub fn set_cancelled(is_cancelled: bool) {
    IS_CANCELLED.store(is_cancelled, Ordering::Relaxed);
}

pub fn is_cancelled() -> bool {
    IS_CANCELLED.load(Ordering::Relaxed)
}
