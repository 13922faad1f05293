//! Luau's own structures, which this folder reads and writes in place. `Cargo.toml` pins Luau, and no test of a script
//! would pass with another layout.

use super::Raw;
use mlua::ffi::{self, lua_State};
use std::ffi::{c_int, c_void};

pub mod tag {
    pub const NIL: u32 = 0;
    pub const BOOLEAN: u32 = 1;
    pub const HANDLE: u32 = 2;
    pub const NUMBER: u32 = 3;
    pub const VECTOR: u32 = 4;
    /// From here on, values point into the heap.
    pub const STRING: u32 = 5;
    pub const TABLE: u32 = 6;
    pub const FUNCTION: u32 = 7;
    pub const USERDATA: u32 = 8;
    pub const THREAD: u32 = 9;
    pub const BUFFER: u32 = 10;
    /// A key whose value is nil, and whose object may be gone.
    pub const DEAD_KEY: u32 = 13;
    pub const PROTO: u32 = 14;
    pub const CELL: u32 = 15;
}

/// The bits of `Header::marks`. Luau uses the lower four, and clears all of them in a new object.
pub mod mark {
    pub const WHITES: u8 = 0b11;
    /// The object has a serial number.
    pub const NUMBERED: u8 = 1 << 4;
    /// The table has had an object as a key.
    pub const ORDERED: u8 = 1 << 5;
    /// The object is the runtime's, so a reload and the hash leave it alone.
    pub const OPAQUE: u8 = 1 << 6;
    /// The walk in progress has met the object.
    pub const VISITED: u8 = 1 << 7;
}

/// The bits of `TableData::absent`. Luau clears all of them whenever it may have added a key.
pub mod absent {
    pub const NEWINDEX: u8 = 1 << 1;
    pub const MODE: u8 = 1 << 2;
    pub const NAMECALL: u8 = 1 << 3;
    pub const CALL: u8 = 1 << 4;
    pub const ITER: u8 = 1 << 5;
    pub const EQ: u8 = 1 << 7;
}

#[repr(C)]
pub struct Header {
    pub tag: u8,
    pub marks: u8,
    category: u8,
}

/// In the key, the offset of the next node in the chain shares the last field with the type.
#[repr(C)]
pub struct Node {
    pub value: Raw,
    pub key: Raw,
}

#[repr(C)]
pub struct TableData {
    header: Header,
    /// The metamethods that it is known to lack.
    pub absent: u8,
    /// 1 when frozen, and 3 when it has a copy of its metamethods too.
    pub frozen: u8,
    pub safe_globals: u8,
    pub log_of_nodes: u8,
    pub node_mask: u8,
    pub items: i32,
    /// No node from this one on is free.
    pub free: i32,
    pub metatable: *mut TableData,
    pub array: *mut Raw,
    pub nodes: *mut Node,
    /// Luau's `gclist`, which is free since its collector never goes through a table.
    pub serial: u64,
}

#[repr(C)]
pub struct Text {
    header: [u64; 2],
    pub hash: u32,
    pub length: u32,
    pub bytes: [u8; 0],
}

#[repr(C)]
pub struct Userdata {
    header: [u8; 8],
    pub metatable: *mut TableData,
}

#[repr(C)]
pub struct Buffer {
    header: [u8; 4],
    pub length: u32,
    pub bytes: [u8; 0],
}

/// A function that is written in Lua.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ClosureData {
    pub header: [u8; 3],
    pub is_native: u8,
    pub upvalue_count: u8,
    pub stack_size: u8,
    /// It is a constant of its parent, and has not been given upvalues yet.
    pub is_blank: u8,
    /// As in a table.
    pub serial: u64,
    pub globals: *mut TableData,
    pub proto: *mut ProtoData,
    pub upvalues: [Raw; 0],
}

/// A function that is written in C or Rust. Its first three words are those of `ClosureData`.
#[repr(C)]
pub struct NativeData {
    common: [u64; 3],
    pub function: ffi::lua_CFunction,
    continuation: *const c_void,
    pub name: *mut Text,
    pub upvalues: [Raw; 0],
}

/// Luau's `UpVal`: a variable that closures share.
#[repr(C)]
pub struct CellData {
    pub header: Header,
    pub is_marked_open: u8,
    /// Points into a stack while the variable's function runs, and then at `rest`.
    pub value: *mut Raw,
    /// While it is open: its neighbours among all open cells, and the next of its thread.
    pub rest: [*mut CellData; 3],
}

#[repr(C)]
pub struct LocalData {
    pub name: *mut Text,
    pub start: i32,
    pub end: i32,
    pub register: u8,
}

