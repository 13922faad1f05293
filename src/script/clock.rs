//! The processor time that scripts are charged. Other programs, and a suspended machine, add nothing to it.

use cpu_time::ThreadTime;
use std::cell::Cell;
use std::time::Duration;

thread_local!(static DELEGATED: Cell<Duration> = const { Cell::new(Duration::ZERO) });

/// What this thread has used, with the work that it gave to `delegate`.
pub fn now() -> Duration {
    ThreadTime::now().as_duration() + DELEGATED.get()
}

/// Waits for `work` on a thread of `pool`, and counts its time as this thread's.
pub fn delegate<T: Send>(pool: &rayon::ThreadPool, work: impl FnOnce() -> T + Send) -> T {
    let (result, time) = pool.install(|| {
        let began = ThreadTime::now();
        let result = work();
        (result, began.elapsed())
    });
    DELEGATED.set(DELEGATED.get() + time);
    result
}
