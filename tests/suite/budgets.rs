//! Each package has its own budget of time and memory, and honest work fits in it.

use crate::limits::capped;
use crate::support::{Folder, Game};

const GAME: &str = "local price = rules.define('price', function() return 1 end)
    events.on('tick', function() game.set_result({ price = price(), mods = #game.mods() }) end)";
/// It takes far longer than the loop that calls it, but little in a tick.
const LIGHT_WRAPPER: &str = "rules.wrap('g.price', function(inner) local sum = 0 for i = 1, 150 do sum = sum + i % 7 end return inner() + sum * 0 end)";

#[track_caller]
fn assert_only_set_aside(folder: &Folder, mods: &str, ticks: u32, culprit: &str, parts: &[&str]) {
    let output = capped(folder, &format!("run g {mods} --ticks {ticks} --record r.replay")).fails(1, parts);
    let errors = output.json()["errors"].clone();
    assert_eq!(errors.as_array().unwrap().len(), 1, "{errors}");
    assert!(errors[0].as_str().unwrap().ends_with(&format!("(the mod {culprit:?} was set aside)")), "{errors}");
    assert_eq!(output.json()["ticks"], ticks);
    capped(folder, "replay r.replay --verify").ok();
}

#[test]
fn a_light_mod_is_not_blamed_for_the_heavy_one_around_it_or_inside_it() {
    let heavy_ones = [
        "events.on('tick', function() while true do rules.call('g.price') end end)",
        "rules.wrap('g.price', function(inner) while true do inner() end end)",
        "rules.wrap('g.price', function() while true do end end)",
    ];
    for heavy in heavy_ones {
        let folder = Folder::with_game(GAME);
        let light = LIGHT_WRAPPER.replace("150", "20");
        folder.add_mod("a", &light).add_mod("m", heavy).add_mod("z", &light);
        assert_only_set_aside(&folder, "--mod a --mod m --mod z", 2, "m", &["m/main.lua:1", "endless loop"]);
    }
}

#[test]
fn a_slow_leak_sets_its_mod_aside_and_is_freed() {
    let leak = "table.insert(kept, ('x'):rep(2e6) .. game.tick())";
    let hoards = [
        (format!("local kept = {{}} events.on('tick', function() {leak} end)"), "most of it in `kept`"),
        (format!("kept = {{}} rules.wrap('g.price', function(inner) {leak} return inner() end)"), "holds 25"),
        (format!("timer.run(function() local kept = {{}} while true do {leak} timer.wait(0) end end)"), "holds 25"),
    ];
    for (hoard, detail) in hoards {
        let folder = Folder::with_game(GAME);
        folder.add_mod("a", LIGHT_WRAPPER).add_mod("m", &hoard).add_mod("z", LIGHT_WRAPPER);
        let mut game = Game::open(folder, &["a", "m", "z"]);
        let errors = game.tick(200).session.summary().errors;
        assert_eq!(errors.len(), 1, "{errors:?}");
        for part in ["256 MB of Lua memory for one mod", detail, "\"m\" was set aside"] {
            assert!(errors[0].contains(part), "{errors:?}");
        }
        assert!(game.run().lua_memory() < 64 << 20, "{hoard}");
    }
}

#[test]
fn when_memory_runs_out_the_mod_that_holds_most_is_named() {
    let folder = Folder::with_game("events.on('start', function() level = buffer.create(330 * 2 ^ 20) end)");
    folder.add_mod("m", "local kept = {} events.on('tick', function() table.insert(kept, buffer.create(2 ^ 21)) end)");
    // This one needs more at a time, so memory runs out on it.
    folder.add_mod("z", "events.on('tick', function() local scratch = buffer.create(2 ^ 24) for _ = 1, 9 do end end)");
    assert_only_set_aside(&folder, "--mod m --mod z", 130, "m", &["512 MB", "most of it in `kept`"]);
}

#[test]
fn garbage_and_the_games_own_data_do_not_count_against_a_mod() {
    let folder = Folder::with_game(
        "local g = {} events.on('start', function() g.level = buffer.create(280 * 2 ^ 20) end) return g",
    );
    folder.add_mod(
        "m",
        "local g, latest = require('g.main') events.on('tick', function() latest = { g.level, buffer.create(2 ^ 23) } end)",
    );
    capped(&folder, "run g --mod m --ticks 70").ok();
}

/// Work of a few times the limit of a tick on a fast machine, and well under that of `start` on a slow one.
const LONG_WORK: &str = "local sum = 0 for i = 1, 1e8 do sum = sum + math.sin(i) end";

#[test]
fn start_may_take_longer_than_a_tick() {
    let folder = Folder::with_game(&format!("events.on('start', function() {LONG_WORK} print('made') end)"));
    assert_eq!(folder.printed(1), ["made"]);
}

#[test]
fn a_tick_has_the_same_limit_in_a_spec_as_in_play() {
    let folder = Folder::with_game("events.on('tick', function() while true do end end)");
    folder.write("g/tests/a.lua", "spec.test('ticks', function() spec.tick(1) end)");
    let output = folder.moonrail("test g");
    assert!(output.status == 1 && output.out.contains("over a second"), "{output:?}");
}

#[test]
fn decoding_is_not_the_scripts_time() {
    let folder = Folder::with_game(
        "events.on('tick', function() local sum = 0 for i = 1, 40 do sum = sum + draw.image_size(i .. '.png') end print(sum) end)",
    );
    let mut png = std::io::Cursor::new(Vec::new());
    let picture = image::RgbImage::from_fn(2048, 2048, |x, y| [x as u8, y as u8, ((x * y) >> 9) as u8].into());
    picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
    for index in 1..=40 {
        folder.write(&format!("g/{index}.png"), png.get_ref());
    }
    assert_eq!(folder.printed(1), ["81920"]);
}

#[test]
fn an_error_that_follows_from_a_missing_mod_shows_why_it_is_missing() {
    let folder =
        Folder::with_game("events.on('start', function() assert(levels.get(game.level()), 'unknown level') end)");
    folder.write("m/levels/g/extra.json", "{}");
    let flaws = [
        ("m/main.lua", "error('first cause')", "m/main.lua:1: first cause"),
        ("m/data/numbers.json", "{ oops", "m/data/numbers.json:1"),
        ("m/mod.json", r#"{"id": "m", "version": "1.0.0", "depends": {"g": "*", "absent": "*"}}"#, "absent"),
    ];
    for (file, text, cause) in flaws {
        folder.add_mod("m", "").write("m/data/numbers.json", "{}").write(file, text);
        folder.moonrail("run g --mod m --level extra --ticks 1").fails(1, &["unknown level", cause]);
    }
}
