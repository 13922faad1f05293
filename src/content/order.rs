//! Which packages can load, and in what order.

use super::{Kind, Manifest, Package};
use crate::fault::Fault;
use semver::VersionReq;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Why a package cannot load.
struct Problem<'a> {
    id: &'a str,
    cause: String,
}

/// Packages that need each other. Each id needs the next, and the last is the first again.
struct Cycle<'a>(Vec<&'a str>);

struct Resolver<'a> {
    game: &'a str,
    /// The packages that may still load.
    candidates: BTreeMap<&'a str, &'a Manifest>,
    /// Those that were set aside or left out.
    dropped: BTreeSet<&'a str>,
}

/// Unlike `VersionReq::matches`, this lets `*` match a pre-release too.
fn is_in_range(manifest: &Manifest, range: &VersionReq) -> bool {
    range.comparators.is_empty() || range.matches(&manifest.version)
}

impl<'a> Resolver<'a> {
    /// Why a package cannot load beside the other candidates, if it cannot.
    fn why_unloadable(&self, manifest: &Manifest) -> Option<String> {
        if let Some(cause) = manifest.needs_newer_moonrail() {
            return Some(cause);
        }
        for (id, range) in manifest.depends.iter().chain(&manifest.optional) {
            let is_required = manifest.depends.contains_key(id);
            match self.candidates.get(id.as_str()) {
                None if !is_required => {}
                None if self.dropped.contains(id.as_str()) => return Some(format!("needs {id:?}, which was left out")),
                None => return Some(format!("needs {id:?} {range}, which is not installed")),
                Some(other) if is_in_range(other, range) => {}
                Some(other) => return Some(format!("needs {id:?} {range}, but its version is {}", other.version)),
            }
        }
        if manifest.kind == Kind::Game && manifest.id != self.game {
            return Some(format!("is a game, and {:?} is the one being played", self.game));
        }
        for (id, range) in &manifest.conflicts {
            if self.candidates.get(id.as_str()).is_some_and(|other| is_in_range(other, range)) {
                return Some(format!("conflicts with {id:?}"));
            }
        }
        None
    }

    /// Of two mods that conflict, the one with the later id goes. The game is blamed last.
    fn first_problem(&self) -> Option<Problem<'a>> {
        let others = self.candidates.iter().rev().filter(|(id, _)| **id != self.game);
        for (id, manifest) in others.chain(self.candidates.get_key_value(self.game)) {
            if let Some(cause) = self.why_unloadable(manifest) {
                return Some(Problem { id, cause });
            }
        }
        None
    }

    /// A dependency of `id` that is still waiting for its place.
    fn waiting_dependency(&self, id: &str, waiting: &BTreeSet<&'a str>) -> Option<&'a str> {
        let manifest = self.candidates[id];
        let mut dependencies = manifest.depends.keys().chain(manifest.optional.keys());
        dependencies.find_map(|dependency| waiting.get(dependency.as_str()).copied())
    }

    /// Every package comes after its dependencies. Apart from that the game comes first, and the others go by id.
    fn load_order(&self) -> Result<Vec<&'a str>, Cycle<'a>> {
        let mut order = Vec::new();
        let mut waiting: BTreeSet<&str> = self.candidates.keys().copied().collect();
        while let Some(&first) = waiting.get(self.game).or(waiting.first()) {
            // Follow the dependencies down to a package that waits for no other.
            let mut id = first;
            let mut path = vec![id];
            while let Some(dependency) = self.waiting_dependency(id, &waiting) {
                let earlier_visit = path.iter().position(|visited| *visited == dependency);
                path.push(dependency);
                if let Some(start) = earlier_visit {
                    return Err(Cycle(path.split_off(start)));
                }
                id = dependency;
            }
            waiting.remove(id);
            order.push(id);
        }
        Ok(order)
    }

    /// The load order, or the packages that must be dropped before there can be one.
    fn resolve(&self) -> Result<Vec<&'a str>, Vec<Problem<'a>>> {
        if let Some(problem) = self.first_problem() {
            return Err(vec![problem]);
        }
        self.load_order().map_err(|Cycle(ids)| {
            let cause = format!("is in a circle of dependencies: {}", ids.join(" -> "));
            ids[1..].iter().map(|id| Problem { id, cause: cause.clone() }).collect()
        })
    }
}

/// The packages in load order, and why the rest are left out. Fails if the game itself cannot load.
pub fn arrange(all: &[Arc<Package>], game: &str, aside: &[String]) -> Result<(Vec<Arc<Package>>, Vec<Fault>), Fault> {
    let by_id: BTreeMap<&str, &Arc<Package>> = all.iter().map(|package| (package.id(), package)).collect();
    let dropped: BTreeSet<&str> = aside.iter().map(String::as_str).collect();
    let mut candidates = BTreeMap::new();
    for (&id, package) in &by_id {
        if !dropped.contains(id) {
            candidates.insert(id, &package.manifest);
        }
    }
    let mut resolver = Resolver { game, candidates, dropped };
    let mut left_out = Vec::new();
    loop {
        let problems = match resolver.resolve() {
            Ok(order) => {
                let packages = order.iter().map(|id| by_id[id].clone()).collect();
                return Ok((packages, left_out));
            }
            Err(problems) => problems,
        };
        for Problem { id, cause } in problems {
            let fault = Fault::new(by_id[id].display_path("mod.json"), format!("{id:?} {cause}")).of(id);
            if id == game {
                return Err(fault);
            }
            resolver.candidates.remove(id);
            resolver.dropped.insert(id);
            left_out.push(fault);
        }
    }
}
