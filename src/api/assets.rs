//! Assets that scripts name.

use super::{BadValue, FromLua, Types, from_lua};
use crate::asset::{Asset, AssetKind, CANVAS_MARK, decode_with_others};
use crate::script::vm::{Lua, Value};
use crate::state::State;
use std::sync::Arc;

/// In bytes.
const LONGEST_PATH: usize = 4096;

/// Tries each package on the call stack and then the game, so that a library finds its caller's assets too.
fn find_in_callers<'a>(path: &str, lua: Lua, state: &'a State) -> Result<&'a Arc<Asset>, BadValue> {
    let packages =
        || lua.callers().chain([state.attribution.entered(), &state.setup.game]).flat_map(|id| state.content.find(id));
    if let Some(asset) = packages().find_map(|package| package.find_asset(path)) {
        return Ok(asset);
    }
    // None has it. The error is that of a package in which the path is a bad link, or else that of the caller.
    let with_bad_link = packages().find(|package| package.link_fault(path).is_some());
    let package = with_bad_link.or(packages().next()).ok_or("no package is loaded")?;
    Ok(package.asset(path)?)
}

/// A path in the calling package, or `other:path` for one in another.
#[inline(always)]
fn find(value: Value, state: &mut State, kind: AssetKind) -> Result<Arc<Asset>, BadValue> {
    let caller = value.lua.caller().unwrap_or_default();
    match state.known_assets.get(value.bytes().unwrap_or_default(), caller, kind) {
        Some(asset) => Ok(asset.clone()),
        None => find_anew(value, caller, state, kind),
    }
}

#[cold]
fn find_anew(value: Value, caller: &str, state: &mut State, kind: AssetKind) -> Result<Arc<Asset>, BadValue> {
    let name = <&str>::from_lua(value, state)?;
    if name.len() > LONGEST_PATH {
        return Err(format!("past the limit of {LONGEST_PATH} bytes for a path").into());
    }
    if kind == AssetKind::Image && name.starts_with(CANVAS_MARK) {
        let canvases = &state.presentation.canvases;
        return Ok(canvases.all()[canvases.index_of(name)?].image.clone());
    }
    let asset = match name.split_once(':') {
        Some((package, path)) => state.content.package(package)?.asset(path)?,
        None => find_in_callers(name, value.lua, state)?,
    };
    if AssetKind::of(&asset.name) != Some(kind) {
        return Err(format!("{name:?} is the wrong kind of file (expected {})", kind.extensions().join(", ")).into());
    }
    let asset = asset.clone();
    state.quotas.allow_decoding(&asset)?;
    let owner = asset.name.split_once('/').and_then(|(id, _)| state.content.find(id));
    decode_with_others(&asset, owner.into_iter().flat_map(|package| package.assets.values()));
    if let Err(cause) = asset.probe() {
        state.quotas.note_refused(&asset);
        return Err(format!("{}: {cause}", asset.name).into());
    }
    state.quotas.charge_asset(&asset, name)?;
    // What a library finds in its callers depends on who they are.
    if name.contains(':') || asset.name.split_once('/').is_some_and(|(owner, _)| owner == caller) {
        state.known_assets.add(name, caller, kind, asset.clone());
    }
    Ok(asset)
}

macro_rules! asset {
    ($name:ident, $kind:ident) => {
        pub struct $name(pub Arc<Asset>);
        from_lua!($name, "string", |value, state| find(value, state, AssetKind::$kind).map(Self));
    };
}

asset!(ImageFile, Image);
asset!(ModelFile, Model);
asset!(SoundFile, Sound);
asset!(FontFile, Font);
asset!(ShaderFile, Shader);

impl ImageFile {
    #[inline]
    pub fn size(&self) -> glam::Vec2 {
        self.0.probe().as_ref().map_or(glam::Vec2::ZERO, |size| glam::UVec2::from_array(*size).as_vec2())
    }
}

impl From<ImageFile> for Option<Arc<Asset>> {
    fn from(image: ImageFile) -> Self {
        Some(image.0)
    }
}
