//! Walls drawn between posts, as `+--+` art and micromouse text are.

use super::lines::Line;
use super::{Marks, Parsed, check_size, micromouse};
use crate::Error;
use crate::maze::{Cell, Kind, Maze, Side};

/// How a drawing looks.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Style {
    post: u8,
    /// The characters between two posts.
    cell_width: usize,
    start: u8,
    goal: u8,
}

impl Style {
    pub const PLAIN: Style = Style { post: b'+', cell_width: 2, start: b'S', goal: b'E' };
    pub const MICROMOUSE: Style = Style { post: b'o', cell_width: 3, start: b'S', goal: b'G' };
}

/// Spaces, and the marks of an earlier route.
const OPEN: &[u8] = b" .*";

/// The maze, if the lines are line art.
pub fn parse(lines: &[Line]) -> Option<Result<Parsed, Error>> {
    let top = lines[0].text.trim_start_matches(' ').as_bytes();
    let post = *top.first().filter(|post| b"+oO".contains(post))?;
    let cell_width = top[1..].iter().position(|&c| c == post).filter(|&width| width > 0)?;
    let is_line_art = top.iter().all(|&c| c == post || c == b'-' || c.is_ascii_alphabetic() || c.is_ascii_whitespace())
        && !lines.iter().any(|line| line.text.contains('#'));
    let indent = lines[0].text.len() - top.len();
    let cols = (top.trim_ascii_end().len() - 1).div_ceil(cell_width + 1);
    is_line_art.then(|| read(lines, indent, cols, Style { post, cell_width, ..Style::PLAIN }))
}

fn read(lines: &[Line], indent: usize, cols: usize, style: Style) -> Result<Parsed, Error> {
    let lines = &lines[..lines.iter().rposition(|line| !line.is_blank()).map_or(0, |last| last + 1)];
    let (rows, width) = (lines.len() / 2, indent + cols * (style.cell_width + 1) + 1);
    if let Some(line) = lines.iter().step_by(2).find(|line| line.text.len() < width) {
        return Err(line.error(line.text.len(), format!("this line of posts stops short; it needs {} posts", cols + 1)));
    }
    if lines.len().is_multiple_of(2) || rows == 0 {
        return Err(lines[lines.len() - 1].error(0, "the drawing stops here; close it with a line of posts"));
    }
    check_size(rows, cols)?;
    let maze = Maze::from_cells(Kind::Grid, rows as u32, cols as u32, vec![0; rows * cols]);
    let mut drawing = Drawing { maze, style, start: None, goals: Vec::new() };
    for (y, line) in lines.iter().enumerate() {
        let text = line.text.trim_end().as_bytes();
        for (place, &c) in text.iter().enumerate() {
            let read = if (indent..width).contains(&place) {
                drawing.read(y, place - indent, c, text[place.saturating_sub(1)])
            } else if c == b' ' {
                Ok(())
            } else {
                Err("lies outside the drawing; remove it")
            };
            read.map_err(|problem| {
                let symbol = line.text.get(place..).and_then(|rest| rest.chars().next()).unwrap_or_default();
                line.error(place, format!("{symbol:?} {problem}"))
            })?;
        }
        if y % 2 == 0 && text.len() < width {
            return Err(line.error(text.len(), "a post is missing; line it up with the first line"));
        }
    }
    Ok(drawing.finish())
}

struct Drawing {
    maze: Maze,
    style: Style,
    start: Option<Cell>,
    goals: Vec<Cell>,
}

impl Drawing {
    /// Takes in the character `c`, which follows `previous`, `y` lines down and `x` places along.
    fn read(&mut self, y: usize, x: usize, c: u8, previous: u8) -> Result<(), &'static str> {
        let pitch = self.style.cell_width + 1;
        let (row, col) = ((y / 2) as u32, (x / pitch) as u32);
        let cell = Cell::new(row.min(self.maze.rows() - 1), col.min(self.maze.cols() - 1));
        let (side, stroke) = match (y % 2, x % pitch) {
            (0, 0) if c == self.style.post => return Ok(()),
            (0, 0) => return Err("stands where a post should; line it up with the first line"),
            (0, 2..) if (c == b'-') != (previous == b'-') => {
                return Err("leaves a wall half drawn; fill or clear the gap");
            }
            (0, _) => (if row == cell.row { Side::Up } else { Side::Down }, b'-'),
            (_, 0) => (if col == cell.col { Side::Left } else { Side::Right }, b'|'),
            _ => return self.mark(cell, c),
        };
        if c == stroke {
            self.maze.set_wall(cell, side, true);
        } else if self.maze.beside(cell, side).is_none() {
            self.mark(cell, c)?;
        } else if !OPEN.contains(&c) {
            return Err("lies between two cells; put a wall or a space there");
        }
        Ok(())
    }

    fn mark(&mut self, cell: Cell, c: u8) -> Result<(), &'static str> {
        match c.to_ascii_uppercase() {
            b'S' | b'P' | b'A' => {
                self.style.start = c;
                if self.start.replace(cell).is_some() {
                    return Err("is a second start; keep only one");
                }
            }
            b'E' | b'G' | b'F' | b'B' => {
                self.style.goal = c;
                self.goals.push(cell);
            }
            b'|' | b'-' => return Err("is out of line with the posts; move it"),
            _ if OPEN.contains(&c) => {}
            _ => return Err("is an unknown symbol; use S for the start and E or G for an end"),
        }
        Ok(())
    }

    fn finish(mut self) -> Parsed {
        let size = (self.maze.rows(), self.maze.cols());
        let has_contest_size = self.style.cell_width == 3 && matches!(size, (16, 16) | (32, 32));
        let is_micromouse = self.style.post != b'+' || has_contest_size;
        if is_micromouse && self.goals.is_empty() {
            self.style.goal = Style::MICROMOUSE.goal;
        }
        let mut parsed = if is_micromouse { micromouse::with_convention(self.maze) } else { Parsed::new(self.maze) };
        self.goals.sort_unstable();
        self.goals.dedup();
        (parsed.clues.starts, parsed.clues.goals) = (self.start.into_iter().collect(), self.goals);
        parsed.spelling.line_art = Some(self.style);
        parsed
    }
}

pub fn write(maze: &Maze, style: Style, marks: Marks) -> String {
    let pitch = style.cell_width + 1;
    let width = maze.cols() as usize * pitch + 2;
    let mut text = vec![b' '; width * (2 * maze.rows() as usize + 1)];
    for (y, line) in text.chunks_mut(width).enumerate() {
        if y % 2 == 0 {
            line.iter_mut().step_by(pitch).for_each(|post| *post = style.post);
        }
        line[width - 1] = b'\n';
    }
    let inside = |cell: Cell| (2 * cell.row as usize + 1) * width + cell.col as usize * pitch + 1;
    for cell in maze.all_cells() {
        let at = inside(cell);
        for side in Side::ALL.into_iter().filter(|&side| maze.has_wall(cell, side)) {
            match side {
                Side::Left => text[at - 1] = b'|',
                Side::Right => text[at + style.cell_width] = b'|',
                Side::Up => text[at - width..][..style.cell_width].fill(b'-'),
                Side::Down => text[at + width..][..style.cell_width].fill(b'-'),
            }
        }
    }
    for (cells, mark) in [(marks.path, b'.'), (marks.goals, style.goal), (marks.start.as_slice(), style.start)] {
        cells.iter().for_each(|&cell| text[inside(cell) + (style.cell_width - 1) / 2] = mark);
    }
    String::from_utf8(text).expect("every mark is ASCII")
}
