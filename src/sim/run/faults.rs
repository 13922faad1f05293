//! Loading, and setting aside the mods that fail.

use super::Run;
use crate::content::{Content, Level, Sources, with_dependencies};
use crate::fault::Fault;
use crate::sim::input::InputEvent;
use crate::sim::recording::Change;
use std::sync::Arc;

impl Run {
    fn aside_ids(&self) -> Vec<String> {
        self.aside.keys().cloned().collect()
    }

    /// The packages that the game can do without, in load order.
    fn dispensable(&self, sources: &Sources) -> Vec<String> {
        let needed = with_dependencies(&self.log.setup.game, |id| Some(&sources.package(id)?.manifest));
        let loaded = Content::arrange(sources, &self.log.setup.game, &self.aside_ids());
        let ids = loaded.iter().flat_map(|(packages, _)| packages).map(|package| package.id());
        ids.filter(|id| !needed.contains(id)).map(String::from).collect()
    }

    fn set_aside(&mut self, id: String, mut fault: Fault) {
        fault.message += &format!(" (the mod {id:?} was set aside)");
        self.new_faults.push(fault.clone());
        self.aside.insert(id, fault);
    }

    /// Loads `sources`, setting aside each faulty mod that `may_drop` allows. With any other fault nothing changes.
    pub(super) fn load(&mut self, sources: &Arc<Sources>, may_drop: impl Fn(&str) -> bool) -> Result<(), Fault> {
        self.branch();
        let logged = self.log.sources.len();
        let place = self.log.sources.iter().rposition(|known| Arc::ptr_eq(known, sources)).unwrap_or(logged);
        if place == logged {
            self.log.sources.push(sources.clone());
        }
        let (before, reported) = (self.sim.state.content.clone(), self.new_faults.len());
        loop {
            let change = Change::Load { sources: place, aside: self.aside_ids() };
            let Err(fault) = self.commit(change) else { break };
            match self.culprit(&fault, sources, None).filter(|(id, _)| may_drop(id)) {
                Some((id, fault)) => self.set_aside(id, fault),
                None => {
                    self.log.sources.truncate(logged);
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
        let is_active = |id: &str| old.find(id).is_some();
        let aside_before = self.aside.clone();
        let same = |id: &str| match (old.sources.package(id), sources.package(id)) {
            (Some(old), Some(new)) => old.hashes().eq(new.hashes()),
            _ => false,
        };
        self.aside.retain(|id, _| same(id));
        let result = self.check_reload(&old, &sources).and_then(|()| self.load(&sources, |id| !is_active(id)));
        match result {
            Ok(()) => self.tainted = true,
            Err(_) => self.aside = aside_before,
        }
        result
    }

    /// A save that breaks an asset, the level being played, or the manifest of a running mod, is a bad save like any other.
    fn check_reload(&self, old: &Content, sources: &Arc<Sources>) -> Result<(), Fault> {
        for (before, after) in old.packages.iter().filter_map(|package| Some((package, sources.package(package.id())?)))
        {
            let is_edited = |(path, asset): &(&String, &Arc<crate::content::Asset>)| {
                before.assets.get(*path).is_some_and(|old| old.hash != asset.hash)
            };
            for (path, asset) in after.assets.iter().filter(is_edited) {
                asset.probe().clone().map_err(|cause| Fault::new(after.display_path(path), cause))?;
            }
        }
        let was_running = |fault: &&Fault| fault.package.as_ref().is_some_and(|id| old.find(id).is_some());
        let (packages, left_out) = Content::arrange(sources, &self.log.setup.game, &self.aside_ids())?;
        let levels = Level::collect(&packages, &sources.levels, &self.log.setup.game);
        let level = levels.iter().find(|level| Some(&level.id) == self.log.setup.level.as_ref());
        level.map_or(Ok(()), |level| level.file.json(&level.path).map(drop))?;
        left_out.iter().find(was_running).cloned().map_or(Ok(()), Err)
    }

    pub(super) fn tick_without_faulty_mods(&mut self, frame: &[InputEvent]) -> Result<(), Fault> {
        let tick = self.sim.state.tick;
        while let Err(fault) = self.sim.tick(frame) {
            let sources = self.sim.state.content.sources.clone();
            let printed = std::mem::take(&mut self.sim.state.effects.printed);
            self.undo(tick);
            let Some((id, fault)) = self.culprit(&fault, &sources, Some(frame)) else {
                self.sim.state.effects.printed = printed.clone();
                self.skip_early_lines();
                self.release_effects();
                self.printed_early = printed;
                return Err(fault);
            };
            self.set_aside(id, fault);
            self.tainted = true;
            self.load(&sources, |_| true)?;
        }
        Ok(())
    }

    /// The mod to set aside for a fault at the start or in a tick. The game's own code may fail on what a mod
    /// patched or returned, and trying again without that mod tells.
    fn culprit(
        &mut self,
        fault: &Fault,
        sources: &Arc<Sources>,
        frame: Option<&[InputEvent]>,
    ) -> Option<(String, Fault)> {
        let mut mods = self.dispensable(sources);
        if let Some(id) = fault.package.as_ref().filter(|id| mods.contains(id)) {
            return Some((id.clone(), fault.clone()));
        }
        if mods.is_empty() || frame.is_none() && self.sim.state.loads > 0 || !self.would_pass(&mods, sources, frame) {
            return None;
        }
        // The first mod that makes it fail when it is added to those before it.
        let mut kept = 0..mods.len();
        while kept.len() > 1 {
            let middle = kept.start + kept.len() / 2;
            kept = if self.would_pass(&mods[middle..], sources, frame) { middle..kept.end } else { kept.start..middle };
        }
        let id = mods.swap_remove(kept.start);
        let message = format!("{}, which does not happen without a mod", fault.message);
        Some((id.clone(), Fault { message, ..fault.clone() }.of(&id)))
    }

    /// Tries a load without these packages, and then the tick, and undoes both.
    fn would_pass(&mut self, without: &[String], sources: &Arc<Sources>, frame: Option<&[InputEvent]>) -> bool {
        let (tick, aside) = (self.sim.state.tick, [&self.aside_ids(), without].concat());
        let loaded =
            Content::build(sources.clone(), &self.log.setup.game, &aside).and_then(|c| self.sim.load(c.into()));
        let passed = loaded.and_then(|()| frame.map_or(Ok(()), |frame| self.sim.tick(frame))).is_ok();
        self.undo(tick);
        passed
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
