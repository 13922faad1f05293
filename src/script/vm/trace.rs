//! The stack of a failure, with the calls that the compiler has inlined put back.

use super::functions::MOST_FRAMES;
use super::{Call, Frame, Lua};
use crate::script::compile::Compiled;
use crate::script::outline::Function;

/// A function of a file, with the lines that it takes.
#[derive(Clone, Copy)]
struct Written<'a> {
    id: usize,
    function: &'a Function,
    text: &'a str,
}

impl Written<'_> {
    fn has_line(self, line: u32) -> bool {
        (self.function.line..self.function.line + self.text.lines().count() as u32).contains(&line)
    }

    /// The lines on which it names another, from `first` on and then from its start.
    fn line_that_calls(self, callee: Written, first: u32) -> Option<u32> {
        let calls = |text: &str| {
            text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
                .any(|word| word == callee.function.label)
        };
        let lines =
            (self.function.line..).zip(self.text.lines()).filter(|(line, text)| calls(text) && !callee.has_line(*line));
        lines.map(|(line, _)| line).min_by_key(|line| (*line < first, *line))
    }
}

/// Innermost first. Only a line tells that an instruction is from another function, so the line of each call is that of
/// the callee's next mention.
fn frames_of(call: Call, compiled: &Compiled) -> Option<Vec<Frame>> {
    let proto = call.proto();
    let functions = &compiled.outline()?.functions;
    let written =
        |id: usize| Written { id, function: &functions[id], text: &compiled.text()[functions[id].body.clone()] };
    let own = written(proto.id());
    // A function ends before any that it is inlined into.
    let around = |line: u32| {
        let inner = (0..own.id).filter(|id| functions[*id].parent.is_some()).map(written);
        inner
            .into_iter()
            .find(|inner| inner.has_line(line) && (inner.function.line != line || !own.has_line(line)))
            .unwrap_or(own)
    };
    let mut frames = Vec::new();
    let mut line = call.line();
    let mut inside = around(line);
    let mut earlier_lines = (0..call.pc()).rev().map(|pc| proto.line_at(pc));
    while inside.id != own.id {
        frames.push(Frame { chunk: proto.chunk().into(), line, function: Some(inside.function.label.clone()) });
        let before = earlier_lines.find(|line| !inside.has_line(*line)).unwrap_or_default();
        let callers = [around(before), own].into_iter().filter(|caller| caller.id > inside.id);
        let mut calls = callers.filter_map(|caller| Some((caller, caller.line_that_calls(inside, before)?)));
        let (caller, calling_line) = calls.next()?;
        inside = caller;
        line = calling_line;
    }
    frames.push(Frame { line, ..call.frame() });
    Some(frames)
}

impl Lua {
    /// Innermost first.
    pub(super) fn trace(self) -> Vec<Frame> {
        self.trace_from(0)
    }

    /// Without the `first` innermost calls.
    pub(super) fn trace_from(self, first: usize) -> Vec<Frame> {
        let chunks = self.chunks();
        let expand = |call: Call| {
            let file = chunks.files.get(call.proto().chunk()).filter(|file| file.chunk.protos.contains(&call.proto()));
            file.and_then(|file| frames_of(call, &file.chunk.compiled)).unwrap_or_else(|| vec![call.frame()])
        };
        self.thread().calls().rev().skip(first).take(MOST_FRAMES).flat_map(expand).collect()
    }
}
