//! Declares a binding once: the macros here make its function and its LuaCATS stub, and the reference is made
//! from the stubs.

use crate::script::vm::Native;
use crate::state::State;
use std::collections::BTreeMap;
use std::ffi::CStr;

pub struct Module {
    pub name: &'static str,
    pub doc: &'static str,
    pub functions: &'static [Function],
}

pub struct Function {
    pub name: &'static CStr,
    pub doc: &'static str,
    /// Whether file-level code may not call it.
    pub needs_play: bool,
    pub native: Native<State>,
    pub signature: fn(&mut Types) -> Signature,
}

pub struct Signature {
    pub parameters: Vec<(&'static str, String)>,
    pub returns: Vec<String>,
}

/// The stubs of the option tables that signatures mention, by name.
#[derive(Default)]
pub struct Types(pub BTreeMap<&'static str, String>);

impl Types {
    pub fn class(
        &mut self,
        name: &'static str,
        doc: &str,
        fields: impl FnOnce(&mut Self) -> Vec<(&'static str, String, &'static str)>,
    ) -> String {
        // The empty entry stops a class that contains itself.
        if !self.0.contains_key(name) {
            self.0.insert(name, String::new());
            let mut stub = format!("{}---@class {name}\n", comment(doc));
            for (field, kind, doc) in fields(self) {
                stub += &format!("---@field {field}? {kind}{}\n", doc.trim_end().replace('\n', ""));
            }
            self.0.insert(name, stub);
        }
        name.into()
    }
}

pub fn comment(doc: &str) -> String {
    doc.lines().map(|line| format!("---{line}\n")).collect()
}

/// A Lua module. Each function is `fn`, or `play` if file-level code may not call it. It first lists, in
/// brackets, the `Parts` of the state that it needs, and `, lua` after the parentheses adds the stack. `as "…"` overrides the documented result.
macro_rules! module {
    ($(#[doc = $module_doc:literal])* $constant:ident = $module:literal {
        $($(#[doc = $doc:literal])* $when:ident $name:ident([$($part:ident),*] $(, $argument:ident: $kind:ty)*)
            $(, $lua:ident)? -> $result:ty $(as $documented:literal)? $body:block)*
    }) => {
        pub const $constant: $crate::api::Module = $crate::api::Module {
            name: $module,
            doc: concat!($($module_doc, "\n"),*),
            functions: &[$({
                struct Call;
                const NEEDS_PLAY: bool = matches!(stringify!($when).as_bytes(), b"play");
                impl $crate::script::vm::Binding<$crate::state::State> for Call {
                    #[allow(unused_mut, unused_assignments, clippy::redundant_closure_call)]
                    #[inline]
                    fn call(lua: $crate::script::vm::Lua, state: &mut $crate::state::State) -> i32 {
                        let run = |state: &mut $crate::state::State| -> Result<i32, $crate::api::BadValue> {
                            if NEEDS_PLAY {
                                state.loading.refuse_at_file_level()?;
                            }
                            state.quotas.begin_call();
                            let mut _place = 0;
                            $(
                                _place += 1;
                                let $argument = <$kind as $crate::api::FromLua>::from_lua(lua.argument(_place), state)
                                    .map_err(|bad| bad.in_field(stringify!($argument)))?;
                            )*
                            $(let $lua = lua;)?
                            let $crate::state::Parts { $($part,)* .. } = state.parts();
                            let result: Result<$result, String> = (|| $body)();
                            Ok($crate::api::ToLua::push_onto(result?, lua))
                        };
                        run(state).unwrap_or_else(|bad| $crate::api::refuse(lua, $module, stringify!($name), bad))
                    }
                }
                $crate::api::Function {
                    name: match std::ffi::CStr::from_bytes_with_nul(concat!(stringify!($name), "\0").as_bytes()) {
                        Ok(name) => name,
                        Err(_) => unreachable!(),
                    },
                    doc: concat!($($doc, "\n"),*),
                    needs_play: NEEDS_PLAY,
                    native: $crate::script::vm::Native::of::<Call>(),
                    signature: |types| $crate::api::Signature {
                        parameters: vec![$((stringify!($argument), <$kind as $crate::api::FromLua>::describe(types))),*],
                        returns: None$(.or(Some($documented.split("; ").map(String::from).collect())))?
                            .unwrap_or_else(|| <$result as $crate::api::ToLua>::describe(types)),
                    },
                }
            }),*],
        };
    };
}

/// A table of options. `impl` fills the fields of an existing struct over its defaults, each through `Into`;
/// `struct` also defines one, in which each field is an `Option`.
macro_rules! options {
    ($(#[doc = $doc:literal])* struct $name:ident { $($(#[doc = $field_doc:literal])* $field:ident: $kind:ty,)* }) => {
        #[derive(Default)]
        pub struct $name { $(pub $field: Option<$kind>,)* }
        $crate::api::options! { $(#[doc = $doc])* impl $name for $name { $($(#[doc = $field_doc])* $field: $kind,)* } }
    };
    ($(#[doc = $doc:literal])* impl $name:ident for $target:ty {
        $($(#[doc = $field_doc:literal])* $field:ident: $kind:ty,)*
    }) => {
        impl $crate::api::FromLua<'_> for $target {
            #[inline]
            fn from_lua(table: $crate::script::vm::Value, state: &mut $crate::state::State) -> Result<Self, $crate::api::BadValue> {
                let mut options = Self::default();
                $crate::api::nested(table, state, 4)?.entries(|key, value| {
                    let name = key.bytes().unwrap_or_default();
                    $(if name == stringify!($field).as_bytes() {
                        options.$field = <$kind as $crate::api::FromLua>::from_lua(value, state)
                            .map_err(|bad| bad.in_field(stringify!($field)))?
                            .into();
                        return Ok(());
                    })*
                    Err($crate::api::unknown_field(key, &[$(stringify!($field)),*]))
                })?;
                Ok(options)
            }

            fn describe(types: &mut $crate::api::Types) -> String {
                types.class(stringify!($name), concat!($($doc, "\n"),*), |types| vec![$((
                    stringify!($field),
                    <$kind as $crate::api::FromLua>::describe(types),
                    concat!($($field_doc, "\n"),*),
                )),*])
            }
        }
    };
}

/// An enum that Lua spells as strings.
macro_rules! choices {
    ($target:ty, $what:literal { $($text:literal => $variant:ident),* $(,)? }) => {
        impl $crate::api::FromLua<'_> for $target {
            fn from_lua(value: $crate::script::vm::Value, state: &mut $crate::state::State) -> Result<Self, $crate::api::BadValue> {
                match <&str>::from_lua(value, state)? {
                    $($text => Ok(Self::$variant),)*
                    other => Err($crate::suggest::unknown($what, other, [$($text),*]).into()),
                }
            }

            fn describe(_: &mut $crate::api::Types) -> String {
                [$(concat!("\"", $text, "\"")),*].join("|")
            }
        }
    };
}

pub(crate) use {choices, module, options};
