//! Moves a suspended call into the new code of its function: to the matching wait, with its locals by name.

use super::Code;
use super::closures::initial_value;
use super::diff::LineDiff;
use super::successors::Written;
use crate::script::bytecode::{Capture, Instruction, Local, instructions, op};
use crate::script::describe::closures_made;
use crate::script::rewrite::NEVER_FALSE;
use crate::script::vm::{Call, Closure, Proto, Raw};

/// A place at which a function calls another.
#[derive(Clone, Copy)]
struct Site {
    pc: usize,
    /// From the function's first. Inlined code may lie outside it.
    line: usize,
    /// Nil if it has none.
    callee: Raw,
}

fn sites(written: Written, proto: Proto) -> Vec<Site> {
    let code = proto.code();
    let mut names = [Raw::NIL; 256];
    let mut found = Vec::new();
    for (pc, instruction) in instructions(&code.words) {
        let register = usize::from(instruction.a());
        names[register] = match instruction.op() {
            op::GET_METHOD | op::GET_FIELD | op::GET_GLOBAL => proto.constants()[code.words[pc + 1] as usize],
            op::GET_IMPORT => code.import_path(pc).last().map_or(Raw::NIL, |place| proto.constants()[place]),
            op::GET_UPVALUE => proto.upvalue_names().nth(instruction.b().into()).unwrap_or_default(),
            op::MOVE => locals_at(proto, pc)
                .iter()
                .find(|local| local.register == instruction.b())
                .map_or(Raw::NIL, |local| local.name),
            op::CALL => {
                let line = proto.line_at(pc).wrapping_sub(written.function().line) as usize;
                found.push(Site { pc, line, callee: names[register] });
                Raw::NIL
            }
            _ => continue,
        };
    }
    found
}

/// Outermost first.
fn locals_at(proto: Proto, pc: usize) -> Vec<Local<Raw>> {
    let mut locals: Vec<_> = proto.locals().filter(|local| local.scope.contains(&pc)).collect();
    locals.sort_by_key(|local| (local.scope.start, local.register));
    locals
}

/// The rewriter adds blocks that never run and seem to read every local. These are the jumps past them.
fn jumps_over_additions(proto: Proto) -> impl Iterator<Item = usize> {
    let code = proto.code();
    let is_condition =
        move |pc| code.import_path(pc).map(|place| proto.constants()[place].name()).eq([Some(NEVER_FALSE)]);
    let imports =
        instructions(&code.words).filter(move |(pc, import)| import.op() == op::GET_IMPORT && is_condition(*pc));
    imports.map(|(pc, _)| pc + 2).filter(|next| Instruction(code.words[*next]).op() == op::JUMP_IF)
}

/// A `for` loop.
struct Loop {
    begins_at: usize,
    begin: Instruction,
    /// The name of its first variable.
    variable: Raw,
}

/// Those around an instruction, outermost first.
fn loops_at(proto: Proto, pc: usize) -> Vec<Loop> {
    let locals = locals_at(proto, pc);
    let kinds = [op::BEGIN_NUMERIC_LOOP, op::BEGIN_IPAIRS_LOOP, op::BEGIN_PAIRS_LOOP, op::BEGIN_LOOP];
    let begins = instructions(&proto.code().words).filter(|(_, begin)| kinds.contains(&begin.op()));
    let around = begins.filter(|(at, begin)| *at < pc && pc < (at + 1).wrapping_add_signed(begin.d() as isize));
    let describe = |(begins_at, begin): (usize, Instruction)| {
        let variable = locals.iter().find(|local| local.register >= begin.a() + 2).map_or(Raw::NIL, |local| local.name);
        Loop { begins_at, begin, variable }
    };
    around.map(describe).collect()
}

/// The value for a register of the new call, and the old register whose variable it continues.
type Carried = (Raw, Option<usize>);

struct Move<'a, 'reload> {
    code: &'reload Code<'a>,
    call: Call,
    new: Proto,
    pc: usize,
    registers: Vec<Option<Carried>>,
    /// The old registers that are a loop's or have a name.
    is_explained: Vec<bool>,
}

impl Move<'_, '_> {
    fn carry_loops(&mut self) -> Option<()> {
        let old_loops = loops_at(self.call.proto(), self.call.pc());
        for old in &old_loops {
            self.is_explained.get_mut(usize::from(old.begin.a())..)?.get_mut(..3)?.fill(true);
        }
        let mut old_loops = old_loops.iter();
        for new in loops_at(self.new, self.pc) {
            let old = old_loops
                .find(|old| old.begin.op() == new.begin.op() && self.code.is_same_name(old.variable, new.variable))?;
            for offset in 0..3 {
                let register = new.begin.a() + offset;
                let mut value = self.call.registers()[usize::from(old.begin.a() + offset)];
                // An edited limit or step takes effect.
                if new.begin.op() == op::BEGIN_NUMERIC_LOOP && offset < 2 {
                    let edited = initial_value(self.code.lua, self.new, register, new.begins_at);
                    value = edited.filter(|edited| edited.number().is_some()).unwrap_or(value);
                }
                *self.registers.get_mut(usize::from(register))? = Some((value, None));
            }
        }
        Some(())
    }

