//! What a package declares for players: input actions and settings.

use super::patch::type_name;
use super::{Content, Package};
use crate::fault::Fault;
use crate::sim::input::Key;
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
        let (min, max) = (self.min.unwrap_or(f64::NEG_INFINITY), self.max.unwrap_or(f64::INFINITY));
        match (value, &self.choices) {
            _ if type_name(value) != type_name(&self.default) => {
                Err(format!("expected {}, got {value}", type_name(&self.default)))
            }
            (Json::Number(_), _) if !value.as_f64().is_some_and(|number| (min..=max).contains(&number)) => {
                Err(format!("expected a number from {min} to {max}, got {value}"))
            }
            (Json::Bool(_) | Json::String(_), _) if self.min.or(self.max).is_some() => {
                Err(format!("expected a number, as it has a min or a max, got {value}"))
            }
            (Json::String(text), Some(choices)) if !choices.contains(text) => Err(unknown("choice", text, choices)),
            (Json::Bool(_) | Json::Number(_) | Json::String(_), _) => Ok(()),
            _ => Err(format!("expected true, false, a number or a string, got {value}")),
        }
    }

    /// A stored choice that no longer fits gives way to the default.
    pub fn value<'a>(&'a self, chosen: &'a Values) -> &'a Json {
        let chosen = chosen.get(&self.package).and_then(|values| values.get(&self.name));
        chosen.filter(|value| self.check(value).is_ok()).unwrap_or(&self.default)
    }
}

/// Reads each entry of `data/FILE.json` as a `T`, and makes something of it.
fn entries<T: DeserializeOwned, U>(
    package: &Package,
    data: &Json,
    file: &str,
    make: impl Fn(&str, T) -> Result<U, String>,
) -> Result<Vec<U>, Fault> {
    let path = format!("data/{file}.json");
    let (Some(json), Some(source)) = (data.get(file), package.files.get(&path)) else { return Ok(Vec::new()) };
    let fault = |key: &str, cause| source.fault_at_key(&package.display_path(&path), key, cause).of(package.id());
    let object = json.as_object().ok_or_else(|| fault("", format!("expected an object, got {}", type_name(json))))?;
    let read = |(name, value): (&String, &Json)| {
        let made = T::deserialize(value).map_err(|error| error.to_string()).and_then(|value| make(name, value));
        made.map_err(|cause| fault(name, format!("{name}: {cause}")))
    };
    object.iter().map(read).collect()
}

pub fn actions(package: &Package, data: &Json) -> Result<Vec<Action>, Fault> {
    entries(package, data, "input", |name, keys: Vec<String>| {
        let keys = keys.iter().map(|key| Key::named(key)).collect::<Result<_, _>>()?;
        Ok(Action { package: package.id().into(), name: name.into(), keys })
    })
}

pub fn settings(package: &Package, data: &Json) -> Result<Vec<Setting>, Fault> {
    entries(package, data, "settings", |name, setting: Setting| {
        setting.check(&setting.default).map_err(|cause| format!("default: {cause}"))?;
        let label = setting.label.or_else(|| Some(name.into()));
        Ok(Setting { package: package.id().into(), name: name.into(), label, ..setting })
    })
}

impl Action {
    /// With the player's own keys, if they chose any.
    pub fn rebound(&self, bindings: &Values<Vec<String>>) -> Self {
        let chosen = bindings.get(&self.package).and_then(|actions| actions.get(&self.name));
        let keys = chosen.map(|keys| keys.iter().flat_map(|key| Key::named(key)).collect());
        Self { keys: keys.unwrap_or_else(|| self.keys.clone()), ..self.clone() }
    }
}

impl Content {
    pub fn setting_values(&self, package: &str, chosen: &Values) -> Map<String, Json> {
        let own = self.settings.iter().filter(|setting| setting.package == package);
        own.map(|setting| (setting.name.clone(), setting.value(chosen).clone())).collect()
    }

    /// Sets `name` or `package.name`. Text stands for a number or a boolean where the setting is one.
    pub fn choose(&self, chosen: &mut Values, name: &str, value: &Json) -> Result<(), String> {
        let full = |setting: &Setting| format!("{}.{}", setting.package, setting.name);
        let found: Vec<_> = self.settings.iter().filter(|one| one.name == name || full(one) == name).collect();
        let setting = match found[..] {
            [setting] => setting,
            [] => return Err(unknown("setting", name, self.settings.iter().map(|setting| &setting.name))),
            [first, second, ..] => return Err(format!("{name:?} could be {} or {}", full(first), full(second))),
        };
        let text = value.as_str().filter(|_| !setting.default.is_string());
        let value = text.and_then(|text| serde_json::from_str(&text.to_lowercase()).ok()).unwrap_or(value.clone());
        setting.check(&value).map_err(|cause| format!("{name}: {cause}"))?;
        chosen.entry(setting.package.clone()).or_default().insert(setting.name.clone(), value);
        Ok(())
    }
}
