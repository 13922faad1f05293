//! A stored JSON file with a format version, which no failure can leave half-written.

use super::{Home, write_atomically};
use crate::file::File;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::ErrorKind;
use std::path::Path;

const VERSION: u64 = 1;

#[derive(Serialize)]
struct Versioned<'a, T> {
    format: u64,
    #[serde(flatten)]
    body: &'a T,
}

enum Unusable {
    Damaged(String),
    /// It may be whole, so it must not be touched.
    Foreign(String),
}

fn parse<T: DeserializeOwned + Default>(path: &Path) -> Result<T, Unusable> {
    let shown = path.display().to_string();
    let bytes = match std::fs::read(path) {
        Ok(bytes) => bytes,
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(T::default()),
        Err(error) => return Err(Unusable::Foreign(format!("could not read {shown}: {error}"))),
    };
    // What we wrote may be larger than people's files are allowed to be; what they edited may have comments.
    let by_hand = || File::new(String::new(), bytes.as_slice().into()).json(&shown);
    let json = serde_json::from_slice(&bytes).or_else(|_| by_hand()).map_err(|e| Unusable::Damaged(e.to_string()))?;
    match json["format"].as_u64() {
        Some(VERSION) => serde_path_to_error::deserialize(json).map_err(|e| Unusable::Damaged(format!("{shown}: {e}"))),
        Some(newer) if newer > VERSION => Err(Unusable::Foreign(format!(
            "{shown} has format {newer}, from a newer Moonrail; it is left alone, and changes to it are not saved"
        ))),
        _ => Err(Unusable::Damaged(format!("{shown}: it has no \"format\""))),
    }
}

impl Home {
    fn read_or_set_aside<T: DeserializeOwned + Default>(
        &self,
        path: &Path,
        told: &mut Vec<String>,
    ) -> Result<T, String> {
        match parse(path) {
            Ok(document) => Ok(document),
            Err(Unusable::Foreign(cause)) => Err(cause),
            Err(Unusable::Damaged(cause)) if !self.writable => Err(format!("{cause}; the damaged file is ignored")),
            Err(Unusable::Damaged(cause)) => {
                let mut spares = (1..).map(|number| path.with_extension(format!("damaged-{number}")));
                let spare = spares.find(|spare| !spare.exists()).unwrap_or_default();
                std::fs::rename(path, &spare).map_err(|error| format!("{cause}; could not set it aside: {error}"))?;
                told.push(format!("{cause}; the damaged file was set aside as {}", spare.display()));
                Ok(T::default())
            }
        }
    }

    /// The default where the file is missing or unusable. What the player should know is added to `told`.
    pub(super) fn read<T: DeserializeOwned + Default>(&self, name: &str, told: &mut Vec<String>) -> T {
        self.read_or_set_aside(&self.path.join(name), told).map_err(|cause| told.push(cause)).unwrap_or_default()
    }

    /// Reads, changes and writes under a lock, so that two copies of Moonrail keep each other's changes.
    pub(super) fn update<T: DeserializeOwned + Default + Serialize>(
        &self,
        name: &str,
        told: &mut Vec<String>,
        change: impl FnOnce(&mut T),
    ) -> Result<(), String> {
        let path = self.path.join(name);
        let lock = std::fs::create_dir_all(&self.path).and_then(|()| std::fs::File::create(self.path.join(".lock")));
        let _held = lock
            .and_then(|file| file.lock().map(|()| file))
            .map_err(|error| format!("could not save {}: {error}", path.display()))?;
        let mut body = self.read_or_set_aside(&path, told)?;
        change(&mut body);
        let text = serde_json::to_string(&Versioned { format: VERSION, body: &body }).map_err(|e| e.to_string())?;
        write_atomically(&path, text.as_bytes())
    }
}
