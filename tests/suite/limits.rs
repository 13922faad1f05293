//! Input past each stated limit is refused, within a cap on memory and on processor time.

use crate::support::{Folder, Output, finish};

/// On Linux, a command that needs 2 GB or 20 s of the processor is killed. Other programs cannot use that time up.
pub fn capped(folder: &Folder, line: &str) -> Output {
    capped_at(20, folder, line)
}

pub fn capped_at(seconds: u32, folder: &Folder, line: &str) -> Output {
    if !cfg!(target_os = "linux") {
        return folder.moonrail(line);
    }
    let line =
        format!("-c 'ulimit -d 2000000; ulimit -t {seconds}; exec \"$0\" {line}' '{}'", env!("CARGO_BIN_EXE_moonrail"));
    // Each compiler thread reserves a large stack, which counts against the cap although it is not used.
    finish(folder.command_for("sh".as_ref(), &line).env("RAYON_NUM_THREADS", "2"))
}

#[track_caller]
fn assert_stopped(code: &str, cause: &str) {
    let folder = Folder::with_game("events.on('tick', function() game.set_result({ ticks = game.tick() }) end)");
    folder.add_mod("m", &format!("events.on('tick', function()\n{code} end)"));
    let output = capped(&folder, "run g --mod m --ticks 5").fails(1, &["m/main.lua:2", cause, "set aside"]);
    assert_eq!(output.json()["result"]["ticks"], 5, "{code}");
}

#[test]
fn an_endless_loop_is_stopped_wherever_it_sits() {
    let loops = [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() error() end, function() while true do end end)",
        "local x = setmetatable({}, { __index = function() while true do end end }).y",
        "table.sort({ 3, 2, 1 }, function() while true do end end)",
        "string.find(string.rep('a', 50000), '.-.-.-.-b')",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "print(setmetatable({}, { __tostring = function() while true do end end }))",
    ];
    loops.iter().for_each(|code| assert_stopped(code, "endless loop"));
}

#[test]
fn a_loop_inside_the_library_is_stopped_too() {
    let loops = [
        "local a = ('a'):rep(3e6) string.gsub(a .. a, a:sub(1e6) .. 'ba', '')",
        "local a, list = ('a'):rep(2e7), {} local two = { a .. 'b', a .. 'c' } for i = 1, 1e5 do list[i] = two[i % 2 + 1] end table.sort(list)",
        "table.sort(table.create(1e5, table.create(2e6, 1)), table.find)",
        "local item = setmetatable(table.create(2e6, 1), { __lt = table.find }) table.sort(table.create(1e5, item))",
        "local heavy = { __eq = table.find } local a, b = setmetatable(table.create(2e6, 1), heavy), setmetatable({}, heavy) \
         table.find(table.create(1e5, b), a)",
        "table.foreachi(table.create(1e6, buffer.create(2 ^ 27)), function(_, bytes) buffer.fill(bytes, 0, 1) end)",
        "local text = ('x = 1 '):rep(2e3) while true do load(text) end",
    ];
    for code in loops {
        assert_stopped(code, "endless loop");
    }
}

