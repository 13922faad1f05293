//! What is wrong with a script or a content file, and where.

use std::fmt;

const LINES_AROUND: u32 = 2;

/// What is wrong at a line of a text whose file is not known yet.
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

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fault {
    /// Who answers for it.
    pub package: Option<String>,
    /// As a person would find it; empty when the message names it.
    pub file: String,
    pub line: Option<u32>,
    pub message: String,
    /// The lines around `line`, with their numbers.
    pub source: Box<[(u32, String)]>,
    /// Innermost first.
    pub stack: Box<[String]>,
}

impl Fault {
    pub fn new(file: impl fmt::Display, message: impl fmt::Display) -> Self {
        Self { file: file.to_string(), message: message.to_string(), ..Self::default() }
    }

    pub fn of(self, package: &str) -> Self {
        Self { package: Some(package.into()), ..self }
    }

    pub fn at(self, line: u32, text: &[u8]) -> Self {
        let text = String::from_utf8_lossy(text);
        let numbered = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        let around = numbered.filter(|(number, _): &(u32, _)| number.abs_diff(line) <= LINES_AROUND);
        let source = around.map(|(number, text)| (number, text.chars().take(200).collect())).collect();
        Self { line: Some(line), source, ..self }
    }

    /// With the source line and the stack, for a terminal.
    pub fn report(&self) -> String {
        let quoted = self.source.iter().filter(|(number, _)| Some(*number) == self.line);
        let quoted = quoted.map(|(number, text)| format!("\n{number:>5} | {text}"));
        let stack = self.stack.iter().filter(|_| self.stack.len() > 1).map(|frame| format!("\n      at {frame}"));
        std::iter::once(format!("error: {self}")).chain(quoted).chain(stack).collect()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (self.file.as_str(), self.line) {
            ("", _) => write!(out, "{}", self.message),
            (file, None) => write!(out, "{file}: {}", self.message),
            (file, Some(line)) => write!(out, "{file}:{line}: {}", self.message),
        }
    }
}
