//! Runs that are independent of each other, on all cores.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::mpsc::{Sender, channel};

/// Hands `report` each result in the order of `jobs`. These are plain threads, because a rayon worker that waits
/// for the compiler would take up another job, which could then wait for the very file that the first is compiling.
pub fn in_order<J: Send, R: Send>(
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(J) -> R + Sync,
    mut report: impl FnMut(R),
) {
    let thread_count = std::thread::available_parallelism().map_or(1, usize::from);
    let jobs = Mutex::new(jobs.enumerate());
    let next_job = || jobs.lock().ok()?.next();
    let serve = |sender: Sender<(usize, R)>| {
        while let Some((index, job)) = next_job() {
            if sender.send((index, work(job))).is_err() {
                break;
            }
        }
    };
    let (sender, results) = channel();
    std::thread::scope(|scope| {
        for sender in vec![sender; thread_count] {
            scope.spawn(|| serve(sender));
        }
        let mut waiting = BTreeMap::new();
        let mut next_index = 0;
        for (index, result) in results {
            waiting.insert(index, result);
            while let Some(result) = waiting.remove(&next_index) {
                report(result);
                next_index += 1;
            }
        }
    });
}
