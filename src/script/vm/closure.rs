//! Functions, their code and their variables, read in place. `raw.rs` says why the blocks here are sound.

use super::layout::{CellData, ClosureData, NativeData, ProtoData, tag};
use super::{KERNEL, Lua, Raw, Table};
use crate::script::bytecode::{FunctionCode, Local};
use mlua::ffi;
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Closure(pub(super) *mut ClosureData);

/// The code of a function, which its closures share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Proto(pub(super) *mut ProtoData);

/// Luau leaves the pointer null where there are no items.
fn slice<'a, T>(start: *const T, count: i32) -> &'a mut [T] {
    if count == 0 { &mut [] } else { unsafe { std::slice::from_raw_parts_mut(start.cast_mut(), count as usize) } }
}

impl Raw {
    /// Whether it is a variable that closures share. Only an upvalue can be.
    #[inline]
    pub fn is_cell(self) -> bool {
        self.tag == tag::CELL
    }

    /// What a cell holds. Any other value stands for itself.
    #[inline]
    pub fn held(self) -> Raw {
        if self.is_cell() { unsafe { *(*self.pointer::<CellData>()).value } } else { self }
    }

    pub fn set_held(self, value: Raw) {
        assert!(self.is_cell() && !value.is_cell());
        unsafe { *(*self.pointer::<CellData>()).value = value }
    }

    /// The upvalues of any function. Those of a function in Lua may be cells, and a cell must stay one.
    #[inline]
    pub fn upvalues<'a>(self) -> &'a mut [Raw] {
        if self.tag != tag::FUNCTION {
            return &mut [];
        }
        let closure = Closure(self.pointer());
        let start = match closure.is_native() {
            true => unsafe { &raw const (*self.pointer::<NativeData>()).upvalues },
            false => unsafe { &raw const (*closure.0).upvalues },
        };
        slice(start.cast(), closure.data().upvalue_count.into())
    }

    /// Whether it is a coroutine, or what `coroutine.wrap` made of one.
    pub fn is_coroutine(self) -> bool {
        let is_wrapper = self.closure().is_none() && matches!(self.upvalues(), [only] if only.thread().is_some());
        is_wrapper || self.thread().is_some()
    }

    /// A function that a package wrote.
    #[inline]
    pub fn script(self) -> Option<Closure> {
        self.closure().filter(|closure| !closure.proto().chunk().starts_with(KERNEL))
    }
}

impl Closure {
    #[inline]
    pub(super) fn data<'a>(self) -> &'a mut ClosureData {
        unsafe { &mut *self.0 }
    }

    #[inline]
    pub(super) fn is_native(self) -> bool {
        self.data().is_native != 0
    }

    #[inline]
    pub fn raw(self) -> Raw {
        Raw::pointing(tag::FUNCTION, self.0)
    }

    #[inline]
    pub fn proto(self) -> Proto {
        Proto(self.data().proto)
    }

    #[inline]
    pub fn upvalues<'a>(self) -> &'a mut [Raw] {
        self.raw().upvalues()
    }

    /// With their names: those that are not file-level locals.
    pub fn own_upvalues<'a>(self) -> impl Iterator<Item = (Raw, &'a mut Raw)> {
        let named = self.proto().upvalue_names().zip(self.upvalues()).zip(&self.proto().code().upvalues);
        named.filter(|(_, upvalue)| upvalue.variable.is_none()).map(|(named, _)| named)
    }

    pub fn globals(self) -> Table {
        Table(self.data().globals)
    }

    pub fn set_globals(self, globals: Table) {
        self.data().globals = globals.0;
    }

    /// Whether it is a constant of its parent that no script has had yet.
    pub fn is_blank(self) -> bool {
        self.data().is_blank != 0
    }
}

impl Proto {
    #[inline]
    pub(super) fn data<'a>(self) -> &'a mut ProtoData {
        unsafe { &mut *self.0 }
    }

    pub fn raw(self) -> Raw {
        Raw::pointing(tag::PROTO, self.0)
    }

    /// Its place in its chunk. Functions are numbered in the order in which they end.
    pub fn id(self) -> usize {
        self.data().id as usize
    }

    /// `package/path`
    #[inline]
    pub fn chunk<'a>(self) -> &'a str {
        let source = Raw::pointing(tag::STRING, self.data().source).bytes().unwrap_or_default();
        // The name was a `str` when it was given to Luau, behind an `@`.
        unsafe { str::from_utf8_unchecked(&source[1..]) }
    }

    /// Nil for a function that has none.
    pub fn name(self) -> Raw {
        Raw::pointing(tag::STRING, self.data().name)
    }

    pub fn first_line(self) -> u32 {
        self.data().first_line as u32
    }

