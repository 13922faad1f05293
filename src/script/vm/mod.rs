//! A Luau state that can be stopped, capped and put back to an earlier moment.
//!
//! It uses mlua's C interface, because mlua's own state keeps Rust values inside the Lua heap and bookkeeping
//! outside it, and neither survives a restore. All `unsafe` code of the script host is in this folder.

mod budget;
mod callbacks;
mod census;
mod chain;
mod chunks;
mod closure;
mod collector;
mod digest;
mod functions;
mod heap;
mod hooks;
mod index;
mod insert;
mod keys;
mod layout;
mod library;
mod long_calls;
mod marker;
mod math;
mod native;
mod order;
mod pieces;
mod raw;
mod stack;
mod table;
mod thread;
mod trace;
mod trigonometry;
mod watchdog;

pub use budget::{Accountant, Allowance, Payer};
pub use census::{Holder, Holding};
pub use chunks::{Chunk, Chunks, File, MachineCodePolicy};
pub use closure::{Closure, Proto};
pub use functions::{Frame, KERNEL, Origin};
pub use marker::Collection;
pub use raw::{Kind, Packed, Raw};
pub use stack::{Lua, Value};
pub use table::Table;
pub use thread::{Call, Thread};

use super::reload::Origins;
use budget::{Budgets, Overrun};
use callbacks::{allocate, find_payers, interrupt, on_error, on_new_thread, too_big, trampoline};
use collector::Pace;
use heap::{Heap, HeapSnapshot};
use mlua::ffi::{self, lua_State};
use order::{Order, Serials};
use std::cell::{Cell, RefCell, RefMut, UnsafeCell};
use std::ffi::{CStr, c_int, c_void};
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::atomic::{AtomicPtr, Ordering};
use std::time::Duration;
use watchdog::Watchdog;

pub const MAX_MEMORY: usize = 512 << 20;

/// A Rust function that Lua can call. It never calls Lua back, so it has the host to itself.
pub trait Binding<Host> {
    /// Returns how many results it pushed, or what `Lua::refuse` does.
    fn call(lua: Lua, host: &mut Host) -> i32;
}

const REFUSED: i32 = -1;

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
    /// All packages together hold too much, so the one that was running may be blameless.
    pub is_memory_full: bool,
}

/// Values that the host looks for. They live as long as the VM.
#[derive(Clone, Copy, Default)]
struct Names {
    mode: Raw,
    newindex: Raw,
    iter: Raw,
    call: Raw,
    tostring: Raw,
    next: Raw,
    ordered_step: Raw,
}

/// `Accountant::payers`, for a pointer to the host.
type FindPayers = unsafe fn(*mut c_void, &[Frame]) -> Vec<Payer>;

/// What Luau's callbacks reach.
#[derive(Default)]
struct Control {
    /// Lent for the call in progress.
    host: Cell<*mut c_void>,
    /// Only then may an allocation fail: the error that follows must not unwind through Rust.
    in_script: Cell<bool>,
    names: UnsafeCell<Names>,
    order: UnsafeCell<Order>,
    /// The `__index` that all handles share.
    handle_methods: Cell<Option<Table>>,
    heap: RefCell<Heap>,
    pace: Cell<Pace>,
    main_thread: Cell<Raw>,
    chunks: RefCell<Chunks>,
    origins: RefCell<Origins>,
    machine_code: Cell<MachineCodePolicy>,
    callbacks: Cell<*mut ffi::lua_Callbacks>,
    watchdog: RefCell<Option<Watchdog>>,
    budgets: RefCell<Budgets>,
    payers: Cell<Option<FindPayers>>,
    /// Once set, every safepoint fails until control is back in Rust, so `pcall` cannot hold on.
    stopped: Cell<bool>,
    failure: RefCell<Option<Failure>>,
}

impl Control {
    #[inline(always)]
    fn names(&self) -> &Names {
        // SAFETY: they are written once, before any script runs.
        unsafe { &*self.names.get() }
    }

    /// Loops over ordered tables come here at each step, too often to count borrows.
    #[inline(always)]
    #[allow(clippy::mut_from_ref)]
    fn order(&self) -> &mut Order {
        // SAFETY: an `Order` calls nothing, and nobody keeps one while they call what may ask for it.
        unsafe { &mut *self.order.get() }
    }