    fn carry_locals(&mut self) -> Option<()> {
        let old_proto = self.call.proto();
        let was_live = self.call.live_registers();
        let is_live = self.new.code().live_across_with_jumps(self.pc, jumps_over_additions(self.new));
        let mut old_locals = locals_at(old_proto, self.call.pc());
        for local in &old_locals {
            *self.is_explained.get_mut(usize::from(local.register))? = true;
        }
        let new_locals = locals_at(self.new, self.pc);
        for local in &new_locals {
            let place = old_locals.iter().position(|old| self.code.is_same_name(old.name, local.name));
            let old = place.map(|place| old_locals.remove(place));
            let register = usize::from(local.register);
            if self.registers.get(register)?.is_some() {
                continue;
            }
            let first_value = || initial_value(self.code.lua, self.new, local.register, local.scope.start);
            self.registers[register] = match old {
                Some(old) if was_live[usize::from(old.register)] => {
                    let from = usize::from(old.register);
                    Some((self.call.registers()[from], Some(from).filter(|_| self.is_shared(local))))
                }
                // Its value is lost, unless it was a constant.
                Some(old) if old_proto.code().assigns(old.register, old.scope.clone()) => None,
                _ => first_value().map(|value| (value, None)),
            };
        }
        for register in new_locals.iter().map(|local| usize::from(local.register)) {
            if self.registers[register].is_none() && is_live[register] {
                return None;
            }
            self.registers[register].get_or_insert((Raw::NIL, None));
        }
        Some(())
    }

    /// Only then does the new code close its cell when it leaves the scope.
    fn is_shared(&self, local: &Local<Raw>) -> bool {
        let code = self.new.code();
        let mut made = closures_made(self.new, code).filter(|(pc, _)| local.scope.contains(pc));
        made.any(|(pc, _)| code.captures(pc).any(|capture| capture == Capture::Reference(local.register)))
    }

    /// The parts of the waiting statement that have been worked out already.
    fn carry_temporaries(&mut self, is_line_unchanged: bool) -> Option<()> {
        let was_live = self.call.live_registers();
        let is_live = self.new.code().live_across(self.pc);
        let old: Vec<usize> =
            (0..self.is_explained.len()).filter(|old| !self.is_explained[*old] && was_live[*old]).collect();
        let new: Vec<usize> =
            (0..self.registers.len()).filter(|new| self.registers[*new].is_none() && is_live[*new]).collect();
        if !new.is_empty() && (!is_line_unchanged || old.len() != new.len()) {
            return None;
        }
        for (old, new) in old.into_iter().zip(new) {
            self.registers[new] = Some((self.call.registers()[old], None));
        }
        Some(())
    }
}

/// The call in the new code that matches the one in progress, and whether its line is unchanged.
fn matching_site(code: &Code, call: Call, new: Proto) -> Option<(usize, bool)> {
    let old_written = Written::of(code.chunk_of(call.proto())?, call.proto())?;
    let new_written = Written::of(code.chunk_of(new)?, new)?;
    let mut old_sites = sites(old_written, call.proto());
    let waiting = *old_sites.iter().find(|site| site.pc == call.pc())?;
    let mut new_sites = sites(new_written, new);
    old_sites.retain(|site| site.callee == waiting.callee);
    new_sites.retain(|site| code.is_same_name(waiting.callee, site.callee));

    let hunk = LineDiff::new(old_written.text(), new_written.text()).hunk_at(waiting.line);
    let is_only_one = old_sites.len() == 1 && new_sites.len() == 1;
    if let Some(hunk) = hunk.as_ref().filter(|_| !is_only_one) {
        old_sites.retain(|site| hunk.old.contains(&site.line));
        new_sites.retain(|site| hunk.new.contains(&site.line));
    }
    let (_, site) = old_sites.iter().zip(&new_sites).find(|(old, _)| old.pc == waiting.pc)?;
    let is_unchanged = hunk.is_some_and(|hunk| hunk.is_unchanged && hunk.new.contains(&site.line));
    (old_sites.len() == new_sites.len()).then_some((site.pc, is_unchanged))
}

/// None, with nothing changed, if the wait has no clear match or the new code needs a value that is lost.
pub fn continue_in(code: &Code, call: Call, closure: Closure) -> Option<()> {
    let new = closure.proto();
    if call.proto().parameters_before_varargs() != new.parameters_before_varargs() {
        return None;
    }
    if call.proto().code().is_same_as(new.code()) {
        if call.is_in_machine_code() {
            code.lua.wait_for_machine_code(new.chunk());
        }
        call.continue_in_same_code(closure);
        return Some(());
    }
    let (pc, is_line_unchanged) = matching_site(code, call, new)?;
    let registers = vec![None; Instruction(new.code().words[pc]).a().into()];
    let mut moved = Move { code, call, new, pc, registers, is_explained: vec![false; call.registers().len()] };
    moved.carry_loops()?;
    moved.carry_locals()?;
    moved.carry_temporaries(is_line_unchanged)?;
    let registers: Vec<Carried> = moved.registers.into_iter().map(Option::unwrap_or_default).collect();
    call.continue_in(closure, pc, &registers);
    Some(())
}
