//! What miniquad does not tell or do. Each system has a `System` that makes up for it.

#[cfg_attr(target_os = "linux", path = "x11.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod native;

pub use native::System;
#[cfg(target_os = "linux")]
pub use native::{FIRST_CLASS, find_window};

use crate::input::{Key, KeyLabel};
use std::ops::RangeInclusive;

/// The rows of keys that layouts rearrange: the first one's scan code on a PC, their names, and their letters in the US
/// layout.
const ROWS: [(u8, &str, &str); 5] = [
    (2, "1 2 3 4 5 6 7 8 9 0 minus equal", "1234567890-="),
    (16, "q w e r t y u i o p left_bracket right_bracket", "qwertyuiop[]"),
    (30, "a s d f g h j k l semicolon apostrophe grave", "asdfghjkl;'`"),
    (43, "backslash", "\\"),
    (44, "z x c v b n m comma period slash", "zxcvbnm,./"),
];
const SCAN_CODES: RangeInclusive<u8> = 2..=53;

#[derive(Clone, Copy)]
struct Position {
    #[cfg_attr(target_os = "macos", allow(dead_code))]
    scan_code: u8,
    key: Key,
    us_letter: char,
}

fn position(scan_code: u8) -> Option<Position> {
    ROWS.iter().find_map(|(first, names, letters)| {
        let index = usize::from(scan_code.checked_sub(*first)?);
        let key = Key::named(names.split(' ').nth(index)?).ok()?;
        Some(Position { scan_code, key, us_letter: letters.chars().nth(index)? })
    })
}

/// Of the keys on which a layout has something else than the US one. `letter_at` is also told whether Shift is held.
fn labels(letter_at: impl Fn(Position, bool) -> Option<char>) -> Vec<KeyLabel> {
    let label = |position: Position| {
        let Position { key, us_letter, .. } = position;
        let plain = letter_at(position, false).filter(|letter| !letter.is_control())?;
        // A French keyboard has its digits with Shift, but people still call those keys by them.
        let is_same_digit = us_letter.is_ascii_digit() && letter_at(position, true) == Some(us_letter);
        (plain != us_letter && !is_same_digit).then_some(KeyLabel { key, letter: plain })
    };
    SCAN_CODES.filter_map(position).filter_map(label).collect()
}
