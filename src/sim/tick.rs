//! One simulation, with no history: load, tick, snapshot.

use super::input::InputEvent;
use super::{DT, Profile, Setup, State, TICKS_PER_SECOND, blame};
use crate::api::{FromLua, ToLua};
use crate::content::{Content, Sources};
use crate::fault::Fault;
use crate::script::vm;
use crate::script::{Script, compile};
use crate::world::StillTouching;
use serde_json::Value as Json;
use std::hash::Hasher;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Collecting at fixed ticks makes weak tables, and the order of keys that come and go, repeatable.
pub const COLLECT_EVERY: u64 = 32;
/// Bytes, which take about half a millisecond to free.
const SWEEP_IN_A_TICK: usize = 1 << 20;
/// A heap above this is collected only when it has doubled, since each collection takes about 1 ms for 2 MB.
const LARGE_HEAP: usize = 8 << 20;
/// Machine code is never freed, so only this many files ever get it.
const MAX_NATIVE: usize = 2_000;

pub struct Sim {
    pub state: State,
    script: Script,
    /// After the last collection.
    alive: usize,
    /// Time in ticks since whoever asks last cleared it.
    pub busy: Duration,
    /// Time in ticks that has not been spent again on making machine code.
    native_credit: Duration,
    native_files: usize,
}

pub struct Snapshot {
    pub state: State,
    vm: vm::Snapshot,
    alive: usize,
}

impl Snapshot {
    /// Roughly, in bytes, and without Lua's memory, which snapshots share.
    pub fn weight(&self) -> usize {
        self.state.world.weight() + size_of_val(&self.state.commands[..])
    }
}

impl Sim {
    pub fn new(setup: Arc<Setup>, sources: &Sources) -> Self {
        let three_dimensional = sources.package(&setup.game).is_some_and(|game| game.manifest.dimensions == Some(3));
        let mut state = State::new(setup, three_dimensional);
        let script = Script::new(&mut state);
        Self { state, script, alive: 0, busy: Duration::ZERO, native_credit: Duration::ZERO, native_files: 0 }
    }

    /// After a fault the simulation is half-changed, and only a restore makes it good again.
    fn call(&mut self, function: &str, arguments: impl ToLua) -> Result<(), Fault> {
        let result = self.script.call(&mut self.state, function, arguments);
        self.state.time_as(None);
        result.map_err(|failure| blame::fault(failure, &self.state))
    }

    /// Calls a function of the kernel whose answer JSON can hold.
    pub fn ask(&mut self, function: &str, arguments: impl ToLua) -> Result<Json, Fault> {
        let read = |value: vm::Value, state: &mut State| state.begin_binding(false).and(Json::from_lua(value, state));
        match self.script.ask(&mut self.state, function, arguments, read) {
            Ok(answer) => answer.map_err(|cause| Fault::new("", cause.replace('\0', ""))),
            Err(failure) => Err(blame::fault(failure, &self.state)),
        }
    }

    /// Seconds that one call may take.
    pub fn set_patience(&mut self, seconds: u32) {
        self.script.vm.patience = seconds;
    }

    /// The first load, or a reload.
    pub fn load(&mut self, content: Arc<Content>) -> Result<(), Fault> {
        let files = content.packages.iter().flat_map(|package| package.playable_files());
        compile::precompile(files.filter(|(path, _)| path.ends_with(".lua")).map(|(_, file)| &**file));
        let (state, began) = (&mut self.state, Instant::now());
        if state.loads < 2 {
            state.interpreted.extend(Script::hot_chunks(state.loads == 1).map(|chunk| (chunk, 0)));
        }
        // A reload leaves much garbage. Collecting it a tick later lets the new code show first.
        state.collect_at =
            (state.loads > 0).then(|| state.collect_at.filter(|&at| at > state.tick).unwrap_or(state.tick + 2));
        state.loads += 1;
        state.actions = content.actions.iter().map(|action| action.rebound(&state.setup.bindings)).collect();
        state.replaced = Some(std::mem::replace(&mut state.content, content.clone()));
        state.chance.reloading = state.tick > 0;
        state.memory_before_load = self.script.vm.memory();
        self.renew_assets();
        self.call("begin_load", ())?;
        content.packages.iter().try_for_each(|package| self.call("load_package", package.id()))?;
        self.call("load_late_files", ())?;
        // Merging runs no script, so it ends however much there is to merge.
        let patience = std::mem::replace(&mut self.script.vm.patience, 60);
        let merged = self.call("finish_load", ());
        self.script.vm.patience = patience;
        merged?;
        self.state.replaced = None;
        self.call("announce", ())?;
        if self.state.tick == 0 {
            self.state.camera_before = self.state.camera;
        } else {
            self.native_credit += began.elapsed();
        }
        Ok(())
    }

    /// Points entities and repeating sounds at the assets as they now are.
    fn renew_assets(&mut self) {
        let State { content, replaced, world, loops, .. } = &mut self.state;
        let current = |asset: &crate::content::Asset| {
            let (package, path) = asset.name.split_once('/')?;
            content.find(package)?.find_asset(path).cloned()
        };
        let before = replaced.iter().flat_map(|old| &old.packages).flat_map(|package| package.assets.values());
        if before.clone().any(|old| current(old).is_none_or(|new| new.hash != old.hash)) {
            world.renew_assets(&current);
            loops.retain(|_, sound| current(&sound.asset).map(|asset| sound.asset = asset).is_some());
        }
    }

