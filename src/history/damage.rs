//! Finding a mod that harmed the game long before the game failed, by playing the run again without it.

use super::Run;
use crate::content::{SetAside, Sources};
use crate::effects::Effects;
use crate::fault::Fault;
use crate::waiting;
use std::sync::Arc;
use std::time::Duration;

/// A search looks this often whether it has been given up.
const SLICE: Duration = Duration::from_millis(20);

/// The same input without some mods, played through the tick that failed.
pub struct Repair {
    pub run: Run,
    /// In load order.
    pub without: Vec<String>,
    /// Of that last tick. Those of the earlier ones left with the old run.
    pub effects: Effects,
}

struct Search<'a> {
    failed: &'a Run,
    sources: &'a Arc<Sources>,
    fault: &'a Fault,
}

impl Search<'_> {
    fn set_aside(&self, mods: &[String]) -> SetAside {
        let message =
            format!("{}, which does not happen when the run is played again without a mod", self.fault.message);
        let mut aside = SetAside::default();
        for id in mods {
            aside.add(id.clone(), Fault { message: message.clone(), ..self.fault.clone() }.of(id));
        }
        aside
    }

    /// Those that still load without `guilty`.
    fn suspects(&self, guilty: &[String]) -> Vec<String> {
        self.set_aside(guilty).dispensable(self.sources, &self.failed.log.setup.game)
    }

    /// None if that fails too, or is given up.
    fn play_without(&self, without: Vec<String>) -> Option<Repair> {
        let target = self.failed.ticks() + 1;
        let mut redo = self.failed.redo_without(self.set_aside(&without), self.sources.clone(), target).result.ok()?;
        let mut effects = Effects::default();
        while !waiting::is_cancelled() {
            if redo.advance(SLICE, |latest| effects = latest).ok()? {
                return Some(Repair { run: redo.finish(), without, effects });
            }
        }
        None
    }
}

/// The first of `mods` that makes something fail when it is added to those before it. It must fail with all of them,
/// and pass with none.
pub(super) fn bisect(mods: &[String], mut passes_without: impl FnMut(&[String]) -> bool) -> String {
    let mut suspects = 0..mods.len();
    while suspects.len() > 1 {
        let middle = suspects.start + suspects.len() / 2;
        if passes_without(&mods[middle..]) {
            suspects.start = middle;
        } else {
            suspects.end = middle;
        }
    }
    mods[suspects.start].clone()
}

impl Run {
    /// Call when the next tick has failed with `fault`. Mods that are set aside already are suspects too, since what
    /// they destroyed has not come back. `has_new_files` says that the run began under other files than it has now.
    pub fn repair(&self, fault: &Fault, has_new_files: bool) -> Option<Repair> {
        let search = Search { failed: self, sources: &self.sim.state.content.sources, fault };
        let mut suspects = search.suspects(&[]);
        if suspects.is_empty() || !self.can_redo() {
            return None;
        }
        let heading = "The game has failed. Playing it again to see whether a mod is the cause";
        let _task = waiting::announce(self.sim.title(), heading.into());
        if has_new_files && search.play_without(Vec::new()).is_some() {
            return None;
        }
        let without_any = search.play_without(suspects.clone())?;
        if suspects.len() == 1 {
            return Some(without_any);
        }
        drop(without_any);
        let mut guilty = Vec::new();
        while !suspects.is_empty() && !waiting::is_cancelled() {
            guilty.push(bisect(&suspects, |others| search.play_without([&guilty, others].concat()).is_some()));
            if let Some(repair) = search.play_without(guilty.clone()) {
                return Some(repair);
            }
            suspects = search.suspects(&guilty);
        }
        None
    }
}
