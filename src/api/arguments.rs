//! Arguments from Lua, checked.

use super::{BadValue, Types};
use crate::color::Color;
use crate::script::vm::{Kind, Lua, Value};
use crate::state::State;
use crate::suggest::unknown;
use crate::world::{Entity, OneOrMany, Slot};
use glam::{EulerRot, Quat, Vec2, Vec3};
use std::borrow::Cow;
use std::sync::Arc;

/// Far beyond any game, and small enough that products of two stay finite.
const LARGEST: f64 = 1e12;
/// Each level of a nested argument takes two or three stack slots.
const MAX_STACK: i32 = 256;

pub trait FromLua<'a>: Sized {
    fn from_lua(value: Value<'a>, state: &mut State) -> Result<Self, BadValue>;
    fn describe(types: &mut Types) -> String;
}

#[cold]
pub fn expected(what: &str, value: Value) -> BadValue {
    format!("expected {what}, got {}", value.describe()).into()
}

/// Fails a call.
#[cold]
pub fn refuse(lua: Lua, module: &str, function: &str, cause: BadValue) -> i32 {
    let message = match module {
        "Entity" if lua.argument(1).kind() != Kind::Handle => format!("write entity:{function}(…), with a colon"),
        "Entity" => format!("entity:{function}: {cause}"),
        "host" | "code" => cause.to_string(),
        _ => format!("{module}.{function}: {cause}"),
    };
    lua.refuse(&message)
}

#[cold]
pub fn unknown_field(key: Value, fields: &[&str]) -> BadValue {
    unknown("field", &key.text().unwrap_or_else(|| key.describe().into()), fields).into()
}

/// Checks that `value` is a table, and that reading it keeps within one call's limits.
#[inline]
pub fn nested<'a>(value: Value<'a>, state: &mut State, cost: usize) -> Result<Value<'a>, BadValue> {
    if value.kind() != Kind::Table {
        return Err(expected("a table", value));
    }
    if value.lua.top() > MAX_STACK {
        return Err("tables nest too deeply (does one contain itself?)".into());
    }
    state.quotas.charge_values(cost)?;
    Ok(value)
}

macro_rules! from_lua {
    ($target:ty, $name:literal, |$value:ident, $state:pat_param| $body:expr) => {
        impl<'a> FromLua<'a> for $target {
            // A result that comes back through memory costs more than the check itself.
            #[inline(always)]
            fn from_lua($value: Value<'a>, $state: &mut State) -> Result<Self, $crate::api::BadValue> {
                $body
            }

            fn describe(_: &mut Types) -> String {
                $name.into()
            }
        }
    };
}
pub(crate) use from_lua;

/// A number in a range, which converts into the field that it fills.
macro_rules! ranged {
    ($name:ident($inner:ty), $lua:literal, $range:expr, $what:literal) => {
        #[derive(Clone, Copy)]
        pub struct $name(pub $inner);

        from_lua!($name, $lua, |value, _| {
            let number = value.number().filter(|n| $range.contains(n) && ($lua == "number" || n.fract() == 0.0));
            number.map(|number| Self(number as $inner)).ok_or_else(|| expected($what, value))
        });

        impl From<$name> for $inner {
            fn from(number: $name) -> Self {
                number.0
            }
        }

        impl From<$name> for Option<$inner> {
            fn from(number: $name) -> Self {
                Some(number.0)
            }
        }
    };
}

ranged!(Positive(f32), "number", 1e-6..=LARGEST, "a number above 0");
ranged!(Amount(f32), "number", 0.0..=LARGEST, "a number that is 0 or more");
ranged!(Fraction(f32), "number", 0.0..=1.0, "a number from 0 to 1");
ranged!(FieldOfView(f32), "number", 0.01..=3.1, "radians from 0.01 to 3.1");
ranged!(Rate(f32), "number", 0.0..=16.0, "a number from 0 to 16");
ranged!(Count(u32), "integer", 1.0..=1e9, "a whole number from 1");
ranged!(Passes(u32), "integer", 1.0..=128.0, "a whole number from 1 to 128");
ranged!(Seed(u64), "integer", 0.0..=9_007_199_254_740_991.0, "a whole number from 0 to 2^53 - 1");

