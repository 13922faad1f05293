//! Input that a person wrote as JSON.

use super::{InputEvent, Key};
use serde::Deserialize;
use serde_json::Value as Json;
use std::collections::BTreeMap;

/// Events by tick.
pub type Script = BTreeMap<u64, Vec<InputEvent>>;

type Frame = Vec<InputEvent>;

#[derive(Default, Deserialize)]
#[serde(untagged, expecting = "expected a key's name or a list of them")]
enum Keys {
    #[default]
    None,
    One(String),
    Several(Vec<String>),
}

impl Keys {
    fn each(&self, event: fn(Key) -> InputEvent) -> Result<Vec<InputEvent>, String> {
        let names = match self {
            Self::None => &[],
            Self::One(name) => std::slice::from_ref(name),
            Self::Several(names) => &names[..],
        };
        names.iter().map(|name| Key::named(name).map(event)).collect()
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Step {
    tick: Option<u32>,
    down: Keys,
    up: Keys,
    press: Keys,
    pointer: Option<glam::Vec2>,
    wheel: Option<f32>,
    text: String,
    focus: Option<bool>,
}

/// The tick that a step names, its events, and those for the tick after.
pub fn step(json: &Json) -> Result<(Option<u32>, Frame, Frame), String> {
    let step: Step = serde_path_to_error::deserialize(json).map_err(|error| error.to_string())?;
    let first =
        [step.focus.map(InputEvent::Focus), step.pointer.map(InputEvent::Pointer), step.wheel.map(InputEvent::Wheel)];
    let keys = [step.up.each(InputEvent::Up)?, step.down.each(InputEvent::Down)?, step.press.each(InputEvent::Down)?];
    let events = first.into_iter().flatten().chain(keys.concat()).chain(step.text.chars().map(InputEvent::Text));
    Ok((step.tick, events.collect(), step.press.each(InputEvent::Up)?))
}

pub fn script(json: &Json) -> Result<Script, String> {
    let steps = json.as_array().ok_or("expected a list of steps such as [{\"tick\": 1, \"press\": \"space\"}]")?;
    let mut frames = BTreeMap::<u64, Vec<InputEvent>>::new();
    for (index, json) in steps.iter().enumerate() {
        let (tick, now, next) = step(json).map_err(|cause| format!("step {}: {cause}", index + 1))?;
        let tick = u64::from(tick.ok_or_else(|| format!("step {}: it needs a \"tick\"", index + 1))?.max(1));
        frames.entry(tick).or_default().extend(now);
        frames.entry(tick + 1).or_default().splice(..0, next);
    }
    Ok(frames)
}
