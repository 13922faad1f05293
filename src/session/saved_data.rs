//! Keeps a run's saved data and the player's folder in step, through rewinds and beside other copies of Moonrail.

use super::Session;
use crate::content::{Sources, Values};
use crate::effects::{Effects, Request};
use crate::state::Setup;
use crate::store::{Write, write_atomically};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Default)]
pub struct Ledger {
    /// Those that the run uses.
    shelves: BTreeSet<String>,
    /// For each value other than a record that the run has set, by shelf and key: the last tick that did.
    written_at: BTreeMap<(String, String), u64>,
    /// The earliest tick that the run has gone back to since it was last at its end.
    rewound_to: Option<u64>,
    /// The levels that the game has saved or deleted and that have yet to be reloaded, by their paths in the folder.
    changed_levels: BTreeSet<PathBuf>,
    /// What the folder held when the run last took it in.
    taken_in: Option<Arc<Values>>,
}

impl Ledger {
    /// For a run whose saves are not carried out, so that the folder follows them if it is kept.
    pub fn note_writes(&mut self, effects: &Effects) {
        for request in &effects.requests {
            if let Request::Save { shelf, key, record: false, .. } = request {
                let tick = self.written_at.entry((shelf.clone(), key.clone())).or_default();
                *tick = effects.tick.max(*tick);
            }
        }
    }

    pub fn note_rewind(&mut self, tick: u64) {
        self.rewound_to = Some(self.rewound_to.map_or(tick, |earlier| earlier.min(tick)));
    }
}

impl Ledger {
    /// Whether the game itself made a file's change. It says so once for each.
    pub(super) fn take_own_change(&mut self, path: &str) -> bool {
        self.changed_levels.extract_if(.., |level| Path::new(path).ends_with(level)).count() > 0
    }
}

fn level_path(game: &str, id: &str) -> PathBuf {
    Path::new("levels").join(game).join(format!("{id}.json"))
}

impl Session {
    /// Call before a run starts. Its saved data gets what could not be written yet.
    pub(super) fn open_ledger(&mut self, setup: &mut Setup, sources: &Sources) {
        self.ledger = Ledger::default();
        let Some(saver) = &self.options.saver else { return };
        let packages: Vec<String> = sources.packages.iter().map(|package| package.id().into()).collect();
        for package in &packages {
            self.ledger.shelves.insert(setup.shelf(package, false));
            self.ledger.shelves.insert(setup.shelf(package, true));
        }
        saver.watch(packages);
        saver.flush();
        for (shelf, values) in self.ledger.taken_in.insert(saver.shelves()).iter() {
            if self.ledger.shelves.contains(shelf) {
                setup.saved.insert(shelf.clone(), values.clone());
            }
        }
    }

    /// Takes the requests to save out of `effects`, and carries them out.
    pub(super) fn save(&mut self, effects: &mut Effects) {
        let is_saving = |request: &mut Request| {
            matches!(request, Request::Save { .. } | Request::SaveLevel { .. } | Request::DeleteLevel { .. })
        };
        for request in effects.requests.extract_if(.., is_saving) {
            let Some(saver) = &self.options.saver else { continue };
            match request {
                Request::Save { shelf, record, key, value, previous } => {
                    if !record {
                        self.ledger.written_at.insert((shelf.clone(), key.clone()), effects.tick);
                    }
                    saver.write(shelf, key, Write { value, base: record.then_some(previous) });
                }
                Request::SaveLevel { id, level } => {
                    let name = level_path(self.game(), &id);
                    self.ledger.changed_levels.insert(name.clone());
                    let text = format!("{level:#}\n");
                    saver.run(move |home, _| write_atomically(&home.path.join(&name), text.as_bytes()));
                }
                Request::DeleteLevel { id } => {
                    let game = self.game().to_owned();
                    self.ledger.changed_levels.insert(level_path(&game, &id));
                    saver.run(move |home, _| home.delete_level(&game, &id));
                }
                _ => {}
            }
        }
    }

    /// Once a rewound run is at its end again, the folder follows the history that was kept. Merely looking at the past
    /// changes nothing, and a record that was fairly set is never taken back.
    pub(super) fn save_kept_history(&mut self) {
        if self.is_in_the_past() {
            return;
        }
        let Some(rewound_to) = self.ledger.rewound_to.take() else { return };
        let (Some(run), Some(saver)) = (&self.run, &self.options.saver) else { return };
        let saved = &run.state().simulation.saved;
        for ((shelf, key), _) in self.ledger.written_at.iter().filter(|(_, tick)| **tick >= rewound_to) {
            let value = saved.get(shelf, key).cloned().unwrap_or_default();
            saver.write(shelf.clone(), key.clone(), Write { value, base: None });
        }
        self.ledger.taken_in = None;
    }

    /// Before a new tick: gives the run what another copy has saved, and the records that a rewind took from it.
    pub(super) fn take_in_saved_data(&mut self) {
        let (Some(run), Some(saver)) = (&mut self.run, &self.options.saver) else { return };
        let on_disk = saver.shelves();
        if self.ledger.taken_in.as_ref().is_some_and(|known| Arc::ptr_eq(known, &on_disk)) {
            return;
        }
        let saved = &run.state().simulation.saved;
        let mut changed = Values::new();
        for (shelf, values) in on_disk.iter().filter(|(shelf, _)| self.ledger.shelves.contains(*shelf)) {
            for (key, value) in values {
                if saved.get(shelf, key) != Some(value) && !saver.has_newer(shelf, key) {
                    changed.entry(shelf.clone()).or_default().insert(key.clone(), value.clone());
                }
            }
        }
        self.ledger.taken_in = Some(on_disk);
        if !changed.is_empty() {
            run.take_in_saved(&changed);
        }
    }
}