from_lua!(Value<'a>, "any", |value, _| Ok(value));
from_lua!(bool, "boolean", |value, _| value.boolean().ok_or_else(|| expected("true or false", value)));
from_lua!(f64, "number", |value, _| value.coerced_number().ok_or_else(|| expected("a number", value)));
from_lua!(f32, "number", |value, _| {
    let number = value.number().filter(|number| number.abs() <= LARGEST);
    number.map(|number| number as f32).ok_or_else(|| expected("a finite number", value))
});
from_lua!(&'a str, "string", |value, _| {
    let bytes = value.bytes().ok_or_else(|| expected("a string", value))?;
    str::from_utf8(bytes).map_err(|_| expected("UTF-8 text", value))
});
from_lua!(String, "string", |value, state| {
    let text = <&str>::from_lua(value, state)?;
    state.quotas.charge_values(text.len() / 16)?;
    Ok(text.into())
});
from_lua!(Cow<'a, str>, "string|number", |value, _| match value.kind() {
    Kind::Number => Ok(value.describe().into()),
    _ => value.text().ok_or_else(|| expected("a string", value)),
});
from_lua!(Entity, "Entity", |value, _| value.handle().map(Entity).ok_or_else(|| expected("an entity", value)));
from_lua!(Slot, "Entity", |value, state| {
    let entity = Entity::from_lua(value, state)?;
    Ok(state.simulation.world.slot(entity)?)
});
from_lua!(Vec2, "Point", |value, state| Vec3::from_lua(value, state).map(Vec3::truncate));
from_lua!(Vec3, "Point", |value, state| point(value, state, 0.0));

/// A vector, or a list of two or three numbers as JSON gives it.
#[inline(always)]
fn point(value: Value, state: &mut State, z: f32) -> Result<Vec3, BadValue> {
    match value.vector() {
        Some(vector) if vector.abs().cmple(Vec3::splat(LARGEST as f32)).all() => Ok(vector),
        _ => listed_point(value, state, z),
    }
}

#[cold]
fn listed_point(value: Value, state: &mut State, z: f32) -> Result<Vec3, BadValue> {
    match value.kind() {
        Kind::Vector => Err(expected("a finite vector", value)),
        Kind::Table if (2..=3).contains(&value.length()) => {
            let mut axis = |place| value.item(place, |item| f32::from_lua(item, state));
            Ok(Vec3::new(axis(1)?, axis(2)?, if value.length() == 3 { axis(3)? } else { z }))
        }
        _ => Err(expected("a vector such as vec(1, 2), or a list of 2 or 3 numbers", value)),
    }
}

from_lua!(Quat, "number|Point", |value, state| match value.kind() {
    Kind::Number => f32::from_lua(value, state).map(Quat::from_rotation_z),
    _ => Vec3::from_lua(value, state).map(from_euler),
});

pub fn from_euler(angles: Vec3) -> Quat {
    Quat::from_euler(EulerRot::YXZ, angles.y, angles.x, angles.z)
}

/// Angular velocity or torque: a vector, or a number for the z axis.
pub struct Turning(pub Vec3);

from_lua!(Turning, "number|Point", |value, state| match value.kind() {
    Kind::Number => f32::from_lua(value, state).map(|z| Self(Vec3::Z * z)),
    _ => Vec3::from_lua(value, state).map(Self),
});

/// One number for every axis, or a vector. A z of 0 counts as 1, so that `vec(2, 3)` serves in 2D.
pub struct Extent(pub Vec3);

