//! How much a world may cost to draw. The screen layer is always drawn in full.

use glam::{UVec2, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    /// In 3D, at most 960×540 pixels' worth, with no shadows. In 2D, meshes have hard edges.
    Low,
    /// At most 1920×1080 pixels' worth, with shadows.
    Medium,
    /// Every pixel, multisampled, with shadows.
    High,
}

impl Quality {
    pub(super) fn scene_pixels(self, window: Vec2) -> UVec2 {
        let area = window.element_product();
        let (budget, tolerated) = match self {
            // Stretching the picture costs about as much as it saves, until the window is well over the budget.
            Self::Low => (960.0 * 540.0, 2.0),
            Self::Medium => (1920.0 * 1080.0, 1.5),
            Self::High => (area, 1.0),
        };
        let scale = if area > budget * tolerated { (budget / area).sqrt() } else { 1.0 };
        (window * scale).round().as_uvec2().max(UVec2::ONE)
    }

    pub(super) fn samples(self) -> i32 {
        if self == Self::High { 4 } else { 0 }
    }

    pub(super) fn has_shadows(self) -> bool {
        self > Self::Low
    }

    pub(super) fn antialiases_meshes(self) -> bool {
        self > Self::Low
    }

    fn lower(self) -> Self {
        if self == Self::High { Self::Medium } else { Self::Low }
    }
}

/// In seconds.
const SLOW_FRAME: f32 = 1.0 / 57.0;
const SAMPLE_SECONDS: f32 = 1.0;
/// A lower quality is kept if frames take no more than this share of the time that they took.
const WORTHWHILE: f32 = 0.9;

/// Starts from what suits the device, and steps down while frames are slow and stepping down helps.
pub struct AutoQuality {
    quality: Quality,
    frames: Vec<f32>,
    /// The quality before the last step down and its frame time, until the step has been judged.
    before: Option<(Quality, f32)>,
    slow_samples: u32,
    /// Slow samples in a row that it takes to step down.
    slow_samples_needed: u32,
}

impl AutoQuality {
    pub fn new(is_software: bool) -> Self {
        let quality = if is_software { Quality::Medium } else { Quality::High };
        Self { quality, frames: Vec::new(), before: None, slow_samples: 0, slow_samples_needed: 2 }
    }

    pub fn quality(&self) -> Quality {
        self.quality
    }

    /// Takes the time from one frame to the next.
    pub fn observe(&mut self, seconds: f32) {
        self.frames.push(seconds);
        if self.frames.len() < 5 || self.frames.iter().sum::<f32>() < SAMPLE_SECONDS {
            return;
        }
        // The median ignores the pause of a load or a reload.
        self.frames.sort_by(f32::total_cmp);
        let median = self.frames[self.frames.len() / 2];
        self.frames.clear();
        self.slow_samples = if median > SLOW_FRAME { self.slow_samples + 1 } else { 0 };
        match self.before.take() {
            Some((quality, then)) if median > then * WORTHWHILE => {
                // Something else is slow, such as a script or the screen.
                (self.quality, self.slow_samples, self.slow_samples_needed) =
                    (quality, 0, self.slow_samples_needed.saturating_mul(4));
            }
            _ if self.slow_samples >= self.slow_samples_needed && self.quality > Quality::Low => {
                self.before = Some((self.quality, median));
                (self.quality, self.slow_samples) = (self.quality.lower(), 0);
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settles_on(is_software: bool, frame_time: impl Fn(Quality) -> f32) -> Quality {
        let mut auto = AutoQuality::new(is_software);
        for _ in 0..600 {
            auto.observe(frame_time(auto.quality()));
        }
        auto.quality()
    }

    #[test]
    fn quality_drops_only_as_far_as_it_helps() {
        assert_eq!(settles_on(false, |_| 0.016), Quality::High);
        assert_eq!(settles_on(true, |_| 0.016), Quality::Medium);
        assert_eq!(settles_on(false, |quality| [0.008, 0.016, 0.03][quality as usize]), Quality::Medium);
        assert_eq!(settles_on(false, |quality| [0.02, 0.04, 0.08][quality as usize]), Quality::Low);
        assert_eq!(settles_on(false, |_| 0.033), Quality::High);
    }
}
