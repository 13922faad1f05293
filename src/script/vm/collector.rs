//! Collections. Luau's own pacing follows the clock, so it stays stopped.

use super::marker::{Collection, Marker};
use super::{Lua, MAX_MEMORY, Raw};
use glam::Vec3;
use mlua::ffi;

/// Garbage that may pile up beyond as much as is alive. Little enough of it stays in the processor's cache.
const SLACK: usize = 2 << 20;
/// While a sweep is under way, it goes on each time that the heap has grown by this much, and frees twice that.
const SWEEP_EVERY: usize = 256 << 10;

#[derive(Clone, Copy)]
pub struct Pace {
    /// Bytes of the heap, above which the collector has work to do.
    pub limit: usize,
    /// Bytes of the objects that there were at the last marking, less those swept since.
    survivors: usize,
}

impl Default for Pace {
    fn default() -> Self {
        Self { limit: SLACK, survivors: 0 }
    }
}

impl Lua {
    /// Ends the last sweep, and marks. Returns the weight of what is alive.
    pub(super) fn mark(self, collection: Collection) -> usize {
        let mut marker = self.begin_marking(collection);
        self.meet_roots(&mut marker);
        self.end_marking(marker)
    }

    pub(super) fn begin_marking(self, collection: Collection) -> Marker {
        self.sweep(usize::MAX);
        Marker::new(collection, self.control().names().mode)
    }

    pub(super) fn meet_roots(self, marker: &mut Marker) {
        let control = self.control();
        for root in self.roots() {
            marker.meet(root);
        }
        control.chunks.borrow().show_to(marker);
        control.origins.borrow().each_held(|value| marker.meet(value));
    }

    pub(super) fn end_marking(self, mut marker: Marker) -> usize {
        let control = self.control();
        let weight = marker.finish();
        control.chunks.borrow_mut().forget_the_dead();
        control.order().forget_the_dead();
        control.pace.set(Pace { survivors: self.bytes_in_objects(), ..control.pace.get() });
        marker.hand_over(self);
        self.pace();
        weight
    }

    fn roots(self) -> Vec<Raw> {
        let top = self.top();
        let control = self.control();
        let mut roots = vec![control.main_thread.get(), control.names().ordered_step];
        self.reserve();
        // SAFETY: there is room on the stack.
        unsafe { ffi::lua_pushvalue(self.0, ffi::LUA_REGISTRYINDEX) };
        roots.push(self.last().raw());
        for sample in [control.names().mode, Raw::from_handle(0), Raw::from_vector(Vec3::ZERO)] {
            roots.extend(self.push_raw(sample).metatable().map(|metatable| metatable.raw()));
        }
        self.set_top(top);
        roots
    }

    /// Goes on with the second half of a collection until about `bytes` are freed.
    pub(super) fn sweep(self, bytes: usize) {
        let mut freed = 0;
        while self.is_sweeping() && freed < bytes {
            let before = self.bytes_in_objects();
            self.step_collector();
            let step = before.saturating_sub(self.bytes_in_objects());
            freed += step;
            self.control().pace.update(|pace| Pace { survivors: pace.survivors.saturating_sub(step), ..pace });
            self.pace();
        }
    }

    pub fn bytes_in_objects(self) -> usize {
        // SAFETY: it only reads a count.
        unsafe { ffi::lua_totalbytes(self.0, -1) }
    }

    /// Sets how far the heap may grow before `catch_up` is due.
    fn pace(self) {
        let control = self.control();
        let used = control.heap.borrow().used();
        let pace = control.pace.get();
        let limit = if self.is_sweeping() {
            used + SWEEP_EVERY
        } else {
            (used + SLACK).max(2 * pace.survivors + SLACK).min(MAX_MEMORY + 16 * SLACK)
        };
        control.pace.set(Pace { limit, ..pace });
    }

    /// For a heap that has grown past its pace. Returns whether what is alive is within the limit.
    pub(super) fn catch_up(self) -> bool {
        let is_within_limit = || self.control().heap.borrow().used() <= MAX_MEMORY;
        if !self.is_sweeping() {
            self.mark(Collection::Hidden);
        }
        self.sweep(2 * SWEEP_EVERY);
        // The last resort shows scripts when it came, but the other choice is to fail.
        for collection in [Collection::Hidden, Collection::Visible] {
            if !is_within_limit() {
                self.mark(collection);
                self.sweep(usize::MAX);
            }
        }
        is_within_limit()
    }
}
