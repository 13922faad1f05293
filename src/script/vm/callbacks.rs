//! The functions through which Luau calls the host: for memory, limits, errors and bindings.

use super::*;

/// A call that has begun in the interpreter stays there, and a coroutine's may last the whole game.
pub(super) unsafe extern "C-unwind" fn on_new_thread(parent: *mut lua_State, _: *mut lua_State) {
    if !parent.is_null() {
        let lua = Lua(parent);
        if let Some(call) = lua.thread().calls().rev().find(|call| matches!(call.proto().origin(), Origin::Package(_)))
        {
            lua.wait_for_machine_code(call.proto().chunk());
        }
    }
}

pub(super) fn too_big() -> String {
    format!("past the limit of {} MB of Lua memory", MAX_MEMORY >> 20)
}

pub(super) unsafe extern "C" fn allocate(
    shared: *mut c_void,
    old: *mut c_void,
    old_size: usize,
    size: usize,
) -> *mut c_void {
    // SAFETY: `Vm::new` gave Luau this pointer.
    let control = unsafe { &*shared.cast::<Control>() };
    let mut heap = control.heap.borrow_mut();
    if size > old_size {
        let total = heap.used().saturating_add(size - old_size);
        if control.in_script.get() && (size > MAX_MEMORY || total > MAX_MEMORY * 3 / 2) {
            return std::ptr::null_mut();
        }
        if total > control.pace.get().limit {
            // SAFETY: the state exists by the time that it holds this much.
            unsafe { (*control.callbacks.get()).interrupt = Some(interrupt) };
        }
    }
    heap.resize(old.cast(), size).cast()
}

/// # Safety
/// `host` points to a `Host` that nobody is changing.
pub(super) unsafe fn find_payers<Host: Accountant>(host: *mut c_void, stack: &[Frame]) -> Vec<Payer> {
    // SAFETY: as the caller promises.
    unsafe { &*host.cast::<Host>() }.payers(stack)
}

/// Collects garbage if that is due, and charges the running packages for their time.
fn check_limits(lua: Lua) -> Result<(), Failure> {
    let control = lua.control();
    let is_behind = control.heap.borrow().used() > control.pace.get().limit;
    if is_behind && !lua.catch_up() {
        return Err(Failure { message: too_big(), stack: lua.trace(), is_memory_full: true });
    }
    let Some(find_payers) = control.payers.get().filter(|_| control.has_watchdog_woken()) else { return Ok(()) };
    // SAFETY: `Vm::call` lent the host for this call, and no binding is running.
    let payers = unsafe { find_payers(control.host.get(), &lua.frames()) };
    let charged = control.budgets.borrow_mut().charge(&payers);
    charged.map_err(|Overrun { message, first_frame }| Failure {
        message,
        stack: lua.trace_from(first_frame),
        is_memory_full: false,
    })
}

pub(super) unsafe extern "C-unwind" fn interrupt(thread: *mut lua_State, collector_phase: c_int) {
    if collector_phase >= 0 {
        return;
    }
    let lua = Lua(thread);
    let control = lua.control();
    if !control.stopped.get() {
        // SAFETY: the pointer is this state's. Should this undo the watchdog's request, it asks again.
        unsafe { (*control.callbacks.get()).interrupt = None };
        lua.attach_machine_code(|_| false);
        let Err(failure) = check_limits(lua) else { return };
        control.failure.replace(Some(failure));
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

pub(super) unsafe extern "C-unwind" fn on_error(thread: *mut lua_State) -> c_int {
    let lua = Lua(thread);
    let control = lua.control();
    let error = lua.argument(1);
    let message = error.text().map_or_else(|| format!("error with {}", error.describe()), Into::into);
    let mut failure = control.failure.borrow_mut();
    if !control.stopped.get() && failure.as_ref().is_none_or(|earlier| earlier.message != message) {
        *failure = Some(Failure { message, stack: lua.trace(), is_memory_full: false });
    }
    1
}

pub(super) unsafe extern "C-unwind" fn trampoline<Host, B: Binding<Host>>(thread: *mut lua_State) -> c_int {
    let lua = Lua(thread);
    let control = lua.control();
    // A binding may be a metamethod, which Luau's library calls in a loop of its own.
    lua.safepoint();
    // SAFETY: `Vm::call` lent the host for this call, and bindings do not nest.
    let host = unsafe { &mut *control.host.get().cast::<Host>() };
    control.in_script.set(false);
    let result = catch_unwind(AssertUnwindSafe(|| B::call(lua, host)));
    let count =
        result.unwrap_or_else(|_| lua.refuse("a fault in Moonrail itself; please report it with the recording"));
    control.in_script.set(true);
    if count == REFUSED {
        // SAFETY: the message is on the stack, and this frame holds nothing to drop.
        unsafe { ffi::lua_error(thread) }
    }
    count
}
