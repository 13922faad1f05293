//! Loading, and setting aside the mods that fail.

use super::Run;
use crate::content::{Content, Kind, Sources};
use crate::fault::Fault;
use crate::sim::input::InputEvent;
use crate::sim::recording::Change;
use std::sync::Arc;

impl Run {
    /// The package to set aside for a fault, unless the game needs it.
    fn dispensable(&self, fault: &Fault, sources: &Sources) -> Option<String> {
        let id = fault.package.as_ref().filter(|id| !self.aside.contains_key(*id))?;
        let mut needed = vec![&self.log.setup.game];
        for place in 0.. {
            let Some(next) = needed.get(place) else { break };
            let depends = sources.package(next).into_iter().flat_map(|package| package.manifest.depends.keys());
            let new: Vec<_> = depends.filter(|id| !needed.contains(id)).collect();
            needed.extend(new);
        }
        (sources.package(id)?.manifest.kind != Kind::Game && !needed.contains(&id)).then(|| id.clone())
    }

    fn set_aside(&mut self, id: String, mut fault: Fault) {
        fault.message += &format!(" (the mod {id:?} was set aside)");
        self.new_faults.push(fault.clone());
        self.aside.insert(id, fault);
        self.printed_early.clear();
    }

    /// Loads `sources`, setting aside each faulty mod that `may_drop` allows. With any other fault nothing changes.
    pub(super) fn load(&mut self, sources: &Arc<Sources>, may_drop: impl Fn(&str) -> bool) -> Result<(), Fault> {
        self.branch();
        let known = self.log.sources.iter().rposition(|known| Arc::ptr_eq(known, sources));
        let place = known.unwrap_or_else(|| (self.log.sources.len(), self.log.sources.push(sources.clone())).0);
        let (before, reported) = (self.sim.state.content.clone(), self.new_faults.len());
        loop {
            let change = Change::Load { sources: place, aside: self.aside.keys().cloned().collect() };
            let Err(fault) = self.commit(change) else { break };
            match self.dispensable(&fault, sources).filter(|id| may_drop(id)) {
                Some(id) => self.set_aside(id, fault),
                None => {
                    self.log.sources.truncate(if known.is_some() { usize::MAX } else { place });
                    self.new_faults.truncate(reported);
                    return Err(fault);
                }
            }
        }
        let left_out = self.sim.state.content.left_out.iter().filter(|fault| !before.left_out.contains(fault));
        self.new_faults.extend(left_out.cloned());
        Ok(())
    }

    /// Takes in changed files, whole or not at all. A mod that was set aside gets another try if it has changed.
    pub fn reload(&mut self, sources: Arc<Sources>) -> Result<(), Fault> {
        let old = self.sim.state.content.clone();
        let is_active = |id: &str| old.package(id).is_ok();
        let aside_before = self.aside.clone();
        let same = |id: &str| match (old.sources.package(id), sources.package(id)) {
            (Some(old), Some(new)) => old.hashes().eq(new.hashes()),
            _ => false,
        };
        self.aside.retain(|id, _| same(id));
        let printed_early = std::mem::take(&mut self.printed_early);
        let result = self.check_reload(&old, &sources).and_then(|()| self.load(&sources, |id| !is_active(id)));
        self.printed_early = printed_early;
        match result {
            Ok(()) => self.tainted = true,
            Err(_) => self.aside = aside_before,
        }
        result
    }

    /// A save that breaks an asset, or the manifest of a running mod, is a bad save like any other.
    fn check_reload(&self, old: &Content, sources: &Arc<Sources>) -> Result<(), Fault> {
        for package in old.packages.iter().filter_map(|package| Some((package, sources.package(package.id())?))) {
            let is_edited = |(path, asset): &(&String, &Arc<crate::content::Asset>)| {
                package.0.assets.get(*path).is_some_and(|old| old.hash != asset.hash)
            };
            for (path, asset) in package.1.assets.iter().filter(is_edited) {
                asset.probe().clone().map_err(|cause| Fault::new(package.1.display_path(path), cause))?;
            }
        }
        let aside: Vec<String> = self.aside.keys().cloned().collect();
        let was_running = |fault: &&Fault| fault.package.as_ref().is_some_and(|id| old.package(id).is_ok());
        let left_out = Content::left_out(sources, &self.log.setup.game, &aside)?;
        let level = sources.levels.iter().find(|level| Some(&level.id) == self.log.setup.level.as_ref());
        level.map_or(Ok(()), |level| level.file.json(&level.path).map(drop))?;
        left_out.iter().find(was_running).cloned().map_or(Ok(()), Err)
    }

    pub(super) fn tick_without_faulty_mods(&mut self, frame: &[InputEvent]) -> Result<(), Fault> {
        let tick = self.sim.state.tick;
        loop {
            let Err(fault) = self.sim.tick(frame) else { return Ok(()) };
            let (wrappers, sources) = (self.sim.state.wrappers.clone(), self.sim.state.content.sources.clone());
            let printed_before = std::mem::take(&mut self.printed_early);
            self.undo(tick);
            let printed = std::mem::replace(&mut self.printed_early, printed_before);
            if let Some(id) = self.dispensable(&fault, &sources) {
                self.set_aside(id, fault);
                self.tainted = true;
                self.load(&sources, |_| true)?;
            } else if wrappers.iter().rev().any(|id| self.succeeds_without(id, &fault, frame)) {
                return Ok(());
            } else {
                self.sim.state.effects.printed = printed.clone();
                self.skip_early_lines();
                self.release_effects();
                self.printed_early = printed;
                return Err(fault);
            }
        }
    }

    /// The game's own code may fail on what a mod's wrapper of a rule gave it. Trying the tick without that mod tells.
    fn succeeds_without(&mut self, id: &str, fault: &Fault, frame: &[InputEvent]) -> bool {
        let (tick, cursor, sources) = (self.sim.state.tick, self.cursor, self.sim.state.content.sources.clone());
        let mut fault = fault.clone().of(id);
        let Some(id) = self.dispensable(&fault, &sources) else { return false };
        let before = (self.aside.clone(), self.new_faults.clone(), self.effects.clone(), self.printed_early.clone());
        fault.message += ", after a mod's wrapper of a rule had run";
        self.set_aside(id, fault);
        if self.load(&sources, |_| false).and_then(|()| self.sim.tick(frame)).is_ok() {
            self.tainted = true;
            return true;
        }
        self.log.truncate(tick, cursor);
        self.cursor = cursor;
        self.undo(tick);
        (self.aside, self.new_faults, self.effects, self.printed_early) = before;
        false
    }

    pub(super) fn skip_early_lines(&mut self) {
        if !self.printed_early.is_empty() {
            let (early, printed) = (std::mem::take(&mut self.printed_early), &mut self.sim.state.effects.printed);
            let mut early: Vec<&str> = early.lines().rev().collect();
            let is_new = |line: &&str| early.pop_if(|early| early == line).is_none();
            *printed = printed.lines().filter(is_new).flat_map(|line| [line, "\n"]).collect();
        }
    }
}