/// The start of `Proto`: a function's code.
#[repr(C)]
pub struct ProtoData {
    header: Header,
    pub upvalue_count: u8,
    pub parameters: u8,
    pub is_vararg: u8,
    pub stack_size: u8,
    pub flags: u8,
    pub constants: *mut Raw,
    pub code: *mut u32,
    pub children: *mut *mut ProtoData,
    pub entry: *const u32,
    pub machine_data: *mut c_void,
    pub machine_code: usize,
    counters: u64,
    pub line_offsets: *const u8,
    pub base_lines: *const i32,
    pub locals: *const LocalData,
    pub upvalue_names: *const *mut Text,
    pub source: *mut Text,
    pub name: *mut Text,
    /// For each breakpoint, the operation that the interpreter goes on with.
    pub after_breakpoints: *const u8,
    pub types: *const u8,
    pub userdata: *const c_void,
    link: usize,
    pub code_length: i32,
    pub child_count: i32,
    pub local_count: i32,
    pub upvalue_name_count: i32,
    pub constant_count: i32,
    line_count: i32,
    pub log_of_line_gap: i32,
    pub first_line: i32,
    pub id: i32,
    pub types_length: i32,
}

/// `CallInfo`.
#[repr(C)]
pub struct CallData {
    pub base: *mut Raw,
    pub function: *mut Raw,
    /// Of the stack that it has reserved.
    pub end: *mut Raw,
    pub proto: *mut ProtoData,
    /// The instruction after the one in progress.
    pub resume_at: *const u32,
    pub wanted_results: i32,
    pub flags: u32,
}

/// In `CallData::flags`.
pub const IN_MACHINE_CODE: u32 = 1 << 2;

/// `lua_State`.
#[repr(C)]
pub struct ThreadData {
    header: Header,
    pub status: u8,
    more: [u8; 4],
    pub top: *mut Raw,
    pub base: *mut Raw,
    pub global: *mut Global,
    pub call: *mut CallData,
    stack_end: *mut Raw,
    pub stack: *mut Raw,
    calls_end: *mut CallData,
    pub calls: *mut CallData,
    sizes: [u32; 4],
    pub globals: *mut TableData,
    /// From the top of the stack down.
    pub open_cells: *mut CellData,
    pub next_gray: *mut ThreadData,
    unused: [usize; 2],
    /// Luau's `userdata`.
    pub serial: u64,
}

/// The start of `global_State`.
#[repr(C)]
pub struct Global {
    strings_and_allocator: [usize; 5],
    /// What `lua_newstate` was given.
    pub control: *const c_void,
    white: u8,
    pub collector_phase: u8,
    /// What the collector has yet to go through.
    pub gray: *mut ThreadData,
    pub other_lists: [usize; 2],
}

pub mod phase {
    pub const PROPAGATE: u8 = 1;
    pub const SWEEP: u8 = 4;
}

/// The start of `lua_ExecutionCallbacks`, which follow `lua_Callbacks` in `global_State`.
#[repr(C)]
pub struct Execution {
    pub context: *mut usize,
    close: usize,
    pub destroy: Option<unsafe extern "C" fn(*mut lua_State, *mut ProtoData)>,
    pub enter: usize,
}

pub type Indexing = unsafe extern "C-unwind" fn(*mut lua_State, *const Raw, *mut Raw, *mut Raw);
pub type Arithmetic = unsafe extern "C-unwind" fn(*mut lua_State, *mut Raw, *const Raw, *const Raw);

/// Carries out one instruction, given its frame and its function's constants.
type Fallback = unsafe extern "C-unwind" fn(*mut lua_State, *const u32, *mut Raw, *mut Raw) -> *const u32;

/// `NativeContext`: the functions that machine code calls.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Helpers {
    gate_and_comparisons: [usize; 4],
    pub equals: unsafe extern "C-unwind" fn(*mut lua_State, *const Raw, *const Raw) -> c_int,
    addition_to_division: [usize; 4],
    pub floor_divide: Arithmetic,
    modulo_to_length: [usize; 4],
    pub get: Indexing,
    pub set: Indexing,
    concatenate_to_exp: [usize; 17],
    pub pow: usize,
    fmod_to_builtin_loops: [usize; 20],
    pub step_loop: unsafe extern "C-unwind" fn(*mut lua_State, c_int, c_int) -> c_int,
    calls_and_globals: [usize; 12],
    pub get_field: Fallback,
    set_field: usize,
    pub find_method: Fallback,
    set_list: usize,
    pub begin_loop: Fallback,
    varargs_and_closures: [usize; 4],
    pub builtins: [usize; 256],
}
