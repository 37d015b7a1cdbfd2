//! Making random mazes.

use std::fmt;
use std::str::FromStr;

use fastrand::Rng;

use super::{Cell, Kind, Maze, Side, WALLS};
use crate::Error;

/// Enough for 15,001 tiles a side. The limit is on the side, since Wilson's time grows with its square.
const MAX_SIDE: u32 = 8000;

/// A way to make a maze with exactly one route between any two cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Generator {
    /// A depth-first walk: long, winding corridors.
    #[default]
    Backtracker,
    /// Walls removed in random order: many short dead ends.
    Kruskal,
    /// Loop-erased random walks: every maze is equally likely.
    Wilson,
}

impl Generator {
    /// Every generator.
    pub const ALL: &[Generator] = &[Self::Backtracker, Self::Kruskal, Self::Wilson];

    /// The name in options.
    pub fn name(self) -> &'static str {
        ["backtracker", "kruskal", "wilson"][self as usize]
    }
}

impl fmt::Display for Generator {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Generator {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        super::choose_by_name("generator", name, Self::ALL)
    }
}

/// A random grid maze with a closed border and `loops` extra walls removed. The same arguments give the same maze.
///
/// Fails unless each side has 1 to 8,000 cells and the maze has `loops` walls to spare.
pub fn generate(rows: u32, cols: u32, generator: Generator, loops: usize, seed: u64) -> Result<Maze, Error> {
    if ![rows, cols].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        return Err(Error::new(format!("cannot generate {rows}x{cols} cells; give each side 1 to {MAX_SIDE}")));
    }
    let spare_walls = (rows - 1) * (cols - 1);
    if loops > spare_walls as usize {
        return Err(Error::new(format!("a {rows}x{cols} maze has room for {spare_walls} loops, not {loops}")));
    }
    let mut maze = Maze::from_cells(Kind::Grid, rows, cols, vec![WALLS; (rows * cols) as usize]);
    let mut rng = Rng::with_seed(seed);
    match generator {
        Generator::Backtracker => backtracker(&mut maze, &mut rng),
        Generator::Kruskal => kruskal(&mut maze, &mut rng),
        Generator::Wilson => wilson(&mut maze, &mut rng),
    }
    remove_walls(&mut maze, loops as u32, spare_walls, &mut rng);
    Ok(maze)
}

fn random_cell(maze: &Maze, rng: &mut Rng) -> Cell {
    Cell::new(rng.u32(..maze.rows), rng.u32(..maze.cols))
}

fn backtracker(maze: &mut Maze, rng: &mut Rng) {
    let mut trail = vec![random_cell(maze, rng)];
    while let Some(&cell) = trail.last() {
        let (mut choices, mut count) = ([(Side::Left, cell); 4], 0);
        for side in Side::ALL {
            if let Some(next) = maze.beside(cell, side) {
                choices[count] = (side, next);
                count += usize::from(maze.code(next) == WALLS);
            }
        }
        if count == 0 {
            trail.pop();
        } else {
            let (side, next) = choices[rng.u32(..count as u32) as usize];
            maze.set_wall(cell, side, false);
            trail.push(next);
        }
    }
}

fn kruskal(maze: &mut Maze, rng: &mut Rng) {
    // A wall is twice its cell's index, plus one if it lies below the cell and not to its right.
    let mut walls: Vec<u32> = (0..2 * maze.cells.len() as u32).collect();
    rng.shuffle(&mut walls);
    let mut leaders: Vec<u32> = (0..maze.cells.len() as u32).collect();
    for wall in walls {
        let (cell, side) = (maze.cell_at(wall as usize / 2), [Side::Right, Side::Down][wall as usize % 2]);
        let Some(next) = maze.beside(cell, side) else { continue };
        let [a, b] = [cell, next].map(|cell| leader_of(maze.index(cell), &mut leaders));
        if a != b {
            leaders[a.max(b)] = a.min(b) as u32;
            maze.set_wall(cell, side, false);
        }
    }
}

fn leader_of(mut index: usize, leaders: &mut [u32]) -> usize {
    while leaders[index] as usize != index {
        leaders[index] = leaders[leaders[index] as usize];
        index = leaders[index] as usize;
    }
    index
}

fn wilson(maze: &mut Maze, rng: &mut Rng) {
    let mut joined = vec![false; maze.cells.len()];
    joined[maze.index(random_cell(maze, rng))] = true;
    // Keeping only the last way out of each cell erases the walk's loops.
    let mut way_out = vec![Side::Left; maze.cells.len()];
    for first in maze.all_cells() {
        let mut cell = first;
        while !joined[maze.index(cell)] {
            let side = Side::ALL[rng.u32(..4) as usize];
            way_out[maze.index(cell)] = side;
            cell = maze.beside(cell, side).unwrap_or(cell);
        }
        cell = first;
        while !std::mem::replace(&mut joined[maze.index(cell)], true) {
            let side = way_out[maze.index(cell)];
            maze.set_wall(cell, side, false);
            cell = maze.beside(cell, side).expect("the walk left the cell on this side");
        }
    }
}

/// Removes `wanted` of the `standing` inner walls, each as likely as any other.
fn remove_walls(maze: &mut Maze, mut wanted: u32, mut standing: u32, rng: &mut Rng) {
    for (cell, side) in maze.all_cells().flat_map(|cell| [(cell, Side::Right), (cell, Side::Down)]) {
        if wanted == 0 {
            return;
        }
        if maze.has_wall(cell, side) && maze.beside(cell, side).is_some() {
            if rng.u32(..standing) < wanted {
                maze.set_wall(cell, side, false);
                wanted -= 1;
            }
            standing -= 1;
        }
    }
}
