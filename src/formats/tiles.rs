//! Character tiles and matrices: one symbol for each tile.

use super::rows::Header;
use super::table::{FULL_BLOCK, Symbol, Table, char_of, unknown};
use super::{Marks, Parsed};
use crate::Error;
use crate::maze::{Cell, Kind, Maze, SOLID, WALLS};
use crate::search::analyse;

/// The first of these that a maze holds is its wall.
pub const WALL_SYMBOLS: &[Symbol] = &[b'#', FULL_BLOCK, b'*', b'X', b'x'];

/// The symbols and layout of a maze of tiles.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Legend {
    wall: Symbol,
    road: Symbol,
    start: Symbol,
    end: Symbol,
    pub separator: String,
    pub header: Header,
}

impl Legend {
    /// For a maze that did not come as text.
    pub fn plain(maze: &Maze) -> Self {
        // Spaces are easiest on the eye, but a whole border of them could not be told from a margin.
        let road = if maze.border().filter(|&edge| maze.is_open(edge)).count() < maze.rows().min(maze.cols()) as usize {
            b' '
        } else {
            b'.'
        };
        Self { wall: b'#', road, start: b'S', end: b'E', separator: String::new(), header: Header::None }
    }

    fn of(table: &Table) -> Result<Self, Error> {
        let mut present = [false; 256];
        table.symbols.iter().for_each(|&symbol| present[usize::from(symbol)] = true);
        let first_of = |symbols: &[Symbol]| symbols.iter().copied().find(|&symbol| present[usize::from(symbol)]);
        let is_matrix = first_of(&[0, 1]).is_some() || first_of(&[2, 3]).is_some() && first_of(b"#.- ").is_none();
        let wall = if is_matrix { 1 } else { first_of(WALL_SYMBOLS).unwrap_or(b'#') };
        if wall == b'*'
            && let Some(cross) = table.symbols.iter().position(|symbol| b"Xx".contains(symbol))
        {
            return Err(table.error(cross, "either * or X could be the wall; write the walls as #"));
        }
        let start = first_of(b"Ss").or(first_of(&[2]).filter(|_| is_matrix)).or(first_of(b"Aa"));
        let ends: &[Symbol] = match start {
            Some(b'A' | b'a') => b"Bb",
            Some(b'S' | b's') if wall == b'#' => b"EeGgFfXx",
            Some(_) => b"EeGgFf",
            None => b"EeGgFfBb",
        };
        let end = first_of(&[3]).filter(|_| is_matrix).or(first_of(ends));
        let (usual_start, usual_end) = match (start, end) {
            (Some(b'A' | b'a'), _) | (_, Some(b'B' | b'b')) => (b'A', b'B'),
            _ if is_matrix => (2, 3),
            _ => (b'S', b'E'),
        };
        let road = if is_matrix { 0 } else { first_of(b"- .").unwrap_or(b'.') };
        let (start, end) = (start.unwrap_or(usual_start), end.unwrap_or(usual_end));
        Ok(Self { wall, road, start, end, separator: String::new(), header: Header::None })
    }

    /// Whether the symbol is road, bare or marked by an earlier route.
    fn is_road(&self, symbol: Symbol) -> bool {
        if self.road == 0 { matches!(symbol, 0 | 4) } else { b".- *+".contains(&symbol) }
    }

    fn route(&self, maze: &Maze) -> Symbol {
        match self.road {
            0 => 4,
            // A star would be read back as the wall, unless a # is there to outrank it.
            b'.' if self.wall == b'#' && maze.cells().contains(&SOLID) => b'*',
            b'.' => b'+',
            _ => b'.',
        }
    }
}

