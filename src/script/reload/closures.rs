//! Gives closures of old code their new bodies, with the variables that they had captured, by name and still shared.

use super::Code;
use super::successors::Written;
use super::walk::Place;
use crate::script::bytecode::{Upvalue, op};
use crate::script::vm::{Call, Closure, Lua, Proto, Raw, Table};
use rustc_hash::{FxHashMap, FxHashSet};

/// The value that a register gets just before `pc`, if that is a constant or an empty table.
pub fn initial_value(lua: Lua, proto: Proto, register: u8, pc: usize) -> Option<Raw> {
    let load = proto.code().load_before(pc, register)?;
    Some(match load.op() {
        op::LOAD_BOOLEAN => Raw::from_boolean(load.b() != 0),
        op::LOAD_INTEGER => Raw::from_number(load.d().into()),
        op::LOAD_CONSTANT => proto.constants()[load.d() as usize],
        op::NEW_TABLE => {
            let table = lua.push_table(0, 0).raw();
            lua.pop();
            table
        }
        _ => Raw::NIL,
    })
}

/// A local of a function in the new code.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Local {
    function: Proto,
    name: Raw,
}

/// The closures that one call of a function made, as far as that can be told.
#[derive(Default)]
struct Families {
    /// The place in `members` of each closure's.
    of: FxHashMap<Closure, usize>,
    members: Vec<Vec<Closure>>,
    /// How many functions have closures in any.
    functions: usize,
}

pub struct Upgrade<'a, 'reload> {
    code: &'reload Code<'a>,
    /// All closures of old code, with the tables that hold each.
    holders: FxHashMap<Closure, Vec<Table>>,
    /// All suspended calls of old code.
    calls: &'reload [Call],
    /// By the new function that the old one became.
    families: FxHashMap<Proto, Families>,
    /// The cells and values that have been made for a family.
    made: FxHashMap<(Local, usize), Raw>,
    made_closures: Vec<Closure>,
}

impl<'a, 'reload> Upgrade<'a, 'reload> {
    pub fn new(code: &'reload Code<'a>, held: &[(Closure, Place)], calls: &'reload [Call]) -> Self {
        let mut holders: FxHashMap<Closure, Vec<Table>> =
            calls.iter().map(|call| (call.closure(), Vec::new())).collect();
        for (closure, place) in held {
            let tables = holders.entry(*closure).or_default();
            if let Place::Field(table, _) = place {
                tables.push(*table);
            }
        }
        Self {
            code,
            holders,
            calls,
            families: FxHashMap::default(),
            made: FxHashMap::default(),
            made_closures: Vec::new(),
        }
    }

    /// None if its function has no clear match, or needs a variable whose value is lost.
    pub fn closure(&mut self, old: Closure) -> Option<Closure> {
        let new = self.code.successor(old.proto())?;
        let closure = self.blank(new.proto()?, old);
        self.fill(closure, new, old)?;
        Some(closure)
    }

    /// Their upvalues are still the old closures'.
    pub fn made_closures(&self) -> &[Closure] {
        &self.made_closures
    }

    fn blank(&mut self, proto: Proto, old: Closure) -> Closure {
        let closure = self.code.lua.new_closure(proto, old.globals(), &vec![Raw::NIL; proto.upvalue_count()]);
        self.made_closures.push(closure);
        closure
    }

    fn fill(&mut self, closure: Closure, written: Written<'a>, old: Closure) -> Option<()> {
        let proto = closure.proto();
        for (place, (name, upvalue)) in proto.upvalue_names().zip(&proto.code().upvalues).enumerate() {
            let slot = match upvalue.variable {
                Some(variable) => self.code.variable(proto, variable),
                None => self.own_variable(old, Written { id: upvalue.declared_in, ..written }, name, upvalue),
            };
            closure.upvalues()[place] = match slot.filter(|slot| slot.is_cell() || !upvalue.is_cell) {
                Some(slot) => slot,
                None if !upvalue.is_used && !upvalue.is_cell => Raw::NIL,
                None => return None,
            };
        }
        Some(())
    }

    /// What an old closure has captured of a local.
    fn captured(&self, old: Closure, local: Local) -> Option<Raw> {
        let proto = old.proto();
        let upvalues = proto.upvalue_names().zip(&proto.code().upvalues).zip(old.upvalues().iter());
        let mut named = upvalues.filter(|((name, _), _)| self.code.is_same_name(*name, local.name));
        let found = named.find(|((_, upvalue), _)| self.declarer(proto, upvalue) == Some(local.function));
        found.map(|(_, slot)| *slot)
    }

    /// What the function whose local this was has become.
    fn declarer(&self, old: Proto, upvalue: &Upvalue) -> Option<Proto> {
        self.code.successor_by_id(old, upvalue.declared_in).filter(|_| upvalue.variable.is_none())?.proto()
    }

