//! Assets that scripts name.

use super::{BadValue, FromLua, Types, from_lua};
use crate::asset::{Asset, AssetKind};
use crate::script::vm::Value;
use crate::state::State;
use std::sync::Arc;

/// A path in the calling package, or `other:path` for one in another. A library finds its caller's assets too.
fn find(value: Value, state: &mut State, kind: AssetKind) -> Result<Arc<Asset>, BadValue> {
    let name = <&str>::from_lua(value, state)?;
    let asset = match name.split_once(':') {
        Some((package, path)) => state.content.package(package)?.asset(path)?,
        None => {
            let packages = || value.lua.callers().chain([&*state.setup.game]).flat_map(|id| state.content.find(id));
            match packages().find_map(|package| package.find_asset(name)) {
                Some(asset) => asset,
                None => {
                    let with_link = packages().find(|package| package.link_fault(name).is_some());
                    with_link.or(packages().next()).ok_or("no package is loaded")?.asset(name)?
                }
            }
        }
    };
    if AssetKind::of(&asset.name) != Some(kind) {
        return Err(format!("{name:?} is the wrong kind of file (expected {})", kind.extensions().join(", ")).into());
    }
    let asset = asset.clone();
    asset.probe().as_ref().map_err(|cause| format!("{}: {cause}", asset.name))?;
    state.quotas.charge_asset(&asset, name)?;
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

impl ImageFile {
    pub fn size(&self) -> glam::Vec2 {
        glam::UVec2::from_array(self.0.probe().clone().unwrap_or_default()).as_vec2()
    }
}
