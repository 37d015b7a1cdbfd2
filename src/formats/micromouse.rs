//! Micromouse mazes in binary and as mms numbers, and the contest's convention for their ends.

use super::Parsed;
use super::line_art::Style;
use super::lines::Line;
use crate::Error;
use crate::maze::{Cell, Kind, Maze, WALLS};

/// The side of a binary maze.
pub const SIDE: usize = 16;
/// One or two short rows of a matrix can name a rectangle by chance.
pub const FEWEST_NUMBERED: usize = 4;

/// The maze, running from the bottom-left cell to the centre.
pub fn with_convention(maze: Maze) -> Parsed {
    let middle = |length: u32| (length - 1) / 2..=length / 2;
    let (rows, cols) = (maze.rows(), maze.cols());
    let mut parsed = Parsed::new(maze);
    parsed.clues.assumed_start = Some(Cell::new(rows - 1, 0));
    parsed.clues.assumed_goals =
        middle(rows).flat_map(|row| middle(cols).map(move |col| Cell::new(row, col))).collect();
    parsed.spelling.line_art = Some(Style::MICROMOUSE);
    parsed
}

/// The maze, if the bytes are a binary one.
pub fn parse_binary(bytes: &[u8]) -> Option<Result<Parsed, Error>> {
    let is_binary = bytes.len() == SIDE * SIDE && bytes.iter().all(|&byte| byte <= WALLS);
    is_binary.then(|| from_columns(bytes, SIDE, |index, problem| Error::new(format!("byte {index}: {problem}"))))
}

/// The maze, if every line is `x y N E S W`.
pub fn parse_numbers<'a>(lines: impl Iterator<Item = &'a Line<'a>>) -> Option<Result<Parsed, Error>> {
    let read = |line: &'a Line<'a>| {
        let [x, y, walls @ ..] = line.numbers::<6>()?;
        let bits = walls.iter().rev().try_fold(0, |bits, &wall| (wall <= 1).then_some(bits << 1 | wall as u8))?;
        Some(((x as usize, y as usize), bits, line))
    };
    let mut cells: Vec<_> = lines.map(read).collect::<Option<_>>()?;
    cells.sort_by_key(|&(place, ..)| place);
    let height = cells.iter().map(|&((_, y), ..)| y).max()? + 1;
    let place_of = |index: usize| (index / height, index % height);
    let misplaced = cells.iter().enumerate().position(|(index, &(place, ..))| place != place_of(index));
    let Some(index) = misplaced.or((cells.len() % height != 0).then_some(cells.len())) else {
        let bits: Vec<_> = cells.iter().map(|&(_, bits, _)| bits).collect();
        let maze = from_columns(&bits, height, |index, problem| cells[index].2.error(0, problem));
        return (cells.len() >= FEWEST_NUMBERED).then_some(maze);
    };
    // A matrix six tiles wide has one 2, one 3 and nothing above 4.
    let unlike_tiles = cells.iter().flat_map(|&((x, y), ..)| [x, y]).filter(|number| !matches!(number, 0 | 1 | 4));
    let (place, _, line) = cells[index.min(cells.len() - 1)];
    let ((x, y), fault) =
        if index < cells.len() && place < place_of(index) { (place, "repeated") } else { (place_of(index), "missing") };
    (unlike_tiles.count() > 2).then(|| Err(line.error(0, format!("cell {x} {y} is {fault}; list every cell once"))))
}

/// Each cell's x, y and bits, in the order that `from_columns` takes.
pub fn to_columns(maze: &Maze) -> impl Iterator<Item = (u32, u32, u8)> {
    let bits = |code: u8| (code >> 1 | code << 3) & WALLS;
    let column = move |x| (0..maze.rows()).map(move |y| (x, y, bits(maze.code(Cell::new(maze.rows() - 1 - y, x)))));
    (0..maze.cols()).flat_map(column)
}

/// `bits` (north 1, east 2, south 4, west 8) runs up each column from the bottom, and the columns from the left.
fn from_columns(bits: &[u8], height: usize, error: impl Fn(usize, String) -> Error) -> Result<Parsed, Error> {
    let width = bits.len() / height;
    let index_of = |row: usize, col: usize| col * height + (height - 1 - row);
    let code = |bits: u8| (bits << 1 | bits >> 3) & WALLS;
    let cells = (0..bits.len()).map(|index| code(bits[index_of(index / width, index % width)])).collect();
    let maze = Maze::from_cells(Kind::Grid, height as u32, width as u32, cells);
    match maze.disagreement() {
        Some((cell, problem)) => Err(error(index_of(cell.row as usize, cell.col as usize), problem)),
        None => Ok(with_convention(maze)),
    }
}
