//! Coroutines and their calls, read in place. `raw.rs` says why the blocks here are sound.

use super::layout::{CallData, CellData, IN_MACHINE_CODE, ThreadData, tag};
use super::{Closure, Lua, Proto, Raw};
use crate::script::bytecode::Instruction;
use mlua::ffi;

#[derive(Clone, Copy, PartialEq)]
pub struct Thread(pub(super) *mut ThreadData);

/// A call in progress of a function that is written in Lua.
#[derive(Clone, Copy)]
pub struct Call {
    thread: Thread,
    /// From the outermost.
    depth: usize,
}

impl Thread {
    #[inline]
    pub(super) fn data<'a>(self) -> &'a mut ThreadData {
        unsafe { &mut *self.0 }
    }

    pub fn is_suspended(self) -> bool {
        i32::from(self.data().status) == ffi::LUA_YIELD
    }

    /// Its stack, up to the top.
    pub fn slots<'a>(self) -> &'a mut [Raw] {
        let data = self.data();
        unsafe { std::slice::from_raw_parts_mut(data.stack, data.top.offset_from_unsigned(data.stack)) }
    }

    /// Outermost first, and with those of native functions.
    fn all_calls<'a>(self) -> &'a mut [CallData] {
        let data = self.data();
        unsafe { std::slice::from_raw_parts_mut(data.calls, data.call.offset_from_unsigned(data.calls) + 1) }
    }

    /// Outermost first.
    pub fn calls(self) -> impl DoubleEndedIterator<Item = Call> {
        let calls = (1..self.all_calls().len()).map(move |depth| Call { thread: self, depth });
        calls.filter(|call| !call.data().proto.is_null())
    }

    fn place_of(self, slot: *const Raw) -> usize {
        unsafe { slot.offset_from_unsigned(self.data().stack) }
    }

    fn open_cells(self) -> impl Iterator<Item = *mut CellData> {
        let existing = |cell: *mut CellData| (!cell.is_null()).then_some(cell);
        std::iter::successors(existing(self.data().open_cells), move |cell| existing(unsafe { (**cell).rest[2] }))
    }

    /// Gives each slot that a coroutine may still read once it is resumed. Machine code leaves other values in the rest
    /// than the interpreter does, so nothing may depend on those.
    pub fn each_live_slot(self, mut visit: impl FnMut(usize, &mut Raw)) {
        let has_failed = !self.is_suspended() && i32::from(self.data().status) != ffi::LUA_OK;
        if has_failed {
            return;
        }
        let slots = self.slots();
        let mut done = 0;
        for call in self.calls().filter(|_| self.is_suspended()) {
            let base = self.place_of(call.data().base);
            let live = call.live_registers();
            let end = base + call.registers().len();
            for place in (done..end).filter(|place| *place < base || live[place - base]) {
                visit(place, &mut slots[place]);
            }
            done = end;
        }
        for (place, slot) in slots.iter_mut().enumerate().skip(done) {
            visit(place, slot);
        }
    }
}

impl Call {
    fn data<'a>(self) -> &'a mut CallData {
        &mut self.thread.all_calls()[self.depth]
    }

    fn callee<'a>(self) -> &'a mut CallData {
        &mut self.thread.all_calls()[self.depth + 1]
    }

    pub fn closure(self) -> Closure {
        Closure(unsafe { *self.data().function }.pointer())
    }

    /// Where its closure is among its thread's slots.
    pub fn closure_slot(self) -> usize {
        self.thread.place_of(self.data().function)
    }

    pub fn proto(self) -> Proto {
        Proto(self.data().proto)
    }

    /// The instruction in progress. A call that has only just begun has none noted yet.
    pub fn pc(self) -> usize {
        let bytes = self.data().resume_at.addr().saturating_sub(self.proto().data().code.addr());
        (bytes / size_of::<u32>()).saturating_sub(1)
    }

    pub fn line(self) -> u32 {
        self.proto().line_at(self.pc())
    }

    pub fn is_in_machine_code(self) -> bool {
        self.data().flags & IN_MACHINE_CODE != 0
    }

    /// Those below the function that it is calling. The innermost call has all that it reserved.
    pub fn registers<'a>(self) -> &'a mut [Raw] {
        let is_innermost = self.depth + 1 == self.thread.all_calls().len();
        let end = if is_innermost { self.thread.data().top } else { self.callee().function };
        &mut self.thread.slots()[self.thread.place_of(self.data().base)..self.thread.place_of(end)]
    }

