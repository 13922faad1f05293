//! Adds to a file what a reload needs. The script's own code and its line numbers stay as they are.
//!
//! - Each file-level local gets a keeper: a closure that is never called, through which the host reaches it.
//! - Each file-level statement names its own random stream, so an edit elsewhere does not change what it draws.
//! - A function that may wait stays a call of its own, with all its locals, so that it can go on in new code.
//!   One that asks for its caller stays a call too.

use super::edits::Edits;
use super::outline::{Addition, Outline};
use std::collections::BTreeSet;

/// Methods of strings, which code has whatever its globals are. The kernel gives them.
pub const KEEP: &str = "__moonrail_keep";
pub const START_STREAM: &str = "__moonrail_stream";
/// With the variable's place after it, this is the name of a keeper's parameter.
pub const KEEPER: &str = "__moonrail_";

/// A global that every package has.
pub const NEVER_FALSE: &str = "_VERSION";

/// Luau cannot tell that this block never runs.
fn never(statements: &str) -> String {
    format!(" do if not {NEVER_FALSE} then {statements} end end ")
}

/// Luau builds the value of a local that is never assigned into the code that uses it. It will not for the variables
/// in `pinned`.
pub fn rewrite(text: &str, outline: &Outline, pinned: &BTreeSet<String>) -> String {
    let mut edits = Edits::default();
    for addition in &outline.additions {
        match addition {
            Addition::Stream { before, name } => {
                edits.insert(*before, format!(" do (''):{START_STREAM}({name}) end "));
            }
            Addition::FieldStream { value, name } => {
                edits.wrap(value.start, &format!(" (''):{START_STREAM}({name}) and ("), value.end, ")");
            }
            Addition::Keeper { after, variable: place } => {
                let variable = &outline.variables[*place];
                let name = &variable.name;
                let body = if pinned.contains(&variable.key) {
                    format!("{name} = {name}")
                } else {
                    format!("if {name} then end")
                };
                edits.insert(*after, format!(" do (''):{KEEP}(function({KEEPER}{place}) {body} end) end "));
            }
            Addition::Wait { after, locals, counters } => {
                // Machine code drops a local that is not read again, and the compiler unrolls a short loop.
                let assignments: String = counters.iter().map(|name| format!(" {name} = {name}")).collect();
                edits.insert(*after, never(&format!("{assignments} local _ = {{ {} }}", locals.join(", "))));
            }
            Addition::NotInlined { after, name } => edits.insert(*after, never(&format!("{name} = {name}"))),
        }
    }
    edits.apply(text)
}
