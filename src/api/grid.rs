//! Grids, as scripts describe them for `world.find_path`.

use super::*;
use crate::world::Terrain;
use glam::{IVec2, Vec2};

/// A search cannot be interrupted, and one through this many takes a fraction of a second.
const MAX_CELLS: usize = 1 << 20;

pub struct Rows<'a>(pub Vec<&'a str>);

from_lua!(Rows<'a>, "string[]", |value, state| {
    let rows = Vec::<&str>::from_lua(value, state)?;
    if rows.iter().map(|row| row.len()).sum::<usize>() > MAX_CELLS {
        return Err(format!("past the limit of {MAX_CELLS} cells").into());
    }
    match rows.iter().position(|row| !row.is_ascii()) {
        Some(index) => Err(BadValue::from("expected only ASCII characters, one for each cell").in_item(index + 1)),
        None => Ok(Self(rows)),
    }
});

/// Scripts count from 1, and this from 0.
pub struct Cell(pub IVec2);

from_lua!(Cell, "Point", |value, state| {
    let point = Vec2::from_lua(value, state)?;
    if point != point.round() {
        return Err(expected("a column and a row, as whole numbers", value));
    }
    Ok(Self((point - 1.0).as_ivec2()))
});

from_lua!(Terrain, "table<string, number>", |value, state| {
    let mut terrain = Terrain::default();
    nested(value, state, 1)?.entries(|key, cost| {
        let Some(&[character @ 0..128]) = key.bytes() else {
            return Err(expected("one ASCII character as each key", key));
        };
        let Some(number) = cost.number().filter(|&number| number == 0.0 || (1.0..=1e6).contains(&number)) else {
            return Err(
                expected("0 for a wall, or a cost from 1 to 1000000", cost).in_field(char::from(character).to_string())
            );
        };
        terrain.set(character, number as f32);
        Ok(())
    })?;
    Ok(terrain)
});

options! {
    /// How `world.find_path` may move.
    struct PathOptions {
        /// Allows diagonal steps, which cost 1.414 times as much and never cut a wall's corner; false by default.
        diagonal: bool,
        /// What it costs to enter a cell with each character: 1 or more, or 0 for a wall. By default `#` is a wall, and
        /// every other character costs 1.
        costs: Terrain,
    }
}
