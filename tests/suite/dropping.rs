//! A file dropped on the real window, as a file manager does it on X11.

use crate::desk::Desk;
use crate::support::{Folder, Running};
use std::error::Error;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::*;
use x11rb::wrapper::ConnectionExt as _;

/// Returns when the window has taken it.
fn drop_uri(display: &str, uri: &str) -> Result<(), Box<dyn Error>> {
    let (connection, screen) = x11rb::connect(Some(display))?;
    let atom = |name: &str| connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let root = connection.setup().roots[screen].root;
    let window = connection.translate_coordinates(root, root, 640, 360)?.reply()?.child;
    let proxy = connection.get_property(false, window, atom("XdndProxy"), AtomEnum::WINDOW, 0, 1)?.reply()?;
    let receiver = proxy.value32().and_then(|mut windows| windows.next()).unwrap_or(window);
    let source = connection.generate_id()?;
    connection.create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default())?;
    connection.set_selection_owner(source, atom("XdndSelection"), x11rb::CURRENT_TIME)?;
    let send = |kind: &str, data: [u32; 5]| {
        let message = ClientMessageEvent::new(32, window, atom(kind), data);
        connection.send_event(false, receiver, EventMask::NO_EVENT, message).map(|_| ())
    };
    send("XdndEnter", [source, 5 << 24, atom("text/uri-list"), 0, 0])?;
    send("XdndPosition", [source, 0, 640 << 16 | 360, 0, atom("XdndActionCopy")])?;
    loop {
        connection.flush()?;
        match connection.wait_for_event()? {
            Event::ClientMessage(message) if message.type_ == atom("XdndFinished") => return Ok(()),
            Event::ClientMessage(status) => {
                assert_eq!(status.data.as_data32()[1] & 1, 1, "the window refuses it");
                send("XdndDrop", [source, 0, 0, 0, 0])?;
            }
            Event::SelectionRequest(SelectionRequestEvent { time, requestor, selection, target, property, .. }) => {
                connection.change_property8(PropMode::REPLACE, requestor, property, target, uri.as_bytes())?;
                let response_type = SELECTION_NOTIFY_EVENT;
                let sent =
                    SelectionNotifyEvent { response_type, sequence: 0, time, requestor, selection, target, property };
                connection.send_event(false, requestor, EventMask::NO_EVENT, sent)?;
            }
            _ => {}
        }
    }
}

#[test]
fn a_replay_from_a_file_manager_is_raced_with_enter() {
    let main = "events.on('tick', function()
          game.set_ghost(1)
          if game.tick() == 2 then print('seed', game.seed(), game.rival() ~= nil) end
        end)";
    let Some(desk) = Desk::new(Folder::with_game(main)) else { return };
    desk.folder.moonrail("run g --seed 7 --ticks 9 --record 'de José.replay'").ok();
    let mut window = Running::start(&mut desk.command("play g --seed 1"));
    window.wait_for("seed\t1\tfalse");
    let uri = format!("file://{}\r\n", desk.folder.path("de%20Jos%C3%A9.replay").display());
    drop_uri(desk.display_name(), &uri).unwrap();
    desk.wait_for_pixel(830, 345, |[red, _, blue]| red > 220 && blue < 140);
    desk.send("mousemove 10 10 key Return");
    window.wait_for("seed\t7\ttrue");
}
