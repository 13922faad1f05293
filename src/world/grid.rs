//! The cheapest way across a grid.

use glam::IVec2;
use pathfinding::directed::astar::astar;

/// Costs are whole numbers, so that no rounding can choose between two ways.
const STRAIGHT: u64 = 1000;
const DIAGONAL: u64 = 1414;
const STEPS: [[i32; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// What it costs to enter a cell with each ASCII character, in hundredths. None for a wall.
pub struct Terrain([Option<u32>; 128]);

impl Terrain {
    const PLAIN: u32 = 100;

    /// `cost` is 1 or more, or 0 for a wall.
    pub fn set(&mut self, character: u8, cost: f32) {
        self.0[usize::from(character)] = (cost > 0.0).then(|| (cost * Self::PLAIN as f32).round() as u32);
    }
}

impl Default for Terrain {
    fn default() -> Self {
        let mut terrain = Self([Some(Self::PLAIN); 128]);
        terrain.set(b'#', 0.0);
        terrain
    }
}

/// Cells count from 0. Beyond the end of a row is wall.
pub struct Grid<'a> {
    /// In ASCII.
    pub rows: &'a [&'a str],
    pub terrain: Terrain,
    pub has_diagonals: bool,
}

impl Grid<'_> {
    fn cost(&self, cell: IVec2) -> Option<u64> {
        let row = self.rows.get(usize::try_from(cell.y).ok()?)?;
        let character = row.as_bytes().get(usize::try_from(cell.x).ok()?)?;
        self.terrain.0[usize::from(*character)].map(u64::from)
    }

    fn neighbours(&self, cell: IVec2) -> impl Iterator<Item = (IVec2, u64)> {
        let steps = if self.has_diagonals { &STEPS[..] } else { &STEPS[..4] };
        steps.iter().filter_map(move |&[x, y]| {
            let next = cell + IVec2::new(x, y);
            let cost = self.cost(next)?;
            if x == 0 || y == 0 {
                return Some((next, cost * STRAIGHT));
            }
            let cuts_no_corner = self.cost(cell.with_x(next.x)).is_some() && self.cost(cell.with_y(next.y)).is_some();
            cuts_no_corner.then_some((next, cost * DIAGONAL))
        })
    }

    fn least_cost(&self, from: IVec2, to: IVec2) -> u64 {
        let apart = (to - from).abs().as_u64vec2();
        let corner = if self.has_diagonals { DIAGONAL } else { 2 * STRAIGHT };
        let length = apart.min_element() * corner + (apart.max_element() - apart.min_element()) * STRAIGHT;
        length * u64::from(Terrain::PLAIN)
    }

    /// Every cell of the way, with both ends, and its cost in plain straight steps.
    pub fn find_path(&self, from: IVec2, to: IVec2) -> Option<(Vec<IVec2>, f64)> {
        self.cost(from)?;
        self.cost(to)?;
        let (cells, cost) =
            astar(&from, |&cell| self.neighbours(cell), |&cell| self.least_cost(cell, to), |&cell| cell == to)?;
        Some((cells, cost as f64 / (STRAIGHT * u64::from(Terrain::PLAIN)) as f64))
    }
}
