//! A thread that interrupts whatever call is running, a hundred times a second. In between, scripts pay nothing for
//! their limits.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

const NAP: Duration = Duration::from_millis(10);

#[derive(Default)]
struct Shared {
    is_in_call: AtomicBool,
    has_woken: AtomicBool,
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
        let thread = std::thread::spawn(move || {
            while stopped.recv_timeout(NAP) == Err(RecvTimeoutError::Timeout) {
                watched.has_woken.store(true, Relaxed);
                if watched.is_in_call.load(Relaxed) {
                    interrupt();
                }
            }
        });
        Self { shared, thread: Some((stop, thread)) }
    }

    pub fn set_in_call(&self, is_in_call: bool) {
        self.shared.is_in_call.store(is_in_call, Relaxed);
    }

    /// Whether it has woken since this last returned true.
    pub fn take_wake(&self) -> bool {
        self.shared.has_woken.load(Relaxed) && self.shared.has_woken.swap(false, Relaxed)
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
