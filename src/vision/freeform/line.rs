//! The route as a smooth line down the middle of its corridors.

use image::GrayImage;

use super::field::Distances;
use crate::geometry::Point;
use crate::maze::{Cell, Kind, Maze, SOLID};
use crate::vision::Sighting;
use crate::vision::pieces::Pieces;

/// The line's points are at most this many corridors apart.
const SPACING: f32 = 0.2;
/// The line keeps this many corridors from the walls where there is room, and crosses wider places straight.
const WANTED_CLEARANCE: f32 = 0.55;
/// Smoothing never takes the line nearer to a wall than this many corridors.
const KEPT_CLEARANCE: f32 = 0.28;
/// How far a point is pushed in a round, at most, in corridors.
const STRIDE: f32 = 0.07;
const ROUNDS: usize = 24;
const FINISHING_ROUNDS: usize = 4;

/// A route's cells as a line in the picture's pixels.
pub fn route_line(sighting: &Sighting, path: &[Cell]) -> Vec<Point> {
    let line = match sighting.maze.kind() {
        Kind::Freeform => Roadway::of(&sighting.maze, sighting.corridor_cells).centred(path),
        _ => path.iter().map(|cell| cell.centre()).collect(),
    };
    line.into_iter().map(|point| sighting.placement.to_picture(point)).collect()
}

/// A free-form maze's road, with its distances from the wall tiles. Everything is in tiles.
pub struct Roadway {
    clearance: Distances,
    corridor: f32,
}

impl Roadway {
    pub fn of(maze: &Maze, corridor: f32) -> Self {
        let solid = maze.cells().iter().map(|&cell| if cell & SOLID == 0 { 0 } else { 255 }).collect();
        let solid = GrayImage::from_raw(maze.cols(), maze.rows(), solid).expect("one cell a tile");
        Self { clearance: Distances::from(&Pieces::of(&solid), solid.dimensions(), |_| true), corridor }
    }

    /// From the middle of the nearest wall tile.
    pub fn clearance(&self, point: Point) -> f32 {
        self.clearance.at(point)
    }

    /// The shortest route hugs every corner. Each round pushes it a little from the walls, and pulls it a little taut.
    pub fn centred(&self, path: &[Cell]) -> Vec<Point> {
        let &Self { ref clearance, corridor } = self;
        let mut line: Vec<Point> = path.iter().map(|cell| cell.centre()).collect();
        let height = |point: Point| clearance.at(point).min(WANTED_CLEARANCE * corridor);
        for round in (0..ROUNDS + FINISHING_ROUNDS).filter(|_| path.len() > 2) {
            // A step shorter than the distance to the nearest wall cannot cut a corner.
            line = resampled(&line, |point| (0.7 * clearance.at(point)).min(SPACING * corridor).max(1.0));
            let stride = if round < ROUNDS { STRIDE * corridor } else { 0.0 };
            nudge(&mut line, clearance, KEPT_CLEARANCE * corridor, |point, across| {
                let feeler = clearance.at(point).min(2.0 * STRIDE * corridor).max(1.0);
                let slope = (height(point + across * feeler) - height(point - across * feeler)) / (2.0 * feeler);
                across * (stride.min(feeler) * slope)
            });
        }
        line
    }
}

/// Moves each inner point towards its neighbours and by `push`, unless that takes it nearer to a wall than `kept`.
fn nudge(line: &mut [Point], clearance: &Distances, kept: f32, push: impl Fn(Point, Point) -> Point) {
    let mut before = line[0];
    for i in 1..line.len() - 1 {
        let (here, after) = (line[i], line[i + 1]);
        let across = Point::new(before.y - after.y, after.x - before.x) * (1.0 / before.distance(after).max(0.01));
        let pushed = here + push(here, across);
        let smoothed = pushed + (before.lerp(after, 0.5) - here) * 0.5;
        let least = (0.97 * clearance.at(here)).min(kept);
        line[i] = [smoothed, pushed].into_iter().find(|&moved| clearance.at(moved) >= least).unwrap_or(here);
        before = here;
    }
}

fn resampled(line: &[Point], spacing_at: impl Fn(Point) -> f32) -> Vec<Point> {
    let (mut points, mut due) = (vec![line[0]], spacing_at(line[0]));
    for &[from, to] in line.array_windows() {
        let length = from.distance(to);
        while due < length {
            let point = from.lerp(to, due / length);
            points.push(point);
            due += spacing_at(point);
        }
        due -= length;
    }
    points.push(line[line.len() - 1]);
    points
}
