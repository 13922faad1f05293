//! The first load of a simulation's content, and each reload.

use super::Sim;
use super::meaning::means_the_same;
use crate::api::Blueprints;
use crate::asset::Asset;
use crate::content::{Content, Sources};
use crate::effects::Output;
use crate::fault::Fault;
use crate::script::vm::Allowance;
use crate::view::fixed_canvas;
use std::sync::Arc;
use std::time::Instant;

/// Merging runs no script, so it ends however much there is to merge.
const MERGE_ALLOWANCE: Allowance = Allowance { seconds: 60, can_be_cancelled: false };

impl Sim {
    pub fn load(&mut self, content: Arc<Content>) -> Output {
        let means_the_same = means_the_same(&self.state.content, &content);
        self.load_with(content, means_the_same, None)
    }

    /// For a load in a run's log, which says whether it changed only comments and layout.
    pub fn repeat_load(&mut self, content: Arc<Content>, means_the_same: bool) -> Output {
        self.load_with(content, means_the_same, None)
    }

    /// `restarting` is a mod that `content` leaves out, and that is to start afresh when it returns.
    pub fn load_forgetting(&mut self, content: Arc<Content>, restarting: &str) -> Output {
        self.load_with(content, false, Some(restarting))
    }

    fn load_with(&mut self, content: Arc<Content>, means_the_same: bool, restarting: Option<&str>) -> Output {
        self.state.loading.means_the_same = means_the_same;
        let began = Instant::now();
        let result = if self.state.loading.count == 0 {
            self.begin_load(content);
            self.run_packages(None).and_then(|()| self.announce(true))
        } else {
            self.without_records(|sim| sim.reload(content, restarting))
        };
        if self.ticks() == 0 {
            self.state.presentation.camera_before = self.state.presentation.camera;
        }
        self.busy += began.elapsed();
        self.output(result)
    }

    fn reload(&mut self, content: Arc<Content>, restarting: Option<&str>) -> Result<(), Fault> {
        self.collector.after_reload(self.ticks());
        let blueprints = self.read_blueprints();
        let replaced = self.state.content.clone();
        self.begin_load(content);
        self.run_packages(restarting)?;
        self.follow_edits(blueprints, &replaced.sources)?;
        self.announce(false)
    }

    pub(super) fn read_blueprints(&mut self) -> Blueprints {
        Blueprints::read(self.kernel.vm.lua(), &mut self.state)
    }

    /// A fault names the files that differ from `earlier`.
    pub(super) fn follow_edits(&mut self, before: Blueprints, earlier: &Sources) -> Result<(), Fault> {
        let dropped = before.follow_edits(self.kernel.vm.lua(), &mut self.state).map_err(|cause| {
            let changes = self.state.content.sources.changes(earlier);
            let paths: Vec<String> = changes.into_iter().map(|change| change.path).collect();
            Fault::new(paths.join(", "), format!("in a blueprint that is in use: {cause}"))
        })?;
        self.call("destroy", dropped)
    }

    /// Loads the same content again, as it must now be compiled. Scripts notice nothing.
    pub(super) fn recompile(&mut self) -> Result<(), Fault> {
        let random = self.state.simulation.random.clone();
        let notices = self.state.effects.notices.len();
        self.begin_load(self.state.content.clone());
        self.run_packages(None)?;
        self.state.simulation.random = random;
        self.state.effects.notices.truncate(notices);
        Ok(())
    }

    fn begin_load(&mut self, content: Arc<Content>) {
        let tick = self.ticks();
        let state = &mut self.state;
        state.loading.count += 1;
        state.known_assets = Default::default();
        state.loading.memory_before = self.kernel.vm.memory();
        state.simulation.random.reloading = tick > 0;
        state.simulation.input.fix_canvas(content.resolution.map(fixed_canvas));
        state.presentation.canvases.keep_those_of(|id| content.find(id).is_some());
        let replaced = std::mem::replace(&mut state.content, content);
        state.bind_actions();
        self.renew_assets(&replaced);
        self.state.loading.replaced = Some(replaced);
        self.kernel.compile_packages(&mut self.state);
    }

    fn run_packages(&mut self, restarting: Option<&str>) -> Result<(), Fault> {
        self.call("begin_load", ())?;
        for package in &self.state.content.clone().packages {
            self.call("load_package", package.id())?;
        }
        self.call("load_late_files", ())?;
        self.with_allowance(MERGE_ALLOWANCE, |sim| sim.call("finish_load", restarting))?;
        self.state.loading.replaced = None;
        Ok(())
    }

    /// Points entities and sounds at the assets as they now are.
    fn renew_assets(&mut self, replaced: &Content) {
        let content = &self.state.content;
        let current = |asset: &Asset| {
            let (package, path) = asset.name.split_once('/')?;
            content.find(package)?.find_asset(path).cloned()
        };
        let mut old_assets = replaced.packages.iter().flat_map(|package| package.assets.values());
        // In a replay every version of an asset has the bytes of the installed one, or none, but its own probe.
        if old_assets.all(|old| current(old).is_some_and(|new| new.hash == old.hash && new.probed() == old.probed())) {
            return;
        }
        self.state.simulation.world.renew_assets(&current);
        self.state.presentation.canvases.renew_assets(&current);
        self.state.presentation.sounds.renew_assets(&current);
    }
}
