//! Values, read in place, which is several times quicker than a call into Luau for each.
//!
//! The blocks here, in `table.rs` and in `closure.rs` are sound because a value comes from a live object, the collector
//! does not run inside Rust, and whatever keeps a value for longer shows it to the collector. No marking is ever left
//! half done, so a write needs no barrier.

use super::layout::{Buffer, Header, TableData, Text, Userdata, mark, tag};
use super::{Closure, Table, Thread};
use glam::Vec3;
use std::hash::{Hash, Hasher};
use wide::u64x2;

/// Luau's `TValue`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Raw {
    pub(super) bits: u64,
    pub(super) extra: u32,
    pub(super) tag: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Nil,
    Boolean,
    Handle,
    Number,
    Vector,
    String,
    Table,
    Function,
    Thread,
    Other,
}

impl Raw {
    pub const NIL: Self = Self { bits: 0, extra: 0, tag: tag::NIL };

    #[inline]
    pub fn from_boolean(value: bool) -> Self {
        Self { bits: value.into(), extra: 0, tag: tag::BOOLEAN }
    }

    #[inline]
    pub fn from_number(number: f64) -> Self {
        Self { bits: number.to_bits(), extra: 0, tag: tag::NUMBER }
    }

    #[inline]
    pub fn from_vector(vector: Vec3) -> Self {
        Self { bits: bytemuck::cast([vector.x, vector.y]), extra: vector.z.to_bits(), tag: tag::VECTOR }
    }

    /// As light userdata: a value, so that a table keyed by handles iterates alike in every process.
    #[inline]
    pub fn from_handle(handle: u64) -> Self {
        Self { bits: handle, extra: 0, tag: tag::HANDLE }
    }

    /// Luau reads a value in one piece, and would stall on one that had just been written in three.
    #[inline(always)]
    pub(super) fn set(&mut self, value: Self) {
        let whole = u64x2::from_array([value.bits, u64::from(value.extra) | u64::from(value.tag) << 32]);
        unsafe { std::ptr::from_mut(self).cast::<u64x2>().write_unaligned(whole) }
    }

    /// The same, for a value that is in memory.
    #[inline(always)]
    pub(super) fn copy(&mut self, value: &Self) {
        let whole = unsafe { std::ptr::from_ref(value).cast::<u64x2>().read_unaligned() };
        unsafe { std::ptr::from_mut(self).cast::<u64x2>().write_unaligned(whole) }
    }

    /// Nil for a null pointer.
    #[inline]
    pub(super) fn pointing<T>(tag: u32, pointer: *const T) -> Self {
        let bits = pointer.expose_provenance() as u64;
        Self { bits, extra: 0, tag: if pointer.is_null() { tag::NIL } else { tag } }
    }

    #[inline]
    pub(super) fn pointer<T>(self) -> *mut T {
        std::ptr::with_exposed_provenance_mut(self.bits as usize)
    }

    #[inline]
    pub fn kind(self) -> Kind {
        match self.tag {
            tag::NIL => Kind::Nil,
            tag::BOOLEAN => Kind::Boolean,
            tag::HANDLE => Kind::Handle,
            tag::NUMBER => Kind::Number,
            tag::VECTOR => Kind::Vector,
            tag::STRING => Kind::String,
            tag::TABLE => Kind::Table,
            tag::FUNCTION => Kind::Function,
            tag::THREAD => Kind::Thread,
            _ => Kind::Other,
        }
    }

    #[inline]
    pub fn is_nil(self) -> bool {
        self.tag == tag::NIL
    }

    /// Whether it is equal only to itself, and so is known to Luau by its address.
    #[inline]
    pub fn is_object(self) -> bool {
        self.tag >= tag::TABLE
    }

    #[inline]
    pub fn is_in_heap(self) -> bool {
        self.tag >= tag::STRING
    }

    /// Of an object.
    #[inline]
    pub fn address(self) -> usize {
        self.bits as usize
    }

    #[inline]
    pub fn boolean(self) -> Option<bool> {
        (self.tag == tag::BOOLEAN).then_some(self.bits as u32 != 0)
    }

    #[inline]
    pub fn number(self) -> Option<f64> {
        (self.tag == tag::NUMBER).then_some(f64::from_bits(self.bits))
    }

    #[inline]
    pub fn vector(self) -> Option<Vec3> {
        let [x, y]: [f32; 2] = bytemuck::cast(self.bits);
        (self.tag == tag::VECTOR).then_some(Vec3::new(x, y, f32::from_bits(self.extra)))
    }

    #[inline]
    pub fn handle(self) -> Option<u64> {
        (self.tag == tag::HANDLE).then_some(self.bits)
    }

    #[inline]
    pub fn bytes<'a>(self) -> Option<&'a [u8]> {
        if self.tag != tag::STRING {
            return None;
        }
        let text = self.pointer::<Text>();
        Some(unsafe { std::slice::from_raw_parts((&raw const (*text).bytes).cast(), (*text).length as usize) })
    }

    /// A string that is UTF-8, as every name in a script is.
    pub fn name<'a>(self) -> Option<&'a str> {
        str::from_utf8(self.bytes()?).ok()
    }

    pub fn buffer<'a>(self) -> Option<&'a [u8]> {
        if self.tag != tag::BUFFER {
            return None;
        }
        let buffer = self.pointer::<Buffer>();
        Some(unsafe { std::slice::from_raw_parts((&raw const (*buffer).bytes).cast(), (*buffer).length as usize) })
    }

    #[inline]
    pub fn table(self) -> Option<Table> {
        (self.tag == tag::TABLE).then(|| Table(self.pointer()))
    }

