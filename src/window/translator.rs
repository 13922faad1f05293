//! Turns miniquad's events into the simulation's.

use super::display::canvas_size;
use crate::input::{InputEvent, Key, KeyLabel};
use crate::view::CANVAS;
use glam::Vec2;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};
use std::collections::VecDeque;

pub const WHEEL_UNITS_PER_NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    10.0
} else {
    1.0
};

pub const BUTTONS: [(MouseButton, &str); 3] =
    [(MouseButton::Left, "mouse_left"), (MouseButton::Right, "mouse_right"), (MouseButton::Middle, "mouse_middle")];

/// What the system knows of one of miniquad's key events, where miniquad does not pass that on.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub struct Keystroke {
    pub is_down: bool,
    /// By its position, if it is one of those that layouts rearrange.
    pub key: Option<Key>,
    pub dead_key: Option<DeadKey>,
}

/// An accent that waits for its letter.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub struct DeadKey {
    pub combining: char,
    pub alone: char,
}

pub struct Translator {
    /// A `Paste` among them has no text yet.
    pub events: Vec<InputEvent>,
    canvas: Vec2,
    pub units_per_pixel: Vec2,
    pub pointer: Option<Vec2>,
    pub focused: bool,
    /// On macOS miniquad also reports a loss of focus when the window moves, and never its return.
    pub is_known_to_have_focus: bool,
    /// Two keys can share a name, as the shifts do, and it stays down until both are up.
    held: Vec<HeldKey>,
    /// Those that miniquad has yet to report.
    pub keystrokes: VecDeque<Keystroke>,
    dead_key: Option<DeadKey>,
    /// The key that has the letter V, where the layout puts that elsewhere than the US one.
    moved_v: Option<Key>,
    /// While the pointer is locked, macroquad adds the mouse's motion to a position that has no bounds.
    pub locked_at: Option<Vec2>,
}

#[derive(Clone, Copy, PartialEq)]
struct HeldKey {
    /// None for a key that is known by its position.
    code: Option<KeyCode>,
    key: Key,
}

impl Translator {
    pub fn new() -> Self {
        Self {
            events: Vec::new(),
            canvas: CANVAS,
            units_per_pixel: Vec2::ONE,
            pointer: None,
            focused: true,
            is_known_to_have_focus: false,
            moved_v: None,
            held: Vec::new(),
            keystrokes: VecDeque::new(),
            dead_key: None,
            locked_at: None,
        }
    }

