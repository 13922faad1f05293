//! The thread on which the application runs, so that the window can answer while it is busy. The two threads take
//! turns: whichever has the `App` has all of it.

use crate::app::App;
use crate::waiting::{self, Task};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

/// A task that has lasted this long gets the window to itself.
const PATIENCE: Duration = Duration::from_millis(80);
const LOOK_EVERY: Duration = Duration::from_millis(15);
/// What a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// An application on its way from one thread to the other.
pub struct Parcel(Box<App>);

// SAFETY: an `App` is not `Send` for its `Rc`s and for the pointers into its Luau heaps. Every copy of those is inside
// it, since the window keeps only plain data from frame to frame, and none of it is tied to a thread.
#[allow(clippy::non_send_fields_in_send_ty)]
unsafe impl Send for Parcel {}

impl Parcel {
    pub fn new(app: Box<App>) -> Self {
        Self(app)
    }

    pub fn open(self) -> Box<App> {
        self.0
    }
}

pub struct Worker {
    jobs: Sender<Box<dyn FnOnce() + Send>>,
}

pub struct Job<T> {
    result: Receiver<T>,
}

impl Worker {
    pub fn start() -> Self {
        let (jobs, waiting_jobs) = channel::<Box<dyn FnOnce() + Send>>();
        let work = move || {
            for job in waiting_jobs {
                job();
            }
        };
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).expect("a thread can be started");
        Self { jobs }
    }

    pub fn begin<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        let (sender, result) = channel();
        self.jobs.send(Box::new(move || _ = sender.send(work()))).ok();
        Job { result }
    }
}

impl<T> Job<T> {
    /// Waits for the result, but not once the job is at a task that takes long.
    pub fn wait(&self) -> Result<T, Task> {
        loop {
            match self.result.recv_timeout(LOOK_EVERY) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Disconnected) => panic!("the application's thread has failed"),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Some(task) = waiting::current().filter(|task| task.since.elapsed() > PATIENCE) {
                return Err(task);
            }
        }
    }
}
