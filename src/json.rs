//! JSON as people write it: with comments, spare commas and missing ones.

use crate::fault::SyntaxError;
use jsonc_parser::errors::ParseError;
use jsonc_parser::tokens::Token;
use rustc_hash::FxHashSet;
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Value as Json;
use std::fmt;
use xxhash_rust::xxh3::xxh3_128;

const MAX_DEPTH: usize = 100;

/// Whole numbers have no decimal point. As in Lua, 1.0 is the whole number 1.
pub fn json_number(number: f64) -> Json {
    if number.fract() == 0.0 && number.abs() < 9e15 { (number as i64).into() } else { number.into() }
}

#[derive(Clone, Copy, PartialEq)]
enum Node {
    Null,
    Boolean(bool),
    Number(f64),
    /// A range of `Document::text`.
    Text {
        start: u32,
        end: u32,
    },
    /// Its items follow it, up to the node at `end`.
    List {
        count: u32,
        end: u32,
    },
    /// Its names and values follow it in turns.
    Object {
        count: u32,
        end: u32,
    },
}

/// A parsed file, in one flat list. A tree of `serde_json` values takes five to ten times the memory.
#[derive(Default, PartialEq)]
pub struct Document {
    nodes: Vec<Node>,
    text: String,
}

/// A value in a document.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    document: &'a Document,
    place: usize,
}

pub enum Shape<'a> {
    Null,
    Boolean(bool),
    Number(f64),
    Text(&'a str),
    /// With how many items it has.
    List(usize),
    Object,
}

impl Document {
    pub fn parse(text: &str) -> Result<Self, SyntaxError> {
        check_tokens(text)?;
        jsonc_parser::parse_to_serde_value(text, &Default::default()).map_err(syntax_error)
    }

    pub fn root(&self) -> Value<'_> {
        Value { document: self, place: 0 }
    }
}

impl<'a> Value<'a> {
    pub fn shape(self) -> Shape<'a> {
        match self.document.nodes[self.place] {
            Node::Null => Shape::Null,
            Node::Boolean(value) => Shape::Boolean(value),
            Node::Number(value) => Shape::Number(value),
            Node::Text { start, end } => Shape::Text(&self.document.text[start as usize..end as usize]),
            Node::List { count, .. } => Shape::List(count as usize),
            Node::Object { .. } => Shape::Object,
        }
    }

    /// The place after all that it holds.
    fn end(self) -> usize {
        match self.document.nodes[self.place] {
            Node::List { end, .. } | Node::Object { end, .. } => end as usize,
            _ => self.place + 1,
        }
    }

    /// Of a list.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let at = move |place| (place < self.end()).then_some(Self { place, ..self });
        std::iter::successors(at(self.place + 1), move |item| at(item.end()))
    }

    /// Of an object, in the file's order.
    pub fn fields(self) -> Vec<(&'a str, Self)> {
        let Node::Object { count, .. } = self.document.nodes[self.place] else { return Vec::new() };
        let mut fields = Vec::with_capacity(count as usize);
        let mut parts = self.items();
        while let (Some(Shape::Text(name)), Some(value)) = (parts.next().map(Self::shape), parts.next()) {
            fields.push((name, value));
        }
        fields
    }

    pub fn to_json(self) -> Json {
        match self.shape() {
            Shape::Null => Json::Null,
            Shape::Boolean(value) => value.into(),
            Shape::Number(value) => json_number(value),
            Shape::Text(text) => text.into(),
            Shape::List(_) => self.items().map(Self::to_json).collect(),
            Shape::Object => self.fields().into_iter().map(|(name, value)| (name, value.to_json())).collect(),
        }
    }
}

fn syntax_error(error: ParseError) -> SyntaxError {
    SyntaxError::at(error.line_display() as u32, format!("{} (column {})", error.kind(), error.column_display()))
}

fn error_at(text: &str, offset: usize, cause: &str) -> SyntaxError {
    let before = &text[..offset];
    let line = before.matches('\n').count() + 1;
    let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
    SyntaxError::at(line as u32, format!("{cause} (column {column})"))
}

