//! Every command and binding, at a usual size and at ten times that.

use crate::common::support::{Folder, Game, project};
use crate::common::{median, milliseconds};
use crate::figure;
use moonrail::session::Launch;

fn time(folder: &Folder, line: &str) -> f64 {
    median(
        (0..7).map(|turn| milliseconds(|| _ = folder.moonrail(&line.replace('#', &turn.to_string())).ok())).collect(),
    )
}

fn with_mods(count: usize) -> (Folder, String) {
    let folder = Folder::with_game("speed = rules.define('speed', function() return data.g.d.speed end)");
    folder.write("g/data/d.json", r#"{"speed": 1}"#);
    for id in (0..count).map(|index| format!("m{index}")) {
        let at = |name: &str| format!("home/mods/{id}/{name}");
        folder.write(&at("mod.json"), format!(r#"{{"id": "{id}", "version": "1.0.0", "depends": {{"g": "*"}}}}"#));
        folder
            .write(&at("patches/g/d.json"), r#"{"speed": 2}"#)
            .write(&at("util.lua"), format!("return {{ name = '{id}' }}"));
        let main = "local util, n = require('util'), 0\nevents.on('tick', function() n = n + 1 end)\n\
            rules.wrap('g.speed', function(inner) return inner() + #util.name end)";
        folder.write(&at("main.lua"), format!("-- {id}\n{main}"));
    }
    (folder, (0..count).fold("run g --ticks 1".into(), |line, index| format!("{line} --mod m{index}")))
}

pub fn mods() {
    let start = |count| {
        let (folder, line) = with_mods(count);
        time(&folder, &line)
    };
    let alone = start(0);
    figure("200 small mods add to the start", start(200) - alone, "ms");
    figure("2,000 small mods add to the start", start(2000) - alone, "ms");
}

pub fn commands() {
    let lines = [
        "run g --ticks 1",
        "replay r.replay --verify",
        "check g",
        "test g",
        "pack g",
        "copy g copy#",
        "new new#",
        "mods",
    ];
    let sized = |size: usize| {
        let folder = with_mods(size).0;
        for index in 0..size {
            let functions = (0..30).map(|n| format!("function m.f{n}(x)\n  return x + {index}\nend\n"));
            folder.write(
                &format!("g/f{index}.lua"),
                format!("local m = {{}}\n{}return m", functions.collect::<String>()),
            );
        }
        folder.write("g/main.lua", format!("for i = 0, {size} - 1 do require('f' .. i) end"));
        folder.write("g/tests/a.lua", "for i = 1, 10 do spec.test('t' .. i, function() spec.tick(60) end) end");
        folder.moonrail(&format!("run g --ticks {} --record r.replay", size * 180)).ok();
        lines.map(|line| time(&folder, line))
    };
    println!("  {:40} {:>9} {:>9}  (ms, with that many files and mods)", "", 20, 200);
    for ((line, usual), large) in lines.iter().zip(sized(20)).zip(sized(200)) {
        println!("  {:40} {usual:9.1} {large:9.1}", line.split(' ').next().unwrap());
    }
}

pub fn bindings() {
    const CALLS: u32 = 500;
    /// They need a model, a shader, a text or ticks that were played, or cannot be called again and again.
    const UNTIMED: &str =
        "Entity:set_pose Entity:animation_length draw.effect draw.push draw.pop locale.text game.save_gif";
    let stubs = moonrail::api::stubs::declarations();
    let names = stubs.lines().filter_map(|line| Some(line.strip_prefix("function ")?.split_once('(')?.0));
    let mut games = [1_000, 10_000].map(|size| {
        let (game, set) =
            (project("benches/moonrail/bindings").display().to_string(), vec![("size".into(), size.into())]);
        crate::games::bare(Game::launch(Folder::new(), Launch { game, set, ..Launch::default() }))
    });
    println!("  {:40} {:>9} {:>9}  (ns a call, among that many bodies)", "", "1,000", "10,000");
    for name in names.filter(|name| !name.starts_with("spec.") && !UNTIMED.split(' ').any(|other| other == *name)) {
        let [usual, large] = games.each_mut().map(|sim| {
            let start = sim.snapshot(None);
            let mut turn = |calls: u32| {
                sim.restore(&start);
                sim.state.presentation.is_drawing = true;
                milliseconds(|| {
                    _ = sim.ask("evaluate", ("bindings", format!("call({name:?}, {calls})"))).result.unwrap()
                })
            };
            let mut best = |calls| (0..5).map(|_| turn(calls)).fold(f64::MAX, f64::min);
            let spent = best(CALLS) - best(0);
            sim.restore(&start);
            spent * 1e6 / f64::from(CALLS)
        });
        println!("  {name:40} {usual:9.0} {large:9.0}");
    }
}
