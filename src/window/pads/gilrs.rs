//! Pads on Windows and macOS.

use super::{Button, PadState, Report};
use gilrs::{Axis, Gamepad, Gilrs};
use glam::Vec2;

const BUTTONS: [(Button, gilrs::Button); 16] = [
    (Button::South, gilrs::Button::South),
    (Button::East, gilrs::Button::East),
    (Button::West, gilrs::Button::West),
    (Button::North, gilrs::Button::North),
    (Button::Left, gilrs::Button::DPadLeft),
    (Button::Right, gilrs::Button::DPadRight),
    (Button::Up, gilrs::Button::DPadUp),
    (Button::Down, gilrs::Button::DPadDown),
    (Button::LeftShoulder, gilrs::Button::LeftTrigger),
    (Button::RightShoulder, gilrs::Button::RightTrigger),
    (Button::LeftTrigger, gilrs::Button::LeftTrigger2),
    (Button::RightTrigger, gilrs::Button::RightTrigger2),
    (Button::Select, gilrs::Button::Select),
    (Button::Start, gilrs::Button::Start),
    (Button::LeftStick, gilrs::Button::LeftThumb),
    (Button::RightStick, gilrs::Button::RightThumb),
];

pub(super) struct Backend {
    /// None on a system that offers no pads.
    gilrs: Option<Gilrs>,
    /// Of the pads that were there from the start.
    waiting: Vec<Report>,
}

fn report(pad: Gamepad) -> Report {
    let stick = |x, y| Vec2::new(pad.value(x), pad.value(y));
    let sticks = [stick(Axis::LeftStickX, Axis::LeftStickY), stick(Axis::RightStickX, Axis::RightStickY)];
    let mut state = PadState { sticks, ..PadState::default() };
    for (button, theirs) in BUTTONS {
        state.buttons[button as usize] = pad.button_data(theirs).map_or(0.0, |data| data.value());
    }
    Report { pad: pad.id().into(), state: pad.is_connected().then_some(state) }
}

impl Backend {
    pub(super) fn open() -> Self {
        let gilrs = Gilrs::new().ok();
        let waiting = gilrs.iter().flat_map(Gilrs::gamepads).map(|(_, pad)| report(pad)).collect();
        Self { gilrs, waiting }
    }

    pub(super) fn poll(&mut self) -> Vec<Report> {
        let mut reports = std::mem::take(&mut self.waiting);
        if let Some(gilrs) = &mut self.gilrs {
            while let Some(event) = gilrs.next_event() {
                reports.push(report(gilrs.gamepad(event.id)));
            }
        }
        reports
    }
}
