//! An image as the GPU holds it.

use crate::asset::{Asset, Sampler, Wrap};
use crate::view::Sprite;
use std::sync::Arc;

#[derive(Clone)]
pub struct Image {
    pub asset: Arc<Asset>,
    pub sampler: Sampler,
    pub alpha: Alpha,
}

/// What becomes of the file's alpha.
#[derive(Clone, Copy)]
pub enum Alpha {
    Kept,
    Ignored,
    /// A texel with less is clear, and any other is opaque.
    Cutoff(u8),
}

impl Alpha {
    pub fn apply(self, alpha: u8) -> u8 {
        match self {
            Self::Kept => alpha,
            Self::Cutoff(least) if alpha < least => 0,
            Self::Cutoff(_) | Self::Ignored => u8::MAX,
        }
    }
}

#[inline]
fn sprite_sampler(sprite: &Sprite) -> Sampler {
    Sampler::new(if sprite.repeats { Wrap::Repeat } else { Wrap::Clamp }, !sprite.pixelated)
}

impl Image {
    pub fn of_sprite(sprite: &Sprite) -> Self {
        Self { asset: sprite.image.clone(), sampler: sprite_sampler(sprite), alpha: Alpha::Kept }
    }

    pub fn key(&self) -> u64 {
        let alpha = match self.alpha {
            Alpha::Kept => 0,
            Alpha::Ignored => 1,
            Alpha::Cutoff(least) => 1 + u64::from(least),
        };
        self.asset.hash ^ u64::from(self.sampler.bits()) ^ (alpha << 8)
    }

    /// The key of `of_sprite(sprite)`.
    #[inline]
    pub fn sprite_key(sprite: &Sprite) -> u64 {
        sprite.image.hash ^ u64::from(sprite_sampler(sprite).bits())
    }
}