from_lua!(Extent, "number|Point", |value, state| match value.kind() {
    Kind::Number => f32::from_lua(value, state).map(|all| Self(Vec3::splat(all))),
    _ => point(value, state, 1.0).map(|size| Self(if size.z == 0.0 { size.with_z(1.0) } else { size })),
});

impl From<Turning> for Vec3 {
    fn from(turning: Turning) -> Self {
        turning.0
    }
}

impl From<Extent> for Vec3 {
    fn from(extent: Extent) -> Self {
        extent.0
    }
}

from_lua!(Color, "Color", |value, state| {
    let color = match value.kind() {
        Kind::String => value.bytes().and_then(Color::from_hex),
        Kind::Vector => value.vector().map(|rgb| Color::from_floats(rgb.extend(1.0).to_array())),
        Kind::Table if (3..=4).contains(&value.length()) => {
            let mut channels = [1.0; 4];
            for (place, channel) in (1..=value.length()).zip(&mut channels) {
                *channel = value.item(place, |item| f32::from_lua(item, state))?;
            }
            channels.iter().all(|channel| *channel < 2.0).then(|| Color::from_floats(channels))
        }
        _ => None,
    };
    color.ok_or_else(|| expected("a colour such as \"#ff8800\", or {1, 0.5, 0} with numbers from 0 to 1", value))
});

from_lua!([f32; 2], "number[]", |value, state| match Vec::<f32>::from_lua(value, state)?[..] {
    [low, high] if low <= high => Ok([low, high]),
    _ => Err("expected {lowest, highest}".into()),
});

impl<'a, T: FromLua<'a>> FromLua<'a> for Option<T> {
    #[inline(always)]
    fn from_lua(value: Value<'a>, state: &mut State) -> Result<Self, BadValue> {
        if value.kind() == Kind::Nil { Ok(None) } else { T::from_lua(value, state).map(Some) }
    }

    fn describe(types: &mut Types) -> String {
        format!("{}?", T::describe(types))
    }
}

impl<'a, T: FromLua<'a>> FromLua<'a> for Arc<T> {
    fn from_lua(value: Value<'a>, state: &mut State) -> Result<Self, BadValue> {
        T::from_lua(value, state).map(Arc::new)
    }

    fn describe(types: &mut Types) -> String {
        T::describe(types)
    }
}

fn list<'a, T: FromLua<'a>, List: FromIterator<T>>(list: Value<'a>, state: &mut State) -> Result<List, BadValue> {
    let length = nested(list, state, 1)?.length();
    state.quotas.charge_values(length)?;
    if length == 0 && list.entries(|_, _| Err(())).is_err() {
        return Err("expected a list, got a table with named fields".into());
    }
    let read = |place| list.item(place, |item| T::from_lua(item, state)).map_err(|bad| bad.in_item(place));
    (1..=length).map(read).collect()
}

impl<'a, T: FromLua<'a>> FromLua<'a> for Vec<T> {
    fn from_lua(value: Value<'a>, state: &mut State) -> Result<Self, BadValue> {
        list(value, state)
    }

    fn describe(types: &mut Types) -> String {
        let item = T::describe(types);
        if item.contains('|') { format!("({item})[]") } else { format!("{item}[]") }
    }
}

/// One value, or a list of them. `{}` is one table of defaults where that makes sense, and else none.
impl<'a, T: FromLua<'a>> FromLua<'a> for OneOrMany<T> {
    #[inline]
    fn from_lua(value: Value<'a>, state: &mut State) -> Result<Self, BadValue> {
        if value.kind() == Kind::Table && value.length() > 0 {
            return list(value, state);
        }
        match T::from_lua(value, state) {
            Ok(one) => Ok([one].into()),
            Err(_) if value.kind() == Kind::Table && value.entries(|_, _| Err(())).is_ok() => Ok(Self::new()),
            Err(cause) => Err(cause),
        }
    }

    fn describe(types: &mut Types) -> String {
        format!("{0}|{0}[]", T::describe(types))
    }
}
