//! `gifs/`

use super::Home;
use std::path::PathBuf;

/// Scripts ask for GIFs, so they must not be able to fill the disk. Nor may they push out the ones that are there.
const MAX_BYTES: u64 = 500 << 20;

impl Home {
    /// A name for a new GIF, unless the folder is full.
    pub fn new_gif_path(&self, game: &str) -> Result<PathBuf, String> {
        let folder = self.path.join("gifs");
        let entries = std::fs::read_dir(&folder).into_iter().flatten().flatten();
        let bytes: u64 = entries.filter_map(|entry| entry.metadata().ok()).map(|metadata| metadata.len()).sum();
        if bytes >= MAX_BYTES {
            let limit = MAX_BYTES >> 20;
            return Err(format!("no GIF was saved: {} has {limit} MB of them (move some away)", folder.display()));
        }
        Ok(folder.join(format!("{game}-{}.gif", jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S-%3f"))))
    }
}
