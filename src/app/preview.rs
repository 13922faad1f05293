//! A game that plays by itself behind the menu.

use super::Transport;
use crate::session::Session;
use crate::sim::Outcome;
use crate::sim::input::InputEvent;
use crate::view::Particles;
use glam::Vec2;
use std::time::Duration;

/// How long its end stays in view.
const LINGER_TICKS: u32 = 150;

pub struct Preview {
    pub session: Session,
    pub transport: Transport,
    /// For the window to take.
    pub particles: Vec<Particles>,
    ticks_since_end: u32,
}

impl Preview {
    pub fn new(session: Session) -> Self {
        Self { session, transport: Transport::default(), particles: Vec::new(), ticks_since_end: 0 }
    }

    pub fn advance(&mut self, seconds: f32, canvas: Vec2) {
        self.session.poll_files(Duration::ZERO);
        for _ in 0..self.transport.pass(&mut self.session, seconds, Vec::new()) {
            let Some(state) = self.session.run.as_ref().map(|run| run.state()) else { break };
            let resized = (state.input.canvas != canvas).then_some(InputEvent::Canvas(canvas));
            self.ticks_since_end += u32::from(state.outcome != Outcome::Running);
            self.session.advance(resized.as_slice());
        }
        self.particles.extend(self.session.take_effects().particles);
        self.session.take_notices();
        if self.ticks_since_end > LINGER_TICKS {
            (self.session.launch.seed, self.ticks_since_end) = (None, 0);
            self.session.start().ok();
        }
    }
}
