//! What miniquad does not tell or do on Windows: the layout's letters, where the pointer is, and following a drag.

use super::Position;
use crate::input::KeyLabel;
use glam::Vec2;
use std::error::Error;
use std::ptr::null_mut;
use windows_sys::Win32::Foundation::{HWND, POINT};
use windows_sys::Win32::Graphics::Gdi::ScreenToClient;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetActiveWindow, GetCapture, GetKeyboardLayout, HKL, MAPVK_VSC_TO_VK, MapVirtualKeyExW, ReleaseCapture, SetCapture,
    ToUnicodeEx, VK_SHIFT,
};
use windows_sys::Win32::UI::WindowsAndMessaging::GetCursorPos;

/// For `ToUnicodeEx`, which would otherwise leave a dead key waiting for the player's next letter.
const KEEP_KEYBOARD_STATE: u32 = 1 << 2;
const IS_HELD: u8 = 0x80;

pub struct System {
    layout: HKL,
    has_captured_pointer: bool,
}

fn current_layout() -> HKL {
    // SAFETY: it only reads this thread's layout.
    unsafe { GetKeyboardLayout(0) }
}

/// Ours, unless another program is in front.
fn active_window() -> Option<HWND> {
    // SAFETY: it only reads this thread's state.
    Some(unsafe { GetActiveWindow() }).filter(|window| !window.is_null())
}

impl System {
    pub fn connect() -> Result<Self, Box<dyn Error>> {
        Ok(Self { layout: current_layout(), has_captured_pointer: false })
    }

    /// Returns whether the layout has changed since the last call.
    pub fn follow_layout(&mut self) -> bool {
        let before = std::mem::replace(&mut self.layout, current_layout());
        before != self.layout
    }

    pub fn labels(&self) -> Vec<KeyLabel> {
        super::labels(|position, is_shifted| self.letter_at(position, is_shifted))
    }

    fn letter_at(&self, position: Position, is_shifted: bool) -> Option<char> {
        let scan_code = u32::from(position.scan_code);
        let mut keys = [0; 256];
        if is_shifted {
            keys[usize::from(VK_SHIFT)] = IS_HELD;
        }
        let mut units = [0; 8];
        // SAFETY: `keys` has the 256 entries that the call reads, and `units` the room that it is told of.
        let count = unsafe {
            let key = MapVirtualKeyExW(scan_code, MAPVK_VSC_TO_VK, self.layout);
            let room = units.len() as i32;
            ToUnicodeEx(key, scan_code, keys.as_ptr(), units.as_mut_ptr(), room, KEEP_KEYBOARD_STATE, self.layout)
        };
        // A dead key gives -1, and its accent.
        char::from_u32(units[0].into()).filter(|_| count != 0)
    }

    /// In pixels from the window's corner.
    pub fn pointer_position(&self) -> Option<Vec2> {
        let window = active_window()?;
        let mut point = POINT { x: 0, y: 0 };
        // SAFETY: both only write to `point`.
        let is_known = unsafe { GetCursorPos(&mut point) != 0 && ScreenToClient(window, &mut point) != 0 };
        is_known.then(|| Vec2::new(point.x as f32, point.y as f32))
    }

    /// While the pointer is captured, the window hears of its motion and of a release outside as well.
    pub fn capture_pointer(&mut self, is_dragging: bool) {
        let window = active_window().unwrap_or(null_mut());
        // SAFETY: the window is this thread's own, and the calls take no memory of ours.
        unsafe {
            if is_dragging && !window.is_null() && GetCapture().is_null() {
                SetCapture(window);
                self.has_captured_pointer = true;
            } else if !is_dragging && self.has_captured_pointer {
                // Only our own capture: Windows takes one to move or size the window.
                ReleaseCapture();
                self.has_captured_pointer = false;
            }
        }
    }
}
