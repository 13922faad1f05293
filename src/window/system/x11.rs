//! What miniquad does not tell on X11: where a key lies, what the layout prints on it, and where the pointer is.
//!
//! miniquad names a key by its symbol, and drops the symbols that it does not know. So a second connection hears the same
//! key events of the same window, and each of miniquad's is paired with the next of these.

use super::{SCAN_CODES, position};
use crate::input::KeyLabel;
use crate::window::translator::{DeadKey, Keystroke};
use glam::Vec2;
use std::collections::VecDeque;
use std::error::Error;
use std::sync::LazyLock;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xkb::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ConnectionExt as _, EventMask, KeyButMask, KeyPressEvent, PropMode, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use xkeysym::Keysym;

/// miniquad does not give out its window, so the window opens with a class by which it can be found.
pub static FIRST_CLASS: LazyLock<String> = LazyLock::new(|| format!("moonrail-{}", std::process::id()));

/// A key code is a scan code and this.
const FIRST_KEY_CODE: u8 = 8;

fn accent(symbol: Keysym) -> Option<DeadKey> {
    let (combining, alone) = match symbol {
        Keysym::dead_grave => ('\u{300}', '`'),
        Keysym::dead_acute => ('\u{301}', '´'),
        Keysym::dead_circumflex => ('\u{302}', '^'),
        Keysym::dead_tilde => ('\u{303}', '~'),
        Keysym::dead_macron => ('\u{304}', '¯'),
        Keysym::dead_breve => ('\u{306}', '˘'),
        Keysym::dead_abovedot => ('\u{307}', '˙'),
        Keysym::dead_diaeresis => ('\u{308}', '¨'),
        Keysym::dead_abovering => ('\u{30a}', '°'),
        Keysym::dead_doubleacute => ('\u{30b}', '˝'),
        Keysym::dead_caron => ('\u{30c}', 'ˇ'),
        Keysym::dead_cedilla => ('\u{327}', '¸'),
        Keysym::dead_ogonek => ('\u{328}', '˛'),
        _ => return None,
    };
    Some(DeadKey { combining, alone })
}

fn letter(symbol: Keysym) -> Option<char> {
    accent(symbol).map(|accent| accent.alone).or(symbol.key_char())
}

pub struct Pointer {
    /// In pixels from the window's corner, also when it is outside.
    pub position: Vec2,
    /// The left, right and middle buttons.
    pub held: [bool; 3],
}

pub struct System {
    connection: RustConnection,
    window: Window,
    /// For each of `SCAN_CODES`: plain and shifted in the first layout, the same in the second, and then with AltGr.
    symbols: Vec<Vec<Keysym>>,
}

impl System {
    /// Call once the window is open.
    pub fn connect() -> Result<Self, Box<dyn Error>> {
        let (connection, screen) = x11rb::connect(None)?;
        let window = find_window(&connection, connection.setup().roots[screen].root)?;
        let class = b"moonrail\0moonrail\0";
        connection.change_property8(PropMode::REPLACE, window, AtomEnum::WM_CLASS, AtomEnum::STRING, class)?;

        connection.xkb_use_extension(1, 0)?.reply()?;
        let device = xkb::ID::USE_CORE_KBD.into();
        // As on miniquad's connection, a key that repeats must not seem to come up in between.
        let repeat = xkb::PerClientFlag::DETECTABLE_AUTO_REPEAT;
        let none = xkb::BoolCtrl::default();
        connection.xkb_per_client_flags(device, repeat, repeat, none, none, none)?.reply()?;
        let changes = xkb::EventType::NEW_KEYBOARD_NOTIFY | xkb::EventType::MAP_NOTIFY;
        let parts = xkb::MapPart::KEY_SYMS;
        connection.xkb_select_events(device, Default::default(), changes, parts, parts, &Default::default())?;
        let keys = ChangeWindowAttributesAux::new().event_mask(EventMask::KEY_PRESS | EventMask::KEY_RELEASE);
        connection.change_window_attributes(window, &keys)?.check()?;

        let mut x11 = Self { connection, window, symbols: Vec::new() };
        x11.read_symbols()?;
        Ok(x11)
    }

