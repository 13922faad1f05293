//! What one player holds and presses.

use super::{InputEvent, Key, KeySet, PAD_KEYS};

/// The first one also has the keyboard and the mouse.
pub const PLAYERS: usize = 4;

/// How far a pad's control is pushed, from 0 to `FULL`.
pub type Strength = u8;
pub const FULL: Strength = 255;
/// The two differ, so that a stick which trembles between them does not press again and again.
pub(super) const PRESS_FROM: Strength = 128;
pub(super) const RELEASE_BELOW: Strength = 96;

/// The system repeats keys, but not a pad's controls.
const TICKS_TO_FIRST_REPEAT: u32 = 24;
const TICKS_BETWEEN_REPEATS: u32 = 6;

#[derive(Clone, Debug, Default)]
pub struct Player {
    pub down: KeySet,
    pub pressed: KeySet,
    /// Pressed, or repeated while held.
    pub repeated: KeySet,
    pub released: KeySet,
    pub has_pad: bool,
    /// By `Key::pad_index`.
    strengths: [Strength; PAD_KEYS],
    /// The pad's control that went down last, which is the one that repeats.
    repeating: Option<Key>,
    ticks_to_repeat: u32,
}

impl Player {
    pub(super) fn begin_tick(&mut self) {
        self.pressed = KeySet::default();
        self.repeated = KeySet::default();
        self.released = KeySet::default();
        let Some(key) = self.repeating.filter(|&key| self.down.contains(key)) else { return };
        self.ticks_to_repeat -= 1;
        if self.ticks_to_repeat == 0 {
            self.ticks_to_repeat = TICKS_BETWEEN_REPEATS;
            self.repeated.insert(key);
        }
    }

    pub(super) fn push(&mut self, key: Key, strength: Strength) {
        if let Some(index) = key.pad_index() {
            self.strengths[index] = strength;
        }
        if strength >= PRESS_FROM && !self.down.contains(key) {
            self.down.insert(key);
            self.pressed.insert(key);
            self.repeated.insert(key);
            if key.is_on_pad() {
                self.repeating = Some(key);
                self.ticks_to_repeat = TICKS_TO_FIRST_REPEAT;
            }
        } else if strength < RELEASE_BELOW && self.down.contains(key) {
            self.down.remove(key);
            self.released.insert(key);
        }
    }

    pub(super) fn release_all(&mut self) {
        self.strengths = Default::default();
        for key in self.down.keys() {
            self.push(key, 0);
        }
    }

    /// Of the one among `keys` that is pushed farthest.
    pub fn strength(&self, keys: KeySet) -> Strength {
        if self.down.without(KeySet::PAD).intersects(keys) {
            return FULL;
        }
        let on_pad = Key::on_pad().zip(self.strengths).filter(|(key, _)| keys.contains(*key));
        on_pad.map(|(_, strength)| strength).max().unwrap_or_default()
    }

    /// Adds the events that bring `self` to where `other` is.
    pub(super) fn catch_up(&self, other: &Self, player: u8, events: &mut Vec<InputEvent>) {
        events.extend(self.down.without(other.down).without(KeySet::PAD).keys().map(InputEvent::Up));
        events.extend(other.down.without(self.down).without(KeySet::PAD).keys().map(InputEvent::Down));
        if self.has_pad != other.has_pad {
            events.push(InputEvent::Plugged { player, is_in: other.has_pad });
        }
        for (index, key) in Key::on_pad().enumerate() {
            let strength = other.strengths[index];
            if self.strengths[index] != strength {
                events.push(InputEvent::Pad { player, key, strength });
            }
        }
    }
}
