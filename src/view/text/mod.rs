//! Text layout. Scripts measure with it and the renderer draws with it, so the two agree with no window. It uses only
//! the fonts of packages and the built-in one, never the machine's.

mod shaper;
#[cfg(test)]
mod tests;

use super::{Align, Text};
use crate::asset::Asset;
use ab_glyph::{Font, FontVec, GlyphId};
use glam::Vec2;
use rustc_hash::FxHashMap;
use shaper::{Layout, Shaper};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// In ems.
const LINE_HEIGHT: f32 = 1.25;
/// In ems. It lets a text fit its own measured width, whatever the rounding.
const WRAP_SLACK: f32 = 1e-3;
const MAX_SHAPERS: usize = 32;
/// The weight at which the cached layouts grow old. It is about a glyph for each.
const CACHE_WEIGHT: usize = 600_000;
const WEIGHT_OF_A_LAYOUT: usize = 32;

pub static BUILT_IN_FILE: &[u8] = include_bytes!("../font.ttf");
static BUILT_IN: LazyLock<Arc<Asset>> = LazyLock::new(|| Asset::new("font.ttf".into(), BUILT_IN_FILE.into()).into());

/// A font, with the hash by which caches know it.
#[derive(Clone, Copy)]
pub struct Face<'a> {
    pub font: &'a FontVec,
    pub hash: u64,
}

impl<'a> Face<'a> {
    fn of(asset: &'a Asset) -> Self {
        Self { font: asset.font().expect("only whole fonts are used"), hash: asset.hash }
    }

    pub fn ems_per_unit(&self) -> f32 {
        self.font.units_per_em().map_or(0.0, f32::recip)
    }
}

#[derive(Clone, Copy)]
pub struct Glyph<'a> {
    pub face: Face<'a>,
    pub id: GlyphId,
    /// From the text's position to the glyph's origin on the baseline, with y down.
    pub offset: Vec2,
}

/// The width of the widest line and the height of all lines. An empty text has one line.
pub fn measure(text: &Text, fallback_fonts: &[Arc<Asset>]) -> Vec2 {
    let layout = layout(text, fallback_fonts);
    let width = layout.lines.iter().map(|line| line.width).fold(0.0, f32::max);
    Vec2::new(width, layout.lines.len() as f32 * LINE_HEIGHT) * text.size
}

/// Calls `visit` for each glyph that is not white space.
pub fn for_each_glyph(text: &Text, fallback_fonts: &[Arc<Asset>], mut visit: impl FnMut(Glyph)) {
    let layout = layout(text, fallback_fonts);
    let primary = Face::of(&layout.fonts[0]);
    let above_less_below = (primary.font.ascent_unscaled() + primary.font.descent_unscaled()) * primary.ems_per_unit();
    let mut baseline = (LINE_HEIGHT + above_less_below) / 2.0;
    for line in &layout.lines {
        let left = match text.align {
            Align::Left => 0.0,
            Align::Center => -line.width / 2.0,
            Align::Right => -line.width,
        };
        for glyph in &layout.glyphs[line.glyphs.clone()] {
            let face = Face::of(&layout.fonts[usize::from(glyph.font)]);
            let offset = (Vec2::new(left, baseline) + glyph.offset) * text.size;
            visit(Glyph { face, id: GlyphId(glyph.id), offset });
        }
        baseline += LINE_HEIGHT;
    }
}

/// All that a layout depends on.
#[derive(PartialEq, Eq, Hash)]
struct LayoutKey {
    text_and_fonts_hash: u64,
    /// The bits of its width in ems.
    wrap: Option<u32>,
}

/// Shaping is slow, and a game measures and draws the same texts in every tick.
#[derive(Default)]
struct Caches {
    /// By the hash of their fonts.
    shapers: FxHashMap<u64, Shaper>,
    layouts: FxHashMap<LayoutKey, Rc<Layout>>,
    weight: usize,
    /// Those that are not used again go when `layouts` next grows old.
    old_layouts: FxHashMap<LayoutKey, Rc<Layout>>,
}

fn layout(text: &Text, fallback_fonts: &[Arc<Asset>]) -> Rc<Layout> {
    thread_local!(static CACHES: RefCell<Caches> = RefCell::default());
    let own = text.font.iter().filter(|asset| asset.font().is_some());
    let fonts = own.chain([&*BUILT_IN]).chain(fallback_fonts);
    let fonts_hash = fonts.clone().fold(0, |hash, font| xxh3_64_with_seed(&font.hash.to_le_bytes(), hash));
    let wrap = text.wrap.map(|wrap| wrap / text.size + WRAP_SLACK);
    let key = LayoutKey {
        text_and_fonts_hash: xxh3_64_with_seed(text.text.as_bytes(), fonts_hash),
        wrap: wrap.map(f32::to_bits),
    };
    CACHES.with_borrow_mut(|caches| {
        if let Some(known) = caches.layouts.get(&key) {
            return known.clone();
        }
        let layout = caches.old_layouts.remove(&key).unwrap_or_else(|| {
            if caches.shapers.len() > MAX_SHAPERS {
                caches.shapers.clear();
            }
            let shaper = caches.shapers.entry(fonts_hash).or_insert_with(|| Shaper::new(fonts.cloned().collect()));
            shaper.lay_out(&text.text, wrap).into()
        });
        if caches.weight > CACHE_WEIGHT {
            caches.old_layouts = std::mem::take(&mut caches.layouts);
            caches.weight = 0;
        }
        caches.weight += WEIGHT_OF_A_LAYOUT + layout.glyphs.len() + layout.lines.len();
        caches.layouts.insert(key, layout.clone());
        layout
    })
}