    fn register_of(self, cell: *mut CellData) -> Option<usize> {
        let register =
            self.thread.place_of(unsafe { (*cell).value }).checked_sub(self.thread.place_of(self.data().base));
        register.filter(|register| *register < self.registers().len())
    }

    /// The variable in a register, if closures share it.
    pub fn cell(self, register: usize) -> Option<Raw> {
        let cell = self.thread.open_cells().find(|cell| self.register_of(*cell) == Some(register))?;
        Some(Raw::pointing(tag::CELL, cell))
    }

    /// For a suspended call: the registers that its code or a closure may still read.
    pub fn live_registers(self) -> crate::script::bytecode::Registers {
        let mut live = self.proto().code().live_across(self.pc());
        for register in self.thread.open_cells().filter_map(|cell| self.register_of(cell)) {
            live.insert(register as u8);
        }
        live
    }

    /// Lets a suspended call go on in a closure whose code is the same.
    pub fn continue_in_same_code(self, closure: Closure) {
        assert!(self.proto().code().is_same_as(closure.proto().code()));
        self.switch_code(closure, self.pc());
        if !closure.proto().has_machine_code() {
            self.data().flags &= !IN_MACHINE_CODE;
        }
    }

    fn switch_code(self, closure: Closure, pc: usize) {
        let data = self.data();
        data.proto = closure.proto().0;
        data.resume_at = &raw const closure.proto().instructions()[pc + 1];
        unsafe {
            *data.function = closure.raw();
            data.end = data.base.add(closure.proto().data().stack_size.into());
        }
    }

    /// Lets a suspended call go on in other code, as if it had made the call at `pc` there. `registers` has, for each
    /// register below that call's, its value and the old register whose variable it continues. Machine code relies on
    /// checks that it has made on the way, so the rest of this call is interpreted.
    pub fn continue_in(self, closure: Closure, pc: usize, registers: &[(Raw, Option<usize>)]) {
        let instruction = Instruction(closure.proto().code().words[pc]);
        assert!(instruction.is_call() && usize::from(instruction.a()) == registers.len());
        assert_eq!(self.proto().parameters_before_varargs(), closure.proto().parameters_before_varargs());
        // Room for the calls above it to move up, with all that they have reserved.
        unsafe { ffi::lua_rawcheckstack(self.thread.0.cast(), 3 * 256) };

        let shift = registers.len() as isize - self.registers().len() as isize;
        self.move_cells(registers, shift);
        let thread = self.thread.data();
        let callee = self.callee().function;
        unsafe {
            callee.offset(shift).copy_from(callee, thread.top.offset_from_unsigned(callee));
            thread.top = thread.top.offset(shift);
            thread.base = thread.base.offset(shift);
            for above in &mut self.thread.all_calls()[self.depth + 1..] {
                above.function = above.function.offset(shift);
                above.base = above.base.offset(shift);
                above.end = above.end.offset(shift);
            }
        }
        for (slot, (value, _)) in self.registers().iter_mut().zip(registers) {
            *slot = *value;
        }
        self.callee().wanted_results = i32::from(instruction.c()) - 1;
        self.switch_code(closure, pc);
        self.data().flags &= !IN_MACHINE_CODE;
    }

    /// Points open cells at the places that their variables are about to have, and closes those that get none.
    fn move_cells(self, registers: &[(Raw, Option<usize>)], shift: isize) {
        let mut open = Vec::new();
        for cell in self.thread.open_cells().collect::<Vec<_>>() {
            let old = self.register_of(cell);
            let new = registers.iter().position(|(_, from)| old.is_some() && *from == old);
            unsafe {
                if let Some(register) = new {
                    (*cell).value = self.data().base.add(register);
                } else if old.is_some() {
                    close(cell);
                    continue;
                } else if (*cell).value >= self.callee().function {
                    (*cell).value = (*cell).value.offset(shift);
                }
            }
            open.push(cell);
        }
        open.sort_by_key(|cell| unsafe { (**cell).value });
        let thread = self.thread.data();
        thread.open_cells = std::ptr::null_mut();
        for cell in open {
            unsafe { (*cell).rest[2] = thread.open_cells };
            thread.open_cells = cell;
        }
    }
}

/// Moves an open cell's value into it. The caller takes it out of its thread's list.
unsafe fn close(cell: *mut CellData) {
    unsafe {
        let [before, after, _] = (*cell).rest;
        (*before).rest[1] = after;
        (*after).rest[0] = before;
        let value = *(*cell).value;
        (*cell).value = (&raw mut (*cell).rest).cast();
        *(*cell).value = value;
    }
}

impl Lua {
    #[inline]
    pub fn thread(self) -> Thread {
        Thread(self.0.cast())
    }
}
