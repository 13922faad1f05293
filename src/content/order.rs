//! Which packages can load, and in what order.

use super::{Kind, Manifest, Package};
use crate::fault::Fault;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

type Candidates<'a> = BTreeMap<&'a str, &'a Manifest>;

fn unmet(manifest: &Manifest, candidates: &Candidates, dropped: &BTreeSet<&str>, game: &str) -> Option<String> {
    for (id, range) in manifest.depends.iter().chain(&manifest.optional) {
        match candidates.get(id.as_str()) {
            None if !manifest.depends.contains_key(id) => {}
            None if dropped.contains(id.as_str()) => return Some(format!("needs {id:?}, which was left out")),
            None => return Some(format!("needs {id:?} {range}, which is not installed")),
            Some(other) if range.comparators.is_empty() || range.matches(&other.version) => {}
            Some(other) => return Some(format!("needs {id:?} {range}, but its version is {}", other.version)),
        }
    }
    let is_in_conflict = |(id, range): &(&String, &semver::VersionReq)| {
        candidates.get(id.as_str()).is_some_and(|other| range.comparators.is_empty() || range.matches(&other.version))
    };
    if manifest.kind == Kind::Game && manifest.id != game {
        return Some(format!("is a game, and {game:?} is the one being played"));
    }
    manifest.conflicts.iter().find(is_in_conflict).map(|(id, _)| format!("conflicts with {id:?}"))
}

/// Dependencies first, then the game, and otherwise by id. Fails with a ring of packages that need each other.
fn sort<'a>(candidates: &Candidates<'a>, game: &str) -> Result<Vec<&'a str>, Vec<&'a str>> {
    let (mut sorted, mut waiting) = (Vec::new(), candidates.clone());
    while !waiting.is_empty() {
        let blocker = |id: &str| {
            let needs = candidates[id].depends.keys().chain(candidates[id].optional.keys());
            needs.into_iter().find_map(|need| waiting.get_key_value(need.as_str())).map(|(id, _)| *id)
        };
        let mut ready = waiting.get_key_value(game).into_iter().chain(&waiting).map(|(id, _)| *id);
        let mut path: Vec<&str> = ready.next().into_iter().collect();
        while let Some(next) = path.last().and_then(|id| blocker(id)) {
            if let Some(start) = path.iter().position(|id| *id == next) {
                return Err([&path[start..], &[next]].concat());
            }
            path.push(next);
        }
        sorted.extend(path.pop().inspect(|id| _ = waiting.remove(id)));
    }
    Ok(sorted)
}

/// The packages in load order, and why the rest are left out. Fails if the game itself cannot load.
pub fn arrange(all: &[Arc<Package>], game: &str, aside: &[String]) -> Result<(Vec<Arc<Package>>, Vec<Fault>), Fault> {
    let by_id: BTreeMap<&str, &Arc<Package>> = all.iter().map(|package| (package.id(), package)).collect();
    let mut candidates: Candidates = by_id.iter().map(|(id, package)| (*id, &package.manifest)).collect();
    let mut dropped: BTreeSet<&str> = aside.iter().map(String::as_str).collect();
    candidates.retain(|id, _| !dropped.contains(id));
    let mut left_out = Vec::new();
    loop {
        let mut by_blame = candidates.iter().rev().filter(|(id, _)| **id != game).chain(candidates.get_key_value(game));
        let problems = match by_blame.find_map(|(id, one)| Some((*id, unmet(one, &candidates, &dropped, game)?))) {
            Some(problem) => vec![problem],
            None => match sort(&candidates, game) {
                Ok(sorted) => return Ok((sorted.iter().map(|id| by_id[id].clone()).collect(), left_out)),
                Err(ring) => {
                    let cause = format!("is in a circle of dependencies: {}", ring.join(" -> "));
                    ring[1..].iter().map(|id| (*id, cause.clone())).collect()
                }
            },
        };
        for (id, cause) in problems {
            let fault = Fault::new(by_id[id].display_path("mod.json"), format!("{id:?} {cause}")).of(id);
            if id == game {
                return Err(fault);
            }
            candidates.remove(id);
            dropped.insert(id);
            left_out.push(fault);
        }
    }
}
