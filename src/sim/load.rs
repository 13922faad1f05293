//! The first load of a simulation's content, and each reload.

use super::Sim;
use crate::asset::Asset;
use crate::content::Content;
use crate::effects::Output;
use crate::fault::Fault;
use crate::kernel::Kernel;
use crate::script::compile;
use std::sync::Arc;
use std::time::Instant;

/// In seconds. Merging runs no script, so it ends however much there is to merge.
const MERGE_TIME_LIMIT: u32 = 60;

impl Sim {
    pub fn load(&mut self, content: Arc<Content>) -> Output {
        let files = content.packages.iter().flat_map(|package| package.playable_files());
        compile::precompile(files.filter(|(path, _)| path.ends_with(".lua")).map(|(_, file)| &**file));
        let began = Instant::now();
        self.begin_load(content);
        let is_first = self.state.loading.count == 1;
        let result = if is_first { self.run_packages() } else { self.without_records(Self::run_packages) };
        if self.ticks() == 0 {
            self.state.presentation.camera_before = self.state.presentation.camera;
        } else {
            self.native_code.add_credit(began.elapsed());
        }
        self.output(result)
    }

    fn begin_load(&mut self, content: Arc<Content>) {
        let tick = self.ticks();
        let state = &mut self.state;
        let is_reload = state.loading.count > 0;
        if state.loading.count < 2 {
            state.loading.interpreted.extend(Kernel::hot_chunks(is_reload).map(|chunk| (chunk, 0)));
        }
        if is_reload {
            self.collector.after_reload(tick);
        }
        state.loading.count += 1;
        state.loading.tick = tick;
        state.loading.memory_before = self.kernel.vm.memory();
        state.simulation.actions = content.actions.iter().map(|action| action.rebound(&state.setup.bindings)).collect();
        state.simulation.random.reloading = tick > 0;
        let replaced = std::mem::replace(&mut state.content, content);
        self.renew_assets(&replaced);
        self.state.loading.replaced = Some(replaced);
    }

    fn run_packages(&mut self) -> Result<(), Fault> {
        self.call("begin_load", ())?;
        for package in &self.state.content.clone().packages {
            self.call("load_package", package.id())?;
        }
        self.call("load_late_files", ())?;
        let time_limit = std::mem::replace(&mut self.kernel.vm.time_limit, MERGE_TIME_LIMIT);
        let merged = self.call("finish_load", ());
        self.kernel.vm.time_limit = time_limit;
        merged?;
        self.state.loading.replaced = None;
        self.call("announce", ())
    }

    /// Points entities and repeating sounds at the assets as they now are.
    fn renew_assets(&mut self, replaced: &Content) {
        let content = &self.state.content;
        let current = |asset: &Asset| {
            let (package, path) = asset.name.split_once('/')?;
            content.find(package)?.find_asset(path).cloned()
        };
        let mut old_assets = replaced.packages.iter().flat_map(|package| package.assets.values());
        if old_assets.all(|old| current(old).is_some_and(|new| new.hash == old.hash)) {
            return;
        }
        self.state.simulation.world.renew_assets(&current);
        self.state.presentation.loops.retain(|_, sound| {
            let Some(asset) = current(&sound.asset) else { return false };
            sound.asset = asset;
            true
        });
    }
}
