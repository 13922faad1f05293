//! What miniquad does not tell on macOS: the layout's letters, where the pointer is, and whether the window has the focus.

use super::Position;
use crate::input::KeyLabel;
use glam::Vec2;
use macroquad::miniquad::native::apple::frameworks::{BOOL, NO, NSPoint, ObjcId, msg_send, sel, sel_impl};
use macroquad::miniquad::window::{apple_view, dpi_scale, screen_size};
use std::error::Error;
use std::ffi::{c_ulong, c_void};

/// The letters of the US layout by their virtual key codes, with a space for a key that has none.
const US_LETTERS: &str = "asdfhgzxcv bqweryt123465=97-80]ou[ip lj'k;\\,/nm.  `";
const ACTION_DISPLAY: u16 = 3;
const SHIFT: u32 = 1 << 1;
const NO_DEAD_KEYS: u32 = 1;

type Reference = *const c_void;

#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: Reference;
    fn TISCopyCurrentKeyboardLayoutInputSource() -> Reference;
    fn TISGetInputSourceProperty(source: Reference, property: Reference) -> Reference;
    fn LMGetKbdType() -> u8;
    fn UCKeyTranslate(
        layout: *const u8,
        key_code: u16,
        action: u16,
        modifiers: u32,
        keyboard_type: u32,
        options: u32,
        dead_key_state: *mut u32,
        room: c_ulong,
        count: *mut c_ulong,
        units: *mut u16,
    ) -> i32;
}

#[link(name = "CoreFoundation", kind = "framework")]
unsafe extern "C" {
    fn CFDataGetBytePtr(data: Reference) -> *const u8;
    fn CFEqual(one: Reference, other: Reference) -> u8;
    fn CFRelease(object: Reference);
}

/// It owns an input source, which is not null.
struct Layout(Reference);

impl Layout {
    fn current() -> Option<Self> {
        // SAFETY: it takes nothing, and the window runs on the main thread, as the call requires.
        let source = unsafe { TISCopyCurrentKeyboardLayoutInputSource() };
        (!source.is_null()).then(|| Self(source))
    }

    fn letter_at(&self, position: Position, is_shifted: bool) -> Option<char> {
        let key_code = US_LETTERS.find(position.us_letter)? as u16;
        let modifiers = if is_shifted { SHIFT } else { 0 };
        let mut units = [0; 8];
        let mut count = 0;
        // SAFETY: the data lives as long as its source, and `units` has the room that the call is told of.
        let status = unsafe {
            let data = TISGetInputSourceProperty(self.0, kTISPropertyUnicodeKeyLayoutData);
            if data.is_null() {
                return None;
            }
            UCKeyTranslate(
                CFDataGetBytePtr(data),
                key_code,
                ACTION_DISPLAY,
                modifiers,
                LMGetKbdType().into(),
                NO_DEAD_KEYS,
                &mut 0,
                units.len() as c_ulong,
                &mut count,
                units.as_mut_ptr(),
            )
        };
        char::from_u32(units[0].into()).filter(|_| status == 0 && count > 0)
    }
}

impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        // SAFETY: both are alive.
        unsafe { CFEqual(self.0, other.0) != 0 }
    }
}

impl Drop for Layout {
    fn drop(&mut self) {
        // SAFETY: a `Copy` function gave it to us.
        unsafe { CFRelease(self.0) }
    }
}

pub struct System {
    layout: Option<Layout>,
    window: ObjcId,
}

impl System {
    /// Call once the window is open.
    pub fn connect() -> Result<Self, Box<dyn Error>> {
        // SAFETY: miniquad's view is an NSView.
        let window: ObjcId = unsafe { msg_send![apple_view(), window] };
        if window.is_null() {
            return Err("the view has no window".into());
        }
        Ok(Self { layout: Layout::current(), window })
    }

    /// Returns whether the layout has changed since the last call.
    pub fn follow_layout(&mut self) -> bool {
        let before = std::mem::replace(&mut self.layout, Layout::current());
        before != self.layout
    }

    pub fn labels(&self) -> Vec<KeyLabel> {
        super::labels(|position, is_shifted| self.layout.as_ref()?.letter_at(position, is_shifted))
    }

    /// In pixels from the window's top left corner.
    pub fn pointer_position(&self) -> Option<Vec2> {
        // SAFETY: it is an NSWindow, which lives as long as frames are drawn.
        let from_bottom: NSPoint = unsafe { msg_send![self.window, mouseLocationOutsideOfEventStream] };
        let (_, height) = screen_size();
        Some(Vec2::new(from_bottom.x as f32 * dpi_scale(), height - from_bottom.y as f32 * dpi_scale()))
    }

    pub fn has_focus(&self) -> bool {
        // SAFETY: as above.
        let is_key: BOOL = unsafe { msg_send![self.window, isKeyWindow] };
        is_key != NO
    }
}