    pub fn line_at(self, pc: usize) -> u32 {
        let data = self.data();
        assert!(pc < data.code_length as usize);
        unsafe { *data.base_lines.add(pc >> data.log_of_line_gap) as u32 + u32::from(*data.line_offsets.add(pc)) }
    }

    /// How many parameters it has before `...`, if it has that.
    pub fn parameters_before_varargs(self) -> Option<u8> {
        (self.data().is_vararg != 0).then_some(self.data().parameters)
    }

    #[inline]
    pub fn constants<'a>(self) -> &'a mut [Raw] {
        slice(self.data().constants, self.data().constant_count)
    }

    /// With the breakpoints and hints that have been written into it.
    pub fn instructions<'a>(self) -> &'a mut [u32] {
        slice(self.data().code, self.data().code_length)
    }

    /// What is known of it apart from any VM. Its chunk keeps that for as long as the function lives.
    #[inline]
    pub fn code<'a>(self) -> &'a FunctionCode {
        unsafe { &*self.data().userdata.cast() }
    }

    pub fn has_machine_code(self) -> bool {
        !self.data().machine_data.is_null()
    }

    /// What Luau knows of its types.
    pub fn types<'a>(self) -> &'a [u8] {
        slice(self.data().types, self.data().types_length)
    }

    pub fn children<'a>(self) -> &'a [Proto] {
        slice(self.data().children.cast(), self.data().child_count)
    }

    /// It and all functions within it, by id.
    pub fn family(self) -> Vec<Proto> {
        let mut found = BTreeMap::new();
        let mut waiting = vec![self];
        while let Some(proto) = waiting.pop() {
            if found.insert(proto.id(), proto).is_none() {
                waiting.extend(proto.children().iter().copied());
            }
        }
        found.into_values().collect()
    }

    pub fn upvalue_count(self) -> usize {
        self.data().upvalue_count.into()
    }

    pub fn upvalue_names(self) -> impl Iterator<Item = Raw> {
        let names = slice(self.data().upvalue_names, self.data().upvalue_name_count);
        names.iter().map(|name| Raw::pointing(tag::STRING, *name))
    }

    pub fn locals(self) -> impl Iterator<Item = Local<Raw>> {
        slice(self.data().locals, self.data().local_count).iter().map(|local| Local {
            name: Raw::pointing(tag::STRING, local.name),
            register: local.register,
            scope: local.start as usize..local.end as usize,
        })
    }
}

impl Lua {
    /// A new closure. Each upvalue that its code assigns must be a cell.
    pub fn new_closure(self, proto: Proto, globals: Table, upvalues: &[Raw]) -> Closure {
        #[repr(C)]
        struct Model(ClosureData, [Raw; 256]);

        assert_eq!(upvalues.len(), proto.upvalue_count());
        // Luau makes closures only as copies of others, so this builds one to be copied.
        let mut model = std::mem::MaybeUninit::<Model>::uninit();
        let start = model.as_mut_ptr();
        let closure = unsafe {
            (&raw mut (*start).0).write(ClosureData {
                header: [tag::FUNCTION as u8, 0, 0],
                is_native: 0,
                upvalue_count: upvalues.len() as u8,
                stack_size: 0,
                is_blank: 0,
                serial: 0,
                globals: globals.0,
                proto: proto.0,
                upvalues: [],
            });
            (&raw mut (*start).1).cast::<Raw>().copy_from_nonoverlapping(upvalues.as_ptr(), upvalues.len());
            self.with(Raw::pointing(tag::FUNCTION, start), |model| {
                ffi::lua_clonefunction(self.0, model.index);
                Closure(self.last().raw().pointer())
            })
        };
        closure.set_globals(globals);
        closure
    }

    /// A closure as Luau puts it among its parent's constants, to be filled in when the parent first makes it.
    pub(super) fn blank_closure(self, proto: Proto, globals: Table) -> Closure {
        static NILS: [Raw; 256] = [Raw::NIL; 256];
        let count = proto.data().upvalue_count;
        let closure = self.new_closure(proto, globals, &NILS[..count.into()]);
        closure.data().is_blank = u8::from(count > 0);
        closure
    }

    pub fn new_cell(self, value: Raw) -> Raw {
        // Luau has no call for it, but frees an object by its type alone. So this takes a buffer of the same size.
        let cell = unsafe {
            let bytes = ffi::lua_newbuffer(self.0, size_of::<CellData>() - 8);
            self.pop();
            let cell = bytes.byte_sub(8).cast::<CellData>();
            (*cell).header.tag = tag::CELL as u8;
            (*cell).is_marked_open = 0;
            (*cell).value = (&raw mut (*cell).rest).cast();
            Raw::pointing(tag::CELL, cell)
        };
        cell.set_held(value);
        cell
    }
}
