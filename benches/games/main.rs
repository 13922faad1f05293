//! Three whole games, each written for Moonrail and for LÖVE. `docs/performance.md` has the method.

#[allow(dead_code)]
#[path = "../common/mod.rs"]
mod common;

use common::display::Xvfb;
use common::support::{Folder, Game, finish, project};
use common::{Batches, is_wanted, median, tick};
use cpu_time::ProcessTime;
use moonrail::session::Launch;
use std::process::Command;

const GAMES: [&str; 3] = ["bullets", "platformer", "armies"];
const SIZES: [u32; 2] = [1, 10];
const WARM_UP: u32 = 300;
const FRAMES: u32 = 600;
/// The share by which the two sides' tallies may differ. Their numbers round differently, so the games drift apart.
const TOLERANCE: f64 = 0.1;

struct Sample {
    /// The processor's time for a frame, on all threads.
    milliseconds: f64,
    /// The game's own counts of its work.
    tally: Vec<f64>,
}

fn numbers(text: &str) -> Vec<f64> {
    let words = text.split_whitespace().map(|word| word.trim_matches('"'));
    words.map(|word| word.parse().unwrap_or_else(|_| panic!("expected numbers, got {text:?}"))).collect()
}

fn ours(name: &str, size: u32) -> Sample {
    let game = project("benches/games/ours").display().to_string();
    let set = vec![("game".into(), name.into()), ("size".into(), size.into())];
    let mut game = Game::launch(Folder::new(), Launch { game, set, ..Launch::default() });
    let mut batches = Batches::default();
    let mut play = |frames: u32| {
        for _ in 0..frames {
            tick(&mut game.session);
            assert!(batches.build(&game.session) > 0);
        }
    };
    play(WARM_UP);
    let began = ProcessTime::now();
    play(FRAMES);
    let milliseconds = began.elapsed().as_secs_f64() * 1e3 / f64::from(FRAMES);
    Sample { milliseconds, tally: numbers(&game.eval("table.concat({ play.tally() }, ' ')")) }
}

fn love(name: &str, size: u32, display: &Xvfb) -> Sample {
    let mut command = Command::new("love");
    command.arg(project("benches/games/love")).arg(name).env("DISPLAY", &display.name);
    command.args([size, WARM_UP, FRAMES].map(|number| number.to_string()));
    let mut tally = numbers(&finish(&mut command).ok().out);
    let milliseconds = tally.remove(0);
    Sample { milliseconds, tally }
}

fn did_the_same_work(theirs: &[f64], ours: &[f64]) -> bool {
    theirs.len() == ours.len() && theirs.iter().zip(ours).all(|(a, b)| *a > 0.0 && (a - b).abs() <= a * TOLERANCE)
}

fn main() {
    let (Ok(_), Some(display)) = (Command::new("love").arg("--version").output(), Xvfb::start()) else {
        eprintln!("This needs LÖVE 11 and Xvfb. On Debian or Ubuntu: apt install love xvfb.");
        std::process::exit(1);
    };
    let rounds = if std::env::args().any(|word| word == "--quick") { 1 } else { 5 };
    println!("{:14} {:>8} {:>8} {:>7}", "game", "LÖVE ms", "ours ms", "ratio");
    for name in GAMES {
        for size in SIZES {
            let row = format!("{name}-{size}");
            if !is_wanted(&row) && !is_wanted(name) {
                continue;
            }
            let mut their_times = Vec::new();
            let mut our_times = Vec::new();
            for _ in 0..rounds {
                let theirs = love(name, size, &display);
                let ours = ours(name, size);
                let is_fair = did_the_same_work(&theirs.tally, &ours.tally);
                assert!(is_fair, "{row}: LÖVE's tally is {:?} and ours {:?}", theirs.tally, ours.tally);
                their_times.push(theirs.milliseconds);
                our_times.push(ours.milliseconds);
            }
            let theirs = median(their_times);
            let ours = median(our_times);
            println!("{row:14} {theirs:8.3} {ours:8.3} {:6.2}x", theirs / ours);
        }
    }
}
