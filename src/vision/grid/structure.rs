//! How a grid's cells hang together. Most mazes are perfect, and a misreading seldom leaves one so.

use crate::maze::{Cell, Maze, Side};
use crate::vision::table::Table;

pub struct Structure {
    /// The share of the cells that the largest connected part has.
    pub whole_share: f32,
    pub inner_walls: usize,
    /// Whether any of those joins the border, as none joins a frame.
    pub is_anchored: bool,
    pub openings: usize,
    /// The cells of all those.
    pub open_cells: Vec<Cell>,
    pub parts: usize,
    loops: usize,
    /// For each cell, the number of its part.
    part_of: Table<usize>,
}

impl Structure {
    pub fn of(maze: &Maze) -> Self {
        let (rows, cols) = (maze.rows() as usize, maze.cols() as usize);
        let (mut part_of, mut sizes) = (Table::from_fn(rows, cols, |_, _| usize::MAX), Vec::new());
        let mut passages = 0;
        for seed in maze.all_cells() {
            let (mut waiting, mut size) = (vec![seed], 0);
            while let Some(cell) = waiting.pop() {
                if part_of[place(cell)] == usize::MAX {
                    (part_of[place(cell)], size) = (sizes.len(), size + 1);
                    passages += [Side::Left, Side::Up].iter().filter_map(|&side| maze.step(cell, side)).count();
                    waiting.extend(Side::ALL.into_iter().filter_map(|side| maze.step(cell, side)));
                }
            }
            sizes.extend((size > 0).then_some(size));
        }
        let openings = maze.openings();
        Self {
            whole_share: sizes.iter().max().map_or(0.0, |&size| size as f32 / (rows * cols) as f32),
            inner_walls: 2 * rows * cols - rows - cols - passages,
            is_anchored: maze
                .border()
                .any(|(cell, side)| maze.beside(cell, side.next()).is_some() && maze.has_wall(cell, side.next())),
            openings: openings.len(),
            open_cells: openings.concat(),
            parts: sizes.len(),
            loops: passages + sizes.len() - rows * cols,
            part_of,
        }
    }

    pub fn joins(&self, one: Cell, other: Cell) -> bool {
        self.part_of[place(one)] == self.part_of[place(other)]
    }

    /// Its loops, and its parts beyond the first. A perfect maze has none.
    pub fn flaws(&self) -> usize {
        self.loops + self.parts - 1
    }
}

fn place(cell: Cell) -> (usize, usize) {
    (cell.row as usize, cell.col as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::{Generator, generate};

    #[test]
    fn any_one_inner_edge_more_or_less_is_one_flaw() {
        let perfect = generate(5, 6, Generator::Kruskal, 0, 3).unwrap();
        assert_eq!(Structure::of(&perfect).flaws(), 0);
        for cell in perfect.all_cells().filter(|cell| cell.col > 0) {
            let mut changed = perfect.clone();
            changed.set_wall(cell, Side::Left, !perfect.has_wall(cell, Side::Left));
            assert_eq!(Structure::of(&changed).flaws(), 1, "{cell:?}");
        }
    }
}
