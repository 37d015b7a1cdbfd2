//! The open ground before an opening of a free-form maze, whose tiles do not tell it from a wall.

use std::f32::consts::TAU;

use crate::geometry::Point;
use crate::maze::{Cell, Maze};

/// In corridors: a little less than the ball with which the reader found the outside, so that it fits where that was.
const RADIUS: f32 = 1.4;
/// That ball's edge is this many corridors, and a tile, from being round.
const ROUGHNESS: f32 = 0.04;
/// Half the width, in tiles, of the narrowest slanting band whose tiles join by their sides.
const AISLE: f32 = 1.0;
const DIRECTIONS: u8 = 120;
/// A route runs on for this many corridors past the rim, as one on a grid does past the border.
const RUN_OUT: f32 = 0.5;
/// The reader puts an opening within so many tiles of its middle, and an end within so many corridors more is at it.
const OFF_MIDDLE: f32 = 3.0;
const AT_OPENING: f32 = 0.15;

/// A disc that touches the road at the opening.
#[derive(Clone, Copy, Debug)]
pub struct Porch {
    /// The unit vector from the opening to its centre.
    pub out: Point,
    /// How far a route runs on that way, in tiles.
    pub run_out: f32,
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
        // The opening may lie a little within the rim, and a disc that reached it would take in the jambs.
        let is_road = |at: Point| road.iter().any(|tile| tile.distance(at) < 0.75);
        let depth = (1..=OFF_MIDDLE as u8).take_while(|&step| is_road(gate + out * step.into())).count() as f32;
        let (centre, radius) = (gate + out * (radius + depth), radius + ROUGHNESS * corridor_cells + 1.0);
        Self { out, run_out: RUN_OUT * corridor_cells, centre, radius }
    }

    pub fn is_at(opening: Cell, end: Cell, corridor_cells: f32) -> bool {
        opening.centre().distance(end.centre()) <= OFF_MIDDLE + AT_OPENING * corridor_cells
    }

    /// The tiles along the line through the middle of the opening.
    pub fn aisle(self, maze: &Maze) -> impl Iterator<Item = Cell> + use<> {
        let is_on_line = move |tile: &Cell| (tile.centre() - self.centre).cross(self.out).abs() <= AISLE;
        maze.cells_within(self.centre, 2.0 * self.radius).filter(is_on_line)
    }

    pub fn tiles(self, maze: &Maze) -> impl Iterator<Item = Cell> + use<> {
        maze.cells_within(self.centre, self.radius)
    }
}
