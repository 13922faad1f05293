//! Time and input as the window has them: pausing, slowing, seeking, and who is in control.

use crate::input::{Input, InputEvent, take_frame};
use crate::session::Session;
use crate::time::DT;
use std::collections::VecDeque;
use std::time::Duration;

/// Beyond this many ticks in a frame the game slows down, instead of falling ever further behind.
const MOST_TICKS: f32 = 8.0;
/// A seek or a redo yields after this long, so that the window stays alive.
const SEEK_SLICE: Duration = Duration::from_millis(30);

pub struct Transport {
    pub paused: bool,
    /// 1 is real time.
    pub speed: f32,
    /// The tick that a seek is on its way to.
    pub seeking: Option<u64>,
    /// Single ticks asked for while paused.
    pub single_ticks: u32,
    /// Time that has passed and is not simulated yet, in ticks.
    accumulator: f32,
    queue: VecDeque<InputEvent>,
    /// The real devices, which the run loses track of while it is paused or follows a recording.
    devices: Input,
    /// Whether the run has missed events of `devices`.
    has_missed_input: bool,
}

impl Default for Transport {
    fn default() -> Self {
        Self {
            paused: false,
            speed: 1.0,
            seeking: None,
            single_ticks: 0,
            accumulator: 1.0,
            queue: VecDeque::new(),
            devices: Input::default(),
            has_missed_input: false,
        }
    }
}

impl Transport {
    /// For a new run. The key that began it must not count there as a press.
    pub fn reset(&mut self) {
        let mut devices = self.devices.clone();
        devices.release_all();
        *self = Self { devices, queue: std::mem::take(&mut self.queue), has_missed_input: true, ..Self::default() };
    }

    /// Whether the player's last press was on a pad, also while the run gets no input.
    pub fn uses_pad(&self) -> bool {
        self.devices.uses_pad
    }

    /// How far between the last two ticks to draw.
    pub fn alpha(&self) -> f32 {
        if self.paused { 1.0 } else { self.accumulator.min(1.0) }
    }

    /// Lets `seconds` pass, and returns how many ticks are due.
    pub fn advance(&mut self, session: &mut Session, seconds: f32, events: Vec<InputEvent>) -> u32 {
        self.queue.extend(events);
        if let Some(tick) = self.seeking {
            let has_arrived = session.seek(tick, SEEK_SLICE);
            if has_arrived {
                self.seeking = None;
            }
        }
        session.advance_redo(SEEK_SLICE);
        let has_ended = session.is_replay() && !session.is_in_the_past();
        let is_busy = self.seeking.is_some() || session.redo_progress().is_some();
        let is_stopped = is_busy || session.halted.is_some() || has_ended;
        if is_stopped || self.paused || session.is_in_the_past() {
            self.devices.advance(&Vec::from_iter(self.queue.drain(..)));
            self.has_missed_input = true;
        }
        let single_ticks = std::mem::take(&mut self.single_ticks);
        if is_stopped || self.paused {
            self.accumulator = 1.0;
            return if is_stopped { 0 } else { single_ticks };
        }
        self.accumulator = (self.accumulator + seconds * self.speed / DT).min(MOST_TICKS * self.speed.max(1.0));
        let due = self.accumulator.floor();
        self.accumulator -= due;
        due as u32
    }

    /// The player's input for the next tick.
    pub fn frame(&mut self, session: &Session) -> Vec<InputEvent> {
        let Some(run) = session.run() else { return Vec::new() };
        if session.is_in_the_past() {
            return Vec::new();
        }
        let mut events = Vec::new();
        if self.has_missed_input {
            self.has_missed_input = false;
            events = run.state().simulation.input.catch_up(&self.devices);
        }
        let frame = take_frame(&mut self.queue);
        self.devices.advance(&frame);
        events.extend(frame);
        events
    }
}
