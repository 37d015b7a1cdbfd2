//! Writing a maze as text or as its array, so that it reads back as the same maze.

use std::borrow::Cow;
use std::io::{self, Write};

use super::line_art::{self, Style};
use super::micromouse::{FEWEST_NUMBERED, SIDE, to_columns};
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
    let grid = as_grid(maze)?;
    let cell_of = |at: Cell| match maze.kind() {
        Kind::Grid => at,
        _ => Cell::new((at.row / 2).min(grid.rows() - 1), (at.col / 2).min(grid.cols() - 1)),
    };
    let goals: Vec<_> = marks.goals.iter().copied().map(cell_of).collect();
    Ok(line_art::write(&grid, Style::MICROMOUSE, Marks { start: marks.start.map(cell_of), goals: &goals, path: &[] }))
}

/// The walls as a binary micromouse file.
pub fn write_maz(maze: &Maze) -> Result<Vec<u8>, Error> {
    let grid = as_grid(maze)?;
    let (rows, cols) = (grid.rows() as usize, grid.cols() as usize);
    if (rows, cols) != (SIDE, SIDE) {
        return Err(Error::new(format!("a maz file holds {SIDE}x{SIDE} cells, not {rows}x{cols}; write num instead")));
    }
    Ok(to_columns(&grid).map(|(.., bits)| bits).collect())
}

/// The walls as the mms simulator's numbers.
pub fn write_num(maze: &Maze) -> Result<String, Error> {
    let grid = as_grid(maze)?;
    if grid.cells().len() < FEWEST_NUMBERED {
        return Err(Error::new("so few cells would be read back as a matrix of tiles; write json instead"));
    }
    let line = |(x, y, bits): (u32, u32, u8)| {
        let [north, east, south, west] = [0, 1, 2, 3].map(|bit| bits >> bit & 1);
        format!("{x} {y} {north} {east} {south} {west}\n")
    };
    Ok(to_columns(&grid).map(line).collect())
}

fn as_grid(maze: &Maze) -> Result<Cow<'_, Maze>, Error> {
    check_fits_text(maze)?;
    let grid = if maze.kind() == Kind::Grid { Some(Cow::Borrowed(maze)) } else { maze.to_grid().map(Cow::Owned) };
    grid.ok_or_else(|| {
        Error::new(
            "a micromouse file cannot hold tiles that do not alternate between cells and walls; write txt instead",
        )
    })
}

/// Points as CSV, under a header.
pub fn write_waypoints(points: &[[f64; 2]]) -> String {
    std::iter::once("x,y\n".into()).chain(points.iter().map(|[x, y]| format!("{x},{y}\n"))).collect()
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
