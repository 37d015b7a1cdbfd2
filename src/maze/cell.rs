//! Positions and directions.

use crate::geometry::Point;

/// A position in a maze, from 0, with row 0 at the top. In JSON it is `[row, col]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[serde(from = "[u32; 2]", into = "[u32; 2]")]
pub struct Cell {
    /// Counted from the top.
    pub row: u32,
    /// Counted from the left.
    pub col: u32,
}

impl Cell {
    /// The cell at this row and column.
    pub const fn new(row: u32, col: u32) -> Self {
        Self { row, col }
    }

    /// Its middle, in cell units.
    pub(crate) const fn centre(self) -> Point {
        Point::new(self.col as f32 + 0.5, self.row as f32 + 0.5)
    }
}

impl From<[u32; 2]> for Cell {
    fn from([row, col]: [u32; 2]) -> Self {
        Self { row, col }
    }
}

impl From<Cell> for [u32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.row, cell.col]
    }
}

/// A side of a cell, or a move across it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Wall bit 1.
    Left,
    /// Wall bit 2.
    Up,
    /// Wall bit 4.
    Right,
    /// Wall bit 8.
    Down,
}

impl Side {
    /// The four sides, in the order of their bits.
    pub const ALL: [Side; 4] = [Side::Left, Side::Up, Side::Right, Side::Down];

    /// This side's bit in a wall code.
    pub const fn bit(self) -> u8 {
        1 << self as u8
    }

    pub(crate) const fn opposite(self) -> Side {
        Side::ALL[(self as usize + 2) % 4]
    }

    /// The next side clockwise.
    pub(crate) const fn next(self) -> Side {
        Side::ALL[(self as usize + 1) % 4]
    }

    /// The change in row and column of a move across this side.
    pub(crate) const fn offset(self) -> (i32, i32) {
        [(0, -1), (-1, 0), (0, 1), (1, 0)][self as usize]
    }

    /// The side as a message names it: "a wall on the top".
    pub(crate) const fn name(self) -> &'static str {
        ["left", "top", "right", "bottom"][self as usize]
    }
}
