//! A map that forgets what is no longer used.

use rustc_hash::FxHashMap;
use std::hash::Hash;

/// An entry goes once it has been unused for between one and two times `SWEEP_INTERVAL` calls of `age`.
pub struct Cache<K, V, const SWEEP_INTERVAL: u32> {
    entries: FxHashMap<K, Entry<V>>,
    since_sweep: u32,
}

struct Entry<V> {
    value: V,
    used: bool,
}

/// In draws. Meshes are cheap to upload again, and a script may make new ones all the time.
pub const SHORT_LIVED: u32 = 300;
/// For what has to be decoded.
pub const LONG_LIVED: u32 = 3600;

impl<K, V, const SWEEP_INTERVAL: u32> Default for Cache<K, V, SWEEP_INTERVAL> {
    fn default() -> Self {
        Self { entries: FxHashMap::default(), since_sweep: 0 }
    }
}

impl<K: Hash + Eq, V, const SWEEP_INTERVAL: u32> Cache<K, V, SWEEP_INTERVAL> {
    pub fn get(&mut self, key: K, make: impl FnOnce() -> V) -> &V {
        let entry = self.entries.entry(key).or_insert_with(|| Entry { value: make(), used: true });
        entry.used = true;
        &entry.value
    }

    pub fn age(&mut self, mut release: impl FnMut(&V)) {
        self.since_sweep = (self.since_sweep + 1) % SWEEP_INTERVAL;
        if self.since_sweep == 0 {
            self.entries.retain(|_, entry| {
                if !entry.used {
                    release(&entry.value);
                }
                std::mem::take(&mut entry.used)
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_goes_unused_is_released() {
        let (mut cache, mut released) = (Cache::<_, _, 2>::default(), Vec::new());
        cache.get("once", || 1);
        for _ in 0..10 {
            cache.get("always", || 2);
            cache.age(|&value| released.push(value));
        }
        assert_eq!(released, [1]);
    }
}
