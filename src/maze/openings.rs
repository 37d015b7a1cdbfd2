//! Gaps in a maze's border.

use super::{Cell, Kind, Maze, Side};

const BY_RANK: [Side; 4] = [Side::Up, Side::Left, Side::Right, Side::Down];

impl Maze {
    /// The cells of each opening in the border, ordered by side: top, left, right, bottom.
    /// Neighbouring open sides are one opening, round a corner too, unless a wall runs out between them.
    pub(crate) fn openings(&self) -> Vec<Vec<Cell>> {
        let is_joined = |&a: &(Cell, Side), &b: &(Cell, Side)| {
            let is_passable = a.0 == b.0 || Side::ALL.iter().any(|&side| self.step(a.0, side) == Some(b.0));
            self.is_open(a) && self.is_open(b) && is_passable
        };
        let mut border: Vec<_> = self.border().collect();
        // Starting at a break keeps every opening in one piece.
        let first_break = border.chunk_by(is_joined).next().map_or(0, <[_]>::len);
        border.rotate_left(first_break);
        let mut gaps: Vec<_> = border.chunk_by(is_joined).filter(|gap| self.is_open(gap[0])).collect();
        gaps.sort_by_cached_key(|gap| gap.iter().map(|&(cell, side)| (rank(side), cell)).min());
        gaps.into_iter().map(cells_of).collect()
    }

    /// The outer sides of the outer cells, clockwise from the top-left corner.
    pub(crate) fn border(&self) -> impl Iterator<Item = (Cell, Side)> + use<> {
        let (rows, cols) = (self.rows, self.cols);
        let top = (0..cols).map(|col| (Cell::new(0, col), Side::Up));
        let right = (0..rows).map(move |row| (Cell::new(row, cols - 1), Side::Right));
        let bottom = (0..cols).rev().map(move |col| (Cell::new(rows - 1, col), Side::Down));
        let left = (0..rows).rev().map(|row| (Cell::new(row, 0), Side::Left));
        top.chain(right).chain(bottom).chain(left)
    }

    /// The start and the goals of a micromouse board: a closed 16×16 grid with an open 2×2 centre. It starts in the
    /// corner cell that has three walls; the bottom-left, if several do.
    pub(crate) fn micromouse_ends(&self) -> Option<(Option<Cell>, Vec<Cell>)> {
        let centre = [[7, 7], [7, 8], [8, 7], [8, 8]].map(Cell::from);
        let has_room = || self.code(centre[0]) & 0b1100 | self.code(centre[3]) & 0b0011 == 0;
        let corners = [[15, 0], [0, 0], [0, 15], [15, 15]].map(Cell::from);
        ((self.kind, self.rows, self.cols) == (Kind::Grid, 16, 16) && has_room())
            .then(|| (corners.into_iter().find(|&corner| self.code(corner).count_ones() == 3), centre.into()))
    }

    /// The side by which one can walk out of the maze from this cell.
    pub(crate) fn way_out(&self, cell: Cell) -> Option<Side> {
        BY_RANK.into_iter().find(|&side| self.beside(cell, side).is_none() && self.is_open((cell, side)))
    }

    /// Whether this side of the cell is neither a wall nor part of a wall tile.
    pub(crate) fn is_open(&self, (cell, side): (Cell, Side)) -> bool {
        !self.has_wall(cell, side) && !self.is_solid(cell)
    }
}

fn rank(side: Side) -> Option<usize> {
    BY_RANK.iter().position(|&other| other == side)
}

fn cells_of(gap: &[(Cell, Side)]) -> Vec<Cell> {
    let mut cells: Vec<_> = gap.iter().map(|&(cell, _)| cell).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}
