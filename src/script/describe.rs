//! Works out, from the functions of a chunk as Luau loaded them, where each gets its upvalues.

use super::bytecode::{Capture, FunctionCode, Upvalue, instructions, op};
use super::rewrite::KEEPER;
use super::vm::{Proto, Raw};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3Default;

/// The place of a variable among its file's, if this is the function that the rewriter added for it.
pub fn kept_variable(proto: Proto) -> Option<usize> {
    proto.locals().next()?.name.name()?.strip_prefix(KEEPER)?.parse().ok()
}

/// Each place at which a function makes a closure, with the code of that.
pub fn closures_made(parent: Proto, code: &FunctionCode) -> impl Iterator<Item = (usize, Proto)> {
    instructions(&code.words).filter_map(move |(pc, instruction)| match instruction.op() {
        op::NEW_CLOSURE => Some((pc, parent.children()[instruction.d() as usize])),
        op::SHARED_CLOSURE => Some((pc, parent.constants()[instruction.d() as usize].closure()?.proto())),
        _ => None,
    })
}

fn hash_of_constants(proto: Proto) -> u64 {
    let mut hasher = Xxh3Default::new();
    for constant in proto.constants().iter().filter(|constant| !constant.is_object()) {
        let number = constant.number().map(f64::to_le_bytes);
        let vector = constant.vector().map(|vector| vector.to_array());
        hasher.update(&[constant.kind() as u8, constant.boolean().map_or(0, u8::from)]);
        hasher.update(constant.bytes().unwrap_or_default());
        hasher.update(number.as_ref().map_or(&[], |bytes| bytes));
        hasher.update(vector.as_ref().map_or(&[], bytemuck::bytes_of));
    }
    hasher.update(proto.types());
    hasher.digest()
}

/// The locals of a main function that are variables of its file.
#[derive(Default)]
struct Variables(FxHashMap<(Raw, u8), Vec<Scope>>);

/// Where a name stands for a register, and which variable that is, if any.
type Scope = (std::ops::Range<usize>, Option<usize>);

impl Variables {
    fn of(main: Proto, code: &FunctionCode) -> Self {
        let mut variables = Self::default();
        for local in main.locals() {
            variables.0.entry((local.name, local.register)).or_default().push((local.scope, None));
        }
        for (pc, keeper) in closures_made(main, code) {
            let captured = keeper.upvalue_names().zip(code.captures(pc)).next();
            if let (Some(place), Some((name, capture))) = (kept_variable(keeper), captured)
                && let Some(variable) = variables.captured(name, capture, pc)
            {
                *variable = Some(place);
            }
        }
        variables
    }

    /// A local function captures itself just before its scope begins, so this takes the first scope that has not ended.
    fn captured(&mut self, name: Raw, capture: Capture, pc: usize) -> Option<&mut Option<usize>> {
        let (Capture::Value(register) | Capture::Reference(register)) = capture else { return None };
        let scopes = self.0.get_mut(&(name, register))?.iter_mut().filter(|(scope, _)| pc < scope.end);
        scopes.min_by_key(|(scope, _)| scope.start).map(|(_, variable)| variable)
    }
}

/// By id. `protos` are in that order, in which each comes before all that make closures of it.
pub fn describe(protos: &[Proto], after_breakpoints: fn(&[u32]) -> Box<[u8]>) -> Vec<FunctionCode> {
    let main = *protos.last().expect("a chunk has a main function");
    let mut functions: Vec<FunctionCode> = (0..=main.id()).map(|_| FunctionCode::default()).collect();
    for proto in protos {
        let mut code = FunctionCode::new(proto.instructions());
        code.after_breakpoints = after_breakpoints(&code.words);
        code.hash_of_constants = hash_of_constants(*proto);
        code.upvalues = used_upvalues(*proto, &code, &functions);
        functions[proto.id()] = code;
    }
    let mut variables = Variables::of(main, &functions[main.id()]);
    // Inlining can give a function several parents. The one that it was written in comes last here, and counts.
    for parent in protos.iter().rev() {
        let (children, rest) = functions.split_at_mut(parent.id());
        let code = &rest[0];
        for (pc, child) in closures_made(*parent, code) {
            let names = child.upvalue_names().chain(std::iter::repeat(Raw::NIL));
            for ((upvalue, name), capture) in children[child.id()].upvalues.iter_mut().zip(names).zip(code.captures(pc))
            {
                let is_used = upvalue.is_used;
                *upvalue = match capture {
                    Capture::Upvalue(place) => Upvalue { is_used, ..code.upvalues[usize::from(place)] },
                    _ => Upvalue {
                        variable: variables
                            .captured(name, capture, pc)
                            .filter(|_| *parent == main)
                            .and_then(|place| *place),
                        declared_in: parent.id(),
                        is_cell: matches!(capture, Capture::Reference(_)),
                        is_used,
                    },
                };
            }
        }
    }
    functions
}

/// With only `is_used` filled in.
fn used_upvalues(proto: Proto, code: &FunctionCode, functions: &[FunctionCode]) -> Box<[Upvalue]> {
    let mut upvalues = vec![Upvalue::default(); proto.upvalue_count()];
    for (_, instruction) in instructions(&code.words) {
        if matches!(instruction.op(), op::GET_UPVALUE | op::SET_UPVALUE) {
            upvalues[usize::from(instruction.b())].is_used = true;
        }
    }
    for (pc, child) in closures_made(proto, code) {
        for (capture, inner) in code.captures(pc).zip(&functions[child.id()].upvalues) {
            if let Capture::Upvalue(place) = capture {
                upvalues[usize::from(place)].is_used |= inner.is_used;
            }
        }
    }
    upvalues.into()
}
