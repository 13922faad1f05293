//! Input frames: what devices, a script or a recording tell one tick.

mod player;
pub mod scripted;

pub use player::{FULL, PLAYERS, Player, Strength};

use crate::suggest::unknown;
use crate::view::CANVAS;
use glam::Vec2;
use player::{PRESS_FROM, RELEASE_BELOW};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::sync::Arc;

/// Recordings store a key as its place in this list, so new names go at the end.
const KEY_NAMES: &str = "mouse_left mouse_right mouse_middle a b c d e f g h i j k l m n o p q r s t u v w x y z \
    0 1 2 3 4 5 6 7 8 9 left right up down space enter escape tab backspace delete insert home end page_up page_down \
    shift ctrl alt super minus equal comma period slash backslash semicolon apostrophe grave left_bracket \
    right_bracket f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 \
    pad_south pad_east pad_west pad_north pad_left pad_right pad_up pad_down pad_left_shoulder pad_right_shoulder \
    pad_left_trigger pad_right_trigger pad_select pad_start pad_left_stick pad_right_stick \
    pad_left_stick_left pad_left_stick_right pad_left_stick_up pad_left_stick_down \
    pad_right_stick_left pad_right_stick_right pad_right_stick_up pad_right_stick_down";
const FIRST_PAD_KEY: u8 = 81;
pub const PAD_KEYS: usize = 24;

/// Where the pointer is until a device or a script says otherwise.
pub const FIRST_POINTER: Vec2 = Vec2::new(CANVAS.x / 2.0, CANVAS.y / 2.0);
/// In bytes: the most that is copied or pasted at once.
pub const MAX_CLIPBOARD: usize = 256 << 10;

/// The window keeps these from every game.
pub const RESERVED_KEYS: [&str; 6] = ["f1", "f5", "f6", "f7", "f8", "f11"];

/// A key, a mouse button or one of a pad's controls.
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

    pub fn on_pad() -> impl Iterator<Item = Self> {
        (FIRST_PAD_KEY..).take(PAD_KEYS).map(Self)
    }

    /// Its place in `on_pad`.
    pub fn pad_index(self) -> Option<usize> {
        self.0.checked_sub(FIRST_PAD_KEY).map(usize::from).filter(|&index| index < PAD_KEYS)
    }

    pub fn is_on_pad(self) -> bool {
        self.pad_index().is_some()
    }
}

/// What the player's layout has on a key, where that is not what the key's name says.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeyLabel {
    pub key: Key,
    pub letter: char,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KeySet(u128);

impl KeySet {
    const PAD: Self = Self(((1 << PAD_KEYS) - 1) << FIRST_PAD_KEY);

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

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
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
    /// Of the mouse while the pointer is locked, in its own units.
    Motion(Vec2),
    /// They replace all earlier ones.
    Labels(Vec<KeyLabel>),
    /// Players count from 0.
    Pad {
        player: u8,
        key: Key,
        strength: Strength,
    },
    /// A player's pad comes or goes.
    Plugged {
        player: u8,
        is_in: bool,
    },
    /// For a run that has missed the last press.
    UsesPad(bool),
    /// The player has pasted this.
    Paste(String),
}

/// How hard and how long a pad shakes. It replaces what the pad was doing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rumble {
    /// From 0 to 1.
    pub strength: f32,
    pub seconds: f32,
    /// From 1. With none it is for every pad.
    pub player: Option<usize>,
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
            InputEvent::Pad { player, key, strength } => {
                let earlier = frame.iter_mut().find_map(|earlier| match earlier {
                    InputEvent::Pad { player: its_player, key: its_key, strength }
                        if (*its_player, *its_key) == (player, key) =>
                    {
                        Some(strength)
                    }
                    _ => None,
                });
                if let Some(earlier) = earlier {
                    if strength.min(*earlier) < RELEASE_BELOW && strength.max(*earlier) >= PRESS_FROM {
                        break;
                    }
                    *earlier = strength;
                    queue.pop_front();
                    continue;
                }
            }
            InputEvent::Motion(more) => {
                if let Some(InputEvent::Motion(sum)) = frame.last_mut() {
                    *sum += more;
                    queue.pop_front();
                    continue;
                }
            }
            _ => {}
        }
        frame.extend(queue.pop_front());
    }
    frame
}