    pub fn set_catalog(&mut self, catalog: Json) -> Result<(), Fault> {
        self.state.catalog = catalog.into();
        self.call("emit", "catalog")
    }

    pub fn tick(&mut self, frame: &[InputEvent]) -> Result<(), Fault> {
        let began = Instant::now();
        let state = &mut self.state;
        state.tick += 1;
        state.input.advance(frame);
        state.camera_before = state.camera;
        state.world.begin_tick();
        state.rays.iter_mut().for_each(Vec::clear);
        self.call("tick", 1.0 / f64::from(TICKS_PER_SECOND))?;
        for _ in 0..self.state.world.take_steps() {
            self.step_world()?;
        }
        self.state.world.end_tick();
        self.draw()?;
        self.state.time_as(Some(Profile::COLLECTOR));
        self.collect_if_due();
        self.state.time_as(None);
        let spent = began.elapsed();
        self.busy += spent;
        self.compile_native(spent)
    }

    fn step_world(&mut self) -> Result<(), Fault> {
        loop {
            self.state.time_as(Some(Profile::PHYSICS));
            match catch_unwind(AssertUnwindSafe(|| self.state.world.step(DT))) {
                Ok(Ok(())) => break,
                Ok(Err(StillTouching(expiring))) => self.call("separate", expiring)?,
                Err(_) => return Err(Fault::new("", "physics failed (are some bodies absurdly large or far?)")),
            }
        }
        if let Some(entity) = self.state.world.diverged().first() {
            let index = entity.index();
            let warning =
                format!("the body of entity {index} has stopped for good: its speed or place grew past all bounds");
            self.state.effects.warnings.push(warning);
        }
        self.call("step", ())
    }

    fn draw(&mut self) -> Result<(), Fault> {
        self.state.commands.clear();
        (self.state.drawing, self.state.detail) = (true, 0);
        self.call("emit", "draw")?;
        self.state.drawing = false;
        Ok(())
    }

    /// Runs `draw` again and keeps only what it drew, which no script can read. A fault waits for the next tick.
    pub fn redraw(&mut self) {
        let before = self.snapshot(None);
        self.state.input.advance(&[]);
        let drawn = self.draw().map(|()| std::mem::take(&mut self.state.commands));
        self.restore(&before);
        if let Ok(commands) = drawn {
            self.state.commands = commands;
        }
    }

    /// Marking and sweeping get their own ticks, for shorter pauses. A sweep comes just before each checkpoint.
    fn collect_if_due(&mut self) {
        let tick = self.state.tick;
        let is_due = self.state.collect_at == Some(tick) || (tick + 1).is_multiple_of(COLLECT_EVERY);
        if self.script.vm.sweep(if is_due { usize::MAX } else { SWEEP_IN_A_TICK }) {
            self.alive = self.script.vm.memory();
        }
        if is_due && !self.has_large_heap() {
            self.script.vm.mark();
        }
    }

    /// Machine code gives the same results and only saves time, so it is made once ticks have taken a few times as
    /// long as making it does, and for a file that is not being edited.
    fn compile_native(&mut self, spent: Duration) -> Result<(), Fault> {
        const WORTH: Duration = Duration::from_millis(4);
        self.native_credit += spent;
        let is_settled = |loaded: u64| loaded == 0 || self.state.tick > loaded + 2 * u64::from(TICKS_PER_SECOND);
        let due = (self.native_credit > WORTH && self.native_files < MAX_NATIVE).then_some(&self.state.interpreted);
        let Some((name, _)) = due.into_iter().flatten().find(|(_, loaded)| is_settled(**loaded)) else { return Ok(()) };
        let name = name.clone();
        self.state.interpreted.remove(&name);
        (self.native_credit, self.native_files) = (Duration::ZERO, self.native_files + 1);
        self.call("compile_native", name)
    }

    pub fn lua_memory(&self) -> usize {
        self.script.vm.memory()
    }

    pub fn lua_memory_in_snapshots(&self) -> usize {
        self.script.vm.memory_in_snapshots()
    }

    /// Covers the world, the random streams and script data.
    pub fn hash(&mut self) -> u64 {
        let mut hasher = xxhash_rust::xxh3::Xxh3::new();
        self.state.world.digest(&mut hasher);
        self.state.chance.digest(&mut hasher);
        self.script.hash(&mut self.state, &mut hasher);
        hasher.finish()
    }

    pub fn has_large_heap(&self) -> bool {
        self.alive >= LARGE_HEAP
    }

    /// Cheap enough for every tick, and covers only positions and chance.
    pub fn fingerprint(&self) -> u8 {
        let sums = [self.state.world.fingerprint(), self.state.chance.draws];
        xxhash_rust::xxh3::xxh3_64(bytemuck::bytes_of(&sums)) as u8
    }

    pub fn snapshot(&self, earlier: Option<&Snapshot>) -> Snapshot {
        let vm = self.script.vm.snapshot(earlier.map(|earlier| &earlier.vm));
        Snapshot { state: self.state.clone(), vm, alive: self.alive }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.script.vm.restore(&snapshot.vm);
        let (rays, profile) = (self.state.rays.take(), self.state.profile.take());
        (self.state, self.alive) = (snapshot.state.clone(), snapshot.alive);
        (self.state.rays, self.state.profile) = (rays, profile);
    }
}
