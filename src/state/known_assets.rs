//! The assets that scripts have named since the last load, so that naming one again is quick.

use crate::asset::{Asset, AssetKind};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A script could spell one path in endless ways.
const MOST_NAMES: usize = 10_000;

#[derive(Clone)]
struct Known {
    package: Box<str>,
    kind: AssetKind,
    asset: Arc<Asset>,
}

#[derive(Clone, Default)]
pub struct KnownAssets(Arc<FxHashMap<Box<[u8]>, Vec<Known>>>);

impl KnownAssets {
    /// `package` is the one whose code names it.
    #[inline]
    pub fn get(&self, name: &[u8], package: &str, kind: AssetKind) -> Option<&Arc<Asset>> {
        let found = self.0.get(name)?.iter().find(|known| *known.package == *package && known.kind == kind)?;
        Some(&found.asset)
    }

    pub fn add(&mut self, name: &str, package: &str, kind: AssetKind, asset: Arc<Asset>) {
        if self.0.len() < MOST_NAMES {
            let known = Known { package: package.into(), kind, asset };
            Arc::make_mut(&mut self.0).entry(name.as_bytes().into()).or_default().push(known);
        }
    }
}
