//! Maze files in and out.

mod codes;
mod json;
mod json_rows;
mod line_art;
mod lines;
mod margins;
mod micromouse;
mod moving_ai;
mod rows;
mod saved;
mod table;
#[cfg(test)]
mod tests;
mod tiles;
mod whole;
mod write;

pub use saved::{Edge, Like, Place, Saved};
pub use whole::{JsonCell, Whole};
pub use write::{write_array, write_csv, write_maz, write_micromouse, write_num, write_text, write_waypoints};

use self::lines::Line;
use crate::Error;
use crate::maze::{Cell, Clues, Kind, Maze, check_size};

/// Room for the largest maze as a JSON array.
const MAX_FILE_BYTES: usize = crate::picture::MAX_FILE_BYTES as usize;
const MAX_MAZES: usize = 100_000;

/// How a file spelt its maze, so that the solved maze can go back in the same symbols.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Spelling {
    tiles: Option<tiles::Legend>,
    line_art: Option<line_art::Style>,
}

/// One maze of a file.
#[derive(Clone, Debug)]
pub struct Parsed {
    /// The walls or tiles.
    pub maze: Maze,
    /// What the file says of the ends.
    pub clues: Clues,
    /// The symbols that it came in.
    pub spelling: Spelling,
    /// What a report keeps beyond its array and its ends.
    pub saved: Option<Box<Saved>>,
}

impl Parsed {
    /// A maze whose only clues so far are the openings in its border.
    fn new(maze: Maze) -> Self {
        // Where much of the border is road, the maze has no border, and so no openings in it.
        let open_sides = maze.border().filter(|&edge| maze.is_open(edge)).count();
        let has_border = maze.kind() == Kind::Grid || 3 * open_sides < maze.border().count();
        let mut openings = if has_border { maze.openings() } else { Vec::new() };
        openings.sort_unstable();
        Self { maze, clues: Clues { openings, ..Clues::default() }, spelling: Spelling::default(), saved: None }
    }

    /// Checks an end that the file gives as numbers.
    fn road_at(&self, what: &str, cell: Cell) -> Result<Cell, Error> {
        let place = format!("the {what}, at row {}, column {},", cell.row, cell.col);
        if !self.maze.contains(cell) {
            let (rows, cols) = (self.maze.rows(), self.maze.cols());
            Err(Error::new(format!("{place} lies outside the {rows}x{cols} maze; count from 0")))
        } else if self.maze.is_solid(cell) {
            Err(Error::new(format!("{place} lies on a wall; move it onto the road")))
        } else {
            Ok(cell)
        }
    }
}

/// The ends and the route to mark in a written maze. Any of them may be missing.
#[derive(Clone, Copy, Default)]
pub struct Marks<'a> {
    /// Where the route begins.
    pub start: Option<Cell>,
    /// Where it may finish.
    pub goals: &'a [Cell],
    /// The route, both ends included.
    pub path: &'a [Cell],
}

/// Every maze in a file, told by its content. Never empty.
pub fn parse(bytes: &[u8]) -> Vec<Result<Parsed, Error>> {
    match parse_file(bytes) {
        Ok(mazes) if mazes.is_empty() => vec![Err(not_a_maze_file())],
        Ok(mazes) => mazes,
        Err(error) => vec![Err(error)],
    }
}

fn parse_file(bytes: &[u8]) -> Result<Vec<Result<Parsed, Error>>, Error> {
    if let Some(maze) = micromouse::parse_binary(bytes) {
        return Ok(vec![maze]);
    }
    let text = decode(bytes)?;
    if json::is_json(&text) {
        return json::parse(&text);
    }
    let lines = lines::split(&text)?;
    if let Some(maze) = moving_ai::parse(&lines) {
        return Ok(vec![maze]);
    }
    let blocks = lines::blocks(&lines);
    if let Some(maze) = micromouse::parse_numbers(blocks.iter().copied().flatten()) {
        return Ok(vec![maze]);
    }
    check_count(blocks.len())?;
    let mazes: Vec<_> = blocks.iter().copied().map(parse_block).collect();
    Ok(rejoin_table(&blocks, &mazes).map_or(mazes, |table| vec![Ok(table)]))
}

/// An empty row can stray into a table. Its parts are then one maze, if they are whole together and none is alone.
fn rejoin_table(blocks: &[&[Line]], parts: &[Result<Parsed, Error>]) -> Option<Parsed> {
    let is_whole = |Parsed { clues, .. }: &Parsed| {
        clues.assumed_start.is_some() || !clues.starts.is_empty() && !clues.goals.is_empty()
    };
    let is_table = blocks.first()?[0].text.contains(|c: char| c.is_ascii_digit() || ",;\t".contains(c));
    if !is_table || parts.len() == 1 || parts.iter().flatten().any(is_whole) {
        return None;
    }
    rows::parse(&blocks.concat()).ok().filter(is_whole)
}

fn parse_block(lines: &[Line]) -> Result<Parsed, Error> {
    line_art::parse(lines).unwrap_or_else(|| rows::parse(lines))
}

fn decode(bytes: &[u8]) -> Result<std::borrow::Cow<'_, str>, Error> {
    /// Any binary file shows a control character this early.
    const SAMPLE_BYTES: usize = 1024;
    let decode = |bytes| encoding_rs::UTF_8.decode(bytes).0;
    if decode(&bytes[..bytes.len().min(SAMPLE_BYTES)]).contains(|c: char| c.is_ascii_control() && !c.is_whitespace()) {
        return Err(not_a_maze_file());
    }
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::new("the file is over the limit of 1 GiB; split it, or save the maze as a PNG"));
    }
    let text = decode(bytes);
    if text.trim().is_empty() {
        return Err(Error::new("the file is empty; give a picture of a maze, or a maze file"));
    }
    Ok(text)
}

fn not_a_maze_file() -> Error {
    Error::new(
        "neither a picture nor a maze file; give a picture such as a JPEG or PNG, or a maze as text, CSV or JSON",
    )
}

fn check_count(mazes: usize) -> Result<(), Error> {
    if mazes > MAX_MAZES {
        return Err(Error::new(format!("the file holds over {MAX_MAZES} mazes, the limit; split it")));
    }
    Ok(())
}
