//! Time and input as the window has them: pausing, slowing, seeking, and who is in control.

use crate::input::{Input, InputEvent, take_frame};
use crate::session::Session;
use crate::time::DT;
use std::collections::VecDeque;
use std::time::Duration;

/// Beyond this many ticks in a frame the game slows down, instead of falling ever further behind.
const MOST_TICKS: f32 = 8.0;
/// A seek yields after this long, so that the window stays alive.
const SEEK_SLICE: Duration = Duration::from_millis(30);

pub struct Transport {
    pub paused: bool,
    /// 1 is real time.
    pub speed: f32,
    /// The tick that a seek is on its way to.
    pub seeking: Option<u64>,
    /// Single ticks asked for while paused.
    pub steps: u32,
    /// Ticks that time has earned; what is left over is how far the next one has come.
    credit: f32,
    queue: VecDeque<InputEvent>,
    /// The real devices, which the run loses track of while it is paused or follows a recording.
    devices: Input,
    out_of_touch: bool,
}

impl Default for Transport {
    fn default() -> Self {
        let (queue, devices) = Default::default();
        Self { paused: false, speed: 1.0, seeking: None, steps: 0, credit: 1.0, queue, devices, out_of_touch: false }
    }
}

impl Transport {
    /// For a new run. The key that began it must not count there as a press.
    pub fn reset(&mut self) {
        let devices = Input { down: Default::default(), ..self.devices.clone() };
        *self = Self { devices, queue: std::mem::take(&mut self.queue), out_of_touch: true, ..Self::default() };
    }

    /// How far between the last two ticks to draw.
    pub fn alpha(&self) -> f32 {
        if self.paused { 1.0 } else { self.credit.min(1.0) }
    }

    /// Returns how many ticks are due.
    pub fn pass(&mut self, session: &mut Session, seconds: f32, events: Vec<InputEvent>) -> u32 {
        self.queue.extend(events);
        self.seeking = self.seeking.filter(|&tick| !session.seek(tick, SEEK_SLICE));
        let has_ended = session.is_replay() && !session.is_in_the_past();
        let is_stopped = self.seeking.is_some() || session.halted.is_some() || has_ended;
        if is_stopped || self.paused || session.is_in_the_past() {
            self.devices.advance(&Vec::from_iter(self.queue.drain(..)));
            self.out_of_touch = true;
        }
        let steps = std::mem::take(&mut self.steps);
        if is_stopped || self.paused {
            self.credit = 1.0;
            return if is_stopped { 0 } else { steps };
        }
        self.credit = (self.credit + seconds * self.speed / DT).min(MOST_TICKS * self.speed.max(1.0));
        let due = self.credit.floor();
        self.credit -= due;
        due as u32
    }

    /// The player's input for the next tick.
    pub fn frame(&mut self, session: &Session) -> Vec<InputEvent> {
        let Some(run) = session.run().filter(|_| !session.is_in_the_past()) else { return Vec::new() };
        let missed =
            std::mem::take(&mut self.out_of_touch).then(|| run.state().simulation.input.catch_up(&self.devices));
        let frame = take_frame(&mut self.queue);
        self.devices.advance(&frame);
        [missed.unwrap_or_default(), frame].concat()
    }
}