pub fn parse(table: &Table) -> Result<Parsed, Error> {
    let legend = Legend::of(table)?;
    let (mut start, mut end) = (None, None);
    let mut cells = Vec::with_capacity(table.symbols.len());
    for (index, symbol) in table.symbols.iter().enumerate() {
        let is_wall = symbol.eq_ignore_ascii_case(&legend.wall);
        cells.push(if is_wall { SOLID } else { 0 });
        if is_wall || legend.is_road(*symbol) {
            continue;
        }
        let (found, what) = match symbol {
            _ if symbol.eq_ignore_ascii_case(&legend.start) => (&mut start, "start"),
            _ if symbol.eq_ignore_ascii_case(&legend.end) => (&mut end, "end"),
            0..=WALLS => return Err(table.error(index, unknown(&symbol.to_string()))),
            _ => return Err(table.error(index, unknown(&char_of(*symbol).to_string()))),
        };
        if found.replace(index).is_some() {
            return Err(table.error(index, format!("a second {what}; keep only one")));
        }
    }
    let maze = Maze::from_cells(Kind::Block, table.rows as u32, table.cols as u32, cells);
    if legend.road == 0 && zero_looks_like_the_wall(table) {
        let problem =
            "0 looks like the wall here, but stands for road; swap 0 and 1, or write walls as # and road as .";
        return Err(table.error(0, problem));
    }
    let [starts, goals] = [start, end].map(|index| index.map(|index| maze.cell_at(index)).into_iter().collect());
    let mut parsed = Parsed::new(maze);
    (parsed.clues.starts, parsed.clues.goals, parsed.spelling.tiles) = (starts, goals, Some(legend));
    Ok(parsed)
}

/// Whether the zeros close the border round one network of ones, as walls close it round a road.
fn zero_looks_like_the_wall(table: &Table) -> bool {
    /// Below this, a few obstacles in an open field look the same.
    const SMALLEST_SIDE: usize = 5;
    let (rows, cols) = (table.rows, table.cols);
    if rows.min(cols) < SMALLEST_SIDE {
        return false;
    }
    let ring = |depth: usize| {
        let across = (depth..cols - depth).flat_map(move |col| [(depth, col), (rows - 1 - depth, col)]);
        let down = (depth + 1..rows - 1 - depth).flat_map(move |row| [(row, depth), (row, cols - 1 - depth)]);
        across.chain(down).map(|(row, col)| table.symbols[row * cols + col])
    };
    let ways_in = ring(0).filter(|&symbol| symbol != 0).count();
    let is_margin_round_a_wall = ways_in == 0 && ring(1).filter(|&symbol| symbol == 0).count() <= 2;
    if ways_in > 2 || is_margin_round_a_wall {
        return false;
    }
    let cells: Vec<_> = table.symbols.iter().map(|&symbol| if symbol == 0 { SOLID } else { 0 }).collect();
    let road = cells.iter().filter(|&&cell| cell == 0).count();
    let swapped = Maze::from_cells(Kind::Block, rows as u32, cols as u32, cells);
    let on_road = swapped.all_cells().find(|&cell| !swapped.is_solid(cell));
    // A maze's road fills about half of it, in corridors: a solid lump would be all loops.
    let analysis = analyse(&swapped, on_road);
    5 * road >= 2 * (rows - 2) * (cols - 2) && analysis.unreachable == Some(0) && 4 * analysis.loops < road
}

pub fn write(maze: &Maze, legend: &Legend, marks: Marks) -> String {
    // A whole column of spaces at either side would be read back as a margin.
    let is_open = |col| (0..maze.rows()).all(|row| !maze.is_solid(Cell::new(row, col)));
    let needs_dots = legend.road == b' ' && (is_open(0) || is_open(maze.cols() - 1));
    let legend = &Legend { road: if needs_dots { b'.' } else { legend.road }, ..legend.clone() };
    let mut symbols: Vec<_> =
        maze.cells().iter().map(|&cell| if cell & SOLID != 0 { legend.wall } else { legend.road }).collect();
    let route = legend.route(maze);
    marks.path.iter().for_each(|&cell| symbols[maze.index(cell)] = route);
    // Tiles hold one end: the one that was reached.
    let end = marks.path.last().or(marks.goals.first()).copied();
    let (rows, cols) = (maze.rows(), maze.cols());
    let mut text = match (legend.header, marks.start, end) {
        (Header::SizeAndEnds, Some(Cell { row, col }), Some(end)) => {
            format!("{cols} {rows}\n{col} {row}\n{} {}\n", end.col, end.row)
        }
        (Header::Size, ..) => format!("{rows} {cols}\n"),
        _ => String::new(),
    };
    for (cell, symbol) in [(end, legend.end), (marks.start, legend.start)] {
        cell.into_iter().for_each(|cell| symbols[maze.index(cell)] = symbol);
    }
    for row in symbols.chunks(cols as usize) {
        for (col, &symbol) in row.iter().enumerate() {
            text += if col == 0 { "" } else { &legend.separator };
            text.push(char_of(symbol));
        }
        text.push('\n');
    }
    text
}
