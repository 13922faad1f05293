//! What the tools measure. It is no part of a run, so it lasts through a restore.

use glam::Vec3;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// What takes time in a tick.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spender {
    Package(String),
    Physics,
    Collector,
}

/// Where the time of some ticks went.
pub type Profile = BTreeMap<Spender, Duration>;

/// What is to be measured.
#[derive(Clone, Copy, Default)]
pub struct Instruments {
    pub times: bool,
    pub rays: bool,
}

/// What the watchdog's samples add up to. It is rough, but always on.
#[derive(Clone, Default)]
pub struct ScriptTimes {
    /// With those that were played again.
    pub ticks: u64,
    /// Processor time in those ticks.
    pub by_package: BTreeMap<String, Duration>,
}

impl ScriptTimes {
    pub fn add_tick(&mut self, times: impl Iterator<Item = (String, Duration)>) {
        self.ticks += 1;
        for (package, time) in times {
            *self.by_package.entry(package).or_default() += time;
        }
    }
}

#[derive(Clone, Default)]
pub struct Profiler {
    pub instruments: Instruments,
    pub script_times: ScriptTimes,
    profile: Profile,
    running: Option<(Spender, Instant)>,
    /// The two ends of each ray that the last tick cast.
    rays: Vec<[Vec3; 2]>,
}

impl Profiler {
    pub fn begin_tick(&mut self) {
        self.rays.clear();
    }

    /// The time from now on is that of `spender`.
    #[inline]
    pub fn start(&mut self, spender: impl FnOnce() -> Spender) {
        if self.instruments.times {
            self.stop();
            self.running = Some((spender(), Instant::now()));
        }
    }

    pub fn stop(&mut self) {
        if let Some((spender, since)) = self.running.take() {
            *self.profile.entry(spender).or_default() += since.elapsed();
        }
    }

    /// The times since the last call.
    pub fn take_profile(&mut self) -> Profile {
        std::mem::take(&mut self.profile)
    }

    pub fn note_ray(&mut self, ends: impl FnOnce() -> [Vec3; 2]) {
        if self.instruments.rays {
            self.rays.push(ends());
        }
    }

    pub fn rays(&self) -> &[[Vec3; 2]] {
        &self.rays
    }
}
