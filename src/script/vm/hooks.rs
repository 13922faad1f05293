//! The few instructions that must do something else here than on plain Luau.
//!
//! Machine code calls a helper for each of them anyway, and gets ours in place of Luau's, so it pays nothing. The
//! interpreter gets a breakpoint on each, which is slower, but only runs code that is new or seldom used.

use super::keys::Loop;
use super::layout::{Helpers, absent, mark, tag};
use super::{Lua, Proto, Raw, Table};
use crate::script::bytecode::{Instruction, instructions, op};
use glam::Vec3;
use mlua::ffi::{self, lua_State};
use std::ffi::c_int;
use std::sync::OnceLock;

/// As Luau had them. It is empty on a machine for which Luau makes no machine code.
static ORIGINAL: OnceLock<Helpers> = OnceLock::new();

/// Luau's numbers for built-in functions. No function has the second, so a fast call of it becomes an ordinary one.
const VECTOR_DOT: u8 = 81;
const NO_BUILTIN: u8 = 200;

#[inline(always)]
fn original() -> &'static Helpers {
    // SAFETY: it is set before any helper is replaced, and before any code gets a breakpoint that needs it.
    unsafe { ORIGINAL.get().unwrap_unchecked() }
}

pub fn replace_helpers(helpers: &mut Helpers) {
    ORIGINAL.get_or_init(|| *helpers);
    helpers.equals = equals;
    helpers.get = get;
    helpers.set = set;
    helpers.get_field = get_field;
    helpers.find_method = find_method;
    helpers.floor_divide = floor_divide;
    helpers.begin_loop = begin_loop;
    helpers.step_loop = step_loop;
    helpers.builtins[usize::from(VECTOR_DOT)] = helpers.builtins[usize::from(NO_BUILTIN)];
}

/// For the copy of a function that machine code is made from. Its loops then begin in a helper.
pub fn prepare_for_machine_code(proto: Proto) {
    let words = proto.instructions();
    let loops: Vec<_> = instructions(words).filter(|(_, begin)| begin.op() == op::BEGIN_PAIRS_LOOP).collect();
    for (pc, begin) in loops {
        words[pc] = begin.with_op(op::BEGIN_LOOP);
    }
}

/// Whether `on_breakpoint` does all that an instruction does. The interpreter then jumps by nothing in its place.
fn is_replaced(instruction: Instruction) -> bool {
    match instruction.op() {
        op::SET_TABLE => true,
        op::FLOOR_DIVIDE | op::FLOOR_DIVIDE_CONSTANT => ORIGINAL.get().is_some(),
        _ => false,
    }
}

pub fn operations_after_breakpoints(words: &[u32]) -> Box<[u8]> {
    let after = |word: &u32| if is_replaced(Instruction(*word)) { op::JUMP } else { Instruction(*word).op() };
    words.iter().map(after).collect()
}

pub fn set_breakpoints(proto: Proto) {
    let words = proto.instructions();
    for (pc, instruction) in instructions(&proto.code().words) {
        match instruction.op() {
            _ if is_replaced(instruction) => words[pc] = op::BREAK.into(),
            op::BEGIN_PAIRS_LOOP | op::BEGIN_LOOP => words[pc] = instruction.with_op(op::BREAK),
            // `library.rs` has the one that agrees with machine code.
            op::FAST_CALL | op::FAST_CALL_2 | op::FAST_CALL_2_CONSTANT if instruction.a() == VECTOR_DOT => {
                words[pc] = instruction.with_a(NO_BUILTIN);
            }
            _ => {}
        }
    }
    proto.data().after_breakpoints = proto.code().after_breakpoints.as_ptr();
}

