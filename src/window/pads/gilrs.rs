//! Pads on Windows and macOS.

use super::{Button, PadState, Report, Shake};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, Gamepad, Gilrs};
use glam::Vec2;
use std::collections::BTreeMap;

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
    /// By pad. An effect stops when it is dropped.
    effects: BTreeMap<usize, Effect>,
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

/// None for a pad that has no motors.
fn start_effect(gilrs: &mut Gilrs, pad: usize, shake: Shake) -> Option<Effect> {
    let (id, _) = gilrs.gamepads().find(|(id, _)| usize::from(*id) == pad)?;
    let length = Ticks::from_ms(shake.milliseconds.into());
    let motor = |kind| BaseEffect {
        kind,
        scheduling: Replay { play_for: length, ..Replay::default() },
        ..BaseEffect::default()
    };
    let effect = EffectBuilder::new()
        .add_effect(motor(BaseEffectType::Strong { magnitude: shake.magnitude }))
        .add_effect(motor(BaseEffectType::Weak { magnitude: shake.magnitude }))
        .repeat(Repeat::For(length))
        .gamepads(&[id])
        .finish(gilrs)
        .ok()?;
    effect.play().ok()?;
    Some(effect)
}

impl Backend {
    pub(super) fn open() -> Self {
        let gilrs = Gilrs::new().ok();
        let waiting = gilrs.iter().flat_map(Gilrs::gamepads).map(|(_, pad)| report(pad)).collect();
        Self { gilrs, waiting, effects: BTreeMap::new() }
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

    pub(super) fn set_shake(&mut self, pad: usize, shake: Option<Shake>) {
        self.effects.remove(&pad);
        if let (Some(gilrs), Some(shake)) = (&mut self.gilrs, shake)
            && let Some(effect) = start_effect(gilrs, pad, shake)
        {
            self.effects.insert(pad, effect);
        }
    }
}
