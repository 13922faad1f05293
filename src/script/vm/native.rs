//! Machine code. It is made apart from any running VM, on a thread of its own, and serves every VM that loads the same
//! bytecode. So it survives a restore or a restart, and goes when the last chunk that uses it does.

use super::layout::{Execution, Helpers, ProtoData};
use super::{Lua, Proto, hooks, math};
use crate::script::compile::Compiled;
use crate::script::describe::kept_variable;
use mlua::ffi::{self, lua_State};
use rustc_hash::FxHashMap;
use std::ffi::c_int;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

/// In `ProtoData::flags`: not worth machine code.
const COLD: u8 = 1 << 1;

/// The three fields of a proto that lead into machine code.
#[derive(Clone, Copy)]
struct Entry {
    instruction: usize,
    data: usize,
    code: usize,
}

/// A Luau state that runs nothing. It holds the functions for which it made machine code.
struct Workshop(Lua);

// SAFETY: a state may move between threads, and each is behind a lock.
unsafe impl Send for Workshop {}

impl Drop for Workshop {
    fn drop(&mut self) {
        // SAFETY: each chunk's machine code holds its workshop, so none is in use.
        unsafe { ffi::lua_close(self.0.0) }
    }
}

/// Luau gives back the pages of machine code only when its state closes, so a workshop takes no more chunks than this.
const CHUNKS_FOR_A_WORKSHOP: usize = 32;

/// The workshop that takes the next chunk.
#[derive(Default)]
struct Rota {
    current: Option<Arc<Mutex<Workshop>>>,
    chunks: usize,
}

impl Rota {
    fn next(&mut self) -> Arc<Mutex<Workshop>> {
        if self.chunks == CHUNKS_FOR_A_WORKSHOP {
            *self = Self::default();
        }
        self.chunks += 1;
        self.current.get_or_insert_with(|| Mutex::new(Workshop::open()).into()).clone()
    }
}

/// One for whoever must wait for machine code, and one for the thread that makes it ahead of time.
static URGENT: LazyLock<Mutex<Rota>> = LazyLock::new(Mutex::default);
static AHEAD: LazyLock<Mutex<Rota>> = LazyLock::new(Mutex::default);

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Lua {
    fn execution<'a>(self) -> &'a mut Execution {
        // SAFETY: these follow the other callbacks, in a state that is open.
        unsafe { &mut *ffi::lua_callbacks(self.0).add(1).cast() }
    }
}

impl Workshop {
    /// Only where Luau makes machine code.
    fn open() -> Self {
        // SAFETY: the state is new.
        unsafe {
            let state = ffi::luaL_newstate();
            ffi::luau_codegen_create(state);
            Self(Lua(state))
        }
    }

    fn make(rota: &Mutex<Rota>, compiled: &Compiled) -> Made {
        let shared = lock(rota).next();
        let workshop = lock(&shared);
        let lua = workshop.0;
        let main = lua.load_bytecode("", &compiled.bytecode, None);
        let protos = main.family();
        for proto in &protos {
            hooks::prepare_for_machine_code(*proto);
            if kept_variable(*proto).is_some() {
                proto.data().flags |= COLD;
            }
        }
        // SAFETY: the chunk is on top of the stack.
        let reference = unsafe {
            ffi::luau_codegen_compile(lua.0, -1);
            ffi::lua_ref(lua.0, -1)
        };
        lua.pop();
        let mut entries = vec![None; main.id() + 1];
        for proto in protos.into_iter().filter(|proto| proto.has_machine_code()) {
            let ProtoData { entry, machine_data, machine_code, .. } = *proto.data();
            let (instruction, data) = (entry.expose_provenance(), machine_data.expose_provenance());
            entries[proto.id()] = Some(Entry { instruction, data, code: machine_code });
        }
        drop(workshop);
        Made { workshop: shared, reference, entries }
    }
}

struct Made {
    workshop: Arc<Mutex<Workshop>>,
    /// What holds the chunk there.
    reference: c_int,
    /// By the id of a function.
    entries: Vec<Option<Entry>>,
}

enum Job {
    Make(Weak<MachineCode>),
    Free(Made),
}

static JOBS: LazyLock<Sender<Job>> = LazyLock::new(|| {
    let (sender, jobs) = channel();
    std::thread::spawn(move || jobs.into_iter().for_each(work));
    sender
});

