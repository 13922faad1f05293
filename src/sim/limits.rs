//! Each package's budget of time and memory.

use super::{Sim, blame};
use crate::api::ToLua;
use crate::effects::Output;
use crate::fault::Fault;
use crate::script::vm::{Allowance, Failure, Holding, MAX_MEMORY};
use crate::waiting;
use serde_json::Value as Json;

/// How many times the limit of a tick `start` and `reload` may take, which may well generate a level.
const TICKS_FOR_START: u32 = 30;
/// In bytes.
const MAX_MOD_MEMORY: usize = MAX_MEMORY / 2;
/// A mod that holds less is not why memory is full.
const LIGHT_MOD_MEMORY: usize = MAX_MEMORY / 16;
/// The heap grows by at least this much from one census to the next.
const CENSUS_GAP: usize = 16 << 20;

#[derive(Clone, Copy)]
pub struct Limits {
    /// What a package may take in a tick.
    seconds: u32,
    /// While the heap is smaller, no mod can be past its limit.
    census_at: usize,
    can_be_cancelled: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self { seconds: 1, census_at: MAX_MOD_MEMORY, can_be_cancelled: true }
    }
}

impl Sim {
    /// The seconds of processor time that each package may take in a tick.
    pub fn set_time_limit(&mut self, seconds: u32) {
        self.limits.seconds = seconds;
        self.kernel.vm.set_allowance(Allowance { seconds, can_be_cancelled: false });
    }

    /// Whether a person may give up a `start` or a `reload`.
    pub fn allow_cancelling(&mut self, is_allowed: bool) {
        self.limits.can_be_cancelled = is_allowed;
    }

    /// Gives `work` budgets of its own.
    pub(super) fn with_allowance<T>(&mut self, allowance: Allowance, work: impl FnOnce(&mut Self) -> T) -> T {
        self.renew_budgets();
        self.kernel.vm.set_allowance(allowance);
        let result = work(self);
        self.renew_budgets();
        self.set_time_limit(self.limits.seconds);
        result
    }

    /// As `ask`, with a time limit of its own.
    pub fn ask_within(&mut self, seconds: u32, function: &str, arguments: impl ToLua) -> Output<Json> {
        self.with_allowance(Allowance { seconds, can_be_cancelled: false }, |sim| sim.ask(function, arguments))
    }

    pub(super) fn renew_budgets(&mut self) {
        _ = self.kernel.vm.renew_budgets();
    }

    /// Sends `start` and `reload`.
    pub(super) fn announce(&mut self, is_first: bool) -> Result<(), Fault> {
        let title = self.title();
        let _task = waiting::announce(title, format!("{} {title}", if is_first { "Starting" } else { "Reloading" }));
        let Limits { seconds, can_be_cancelled, .. } = self.limits;
        let allowance = Allowance { seconds: seconds * TICKS_FOR_START, can_be_cancelled };
        self.with_allowance(allowance, |sim| sim.call("announce", ()))
    }

    /// The game's.
    pub fn title(&self) -> &str {
        let id = &self.state.setup.game;
        self.state.content.find(id).map_or(id, |game| game.manifest.title())
    }

    /// Call between ticks. It fails for a mod that holds too much, and scripts cannot notice it.
    pub fn check_memory(&mut self) -> Result<(), Fault> {
        let content = &self.state.content;
        if self.lua_memory() <= self.limits.census_at || !content.packages.iter().any(|one| content.is_mod(one.id())) {
            return Ok(());
        }
        let heaviest = self.heaviest_mod(self.kernel.census(&self.state));
        if heaviest.bytes > MAX_MOD_MEMORY {
            self.limits.census_at = MAX_MOD_MEMORY;
            let limit = format!("past the limit of {} MB of Lua memory for one mod", MAX_MOD_MEMORY >> 20);
            return Err(self.hoarding(&heaviest, &limit));
        }
        self.limits.census_at = self.lua_memory() + (MAX_MOD_MEMORY - heaviest.bytes).max(CENSUS_GAP);
        Ok(())
    }

    /// Memory runs out on whoever happens to need some next, so a census says whose fault that is.
    pub(super) fn blame(&mut self, failure: Failure) -> Fault {
        let is_memory_full = failure.is_memory_full;
        let fault = blame::fault(failure, &self.state);
        if !is_memory_full {
            return fault;
        }
        let lua = self.kernel.vm.lua();
        let bytes_before = lua.bytes_in_objects();
        let mut holdings = self.kernel.census(&self.state);
        let held_by_the_call = bytes_before.saturating_sub(lua.bytes_in_objects());
        if let Some(running) = holdings.iter_mut().find(|holding| Some(&holding.package) == fault.package.as_ref()) {
            running.bytes += held_by_the_call;
        }
        let heaviest = self.heaviest_mod(holdings);
        if Some(&heaviest.package) == fault.package.as_ref() && heaviest.bytes > LIGHT_MOD_MEMORY {
            fault
        } else if heaviest.bytes > LIGHT_MOD_MEMORY.max(held_by_the_call) {
            self.hoarding(&heaviest, &fault.message)
        } else {
            fault.of(&self.state.setup.game)
        }
    }

    fn heaviest_mod(&self, holdings: Vec<Holding>) -> Holding {
        let mods = holdings.into_iter().filter(|holding| self.state.content.is_mod(&holding.package));
        mods.max_by_key(|holding| holding.bytes).unwrap_or_default()
    }

    fn hoarding(&self, holding: &Holding, limit: &str) -> Fault {
        let id = &holding.package;
        let message = format!("{limit}: {id:?} holds {} MB", holding.bytes >> 20);
        match holding.largest_variable.as_ref().filter(|variable| variable.bytes > holding.bytes / 2) {
            Some(variable) => {
                let file = self.state.content.display_path(&variable.chunk);
                Fault::new(file, format!("{message}, most of it in `{}`", variable.name)).of(id)
            }
            None => Fault::new("", message).of(id),
        }
    }
}
