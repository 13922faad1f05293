//! What a stranger's mod cannot do.

use crate::support::Folder;

fn run_mod(main: &str) -> crate::support::Output {
    let folder = Folder::with_game("events.on('tick', function() game.set_result({ ticks = game.tick() }) end)");
    folder.add_mod("m", main).moonrail("run g --mod m --ticks 5")
}

#[test]
fn there_are_no_files_processes_or_bytecode() {
    let output = run_mod(
        "print((io.open('mod.json')), dofile, loadfile, package.loadlib, os.execute, os.getenv, os.remove, os.exit, debug.info, string.dump, host)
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
           for _, bad in ipairs({ { n = 0 / 0 }, { print }, cycle, { 1, x = 2 }, { [5] = 1 }, { v = vec(0 / 0, 2) } }) do
             print((pcall(store.set, 'k', bad)), store.get('k').a)
           end
         end)",
    );
    assert_eq!(output.ok().lines(), ["false\t1"; 6]);
}
