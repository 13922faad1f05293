//! The keyboard and the mouse, as input events.

use super::display::{canvas_size, window_pixels};
use crate::sim::input::{InputEvent, Key};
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
    /// None while the tools set it.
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

    /// egui's queue would grow for as long as it is not shown. It subscribed next after us.
    pub fn discard_input_of_tools(&self) {
        repeat_all_miniquad_input(&mut Translator::new(), self.subscriber + 1);
    }

    /// Something else has set the cursor, so the next `set_cursor` must act.
    pub fn forget_cursor(&mut self) {
        self.cursor = None;
    }

    /// It costs nothing while the cursor stays the same.
    pub fn set_cursor(&mut self, cursor: Cursor) {
        if self.cursor.replace(cursor) == Some(cursor) {
            return;
        }
        miniquad::window::show_mouse(cursor != Cursor::Hidden);
        miniquad::window::set_mouse_cursor(match cursor {
            Cursor::Arrow | Cursor::Hidden => CursorIcon::Default,
            Cursor::Hand => CursorIcon::Pointer,
            Cursor::Crosshair => CursorIcon::Crosshair,
        });
    }
}

struct Translator {
    events: Vec<InputEvent>,
    canvas: Vec2,
    units_per_pixel: Vec2,
    pointer: Option<Vec2>,
    focused: bool,
    /// Two keys can share a name, as the shifts do, and it stays down until both are up.
    held: Vec<(KeyCode, Key)>,
}

impl Translator {
    fn new() -> Self {
        let (events, held) = Default::default();
        Self { events, canvas: CANVAS, units_per_pixel: Vec2::ONE, pointer: None, focused: true, held }
    }

    fn resize(&mut self, window: Vec2) {
        let canvas = canvas_size(window);
        self.units_per_pixel = canvas / window;
        if std::mem::replace(&mut self.canvas, canvas) != canvas {
            self.events.push(InputEvent::Canvas(canvas));
        }
    }

    fn focus(&mut self, focused: bool) {
        if std::mem::replace(&mut self.focused, focused) != focused {
            self.events.push(InputEvent::Focus(focused));
        }
    }

    fn click(&mut self, button: MouseButton, x: f32, y: f32, event: fn(Key) -> InputEvent) {
        self.mouse_motion_event(x, y);
        let name = match button {
            MouseButton::Left => "mouse_left",
            MouseButton::Right => "mouse_right",
            MouseButton::Middle => "mouse_middle",
            MouseButton::Unknown => return,
        };
        self.events.extend(Key::named(name).map(event));
    }

    fn is_held(&self, key: Key) -> bool {
        self.held.iter().any(|&(_, held)| held == key)
    }
}

impl EventHandler for Translator {
    // The trait requires these two, but a subscriber is only sent input.
    fn update(&mut self) {}
    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let pointer = Vec2::new(x, y) * self.units_per_pixel;
        if self.pointer.replace(pointer) != Some(pointer) {
            self.events.push(InputEvent::Pointer(pointer));
        }
    }

    fn mouse_wheel_event(&mut self, _sideways: f32, units: f32) {
        if units != 0.0 {
            self.events.push(InputEvent::Wheel(units / WHEEL_UNITS_PER_NOTCH));
        }
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.click(button, x, y, InputEvent::Down);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.click(button, x, y, InputEvent::Up);
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _repeat: bool) {
        // Windows reports AltGr as Ctrl with Alt, and macOS sends its function keys as private characters.
        let shortcut = (modifiers.ctrl && !modifiers.alt) || modifiers.logo;
        if !shortcut && !character.is_control() && !('\u{f700}'..='\u{f8ff}').contains(&character) {
            self.events.push(InputEvent::Text(character));
        }
    }

    // miniquad's own flag would call it a repeat when a key that was released in another window is pressed again.
    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, _repeat: bool) {
        let Some(key) = key_of(code) else { return };
        if self.held.contains(&(code, key)) {
            return self.events.push(InputEvent::Repeat(key));
        }
        if !self.is_held(key) {
            self.events.push(InputEvent::Down(key));
        }
        self.held.push((code, key));
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        let Some(place) = self.held.iter().position(|&(held, _)| held == code) else { return };
        let (_, key) = self.held.remove(place);
        if !self.is_held(key) {
            self.events.push(InputEvent::Up(key));
        }
    }

    // Despite their names, these two report the keyboard's focus.
    fn window_minimized_event(&mut self) {
        self.held.clear();
        self.focus(false);
    }

    fn window_restored_event(&mut self) {
        self.focus(true);
    }
}

fn key_of(code: KeyCode) -> Option<Key> {
    let spelled = format!("{code:?}");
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
        _ => spelled.trim_start_matches("Key").trim_start_matches("Kp"),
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
        let (canvas, pointer) = (Vec2::new(1280.0, 960.0), Vec2::new(20.0, 960.0));
        assert_eq!(translator.events, [Canvas(canvas), Pointer(pointer), Down(key("mouse_left"))]);
    }
}
