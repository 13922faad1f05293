//! The Lua host: the compiler, and a VM that knows nothing of the state that its bindings act on.

pub mod compile;
mod edits;
mod rewrite;
pub mod vm;

/// Names that the rewriter adds start with this.
pub const HIDDEN: &str = "__mr_";
