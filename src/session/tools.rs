//! What the live tools and the menu may ask of a run.

use super::Session;
use crate::effects::Notice;
use crate::fault::Fault;
use crate::history::{Bookmark, Run};
use crate::state::{Instruments, Profile};
use crate::view::Particles;
use crate::world::Entity;
use serde_json::Value as Json;
use std::time::Duration;

/// What came of a console line.
#[derive(Debug)]
pub struct Answer {
    pub printed: String,
    pub value: String,
}

impl Session {
    fn started_run(&mut self) -> Result<&mut Run, Fault> {
        self.run.as_mut().ok_or_else(|| Fault::new("", "the game has not started"))
    }

    /// Runs a line of Lua in a package's scope.
    pub fn evaluate(&mut self, package: &str, line: &str) -> Result<Answer, Fault> {
        let output = self.started_run()?.evaluate(package, line);
        let printed = output.effects.printed();
        let value = self.deliver(output)?;
        Ok(Answer { printed, value: value.as_str().unwrap_or_default().into() })
    }

    /// Takes away a mod's things and its state, and runs its `start` again.
    pub fn restart_mod(&mut self, id: &str) {
        let output = self.started_run().map(|run| run.restart_mod(id));
        let notice = match output.and_then(|output| self.deliver(output)) {
            Ok(_) => Notice::Info(format!("restarted the mod {id:?}")),
            Err(fault) => Notice::Fault(fault),
        };
        self.add_notice(notice);
    }

    /// Works for about `budget` on where an entity will go. `Run::forecast` has the result.
    pub fn foresee(&mut self, entity: Entity, budget: Duration) {
        if let Some(run) = self.run.as_mut().filter(|_| self.live.is_some()) {
            run.foresee(entity, &self.latest, budget);
        }
    }

    /// The `data` that scripts see now.
    pub fn script_data(&mut self) -> Result<Json, Fault> {
        self.started_run()?.script_data()
    }

    /// Covers the world, the random streams and script data.
    pub fn hash(&mut self) -> Option<u64> {
        self.run.as_mut().map(Run::hash)
    }

    pub fn set_catalog(&mut self, catalog: &Json) {
        let Some(run) = &mut self.run else { return };
        let output = run.set_catalog(catalog);
        if let Err(fault) = self.deliver(output) {
            self.add_notice(Notice::Fault(fault));
        }
    }

    /// Lets a run that stands still show a reload or a console line.
    pub fn show_changes(&mut self) {
        if let Some(run) = &mut self.run {
            run.show_changes();
        }
    }

    /// Goes back to `tick` or earlier, only to look. Call nothing but `review_tick` until `end_review`.
    pub fn begin_review(&mut self, tick: u64) -> Result<Bookmark, Fault> {
        Ok(self.started_run()?.begin_review(tick))
    }

    /// Plays one recorded tick again, and returns the particles that it gave off.
    pub fn review_tick(&mut self) -> Result<Vec<Particles>, Fault> {
        let output = self.started_run()?.follow();
        output.result?;
        Ok(output.effects.particles)
    }

    pub fn end_review(&mut self, bookmark: Bookmark) {
        if let Some(run) = &mut self.run {
            run.end_review(bookmark);
        }
    }

    /// Chooses what the coming ticks measure.
    pub fn instrument(&mut self, instruments: Instruments) {
        if let Some(run) = &mut self.run {
            run.profiler().instruments = instruments;
        }
    }

    /// Where the time of the ticks since the last call went.
    pub fn take_profile(&mut self) -> Profile {
        match &mut self.run {
            Some(run) => run.profiler().take_profile(),
            None => Profile::default(),
        }
    }
}
