//! Input frames: what devices, a script or a recording tell one tick.

pub mod scripted;

use crate::suggest::unknown;
use crate::view::CANVAS;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// Recordings store a key as its place in this list, so new names go at the end.
const KEY_NAMES: &str = "mouse_left mouse_right mouse_middle a b c d e f g h i j k l m n o p q r s t u v w x y z \
    0 1 2 3 4 5 6 7 8 9 left right up down space enter escape tab backspace delete insert home end page_up page_down \
    shift ctrl alt super minus equal comma period slash backslash semicolon apostrophe grave left_bracket \
    right_bracket f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12";

/// The window keeps these from every game.
pub const RESERVED_KEYS: [&str; 6] = ["f1", "f5", "f6", "f7", "f8", "f11"];

/// A key or a mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Key(u8);

impl Key {
    pub fn names() -> impl Iterator<Item = &'static str> + Clone {
        KEY_NAMES.split_ascii_whitespace()
    }

    pub fn named(name: &str) -> Result<Self, String> {
        let place = Self::names().position(|known| known.eq_ignore_ascii_case(name));
        place.map(|place| Self(place as u8)).ok_or_else(|| unknown("key", name, Self::names()))
    }

    pub fn name(self) -> &'static str {
        Self::names().nth(self.0.into()).unwrap_or("unknown")
    }

    pub fn is_mouse_button(self) -> bool {
        self.0 < 3
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KeySet(u128);

impl KeySet {
    pub fn of(keys: impl IntoIterator<Item = Key>) -> Self {
        let mut set = Self::default();
        for key in keys {
            set.insert(key);
        }
        set
    }

    fn bit(key: Key) -> u128 {
        1 << (key.0 & 127)
    }

    fn insert(&mut self, key: Key) {
        self.0 |= Self::bit(key);
    }

    fn remove(&mut self, key: Key) {
        self.0 &= !Self::bit(key);
    }

    fn contains(self, key: Key) -> bool {
        self.0 & Self::bit(key) != 0
    }

    fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn keys(self) -> impl Iterator<Item = Key> {
        (0..128).map(Key).filter(move |&key| self.contains(key))
    }
}

/// Recordings store the variant's place, so new ones go at the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum InputEvent {
    Down(Key),
    /// The system's auto-repeat of a held key.
    Repeat(Key),
    Up(Key),
    Text(char),
    /// In canvas units.
    Pointer(Vec2),
    /// In notches; positive is away from the player.
    Wheel(f32),
    /// Losing focus releases every key.
    Focus(bool),
    Canvas(Vec2),
}

/// Takes one tick's events. What would hide an earlier event, such as a second tap of a key or the move that
/// follows a click, waits for the next tick.
pub fn take_frame(queue: &mut VecDeque<InputEvent>) -> Vec<InputEvent> {
    let mut frame: Vec<InputEvent> = Vec::new();
    let mut changed = KeySet::default();
    while let Some(event) = queue.front() {
        match *event {
            InputEvent::Down(key) | InputEvent::Up(key) => {
                let has_press = frame.iter().any(|earlier| matches!(earlier, InputEvent::Down(_)));
                let releases_after_press = has_press && matches!(event, InputEvent::Up(_));
                if releases_after_press || changed.contains(key) {
                    break;
                }
                changed.insert(key);
            }
            InputEvent::Pointer(_) if changed.keys().any(Key::is_mouse_button) => break,
            InputEvent::Pointer(_) => frame.retain(|earlier| !matches!(earlier, InputEvent::Pointer(_))),
            _ => {}
        }
        frame.extend(queue.pop_front());
    }
    frame
}

/// The state of the devices during one tick.
#[derive(Clone, Debug)]
pub struct Input {
    pub down: KeySet,
    pub pressed: KeySet,
    /// Pressed, or repeated by the system.
    pub repeated: KeySet,
    pub released: KeySet,
    pub text: String,
    pub pointer: Vec2,
    pub wheel: f32,
    pub focused: bool,
    pub canvas: Vec2,
}

impl Default for Input {
    fn default() -> Self {
        let none = KeySet::default();
        Self {
            down: none,
            pressed: none,
            repeated: none,
            released: none,
            text: String::new(),
            pointer: Vec2::NEG_ONE,
            wheel: 0.0,
            focused: true,
            canvas: CANVAS,
        }
    }
}

impl Input {
    pub fn advance(&mut self, frame: &[InputEvent]) {
        self.pressed = KeySet::default();
        self.repeated = KeySet::default();
        self.released = KeySet::default();
        self.wheel = 0.0;
        self.text.clear();
        for event in frame {
            match *event {
                InputEvent::Down(key) => self.press(key),
                InputEvent::Repeat(key) => self.repeated.insert(key),
                InputEvent::Up(key) => self.release(key),
                InputEvent::Text(letter) => self.text.push(letter),
                InputEvent::Pointer(position) => self.pointer = position,
                InputEvent::Wheel(notches) => self.wheel += notches,
                InputEvent::Canvas(size) => self.canvas = size.max(CANVAS),
                InputEvent::Focus(focused) => {
                    self.focused = focused;
                    if !focused {
                        for key in self.down.keys() {
                            self.release(key);
                        }
                    }
                }
            }
        }
    }

    /// The events that bring `self` to where `other` is, for a player who takes over from a recording.
    pub fn catch_up(&self, other: &Self) -> Vec<InputEvent> {
        let mut events = Vec::new();
        events.extend(self.down.without(other.down).keys().map(InputEvent::Up));
        events.extend(other.down.without(self.down).keys().map(InputEvent::Down));
        if self.focused != other.focused {
            events.push(InputEvent::Focus(other.focused));
        }
        if self.pointer != other.pointer {
            events.push(InputEvent::Pointer(other.pointer));
        }
        if self.canvas != other.canvas {
            events.push(InputEvent::Canvas(other.canvas));
        }
        events
    }

    fn press(&mut self, key: Key) {
        if !self.down.contains(key) {
            self.down.insert(key);
            self.pressed.insert(key);
            self.repeated.insert(key);
        }
    }

    fn release(&mut self, key: Key) {
        if self.down.contains(key) {
            self.down.remove(key);
            self.released.insert(key);
        }
    }
}
