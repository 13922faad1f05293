//! A text file of a package, and what is made from it once.

use crate::fault::Fault;
use serde_json::Value as Json;
use std::borrow::Cow;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, OnceLock};

const MAX_JSON: usize = 16 << 20;
const MAX_JSON_DEPTH: usize = 100;

#[derive(Clone, Debug)]
pub struct SyntaxError {
    pub line: u32,
    pub message: String,
}

impl SyntaxError {
    pub fn at(line: u32, message: String) -> Self {
        Self { line, message }
    }
}

#[derive(Debug)]
pub struct Bytecode {
    pub code: Vec<u8>,
    /// The globals that it may assign or pass around.
    pub touched: Vec<String>,
    /// Such code stays interpreted, since a reload cannot reach the locals of a suspended native function.
    pub yields: bool,
}

#[derive(Debug)]
pub struct File {
    /// Its path in the package, in its true letter case.
    pub name: String,
    pub bytes: Arc<[u8]>,
    pub hash: u64,
    pub bytecode: OnceLock<Result<Bytecode, SyntaxError>>,
    json: OnceLock<Result<Json, SyntaxError>>,
}

impl File {
    pub fn new(name: String, bytes: Arc<[u8]>) -> Self {
        let hash = xxhash_rust::xxh3::xxh3_64(&bytes);
        Self { name, bytes, hash, bytecode: OnceLock::new(), json: OnceLock::new() }
    }

    /// A JSON file outside any package. One past the limit is read only far enough to be refused.
    pub fn read(path: &Path) -> std::io::Result<Self> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MAX_JSON as u64 + 1).read_to_end(&mut bytes)?;
        Ok(Self::new(path.file_name().unwrap_or_default().to_string_lossy().into(), bytes.into()))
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

    /// `path` is for the fault.
    pub fn json(&self, path: &str) -> Result<&Json, Fault> {
        let parsed = self.json.get_or_init(|| {
            if self.bytes.len() > MAX_JSON {
                return Err(SyntaxError::at(1, format!("past the limit of {} MB for a JSON file", MAX_JSON >> 20)));
            }
            parse_json(&self.text()?)
        });
        parsed.as_ref().map_err(|error| Fault::new(path, &error.message).at(error.line, &self.bytes))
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

/// Whole numbers have no decimal point.
pub fn json_number(number: f64) -> Json {
    if number.fract() == 0.0 && number.abs() < 9e15 { (number as i64).into() } else { number.into() }
}

pub fn read_json(path: &Path) -> Result<Json, Fault> {
    let file = File::read(path).map_err(|error| Fault::new(path.display(), error))?;
    file.json(&path.display().to_string()).cloned()
}

fn parse_json(text: &str) -> Result<Json, SyntaxError> {
    let parsed = jsonc_parser::parse_to_ast(text, &Default::default(), &Default::default()).map_err(|error| {
        SyntaxError::at(error.line_display() as u32, format!("{} (column {})", error.kind(), error.column_display()))
    })?;
    let root = parsed.value.ok_or_else(|| SyntaxError::at(1, "the file is empty (expected JSON)".into()))?;
    convert(root, 0).map_err(|(at, message)| SyntaxError::at(text[..at].matches('\n').count() as u32 + 1, message))
}

/// Refuses what would otherwise be lost in silence. An error has the offset of its cause.
fn convert(value: jsonc_parser::ast::Value, depth: usize) -> Result<Json, (usize, String)> {
    use jsonc_parser::ast::Value;
    use jsonc_parser::common::Ranged;
    let at = value.start();
    if depth > MAX_JSON_DEPTH {
        return Err((at, format!("past the limit of {MAX_JSON_DEPTH} levels of nesting")));
    }
    match value {
        Value::Object(object) => {
            let mut fields = serde_json::Map::new();
            for property in object.properties {
                let (at, name) = (property.start(), property.name.into_string());
                if fields.insert(name.clone(), convert(property.value, depth + 1)?).is_some() {
                    return Err((at, format!("the key {name:?} is there twice (remove one)")));
                }
            }
            Ok(fields.into())
        }
        Value::Array(array) => array.elements.into_iter().map(|item| convert(item, depth + 1)).collect(),
        Value::NumberLit(ref number) => {
            let text = number.value;
            // As in Lua, 1.0 is the whole number 1.
            let number = Json::from(value).as_f64().ok_or((at, format!("{text} is not a finite number")))?;
            Ok(json_number(number))
        }
        other => Ok(other.into()),
    }
}
