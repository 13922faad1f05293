//! `saves/PACKAGE.json`, and the thread that writes the player's files so that a slow disk costs no frame.

use super::Home;
use crate::content::Values;
use crate::state::shelf;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use std::collections::BTreeMap;
use std::sync::mpsc::{Receiver, Sender, channel};

#[derive(Default, Serialize, Deserialize)]
struct Saves {
    shelves: Values,
}

fn file(package: &str) -> String {
    format!("saves/{package}.json")
}

impl Home {
    /// A package's data, and its records with these mods.
    pub fn saved(&self, package: &str, mods: &Vec<String>, told: &mut Vec<String>) -> Values {
        let mut shelves = self.read::<Saves>(&file(package), told).shelves;
        shelves.retain(|name, _| [None, Some(mods)].iter().any(|mods| *name == shelf(package, *mods)));
        shelves
    }
}

type Task = Box<dyn FnOnce(&Home, &mut Vec<String>) -> Result<(), String> + Send>;

enum Job {
    Value { shelf: String, key: String, value: Json },
    Task(Task),
}

/// Dropping it waits for what is queued.
pub struct Saver {
    jobs: Sender<Job>,
    messages: Receiver<String>,
}

fn work(home: &Home, jobs: impl Iterator<Item = Job>, tell: &Sender<String>) {
    let (mut values, mut tasks) = (BTreeMap::<String, BTreeMap<_, _>>::new(), Vec::<Task>::new());
    for job in jobs {
        match job {
            Job::Value { shelf, key, value } => {
                let package = shelf.split('/').next().unwrap_or_default().into();
                values.entry(package).or_default().insert((shelf, key), value);
            }
            Job::Task(task) => tasks.push(task),
        }
    }
    let saves = values.into_iter().map(|(package, values)| -> Task {
        Box::new(move |home, told| {
            home.update(&file(&package), told, |saves: &mut Saves| {
                for ((shelf, key), value) in values {
                    let shelf = saves.shelves.entry(shelf).or_default();
                    if value.is_null() {
                        shelf.remove(&key)
                    } else {
                        shelf.insert(key, value)
                    };
                }
            })
        })
    });
    for task in saves.chain(tasks) {
        let mut told = Vec::new();
        let problem = task(home, &mut told).err();
        told.into_iter().chain(problem).for_each(|message| _ = tell.send(message));
    }
}

impl Saver {
    pub fn new(home: Home) -> Self {
        let ((jobs, queue), (tell, messages)) = (channel(), channel());
        std::thread::spawn(move || {
            while let Ok(first) = queue.recv() {
                work(&home, [first].into_iter().chain(queue.try_iter().take(100_000)), &tell);
            }
        });
        Self { jobs, messages }
    }

    /// Null removes the key.
    pub fn set(&self, shelf: String, key: String, value: Json) {
        self.jobs.send(Job::Value { shelf, key, value }).ok();
    }

    pub fn run(&self, task: impl FnOnce(&Home, &mut Vec<String>) -> Result<(), String> + Send + 'static) {
        self.jobs.send(Job::Task(Box::new(task))).ok();
    }

    /// Returns once all that is queued has been written.
    pub fn flush(&self) {
        let (done, wait) = channel();
        self.run(move |_, _| done.send(()).map_err(|error| error.to_string()));
        wait.recv().ok();
    }

    /// What went wrong since the last call.
    pub fn messages(&self) -> impl Iterator<Item = String> {
        self.messages.try_iter()
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        self.flush();
        self.messages().for_each(|message| eprintln!("warning: {message}"));
    }
}
