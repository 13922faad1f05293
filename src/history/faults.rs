//! New ticks and loads, with the mods that fail in them set aside.

use super::damage::bisect;
use super::recording::Change;
use super::{EarlyPrints, Run};
use crate::content::{Content, Level, Sources};
use crate::effects::{Effects, Notice, Output};
use crate::fault::Fault;
use crate::input::InputEvent;
use crate::waiting;
use std::collections::HashSet;
use std::sync::Arc;

/// The mod to set aside, and why.
struct Culprit {
    id: String,
    fault: Fault,
}

impl Run {
    /// One new tick with this input. A mod that fails is set aside, and the tick runs again without it. If the game
    /// fails, the run stands where it stood before, and the input waits for the fix.
    pub fn tick(&mut self, frame: &[InputEvent]) -> Output {
        self.branch();
        let output = Output::gather(|effects| {
            if std::mem::take(&mut self.forfeit_is_due) {
                effects.absorb(self.change(Change::Forfeit))?;
            }
            self.tick_without_faulty_mods(frame, effects)
        });
        if output.result.is_err() && !frame.is_empty() {
            let next = self.ticks() + 1;
            self.waiting_input.frames.insert(next, frame.into());
            self.waiting_input.last_tick = self.waiting_input.last_tick.max(next);
        }
        output
    }

    fn tick_without_faulty_mods(&mut self, frame: &[InputEvent], effects: &mut Effects) -> Result<(), Fault> {
        loop {
            let mut attempt = self.try_tick(frame, effects);
            let Err(fault) = attempt.result else {
                self.skip_early_prints(&mut attempt.effects);
                effects.append(attempt.effects);
                return Ok(());
            };
            let sources = self.sim.state.content.sources.clone();
            let fault = match self.culprit(&fault, &sources, Some(frame), effects) {
                Some(culprit) if !self.spared.contains(&culprit.id) => {
                    self.go_on_without(culprit, effects)?;
                    continue;
                }
                Some(culprit) => culprit.fault,
                None => fault,
            };
            let sites = attempt.effects.prints.iter().map(|print| print.site.clone()).collect();
            self.early_prints = Some(EarlyPrints { tick: attempt.effects.tick, sites });
            effects.append(attempt.effects.only_prints());
            return Err(fault);
        }
    }

    fn go_on_without(&mut self, culprit: Culprit, effects: &mut Effects) -> Result<(), Fault> {
        let sources = self.sim.state.content.sources.clone();
        let known_faults = self.standing_faults();
        self.aside.add(culprit.id, culprit.fault);
        self.load_until_it_works(&sources, |_| true, effects)?;
        self.report_new_faults(&known_faults, effects);
        Ok(())
    }

    /// The mod that answers for the fault of a tick, if it was only spared from being set aside.
    pub fn spared_culprit(&self, fault: &Fault) -> Option<String> {
        let id = fault.package.clone().filter(|id| self.spared.contains(id))?;
        self.aside.dispensable(&self.sim.state.content.sources, &self.log.setup.game).contains(&id).then_some(id)
    }

    pub fn set_aside(&mut self, id: String, fault: Fault) -> Output {
        self.branch();
        Output::gather(|effects| self.go_on_without(Culprit { id, fault }, effects))
    }

    /// Logs the input and takes the step, or else leaves all as it was.
    fn try_tick(&mut self, frame: &[InputEvent], effects: &mut Effects) -> Output {
        if let Err(fault) = self.sim.check_memory() {
            return Output { result: Err(fault), effects: Effects::default() };
        }
        let tick = self.ticks();
        let cursor = self.cursor;
        if !frame.is_empty() {
            self.log.changes.push((tick, Change::Input(frame.into())));
        }
        let output = self.step();
        if output.result.is_err() {
            self.log.changes.truncate(cursor);
            self.cursor = cursor;
            self.undo(tick, effects);
        }
        output
    }

