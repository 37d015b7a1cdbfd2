//! The maps of the Moving AI benchmarks.

use super::lines::Line;
use super::{Parsed, check_size};
use crate::Error;
use crate::maze::{Clues, Kind, Maze, SOLID, Side};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Terrain {
    Land,
    Water,
    Blocked,
}

/// The map, if the lines are one.
pub fn parse(lines: &[Line]) -> Option<Result<Parsed, Error>> {
    let is = |line: &Line, words: [&str; 2]| line.text.split_whitespace().take(3).map(str::to_lowercase).eq(words);
    let first = lines.iter().find(|line| !line.is_blank())?;
    if is(first, ["version", "1"]) || is(first, ["version", "1.0"]) {
        return Some(Err(Error::new(
            "this is a list of Moving AI scenarios, not a maze; give the .map file that it names",
        )));
    }
    let header = lines.iter().position(|line| is(line, ["type", "octile"]))?;
    Some(read(&lines[header..].iter().filter(|line| !line.is_blank()).collect::<Vec<_>>()))
}

fn read(lines: &[&Line]) -> Result<Parsed, Error> {
    let header_size = |name: &str| {
        lines
            .iter()
            .take(3)
            .find_map(|line| line.text.to_lowercase().trim().strip_prefix(name)?.trim().parse::<usize>().ok())
    };
    let has_map = lines.get(3).is_some_and(|line| line.text.trim().eq_ignore_ascii_case("map"));
    let (Some(rows), Some(cols), true) = (header_size("height"), header_size("width"), has_map) else {
        return Err(lines[0].error(0, "the header is broken; the next lines must be `height N`, `width N` and `map`"));
    };
    check_size(rows, cols)?;
    let body = &lines[4..];
    if body.len() != rows {
        return Err(lines[1].error(0, format!("the header says {rows} rows, but {} follow; mend it", body.len())));
    }
    let mut terrain = Vec::new();
    for line in body {
        let row = line.text.trim_end();
        for (place, c) in row.chars().enumerate() {
            terrain.push(match c.to_ascii_uppercase() {
                '.' | 'G' | 'S' => Terrain::Land,
                'W' => Terrain::Water,
                '@' | 'O' | 'T' => Terrain::Blocked,
                _ => return Err(line.error(place, format!("unknown terrain {c:?}; use one of . G S W @ O T"))),
            });
        }
        if row.len() != cols {
            let problem = format!("this row has {} tiles, but the header says {cols}; mend it", row.len());
            return Err(line.error(row.len().min(cols), problem));
        }
    }
    let maze = to_maze(&terrain, rows as u32, cols as u32);
    Ok(Parsed { maze, clues: Clues::default(), spelling: Default::default(), saved: None })
}

fn to_maze(terrain: &[Terrain], rows: u32, cols: u32) -> Maze {
    let cells = terrain.iter().map(|&tile| if tile == Terrain::Blocked { SOLID } else { 0 }).collect();
    if !terrain.contains(&Terrain::Water) {
        return Maze::from_cells(Kind::Block, rows, cols, cells);
    }
    // A shore is a wall between two tiles of road, which only a grid can hold.
    let mut maze = Maze::from_cells(Kind::Grid, rows, cols, cells);
    for (cell, side) in maze.all_cells().flat_map(|cell| Side::ALL.map(|side| (cell, side))) {
        let beyond = maze.beside(cell, side).map(|next| terrain[maze.index(next)]);
        maze.set_wall(cell, side, maze.is_solid(cell) || beyond != Some(terrain[maze.index(cell)]));
    }
    maze
}
