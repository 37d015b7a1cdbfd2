//! Whether walls on a lattice are a maze at all, and not a sudoku, a table or bricks.

use super::extent::{Extent, count, edges_at};
use super::lattice::Lattice;
use super::reading::Walls;
use crate::maze::{Maze, Side};

/// Walls wider than this are the corridors of a maze in the other polarity.
pub const GREATEST_THICKNESS_CELLS: f32 = 0.66;
/// The least difference in ink between a wall and an open edge, of 255.
const LEAST_CONTRAST: f32 = 9.0;

/// The first way in which this is no maze.
pub fn unlike_a_maze(lattice: &Lattice, walls: &Walls, extent: Extent) -> Option<&'static str> {
    let standing = &walls.standing;
    let share = count(standing, extent.inner_edges()) as f32 / extent.inner_edges().count() as f32;
    let (open, wall) = walls.levels.usual;
    if wall - open < LEAST_CONTRAST || wall < 1.35 * open {
        return Some("no contrast");
    }
    if !(0.1..=0.7).contains(&share) {
        return Some("too few or too many walls");
    }
    if !extent.inner_nodes().any(|node| count(standing, edges_at(node).into_iter()) == 1) {
        return Some("no wall has a free end");
    }
    let regions = regions(&walls.maze(extent));
    if 10 * regions.sizes.iter().max().unwrap_or(&0) < 2 * regions.of_cell.len() {
        return Some("only small rooms");
    }
    // Thick walls in the wrong polarity give a maze too, inside a corridor that the real border makes.
    let branches: usize = (0..4).map(|side| count(standing, extent.branches(side, false))).sum();
    if lattice.thickness > 0.33 && branches <= 2 && extent.border().all(|edge| standing[edge]) {
        return Some("the wrong polarity");
    }
    None
}

/// The parts of a maze that are walled off from each other.
pub struct Regions {
    pub of_cell: Vec<usize>,
    pub sizes: Vec<usize>,
}

pub fn regions(maze: &Maze) -> Regions {
    let mut regions = Regions { of_cell: vec![usize::MAX; maze.cells().len()], sizes: Vec::new() };
    let mut pending = Vec::new();
    for seed in maze.all_cells() {
        let (region, mut size) = (regions.sizes.len(), 0);
        pending.push(seed);
        while let Some(cell) = pending.pop() {
            if regions.of_cell[maze.index(cell)] == usize::MAX {
                regions.of_cell[maze.index(cell)] = region;
                size += 1;
                pending.extend(Side::ALL.into_iter().filter_map(|side| maze.step(cell, side)));
            }
        }
        if size > 0 {
            regions.sizes.push(size);
        }
    }
    regions
}
