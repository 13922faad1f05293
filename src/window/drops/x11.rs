//! On X11 miniquad takes only files that are dropped as plain text, where file managers offer a list of URIs. So the
//! window names a hidden one as its proxy for the XDND protocol, and that one answers.

use crate::window::system::find_window;
use std::cell::Cell;
use std::error::Error;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, PropMode, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

const XDND_VERSION: u32 = 5;
/// In units of four bytes.
const LONGEST_LIST: u32 = 1 << 16;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndAware,
        XdndProxy,
        XdndPosition,
        XdndStatus,
        XdndDrop,
        XdndFinished,
        XdndSelection,
        XdndActionCopy,
        uri_list: b"text/uri-list",
    }
}

pub struct Receiver {
    connection: RustConnection,
    atoms: Atoms,
    window: Window,
    proxy: Window,
    /// The window that the last message came from.
    source: Cell<Window>,
}

/// The path in a line such as `file://host/a%20b`.
fn path_in(uri: &str) -> Option<PathBuf> {
    let host_and_path = uri.strip_prefix("file://")?;
    let path = &host_and_path[host_and_path.find('/')?..];
    Some(OsString::from_vec(percent_encoding::percent_decode_str(path).collect()).into())
}

impl Receiver {
    pub fn connect() -> Result<Self, Box<dyn Error>> {
        let (connection, screen) = x11rb::connect(None)?;
        let root = connection.setup().roots[screen].root;
        let atoms = Atoms::new(&connection)?.reply()?;
        let window = find_window(&connection, root)?;
        let proxy = connection.generate_id()?;
        connection.create_window(0, proxy, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default())?;
        connection.change_property32(PropMode::REPLACE, proxy, atoms.XdndAware, AtomEnum::ATOM, &[XDND_VERSION])?;
        for holder in [proxy, window] {
            connection.change_property32(PropMode::REPLACE, holder, atoms.XdndProxy, AtomEnum::WINDOW, &[proxy])?;
        }
        connection.flush()?;
        Ok(Self { connection, atoms, window, proxy, source: Cell::new(x11rb::NONE) })
    }

    /// Answers a drag in progress, and returns the files of those that have ended.
    pub fn poll(&self) -> Result<Vec<PathBuf>, Box<dyn Error>> {
        let Self { connection, atoms, proxy, .. } = self;
        let mut paths = Vec::new();
        while let Some(event) = connection.poll_for_event()? {
            match event {
                Event::ClientMessage(message) => {
                    let [source, _, time, ..] = message.data.as_data32();
                    self.source.set(source);
                    if message.type_ == atoms.XdndPosition {
                        self.answer(atoms.XdndStatus, [self.window, 1, 0, 0, atoms.XdndActionCopy])?;
                    } else if message.type_ == atoms.XdndDrop {
                        connection.convert_selection(
                            *proxy,
                            atoms.XdndSelection,
                            atoms.uri_list,
                            atoms.uri_list,
                            time,
                        )?;
                    }
                }
                Event::SelectionNotify(_) => {
                    let list = connection.get_property(true, *proxy, atoms.uri_list, AtomEnum::ANY, 0, LONGEST_LIST)?;
                    paths.extend(String::from_utf8_lossy(&list.reply()?.value).lines().filter_map(path_in));
                    self.answer(atoms.XdndFinished, [self.window, 1, atoms.XdndActionCopy, 0, 0])?;
                }
                _ => {}
            }
            connection.flush()?;
        }
        Ok(paths)
    }

    fn answer(&self, kind: Atom, data: [u32; 5]) -> Result<(), Box<dyn Error>> {
        let message = ClientMessageEvent::new(32, self.source.get(), kind, data);
        self.connection.send_event(false, self.source.get(), EventMask::NO_EVENT, message)?;
        Ok(())
    }
}
