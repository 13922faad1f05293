//! What a call from Lua costs in an ordinary loop, beside LÖVE's equivalent. `docs/performance.md` has the method.

#[allow(dead_code)]
#[path = "../common/mod.rs"]
mod common;

use common::display::Xvfb;
use common::support::{Folder, Game, finish, project};
use common::{is_wanted, milliseconds, tick};
use moonrail::session::Launch;
use std::process::Command;

const TICKS: u32 = 256;
/// As `COUNT` in both games.
const CALLS_IN_A_TICK: u32 = 1000;
const ROUNDS: usize = 5;

/// In seconds, for all calls.
fn ours(call: &str) -> f64 {
    let game = project("benches/calls/ours").display().to_string();
    let set = vec![("call".into(), call.into())];
    let mut game = Game::launch(Folder::new(), Launch { game, set, ..Launch::default() });
    game.tick(TICKS.into());
    milliseconds(|| (0..TICKS).for_each(|_| tick(&mut game.session))) / 1e3
}

fn love(call: &str, display: &Xvfb) -> f64 {
    let mut command = Command::new("love");
    command.arg(project("benches/calls/love")).args([call, &TICKS.to_string()]).env("DISPLAY", &display.name);
    finish(&mut command).ok().out.trim().parse().unwrap()
}

/// For one call, in the best round.
fn nanoseconds(round: impl Fn() -> f64) -> f64 {
    let best = (0..ROUNDS).map(|_| round()).fold(f64::MAX, f64::min);
    best * 1e9 / f64::from(TICKS * CALLS_IN_A_TICK)
}

fn main() {
    let (Ok(_), Some(display)) = (Command::new("love").arg("--version").output(), Xvfb::start()) else {
        eprintln!("This needs LÖVE 11 and Xvfb. On Debian or Ubuntu: apt install love xvfb.");
        std::process::exit(1);
    };
    let source = std::fs::read_to_string(project("benches/calls/ours/main.lua")).unwrap();
    let calls = source.lines().filter_map(|line| Some(line.strip_prefix("function calls.")?.split_once('(')?.0));
    let our_empty_loop = nanoseconds(|| ours("nothing"));
    let their_empty_loop = nanoseconds(|| love("nothing", &display));
    println!("{:20} {:>8} {:>8}", "ns a call", "LÖVE", "ours");
    println!("{:20} {their_empty_loop:8.0} {our_empty_loop:8.0}", "the empty loop");
    for call in calls.filter(|call| *call != "nothing" && is_wanted(call)) {
        let theirs = nanoseconds(|| love(call, &display)) - their_empty_loop;
        let ours = nanoseconds(|| ours(call)) - our_empty_loop;
        println!("{call:20} {theirs:8.0} {ours:8.0}");
    }
}
