//! Moonrail and LÖVE on the same work, turn by turn. `docs/performance.md` has the method.

#[path = "../common/mod.rs"]
mod common;

use common::display::Xvfb;
use common::support::{Folder, Game, Running, finish, project};
use common::{Batches, is_wanted, median, milliseconds, tick};
use moonrail::session::Launch;
use moonrail::window::render::{DrawOptions, Renderer};
use std::process::Command;
use std::time::Instant;

/// The force in the truss's middle top chord, by the method of sections.
const CHORD_NEWTONS: f64 = 64_800.0 * 9.81 / 3.0;

/// The name, the ticks before and during timing, and the share by which the two sides' check values may differ.
const ROWS: [(&str, u64, u64, f64); 13] = [
    ("pile-500", 0, 384, 0.05),
    // Box2D's heap of 30 layers sinks into itself by a sixth.
    ("pile-3000", 0, 256, 0.2),
    ("scene", 10, 256, 0.02),
    ("sprites", 10, 256, 0.002),
    ("images", 10, 256, 0.0),
    ("swarm", 10, 2048, 0.002),
    ("churn", 10, 128, 0.0),
    ("rays", 10, 128, 0.002),
    ("truss", 600, 2048, 0.04),
    ("scene-whole", 10, 64, 0.02),
    ("sprites-whole", 10, 32, 0.002),
    ("images-whole", 10, 32, 0.0),
    ("script-loop", 100, 512, 1e-9),
];

/// Milliseconds a tick, and the check value.
type Sample = (f64, f64);

fn parse(line: &str) -> Sample {
    let (time, check) = line.trim().split_once('\t').unwrap_or_else(|| panic!("no answer, but {line:?}"));
    (time.parse().unwrap(), check.parse().unwrap())
}

fn open(row: &str) -> Game {
    let set = vec![("workload".into(), row.trim_end_matches("-whole").into())];
    Game::launch(
        Folder::new(),
        Launch { game: project("benches/versus/ours").display().to_string(), set, ..Launch::default() },
    )
}

fn ours(row: &str, warm_up: u64, ticks: u64) -> Sample {
    let (mut game, mut batches) = (open(row), Batches::default());
    let mut step = || {
        tick(&mut game.session);
        assert!(!["scene", "sprites", "images"].contains(&row) || batches.build(&game.session) > 3000);
    };
    (0..warm_up).for_each(|_| step());
    (milliseconds(|| (0..ticks).for_each(|_| step())) / ticks as f64, game.eval("work.check()").parse().unwrap())
}

/// In a process of its own, since one can open a window only once.
fn ours_in_a_window(row: String) {
    let (_, warm_up, ticks, _) = ROWS.into_iter().find(|known| known.0 == row).unwrap();
    let mut config = macroquad::miniquad::conf::Conf { window_width: 1280, window_height: 720, ..Default::default() };
    config.platform.swap_interval = Some(0);
    let frames = async move {
        let (mut game, mut renderer, mut began) = (open(&row), Renderer::new().unwrap(), Instant::now());
        for frame in 0..warm_up + ticks {
            began = if frame == warm_up { Instant::now() } else { began };
            tick(&mut game.session);
            renderer.draw(&game.run().state().draw_list(), 0.5, DrawOptions::default());
            macroquad::window::next_frame().await;
        }
        println!("{}\t{}", began.elapsed().as_secs_f64() * 1e3 / ticks as f64, game.eval("work.check()"));
    };
    moonrail::window::open_window(config, frames).unwrap();
}

fn report(row: &str, rounds: usize, mut round: impl FnMut() -> (f64, f64)) {
    let (theirs, ours): (Vec<_>, Vec<_>) = (0..rounds).map(|_| round()).unzip();
    let (theirs, ours) = (median(theirs), median(ours));
    println!("{row:14} {theirs:8.3} {ours:8.3} {:6.2}x", theirs / ours);
}

fn main() {
    if let Ok(row) = std::env::var("VERSUS_WINDOW") {
        return ours_in_a_window(row);
    }
    let (Ok(_), Some(display)) = (Command::new("love").arg("--version").output(), Xvfb::start()) else {
        eprintln!("This needs LÖVE 11 and Xvfb. On Debian or Ubuntu: apt install love xvfb. Elsewhere see love2d.org.");
        std::process::exit(1);
    };
    let rounds = if std::env::args().any(|word| word == "--quick") { 1 } else { 7 };
    let love = |folder: &str| {
        let mut command = Command::new("love");
        command.arg(project(folder)).env("DISPLAY", &display.name);
        command
    };
    println!("{:14} {:>8} {:>8} {:>7}", "workload", "LÖVE ms", "ours ms", "ratio");
    for (row, warm_up, ticks, tolerance) in ROWS.into_iter().filter(|row| is_wanted(row.0)) {
        report(row, rounds, || {
            // A process for each round: LuaJIT grows slower when one process sets the same work up again.
            let theirs = parse(
                &finish(love("benches/versus/love").args([row, &warm_up.to_string(), &ticks.to_string()])).ok().out,
            );
            let ours = if row.ends_with("-whole") {
                let mut window = Command::new(std::env::current_exe().unwrap());
                parse(&finish(window.env("VERSUS_WINDOW", row).env("DISPLAY", &display.name)).ok().out)
            } else {
                ours(row, warm_up, ticks)
            };
            let agree = |a: f64, b: f64, tolerance: f64| a > 0.0 && (a - b).abs() <= a * tolerance;
            assert!(agree(theirs.1, ours.1, tolerance), "{row}: LÖVE's check is {} and ours {}", theirs.1, ours.1);
            assert!(row != "truss" || [theirs.1, ours.1].iter().all(|force| agree(CHORD_NEWTONS, *force, 0.02)));
            (theirs.0, ours.0)
        });
    }
    if is_wanted("start") {
        let folder = Folder::new();
        let until_shown = |command: &mut Command| {
            let (began, mut program) = (Instant::now(), Running::start(command.env("DISPLAY", &display.name)));
            program.wait_for("shown");
            began.elapsed().as_secs_f64() * 1e3
        };
        report("start", rounds + 4, || {
            let theirs = until_shown(&mut love("benches/versus/small/love"));
            (theirs, until_shown(folder.command("play").arg(project("benches/versus/small/ours"))))
        });
    }
}
