//! Code is replaced. A starting value that you edited wins. Everything else keeps the value that play gave it.

use crate::support::{Folder, Game};

fn with_module(main: &str, module: &str) -> Game {
    let folder = Folder::with_game(main);
    folder.write("g/m.lua", module);
    Game::open(folder, &[])
}

#[test]
fn played_values_stay_and_edited_ones_win() {
    let mut game = Game::new("local lives = 3\nlocal function name() return 'old' end");
    game.eval("lives = lives - 1");
    assert_eq!(game.edit("'old'", "'new'").eval("lives, name()"), r#"2, "new""#);
    assert_eq!(game.edit("= 3", "= 5").eval("lives"), "5");
    game.eval("lives = 4");
    assert_eq!(game.touch().eval("lives"), "4");
}

#[test]
fn state_is_kept_in_do_blocks_modules_and_globals() {
    let main = "local m = require('m') total = 0 local unset
        do local count = 0 events.on('tick', function() count = count + 1 m.n = m.n + 2 total = count unset = 7 end) end";
    let mut game = with_module(main, "return { n = 0, label = 'a' }");
    game.tick(3).edit_in("g/m.lua", "'a'", "'b'").touch();
    assert_eq!(game.eval("unset"), "7");
    assert_eq!(game.tick(1).eval("total, m.n, m.label"), r#"4, 8, "b""#);
}

#[test]
fn tables_merge_field_by_field() {
    let mut game = Game::new("local p = { hp = 3, speed = 1, bag = { key = true, coins = 0 }, old = 1 }");
    game.eval("p.hp = 1 p.speed = 9 p.bag.key = nil p.bag.coins = 5 p.found = true");
    game.edit("speed = 1", "speed = 2, armour = 4").edit(", old = 1", "");
    assert_eq!(
        game.eval("p.hp, p.speed, p.armour, p.bag.key, p.bag.coins, p.found, p.old"),
        "1, 2, 4, nil, 5, true, nil"
    );
}

#[test]
fn an_edit_reaches_the_table_that_play_put_in_its_place() {
    let mut game = Game::new("local function fresh() return { hp = 3, speed = 1 } end local p = fresh()");
    game.eval("p = fresh() p.hp = 2");
    assert_eq!(game.edit("speed = 1", "speed = 6").eval("p.hp, p.speed"), "2, 6");
}

#[test]
fn lists_keep_what_play_did_to_them() {
    let mut game = Game::new("local queue = { 'a', 'b', 'c' } local scores = { 0, 0, 0 }");
    game.eval("table.remove(queue, 1) scores[1] = 5");
    assert_eq!(game.touch().eval("queue"), r#"{"b", "c"}"#);
    assert_eq!(game.edit("'c' }", "'c', 'd' }").eval("queue"), r#"{"b", "c", "d"}"#);
    assert_eq!(game.edit("'c'", "'x'").eval("queue"), r#"{"b", "x", "d"}"#);
    assert_eq!(game.edit("0, 0 }", "0, 9 }").eval("scores"), "{5, 0, 9}");
}

#[test]
fn an_item_inserted_in_a_list_does_not_shift_the_state_of_the_others() {
    let mut game = Game::new("local foes = { { name = 'a', hp = 1 }, { name = 'b', hp = 1 } }");
    game.eval("foes[2].hp = 7 held = foes[2]");
    game.edit("{ name = 'b'", "{ name = 'new', hp = 1 }, { name = 'b'");
    assert_eq!(game.eval("#foes, foes[2].name, foes[2].hp, foes[3].hp, held == foes[3]"), r#"3, "new", 1, 7, true"#);
}

#[test]
fn shared_cyclic_and_frozen_tables_keep_their_identity() {
    let mut game = Game::new("local a = { n = 1 } a.me = a local b = { other = a } local c = table.freeze({ k = 1 })");
    game.eval("held = { a, c } a.played = true");
    game.edit("n = 1", "n = 2").edit("k = 1", "k = 3");
    assert_eq!(
        game.eval("held[1] == a, a.me == a, b.other == a, a.played, a.n, held[2].k"),
        "true, true, true, true, 2, 3"
    );
}

#[test]
fn tables_that_are_only_keys_keep_their_state() {
    let mut game =
        Game::new("local set = { [{ name = 'a', time = 0 }] = { hits = 0 }, [{ name = 'b', time = 0 }] = true }");
    game.eval("first = next(set) first.time = 5 set[first].hits = 2 set[next(set, first)] = nil");
    assert_eq!(
        game.edit("'a'", "'c'").eval("next(set) == first, first.name, first.time, set[first].hits"),
        r#"true, "c", 5, 2"#
    );
    game.edit("set = {", "set = { [{ name = 'new', time = 0 }] = true,");
    assert_eq!(game.eval("first.name, next(set, first).name, (next(set, (next(set, first))))"), r#""c", "new", nil"#);
}

#[test]
fn pointing_a_variable_at_another_table_or_function_is_an_edit() {
    let mut game = Game::new(
        "local states = { idle = { n = 0 }, run = { n = 0 } } local current = states.idle
         local function idle() return 1 end local function run() return 2 end local act = idle",
    );
    game.eval("states.idle.n = 1 states.run.n = 2");
    game.edit("= states.idle", "= states.run").edit("act = idle", "act = run");
    assert_eq!(game.eval("current == states.run, states.idle.n, states.run.n, act(), idle()"), "true, 1, 2, 2, 1");
}

#[test]
fn chance_and_time_are_not_edits() {
    let mut game =
        Game::new("local x = math.random()\nlocal t = { a = math.random(), hp = 1 }\nlocal born = os.clock()");
    game.tick(5).eval("x = 10 t.a = 11 born = 12");
    game.edit("local x", "local y = math.random() local x").edit("{ a =", "{ z = math.random(), a =");
    assert_eq!(game.edit("hp = 1", "hp = 2").eval("x, t.a, born, t.hp"), "10, 11, 12, 2");
    assert_eq!(game.edit("x = math.random()", "x = math.random(50, 50)").eval("x"), "50");
}

#[test]
fn a_reload_does_not_disturb_the_random_numbers_of_play() {
    let main = "math.randomseed(4) local x = math.random() events.on('tick', function() last = math.random() end)";
    let undisturbed = Game::new(main).tick(6).eval("last");
    assert_eq!(Game::new(main).tick(3).touch().tick(3).eval("last"), undisturbed);
}

#[test]
fn new_code_is_reached_from_wherever_the_old_was_held() {
    let main = "local m = require('m') local f = m.f local state, keyed, list, deep
        events.on('start', function()
          state, keyed, list = m.f, { [m.f] = 'k' }, { { m.f } }
          local held = m.f
          closure = function() return held() end
          timer.every(1 / 60, m.note)
          for _ = 1, 5000 do deep = { next = deep, f = m.f } end
        end)
        function last() local link = deep while link.next do link = link.next end return link.f() end";
    let mut game = with_module(main, "local m = {} function m.f() return 1 end function m.note() m.n = 1 end return m");
    game.tick(1).edit_in("g/m.lua", "1", "2").tick(1);
    assert_eq!(game.eval("f(), state(), list[1][1](), closure(), m.n, last()"), "2, 2, 2, 2, 2, 2");
    assert_eq!(game.eval("keyed[m.f], next(keyed)(), state == m.f"), r#""k", 2, true"#);
}

#[test]
fn live_objects_get_the_new_methods_of_their_classes_and_base_classes() {
    let mut game = Game::new(
        "local Base = {} Base.__index = Base function Base:hello() return 'hi ' .. self.n end
         local Dog = setmetatable({}, Base) Dog.__index = Dog function Dog:bark() return 'woof' end
         events.on('start', function() rex = setmetatable({ n = 1 }, Dog) end)",
    );
    game.edit("'hi '", "'ho '").edit("'woof' end", "'wow' end function Dog:sit() return getmetatable(self) == Dog end");
    assert_eq!(game.eval("rex:hello(), rex:bark(), rex:sit()"), r#""ho 1", "wow", true"#);
}

#[test]
fn a_closure_made_at_load_keeps_its_upvalues() {
    let mut game = Game::new(
        "local function make() local n = 0 return function() n = n + 1 return n end end local count = make()",
    );
    game.eval("count() count()");
    assert_eq!(game.edit("n + 1", "n + 10").eval("count()"), "12");
}

#[test]
fn running_coroutines_carry_on_and_call_the_new_functions() {
    let mut game = Game::new(
        "local total = 0 local function word() return 'a' end
         local co = coroutine.wrap(function()
           local held = word
           for i = 1, 99 do total = total + 1 print(i .. word() .. held() .. total) coroutine.yield() end
         end)
         events.on('tick', function() co() total = total + 10 end)",
    );
    assert_eq!(game.tick(2).edit("'a'", "'b'").tick(1).printed(), "1aa1 2aa12 3bb23");
}

#[test]
fn handlers_are_replaced_in_order_and_those_of_play_survive() {
    let mut game = Game::new(
        "events.on('tick', function() print('a') end)
         events.on('tick', function() print('b') end)
         local once once = events.on('draw', function() print('once') events.off(once) end)
         events.on('start', function() print('start') events.on('tick', function() print('p') end) end)",
    );
    assert_eq!(game.tick(1).printed(), "start a b p once");
    assert_eq!(game.edit("'a'", "'A'").tick(1).printed(), "A b p");
    assert_eq!(game.edit("events.on('tick', function() print('A') end)", "").tick(1).printed(), "b p");
    assert_eq!(
        game.edit("local once", "events.on('tick', function() print('c') end) local once").tick(1).printed(),
        "b c p"
    );
}

#[test]
fn timers_keep_their_place() {
    let mut game = Game::new(
        "timer.after(0.05, function() print('x', game.tick()) end) timer.every(0.1, function() print(game.tick()) end)",
    );
    assert_eq!(game.tick(4).touch().tick(4).printed(), "x\t3 6");
    assert_eq!(game.edit("0.1", "0.05").tick(4).printed(), "9 12");
}

#[test]
fn a_deleted_function_is_gone_and_a_name_that_returns_has_its_value() {
    let whole = "local m = { score = 0, bag = { n = 0 } } function m.f() end function g() end local kills = 0";
    let mut game = Game::new(whole);
    game.eval("m.score = 7 m.bag.n = 2 kills = 3");
    assert_eq!(game.edit(whole, "local m = {}").eval("m.f, g, m.score"), "nil, nil, nil");
    assert_eq!(
        game.touch().edit("local m = {}", whole).eval("m.score, m.bag.n, kills, type(m.f)"),
        r#"7, 2, 3, "function""#
    );
}

#[test]
fn the_key_that_made_a_tick_fail_is_pressed_again_after_the_fix() {
    use moonrail::input::{InputEvent, Key};
    for rewound_to in [2, 0] {
        let folder =
            Folder::with_game("n = 0 events.on('tick', function() if input.pressed('go') then n += 1 error() end end)");
        folder.write("g/data/input.json", r#"{"go": ["space"]}"#);
        let mut game = Game::open(folder, &[]);
        assert!(!game.tick(2).session.advance(&[InputEvent::Down(Key::named("space").unwrap())]));
        assert!(game.session.seek(rewound_to, crate::support::TIMEOUT));
        assert_eq!(game.edit("error()", "").tick(4).eval("n"), "1");
    }
}

#[test]
fn a_paused_game_shows_an_edit_to_draw_and_is_not_changed_by_showing_it() {
    let mut game =
        Game::new("drawn = 0 events.on('draw', function() drawn += 1 print(drawn) draw.text('old', 0, 0) end)");
    game.tick(2).edit("old", "new").printed();
    let hash = game.session.hash().unwrap();
    game.session.show_changes();
    assert!(
        matches!(&game.run().state().presentation.commands[0].item, moonrail::view::Item::Text(text) if text.text == "new")
    );
    assert_eq!(game.session.hash().unwrap(), hash);
    assert_eq!(game.tick(1).printed(), "3");
}

#[test]
fn a_broken_save_of_the_level_being_played_is_a_bad_save() {
    let folder = Folder::with_game("");
    folder.write("g/levels/g/one.json", r#"{"size": 1}"#);
    let (game, level) = (folder.path("g").display().to_string(), Some("one".into()));
    let mut game = Game::launch(folder, moonrail::session::Launch { game, level, ..Default::default() });
    game.folder.write("g/levels/g/one.json", r#"{"size": "#);
    game.wait_until(|session, _| session.bad_save.as_ref().is_some_and(|fault| fault.file.ends_with("one.json")));
    assert_eq!(game.eval("levels.get('one').data.size"), "1");
}

#[test]
fn data_and_what_was_copied_from_it_follow_an_edit() {
    let folder = Folder::with_game("local m = require('m') local level = levels.get('one').data");
    folder.write("g/m.lua", "local step = data.g.track.step return { step = function() return step end }");
    folder.write("g/data/track.json", r#"{"step": 5, "fuel": 9}"#).write("g/levels/g/one.json", r#"{"size": 1}"#);
    let mut game = Game::open(folder, &[]);
    game.eval("data.g.track.fuel = 2");
    game.edit_in("g/data/track.json", "5", "8").edit_in("g/levels/g/one.json", "1", "3");
    assert_eq!(game.eval("m.step(), data.g.track.fuel, level.size"), "8, 2, 3");
}

#[test]
fn what_a_file_copies_from_a_played_value_is_not_an_edit() {
    let mut game =
        with_module("local m = require('m') local best = m.n table.insert(m.list, 'x')", "return { n = 1, list = {} }");
    game.eval("m.n = 50 best = 7");
    assert_eq!(game.touch().eval("best, #m.list"), "7, 1");
}

#[test]
fn files_can_be_added_renamed_and_deleted_together() {
    let mut game =
        with_module("local m = require('m')", "local n = 0 return { bump = function() n = n + 1 return n end }");
    game.eval("m.bump()");
    std::fs::rename(game.folder.path("g/m.lua"), game.folder.path("g/counter.lua")).unwrap();
    game.folder.write("g/extra.lua", "return 'extra'");
    assert_eq!(
        game.edit("require('m')", "require('counter') local x = require('extra')").eval("m.bump(), x"),
        r#"2, "extra""#
    );
    std::fs::remove_file(game.folder.path("g/extra.lua")).unwrap();
    game.wait_until(|session, _| session.bad_save.as_ref().is_some_and(|fault| fault.message.contains("extra")));
    assert_eq!(game.edit(" local x = require('extra')", "").eval("m.bump()"), "3");
}

#[test]
fn a_file_that_play_required_reloads_too() {
    let module =
        "hits = 0 local n = 0 events.on('draw', function() n = n + 1 hits = hits + 1 print('a' .. n .. hits) end)";
    let mut game = with_module("events.on('tick', function() require('m') end)", module);
    assert_eq!(game.tick(2).edit_in("g/m.lua", "'a'", "'b'").tick(1).printed(), "a11 a22 b33");
}

#[test]
fn only_edited_files_print_again() {
    let mut game = with_module("require('m') print('main')", "print('m')");
    assert_eq!(game.touch().printed(), "m main main");
}

#[test]
fn an_edited_image_reaches_live_entities() {
    let png = |width| {
        let mut bytes = std::io::Cursor::new(Vec::new());
        image::RgbaImage::new(width, 1).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
        bytes.into_inner()
    };
    let folder =
        Folder::with_game("events.on('start', function() world.spawn({ look = { image = 'assets/a.png' } }) end)");
    folder.write("g/assets/a.png", png(2));
    let mut game = Game::open(folder, &[]);
    game.folder.write("g/assets/a.png", &png(5)[..30]);
    game.wait_until(|session, _| session.bad_save.as_ref().is_some_and(|fault| fault.file.ends_with("a.png")));
    game.folder.write("g/assets/a.png", png(5));
    let looks = game.reloaded().run().state().draw_list().entities.appearances[0].looks.clone().unwrap();
    assert_eq!(looks[0].sprite.as_ref().unwrap().image.probe(), &Ok([5, 1]));
}

#[test]
fn a_bad_save_changes_nothing() {
    let good = "local n = 0\nlocal shared = require('m')\nevents.on('tick', function() n = n + 1 end)\n";
    let mut game = with_module(good, "return { k = 1 }");
    let bad = [
        ("if then", "Expected"),
        ("shared.k = 2 print('no') error('boom')", "boom"),
        ("while true do pcall(error) end", "endless loop"),
        ("world.spawn({})", "\"start\""),
    ];
    for (ticks, (code, cause)) in (1..).zip(bad) {
        game.folder.write("g/main.lua", format!("{good}{code}"));
        game.wait_until(|session, _| session.bad_save.as_ref().is_some_and(|fault| fault.message.contains(cause)));
        let fault = game.session.bad_save.clone().unwrap();
        assert!(
            fault.file.ends_with("g/main.lua")
                && fault.source.contains(&moonrail::fault::SourceLine { number: 4, text: code.into() })
                && fault.line == Some(4)
        );
        assert_eq!(game.tick(1).eval("n, shared.k"), format!("{ticks}, 1"));
    }
    game.folder.write("g/main.lua", good);
    game.wait_until(|session, _| session.bad_save.is_none());
    assert_eq!(game.printed(), "");
}

#[test]
fn a_fault_in_a_tick_pauses_before_that_tick_until_a_good_save() {
    let mut game = Game::new(
        "local n = 0 local function check() if n == 3 then error('boom') end end
         events.on('tick', function() n = n + 1 world.spawn({}) print(n) check() print('ok') end)",
    );
    assert!(!game.tick(2).session.advance(&[]));
    assert_eq!(game.session.halted.as_ref().map(|fault| fault.stack.len()), Some(2));
    assert_eq!(game.eval("n, world.count(), game.tick()"), "2, 2, 2");
    assert_eq!(game.edit("n == 3", "false").tick(2).printed(), "1 ok 2 ok 3 ok 4 ok");
}

#[test]
fn a_long_file_of_data_reloads_like_any_other() {
    let rows = "{ name = 'é', hp = 1 },\n".repeat(5000);
    let mut game =
        Game::new(&format!("local rows = {{\n{rows}}}\nlocal hits = 0\nfunction hit() hits += 1 rows[2].hp = 0 end"));
    game.eval("hit()");
    assert_eq!(game.edit("hits += 1", "hits += 10").eval("hit(), hits, rows[2].hp"), "nil, 11, 0");
}
