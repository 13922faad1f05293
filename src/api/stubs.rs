//! The LuaCATS stubs that give an editor the whole API.

use super::declare::comment;
use super::{Function, LUA_MODULES, MODULES, Module, Types};

const HEADER: &str = "---@meta\n-- Made by Moonrail from its bindings. Do not edit.\n\n";

/// The last line in the description of a call that file-level code may not make. A module in Lua writes it out.
pub(super) const NOT_AT_FILE_LEVEL: &str = "Not at file level.";

/// The one module whose functions are methods.
const ENTITY: &str = "Entity";

/// As a class, so that an editor marks a function that is not in it.
fn module_table(name: &str) -> String {
    format!("---@class moonrail.{name}\n{name} = {{}}\n\n")
}

fn function_stub(module: &str, function: &Function, types: &mut Types) -> String {
    let is_method = module == ENTITY;
    let signature = (function.signature)(types);
    let mut stub = comment(function.doc);
    if function.needs_play {
        stub += &format!("--- {NOT_AT_FILE_LEVEL}\n");
    }
    let mut names = Vec::new();
    // A method's first parameter is `self`.
    for (name, kind) in signature.parameters.into_iter().skip(usize::from(is_method)) {
        let name = if name == "function" { "fn" } else { name };
        let optional = if kind.ends_with('?') { "?" } else { "" };
        stub += &format!("---@param {name}{optional} {}\n", kind.trim_end_matches('?'));
        names.push(name);
    }
    for kind in signature.returns {
        stub += &format!("---@return {kind}\n");
    }
    let separator = if is_method { ':' } else { '.' };
    let name = function.name.to_string_lossy();
    stub + &format!("function {module}{separator}{name}({}) end\n\n", names.join(", "))
}

fn rust_module_stub(module: &Module, types: &mut Types) -> String {
    let mut stub = comment(module.doc);
    if module.name == ENTITY {
        stub += "---@class Entity\nlocal Entity = {}\n\n";
    } else {
        stub += &module_table(module.name);
    }
    for function in module.functions {
        stub += &function_stub(module.name, function, types);
    }
    stub
}

/// The annotated parts of a module written in Lua: its table, its classes and its functions.
fn lua_module_stub(name: &str, source: &str) -> String {
    let mut stub = String::new();
    let mut doc = String::new();
    for line in source.lines().map(str::trim) {
        if line.starts_with("---") {
            doc += &format!("{line}\n");
            continue;
        }
        if line == format!("local {name} = {{}}") {
            stub += &format!("{doc}{}", module_table(name));
        } else if line.starts_with(&format!("function {name}.")) {
            stub += &format!("{doc}{line} end\n\n");
        } else if doc.contains("---@class") {
            stub += &format!("{doc}\n");
        }
        doc.clear();
    }
    stub
}

/// Nothing, if no part of the module is written in Lua.
fn lua_part_of(module: &str) -> String {
    match LUA_MODULES.iter().find(|(name, _)| *name == module) {
        Some((name, source)) => lua_module_stub(name, source),
        None => String::new(),
    }
}

/// Moonrail's own part of the API, in the order of the reference.
pub fn declarations() -> String {
    const LAST: &str = "spec";
    let mut stub = String::new();
    for (name, source) in LUA_MODULES {
        let has_rust_part = MODULES.iter().any(|module| module.name == *name);
        if !has_rust_part && *name != LAST {
            stub += &lua_module_stub(name, source);
        }
    }
    let mut types = Types::default();
    for module in MODULES {
        stub += &rust_module_stub(module, &mut types);
        stub += &lua_part_of(module.name);
    }
    stub += &lua_part_of(LAST);
    for class in types.0.into_values() {
        stub += &format!("{class}\n");
    }
    stub + include_str!("types.d.lua")
}

/// Luau's `vector` library, and `vec`.
pub(super) fn vector_library() -> &'static str {
    include_str!("vector.d.lua").trim_start_matches("---@meta")
}

/// For packages: the API, and what Luau adds to Lua 5.1.
pub fn for_packages() -> String {
    let other_additions = include_str!("luau.d.lua").trim_start_matches("---@meta");
    format!("{HEADER}{}{}{other_additions}", declarations(), vector_library())
}

/// For the kernel.
pub fn for_kernel(module: &Module, constants: &[(&str, &str)]) -> String {
    let name = module.name;
    let table = format!("{name} = {{}}");
    let mut stub = rust_module_stub(module, &mut Types::default()).replacen(&table, &format!("local {table}"), 1);
    for (constant, kind) in constants {
        stub += &format!("---@type {kind}\n{name}.{constant} = nil\n\n");
    }
    format!("{}{stub}return {name}\n", HEADER.replace("@meta", &format!("@meta {name}")))
}