/// The state of the devices during one tick.
#[derive(Clone, Debug)]
pub struct Input {
    pub players: [Player; PLAYERS],
    /// Whether the last press was on a pad.
    pub uses_pad: bool,
    pub text: String,
    pub pointer: Vec2,
    pub motion: Vec2,
    pub labels: Arc<[KeyLabel]>,
    pub wheel: f32,
    pub focused: bool,
    pub canvas: Vec2,
    /// The canvas that would fill the window.
    pub window_canvas: Vec2,
    is_canvas_fixed: bool,
    /// Until the pointer's place is known, it keeps to the middle of a canvas that a game fixes.
    is_pointer_centred: bool,
}

impl Default for Input {
    fn default() -> Self {
        Self {
            players: Default::default(),
            uses_pad: false,
            text: String::new(),
            pointer: FIRST_POINTER,
            motion: Vec2::ZERO,
            labels: Arc::default(),
            wheel: 0.0,
            focused: true,
            canvas: CANVAS,
            window_canvas: CANVAS,
            is_canvas_fixed: false,
            is_pointer_centred: true,
        }
    }
}

impl Input {
    pub fn with_pointer(pointer: Vec2) -> Self {
        Self { pointer, is_pointer_centred: pointer == FIRST_POINTER, ..Self::default() }
    }

    pub fn advance(&mut self, frame: &[InputEvent]) {
        for player in &mut self.players {
            player.begin_tick();
        }
        self.wheel = 0.0;
        self.motion = Vec2::ZERO;
        self.text.clear();
        for event in frame {
            match *event {
                InputEvent::Down(key) => self.push(0, key, FULL),
                InputEvent::Repeat(key) => self.players[0].repeated.insert(key),
                InputEvent::Up(key) => self.push(0, key, 0),
                InputEvent::Pad { player, key, strength } => self.push(player, key, strength),
                InputEvent::Plugged { player, is_in } => {
                    if let Some(player) = self.players.get_mut(usize::from(player)) {
                        player.has_pad = is_in;
                    }
                    self.uses_pad &= self.players.iter().any(|player| player.has_pad);
                }
                InputEvent::Text(letter) => self.text.push(letter),
                InputEvent::Paste(ref text) => self.text.push_str(text),
                InputEvent::Pointer(position) => {
                    self.pointer = position;
                    self.is_pointer_centred = false;
                }
                InputEvent::Wheel(notches) => self.wheel += notches,
                InputEvent::UsesPad(uses_pad) => self.uses_pad = uses_pad,
                InputEvent::Motion(motion) => self.motion += motion,
                InputEvent::Labels(ref labels) => self.labels = labels[..].into(),
                InputEvent::Canvas(size) => {
                    self.window_canvas = size.max(CANVAS);
                    if !self.is_canvas_fixed {
                        self.canvas = self.window_canvas;
                    }
                }
                InputEvent::Focus(focused) => {
                    self.focused = focused;
                    if !focused {
                        self.release_all();
                    }
                }
            }
        }
    }

    /// With no size, the canvas follows the window.
    pub fn fix_canvas(&mut self, size: Option<Vec2>) {
        self.is_canvas_fixed = size.is_some();
        self.canvas = size.unwrap_or(self.window_canvas);
        if self.is_pointer_centred {
            self.pointer = size.unwrap_or(CANVAS) / 2.0;
        }
    }

    /// The events that bring `self` to where `other` is, for a player who takes over from a recording.
    pub fn catch_up(&self, other: &Self) -> Vec<InputEvent> {
        let mut events = Vec::new();
        for ((player, others), number) in self.players.iter().zip(&other.players).zip(0..) {
            player.catch_up(others, number, &mut events);
        }
        if self.uses_pad != other.uses_pad {
            events.push(InputEvent::UsesPad(other.uses_pad));
        }
        if self.focused != other.focused {
            events.push(InputEvent::Focus(other.focused));
        }
        if self.pointer != other.pointer {
            events.push(InputEvent::Pointer(other.pointer));
        }
        if self.window_canvas != other.window_canvas {
            events.push(InputEvent::Canvas(other.window_canvas));
        }
        if self.labels != other.labels {
            events.push(InputEvent::Labels(other.labels.to_vec()));
        }
        events
    }

    pub fn release_all(&mut self) {
        for player in &mut self.players {
            player.release_all();
        }
    }

    fn push(&mut self, player: u8, key: Key, strength: Strength) {
        let Some(player) = self.players.get_mut(usize::from(player)) else { return };
        if strength >= PRESS_FROM && !player.down.contains(key) {
            self.uses_pad = key.is_on_pad();
        }
        player.push(key, strength);
    }
}
