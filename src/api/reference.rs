//! `docs/api.md`, made from the stubs.

use super::stubs::{self, NOT_AT_FILE_LEVEL};
use std::collections::BTreeMap;

const INTRODUCTION: &str = r#"# Lua API

Moonrail makes this page from its bindings. [Modding](modding.md) shows how the parts fit together,
[formats](formats.md) gives the language, the files and the limits, and the [glossary](glossary.md) explains the terms.

- Every module here is a global, and needs no `require`. So are `data`, which has every package's data files as
  `data.PACKAGE.FILE`, and `settings`, which has the values of your package's settings.
- A `?` marks an argument that may be left out, or a result that may be nil. The tables that calls take and return are
  under [types](#types).
- Name an asset by its path in your package, such as `"assets/ship.glb"`, or as `"other:assets/ship.glb"` if it is in
  the package `other`.
- A call marked *Not at file level* is an error in code that runs as a file loads, because that code runs again on
  every reload. Make such a call in a handler, such as that of `start`.
"#;

/// One declaration of the stubs, with the comment above it.
#[derive(Clone, Copy)]
struct Block<'a>(&'a str);

impl<'a> Block<'a> {
    /// The lines of the comment that are not annotations.
    fn prose(self) -> impl Iterator<Item = &'a str> {
        let comment = self.0.lines().filter_map(|line| line.strip_prefix("---"));
        comment.filter(|line| !line.starts_with('@')).map(|line| line.strip_prefix(' ').unwrap_or(line))
    }

    fn paragraphs(self) -> String {
        self.prose().map(|line| format!("{line}\n")).collect()
    }

    /// What follows each `---@tag`.
    fn annotations(self, tag: &'static str) -> impl Iterator<Item = &'a str> {
        self.0.lines().filter_map(move |line| line.strip_prefix("---@")?.strip_prefix(tag)?.strip_prefix(' '))
    }

    fn code(self) -> &'a str {
        self.0.lines().last().unwrap_or_default()
    }

    fn module_name(self) -> Option<&'a str> {
        self.code().trim_start_matches("local ").strip_suffix(" = {}")
    }

    fn function_name(self) -> Option<&'a str> {
        let (name, _) = self.code().strip_prefix("function ")?.split_once('(')?;
        Some(name)
    }

    fn type_name(self) -> Option<&'a str> {
        let declaration = self.annotations("class").chain(self.annotations("alias")).next()?;
        declaration.split(' ').next()
    }
}

/// Splits a type from the words after it. A type has spaces only inside brackets or after a colon.
fn split_type(text: &str) -> (&str, &str) {
    let mut depth = 0;
    let mut previous = ' ';
    for (at, letter) in text.char_indices() {
        match letter {
            '(' | '<' | '{' => depth += 1,
            ')' | '>' | '}' => depth -= 1,
            ' ' if depth == 0 && previous != ':' => return (&text[..at], &text[at + 1..]),
            _ => {}
        }
        previous = letter;
    }
    (text, "")
}

/// Nothing, if the block has no fields.
fn field_table(block: Block) -> String {
    let mut rows = String::new();
    for field in block.annotations("field") {
        let (name, rest) = field.trim_start_matches("public ").split_once(' ').unwrap_or_default();
        let (kind, meaning) = split_type(rest);
        rows += &format!("| `{}` | `{}` | {meaning} |\n", name.trim_end_matches('?'), kind.replace('|', "\\|"));
    }
    if rows.is_empty() { rows } else { format!("\n| Field | Type | Meaning |\n|---|---|---|\n{rows}") }
}

fn function_entry(name: &str, block: Block) -> String {
    let parameters: Vec<String> = block.annotations("param").map(|text| text.replacen(' ', ": ", 1)).collect();
    let results: Vec<&str> = block.annotations("return").collect();
    let arrow = if results.is_empty() { "" } else { " → " };
    let mut entry = format!("- `{name}({}){arrow}{}`\\\n", parameters.join(", "), results.join(", "));
    for line in block.prose() {
        let emphasis = if line == NOT_AT_FILE_LEVEL { "*" } else { "" };
        entry += &format!("  {emphasis}{line}{emphasis}\n");
    }
    entry
}

pub fn markdown() -> String {
    let source = stubs::declarations() + stubs::vector_library();
    let mut links = Vec::new();
    let mut modules = String::new();
    let mut types = BTreeMap::new();
    for block in source.split("\n\n").map(Block) {
        if let Some(name) = block.module_name() {
            links.push(format!("[{name}](#{})", name.to_lowercase()));
            modules += &format!("\n## {name}\n\n{}{}\n", block.paragraphs(), field_table(block));
        } else if let Some(name) = block.function_name() {
            modules += &function_entry(name, block);
        } else if let Some(name) = block.type_name() {
            let section = format!("\n### {name}\n\n{}{}", block.paragraphs(), field_table(block));
            types.insert(name.to_lowercase(), section);
        }
    }
    let types: String = types.into_values().collect();
    format!("{INTRODUCTION}\n{} · [types](#types)\n{modules}\n## Types\n{types}", links.join(" · "))
}
