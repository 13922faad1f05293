//! Where a tick's time went, for the tools.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// By package, and under [`Profile::PHYSICS`] and [`Profile::COLLECTOR`].
    pub spent: BTreeMap<String, Duration>,
    running: Option<(String, Instant)>,
}

impl Profile {
    pub const PHYSICS: &str = "(physics)";
    pub const COLLECTOR: &str = "(collector)";

    pub fn switch(&mut self, to: Option<&str>) {
        let now = Instant::now();
        if let Some((name, since)) = std::mem::replace(&mut self.running, to.map(|name| (name.into(), now))) {
            *self.spent.entry(name).or_default() += now - since;
        }
    }
}
