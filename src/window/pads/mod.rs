//! Gamepads: which player has which, and their dead zones. A backend reports the whole state of a pad as it changes.

#[cfg_attr(target_os = "linux", path = "evdev.rs")]
#[cfg_attr(not(target_os = "linux"), path = "gilrs.rs")]
mod backend;

use crate::input::{FULL, InputEvent, Key, PAD_KEYS, PLAYERS, Rumble, Strength};
use glam::Vec2;

/// Shares of the whole travel. A worn stick rests well off its centre, and does not reach the rim everywhere.
const STICK_DEAD_ZONE: f32 = 0.2;
const STICK_RIM: f32 = 0.95;
const TRIGGER_DEAD_ZONE: f32 = 0.05;

/// In the order of `Key::on_pad`, where the sticks' directions follow.
#[derive(Clone, Copy)]
enum Button {
    South,
    East,
    West,
    North,
    Left,
    Right,
    Up,
    Down,
    LeftShoulder,
    RightShoulder,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    LeftStick,
    RightStick,
}

#[derive(Clone, Copy, Default)]
struct PadState {
    /// By `Button`, from 0 to 1.
    buttons: [f32; 16],
    /// The left one and the right one, from -1 to 1, with y up.
    sticks: [Vec2; 2],
}

impl PadState {
    fn strengths(&self) -> impl Iterator<Item = Strength> {
        let buttons = self.buttons.map(|amount| (amount - TRIGGER_DEAD_ZONE) / (1.0 - TRIGGER_DEAD_ZONE));
        let directions = self.sticks.map(|stick| {
            // The dead zone is round, so that it bends no direction.
            let reach = (stick.length() - STICK_DEAD_ZONE) / (STICK_RIM - STICK_DEAD_ZONE);
            let live = stick.normalize_or_zero() * reach.clamp(0.0, 1.0);
            [-live.x, live.x, live.y, -live.y]
        });
        let amounts = buttons.into_iter().chain(directions.into_iter().flatten());
        amounts.map(|amount| (amount.clamp(0.0, 1.0) * f32::from(FULL)).round() as Strength)
    }
}

struct Report {
    pad: usize,
    /// None once it is unplugged.
    state: Option<PadState>,
}

/// What both motors of a pad are to do.
#[derive(Clone, Copy)]
struct Shake {
    magnitude: u16,
    milliseconds: u16,
}

#[derive(Default)]
struct Seat {
    pad: Option<usize>,
    state: PadState,
    /// What the game has been told.
    sent: [Strength; PAD_KEYS],
}

#[derive(Default)]
struct Seats([Seat; PLAYERS]);

impl Seats {
    /// A pad beyond the fourth waits for a seat, and takes it with its next report.
    fn take_in(&mut self, report: Report, events: &mut Vec<InputEvent>) {
        let seat_of = |pad| self.0.iter().position(|seat| seat.pad == pad);
        let Some(index) = seat_of(Some(report.pad)).or_else(|| seat_of(None)) else { return };
        let seat = &mut self.0[index];
        let is_in = report.state.is_some();
        if seat.pad.is_some() != is_in {
            events.push(InputEvent::Plugged { player: index as u8, is_in });
        }
        seat.pad = is_in.then_some(report.pad);
        seat.state = report.state.unwrap_or_default();
    }

    /// Pads go on reporting to a window that has no focus, where they count as let go.
    fn send_changes(&mut self, is_focused: bool, events: &mut Vec<InputEvent>) {
        for (seat, player) in self.0.iter_mut().zip(0..) {
            let state = if is_focused { seat.state } else { PadState::default() };
            for ((key, strength), sent) in Key::on_pad().zip(state.strengths()).zip(&mut seat.sent) {
                if *sent != strength {
                    *sent = strength;
                    events.push(InputEvent::Pad { player, key, strength });
                }
            }
        }
    }

    /// Each pad that one of `rumbles` is for, with the last of those.
    fn addressed(&self, rumbles: &[Rumble]) -> impl Iterator<Item = (usize, Rumble)> {
        self.0.iter().zip(1..).filter_map(|(seat, player)| {
            let last = rumbles.iter().rfind(|rumble| rumble.player.is_none_or(|meant| meant == player))?;
            Some((seat.pad?, *last))
        })
    }