/// A comma may be missing between values, so the parser would read `05` as 0 and 5, and `1.5.2` as 1.5 and 0.2.
fn check_tokens(text: &str) -> Result<(), SyntaxError> {
    let mut scanner = jsonc_parser::Scanner::new(text, &Default::default());
    let mut last_value = None;
    let mut is_empty = true;
    // The parser reports a bad token better.
    while let Ok(token) = scanner.scan() {
        let span = scanner.token_start()..scanner.token_end();
        match token {
            None if is_empty => return Err(SyntaxError::at(1, "the file is empty (expected JSON)".into())),
            None => break,
            Some(Token::CommentLine(_) | Token::CommentBlock(_)) => continue,
            Some(Token::String(_) | Token::Word(_) | Token::Boolean(_) | Token::Number(_) | Token::Null) => {
                if let Some(last) = last_value.replace(span.clone())
                    && last.end == span.start
                {
                    let both: String = text[last.start..span.end].chars().take(40).collect();
                    let cause = format!("{both} is not one value: correct it, or put a comma between the two");
                    return Err(error_at(text, last.start, &cause));
                }
            }
            Some(_) => {}
        }
        is_empty = false;
    }
    Ok(())
}

/// Adds one value to a document.
struct Builder<'a> {
    document: &'a mut Document,
    depth: usize,
    /// For the name of a field: the hashes of the names before it.
    earlier_names: Option<&'a mut FxHashSet<u128>>,
}

impl Builder<'_> {
    fn push<E>(self, node: Node) -> Result<(), E> {
        self.document.nodes.push(node);
        Ok(())
    }

    /// Keeps a place for a list or an object, whose size is not known yet.
    fn open<E: Error>(&mut self) -> Result<usize, E> {
        if self.depth > MAX_DEPTH {
            return Err(E::custom(format!("past the limit of {MAX_DEPTH} levels of nesting")));
        }
        self.document.nodes.push(Node::Null);
        Ok(self.document.nodes.len() - 1)
    }

    fn inner<'a>(&'a mut self, earlier_names: Option<&'a mut FxHashSet<u128>>) -> Builder<'a> {
        Builder { document: self.document, depth: self.depth + 1, earlier_names }
    }
}

impl<'de> Visitor<'de> for Builder<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.push(Node::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        self.push(Node::Boolean(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<(), E> {
        self.push(Node::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<(), E> {
        self.push(Node::Number(value as f64))
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<(), E> {
        if !value.is_finite() {
            return Err(E::custom("this is not a finite number"));
        }
        // Adding zero turns -0 into 0.
        self.push(Node::Number(value + 0.0))
    }

    fn visit_str<E: Error>(mut self, text: &str) -> Result<(), E> {
        if let Some(earlier) = &mut self.earlier_names
            && !earlier.insert(xxh3_128(text.as_bytes()))
        {
            return Err(E::custom(format!("the key {text:?} is there twice: remove one")));
        }
        let start = self.document.text.len() as u32;
        self.document.text.push_str(text);
        self.push(Node::Text { start, end: start + text.len() as u32 })
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        let place = self.open()?;
        let mut count = 0;
        while items.next_element_seed(self.inner(None))?.is_some() {
            count += 1;
        }
        self.document.nodes[place] = Node::List { count, end: self.document.nodes.len() as u32 };
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<(), A::Error> {
        let place = self.open()?;
        let mut names = FxHashSet::default();
        while fields.next_key_seed(self.inner(Some(&mut names)))?.is_some() {
            fields.next_value_seed(self.inner(None))?;
        }
        self.document.nodes[place] = Node::Object { count: names.len() as u32, end: self.document.nodes.len() as u32 };
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Builder<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Deserialize<'de> for Document {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut document = Self::default();
        Builder { document: &mut document, depth: 0, earlier_names: None }.deserialize(deserializer)?;
        Ok(document)
    }
}
