//! What is wrong with a script or a content file, and where.

use std::fmt;

const LINES_AROUND: u32 = 2;
const LONGEST_LINE: usize = 200;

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

#[derive(Clone, Debug, PartialEq)]
pub struct SourceLine {
    pub number: u32,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fault {
    /// Who answers for it.
    pub package: Option<String>,
    /// As a person would find it; empty when the message names it.
    pub file: String,
    pub line: Option<u32>,
    pub message: String,
    /// The lines around `line`.
    pub source: Box<[SourceLine]>,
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

    /// Adds an earlier fault that may have led to this one.
    pub fn after(self, cause: &Self) -> Self {
        Self { message: format!("{}\nThis may follow from an earlier error: {cause}", self.message), ..self }
    }

    pub fn at(self, line: u32, text: &[u8]) -> Self {
        let text = String::from_utf8_lossy(text);
        let mut source = Vec::new();
        for (number, text) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
            if line.abs_diff(number) <= LINES_AROUND {
                source.push(SourceLine { number, text: text.chars().take(LONGEST_LINE).collect() });
            }
        }
        Self { line: Some(line), source: source.into(), ..self }
    }

    /// With the source line and the stack, for a terminal.
    pub fn report(&self) -> String {
        let mut report = format!("error: {self}");
        if let Some(line) = self.source.iter().find(|line| Some(line.number) == self.line) {
            report += &format!("\n{:>5} | {}", line.number, line.text);
        }
        // A single frame would only repeat the file and the line.
        if self.stack.len() > 1 {
            for frame in &self.stack {
                report += &format!("\n      at {frame}");
            }
        }
        report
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
