//! What only the kernel may call. It checks little, since the kernel is ours.

use crate::api::*;
use crate::content::{DataFiles, Level};
use crate::effects::{Notice, Print, Request};
use crate::file::{Bytecode, File};
use crate::script::vm::{Kind, Value};
use crate::script::{HIDDEN, compile};
use crate::state::Spender;
use crate::time::TICKS_PER_SECOND;
use crate::view::{Item, Layer};
use crate::world::Entity;
use crate::world::physics::PhysicsEvent;
use serde_json::{Value as Json, json};
use std::sync::Arc;

/// A chunk's main function and the globals that it touches, or nil and why there is none.
type Loaded<'a> = (Option<Value<'a>>, Json);

fn load<'a>(name: &str, compiled: &Result<Bytecode, crate::fault::SyntaxError>, builtins: Value<'a>) -> Loaded<'a> {
    match compiled {
        Ok(bytecode) => {
            builtins.lua.push_chunk(name, &bytecode.code, Some(builtins));
            (Some(builtins.lua.last()), bytecode.touched.clone().into())
        }
        Err(error) => (None, format!("{name}:{}: {}", error.line, error.message).into()),
    }
}

/// The place of a function's upvalue with a name, if it has one.
fn upvalue_place(function: Value, name: &str) -> Option<i32> {
    let names = (1..).map_while(|place| function.upvalue(place).inspect(|_| function.lua.pop()));
    names.zip(1..).find(|(other, _)| *other == name).map(|(_, place)| place)
}