pub unsafe extern "C-unwind" fn on_breakpoint(thread: *mut lua_State, _: *mut ffi::lua_Debug) {
    let lua = Lua(thread);
    // SAFETY: a function of Lua's is at one of our breakpoints, so the registers that it names are in its frame.
    unsafe {
        let call = &*lua.thread().data().call;
        let proto = Proto(call.proto);
        let instruction = Instruction(proto.code().words[call.resume_at.offset_from_unsigned(proto.data().code) - 1]);
        let [a, b, c] = [instruction.a(), instruction.b(), instruction.c()].map(|at| call.base.wrapping_add(at.into()));
        match instruction.op() {
            op::SET_TABLE => lua.assign(*b, *c, &*a, || {
                lua.push_raw(*c);
                lua.push_raw(*a);
                ffi::lua_settable(thread, c_int::from(instruction.b()) + 1);
            }),
            op::FLOOR_DIVIDE => floor_divide(thread, a, b, c),
            op::FLOOR_DIVIDE_CONSTANT => floor_divide(thread, a, b, &proto.constants()[usize::from(instruction.c())]),
            _ => drop((*a.cast::<Loop>()).begin_if_ordered(lua)),
        }
    }
}

/// Only quicker than Luau's. Each kind of key has a function of its own, which then needs no stack.
unsafe extern "C-unwind" fn get(thread: *mut lua_State, target: *const Raw, key: *mut Raw, result: *mut Raw) {
    // SAFETY: machine code passes its registers.
    unsafe {
        match (*key).tag {
            tag::TABLE => get_by::<{ tag::TABLE }>(thread, target, key, result),
            tag::STRING => get_by::<{ tag::STRING }>(thread, target, key, result),
            tag::NUMBER => get_by::<{ tag::NUMBER }>(thread, target, key, result),
            tag::HANDLE => get_by::<{ tag::HANDLE }>(thread, target, key, result),
            _ => (original().get)(thread, target, key, result),
        }
    }
}

#[inline(never)]
unsafe extern "C-unwind" fn get_by<const TAG: u32>(
    thread: *mut lua_State,
    target: *const Raw,
    key: *mut Raw,
    result: *mut Raw,
) {
    // SAFETY: as for `get`.
    unsafe {
        if let Some(table) = (*target).table() {
            match table.slot(Raw { tag: TAG, ..*key }) {
                Some(value) => return (*result).copy(value),
                None if table.raw().metatable().is_none() => return (*result).set(Raw::NIL),
                None => {}
            }
        }
        (original().get)(thread, target, key, result);
    }
}

/// Only quicker than Luau's, for the axes of a vector that a binding returned.
unsafe extern "C-unwind" fn get_field(
    thread: *mut lua_State,
    at: *const u32,
    base: *mut Raw,
    constants: *mut Raw,
) -> *const u32 {
    // SAFETY: machine code passes its frame and an instruction of its function. The next word is the name's constant.
    unsafe {
        let instruction = Instruction(*at);
        if let Some(vector) = (*base.add(instruction.b().into())).vector()
            && let Some(&[letter @ b'x'..=b'z']) = (*constants.add(*at.add(1) as usize)).bytes()
        {
            let axis = if letter == b'x' {
                vector.x
            } else if letter == b'y' {
                vector.y
            } else {
                vector.z
            };
            (*base.add(instruction.a().into())).set(Raw::from_number(axis.into()));
            return at.add(2);
        }
        (original().get_field)(thread, at, base, constants)
    }
}

/// Only quicker than Luau's, for the methods of handles.
unsafe extern "C-unwind" fn find_method(
    thread: *mut lua_State,
    at: *const u32,
    base: *mut Raw,
    constants: *mut Raw,
) -> *const u32 {
    // SAFETY: as for `get_field`. A call's two first registers are in the frame.
    unsafe {
        let instruction = Instruction(*at);
        let receiver = base.add(instruction.b().into());
        if let Some(handle) = (*receiver).handle()
            && let Some(methods) = Lua(thread).control().handle_methods.get()
            && let Some(method) = methods.slot(Raw { tag: tag::STRING, ..*constants.add(*at.add(1) as usize) })
        {
            let function = base.add(instruction.a().into());
            (*function.add(1)).set(Raw::from_handle(handle));
            (*function).copy(method);
            return at.add(2);
        }
        (original().find_method)(thread, at, base, constants)
    }
}

