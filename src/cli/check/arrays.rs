//! How a maze differs from an expected array: edge by edge, or by being turned.

use super::difference::Differences;
use crate::cli::summary::shape;
use crate::formats::Whole;
use crate::maze::WALLS;
use crate::{Cell, Kind, Maze, Side};

/// One of the ways to lay a rectangle on itself: rows and columns change places, and then either runs backwards.
#[derive(Clone, Copy)]
struct Turn {
    name: &'static str,
    swaps: bool,
    reverses_rows: bool,
    reverses_cols: bool,
}

const TURNS: [Turn; 7] = [
    Turn::new("transposed", true, false, false),
    Turn::new("turned a quarter clockwise", true, false, true),
    Turn::new("turned a quarter anticlockwise", true, true, false),
    Turn::new("turned half round", false, true, true),
    Turn::new("mirrored left to right", false, false, true),
    Turn::new("mirrored top to bottom", false, true, false),
    Turn::new("transposed and turned half round", true, true, true),
];

pub fn compare(expected: &[Vec<Whole<u8>>], maze: &Maze) -> Differences {
    let mut differences = Differences::default();
    let odd_row = expected.iter().find(|row| row.len() != maze.cols() as usize);
    if maze.kind() == Kind::Freeform || expected.len() != maze.rows() as usize || odd_row.is_some() {
        let cols = odd_row.or(expected.first()).map_or(0, Vec::len);
        differences.lines.push(format!("expected {}x{cols} cells, found a {}", expected.len(), shape(maze)));
    } else {
        let wanted = |cell: Cell| expected[cell.row as usize][cell.col as usize].0;
        let differing = maze.all_cells().filter(|&cell| wanted(cell) != number(maze, cell));
        differing.for_each(|cell| add_cell(&mut differences, maze, cell, wanted));
    }
    if !differences.lines.is_empty()
        && maze.kind() != Kind::Freeform
        && let Some(turn) = TURNS.iter().find(|turn| turn.leads_from(expected, maze))
    {
        differences.lines = vec![format!("the maze is the expected array, merely {}", turn.name)];
        differences.turned = Some(turn.name);
    }
    differences
}

fn number(maze: &Maze, cell: Cell) -> u8 {
    if maze.kind() == Kind::Grid { maze.code(cell) } else { maze.is_solid(cell).into() }
}

fn add_cell(differences: &mut Differences, maze: &Maze, cell: Cell, wanted: impl Fn(Cell) -> u8) {
    let mut say =
        |what: &str| differences.lines.push(format!("row {}, column {}: expected {what}", cell.row, cell.col));
    match (maze.kind(), wanted(cell)) {
        (Kind::Grid, code @ ..=WALLS) => {
            let differs =
                |cell, side: Side| wanted(cell) <= WALLS && (wanted(cell) ^ maze.code(cell)) & side.bit() != 0;
            // An edge that both of its cells have wrong is named once, with the first.
            let is_named =
                |side: Side| maze.beside(cell, side).is_some_and(|next| next < cell && differs(next, side.opposite()));
            for side in Side::ALL.into_iter().filter(|&side| differs(cell, side) && !is_named(side)) {
                say(&format!("{} wall on the {}", if code & side.bit() != 0 { "a" } else { "no" }, side.name()));
                differences.edges.push((cell.row, cell.col, side));
            }
            return;
        }
        (Kind::Block, 0) => say("road"),
        (Kind::Block, 1) => say("a wall tile"),
        (_, other) => say(&format!("{other}, which a {} cannot hold", shape(maze))),
    }
    differences.cells.push(cell);
}

impl Turn {
    const fn new(name: &'static str, swaps: bool, reverses_rows: bool, reverses_cols: bool) -> Self {
        Self { name, swaps, reverses_rows, reverses_cols }
    }

    /// A picture that is turned has other codes. An array that is turned as numbers keeps them.
    fn leads_from(self, expected: &[Vec<Whole<u8>>], maze: &Maze) -> bool {
        let (rows, cols) = if self.swaps { (maze.cols(), maze.rows()) } else { (maze.rows(), maze.cols()) };
        let before = |cell: Cell| {
            let row = if self.reverses_rows { maze.rows() - 1 - cell.row } else { cell.row };
            let col = if self.reverses_cols { maze.cols() - 1 - cell.col } else { cell.col };
            let (row, col) = if self.swaps { (col, row) } else { (row, col) };
            expected[row as usize][col as usize].0
        };
        let gives_maze =
            |change: &dyn Fn(u8) -> u8| maze.all_cells().all(|cell| change(before(cell)) == number(maze, cell));
        expected.len() == rows as usize
            && expected.iter().all(|row| row.len() == cols as usize)
            && (gives_maze(&|number| number) || maze.kind() == Kind::Grid && gives_maze(&|code| self.code(code)))
    }

    fn code(self, code: u8) -> u8 {
        let turned = |side: Side| {
            let side = if self.swaps { Side::ALL[side as usize ^ 1] } else { side };
            let is_reversed =
                if matches!(side, Side::Up | Side::Down) { self.reverses_rows } else { self.reverses_cols };
            if is_reversed { side.opposite() } else { side }
        };
        Side::ALL.into_iter().filter(|side| code & side.bit() != 0).map(|side| turned(side).bit()).sum()
    }
}
