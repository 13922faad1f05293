//! The part of the runtime that is written in Lua, and the VM that holds it.

mod host;

use crate::api::{self, ToLua};
use crate::script::compile;
use crate::script::vm::{Failure, KERNEL, Lua, Native, Value, Vm};
use crate::state::{HANDOVER_MODULE, State};
use rayon::prelude::*;
use std::sync::LazyLock;

/// In an order in which each needs only those before it. The API's Lua modules follow, and then `MAIN`.
const MODULES: &[(&str, &str)] = &[
    ("order", include_str!("order.lua")),
    ("sandbox", include_str!("sandbox.lua")),
    ("hooks", include_str!("hooks.lua")),
    ("handover", include_str!("handover.lua")),
    ("contacts", include_str!("contacts.lua")),
    ("modules", include_str!("modules.lua")),
    ("origins", include_str!("origins.lua")),
    ("twins", include_str!("twins.lua")),
    ("merge", include_str!("merge.lua")),
];
const MAIN: (&str, &str) = ("main", include_str!("main.lua"));
const REQUIRE: (&str, &str) = ("require", "local loaded = ... function require(name) return loaded[name] end");

static BYTECODE: LazyLock<Vec<(&str, Vec<u8>)>> = LazyLock::new(|| {
    let modules = [&[REQUIRE], MODULES, api::LUA_MODULES, &[MAIN]].concat();
    // Without inlining, which would spoil the levels that `error` and `getfenv` count.
    let compile = |source| compile::compiler().set_optimization_level(1).set_debug_level(1).compile(source);
    let compiled = modules.into_par_iter().map(|(name, source)| (name, compile(source).expect("the kernel compiles")));
    compile::PARSERS.install(|| compiled.collect())
});

/// The stubs that let an editor check the kernel's Lua.
pub fn stubs() -> String {
    api::stubs::for_kernel(&host::MODULE)
}

/// A VM with the kernel in it. The bottom of its stack holds a table of the kernel's modules by name and their chunks
/// by path, and then the main module.
pub struct Kernel {
    pub vm: Vm<State>,
}

fn push_module<'a>(vm: &Vm<State>, module: &api::Module) -> Value<'a> {
    let table = vm.lua().push_table(0, module.functions.len());
    for function in module.functions {
        vm.lua().push_bytes(function.name.to_bytes());
        vm.push_native(&function.native, function.name);
        table.set();
    }
    table
}

fn push_host(vm: &Vm<State>) {
    let lua = vm.lua();
    let host = push_module(vm, &host::MODULE);
    "on_error".push_onto(lua);
    vm.push_native(&Native::ON_ERROR, c"on_error");
    host.set();
    "modules".push_onto(lua);
    let modules = lua.push_table(0, 0);
    for module in api::MODULES.iter().chain([&api::MATH]) {
        module.name.push_onto(lua);
        push_module(vm, module);
        modules.set();
    }
    host.set();
}

impl Kernel {
    pub fn new(state: &mut State) -> Self {
        let mut vm = Vm::new();
        let lua = vm.lua();
        let loaded = lua.push_table(0, 0);
        "host".push_onto(lua);
        push_host(&vm);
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
        let of_a_reload: &[&str] = &["origins.lua", "twins.lua", "merge.lua"];
        let of_a_tick: &[&str] = &[HANDOVER_MODULE, "hooks.lua", "order.lua", "sandbox.lua"];
        let files = if reloading { of_a_reload } else { of_a_tick };
        files.iter().map(|file| format!("{KERNEL}{file}"))
    }

    fn main<'a>(&self) -> Value<'a> {
        self.vm.lua().argument(2)
    }

    /// Calls a function of `main.lua`.
    pub fn ask<T>(
        &mut self,
        state: &mut State,
        function: &str,
        arguments: impl ToLua,
        read: impl FnOnce(Value, &mut State) -> T,
    ) -> Result<T, Failure> {
        let main = self.main();
        let push = |lua| {
            main.field(function);
            arguments.push_onto(lua);
        };
        self.vm.call(state, push, read)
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
