//! One image of fixed size that holds the glyphs in use.

use crate::view::text::Glyph;
use ab_glyph::{Font, OutlinedGlyph, PxScaleFactor, point};
use glam::{UVec2, Vec2};
use rustc_hash::FxHashMap;
use std::ops::Range;

pub const SIDE: u32 = 2048;
/// Only a damaged font has a larger glyph.
const MAX_GLYPH_SIDE: f32 = 1024.0;
/// Coverage is blended as if it were linear, which thins light text on a dark ground. This evens that out.
const COVERAGE_GAMMA: f32 = 0.85;

/// Where a glyph's picture is. It includes an empty border, so that filtering picks up no neighbour.
#[derive(Clone, Copy)]
pub struct Slot {
    pub corner: Vec2,
    pub size: Vec2,
    /// From the glyph's origin to the picture's top left.
    pub offset: Vec2,
}

struct Shelf {
    rows: Range<u32>,
    filled: u32,
}

#[derive(Default)]
pub struct Atlas {
    /// By font, glyph, and the bits of the size and the shift. A glyph with nothing to draw has no slot.
    slots: FxHashMap<(u64, u16, u32, u32), Option<Slot>>,
    shelves: Vec<Shelf>,
    /// As many rows as the shelves take up.
    coverage: Vec<u8>,
    changed_rows: Option<Range<u32>>,
    /// A glyph has been left out for lack of room.
    pub overflowed: bool,
}

impl Atlas {
    /// The glyph at `size` pixels to the em, moved right by a fraction `shift` of a pixel.
    pub fn slot(&mut self, glyph: &Glyph, size: f32, shift: f32) -> Option<Slot> {
        let key = (glyph.face.hash, glyph.id.0, size.to_bits(), shift.to_bits());
        if let Some(&slot) = self.slots.get(&key) {
            return slot;
        }
        let slot = self.rasterise(glyph, size, shift);
        self.slots.insert(key, slot);
        slot
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// The first row that has changed since the last call, and the pixels from there to the last such row.
    pub fn take_changes(&mut self) -> Option<(u32, &[u8])> {
        let rows = self.changed_rows.take()?;
        Some((rows.start, &self.coverage[(rows.start * SIDE) as usize..(rows.end * SIDE) as usize]))
    }

    fn rasterise(&mut self, glyph: &Glyph, size: f32, shift: f32) -> Option<Slot> {
        let scale = size * glyph.face.ems_per_unit();
        let outlined = OutlinedGlyph::new(
            glyph.id.with_scale_and_position(size, point(shift, 0.0)),
            glyph.face.font.outline(glyph.id)?,
            PxScaleFactor { horizontal: scale, vertical: scale },
        );
        let bounds = outlined.px_bounds();
        let size = Vec2::new(bounds.width(), bounds.height()) + 2.0;
        if size.max_element() > MAX_GLYPH_SIDE {
            return None;
        }
        let corner = self.reserve(size.as_uvec2())?;
        outlined.draw(|x, y, coverage| {
            let at = (corner.y + 1 + y) * SIDE + corner.x + 1 + x;
            self.coverage[at as usize] = (coverage.powf(COVERAGE_GAMMA) * 255.0 + 0.5) as u8;
        });
        Some(Slot { corner: corner.as_vec2(), size, offset: Vec2::new(bounds.min.x, bounds.min.y) - 1.0 })
    }

    fn reserve(&mut self, size: UVec2) -> Option<UVec2> {
        let height = size.y.next_multiple_of((size.y.next_power_of_two() / 4).max(8));
        let fits = |shelf: &Shelf| shelf.rows.len() == height as usize && shelf.filled + size.x <= SIDE;
        if !self.shelves.iter().any(fits) {
            let top = self.shelves.last().map_or(0, |shelf| shelf.rows.end);
            if top + height > SIDE {
                self.overflowed = true;
                return None;
            }
            self.shelves.push(Shelf { rows: top..top + height, filled: 0 });
            self.coverage.resize(((top + height) * SIDE) as usize, 0);
        }
        let shelf = self.shelves.iter_mut().find(|shelf| fits(shelf))?;
        let changed = self.changed_rows.take().unwrap_or(shelf.rows.clone());
        self.changed_rows = Some(changed.start.min(shelf.rows.start)..changed.end.max(shelf.rows.end));
        shelf.filled += size.x;
        Some(UVec2::new(shelf.filled - size.x, shelf.rows.start))
    }
}
