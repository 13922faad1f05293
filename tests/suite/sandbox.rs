//! What a stranger's mod cannot do.

use crate::support::Folder;

fn run_mod(main: &str) -> crate::support::Output {
    let folder = Folder::with_game("events.on('tick', function() game.set_result({ ticks = game.tick() }) end)");
    folder.add_mod("m", main).moonrail("run g --mod m --ticks 5")
}

#[test]
fn there_are_no_files_processes_or_bytecode() {
    let output = run_mod(
        "print(io, dofile, loadfile, package, os.execute, os.getenv, os.remove, os.exit, debug.info, string.dump, host)
         print((load('\\27Lua')), (loadstring('\\6\\3\\0')), (load('\\11\\3', 'x', 'b')))",
    );
    assert_eq!(output.ok().lines(), [["nil"; 11].join("\t"), ["nil"; 3].join("\t")]);
}

#[test]
fn require_and_assets_stay_inside_the_package() {
    let folder = Folder::with_game("");
    folder
        .write("secret.lua", "return 'secret'")
        .write("outside/secret.lua", "return 'secret'")
        .write("secret.png", "");
    let absolute = folder.path("secret").display().to_string();
    folder.add_mod(
        "m",
        &format!(
            "for _, name in ipairs({{ '../secret', '..secret', {absolute:?}, 'link', 'folder.secret', 'host', 'sandbox' }}) do
               print((pcall(require, name)))
             end
             print(select(2, pcall(draw.image_size, '../secret.png')):match('unknown asset'))"
        ),
    );
    #[cfg(unix)]
    for (target, link) in [("secret.lua", "m/link.lua"), ("outside", "m/folder")] {
        std::os::unix::fs::symlink(folder.path(target), folder.path(link)).unwrap();
    }
    assert_eq!(
        folder.moonrail("run g --mod m --ticks 0").ok().lines(),
        [&["false"; 7][..], &["unknown asset"]].concat()
    );

    folder.zip("z.zip", &[("mod.json", br#"{"id": "z", "version": "1.0.0"}"#), ("../evil.lua", b"")]);
    folder.moonrail("run g --mod z.zip --ticks 1").fails(1, &["z.zip", "\"../evil.lua\" leaves the package"]);
}

#[test]
fn a_mod_changes_globals_and_libraries_only_for_itself() {
    let folder = Folder::with_game(
        "secret = 1 function callback() end events.on('start', function()
           print(config, math.floor(1.5), ('a'):upper(), string.upper('b'), type(world.spawn), vec(1, 2).x, pcall(function() return ('a'):extra() end) == false)
         end) return { callback = callback }",
    );
    folder.add_mod(
        "m",
        "config = 1 math.floor = nil string.upper = nil string.extra = print world.spawn = nil _G.print = print
         local theirs = require('g.main').callback
         print(secret, getfenv(theirs).secret, getfenv(0).secret, getfenv(2).secret, (pcall(setfenv, theirs, {})))
         print((pcall(function() getmetatable('').__index.upper = nil end)), (pcall(function() getmetatable(vec(0, 0)).__index = nil end)))",
    );
    let expected = ["nil\tnil\tnil\tnil\tfalse", "false\tfalse", "nil\t1\tA\tB\tfunction\t1\ttrue"];
    assert_eq!(folder.moonrail("run g --mod m --ticks 1").ok().lines(), expected);
}

#[test]
fn saved_data_and_dice_are_private() {
    let folder = Folder::with_game("events.on('tick', function() print(store.get('k'), math.random(1e9)) end)");
    folder.write("home/saves/g.json", r#"{"format": 1, "shelves": {"g": {"k": "mine"}}}"#);
    folder.add_mod("m", "events.on('start', function() assert(store.get('k') == nil) store.set('k', 1) math.randomseed(1) math.random() end)");
    let alone = folder.printed(1);
    assert!(alone[0].starts_with("mine"));
    assert_eq!(folder.moonrail("run g --mod m --seed 1 --ticks 1").ok().lines(), alone);
}

#[track_caller]
fn assert_stopped(code: &str, cause: &str) {
    let output =
        run_mod(&format!("events.on('tick', function()\n{code} end)")).fails(1, &["m/main.lua:2", cause, "set aside"]);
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
fn each_limit_is_a_fault_of_the_mod() {
    let cases = [
        ("held = { held, buffer.create(2 ^ 27) } for _ = 1, 9 do end", "512 MB"),
        ("local text = string.rep('x', 2 ^ 30 - 1)", "512 MB"),
        ("local function f() return f() + 1 end f()", "stack overflow"),
        ("local many = { children = table.create(100000, {}) } while true do world.spawn(many) end", "500000 entities"),
        ("for _ = 1, 50000 do world.spawn({ body = {}, collider = {} }) end", "overlapping pairs"),
        ("local t = {} t.children = { t } world.spawn(t)", "nest too deeply"),
        ("local t = {} for _ = 1, 25 do t = { children = { t, t } } end world.spawn(t)", "1000000 values"),
        ("local e for _ = 1, 99 do e = world.spawn({ parent = e }) end", "32 levels"),
        ("for i = 1, 99 do world.spawn({ collider = { layer = 'l' .. i } }) end", "32 collision layers"),
        ("events.on('draw', function() while true do draw.rect(0, 0, 1, 1, '#fff') end end)", "200000 draw calls"),
        ("while true do particles.emit({}) end", "10000 calls"),
        ("while true do print(string.rep('x', 1000)) end", "1 MB a tick"),
        ("for i = 1, 99 do store.set('k' .. i, string.rep('x', 1e6)) end", "8 MB"),
        ("for i = 1, 1e6 do random.chance(1, i) end", "10000 random streams"),
        ("for i = 1, 1e6 do levels.save('l' .. i, {}) end", "16 MB of levels"),
        ("levels.save('../escape', {})", "letters, digits"),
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
    ];
    for hoarder in hoarders {
        let output = folder.add_mod("m", hoarder).moonrail("run g --mod m --ticks 50").fails(1, &["set aside"]);
        assert_eq!(output.json()["ticks"], 50, "{}", output.err);
    }
}

#[test]
fn small_files_cannot_unpack_to_endless_textures() {
    let (folder, mut png) = (Folder::with_game(""), std::io::Cursor::new(Vec::new()));
    image::GrayImage::new(4096, 4096).write_to(&mut png, image::ImageFormat::Png).unwrap();
    (1..=20).for_each(|index| _ = folder.write(&format!("m/assets/{index}.png"), png.get_ref()));
    folder.add_mod("m", "events.on('draw', function() draw.image('assets/' .. game.tick() .. '.png', 0, 0) end)");
    folder.moonrail("run g --mod m --ticks 20").fails(1, &["\"assets/17.png\" is past the limit of 1 GB", "set aside"]);
}

#[test]
fn garbage_does_not_count_against_the_memory_limit() {
    run_mod("events.on('tick', function() for _ = 1, 40 do buffer.create(2 ^ 22) end end)").ok();
}

#[test]
fn what_json_cannot_hold_is_refused_and_the_old_save_is_whole() {
    let output = run_mod(
        "events.on('start', function()
           store.set('k', { a = 1 })
           local cycle = {} cycle.me = cycle
           for _, bad in ipairs({ { n = 0 / 0 }, { print }, cycle, { 1, x = 2 }, { [5] = 1 }, { v = vec(1, 2) } }) do
             print((pcall(store.set, 'k', bad)), store.get('k').a)
           end
         end)",
    );
    assert_eq!(output.ok().lines(), ["false\t1"; 6]);
}
