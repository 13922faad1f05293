//! Everything of a run that lives outside Lua. A checkpoint is a clone of this and a snapshot of the VM.

use super::chance::Chance;
use super::input::Input;
use super::profile::Profile;
use super::saved::Saved;
use crate::content::{Action, Content, Kind, Values};
use crate::script::vm::Frame;
use crate::view::{Camera, Command, Cursor, DrawList, Environment, Layer, Particles, Sound};
use crate::world::World;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use std::collections::BTreeMap;
use std::sync::Arc;

const MAX_VALUES: usize = 1_000_000;
const MAX_PRINTED: usize = 1 << 20;
const MAX_REQUESTS: usize = 10_000;
const MAX_LEVEL_BYTES: usize = 16 << 20;

/// All that sways a run apart from its files and its input.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Setup {
    pub game: String,
    pub seed: u64,
    pub level: Option<String>,
    pub loaded: Option<Loaded>,
    /// The mods that were asked for, which name the shelf for records.
    pub mods: Vec<String>,
    pub settings: Values,
    pub bindings: Values<Vec<String>>,
    /// By shelf, and then by key.
    pub saved: Values,
    pub date: String,
    pub from_menu: bool,
    pub reduced_motion: bool,
    pub catalog: Json,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Loaded {
    pub file: String,
    pub document: Json,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    #[default]
    Running,
    Won,
    Lost,
}

/// What a script asks of whoever runs the simulation.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Restart { seed: Option<u64>, level: Option<String> },
    Quit,
    Save { shelf: String, record: bool, key: String, value: Json },
    SaveLevel { id: String, level: Json },
    Play { game: String, seed: Option<u64>, level: Option<String> },
    Watch { replay: String },
    Preview { game: Option<String> },
    SetMod { id: String, enabled: bool },
    SetSetting { package: String, name: String, value: Json },
    SetKeys { package: String, action: String, keys: Option<Vec<String>> },
    SetPreference { name: String, value: Json },
}

/// What leaves the simulation. It is held until its tick has succeeded, so nothing happens twice.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    /// Whole lines.
    pub printed: String,
    pub warnings: Vec<String>,
    pub sounds: Vec<Sound>,
    pub particles: Vec<Particles>,
    pub requests: Vec<Request>,
    requested_values: usize,
}

impl Effects {
    pub fn append(&mut self, other: &mut Self) {
        self.printed.extend(other.printed.drain(..));
        self.warnings.append(&mut other.warnings);
        self.sounds.append(&mut other.sounds);
        self.particles.append(&mut other.particles);
        self.requests.append(&mut other.requests);
        other.requested_values = 0;
    }
}

#[derive(Clone)]
pub struct State {
    pub setup: Arc<Setup>,
    pub content: Arc<Content>,
    pub tick: u64,
    pub world: World,
    pub input: Input,
    pub actions: Vec<Action>,
    pub chance: Chance,
    pub saved: Saved,
    pub outcome: Outcome,
    pub result: Arc<Json>,
    pub catalog: Arc<Json>,

    pub camera: Camera,
    pub camera_before: Camera,
    pub environment: Environment,
    pub commands: Vec<Command>,
    pub layer: Layer,
    pub drawing: bool,
    /// Letters and polygon points drawn in this tick.
    pub detail: usize,
    pub cursor: Cursor,
    pub loops: BTreeMap<String, Sound>,
    /// The bytes that each asset in use takes in a renderer.
    pub decoded: BTreeMap<String, u64>,
    pub effects: Effects,

    /// The file whose file-level code is running.
    pub loading: Option<String>,
    /// In a reload, the content from before it.
    pub replaced: Option<Arc<Content>>,
    pub loads: u64,
    pub collect_at: Option<u64>,
    /// Files that have no machine code yet, with the tick at which each was loaded.
    pub interpreted: BTreeMap<String, u64>,
    /// Lua's, in bytes.
    pub memory_before_load: usize,
    /// The package whose handler began last.
    entered: String,
    /// What the running binding may still read.
    budget: usize,
    level_bytes: usize,

    /// Kept only while the tools want them.
    pub rays: Option<Vec<[Vec3; 2]>>,
    pub profile: Option<Profile>,
}

impl State {
    pub fn new(setup: Arc<Setup>, three_dimensional: bool) -> Self {
        Self {
            content: Arc::default(),
            tick: 0,
            world: World::new(three_dimensional),
            input: Input::default(),
            actions: Vec::new(),
            chance: Chance::new(setup.seed),
            saved: Saved::new(&setup.saved),
            outcome: Outcome::Running,
            result: Json::Object(Default::default()).into(),
            catalog: setup.catalog.clone().into(),
            camera: Camera::default(),
            camera_before: Camera::default(),
            environment: Environment::default(),
            commands: Vec::new(),
            layer: Layer::Screen,
            drawing: false,
            detail: 0,
            cursor: Cursor::Arrow,
            loops: BTreeMap::new(),
            decoded: BTreeMap::new(),
            effects: Effects::default(),
            loading: None,
            replaced: None,
            loads: 0,
            collect_at: None,
            interpreted: BTreeMap::new(),
            memory_before_load: 0,
            entered: String::new(),
            budget: MAX_VALUES,
            level_bytes: 0,
            rays: None,
            profile: None,
            setup,
        }
    }

