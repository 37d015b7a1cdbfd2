//! The parts of a maze that are walled off from each other.

use crate::maze::{Maze, Side};

pub struct Regions {
    count: usize,
    /// The share of all cells that the largest has.
    pub largest_share: f32,
    /// Independent loops.
    loops: usize,
}

impl Regions {
    pub fn of(maze: &Maze) -> Self {
        let (mut seen, mut pending) = (vec![false; maze.cells().len()], Vec::new());
        let (mut count, mut largest, mut steps) = (0, 0, 0);
        for seed in maze.all_cells() {
            let mut size = 0;
            pending.push(seed);
            while let Some(cell) = pending.pop() {
                if !std::mem::replace(&mut seen[maze.index(cell)], true) {
                    size += 1;
                    pending
                        .extend(Side::ALL.into_iter().filter_map(|side| maze.step(cell, side)).inspect(|_| steps += 1));
                }
            }
            (count, largest) = (count + usize::from(size > 0), largest.max(size));
        }
        Self { count, largest_share: largest as f32 / seen.len() as f32, loops: steps / 2 + count - seen.len() }
    }

    /// How many loops and sealed regions there are. Most printed mazes have none.
    pub fn oddities(&self) -> usize {
        self.loops + self.count - 1
    }
}
