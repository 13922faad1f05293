//! A standalone game: a Moonrail executable followed by a zip, which has a folder for each package.

use super::{Package, Source};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// The zip's comment is this, and then the packages' ids.
const MARK: &str = "moonrail standalone ";
/// A zip ends with this record, and then its comment.
const END_SIGNATURE: &[u8] = b"PK\x05\x06";
const END_BYTES: usize = 22;
/// Code signing adds some kilobytes after the zip.
const SEARCHED_BYTES: u64 = 1 << 20;

static THIS: LazyLock<Option<Standalone>> = LazyLock::new(|| Standalone::read(&std::env::current_exe().ok()?));

pub struct Standalone {
    executable: PathBuf,
    /// The game, and then the packages that it needs.
    pub ids: Vec<String>,
    /// Where the zip begins and ends in the file.
    pub start: u64,
    pub end: u64,
}

/// The little-endian number in some bytes.
fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte))
}

impl Standalone {
    /// The running executable, if a game is packed into it.
    pub fn this() -> Option<&'static Self> {
        THIS.as_ref()
    }

    pub fn comment(ids: &[&str]) -> String {
        format!("{MARK}{}", ids.join(" "))
    }

    pub fn read(executable: &Path) -> Option<Self> {
        let mut file = std::fs::File::open(executable).ok()?;
        let tail_start = file.metadata().ok()?.len().saturating_sub(SEARCHED_BYTES);
        file.seek(SeekFrom::Start(tail_start)).ok()?;
        let mut tail = Vec::new();
        file.read_to_end(&mut tail).ok()?;
        memchr::memmem::rfind_iter(&tail, MARK).find_map(|comment_at| {
            let end_at = comment_at.checked_sub(END_BYTES)?;
            let end = Some(&tail[end_at..comment_at]).filter(|end| end.starts_with(END_SIGNATURE))?;
            let directory_bytes = number(&end[12..16]);
            let bytes_before_directory = number(&end[16..20]);
            let comment_bytes = number(&end[20..]) as usize;
            let ids = std::str::from_utf8(tail[comment_at..].get(MARK.len()..comment_bytes)?).ok()?;
            Some(Self {
                executable: executable.into(),
                ids: ids.split(' ').map(String::from).collect(),
                start: (tail_start + end_at as u64).checked_sub(directory_bytes + bytes_before_directory)?,
                end: tail_start + (comment_at + comment_bytes) as u64,
            })
        })
    }

    pub fn game(&self) -> &str {
        &self.ids[0]
    }

    pub fn source_of(&self, id: &str) -> Source {
        Source::Zip { path: self.executable.clone(), folder: Some(id.into()) }
    }

    /// The game's.
    pub fn package(&self) -> Option<Package> {
        Package::read(&self.source_of(self.game()), None).ok()
    }
}
