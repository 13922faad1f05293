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
        let budget = match self {
            Self::Low => 960.0 * 540.0,
            Self::Medium => 1920.0 * 1080.0,
            Self::High => area,
        };
        // Stretching the picture costs about as much as it saves, until the window is well over the budget.
        let slack = if self == Self::Low { 2.0 } else { 1.5 };
        let scale = if area > budget * slack { (budget / area).sqrt() } else { 1.0 };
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
/// Frame times are judged in periods of at least this length, and at least this many frames.
const PERIOD_SECONDS: f32 = 1.0;
const PERIOD_FRAMES: usize = 5;
/// A lower quality is kept if frames take no more than this share of the time that they took.
const WORTHWHILE: f32 = 0.9;

/// Starts from what suits the device, and steps down while frames are slow and stepping down helps.
pub struct AutoQuality {
    quality: Quality,
    /// Of the current period, in seconds.
    frame_times: Vec<f32>,
    /// The last step down, until a period has shown whether it helped.
    trial: Option<Trial>,
    /// In a row.
    slow_periods: u32,
    /// To step down. It grows with each step that did not help.
    slow_periods_needed: u32,
}

struct Trial {
    quality_before: Quality,
    frame_time_before: f32,
}

impl AutoQuality {
    pub fn new(is_software: bool) -> Self {
        let quality = if is_software { Quality::Medium } else { Quality::High };
        Self { quality, frame_times: Vec::new(), trial: None, slow_periods: 0, slow_periods_needed: 2 }
    }

    pub fn quality(&self) -> Quality {
        self.quality
    }

    /// Takes the time from one frame to the next.
    pub fn observe(&mut self, seconds: f32) {
        self.frame_times.push(seconds);
        if self.frame_times.len() < PERIOD_FRAMES || self.frame_times.iter().sum::<f32>() < PERIOD_SECONDS {
            return;
        }
        // The median ignores the pause of a load or a reload.
        self.frame_times.sort_by(f32::total_cmp);
        let median = self.frame_times[self.frame_times.len() / 2];
        self.frame_times.clear();
        self.slow_periods = if median > SLOW_FRAME { self.slow_periods + 1 } else { 0 };
        if let Some(trial) = self.trial.take()
            && median > trial.frame_time_before * WORTHWHILE
        {
            // Something else is slow, such as a script or the screen.
            self.quality = trial.quality_before;
            self.slow_periods = 0;
            self.slow_periods_needed = self.slow_periods_needed.saturating_mul(4);
        } else if self.slow_periods >= self.slow_periods_needed && self.quality > Quality::Low {
            self.trial = Some(Trial { quality_before: self.quality, frame_time_before: median });
            self.quality = self.quality.lower();
            self.slow_periods = 0;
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
