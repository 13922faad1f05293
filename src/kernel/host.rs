//! What only the kernel may call. It checks little, since the kernel is ours.

use crate::api::*;
use crate::content::{DataFiles, Level};
use crate::effects::{Notice, Print, Request};
use crate::file::File;
use crate::script::vm::{Origin, Raw, Value};
use crate::state::Spender;
use crate::time::TICKS_PER_SECOND;
use crate::view::Item;
use crate::world::Entity;
use crate::world::physics::PhysicsEvent;
use serde_json::{Value as Json, json};
use std::sync::Arc;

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

        /// The package and the path that `require` means.
        fn resolve([content], package: &str, name: &str) -> (String, String) {
            content.resolve(package, name).map_err(|cause| format!("require: {cause}"))
        }

        /// From the caller's own stream, or from one of its named ones.
        fn random([random], stream: Option<&str>, low: Option<f64>, high: Option<f64>), lua -> f64 {
            let package = lua.caller().unwrap_or_default();
            match stream {
                Some(stream) => random_number(random, &[package, ".", stream].concat(), low, high),
                None => random_number(random, package, low, high),
            }
        }

        /// Seconds since 1970 for `os.time`. They follow the seed, so that `randomseed(os.time())` does too.
        fn epoch([setup, tick]) -> u64 {
            Ok(1_000_000_000 + setup.seed % 1_000_000_000 + tick / u64::from(TICKS_PER_SECOND))
        }

        /// A package's handler is about to run.
        fn enter([presentation, attribution, profiler], package: &str) -> () {
            presentation.begin_handler();
            attribution.enter(package);
            profiler.start(|| Spender::Package(package.into()));
            Ok(())
        }

        /// The package whose code is running.
        fn caller([]), lua -> Option<&str> {
            Ok(lua.caller())
        }

        /// The package that answers for what is running: the innermost mod, or else the outermost package.
        fn responsible([attribution, content]), lua -> String {
            Ok(attribution.responsible(content, &lua.frames()))
        }

        /// Warns of a handler for another package's event that nearly, but not quite, matches a name in its source.
        /// It cannot be an error, since a package may put a name together as it runs.
        fn check_event([loading, content, effects], event: &str), lua -> () {
            let owner = event.split_once('.').filter(|(id, _)| loading.file.is_some() && lua.caller() != Some(id));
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

        fn saved([saved, setup, reads, loading], package: &str, record: bool, key: &str) -> Stored {
            let shelf = setup.shelf(package, record);
            let value = saved.get(&shelf, key);
            if value.is_some() {
                reads.note_value(&shelf, key);
            }
            let value = value.cloned().unwrap_or_default();
            if loading.file.is_none() {
                return Ok(Stored(value));
            }
            Ok(Stored(Arc::make_mut(&mut loading.saved_values).entry((shelf, key.into())).or_insert(value).clone()))
        }

        /// The record under `key` for each set of mods but this run's. Those with the fewest mods come first.
        fn other_records([saved, setup, reads], package: &str, key: &str) -> Stored {
            let own_shelf = setup.shelf(package, true);
            let mut shelves = saved.record_shelves(package);
            shelves.sort_by_key(|(_, mods)| mods.len());
            let mut records = Vec::new();
            for (shelf, mods) in shelves.into_iter().filter(|(shelf, _)| *shelf != own_shelf) {
                if let Some(value) = saved.get(shelf, key) {
                    reads.note_value(shelf, key);
                    records.push(json!({"mods": mods, "value": value}));
                }
            }
            Ok(Stored(records.into()))
        }

        fn saved_keys([saved, setup, reads], package: &str, record: bool) -> Vec<String> {
            let shelf = setup.shelf(package, record);
            reads.note_keys(&shelf);
            Ok(saved.keys(&shelf))
        }

        /// Returns whether it is kept.
        play save([setup, saved, progress, effects, quotas], package: &str, record: bool, key: String, value: Stored) -> bool {
            let Stored(value) = value;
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
            let Some(proto) = function.raw().script().map(|closure| closure.proto()) else { return Ok(None) };
            let Origin::Package(id) = proto.origin() else { return Ok(None) };
            Ok(Some((id, proto.name().name().unwrap_or_default())))
        }

        /// Of a function that is written in Lua.
        fn globals([], function: Value), lua -> Option<Value> as "table" {
            Ok(function.raw().closure().map(|closure| lua.push_raw(closure.globals().raw())))
        }

        fn set_globals([], function: Value, globals: Value) -> Value {
            let table = globals.raw().table().ok_or_else(|| expected("a table of globals", globals).to_string())?;
            function.raw().closure().ok_or("that function is not a script's")?.set_globals(table);
            Ok(function)
        }

        fn set_pristine([], globals: Value, pristine: bool) -> () {
            globals.set_pristine(pristine);
            Ok(())
        }

        /// A reload and the hash then leave it alone.
        fn make_opaque([], table: Value) -> () {
            table.table().raw().make_opaque();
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

        /// Not one that exists.
        fn some_entity([]) -> Entity {
            Ok(Entity(0))
        }

        fn describe_entity([], entity: Entity) -> String {
            Ok(Raw::describe_handle(entity.0))
        }

        /// The text on the canvas, with the middle of each.
        fn texts([presentation, content]) -> Json {
            let texts = presentation.commands.iter().filter_map(|command| match &command.item {
                Item::Text(text) => {
                    let size = crate::view::text::measure(text, &content.fallback_fonts);
                    let x = text.position.x + size.x * (0.5 - text.align as u8 as f32 / 2.0);
                    Some(json!({"text": text.text, "x": x, "y": text.position.y + size.y / 2.0}))
                }
                _ => None,
            });
            Ok(texts.collect())
        }
    }
}
