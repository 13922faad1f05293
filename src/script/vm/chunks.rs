//! The chunks that a VM has loaded, with their machine code and their file-level locals.

use super::layout::tag;
use super::marker::{Marker, is_unmarked};
use super::native::{self, MachineCode};
use super::{Closure, Lua, Proto, Raw, Table, hooks};
use crate::script::bytecode::{instructions, op};
use crate::script::compile::Compiled;
use crate::script::describe::{describe, kept_variable};
use mlua::ffi;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::CString;
use std::ops::Bound;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone, Copy, Default)]
pub enum MachineCodePolicy {
    #[default]
    Never,
    /// Each chunk is interpreted until its own has been made.
    WhenReady,
    /// Each chunk waits for its own before it runs.
    Always,
}

#[derive(Clone)]
pub struct Chunk {
    pub compiled: Arc<Compiled>,
    /// Those that are alive, by id. The last is the main function, until the chunk is replaced.
    pub protos: Rc<[Proto]>,
    machine_code: Option<Arc<MachineCode>>,
    is_attached: bool,
}

/// The version of a file that was loaded last.
#[derive(Clone)]
pub struct File {
    pub chunk: Chunk,
    /// For each of its variables that its file-level code has reached, a closure with that as its upvalue.
    pub keepers: Rc<Vec<Option<Closure>>>,
    /// The variables that this or an earlier version assigns.
    pub ever_assigned: Rc<BTreeSet<String>>,
}

#[derive(Clone, Default)]
pub struct Chunks {
    /// By `package/path`.
    pub files: BTreeMap<Rc<str>, File>,
    /// During a reload: each file that it has run, as it was before, if it was loaded.
    pub reloaded: BTreeMap<Rc<str>, Option<File>>,
    /// Replaced files, for as long as any of their code is held.
    pub replaced: Vec<Chunk>,
    /// The kernel's, and what scripts gave to `load`.
    others: Vec<Chunk>,
    has_unattached: bool,
}

impl Chunk {
    pub fn main(&self) -> Proto {
        *self.protos.last().expect("a chunk has a function")
    }

    fn attach(&mut self) {
        if let Some(code) = self.machine_code.as_ref().filter(|_| !self.is_attached) {
            code.attach(&self.protos);
        }
        self.is_attached = true;
    }

    /// Returns whether any function is left.
    fn forget_the_dead(&mut self) -> bool {
        if self.protos.iter().any(|proto| is_unmarked(proto.raw())) {
            let (dead, alive): (Vec<Proto>, Vec<Proto>) =
                self.protos.iter().partition(|proto| is_unmarked(proto.raw()));
            for proto in dead {
                // Luau would free this with the function, but it is ours.
                proto.data().after_breakpoints = std::ptr::null();
            }
            self.protos = alive.into();
        }
        !self.protos.is_empty()
    }
}

impl File {
    /// Each variable that its file-level code has reached, with the upvalue that is its value or its cell.
    pub fn variables<'a>(&self) -> impl Iterator<Item = (&str, &'a mut Raw)> {
        let variables = self.chunk.compiled.outline().into_iter().flat_map(|outline| &outline.variables);
        let kept = variables.zip(self.keepers.iter());
        kept.filter_map(|(variable, keeper)| Some((variable.key.as_str(), (*keeper)?.upvalues().first_mut()?)))
    }

    pub fn variable<'a>(&self, key: &str) -> Option<&'a mut Raw> {
        self.variables().find(|(other, _)| *other == key).map(|(_, slot)| slot)
    }
}

fn of_package<'a, T>(all: &'a BTreeMap<Rc<str>, T>, id: &str) -> impl Iterator<Item = (&'a str, &'a T)> + use<'a, T> {
    let prefix = format!("{id}/");
    let later = all.range::<str, _>((Bound::Included(prefix.as_str()), Bound::Unbounded));
    later.map_while(move |(name, file)| Some((name.strip_prefix(&prefix)?, file)))
}

impl Chunks {
    pub(super) fn show_to(&self, marker: &mut Marker) {
        for file in self.files.values().chain(self.reloaded.values().flatten()) {
            marker.meet(file.chunk.main().raw());
            for keeper in file.keepers.iter().flatten() {
                marker.meet(keeper.raw());
            }
        }
    }

