//! What the kernel calls to load scripts and to reload them.

use crate::api::*;
use crate::content::{Content, Package};
use crate::effects::Notice;
use crate::fault::SyntaxError;
use crate::file::File;
use crate::script::compile::{Options, Script, Source};
use crate::script::reload::{self, Leftover};
use crate::script::vm::{Lua, MAX_MEMORY, Raw, Value};
use crate::script::{Replaced, Vocabulary};
use crate::state::{Loading, State};
use crate::world::Entity;
use std::sync::Arc;

fn scripts_of(package: &Package) -> impl Iterator<Item = (&String, &File)> {
    package.playable_files().filter(|(path, _)| path.ends_with(".lua")).map(|(path, file)| (path, &**file))
}

/// A variable that an earlier version of its file assigned may hold what play gave it, so it stays a variable.
fn options(lua: Lua, loading: &Loading, package: &str, path: &str, script: &Script) -> Options {
    let chunks = lua.chunks();
    let before = chunks.files.get(format!("{package}/{path}").as_str());
    let by_console = loading.pinned.get(package);
    let is_pinned = |key: &str| {
        before.is_some_and(|file| file.ever_assigned.contains(key)) || by_console.is_some_and(|keys| keys.contains(key))
    };
    Options {
        replaced: loading.builtins.get(package).cloned().unwrap_or_default(),
        pinned: script.constants(is_pinned),
    }
}

/// Compiles the packages' scripts on all cores, before a load asks for them one by one.
pub fn prepare(state: &mut State, builtins: Value) {
    let packages = &state.content.packages;
    Script::parse_all(&Vec::from_iter(packages.iter().flat_map(|package| scripts_of(package)).map(|(_, file)| file)));
    let parsed = |package| scripts_of(package).filter_map(|(path, file)| Some((path, Script::of(file).ok()?)));

    let mut by_package = std::collections::BTreeMap::new();
    for package in packages {
        let mut replaced = Replaced::default();
        for (path, script) in parsed(package) {
            // It sways how the others are compiled, so a recording needs it.
            if script.source().add_replaced(&mut replaced, builtins) {
                state.reads.note_script(&format!("{}/{path}", package.id()));
            }
        }
        by_package.insert(package.id().into(), replaced.into());
    }
    state.loading.builtins = by_package.into();

    let loading = &state.loading;
    let with_options = packages.iter().flat_map(|package| {
        parsed(package).map(|(path, script)| (script, options(builtins.lua, loading, package.id(), path, script)))
    });
    Script::compile_all(with_options.collect());
}

/// Pins the constants that a line of the console may change. Returns whether there are any, which needs a load.
pub fn pin_constants(lua: Lua, loading: &mut Loading, package: &str, line: &str) -> bool {
    let Ok(statement) = Source::parse(line) else { return false };
    let chunks = lua.chunks();
    let is_constant =
        |name: &&str| chunks.files_of(package).any(|(_, file)| file.variable(name).is_some_and(|slot| !slot.is_cell()));
    let mut has_pinned = false;
    for name in statement.changed_globals().filter(|name| !["data", "entity"].contains(name)).filter(is_constant) {
        has_pinned |= Arc::make_mut(&mut loading.pinned).entry(package.into()).or_default().insert(name.into());
    }
    has_pinned
}

/// Adds what a spec, or a text for `load`, replaces besides its package. Returns whether there is any such.
fn replace_more(replaced: &mut Arc<Replaced>, source: &Source, builtins: Value) -> bool {
    let mut more = Replaced::clone(replaced);
    let is_more = source.add_replaced(&mut more, builtins) && more != **replaced;
    if is_more {
        *replaced = more.into();
    }
    is_more
}

/// A main function and whether it replaces built-ins that its package does not, or else nil and why there is none.
type Loaded<'a> = (Option<Value<'a>>, serde_json::Value);

fn loaded<'a>(lua: Lua, name: &str, result: Result<(Raw, bool), SyntaxError>) -> Loaded<'a> {
    match result {
        Ok((main, replaces_more)) => (Some(lua.push_raw(main)), replaces_more.into()),
        Err(error) => (None, format!("{name}:{}: {}", error.line, error.message).into()),
    }
}

