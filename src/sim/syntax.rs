//! Whether scripts compile, for those who have no simulation to try them in.

use crate::content::File;
use crate::script::compile::{compile_file, precompile};

/// Each file keeps its bytecode, so a load that follows does not compile it again.
pub fn all_compile(scripts: &[&File]) -> bool {
    precompile(scripts.iter().copied());
    scripts.iter().all(|script| compile_file(script).is_ok())
}
