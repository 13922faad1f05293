//! A reload: code is replaced, a starting value that was edited wins, and everything else keeps the value that play
//! gave it. Running code pays nothing for this.
//!
//! The kernel loads every package afresh into a second universe, beside the live one. This finds the twin of each new
//! object, merges the edits into the old tables, and then walks the heap once to put the new code in place.

mod closures;
mod code;
mod diff;
mod lineage;
mod merge;
mod origins;
mod starts;
mod successors;
mod twins;
mod variables;
mod waits;
mod walk;

pub use diff::words;
pub use lineage::{Functions, Lineage};
pub use origins::Origins;

use super::vm::{Call, Chunks, Closure, Lua, Proto, Raw, Table};
use closures::Upgrade;
use code::Code;
use merge::Merge;
use rustc_hash::{FxHashMap, FxHashSet};
use starts::{Builder, Lookup, Starts};
use std::collections::BTreeSet;
use twins::{Renames, Search, Twins};
use variables::Package;
use walk::{Found, Place, Replacements, Walk};

/// Old code that runs on, since the new code has no clear match for it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Leftover {
    /// `package/path`
    pub chunk: String,
    pub line: u32,
    /// Whether it is a call that waits there, or else a closure.
    pub is_waiting: bool,
}

#[derive(Default)]
pub struct Outcome {
    pub leftovers: BTreeSet<Leftover>,
    pub lineage: Lineage,
}

/// Call before any file runs again.
pub fn begin(lua: Lua, live: Table) {
    let mut chunks = lua.chunks();
    chunks.reloaded.clear();
    for package in Package::all(lua, live) {
        package.gather(&chunks);
    }
}

/// Forgets the files that the load did not run, and copies what the rest have made.
fn capture(lua: Lua, fresh: Table) -> (Chunks, Starts) {
    let packages = Package::all(lua, fresh);
    let chunks = lua.chunks().end_load(|id| packages.iter().any(|package| package.id == id));
    for package in packages {
        package.gather(&chunks);
    }
    (chunks, Builder::capture(lua, &[fresh.raw()], |_| false))
}

/// Call when the first load has run.
pub fn finish_first_load(lua: Lua, universe: Table) {
    let (chunks, starts) = capture(lua, universe);
    lua.origins().starts = starts.into();
    for package in Package::all(lua, universe) {
        package.scatter(&chunks, &[], |_, _| ());
    }
}

/// Notes the locals of a file that play has just required as starting values.
pub fn add_late_file(lua: Lua, universe: Table, id: &str, path: &str) {
    let file = lua.chunks().files.get(format!("{id}/{path}").as_str()).cloned();
    if let (Some(package), Some(file)) = (Package::find(lua, universe, id), file) {
        lua.origins().add_fields(lua, package.variables(), &package.values_in(path, &file));
    }
}

/// Brings the edits in `fresh` into `live`. `everything` reaches all that scripts hold. `traced` are two lists, as
/// they were before and are now.
pub fn finish(lua: Lua, live: Table, fresh: Table, everything: Raw, traced: [&Functions; 2]) -> Outcome {
    let (chunks, after) = capture(lua, fresh);
    let code = Code::new(lua, &chunks);
    let lineage = Lineage::trace(&code, traced[0], traced[1]);
    let mut origins = lua.origins().clone();
    let renames = known_renames(lua, live, &chunks, &code);
    let twins = Search::new(&origins.starts, &after, &origins.graves, &code, renames).run(live.raw(), fresh.raw());

    let mut replaced = Replaced::of(&twins);
    let mut merge = Merge {
        lua,
        before: &origins.starts,
        after: &after,
        twins: &twins,
        graves: (*origins.graves).clone(),
        packages: Package::by_id(lua, fresh),
        stand_ins: Default::default(),
    };
    for new in &twins.found {
        if let Some(table) = new.table() {
            merge.table(table);
        } else if let Some(closure) = new.closure() {
            merge_upvalues(closure, &merge, &code, &mut replaced);
        }
    }
    let graves = merge.graves;
    for package in Package::all(lua, live) {
        let renames = twins.renames_in(package.variables().raw());
        package.scatter(&chunks, renames, |old, new| replaced.add(new, old));
    }
    for object in &replaced.objects {
        lua.pass_on_serial(*object, replaced.now(*object));
    }
    drop(twins);

    origins.renew(after, |value| replaced.now(value), graves);
    *lua.origins() = origins;
    let found = put_in_place(&code, &chunks, everything, &mut replaced);
    Outcome { leftovers: renew_old_code(&code, found, replaced.by), lineage }
}

fn known_renames(lua: Lua, live: Table, chunks: &Chunks, code: &Code) -> FxHashMap<Table, Renames> {
    let mut renames = FxHashMap::default();
    for package in Package::all(lua, live) {
        let files = package.renamed_files(chunks);
        renames.insert(package.variables(), package.renamed_variables(chunks, code, &files));
        renames.insert(package.modules(), files.iter().map(|(old, new)| (lua.string(old), lua.string(new))).collect());
    }
    renames
}

/// The objects that go out of use.
#[derive(Default)]
struct Replaced {
    objects: Vec<Raw>,
    by: Replacements,
}

