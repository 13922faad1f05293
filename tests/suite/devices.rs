//! Keyboard layouts and the mouse, in the real window.
#![cfg(target_os = "linux")]

use crate::desk::Desk;
use crate::support::{Folder, Running};

const MAIN: &str = "local text, motion, label, pointer = '', vector.zero, nil, nil
    events.on('tick', function()
      if game.tick() == 2 then print('ready') end
      if input.pointer() ~= pointer then pointer = input.pointer() print('pointer', pointer.x, pointer.y) end
      local now = string.format('labels %s %s', input.key_label('w') or '-', input.key_label('1') or '-')
      if now ~= label then label = now print(label) end
      for _, action in ipairs({ 'up', 'first', 'drag' }) do
        if input.pressed(action) then print('pressed', action) end
        if input.released(action) then print('released', action, pointer.x, pointer.y) end
      end
      if input.pressed('lock') then input.set_cursor('locked') timer.after(0.3, function() print('locked') end) end
      if input.text() ~= '' then text = text .. input.text() print('text', text) end
      if input.motion() ~= vector.zero then motion = motion + input.motion() print('motion', motion.x, motion.y) end
    end)";

fn desk() -> Option<Desk> {
    let folder = Folder::with_game(MAIN);
    folder.write("g/data/input.json", r#"{"up": ["w"], "first": ["1"], "drag": ["mouse_left"], "lock": ["tab"]}"#);
    Desk::new(folder)
}

fn start(desk: &Desk) -> Running {
    let mut window = Running::start(&mut desk.command("play g"));
    window.wait_for("ready");
    window
}

#[test]
fn keys_go_by_position_and_show_the_layouts_letters() {
    let Some(desk) = desk() else { return };
    let mut window = start(&desk);
    for (layout, labels, text) in [("ru", "Ц -", "ц1"), ("fr", "Z -", "z&"), ("gr", "Σ -", "ς1"), ("us", "- -", "w1")]
    {
        desk.set_layout(layout);
        window.wait_for(&format!("labels {labels}"));
        // These are key codes: the places of W and 1 on a US keyboard.
        desk.send("key 25");
        window.wait_for("released\tup");
        desk.send("key 10");
        window.wait_for("released\tfirst");
        assert!(window.seen.iter().any(|line| line.ends_with(text)), "{layout}: {:?}", window.seen);
    }
}

#[test]
fn a_dead_key_puts_its_accent_on_the_next_letter() {
    let Some(desk) = desk() else { return };
    desk.set_layout("fr");
    let mut window = start(&desk);
    // The circumflex, and then E, the space bar or T. With Shift it is the diaeresis.
    desk.send("key 34 26 34 65 34 28 keydown 50 key 34 keyup 50 key 26");
    window.wait_for("text\tê^^të");
}

#[test]
fn the_pointer_is_known_before_it_moves_and_a_drag_survives_leaving_the_window() {
    let Some(desk) = desk() else { return };
    desk.send("mousemove 300 200");
    let mut window = start(&desk);
    assert_eq!(window.seen.iter().find(|line| line.starts_with("pointer")).unwrap(), "pointer\t300\t200");
    desk.send("search --class moonrail windowsize --sync %1 640 360");
    desk.send("mousemove 100 100 mousedown 1");
    window.wait_for("pressed\tdrag");
    desk.send("mousemove 900 100");
    window.wait_for("pointer\t1800");
    desk.send("mousemove 200 100");
    window.wait_for("pointer\t400");
    desk.send("mousemove 250 100 mouseup 1");
    assert!(window.wait_for("released\tdrag").ends_with("500\t200"));
    desk.send("mousedown 1 mousemove 800 100 mouseup 1");
    assert!(window.wait_for("released\tdrag").ends_with("1600\t200"));
}

#[test]
fn a_locked_pointer_stands_still_and_its_motion_has_no_bounds() {
    let Some(desk) = desk() else { return };
    let mut window = start(&desk);
    desk.send("key Tab");
    window.wait_for("locked");
    for total in [500, 1000, 1500] {
        desk.send("mousemove_relative 500 10");
        window.wait_for(&format!("motion\t{total}\t{}", total / 50));
    }
    desk.send("click 1");
    assert!(window.wait_for("released\tdrag").ends_with("640\t360"));
}

#[test]
fn what_one_game_copies_reaches_another_only_when_the_player_pastes() {
    let Some(desk) = desk() else { return };
    let copier = "events.on('start', function() input.copy(string.rep('ж', 40000) .. '\\r\\nend') end)
        events.on('tick', function() if game.tick() == 30 then print('copied') end end)";
    desk.folder.manifest("copier", r#""kind": "game""#).write("copier/main.lua", copier);
    let mut copier = Running::start(&mut desk.command("play copier"));
    copier.wait_for("copied");
    let reader = "events.on('tick', function()
          if game.tick() == 30 then print('ready') end
          if input.text() ~= '' then print('text', #input.text(), input.text():sub(-6) == 'ж\\nend') end
        end)";
    desk.folder.write("g/main.lua", reader);
    let mut window = start(&desk);
    desk.send("key ctrl+v");
    assert_eq!(window.wait_for("text\t"), "text\t80004\ttrue");
}
