//! The thread that writes the player's files, so that a slow disk costs no frame. What it cannot write, it keeps and
//! tries again. It also notices what another copy of Moonrail saves.

use super::Home;
use super::saves::{Write, Writes, apply, package_of};
use crate::content::Values;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

const LOOK_EVERY: Duration = Duration::from_millis(50);
/// For a game that saves in every tick, and so never leaves the thread idle.
const LOOK_AT_LEAST_EVERY: Duration = Duration::from_millis(500);
const RETRY_EVERY: Duration = Duration::from_secs(1);
/// Recordings take memory, so past this many failed tasks the oldest is given up.
const MOST_WAITING_TASKS: usize = 1_000;
const MOST_JOBS_AT_ONCE: usize = 100_000;

type Task = Box<dyn Fn(&Home, &mut Vec<String>) -> Result<(), String> + Send>;

enum Job {
    Write { shelf: String, key: String, write: Write },
    Task(Task),
    Watch { packages: Vec<String> },
    Flush { done: Sender<()> },
}

/// What the thread last reported.
#[derive(Default)]
struct Status {
    /// How many jobs it had been given by then.
    jobs: u64,
    /// The shelves of the watched packages, as they are on disk or will be once every write has worked.
    shelves: Arc<Values>,
    /// Why each of the things that are still unwritten failed.
    failures: BTreeSet<String>,
}

fn lock(status: &Mutex<Status>) -> MutexGuard<'_, Status> {
    status.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Worker {
    home: Home,
    status: Arc<Mutex<Status>>,
    messages: Sender<String>,
    jobs: u64,
    /// By package.
    writes: BTreeMap<String, Writes>,
    tasks: Vec<Task>,
    last_try: Instant,
    last_look: Instant,
    /// Each package with the stamp of its file when that was last read.
    watched: BTreeMap<String, Option<(SystemTime, u64)>>,
    /// Whether `Status::shelves` may be out of date, whatever the stamps say.
    is_stale: bool,
}

