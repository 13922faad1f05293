//! The part of the runtime that is written in Lua, and the VM that holds it.

mod code;
mod host;

use crate::api::{self, ToLua};
use crate::script::compile::{Compiled, PARSERS};
use crate::script::rewrite::{KEEP, START_STREAM};
use crate::script::vm::{Failure, Holder, Holding, KERNEL, Lua, Native, Value, Vm};
use crate::state::State;
use rayon::prelude::*;
use std::sync::{Arc, LazyLock};

/// In an order in which each needs only those before it. The API's Lua modules follow, and then `LAST_MODULES`.
const MODULES: &[(&str, &str)] = &[
    ("standard", include_str!("standard.lua")),
    ("sandbox", include_str!("sandbox.lua")),
    ("hooks", include_str!("hooks.lua")),
    ("handover", include_str!("handover.lua")),
    ("contacts", include_str!("contacts.lua")),
    ("departures", include_str!("departures.lua")),
    ("modules", include_str!("modules.lua")),
];
const LAST_MODULES: &[(&str, &str)] = &[("console", include_str!("console.lua")), (MAIN, include_str!("main.lua"))];
const MAIN: &str = "main";
const REQUIRE: (&str, &str) = ("require", "local loaded = ... function require(name) return loaded[name] end");

static BYTECODE: LazyLock<Vec<(&str, Arc<Compiled>)>> = LazyLock::new(|| {
    let modules = [&[REQUIRE], MODULES, api::LUA_MODULES, LAST_MODULES].concat();
    PARSERS.install(|| modules.into_par_iter().map(|(name, text)| (name, Compiled::of_kernel(text))).collect())
});

/// The stubs that let an editor check the kernel's Lua.
pub fn host_stubs() -> String {
    api::stubs::for_kernel(&host::MODULE, &[("modules", "table<string, table>"), ("on_error", "fun(error: any): any")])
}

pub fn code_stubs() -> String {
    api::stubs::for_kernel(&code::MODULE, &[("KEEP", "string"), ("START_STREAM", "string")])
}

/// A VM with the kernel in it. The bottom of its stack holds a table of the kernel's modules by name, and then
/// the main module.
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
    for module in api::MODULES.iter().chain([&api::MATH, &api::BIT]) {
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
        "code".push_onto(lua);
        let code = push_module(&vm, &code::MODULE);
        for field in [("KEEP", KEEP), ("START_STREAM", START_STREAM)] {
            field.push_onto(lua);
            code.set();
        }
        loaded.set();
        for (name, compiled) in BYTECODE.iter() {
            let push = |lua: Lua| {
                lua.push_kernel_chunk(&format!("{KERNEL}{name}.lua"), compiled);
                loaded.push();
            };
            let keep = |module: Value, _: &mut State| {
                (*name, module).push_onto(lua);
                loaded.set();
            };
            vm.call(state, push, keep).unwrap_or_else(|failure| panic!("the kernel failed: {}", failure.message));
        }
        loaded.field(MAIN);
        Self { vm }
    }

    /// Call before each load.
    pub fn compile_packages(&self, state: &mut State) {
        code::prepare(state, self.main().field("builtins"));
        self.vm.lua().pop();
    }

    /// Call before a line of the console. Returns whether the packages must be loaded again for it to take effect.
    pub fn pin_constants(&self, state: &mut State, package: &str, line: &str) -> bool {
        code::pin_constants(self.vm.lua(), &mut state.loading, package, line)
    }

    /// How much of Lua's memory each package holds, in load order. It takes as long as a whole collection.
    pub fn census(&self, state: &State) -> Vec<Holding> {
        let lua = self.vm.lua();
        let top = lua.top();
        let packages = lua.argument(1).field("modules").field("universe").field("packages").table();
        lua.set_top(top);
        let holder = |id: &str| Holder { id: id.into(), root: packages.get(lua.string(id)) };
        let holders: Vec<Holder> = state.content.packages.iter().map(|package| holder(package.id())).collect();
        lua.census(&holders)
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
        let digest = |data: Value, _: &mut State| data.digest(hasher);
        // This can only fail where memory is at its limit, and the next tick says so.
        self.ask(state, "script_data", (), digest).ok();
    }
}
