//! Pads on Linux, from `/dev/input`. gilrs would need libudev's headers to build.
//!
//! Opening a device can take longer than a frame, so one thread looks for new ones, and each pad has a thread that waits
//! for its events.

use super::{Button, PadState, Report, Shake};
use evdev::{
    AbsoluteAxisCode as Axis, Device, EventSummary, FFEffect, FFEffectCode, FFEffectData, FFEffectKind, FFReplay,
    FFTrigger, KeyCode,
};
use glam::Vec2;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::os::unix::fs::DirEntryExt;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

const SCAN_EVERY: Duration = Duration::from_secs(1);
const SONY: u16 = 0x054c;
const NINTENDO: u16 = 0x057e;

pub(super) struct Backend {
    reports: Receiver<Report>,
    new_motors: Receiver<Motors>,
    motors: BTreeMap<usize, Motors>,
}

struct Motors {
    pad: usize,
    /// It stays on the device, and is changed for each shake.
    effect: FFEffect,
}

fn effect_of(shake: Shake) -> FFEffectData {
    FFEffectData {
        direction: 0,
        trigger: FFTrigger::default(),
        replay: FFReplay { length: shake.milliseconds, delay: 0 },
        kind: FFEffectKind::Rumble { strong_magnitude: shake.magnitude, weak_magnitude: shake.magnitude },
    }
}

impl Backend {
    pub(super) fn open() -> Self {
        let (report_sender, reports) = channel();
        let (motor_sender, new_motors) = channel();
        std::thread::spawn(move || look_for_pads(&report_sender, &motor_sender));
        Self { reports, new_motors, motors: BTreeMap::new() }
    }

    pub(super) fn poll(&mut self) -> Vec<Report> {
        let reports: Vec<Report> = self.reports.try_iter().collect();
        self.motors.extend(self.new_motors.try_iter().map(|motors| (motors.pad, motors)));
        for unplugged in reports.iter().filter(|report| report.state.is_none()) {
            self.motors.remove(&unplugged.pad);
        }
        reports
    }

    pub(super) fn set_shake(&mut self, pad: usize, shake: Option<Shake>) {
        let Some(Motors { effect, .. }) = self.motors.get_mut(&pad) else { return };
        // It fails for a pad that has just gone.
        let _ = match shake {
            Some(shake) => effect.update(effect_of(shake)).and_then(|()| effect.play(1)),
            None => effect.stop(),
        };
    }
}

fn look_for_pads(sender: &Sender<Report>, motor_sender: &Sender<Motors>) {
    // By inode, since a device that is plugged in again may get the same name.
    let mut opened = BTreeSet::new();
    loop {
        for entry in std::fs::read_dir("/dev/input").into_iter().flatten().flatten() {
            if !entry.file_name().to_string_lossy().starts_with("event") || opened.contains(&entry.ino()) {
                continue;
            }
            // One that is refused is tried again, since it becomes the player's a moment after it appears.
            let Ok(mut device) = Device::open(entry.path()) else { continue };
            opened.insert(entry.ino());
            if device.supported_keys().is_some_and(|keys| keys.contains(KeyCode::BTN_SOUTH)) {
                let pad = opened.len();
                if device.supported_ff().is_some_and(|effects| effects.contains(FFEffectCode::FF_RUMBLE))
                    && let Ok(effect) = device.upload_ff_effect(effect_of(Shake { magnitude: 0, milliseconds: 1 }))
                {
                    motor_sender.send(Motors { pad, effect }).ok();
                }
                let sender = sender.clone();
                std::thread::spawn(move || {
                    follow(device, pad, &sender).ok();
                    sender.send(Report { pad, state: None }).ok();
                });
            }
        }
        std::thread::sleep(SCAN_EVERY);
    }
}

/// Reports until the device is gone.
fn follow(mut device: Device, pad: usize, sender: &Sender<Report>) -> io::Result<()> {
    let mut controls = Controls { vendor: device.input_id().vendor(), ..Controls::default() };
    for (axis, info) in device.get_absinfo()? {
        controls.axes.insert(axis.0, Travel { lowest: info.minimum(), highest: info.maximum(), value: info.value() });
    }
    let report =
        |controls: &Controls| sender.send(Report { pad, state: Some(controls.state()) }).map_err(io::Error::other);
    report(&controls)?;
    loop {
        let events = match device.fetch_events() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            events => events?,
        };
        for event in events {
            match event.destructure() {
                EventSummary::Synchronization(..) => report(&controls)?,
                event => controls.take_in(event),
            }
        }
    }
}

struct Travel {
    lowest: i32,
    highest: i32,
    value: i32,
}

/// One pad, by the kernel's codes.
#[derive(Default)]
struct Controls {
    vendor: u16,
    axes: BTreeMap<u16, Travel>,
    held: BTreeSet<u16>,
}

impl Controls {
    fn take_in(&mut self, event: EventSummary) {
        match event {
            EventSummary::Key(_, key, 0) => _ = self.held.remove(&key.0),
            EventSummary::Key(_, key, _) => _ = self.held.insert(key.0),
            EventSummary::AbsoluteAxis(_, axis, value) => {
                if let Some(travel) = self.axes.get_mut(&axis.0) {
                    travel.value = value;
                }
            }
            _ => {}
        }
    }

