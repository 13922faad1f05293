//! Decoding assets on other threads: so that all cores work at it, and so that it is not the script's time.

use super::{Asset, AssetKind};
use image::ImageReader;
use std::io::Cursor;
use std::sync::Arc;
use std::sync::atomic::Ordering;

/// In pixels. A larger image takes too much memory to be decoded on every core for a guess.
const LARGEST_GUESS: u64 = 4096 * 4096;

fn is_worth_a_guess(asset: &Asset) -> bool {
    if AssetKind::of(&asset.name) != Some(AssetKind::Image) {
        return true;
    }
    let reader = ImageReader::new(Cursor::new(&asset.bytes)).with_guessed_format();
    let size = reader.ok().and_then(|reader| reader.into_dimensions().ok());
    size.is_some_and(|(width, height)| u64::from(width) * u64::from(height) <= LARGEST_GUESS)
}

/// Waits until `wanted` has been probed. A script that names one image or model is likely to name the others of its
/// package too, so each call also sets idle cores to work on a few more of those.
pub fn decode_with_others<'a>(wanted: &Asset, package: impl Iterator<Item = &'a Arc<Asset>>) {
    if wanted.probe.get().is_some() {
        return;
    }
    wanted.is_queued.store(true, Ordering::Relaxed);
    let kind = AssetKind::of(&wanted.name);
    if matches!(kind, Some(AssetKind::Image | AssetKind::Model)) {
        let others =
            package.filter(|other| !other.is_queued.load(Ordering::Relaxed) && AssetKind::of(&other.name) == kind);
        for other in others.take(rayon::current_num_threads()) {
            other.is_queued.store(true, Ordering::Relaxed);
            // A run that ends leaves no work behind.
            let other = Arc::downgrade(other);
            rayon::spawn(move || {
                if let Some(other) = other.upgrade().filter(|other| is_worth_a_guess(other)) {
                    // A decoder that panics does so again for the script that asks, where that is a fault.
                    std::panic::catch_unwind(|| _ = other.decode()).ok();
                }
            });
        }
    }
    if wanted.decoded.get().is_none() {
        std::thread::scope(|scope| _ = scope.spawn(|| wanted.decode()));
    }
    wanted.probe();
}
