//! The model in the middle: a maze that knows no pixels.

mod cell;
mod clues;
mod edit;
mod ends;
mod generate;
mod openings;
#[cfg(test)]
mod tests;
mod tiles;

pub use cell::{Cell, Side};
pub use clues::Clues;
pub(crate) use edit::check_size;
pub use ends::Basis;
pub(crate) use ends::{Ends, is_near};
pub use generate::{Generator, generate};

use std::borrow::Cow;

use crate::Error;
use crate::geometry::Point;

/// The bits of a cell that hold its wall code.
pub(crate) const WALLS: u8 = 0b1111;
/// Marks a tile that cannot be entered, which is not the same as a cell that is walled in.
pub(crate) const SOLID: u8 = 0b1_0000;

/// How a maze is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// Walls stand between cells.
    Grid,
    /// Whole tiles are wall or road.
    Block,
    /// Round, hexagonal or curved, held as a grid of small tiles.
    Freeform,
}

/// A rectangle of cells, each with its walls and its cost to enter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    kind: Kind,
    rows: u32,
    cols: u32,
    cells: Vec<u8>,
    costs: Option<Vec<u8>>,
}

/// How a pickled reading keeps its maze. It checks nothing, so `Maze` itself has no such impls.
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(remote = "Maze")]
pub(crate) struct MazeFields {
    kind: Kind,
    rows: u32,
    cols: u32,
    cells: Vec<u8>,
    costs: Option<Vec<u8>>,
}

impl Maze {
    /// `cells` is row by row: a wall code, or `SOLID`. Both cells beside a wall must carry it.
    pub(crate) fn from_cells(kind: Kind, rows: u32, cols: u32, cells: Vec<u8>) -> Self {
        assert_eq!(cells.len(), rows as usize * cols as usize);
        Self { kind, rows, cols, cells, costs: None }
    }

    /// How the maze is built.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The number of rows.
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> u32 {
        self.cols
    }

    /// The sum of a cell's walls: left 1, up 2, right 4, down 8. Panics outside the maze.
    pub fn code(&self, cell: Cell) -> u8 {
        self.cells[self.index(cell)] & WALLS
    }

    /// Whether a wall stands on this side of the cell. Panics outside the maze.
    pub fn has_wall(&self, cell: Cell, side: Side) -> bool {
        self.code(cell) & side.bit() != 0
    }

    /// Whether the cell is a wall tile. Panics outside the maze.
    pub fn is_solid(&self, cell: Cell) -> bool {
        self.cells[self.index(cell)] & SOLID != 0
    }

    /// What it costs to enter the cell: 1, unless the maze says otherwise. Panics outside the maze.
    pub fn cost(&self, cell: Cell) -> u8 {
        let index = self.index(cell);
        self.costs.as_ref().map_or(1, |costs| costs[index])
    }

    /// Whether the cell lies inside the maze.
    pub fn contains(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// The array, row by row: a grid's wall codes, or else 0 for a road tile and 1 for a wall tile.
    pub fn array(&self) -> Cow<'_, [u8]> {
        match self.kind {
            Kind::Grid if self.cells.iter().all(|&cell| cell <= WALLS) => Cow::Borrowed(&self.cells),
            Kind::Grid => self.cells.iter().map(|&cell| cell & WALLS).collect(),
            _ => self.cells.iter().map(|&cell| cell / SOLID).collect(),
        }
    }

    /// Each cell's cost to enter, row by row, unless all are 1.
    pub fn costs(&self) -> Option<&[u8]> {
        self.costs.as_deref()
    }

    pub(crate) fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// Costs are row by row, and at least 1.
    pub(crate) fn with_costs(self, costs: Vec<u8>) -> Self {
        assert_eq!(costs.len(), self.cells.len());
        Self { costs: costs.iter().any(|&cost| cost != 1).then_some(costs), ..self }
    }

    /// Mazes of one shape can take each other's place.
    pub(crate) fn shape(&self) -> (Kind, u32, u32) {
        (self.kind, self.rows, self.cols)
    }

    pub(crate) fn index(&self, cell: Cell) -> usize {
        assert!(self.contains(cell), "{cell:?} lies outside the maze");
        cell.row as usize * self.cols as usize + cell.col as usize
    }

    pub(crate) fn cell_at(&self, index: usize) -> Cell {
        Cell::new((index / self.cols as usize) as u32, (index % self.cols as usize) as u32)
    }

    /// Every cell, in reading order.
    pub(crate) fn all_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
    }

    /// The cells whose middles lie within `reach` of a point in cell units, in reading order.
    pub(crate) fn cells_within(&self, point: Point, reach: f32) -> impl Iterator<Item = Cell> + use<> {
        let around = move |at: f32, count: u32| (at - reach) as u32..=((at + reach) as u32).min(count - 1);
        let cols = around(point.x, self.cols);
        let square = around(point.y, self.rows).flat_map(move |row| cols.clone().map(move |col| Cell::new(row, col)));
        square.filter(move |cell| cell.centre().distance(point) <= reach)
    }

    /// The cell on that side, wall or no wall.
    pub(crate) fn beside(&self, cell: Cell, side: Side) -> Option<Cell> {
        let (rows, cols) = side.offset();
        let next = Cell::new(cell.row.checked_add_signed(rows)?, cell.col.checked_add_signed(cols)?);
        self.contains(next).then_some(next)
    }

    /// The cell on that side, if one can walk there.
    pub(crate) fn step(&self, cell: Cell, side: Side) -> Option<Cell> {
        self.beside(cell, side).filter(|&next| !self.has_wall(cell, side) && !self.is_solid(next))
    }
}

/// The choice that displays as `name`, in any letter case.
pub(crate) fn choose_by_name<T: Copy + ToString>(what: &str, name: &str, choices: &[T]) -> Result<T, Error> {
    let names: Vec<_> = choices.iter().map(T::to_string).collect();
    let found = names.iter().position(|known| known.eq_ignore_ascii_case(name)).map(|index| choices[index]);
    found.ok_or_else(|| Error::new(format!("no {what} is called {name:?}; use one of {}", names.join(", "))))
}
