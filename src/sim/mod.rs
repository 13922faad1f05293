//! One simulation, with no history and no window: it loads, ticks, and can be copied.

mod blame;
mod collector;
mod limits;
mod load;
mod meaning;
mod native;
mod tick;

use crate::api::{FromLua, ToLua};
use crate::content::Sources;
use crate::effects::Output;
use crate::fault::Fault;
use crate::kernel::Kernel;
use crate::script::vm;
use crate::state::{Setup, State};
use collector::Collector;
use limits::Limits;
use serde_json::Value as Json;
use std::hash::Hasher;
use std::sync::Arc;
use std::time::Duration;

pub use collector::COLLECT_EVERY;

/// After a fault it is half-changed, and only a restore makes it good again.
pub struct Sim {
    pub state: State,
    kernel: Kernel,
    collector: Collector,
    limits: Limits,
    /// Time in ticks and loads since whoever asks last cleared it.
    pub busy: Duration,
}

pub struct Snapshot {
    pub state: State,
    vm: vm::Snapshot,
    collector: Collector,
}

impl Snapshot {
    /// Roughly, in bytes, and without Lua's memory, which snapshots share.
    pub fn weight(&self) -> usize {
        let presentation = &self.state.presentation;
        let drawn = size_of_val(&presentation.commands[..]) + presentation.canvases.size_in_bytes();
        self.state.simulation.world.size_in_bytes() + drawn
    }
}

impl Sim {
    pub fn new(setup: Arc<Setup>, sources: &Sources) -> Self {
        let three_dimensional = sources.package(&setup.game).is_some_and(|game| game.manifest.dimensions == Some(3));
        let mut state = State::new(setup, three_dimensional);
        let kernel = Kernel::new(&mut state);
        Self { state, kernel, collector: Collector::default(), limits: Limits::default(), busy: Duration::ZERO }
    }

    /// How many ticks have passed.
    pub fn ticks(&self) -> u64 {
        self.state.simulation.tick
    }

    /// Calls a function of the kernel.
    fn call(&mut self, function: &str, arguments: impl ToLua) -> Result<(), Fault> {
        native::choose(&mut self.kernel.vm, self.state.simulation.tick);
        let result = self.kernel.call(&mut self.state, function, arguments);
        self.state.profiler.stop();
        result.map_err(|failure| self.blame(failure))
    }

    /// Every way into the simulation ends here, so that its effects leave with it.
    fn output<T>(&mut self, result: Result<T, Fault>) -> Output<T> {
        self.state.quotas.end_tick();
        self.renew_budgets();
        let mut effects = std::mem::take(&mut self.state.effects);
        effects.tick = self.ticks();
        Output { result, effects }
    }

    /// Calls a function of the kernel whose answer JSON can hold.
    pub fn ask(&mut self, function: &str, arguments: impl ToLua) -> Output<Json> {
        let read = |value: vm::Value, state: &mut State| {
            state.quotas.begin_call();
            Json::from_lua(value, state)
        };
        let result = match self.kernel.ask(&mut self.state, function, arguments, read) {
            Ok(answer) => answer.map_err(|bad| Fault::new("", bad)),
            Err(failure) => Err(self.blame(failure)),
        };
        self.output(result)
    }

    /// Runs a line of the console.
    pub fn evaluate(&mut self, package: &str, line: &str) -> Output<Json> {
        self.without_records(|sim| {
            let must_recompile = sim.kernel.pin_constants(&mut sim.state, package, line);
            if must_recompile && let Err(fault) = sim.recompile() {
                return sim.output(Err(fault));
            }
            let blueprints = sim.read_blueprints();
            Output::gather(|effects| {
                let answer = effects.absorb(sim.ask("evaluate", (package, line)))?;
                let followed = sim.follow_edits(blueprints, &sim.state.content.sources.clone());
                effects.absorb(sim.output(followed))?;
                Ok(answer)
            })
        })
    }

    /// For a change from outside the game, which may itself be what forfeits them.
    fn without_records<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let kept_records = std::mem::replace(&mut self.state.simulation.progress.keeps_records, false);
        let result = change(self);
        self.state.simulation.progress.keeps_records = kept_records;
        result
    }

    /// A game's own catalog also brings the keys that the player has just chosen.
    pub fn set_catalog(&mut self, catalog: Json) -> Output {
        if let Ok(bindings) = serde_json::from_value(catalog["bindings"].clone()) {
            Arc::make_mut(&mut self.state.setup).bindings = bindings;
            self.state.bind_actions();
        }
        self.state.simulation.catalog = catalog.into();
        let result = self.call("emit", "catalog");
        self.output(result)
    }

    pub fn lua_memory(&self) -> usize {
        self.kernel.vm.memory()
    }

    pub fn lua_memory_in_snapshots(&self) -> usize {
        self.kernel.vm.memory_in_snapshots()
    }

    pub fn has_large_heap(&self) -> bool {
        self.collector.has_large_heap()
    }

    /// Covers the world, the random streams and script data.
    pub fn hash(&mut self) -> u64 {
        let mut hasher = xxhash_rust::xxh3::Xxh3::new();
        self.state.simulation.world.digest(&mut hasher);
        self.state.simulation.random.digest(&mut hasher);
        self.kernel.hash(&mut self.state, &mut hasher);
        hasher.finish()
    }

    /// Cheap enough for every tick, and covers only positions and random draws.
    pub fn fingerprint(&self) -> u8 {
        let sums = [self.state.simulation.world.fingerprint(), self.state.simulation.random.checksum];
        xxhash_rust::xxh3::xxh3_64(bytemuck::bytes_of(&sums)) as u8
    }

    pub fn snapshot(&self, earlier: Option<&Snapshot>) -> Snapshot {
        let vm = self.kernel.vm.snapshot(earlier.map(|earlier| &earlier.vm));
        Snapshot { state: self.state.clone(), vm, collector: self.collector }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.kernel.vm.restore(&snapshot.vm);
        let profiler = std::mem::take(&mut self.state.profiler);
        self.state = State { profiler, ..snapshot.state.clone() };
        self.collector = snapshot.collector;
    }
}
