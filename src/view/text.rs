//! Text layout. Scripts measure with it and the renderer draws with it, so the two agree with no window.

use super::{Align, Text};
use crate::asset::decode_font;
use ab_glyph::{Font, FontVec, GlyphId};
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::sync::LazyLock;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// In ems.
const LINE_HEIGHT: f32 = 1.25;
const SPACES_PER_TAB: f32 = 4.0;
/// In ems. It lets a text fit its own measured width, whatever the rounding.
const WRAP_SLACK: f32 = 1e-3;

pub static BUILT_IN_FILE: &[u8] = include_bytes!("font.ttf");
static BUILT_IN: LazyLock<FontVec> = LazyLock::new(|| decode_font(BUILT_IN_FILE).expect("the built-in font is whole"));

/// A font, with the hash by which caches know it.
#[derive(Clone, Copy)]
pub struct Face<'a> {
    pub font: &'a FontVec,
    pub hash: u64,
}

impl Face<'_> {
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

/// All that a text's size depends on. Floats are kept as their bits.
#[derive(PartialEq, Eq, Hash)]
struct SizeKey {
    text_and_font_hash: u64,
    size: u32,
    wrap: u32,
}

/// The width of the widest line and the height of all lines. An empty text has one line.
pub fn measure(text: &Text) -> Vec2 {
    const MAX_CACHED: usize = 1_000;
    // A user interface measures the same labels in every tick.
    thread_local!(static SIZES: RefCell<FxHashMap<SizeKey, Vec2>> = RefCell::default());
    let font_hash = text.font.as_ref().map_or(0, |font| font.hash);
    let key = SizeKey {
        text_and_font_hash: xxh3_64_with_seed(text.text.as_bytes(), font_hash),
        size: text.size.to_bits(),
        wrap: text.wrap.map_or(0, f32::to_bits),
    };
    SIZES.with_borrow_mut(|sizes| {
        if sizes.len() == MAX_CACHED {
            sizes.clear();
        }
        *sizes.entry(key).or_insert_with(|| walk_lines(text, None::<fn(Glyph)>))
    })
}

/// Calls `visit` for each glyph that is not white space.
pub fn for_each_glyph<'a>(text: &'a Text, visit: impl FnMut(Glyph<'a>)) {
    walk_lines(text, Some(visit));
}

/// Returns the text's size. With no `visit`, it only breaks the lines.
fn walk_lines<'a>(text: &'a Text, mut visit: Option<impl FnMut(Glyph<'a>)>) -> Vec2 {
    let built_in = Face { font: &BUILT_IN, hash: 0 };
    let own = text.font.as_ref().and_then(|asset| Some(Face { font: asset.font()?, hash: asset.hash }));
    let start = Pen { primary: own.unwrap_or(built_in), fallback: built_in, x: 0.0, previous: None };
    let limit = text.wrap.map_or(f32::INFINITY, |wrap| wrap / text.size + WRAP_SLACK);
    let font = start.primary.font;
    let baseline =
        (LINE_HEIGHT + (font.ascent_unscaled() + font.descent_unscaled()) * start.primary.ems_per_unit()) / 2.0;

    let mut size = Vec2::ZERO;
    for mut rest in text.text.split('\n') {
        loop {
            let line = first_line(rest, start, limit);
            let left = match text.align {
                Align::Left => 0.0,
                Align::Center => -line.width / 2.0,
                Align::Right => -line.width,
            };
            if let Some(visit) = &mut visit {
                let mut pen = start;
                for character in line.text.chars() {
                    let Some(glyph) = pen.advance(character) else { continue };
                    if !character.is_whitespace() {
                        let offset = Vec2::new(left + glyph.x, size.y + baseline) * text.size;
                        visit(Glyph { face: glyph.face, id: glyph.id, offset });
                    }
                }
            }
            size.x = size.x.max(line.width);
            size.y += LINE_HEIGHT;
            rest = rest[line.text.len()..].trim_start_matches(is_space);
            if rest.is_empty() {
                break;
            }
        }
    }
    size * text.size
}

