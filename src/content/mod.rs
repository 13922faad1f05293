mod asset;
pub use asset::{Asset, AssetKind, Probe, decode_image};
