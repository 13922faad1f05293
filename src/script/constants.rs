//! Hides tables of constants from the parser that outlines a script. They hold nothing that an outline needs, and its
//! tree takes 250 times the memory of their text.

use full_moon::LuaVersion;
use full_moon::tokenizer::{Lexer, LexerResult, Symbol, TokenType};
use std::borrow::Cow;
use std::ops::Range;

/// In a shorter text, looking for them costs more than it saves.
const LONG_TEXT: usize = 64 << 10;

fn symbol_of(token: &TokenType) -> Option<Symbol> {
    if let TokenType::Symbol { symbol } = token { Some(*symbol) } else { None }
}

/// Whether a token other than a brace can be part of a table of constants.
fn is_constant(previous: Option<Symbol>, token: &TokenType, next: Option<Symbol>) -> bool {
    use Symbol::*;
    match token {
        TokenType::Number { .. } | TokenType::StringLiteral { .. } => true,
        TokenType::Identifier { .. } => next == Some(Equal),
        TokenType::Symbol { symbol: Minus } => matches!(previous, Some(Equal | Comma | LeftBrace | LeftBracket)),
        TokenType::Symbol { symbol } => {
            matches!(symbol, Equal | Comma | Semicolon | LeftBracket | RightBracket | True | False | Nil)
        }
        _ => false,
    }
}

/// What lies between the braces of the outermost ones.
fn insides(text: &str) -> Vec<Range<usize>> {
    let mut lexer = Lexer::new(text, LuaVersion::luau());
    let mut tokens = std::iter::from_fn(|| match lexer.consume()? {
        LexerResult::Ok(token) => Some(token),
        _ => None,
    })
    .peekable();
    let mut found: Vec<Range<usize>> = Vec::new();
    // The starts of the open tables that have held only constants so far.
    let mut open = Vec::new();
    let mut previous = None;
    while let Some(token) = tokens.next() {
        let offset = token.token().start_position().bytes();
        let symbol = symbol_of(token.token_type());
        let next = tokens.peek().and_then(|next| symbol_of(next.token_type()));
        match symbol {
            Some(Symbol::LeftBrace) => open.push(offset + 1),
            Some(Symbol::RightBrace) => {
                if let Some(start) = open.pop() {
                    found.truncate(found.partition_point(|inner| inner.start < start));
                    found.push(start..offset);
                }
            }
            _ if is_constant(previous, token.token_type(), next) => {}
            _ => open.clear(),
        }
        previous = symbol;
    }
    found
}

/// The text with those tables emptied. Everything else keeps its offset and its line.
pub fn without_constant_tables(text: &str) -> Cow<'_, str> {
    if text.len() < LONG_TEXT {
        return text.into();
    }
    let mut bytes = text.as_bytes().to_vec();
    for inside in insides(text) {
        for byte in bytes[inside].iter_mut().filter(|byte| **byte != b'\n') {
            *byte = b' ';
        }
    }
    String::from_utf8(bytes).expect("whole characters were replaced").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_tables_of_constants_are_found() {
        let text = r#"a = { x = -1, { "é}" } } b = { f(), { 2 }, y } c = { 1 - 2 } -- { 3 }"#;
        let found: Vec<&str> = insides(text).into_iter().map(|inside| &text[inside]).collect();
        assert_eq!(found, [r#" x = -1, { "é}" } "#, " 2 "]);
    }
}