    /// From 0 to 1.
    fn share(&self, axis: Axis) -> Option<f32> {
        let Travel { lowest, highest, value } = *self.axes.get(&axis.0)?;
        (highest > lowest).then(|| (value as f32 - lowest as f32) / (highest as f32 - lowest as f32))
    }

    fn stick(&self, x: Axis, y: Axis) -> Vec2 {
        let [x, down] = [x, y].map(|axis| self.share(axis).map_or(0.0, |share| 2.0 * share - 1.0));
        Vec2::new(x, -down)
    }

    fn state(&self) -> PadState {
        let key = |key: KeyCode| f32::from(self.held.contains(&key.0));
        // Xbox pads, and the many that pass for one, send the codes of X and Y, which are those of north and west.
        let [west, north] = match self.vendor {
            SONY | NINTENDO => [KeyCode::BTN_WEST, KeyCode::BTN_NORTH],
            _ => [KeyCode::BTN_NORTH, KeyCode::BTN_WEST],
        };
        // Pads that no driver knows, and many over Bluetooth, have their right stick where the triggers belong.
        let [right_x, right_y, left_trigger, right_trigger] = if self.axes.contains_key(&Axis::ABS_RX.0) {
            [Axis::ABS_RX, Axis::ABS_RY, Axis::ABS_Z, Axis::ABS_RZ]
        } else {
            [Axis::ABS_Z, Axis::ABS_RZ, Axis::ABS_BRAKE, Axis::ABS_GAS]
        };
        let hat = self.stick(Axis::ABS_HAT0X, Axis::ABS_HAT0Y);
        let amounts = [
            (Button::South, key(KeyCode::BTN_SOUTH)),
            (Button::East, key(KeyCode::BTN_EAST)),
            (Button::West, key(west)),
            (Button::North, key(north)),
            (Button::Left, key(KeyCode::BTN_DPAD_LEFT).max(-hat.x)),
            (Button::Right, key(KeyCode::BTN_DPAD_RIGHT).max(hat.x)),
            (Button::Up, key(KeyCode::BTN_DPAD_UP).max(hat.y)),
            (Button::Down, key(KeyCode::BTN_DPAD_DOWN).max(-hat.y)),
            (Button::LeftShoulder, key(KeyCode::BTN_TL)),
            (Button::RightShoulder, key(KeyCode::BTN_TR)),
            (Button::LeftTrigger, self.share(left_trigger).unwrap_or(key(KeyCode::BTN_TL2))),
            (Button::RightTrigger, self.share(right_trigger).unwrap_or(key(KeyCode::BTN_TR2))),
            (Button::Select, key(KeyCode::BTN_SELECT)),
            (Button::Start, key(KeyCode::BTN_START)),
            (Button::LeftStick, key(KeyCode::BTN_THUMBL)),
            (Button::RightStick, key(KeyCode::BTN_THUMBR)),
        ];
        let sticks = [self.stick(Axis::ABS_X, Axis::ABS_Y), self.stick(right_x, right_y)];
        let mut state = PadState { sticks, ..PadState::default() };
        for (button, amount) in amounts {
            state.buttons[button as usize] = amount;
        }
        state
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Key;
    use evdev::{EventType, InputEvent};

    fn pad(vendor: u16, sticks: &[Axis], triggers: &[Axis]) -> Controls {
        let mut controls = Controls { vendor, ..Controls::default() };
        controls.axes.extend(sticks.iter().map(|axis| (axis.0, Travel { lowest: 0, highest: 255, value: 128 })));
        controls.axes.extend(triggers.iter().map(|axis| (axis.0, Travel { lowest: 0, highest: 1023, value: 0 })));
        controls.axes.insert(Axis::ABS_HAT0Y.0, Travel { lowest: -1, highest: 1, value: 0 });
        controls
    }

    /// After a press of X and of the hat's top, with the axis Z at 255.
    fn pushed(mut controls: Controls) -> Vec<String> {
        controls.take_in(InputEvent::new(EventType::KEY.0, KeyCode::BTN_NORTH.0, 1).destructure());
        controls.take_in(InputEvent::new(EventType::ABSOLUTE.0, Axis::ABS_HAT0Y.0, -1).destructure());
        controls.take_in(InputEvent::new(EventType::ABSOLUTE.0, Axis::ABS_Z.0, 255).destructure());
        let state = controls.state();
        let pushed = Key::on_pad().zip(state.strengths()).filter(|(_, strength)| *strength > 1);
        pushed.map(|(key, strength)| format!("{} {strength}", key.name())).collect()
    }

    #[test]
    fn each_kind_of_pad_names_its_controls_by_position() {
        let usual = |vendor| pad(vendor, &[Axis::ABS_RX, Axis::ABS_RY], &[Axis::ABS_Z, Axis::ABS_RZ]);
        assert_eq!(pushed(usual(0x045e)), ["pad_west 255", "pad_up 255", "pad_left_trigger 53"]);
        assert_eq!(pushed(usual(SONY)), ["pad_north 255", "pad_up 255", "pad_left_trigger 53"]);
        let wireless = pad(0x045e, &[Axis::ABS_Z, Axis::ABS_RZ], &[Axis::ABS_BRAKE, Axis::ABS_GAS]);
        assert_eq!(pushed(wireless), ["pad_west 255", "pad_up 255", "pad_right_stick_right 255"]);
    }
}
