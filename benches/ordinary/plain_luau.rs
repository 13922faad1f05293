//! Runs a program on Luau as it comes, with machine code. It takes the same arguments as `host.lua`.

use mlua::chunk::Compiler;
use mlua::{Function, Lua, Table};
use std::time::Instant;

fn main() -> mlua::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [folder, name, warm_up, ticks] = &arguments[..] else { panic!("expected FOLDER NAME WARM_UP TICKS") };
    let lua = Lua::new();
    lua.set_compiler(Compiler::new().set_optimization_level(2).set_type_info_level(1));
    let folder = folder.clone();
    let require = lua.create_function(move |lua, name: String| {
        lua.load(std::fs::read_to_string(format!("{folder}/{name}.lua"))?).eval::<mlua::Value>()
    })?;
    lua.globals().set("require", &require)?;
    lua.sandbox(true)?;

    let program: Table = require.call(name.as_str())?;
    if let Some(start) = program.get::<Option<Function>>("start")? {
        start.call::<()>(())?;
    }
    let tick: Function = program.get("tick")?;
    let run = |count: &String| (0..count.parse::<u32>().unwrap()).try_for_each(|_| tick.call::<()>(()));
    run(warm_up)?;
    let began = Instant::now();
    run(ticks)?;
    let milliseconds = began.elapsed().as_secs_f64() * 1e3 / ticks.parse::<f64>().unwrap();
    println!("{milliseconds}\t{}", program.get::<Function>("check")?.call::<f64>(())?);
    Ok(())
}
