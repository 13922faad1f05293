//! Drives a session, in a window or with no display: it feeds in scripted input, counts ticks, passes output on to
//! the terminal, and restarts the game when a script asks.

use super::{Session, Stop};
use crate::effects::{Effects, Request};
use crate::input::InputEvent;
use crate::input::scripted::ScriptedInput;
use crate::state::Outcome;
use std::io::Write;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Driver {
    /// Input from a file. Its ticks are counted through restarts, as are `tick_limit` and `ticks`.
    pub scripted_input: Arc<ScriptedInput>,
    pub tick_limit: Option<u64>,
    ticks: u64,
    /// Nobody is playing, so it ends with the first win or loss.
    pub is_unattended: bool,
    /// Nothing goes to the terminal.
    pub is_quiet: bool,
}

pub struct Collected {
    /// Its requests are those that remain to be carried out.
    pub effects: Effects,
    /// How a restart went, if a script asked for one.
    pub restart: Option<Result<(), Stop>>,
}

impl Driver {
    /// How many ticks it has played, through restarts.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Whether it has played all that it should.
    pub fn is_over(&self, session: &Session) -> bool {
        let Some(run) = session.run() else { return false };
        let is_decided = run.state().simulation.progress.outcome != Outcome::Running;
        self.tick_limit.is_some_and(|limit| self.ticks >= limit) || self.is_unattended && is_decided
    }

    /// One tick with the player's input and the scripted input. Returns whether it ran.
    pub fn tick(&mut self, session: &mut Session, mut frame: Vec<InputEvent>) -> bool {
        if let Some(scripted) = self.scripted_input.get(&(self.ticks + 1)) {
            frame.extend_from_slice(scripted);
        }
        let has_run = session.advance(&frame);
        self.ticks += u64::from(has_run);
        has_run
    }

    /// Takes what the session has given off.
    pub fn collect(&self, session: &mut Session) -> Collected {
        let mut effects = self.take_effects(session);
        let mut restart = None;
        for request in std::mem::take(&mut effects.requests) {
            match request {
                Request::Restart { seed, level } if self.may_restart(session, &effects) => {
                    restart = Some(session.restart(session.next_launch(seed, level)));
                    // What else the old run asked for ends with it.
                    break;
                }
                Request::Restart { .. } => {}
                other => effects.requests.push(other),
            }
        }
        Collected { effects, restart }
    }

    /// Unattended, a game that restarts as it starts would never get to a tick, or to its end.
    fn may_restart(&self, session: &Session, so_far: &Effects) -> bool {
        let has_quit = so_far.requests.iter().any(|request| matches!(request, Request::Quit));
        let would_go_on = session.tick() > 0 && !self.is_over(session);
        !has_quit && (!self.is_unattended || would_go_on)
    }

    fn take_effects(&self, session: &mut Session) -> Effects {
        let effects = session.take_effects();
        if !self.is_quiet {
            // A reader that has gone, such as `head`, is no cause to stop.
            std::io::stdout().write_all(effects.printed().as_bytes()).ok();
            for notice in &effects.notices {
                eprintln!("{}", notice.report());
            }
        }
        effects
    }
}
