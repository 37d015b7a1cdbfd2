//! A maze drawn afresh, as rectangles that a raster or an SVG can fill.

use super::canvas::Canvas;
use super::{COSTLY, Colour, INK};
use crate::geometry::Point;
use crate::maze::{Cell, Maze, Side};

const WALL_PITCHES: f32 = 0.11;
/// Walls would blot out smaller cells, which only an animation has.
const LEAST_WALLED_PITCH_PX: f32 = 2.0;

/// Whole pixels of a canvas: left, top, right and bottom, the last two just outside.
pub type Rectangle = [u32; 4];

/// Hands out the costly cells, the solid tiles and the walls, in the order to paint them.
pub fn rectangles(maze: &Maze, canvas: &Canvas, mut fill: impl FnMut(Rectangle, Colour)) {
    let (rows, cols) = (maze.rows(), maze.cols());
    let wall_px = (WALL_PITCHES * canvas.pitch_at(Point::default())).round().max(1.0) as u32;
    let mut span = |from, to, thickness, colour| fill(between(canvas, from, to, thickness), colour);
    for row in 0..rows {
        for (from, to) in runs(cols, |col| maze.cost(Cell::new(row, col)) > 1) {
            span(Cell::new(row, from), Cell::new(row + 1, to), 0, COSTLY);
        }
        for (from, to) in runs(cols, |col| maze.is_solid(Cell::new(row, col))) {
            span(Cell::new(row, from), Cell::new(row + 1, to), 0, INK);
        }
    }
    if canvas.pitch_at(Point::default()) < LEAST_WALLED_PITCH_PX {
        return;
    }
    for row in 0..=rows {
        for (from, to) in runs(cols, |col| wall_from_post(maze, row, col, Side::Right)) {
            span(Cell::new(row, from), Cell::new(row, to), wall_px, INK);
        }
    }
    for col in 0..=cols {
        for (from, to) in runs(rows, |row| wall_from_post(maze, row, col, Side::Down)) {
            span(Cell::new(from, col), Cell::new(to, col), wall_px, INK);
        }
    }
}

/// Whether a wall runs towards `side` from the post at the top-left corner of this row and column.
pub fn wall_from_post(maze: &Maze, row: u32, col: u32, side: Side) -> bool {
    let has = |row, col, side| maze.contains(Cell::new(row, col)) && maze.has_wall(Cell::new(row, col), side);
    let (above, before) = (row.wrapping_sub(1), col.wrapping_sub(1));
    match side {
        Side::Left => has(row, before, Side::Up) || has(above, before, Side::Down),
        Side::Up => has(above, col, Side::Left) || has(above, before, Side::Right),
        Side::Right => has(row, col, Side::Up) || has(above, col, Side::Down),
        Side::Down => has(row, col, Side::Left) || has(row, before, Side::Right),
    }
}

/// The rectangle between the top-left corners of two cells, grown by `thickness` in all.
pub fn between(canvas: &Canvas, from: Cell, to: Cell, thickness: u32) -> Rectangle {
    let [from, to] = [from, to].map(|node| canvas.place(Point::new(node.col as f32, node.row as f32)));
    let low = |at: f32| (at.round() as u32).saturating_sub(thickness / 2);
    let high = |at: f32| at.round() as u32 + thickness.div_ceil(2);
    let (width, height) = canvas.size;
    [low(from.x).min(width), low(from.y).min(height), high(to.x).min(width), high(to.y).min(height)]
}

/// Each stretch of `0..length` where `holds`, as its first position and the one after its last.
fn runs(length: u32, holds: impl Fn(u32) -> bool) -> impl Iterator<Item = (u32, u32)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let from = (next..length).find(|&at| holds(at))?;
        next = (from..length).find(|&at| !holds(at)).unwrap_or(length);
        Some((from, next))
    })
}
