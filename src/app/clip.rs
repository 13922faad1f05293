//! A stretch of a run that is to become a GIF. The window draws it, since only that has a renderer.

use super::App;
use crate::session::Stop;
use crate::time::TICKS_PER_SECOND;
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// The game stands still while a GIF is made. With this pause between two, the player can always get out.
const TICKS_BETWEEN_GIFS: u64 = TICKS_PER_SECOND as u64;

pub struct Clip {
    pub ticks: RangeInclusive<u64>,
    /// In pixels.
    pub width: u32,
    pub path: PathBuf,
}

impl Clip {
    pub const DEFAULT_WIDTH: u32 = 640;
}

impl App {
    pub(super) fn ask_for_gif(&mut self, ticks: RangeInclusive<u64>) -> Result<(), Stop> {
        let now = self.driver.ticks();
        if self.last_gif_at.is_some_and(|last| now < last + TICKS_BETWEEN_GIFS) {
            return Err(Stop::Usage("no GIF was saved: the last one was less than a second of play ago".into()));
        }
        self.last_gif_at = Some(now);
        let path = self.home.new_gif_path(self.session.game()).map_err(Stop::Usage)?;
        self.clip = Some(Clip { ticks, width: Clip::DEFAULT_WIDTH, path });
        Ok(())
    }
}