impl Worker {
    fn serve(&mut self, queue: &Receiver<Job>) {
        loop {
            match queue.recv_timeout(LOOK_EVERY) {
                Ok(first) => self.take_on([first].into_iter().chain(queue.try_iter().take(MOST_JOBS_AT_ONCE))),
                Err(RecvTimeoutError::Timeout) => {
                    if self.last_try.elapsed() > RETRY_EVERY {
                        self.try_all();
                    }
                    self.report_shelves();
                }
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn take_on(&mut self, jobs: impl Iterator<Item = Job>) {
        let mut waiting = Vec::new();
        for job in jobs {
            self.jobs += 1;
            match job {
                Job::Write { shelf, key, write } => {
                    let writes = self.writes.entry(package_of(&shelf).into()).or_default();
                    // Several writes to one key become one, from the base of the first.
                    writes.entry((shelf, key)).and_modify(|first| first.value = write.value.clone()).or_insert(write);
                    self.is_stale = true;
                }
                Job::Task(task) => self.tasks.push(task),
                Job::Watch { packages } => {
                    self.watched = packages.into_iter().map(|package| (package, None)).collect();
                    self.is_stale = true;
                }
                Job::Flush { done } => waiting.push(done),
            }
        }
        let is_failing = !lock(&self.status).failures.is_empty();
        if !is_failing || !waiting.is_empty() || self.last_try.elapsed() > RETRY_EVERY {
            self.try_all();
        }
        if !waiting.is_empty() || self.last_look.elapsed() > LOOK_AT_LEAST_EVERY {
            self.report_shelves();
        }
        for done in waiting {
            done.send(()).ok();
        }
    }

    fn try_all(&mut self) {
        let mut messages = Vec::new();
        let mut failures = BTreeSet::new();
        let mut has_failed = |result: Result<(), String>| {
            let Err(cause) = result else { return false };
            failures.insert(cause);
            true
        };
        self.writes.retain(|package, writes| has_failed(self.home.write_saved(package, writes, &mut messages)));
        self.tasks.retain(|task| has_failed(task(&self.home, &mut messages)));
        self.tasks.drain(..self.tasks.len().saturating_sub(MOST_WAITING_TASKS));
        self.last_try = Instant::now();

        let mut status = lock(&self.status);
        messages.extend(failures.difference(&status.failures).map(|cause| format!("{cause}; Moonrail keeps trying")));
        if failures.is_empty() && !status.failures.is_empty() {
            messages.push("what could not be saved earlier is saved now".into());
        }
        status.failures = failures;
        for message in messages {
            self.messages.send(message).ok();
        }
    }

    fn report_shelves(&mut self) {
        self.last_look = Instant::now();
        for (package, stamp) in &mut self.watched {
            let now = self.home.saved_stamp(package);
            if *stamp != now {
                *stamp = now;
                self.is_stale = true;
            }
        }
        let shelves = self.is_stale.then(|| self.read_shelves());
        self.is_stale = false;
        let mut status = lock(&self.status);
        status.jobs = self.jobs;
        if let Some(shelves) = shelves {
            status.shelves = Arc::new(shelves);
        }
    }

    fn read_shelves(&self) -> Values {
        let mut shelves = Values::new();
        for package in self.watched.keys() {
            shelves.extend(self.home.peek_at_saved(package));
            if let Some(unwritten) = self.writes.get(package) {
                apply(unwritten, &mut shelves);
            }
        }
        shelves
    }
}

/// Dropping it waits for what is queued, and says what is still unwritten.
pub struct Saver {
    queue: Sender<Job>,
    jobs: Cell<u64>,
    /// By shelf and key: the job of the last write, where [`Saver::shelves`] has yet to show that.
    unreported: RefCell<BTreeMap<(String, String), u64>>,
    status: Arc<Mutex<Status>>,
    messages: Receiver<String>,
}

impl Saver {
    pub fn new(home: Home) -> Self {
        let (queue, jobs) = channel();
        let (message_sender, messages) = channel();
        let status = Arc::<Mutex<Status>>::default();
        let mut worker = Worker {
            home,
            status: status.clone(),
            messages: message_sender,
            jobs: 0,
            writes: BTreeMap::new(),
            tasks: Vec::new(),
            last_try: Instant::now(),
            last_look: Instant::now(),
            watched: BTreeMap::new(),
            is_stale: false,
        };
        std::thread::spawn(move || worker.serve(&jobs));
        Self { queue, jobs: Cell::new(0), unreported: RefCell::default(), status, messages }
    }

    fn send(&self, job: Job) {
        self.jobs.update(|count| count + 1);
        self.queue.send(job).ok();
    }

    pub fn write(&self, shelf: String, key: String, write: Write) {
        self.send(Job::Write { shelf: shelf.clone(), key: key.clone(), write });
        self.unreported.borrow_mut().insert((shelf, key), self.jobs.get());
    }

    /// A task that fails is run again later.
    pub fn run(&self, task: impl Fn(&Home, &mut Vec<String>) -> Result<(), String> + Send + 'static) {
        self.send(Job::Task(Box::new(task)));
    }

    /// Chooses the packages whose saved data [`Saver::shelves`] gives.
    pub fn watch(&self, packages: Vec<String>) {
        self.send(Job::Watch { packages });
    }

    /// The watched packages' shelves, as the thread last saw them.
    pub fn shelves(&self) -> Arc<Values> {
        let status = lock(&self.status);
        self.unreported.borrow_mut().retain(|_, job| *job > status.jobs);
        status.shelves.clone()
    }

    /// Whether a key was written too late for the last [`Saver::shelves`] to show it.
    pub fn has_newer(&self, shelf: &str, key: &str) -> bool {
        self.unreported.borrow().contains_key(&(shelf.into(), key.into()))
    }

    /// Returns once all that is queued has been tried.
    pub fn flush(&self) {
        let (done, wait) = channel();
        self.send(Job::Flush { done });
        wait.recv().ok();
    }

    /// What the player should be told, since the last call.
    pub fn messages(&self) -> impl Iterator<Item = String> {
        self.messages.try_iter()
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        self.flush();
        for message in self.messages() {
            eprintln!("warning: {message}");
        }
        for cause in &lock(&self.status).failures {
            eprintln!("error: still unwritten at exit: {cause}");
        }
    }
}