#[test]
fn long_searches_and_sorts_give_what_short_ones_do() {
    let folder = Folder::with_game(
        "events.on('start', function()
           local run = ('a'):rep(3e6)
           local needle = run:sub(1, 1e6) .. 'b'
           print(run:find(needle, 1, true), (run .. 'b'):find(needle))
           print((needle .. needle):find(needle, -1500000), (needle .. needle):find(needle, 1e9))
           local pieces = ('<' .. run .. 'b' .. needle .. '>'):split(needle)
           print(#pieces, #pieces[1], pieces[2], pieces[3])
           local word = ']' .. ('c'):rep(40)
           local replaced, count = (run .. word .. word):gsub(word, '<%0>')
           print(#replaced, count, #run:match('^[%w_]+'))
           local list = { run .. 'c', run .. 'a' }
           for index = 3, 99 do list[index] = run .. 'b' end
           table.sort(list)
           print(list[1]:sub(-1), list[50]:sub(-1), list[99]:sub(-1))
         end)",
    );
    let expected = ["nil\t2000001\t3000001", "1000002\tnil", "3\t2000001\t\t>", "3000086\t2\t3000000", "a\tb\tc"];
    assert_eq!(capped(&folder, "run g --ticks 1").ok().lines(), expected);
}

#[test]
fn the_longest_text_can_be_loaded() {
    let folder = Folder::with_game(
        "events.on('start', function() print(load('local a = 0 ' .. ('a=a+1 '):rep(6e5) .. 'return math.abs(a)')()) end)",
    );
    assert_eq!(capped(&folder, "run g --ticks 1").ok().lines(), ["600000"]);
}

#[test]
fn a_crowd_is_refused_however_it_gathers() {
    let gatherings = [
        ("body = { gravity_scale = 0 }, collider = {}", "e:teleport(spot)"),
        ("body = { gravity_scale = 0 }, collider = {}", "e:set_velocity((spot - e:position()) * 60)"),
        ("collider = { sensor = true }", "e:teleport(spot) physics.raycast(vec(0, -9), vec(1, 0), 1)"),
        ("body = { kind = 'kinematic' }, collider = { sensor = true }", "e:set_position(spot)"),
    ];
    for dimensions in [2, 3] {
        for (description, gather) in gatherings {
            let folder = Folder::with_game(&format!(
                "local spot = vec(0, 500)
                 events.on('start', function()
                   for i = 1, 3000 do world.spawn({{ tags = 'ant', position = vec(i % 50 * 4, i // 50 * 4), {description} }}) end
                 end)
                 events.on('tick', function()
                   if game.tick() == 3 then for _, e in world.tagged('ant') do {gather} end end
                 end)"
            ));
            folder.manifest("g", &format!(r#""kind": "game", "dimensions": {dimensions}"#));
            capped(&folder, "run g --ticks 9").fails(1, &["148000 overlapping pairs", "500.0", "tagged \"ant\""]);
        }
    }
}

#[test]
fn sweeps_count_as_well_and_a_body_may_touch_any_number_of_tiles() {
    let floor = "for i = 0, 19999 do world.spawn({ collider = {}, position = vec(i % 200, i // 200) }) end";
    let run = |more: &str| {
        let folder = Folder::with_game(&format!("events.on('start', function() {floor} {more} end)"));
        capped(&folder, "run g --ticks 8")
    };
    run("world.spawn({ body = {}, collider = { size = vec(300, 300) }, position = vec(100, 50) })").ok();
    run("for i = 1, 5000 do
           world.spawn({ body = {}, collider = {}, position = vec(-9, -2 * i), velocity = vec(220, 100 + 2 * i) * 60 })
         end")
    .fails(1, &["overlapping pairs"]);
    run("for i = 1, 3000 do
           local away = vec(math.cos(i / 478), math.sin(i / 478)) * 2000
           world.spawn({ body = { bullet = true }, collider = {}, position = away + vec(0, 9000), velocity = away * -120 })
         end")
    .fails(1, &["overlapping pairs"]);
}

#[test]
fn a_mod_that_makes_a_crowd_is_named() {
    let folder = Folder::with_game(
        "events.on('start', function()
           for i = 1, 3000 do world.spawn({ tags = 'ant', position = vec(i * 4, 0), body = {}, collider = {} }) end
         end)",
    );
    folder
        .add_mod("a", "")
        .add_mod("z", "")
        .add_mod("m", "timer.after(0.1, function() for _, e in world.tagged('ant') do e:teleport(vec(0, 0)) end end)");
    let output = capped(&folder, "run g --mod a --mod m --mod z --ticks 12");
    assert_eq!(output.fails(1, &["overlapping pairs", "\"m\" was set aside"]).json()["ticks"], 12);
}

#[test]
fn crowds_that_are_each_within_the_limit_add_up() {
    let folder = Folder::with_game(
        "events.on('tick', function()
           for _ = 1, 250 do world.spawn({ position = vec(game.tick() * 9, 0), collider = { sensor = true } }) end
         end)",
    );
    capped(&folder, "run g --ticks 200").fails(1, &["overlapping pairs"]);
}

#[test]
fn a_dense_heap_and_much_that_is_out_of_view_are_within_the_limits() {
    let folder = Folder::with_game(
        "events.on('start', function()
           for i = 0, 3374 do world.spawn({ position = vec(i % 15, i // 15 % 15, i // 225), body = {}, collider = {} }) end
         end)
         events.on('draw', function()
           for i = 1, 5000 do draw.circle(i * 700, 0, 600, '#fff') draw.line(0, 0, 1280, 720, '#fff', 1) end
         end)",
    );
    capped(folder.manifest("g", r#""kind": "game", "dimensions": 3"#), "run g --ticks 3").ok();
}

#[test]
fn broken_assets_cannot_be_decoded_without_end() {
    let folder = Folder::with_game("");
    for index in 1..=40 {
        folder.write(&format!("m/{index}.png"), "not an image");
    }
    folder.add_mod("m", "timer.after(0, function() for i = 1, 39 do pcall(draw.image_size, i .. '.png') end draw.image_size('40.png') end)");
    capped(&folder, "run g --mod m --ticks 2").fails(1, &["32 assets that could not be used", "set aside"]);
}

#[test]
fn each_limit_is_a_fault_of_the_mod() {
    let cases = [
        ("for _ = 1, 9 do held = { held, buffer.create(2 ^ 27) } end", "512 MB"),
        ("local text = string.rep('x', 2 ^ 30 - 1)", "512 MB"),
        ("local function f() return f() + 1 end f()", "stack overflow"),
        ("local many = { children = table.create(100000, {}) } while true do world.spawn(many) end", "500000 entities"),
        ("for _ = 1, 50000 do world.spawn({ body = {}, collider = {} }) end", "overlapping pairs"),
        ("local t = {} t.children = { t } world.spawn(t)", "nest too deeply"),
        ("local t = {} for _ = 1, 25 do t = { children = { t, t } } end world.spawn(t)", "1000000 values"),
        ("local e for _ = 1, 99 do e = world.spawn({ parent = e }) end", "32 levels"),
        ("for i = 1, 99 do world.spawn({ collider = { layer = 'l' .. i } }) end", "32 collision layers"),
        ("events.on('draw', function() while true do draw.rect(0, 0, 1, 1, '#fff') end end)", "200000 draw calls"),
        ("events.on('draw', function() for _ = 1, 1e5 do draw.circle(9, 9, 900, '#fff') end end)", "canvas 1000 times"),
        (
            "events.on('draw', function() draw.in_world(0) for _ = 1, 1e5 do draw.rect(-9, -9, 20, 20, '#fff') end end)",
            "canvas 1000 times",
        ),
        (
            "events.on('draw', function() for _ = 1, 1e5 do draw.circle(9, 9, 200, '#fff', { outline = 1 }) end end)",
            "8000000 vertices",
        ),
        ("string.match(('a'):rep(1e7), '[' .. ('b'):rep(1e4) .. 'a]*')", "pattern too complex"),
        ("draw.image_size(('a/'):rep(1e7))", "4096 bytes for a path"),
        ("os.date(('%c'):rep(1e7))", "1 MB for a format"),
        ("while true do particles.emit({}) end", "10000 calls"),
        ("while true do print(string.rep('x', 1000)) end", "1 MB a tick"),
        ("for i = 1, 99 do store.set('k' .. i, string.rep('x', 1e6)) end", "8 MB"),
        ("for i = 1, 1e6 do random.chance(1, i) end", "10000 random streams"),
        ("for i = 1, 1e6 do levels.save('m_' .. i, {}) end", "16 MB of levels"),
        ("levels.save('../escape', {})", "letters, digits"),
        ("levels.save('my-level-1', {})", "starts with \"m_\""),
        ("local e = world.spawn({}) for i = 1, 99 do e:add_tag('t' .. i) end", "32 tags on one entity"),
        ("for i = 1, 1e6 do world.spawn({ tags = 't' .. i }):destroy() end", "65536 different tags"),
        ("world.spawn({ look = { shape = 'polygon', points = table.create(10001, vec(0, 0)) } })", "3 to 10000"),
        ("world.spawn({ look = { shape = 'mesh', points = table.create(200001, vec(0, 0)) } })", "3 to 200000"),
        ("events.on('draw', function() while true do draw.text(('x'):rep(999), 0, 0) end end)", "500000 letters"),
        ("for i = 1, 1e6 do store.set('k' .. i, 1) end", "10000"),
        ("local t = {} for _ = 1, 70 do t = { t } end store.set('k', t)", "60 deep"),
    ];
    cases.iter().for_each(|(code, cause)| assert_stopped(code, cause));
}

#[test]
fn a_mod_that_fills_the_memory_or_the_world_leaves_room_for_the_game() {
    let folder = Folder::with_game(
        "events.on('tick', function() buffer.create(2 ^ 21) world.spawn({ children = { {}, {} } }) end)",
    );
    let hoarders = [
        "local held = {} events.on('tick', function() for _ = 1, 100 do table.insert(held, buffer.create(2 ^ 20)) end end)",
        "events.on('tick', function() for _ = 1, 99990 do world.spawn({}) end end)",
        "local gaudy = { look = table.create(100000, {}) } events.on('tick', function() world.spawn(gaudy) end)",
    ];
    for hoarder in hoarders {
        let output = capped(folder.add_mod("m", hoarder), "run g --mod m --ticks 50").fails(1, &["set aside"]);
        assert_eq!(output.json()["ticks"], 50, "{}", output.err);
    }
}

#[test]
fn small_files_cannot_unpack_to_endless_textures() {
    let (folder, mut png) = (Folder::with_game(""), std::io::Cursor::new(Vec::new()));
    image::GrayImage::new(4096, 4096).write_to(&mut png, image::ImageFormat::Png).unwrap();
    (1..=20).for_each(|index| _ = folder.write(&format!("m/assets/{index}.png"), png.get_ref()));
    folder.add_mod("m", "events.on('draw', function() draw.image('assets/' .. game.tick() .. '.png', 0, 0) end)");
    capped(&folder, "run g --mod m --ticks 20").fails(1, &["\"assets/17.png\" is past the limit of 1 GB", "set aside"]);
}

#[test]
fn a_file_past_its_limit_is_refused_by_name() {
    let (mut wide, deep) = (std::io::Cursor::new(Vec::new()), format!("{}a.lua", "a/".repeat(17)));
    image::GrayImage::new(8193, 1).write_to(&mut wide, image::ImageFormat::Png).unwrap();
    let cases = [
        ("main.lua", "x = 1\n".repeat(1 << 20).into_bytes(), "4 MB"),
        ("main.lua", format!("x = {}", "{".repeat(100_000)).into_bytes(), "recursion depth"),
        ("data/a.json", format!("[{}0]", "0,".repeat(1 << 23)).into_bytes(), "16 MB"),
        ("data/a.json", ("[".repeat(101) + "[]" + &"]".repeat(101)).into_bytes(), "100 levels"),
        ("data/a.json", "[".repeat(1 << 20).into_bytes(), "nesting"),
        ("assets/a.png", wide.into_inner(), "8192 pixels"),
        (&deep, b"x = 1".into(), "16 folders"),
    ];
    for (name, bytes, cause) in cases {
        capped(Folder::with_game("").write(&format!("g/{name}"), bytes), "check g").fails(1, &[name, cause]);
    }
}

#[test]
fn a_package_past_its_limit_is_refused_unread() {
    let folder = Folder::with_game("");
    std::fs::File::create(folder.path("g/huge.wav")).unwrap().set_len(3 << 30).unwrap();
    capped(&folder, "run g --ticks 1").fails(1, &["huge.wav", "256 MB"]);

    let (folder, manifest) = (Folder::with_game(""), ("mod.json", &br#"{"id": "z", "version": "1.0.0"}"#[..]));
    folder.zip("bomb.zip", &[manifest, ("a.wav", &vec![0; 257 << 20])]);
    capped(&folder, "run g --mod bomb.zip --ticks 1").fails(1, &["bomb.zip", "256 MB"]);
    let names: Vec<String> = (0..10_000).map(|index| format!("{index}.lua")).collect();
    let entries: Vec<_> = names.iter().map(|name| (name.as_str(), &b"x = 1"[..])).chain([manifest]).collect();
    capped(folder.zip("many.zip", &entries), "run g --mod many.zip --ticks 1").fails(1, &["many.zip", "10000 files"]);
}

#[test]
fn sounds_have_their_limits() {
    let (folder, sound) = (Folder::with_game(""), crate::support::project("scripts/puente/assets/snap.wav"));
    (1..=33).for_each(|index| _ = folder.write(&format!("m/{index}.wav"), std::fs::read(&sound).unwrap()));
    for (code, cause) in [("sound.play('1.wav')", "1000 sounds"), ("sound.repeating(i .. '.wav')", "32 repeating")] {
        folder.add_mod("m", &format!("events.on('tick', function() for i = 1, 1e6 do {code} end end)"));
        capped(&folder, "run g --mod m --ticks 2").fails(1, &[cause, "set aside"]);
    }
}
