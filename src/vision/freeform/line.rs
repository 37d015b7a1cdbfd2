//! The route as a smooth line down the middle of its corridors.

use image::GrayImage;

use super::field::Distances;
use crate::geometry::Point;
use crate::maze::{Cell, Kind, Maze, SOLID};
use crate::vision::Sighting;

/// The line's points are this many corridors apart.
const SPACING: f32 = 0.2;
/// The line keeps this many corridors from the walls where there is room, and crosses wider places straight.
const WANTED_CLEARANCE: f32 = 0.55;
/// How far a point moves in a round, at most, in tiles.
const STRIDE: f32 = 0.8;
const FINISHING_ROUNDS: usize = 4;

/// A route's cells as a line in the picture's pixels.
pub fn route_line(sighting: &Sighting, path: &[Cell]) -> Vec<Point> {
    let mut line: Vec<Point> =
        path.iter().map(|cell| Point::new(cell.col as f32 + 0.5, cell.row as f32 + 0.5)).collect();
    if sighting.maze.kind() == Kind::Freeform && line.len() > 2 {
        line = centred(&sighting.maze, line, sighting.corridor_cells);
    }
    line.into_iter().map(|point| sighting.placement.to_picture(point)).collect()
}

/// The shortest route hugs every corner. Each round pushes it a little from the walls, and pulls it a little taut.
fn centred(maze: &Maze, mut line: Vec<Point>, corridor: f32) -> Vec<Point> {
    let solid = maze.cells().iter().map(|&cell| cell & SOLID).collect();
    let clearance = Distances::from(&GrayImage::from_raw(maze.cols(), maze.rows(), solid).expect("one cell a tile"));
    let (wanted, spacing) = (WANTED_CLEARANCE * corridor, (SPACING * corridor).max(1.0));
    let height = |point: Point| clearance.at(point).min(wanted);
    let feeler = (corridor / 8.0).max(1.0);
    for round in 0..(1.5 * corridor / STRIDE) as usize {
        // Points stay close while the line is still near the walls, so that it cuts no corner.
        line = resampled(&line, spacing.min(1.0 + STRIDE * round as f32));
        nudge(&mut line, &clearance, |point, across| {
            let slope = (height(point + across * feeler) - height(point - across * feeler)) / (2.0 * feeler);
            across * (STRIDE * slope)
        });
    }
    for _ in 0..FINISHING_ROUNDS {
        nudge(&mut line, &clearance, |_, _| Point::default());
    }
    line
}

/// Moves each inner point towards its neighbours and by `push`, unless that takes it too near a wall.
fn nudge(line: &mut [Point], clearance: &Distances, push: impl Fn(Point, Point) -> Point) {
    let mut before = line[0];
    for i in 1..line.len() - 1 {
        let (here, after) = (line[i], line[i + 1]);
        let across = Point::new(before.y - after.y, after.x - before.x) * (1.0 / before.distance(after).max(0.01));
        let moved = here.lerp(before.lerp(after, 0.5), 0.5) + push(here, across);
        if clearance.at(moved) >= clearance.at(here).min(1.0) {
            line[i] = moved;
        }
        before = here;
    }
}

fn resampled(line: &[Point], spacing: f32) -> Vec<Point> {
    let (mut points, mut due) = (vec![line[0]], spacing);
    for &[from, to] in line.array_windows() {
        let length = from.distance(to);
        while due < length {
            points.push(from.lerp(to, due / length));
            due += spacing;
        }
        due -= length;
    }
    points.push(line[line.len() - 1]);
    points
}
