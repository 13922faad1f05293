//! A thread that interrupts a call that takes too long. Until then scripts pay nothing for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

const NAPS_PER_SECOND: u32 = 40;

#[derive(Default)]
struct Shared {
    /// Odd during a call.
    call: AtomicU64,
    overdue: AtomicU64,
    seconds: AtomicU32,
}

pub struct Watchdog {
    shared: Arc<Shared>,
    thread: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Watchdog {
    pub fn start(interrupt: impl Fn() + Send + 'static) -> Self {
        let shared = Arc::new(Shared::default());
        let (stop, stopped) = channel();
        let watched = shared.clone();
        // Counting naps instead of reading a clock means that a suspended machine blames no script.
        let thread = std::thread::spawn(move || {
            let (mut last, mut naps) = (0, 0);
            while stopped.recv_timeout(Duration::from_secs(1) / NAPS_PER_SECOND) == Err(RecvTimeoutError::Timeout) {
                let call = watched.call.load(Relaxed);
                naps = if call == last && call % 2 == 1 { naps + 1 } else { 0 };
                last = call;
                if naps >= NAPS_PER_SECOND * watched.seconds.load(Relaxed).max(1) {
                    watched.overdue.store(call, Relaxed);
                }
                // A long call also takes up machine code that has become ready.
                if naps > 0 {
                    interrupt();
                }
            }
        });
        Self { shared, thread: Some((stop, thread)) }
    }

    pub fn begin(&self, seconds: u32) {
        self.shared.seconds.store(seconds, Relaxed);
        self.shared.call.store(self.shared.call.load(Relaxed) | 1, Relaxed);
    }

    pub fn end(&self) {
        self.shared.call.store(self.shared.call.load(Relaxed) + 1, Relaxed);
    }

    pub fn is_overdue(&self) -> bool {
        self.shared.overdue.load(Relaxed) == self.shared.call.load(Relaxed)
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.thread.take() {
            drop(stop);
            thread.join().ok();
        }
    }
}