    /// A function that is written in Lua.
    #[inline]
    pub fn closure(self) -> Option<Closure> {
        (self.tag == tag::FUNCTION).then(|| Closure(self.pointer())).filter(|closure| !closure.is_native())
    }

    pub fn thread(self) -> Option<Thread> {
        (self.tag == tag::THREAD).then(|| Thread(self.pointer()))
    }

    /// Of a table or of userdata.
    #[inline]
    pub fn metatable(self) -> Option<Table> {
        let metatable = match self.tag {
            tag::TABLE => unsafe { (*self.pointer::<TableData>()).metatable },
            tag::USERDATA => unsafe { (*self.pointer::<Userdata>()).metatable },
            _ => return None,
        };
        (!metatable.is_null()).then_some(Table(metatable))
    }

    /// Whether the two are of one type.
    pub fn is_like(self, other: Self) -> bool {
        self.tag == other.tag
    }

    /// None for a value that is not in the heap.
    #[inline]
    pub(super) fn marks(self) -> u8 {
        if self.is_in_heap() { unsafe { (*self.pointer::<Header>()).marks } } else { 0 }
    }

    #[inline]
    pub(super) fn set_marks(self, marks: u8) {
        assert!(self.is_in_heap());
        unsafe { (*self.pointer::<Header>()).marks = marks }
    }

    #[inline]
    pub fn is_opaque(self) -> bool {
        self.marks() & mark::OPAQUE != 0
    }

    pub fn make_opaque(self) {
        self.set_marks(self.marks() | mark::OPAQUE);
    }

    /// Returns whether it was so before. A walk must clear every mark that it sets.
    #[inline]
    pub fn set_visited(self, is_visited: bool) -> bool {
        let marks = self.marks();
        self.set_marks(if is_visited { marks | mark::VISITED } else { marks & !mark::VISITED });
        marks & mark::VISITED != 0
    }

    /// For a message: `the string "cub"`, `a table`.
    pub fn describe(self) -> String {
        match self.kind() {
            Kind::Nil => "nil".into(),
            Kind::Boolean => self.boolean().unwrap_or_default().to_string(),
            Kind::Number => format!("{:?}", self.number().unwrap_or_default()).trim_end_matches(".0").into(),
            Kind::Vector => format!("the vector {}", self.vector().unwrap_or_default()),
            Kind::String => {
                let text = String::from_utf8_lossy(self.bytes().unwrap_or_default());
                format!("{:?}", text.chars().take(60).collect::<String>())
            }
            Kind::Handle => "an entity".into(),
            Kind::Table => "a table".into(),
            Kind::Function => "a function".into(),
            Kind::Thread => "a coroutine".into(),
            Kind::Other => "userdata".into(),
        }
    }

    /// What `tostring` gives for a handle.
    pub fn describe_handle(handle: u64) -> String {
        format!("entity {}.{}", handle as u32, handle >> 32)
    }

    /// The bits that tell values of one type apart.
    #[inline]
    fn identity(self) -> (u64, u32) {
        match self.tag {
            tag::NIL => (0, 0),
            tag::BOOLEAN => ((self.bits as u32).into(), 0),
            tag::NUMBER => {
                // Adding zero turns -0 into 0.
                let number = f64::from_bits(self.bits) + 0.0;
                (if number.is_nan() { u64::MAX } else { number.to_bits() }, 0)
            }
            tag::VECTOR => {
                let vector = Self::from_vector(self.vector().unwrap_or_default() + 0.0);
                (vector.bits, vector.extra)
            }
            _ => (self.bits, 0),
        }
    }

    /// In half the room, unless it is a vector or a handle. Other values hide among the bits of NaN.
    #[inline]
    pub fn pack(self) -> Option<Packed> {
        match self.tag {
            tag::VECTOR | tag::HANDLE => None,
            tag::NUMBER if f64::from_bits(self.bits).is_nan() => Some(Packed(f64::NAN.to_bits())),
            tag::NUMBER => Some(Packed(self.bits)),
            _ => Some(Packed::tagged(self.tag, self.identity().0)),
        }
    }
}

impl Default for Raw {
    fn default() -> Self {
        Self::NIL
    }
}

/// As `rawequal`, except that NaN equals itself.
impl PartialEq for Raw {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.tag == other.tag && self.identity() == other.identity()
    }
}

impl Eq for Raw {}

impl Hash for Raw {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.identity().0);
    }
}

/// A value in eight bytes.
#[derive(Clone, Copy, PartialEq)]
pub struct Packed(u64);

impl Packed {
    /// The upper 16 bits of negative infinity. Above it, they are free to hold a type.
    const LAST_NUMBER: u64 = 0xFFF0;
    const PAYLOAD_BITS: u32 = 48;

    fn tagged(tag: u32, payload: u64) -> Self {
        assert!(payload >> Self::PAYLOAD_BITS == 0 && tag <= tag::BUFFER);
        Self((Self::LAST_NUMBER + 1 + u64::from(tag)) << Self::PAYLOAD_BITS | payload)
    }

    /// Stands for a value that does not fit, by its place in a list of those.
    pub fn wide(place: usize) -> Self {
        Self::tagged(tag::VECTOR, place as u64)
    }

    #[inline]
    pub fn unpack(self, wide: &[Raw]) -> Raw {
        let bits = self.0 & ((1 << Self::PAYLOAD_BITS) - 1);
        match (self.0 >> Self::PAYLOAD_BITS).checked_sub(Self::LAST_NUMBER + 1).map(|tag| tag as u32) {
            None => Raw::from_number(f64::from_bits(self.0)),
            Some(tag::VECTOR) => wide[bits as usize],
            Some(tag) => Raw { bits, extra: 0, tag },
        }
    }
}
