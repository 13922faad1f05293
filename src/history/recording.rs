//! A run as a file. `docs/replays.md` describes the format.

use super::Summary;
use super::body::{Body, InstalledAssets};
use crate::content::Sources;
use crate::input::InputEvent;
use crate::state::{Listing, MAX_GHOST_BYTES, MAX_SEED, Rival, Setup};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::sync::Arc;

const MAGIC: &[u8; 8] = b"MOONRAIL";
const FORMAT: u32 = 2;
/// Goes up in each release in which the same run can end with another hash.
pub const SIMULATION: u32 = 2;
const MAX_UNPACKED: u64 = 512 << 20;

/// The Moonrail that made a recording.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recorder {
    pub simulation: u32,
    pub release: String,
}

impl Default for Recorder {
    fn default() -> Self {
        Self { simulation: SIMULATION, release: env!("CARGO_PKG_VERSION").into() }
    }
}

impl Recorder {
    /// Format 1 does not name it, and only one release wrote that format.
    fn of_format_1() -> Self {
        Self { simulation: 1, release: "0.1.0".into() }
    }

    /// Whether its hashes can be compared with ours.
    pub fn has_our_simulation(&self) -> bool {
        self.simulation == SIMULATION
    }
}

/// Recordings store the variant's place, so new ones go at the end.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Change {
    /// For the tick that follows. It is the last change before that tick.
    Input(Vec<InputEvent>),
    /// The first load, a reload, or a mod being set aside.
    Load {
        sources: usize,
        aside: Vec<String>,
    },
    Console {
        package: String,
        line: String,
    },
    /// JSON.
    Catalog(String),
    /// Changes nothing.
    Note(String),
    /// The attempt in progress sets no record.
    Forfeit,
    /// Saved values that changed in the player's folder, as JSON by shelf and key.
    Saved(String),
    /// With its id.
    RestartMod(String),
    /// A reload that changed only comments and layout, so that scripts got no `reload` event. A replay could not tell,
    /// since it lacks the assets and the files that were never read.
    Retouch {
        sources: usize,
        aside: Vec<String>,
    },
}

#[derive(Clone, Default)]
pub struct Recording {
    pub recorder: Recorder,
    pub setup: Arc<Setup>,
    pub sources: Vec<Arc<Sources>>,
    /// Each with the number of ticks that had passed.
    pub changes: Vec<(u64, Change)>,
    /// One for each tick.
    pub fingerprints: Vec<u8>,
    pub hashes: BTreeMap<u64, u64>,
    pub summary: Summary,
    pub tainted: bool,
    pub listing: Option<Listing>,
    pub ghost: Json,
}

/// What a list of recordings shows. It comes first in the file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Heading {
    #[serde(default = "Recorder::of_format_1")]
    pub recorder: Recorder,
    pub game: String,
    pub level: Option<String>,
    pub seed: u64,
    pub date: String,
    pub mods: Vec<String>,
    pub tainted: bool,
    pub summary: Summary,
    #[serde(default)]
    pub listing: Option<Listing>,
    #[serde(default)]
    pub ghost: Json,
}

impl Heading {
    /// The run as one to race. None of its scripts runs for that.
    pub fn rival(&self) -> Result<Rival, String> {
        if self.ghost.is_null() {
            return Err("this recording has no ghost to race (a game gives it one with game.set_ghost)".into());
        }
        if self.seed > MAX_SEED || self.ghost.to_string().len() > MAX_GHOST_BYTES {
            return Err(damaged("its seed or its ghost is too large"));
        }
        Ok(Rival {
            game: self.game.clone(),
            seed: self.seed,
            level: self.level.clone(),
            date: self.date.clone(),
            mods: self.mods.clone(),
            outcome: self.summary.outcome,
            result: self.summary.result.clone(),
            ghost: self.ghost.clone(),
        })
    }
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("the recording is damaged or cut short ({cause})")
}

fn read_u32(file: &mut impl Read) -> Result<u32, String> {
    let mut bytes = [0; 4];
    file.read_exact(&mut bytes).map_err(damaged)?;
    Ok(u32::from_le_bytes(bytes))
}

/// The heading, and a reader of the rest.
fn open(mut file: impl Read) -> Result<(Heading, impl Read), String> {
    let mut magic = [0; 8];
    if file.read_exact(&mut magic).is_err() || magic != *MAGIC {
        return Err("this is not a Moonrail recording, or it is cut short (`--record FILE` writes one)".into());
    }
    match read_u32(&mut file)? {
        1..=FORMAT => {}
        0 => return Err(damaged("format version 0")),
        newer => {
            return Err(format!("it has format version {newer}, from a newer Moonrail; this one reads up to {FORMAT}"));
        }
    }
    let mut unpacked = flate2::read::GzDecoder::new(file).take(MAX_UNPACKED);
    let length = read_u32(&mut unpacked)?;
    let mut text = Vec::new();
    unpacked.by_ref().take(length.into()).read_to_end(&mut text).map_err(damaged)?;
    let heading = serde_json::from_slice(&text).map_err(damaged)?;
    Ok((heading, unpacked))
}

impl Recording {
    pub fn truncate(&mut self, tick: u64, cursor: usize) {
        self.changes.truncate(cursor);
        self.fingerprints.truncate(tick as usize);
        self.hashes.split_off(&(tick + 1));
    }

    fn heading(&self) -> Heading {
        Heading {
            recorder: self.recorder.clone(),
            game: self.setup.game.clone(),
            level: self.setup.level.clone(),
            seed: self.setup.seed,
            date: self.setup.date.clone(),
            mods: self.setup.mods.clone(),
            tainted: self.tainted,
            summary: self.summary.clone(),
            listing: self.listing.clone(),
            ghost: self.ghost.clone(),
        }
    }

    pub fn to_bytes(&self) -> std::io::Result<Vec<u8>> {
        let heading = serde_json::to_vec(&self.heading())?;
        let body = postcard::to_stdvec(&Body::of(self)?).map_err(std::io::Error::other)?;
        let mut start = MAGIC.to_vec();
        start.extend(FORMAT.to_le_bytes());
        let mut packed = flate2::write::GzEncoder::new(start, flate2::Compression::default());
        packed.write_all(&(heading.len() as u32).to_le_bytes())?;
        packed.write_all(&heading)?;
        packed.write_all(&body)?;
        packed.finish()
    }

    pub fn read_heading(file: impl Read) -> Result<Heading, String> {
        open(file).map(|(heading, _)| heading)
    }

    /// `installed` gives the bytes of an asset by its name, for showing and playing it.
    pub fn read(file: impl Read, installed: &mut InstalledAssets) -> Result<Self, String> {
        let (heading, mut rest) = open(file)?;
        let mut bytes = Vec::new();
        rest.read_to_end(&mut bytes).map_err(damaged)?;
        let body: Body = postcard::from_bytes(&bytes).map_err(damaged)?;
        body.into_recording(heading, installed).map_err(damaged)
    }
}
