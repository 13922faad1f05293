//! Changes one value in a JSON file, and leaves its comments and its layout as they are.

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use serde_json::Value as Json;

/// An item of a list goes by its place, from 0.
fn child<'a, 'b>(parent: &'a Value<'b>, key: &str) -> Option<&'a Value<'b>> {
    match parent {
        Value::Object(object) => object.get(key).map(|field| &field.value),
        Value::Array(list) => list.elements.get(key.parse::<usize>().ok()?),
        _ => None,
    }
}

/// None if the text has no value under these keys.
pub fn with_value(text: &str, keys: &[String], value: &Json) -> Option<String> {
    let body = text.trim_start_matches('\u{feff}');
    let root = jsonc_parser::parse_to_ast(body, &Default::default(), &Default::default()).ok()?.value?;
    let range = keys.iter().try_fold(&root, |parent, key| child(parent, key))?.range();
    let offset = text.len() - body.len();
    Some(format!("{}{value}{}", &text[..offset + range.start], &text[offset + range.end..]))
}
