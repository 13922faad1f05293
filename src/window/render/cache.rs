//! A map that forgets what is no longer used.

use rustc_hash::FxHashMap;
use std::hash::Hash;

/// Every `SWEEP_INTERVAL` draws, it drops the entries that have not been used since the sweep before.
pub struct Cache<K, V, const SWEEP_INTERVAL: u32> {
    entries: FxHashMap<K, Entry<V>>,
    draws_since_sweep: u32,
}

struct Entry<V> {
    value: V,
    used: bool,
}

/// A sweep interval for meshes. They are cheap to upload again, and a script may make new ones all the time.
pub const SHORT_LIVED: u32 = 300;
/// A sweep interval for images and models, which would have to be decoded again.
pub const LONG_LIVED: u32 = 3600;

impl<K, V, const SWEEP_INTERVAL: u32> Default for Cache<K, V, SWEEP_INTERVAL> {
    fn default() -> Self {
        Self { entries: FxHashMap::default(), draws_since_sweep: 0 }
    }
}

impl<K: Hash + Eq, V, const SWEEP_INTERVAL: u32> Cache<K, V, SWEEP_INTERVAL> {
    pub fn get_or_insert_with(&mut self, key: K, make: impl FnOnce() -> V) -> &mut V {
        let entry = self.entries.entry(key).or_insert_with(|| Entry { value: make(), used: true });
        entry.used = true;
        &mut entry.value
    }

    pub fn get(&mut self, key: &K) -> Option<&mut V> {
        let entry = self.entries.get_mut(key)?;
        entry.used = true;
        Some(&mut entry.value)
    }

    pub fn insert(&mut self, key: K, value: V) {
        self.entries.insert(key, Entry { value, used: true });
    }

    pub fn contains(&self, key: &K) -> bool {
        self.entries.contains_key(key)
    }

    /// Counts a draw. If a sweep is due, `release` gets each value that is dropped.
    pub fn end_draw(&mut self, mut release: impl FnMut(&V)) {
        self.draws_since_sweep += 1;
        if self.draws_since_sweep < SWEEP_INTERVAL {
            return;
        }
        self.draws_since_sweep = 0;
        self.entries.retain(|_, entry| {
            if !entry.used {
                release(&entry.value);
                return false;
            }
            entry.used = false;
            true
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_goes_unused_is_released() {
        let mut cache = Cache::<_, _, 2>::default();
        let mut released = Vec::new();
        cache.get_or_insert_with("once", || 1);
        for _ in 0..10 {
            cache.get_or_insert_with("always", || 2);
            cache.end_draw(|&value| released.push(value));
        }
        assert_eq!(released, [1]);
    }
}