/// The value or the cell of a file-level local: of `main.lua`, or else of another file if `is_anywhere`.
fn find_variable(lua: Lua, package: &str, name: &str, is_anywhere: bool) -> Option<Raw> {
    let chunks = lua.chunks();
    let main = chunks.files_of(package).filter(|(path, _)| *path == "main.lua");
    let mut files = main.chain(chunks.files_of(package).filter(|_| is_anywhere));
    files.find_map(|(_, file)| file.variable(name).copied())
}

fn functions(list: Value) -> reload::Functions {
    list.table().list().iter().map(|function| Some(function.script()?.proto())).collect()
}

fn describe(leftover: &Leftover, content: &Content) -> Notice {
    let what = if leftover.is_waiting { "a coroutine that waits here" } else { "a function that play made here" };
    Notice::Redo(format!(
        "{}:{}: {what} has no clear match in the new code, so its old code runs on",
        content.display_path(&leftover.chunk),
        leftover.line
    ))
}

module! {
    MODULE = "code" {
        fn has_file([content], package: &str, path: &str) -> bool {
            Ok(content.package(package)?.files.contains_key(path))
        }

        /// Whether a package may change a built-in, and the functions of `string` among those. Nil stands for all.
        fn replaced_builtins([loading], package: &str) -> (bool, Option<Vec<String>>) {
            let replaced = loading.builtins.get(package).ok_or("no such package")?;
            let strings = replaced.string_functions().map(|names| names.into_iter().map(Into::into).collect());
            Ok((replaced.has_own_libraries(), strings))
        }

        fn load_file([content, reads, loading], package: &str, path: &str, builtins: Value, globals: Value), lua
            -> Loaded as "function?; any"
        {
            let file = content.package(package)?.files.get(path).ok_or("no such file")?;
            let name = format!("{package}/{path}");
            reads.note_script(&name);
            let result = Script::of(file).and_then(|script| {
                let mut options = options(lua, loading, package, path, script);
                let replaces_more = !Package::is_used(path) && replace_more(&mut options.replaced, script.source(), builtins);
                let compiled = script.compile(options)?;
                Ok((lua.load_file(&name, &compiled, builtins.table(), globals.table()).raw(), replaces_more))
            });
            Ok(loaded(lua, &name, result))
        }

        fn load_text([loading], package: &str, text: &str, name: &str, builtins: Value, globals: Value), lua
            -> Loaded as "function?; any"
        {
            let globals = globals.raw().table().ok_or_else(|| expected("a table of globals", globals).to_string())?;
            let name: String = name.trim_start_matches(['=', '@']).chars().take(60).collect();
            let name = format!("{package}/[{name}]");
            let result = Source::parse_in_play(text).and_then(|source| {
                let mut replaced = loading.builtins.get(package).cloned().unwrap_or_default();
                let replaces_more = replace_more(&mut replaced, &source, builtins);
                let compiled = source.compile_text(replaced)?;
                Ok((lua.load_text(&name, &compiled, builtins.table(), globals).raw(), replaces_more))
            });
            Ok(loaded(lua, &name, result))
        }

        /// The file whose file-level code runs from now on.
        fn set_loading([random, loading], file: Option<String>) -> () {
            match &file {
                Some(file) => random.start_stream(Some(file), 0),
                None => random.end_load(),
            }
            loading.file = file;
            Ok(())
        }

        /// This and the next are the methods of strings that the rewriter has file-level code call.
        fn start_stream([random, loading], _text: Value, name: f64) -> bool {
            random.start_stream(loading.file.as_deref(), name as u64);
            Ok(true)
        }

        fn keep([loading], _text: Value, keeper: Value), lua -> () {
            if let Some(keeper) = keeper.raw().script().filter(|keeper| Some(keeper.proto().chunk()) == loading.file.as_deref()) {
                lua.keep(keeper);
            }
            Ok(())
        }

        fn begin_load([], live: Value), lua -> () {
            reload::begin(lua, live.table());
            Ok(())
        }

        fn finish_first_load([], universe: Value), lua -> () {
            reload::finish_first_load(lua, universe.table());
            Ok(())
        }

        /// Brings the edits in `fresh` into `live`. `everything` reaches all that scripts hold. The last two are the
        /// `start` handlers before and now, and it returns the places of those that are new.
        fn finish_reload(
            [content, effects, loading], live: Value, fresh: Value, everything: Value, old_starts: Value, starts: Value
        ), lua -> Vec<usize> {
            let traced = [&functions(old_starts), &functions(starts)];
            let outcome = reload::finish(lua, live.table(), fresh.table(), everything.raw(), traced);
            effects.notices.extend(outcome.leftovers.iter().map(|leftover| describe(leftover, content)));
            if outcome.lineage.is_any_edited {
                effects.notices.push(Notice::Redo("a `start` handler has changed, and it has run already".into()));
            }
            let removed = Arc::make_mut(&mut loading.removed_starts);
            removed.extend(outcome.lineage.removed);
            let added = outcome.lineage.added.into_iter().filter(|(_, spelling)| !removed.remove(spelling));
            Ok(added.map(|(place, _)| place + 1).collect())
        }

        /// Whether the load in progress changes only comments and layout.
        fn means_the_same([loading]) -> bool {
            Ok(loading.means_the_same)
        }

        /// A copy of a table as its load left it, or nil for one that play made.
        fn starting_values([], table: Value), lua -> Option<Value> as "table?" {
            let Some(entries) = lua.origins().starting_entries(table.raw()) else { return Ok(None) };
            let copy = lua.push_table(0, 0);
            for (key, value) in entries {
                lua.put(copy.table(), key, value);
            }
            Ok(Some(copy))
        }

        /// For a package that is being unloaded: the words of its scripts, the fields that they assign, and the fields
        /// that the scripts of the remaining packages assign.
        fn vocabulary([loading, content], package: &str) -> Vec<Vec<String>> {
            let leaving = loading.replaced.as_ref().and_then(|content| content.find(package));
            let own = Vocabulary::of(leaving.into_iter().flat_map(|package| scripts_of(package)).map(|(_, file)| file));
            let others = Vocabulary::of(content.packages.iter().flat_map(|package| scripts_of(package)).map(|(_, file)| file));
            Ok([own.words, own.assigned_fields, others.assigned_fields].map(Vec::from_iter).into())
        }

        /// Undoes a mod's tags, sounds and settings. Returns whether it had any, and the entities that it has made.
        fn withdraw([world, presentation, overrides], package: &str) -> (bool, Vec<Entity>) {
            let had_tags = world.remove_tags_of(package);
            let had_overrides = overrides.undo(package, world, presentation);
            let had_sounds = presentation.sounds.stop_those_of(package);
            Ok((had_tags || had_overrides || had_sounds, world.made_by(package)))
        }

        /// Notes these fields of a table as starting values, although play made them.
        fn add_starting_values([], table: Value, fields: Value), lua -> () {
            lua.origins().add_fields(lua, table.table(), &lua.entries_in_order(fields.table()));
            Ok(())
        }

        /// The same for the locals of a file that play has just required.
        fn add_late_file([], universe: Value, package: &str, path: &str), lua -> () {
            reload::add_late_file(lua, universe.table(), package, path);
            Ok(())
        }

        fn is_short_of_memory([loading]) -> bool {
            Ok(loading.memory_before > MAX_MEMORY / 2)
        }

        /// With its starting values, so that it returns as a new one. `packages` are those of the live universe.
        fn forget_package([], package: &str, packages: Value), lua -> () {
            lua.origins().add_fields(lua, packages.table(), &[(lua.string(package), Raw::NIL)]);
            lua.chunks().remove_package(package);
            Ok(())
        }

        /// For the console: whether there is such a file-level local, and its value.
        fn variable([], package: &str, name: &str, is_anywhere: bool), lua -> (bool, Value) {
            let slot = find_variable(lua, package, name, is_anywhere);
            Ok((slot.is_some(), lua.push_raw(slot.unwrap_or_default().held())))
        }

        /// Returns whether there is one.
        fn set_variable([], package: &str, name: &str, is_anywhere: bool, value: Value), lua -> bool {
            let Some(slot) = find_variable(lua, package, name, is_anywhere) else { return Ok(false) };
            if !slot.is_cell() {
                return Err(format!("{name} is a constant"));
            }
            slot.set_held(value.raw());
            Ok(true)
        }

        /// The closures that hold the file-level locals of a package.
        fn keepers([], package: &str), lua -> Vec<Raw> as "function[]" {
            let chunks = lua.chunks();
            Ok(chunks.files_of(package).flat_map(|(_, file)| file.keepers.iter().flatten().map(|keeper| keeper.raw())).collect())
        }
    }
}
