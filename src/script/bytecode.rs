//! Luau's instructions, and what follows from them about a function.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

/// The operations that the host looks for. `effect` has the rest, by number.
pub mod op {
    pub const BREAK: u8 = 1;
    pub const LOAD_NIL: u8 = 2;
    pub const LOAD_BOOLEAN: u8 = 3;
    pub const LOAD_INTEGER: u8 = 4;
    pub const LOAD_CONSTANT: u8 = 5;
    pub const MOVE: u8 = 6;
    pub const GET_GLOBAL: u8 = 7;
    pub const SET_GLOBAL: u8 = 8;
    pub const GET_UPVALUE: u8 = 9;
    pub const SET_UPVALUE: u8 = 10;
    pub const GET_IMPORT: u8 = 12;
    pub const SET_TABLE: u8 = 14;
    pub const GET_FIELD: u8 = 15;
    pub const SET_FIELD: u8 = 16;
    pub const SET_ITEM: u8 = 18;
    pub const NEW_CLOSURE: u8 = 19;
    pub const GET_METHOD: u8 = 20;
    pub const CALL: u8 = 21;
    pub const JUMP: u8 = 23;
    pub const JUMP_IF: u8 = 25;
    pub const NEW_TABLE: u8 = 53;
    pub const BEGIN_NUMERIC_LOOP: u8 = 56;
    pub const STEP_LOOP: u8 = 58;
    pub const BEGIN_IPAIRS_LOOP: u8 = 59;
    pub const BEGIN_PAIRS_LOOP: u8 = 61;
    pub const SHARED_CLOSURE: u8 = 64;
    pub const FAST_CALL: u8 = 68;
    pub const CAPTURE: u8 = 70;
    pub const FAST_CALL_2: u8 = 74;
    pub const FAST_CALL_2_CONSTANT: u8 = 75;
    pub const BEGIN_LOOP: u8 = 76;
    pub const FLOOR_DIVIDE: u8 = 81;
    pub const FLOOR_DIVIDE_CONSTANT: u8 = 82;
}

#[derive(Clone, Copy)]
pub struct Instruction(pub u32);

impl Instruction {
    #[inline]
    pub fn op(self) -> u8 {
        self.0 as u8
    }

    #[inline]
    pub fn a(self) -> u8 {
        (self.0 >> 8) as u8
    }

    #[inline]
    pub fn b(self) -> u8 {
        (self.0 >> 16) as u8
    }

    #[inline]
    pub fn c(self) -> u8 {
        (self.0 >> 24) as u8
    }

    /// `b` and `c` as one signed number.
    #[inline]
    pub fn d(self) -> i32 {
        self.0 as i32 >> 16
    }

    pub fn with_op(self, op: u8) -> u32 {
        self.0 & !0xff | u32::from(op)
    }

    pub fn with_a(self, a: u8) -> u32 {
        self.0 & !0xff00 | u32::from(a) << 8
    }

    pub fn is_call(self) -> bool {
        self.op() == op::CALL
    }

    /// In words. Some have a second, with more operands.
    fn length(self) -> usize {
        match self.op() {
            7 | 8 | 12 | 15 | 16 | 20 | 27..=32 | 53 | 55 | 58 | 60 | 66 | 74 | 75 | 77..=80 => 2,
            _ => 1,
        }
    }
}

