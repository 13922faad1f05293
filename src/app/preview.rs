//! A game that plays by itself behind the menu.

use super::Transport;
use crate::effects::Effects;
use crate::input::InputEvent;
use crate::session::{Launch, Session};
use crate::state::Outcome;
use glam::Vec2;
use std::time::Duration;

/// How long its end stays in view.
const LINGER_TICKS: u32 = 150;

pub struct Preview {
    pub session: Session,
    pub transport: Transport,
    ticks_since_end: u32,
}

impl Preview {
    pub fn new(session: Session) -> Self {
        Self { session, transport: Transport::default(), ticks_since_end: 0 }
    }

    pub fn advance(&mut self, seconds: f32, canvas: Vec2) -> Effects {
        self.session.poll_files(Duration::ZERO);
        let due = self.transport.advance(&mut self.session, seconds, Vec::new());
        for _ in 0..due {
            let Some(run) = self.session.run() else { break };
            let simulation = &run.state().simulation;
            let resized = (simulation.input.window_canvas != canvas).then_some(InputEvent::Canvas(canvas));
            self.ticks_since_end += u32::from(simulation.progress.outcome != Outcome::Running);
            self.session.advance(resized.as_slice());
        }
        let effects = self.session.take_effects();
        if self.ticks_since_end > LINGER_TICKS {
            self.ticks_since_end = 0;
            // If it cannot start again, its end stays in view.
            self.session.restart(Launch { seed: None, ..self.session.launch.clone() }).ok();
        }
        effects
    }
}