/// Only quicker than Luau's. The two have one type.
unsafe extern "C-unwind" fn equals(thread: *mut lua_State, a: *const Raw, b: *const Raw) -> c_int {
    // SAFETY: machine code passes its registers.
    unsafe {
        let lacks_eq = |table: Table| table.raw().metatable().is_none_or(|meta| meta.data().absent & absent::EQ != 0);
        if (*a).tag == tag::STRING || (*a).table().is_some_and(lacks_eq) {
            return ((*a).bits == (*b).bits).into();
        }
        (original().equals)(thread, a, b)
    }
}

unsafe extern "C-unwind" fn set(thread: *mut lua_State, target: *const Raw, key: *mut Raw, value: *mut Raw) {
    // SAFETY: machine code passes its registers.
    unsafe {
        match (*key).tag {
            tag::TABLE => set_by::<{ tag::TABLE }>(thread, target, key, value),
            tag::STRING => set_by::<{ tag::STRING }>(thread, target, key, value),
            tag::NUMBER => set_by::<{ tag::NUMBER }>(thread, target, key, value),
            _ => set_by::<ANY_TAG>(thread, target, key, value),
        }
    }
}

const ANY_TAG: u32 = u32::MAX;

#[inline(never)]
unsafe extern "C-unwind" fn set_by<const TAG: u32>(
    thread: *mut lua_State,
    target: *const Raw,
    key: *mut Raw,
    value: *mut Raw,
) {
    // SAFETY: as for `set`.
    unsafe {
        let known_key = if TAG == ANY_TAG { *key } else { Raw { tag: TAG, ..*key } };
        Lua(thread).assign(*target, known_key, &*value, move || (original().set)(thread, target, key, value));
    }
}

/// Machine code that knows of a vector divides in single precision, and the rest of Luau in double.
unsafe extern "C-unwind" fn floor_divide(thread: *mut lua_State, result: *mut Raw, a: *const Raw, b: *const Raw) {
    let as_vector = |value: Raw| value.vector().or_else(|| Some(Vec3::splat(value.number()? as f32)));
    // SAFETY: each is a register or a constant.
    unsafe {
        if let (Some(a), Some(b)) = ((*a).number(), (*b).number()) {
            *result = Raw::from_number((a / b).floor());
        } else if let (Some(a), Some(b)) = (as_vector(*a), as_vector(*b)) {
            *result = Raw::from_vector((a / b).floor());
        } else {
            (original().floor_divide)(thread, result, a, b);
        }
    }
}

unsafe extern "C-unwind" fn begin_loop(
    thread: *mut lua_State,
    at: *const u32,
    base: *mut Raw,
    constants: *mut Raw,
) -> *const u32 {
    let lua = Lua(thread);
    // SAFETY: machine code passes its frame and an instruction of its function. It ignores the result.
    unsafe {
        let state = &mut *base.add(Instruction(*at).a().into()).cast::<Loop>();
        if state.begin_if_ordered(lua) {
            return at;
        }
        let call = &*lua.thread().data().call;
        let proto = &*call.proto;
        let is_over_pairs = *proto.after_breakpoints.offset(at.offset_from(proto.code)) == op::BEGIN_PAIRS_LOOP;
        let has_safe_globals = (*call.function).closure().is_some_and(|own| own.globals().data().safe_globals != 0);
        if is_over_pairs && has_safe_globals && state.begin_builtin() {
            return at;
        }
        (original().begin_loop)(thread, at, base, constants)
    }
}

unsafe extern "C-unwind" fn step_loop(thread: *mut lua_State, first: c_int, variables: c_int) -> c_int {
    let lua = Lua(thread);
    // SAFETY: machine code names the first register of a loop, which has room for at least two variables.
    unsafe {
        let state = &mut *lua.thread().data().base.offset(first as isize).cast::<Loop>();
        if !state.is_ordered(lua) || variables as u8 > 2 {
            return (original().step_loop)(thread, first, variables);
        }
        state.step(lua).into()
    }
}

/// A copy of an ordered table has its layout.
pub fn inherit_order(original: Table, copy: Table) {
    copy.raw().set_marks(copy.raw().marks() | original.raw().marks() & mark::ORDERED);
}
