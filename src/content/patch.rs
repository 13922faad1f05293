//! JSON Merge Patches on other packages' data, checked so that a misspelt key or a wrong type is an error.

use super::data::{Data, PatchedValue};
use super::{Package, file_key};
use crate::asset::AssetKind;
use crate::fault::Fault;
use crate::file::File;
use crate::suggest::unknown;
use serde_json::{Map, Value as Json};
use std::collections::BTreeSet;
use std::sync::Arc;

/// The most entries of a collection that a patched entry is compared with.
const MAX_PEERS: usize = 64;

/// Holds fields that the patched object does not have yet.
const ADD: &str = "$add";
/// Holds items for the end of a list.
const APPEND: &str = "$append";

/// Applies a package's patches to `data`, and notes there each value that they set. `loaded` are all packages.
pub fn apply_all(package: &Package, loaded: &[Arc<Package>], data: &mut Data) -> Result<(), Fault> {
    for (name, file) in package.under("patches/") {
        let path = package.display_path(&file.name);
        let fault = |cause: String| Fault::new(&path, cause).of(package.id());
        let at_key = |Mistake { key, message }| file.fault_at_key(&path, &key, message).of(package.id());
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
        let mut patch = package.json(file)?;
        qualify_assets(&mut patch, package, loaded, "").map_err(at_key)?;
        let mut changed = Vec::new();
        check(&target, &patch, &[], "", &mut changed).map_err(at_key)?;
        merge(&mut target, &patch);
        if let Some(owner) = loaded.iter().find(|other| other.id() == owner) {
            check_required_fields(owner, data_file, &target).map_err(at_key)?;
        }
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

/// Puts `package`'s id before each path of one of its own assets, since another package's code will use the path.
fn qualify_assets(value: &mut Json, package: &Package, loaded: &[Arc<Package>], place: &str) -> Result<(), Mistake> {
    match value {
        Json::String(path) if AssetKind::of(path).is_some() => {
            let is_missing = || loaded.iter().all(|other| other.find_asset(path).is_none());
            match package.asset(path) {
                Ok(_) => *path = format!("{}:{path}", package.id()),
                Err(cause) if path.starts_with("assets/") && is_missing() => return Err(Mistake::at(place, cause)),
                Err(_) => {}
            }
        }
        Json::Array(items) => {
            for item in items {
                qualify_assets(item, package, loaded, place)?;
            }
        }
        Json::Object(object) => {
            for (key, field) in object {
                qualify_assets(field, package, loaded, &format!("{place}.{key}"))?;
            }
        }
        _ => {}
    }
    Ok(())
}

/// RFC 7396, with `$add` and `$append`.
fn merge(target: &mut Json, patch: &Json) {
    if let Some(Json::Array(items)) = patch.get(APPEND) {
        match target {
            Json::Array(list) => list.extend_from_slice(items),
            _ => *target = items.clone().into(),
        }
        return;
    }
    if !patch.is_object() {
        *target = patch.clone();
        return;
    }
    if !target.is_object() {
        *target = Map::new().into();
    }
    for (key, value) in fields(patch) {
        if key == ADD {
            merge(target, value);
        } else if let (Json::Null, Json::Object(object)) = (value, &mut *target) {
            object.shift_remove(key);
        } else if key != "$schema" {
            merge(&mut target[key], value);
        }
    }
}

/// Checks the collections in `owner`'s data file against `required_fields` in its manifest.
fn check_required_fields(owner: &Package, data_file: &str, data: &Json) -> Result<(), Mistake> {
    for (collection, required) in &owner.manifest.required_fields {
        let Some(place) = collection.strip_prefix(data_file) else { continue };
        let Some(entries) = data.pointer(&place.replace('.', "/")) else { continue };
        for (id, entry) in fields(entries) {
            if let Some(missing) = required.iter().find(|field| entry[field].is_null()) {
                let cause = format!("the field {missing:?} is missing (each entry needs {})", required.join(", "));
                return Err(Mistake::at(&format!("{place}.{id}"), cause));
            }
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

    fn unknown_key<'a>(place: &str, key: &str, known: impl IntoIterator<Item = &'a String>) -> Self {
        let cause = unknown("key", key, known);
        Self::at(place, format!("{cause}; a field of your own goes inside {ADD:?}"))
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
    for (key, value) in fields(entry).filter(|(key, _)| *key != ADD) {
        let place = format!("{place}.{key}");
        let peer_values: Vec<&Json> = peers.iter().filter_map(|peer| peer.get(key)).collect();
        if let Some(first) = peer_values.first() {
            if !peer_values.iter().any(|peer_value| has_same_type(peer_value, value)) {
                return Err(Mistake::wrong_type(&place, first, value));
            }
        } else if peer_keys.iter().any(|known| may_be_misspelt_as(known, key) && entry.get(known).is_none()) {
            return Err(Mistake::unknown_key(&place, key, peer_keys));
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

/// `patch` has the key `$append`.
fn check_append(target: &Json, patch: &Json, place: &str) -> Result<(), Mistake> {
    let Json::Array(list) = target else {
        return Err(Mistake::at(
            place,
            format!("{APPEND:?} needs an array to add to, and this is {}", type_name(target)),
        ));
    };
    let Some(items) = patch[APPEND].as_array().filter(|_| fields(patch).count() == 1) else {
        return Err(Mistake::at(place, format!("expected {{{APPEND:?}: […]}}, with no other key")));
    };
    let peers: Vec<&Json> = list.iter().take(MAX_PEERS).collect();
    for item in items {
        if let Some(first) = list.first() {
            check_type(first, item, &peers, place)?;
        }
        check_new_entry(item, &peers, place)?;
    }
    Ok(())
}

/// `added` is the value of the key `$add`. A field that is there already, perhaps from another mod, is patched as usual.
fn check_add(target: &Json, added: &Json, place: &str, changed: &mut Vec<String>) -> Result<(), Mistake> {
    if !added.is_object() {
        return Err(Mistake::wrong_type(&format!("{place}.{ADD}"), target, added));
    }
    for (key, value) in fields(added) {
        let place = format!("{place}.{key}");
        match target.get(key) {
            Some(existing) if existing.is_object() && value.is_object() => check_add(existing, value, &place, changed)?,
            Some(existing) => check(existing, value, &[], &place, changed)?,
            None => changed.push(place),
        }
    }
    Ok(())
}

/// Checks `patch` against `target`, the value at `place`, and adds the places that it sets to `changed`.
///
/// Inside a collection, `peers` are the values that the other entries have at the same place. The patch may give
/// `target` a field that one of them has.
fn check(target: &Json, patch: &Json, peers: &[&Json], place: &str, changed: &mut Vec<String>) -> Result<(), Mistake> {
    if patch.get(APPEND).is_some() {
        changed.push(place.into());
        return check_append(target, patch, place);
    }
    let (Json::Object(object), Json::Object(changes)) = (target, patch) else {
        changed.push(place.into());
        return check_type(target, patch, peers, place);
    };
    let common = common_fields(object);
    for (key, value) in changes {
        if key == "$schema" {
            continue;
        }
        if key == ADD {
            check_add(target, value, place, changed)?;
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
            return Err(Mistake::unknown_key(&place, key, object.keys()));
        }
    }
    Ok(())
}
