//! A text file of a package, and what is made from it once.

use crate::fault::{Fault, SyntaxError};
use crate::json::Document;
use serde_json::Value as Json;
use std::any::Any;
use std::borrow::Cow;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, OnceLock};

const MAX_JSON: usize = 16 << 20;

#[derive(Debug)]
pub struct File {
    /// Its path in the package, in its true letter case.
    pub name: String,
    pub bytes: Arc<[u8]>,
    pub hash: u64,
    /// What the script host has made of it.
    parsed: OnceLock<Box<dyn Any + Send + Sync>>,
    /// Whether it is well-formed JSON. What it holds is parsed anew for each use, since a run keeps every version of a file.
    json_check: OnceLock<Result<(), SyntaxError>>,
}

impl File {
    pub fn new(name: String, bytes: Arc<[u8]>) -> Self {
        let hash = xxhash_rust::xxh3::xxh3_64(&bytes);
        Self { name, bytes, hash, parsed: OnceLock::new(), json_check: OnceLock::new() }
    }

    /// A JSON file outside any package. One past the limit is read only far enough to be refused.
    pub fn read(path: &Path) -> std::io::Result<Self> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MAX_JSON as u64 + 1).read_to_end(&mut bytes)?;
        Ok(Self::new(path.file_name().unwrap_or_default().to_string_lossy().into(), bytes.into()))
    }

    /// Calls `parse` only the first time.
    pub fn parsed<T: Any + Send + Sync>(&self, parse: impl FnOnce() -> T) -> &T {
        if !self.is_parsed() {
            // Not under the cell's lock, since the parser waits for threads that may be after this file too.
            self.parsed.set(Box::new(parse())).ok();
        }
        self.parsed.get().and_then(|parsed| parsed.downcast_ref()).expect("a file is parsed in one way")
    }

    pub fn is_parsed(&self) -> bool {
        self.parsed.get().is_some()
    }

    pub fn is_blank(&self) -> bool {
        self.text().is_ok_and(|text| text.trim().is_empty())
    }

    /// With line breaks as `\n`, which is all that the parsers count.
    pub fn text(&self) -> Result<Cow<'_, str>, SyntaxError> {
        let (encoding, mark) = encoding_rs::Encoding::for_bom(&self.bytes).unwrap_or((encoding_rs::UTF_8, 0));
        let bytes = &self.bytes[mark..];
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes).ok_or_else(|| {
            let valid = &bytes[..encoding_rs::Encoding::utf8_valid_up_to(bytes)];
            let line = valid.iter().filter(|byte| **byte == b'\n').count() as u32 + 1;
            SyntaxError::at(line, "this is not UTF-8 text (save the file as UTF-8)".into())
        })?;
        Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text })
    }

    fn parse_json(&self) -> Result<Document, SyntaxError> {
        if self.bytes.len() > MAX_JSON {
            return Err(SyntaxError::at(1, format!("past the limit of {} MB for a JSON file", MAX_JSON >> 20)));
        }
        Document::parse(&self.text()?)
    }

    fn fault(&self, path: &str, error: &SyntaxError) -> Fault {
        Fault::new(path, &error.message).at(error.line, &self.bytes)
    }

    /// `path` is for the fault, here and in the next two.
    pub fn check_json(&self, path: &str) -> Result<(), Fault> {
        let checked = self.json_check.get_or_init(|| self.parse_json().map(drop));
        checked.clone().map_err(|error| self.fault(path, &error))
    }

    pub fn document(&self, path: &str) -> Result<Document, Fault> {
        self.parse_json().map_err(|error| self.fault(path, &error))
    }

    pub fn json(&self, path: &str) -> Result<Json, Fault> {
        Ok(self.document(path)?.root().to_json())
    }

    /// A fault at the first line that has `key` in quotes, where one does.
    pub fn fault_at_key(&self, path: &str, key: &str, message: String) -> Fault {
        let (fault, quoted) = (Fault::new(path, message), format!("\"{key}\""));
        match self.text().unwrap_or_default().lines().position(|line| line.contains(&quoted)) {
            Some(index) => fault.at(index as u32 + 1, &self.bytes),
            None => fault,
        }
    }
}

pub fn read_json(path: &Path) -> Result<Json, Fault> {
    let file = File::read(path).map_err(|error| Fault::new(path.display(), error))?;
    file.json(&path.display().to_string())
}