    fn own_variable(&mut self, old: Closure, declarer: Written<'a>, name: Raw, upvalue: &Upvalue) -> Option<Raw> {
        let local = Local { function: declarer.proto()?, name };
        // Its function may have moved into another, with the variable.
        let by_name =
            || old.own_upvalues().find(|(other, _)| self.code.is_same_name(*other, name)).map(|(_, slot)| *slot);
        let own = self.captured(old, local).or_else(by_name);
        if own.is_some_and(|slot| slot.is_cell() || !upvalue.is_cell) {
            return own;
        }
        if !upvalue.is_used && !upvalue.is_cell {
            return None;
        }

        self.find_families(local.function);
        let families = &self.families[&local.function];
        let family = *families.of.get(&old)?;
        if let Some(made) = self.made.get(&(local, family)) {
            return Some(*made);
        }
        let members = &families.members[family];
        let is_alone = members.len() == 1 && families.functions > 1;
        let is_only_family = families.members.len() == 1;
        let among_siblings: FxHashSet<Raw> =
            members.iter().filter_map(|member| self.captured(*member, local)).collect();
        if own.is_none() && among_siblings.len() > 1 {
            return None;
        }
        let known = own
            .or(among_siblings.into_iter().next())
            .or_else(|| self.in_suspended_call(local).filter(|_| is_only_family));
        if known.is_some_and(|slot| slot.is_cell() || !upvalue.is_cell) {
            return known;
        }
        // Its siblings cannot be told from those of other calls, so they could not share a new variable.
        if is_alone && upvalue.is_cell {
            return None;
        }
        let function =
            declarer.children().into_iter().find(|child| Some(child.function().label.as_str()) == name.name());
        let function =
            function.filter(|_| known.is_none()).and_then(|written| Some((self.blank(written.proto()?, old), written)));
        let value = known.or(function.map(|(closure, _)| closure.raw())).or_else(|| self.new_local(old, local))?;
        let slot = if upvalue.is_cell { self.code.lua.new_cell(value) } else { value };
        self.made.insert((local, family), slot);
        if let Some((closure, written)) = function
            && self.fill(closure, written, old).is_none()
        {
            self.made.retain(|(other, other_family), _| other.function != local.function || *other_family != family);
            return None;
        }
        Some(slot)
    }

    fn in_suspended_call(&self, local: Local) -> Option<Raw> {
        let is_declarer =
            |call: &&Call| self.code.successor(call.proto()).and_then(Written::proto) == Some(local.function);
        let [call] = self.calls.iter().filter(is_declarer).collect::<Vec<_>>()[..] else { return None };
        let is_it = |name: Raw| self.code.is_same_name(name, local.name);
        let found = call.proto().locals().filter(|old| is_it(old.name) && old.scope.contains(&call.pc())).last()?;
        let register = usize::from(found.register);
        call.cell(register).or_else(|| call.live_registers()[register].then(|| call.registers()[register]))
    }

    /// The first value of a local that the edit has added.
    fn new_local(&self, old: Closure, local: Local) -> Option<Raw> {
        let old_chunk = self.code.chunk_of(old.proto())?;
        let became = |proto: &&Proto| self.code.successor(**proto).and_then(Written::proto) == Some(local.function);
        let had_it = |proto: &Proto| proto.locals().any(|other| self.code.is_same_name(other.name, local.name));
        if old_chunk.protos.iter().find(became).is_some_and(had_it) {
            return None;
        }
        let declared = local.function.locals().find(|other| other.name == local.name)?;
        initial_value(self.code.lua, local.function, declared.register, declared.scope.start)
    }

    fn find_families(&mut self, declarer: Proto) {
        if self.families.contains_key(&declarer) {
            return;
        }
        let is_inside = |closure: &&Closure| {
            let successor = self.code.successor(closure.proto());
            let mut around =
                std::iter::successors(successor, |inner| Some(Written { id: inner.function().parent?, ..*inner }));
            around.by_ref().skip(1).any(|function| function.proto() == Some(declarer))
        };
        let closures: Vec<Closure> = self.holders.keys().filter(is_inside).copied().collect();
        let functions = closures.iter().map(|closure| closure.proto()).collect::<FxHashSet<_>>().len();
        let mut families = Families { functions, ..Families::default() };
        let groups = if functions == closures.len() { vec![closures] } else { self.group(&closures, declarer) };
        for (place, members) in groups.into_iter().enumerate() {
            families.of.extend(members.iter().map(|member| (*member, place)));
            families.members.push(members);
        }
        self.families.insert(declarer, families);
    }

    /// Closures belong together if one has captured the other, if they share a variable of the function that made them,
    /// or if they are the methods of one table.
    fn group(&self, closures: &[Closure], declarer: Proto) -> Vec<Vec<Closure>> {
        let mut bonds: FxHashMap<Raw, Vec<Closure>> =
            closures.iter().map(|closure| (closure.raw(), vec![*closure])).collect();
        let mut bonds_of: FxHashMap<Closure, Vec<Raw>> = FxHashMap::default();
        for closure in closures {
            let upvalues = closure.proto().code().upvalues.iter().zip(closure.upvalues().iter());
            let own = upvalues.filter(|(upvalue, _)| self.declarer(closure.proto(), upvalue) == Some(declarer));
            let shared = own
                .map(|(_, slot)| *slot)
                .filter(|slot| slot.is_cell() || bonds.contains_key(slot) && slot.closure().is_some());
            let mut own_bonds: Vec<Raw> = shared.chain(self.holders[closure].iter().map(|table| table.raw())).collect();
            for bond in &own_bonds {
                bonds.entry(*bond).or_default().push(*closure);
            }
            own_bonds.push(closure.raw());
            bonds_of.insert(*closure, own_bonds);
        }
        // A table with two closures of one function is a collection.
        bonds.retain(|bond, members| {
            let distinct: FxHashSet<Closure> = members.iter().copied().collect();
            bond.table().is_none()
                || distinct.iter().map(|member| member.proto()).collect::<FxHashSet<_>>().len() == distinct.len()
        });
        let mut groups = Vec::new();
        for first in closures {
            let mut group = Vec::new();
            let mut waiting = vec![*first];
            while let Some(closure) = waiting.pop() {
                let Some(own_bonds) = bonds_of.remove(&closure) else { continue };
                group.push(closure);
                waiting.extend(own_bonds.iter().filter_map(|bond| bonds.remove(bond)).flatten());
            }
            groups.extend((!group.is_empty()).then_some(group));
        }
        groups
    }
}
