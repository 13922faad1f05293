//! JSON Merge Patches on other packages' data, checked so that a misspelt key or a wrong type is an error.

use super::data::{Data, PatchedValue};
use super::{Package, file_key};
use crate::fault::Fault;
use crate::file::File;
use crate::suggest::unknown;
use serde_json::{Map, Value as Json};
use std::collections::BTreeSet;
use std::sync::Arc;

/// The most entries of a collection that a patched entry is compared with.
const MAX_PEERS: usize = 64;

/// Applies a package's patches to `data`, and notes there each value that they set.
pub fn apply_all(package: &Package, data: &mut Data) -> Result<(), Fault> {
    for (name, file) in package.under("patches/") {
        let path = package.display_path(&file.name);
        let fault = |cause: String| Fault::new(&path, cause).of(package.id());
        let name = file_key(name);
        let Some((owner, data_file)) = name.split_once('/') else {
            return Err(fault("expected patches/PACKAGE/FILE.json".into()));
        };
        let is_for_absent_package = !data.packages.contains_key(owner) && package.manifest.optional.contains_key(owner);
        if is_for_absent_package {
            continue;
        }
        let files = data.packages.get(owner).ok_or_else(|| fault(unknown("package", owner, data.packages.keys())))?;
        let original = files.get(data_file).ok_or_else(|| fault(unknown("data file", data_file, files.keys())))?;
        let mut target = original.json(&original.name)?;
        let patch = package.json(file)?;
        let mut changed = Vec::new();
        if let Err(Mistake { key, message }) = check(&target, &patch, &[], "", &mut changed) {
            return Err(file.fault_at_key(&path, &key, message).of(package.id()));
        }
        json_patch::merge(&mut target, &patch);
        let patched = File::new(original.name.clone(), target.to_string().as_bytes().into());
        patched.check_json(&path).map_err(|fault| fault.of(package.id()))?;
        data.packages.entry(owner.into()).or_default().insert(data_file.into(), Arc::new(patched));
        for place in changed {
            let value = target.pointer(&place.replace('.', "/")).cloned().unwrap_or_default();
            data.patched.insert(format!("{owner}.{data_file}{place}"), PatchedValue { by: package.id().into(), value });
        }
    }
    Ok(())
}

/// A value that is not an object has none.
fn fields(value: &Json) -> impl Iterator<Item = (&String, &Json)> {
    value.as_object().into_iter().flatten()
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

/// The fields that all entries of a collection have, or None if `object` is no collection. A collection is an object
/// that is empty, or whose values are all objects with a field in common.
fn common_fields(object: &Map<String, Json>) -> Option<Vec<&String>> {
    let Some(first) = object.values().next() else { return Some(Vec::new()) };
    let is_in_all = |key: &&String| object.values().all(|entry| entry.get(key).is_some());
    let common: Vec<&String> = first.as_object()?.keys().filter(is_in_all).collect();
    if common.is_empty() { None } else { Some(common) }
}

/// What is wrong with a patch.
struct Mistake {
    /// The key to point at in the patch's file.
    key: String,
    message: String,
}

impl Mistake {
    /// `place` is a path such as `.kinds.rock`, and is empty for the whole file.
    fn at(place: &str, cause: String) -> Self {
        let key = place.rsplit('.').next().unwrap_or_default().into();
        let place = place.trim_start_matches('.');
        let message = if place.is_empty() { cause } else { format!("{place}: {cause}") };
        Self { key, message }
    }

    fn wrong_type(place: &str, expected: &Json, got: &Json) -> Self {
        Self::at(place, format!("expected {}, got {}", type_name(expected), type_name(got)))
    }
}

fn has_same_type(a: &Json, b: &Json) -> bool {
    type_name(a) == type_name(b)
}

fn may_be_misspelt_as(known: &str, key: &str) -> bool {
    let most_edits = (known.len() / 3).clamp(1, 2);
    strsim::osa_distance(known, key) <= most_edits
}

/// Whether a key that `object` lacks is a new entry of a collection, rather than a mistake.
fn is_new_entry(object: &Map<String, Json>, common: Option<&[&String]>, key: &str, value: &Json) -> bool {
    if object.is_empty() {
        return true;
    }
    let Some(common) = common else { return false };
    if !value.is_object() {
        return false;
    }
    // Only some of the fields, under nearly the name of an entry, were meant to change that entry.
    let is_partial = common.iter().any(|field| value.get(field).is_none());
    !(is_partial && object.keys().any(|known| may_be_misspelt_as(known, key)))
}

/// A new entry may have fields of its own. It may not misspell a field of the other entries, or give it another type.
fn check_new_entry(entry: &Json, peers: &[&Json], place: &str) -> Result<(), Mistake> {
    let peer_keys: BTreeSet<&String> = peers.iter().flat_map(|peer| fields(peer)).map(|(key, _)| key).collect();
    for (key, value) in fields(entry) {
        let place = format!("{place}.{key}");
        let peer_values: Vec<&Json> = peers.iter().filter_map(|peer| peer.get(key)).collect();
        if let Some(first) = peer_values.first() {
            if !peer_values.iter().any(|peer_value| has_same_type(peer_value, value)) {
                return Err(Mistake::wrong_type(&place, first, value));
            }
        } else if peer_keys.iter().any(|known| may_be_misspelt_as(known, key) && entry.get(known).is_none()) {
            return Err(Mistake::at(&place, unknown("key", key, &peer_keys)));
        }
    }
    Ok(())
}

/// A value may be replaced by one of its own type, or of a type that another entry has there. Null fits any type.
fn check_type(target: &Json, patch: &Json, peers: &[&Json], place: &str) -> Result<(), Mistake> {
    let is_null = patch.is_null() || target.is_null();
    if is_null || has_same_type(target, patch) || peers.iter().any(|peer| has_same_type(peer, patch)) {
        Ok(())
    } else {
        Err(Mistake::wrong_type(place, target, patch))
    }
}

/// Checks `patch` against `target`, the value at `place`, and adds the places that it sets to `changed`.
///
/// Inside a collection, `peers` are the values that the other entries have at the same place. The patch may give
/// `target` a field that one of them has.
fn check(target: &Json, patch: &Json, peers: &[&Json], place: &str, changed: &mut Vec<String>) -> Result<(), Mistake> {
    let (Json::Object(object), Json::Object(changes)) = (target, patch) else {
        changed.push(place.into());
        return check_type(target, patch, peers, place);
    };
    let common = common_fields(object);
    for (key, value) in changes {
        if key == "$schema" {
            continue;
        }
        let place = format!("{place}.{key}");
        let mut inner_peers: Vec<&Json> = peers.iter().filter_map(|peer| peer.get(key)).collect();
        let existing = object.get(key).or(inner_peers.first().copied());
        if common.is_some() {
            inner_peers.extend(object.values().take(MAX_PEERS));
        }
        if let Some(existing) = existing {
            check(existing, value, &inner_peers, &place, changed)?;
        } else if is_new_entry(object, common.as_deref(), key, value) {
            check_new_entry(value, &inner_peers, &place)?;
            changed.push(place);
        } else {
            return Err(Mistake::at(&place, unknown("key", key, object.keys())));
        }
    }
    Ok(())
}