    fn has_watchdog_woken(&self) -> bool {
        self.watchdog.borrow().as_ref().is_some_and(Watchdog::take_wake)
    }

    fn set_in_call(&self, is_in_call: bool) {
        self.in_script.set(is_in_call);
        if let Some(watchdog) = &*self.watchdog.borrow() {
            watchdog.set_in_call(is_in_call);
        }
    }
}

impl Lua {
    #[inline(always)]
    fn control<'a>(self) -> &'a Control {
        // SAFETY: `Vm::new` gave Luau this pointer, and the `Vm` outlives every use of its threads.
        unsafe { &*(*self.thread().data().global).control.cast() }
    }

    /// For a binding to return when it fails. A `Result` would cost every call more than most of them take.
    #[cold]
    pub fn refuse(self, message: &str) -> i32 {
        self.set_top(0);
        self.push_bytes(format!("{}{message}", self.position()).as_bytes());
        REFUSED
    }

    /// For a native function that may take long: a point at which the script can be stopped. Nothing on the Rust stack
    /// may need dropping.
    #[inline(always)]
    fn safepoint(self) {
        // SAFETY: the callbacks are this state's, and Luau's pattern matching calls this one in the same way.
        unsafe {
            if let Some(interrupt) = (*self.control().callbacks.get()).interrupt {
                interrupt(self.0, -1);
            }
        }
    }

    /// The starting values.
    pub fn origins<'a>(self) -> RefMut<'a, Origins> {
        self.control().origins.borrow_mut()
    }

    /// A table's keys and values, in the order of `pairs`.
    pub fn entries_in_order(self, table: Table) -> Vec<(Raw, Raw)> {
        self.control().order().entries(table)
    }

    /// Gives an object the place in that order of the one that it replaces.
    pub fn pass_on_serial(self, old: Raw, new: Raw) {
        self.control().order().serials.pass_on(old, new);
    }
}

pub struct Vm<Host> {
    main: Lua,
    control: Rc<Control>,
    host: PhantomData<fn(&mut Host)>,
}

pub struct Snapshot {
    heap: HeapSnapshot,
    pace: Pace,
    serials: Serials,
    chunks: Chunks,
    origins: Origins,
    /// Ties it to its VM, and lets the blocks outlive it.
    control: Rc<Control>,
}

impl<Host: Accountant> Vm<Host> {
    pub fn new() -> Self {
        super::flags::set();
        let control = Rc::new(Control::default());
        control.payers.set(Some(find_payers::<Host>));
        control.budgets.borrow_mut().read_clock();
        // SAFETY: the state lives in `control`'s heap, and goes with it.
        let main = unsafe {
            let state = ffi::lua_newstate(allocate, Rc::as_ptr(&control).cast_mut().cast());
            assert!(!state.is_null(), "no memory for Lua");
            control.callbacks.set(ffi::lua_callbacks(state));
            (*control.callbacks.get()).debugbreak = Some(hooks::on_breakpoint);
            (*control.callbacks.get()).userthread = Some(on_new_thread);
            ffi::lua_gc(state, ffi::LUA_GCSTOP, 0);
            ffi::lua_gc(state, ffi::LUA_GCSETSTEPSIZE, 32);
            ffi::luaL_openlibs(state);
            ffi::lua_setsafeenv(state, ffi::LUA_GLOBALSINDEX, 1);
            ffi::lua_setlightuserdataname(state, 0, c"Entity".as_ptr());
            Lua(state)
        };
        control.main_thread.set(Raw::pointing(layout::tag::THREAD, main.0));
        native::connect(main);
        library::install(main);
        long_calls::install(main);
        // SAFETY: nothing has read them yet.
        unsafe { *control.names.get() = Self::find_names(main) };

        let callbacks = AtomicPtr::new(control.callbacks.get());
        // SAFETY: Luau allows another thread to set this one field, and the watchdog ends before the state does.
        let arm = move || unsafe { (*callbacks.load(Ordering::Relaxed)).interrupt = Some(interrupt) };
        control.watchdog.replace(Some(Watchdog::start(arm)));
        Self { main, control, host: PhantomData }
    }