    /// Call between marking and sweeping.
    pub(super) fn forget_the_dead(&mut self) {
        self.replaced.retain_mut(Chunk::forget_the_dead);
        self.others.retain_mut(Chunk::forget_the_dead);
    }

    /// Lets go of the files of these packages that the load did not run. Returns all as it then is.
    pub fn end_load(&mut self, is_loaded: impl Fn(&str) -> bool) -> Self {
        let is_gone = |name: &&Rc<str>| {
            !self.reloaded.contains_key(*name) && is_loaded(name.split('/').next().unwrap_or_default())
        };
        for name in self.files.keys().filter(is_gone).cloned().collect::<Vec<_>>() {
            self.reloaded.insert(name.clone(), self.files.get(&name).cloned());
            self.remove_file(&name);
        }
        let reloaded = std::mem::take(&mut self.reloaded);
        Self { reloaded, ..self.clone() }
    }

    /// With their paths.
    pub fn files_of<'a>(&'a self, package: &str) -> impl Iterator<Item = (&'a str, &'a File)> {
        of_package(&self.files, package)
    }

    /// The same, as they were before the reload in progress.
    pub fn reloaded_of<'a>(&'a self, package: &str) -> impl Iterator<Item = (&'a str, Option<&'a File>)> {
        of_package(&self.reloaded, package).map(|(path, file)| (path, file.as_ref()))
    }

    /// Lets go of a package's files, and of all that their variables hold.
    pub fn remove_package(&mut self, id: &str) {
        let cells = self.files_of(id).flat_map(|(_, file)| file.variables()).filter(|(_, slot)| slot.is_cell());
        for (_, cell) in cells {
            cell.set_held(Raw::NIL);
        }
        for name in self.files_of(id).map(|(path, _)| format!("{id}/{path}")).collect::<Vec<_>>() {
            self.remove_file(&name);
        }
    }

    fn remove_file(&mut self, name: &str) {
        self.replaced.extend(self.files.remove(name).map(|file| file.chunk));
    }

    /// Gives machine code to the chunks for which it is ready, and to those that it is worth waiting for.
    pub(super) fn attach(&mut self, mut is_worth_waiting: impl FnMut(&Chunk) -> bool) {
        if !self.has_unattached {
            return;
        }
        self.has_unattached = false;
        let files = self.files.values_mut().map(|file| &mut file.chunk);
        for chunk in files.chain(&mut self.others).filter(|chunk| !chunk.is_attached) {
            if chunk.machine_code.as_ref().is_none_or(|code| code.is_ready()) || is_worth_waiting(chunk) {
                chunk.attach();
            } else {
                self.has_unattached = true;
            }
        }
    }
}

impl Lua {
    /// Pushes the main function of bytecode from our own compiler. Luau looks its imports up once, in `imports`.
    pub(super) fn load_bytecode(self, name: &str, bytecode: &[u8], imports: Option<Table>) -> Proto {
        let name = CString::new(format!("@{name}").replace('\0', "")).unwrap_or_default();
        self.reserve();
        let own = self.thread().data().globals;
        self.thread().data().globals = imports.map_or(own, |imports| imports.0);
        // SAFETY: the bytecode is valid, and the thread gets its globals back.
        let status = unsafe { ffi::luau_load(self.0, name.as_ptr(), bytecode.as_ptr().cast(), bytecode.len(), 0) };
        self.thread().data().globals = own;
        assert_eq!(status, 0, "our own bytecode loads");
        self.last().raw().closure().expect("it is a function").proto()
    }

    fn load_chunk(self, name: &str, compiled: &Arc<Compiled>, builtins: Table, is_file: bool) -> Chunk {
        let main = self.load_bytecode(name, &compiled.bytecode, Some(builtins));
        self.pop();
        let protos = main.family();
        let functions = compiled.functions.get_or_init(|| describe(&protos, hooks::operations_after_breakpoints));
        for proto in &protos {
            proto.data().userdata = std::ptr::from_ref(&functions[proto.id()]).cast();
            hooks::set_breakpoints(*proto);
            if compiled.options.replaced.has_own_libraries() {
                forget_replaced_imports(*proto, compiled);
            }
        }
        let machine_code = match is_file {
            _ if !native::is_available() => None,
            true => Some(MachineCode::of_file(name, compiled)),
            false => (protos.len() > 1).then(|| MachineCode::order(compiled)),
        };
        self.control().chunks.borrow_mut().has_unattached = true;
        Chunk { compiled: compiled.clone(), protos: protos.into(), machine_code, is_attached: false }
    }

