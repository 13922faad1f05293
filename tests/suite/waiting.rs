//! The window answers whatever is going on, and says what is slow.

use crate::desk::Desk;
use crate::support::{Folder, Running, finish};

const BLUE_GAME: &str = "events.on('draw', function() draw.rect(0, 0, 1280, 720, '#0000ff') end)";

/// The middle one of the dots that pulse.
fn wait_for_waiting_screen(desk: &Desk) {
    desk.wait_for_pixel(640, 390, |[red, _, blue]| red > 150 && blue < 120);
}

#[test]
fn a_long_start_shows_in_the_window_and_can_be_given_up() {
    let folder = Folder::with_game(BLUE_GAME);
    folder.add_mod("m", "events.on('start', function() while true do end end)");
    let Some(desk) = Desk::new(folder) else { return };
    let mut window = Running::start(&mut desk.command("play g --mod m"));
    wait_for_waiting_screen(&desk);
    desk.send("mousemove 100 100 key Escape");
    window.wait_for("m/main.lua:1: interrupted");
    // The panel about that is still there to be left.
    desk.send("key F5");
    wait_for_waiting_screen(&desk);
    desk.send("key Escape");
    window.wait_for("m/main.lua:1: interrupted");
    // An Escape that comes before the panel is still meant for the waiting screen. This is the panel's faulty line.
    desk.wait_for_pixel(900, 238, |[red, _, blue]| red > 40 && red > blue);
    desk.send("key Escape");
    assert_eq!(window.status(), 1);
}

#[cfg(unix)]
#[test]
fn a_signal_ends_a_long_reload_and_blames_nobody() {
    let Some(desk) = Desk::new(Folder::with_game(BLUE_GAME)) else { return };
    let mut window = Running::start(&mut desk.command("play g --record r.replay"));
    desk.wait_for_pixel(640, 360, |color| color == [0, 0, 255]);
    // While paused there is no new checkpoint, so undoing the second reload repeats the first.
    desk.send("mousemove 100 100 key F6");
    desk.wait_for_pixel(640, 700, |color| color != [0, 0, 255]);
    desk.folder.write("g/main.lua", "events.on('reload', function() for i = 1, 3e6 do total = math.sin(i) end end)");
    window.wait_for("reloaded");
    desk.folder.write("g/main.lua", "events.on('reload', function() while true do end end)");
    wait_for_waiting_screen(&desk);
    finish(std::process::Command::new("sh").arg("-c").arg(format!("kill {}", window.id()))).ok();
    assert!(!window.wait_for("{\"ticks\"").contains("endless"));
    assert!(!window.seen.iter().any(|line| line.contains("repeated")), "{:?}", window.seen);
    window.status();
    desk.folder.moonrail("replay r.replay --verify").ok();
}

#[test]
fn a_mod_that_slows_the_game_is_named() {
    let folder = Folder::with_game(BLUE_GAME);
    folder.add_mod("light", "events.on('tick', function() end)");
    folder
        .add_mod("m", "events.on('tick', function() local sum = 0 for i = 1, 3e6 do sum = sum + math.sin(i) end end)");
    let Some(desk) = Desk::new(folder) else { return };
    let mut window = Running::start(&mut desk.command("play g --mod light --mod m"));
    assert!(window.wait_for("is slowing the game").starts_with("warning: the mod \"m\""));
}

#[test]
fn a_typo_in_the_mod_being_edited_pauses_until_enter() {
    let folder = Folder::with_game(BLUE_GAME);
    folder.add_mod("m", "events.on('draw', function() draw.rect(0, 0, 1280, 720, '#00ff00') end)");
    let Some(desk) = Desk::new(folder) else { return };
    let mut window = Running::start(&mut desk.command("play g --mod m"));
    desk.wait_for_pixel(1200, 500, |color| color == [0, 255, 0]);
    desk.folder.replace("m/main.lua", "draw.rect", "draw.rcet");
    assert!(!window.wait_for("error: m/main.lua:1").contains("set aside"));
    desk.wait_for_pixel(1200, 500, |[_, green, blue]| (100..200).contains(&green) && blue < 50);
    desk.send("mousemove 100 100 key Return");
    window.wait_for("the mod \"m\" was set aside");
    desk.wait_for_pixel(1200, 500, |color| color == [0, 0, 255]);
}
