//! From a Lua error to a fault with its package, file, line and source.

use super::State;
use crate::fault::Fault;
use crate::script::vm::{Failure, Frame};

const MAX_MESSAGE: usize = 2_000;
const MAX_STACK: usize = 12;

/// `package/file.lua:12: rest`
fn split_position(message: &str) -> Option<(&str, u32, &str)> {
    let (position, rest) = message.split_once(": ")?;
    let (chunk, line) = position.rsplit_once(':')?;
    Some((chunk, line.parse().ok()?, rest))
}

pub fn fault(failure: Failure, state: &State) -> Fault {
    let content = &state.content;
    let frames: Vec<&Frame> = failure.stack.iter().filter(|frame| !frame.is_kernel()).collect();
    let mut message = failure.message.as_str();
    let mut place = None;
    // An error that crossed `coroutine.wrap` has two positions, and the last is where it began.
    while let Some((chunk, line, rest)) = split_position(message) {
        match chunk.split_once('/') {
            Some((package, path)) if content.find(package).is_some() && !path.ends_with(".json") => {
                place = Some((chunk, line));
            }
            _ if chunk.starts_with(crate::script::vm::KERNEL) => place = None,
            _ => break,
        }
        message = rest;
    }
    // A message that starts with a file's name is about that file, not about the script that found it out.
    let names_a_file = message.split_once(':').is_some_and(|(start, _)| crate::content::Level::is_level(start));
    let place = place.or(frames.first().filter(|_| !names_a_file).map(|frame| (frame.chunk.as_str(), frame.line)));

    let mut fault = Fault::new("", message.chars().take(MAX_MESSAGE).collect::<String>());
    let mut package = state.responsible(&failure.stack);
    if let Some((chunk, line)) = place {
        let (owner, path) = chunk.split_once('/').unwrap_or_default();
        let source = content.find(owner).and_then(|owner| owner.files.get(path));
        fault = Fault { file: content.display_path(chunk), ..fault.at(line, source.map_or(&[], |file| &file.bytes)) };
        if !state.is_mod(&package) && state.is_mod(owner) {
            package = owner.into();
        }
    }
    let describe = |frame: &&Frame| {
        let function = frame.function.as_ref().map(|name| format!(" in {name}")).unwrap_or_default();
        format!("{}:{}{function}", content.display_path(&frame.chunk), frame.line)
    };
    fault.stack = frames.iter().filter(|_| place.is_some()).take(MAX_STACK).map(describe).collect();
    fault.of(&package)
}
