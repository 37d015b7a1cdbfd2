//! Writing a maze as text or as its array, so that it reads back as the same maze.

use std::io::{self, Write};

use super::line_art::{self, Style};
use super::table::HIGHEST_TILE;
use super::tiles::{self, Legend};
use super::{Marks, Spelling};
use crate::Error;
use crate::maze::{Cell, Kind, Maze, SOLID, WALLS};

/// The maze as text: in its own spelling if it came from text, else as line art or character tiles.
pub fn write_text(maze: &Maze, spelling: &Spelling, marks: Marks) -> Result<String, Error> {
    check_fits_text(maze)?;
    Ok(match maze.kind() {
        Kind::Grid => line_art::write(maze, spelling.line_art.unwrap_or(Style::PLAIN), marks),
        _ => tiles::write(maze, &spelling.tiles.clone().unwrap_or_else(|| Legend::plain(maze)), marks),
    })
}

/// The maze as micromouse simulators read it: with its ends, and without the route.
pub fn write_micromouse(maze: &Maze, marks: Marks) -> Result<String, Error> {
    check_fits_text(maze)?;
    if maze.kind() == Kind::Grid {
        return Ok(line_art::write(maze, Style::MICROMOUSE, Marks { path: &[], ..marks }));
    }
    let grid = maze.to_grid().ok_or_else(|| {
        Error::new("micromouse text cannot hold tiles that do not alternate between cells and walls; write txt instead")
    })?;
    let cell_of = |tile: Cell| Cell::new((tile.row / 2).min(grid.rows() - 1), (tile.col / 2).min(grid.cols() - 1));
    let goals: Vec<_> = marks.goals.iter().copied().map(cell_of).collect();
    write_micromouse(&grid, Marks { start: marks.start.map(cell_of), goals: &goals, path: &[] })
}

/// The array of wall codes or tiles, as CSV.
pub fn write_csv(maze: &Maze) -> Result<String, Error> {
    check_has_cells(maze)?;
    if passes_for_tiles(maze) {
        return Err(Error::new(
            "this maze has so few walls that its codes would be read back as tiles; write json instead",
        ));
    }
    // Without a comma, 13 would be read back as two tiles.
    let ending = if maze.cols() == 1 { ",\n" } else { "\n" };
    Ok(array_rows(maze).flat_map(|row| [row, ending.to_owned()]).collect())
}

/// The array of wall codes or tiles, as JSON with a row to a line.
/// Codes that would be read back as tiles go under `walls`; any other array is bare.
pub fn write_array(maze: &Maze, out: &mut impl Write) -> io::Result<()> {
    check_has_cells(maze).map_err(io::Error::other)?;
    let (opening, closing) = if passes_for_tiles(maze) { ("{\"walls\":[", "]}") } else { ("[", "]") };
    for (index, row) in array_rows(maze).enumerate() {
        out.write_all(format!("{}\n[{row}]", if index == 0 { opening } else { "," }).as_bytes())?;
    }
    writeln!(out, "\n{closing}")
}

/// Each row's numbers, with commas between.
fn array_rows(maze: &Maze) -> impl Iterator<Item = String> {
    maze.cells().chunks(maze.cols() as usize).map(|cells| {
        let mut row = String::with_capacity(3 * cells.len());
        for &cell in cells {
            let number = if maze.kind() == Kind::Grid { cell & WALLS } else { cell / SOLID };
            row.extend((number >= 10).then_some('1').into_iter().chain([char::from(b'0' + number % 10), ',']));
        }
        row.pop();
        row
    })
}

fn passes_for_tiles(maze: &Maze) -> bool {
    maze.kind() == Kind::Grid && maze.cells().iter().all(|&code| code <= HIGHEST_TILE)
}

fn check_has_cells(maze: &Maze) -> Result<(), Error> {
    if maze.kind() == Kind::Freeform {
        return Err(Error::new("a free-form maze has no rows and columns to write; write png, svg or json instead"));
    }
    Ok(())
}

fn check_fits_text(maze: &Maze) -> Result<(), Error> {
    if maze.costs().is_some() && maze.kind() != Kind::Freeform {
        return Err(Error::new("text cannot hold the costs of this maze's cells; write json instead"));
    }
    check_has_cells(maze)
}