    fn skip_early_prints(&mut self, effects: &mut Effects) {
        let Some(early) = self.early_prints.take_if(|early| early.tick == effects.tick) else { return };
        let repeated = effects.prints.iter().zip(&early.sites).take_while(|(print, site)| print.site == **site).count();
        effects.prints.drain(..repeated);
    }

    /// Takes in changed files, whole or not at all. A mod that was set aside gets another try if it has changed.
    pub fn reload(&mut self, sources: Arc<Sources>) -> Output {
        let old = self.sim.state.content.clone();
        let aside_before = self.aside.clone();
        self.aside.retain(|id| match (old.sources.package(id), sources.package(id)) {
            (Some(old), Some(new)) => old.hashes().eq(new.hashes()),
            _ => false,
        });
        let output = Output::gather(|effects| {
            self.check_reload(&old, &sources)?;
            self.load(&sources, |id| old.find(id).is_none(), effects)
        });
        if output.result.is_err() {
            self.aside = aside_before;
        } else if self.is_an_edit(&old, &sources) {
            self.forfeit();
        }
        output
    }

    /// Anything is, apart from a level that comes, goes or changes without the run having read it.
    fn is_an_edit(&self, old: &Content, sources: &Sources) -> bool {
        if self.sim.state.loading.means_the_same {
            return false;
        }
        let read = self.sim.state.reads.so_far();
        let levels = old.levels.iter().chain(&self.sim.state.content.levels);
        let unread = levels.filter(|level| !read.levels.contains(&level.id));
        let mut harmless: HashSet<&str> = unread.map(|level| level.path.as_str()).collect();
        // A `reload` handler may have read a new one just now.
        let is_new = |level: &&Level| old.levels.iter().all(|known| known.id != level.id);
        harmless.extend(self.sim.state.content.levels.iter().filter(is_new).map(|level| level.path.as_str()));
        sources.changes(&old.sources).iter().any(|change| !harmless.contains(change.path.as_str()))
    }

    /// A save that breaks an asset, the level being played, or the manifest of a running mod, is a bad save like any other.
    fn check_reload(&self, old: &Content, sources: &Arc<Sources>) -> Result<(), Fault> {
        for before in &old.packages {
            let Some(after) = sources.package(before.id()) else { continue };
            for (path, asset) in &after.assets {
                let is_edited = before.assets.get(path).is_some_and(|old| old.hash != asset.hash);
                if is_edited && let Err(cause) = asset.probe() {
                    return Err(after
                        .shader_fault(path)
                        .unwrap_or_else(|| Fault::new(after.display_path(path), cause)));
                }
            }
        }
        let setup = &self.log.setup;
        let (packages, left_out) = Content::arrange(sources, &setup.game, &self.aside.ids())?;
        let levels = Level::collect(&packages, &sources.levels, &setup.game);
        if let Some(level) = levels.iter().find(|level| Some(&level.id) == setup.level.as_ref()) {
            level.file.check_json(&level.path)?;
        }
        let was_running = |fault: &Fault| fault.package.as_ref().is_some_and(|id| old.find(id).is_some());
        match left_out.into_iter().find(was_running) {
            Some(fault) => Err(fault),
            None => Ok(()),
        }
    }

    /// Loads `sources`, setting aside each faulty mod that `may_drop` allows. With any other fault nothing changes.
    pub(super) fn load(
        &mut self,
        sources: &Arc<Sources>,
        may_drop: impl Fn(&str) -> bool,
        effects: &mut Effects,
    ) -> Result<(), Fault> {
        self.branch();
        let known_faults = self.standing_faults();
        self.load_until_it_works(sources, may_drop, effects)?;
        self.report_new_faults(&known_faults, effects);
        Ok(())
    }

    fn report_new_faults(&self, known: &[Fault], effects: &mut Effects) {
        let new = self.standing_faults().into_iter().filter(|fault| !known.contains(fault));
        effects.notices.extend(new.map(Notice::Fault));
    }

