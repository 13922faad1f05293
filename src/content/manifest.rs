//! `mod.json`

use crate::fault::Fault;
use crate::file::File;
use crate::suggest::unknown;
use semver::{Version, VersionReq};
use serde::Deserialize;
use serde_json::{Map, Value as Json};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::LazyLock;

pub const MANIFEST_FILE: &str = "mod.json";
const WINDOW_SIDES: RangeInclusive<u32> = 160..=4096;
const RESOLUTIONS: std::ops::RangeInclusive<u32> = 16..=2048;

/// The fields that a manifest may have.
static FIELDS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let schema: Json = serde_json::from_str(Manifest::SCHEMA).expect("the schema is JSON");
    let properties = schema["properties"].as_object().expect("the schema has properties");
    properties.keys().cloned().collect()
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Game,
    #[default]
    Mod,
    Library,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Manifest {
    pub id: String,
    pub version: Version,
    #[serde(default)]
    pub kind: Kind,
    pub name: Option<String>,
    #[serde(default)]
    pub description: String,
    /// 0.1.0 took any value here.
    #[serde(default)]
    pub author: Json,
    pub homepage: Option<String>,
    /// The path of an image in the package.
    pub thumbnail: Option<String>,
    /// The path of an image in the package, for a game's window and executable.
    pub icon: Option<String>,
    /// How wide and high a game's window opens, on a screen of the usual density.
    pub window: Option<[u32; 2]>,
    /// Whether a standalone game has the console, rewind and the other tools.
    #[serde(default)]
    pub live_tools: bool,
    /// The oldest Moonrail that it works with.
    pub moonrail: Option<Version>,
    #[serde(default)]
    pub depends: BTreeMap<String, VersionReq>,
    #[serde(default)]
    pub optional: BTreeMap<String, VersionReq>,
    #[serde(default)]
    pub conflicts: BTreeMap<String, VersionReq>,
    pub dimensions: Option<u8>,
    /// Of a game that shows its world at a fixed size, in pixels.
    pub resolution: Option<[u32; 2]>,
    /// Paths in the package.
    #[serde(default)]
    pub fallback_fonts: Vec<String>,
    pub preview: Option<Preview>,
    /// For a collection such as `obstacles.kinds`: the fields that a patch must give each entry.
    #[serde(default)]
    pub required_fields: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Preview {
    #[serde(default)]
    pub settings: Map<String, Json>,
    pub level: Option<String>,
    pub load: Option<String>,
}

impl Manifest {
    /// The JSON Schema, which is also the list of valid fields.
    pub const SCHEMA: &str = include_str!("mod.schema.json");

    /// `path` is for the fault.
    pub fn parse(file: &File, path: &str) -> Result<Self, Fault> {
        let json = &file.json(path)?;
        for key in json.as_object().into_iter().flat_map(Map::keys) {
            if !FIELDS.contains(key) {
                // A newer Moonrail may know the field.
                let needed = json["moonrail"].as_str().and_then(|version| version.parse().ok());
                let cause = needed.as_ref().and_then(why_too_old);
                let cause = cause.unwrap_or_else(|| unknown("field", key, FIELDS.iter()));
                return Err(file.fault_at_key(path, key, cause));
            }
        }
        let manifest: Self = serde_path_to_error::deserialize(json).map_err(|error| {
            let place = error.path().to_string();
            let message = match place.as_str() {
                "." => error.inner().to_string(),
                "version" | "moonrail" => format!("{error} (expected three numbers in quotes, such as \"1.0.0\")"),
                _ => error.to_string(),
            };
            let key = place.rsplit('.').next().unwrap_or_default();
            file.fault_at_key(path, key, message)
        })?;
        if let Err(cause) = check_id(&manifest.id) {
            return Err(file.fault_at_key(path, "id", format!("id: {cause}")));
        }
        if let Some(dimensions) = manifest.dimensions
            && !matches!(dimensions, 2 | 3)
        {
            let message = format!("dimensions: expected 2 or 3, got {dimensions}");
            return Err(file.fault_at_key(path, "dimensions", message));
        }
        if let Some([width, height]) = manifest.resolution {
            let is_usable = |side: u32| RESOLUTIONS.contains(&side) && 4 * side >= width.max(height);
            if !is_usable(width) || !is_usable(height) {
                let message = format!(
                    "resolution: expected sides of {} to {} pixels, one at most 4 times the other, got {width} by {height}",
                    RESOLUTIONS.start(),
                    RESOLUTIONS.end()
                );
                return Err(file.fault_at_key(path, "resolution", message));
            }
            if manifest.kind != Kind::Game {
                return Err(file.fault_at_key(path, "resolution", "resolution: only a game has one".into()));
            }
        }
        if let Some([width, height]) = manifest.window
            && !(WINDOW_SIDES.contains(&width) && WINDOW_SIDES.contains(&height))
        {
            let (least, most) = WINDOW_SIDES.into_inner();
            let message = format!("window: expected sides of {least} to {most} pixels, got {width} by {height}");
            return Err(file.fault_at_key(path, "window", message));
        }
        Ok(manifest)
    }

    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.id)
    }

    /// Why this Moonrail cannot load it, if it needs a newer one.
    pub fn needs_newer_moonrail(&self) -> Option<String> {
        why_too_old(self.moonrail.as_ref()?)
    }

    pub fn may_use(&self, id: &str) -> bool {
        self.depends.contains_key(id) || self.optional.contains_key(id)
    }
}

/// A build on the way to a release counts as that release.
fn why_too_old(needed: &Version) -> Option<String> {
    let ours = Version::parse(env!("CARGO_PKG_VERSION")).expect("Cargo has checked it");
    let release = Version::new(ours.major, ours.minor, ours.patch);
    (*needed > release).then(|| format!("needs Moonrail {needed} or newer, and this is {ours}"))
}

pub fn is_manifest(name: &str) -> bool {
    name.eq_ignore_ascii_case(MANIFEST_FILE)
}

/// `id`, and the ids of all that it depends on, directly or not. `find` gives a package's manifest, if it is known.
pub fn with_dependencies<'a>(id: &'a str, find: impl Fn(&str) -> Option<&'a Manifest>) -> BTreeSet<&'a str> {
    let mut found = BTreeSet::new();
    let mut waiting = vec![id];
    while let Some(id) = waiting.pop() {
        let is_new = found.insert(id);
        if is_new && let Some(manifest) = find(id) {
            waiting.extend(manifest.depends.keys().map(String::as_str));
        }
    }
    found
}

/// An id is also used in the names of files in the player's folder, so it has only what every system allows there.
pub fn check_id(id: &str) -> Result<(), String> {
    let is_allowed = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || "_-".contains(letter);
    if (1..=64).contains(&id.len()) && id.chars().all(is_allowed) && !id.starts_with('-') {
        Ok(())
    } else {
        Err(format!("expected 1 to 64 of a to z, 0 to 9, _ and -, got {id:?}"))
    }
}
