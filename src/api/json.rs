//! JSON to Lua and back.

use super::{BadValue, FromLua, ToLua, Types, expected, from_lua, nested, to_lua};
use crate::script::vm::{Kind, Lua, Value};
use crate::state::State;
use serde_json::{Map, Value as Json};

to_lua!(Json, "any", |json, lua| push_json(&json, lua));

pub fn push_json(json: &Json, lua: Lua) {
    match json {
        Json::Null => lua.push_nil(),
        Json::Bool(value) => lua.push_boolean(*value),
        Json::Number(number) => lua.push_number(number.as_f64().unwrap_or_default()),
        Json::String(text) => lua.push_bytes(text.as_bytes()),
        Json::Array(items) => {
            let list = lua.push_table(items.len(), 0);
            for (index, item) in items.iter().enumerate() {
                push_json(item, lua);
                list.set_item(index + 1);
            }
        }
        Json::Object(fields) => {
            // In the order of their names, so that the order in the file never shows in `pairs`.
            let mut fields: Vec<_> = fields.iter().collect();
            fields.sort_unstable_by_key(|(name, _)| *name);
            let table = lua.push_table(0, fields.len());
            for (name, value) in fields {
                lua.push_bytes(name.as_bytes());
                push_json(value, lua);
                table.set();
            }
        }
    }
}

from_lua!(Json, "any", |value, state| match value.kind() {
    Kind::Nil => Ok(Json::Null),
    Kind::Boolean => bool::from_lua(value, state).map(Json::Bool),
    Kind::String => String::from_lua(value, state).map(Json::String),
    Kind::Table => table(value, state),
    _ => match value.number().filter(|number| number.is_finite()) {
        Some(number) => Ok(crate::file::json_number(number)),
        None => Err(expected("what JSON can hold: a finite number, a string, a boolean or a table of those", value)),
    },
});

/// Deeper documents could be written but not read back.
const MAX_DEPTH_IN_SLOTS: i32 = 130;

fn table(table: Value, state: &mut State) -> Result<Json, BadValue> {
    let length = nested(table, state, 1)?.length();
    if table.lua.top() > MAX_DEPTH_IN_SLOTS {
        return Err("tables nest more than 60 deep (does one contain itself?)".into());
    }
    let (mut items, mut fields) = (Vec::new(), Map::new());
    table.entries(|key, value| {
        state.quotas.charge_values(1)?;
        match key.number() {
            Some(place) if place.fract() == 0.0 && (1.0..=length as f64).contains(&place) => {
                items.push((place as usize, Json::from_lua(value, state).map_err(|bad| bad.in_item(place as usize))?));
            }
            _ if key.kind() == Kind::String && length == 0 => {
                let name = String::from_lua(key, state)?;
                let value = Json::from_lua(value, state).map_err(|bad| bad.in_field(name.clone()))?;
                fields.insert(name, value);
            }
            _ => {
                let key = key.describe();
                return Err(BadValue::from(format!("has the key {key}, but must be a list or have only string keys")));
            }
        }
        Ok(())
    })?;
    if items.len() != length {
        return Err("is a list with a gap".into());
    }
    items.sort_unstable_by_key(|(place, _)| *place);
    fields.sort_keys();
    Ok(if fields.is_empty() { items.into_iter().map(|(_, item)| item).collect() } else { fields.into() })
}
