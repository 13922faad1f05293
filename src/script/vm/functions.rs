//! The calls in progress, and whose code they run.

use super::{Call, Lua, Proto};

/// The chunk name of the runtime's own Lua starts with this, and no package's id can.
pub const KERNEL: &str = "(moonrail)/";

#[derive(Clone, Debug)]
pub struct Frame {
    /// `package/path`
    pub chunk: String,
    pub line: u32,
    pub function: Option<String>,
}

/// Whose code a chunk is.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin<'a> {
    /// With its id.
    Package(&'a str),
    /// With the file's name.
    Kernel(&'a str),
}

impl<'a> Origin<'a> {
    #[inline]
    pub fn of(chunk: &'a str) -> Self {
        match chunk.strip_prefix(KERNEL) {
            Some(file) => Self::Kernel(file),
            None => Self::Package(&chunk[..chunk.bytes().position(|byte| byte == b'/').unwrap_or(chunk.len())]),
        }
    }
}

impl Frame {
    pub fn origin(&self) -> Origin<'_> {
        Origin::of(&self.chunk)
    }
}

/// As many calls as a person would read.
pub const MOST_FRAMES: usize = 200;

impl Proto {
    #[inline]
    pub fn origin<'a>(self) -> Origin<'a> {
        Origin::of(self.chunk())
    }
}

impl Call {
    pub(super) fn frame(self) -> Frame {
        let proto = self.proto();
        Frame { chunk: proto.chunk().into(), line: self.line(), function: proto.name().name().map(Into::into) }
    }
}

impl Lua {
    /// The Lua functions being run, innermost first.
    pub fn frames(self) -> Vec<Frame> {
        self.thread().calls().rev().take(MOST_FRAMES).map(Call::frame).collect()
    }

    /// The packages whose code is being run, innermost first.
    #[inline]
    pub fn callers<'a>(self) -> impl Iterator<Item = &'a str> {
        self.thread().calls().rev().filter_map(|call| match call.proto().origin() {
            Origin::Package(id) => Some(id),
            Origin::Kernel(_) => None,
        })
    }

    #[inline]
    pub fn caller<'a>(self) -> Option<&'a str> {
        self.callers().next()
    }

    /// `package/file.lua:12: `, for the innermost script.
    pub fn position(self) -> String {
        let call = self.thread().calls().rev().find(|call| matches!(call.proto().origin(), Origin::Package(_)));
        call.map(|call| format!("{}:{}: ", call.proto().chunk(), call.line())).unwrap_or_default()
    }
}
