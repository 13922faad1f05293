//! Names the random stream of each file-level statement and field. Recordings rest on these names.

use super::{end, is_loop, start};
use crate::script::outline::Addition;
use full_moon::ast::{Expression, Stmt};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Streams {
    occurrences: FxHashMap<String, u32>,
    /// The statement and the table fields being read.
    path: Vec<String>,
    /// Of the statement being read.
    fields: Vec<Addition>,
    has_call: bool,
}

impl Streams {
    fn name_of_path(&mut self) -> u32 {
        let path = format!("@{}", self.path.join("."));
        let count = self.occurrences.entry(path.clone()).and_modify(|count| *count += 1).or_insert(1);
        let name = if *count == 1 { path } else { format!("{path}__{count}") };
        xxhash_rust::xxh3::xxh3_64(name.as_bytes()) as u32
    }

    /// A statement is named by its start up to its values, which edits to those leave alone.
    pub fn begin_statement(&mut self, text: &str, statement: &Stmt) -> Option<Addition> {
        let is_simple = matches!(statement, Stmt::LocalAssignment(_) | Stmt::Assignment(_) | Stmt::FunctionCall(_));
        if !is_simple && !is_loop(statement) {
            return None;
        }
        let before = start(statement);
        let head = text[before..].split(['=', '(', '{', '\n', '\r', '"', '\'']).next().unwrap_or_default();
        self.path = vec![head.split_whitespace().collect()];
        Some(Addition::Stream { before, name: self.name_of_path() })
    }

    /// A table of constants is left as it is, so that the compiler can build them in.
    pub fn end_statement(&mut self) -> Vec<Addition> {
        let fields = std::mem::take(&mut self.fields);
        if std::mem::take(&mut self.has_call) { fields } else { Vec::new() }
    }

    pub fn note_call(&mut self) {
        self.has_call = true;
    }

    pub fn begin_field(&mut self, name: &str, value: &Expression) {
        self.path.push(name.into());
        if matches!(value, Expression::FunctionCall(_) | Expression::BinaryOperator { .. }) {
            let name = self.name_of_path();
            self.fields.push(Addition::FieldStream { value: start(value)..end(value), name });
        }
    }

    pub fn end_field(&mut self) {
        self.path.pop();
    }
}
