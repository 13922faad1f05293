//! From a save to its first tick, and what reloading costs.

use crate::common::support::{Folder, Game, Running, TIMEOUT, finish};
use crate::common::{median, milliseconds};
use crate::figure;
use crate::games::{bridge, mean, open, racer, tick_times};
use std::process::Command;
use std::time::Duration;

const REPORTER: &str =
    "\nlocal said events.on('tick', function() if said ~= 'v0.' then said = 'v0.' print(said) end end)\n";

fn module(index: usize) -> String {
    let functions = (0..12)
        .map(|n| format!("function m.f{n}(x)\n  count = count + x\n  return count * m.config.rate + {n}\nend\n"));
    format!(
        "local m = {{ config = {{ rate = {index} }} }}\nlocal count = 0\n{}return m\n",
        functions.collect::<String>()
    )
}

fn synthetic(files: usize, tables: usize) -> Folder {
    let folder = Folder::with_game(&format!(
        "local all, live = {{}}, {{}} for i = 1, {files} do all[i] = require('m' .. i) end
         events.on('start', function() for i = 1, {tables} do live[i] = {{ x = i, y = 0, act = all[i % {files} + 1].f1 }} end end)"
    ));
    (1..=files).for_each(|index| _ = folder.write(&format!("g/m{index}.lua"), module(index)));
    folder
}

/// Through `run --realtime`: from the end of the write to the line that the new code prints in its first tick.
fn latency(folder: &Folder, options: &str) -> f64 {
    let source = format!("do {REPORTER} end {}", folder.read("g/main.lua"));
    let mut game =
        Running::start(&mut folder.write("g/main.lua", &source).command(&format!("run g --realtime {options}")));
    game.wait_for("v0.");
    let saves = (1..=41).map(|version| {
        std::thread::sleep(Duration::from_millis(90 + version % 17));
        folder.write("g/main.lua", source.replace("v0.", &format!("v{version}.")));
        milliseconds(|| _ = game.wait_for(&format!("v{version}.")))
    });
    median(saves.collect())
}

/// Of the whole process, under `run --realtime`.
fn memory(folder: &Folder) {
    let source = folder.read("g/main.lua");
    let mut game = Running::start(&mut folder.command("run g --realtime --seed 1 --set autopilot=true --mod m"));
    let mut after = |versions: std::ops::Range<u32>| {
        std::thread::sleep(Duration::from_secs(5));
        for version in versions {
            folder.write("g/main.lua", format!("local version = {version} {source}"));
            game.wait_for("reloaded");
            std::thread::sleep(Duration::from_millis(20));
        }
        std::thread::sleep(Duration::from_secs(5));
        let size = finish(Command::new("ps").args(["-o", "rss=", "-p", &game.id().to_string()])).out;
        size.trim().parse::<f64>().unwrap() / 1e3
    };
    for (count, versions) in [("10", 0..10), ("100", 10..100), ("1,000", 100..1000)] {
        figure(&format!("the process's memory after {count} reloads"), after(versions), "MB");
    }
}

fn forecast_and_redo() {
    let mut game = open(racer(r#"{"speed_step": 0}"#));
    game.tick(3600).session.seek(3000, TIMEOUT);
    let pod = game.run().state().simulation.world.tagged("pod").next().unwrap();
    let mut drag = |speed: u32| {
        game.eval(&format!("data.space_cowboy.track.speed_step = {speed}"));
        game.session.foresee(pod, TIMEOUT);
    };
    drag(0);
    let times = (1..=21).map(|speed| milliseconds(|| drag(speed)));
    figure("from a dragged number to its forecast: SpaceCowboy", median(times.collect()), "ms");
    let time = milliseconds(|| {
        game.session.redo();
        assert!(game.session.advance_redo(TIMEOUT));
    });
    figure("redo of 50 seconds: SpaceCowboy", time, "ms");
}

pub fn run() {
    figure("save to tick: SpaceCowboy", latency(&racer("{}").0, "--seed 1 --set autopilot=true"), "ms");
    figure("save to tick: Puente", latency(&bridge(50).0, ""), "ms");
    figure("save to tick: 20 files, 10,000 live tables", latency(&synthetic(20, 10_000), ""), "ms");
    figure("save to tick: 200 files, 100,000 live tables", latency(&synthetic(200, 100_000), ""), "ms");

    forecast_and_redo();

    let steady = || racer(r#"{"start_speed": 100, "speed_step": 0}"#);
    let (mut game, source) = (open(steady()), steady().0.read("g/main.lua"));
    let measure = |game: &mut Game| (0..24).map(|_| mean(&tick_times(game, 1024))).fold(f64::MAX, f64::min);
    let before = measure(&mut game);
    for version in 0..1000 {
        game.folder.write("g/main.lua", format!("local version = {version} {source}"));
        game.reloaded().tick(8);
    }
    figure("tick time after 1,000 reloads", (measure(&mut game) / before - 1.0) * 100.0, "%");
    memory(&steady().0);
}