    fn read_symbols(&mut self) -> Result<(), Box<dyn Error>> {
        let first = SCAN_CODES.start() + FIRST_KEY_CODE;
        let mapping = self.connection.get_keyboard_mapping(first, SCAN_CODES.len() as u8)?.reply()?;
        let keys = mapping.keysyms.chunks(usize::from(mapping.keysyms_per_keycode).max(1));
        self.symbols = keys.map(|symbols| symbols.iter().copied().map(Keysym::new).collect()).collect();
        Ok(())
    }

    fn symbol(&self, scan_code: u8, column: usize) -> Option<Keysym> {
        self.symbols.get(usize::from(scan_code.checked_sub(*SCAN_CODES.start())?))?.get(column).copied()
    }

    pub fn pointer(&self) -> Option<Pointer> {
        let pointer = self.connection.query_pointer(self.window).ok()?.reply().ok()?;
        let held =
            [KeyButMask::BUTTON1, KeyButMask::BUTTON3, KeyButMask::BUTTON2].map(|mask| pointer.mask.contains(mask));
        pointer.same_screen.then(|| Pointer { position: Vec2::new(pointer.win_x.into(), pointer.win_y.into()), held })
    }

    pub fn pointer_position(&self) -> Option<Vec2> {
        Some(self.pointer()?.position)
    }

    /// Puts the pointer at `anchor`, and returns how far from there it was.
    pub fn pull_pointer_to(&self, anchor: Vec2) -> Option<Vec2> {
        let offset = self.pointer()?.position - anchor.round();
        if offset != Vec2::ZERO {
            // By a distance and not to a place, so that motion since the query counts next time.
            let back = (-offset).as_i16vec2();
            self.connection.warp_pointer(x11rb::NONE, x11rb::NONE, 0, 0, 0, 0, back.x, back.y).ok()?.check().ok()?;
        }
        Some(offset)
    }

    /// Of the first layout.
    pub fn labels(&self) -> Vec<KeyLabel> {
        super::labels(|position, is_shifted| letter(self.symbol(position.scan_code, is_shifted.into())?))
    }

    /// Adds the key events up to now, which include all that miniquad has had. Returns whether the layout has changed.
    pub fn poll(&mut self, keystrokes: &mut VecDeque<Keystroke>) -> Result<bool, Box<dyn Error>> {
        self.connection.sync()?;
        let mut has_changed = false;
        while let Some(event) = self.connection.poll_for_event()? {
            match event {
                Event::KeyPress(event) => keystrokes.push_back(self.keystroke(&event, true)),
                Event::KeyRelease(event) => keystrokes.push_back(self.keystroke(&event, false)),
                Event::XkbNewKeyboardNotify(_) | Event::XkbMapNotify(_) => {
                    self.read_symbols()?;
                    has_changed = true;
                }
                _ => {}
            }
        }
        Ok(has_changed)
    }

    fn keystroke(&self, event: &KeyPressEvent, is_down: bool) -> Keystroke {
        let layout = usize::from(u16::from(event.state) >> 13 & 3);
        let pair = match (layout, event.state.contains(KeyButMask::MOD5)) {
            (0 | 1, false) => Some(layout),
            (0, true) => Some(2),
            _ => None,
        };
        let shift = usize::from(event.state.contains(KeyButMask::SHIFT));
        let scan_code = event.detail.saturating_sub(FIRST_KEY_CODE);
        let symbol = pair.and_then(|pair| self.symbol(scan_code, 2 * pair + shift));
        Keystroke { is_down, key: position(scan_code).map(|position| position.key), dead_key: symbol.and_then(accent) }
    }
}

/// A window manager puts it inside frames of its own.
pub fn find_window(connection: &RustConnection, root: Window) -> Result<Window, Box<dyn Error>> {
    let mut waiting = VecDeque::from([root]);
    while let Some(window) = waiting.pop_front() {
        let class = connection.get_property(false, window, AtomEnum::WM_CLASS, AtomEnum::STRING, 0, 16)?;
        let tree = connection.query_tree(window)?;
        // Another program's window may have closed meanwhile.
        let (Ok(class), Ok(tree)) = (class.reply(), tree.reply()) else { continue };
        if class.value.split(|byte| *byte == 0).next() == Some(FIRST_CLASS.as_bytes()) {
            return Ok(window);
        }
        waiting.extend(tree.children);
    }
    Err("the window was not found".into())
}
