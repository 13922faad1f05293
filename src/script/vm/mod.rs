//! A Luau state that can be stopped, capped and put back to an earlier moment.
//!
//! It uses mlua's C interface, because mlua's own state keeps Rust values inside the Lua heap and bookkeeping
//! outside it, and neither survives a restore. All `unsafe` code of the script host is in this folder.

mod functions;
mod heap;
mod layout;
mod stack;
mod walk;
mod watchdog;

pub use functions::{Frame, KERNEL, Origin};
pub use stack::{Kind, Lua, Value};

use heap::{Heap, HeapSnapshot};
use mlua::ffi::{self, lua_State};
use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_int, c_void};
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::atomic::{AtomicPtr, Ordering};
use watchdog::Watchdog;

pub const MAX_MEMORY: usize = 512 << 20;
/// Garbage that may pile up, beyond as much as is alive, before a collection in the middle of a call.
const SLACK: usize = 32 << 20;

/// A Rust function that Lua can call. It never calls Lua back, so it has the host to itself.
pub trait Binding<Host> {
    /// Returns how many results it pushed.
    fn call(lua: Lua, host: &mut Host) -> Result<i32, String>;
}

/// A binding, ready for a VM with that host.
pub struct Native<Host>(ffi::lua_CFunction, PhantomData<fn(&mut Host)>);

impl<Host> Native<Host> {
    /// Notes the stack where an error was first raised. The kernel uses it too, where it must catch and raise again.
    pub const ON_ERROR: Self = Self(on_error, PhantomData);

