//! The open ground before an opening of a free-form maze, whose tiles do not tell it from a wall.

use std::f32::consts::TAU;

use crate::geometry::Point;
use crate::maze::{Cell, Maze};

/// In corridors: a little less than the ball with which the reader found the outside, so that it fits where that was.
const RADIUS: f32 = 1.4;
/// That ball's edge is this many corridors, and a tile, from being round.
const ROUGHNESS: f32 = 0.04;
const DIRECTIONS: u8 = 120;

/// A disc that touches the road at the opening.
#[derive(Clone, Copy, Debug)]
pub struct Porch {
    /// The unit vector from the opening to its centre.
    pub out: Point,
    centre: Point,
    radius: f32,
}

impl Porch {
    /// Of the discs that touch the opening, the one that keeps farthest from the road.
    pub fn before(maze: &Maze, opening: Cell, corridor_cells: f32) -> Self {
        let (gate, radius) = (opening.centre(), RADIUS * corridor_cells);
        let road: Vec<Point> =
            maze.cells_within(gate, 2.0 * radius).filter(|&it| !maze.is_solid(it)).map(Cell::centre).collect();
        let intrusion =
            |out: Point| road.iter().map(|tile| (radius - tile.distance(gate + out * radius)).max(0.0)).sum::<f32>();
        let outs = (0..DIRECTIONS).map(|i| (f32::from(i) * TAU / f32::from(DIRECTIONS)).sin_cos());
        let outs = outs.map(|(y, x)| Point::new(x, y)).map(|out| (intrusion(out), out));
        let (_, out) = outs.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are directions");
        Self { out, centre: gate + out * radius, radius: radius + ROUGHNESS * corridor_cells + 1.0 }
    }

    pub fn tiles(self, maze: &Maze) -> impl Iterator<Item = Cell> + use<> {
        maze.cells_within(self.centre, self.radius)
    }
}