    pub fn draw_list(&self) -> DrawList<'_> {
        DrawList {
            three_dimensional: self.world.is_three_dimensional(),
            canvas: self.input.canvas,
            camera_before: self.camera_before,
            camera: self.camera,
            environment: &self.environment,
            entities: self.world.placed(),
            speed: self.world.speed,
            phase: self.world.phase(),
            commands: &self.commands,
        }
    }

    /// File-level code sees no time pass, or a reload would take what it derives from the time for an edit.
    pub fn script_tick(&self) -> u64 {
        if self.loading.is_some() { 0 } else { self.tick }
    }

    pub fn set_loading(&mut self, file: Option<String>) {
        match &file {
            Some(file) => self.chance.start_stream(Some(file), 0),
            None => self.chance.end_load(),
        }
        self.loading = file;
    }

    #[inline]
    pub fn begin_binding(&mut self, needs_play: bool) -> Result<(), String> {
        self.budget = MAX_VALUES;
        if needs_play && self.loading.is_some() {
            return Err("file-level code runs again on every reload, so it cannot do this; \
                move the call into events.on(\"start\", function() … end)"
                .into());
        }
        Ok(())
    }

    #[inline]
    pub fn spend(&mut self, values: usize) -> Result<(), String> {
        let left = self.budget.checked_sub(values);
        self.budget = left.ok_or_else(|| format!("past the limit of {MAX_VALUES} values in one call"))?;
        Ok(())
    }

    pub fn enter(&mut self, package: &str) {
        package.clone_into(&mut self.entered);
        self.time_as(Some(package));
    }

    /// Whose time it is from now on, if the tools want to know.
    pub fn time_as(&mut self, name: Option<&str>) {
        if let Some(profile) = &mut self.profile {
            profile.switch(name);
        }
    }

    pub fn is_mod(&self, package: &str) -> bool {
        package != self.setup.game && self.content.find(package).is_some_and(|one| one.manifest.kind == Kind::Mod)
    }

    /// The package that answers for a stack: the innermost mod since the kernel last handed over, or else the
    /// outermost package. So a mod answers for what it passes to a game or a library, and not for a rule under it.
    pub fn responsible(&self, stack: &[Frame]) -> String {
        let hands_over =
            |frame: &Frame| frame.is_kernel() && frame.function.as_ref().is_some_and(|f| f.starts_with("dispatch"));
        let frames = stack.iter().skip_while(|frame| frame.is_kernel()).take_while(|frame| !hands_over(frame));
        let packages = frames.filter(|frame| !frame.is_kernel()).filter_map(|frame| frame.chunk.split('/').next());
        packages.clone().find(|id| self.is_mod(id)).or(packages.last()).unwrap_or(&self.entered).into()
    }

    pub fn print(&mut self, line: &str) -> Result<(), String> {
        let hash_in = |content: &Content| {
            let (package, path) = self.loading.as_ref()?.split_once('/')?;
            Some(content.find(package)?.files.get(path)?.hash)
        };
        // A reload runs unchanged files again too, and they have had their say.
        if self.replaced.as_deref().and_then(hash_in).is_some_and(|old| Some(old) == hash_in(&self.content)) {
            return Ok(());
        }
        if self.effects.printed.len() + line.len() > MAX_PRINTED {
            return Err("print: past the limit of 1 MB a tick".into());
        }
        self.effects.printed.extend([line, "\n"]);
        Ok(())
    }

    pub fn request(&mut self, request: Request) -> Result<(), String> {
        // Each may hold as much as one call can read.
        self.effects.requested_values += MAX_VALUES - self.budget;
        if self.effects.requests.len() == MAX_REQUESTS || self.effects.requested_values > MAX_VALUES * 4 {
            return Err(format!("past the limit of {MAX_REQUESTS} saves and requests a tick, or of their size"));
        }
        self.effects.requests.push(request);
        Ok(())
    }

    pub fn charge_levels(&mut self, bytes: usize) -> Result<(), String> {
        // A file takes at least a block of the disk.
        self.level_bytes += bytes.max(16 << 10);
        match self.level_bytes > MAX_LEVEL_BYTES {
            true => Err(format!("past the limit of {} MB of levels saved in one run", MAX_LEVEL_BYTES >> 20)),
            false => Ok(()),
        }
    }

    pub fn shelf(&self, package: &str, record: bool) -> String {
        super::saved::shelf(package, record.then_some(&self.setup.mods))
    }

    pub fn save(&mut self, package: &str, record: bool, key: String, value: Json) -> Result<(), String> {
        let shelf = self.shelf(package, record);
        match self.saved.set(&shelf, &key, &value)? {
            true => self.request(Request::Save { shelf, record, key, value }),
            false => Ok(()),
        }
    }
}
