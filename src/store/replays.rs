//! `replays/`: the last runs and the best ones.

use super::{Home, write_atomically};
use crate::history::recording::{Heading, Recording};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs::DirEntry;
use std::path::PathBuf;

const LAST_KEPT: usize = 20;
/// For each game, level and set of mods.
const BEST_KEPT: usize = 3;
/// Only files named like this are ever pruned, so a recording that the player puts here stays.
const AUTOMATIC: &str = "run-";

pub struct Listed {
    /// The file's name.
    pub id: String,
    pub heading: Heading,
    pub score: Option<f64>,
    pub best: bool,
}

impl Listed {
    fn read(entry: &DirEntry) -> Option<Self> {
        let id = entry.file_name().into_string().ok()?;
        if id.starts_with('.') {
            return None;
        }
        let file = std::fs::File::open(entry.path()).ok()?;
        let heading = Recording::read_heading(file).ok()?;
        let score = heading.summary.result["score"].as_f64();
        Some(Self { id, heading, score, best: false })
    }

    /// Text that sorts by the time at which it was made.
    fn time(&self) -> Option<String> {
        let (_kind, time) = self.id.split_once('-')?;
        Some(time.into())
    }
}

fn mark_best(replays: &mut [Listed]) {
    let score = |replay: &Listed| replay.score.unwrap_or(f64::MIN);
    replays.sort_by(|a, b| score(b).total_cmp(&score(a)).then_with(|| a.id.cmp(&b.id)));
    let mut counts = HashMap::new();
    for replay in replays.iter_mut().filter(|replay| replay.score.is_some() && !replay.heading.tainted) {
        let Heading { game, level, mods, .. } = &replay.heading;
        let count = counts.entry((game, level, mods)).or_insert(0);
        *count += 1;
        replay.best = *count <= BEST_KEPT;
    }
}

impl Home {
    pub fn replay_path(&self, id: &str) -> PathBuf {
        self.path.join("replays").join(id)
    }

    /// A name with the time after its first dash. One that the player asked for is never pruned.
    pub fn new_replay_id(game: &str, asked_for: bool) -> String {
        let kind = if asked_for { "saved-" } else { AUTOMATIC };
        format!("{kind}{}-{game}.replay", jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S-%3f"))
    }

    /// Newest first. A file that cannot be read is not listed, and never removed.
    pub fn replays(&self) -> Vec<Listed> {
        let entries = std::fs::read_dir(self.path.join("replays")).into_iter().flatten().flatten();
        let mut replays: Vec<Listed> = entries.filter_map(|entry| Listed::read(&entry)).collect();
        mark_best(&mut replays);
        replays.sort_by_cached_key(|replay| Reverse(replay.time()));
        replays
    }

    pub fn keep_replay(&self, id: &str, recording: &Recording) -> Result<(), String> {
        let bytes = recording.to_bytes().map_err(|error| error.to_string())?;
        write_atomically(&self.replay_path(id), &bytes)?;
        let automatic = self.replays().into_iter().filter(|replay| replay.id.starts_with(AUTOMATIC));
        for old in automatic.skip(LAST_KEPT).filter(|replay| !replay.best) {
            // Another copy of Moonrail may have been quicker.
            std::fs::remove_file(self.replay_path(&old.id)).ok();
        }
        Ok(())
    }
}
