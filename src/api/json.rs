//! JSON to Lua and back.

use super::{BadValue, FromLua, ToLua, Types, expected, from_lua, nested, to_lua};
use crate::json::{self, Shape, json_number};
use crate::script::vm::{Kind, Lua, Value};
use crate::state::State;
use glam::Vec3;
use serde_json::{Map, Value as Json};

to_lua!(Json, "any", |json, lua| push_json(&json, lua, Vectors::Refused));

/// A saved value. It is JSON in which `{"$vector": [x, y, z]}` stands for a vector.
pub struct Stored(pub Json);

const VECTOR_KEY: &str = "$vector";

#[derive(Clone, Copy, PartialEq)]
enum Vectors {
    Refused,
    Tagged,
}

to_lua!(Stored, "any", |stored, lua| push_json(&stored.0, lua, Vectors::Tagged));
from_lua!(Stored, "any", |value, state| to_json(value, state, Vectors::Tagged).map(Self));

fn tagged_vector(json: &Json) -> Option<Vec3> {
    let fields = json.as_object().filter(|fields| fields.len() == 1)?;
    serde::Deserialize::deserialize(fields.get(VECTOR_KEY)?).ok()
}

fn push_json(json: &Json, lua: Lua, vectors: Vectors) {
    if vectors == Vectors::Tagged
        && let Some(vector) = tagged_vector(json)
    {
        lua.push_vector(vector);
        return;
    }
    match json {
        Json::Null => lua.push_nil(),
        Json::Bool(value) => lua.push_boolean(*value),
        Json::Number(number) => lua.push_number(number.as_f64().unwrap_or_default()),
        Json::String(text) => lua.push_bytes(text.as_bytes()),
        Json::Array(items) => {
            let list = lua.push_table(items.len(), 0);
            for (index, item) in items.iter().enumerate() {
                push_json(item, lua, vectors);
                list.set_item(index + 1);
            }
        }
        Json::Object(fields) => {
            let fields = fields.iter().map(|(name, value)| (name.as_str(), value));
            push_object(lua, fields.collect(), |value| push_json(value, lua, vectors));
        }
    }
}

to_lua!(json::Value<'_>, "any", |value, lua| push_document(value, lua));

/// Makes the same tables as `push_json`.
fn push_document(value: json::Value, lua: Lua) {
    match value.shape() {
        Shape::Null => lua.push_nil(),
        Shape::Boolean(value) => lua.push_boolean(value),
        Shape::Number(number) => lua.push_number(number),
        Shape::Text(text) => lua.push_bytes(text.as_bytes()),
        Shape::List(count) => {
            let list = lua.push_table(count, 0);
            for (index, item) in value.items().enumerate() {
                push_document(item, lua);
                list.set_item(index + 1);
            }
        }
        Shape::Object => push_object(lua, value.fields(), |value| push_document(value, lua)),
    }
}

/// Sets the fields in the order of their names, so that the order in a file never shows in `pairs`.
pub fn push_object<T>(lua: Lua, mut fields: Vec<(&str, T)>, mut push: impl FnMut(T)) {
    fields.sort_unstable_by_key(|(name, _)| *name);
    let table = lua.push_table(0, fields.len());
    for (name, value) in fields {
        lua.push_bytes(name.as_bytes());
        push(value);
        table.set();
    }
}

from_lua!(Json, "any", |value, state| to_json(value, state, Vectors::Refused));

fn to_json(value: Value, state: &mut State, vectors: Vectors) -> Result<Json, BadValue> {
    match value.kind() {
        Kind::Nil => Ok(Json::Null),
        Kind::Boolean => bool::from_lua(value, state).map(Json::Bool),
        Kind::String => String::from_lua(value, state).map(Json::String),
        Kind::Table => table_to_json(value, state, vectors),
        Kind::Vector if vectors == Vectors::Tagged => {
            let vector =
                value.vector().filter(|vector| vector.is_finite()).ok_or_else(|| expected("a finite vector", value))?;
            Ok(serde_json::json!({ VECTOR_KEY: vector.to_array().map(|axis| json_number(axis.into())) }))
        }
        _ => match value.number().filter(|number| number.is_finite()) {
            Some(number) => Ok(json_number(number)),
            None => {
                Err(expected("what JSON can hold: a finite number, a string, a boolean or a table of those", value))
            }
        },
    }
}

/// Deeper documents could be written but not read back.
const MAX_DEPTH_IN_SLOTS: i32 = 130;

fn table_to_json(table: Value, state: &mut State, vectors: Vectors) -> Result<Json, BadValue> {
    let length = nested(table, state, 1)?.length();
    if table.lua.top() > MAX_DEPTH_IN_SLOTS {
        return Err("tables nest more than 60 deep (does one contain itself?)".into());
    }
    let mut items = Vec::new();
    let mut fields = Map::new();
    table.entries(|key, value| {
        state.quotas.charge_values(1)?;
        match key.number() {
            Some(place) if place.fract() == 0.0 && (1.0..=length as f64).contains(&place) => {
                let place = place as usize;
                let item = to_json(value, state, vectors).map_err(|bad| bad.in_item(place))?;
                items.push((place, item));
            }
            _ if key.kind() == Kind::String && length == 0 => {
                let name = String::from_lua(key, state)?;
                if vectors == Vectors::Tagged && name == VECTOR_KEY {
                    return Err(format!("has the key {VECTOR_KEY:?}, which is kept for saving vectors").into());
                }
                let value = to_json(value, state, vectors).map_err(|bad| bad.in_field(name.clone()))?;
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
    if fields.is_empty() {
        items.sort_unstable_by_key(|(place, _)| *place);
        Ok(items.into_iter().map(|(_, item)| item).collect())
    } else {
        fields.sort_keys();
        Ok(fields.into())
    }
}
