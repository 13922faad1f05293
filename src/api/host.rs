//! What only the kernel may call. It checks little, since the kernel is ours.

use super::json::push_json;
use super::*;
use crate::content::Bytecode;
use crate::script::vm::Kind;
use crate::script::{HIDDEN, compile};
use crate::sim::TICKS_PER_SECOND;
use crate::view::{Item, Layer};
use crate::world::Entity;
use crate::world::physics::PhysicsEvent;
use serde_json::{Value as Json, json};

/// A chunk's main function and the globals that it touches, or nil and why there is none.
type Loaded<'a> = (Option<Value<'a>>, Json);

fn load<'a>(name: &str, compiled: &Result<Bytecode, crate::content::SyntaxError>, builtins: Value<'a>) -> Loaded<'a> {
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
        fn packages(state) -> Vec<String> {
            Ok(state.content.packages.iter().map(|package| package.id().into()).collect())
        }

        fn data(state), lua -> Value {
            push_json(&state.content.data, lua);
            Ok(lua.last())
        }

        /// For the console: the entity that has this number now.
        fn entity(state, index: f64) -> Entity {
            let found = state.world.entities().find(|entity| entity.index() as f64 == index);
            found.ok_or_else(|| format!("entity: there is no entity {index} now"))
        }

        /// The name and the two arguments of the last step's next event.
        fn next_event(state) -> Option<PhysicsEvent> {
            Ok(state.world.next_event())
        }

        /// Ends one contact of an entity, if it has any, and returns the two sides.
        fn end_contact(state, entity: Entity) -> Option<(Entity, Entity)> {
            Ok(state.world.end_contact(entity).map(Into::into))
        }

        fn levels(state) -> Json {
            let levels = state.content.levels.iter().map(|level| (level.id.clone(), level.to_json()));
            Ok(Json::Object(levels.collect()))
        }

        /// A level's id as its file spells it, which may be in the other Unicode normal form.
        fn level_id(state, id: std::borrow::Cow<str>) -> Option<String> {
            Ok(crate::content::Level::find(&state.content.levels, &id).map(|level| level.id.clone()))
        }

        fn settings(state, package: &str) -> Json {
            Ok(state.content.setting_values(package, &state.setup.settings).into())
        }

        /// Differs for each content of a file; nil if there is no such file.
        fn version(state, package: &str, path: &str) -> Option<String> {
            Ok(state.content.package(package)?.files.get(path).map(|file| file.hash.to_string()))
        }

        /// The package and the path that `require` means.
        fn resolve(state, package: &str, name: &str) -> (String, String) {
            state.content.resolve(package, name).map_err(|cause| format!("require: {cause}"))
        }

        fn chunk(state, package: &str, path: &str, builtins: Value) -> Loaded as "function?; any" {
            let file = state.content.package(package)?.files.get(path).ok_or("no such file")?;
            let (name, compiled) = (format!("{package}/{path}"), compile::compile_file(file));
            if compiled.as_ref().is_ok_and(|bytecode| !bytecode.yields) {
                state.interpreted.insert(name.clone(), state.tick);
            }
            Ok(load(&name, compiled, builtins))
        }

        fn compile(_, package: &str, source: &str, name: &str, builtins: Value) -> Loaded as "function?; any" {
            let name: String = name.trim_start_matches(['=', '@']).chars().take(60).collect();
            Ok(load(&format!("{package}/[{name}]"), &compile::compile(source, false), builtins))
        }

        fn compile_native(_, main: Value) -> () {
            main.compile_native();
            Ok(())
        }

        /// The file whose file-level code runs from now on.
        fn set_loading(state, file: Option<String>) -> () {
            state.set_loading(file);
            Ok(())
        }

        fn start_stream(state, name: f64) -> bool {
            state.chance.start_stream(state.loading.as_deref(), name as u64);
            Ok(true)
        }

        fn random(state, stream: &str, low: Option<f64>, high: Option<f64>) -> f64 {
            super::random::draw(state, stream, low, high)
        }

        /// Seconds since 1970 for `os.time`. They follow the seed, so that `randomseed(os.time())` does too.
        fn epoch(state) -> u64 {
            Ok(1_000_000_000 + state.setup.seed % 1_000_000_000 + state.script_tick() / u64::from(TICKS_PER_SECOND))
        }

        /// A package's handler is about to run.
        fn enter(state, package: &str) -> () {
            state.layer = Layer::Screen;
            state.enter(package);
            Ok(())
        }

        /// The package whose code is running.
        fn caller(_), lua -> Option<&str> {
            Ok(lua.callers().next())
        }

        /// The package that answers for what is running: the innermost mod, or else the outermost package.
        fn responsible(state), lua -> String {
            Ok(state.responsible(&lua.frames(1)))
        }

        /// Warns of a handler for another package's event that nearly, but not quite, matches a name in its source.
        /// It cannot be an error, since a package may put a name together as it runs.
        fn check_event(state, event: &str), lua -> () {
            let owner = event.split_once('.').filter(|(id, _)| state.loading.is_some() && lua.callers().next() != Some(id));
            let Some(package) = owner.and_then(|(id, _)| state.content.find(id)) else { return Ok(()) };
            let names = package.dotted_names();
            let near = names.iter().find(|name| strsim::osa_distance(name, event) <= 2);
            if let Some(near) = near.filter(|_| !names.contains(event)) {
                let place = state.content.display_path(&lua.position());
                state.effects.warnings.push(format!("{place}nothing seems to send {event:?} (did you mean {near:?}?)"));
            }
            Ok(())
        }

        fn unknown(_, what: &str, name: &str, choices: Vec<&str>) -> String {
            Ok(crate::suggest::unknown(what, name, choices))
        }

        fn print(state, line: std::borrow::Cow<str>) -> () {
            state.print(&line)
        }

        fn saved(state, package: &str, record: bool, key: &str) -> Json {
            Ok(state.saved.get(&state.shelf(package, record), key))
        }

        fn saved_keys(state, package: &str, record: bool) -> Vec<String> {
            Ok(state.saved.keys(&state.shelf(package, record)))
        }

        play save(state, package: &str, record: bool, key: String, value: Json) -> () {
            state.save(package, record, key, value)
        }

        /// The package that wrote a function, and the function's name.
        fn origin(_, function: Value) -> Option<(&str, &str)> {
            Ok(function.origin().and_then(|(chunk, name)| Some((chunk.split_once('/')?.0, name))))
        }

        /// Nil unless packages wrote both functions, and else whether they have the same name.
        fn same_name(_, function: Value, other: Value) -> Option<bool> {
            Ok(function.origin().zip(other.origin()).map(|(a, b)| a.1 == b.1))
        }

        /// Whether `coroutine.wrap` made this function.
        fn is_coroutine(_, function: Value), lua -> bool {
            Ok(function.upvalue(1) == Some("") && lua.last().kind() == Kind::Thread)
        }

        /// A package's function's own upvalues by name, if it has any.
        fn upvalues(_, function: Value), lua -> Option<Value> as "table?" {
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

        fn set_upvalue(_, function: Value, name: &str, value: Value) -> () {
            if let Some(place) = upvalue_place(function, name) {
                value.push();
                function.set_upvalue(place);
            }
            Ok(())
        }

        fn globals(_, function: Value) -> Value {
            Ok(function.globals())
        }

        fn set_globals(_, function: Value, globals: Value) -> Value {
            if globals.kind() != Kind::Table {
                return Err(expected("a table of globals", globals));
            }
            globals.push();
            function.set_globals();
            Ok(function)
        }

        fn set_pristine(_, globals: Value, pristine: bool) -> () {
            globals.set_pristine(pristine);
            Ok(())
        }

        fn clone(_, table: Value) -> Value {
            Ok(table.push_clone())
        }

        fn holds_objects(_, table: Value) -> bool {
            Ok(table.holds_objects())
        }

        fn is_plain_twin(_, table: Value, other: Value) -> bool {
            Ok(table.is_plain_twin(other))
        }

        /// `rawset`, also on a frozen table.
        fn put(_, table: Value, key: Value, value: Value) -> () {
            key.push();
            value.push();
            table.set();
            Ok(())
        }

        fn metatable(_, value: Value) -> Option<Value> {
            Ok(value.metatable())
        }

        fn set_metatable(_, value: Value, metatable: Value) -> () {
            metatable.push();
            value.set_metatable();
            Ok(())
        }

        fn set_entity_metatable(_, metatable: Value), lua -> () {
            lua.push_handle(1);
            let any_entity = lua.last();
            metatable.push();
            any_entity.set_metatable();
            Ok(())
        }

        /// A text that tells apart keys that are values but neither numbers nor strings.
        fn rank(_, key: Value) -> String {
            Ok(key.handle().map_or_else(|| key.describe(), |id| format!("entity {}.{}", id as u32, id >> 32)))
        }

        fn is_short_of_memory(state) -> bool {
            Ok(state.memory_before_load > crate::script::vm::MAX_MEMORY / 2)
        }

        fn replace(_, everything: Value, replacements: Value) -> () {
            everything.replace_everywhere(replacements);
            Ok(())
        }

        /// The text on the canvas, with the middle of each.
        fn texts(state) -> Json {
            let texts = state.commands.iter().filter_map(|command| match &command.item {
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
