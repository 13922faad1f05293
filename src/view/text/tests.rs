use super::*;
use crate::color::Color;
use crate::view::Align;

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

fn measure(text: &Text) -> Vec2 {
    super::measure(text, &[])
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
    for_each_glyph(&Text { align: Align::Right, ..text("0\n00", None) }, &[], |glyph| lefts.push(glyph.offset.x));
    assert_eq!(lefts, [-width("0"), -width("00"), -width("0")]);
}

#[test]
fn an_unusable_font_gives_way_to_the_built_in_one() {
    let font = Some(Arc::new(Asset::new("a/b.ttf".into(), Arc::from(*b"not a font"))));
    assert_eq!(measure(&Text { font, ..text("Привет", None) }).x, width("Привет"));
}
