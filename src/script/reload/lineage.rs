//! Tells which of the functions in a list an edit has added, changed or removed, wherever it has moved them.

use super::code::Code;
use super::successors::Written;
use crate::script::vm::Proto;

/// None for a function that is not written in Lua.
pub type Functions = Vec<Option<Proto>>;

#[derive(Default)]
pub struct Lineage {
    /// The places in the new list of those that have no predecessor, each with the hash of its words.
    pub added: Vec<(usize, u64)>,
    /// The hashes of those that have no successor.
    pub removed: Vec<u64>,
    /// Whether any that stays has other words.
    pub is_any_edited: bool,
}

impl Lineage {
    pub(super) fn trace(code: &Code, old: &Functions, new: &Functions) -> Self {
        let spelling = |function: Option<Proto>| {
            let written = function.and_then(|proto| Written::of(code.chunk_of(proto)?, proto));
            written.map_or(0, Written::spelling)
        };
        let mut lineage = Self::default();
        let mut unclaimed: Vec<usize> = (0..new.len()).collect();
        for &function in old {
            let now = function.and_then(|proto| code.current(proto));
            match unclaimed.iter().position(|&place| new[place] == now) {
                Some(found) => {
                    unclaimed.remove(found);
                    lineage.is_any_edited |= now != function && spelling(now) != spelling(function);
                }
                None => lineage.removed.push(spelling(function)),
            }
        }
        lineage.added = unclaimed.into_iter().map(|place| (place, spelling(new[place]))).collect();
        lineage
    }
}
