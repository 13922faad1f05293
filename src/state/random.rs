//! Seeded random streams, by name.

use rand::rngs::Xoshiro256PlusPlus as Generator;
use rand::{Rng, SeedableRng};
use std::collections::BTreeMap;
use std::hash::Hasher;
use xxhash_rust::xxh3::xxh3_64_with_seed;

const MAX_STREAMS: usize = 10_000;

#[derive(Clone)]
pub struct RandomStreams {
    seed: u64,
    streams: BTreeMap<String, Generator>,
    /// What file-level code draws from. It starts afresh at each statement, so a reload draws the same again.
    loading: Option<Generator>,
    /// File-level code has chosen a seed, and means its later statements to follow it.
    is_pinned: bool,
    /// In a reload, such a choice must not disturb the streams of play.
    pub reloading: bool,
    /// Of all the numbers drawn, to tell in which tick two runs part.
    pub checksum: u32,
}

impl RandomStreams {
    pub fn new(seed: u64) -> Self {
        Self { seed, streams: BTreeMap::new(), loading: None, is_pinned: false, reloading: false, checksum: 0 }
    }

    fn stream(&mut self, name: &str) -> Result<&mut Generator, String> {
        if !self.streams.contains_key(name) {
            if self.streams.len() == MAX_STREAMS || name.len() > 300 {
                return Err(format!("past the limit of {MAX_STREAMS} random streams, with names of up to 200 bytes"));
            }
            self.streams.insert(name.into(), Generator::seed_from_u64(xxh3_64_with_seed(name.as_bytes(), self.seed)));
        }
        Ok(self.streams.get_mut(name).expect("it was just made"))
    }

    /// From 0 up to 1.
    pub fn fraction(&mut self, stream: &str) -> Result<f64, String> {
        let bits = match (&mut self.loading, self.streams.get_mut(stream)) {
            (Some(generator), _) | (None, Some(generator)) => generator.next_u64(),
            (None, None) => self.stream(stream)?.next_u64(),
        };
        self.checksum = self.checksum.wrapping_add(bits as u32);
        Ok((bits >> 11) as f64 / (1u64 << 53) as f64)
    }

    pub fn reseed(&mut self, stream: &str, seed: u64) -> Result<(), String> {
        let mut generator = Generator::seed_from_u64(seed);
        if let Some(loading) = &mut self.loading {
            *loading = generator.clone();
            self.is_pinned = true;
            generator = Generator::seed_from_u64(!seed);
        }
        if self.loading.is_none() || !self.reloading {
            *self.stream(stream)? = generator;
        }
        Ok(())
    }

    pub fn start_stream(&mut self, file: Option<&str>, statement: u64) {
        if let Some(file) = file
            && !self.is_pinned
        {
            self.loading = Some(Generator::seed_from_u64(xxh3_64_with_seed(file.as_bytes(), self.seed) ^ statement));
        }
    }

    pub fn end_load(&mut self) {
        self.loading = None;
        self.is_pinned = false;
    }

    pub fn digest(&self, hasher: &mut impl Hasher) {
        hasher.write_u64(self.seed);
        for stream in self.streams.values() {
            hasher.write_u64(stream.clone().next_u64());
        }
    }
}