fn work(job: Job) {
    match job {
        Job::Make(code) => {
            if let Some(code) = code.upgrade() {
                code.made.get_or_init(|| Workshop::make(&AHEAD, &code.compiled));
            }
        }
        Job::Free(made) => {
            let workshop = lock(&made.workshop);
            // SAFETY: nothing uses the code any more. Luau frees it with the chunk.
            unsafe {
                ffi::lua_unref(workshop.0.0, made.reference);
                ffi::lua_gc(workshop.0.0, ffi::LUA_GCSTEP, FREE_STEP_KB);
            }
        }
    }
}

/// Of a workshop's collector, for each chunk that goes. It is more than most chunks take.
const FREE_STEP_KB: c_int = 256;

/// Of one chunk.
pub struct MachineCode {
    compiled: Arc<Compiled>,
    made: OnceLock<Made>,
}

/// The latest of each file, for the next run of the same game.
static LATEST: LazyLock<Mutex<FxHashMap<String, Arc<MachineCode>>>> = LazyLock::new(Mutex::default);

impl MachineCode {
    /// Has it made in the background.
    pub fn order(compiled: &Arc<Compiled>) -> Arc<Self> {
        let code = Arc::new(Self { compiled: compiled.clone(), made: OnceLock::new() });
        JOBS.send(Job::Make(Arc::downgrade(&code))).ok();
        code
    }

    /// The same, unless that file has it already.
    pub fn of_file(name: &str, compiled: &Arc<Compiled>) -> Arc<Self> {
        let mut latest = lock(&LATEST);
        match latest.get(name) {
            Some(code) if code.compiled.hash == compiled.hash => code.clone(),
            _ => {
                let code = Self::order(compiled);
                latest.insert(name.into(), code.clone());
                code
            }
        }
    }

    pub fn is_ready(&self) -> bool {
        self.made.get().is_some()
    }

    /// Lets functions of its chunk use it, from their next call on. It waits if it is not ready.
    pub fn attach(&self, protos: &[Proto]) {
        let made = self.made.get_or_init(|| Workshop::make(&URGENT, &self.compiled));
        for proto in protos {
            if let Some(entry) = made.entries[proto.id()] {
                let data = proto.data();
                data.entry = std::ptr::with_exposed_provenance(entry.instruction);
                data.machine_data = std::ptr::with_exposed_provenance_mut(entry.data);
                data.machine_code = entry.code;
            }
        }
    }
}

impl Drop for MachineCode {
    fn drop(&mut self) {
        if let Some(made) = self.made.take() {
            JOBS.send(Job::Free(made)).ok();
        }
    }
}

/// What every VM shares of one workshop: the way into machine code, and the helpers that it calls.
#[derive(Clone, Copy)]
struct Gate {
    context: usize,
    enter: usize,
}

static GATE: LazyLock<Option<Gate>> = LazyLock::new(|| {
    // SAFETY: it only looks at the processor.
    if unsafe { ffi::luau_codegen_supported() } == 0 {
        return None;
    }
    // Every VM goes through its gate, so it is never closed.
    let execution = Box::leak(Box::new(Workshop::open())).0.execution();
    let context = execution.context;
    // What comes before the helpers differs between C++ libraries, but has fewer words than they do.
    let words = 0..size_of::<Helpers>() / size_of::<usize>();
    // SAFETY: so each of these words is in the context, and the helpers lie around the one that is `pow`.
    let helpers = unsafe {
        let pow = words.map(|word| context.add(word)).find(|word| **word == math::pow as *const () as usize)?;
        &mut *pow.byte_sub(std::mem::offset_of!(Helpers, pow)).cast::<Helpers>()
    };
    hooks::replace_helpers(helpers);
    Some(Gate { context: context.expose_provenance(), enter: execution.enter })
});

pub fn is_available() -> bool {
    GATE.is_some()
}

/// A function's machine code belongs to its chunk, so nothing goes with the function.
unsafe extern "C" fn keep_machine_code(_: *mut lua_State, _: *mut ProtoData) {}

/// Lets a new VM run machine code.
pub fn connect(lua: Lua) {
    math::keep();
    if let Some(gate) = *GATE {
        let execution = lua.execution();
        execution.context = std::ptr::with_exposed_provenance_mut(gate.context);
        execution.enter = gate.enter;
        execution.destroy = Some(keep_machine_code);
    }
}

#[cfg(test)]
mod tests {
    /// Without this, comparing the interpreter with machine code would compare it with itself.
    #[test]
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    fn luau_makes_machine_code_and_calls_our_maths() {
        assert!(super::is_available());
    }
}
