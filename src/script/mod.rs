//! The Lua host: the compiler, reloading, and a VM that knows nothing of the state that its bindings act on.

mod bytecode;
mod clock;
pub mod compile;
mod constants;
mod describe;
mod edits;
mod flags;
mod outline;
pub mod reload;
mod replaced;
pub mod rewrite;
mod survey;
pub mod vm;
mod vocabulary;

pub use replaced::Replaced;
pub use vocabulary::Vocabulary;
