//! The many ways in which editors save, against `run --realtime`.

use crate::support::{Folder, Running};
use std::fs;
use std::time::Duration;

fn source(version: u32) -> String {
    format!("local n = 0\nevents.on('tick', function() n = n + 1 print('v{version}', n == game.tick()) end)\n")
}

#[test]
fn every_way_of_saving_works_again_and_again() {
    let folder = Folder::with_game(&source(0));
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path("g"), folder.path("link")).unwrap();
    let mut game =
        Running::start(&mut folder.command(if cfg!(unix) { "run link --realtime" } else { "run g --realtime" }));
    game.wait_for("v0");
    let (main, pause) = (folder.path("g/main.lua"), || std::thread::sleep(Duration::from_millis(30)));
    for version in 1..=12 {
        match version % 4 {
            0 => fs::write(&main, source(version)).unwrap(),
            1 => {
                fs::write(&main, "").unwrap();
                pause();
                fs::write(&main, source(version)).unwrap();
            }
            2 => fs::rename(folder.write("g/main.lua.tmp", source(version)).path("g/main.lua.tmp"), &main).unwrap(),
            _ => {
                fs::rename(&main, folder.path("g/main.lua~")).unwrap();
                fs::write(&main, source(version)).unwrap();
            }
        }
        assert_eq!(game.wait_for(&format!("v{version}\t")), format!("v{version}\ttrue"));
    }
}

#[test]
fn swap_files_and_unchanged_saves_cause_no_reload() {
    let folder = Folder::with_game(&source(0));
    let mut game = Running::start(&mut folder.command("run g --realtime"));
    game.wait_for("v0");
    for name in ["g/.main.lua.swp", "g/main.lua~", "g/#main.lua#", "g/.#main.lua", "g/main.lua.bak", "g/4913"] {
        folder.write(name, "not Lua");
    }
    folder.write("g/main.lua", source(0));
    (0..20).for_each(|_| _ = game.wait_for("v0"));
    folder.write("g/main.lua", source(1));
    game.wait_for("v1");
    game.wait_for("v1");
    assert_eq!(game.seen.iter().filter(|line| line.contains("reloaded")).collect::<Vec<_>>(), ["reloaded g/main.lua"]);
}

#[test]
fn realtime_waits_for_a_fix_at_load_and_in_a_tick() {
    let folder = Folder::with_game("events.on('tick', function() if game.tick() == 3 then error('boom') end end");
    let mut game = Running::start(&mut folder.command("run g --realtime --ticks 6"));
    game.wait_for("error: g/main.lua:1: Expected ')'");
    folder.write("g/main.lua", folder.read("g/main.lua") + ")");
    game.wait_for("error: g/main.lua:1: boom");
    folder.replace("g/main.lua", "error", "print");
    let last = game.wait_for("{\"ticks\":6,");
    assert!(last.ends_with("\"errors\":[]}"), "{last}");
    assert_eq!(game.status(), 0);
}
