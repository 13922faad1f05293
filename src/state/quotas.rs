//! What scripts have used of the limits that keep them from exhausting the machine.

use crate::asset::Asset;
use crate::view::{DrawCost, MAX_DRAW_COST};
use std::collections::{BTreeMap, BTreeSet};

/// In the arguments of one call.
const MAX_VALUES: usize = 1_000_000;
const MAX_PRINTED_BYTES: usize = 1 << 20;
const MAX_REQUESTS: usize = 10_000;
const MAX_COMMANDS: usize = 200_000;
const MAX_LEVEL_BYTES: usize = 16 << 20;
/// A small file can unpack to a large texture.
const MAX_DECODED_BYTES: u64 = 1 << 30;
/// Decoding is not the script's time, so it must not be able to have file after file decoded in vain.
const MAX_REFUSED_ASSETS: usize = 32;

#[derive(Clone, Default)]
struct InThisTick {
    printed_bytes: usize,
    requests: usize,
    requested_values: usize,
    commands: usize,
    letters_and_points: usize,
    drawn: DrawCost,
}

#[derive(Clone, Default)]
pub struct Quotas {
    /// What the running binding has read of its arguments.
    values: usize,
    in_this_tick: InThisTick,
    level_bytes: usize,
    /// The bytes that each asset in use takes in a renderer.
    decoded_bytes: BTreeMap<String, u64>,
    refused_assets: BTreeSet<String>,
}

impl Quotas {
    pub const MAX_LETTERS_AND_POINTS: usize = 500_000;

    #[inline]
    pub fn begin_call(&mut self) {
        self.values = 0;
    }

    /// A load and a console line count as ticks of their own.
    pub fn end_tick(&mut self) {
        self.in_this_tick = InThisTick::default();
    }

    #[inline]
    pub fn charge_values(&mut self, count: usize) -> Result<(), String> {
        self.values += count;
        if self.values > MAX_VALUES {
            return Err(format!("past the limit of {MAX_VALUES} values in one call"));
        }
        Ok(())
    }

    pub fn charge_print(&mut self, line: &str) -> Result<(), String> {
        if self.in_this_tick.printed_bytes + line.len() > MAX_PRINTED_BYTES {
            return Err("print: past the limit of 1 MB a tick".into());
        }
        self.in_this_tick.printed_bytes += line.len() + 1;
        Ok(())
    }

    /// A request holds what the running binding has read.
    pub fn charge_request(&mut self) -> Result<(), String> {
        let used = &mut self.in_this_tick;
        used.requests += 1;
        used.requested_values += self.values;
        if used.requests > MAX_REQUESTS || used.requested_values > MAX_VALUES * 4 {
            return Err(format!("past the limit of {MAX_REQUESTS} saves and requests a tick, or of their size"));
        }
        Ok(())
    }

    #[inline]
    pub fn charge_command(&mut self, letters_and_points: usize) -> Result<(), String> {
        let used = &mut self.in_this_tick;
        used.commands += 1;
        used.letters_and_points += letters_and_points;
        let most = Self::MAX_LETTERS_AND_POINTS;
        if used.commands > MAX_COMMANDS || used.letters_and_points > most {
            return Err(format!("past the limit of {MAX_COMMANDS} draw calls or {most} letters and points a tick"));
        }
        Ok(())
    }

    #[inline]
    pub fn charge_drawing(&mut self, cost: DrawCost) -> Result<(), String> {
        let drawn = &mut self.in_this_tick.drawn;
        drawn.vertices += cost.vertices;
        drawn.canvases += cost.canvases;
        if drawn.vertices > MAX_DRAW_COST.vertices {
            return Err(format!("past the limit of {} vertices drawn a tick", MAX_DRAW_COST.vertices));
        }
        if drawn.canvases > MAX_DRAW_COST.canvases {
            return Err(format!("past the limit of covering the canvas {} times a tick", MAX_DRAW_COST.canvases));
        }
        Ok(())
    }

    pub fn charge_level(&mut self, bytes: usize) -> Result<(), String> {
        // A file takes at least a block of the disk.
        self.level_bytes += bytes.max(16 << 10);
        if self.level_bytes > MAX_LEVEL_BYTES {
            return Err(format!("past the limit of {} MB of levels saved in one run", MAX_LEVEL_BYTES >> 20));
        }
        Ok(())
    }

    pub fn allow_decoding(&self, asset: &Asset) -> Result<(), String> {
        let is_new = || !self.decoded_bytes.contains_key(&asset.name) && !self.refused_assets.contains(&asset.name);
        if self.refused_assets.len() >= MAX_REFUSED_ASSETS && is_new() {
            return Err(format!("past the limit of {MAX_REFUSED_ASSETS} assets that could not be used"));
        }
        Ok(())
    }

    pub fn note_refused(&mut self, asset: &Asset) {
        self.refused_assets.insert(asset.name.clone());
    }

    /// Only an asset's first use counts. `name` is what the script called it.
    pub fn charge_asset(&mut self, asset: &Asset, name: &str) -> Result<(), String> {
        if self.decoded_bytes.contains_key(&asset.name) {
            return Ok(());
        }
        let bytes = u64::from(asset.words()) * 4;
        if self.decoded_bytes.values().sum::<u64>() + bytes > MAX_DECODED_BYTES {
            self.note_refused(asset);
            return Err(format!("{name:?} is past the limit of 1 GB of decoded images and models"));
        }
        self.decoded_bytes.insert(asset.name.clone(), bytes);
        Ok(())
    }
}
