//! Runs that are independent of each other, on all cores.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::mpsc::channel;

/// Hands `report` each result in the order of `jobs`. These are plain threads, because a rayon worker that waits
/// for the compiler would take up another job, which could then wait for the very file that the first is compiling.
pub fn in_order<J: Send, R: Send>(
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(J) -> R + Sync,
    mut report: impl FnMut(R),
) {
    let (jobs, (sender, results)) = (Mutex::new(jobs.enumerate()), channel());
    let next = || jobs.lock().ok()?.next();
    std::thread::scope(|scope| {
        for sender in vec![sender; std::thread::available_parallelism().map_or(1, usize::from)] {
            let (next, work) = (&next, &work);
            scope.spawn(move || {
                std::iter::from_fn(next).try_for_each(|(place, job)| sender.send((place, work(job))).ok())
            });
        }
        let (mut waiting, mut due) = (BTreeMap::new(), 0);
        for (place, result) in results {
            waiting.insert(place, result);
            while let Some(result) = waiting.remove(&due) {
                report(result);
                due += 1;
            }
        }
    });
}
