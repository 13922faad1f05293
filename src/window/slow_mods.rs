//! Tells the player of a mod that is within its limits, but keeps the game under its frame rate.

use crate::state::ScriptTimes;
use crate::time::{DT, TICKS_PER_SECOND};
use std::collections::BTreeSet;

/// In seconds. A mod must be slow in two such periods in a row, so that one long tick names nobody.
const PERIOD: f32 = 1.0;
/// Frames a second.
const GOOD_RATE: f32 = 0.9 * TICKS_PER_SECOND as f32;
/// In seconds a tick. A mod that takes less is not the main cause.
const SLOW: f32 = DT / 2.0;

/// For one run.
#[derive(Default)]
pub struct SlowMods {
    /// As they were when the period began.
    before: ScriptTimes,
    seconds: f32,
    frames: u32,
    slow_in_last_period: BTreeSet<String>,
    named: BTreeSet<String>,
}

impl SlowMods {
    /// Call in each frame. Returns a warning for each mod that has turned out to be slow, once.
    pub fn observe(&mut self, seconds: f32, times: &ScriptTimes, is_mod: impl Fn(&str) -> bool) -> Vec<String> {
        self.seconds += seconds;
        self.frames += 1;
        let mut warnings = Vec::new();
        if self.seconds < PERIOD {
            return warnings;
        }
        let ticks = times.ticks.saturating_sub(self.before.ticks);
        let is_lagging = ticks > 0 && self.frames as f32 / self.seconds < GOOD_RATE;
        let mut slow = BTreeSet::new();
        for (id, total) in times.by_package.iter().filter(|(id, _)| is_lagging && is_mod(id)) {
            let spent = total.saturating_sub(self.before.by_package.get(id).copied().unwrap_or_default());
            let each_tick = spent.as_secs_f32() / ticks as f32;
            if each_tick <= SLOW {
                continue;
            }
            slow.insert(id.clone());
            if self.slow_in_last_period.contains(id) && self.named.insert(id.clone()) {
                let milliseconds = each_tick * 1e3;
                warnings.push(format!(
                    "the mod {id:?} is slowing the game: it takes {milliseconds:.0} ms a tick, and a frame has {:.0} ms",
                    DT * 1e3
                ));
            }
        }
        self.before = times.clone();
        self.seconds = 0.0;
        self.frames = 0;
        self.slow_in_last_period = slow;
        warnings
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    /// One tick in each frame, with the milliseconds that the mod takes in it.
    fn warnings(frame_seconds: f32, milliseconds: impl Fn(u64) -> u64) -> Vec<String> {
        let mut watch = SlowMods::default();
        let mut times = ScriptTimes::default();
        let mut all = Vec::new();
        for tick in 0..600 {
            let spent = [("m", milliseconds(tick)), ("light", 1), ("game", 12)];
            times.add_tick(spent.into_iter().map(|(id, time)| (id.into(), Duration::from_millis(time))));
            all.extend(watch.observe(frame_seconds, &times, |id| id != "game"));
        }
        all
    }

    #[test]
    fn only_a_mod_that_keeps_frames_late_is_named_and_only_once() {
        let named = "the mod \"m\" is slowing the game: it takes 30 ms a tick, and a frame has 17 ms";
        assert_eq!(warnings(0.05, |_| 30), [named]);
        assert_eq!(warnings(DT, |_| 10), [""; 0]);
        assert_eq!(warnings(0.05, |tick| if tick == 70 { 900 } else { 0 }), [""; 0]);
    }
}
