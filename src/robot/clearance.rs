//! Room for a robot's body: how far each cell lies from the walls, measured on the floor, and the road that is left.

use super::Floor;
use crate::geometry::Point;
use crate::maze::{Cell, Maze, Side};

/// A robot that just fits, fits, whatever the rounding.
const SLACK: f64 = 1e-5;
/// Out of a corner, room grows by a radius over this many radii.
const LONGEST_APPROACH: f64 = 1.5;
const NO_WALL: u32 = u32::MAX;

/// What there is to keep clear of.
pub struct Walls<'a> {
    pub maze: &'a Maze,
    /// The true walls lie this many cells behind the wall tiles.
    pub margin_cells: f32,
}

pub struct Room<'a> {
    floor: &'a Floor,
    radius: f64,
    cols: usize,
    /// From each cell's middle.
    gaps: Vec<f32>,
}

impl Walls<'_> {
    /// From a cell's middle, which lies at `placed`, to the walls of the cell with this index.
    fn gap(&self, floor: &Floor, from: Point, placed: [f64; 2], index: u32) -> f64 {
        let cell = self.maze.cell_at(index as usize);
        let (corner, far) = (cell.centre() - Point::new(0.5, 0.5), cell.centre() + Point::new(0.5, 0.5));
        let within = Point::new(from.x.clamp(corner.x, far.x), from.y.clamp(corner.y, far.y));
        if self.maze.is_solid(cell) {
            return floor.distance(placed, within) * f64::from(1.0 + self.margin_cells / from.distance(within));
        }
        let on = |side| match side {
            Side::Left => Point { x: corner.x, ..within },
            Side::Up => Point { y: corner.y, ..within },
            Side::Right => Point { x: far.x, ..within },
            Side::Down => Point { y: far.y, ..within },
        };
        let sides = Side::ALL.into_iter().filter(|&side| self.maze.has_wall(cell, side));
        sides.map(|side| floor.distance(placed, on(side))).fold(f64::INFINITY, f64::min)
    }
}

impl<'a> Room<'a> {
    /// Each cell takes over its neighbours' nearest walls, in a sweep down and a sweep up. Unlike counting steps, that
    /// holds under perspective.
    pub fn measure(walls: &Walls, floor: &'a Floor, radius: f64) -> Self {
        let maze = walls.maze;
        let (rows, cols) = (maze.rows(), maze.cols());
        let mut nearest = vec![NO_WALL; maze.cells().len()];
        let mut gaps = vec![f32::INFINITY; nearest.len()];
        let mut settle = |cell: Cell, neighbours: &[(i32, i32)]| {
            let (index, from) = (maze.index(cell), cell.centre());
            if maze.is_solid(cell) {
                return (nearest[index], gaps[index]) = (index as u32, 0.0);
            }
            let placed = floor.place(from);
            for &(down, across) in neighbours {
                let next = Cell::new(cell.row.wrapping_add_signed(down), cell.col.wrapping_add_signed(across));
                let Some(next) = maze.contains(next).then(|| maze.index(next)) else { continue };
                let own = if maze.cells()[next] == 0 { NO_WALL } else { next as u32 };
                for wall in [own, nearest[next]] {
                    if wall != NO_WALL && wall != nearest[index] {
                        let gap = (walls.gap(floor, from, placed, wall) / radius) as f32;
                        if gap < gaps[index] {
                            (nearest[index], gaps[index]) = (wall, gap);
                        }
                    }
                }
            }
        };
        for (row, behind) in (0..rows).map(|row| (row, -1)).chain((0..rows).rev().map(|row| (row, 1))) {
            let neighbours = [(0, 0), (0, -1), (behind, -1), (behind, 0), (behind, 1)];
            (0..cols).for_each(|col| settle(Cell::new(row, col), &neighbours));
            (0..cols).rev().for_each(|col| settle(Cell::new(row, col), &[(0, 1)]));
        }
        Self { floor, radius, cols: cols as usize, gaps }
    }

    /// In radii.
    fn gap(&self, cell: Cell) -> f32 {
        self.gaps[cell.row as usize * self.cols + cell.col as usize]
    }

    pub fn fits(&self, cell: Cell) -> bool {
        f64::from(self.gap(cell)) >= 1.0 - SLACK
    }

    /// The maze with every cell shut in which the robot would touch a wall.
    pub fn narrowed(&self, maze: &Maze) -> Maze {
        let mut narrowed = maze.clone();
        maze.all_cells().filter(|&cell| !self.fits(cell)).for_each(|cell| narrowed.fill(cell, true));
        narrowed
    }

    /// The cells by which a robot that stands too near a wall moves straight away from it, if it so finds room.
    pub fn approach(&self, maze: &Maze, end: Cell) -> Option<Vec<Cell>> {
        let (origin, mut here, mut cells) = (self.floor.place(end.centre()), end, vec![end]);
        while !self.fits(here) {
            // In a corner, only a step past a corner gains room.
            let steps = Side::ALL.into_iter().filter_map(|side| Some((side, maze.step(here, side)?)));
            let ways = steps.flat_map(|(side, by)| [Some(by), maze.step(by, side.next())].map(|to| Some((by, to?))));
            let gain = |to: Cell| (self.gap(to) - self.gap(here)) / to.centre().distance(here.centre());
            let (by, to) = ways.flatten().max_by(|a, b| gain(a.1).total_cmp(&gain(b.1)))?;
            if gain(to) <= 0.0 || self.floor.distance(origin, here.centre()) > LONGEST_APPROACH * self.radius {
                return None;
            }
            cells.extend([by, to]);
            here = to;
        }
        Some(cells)
    }
}
