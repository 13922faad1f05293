//! Text in other scripts, as a script measures it. `pictures.rs` has what it draws.

use crate::support::{Folder, Game, project};

const MEASURE: &str = "function size(text, wrap)
    local width, height = draw.measure(text, { size = 1000, wrap = wrap })
    return math.round(width) .. ' ' .. height / 1250
end";

fn with_font_in_a_mod() -> Folder {
    let folder = Folder::with_game(MEASURE);
    folder.write("m/mod.json", r#"{"id": "m", "version": "1.0.0", "fallback_fonts": ["assets/bars.ttf"]}"#);
    folder.write("m/assets/bars.ttf", std::fs::read(project("tests/pictures/text/assets/bars.ttf")).unwrap());
    folder
}

#[test]
fn a_mods_fallback_font_joins_letters_and_places_marks() {
    let mut game = Game::open(with_font_in_a_mod(), &["m"]);
    assert_eq!(game.eval("size('ب')"), "\"700 1\"");
    // The initial, medial and final forms are 450, 500 and 700 wide.
    assert_eq!(game.eval("size('ببب')"), "\"1650 1\"");
    assert_eq!(game.eval("size('بَبَب')"), "\"1650 1\"");
    assert_eq!(game.eval("size('e\\u{301}') == size('é')"), "true");
}

#[test]
fn chinese_breaks_between_characters_but_not_before_a_full_stop() {
    let mut game = Game::open(with_font_in_a_mod(), &["m"]);
    assert_eq!(game.eval("size('一二十日', 2000)"), "\"2000 2\"");
    assert_eq!(game.eval("size('一二。十', 2000)"), "\"2000 3\"");
}

#[test]
fn the_machines_fonts_are_never_used() {
    let mut game = Game::new(MEASURE);
    assert_eq!(game.eval("size('ד') == size('日') and size('ד') == size('\\u{10ffff}')"), "true");
}

#[test]
fn paragraphs_of_both_directions_and_odd_characters_have_a_size() {
    let mut game = Game::open(with_font_in_a_mod(), &["m"]);
    assert_eq!(game.eval("size('ד\\u{2029}一\\u{85}\\28\\0')"), "\"1000 2\"");
    assert_eq!(game.eval("size(string.rep('ד', 2000))"), "\"1100000 1\"");
}

#[test]
fn a_fallback_font_that_is_missing_or_damaged_is_named() {
    let folder = with_font_in_a_mod();
    folder.write("m/assets/bars.ttf", "no font");
    folder.moonrail("run g --mod ./m --ticks 1").fails(1, &["m/mod.json", "fallback_fonts", "not a TTF or OTF font"]);
    folder.replace("m/mod.json", "bars", "bras");
    folder.moonrail("run g --mod ./m --ticks 1").fails(1, &["m/mod.json", "fallback_fonts", "bras.ttf"]);
}

#[test]
fn check_names_a_font_that_is_cut_short() {
    let font = std::fs::read(project("src/view/font.ttf")).unwrap();
    let folder = Folder::with_game("");
    folder.write("g/assets/half.ttf", &font[..font.len() * 9 / 10]);
    folder.moonrail("check g").fails(1, &["half.ttf", "cut short"]);
}
