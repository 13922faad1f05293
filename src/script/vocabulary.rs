//! The names that some scripts use.

use super::reload::words;
use crate::file::File;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Vocabulary {
    pub words: BTreeSet<String>,
    /// As in `table.field = …` and `table.field += …`.
    pub assigned_fields: BTreeSet<String>,
}

impl Vocabulary {
    pub fn of<'a>(files: impl Iterator<Item = &'a File>) -> Self {
        let mut vocabulary = Self::default();
        for text in files.flat_map(File::text) {
            let words: Vec<&str> = words(&text).collect();
            for window in words.windows(4) {
                match *window {
                    [".", _, "=", "="] => {}
                    [".", field, "=", _] | [".", field, "+" | "-" | "*" | "/" | "%" | "^", "="] => {
                        vocabulary.assigned_fields.insert(field.into());
                    }
                    _ => {}
                }
            }
            let distinct: BTreeSet<&str> = words.into_iter().collect();
            vocabulary.words.extend(distinct.into_iter().map(String::from));
        }
        vocabulary
    }
}
