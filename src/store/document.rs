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
    let json = match serde_json::from_slice(&bytes) {
        Ok(json) => json,
        Err(_) => {
            let edited = File::new(String::new(), bytes.into());
            edited.json(&shown).map_err(|fault| Unusable::Damaged(fault.to_string()))?
        }
    };
    match json["format"].as_u64() {
        Some(VERSION) => {
            serde_path_to_error::deserialize(json).map_err(|error| Unusable::Damaged(format!("{shown}: {error}")))
        }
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
        warnings: &mut Vec<String>,
    ) -> Result<T, String> {
        match parse(path) {
            Ok(document) => Ok(document),
            Err(Unusable::Foreign(cause)) => Err(cause),
            Err(Unusable::Damaged(cause)) if !self.writable => Err(format!("{cause}; the damaged file is ignored")),
            Err(Unusable::Damaged(cause)) => {
                let mut spares = (1..).map(|number| path.with_extension(format!("damaged-{number}")));
                let spare = spares.find(|spare| !spare.exists()).unwrap_or_default();
                std::fs::rename(path, &spare).map_err(|error| format!("{cause}; could not set it aside: {error}"))?;
                warnings.push(format!("{cause}; the damaged file was set aside as {}", spare.display()));
                Ok(T::default())
            }
        }
    }

    /// The default where the file is missing or unusable. What the player should know is added to `warnings`.
    pub(super) fn read<T: DeserializeOwned + Default>(&self, name: &str, warnings: &mut Vec<String>) -> T {
        match self.read_or_set_aside(&self.path.join(name), warnings) {
            Ok(document) => document,
            Err(cause) => {
                warnings.push(cause);
                T::default()
            }
        }
    }

    /// Other copies of Moonrail wait until the returned file is dropped.
    fn lock(&self) -> std::io::Result<std::fs::File> {
        std::fs::create_dir_all(&self.path)?;
        let file = std::fs::File::options().create(true).write(true).truncate(false).open(self.path.join(".lock"))?;
        file.lock()?;
        Ok(file)
    }

    /// Reads, changes and writes under a lock, so that two copies of Moonrail keep each other's changes.
    pub(super) fn update<T: DeserializeOwned + Default + Serialize>(
        &self,
        name: &str,
        warnings: &mut Vec<String>,
        change: impl FnOnce(&mut T),
    ) -> Result<(), String> {
        let path = self.path.join(name);
        let _lock = self.lock().map_err(|error| format!("could not save {}: {error}", path.display()))?;
        let mut body = self.read_or_set_aside(&path, warnings)?;
        change(&mut body);
        let versioned = Versioned { format: VERSION, body: &body };
        let text = serde_json::to_string(&versioned).map_err(|error| error.to_string())?;
        write_atomically(&path, text.as_bytes())
    }
}
