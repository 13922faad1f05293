//! Values in patches that are no colours, in fields where the patched file has only colours. The game may not draw with
//! one until late in a run, and the error then names the game's line.

use super::Subject;
use crate::color::Color;
use crate::content::file_key;
use crate::fault::Fault;
use serde_json::Value as Json;
use std::collections::BTreeMap;

/// The strings in a document, by the name of the field that holds them or their list.
type Strings<'a> = BTreeMap<&'a str, Vec<&'a str>>;

fn collect<'a>(value: &'a Json, field: &'a str, strings: &mut Strings<'a>) {
    match value {
        Json::String(text) => strings.entry(field).or_default().push(text),
        Json::Array(items) => items.iter().for_each(|item| collect(item, field, strings)),
        Json::Object(object) => {
            for (key, inner) in object {
                let is_directive = key.starts_with('$');
                collect(inner, if is_directive { field } else { key }, strings);
            }
        }
        _ => {}
    }
}

fn strings_of(document: &Json) -> Strings<'_> {
    let mut strings = Strings::new();
    collect(document, "", &mut strings);
    strings
}

fn is_color(text: &str) -> bool {
    Color::from_hex(text).is_some()
}

/// The data file, with no patch on it, that `patches/NAME.json` is for.
fn original(subject: &Subject, name: &str) -> Option<Json> {
    let (owner, data_file) = name.split_once('/')?;
    let owner = subject.content.find(owner)?;
    let (_, file) = owner.under("data/").into_iter().find(|(name, _)| file_key(name) == data_file)?;
    owner.json(file).ok()
}

pub fn warnings(subject: &Subject) -> Vec<Fault> {
    let mut warnings = Vec::new();
    for (name, file) in subject.package.under("patches/") {
        let Ok(patch) = subject.package.json(file) else { continue };
        let Some(original) = original(subject, &file_key(name)) else { continue };
        let known = strings_of(&original);
        for (field, values) in strings_of(&patch) {
            let holds_colors = known.get(field).is_some_and(|values| values.iter().copied().all(is_color));
            if holds_colors && let Some(value) = values.into_iter().find(|value| !is_color(value)) {
                let message = format!("{field}: expected a colour such as \"#ff8800\", got {value:?}");
                warnings.push(file.fault_at_key(&subject.package.display_path(&file.name), value, message));
            }
        }
    }
    warnings
}
