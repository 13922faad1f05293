//! The inspectors' edits, as console lines. Those are recorded, so a run that was edited still verifies.

use glam::Vec3;
use serde_json::Value as Json;
use std::time::{Duration, Instant};

const KEYWORDS: &str =
    "and break do else elseif end false for function if in local nil not or repeat return then true until while";
/// The least time between a drag's edits. It would otherwise add a line to the recording in every frame.
const DRAG_INTERVAL: Duration = Duration::from_millis(50);

fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|character| match character {
        '"' | '\\' => format!("\\{character}"),
        // With fewer than three digits, the escape would swallow a digit that follows it.
        _ if character.is_ascii_control() => format!("\\{:03}", u32::from(character)),
        _ => character.into(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

pub fn field(table: &str, key: &str) -> String {
    let is_name = key.starts_with(|first: char| !first.is_ascii_digit())
        && key.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
        && !KEYWORDS.split(' ').any(|keyword| keyword == key);
    if is_name { format!("{table}.{key}") } else { format!("{table}[{}]", quoted(key)) }
}

/// For a number, a boolean or a string.
pub fn assignment(path: &str, value: &Json) -> String {
    format!("{path} = {}", value.as_str().map_or_else(|| value.to_string(), quoted))
}

/// The vector is written as a list, since a package may have a `vec` of its own.
pub fn entity_call(index: usize, method: &str, Vec3 { x, y, z }: Vec3) -> String {
    format!("entity({index}):{method}({{{x}, {y}, {z}}})")
}

#[derive(Default)]
pub struct Edits {
    /// A newer edit replaces it.
    pub waiting: Option<String>,
    last_taken: Option<Instant>,
}

impl Edits {
    pub fn take(&mut self, is_dragging: bool) -> Option<String> {
        let is_due = !is_dragging || self.last_taken.is_none_or(|last| last.elapsed() >= DRAG_INTERVAL);
        if !is_due {
            return None;
        }
        let line = self.waiting.take()?;
        self.last_taken = Some(Instant::now());
        Some(line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_key_that_is_not_a_name_is_quoted() {
        let written = ["speed_2", "end", "2d", "", "a\"].b"].map(|key| field("t", key));
        assert_eq!(written, ["t.speed_2", r#"t["end"]"#, r#"t["2d"]"#, r#"t[""]"#, r#"t["a\"].b"]"#]);
    }

    #[test]
    fn a_string_stays_text() {
        assert_eq!(assignment("x", &json!("\\\" print(1)\n2é")), r#"x = "\\\" print(1)\0102é""#);
        assert_eq!(assignment("x", &json!(-2.5)), "x = -2.5");
        assert_eq!(entity_call(7, "teleport", Vec3::new(1.0, 0.1, 0.0)), "entity(7):teleport({1, 0.1, 0})");
    }
}
