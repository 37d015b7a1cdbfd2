//! A grid maze as a block maze, and back.

use super::{Cell, Kind, Maze, SOLID, Side};

impl Cell {
    /// Where this cell of a grid maze lies among the tiles of [`Maze::to_tiles`].
    pub(crate) const fn to_tile(self) -> Cell {
        Cell::new(2 * self.row + 1, 2 * self.col + 1)
    }
}

impl Maze {
    /// This grid maze with a tile for each cell, wall and post: 2 × rows + 1 by 2 × columns + 1. Costs are dropped.
    pub(crate) fn to_tiles(&self) -> Maze {
        let (rows, cols) = (2 * self.rows + 1, 2 * self.cols + 1);
        let mut tiles = Maze::from_cells(Kind::Block, rows, cols, vec![SOLID; rows as usize * cols as usize]);
        for cell in self.all_cells().filter(|&cell| !self.is_solid(cell)) {
            let centre = tiles.index(cell.to_tile());
            tiles.cells[centre] = 0;
            for side in Side::ALL {
                let (down, right) = side.offset();
                let edge = centre.wrapping_add_signed(down as isize * cols as isize + right as isize);
                tiles.cells[edge] = SOLID * u8::from(self.has_wall(cell, side));
            }
        }
        tiles
    }

    /// The grid maze that [`Maze::to_tiles`] turns into this block maze, if there is one.
    pub(crate) fn to_grid(&self) -> Option<Maze> {
        let (rows, cols) = (self.rows / 2, self.cols / 2);
        let mut grid = Maze::from_cells(Kind::Grid, rows, cols, vec![0; rows as usize * cols as usize]);
        for cell in grid.all_cells() {
            for side in Side::ALL {
                grid.set_wall(cell, side, self.is_solid(self.beside(cell.to_tile(), side)?));
            }
        }
        let tiles = grid.to_tiles();
        (!grid.cells.is_empty() && (tiles.cols, &tiles.cells) == (self.cols, &self.cells)).then_some(grid)
    }
}
