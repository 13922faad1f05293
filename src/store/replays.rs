//! `replays/`: the last runs and the best ones.

use super::{Home, write_atomically};
use crate::history::recording::{Heading, Recording};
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
        let files = std::fs::read_dir(self.path.join("replays")).into_iter().flatten().flatten();
        let mut listed: Vec<Listed> = files
            .filter_map(|file| {
                let heading = Recording::read_heading(std::fs::File::open(file.path()).ok()?).ok()?;
                let score = heading.summary.result["score"].as_f64();
                Some(Listed { id: file.file_name().into_string().ok()?, heading, score, best: false })
            })
            .filter(|replay| !replay.id.starts_with('.'))
            .collect();
        let rank = |replay: &Listed| replay.score.unwrap_or(f64::MIN);
        listed.sort_by(|a, b| rank(b).total_cmp(&rank(a)).then_with(|| a.id.cmp(&b.id)));
        let mut places = std::collections::HashMap::new();
        for replay in listed.iter_mut().filter(|replay| replay.score.is_some() && !replay.heading.tainted) {
            let Heading { game, level, mods, .. } = replay.heading.clone();
            replay.best = *places.entry((game, level, mods)).and_modify(|place| *place += 1).or_insert(1) <= BEST_KEPT;
        }
        listed
            .sort_by_cached_key(|replay| std::cmp::Reverse(replay.id.split_once('-').map(|(_, time)| time.to_owned())));
        listed
    }

    pub fn keep_replay(&self, id: &str, recording: &Recording) -> Result<(), String> {
        write_atomically(&self.replay_path(id), &recording.to_bytes().map_err(|error| error.to_string())?)?;
        let automatic = self.replays().into_iter().filter(|replay| replay.id.starts_with(AUTOMATIC));
        for old in automatic.skip(LAST_KEPT).filter(|replay| !replay.best) {
            // Another copy of Moonrail may have been quicker.
            std::fs::remove_file(self.replay_path(&old.id)).ok();
        }
        Ok(())
    }
}
