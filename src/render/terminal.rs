//! The maze in box characters.

use std::collections::HashMap;

use super::Scene;
use super::drawing::wall_from_post;
use crate::maze::{Cell, Kind, Maze, Side};

/// Wider drawings wrap in any terminal.
const MAX_COLUMNS: u32 = 240;
const MAX_ROWS: u32 = 240;
/// Grids up to this many cells wide get cells that look square.
const ROOMY_CELLS: u32 = 29;
/// A post, by the sum of the walls that leave it: left 1, up 2, right 4, down 8.
const POSTS: [char; 16] = [' ', '╴', '╵', '┘', '╶', '─', '└', '┴', '╷', '┐', '│', '┤', '┌', '┬', '├', '┼'];

/// None where the maze has no cells, or too many for a terminal.
pub fn box_characters(scene: &Scene) -> Option<String> {
    let maze = scene.maze;
    if maze.kind() == Kind::Freeform || 2 * maze.cols() > MAX_COLUMNS || maze.rows() > MAX_ROWS {
        return None;
    }
    let marks: HashMap<Cell, char> = (scene.path.iter().map(|&cell| (cell, '•')))
        .chain(scene.goals.iter().map(|&cell| (cell, 'E')))
        .chain(scene.start.map(|cell| (cell, 'S')))
        .collect();
    let mark = |cell| marks.get(&cell).copied().unwrap_or(' ');
    let lines = if maze.kind() == Kind::Grid { grid_lines(maze, mark) } else { tile_lines(maze, mark) };
    Some(lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect())
}

fn tile_lines(maze: &Maze, mark: impl Fn(Cell) -> char) -> Vec<String> {
    let tile = |cell| if maze.is_solid(cell) { ['█', '█'] } else { [mark(cell), ' '] };
    (0..maze.rows()).map(|row| (0..maze.cols()).flat_map(|col| tile(Cell::new(row, col))).collect()).collect()
}

fn grid_lines(maze: &Maze, mark: impl Fn(Cell) -> char) -> Vec<String> {
    let pad = usize::from(maze.cols() <= ROOMY_CELLS);
    let mut lines = Vec::new();
    for row in 0..=maze.rows() {
        let (mut posts, mut cells) = (String::new(), String::new());
        for col in 0..=maze.cols() {
            let leaves = |side| wall_from_post(maze, row, col, side);
            posts.push(POSTS[Side::ALL.into_iter().filter(|&side| leaves(side)).map(Side::bit).sum::<u8>() as usize]);
            posts += &if leaves(Side::Right) { "─" } else { " " }.repeat(1 + 2 * pad);
            let wall = if leaves(Side::Down) { '│' } else { ' ' };
            cells += &format!("{wall}{:^width$}", mark(Cell::new(row, col)), width = 1 + 2 * pad);
        }
        lines.extend([posts, cells]);
    }
    lines.pop();
    lines
}
