//! Arrays of wall codes: left 1, up 2, right 4, down 8.

use super::Parsed;
use super::table::{Table, char_of};
use crate::Error;
use crate::maze::{Cell, Kind, Maze, WALLS};

pub fn parse(mut table: Table) -> Result<Parsed, Error> {
    if let Some(index) = table.symbols.iter().position(|&symbol| symbol > WALLS) {
        let symbol = char_of(table.symbols[index]);
        return Err(table.error(index, format!("{symbol:?} is no wall code; use the numbers 0 to 15")));
    }
    let maze = Maze::from_cells(Kind::Grid, table.rows as u32, table.cols as u32, std::mem::take(&mut table.symbols));
    if let Some((cell, problem)) = maze.disagreement() {
        let problem = format!("{problem} (wall codes sum left 1, up 2, right 4, down 8; tiles are 0 to 4)");
        return Err(table.error(maze.index(cell), problem));
    }
    let mut parsed = Parsed::new(maze);
    if parsed.clues.openings.is_empty() {
        parsed.clues.assumed_start = Some(Cell::new(0, 0));
        parsed.clues.assumed_goals = vec![Cell::new(table.rows as u32 - 1, table.cols as u32 - 1)];
    }
    Ok(parsed)
}