    /// Leaves them all in a table that the registry holds.
    fn find_names(lua: Lua) -> Names {
        let kept = lua.push_table(0, 0);
        let keep = |value: Raw| {
            lua.push_raw(value);
            kept.set_item(kept.length() + 1);
            value
        };
        // SAFETY: there is room on the stack.
        unsafe { ffi::lua_pushcfunctiond(lua.0, keys::ordered_step, c"next".as_ptr()) };
        let names = Names {
            ordered_step: keep(lua.last().raw()),
            next: keep(lua.push_globals().field("next").raw()),
            mode: keep(lua.string("__mode")),
            newindex: keep(lua.string("__newindex")),
            iter: keep(lua.string("__iter")),
            call: keep(lua.string("__call")),
            tostring: keep(lua.string("__tostring")),
        };
        // SAFETY: the table is on the stack.
        unsafe { ffi::lua_ref(lua.0, kept.index) };
        lua.set_top(0);
        names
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
        let lua = self.main;
        let control = &*self.control;
        lua.attach_machine_code(|_| false);
        let base = lua.top();
        self.push_native(&Native::ON_ERROR, c"on_error");
        push(lua);
        control.host.set(std::ptr::from_mut(host).cast());
        if control.has_watchdog_woken() {
            // What this thread has done since is no script's.
            control.budgets.borrow_mut().read_clock();
        }
        control.set_in_call(true);
        // SAFETY: the handler, the function and its arguments are on the stack, and `host` is not used meanwhile.
        let status = unsafe { ffi::lua_pcall(lua.0, lua.top() - base - 2, 1, base + 1) };
        control.set_in_call(false);
        let (stopped, failure) = (control.stopped.take(), control.failure.take());
        let result = match status == ffi::LUA_OK && !stopped {
            true => Ok(read(lua.last(), host)),
            false if status == ffi::LUA_ERRMEM => Err(Failure { message: too_big(), ..failure.unwrap_or_default() }),
            false => Err(failure.unwrap_or_else(|| Failure { message: lua.last().describe(), ..Failure::default() })),
        };
        lua.set_top(base);
        result
    }

    /// For the calls that follow, together.
    pub fn set_allowance(&mut self, allowance: Allowance) {
        self.control.budgets.borrow_mut().allowance = allowance;
    }

    /// Gives every package its whole allowance again, and returns about how long each ran.
    pub fn renew_budgets(&mut self) -> impl Iterator<Item = (String, Duration)> + use<Host> {
        self.control.budgets.borrow_mut().renew()
    }

    pub fn memory(&self) -> usize {
        self.control.heap.borrow().used()
    }

    /// The bytes that all its snapshots hold together.
    pub fn memory_in_snapshots(&self) -> usize {
        self.control.heap.borrow().in_snapshots()
    }

    /// The first half of a collection. Returns the weight of what is alive: about its bytes.
    pub fn mark(&mut self, collection: Collection) -> usize {
        self.main.mark(collection)
    }

    /// Goes on with the second half until about `bytes` are freed.
    pub fn sweep(&mut self, bytes: usize) {
        self.main.sweep(bytes);
    }

    /// What has machine code already keeps it.
    pub fn set_machine_code(&mut self, policy: MachineCodePolicy) {
        self.control.machine_code.set(policy);
    }

    pub fn snapshot(&self, earlier: Option<&Snapshot>) -> Snapshot {
        let control = &self.control;
        Snapshot {
            heap: control.heap.borrow().snapshot(earlier.map(|earlier| &earlier.heap)),
            pace: control.pace.get(),
            serials: control.order().serials.clone(),
            chunks: control.chunks.borrow().clone(),
            origins: control.origins.borrow().clone(),
            control: control.clone(),
        }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        let control = &self.control;
        assert!(Rc::ptr_eq(control, &snapshot.control), "a snapshot of another VM");
        control.heap.borrow_mut().restore(&snapshot.heap);
        control.pace.set(snapshot.pace);
        control.order().restore(&snapshot.serials);
        control.chunks.replace(snapshot.chunks.clone());
        control.origins.replace(snapshot.origins.clone());
    }
}

impl<Host: Accountant> Default for Vm<Host> {
    fn default() -> Self {
        Self::new()
    }
}

/// The state is never closed: it holds nothing but the blocks of its heap.
impl<Host> Drop for Vm<Host> {
    fn drop(&mut self) {
        self.control.watchdog.take();
    }
}