/// Each with its place, which is called its pc.
pub fn instructions(words: &[u32]) -> impl Iterator<Item = (usize, Instruction)> {
    let at = |pc: usize| words.get(pc).map(|word| (pc, Instruction(*word)));
    std::iter::successors(at(0), move |(pc, instruction)| at(pc + instruction.length()))
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Registers([u128; 2]);

impl Registers {
    const ALL: usize = 256;

    fn of(registers: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::default();
        for register in registers.into_iter().take_while(|register| *register < Self::ALL) {
            set.insert(register as u8);
        }
        set
    }

    /// This register and all above it.
    fn from(first: usize) -> Self {
        let half = |start: usize| u128::MAX.checked_shl(first.saturating_sub(start) as u32).unwrap_or(0);
        Self([half(0), half(128)])
    }

    pub fn insert(&mut self, register: u8) {
        self.0[usize::from(register / 128)] |= 1 << (register % 128);
    }

    fn with(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }

    fn without(self, other: Self) -> Self {
        Self([self.0[0] & !other.0[0], self.0[1] & !other.0[1]])
    }
}

impl std::ops::Index<usize> for Registers {
    type Output = bool;

    fn index(&self, register: usize) -> &bool {
        let is_member = self.0.get(register / 128).is_some_and(|half| half >> (register % 128) & 1 == 1);
        if is_member { &true } else { &false }
    }
}

/// What an instruction does with registers, and where it goes.
#[derive(Default)]
struct Effect {
    reads: Registers,
    writes: Registers,
    /// From the word after its first.
    jump: Option<i32>,
    ends_the_run: bool,
}

fn effect(instruction: Instruction, second_word: u32) -> Effect {
    let [a, b, c] = [instruction.a(), instruction.b(), instruction.c()].map(usize::from);
    let second = usize::from(second_word as u8);
    let of = |registers: &[usize]| Registers::of(registers.iter().copied());
    // A count is stored plus one, and 0 means all that there are.
    let counted =
        |first, count| if count == 0 { Registers::from(first) } else { Registers::of(first..first + count - 1) };
    let only = |reads| Effect { reads, ..Effect::default() };
    let into_a = |reads| Effect { reads, writes: of(&[a]), ..Effect::default() };
    let branch = |reads| Effect { reads, jump: Some(instruction.d()), ..Effect::default() };
    let jump = |offset, effect| Effect { jump: Some(offset), ends_the_run: true, ..effect };
    match instruction.op() {
        // Loads of constants, globals and upvalues, and new tables and closures.
        2 | 4 | 5 | 7 | 9 | 12 | 19 | 53 | 54 | 64 | 66 => into_a(of(&[])),
        // A boolean, which may skip the load of the other.
        3 => jump(c as i32, into_a(of(&[]))),
        // Operations on one register, or on one and a constant.
        6 | 15 | 17 | 39..=44 | 47 | 48 | 50..=52 | 82 => into_a(of(&[b])),
        71 | 72 => into_a(of(&[c])),
        13 | 33..=38 | 45 | 46 | 81 => into_a(of(&[b, c])),
        // Concatenation.
        49 => into_a(Registers::of(b..=c)),
        op::SET_GLOBAL | op::SET_UPVALUE => only(of(&[a])),
        op::SET_FIELD | op::SET_ITEM => only(of(&[a, b])),
        op::SET_TABLE => only(of(&[a, b, c])),
        // The list of a table constructor.
        55 => only(of(&[a]).with(counted(b, c))),
        op::GET_METHOD => Effect { writes: of(&[a, a + 1]), ..only(of(&[b])) },
        op::CALL => Effect { writes: Registers::from(a), ..only(of(&[a]).with(counted(a + 1, b))) },
        // Return.
        22 => Effect { ends_the_run: true, ..only(counted(a, b)) },
        op::JUMP | 24 => jump(instruction.d(), Effect::default()),
        67 => jump(instruction.0 as i32 >> 8, Effect::default()),
        25 | 26 | 77..=80 => branch(of(&[a])),
        27..=32 => branch(of(&[a, second])),
        op::BEGIN_NUMERIC_LOOP | 57 => branch(Registers::of(a..a + 3)),
        op::STEP_LOOP => Effect { writes: Registers::from(a + 3), ..branch(Registers::of(a..a + 3)) },
        op::BEGIN_IPAIRS_LOOP | op::BEGIN_PAIRS_LOOP | op::BEGIN_LOOP => {
            jump(instruction.d(), only(Registers::of(a..a + 3)))
        }
        // `...`
        63 => Effect { writes: counted(a, b), ..Effect::default() },
        op::CAPTURE if instruction.a() != FROM_UPVALUE => only(of(&[b])),
        // A fast call is followed by an ordinary one that has the same effect.
        _ => Effect::default(),
    }
}

/// In the `a` of a capture.
const BY_REFERENCE: u8 = 1;
const FROM_UPVALUE: u8 = 2;

/// For each instruction that can be suspended: the registers that are read after it without being written first.
fn liveness(words: &[u32]) -> BTreeMap<usize, Registers> {
    let second_word = |pc: usize| words.get(pc + 1).copied().unwrap_or_default();
    let steps: Vec<_> = instructions(words).map(|(pc, step)| (pc, step, effect(step, second_word(pc)))).collect();
    let mut live = vec![Registers::default(); words.len() + 1];
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (pc, instruction, effect) in steps.iter().rev() {
            let mut after = if effect.ends_the_run { Registers::default() } else { live[pc + instruction.length()] };
            if let Some(offset) = effect.jump {
                after = after.with(live[(pc + 1).wrapping_add_signed(offset as isize)]);
            }
            let before = after.without(effect.writes).with(effect.reads);
            has_changed |= std::mem::replace(&mut live[*pc], before) != before;
        }
    }
    let waits = steps.iter().filter(|(_, step, _)| matches!(step.op(), op::CALL | op::STEP_LOOP));
    waits.map(|(pc, _, _)| (*pc, live[*pc])).collect()
}

/// A named register.
#[derive(Clone)]
pub struct Local<Name> {
    pub name: Name,
    pub register: u8,
    pub scope: Range<usize>,
}

/// Where a new closure gets one of its upvalues.
#[derive(Clone, Copy, PartialEq)]
pub enum Capture {
    /// A copy of a register that is never assigned.
    Value(u8),
    /// The cell of a register.
    Reference(u8),
    Upvalue(u8),
}

