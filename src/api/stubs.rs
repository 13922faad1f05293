//! The LuaCATS stubs that give an editor the whole API.

use super::declare::comment;
use super::{LUA_MODULES, MODULES, Module, Types};

const HEADER: &str = "---@meta\n-- Made by Moonrail from its bindings. Do not edit.\n\n";

/// As a class, so that an editor marks a function that is not in it.
fn table(name: &str) -> String {
    format!("---@class moonrail.{name}\n{name} = {{}}\n\n")
}

fn from_rust(module: &Module, types: &mut Types) -> String {
    let is_class = module.name == "Entity";
    let mut stub = comment(module.doc);
    stub += &if is_class { "---@class Entity\nlocal Entity = {}\n\n".into() } else { table(module.name) };
    for function in module.functions {
        let signature = (function.signature)(types);
        let parameters = &signature.parameters[usize::from(is_class)..];
        stub += &comment(function.doc);
        let names: Vec<&str> =
            parameters.iter().map(|(name, _)| if *name == "function" { "fn" } else { name }).collect();
        for (name, (_, kind)) in names.iter().zip(parameters) {
            let optional = if kind.ends_with('?') { "?" } else { "" };
            stub += &format!("---@param {name}{optional} {}\n", kind.trim_end_matches('?'));
        }
        stub.extend(signature.returns.iter().map(|kind| format!("---@return {kind}\n")));
        let (separator, name) = (if is_class { ':' } else { '.' }, function.name.to_string_lossy());
        stub += &format!("function {}{separator}{name}({}) end\n\n", module.name, names.join(", "));
    }
    stub
}

/// The annotated parts of a module written in Lua: its table, its classes and its functions.
fn from_lua(name: &str, source: &str) -> String {
    let (mut stub, mut block) = (String::new(), String::new());
    for line in source.lines().map(str::trim) {
        if line.starts_with("---") {
            block += &format!("{line}\n");
            continue;
        }
        if line == format!("local {name} = {{}}") {
            stub += &format!("{block}{}", table(name));
        } else if line.starts_with(&format!("function {name}.")) {
            stub += &format!("{block}{line} end\n\n");
        } else if block.contains("---@class") {
            stub += &format!("{block}\n");
        }
        block.clear();
    }
    stub
}

/// Moonrail's own part of the API.
pub fn declarations() -> String {
    let mut types = Types::default();
    let in_lua =
        |name: &str| LUA_MODULES.iter().filter(|module| module.0 == name).map(|m| from_lua(m.0, m.1)).collect();
    let (first, last): (Vec<_>, Vec<_>) = LUA_MODULES
        .iter()
        .filter(|(name, _)| MODULES.iter().all(|module| module.name != *name))
        .partition(|(name, _)| *name != "spec");
    let mut stub: String = first.iter().map(|(name, source)| from_lua(name, source)).collect();
    for module in MODULES {
        let additions: String = in_lua(module.name);
        stub += &(from_rust(module, &mut types) + &additions);
    }
    stub.extend(last.iter().map(|(name, source)| from_lua(name, source)));
    stub.extend(types.0.into_values().map(|class| class + "\n"));
    stub + include_str!("types.d.lua")
}

/// For packages: the API, and what Luau adds to Lua 5.1.
pub fn for_packages() -> String {
    format!("{HEADER}{}{}", declarations(), include_str!("luau.d.lua").trim_start_matches("---@meta"))
}

/// For the kernel.
pub fn for_kernel(host: &Module) -> String {
    let host = from_rust(host, &mut Types::default()).replace("host = {}", "local host = {}");
    let more =
        "---@type table<string, table>\nhost.modules = {}\n\n---@type fun(error: any): any\nhost.on_error = nil\n";
    format!("{}{host}{more}\nreturn host\n", HEADER.replace("@meta", "@meta host"))
}
