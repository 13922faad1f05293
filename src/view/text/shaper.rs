//! Shapes text and breaks its lines. The only user of cosmic-text.

use crate::asset::Asset;
use cosmic_text::{Align, Attrs, AttrsList, Ellipsize, Family, FontSystem, Hinting, LayoutGlyph, LayoutLine};
use cosmic_text::{ShapeBuffer, ShapeLine, Shaping, Wrap, fontdb};
use glam::Vec2;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

const TAB: &str = "    ";
const LINE_ENDS: [char; 3] = ['\n', '\u{2028}', '\u{2029}'];
/// In characters. Shaping a word with fallback fonts takes time by the square of its length.
const LONGEST_WORD: usize = 200;
/// It ends a word, and takes no room.
const ZERO_WIDTH_SPACE: char = '\u{200b}';
/// Of the first font. The others have no name, and so are tried in their order.
const FAMILY: &str = "first";

/// A text in ems.
pub struct Layout {
    pub fonts: Rc<[Arc<Asset>]>,
    pub lines: Vec<Line>,
    pub glyphs: Vec<PlacedGlyph>,
}

pub struct Line {
    pub width: f32,
    pub glyphs: Range<usize>,
}

pub struct PlacedGlyph {
    /// An index into `Layout::fonts`.
    pub font: u16,
    pub id: u16,
    /// From the left end of its line's baseline, with y down.
    pub offset: Vec2,
}

/// For one list of fonts.
pub struct Shaper {
    fonts: Rc<[Arc<Asset>]>,
    /// Of each font.
    ids: Vec<fontdb::ID>,
    system: FontSystem,
    attributes: AttrsList,
    // Scratch space.
    paragraph: String,
    shaped: ShapeLine,
    buffer: ShapeBuffer,
    lines: Vec<LayoutLine>,
}

/// It describes every font alike, so that their order alone decides between them.
fn face_info(font: &Asset, family: &str) -> fontdb::FaceInfo {
    fontdb::FaceInfo {
        id: fontdb::ID::dummy(),
        source: fontdb::Source::Binary(Arc::new(font.bytes.clone())),
        index: 0,
        families: vec![(family.into(), fontdb::Language::English_UnitedStates)],
        post_script_name: String::new(),
        style: fontdb::Style::Normal,
        weight: fontdb::Weight::NORMAL,
        stretch: fontdb::Stretch::Normal,
        monospaced: false,
    }
}

impl Shaper {
    pub fn new(fonts: Rc<[Arc<Asset>]>) -> Self {
        let mut database = fontdb::Database::new();
        let mut ids = Vec::new();
        for font in fonts.iter() {
            let family = if ids.is_empty() { FAMILY } else { "" };
            ids.push(database.push_face_info(face_info(font, family)));
        }
        let mut system = FontSystem::new_with_locale_and_db("en".into(), database);
        let attributes = AttrsList::new(&Attrs::new().family(Family::Name(FAMILY)));
        let shaped = ShapeLine::new(&mut system, "", &attributes, Shaping::Advanced, 1);
        let buffer = ShapeBuffer::default();
        Self { fonts, ids, system, attributes, paragraph: String::new(), shaped, buffer, lines: Vec::new() }
    }

    /// `wrap` is in ems.
    pub fn lay_out(&mut self, text: &str, wrap: Option<f32>) -> Layout {
        let mut layout = Layout { fonts: self.fonts.clone(), lines: Vec::new(), glyphs: Vec::new() };
        for paragraph in text.split(LINE_ENDS) {
            self.break_into_lines(paragraph, wrap);
            let lines_before = layout.lines.len();
            for (index, line) in self.lines.iter().enumerate() {
                let shown = self.shown_bytes(line, index == 0, index + 1 == self.lines.len());
                if !shown.is_empty() {
                    self.add_line(&mut layout, line.glyphs.iter().filter(|glyph| shown.contains(&glyph.start)));
                }
            }
            if layout.lines.len() == lines_before {
                layout.lines.push(Line { width: 0.0, glyphs: 0..0 });
            }
        }
        layout
    }

    fn break_into_lines(&mut self, paragraph: &str, wrap: Option<f32>) {
        self.paragraph.clear();
        let mut word_length = 0;
        for character in paragraph.chars() {
            if character == '\t' {
                self.paragraph.push_str(TAB);
            } else if !character.is_control() {
                self.paragraph.push(character);
            }
            word_length += 1;
            if character == ' ' && word_length > 1 {
                word_length = 0;
            } else if word_length == LONGEST_WORD {
                self.paragraph.push(ZERO_WIDTH_SPACE);
                word_length = 0;
            }
        }
        self.shaped.build(&mut self.system, &self.paragraph, &self.attributes, Shaping::Advanced, 1);
        let breaks = if wrap.is_some() { Wrap::WordOrGlyph } else { Wrap::None };
        self.shaped.layout_to_buffer(
            &mut self.buffer,
            1.0,
            wrap,
            breaks,
            Ellipsize::None,
            Some(Align::Left),
            &mut self.lines,
            None,
            Hinting::Disabled,
        );
    }

    /// The part of the paragraph that a line shows. The spaces at which it was broken belong to no line.
    fn shown_bytes(&self, line: &LayoutLine, is_first: bool, is_last: bool) -> Range<usize> {
        let inked = || line.glyphs.iter().filter(|glyph| !self.is_blank(glyph));
        let start = if is_first { Some(0) } else { inked().map(|glyph| glyph.start).min() };
        let end = if is_last { Some(self.paragraph.len()) } else { inked().map(|glyph| glyph.end).max() };
        start.zip(end).map_or(0..0, |(start, end)| start..end)
    }

    fn is_blank(&self, glyph: &LayoutGlyph) -> bool {
        self.paragraph[glyph.start..glyph.end].chars().all(|one| one.is_whitespace() || one == ZERO_WIDTH_SPACE)
    }

    fn add_line<'a>(&self, layout: &mut Layout, glyphs: impl Iterator<Item = &'a LayoutGlyph> + Clone) {
        let left = glyphs.clone().map(|glyph| glyph.x).reduce(f32::min).unwrap_or_default();
        let width = glyphs.clone().map(|glyph| f64::from(glyph.w)).sum::<f64>() as f32;
        let first = layout.glyphs.len();
        for glyph in glyphs.filter(|glyph| !self.is_blank(glyph)) {
            layout.glyphs.push(PlacedGlyph {
                font: self.ids.iter().position(|id| *id == glyph.font_id).unwrap_or_default() as u16,
                id: glyph.glyph_id,
                offset: Vec2::new(glyph.x - left + glyph.x_offset, glyph.y - glyph.y_offset),
            });
        }
        layout.lines.push(Line { width, glyphs: first..layout.glyphs.len() });
    }
}
