//! Building a maze from an array, and changing it.

use super::{Cell, Kind, Maze, SOLID, Side, WALLS};
use crate::Error;

/// 16,000 a side, above the largest mazes that people trade.
const MAX_CELLS: usize = 256_000_000;
/// Keeps the border, which is searched for openings, short beside the maze.
const MAX_SIDE: usize = 100_000;

impl Maze {
    /// A grid maze from its wall codes, row by row: left 1, up 2, right 4, down 8.
    ///
    /// # Errors
    /// Where there are not `rows × cols` codes, one is over 15, or two neighbours disagree about a wall.
    pub fn from_codes(rows: u32, cols: u32, codes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        let maze = Self::checked(Kind::Grid, rows, cols, codes.into(), WALLS)?;
        maze.disagreement().map_or(Ok(maze), |(cell, problem)| Err(at(cell, &problem)))
    }

    /// A block maze from its tiles, row by row: 0 for road and 1 for wall.
    ///
    /// # Errors
    /// Where there are not `rows × cols` tiles, or one is over 1.
    pub fn from_tiles(rows: u32, cols: u32, tiles: impl Into<Vec<u8>>) -> Result<Self, Error> {
        let mut maze = Self::checked(Kind::Block, rows, cols, tiles.into(), 1)?;
        maze.cells.iter_mut().for_each(|tile| *tile *= SOLID);
        Ok(maze)
    }

    fn checked(kind: Kind, rows: u32, cols: u32, numbers: Vec<u8>, highest: u8) -> Result<Self, Error> {
        check_size(rows as usize, cols as usize)?;
        if numbers.len() != rows as usize * cols as usize {
            let count = numbers.len();
            return Err(Error::new(format!("{count} numbers do not fill {rows}x{cols} cells; give one for each cell")));
        }
        let maze = Self::from_cells(kind, rows, cols, numbers);
        match maze.cells.iter().position(|&number| number > highest) {
            Some(index) => Err(at(maze.cell_at(index), &format!("the number is too high; use 0 to {highest}"))),
            None => Ok(maze),
        }
    }

    /// Builds or removes a wall, in both cells beside it. Panics outside the maze, and in a maze of tiles.
    pub fn set_wall(&mut self, cell: Cell, side: Side, wall: bool) {
        assert_eq!(self.kind, Kind::Grid, "only a grid has walls between its cells; use set_solid");
        for (cell, side) in [(Some(cell), side), (self.beside(cell, side), side.opposite())] {
            if let Some(index) = cell.map(|cell| self.index(cell)) {
                self.cells[index] = self.cells[index] & !side.bit() | if wall { side.bit() } else { 0 };
            }
        }
    }

    /// Makes a tile wall or road. Panics outside the maze, and in a grid.
    pub fn set_solid(&mut self, cell: Cell, solid: bool) {
        assert_ne!(self.kind, Kind::Grid, "a grid has no wall tiles; use set_wall");
        self.fill(cell, solid);
    }

    /// Sets what it costs to enter a cell. Panics outside the maze, and for a cost of 0.
    pub fn set_cost(&mut self, cell: Cell, cost: u8) {
        assert_ne!(cost, 0, "a cell costs 1 or more");
        if self.cost(cell) != cost {
            let (index, count) = (self.index(cell), self.cells.len());
            self.costs.get_or_insert_with(|| vec![1; count])[index] = cost;
            self.costs.take_if(|costs| cost == 1 && costs.iter().all(|&cost| cost == 1));
        }
    }

    /// Shuts a cell of any kind of maze to the searches, or opens it.
    pub(crate) fn fill(&mut self, cell: Cell, solid: bool) {
        let index = self.index(cell);
        self.cells[index] = self.cells[index] & !SOLID | if solid { SOLID } else { 0 };
    }

    /// The first cell that has a wall its neighbour lacks, or lacks one that it has.
    pub(crate) fn disagreement(&self) -> Option<(Cell, String)> {
        let differs = |&(cell, side): &(Cell, Side)| {
            self.beside(cell, side)
                .is_some_and(|next| self.has_wall(cell, side) != self.has_wall(next, side.opposite()))
        };
        let (cell, side) = self.all_cells().flat_map(|cell| [(cell, Side::Right), (cell, Side::Down)]).find(differs)?;
        let problem = format!(
            "this cell and its neighbour disagree about the wall on its {}; give both the wall, or neither",
            side.name()
        );
        Some((cell, problem))
    }
}

fn at(Cell { row, col }: Cell, problem: &str) -> Error {
    Error::new(format!("row {row}, column {col}: {problem}"))
}

pub fn check_size(rows: usize, cols: usize) -> Result<(), Error> {
    match rows.saturating_mul(cols) {
        0 => Err(Error::new("the maze has no cells; give it at least one row and one column")),
        1..=MAX_CELLS if rows.max(cols) <= MAX_SIDE => Ok(()),
        _ => Err(Error::new(format!(
            "{rows}x{cols} cells are over the limit of {MAX_CELLS}, or {MAX_SIDE} a side; use a smaller maze"
        ))),
    }
}
