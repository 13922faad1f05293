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
        Self(keys.into_iter().fold(0, |bits, key| bits | 1 << (key.0 & 127)))
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn keys(self) -> impl Iterator<Item = Key> {
        (0..128).filter(move |bit| self.0 >> bit & 1 == 1).map(Key)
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
                let releases_after_press =
                    matches!(event, InputEvent::Up(_)) && frame.iter().any(|e| matches!(e, InputEvent::Down(_)));
                if releases_after_press || changed.meets(KeySet::of([key])) {
                    break;
                }
                changed.0 |= KeySet::of([key]).0;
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
        (self.pressed, self.repeated, self.released, self.wheel) = Default::default();
        self.text.clear();
        for event in frame {
            match *event {
                InputEvent::Down(key) => {
                    let bit = KeySet::of([key]).0 & !self.down.0;
                    self.pressed.0 |= bit;
                    self.repeated.0 |= bit;
                    self.down.0 |= bit;
                }
                InputEvent::Repeat(key) => self.repeated.0 |= KeySet::of([key]).0,
                InputEvent::Up(key) => self.release(KeySet::of([key])),
                InputEvent::Text(letter) => self.text.push(letter),
                InputEvent::Pointer(position) => self.pointer = position,
                InputEvent::Wheel(notches) => self.wheel += notches,
                InputEvent::Canvas(size) => self.canvas = size.max(CANVAS),
                InputEvent::Focus(focused) => {
                    self.focused = focused;
                    if !focused {
                        self.release(self.down);
                    }
                }
            }
        }
    }

    /// The events that bring `self` to where `other` is, for a player who takes over from a recording.
    pub fn catch_up(&self, other: &Self) -> Vec<InputEvent> {
        let ups = KeySet(self.down.0 & !other.down.0).keys().map(InputEvent::Up);
        let downs = KeySet(other.down.0 & !self.down.0).keys().map(InputEvent::Down);
        let rest = [
            (self.focused != other.focused).then_some(InputEvent::Focus(other.focused)),
            (self.pointer != other.pointer).then_some(InputEvent::Pointer(other.pointer)),
            (self.canvas != other.canvas).then_some(InputEvent::Canvas(other.canvas)),
        ];
        ups.chain(downs).chain(rest.into_iter().flatten()).collect()
    }

    fn release(&mut self, keys: KeySet) {
        self.released.0 |= keys.0 & self.down.0;
        self.down.0 &= !keys.0;
    }
}
