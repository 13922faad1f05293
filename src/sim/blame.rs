//! From a Lua error to a fault with its package, file, line and source.

use crate::content::{Content, file_key};
use crate::fault::Fault;
use crate::script::vm::{Failure, Frame, Origin};
use crate::state::State;

const MAX_MESSAGE: usize = 2_000;
const MAX_STACK: usize = 12;

#[derive(Clone, Copy)]
struct Place<'a> {
    /// `package/path`
    chunk: &'a str,
    line: u32,
}

/// Takes apart `package/file.lua:12: rest`, which is how Lua puts a place on an error.
fn split_place(message: &str) -> Option<(Place<'_>, &str)> {
    let (position, rest) = message.split_once(": ")?;
    let (chunk, line) = position.rsplit_once(':')?;
    Some((Place { chunk, line: line.parse().ok()? }, rest))
}

/// Whether it is a package's script, or text that a package gave to `load`.
fn is_script(content: &Content, chunk: &str) -> bool {
    let Some((id, path)) = chunk.split_once('/') else { return false };
    content.find(id).is_some() && (path.ends_with(".lua") || path.ends_with(']'))
}

/// The place in a script that a message starts with, if any, and the rest of it. An error that crossed
/// `coroutine.wrap` has two places, and the last is where it began.
fn strip_places<'a>(content: &Content, mut message: &'a str) -> (Option<Place<'a>>, &'a str) {
    let mut found = None;
    while let Some((place, rest)) = split_place(message) {
        match Origin::of(place.chunk) {
            Origin::Kernel(_) => found = None,
            Origin::Package(_) if is_script(content, place.chunk) => found = Some(place),
            Origin::Package(_) => break,
        }
        message = rest;
    }
    (found, message)
}

/// Where a person finds the level, the data file or the given document that scripts call `name`.
fn document_path(state: &State, name: &str) -> Option<String> {
    let content = &state.content;
    if let Some(loaded) = state.setup.loaded.as_ref().filter(|_| state.setup.loaded_name().as_deref() == Some(name)) {
        return Some(loaded.file.clone());
    }
    if let Some(level) = content.levels.iter().find(|level| level.name() == name) {
        return Some(level.path.clone());
    }
    let is_data = content.packages.iter().any(|package| package.files.contains_key(&format!("data/{name}")));
    is_data.then(|| name.into())
}

/// For a message that starts with `package:path:`, the same with the path at which a person finds that file.
fn with_file_path(content: &Content, message: &str) -> Option<String> {
    let (id, rest) = message.split_once(':')?;
    let (path, cause) = rest.split_once(':')?;
    let key = file_key(path);
    let package = content.find(id).filter(|package| package.files.contains_key(&key))?;
    Some(format!("{}:{cause}", package.display_path(&key)))
}

/// The innermost call from outside the package that raised an error.
fn caller<'a>(mut frames: impl Iterator<Item = &'a Frame>) -> Option<&'a Frame> {
    let raiser = frames.next()?.origin();
    frames.find(|frame| frame.origin() != raiser)
}

fn describe(content: &Content, frame: &Frame) -> String {
    let function = frame.function.as_ref().map(|name| format!(" in {name}")).unwrap_or_default();
    format!("{}:{}{function}", content.display_path(&frame.chunk), frame.line)
}

pub fn fault(failure: Failure, state: &State) -> Fault {
    let content = &state.content;
    let responsible = state.attribution.responsible(content, &failure.stack);
    let frames = failure.stack.iter().filter(|frame| matches!(frame.origin(), Origin::Package(_)));
    let (stated_place, message) = strip_places(content, &failure.message);
    let mut fault = Fault::new("", message.chars().take(MAX_MESSAGE).collect::<String>()).of(&responsible);

    // A message that starts with a document's name is about that file, not about the script that found it out.
    let name = fault.message.split_once(':').map_or("", |(name, _)| name);
    let shown_frame = if let Some(path) = document_path(state, name) {
        fault.message.replace_range(..name.len(), &path);
        None
    } else if let Some(message) = with_file_path(content, &fault.message) {
        // A library may have refused the file for the options that it was asked to read it with.
        fault.message = message;
        caller(frames.clone())
    } else {
        frames.clone().next()
    };
    let frame_place = shown_frame.map(|frame| Place { chunk: &frame.chunk, line: frame.line });
    let Some(place) = stated_place.or(frame_place) else { return fault };

    let (owner, path) = place.chunk.split_once('/').unwrap_or_default();
    let source = content.find(owner).and_then(|owner| owner.files.get(path));
    let mut fault = fault.at(place.line, source.map_or(&[], |file| &file.bytes));
    let line = fault.source.iter().find(|line| line.number == place.line).map_or("", |line| &line.text);
    if let Some(hint) = crate::api::hints::hint(&fault.message, line) {
        fault.message += &format!(": {hint}");
    }
    fault.file = content.display_path(place.chunk);
    fault.stack = frames.take(MAX_STACK).map(|frame| describe(content, frame)).collect();
    if content.is_mod(owner) && !content.is_mod(&responsible) {
        fault = fault.of(owner);
    }
    fault
}
