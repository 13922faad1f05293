//! The glyph atlas: one texture of fixed size, packed in shelves.

use crate::view::text::Glyph;
use ab_glyph::{Font, OutlinedGlyph, PxScaleFactor, point};
use glam::{UVec2, Vec2};
use rustc_hash::FxHashMap;
use std::ops::Range;

pub const ATLAS_SIZE: u32 = 2048;
/// Only a damaged font has a larger glyph.
const MAX_GLYPH_SIDE: f32 = 1024.0;
/// Coverage is blended as if it were linear, which thins light text on a dark ground. This evens that out.
const COVERAGE_GAMMA: f32 = 0.85;

/// Where a glyph's bitmap is in the atlas. It includes an empty border, so that filtering picks up no neighbour.
#[derive(Clone, Copy)]
pub struct Region {
    pub corner: Vec2,
    pub size: Vec2,
    /// From the glyph's origin to the bitmap's top left.
    pub offset: Vec2,
}

struct Shelf {
    rows: Range<u32>,
    /// The columns that are taken, from the left.
    filled: u32,
}

/// Floats are kept as their bits.
#[derive(PartialEq, Eq, Hash)]
struct GlyphKey {
    font_hash: u64,
    glyph: u16,
    size: u32,
    shift: u32,
}

/// Whole rows of the atlas that have to be uploaded.
pub struct ChangedRows<'a> {
    pub top: u32,
    pub coverage: &'a [u8],
}

#[derive(Default)]
pub struct Atlas {
    /// None for a glyph that has nothing to draw, or that did not fit.
    regions: FxHashMap<GlyphKey, Option<Region>>,
    shelves: Vec<Shelf>,
    /// One byte for each pixel, down to the last shelf.
    coverage: Vec<u8>,
    changed_rows: Option<Range<u32>>,
    /// A glyph has been left out for lack of room.
    pub overflowed: bool,
}

impl Atlas {
    /// The glyph at `size` pixels to the em, moved right by a fraction `shift` of a pixel.
    pub fn region(&mut self, glyph: &Glyph, size: f32, shift: f32) -> Option<Region> {
        let key =
            GlyphKey { font_hash: glyph.face.hash, glyph: glyph.id.0, size: size.to_bits(), shift: shift.to_bits() };
        if let Some(&region) = self.regions.get(&key) {
            return region;
        }
        let region = self.rasterise(glyph, size, shift);
        self.regions.insert(key, region);
        region
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// The rows that have changed since the last call.
    pub fn take_changes(&mut self) -> Option<ChangedRows<'_>> {
        let rows = self.changed_rows.take()?;
        let bytes = (rows.start * ATLAS_SIZE) as usize..(rows.end * ATLAS_SIZE) as usize;
        Some(ChangedRows { top: rows.start, coverage: &self.coverage[bytes] })
    }

    fn rasterise(&mut self, glyph: &Glyph, size: f32, shift: f32) -> Option<Region> {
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
            let at = (corner.y + 1 + y) * ATLAS_SIZE + corner.x + 1 + x;
            self.coverage[at as usize] = (coverage.powf(COVERAGE_GAMMA) * 255.0 + 0.5) as u8;
        });
        Some(Region { corner: corner.as_vec2(), size, offset: Vec2::new(bounds.min.x, bounds.min.y) - 1.0 })
    }

    fn reserve(&mut self, size: UVec2) -> Option<UVec2> {
        // Heights are rounded up, so that glyphs of about the same height share a shelf.
        let height = size.y.next_multiple_of((size.y.next_power_of_two() / 4).max(8));
        let fits = |shelf: &Shelf| shelf.rows.len() == height as usize && shelf.filled + size.x <= ATLAS_SIZE;
        if !self.shelves.iter().any(fits) {
            let top = self.shelves.last().map_or(0, |shelf| shelf.rows.end);
            if top + height > ATLAS_SIZE {
                self.overflowed = true;
                return None;
            }
            self.shelves.push(Shelf { rows: top..top + height, filled: 0 });
            self.coverage.resize(((top + height) * ATLAS_SIZE) as usize, 0);
        }
        let shelf = self.shelves.iter_mut().find(|shelf| fits(shelf))?;
        let changed = self.changed_rows.take().unwrap_or(shelf.rows.clone());
        self.changed_rows = Some(changed.start.min(shelf.rows.start)..changed.end.max(shelf.rows.end));
        let corner = UVec2::new(shelf.filled, shelf.rows.start);
        shelf.filled += size.x;
        Some(corner)
    }
}