    pub const fn of<B: Binding<Host>>() -> Self {
        Self(trampoline::<Host, B>, PhantomData)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Failure {
    pub message: String,
    /// Innermost first.
    pub stack: Vec<Frame>,
}

/// What Luau's callbacks reach.
#[derive(Default)]
struct Control {
    heap: RefCell<Heap>,
    callbacks: Cell<*mut ffi::lua_Callbacks>,
    /// Lent for the call in progress.
    host: Cell<*mut c_void>,
    watchdog: RefCell<Option<Watchdog>>,
    /// How many chunks have been compiled to machine code, including those that a restore has since undone.
    compiled: Cell<usize>,
    /// How many of those the heap, as it now is, knows about.
    known_compiled: Cell<usize>,
    /// Only then may an allocation fail: the error that follows must not unwind through Rust.
    in_script: Cell<bool>,
    collect_above: Cell<usize>,
    /// Once set, every safepoint fails until control is back in Rust, so `pcall` cannot hold on.
    stopped: Cell<bool>,
    failure: RefCell<Option<Failure>>,
}

impl Control {
    /// After a collection.
    fn allow_garbage(&self) {
        let alive = self.heap.borrow().used();
        self.collect_above.set((alive * 2).min(MAX_MEMORY.max(alive)) + SLACK);
    }
}

pub struct Vm<Host> {
    main: Lua,
    control: Rc<Control>,
    /// Seconds that one call may take.
    pub time_limit: u32,
    host: PhantomData<fn(&mut Host)>,
}

pub struct Snapshot {
    heap: HeapSnapshot,
    collect_above: usize,
    known_compiled: usize,
    /// Ties it to its VM, and lets the blocks outlive it.
    control: Rc<Control>,
}

impl<Host> Vm<Host> {
    /// The collector runs only when asked, since its own pacing follows the clock and would sway `pairs`.
    pub fn new() -> Self {
        let control = Rc::new(Control { collect_above: Cell::new(SLACK), ..Control::default() });
        let shared = Rc::as_ptr(&control).cast_mut().cast();
        // SAFETY: `control` outlives the state, which `drop` closes after it has stopped the watchdog.
        let main = unsafe {
            let state = ffi::lua_newstate(allocate, shared);
            assert!(!state.is_null(), "no memory for Lua");
            ffi::lua_gc(state, ffi::LUA_GCSTOP, 0);
            ffi::lua_gc(state, ffi::LUA_GCSETSTEPSIZE, 32);
            ffi::luaL_openlibs(state);
            ffi::lua_setsafeenv(state, ffi::LUA_GLOBALSINDEX, 1);
            ffi::lua_setlightuserdataname(state, 0, c"Entity".as_ptr());
            if ffi::luau_codegen_supported() != 0 {
                ffi::luau_codegen_create(state);
            }
            control.callbacks.set(ffi::lua_callbacks(state));
            (*control.callbacks.get()).userdata = shared;
            Lua(state)
        };
        let callbacks = AtomicPtr::new(control.callbacks.get());
        // SAFETY: Luau allows another thread to set this one field, and the watchdog ends before the state does.
        let arm = move || unsafe { (*callbacks.load(Ordering::Relaxed)).interrupt = Some(interrupt) };
        control.watchdog.replace(Some(Watchdog::start(arm)));
        Self { main, control, time_limit: 1, host: PhantomData }
    }

    /// The stack, for setting up and for reading. Nothing done through it runs a script.
    pub fn lua(&self) -> Lua {
        self.main
    }

    pub fn push_native(&self, native: &Native<Host>, name: &'static CStr) {
        // SAFETY: the name outlives the function, and the binding is for this VM's host.
        unsafe { ffi::lua_pushcfunctiond(self.main.0, native.0, name.as_ptr()) }
    }

    /// Calls the function that `push` leaves on the stack under its arguments, and gives `read` its first result.
    pub fn call<T>(
        &mut self,
        host: &mut Host,
        push: impl FnOnce(Lua),
        read: impl FnOnce(Value, &mut Host) -> T,
    ) -> Result<T, Failure> {
        let (lua, control) = (self.main, &*self.control);
        let base = lua.top();
        self.push_native(&Native::ON_ERROR, c"on_error");
        push(lua);
        control.host.set(std::ptr::from_mut(host).cast());
        control.watchdog.borrow().iter().for_each(|watchdog| watchdog.begin(self.time_limit));
        control.in_script.set(true);
        // SAFETY: the handler, the function and its arguments are on the stack, and `host` is not used meanwhile.
        let status = unsafe { ffi::lua_pcall(lua.0, lua.top() - base - 2, 1, base + 1) };
        control.in_script.set(false);
        control.watchdog.borrow().iter().for_each(Watchdog::end);
        let (stopped, failure) = (control.stopped.take(), control.failure.take());
        let result = match status == ffi::LUA_OK && !stopped {
            true => Ok(read(lua.last(), host)),
            false if status == ffi::LUA_ERRMEM => Err(Failure { message: too_big(), ..failure.unwrap_or_default() }),
            false => Err(failure.unwrap_or_else(|| Failure { message: lua.last().describe(), stack: Vec::new() })),
        };
        lua.set_top(base);
        result
    }

    pub fn memory(&self) -> usize {
        self.control.heap.borrow().used()
    }

    /// The bytes that all its snapshots hold together.
    pub fn memory_in_snapshots(&self) -> usize {
        self.control.heap.borrow().in_snapshots()
    }

    /// The first half of a collection, and the only one that scripts can notice: it empties weak tables. The last
    /// sweep must have ended.
    pub fn mark(&mut self) {
        while !self.main.is_sweeping() {
            self.step_collector();
        }
    }

    /// Goes on with the second half until about `bytes` are freed. Returns whether this call ended it.
    pub fn sweep(&mut self, bytes: usize) -> bool {
        let before = self.memory();
        while self.main.is_sweeping() && before.saturating_sub(self.memory()) < bytes {
            self.step_collector();
            if !self.main.is_sweeping() {
                self.control.allow_garbage();
                return true;
            }
        }
        false
    }

    /// A step never goes past the end of a phase.
    fn step_collector(&mut self) {
        // SAFETY: no call is in progress. A step restarts the pacing, so it is stopped again.
        unsafe {
            ffi::lua_gc(self.main.0, ffi::LUA_GCSTEP, 0);
            ffi::lua_gc(self.main.0, ffi::LUA_GCSTOP, 0);
        }
    }

    pub fn snapshot(&self, earlier: Option<&Snapshot>) -> Snapshot {
        let heap = self.control.heap.borrow().snapshot(earlier.map(|earlier| &earlier.heap));
        let (collect_above, known_compiled) = (self.control.collect_above.get(), self.control.known_compiled.get());
        Snapshot { heap, collect_above, known_compiled, control: self.control.clone() }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        assert!(Rc::ptr_eq(&self.control, &snapshot.control), "a snapshot of another VM");
        self.control.heap.borrow_mut().restore(&snapshot.heap);
        self.control.collect_above.set(snapshot.collect_above);
        self.control.known_compiled.set(snapshot.known_compiled);
    }
}

impl<Host> Default for Vm<Host> {
    fn default() -> Self {
        Self::new()
    }
}

impl<Host> Drop for Vm<Host> {
    fn drop(&mut self) {
        self.control.watchdog.take();
        // Luau will not close with machine code that it has lost track of. The heap frees its blocks either way,
        // and that code, some hundred kilobytes, stays.
        if self.control.compiled == self.control.known_compiled {
            // SAFETY: nothing uses the state after this.
            unsafe { ffi::lua_close(self.main.0) }
        }
    }
}

impl Value<'_> {
    /// Compiles a chunk to machine code.
    pub fn compile_native(self) {
        let (lua, control) = (self.lua.0, control(self.lua));
        // SAFETY: the code lives outside the heap, and a restore could revive a chunk whose code was freed with it.
        // The reference keeps the chunk for good.
        unsafe {
            if ffi::luau_codegen_supported() != 0 && ffi::lua_isLfunction(lua, self.index) != 0 {
                ffi::lua_ref(lua, self.index);
                ffi::luau_codegen_compile(lua, self.index);
            }
        }
        control.compiled.update(|count| count + 1);
        control.known_compiled.update(|count| count + 1);
    }
}

fn control<'a>(lua: Lua) -> &'a Control {
    // SAFETY: `Vm::new` stored this pointer, and the `Vm` outlives every use of its threads.
    unsafe { &*(*ffi::lua_callbacks(lua.0)).userdata.cast() }
}

fn too_big() -> String {
    format!("past the limit of {} MB of Lua memory", MAX_MEMORY >> 20)
}

fn collect(lua: Lua, control: &Control) {
    // SAFETY: called at a safepoint. A collection restarts the pacing, so it is stopped again.
    unsafe {
        ffi::lua_gc(lua.0, ffi::LUA_GCCOLLECT, 0);
        ffi::lua_gc(lua.0, ffi::LUA_GCSTOP, 0);
    }
    control.allow_garbage();
}

unsafe extern "C" fn allocate(shared: *mut c_void, old: *mut c_void, old_size: usize, size: usize) -> *mut c_void {
    // SAFETY: `Vm::new` gave Luau this pointer.
    let control = unsafe { &*shared.cast::<Control>() };
    let mut heap = control.heap.borrow_mut();
    if size > old_size {
        let total = heap.used().saturating_add(size - old_size);
        if control.in_script.get() && (size > MAX_MEMORY || total > MAX_MEMORY * 3 / 2) {
            return std::ptr::null_mut();
        }
        if total > control.collect_above.get() {
            // SAFETY: the state exists by the time that it holds this much.
            unsafe { (*control.callbacks.get()).interrupt = Some(interrupt) };
        }
    }
    heap.resize(old.cast(), size).cast()
}

unsafe extern "C-unwind" fn interrupt(thread: *mut lua_State, collector_phase: c_int) {
    if collector_phase >= 0 {
        return;
    }
    let (lua, control) = (Lua(thread), control(Lua(thread)));
    if !control.stopped.get() {
        // SAFETY: the pointer is this state's. Should this undo the watchdog's request, it asks again.
        unsafe { (*control.callbacks.get()).interrupt = None };
        let over = |limit: usize| control.heap.borrow().used() > limit;
        let message = if control.watchdog.borrow().as_ref().is_some_and(Watchdog::is_overdue) {
            "stopped after running for over a second (is this an endless loop?)".into()
        } else if over(control.collect_above.get()) {
            collect(lua, control);
            if !over(MAX_MEMORY) {
                return;
            }
            too_big()
        } else {
            return;
        };
        control.failure.replace(Some(Failure { message, stack: lua.frames(0) }));
        control.stopped.set(true);
        // SAFETY: as above.
        unsafe { (*control.callbacks.get()).interrupt = Some(interrupt) };
    }
    // SAFETY: an interrupt may raise an error, and this frame holds nothing to drop.
    unsafe {
        ffi::lua_rawcheckstack(thread, 1);
        ffi::lua_pushliteral(thread, c"stopped");
        ffi::lua_error(thread)
    }
}

unsafe extern "C-unwind" fn on_error(thread: *mut lua_State) -> c_int {
    let (lua, control) = (Lua(thread), control(Lua(thread)));
    let error = lua.argument(1);
    let message = error.text().map_or_else(|| format!("error with {}", error.describe()), Into::into);
    let mut failure = control.failure.borrow_mut();
    if !control.stopped.get() && failure.as_ref().is_none_or(|earlier| earlier.message != message) {
        *failure = Some(Failure { message, stack: lua.frames(1) });
    }
    1
}

unsafe extern "C-unwind" fn trampoline<Host, B: Binding<Host>>(thread: *mut lua_State) -> c_int {
    let (lua, control) = (Lua(thread), control(Lua(thread)));
    // SAFETY: `Vm::call` lent the host for this call, and bindings do not nest.
    let host = unsafe { &mut *control.host.get().cast::<Host>() };
    control.in_script.set(false);
    let result = catch_unwind(AssertUnwindSafe(|| B::call(lua, host)));
    let message = match result {
        Ok(Ok(count)) => {
            control.in_script.set(true);
            return count;
        }
        Ok(Err(message)) => message,
        Err(_) => "a fault in Moonrail itself; please report it with the recording".into(),
    };
    lua.set_top(0);
    lua.push_bytes(format!("{}{message}", lua.position()).as_bytes());
    drop(message);
    control.in_script.set(true);
    // SAFETY: the message is on the stack, and this frame holds nothing more to drop.
    unsafe { ffi::lua_error(thread) }
}