    /// Its main function. Luau shares a closure between calls only among code with the globals that it was made for.
    fn instantiate(self, chunk: &Chunk, globals: Table) -> Closure {
        for proto in chunk.protos.iter() {
            for place in proto.code().shared_closures.iter() {
                let constant = &mut proto.constants()[*place];
                let child = constant.closure().expect("it is a closure").proto();
                *constant = self.blank_closure(child, globals).raw();
            }
        }
        self.new_closure(chunk.main(), globals, &[])
    }

    /// Pushes the main function of a module of the kernel.
    pub fn push_kernel_chunk(self, name: &str, compiled: &Arc<Compiled>) {
        let globals = Table(self.thread().data().globals);
        let chunk = self.load_chunk(name, compiled, globals, true);
        self.push_raw(self.instantiate(&chunk, globals).raw());
        self.control().chunks.borrow_mut().others.push(chunk);
    }

    /// The main function of a text that a script gave to `load`.
    pub fn load_text(self, name: &str, compiled: &Arc<Compiled>, builtins: Table, globals: Table) -> Closure {
        let chunk = self.load_chunk(name, compiled, builtins, false);
        let main = self.instantiate(&chunk, globals);
        self.chunks().others.push(chunk);
        self.attach_machine_code(|_| false);
        main
    }

    /// The main function of a file that is about to run, for the first time or again.
    pub fn load_file(self, name: &str, compiled: &Arc<Compiled>, builtins: Table, globals: Table) -> Closure {
        let before = self.chunks().files.get(name).cloned();
        let mut file = match &before {
            Some(file) if file.chunk.compiled.is_same_as(compiled) => file.clone(),
            _ => {
                let mut ever_assigned = before.as_ref().map(|file| (*file.ever_assigned).clone()).unwrap_or_default();
                ever_assigned.extend(compiled.assigned_variables().map(String::from));
                let chunk = self.load_chunk(name, compiled, builtins, true);
                self.chunks().remove_file(name);
                File { chunk, keepers: Rc::default(), ever_assigned: ever_assigned.into() }
            }
        };
        file.keepers = vec![None; compiled.outline().map_or(0, |outline| outline.variables.len())].into();
        let main = self.instantiate(&file.chunk, globals);
        let name: Rc<str> = name.into();
        self.chunks().reloaded.entry(name.clone()).or_insert(before);
        self.chunks().files.insert(name, file);
        self.attach_machine_code(|_| false);
        main
    }

    /// File-level code calls this with a closure for each local that it declares.
    pub fn keep(self, keeper: Closure) {
        let mut chunks = self.chunks();
        let Some(file) = chunks.files.get_mut(keeper.proto().chunk()) else { return };
        let slot = kept_variable(keeper.proto()).and_then(|place| Rc::make_mut(&mut file.keepers).get_mut(place));
        if let Some(slot) = slot {
            slot.get_or_insert(keeper);
        }
    }

    pub fn chunks<'a>(self) -> std::cell::RefMut<'a, Chunks> {
        self.control().chunks.borrow_mut()
    }

    pub(super) fn attach_machine_code(self, mut is_worth_waiting: impl FnMut(&Chunk) -> bool) {
        match self.control().machine_code.get() {
            MachineCodePolicy::Never => {}
            MachineCodePolicy::WhenReady => self.chunks().attach(&mut is_worth_waiting),
            MachineCodePolicy::Always => self.chunks().attach(|_| true),
        }
    }

    pub fn wait_for_machine_code(self, name: &str) {
        self.attach_machine_code(|chunk| chunk.main().chunk() == name);
    }
}

/// Has the code look up, each time, what its package may have replaced and the libraries of which it has copies.
fn forget_replaced_imports(proto: Proto, compiled: &Compiled) {
    let constants = proto.constants();
    for (pc, import) in instructions(&proto.code().words).filter(|(_, import)| import.op() == op::GET_IMPORT) {
        let path: Vec<&str> = proto.code().import_path(pc).filter_map(|place| constants[place].name()).collect();
        let value = &mut constants[import.d() as usize];
        if value.tag == tag::TABLE || compiled.options.replaced.covers(&path) {
            *value = Raw::NIL;
        }
    }
}
