//! What a package declares for players: input actions and settings.

use super::patch::type_name;
use super::{Content, Data, Package};
use crate::fault::Fault;
use crate::input::Key;
use crate::suggest::unknown;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};
use std::collections::BTreeMap;

/// By package, and then by name.
pub type Values<T = Json> = BTreeMap<String, BTreeMap<String, T>>;

#[derive(Clone, Debug)]
pub struct Action {
    pub package: String,
    pub name: String,
    pub keys: Vec<Key>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setting {
    #[serde(skip)]
    pub package: String,
    #[serde(skip_deserializing)]
    pub name: String,
    pub label: Option<String>,
    pub default: Json,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub step: Option<f64>,
    pub choices: Option<Vec<String>>,
}

impl Setting {
    pub fn check(&self, value: &Json) -> Result<(), String> {
        let expected = type_name(&self.default);
        if type_name(value) != expected {
            return Err(format!("expected {expected}, got {value}"));
        }
        let has_range = self.min.is_some() || self.max.is_some();
        match value {
            Json::Number(_) => self.check_range(value),
            Json::Bool(_) | Json::String(_) if has_range => {
                Err(format!("expected a number, as it has a min or a max, got {value}"))
            }
            Json::Bool(_) => Ok(()),
            Json::String(text) => match &self.choices {
                Some(choices) if !choices.contains(text) => Err(unknown("choice", text, choices)),
                _ => Ok(()),
            },
            _ => Err(format!("expected true, false, a number or a string, got {value}")),
        }
    }

    fn check_range(&self, value: &Json) -> Result<(), String> {
        let min = self.min.unwrap_or(f64::NEG_INFINITY);
        let max = self.max.unwrap_or(f64::INFINITY);
        match value.as_f64() {
            Some(number) if (min..=max).contains(&number) => Ok(()),
            _ => Err(format!("expected a number from {min} to {max}, got {value}")),
        }
    }

    /// The player's choice. It is the default if there is none, or if the setting has changed and no longer allows it.
    pub fn value<'a>(&'a self, chosen: &'a Values) -> &'a Json {
        match chosen.get(&self.package).and_then(|values| values.get(&self.name)) {
            Some(value) if self.check(value).is_ok() => value,
            _ => &self.default,
        }
    }

    fn full_name(&self) -> String {
        format!("{}.{}", self.package, self.name)
    }

    /// On the command line every value is text. Unless the setting is text too, it is read as a number or a boolean.
    fn interpret(&self, value: &Json) -> Json {
        if !self.default.is_string()
            && let Some(text) = value.as_str()
            && let Ok(parsed) = serde_json::from_str(&text.to_lowercase())
        {
            return parsed;
        }
        value.clone()
    }
}

/// Reads each field of the package's `data/FILE.json` as a `T`, and passes it with its name to `convert`. `data` is the
/// package's data after patches.
fn read_entries<T: DeserializeOwned, U>(
    package: &Package,
    data: &Data,
    file: &str,
    convert: impl Fn(&str, T) -> Result<U, String>,
) -> Result<Vec<U>, Fault> {
    let path = format!("data/{file}.json");
    let Some(json) = data.json(package.id(), file) else { return Ok(Vec::new()) };
    let Some(source) = package.files.get(&path) else { return Ok(Vec::new()) };
    let fault = |key: &str, cause| source.fault_at_key(&package.display_path(&path), key, cause).of(package.id());
    let Some(object) = json.as_object() else {
        return Err(fault("", format!("expected an object, got {}", type_name(&json))));
    };
    let mut entries = Vec::new();
    for (name, value) in object {
        let entry_fault = |cause: String| fault(name, format!("{name}: {cause}"));
        let value = T::deserialize(value).map_err(|error| entry_fault(error.to_string()))?;
        entries.push(convert(name, value).map_err(entry_fault)?);
    }
    Ok(entries)
}

pub fn actions(package: &Package, data: &Data) -> Result<Vec<Action>, Fault> {
    read_entries(package, data, "input", |name, keys: Vec<String>| {
        let keys = keys.iter().map(|key| Key::named(key)).collect::<Result<_, _>>()?;
        Ok(Action { package: package.id().into(), name: name.into(), keys })
    })
}

pub fn settings(package: &Package, data: &Data) -> Result<Vec<Setting>, Fault> {
    read_entries(package, data, "settings", |name, setting: Setting| {
        setting.check(&setting.default).map_err(|cause| format!("default: {cause}"))?;
        let label = setting.label.or_else(|| Some(name.into()));
        Ok(Setting { package: package.id().into(), name: name.into(), label, ..setting })
    })
}

impl Action {
    /// With the player's own keys, if they chose any.
    pub fn rebound(&self, bindings: &Values<Vec<String>>) -> Self {
        let mut action = self.clone();
        if let Some(names) = bindings.get(&self.package).and_then(|actions| actions.get(&self.name)) {
            action.keys = names.iter().filter_map(|name| Key::named(name).ok()).collect();
        }
        action
    }
}

/// A key that two packages' actions are both on.
pub struct KeyClash {
    pub key: Key,
    pub action: Action,
    pub other: Action,
}

impl Content {
    /// Those of `package`'s actions. The libraries of the game do not count, since it shares their keys on purpose.
    pub fn key_clashes(&self, package: &str, bindings: &Values<Vec<String>>) -> Vec<KeyClash> {
        let of_game = self.closure(&self.game);
        let counts = |action: &&Action| action.package == self.game || !of_game.contains(action.package.as_str());
        let actions = self.actions.iter().filter(counts).map(|action| action.rebound(bindings));
        let (own, others): (Vec<_>, Vec<_>) = actions.partition(|action| action.package == package);
        let mut clashes = Vec::new();
        for action in &own {
            for key in &action.keys {
                if let Some(other) = others.iter().find(|other| other.keys.contains(key)) {
                    clashes.push(KeyClash { key: *key, action: action.clone(), other: other.clone() });
                }
            }
        }
        clashes
    }

    pub fn setting_values(&self, package: &str, chosen: &Values) -> Map<String, Json> {
        let own = self.settings.iter().filter(|setting| setting.package == package);
        own.map(|setting| (setting.name.clone(), setting.value(chosen).clone())).collect()
    }

    /// Checks `value` and puts it in `chosen`. `name` is a setting's name, or `package.name`.
    pub fn choose(&self, chosen: &mut Values, name: &str, value: &Json) -> Result<(), String> {
        let setting = self.setting(name, value)?;
        let value = setting.interpret(value);
        setting.check(&value).map_err(|cause| format!("{name}: {cause}"))?;
        chosen.entry(setting.package.clone()).or_default().insert(setting.name.clone(), value);
        Ok(())
    }

    /// Of several with one name, the only one that takes `value` is meant.
    fn setting(&self, name: &str, value: &Json) -> Result<&Setting, String> {
        let has_name = |setting: &&Setting| setting.name == name || setting.full_name() == name;
        let found: Vec<&Setting> = self.settings.iter().filter(has_name).collect();
        let takes_value = |setting: &&Setting| setting.check(&setting.interpret(value)).is_ok();
        if let [setting] = Vec::from_iter(found.iter().copied().filter(takes_value))[..] {
            return Ok(setting);
        }
        match found[..] {
            [setting] => Ok(setting),
            [] => Err(unknown("setting", name, self.settings.iter().map(|setting| &setting.name))),
            [first, second, ..] => Err(format!("{name:?} could be {} or {}", first.full_name(), second.full_name())),
        }
    }
}