impl Replaced {
    /// Of two twins the old one stays, unless it is a closure whose code has changed.
    fn of(twins: &Twins) -> Self {
        let mut replaced = Self::default();
        for (old, new) in twins.pairs() {
            if old.closure().map(Closure::proto) == new.closure().map(Closure::proto) {
                replaced.add(new, old);
            } else {
                replaced.add(old, new);
            }
        }
        replaced
    }

    fn add(&mut self, object: Raw, replacement: Raw) {
        self.by.entry(object.address()).or_insert_with(|| {
            self.objects.push(object);
            replacement
        });
    }

    #[inline]
    fn now(&self, value: Raw) -> Raw {
        if value.is_object() { self.by.get(&value.address()).copied().unwrap_or(value) } else { value }
    }
}

/// For a closure that file-level code made: the variables of the function that made it follow the rule too.
fn merge_upvalues(new: Closure, merge: &Merge, code: &Code, replaced: &mut Replaced) {
    let Some(old) = merge.twins.old_of(new.raw()).and_then(Raw::closure) else { return };
    let Some(before) = merge.before.get(old.raw()) else { return };
    let origins = Lookup::new(before, &[]);
    let mut old_slots: Vec<_> = old.own_upvalues().collect();
    for (name, slot) in new.own_upvalues() {
        let exact = old_slots.iter().position(|(other, _)| *other == name);
        let Some(place) = exact.or_else(|| old_slots.iter().position(|(other, _)| code.is_same_name(*other, name)))
        else {
            continue;
        };
        let (old_name, old_slot) = old_slots.remove(place);
        // A sibling may have merged this cell already, so the starting value comes from the copy.
        let start = merge.after.get(new.raw()).map_or(Raw::NIL, |after| Lookup::new(after, &[]).get(name));
        let value = if merge.twins.is_unedited(origins.get(old_name), start) { old_slot.held() } else { start };
        if old_slot.is_cell() {
            old_slot.set_held(value);
            if slot.is_cell() {
                replaced.add(*slot, *old_slot);
            }
            *slot = *old_slot;
        } else if slot.is_cell() {
            slot.set_held(value);
        } else {
            *slot = value;
            *old_slot = value;
        }
    }
}

fn put_in_place(code: &Code, chunks: &Chunks, everything: Raw, replaced: &mut Replaced) -> Found {
    let mut roots = vec![everything];
    for file in chunks.files.values() {
        for (_, slot) in file.variables() {
            *slot = replaced.now(*slot);
        }
        roots.extend(file.keepers.iter().flatten().map(|keeper| keeper.raw()));
        for proto in file.chunk.protos.iter() {
            for place in &proto.code().shared_closures {
                let shared = &mut proto.constants()[*place];
                *shared = replaced.now(*shared);
                roots.push(*shared);
            }
        }
    }
    let objects = std::mem::take(&mut replaced.objects);
    Walk::run(code.lua, roots.into_iter(), objects, &replaced.by, &code.old, |closure| code.refresh(closure))
}

/// For the closures that play made, and the calls that wait.
fn renew_old_code(code: &Code, found: Found, mut replacements: Replacements) -> BTreeSet<Leftover> {
    let lua = code.lua;
    let calls = found.coroutines.iter().flat_map(|thread| thread.calls());
    let calls: Vec<Call> = calls.filter(|call| code.old.contains(&call.proto())).collect();
    let mut left = FxHashSet::default();
    let mut leave = |proto: Proto, line: u32, is_waiting: bool| _ = left.insert((proto, line, is_waiting));

    let mut upgrade = Upgrade::new(code, &found.old_closures, &calls);
    let mut upgraded: FxHashMap<Closure, Option<Closure>> = FxHashMap::default();
    let held = found.old_closures.iter().map(|(closure, _)| *closure);
    for old in held.chain(calls.iter().map(|call| call.closure())) {
        if !replacements.contains_key(&old.raw().address()) {
            upgraded.entry(old).or_insert_with(|| upgrade.closure(old));
        }
    }
    for (old, new) in &upgraded {
        match new {
            Some(new) => {
                lua.pass_on_serial(old.raw(), new.raw());
                replacements.insert(old.raw().address(), new.raw());
            }
            None => leave(old.proto(), old.proto().first_line(), false),
        }
    }

    let now = |value: Raw| value.closure().and_then(|_| replacements.get(&value.address()).copied());
    for slot in upgrade.made_closures().iter().flat_map(|closure| closure.upvalues()) {
        if let Some(new) = now(slot.held()) {
            if slot.is_cell() { slot.set_held(new) } else { *slot = new }
        }
    }
    // A field goes by its old key, so keys move last.
    let (keys, others): (Vec<_>, Vec<_>) =
        found.old_closures.iter().partition(|(_, place)| matches!(place, Place::Key(_)));
    for (old, place) in others.into_iter().chain(keys) {
        if let Some(new) = now(old.raw()) {
            place.replace(lua, old.raw(), new);
        }
    }
    for call in calls.iter().copied() {
        let (proto, line) = (call.proto(), call.line());
        if let Some(new) = now(call.closure().raw()).and_then(Raw::closure)
            && waits::continue_in(code, call, new).is_none()
        {
            leave(proto, line, true);
        }
    }
    let newly_left = left.into_iter().filter(|(proto, ..)| code.is_newly_old(*proto));
    let describe = |(proto, line, is_waiting): (Proto, u32, bool)| Leftover {
        chunk: proto.chunk().into(),
        line: code.line_now(proto, line),
        is_waiting,
    };
    newly_left.map(describe).collect()
}
