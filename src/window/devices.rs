//! The keyboard and the mouse, as input events.

use super::display::{canvas_size, window_pixels};
use crate::input::{InputEvent, Key};
use crate::view::{CANVAS, Cursor};
use glam::Vec2;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{self, CursorIcon, EventHandler, KeyCode, KeyMods, MouseButton};

pub const WHEEL_UNITS_PER_NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    10.0
} else {
    1.0
};

pub struct Devices {
    subscriber: usize,
    translator: Translator,
    /// What was last set. None if egui may have changed it since.
    cursor: Option<Cursor>,
}

impl Devices {
    /// It needs an open window, and hears what happens from now on.
    pub fn subscribe() -> Self {
        Self { subscriber: register_input_subscriber(), translator: Translator::new(), cursor: None }
    }

    /// What has happened since the last call, in order. Call it every frame.
    pub fn poll(&mut self) -> Vec<InputEvent> {
        self.translator.resize(window_pixels());
        repeat_all_miniquad_input(&mut self.translator, self.subscriber);
        std::mem::take(&mut self.translator.events)
    }

    /// Empties egui's queue of input, which would grow for as long as the tools are closed. egui is the next
    /// subscriber after this one.
    pub fn discard_input_of_tools(&self) {
        repeat_all_miniquad_input(&mut Translator::new(), self.subscriber + 1);
    }

    /// Something else has set the cursor, so the next `set_cursor` must act.
    pub fn forget_cursor(&mut self) {
        self.cursor = None;
    }

    /// It costs nothing while the cursor stays the same.
    pub fn set_cursor(&mut self, cursor: Cursor) {
        if self.cursor == Some(cursor) {
            return;
        }
        self.cursor = Some(cursor);
        miniquad::window::show_mouse(cursor != Cursor::Hidden);
        miniquad::window::set_mouse_cursor(match cursor {
            Cursor::Arrow | Cursor::Hidden => CursorIcon::Default,
            Cursor::Hand => CursorIcon::Pointer,
            Cursor::Crosshair => CursorIcon::Crosshair,
        });
    }
}

/// Turns miniquad's events into the simulation's.
struct Translator {
    events: Vec<InputEvent>,
    canvas: Vec2,
    units_per_pixel: Vec2,
    pointer: Option<Vec2>,
    focused: bool,
    /// Two keys can share a name, as the shifts do, and it stays down until both are up.
    held: Vec<HeldKey>,
}

struct HeldKey {
    code: KeyCode,
    key: Key,
}

impl Translator {
    fn new() -> Self {
        Self {
            events: Vec::new(),
            canvas: CANVAS,
            units_per_pixel: Vec2::ONE,
            pointer: None,
            focused: true,
            held: Vec::new(),
        }
    }

    fn resize(&mut self, window: Vec2) {
        let canvas = canvas_size(window);
        self.units_per_pixel = canvas / window;
        if self.canvas != canvas {
            self.canvas = canvas;
            self.events.push(InputEvent::Canvas(canvas));
        }
    }

    fn set_focus(&mut self, focused: bool) {
        if self.focused != focused {
            self.focused = focused;
            self.events.push(InputEvent::Focus(focused));
        }
    }

    fn button_event(&mut self, button: MouseButton, x: f32, y: f32, event: fn(Key) -> InputEvent) {
        self.mouse_motion_event(x, y);
        let name = match button {
            MouseButton::Left => "mouse_left",
            MouseButton::Right => "mouse_right",
            MouseButton::Middle => "mouse_middle",
            MouseButton::Unknown => return,
        };
        if let Ok(key) = Key::named(name) {
            self.events.push(event(key));
        }
    }

    fn is_held(&self, key: Key) -> bool {
        self.held.iter().any(|held| held.key == key)
    }
}

