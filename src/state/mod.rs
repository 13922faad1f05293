//! Everything of a run that lives outside Lua. A checkpoint is a clone of this and a snapshot of the VM.

mod attribution;
mod canvases;
mod known_assets;
mod loading;
mod overrides;
mod presentation;
mod profile;
mod quotas;
mod random;
mod reads;
mod saved;
mod setup;
mod simulation;
mod sounds;

pub use attribution::{Attribution, HANDOVER_MODULE};
pub use canvases::Canvases;
pub use known_assets::KnownAssets;
pub use loading::Loading;
pub use overrides::Overrides;
pub use presentation::Presentation;
pub use profile::{Instruments, Profile, Profiler, ScriptTimes, Spender};
pub use quotas::Quotas;
pub use random::RandomStreams;
pub use reads::{ReadSet, Reads};
pub use saved::{Saved, shelf};
pub use setup::{Loaded, MAX_GHOST_BYTES, MAX_SEED, Rival, Setup};
pub use simulation::{Listing, Outcome, Progress, Simulation};
pub use sounds::{Playing, Sounds};

use crate::content::{Action, Content};
use crate::effects::Effects;
use crate::input::Input;
use crate::view::DrawList;
use crate::world::World;
use serde_json::Value as Json;
use std::sync::Arc;

#[derive(Clone)]
pub struct State {
    pub setup: Arc<Setup>,
    pub content: Arc<Content>,
    pub simulation: Simulation,
    pub presentation: Presentation,
    pub loading: Loading,
    pub quotas: Quotas,
    pub known_assets: KnownAssets,
    pub reads: Reads,
    pub attribution: Attribution,
    pub overrides: Overrides,
    pub profiler: Profiler,
    /// Of the tick or the load in progress. It is empty between them.
    pub effects: Effects,
}

/// What a binding can ask for. It names the parts that it needs, and gets no others.
pub struct Parts<'a> {
    pub setup: &'a Setup,
    pub content: &'a Content,
    /// It is 0 in file-level code, or a reload would take what that derives from the time for an edit.
    pub tick: u64,
    pub input: &'a Input,
    pub actions: &'a [Action],
    pub catalog: &'a Json,
    pub reads: &'a Reads,
    pub world: &'a mut World,
    pub random: &'a mut RandomStreams,
    pub saved: &'a mut Saved,
    pub progress: &'a mut Progress,
    pub presentation: &'a mut Presentation,
    pub loading: &'a mut Loading,
    pub quotas: &'a mut Quotas,
    pub attribution: &'a mut Attribution,
    pub overrides: &'a mut Overrides,
    pub profiler: &'a mut Profiler,
    pub effects: &'a mut Effects,
}

impl State {
    pub fn new(setup: Arc<Setup>, three_dimensional: bool) -> Self {
        Self {
            simulation: Simulation::new(&setup, three_dimensional),
            setup,
            content: Arc::default(),
            presentation: Presentation::default(),
            loading: Loading::default(),
            quotas: Quotas::default(),
            known_assets: KnownAssets::default(),
            reads: Reads::default(),
            attribution: Attribution::default(),
            overrides: Overrides::default(),
            profiler: Profiler::default(),
            effects: Effects::default(),
        }
    }

    /// Gives the content's actions the player's keys.
    pub fn bind_actions(&mut self) {
        self.simulation.actions =
            self.content.actions.iter().map(|action| action.rebound(&self.setup.bindings)).collect();
    }

    #[inline(always)]
    pub fn parts(&mut self) -> Parts<'_> {
        let simulation = &mut self.simulation;
        Parts {
            setup: &self.setup,
            content: &self.content,
            tick: if self.loading.file.is_some() { 0 } else { simulation.tick },
            input: &simulation.input,
            actions: &simulation.actions,
            catalog: &simulation.catalog,
            reads: &self.reads,
            world: &mut simulation.world,
            random: &mut simulation.random,
            saved: &mut simulation.saved,
            progress: &mut simulation.progress,
            presentation: &mut self.presentation,
            loading: &mut self.loading,
            quotas: &mut self.quotas,
            attribution: &mut self.attribution,
            overrides: &mut self.overrides,
            profiler: &mut self.profiler,
            effects: &mut self.effects,
        }
    }

    pub fn draw_list(&self) -> DrawList<'_> {
        let Simulation { world, input, .. } = &self.simulation;
        DrawList {
            three_dimensional: world.is_three_dimensional(),
            canvas: input.canvas,
            resolution: self.content.resolution,
            camera_before: self.presentation.camera_before,
            camera: self.presentation.camera,
            environment: &self.presentation.environment,
            entities: world.placed(),
            speed: world.speed,
            phase: world.phase(),
            ticks: self.simulation.tick,
            commands: &self.presentation.commands,
            canvases: self.presentation.canvases.all(),
            fallback_fonts: &self.content.fallback_fonts,
        }
    }
}
