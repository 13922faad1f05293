//! The Lua host: the VM, the compiler, and the kernel, which is the part of the runtime that is written in Lua.

pub mod compile;
mod edits;
mod rewrite;
pub mod vm;

use crate::api::{self, ToLua};
use crate::sim::State;
use rayon::prelude::*;
use std::sync::LazyLock;
use vm::{Failure, KERNEL, Lua, Value, Vm};

/// Names that the rewriter adds start with this.
pub const HIDDEN: &str = "__mr_";

/// In an order in which each needs only those before it. The API's Lua modules go before the last.
const KERNEL_MODULES: &[(&str, &str)] = &[
    ("order", include_str!("kernel/order.lua")),
    ("sandbox", include_str!("kernel/sandbox.lua")),
    ("hooks", include_str!("kernel/hooks.lua")),
    ("modules", include_str!("kernel/modules.lua")),
    ("origins", include_str!("kernel/origins.lua")),
    ("twins", include_str!("kernel/twins.lua")),
    ("merge", include_str!("kernel/merge.lua")),
];
const MAIN: (&str, &str) = ("main", include_str!("kernel/main.lua"));
const REQUIRE: (&str, &str) = ("require", "local loaded = ... function require(name) return loaded[name] end");

static BYTECODE: LazyLock<Vec<(&str, Vec<u8>)>> = LazyLock::new(|| {
    let modules = [&[REQUIRE], KERNEL_MODULES, api::LUA_MODULES, &[MAIN]].concat();
    // Without inlining, which would spoil the levels that `error` and `getfenv` count.
    let compile = |source| compile::compiler().set_optimization_level(1).set_debug_level(1).compile(source);
    let compiled = modules.into_par_iter().map(|(name, source)| (name, compile(source).expect("the kernel compiles")));
    compile::PARSERS.install(|| compiled.collect())
});

/// A VM with the kernel in it. The bottom of its stack holds the kernel's modules by name, and their
/// chunks by path.
pub struct Script {
    pub vm: Vm,
}

fn push_module<'a>(lua: Lua, module: &api::Module) -> Value<'a> {
    let table = lua.push_table(0, module.functions.len());
    for function in module.functions {
        lua.push_bytes(function.name.to_bytes());
        lua.push_native(function.native, function.name);
        table.set();
    }
    table
}

fn push_host(lua: Lua) {
    let host = push_module(lua, &api::HOST);
    "on_error".push_onto(lua);
    lua.push_native(vm::ON_ERROR, c"on_error");
    host.set();
    "modules".push_onto(lua);
    let modules = lua.push_table(0, 0);
    for module in api::MODULES.iter().chain([&api::MATH]) {
        module.name.push_onto(lua);
        push_module(lua, module);
        modules.set();
    }
    host.set();
}

impl Script {
    pub fn new(state: &mut State) -> Self {
        let mut vm = Vm::new();
        let lua = vm.lua();
        let loaded = lua.push_table(0, 0);
        "host".push_onto(lua);
        push_host(lua);
        loaded.set();
        for (name, bytecode) in BYTECODE.iter() {
            let push = |lua: Lua| {
                let chunk = format!("{KERNEL}{name}.lua");
                lua.push_chunk(&chunk, bytecode, None);
                (chunk, lua.last()).push_onto(lua);
                loaded.set();
                loaded.push();
            };
            let keep = |module: Value, _: &mut State| {
                (*name, module).push_onto(lua);
                loaded.set();
            };
            vm.call(state, push, keep).unwrap_or_else(|failure| panic!("the kernel failed: {}", failure.message));
        }
        loaded.field(MAIN.0);
        Self { vm }
    }

    /// The chunks of the kernel that are worth machine code: those of every tick, or those of a reload.
    pub fn hot_chunks(reloading: bool) -> impl Iterator<Item = String> {
        let names: &[&str] = if reloading { &["origins", "twins", "merge"] } else { &["hooks", "order", "sandbox"] };
        names.iter().map(|name| format!("{KERNEL}{name}.lua"))
    }

    fn main<'a>(&self) -> Value<'a> {
        self.vm.lua().argument(2)
    }

    /// Calls a function of `kernel/main.lua`.
    pub fn ask<T>(
        &mut self,
        state: &mut State,
        function: &str,
        arguments: impl ToLua,
        read: impl FnOnce(Value, &mut State) -> T,
    ) -> Result<T, Failure> {
        let main = self.main();
        self.vm.call(state, |lua| _ = (main.field(function), arguments.push_onto(lua)), read)
    }

    pub fn call(&mut self, state: &mut State, function: &str, arguments: impl ToLua) -> Result<(), Failure> {
        self.ask(state, function, arguments, |_, _| ())
    }

    pub fn hash(&mut self, state: &mut State, hasher: &mut impl std::hash::Hasher) {
        let main = self.main();
        let digest = |data: Value, _: &mut State| data.digest(main.field("serials"), main.field("opaque"), hasher);
        // This can only fail where memory is at its limit, and the next tick says so.
        self.ask(state, "script_data", (), digest).ok();
    }
}
