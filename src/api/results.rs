//! Results to Lua.

use super::Types;
use crate::color::Color;
use crate::script::vm::{Lua, Raw, Value};
use crate::world::physics::PhysicsEvent;
use crate::world::{Entity, StillTouching};
use glam::{Vec2, Vec3};

pub trait ToLua {
    /// Returns how many values it pushed.
    fn push_onto(self, lua: Lua) -> i32;
    fn describe(types: &mut Types) -> Vec<String>;
}

macro_rules! to_lua {
    ($source:ty, $name:literal, |$value:pat_param, $lua:ident| $body:expr) => {
        impl ToLua for $source {
            #[inline]
            fn push_onto(self, $lua: Lua) -> i32 {
                let $value = self;
                $body;
                1
            }

            fn describe(_: &mut Types) -> Vec<String> {
                vec![$name.into()]
            }
        }
    };
}
pub(crate) use to_lua;

to_lua!(bool, "boolean", |value, lua| lua.push_boolean(value));
to_lua!(f64, "number", |value, lua| lua.push_number(value));
to_lua!(f32, "number", |value, lua| lua.push_number(value.into()));
to_lua!(u64, "integer", |value, lua| lua.push_number(value as f64));
to_lua!(usize, "integer", |value, lua| lua.push_number(value as f64));
to_lua!(&str, "string", |value, lua| lua.push_bytes(value.as_bytes()));
to_lua!(String, "string", |value, lua| lua.push_bytes(value.as_bytes()));
to_lua!(Color, "string", |value, lua| lua.push_bytes(&value.to_hex()));
to_lua!(Vec3, "vector", |value, lua| lua.push_vector(value));
to_lua!(Vec2, "vector", |value, lua| lua.push_vector(value.extend(0.0)));
to_lua!(Entity, "Entity", |value, lua| lua.push_handle(value.0));
to_lua!(Raw, "any", |value, lua| lua.push_raw(value));
to_lua!(Value<'_>, "any", |value, _lua| value.push());

impl<T: ToLua> ToLua for Vec<T> {
    fn push_onto(self, lua: Lua) -> i32 {
        let list = lua.push_table(self.len(), 0);
        for (index, item) in self.into_iter().enumerate() {
            item.push_onto(lua);
            list.set_item(index + 1);
        }
        1
    }

    fn describe(types: &mut Types) -> Vec<String> {
        vec![format!("{}[]", T::describe(types).concat())]
    }
}

impl<T: ToLua> ToLua for Option<T> {
    #[inline]
    fn push_onto(self, lua: Lua) -> i32 {
        let Some(value) = self else {
            lua.push_nil();
            return 1;
        };
        value.push_onto(lua)
    }

    fn describe(types: &mut Types) -> Vec<String> {
        let mut values = T::describe(types);
        values[0].push('?');
        values
    }
}

/// Scripts get no result from a call that destroys. `contacts.lua` wraps each, and takes this list for itself.
pub type Destruction = Result<(), StillTouching>;

impl ToLua for Destruction {
    #[inline]
    fn push_onto(self, lua: Lua) -> i32 {
        match self {
            Ok(()) => 0,
            Err(StillTouching(entities)) => entities.push_onto(lua),
        }
    }

    fn describe(_: &mut Types) -> Vec<String> {
        Vec::new()
    }
}

impl ToLua for PhysicsEvent {
    fn push_onto(self, lua: Lua) -> i32 {
        match self {
            Self::Contact(a, b) => ("contact", (a, b)).push_onto(lua),
            Self::Separate(a, b) => ("separate", (a, b)).push_onto(lua),
            Self::Break(joint, force) => ("break", (joint, force)).push_onto(lua),
        }
    }

    fn describe(_: &mut Types) -> Vec<String> {
        vec!["string".into(), "any".into(), "any".into()]
    }
}

macro_rules! several_results {
    ($($name:ident $place:tt),*) => {
        impl<$($name: ToLua),*> ToLua for ($($name,)*) {
            #[inline]
            fn push_onto(self, _lua: Lua) -> i32 {
                0 $(+ self.$place.push_onto(_lua))*
            }

            fn describe(_types: &mut Types) -> Vec<String> {
                <[Vec<String>]>::concat(&[$($name::describe(_types)),*])
            }
        }
    };
}

several_results!();
several_results!(A 0, B 1);
several_results!(A 0, B 1, C 2, D 3);