/// Moves along a line, in ems.
#[derive(Clone, Copy)]
struct Pen<'a> {
    primary: Face<'a>,
    fallback: Face<'a>,
    x: f32,
    /// For kerning.
    previous: Option<GlyphOnLine<'a>>,
}

#[derive(Clone, Copy)]
struct GlyphOnLine<'a> {
    face: Face<'a>,
    id: GlyphId,
    /// From the start of the line, in ems.
    x: f32,
}

impl<'a> Pen<'a> {
    /// Steps past a character, and returns its glyph. A control character has none.
    fn advance(&mut self, character: char) -> Option<GlyphOnLine<'a>> {
        let (character, repeats) = if character == '\t' { (' ', SPACES_PER_TAB) } else { (character, 1.0) };
        if character.is_control() {
            return None;
        }
        let (face, id) = match self.primary.font.glyph_id(character) {
            GlyphId(0) => (self.fallback, self.fallback.font.glyph_id(character)),
            id => (self.primary, id),
        };
        if let Some(previous) = self.previous
            && previous.face.hash == face.hash
        {
            self.x += face.font.kern_unscaled(previous.id, id) * face.ems_per_unit();
        }
        let glyph = GlyphOnLine { face, id, x: self.x };
        self.x += face.font.h_advance_unscaled(id) * face.ems_per_unit() * repeats;
        self.previous = Some(glyph);
        Some(glyph)
    }
}

#[derive(Clone, Copy)]
struct Line<'a> {
    text: &'a str,
    width: f32,
}

fn is_space(character: char) -> bool {
    character == ' ' || character == '\t'
}

/// Takes as many words as fit in `limit`. If the first word does not fit, it is broken after at least one character.
fn first_line<'a>(paragraph: &'a str, mut pen: Pen, limit: f32) -> Line<'a> {
    let mut whole_words = None;
    let mut after_space = true;
    for (at, character) in paragraph.char_indices() {
        let so_far = Line { text: &paragraph[..at], width: pen.x };
        pen.advance(character);
        if is_space(character) && !after_space {
            whole_words = Some(so_far);
        }
        after_space = is_space(character);
        if pen.x > limit && at > 0 {
            return whole_words.unwrap_or(so_far);
        }
    }
    Line { text: paragraph, width: pen.x }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::asset::Asset;
    use crate::color::Color;
    use std::sync::Arc;

    fn text(text: &str, wrap: Option<f32>) -> Text {
        Text {
            text: text.into(),
            position: Vec2::ZERO,
            size: 20.0,
            color: Color::WHITE,
            align: Align::Left,
            font: None,
            wrap,
        }
    }

    fn width(words: &str) -> f32 {
        measure(&text(words, None)).x
    }

    #[test]
    fn a_line_is_a_quarter_higher_than_the_em() {
        assert_eq!(measure(&text("", None)), Vec2::new(0.0, 25.0));
        assert_eq!(measure(&text("one\r\n\nthree", None)), Vec2::new(width("three"), 75.0));
    }

    #[test]
    fn digits_are_equally_wide_and_letters_are_kerned() {
        assert_eq!(width("1111"), width("7480"));
        assert!(width("AV") < width("A") + width("V") - 1.0);
    }

    #[test]
    fn lines_break_between_words_and_inside_a_word_that_is_too_long() {
        let two_words = width("wide words");
        assert_eq!(measure(&text("wide words   wrap", Some(two_words))), Vec2::new(two_words, 50.0));
        assert_eq!(measure(&text("00000", Some(width("00")))), Vec2::new(width("00"), 75.0));
        assert_eq!(measure(&text("000", Some(0.0))).y, 75.0);
    }

    #[test]
    fn each_line_is_aligned_by_itself() {
        let mut lefts = Vec::new();
        for_each_glyph(&Text { align: Align::Right, ..text("0\n00", None) }, |glyph| lefts.push(glyph.offset.x));
        assert_eq!(lefts, [-width("0"), -width("00"), -width("0")]);
    }

    #[test]
    fn an_unusable_font_gives_way_to_the_built_in_one() {
        let font = Some(Arc::new(Asset::new("a/b.ttf".into(), Arc::from(*b"not a font"))));
        assert_eq!(measure(&Text { font, ..text("Привет", None) }).x, width("Привет"));
    }
}
