//! The real window under Xvfb, with real key and mouse events.

use crate::desk::Desk;
use crate::support::{Folder, Running, finish};

fn is_gold([red, green, blue]: [u8; 3]) -> bool {
    red > 220 && (170..230).contains(&green) && blue < 140
}

#[test]
fn from_the_menu_to_a_game_over_and_a_retry() {
    let Some(desk) = Desk::new(Folder::new()) else { return };
    desk.probe("menu", &["SpaceCowboy", "Replays"]);
    desk.probe("space_cowboy", &["Classic", "Retry", "Resume", "m/s"]);
    let mut window = Running::start(&mut desk.command(""));
    window.wait_for("shows Replays");
    desk.wait_for_pixel(360, 201, is_gold);
    // The game flies behind the menu: a violet sky over warm sand.
    desk.wait_for_pixel(1000, 10, |[red, green, blue]| blue > green + 30 && red > green);
    desk.wait_for_pixel(1000, 700, |[red, _, blue]| red > blue.saturating_add(60));

    desk.send("mousemove 215 201 click 1");
    let seed = window.wait_for("run of\tspace_cowboy");
    window.wait_for("shows Classic");
    desk.send("key Down sleep 0.5 key Return");
    window.wait_for("shows m/s");
    desk.send("keydown a");
    let retry = window.wait_for("shows Retry");
    desk.send("keyup a");
    assert!(!window.seen.iter().any(|line| line.contains("Resume")), "that was the pause screen");
    let [x, y] = [0, 1].map(|axis| retry.split_once("@ ").unwrap().1.split(' ').nth(axis).unwrap().parse().unwrap());
    desk.wait_for_pixel(x, y - 16, |[red, _, blue]| red > 200 && blue < 150);

    desk.send(&format!("mousemove {x} {y} click 1"));
    assert_eq!(window.wait_for("run of"), seed);
    window.wait_for("shows m/s");
    desk.send("key Escape");
    window.wait_for("shows Resume");
    assert!(desk.folder.read("home/saves/space_cowboy.json").contains("score"));
    let replay = desk.folder.path("home/replays").read_dir().unwrap().next().unwrap().unwrap().path();
    assert_eq!(finish(desk.folder.command("replay --verify").arg(replay)).ok().json()["outcome"], "lost");
}

#[test]
fn a_bridge_built_with_mouse_drags_wins() {
    let Some(desk) = Desk::new(Folder::new()) else { return };
    desk.probe("puente", &["First Triangle", "Cost £0", "Cost £400", "Level won"]);
    let mut window = Running::start(&mut desk.command("play puente"));
    desk.click_on(&mut window, "First Triangle");
    window.wait_for("shows Cost £0");
    for anchor in ["505 382", "775 382", "505 517", "775 517"] {
        desk.send(&format!("mousemove {anchor} mousedown 1 mousemove 640 382 mouseup 1"));
    }
    window.wait_for("shows Cost £400");
    desk.wait_for_pixel(505 - 5, 517, |[red, green, blue]| red > 220 && green > 170 && blue < 90);
    desk.send("mousemove 1020 690 click 1 mousemove 1180 690 click 1 key f");
    window.wait_for("shows Level won");
}

#[test]
fn play_gives_the_hash_of_run_at_any_frame_rate() {
    let Some(desk) = Desk::new(Folder::new()) else { return };
    let options = "space_cowboy --seed 5 --ticks 150 --input i.json";
    desk.folder.write("i.json", r#"[{"tick": 9, "down": ["d", "w"]}, {"tick": 40, "up": "d", "press": "a"}]"#);
    let expected = desk.folder.moonrail(&format!("run {options}")).ok().out;
    // The software rasteriser takes several ticks for a frame at the high quality.
    for quality in ["low", "high"] {
        desk.folder
            .write("home/settings.json", format!(r#"{{"format": 1, "preferences": {{"quality": "{quality}"}}}}"#));
        assert_eq!(finish(&mut desk.command(&format!("play {options} --screenshot s.png"))).ok().out, expected);
        let shot = image::open(desk.folder.path("s.png")).unwrap().into_rgb8();
        assert!(shot.dimensions() == (1280, 720) && shot[(640, 5)] != shot[(640, 715)]);
    }
}

#[cfg(unix)]
#[test]
fn a_screenshot_is_written_through_a_link() {
    let Some(desk) = Desk::new(Folder::with_game("")) else { return };
    std::os::unix::fs::symlink("target.png", desk.folder.path("link.png")).unwrap();
    finish(&mut desk.command("play g --ticks 2 --screenshot link.png")).ok();
    assert!(desk.folder.path("link.png").is_symlink());
    assert_eq!(image::image_dimensions(desk.folder.path("target.png")).unwrap(), (1280, 720));
}

#[test]
fn a_photograph_is_drawn_the_right_way_up() {
    let main = "events.on('draw', function() draw.image('photo.jpg', 640, 360) end)";
    let Some(desk) = Desk::new(Folder::with_game(main)) else { return };
    desk.folder.write("g/photo.jpg", crate::images::photograph(6));
    finish(&mut desk.command("play g --ticks 2 --screenshot s.png")).ok();
    let shot = image::open(desk.folder.path("s.png")).unwrap().into_rgb8();
    assert!(shot[(640 + 8, 360 - 24)][0] > 200, "the top right is red");
    assert!(shot[(640 - 8, 360 - 24)][2] > 200, "the top left is blue");
}

#[test]
fn an_edit_shows_at_once_and_a_fault_shows_until_it_is_fixed() {
    let main = "events.on('draw', function() draw.rect(0, 0, 1280, 720, '#0000ff') end)";
    let Some(desk) = Desk::new(Folder::with_game(main)) else { return };
    let mut window = Running::start(&mut desk.command("play g"));
    desk.wait_for_pixel(640, 360, |color| color == [0, 0, 255]);
    desk.folder.replace("g/main.lua", "'#0000ff'", "'green'");
    window.wait_for("error: g/main.lua:1: draw.rect: color");
    desk.wait_for_pixel(640, 360, |color| color[2] < 200);
    desk.folder.replace("g/main.lua", "'green'", "'#00ff00'");
    desk.wait_for_pixel(640, 360, |color| color == [0, 255, 0]);
    desk.send("key F5");
    desk.folder.write("g/main.lua", "events.on('tick', game.quit)");
    assert_eq!(window.status(), 0);
}