    fn translate(&mut self, reports: Vec<Report>, is_focused: bool) -> Vec<InputEvent> {
        let mut events = Vec::new();
        self.send_changes(is_focused, &mut events);
        for report in reports {
            self.take_in(report, &mut events);
            self.send_changes(is_focused, &mut events);
        }
        events
    }
}

pub struct Pads {
    backend: backend::Backend,
    seats: Seats,
}

impl Pads {
    pub fn open() -> Self {
        Self { backend: backend::Backend::open(), seats: Seats::default() }
    }

    pub fn poll(&mut self, is_focused: bool) -> Vec<InputEvent> {
        self.seats.translate(self.backend.poll(), is_focused)
    }

    pub fn rumble(&mut self, rumbles: &[Rumble]) {
        for (pad, rumble) in self.seats.addressed(rumbles) {
            let magnitude = (rumble.strength * f32::from(u16::MAX)) as u16;
            let milliseconds = (rumble.seconds * 1000.0) as u16;
            // To a driver, a length of 0 means for ever.
            let shake = (magnitude > 0 && milliseconds > 0).then_some(Shake { magnitude, milliseconds });
            self.backend.set_shake(pad, shake);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Input, KeySet, take_frame};

    fn keys(name: &str) -> KeySet {
        KeySet::of([Key::named(name).unwrap()])
    }

    fn holding(pad: usize, button: Button) -> Report {
        let mut state = PadState::default();
        state.buttons[button as usize] = 1.0;
        Report { pad, state: Some(state) }
    }

    fn tilting(x: f32, y: f32) -> Report {
        Report { pad: 0, state: Some(PadState { sticks: [Vec2::new(x, y), Vec2::ZERO], ..PadState::default() }) }
    }

    #[test]
    fn a_stick_is_still_near_its_centre_and_keeps_its_direction_beyond() {
        let mut seats = Seats::default();
        let mut input = Input::default();
        let mut strengths = |x, y| {
            input.advance(&seats.translate(vec![tilting(x, y)], true));
            ["pad_left_stick_left", "pad_left_stick_up"].map(|name| input.players[0].strength(keys(name)))
        };
        assert_eq!(strengths(-0.13, 0.13), [0, 0]);
        assert_eq!(strengths(-0.3, 0.4), [61, 82]);
        assert_eq!(strengths(0.0, 0.96), [0, 255]);
    }

    #[test]
    fn a_pad_that_goes_lets_go_and_the_next_one_takes_its_place() {
        let mut seats = Seats::default();
        let mut input = Input::default();
        input.advance(&seats.translate((10..15).map(|pad| holding(pad, Button::South)).collect(), true));
        assert!(input.players.iter().all(|player| player.has_pad && player.down == keys("pad_south")));
        input.advance(&seats.translate(vec![Report { pad: 11, state: None }], true));
        assert!(!input.players[1].has_pad && input.players[1].released == keys("pad_south"));
        input.advance(&seats.translate(vec![holding(14, Button::RightStick)], true));
        assert!(input.players[1].has_pad && input.players[1].pressed == keys("pad_right_stick"));
        input.advance(&seats.translate(Vec::new(), false));
        assert!(input.players.iter().all(|player| player.down == KeySet::default()));
    }

    #[test]
    fn a_pad_gets_the_last_rumble_that_is_for_its_player() {
        let mut seats = Seats::default();
        seats.translate(vec![holding(10, Button::South), holding(11, Button::South)], true);
        let for_all = Rumble { strength: 1.0, seconds: 1.0, player: None };
        let for_second = Rumble { strength: 0.5, player: Some(2), ..for_all };
        let for_nobody = Rumble { player: Some(3), ..for_all };
        let addressed: Vec<_> = seats.addressed(&[for_all, for_second, for_nobody]).collect();
        assert_eq!(addressed, [(10, for_all), (11, for_second)]);
    }

    #[test]
    fn a_tap_within_one_frame_is_not_lost() {
        let reports = vec![holding(0, Button::Start), tilting(0.5, 0.0), tilting(0.6, 0.0)];
        let mut queue = Seats::default().translate(reports, true).into();
        let mut input = Input::default();
        input.advance(&take_frame(&mut queue));
        assert_eq!(input.players[0].down, keys("pad_start"));
        input.advance(&take_frame(&mut queue));
        assert_eq!(input.players[0].down, keys("pad_left_stick_right"));
    }
}
