//! Why a value from Lua was refused, and where in an argument it lies.

use std::borrow::Cow;
use std::fmt;

/// Past this many segments, the outer part of a path is left out.
const LONGEST_PATH: usize = 40;

enum Segment {
    Field(Cow<'static, str>),
    Item(usize),
}

struct Details {
    /// Innermost first.
    path: Vec<Segment>,
    cause: String,
}

/// It is boxed, so that a result costs no more than its value.
pub struct BadValue(Box<Details>);

impl BadValue {
    fn within(mut self, segment: Segment) -> Self {
        if self.0.path.len() < LONGEST_PATH {
            self.0.path.push(segment);
        }
        self
    }

    /// Notes that the value lies in the argument or the field with this name.
    #[cold]
    pub fn in_field(self, name: impl Into<Cow<'static, str>>) -> Self {
        self.within(Segment::Field(name.into()))
    }

    /// Notes that the value lies in an item of a list. `place` counts from 1.
    #[cold]
    pub fn in_item(self, place: usize) -> Self {
        self.within(Segment::Item(place))
    }
}

impl From<String> for BadValue {
    #[cold]
    fn from(cause: String) -> Self {
        Self(Box::new(Details { path: Vec::new(), cause }))
    }
}

impl From<&str> for BadValue {
    fn from(cause: &str) -> Self {
        cause.to_owned().into()
    }
}

/// `look[2].color: expected a colour`
impl fmt::Display for BadValue {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (depth, segment) in self.0.path.iter().rev().enumerate() {
            match segment {
                Segment::Field(name) if depth == 0 => write!(out, "{name}")?,
                Segment::Field(name) => write!(out, ".{name}")?,
                Segment::Item(place) => write!(out, "[{place}]")?,
            }
        }
        let separator = if self.0.path.is_empty() { "" } else { ": " };
        write!(out, "{separator}{}", self.0.cause)
    }
}
