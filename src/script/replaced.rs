//! The built-ins that a package may replace with its own. Luau builds all others into the package's code.

use super::outline::{Outline, Touch};
use super::vm::{Kind, Raw, Value};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replaced {
    /// Such as `print`, or `math` for all of that library.
    pub(super) globals: BTreeSet<String>,
    /// Such as `math.floor`.
    pub(super) fields: BTreeSet<String>,
    /// Whether it needs copies even if it replaces nothing.
    inspects_globals: bool,
}

impl Replaced {
    /// Returns whether the script replaces any.
    pub(super) fn add(&mut self, outline: Option<&Outline>, builtins: Value) -> bool {
        let builtin = |name: &str| builtins.table().get(builtins.lua.string(name));
        let everything = [Touch::Exposes("_G".into())].into();
        let mut found = Self::default();
        for touch in outline.map_or(&everything, |outline| &outline.touches) {
            match touch {
                Touch::Exposes(name) if name == "_G" => {
                    let names = builtins.table().entries().filter_map(|(name, _)| name.name());
                    found.globals.extend(names.map(String::from));
                }
                Touch::Inspects(name) => found.inspects_globals |= name == "_G",
                Touch::Assigns(name) if !builtin(name).is_nil() => found.globals.extend([name.clone()]),
                Touch::Exposes(name) if builtin(name).table().is_some() => found.globals.extend([name.clone()]),
                Touch::AssignsField(name, field) => {
                    match builtin(name).table().map(|library| library.get(builtins.lua.string(field))).map(Raw::kind) {
                        Some(Kind::Nil | Kind::Function) => found.fields.extend([format!("{name}.{field}")]),
                        // The compiler knows constants such as `math.pi`, unless the whole library may change.
                        Some(_) => found.globals.extend([name.clone()]),
                        None => {}
                    }
                }
                _ => {}
            }
        }
        let has_found_any = found.has_own_libraries();
        self.globals.append(&mut found.globals);
        self.fields.append(&mut found.fields);
        self.inspects_globals |= found.inspects_globals;
        has_found_any
    }

    /// Whether the package gets copies of the built-in libraries, which nobody else notices.
    pub fn has_own_libraries(&self) -> bool {
        self.inspects_globals || !self.globals.is_empty() || !self.fields.is_empty()
    }

    /// The functions of the `string` library among them, or None for all.
    pub fn string_functions(&self) -> Option<Vec<&str>> {
        let named = self.fields.iter().filter_map(|field| field.strip_prefix("string."));
        (!self.globals.contains("string")).then(|| named.collect())
    }

    /// For a path such as `math`, `floor`.
    pub(super) fn covers(&self, path: &[&str]) -> bool {
        match path {
            [global, ..] if self.globals.contains(*global) => true,
            [library, field, ..] => self.fields.contains(&format!("{library}.{field}")),
            _ => false,
        }
    }
}
