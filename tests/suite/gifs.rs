//! GIFs, from a script's request and from `replay --gif`.

use crate::desk::Desk;
use crate::support::{Folder, finish};
use std::path::Path;

/// The left half is always green. The right half is red for a second, and then blue.
const LIGHTS: &str = "events.on('draw', function()
      draw.rect(0, 0, 640, 720, '#00ff00')
      draw.rect(640, 0, 640, 720, game.tick() <= 60 and '#ff0000' or '#0000ff')
    end)\n";

/// For each frame, the initials of the colours that a viewer shows on the left and on the right.
fn colors(path: &Path, width: u16) -> Vec<String> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(std::fs::File::open(path).unwrap()).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (width, width * 9 / 16));
    let mut shown = ['?'; 2];
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert_eq!(frame.delay, 5);
        for (letter, x) in shown.iter_mut().zip([2, usize::from(width) - 2]) {
            *letter = match frame.buffer[x * 4..][..4] {
                [_, _, _, 0] => *letter,
                [250..=255, 0..5, 0..5, _] => 'r',
                [0..5, 250..=255, 0..5, _] => 'g',
                [0..5, 0..5, 250..=255, _] => 'b',
                _ => '?',
            };
        }
        frames.push(String::from_iter(shown));
    }
    frames
}

#[test]
fn a_script_saves_earlier_ticks_once_and_the_run_goes_on_untouched() {
    let asks = "events.on('tick', function()
          if game.tick() >= 70 then game.save_gif({ from = 55, to = 66 }) end
          game.set_result({ sum = random.number(0, 1), fair = store.keeps_records() })
        end)";
    let Some(desk) = Desk::new(Folder::with_game(&format!("{LIGHTS}{asks}"))) else { return };
    let played = finish(&mut desk.command("play g --seed 1 --ticks 80 --record r.replay")).ok();
    assert_eq!(played.out, desk.folder.moonrail("run g --seed 1 --ticks 80").ok().out);
    assert!(played.err.contains("less than a second of play ago"), "{}", played.err);
    let gifs: Vec<_> = desk.folder.path("home/gifs").read_dir().unwrap().flatten().collect();
    assert_eq!(gifs.len(), 1);
    assert_eq!(colors(&gifs[0].path(), 640), ["gr", "gr", "gb", "gb"]);
    desk.folder.moonrail("replay r.replay --verify").ok();
}

#[test]
fn a_full_folder_gets_no_more_and_loses_none() {
    let Some(desk) = Desk::new(Folder::with_game("events.on('tick', function() game.save_gif() end)")) else { return };
    desk.folder.write("home/gifs/old.gif", "");
    std::fs::File::create(desk.folder.path("home/gifs/old.gif")).unwrap().set_len(500 << 20).unwrap();
    assert!(finish(&mut desk.command("play g --ticks 2")).ok().err.contains("has 500 MB of them"));
    assert_eq!(desk.folder.path("home/gifs").read_dir().unwrap().count(), 1);
}

#[test]
fn a_replay_becomes_a_gif() {
    let Some(desk) = Desk::new(Folder::with_game(LIGHTS)) else { return };
    desk.folder.moonrail("run g --ticks 66 --record r.replay").ok();
    finish(&mut desk.command("replay r.replay --gif out.gif --from 0.95 --width 64")).ok();
    assert_eq!(colors(&desk.folder.path("out.gif"), 64), ["gr", "gb", "gb"]);
}

#[test]
fn ticks_that_were_never_played_are_refused() {
    let folder = Folder::with_game(LIGHTS);
    folder.moonrail("run g --ticks 60 --record r.replay").ok();
    folder.moonrail("replay r.replay --gif out.gif --to 2").fails(2, &["not a stretch of this recording of 1.00 s"]);
    folder.write("g/main.lua", "events.on('tick', function() game.save_gif({ to = 9 }) end)");
    folder.moonrail("run g").fails(1, &["main.lua:1: game.save_gif", "1 to 1, got 0 to 9"]);
}
