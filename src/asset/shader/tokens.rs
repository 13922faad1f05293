//! A shader's words and signs.

use super::ShaderError;

const MAX_TOKENS: usize = 8_000;
const MAX_NESTING: i32 = 32;

#[derive(Clone, Copy)]
pub struct Token<'a> {
    /// A run of letters and digits, or one sign.
    pub text: &'a str,
    pub line: u32,
    /// Whether a space or a comment comes before it.
    pub is_spaced: bool,
}

impl Token<'_> {
    pub fn error(&self, message: impl Into<String>) -> ShaderError {
        ShaderError { line: self.line, message: message.into() }
    }

    pub fn is_name(&self) -> bool {
        self.text.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '_')
    }
}

pub fn tokens(source: &str) -> Result<Vec<Token<'_>>, ShaderError> {
    let mut tokens = Vec::new();
    let mut rest = source.trim_start_matches('\u{feff}');
    let mut line = 1;
    let mut is_spaced = false;
    let mut nesting = 0;
    while let Some(first) = rest.chars().next() {
        let error = |message: String| ShaderError { line, message };
        let is_comment = rest.starts_with("//") || rest.starts_with("/*");
        let length = if rest.starts_with("//") {
            rest.find('\n').unwrap_or(rest.len())
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").ok_or_else(|| error("this comment has no end".into()))? + 4
        } else {
            let word = rest.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
            word.unwrap_or(rest.len()).max(first.len_utf8())
        };
        let (text, after) = rest.split_at(length);
        if is_comment || first.is_whitespace() {
            is_spaced = true;
        } else {
            nesting += i32::from("({".contains(first)) - i32::from(")}".contains(first));
            if nesting > MAX_NESTING || tokens.len() == MAX_TOKENS {
                return Err(error(format!(
                    "past the limit of {MAX_TOKENS} words and signs, or of {MAX_NESTING} open brackets"
                )));
            }
            tokens.push(Token { text, line, is_spaced });
            is_spaced = false;
        }
        line += text.matches('\n').count() as u32;
        rest = after;
    }
    Ok(tokens)
}