#[derive(Clone, Copy, Default)]
pub struct Upvalue {
    /// For a file-level local, its place among the file's variables.
    pub variable: Option<usize>,
    /// The id of the function whose local it is.
    pub declared_in: usize,
    pub is_cell: bool,
    /// Whether any instruction needs it. A constant is captured only for its name.
    pub is_used: bool,
}

/// What is known of a function apart from any VM.
#[derive(Default)]
pub struct FunctionCode {
    /// As they were compiled.
    pub words: Box<[u32]>,
    /// For each breakpoint, the operation that the interpreter goes on with.
    pub after_breakpoints: Box<[u8]>,
    /// Of its constants and types, which machine code has built in.
    pub hash_of_constants: u64,
    pub upvalues: Box<[Upvalue]>,
    /// The places among its constants of the closures that its calls may share.
    pub shared_closures: Vec<usize>,
    /// The instructions of each generic `for`, and the first of its registers.
    loops: Vec<(Range<usize>, u8)>,
    liveness: OnceLock<BTreeMap<usize, Registers>>,
}

impl FunctionCode {
    pub fn new(words: &[u32]) -> Self {
        let steps = instructions(words).filter(|(_, instruction)| instruction.op() == op::STEP_LOOP);
        let loops = steps.map(|(pc, step)| ((pc + 1).wrapping_add_signed(step.d() as isize)..pc, step.a()));
        let shared = instructions(words).filter(|(_, instruction)| instruction.op() == op::SHARED_CLOSURE);
        let shared_closures = shared.map(|(_, instruction)| instruction.d() as usize).collect();
        Self { words: words.into(), shared_closures, loops: loops.collect(), ..Self::default() }
    }

    /// Whether a register may be given another value within these instructions.
    pub fn assigns(&self, register: u8, scope: Range<usize>) -> bool {
        let mut inside = instructions(&self.words).filter(|(pc, _)| scope.contains(pc));
        inside.any(|(_, instruction)| match instruction.op() {
            op::CAPTURE => (instruction.a(), instruction.b()) == (BY_REFERENCE, register),
            _ => effect(instruction, 0).writes[register.into()],
        })
    }

    /// The instruction that gives a register the value that it has at `pc`, if nothing but loads lie between the two.
    pub fn load_before(&self, pc: usize, register: u8) -> Option<Instruction> {
        let earlier: Vec<_> = instructions(&self.words).take_while(|(at, _)| *at < pc).collect();
        let is_load = |load: Instruction| matches!(load.op(), op::LOAD_NIL..=op::LOAD_CONSTANT | op::NEW_TABLE);
        let mut loads = earlier.iter().rev().take_while(|(_, load)| is_load(*load));
        let (found, load) = *loads.find(|(_, load)| load.a() == register)?;
        // In `a or 0`, a jump leads past the load.
        let target =
            |(at, jump): &(usize, Instruction)| Some((at + 1).wrapping_add_signed(effect(*jump, 0).jump? as isize));
        let mut branches = earlier.iter().filter(|(_, jump)| jump.op() != op::LOAD_BOOLEAN || jump.c() > 0);
        let is_bypassed = branches.any(|jump| target(jump).is_some_and(|target| (found + 1..=pc).contains(&target)));
        (!is_bypassed).then_some(load)
    }

    /// The first register of each generic `for` that an instruction is in.
    pub fn loops_around(&self, pc: usize) -> impl Iterator<Item = u8> {
        self.loops.iter().filter(move |(body, _)| body.contains(&pc)).map(|(_, register)| *register)
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.words == other.words && self.hash_of_constants == other.hash_of_constants
    }

    /// The registers that a call which is suspended at `pc` will read again.
    pub fn live_across(&self, pc: usize) -> Registers {
        self.liveness.get_or_init(|| liveness(&self.words)).get(&pc).copied().unwrap_or(Registers::from(0))
    }

    /// The same, if the conditional jumps at these places are always taken.
    pub fn live_across_with_jumps(&self, pc: usize, jumps: impl Iterator<Item = usize>) -> Registers {
        let mut words = self.words.clone();
        for jump in jumps {
            words[jump] = Instruction(words[jump]).with_op(op::JUMP);
        }
        liveness(&words).get(&pc).copied().unwrap_or(Registers::from(0))
    }

    /// Of the closure that the instruction at `pc` makes.
    pub fn captures(&self, pc: usize) -> impl Iterator<Item = Capture> {
        let following = self.words[pc + 1..].iter().map(|word| Instruction(*word));
        following.take_while(|capture| capture.op() == op::CAPTURE).map(|capture| match capture.a() {
            FROM_UPVALUE => Capture::Upvalue(capture.b()),
            BY_REFERENCE => Capture::Reference(capture.b()),
            _ => Capture::Value(capture.b()),
        })
    }

    /// The places among the constants of the names that the import at `pc` goes through.
    pub fn import_path(&self, pc: usize) -> impl Iterator<Item = usize> {
        let path = self.words[pc + 1];
        (0..path >> 30).map(move |part| (path >> (20 - 10 * part) & 1023) as usize)
    }
}
