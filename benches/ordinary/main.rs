//! Lua as a game's author writes it, on LÖVE, Lua 5.4, plain Luau and Moonrail. `docs/performance.md` has the method.

#[allow(dead_code)]
#[path = "../common/mod.rs"]
mod common;

use common::support::{Folder, Game, finish, project};
use common::{is_wanted, median, milliseconds, tick};
use std::path::PathBuf;
use std::process::Command;

const WARM_UP: u32 = 128;
/// With two checkpoints at least.
const TICKS: u32 = 1024;
const RELOADS: u32 = 1000;
/// The programs' own random numbers.
const SHARED: &str = "dice";

struct Sample {
    /// For one tick.
    milliseconds: f64,
    check: f64,
}

fn programs() -> PathBuf {
    match std::env::var_os("ORDINARY_PROGRAMS") {
        Some(folder) => folder.into(),
        None => project("benches/ordinary/programs"),
    }
}

fn elsewhere(command: &mut Command, name: &str) -> Sample {
    let output = finish(command.arg(programs()).args([name, &WARM_UP.to_string(), &TICKS.to_string()])).ok().out;
    let (time, check) = output.trim().split_once('\t').unwrap_or_else(|| panic!("no answer, but {output:?}"));
    Sample { milliseconds: time.parse().unwrap(), check: check.parse().unwrap() }
}

fn ours(name: &str, reloads: u32) -> Sample {
    let folder = Folder::with_game(&format!(
        "program = require('{name}')
        events.on('start', function() if program.start then program.start() end end)
        events.on('tick', function() program.tick() end)"
    ));
    for file in std::fs::read_dir(programs()).unwrap().flatten() {
        folder.write(&format!("g/{}", file.file_name().display()), std::fs::read(file.path()).unwrap());
    }
    let path = format!("g/{name}.lua");
    let source = folder.read(&path);
    let mut game = Game::open(folder, &[]);
    for version in 0..reloads {
        game.folder.write(&path, format!("local version = {version} {source}"));
        game.reloaded();
    }
    (0..WARM_UP).for_each(|_| tick(&mut game.session));
    let time = milliseconds(|| (0..TICKS).for_each(|_| tick(&mut game.session)));
    Sample { milliseconds: time / f64::from(TICKS), check: game.eval("program.check()").parse().unwrap() }
}

fn plain_luau() -> PathBuf {
    let mut build = Command::new(env!("CARGO"));
    finish(build.args(["build", "--release", "--example", "plain_luau"]).current_dir(project(""))).ok();
    PathBuf::from(env!("CARGO_BIN_EXE_moonrail")).with_file_name("examples/plain_luau")
}

fn main() {
    if ["love", "lua5.4"].iter().any(|program| Command::new(program).arg("--version").output().is_err()) {
        eprintln!("This needs LÖVE 11 and Lua 5.4. On Debian or Ubuntu: apt install love lua5.4.");
        std::process::exit(1);
    }
    let has_flag = |flag: &str| std::env::args().any(|word| word == flag);
    let rounds = if has_flag("--quick") { 1 } else { 5 };
    let reloads = if has_flag("--reloaded") { RELOADS } else { 0 };
    let plain_luau = plain_luau();
    let files = std::fs::read_dir(programs()).unwrap().flatten();
    let mut names: Vec<String> = files.map(|file| file.path().file_stem().unwrap().display().to_string()).collect();
    names.retain(|name| !name.starts_with(SHARED) && !name.starts_with('_') && is_wanted(name));
    names.sort();

    println!(
        "{:12} {:>8} {:>8} {:>8} {:>8} {:>10} {:>10}",
        "ms a tick", "LÖVE", "Lua 5.4", "Luau", "ours", "ours/Luau", "LÖVE/ours"
    );
    let mut logs = [0.0; 4];
    for name in &names {
        let round = |_| {
            let samples = [
                elsewhere(Command::new("love").arg(project("benches/ordinary/love")), name),
                elsewhere(Command::new("lua5.4").arg(project("benches/ordinary/love/host.lua")), name),
                elsewhere(&mut Command::new(&plain_luau), name),
                ours(name, reloads),
            ];
            let checks = samples.each_ref().map(|sample| sample.check);
            assert!(
                checks.iter().all(|check| (check - checks[0]).abs() <= checks[0].abs() * 1e-6),
                "{name}: {checks:?}"
            );
            samples.map(|sample| sample.milliseconds)
        };
        let rounds: Vec<[f64; 4]> = (0..rounds).map(round).collect();
        let times = [0, 1, 2, 3].map(|side| median(rounds.iter().map(|round| round[side]).collect()));
        print_row(name, times);
        for (sum, time) in logs.iter_mut().zip(times) {
            *sum += time.ln();
        }
    }
    print_row("geom. mean", logs.map(|sum| (sum / names.len() as f64).exp()));
}

fn print_row(name: &str, [love, lua, luau, ours]: [f64; 4]) {
    println!("{name:12} {love:8.3} {lua:8.3} {luau:8.3} {ours:8.3} {:10.2} {:10.2}", ours / luau, love / ours);
}