impl EventHandler for Translator {
    // The trait requires these two, but a subscriber is only sent input.
    fn update(&mut self) {}
    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let pointer = Vec2::new(x, y) * self.units_per_pixel;
        if self.pointer != Some(pointer) {
            self.pointer = Some(pointer);
            self.events.push(InputEvent::Pointer(pointer));
        }
    }

    fn mouse_wheel_event(&mut self, _sideways: f32, units: f32) {
        if units != 0.0 {
            self.events.push(InputEvent::Wheel(units / WHEEL_UNITS_PER_NOTCH));
        }
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button_event(button, x, y, InputEvent::Down);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button_event(button, x, y, InputEvent::Up);
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _repeat: bool) {
        // Windows reports AltGr as Ctrl with Alt, and macOS sends its function keys as private characters.
        let shortcut = (modifiers.ctrl && !modifiers.alt) || modifiers.logo;
        if !shortcut && !character.is_control() && !('\u{f700}'..='\u{f8ff}').contains(&character) {
            self.events.push(InputEvent::Text(character));
        }
    }

    // miniquad's `repeat` is not used: it is also true for a new press of a key that came up in another window.
    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, _repeat: bool) {
        let Some(key) = key_of(code) else { return };
        if self.held.iter().any(|held| held.code == code) {
            self.events.push(InputEvent::Repeat(key));
            return;
        }
        if !self.is_held(key) {
            self.events.push(InputEvent::Down(key));
        }
        self.held.push(HeldKey { code, key });
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        let Some(index) = self.held.iter().position(|held| held.code == code) else { return };
        let key = self.held.remove(index).key;
        if !self.is_held(key) {
            self.events.push(InputEvent::Up(key));
        }
    }

    // Despite their names, these two report the keyboard's focus.
    fn window_minimized_event(&mut self) {
        self.held.clear();
        self.set_focus(false);
    }

    fn window_restored_event(&mut self) {
        self.set_focus(true);
    }
}

fn key_of(code: KeyCode) -> Option<Key> {
    let variant_name = format!("{code:?}");
    let name = match code {
        KeyCode::LeftShift | KeyCode::RightShift => "shift",
        KeyCode::LeftControl | KeyCode::RightControl => "ctrl",
        KeyCode::LeftAlt | KeyCode::RightAlt => "alt",
        KeyCode::LeftSuper | KeyCode::RightSuper => "super",
        KeyCode::PageUp => "page_up",
        KeyCode::PageDown => "page_down",
        KeyCode::LeftBracket => "left_bracket",
        KeyCode::RightBracket => "right_bracket",
        KeyCode::GraveAccent => "grave",
        KeyCode::KpSubtract => "minus",
        // Games bind "equal" as plus, which shares its key.
        KeyCode::KpAdd => "equal",
        KeyCode::KpDecimal => "period",
        KeyCode::KpDivide => "slash",
        // The rest have our names, with a prefix on digits and on the keypad.
        _ => variant_name.trim_start_matches("Key").trim_start_matches("Kp"),
    };
    Key::named(name).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use InputEvent::{Canvas, Down, Focus, Pointer, Repeat, Up};

    fn key(name: &str) -> Key {
        Key::named(name).unwrap()
    }

    #[test]
    fn keys_get_the_names_that_scripts_use() {
        let codes = [KeyCode::K, KeyCode::Key7, KeyCode::KpEnter, KeyCode::F11, KeyCode::PageUp, KeyCode::Left];
        assert_eq!(codes.map(|code| key_of(code).unwrap().name()), ["k", "7", "enter", "f11", "page_up", "left"]);
        assert_eq!(key_of(KeyCode::CapsLock), None);
    }

    #[test]
    fn a_key_repeats_while_held_and_is_pressed_anew_after_a_loss_of_focus() {
        let mut translator = Translator::new();
        translator.key_down_event(KeyCode::A, KeyMods::default(), false);
        translator.key_down_event(KeyCode::A, KeyMods::default(), true);
        translator.window_minimized_event();
        translator.window_restored_event();
        translator.key_down_event(KeyCode::A, KeyMods::default(), true);
        translator.key_up_event(KeyCode::A, KeyMods::default());
        let a = key("a");
        assert_eq!(translator.events, [Down(a), Repeat(a), Focus(false), Focus(true), Down(a), Up(a)]);
    }

    #[test]
    fn a_click_says_where_it_is_on_the_canvas() {
        let mut translator = Translator::new();
        translator.resize(Vec2::new(640.0, 480.0));
        translator.mouse_button_down_event(MouseButton::Left, 10.0, 480.0);
        let canvas = Vec2::new(1280.0, 960.0);
        let pointer = Vec2::new(20.0, 960.0);
        assert_eq!(translator.events, [Canvas(canvas), Pointer(pointer), Down(key("mouse_left"))]);
    }
}
