//! Input that a person wrote as JSON.

use super::{FULL, InputEvent, Key, PLAYERS, Strength};
use serde::Deserialize;
use serde_json::Value as Json;
use std::collections::BTreeMap;

/// Events by tick.
pub type ScriptedInput = BTreeMap<u64, Vec<InputEvent>>;

#[derive(Default, Deserialize)]
#[serde(untagged, expecting = "expected a key's name or a list of them")]
enum Keys {
    #[default]
    None,
    One(String),
    Many(Vec<String>),
}

impl Keys {
    fn events(&self, player: u8, strength: Strength) -> Result<Vec<InputEvent>, String> {
        let names = match self {
            Self::None => &[],
            Self::One(name) => std::slice::from_ref(name),
            Self::Many(names) => &names[..],
        };
        names.iter().map(|name| push(player, Key::named(name)?, strength)).collect()
    }
}

fn push(player: u8, key: Key, strength: Strength) -> Result<InputEvent, String> {
    if key.is_on_pad() {
        Ok(InputEvent::Pad { player, key, strength })
    } else if player > 0 {
        Err(format!("only player 1 has the key {:?}", key.name()))
    } else {
        Ok(if strength == 0 { InputEvent::Up(key) } else { InputEvent::Down(key) })
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Fields {
    tick: Option<u32>,
    down: Keys,
    up: Keys,
    press: Keys,
    push: BTreeMap<String, f32>,
    player: Option<usize>,
    plugged: Option<bool>,
    pointer: Option<glam::Vec2>,
    motion: Option<glam::Vec2>,
    wheel: Option<f32>,
    text: String,
    focus: Option<bool>,
}

/// One item of the list.
pub struct Step {
    tick: Option<u32>,
    pub events: Vec<InputEvent>,
    /// Of the keys in `press`, for the tick after.
    pub releases: Vec<InputEvent>,
}

pub fn parse_step(json: &Json) -> Result<Step, String> {
    let fields: Fields = serde_path_to_error::deserialize(json).map_err(|error| error.to_string())?;
    let player = match fields.player.unwrap_or(1) {
        number @ 1..=PLAYERS => number as u8 - 1,
        number => return Err(format!("player: expected 1 to {PLAYERS}, got {number}")),
    };
    let mut events = Vec::new();
    events.extend(fields.plugged.map(|is_in| InputEvent::Plugged { player, is_in }));
    events.extend(fields.focus.map(InputEvent::Focus));
    events.extend(fields.pointer.map(InputEvent::Pointer));
    events.extend(fields.motion.map(InputEvent::Motion));
    events.extend(fields.wheel.map(InputEvent::Wheel));
    events.extend(fields.up.events(player, 0)?);
    events.extend(fields.down.events(player, FULL)?);
    events.extend(fields.press.events(player, FULL)?);
    for (name, amount) in &fields.push {
        let key = Key::named(name)?;
        if !key.is_on_pad() || !(0.0..=1.0).contains(amount) {
            return Err(format!("push: expected a pad's control and a number from 0 to 1, got {name:?}: {amount}"));
        }
        events.push(InputEvent::Pad { player, key, strength: (amount * f32::from(FULL)).round() as Strength });
    }
    events.extend(fields.text.chars().map(InputEvent::Text));
    Ok(Step { tick: fields.tick, events, releases: fields.press.events(player, 0)? })
}

pub fn parse(json: &Json) -> Result<ScriptedInput, String> {
    let steps = json.as_array().ok_or("expected a list of steps such as [{\"tick\": 1, \"press\": \"space\"}]")?;
    let mut frames = ScriptedInput::new();
    for (index, json) in steps.iter().enumerate() {
        let number = index + 1;
        let step = parse_step(json).map_err(|cause| format!("step {number}: {cause}"))?;
        let tick = step.tick.ok_or_else(|| format!("step {number}: it needs a \"tick\""))?;
        let tick = u64::from(tick.max(1));
        frames.entry(tick).or_default().extend(step.events);
        // Releases go first, so that the next tick can press the same key again.
        frames.entry(tick + 1).or_default().splice(..0, step.releases);
    }
    Ok(frames)
}
