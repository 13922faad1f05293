//! JSON Merge Patches on other packages' data, checked so that a slip cannot pass unseen.

use super::{Package, file_key};
use crate::fault::Fault;
use crate::suggest::unknown;
use serde_json::{Map, Value as Json};
use std::collections::{BTreeMap, BTreeSet};

pub fn apply_all(package: &Package, data: &mut Json, patched_by: &mut BTreeMap<String, String>) -> Result<(), Fault> {
    for (name, file) in package.under("patches/") {
        let (path, name) = (package.display_path(&file.name), file_key(name));
        let fault = |cause: String| Fault::new(&path, cause).of(package.id());
        let (owner, name) = name.split_once('/').ok_or_else(|| fault("expected patches/PACKAGE/FILE.json".into()))?;
        if data.get(owner).is_none() && package.manifest.optional.contains_key(owner) {
            continue;
        }
        let files = child(data, "package", owner).map_err(fault)?;
        let target = child(files, "data file", name).map_err(fault)?;
        let (patch, mut changed) = (package.json(file)?, Vec::new());
        check(target, patch, &[], "", &mut changed)
            .map_err(|(key, cause)| file.fault_at_key(&path, &key, cause).of(package.id()))?;
        json_patch::merge(target, patch);
        patched_by.extend(changed.iter().map(|place| (format!("{owner}.{name}{place}"), package.id().into())));
    }
    Ok(())
}

fn child<'a>(parent: &'a mut Json, what: &str, name: &str) -> Result<&'a mut Json, String> {
    if parent.get(name).is_none() {
        return Err(unknown(what, name, parent.as_object().into_iter().flat_map(Map::keys)));
    }
    Ok(&mut parent[name])
}

pub fn type_name(value: &Json) -> &'static str {
    match value {
        Json::Null => "null",
        Json::Bool(_) => "true or false",
        Json::Number(_) => "a number",
        Json::String(_) => "a string",
        Json::Array(_) => "an array",
        Json::Object(_) => "an object",
    }
}

/// The fields that every entry has, if `object` is a collection: empty, or all objects with a field in common.
fn common_fields(object: &Map<String, Json>) -> Option<Vec<&String>> {
    let Some(first) = object.values().next() else { return Some(Vec::new()) };
    let common = first.as_object()?.keys().filter(|key| object.values().all(|entry| entry.get(key).is_some()));
    Some(common.collect::<Vec<_>>()).filter(|common| !common.is_empty())
}

/// The key at fault, and the message.
type Slip = (String, String);

fn blame(place: &str, cause: String) -> Result<(), Slip> {
    let key = place.rsplit('.').next().unwrap_or_default().into();
    Err((key, format!("{}: {cause}", place.trim_start_matches('.')).trim_start_matches(": ").into()))
}

fn is_near(a: &str, b: &str) -> bool {
    strsim::osa_distance(a, b) <= (a.len() / 3).clamp(1, 2)
}

/// It may bring fields of its own, but not a misspelt or mistyped one of its peers'.
fn check_new_entry(entry: &Json, peers: &[&Json], place: &str) -> Result<(), Slip> {
    let theirs = || peers.iter().filter_map(|peer| peer.as_object()).flatten();
    for (key, value) in entry.as_object().into_iter().flatten() {
        let (place, mut models) = (format!("{place}.{key}"), theirs().filter(|(name, _)| *name == key).peekable());
        match models.peek().map(|(_, model)| type_name(model)) {
            Some(expected) if models.all(|(_, model)| type_name(model) != type_name(value)) => {
                blame(&place, format!("expected {expected}, got {}", type_name(value)))?;
            }
            None if theirs().any(|(name, _)| is_near(name, key) && entry.get(name).is_none()) => {
                blame(&place, unknown("key", key, theirs().map(|(name, _)| name).collect::<BTreeSet<_>>()))?;
            }
            _ => {}
        }
    }
    Ok(())
}

/// `peers` are the other entries of a collection, whose fields this one may take too.
fn check(target: &Json, patch: &Json, peers: &[&Json], place: &str, changed: &mut Vec<String>) -> Result<(), Slip> {
    let (Json::Object(object), Json::Object(changes)) = (target, patch) else {
        changed.push(place.into());
        let models = || peers.iter().copied().chain([target]);
        return match patch.is_null() || target.is_null() || models().any(|model| type_name(model) == type_name(patch)) {
            true => Ok(()),
            false => blame(place, format!("expected {}, got {}", type_name(target), type_name(patch))),
        };
    };
    let common = common_fields(object);
    for (key, value) in changes.iter().filter(|(key, _)| *key != "$schema") {
        let place = format!("{place}.{key}");
        let mut models: Vec<&Json> = peers.iter().filter_map(|peer| peer.get(key)).collect();
        models.extend(common.iter().flat_map(|_| object.values()).take(64));
        let is_slip = |common: &Vec<&String>| {
            let is_partial = common.iter().any(|field| value.get(field).is_none());
            is_partial && object.keys().any(|known| is_near(known, key)) || !value.is_object()
        };
        match object.get(key).or_else(|| peers.iter().find_map(|peer| peer.get(key))) {
            Some(existing) => check(existing, value, &models, &place, changed)?,
            None if object.is_empty() || common.as_ref().is_some_and(|common| !is_slip(common)) => {
                check_new_entry(value, &models, &place)?;
                changed.push(place);
            }
            None => return blame(&place, unknown("key", key, object.keys())),
        }
    }
    Ok(())
}
