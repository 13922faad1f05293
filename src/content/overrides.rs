//! `overrides/PACKAGE/PATH`: assets that take the place of another package's.

use super::Package;
use crate::asset::{Asset, AssetKind};
use crate::fault::Fault;
use std::collections::BTreeMap;
use std::sync::Arc;

/// For each asset that is overridden, as `package/path`: the ids of those that do so, in load order. The last wins.
pub type Overrides = BTreeMap<String, Vec<String>>;

impl Package {
    /// Each with the asset that it replaces, as `package/path`.
    pub fn overrides(&self) -> impl Iterator<Item = (&str, &Arc<Asset>)> {
        self.assets.iter().filter_map(|(key, asset)| Some((key.strip_prefix("overrides/")?, asset)))
    }
}

/// Gives `packages` the assets that they override in each other. One for a package that is not among them is left out.
pub fn apply(packages: &mut [Arc<Package>]) -> Result<Overrides, Fault> {
    let mut overrides = Overrides::new();
    for place in 0..packages.len() {
        let package = packages[place].clone();
        for (target, asset) in package.overrides() {
            let fault =
                |cause: &str| Fault::new(package.display_path(&format!("overrides/{target}")), cause).of(package.id());
            let (id, path) = target.split_once('/').unwrap_or(("assets", target));
            let Some(owner) = packages.iter_mut().find(|owner| owner.id() == id) else {
                if id == "assets" {
                    return Err(fault("expected overrides/PACKAGE/assets/…"));
                }
                continue;
            };
            let name = owner.asset(path).map_err(|cause| fault(&cause))?.name.clone();
            if let Err(cause) = asset.probe() {
                return Err(fault(cause));
            }
            // It goes by the original's name, so that what shows the one follows a reload to the other.
            let stand_in = Arc::new(asset.standing_in_for(name));
            // A buffer has no form of its own to check.
            let needs_trial = AssetKind::of(path) == Some(AssetKind::Buffer) && !asset.is_recorded;
            let assets = &mut Arc::make_mut(owner).assets;
            for model in assets.values_mut() {
                if let Some(relinked) = model.relinked(&stand_in) {
                    // A recording keeps the probe of the original.
                    let was_whole = model.probe().is_ok();
                    if was_whole
                        && needs_trial
                        && let Err(cause) = relinked.model()
                    {
                        return Err(fault(&format!("it does not fit {}: {cause}", model.name)));
                    }
                    *model = relinked.probed_as(model).into();
                }
            }
            assets.insert(path.into(), stand_in);
            overrides.entry(target.into()).or_default().push(package.id().into());
        }
    }
    Ok(overrides)
}