module! {
    MODULE = "host" {
        fn packages([content]) -> Vec<String> {
            Ok(content.packages.iter().map(|package| package.id().into()).collect())
        }

        fn data([content]), lua -> Value {
            // Each file was checked when the content was built.
            let push_file = |file: &Arc<File>| {
                file.document(&file.name).expect("data is JSON").root().push_onto(lua);
            };
            let push_files = |files: &DataFiles| {
                push_object(lua, files.iter().map(|(name, file)| (name.as_str(), file)).collect(), push_file);
            };
            push_object(lua, content.data.packages.iter().map(|(id, files)| (id.as_str(), files)).collect(), push_files);
            Ok(lua.last())
        }

        /// For the console: the entity that has this number now.
        fn entity([world], index: f64) -> Entity {
            let found = world.entities().find(|entity| entity.index() as f64 == index);
            found.ok_or_else(|| format!("entity: there is no entity {index} now"))
        }

        /// The name and the two arguments of the last step's next event.
        fn next_event([world]) -> Option<PhysicsEvent> {
            Ok(world.next_event())
        }

        /// Ends one contact of an entity, if it has any, and returns the two sides.
        fn end_contact([world], entity: Entity) -> Option<(Entity, Entity)> {
            Ok(world.end_contact(entity).map(Into::into))
        }

        /// A new copy of the level with exactly this id, as `levels.get` gives it.
        fn level([content, reads], id: &str), lua -> Option<Value> as "table?" {
            let Some(level) = content.levels.iter().find(|level| level.id == id) else { return Ok(None) };
            reads.note_level(id);
            let read = level.read();
            let error = read.as_ref().err().map(ToString::to_string);
            json!({"file": level.name(), "package": level.package, "own": level.own, "error": error}).push_onto(lua);
            let entry = lua.last();
            if let Ok(document) = read {
                ("data", document.root()).push_onto(lua);
                entry.set();
            }
            Ok(Some(entry))
        }

        /// A level's id as its file spells it, which may be in the other Unicode normal form.
        fn level_id([content], id: std::borrow::Cow<str>) -> Option<String> {
            Ok(Level::find(&content.levels, &id).map(|level| level.id.clone()))
        }

        fn settings([content, setup], package: &str) -> Json {
            Ok(content.setting_values(package, &setup.settings).into())
        }

        /// Differs for each content of a file; nil if there is no such file.
        fn version([content], package: &str, path: &str) -> Option<String> {
            Ok(content.package(package)?.files.get(path).map(|file| file.hash.to_string()))
        }

        /// The package and the path that `require` means.
        fn resolve([content], package: &str, name: &str) -> (String, String) {
            content.resolve(package, name).map_err(|cause| format!("require: {cause}"))
        }

        fn chunk([content, reads, loading], package: &str, path: &str, builtins: Value) -> Loaded as "function?; any" {
            let file = content.package(package)?.files.get(path).ok_or("no such file")?;
            let (name, compiled) = (format!("{package}/{path}"), compile::compile_file(file));
            reads.note_script(&name);
            if compiled.as_ref().is_ok_and(|bytecode| !bytecode.yields) {
                loading.interpreted.insert(name.clone(), loading.tick);
            }
            Ok(load(&name, compiled, builtins))
        }

        fn compile([], package: &str, source: &str, name: &str, builtins: Value) -> Loaded as "function?; any" {
            let name: String = name.trim_start_matches(['=', '@']).chars().take(60).collect();
            Ok(load(&format!("{package}/[{name}]"), &compile::compile(source, false), builtins))
        }

        fn compile_native([], main: Value) -> () {
            main.compile_native();
            Ok(())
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

        fn start_stream([random, loading], name: f64) -> bool {
            random.start_stream(loading.file.as_deref(), name as u64);
            Ok(true)
        }

        fn random([random], stream: &str, low: Option<f64>, high: Option<f64>) -> f64 {
            draw_random(random, stream, low, high)
        }

        /// Seconds since 1970 for `os.time`. They follow the seed, so that `randomseed(os.time())` does too.
        fn epoch([setup, tick]) -> u64 {
            Ok(1_000_000_000 + setup.seed % 1_000_000_000 + tick / u64::from(TICKS_PER_SECOND))
        }

        /// A package's handler is about to run.
        fn enter([presentation, attribution, profiler], package: &str) -> () {
            presentation.layer = Layer::Screen;
            attribution.enter(package);
            profiler.start(|| Spender::Package(package.into()));
            Ok(())
        }

        /// The package whose code is running.
        fn caller([]), lua -> Option<&str> {
            Ok(lua.callers().next())
        }

        /// The package that answers for what is running: the innermost mod, or else the outermost package.
        fn responsible([attribution, content]), lua -> String {
            Ok(attribution.responsible(content, &lua.frames(1)))
        }

        /// Warns of a handler for another package's event that nearly, but not quite, matches a name in its source.
        /// It cannot be an error, since a package may put a name together as it runs.
        fn check_event([loading, content, effects], event: &str), lua -> () {
            let owner = event.split_once('.').filter(|(id, _)| loading.file.is_some() && lua.callers().next() != Some(id));
            let Some(package) = owner.and_then(|(id, _)| content.find(id)) else { return Ok(()) };
            let names = package.dotted_names();
            let near = names.iter().find(|name| strsim::osa_distance(name, event) <= 2);
            if let Some(near) = near.filter(|_| !names.contains(event)) {
                let place = content.display_path(&lua.position());
                let warning = format!("{place}nothing seems to send {event:?} (did you mean {near:?}?)");
                effects.notices.push(Notice::Warning(warning));
            }
            Ok(())
        }

        fn unknown([], what: &str, name: &str, choices: Vec<&str>) -> String {
            Ok(crate::suggest::unknown(what, name, choices))
        }

        fn print([loading, content, quotas, effects], line: std::borrow::Cow<str>), lua -> () {
            // A reload runs unchanged files again too, and they have had their say.
            if !loading.is_repeating_a_file(content) {
                quotas.charge_print(&line)?;
                effects.prints.push(Print { site: lua.position(), text: line.into() });
            }
            Ok(())
        }

        fn saved([saved, setup, reads], package: &str, record: bool, key: &str) -> Json {
            let shelf = setup.shelf(package, record);
            let value = saved.get(&shelf, key);
            if value.is_some() {
                reads.note_value(&shelf, key);
            }
            Ok(value.cloned().unwrap_or_default())
        }

        fn saved_keys([saved, setup, reads], package: &str, record: bool) -> Vec<String> {
            let shelf = setup.shelf(package, record);
            reads.note_keys(&shelf);
            Ok(saved.keys(&shelf))
        }

        /// Returns whether it is kept.
        play save([setup, saved, progress, effects, quotas], package: &str, record: bool, key: String, value: Json) -> bool {
            if record && !progress.keeps_records {
                if !std::mem::replace(&mut progress.has_refused_a_record, true) {
                    effects.notices.push(Notice::Info("this was rewound or edited, so it sets no record".into()));
                }
                return Ok(false);
            }
            let shelf = setup.shelf(package, record);
            let previous = saved.set(&shelf, &key, &value)?;
            if previous != value {
                request(effects, quotas, Request::Save { shelf, record, key, value, previous })?;
            }
            Ok(true)
        }

        fn keeps_records([progress]) -> bool {
            Ok(progress.keeps_records)
        }

        play begin_attempt([progress]) -> () {
            progress.begin_attempt();
            Ok(())
        }

        /// The package that wrote a function, and the function's name.
        fn origin([], function: Value) -> Option<(&str, &str)> {
            Ok(function.origin().and_then(|(chunk, name)| Some((chunk.split_once('/')?.0, name))))
        }

        /// Nil unless packages wrote both functions, and else whether they have the same name.
        fn same_name([], function: Value, other: Value) -> Option<bool> {
            Ok(function.origin().zip(other.origin()).map(|(a, b)| a.1 == b.1))
        }

        /// Whether `coroutine.wrap` made this function.
        fn is_coroutine([], function: Value), lua -> bool {
            Ok(function.upvalue(1) == Some("") && lua.last().kind() == Kind::Thread)
        }

        /// A package's function's own upvalues by name, if it has any.
        fn upvalues([], function: Value), lua -> Option<Value> as "table?" {
            let mut found = None;
            for name in function.origin().into_iter().flat_map(|_| (1..).map_while(|place| function.upvalue(place))) {
                lua.reserve();
                let value = lua.last();
                if !name.starts_with(HIDDEN) {
                    let table = *found.get_or_insert_with(|| lua.push_table(0, 0));
                    lua.push_bytes(name.as_bytes());
                    value.push();
                    table.set();
                }
            }
            Ok(found)
        }

        fn set_upvalue([], function: Value, name: &str, value: Value) -> () {
            if let Some(place) = upvalue_place(function, name) {
                value.push();
                function.set_upvalue(place);
            }
            Ok(())
        }

        fn globals([], function: Value) -> Value {
            Ok(function.globals())
        }

        fn set_globals([], function: Value, globals: Value) -> Value {
            if globals.kind() != Kind::Table {
                return Err(expected("a table of globals", globals).to_string());
            }
            globals.push();
            function.set_globals();
            Ok(function)
        }

        fn set_pristine([], globals: Value, pristine: bool) -> () {
            globals.set_pristine(pristine);
            Ok(())
        }

        fn clone([], table: Value) -> Value {
            Ok(table.push_clone())
        }

        fn holds_objects([], table: Value) -> bool {
            Ok(table.holds_objects())
        }

        fn is_plain_twin([], table: Value, other: Value) -> bool {
            Ok(table.is_plain_twin(other))
        }

        /// `rawset`, also on a frozen table.
        fn put([], table: Value, key: Value, value: Value) -> () {
            key.push();
            value.push();
            table.set();
            Ok(())
        }

        fn metatable([], value: Value) -> Option<Value> {
            Ok(value.metatable())
        }

        fn set_metatable([], value: Value, metatable: Value) -> () {
            metatable.push();
            value.set_metatable();
            Ok(())
        }

        fn set_entity_metatable([], metatable: Value), lua -> () {
            lua.push_handle(1);
            let any_entity = lua.last();
            metatable.push();
            any_entity.set_metatable();
            Ok(())
        }

        /// A text that tells apart keys that are values but neither numbers nor strings.
        fn rank([], key: Value) -> String {
            Ok(key.handle().map_or_else(|| key.describe(), |id| format!("entity {}.{}", id as u32, id >> 32)))
        }

        fn is_short_of_memory([loading]) -> bool {
            Ok(loading.memory_before > crate::script::vm::MAX_MEMORY / 2)
        }

        fn replace([], everything: Value, replacements: Value) -> () {
            everything.replace_everywhere(replacements);
            Ok(())
        }

        /// The text on the canvas, with the middle of each.
        fn texts([presentation]) -> Json {
            let texts = presentation.commands.iter().filter_map(|command| match &command.item {
                Item::Text(text) => {
                    let size = crate::view::text::measure(text);
                    let x = text.position.x + size.x * (0.5 - text.align as u8 as f32 / 2.0);
                    Some(json!({"text": text.text, "x": x, "y": text.position.y + size.y / 2.0}))
                }
                _ => None,
            });
            Ok(texts.collect())
        }
    }
}
