//! What a script's text says that it will ask for, found without running it.

use crate::file::File;

/// A call such as `events.on("tick", …)`.
pub struct Mention {
    pub line: u32,
    /// Its first argument, or None if that is worked out as the script runs.
    pub name: Option<String>,
}

/// The text in the quotes that `arguments` starts with, unless more is joined to it.
fn literal(arguments: &str) -> Option<String> {
    let quote = arguments.chars().next().filter(|letter| matches!(letter, '"' | '\''))?;
    let (name, rest) = arguments[1..].split_once(quote)?;
    (!rest.trim_start().starts_with("..")).then(|| name.into())
}

/// The places that name `function`, such as `rules.wrap`, apart from lines that are comments.
pub fn mentions(script: &File, function: &str) -> Vec<Mention> {
    let text = script.text().unwrap_or_default();
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut found = Vec::new();
    let mut line_start = 0;
    for (line, content) in (1..).zip(text.split_inclusive('\n')) {
        let code = content.split("--").next().unwrap_or_default();
        for (at, _) in code.match_indices(function) {
            let rest = &text[line_start + at + function.len()..];
            if !code[..at].ends_with(is_in_name) && !rest.starts_with(is_in_name) {
                let arguments = rest.trim_start().trim_start_matches('(').trim_start();
                found.push(Mention { line, name: literal(arguments) });
            }
        }
        line_start += content.len();
    }
    found
}
