//! Luau says only that nil was called. The line of the script shows which name was meant, and the stubs what exists.

use super::stubs;
use crate::suggest::{nearest, unknown};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

const GLOBALS: &str = "";
/// What Lua 5.1 has, which the stubs leave to the editor.
const STANDARD: [(&str, &str); 5] = [
    (
        GLOBALS,
        "assert error getmetatable ipairs load loadstring next pairs pcall print rawequal rawget rawset require select \
        setmetatable tonumber tostring type unpack xpcall",
    ),
    ("coroutine", "close create resume running status wrap yield"),
    (
        "math",
        "abs acos asin atan atan2 ceil cos cosh deg exp floor fmod frexp isfinite isinf isnan ldexp log log10 max min modf pow rad random \
        randomseed sin sinh sqrt tan tanh",
    ),
    ("string", "byte char find format gmatch gsub len lower match pack packsize rep reverse sub unpack upper"),
    ("table", "concat foreach foreachi getn insert maxn move pack remove sort unpack"),
];
/// What other engines call a function of the `vector` library.
const VECTOR_SYNONYMS: [(&str, &str); 7] = [
    ("length", "magnitude"),
    ("len", "magnitude"),
    ("norm", "magnitude"),
    ("size", "magnitude"),
    ("unit", "normalize"),
    ("distance", "magnitude"),
    ("dist", "magnitude"),
];

/// The names of the functions in each library.
static FUNCTIONS: LazyLock<BTreeMap<String, BTreeSet<String>>> = LazyLock::new(|| {
    let mut libraries: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (library, names) in STANDARD {
        libraries.insert(library.into(), names.split_whitespace().map(String::from).collect());
    }
    // What Luau adds to a standard library is declared as fields of a class such as `mathlib`.
    let mut extended = None;
    for line in stubs::for_packages().lines() {
        if let Some(class) = line.strip_prefix("---@class ") {
            extended = class.strip_suffix("lib");
        }
        if let (Some(library), Some(field)) = (extended, line.strip_prefix("---@field ")) {
            libraries.entry(library.into()).or_default().extend(field.split(' ').next().map(String::from));
        }
        let Some((path, _)) = line.strip_prefix("function ").and_then(|rest| rest.split_once('(')) else { continue };
        let (library, name) = path.split_once(['.', ':']).unwrap_or((GLOBALS, path));
        libraries.entry(library.into()).or_default().insert(name.into());
    }
    libraries
});

fn names_in(library: &str) -> impl Iterator<Item = &'static String> + use<> {
    FUNCTIONS.get(library).into_iter().flatten()
}

/// What is called on a line, such as `draw.text` or `print`.
fn callees(line: &str) -> Vec<&str> {
    let is_in_path = |letter: char| letter.is_ascii_alphanumeric() || "_.:".contains(letter);
    let mut found = Vec::new();
    for (at, _) in line.match_indices(['(', '{', '"', '\'']) {
        let before = line[..at].trim_end();
        let path = &before[before.trim_end_matches(is_in_path).len()..];
        // In `a..f()`, the dots join two strings.
        found.extend(path.rsplit("..").next().filter(|path| !path.is_empty()));
    }
    found
}

fn missing_function(line: &str) -> Option<String> {
    let callees = callees(line);
    for (library, name) in callees.iter().filter_map(|path| path.split_once('.')) {
        let Some(names) = FUNCTIONS.get(library).filter(|_| library != GLOBALS) else { continue };
        if !names.contains(name) && !name.contains(['.', ':']) {
            let path = |name: &String| format!("{library}.{name}");
            let one_edit_away = names.iter().find(|known| strsim::osa_distance(known, name) == 1);
            return Some(match one_edit_away.or_else(|| nearest(name, names)) {
                Some(guess) => format!("there is no {library}.{name} (did you mean {}?)", path(guess)),
                None => format!(
                    "there is no {library}.{name} (expected {})",
                    Vec::from_iter(names.iter().cloned()).join(", ")
                ),
            });
        }
    }
    // A plain name may be a function of the script's own, so only a near miss is pointed out.
    let mut plain = callees.iter().filter(|path| !path.contains(['.', ':']) && !FUNCTIONS[GLOBALS].contains(**path));
    plain.find_map(|name| {
        let guess = names_in(GLOBALS).find(|known| name.len() > 3 && strsim::osa_distance(known, name) == 1)?;
        Some(format!("{name} may be misspelt (did you mean {guess}?)"))
    })
}

fn missing_library(line: &str, name: &str) -> Option<String> {
    let mut callees = callees(line).into_iter().filter_map(|path| path.split_once('.'));
    let (library, _) = callees.find(|(_, called)| *called == name)?;
    let having = FUNCTIONS.iter().filter(|(_, names)| names.contains(name)).map(|(library, _)| library);
    let guess = nearest(library, having).filter(|guess| *guess != library)?;
    Some(format!("{library} is nil (did you mean {guess}.{name}?)"))
}

fn vector_member(name: &str) -> String {
    let synonym = VECTOR_SYNONYMS.iter().find(|(other, _)| name.eq_ignore_ascii_case(other)).map(|(_, ours)| *ours);
    let guess = synonym.or_else(|| nearest(name, names_in("vector")).map(String::as_str));
    match guess {
        Some(guess) => format!("a vector has only x, y and z, and no {name} (did you mean vector.{guess}(v)?)"),
        None => format!("a vector has only x, y and z, and no {name} (its functions are in the `vector` library)"),
    }
}

/// What to add to one of Luau's messages. `line` is the text of the line that failed.
pub fn hint(message: &str, line: &str) -> Option<String> {
    let quoted = message.split('\'').nth(1).unwrap_or_default();
    if message == "attempt to call a nil value" {
        missing_function(line)
    } else if message.starts_with("attempt to index vector with '") {
        Some(vector_member(quoted))
    } else if message.starts_with("attempt to index nil with '") {
        missing_library(line, quoted)
    } else if message.starts_with("attempt to call missing method '") {
        let (_, kind) = message.rsplit_once(" of ")?;
        match kind {
            "Entity" | "string" => Some(unknown("method", quoted, names_in(kind))),
            "vector" => Some(vector_member(quoted)),
            _ => None,
        }
    } else {
        None
    }
}
