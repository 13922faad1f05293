//! The bundled games: speed, memory, history and frame rate.

use crate::common::display::Xvfb;
use crate::common::support::{Folder, Game, Running, TIMEOUT, project};
use crate::common::{Batches, median, milliseconds, tick};
use crate::{figure, overhead};
use moonrail::session::Launch;
use moonrail::sim::Sim;
use moonrail::state::{Loaded, Outcome, Spender};

/// A copy of SpaceCowboy on autopilot.
pub fn racer(patch: &str) -> (Folder, Launch) {
    let folder = Folder::new();
    folder.moonrail("copy space_cowboy g").ok();
    folder.manifest("m", r#""depends": {"space_cowboy": "*"}"#).write("m/patches/space_cowboy/track.json", patch);
    let [game, patch] = ["g", "m"].map(|name| folder.path(name).display().to_string());
    (folder, Launch { game, mods: vec![patch], set: vec![("autopilot".into(), true.into())], ..Launch::default() })
}

/// A copy of Puente with a train on a bridge.
pub fn bridge(beams: u32) -> (Folder, Launch) {
    let (folder, file) = (Folder::new(), |name| project(&format!("benches/puente/{name}-{beams}.json")));
    folder.moonrail("copy puente g").ok();
    let loaded = Some(Loaded { file: "design".into(), document: moonrail::file::read_json(&file("design")).unwrap() });
    let (game, level) = (folder.path("g").display().to_string(), Some(file("level").display().to_string()));
    (folder, Launch { game, level, loaded, ..Launch::default() })
}

pub fn open((folder, launch): (Folder, Launch)) -> Game {
    Game::launch(folder, launch)
}

/// Milliseconds for each tick, until the game is decided.
pub fn tick_times(game: &mut Game, most: usize) -> Vec<f64> {
    let times = (0..most).map_while(|_| {
        (game.run().state().simulation.progress.outcome == Outcome::Running)
            .then(|| milliseconds(|| tick(&mut game.session)))
    });
    times.collect()
}

pub fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

/// Each tick's pause counts at its best of three equal runs, which leaves out what other programs took.
fn longest_pause(start: impl Fn() -> Game, ticks: usize) -> f64 {
    let mut best = vec![f64::MAX; ticks];
    for mut sim in std::iter::repeat_with(|| bare(start())).take(3) {
        for best in &mut best {
            sim.state.profiler.instruments.times = true;
            bare_tick(&mut sim);
            *best = best.min(sim.state.profiler.take_profile()[&Spender::Collector].as_secs_f64() * 1e3);
        }
    }
    best.into_iter().fold(0.0, f64::max)
}

/// The same game with no recording and no checkpoints.
pub fn bare(game: Game) -> Sim {
    let state = game.run().state().clone();
    let mut sim = Sim::new(state.setup.clone(), &state.content.sources);
    sim.load(state.content).result.unwrap();
    sim
}

fn bare_tick(sim: &mut Sim) {
    sim.tick(&[]).result.unwrap();
}

pub fn speed() {
    for (name, beams) in [("SpaceCowboy", None), ("Puente, 50 beams", Some(50)), ("Puente, 500 beams", Some(500))] {
        let start = || open(beams.map_or_else(|| racer("{}"), bridge));
        let (mut game, mut batches) = (start(), Batches::default());
        let times = tick_times(&mut game, 18_000);
        figure(&format!("{name}: simulation"), 1000.0 / 60.0 / mean(&times), "x real time");
        figure(&format!("{name}: collector's longest pause"), longest_pause(start, times.len()), "ms");
        assert!(game.session.seek(times.len() as u64 / 2, TIMEOUT));
        let batching = median((0..99).map(|_| milliseconds(|| _ = batches.build(&game.session))).collect());
        figure(&format!("{name}: tick and batching"), mean(&times) + batching, "ms");
    }
    let mut game = Game::new("");
    game.folder.manifest("g", r#""kind": "game", "dimensions": 3"#).write(
        "g/main.lua",
        "events.on('start', function()
           camera.set({ position = vec(0, 0, 500) })
           for i = 1, 50000 do world.spawn({ look = {}, position = vec(i % 250 - 125, i // 250), velocity = vec(1, 0), spin = vec(1, 2, 3) }) end
         end)",
    );
    game = Game::open(game.folder, &[]);
    let mut batches = Batches::default();
    let frames =
        (0..99).map(|_| (tick(&mut game.session), milliseconds(|| assert_eq!(batches.build(&game.session), 50_000))).1);
    figure("50,000 lit, turning instances: batching", median(frames.collect()), "ms");
}

pub fn endless() {
    let (folder, launch) = racer(r#"{"start_speed": 250, "speed_step": 0}"#);
    let library = moonrail::content::Library::scan(&folder.path("home"));
    let session = moonrail::session::Session::open(Launch { seed: Some(1), ..launch }, library, Default::default());
    let mut game = Game { folder, session: session.unwrap() };
    let mut after = |sections: u64| {
        while game.run().state().simulation.progress.result["sections"].as_u64() < Some(sections) {
            assert_eq!(tick_times(&mut game, 64).len(), 64, "the autopilot crashed");
        }
        let times = (0..9).map(|_| mean(&tick_times(&mut game, 1024))).fold(f64::MAX, f64::min);
        (times, (game.run().lua_memory() + game.run().state().simulation.world.size_in_bytes()) as f64)
    };
    let (early, late) = (after(100), after(10_000));
    figure("tick time after 10,000 sections, against 100", (late.0 / early.0 - 1.0) * 100.0, "%");
    figure("Lua and world memory after 10,000 sections, against 100", (late.1 / early.1 - 1.0) * 100.0, "%");
}

pub fn history() {
    let cases: [(&str, &dyn Fn() -> Game); 2] =
        [("SpaceCowboy", &|| open(racer(r#"{"speed_step": 1}"#))), ("Puente, 50 beams", &|| open(bridge(50)))];
    for (name, make) in cases {
        let unrecorded = || {
            let mut sim = bare(make());
            milliseconds(|| (0..2048).for_each(|_| bare_tick(&mut sim)))
        };
        let recorded = || {
            let mut game = make();
            milliseconds(|| (0..2048).for_each(|_| tick(&mut game.session)))
        };
        figure(&format!("{name}: recording and checkpoints add"), overhead(unrecorded, recorded), "%");
        let mut game = make();
        (0..36_000).for_each(|_| tick(&mut game.session));
        let size = game.session.recording().unwrap().to_bytes().unwrap().len();
        figure(&format!("{name}: ten minutes' recording"), size as f64 / 1e3, "KB");
        figure(&format!("{name}: ten minutes' checkpoints"), game.run().checkpoint_bytes() as f64 / 1e6, "MB");
        let targets = (1..200).map(|turn| turn * 7919 % 36_000).chain((1..8).rev().map(|turn| turn * 512 - 1));
        let seeks = targets.map(|tick| milliseconds(|| assert!(game.session.seek(tick, TIMEOUT))));
        figure(&format!("{name}: slowest of 206 seeks in them"), seeks.fold(0.0, f64::max), "ms");
    }
}

fn frame_rate(display: &Xvfb, name: &str, options: &str) {
    let folder = Folder::new();
    // Mesa's own overlay counts the frames, and writes a rate each second.
    let mut command = folder.command(&format!("play {options} --seed 1 --ticks 600"));
    command.current_dir(project("")).env("DISPLAY", &display.name);
    command.env("GALLIUM_HUD", "fps").env("GALLIUM_HUD_VISIBLE", "false");
    Running::start(command.env("GALLIUM_HUD_PERIOD", "1").env("GALLIUM_HUD_DUMP_DIR", folder.path(""))).status();
    let rates = folder.read("fps").lines().skip(2).map(|line| line.trim().parse().unwrap()).collect();
    figure(&format!("{name}: 1280 by 720 on the software rasteriser"), median(rates), "frames a second");
}

pub fn window() {
    let Some(display) = Xvfb::start() else { return println!("  skipped: this needs Xvfb") };
    frame_rate(&display, "SpaceCowboy", "space_cowboy --set autopilot=true");
    frame_rate(&display, "Puente", "puente --level 12-suspension --load scripts/puente/designs/12-suspension.json");
    for region in ["canyon", "salt_flat", "crystal_cave", "ghost_town", "ship_graveyard", "storm", "cinder_fields"] {
        frame_rate(&display, region, &format!("space_cowboy --level {region} --set autopilot=true"));
    }
    frame_rate(&display, "Bramble", "bramble");
    frame_rate(&display, "Lamplighter", "lamplighter");
}

/// `MODEL` and `ANIMATIONS`, two names with a space between them, try another character.
pub fn crowd() {
    let model = std::env::var("MODEL").map_or_else(|_| project("mods/lamplighter/assets/keeper.glb"), Into::into);
    let animations = std::env::var("ANIMATIONS").unwrap_or("idle run".into());
    let (first, second) = animations.split_once(' ').unwrap();
    for count in [200, 2000] {
        let folder = Folder::new();
        folder.manifest("g", r#""kind": "game", "dimensions": 3"#);
        folder.write("g/assets/model.glb", std::fs::read(&model).unwrap());
        let main = format!(
            "local crowd = {{}}
             events.on('start', function()
               camera.set({{ position = vec(0, 0, 500) }})
               scene.set({{ shadows = {{}} }})
               for i = 1, {count} do crowd[i] = world.spawn({{ position = vec(i % 50, i // 50), look = {{ model = 'assets/model.glb' }} }}) end
             end)
             events.on('tick', function()
               for i, one in ipairs(crowd) do
                 local time = game.time() + i / 7
                 one:set_pose({{ {{ animation = '{first}', time = time }}, {{ animation = '{second}', time = time, weight = 0.5 }} }})
               end
             end)"
        );
        folder.write("g/main.lua", main);
        let mut game = Game::open(folder, &[]);
        let mut batches = Batches::default();
        let mut frame = || {
            tick(&mut game.session);
            assert!(batches.build(&game.session) >= count);
        };
        let times = (0..199).map(|_| milliseconds(&mut frame)).collect();
        figure(&format!("{count} skinned characters in a cross-fade: tick and batching"), median(times), "ms");
    }
}