    pub fn resize(&mut self, window: Vec2) {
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

    pub fn set_labels(&mut self, labels: Vec<KeyLabel>) {
        self.moved_v = labels.iter().find(|label| label.letter == 'v').map(|label| label.key);
        self.events.push(InputEvent::Labels(labels));
    }

    fn button_event(&mut self, button: MouseButton, x: f32, y: f32, event: fn(Key) -> InputEvent) {
        if self.locked_at.is_none() {
            self.mouse_motion_event(x, y);
        }
        self.events.extend(key_of_button(button).map(event));
    }

    /// Drops a button's last event if that is a release. macroquad makes one up when a drag comes back into the window.
    pub fn take_back_release(&mut self, button: MouseButton) {
        let Some(key) = key_of_button(button) else { return };
        let is_its = |event: &InputEvent| *event == InputEvent::Up(key) || *event == InputEvent::Down(key);
        if let Some(last) = self.events.iter().rposition(is_its)
            && self.events[last] == InputEvent::Up(key)
        {
            self.events.remove(last);
        }
    }

    /// Which key one of miniquad's events is about.
    fn identify(&mut self, code: KeyCode, is_down: bool) -> Option<HeldKey> {
        // The first events may be from before keystrokes were listened for.
        let keystroke = self.keystrokes.pop_front_if(|keystroke| keystroke.is_down == is_down);
        if is_down && let Some(dead_key) = keystroke.and_then(|keystroke| keystroke.dead_key) {
            self.dead_key = Some(dead_key);
        }
        match keystroke.and_then(|keystroke| keystroke.key) {
            Some(key) => Some(HeldKey { code: None, key }),
            None => Some(HeldKey { code: Some(code), key: key_of(code)? }),
        }
    }

    fn type_letter(&mut self, letter: char) {
        let Some(DeadKey { combining, alone }) = self.dead_key.take() else {
            self.events.push(InputEvent::Text(letter));
            return;
        };
        match unicode_normalization::char::compose(letter, combining) {
            Some(composed) => self.events.push(InputEvent::Text(composed)),
            None if letter == ' ' => self.events.push(InputEvent::Text(alone)),
            None => self.events.extend([alone, letter].map(InputEvent::Text)),
        }
    }

    fn is_paste(&self, key: Key, modifiers: KeyMods) -> bool {
        let has_v = self.moved_v.map_or(key.name() == "v", |moved| moved == key);
        let is_command = if cfg!(target_os = "macos") { modifiers.logo } else { modifiers.ctrl && !modifiers.alt };
        (has_v && is_command) || (key.name() == "insert" && modifiers.shift)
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
        let pixels = Vec2::new(x, y);
        if let Some(before) = &mut self.locked_at {
            self.events.push(InputEvent::Motion(pixels - *before));
            *before = pixels;
            return;
        }
        let pointer = pixels * self.units_per_pixel;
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
        self.take_back_release(button);
        self.button_event(button, x, y, InputEvent::Up);
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _repeat: bool) {
        // Windows reports AltGr as Ctrl with Alt, and macOS sends its function keys as private characters.
        let shortcut = (modifiers.ctrl && !modifiers.alt) || modifiers.logo;
        if !shortcut && !character.is_control() && !('\u{f700}'..='\u{f8ff}').contains(&character) {
            self.type_letter(character);
        } else {
            self.dead_key = None;
        }
    }

    // miniquad's `repeat` is not used: it is also true for a new press of a key that came up in another window.
    fn key_down_event(&mut self, code: KeyCode, modifiers: KeyMods, _repeat: bool) {
        let Some(pressed) = self.identify(code, true) else { return };
        let key = pressed.key;
        if self.held.contains(&pressed) {
            self.events.push(InputEvent::Repeat(key));
            return;
        }
        if !self.is_held(key) {
            self.events.push(InputEvent::Down(key));
        }
        if self.is_paste(key, modifiers) {
            self.events.push(InputEvent::Paste(String::new()));
        }
        self.held.push(pressed);
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        let released = self.identify(code, false);
        let Some(index) = self.held.iter().position(|held| Some(*held) == released) else { return };
        let key = self.held.remove(index).key;
        // Of two shifts that are held, Windows reports only the release of the last.
        if cfg!(windows) && key.name() == "shift" {
            self.held.retain(|held| held.key != key);
        }
        if !self.is_held(key) {
            self.events.push(InputEvent::Up(key));
        }
    }

    // Despite their names, these two report the keyboard's focus.
    fn window_minimized_event(&mut self) {
        if !self.is_known_to_have_focus {
            self.held.clear();
            self.set_focus(false);
        }
    }

    fn window_restored_event(&mut self) {
        self.set_focus(true);
    }
}

pub fn key_of_button(button: MouseButton) -> Option<Key> {
    let (_, name) = BUTTONS.iter().find(|(known, _)| *known == button)?;
    Key::named(name).ok()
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
    fn a_window_that_only_moves_keeps_its_focus_and_its_keys() {
        let mut translator = Translator::new();
        translator.is_known_to_have_focus = true;
        translator.key_down_event(KeyCode::A, KeyMods::default(), false);
        translator.window_minimized_event();
        translator.key_up_event(KeyCode::A, KeyMods::default());
        assert_eq!(translator.events, [Down(key("a")), Up(key("a"))]);
    }

    #[test]
    fn pasting_goes_by_the_letter_where_the_layout_has_it_and_else_by_position() {
        let command = KeyMods { ctrl: true, logo: true, ..KeyMods::default() };
        let pastes = |letter, code| {
            let mut translator = Translator::new();
            translator.set_labels(vec![KeyLabel { key: key("period"), letter }]);
            translator.key_down_event(code, command, false);
            translator.events.contains(&InputEvent::Paste(String::new()))
        };
        assert!(pastes('v', KeyCode::Period) && !pastes('v', KeyCode::V));
        assert!(pastes('ю', KeyCode::V) && !pastes('ю', KeyCode::Period));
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
