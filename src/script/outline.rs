//! What the host needs to know of a script's text.

use std::collections::BTreeSet;
use std::ops::Range;

#[derive(Default)]
pub struct Outline {
    /// The file-level locals, in order.
    pub variables: Vec<Variable>,
    /// In the order in which they end, which is how Luau numbers them. The main function is last.
    pub functions: Vec<Function>,
    pub touches: BTreeSet<Touch>,
    /// In the order in which they were met.
    pub additions: Vec<Addition>,
}

pub struct Variable {
    pub name: String,
    /// Its name the first time, then `name#2` and so on.
    pub key: String,
    pub is_assigned: bool,
    pub is_const: bool,
}

#[derive(Default)]
pub struct Function {
    /// None for the main function, and for those that the rewriter adds.
    pub parent: Option<usize>,
    /// Its name, or else the text that leads up to it, such as `events.on("tick",`.
    pub label: String,
    pub line: u32,
    /// From its parameters to its end.
    pub body: Range<usize>,
}

/// Something that code does with a global, and that matters if the global is a built-in.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Touch {
    Assigns(String),
    AssignsField(String, String),
    /// It passes the value on, or assigns a field whose name is not written out.
    Exposes(String),
    /// It looks through the value, as `pairs` does.
    Inspects(String),
}

/// What the rewriter adds. Each place is an offset in the text.
pub enum Addition {
    /// Before a file-level statement: the name of the random stream that it draws from.
    Stream { before: usize, name: u32 },
    /// The same, for a field of a file-level table.
    FieldStream { value: Range<usize>, name: u32 },
    /// After the declaration of a variable.
    Keeper { after: usize, variable: usize },
    /// After a statement that may wait: the locals in scope, and the counters of the loops around it.
    Wait { after: usize, locals: Vec<String>, counters: Vec<String> },
    /// After the declaration of a local function that may wait, or that asks for its caller.
    NotInlined { after: usize, name: String },
}