    fn load_until_it_works(
        &mut self,
        sources: &Arc<Sources>,
        may_drop: impl Fn(&str) -> bool,
        effects: &mut Effects,
    ) -> Result<(), Fault> {
        let is_first = self.sim.state.loading.count == 0;
        loop {
            let attempt = self.try_load(sources, &may_drop, effects);
            let Err(fault) = attempt.result else { return Ok(()) };
            match self.culprit(&fault, sources, None, effects) {
                Some(Culprit { id, fault }) if may_drop(&id) => self.aside.add(id, fault),
                _ => {
                    // A reload that fails leaves no trace, but what a game printed before it failed to start may help.
                    if !is_first {
                        return Err(fault);
                    }
                    effects.append(attempt.effects);
                    // No run will be there to report the mods that it has lost on the way.
                    let arranged = Content::arrange(sources, &self.log.setup.game, &self.aside.ids());
                    let left_out = arranged.map(|(_, left_out)| left_out).unwrap_or_default();
                    return Err(match self.aside.faults().chain(left_out).next() {
                        Some(cause) => fault.after(&cause),
                        None => fault,
                    });
                }
            }
        }
    }

    /// A load that works is logged, and adds to `effects`. One that fails is undone, and returns what it printed.
    fn try_load(&mut self, sources: &Arc<Sources>, may_drop: impl Fn(&str) -> bool, effects: &mut Effects) -> Output {
        Output::gather(|on_failure| {
            let content = self.aside.build(sources, &self.log.setup.game, may_drop)?;
            let output = self.sim.load(content.into());
            on_failure.prints.clone_from(&output.effects.prints);
            let known_place = self.log.sources.iter().rposition(|known| Arc::ptr_eq(known, sources));
            let place = known_place.unwrap_or(self.log.sources.len());
            let aside = self.aside.ids();
            let change = if self.sim.state.loading.means_the_same {
                Change::Retouch { sources: place, aside }
            } else {
                Change::Load { sources: place, aside }
            };
            self.commit(change, output, effects)?;
            if known_place.is_none() {
                self.log.sources.push(sources.clone());
            }
            Ok(())
        })
    }

    /// For a fault at the start, or in the tick with this `frame`. The game's own code may fail on what a mod patched
    /// or returned, and trying again without that mod tells.
    fn culprit(
        &mut self,
        fault: &Fault,
        sources: &Arc<Sources>,
        frame: Option<&[InputEvent]>,
        effects: &mut Effects,
    ) -> Option<Culprit> {
        if waiting::is_cancelled() {
            return None;
        }
        let mods = self.aside.dispensable(sources, &self.log.setup.game);
        if let Some(id) = fault.package.as_ref().filter(|id| mods.contains(id)) {
            return Some(Culprit { id: id.clone(), fault: fault.clone() });
        }
        let is_reload = frame.is_none() && self.sim.state.loading.count > 0;
        if mods.is_empty() || is_reload || !self.would_pass(&mods, sources, frame, effects) {
            return None;
        }
        let id = bisect(&mods, |without| self.would_pass(without, sources, frame, effects));
        if waiting::is_cancelled() {
            return None;
        }
        let message = format!("{}, which does not happen without a mod", fault.message);
        Some(Culprit { fault: Fault { message, ..fault.clone() }.of(&id), id })
    }

    /// Tries a load without these packages, and then the tick, and undoes both.
    fn would_pass(
        &mut self,
        without: &[String],
        sources: &Arc<Sources>,
        frame: Option<&[InputEvent]>,
        effects: &mut Effects,
    ) -> bool {
        let tick = self.ticks();
        let aside = [&self.aside.ids(), without].concat();
        let Ok(content) = Content::build(sources.clone(), &self.log.setup.game, &aside) else { return false };
        let mut has_passed = self.sim.load(content.into()).result.is_ok();
        if has_passed && let Some(frame) = frame {
            has_passed = self.sim.tick(frame).result.is_ok();
        }
        self.undo(tick, effects);
        has_passed
    }
}
