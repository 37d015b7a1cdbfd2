//! A maze's exact array and ends.

use std::collections::{HashMap, VecDeque};

use mazecv::internals::{Generator, generate};
use mazecv::{Cell, Side};

use super::Dice;

/// A row and a column.
pub type Place = [usize; 2];

/// Added to the code of a cell that is no part of a shaped maze.
pub const OUTSIDE: u8 = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    pub walls: Vec<Vec<u8>>,
    /// The start and the end, if the picture shows them.
    pub ends: Option<[Place; 2]>,
}

impl Puzzle {
    /// A closed maze, a quarter of the time with loops.
    pub fn draw(dice: &mut Dice, rows: usize, cols: usize) -> Self {
        loop {
            let loops = if dice.chance(0.25) { dice.below((rows - 1) * (cols - 1) / 8 + 1) } else { 0 };
            let maze = generate(rows as u32, cols as u32, dice.pick(Generator::ALL), loops, dice.0.u64(..)).unwrap();
            let code = |row: usize, col: usize| {
                let border = [col == 0, row == 0, col == cols - 1, row == rows - 1];
                let closed: u8 = Side::ALL.iter().zip(border).map(|(side, edge)| side.bit() * u8::from(edge)).sum();
                maze.code(Cell::new(row as u32, col as u32)) | closed
            };
            let walls = (0..rows).map(|row| (0..cols).map(|col| code(row, col)).collect()).collect();
            let puzzle = Self { walls, ends: None };
            if puzzle.shows_every_line() {
                return puzzle;
            }
        }
    }

    /// Without a wall between two rows or columns, not even a person could count them.
    pub fn shows_every_line(&self) -> bool {
        let shows_rows = |maze: &Self| maze.walls.iter().all(|row| row.iter().any(|code| code & Side::Up.bit() != 0));
        shows_rows(self) && shows_rows(&self.turned())
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        let all = (0..self.rows()).flat_map(|row| (0..self.cols()).map(move |col| [row, col]));
        all.filter(|&[row, col]| self.walls[row][col] & OUTSIDE == 0)
    }

    /// Builds or removes a wall, in both cells beside it.
    pub fn set_wall(&mut self, place: Place, side: Side, is_wall: bool) {
        for (place, side) in [(Some(place), side), (self.next_to(place, side), opposite(side))] {
            if let Some([row, col]) = place {
                self.walls[row][col] = self.walls[row][col] & !side.bit() | (side.bit() * u8::from(is_wall));
            }
        }
    }

    pub fn rows(&self) -> usize {
        self.walls.len()
    }

    pub fn cols(&self) -> usize {
        self.walls[0].len()
    }

    pub fn has_wall(&self, [row, col]: Place, side: Side) -> bool {
        self.walls[row][col] & side.bit() != 0
    }

    /// Opens two opposite sides, at the corners a third of the time, and makes those cells the ends.
    pub fn open(&mut self, dice: &mut Dice, sideways: bool) {
        let (last_row, last_col) = (self.rows() - 1, self.cols() - 1);
        let last = if sideways { last_row } else { last_col };
        let [first, second] = if dice.chance(0.33) { [0, last] } else { [0; 2].map(|_| dice.below(last + 1)) };
        let openings = match sideways {
            true => [([first, 0], Side::Left), ([second, last_col], Side::Right)],
            false => [([0, first], Side::Up), ([last_row, second], Side::Down)],
        };
        openings.iter().for_each(|&([row, col], side)| self.walls[row][col] &= !side.bit());
        self.ends = Some(openings.map(|(place, _)| place));
    }

    /// Opens the border anywhere but beside an opening, which would only widen that one. Gives the cell there.
    pub fn open_anywhere(&mut self, dice: &mut Dice) -> Place {
        let is_apart = |&place: &Place| {
            let near = Side::ALL.into_iter().filter_map(|side| self.beside(place, side));
            near.chain([place]).all(|place| self.opening(place).is_none())
        };
        let sides = self.places().filter(is_apart).flat_map(|place| Side::ALL.map(|side| (place, side)));
        let border: Vec<_> = sides.filter(|&(place, side)| self.beside(place, side).is_none()).collect();
        let (place, side) = dice.pick(&border);
        self.set_wall(place, side, false);
        place
    }

    /// The side on which this cell opens to the outside.
    pub fn opening(&self, place: Place) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| !self.has_wall(place, side) && self.beside(place, side).is_none())
    }

    /// The maze's cell on that side, wall or no wall.
    pub fn beside(&self, place: Place, side: Side) -> Option<Place> {
        self.next_to(place, side).filter(|&[row, col]| self.walls[row][col] & OUTSIDE == 0)
    }

    fn next_to(&self, [row, col]: Place, side: Side) -> Option<Place> {
        let [down, across] = step(side);
        let next = [row.checked_add_signed(down)?, col.checked_add_signed(across)?];
        (next[0] < self.rows() && next[1] < self.cols()).then_some(next)
    }

    /// A shortest route between the ends, found without the searches that are under test.
    pub fn route(&self) -> Vec<Place> {
        let Some([start, end]) = self.ends else { return Vec::new() };
        let (mut towards_end, mut queue) = (HashMap::from([(end, None)]), VecDeque::from([end]));
        while let Some(place) = queue.pop_front() {
            let open = Side::ALL.into_iter().filter(|&side| !self.has_wall(place, side));
            for next in open.filter_map(|side| self.beside(place, side)) {
                towards_end.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    Some(place)
                });
            }
        }
        std::iter::successors(Some(start), |place| *towards_end.get(place)?).collect()
    }

    /// Each straight wall, as the lattice nodes along it.
    pub fn runs(&self) -> Vec<Vec<Place>> {
        let (rows, cols) = (self.rows(), self.cols());
        let across = (0..=rows).map(|row| (0..=cols).map(|col| [row, col]).collect::<Vec<_>>());
        let down = (0..=cols).map(|col| (0..=rows).map(|row| [row, col]).collect::<Vec<_>>());
        let joined = |&[row, col]: &Place, next: &Place| match next[0] == row {
            true => self.has_wall([row.min(rows - 1), col], if row < rows { Side::Up } else { Side::Down }),
            false => self.has_wall([row, col.min(cols - 1)], if col < cols { Side::Left } else { Side::Right }),
        };
        let split = |line: Vec<Place>| line.chunk_by(joined).map(<[_]>::to_vec).collect::<Vec<_>>();
        across.chain(down).flat_map(split).filter(|run| run.len() > 1).collect()
    }

    /// Turned a quarter clockwise.
    pub fn turned(&self) -> Self {
        let last = self.rows() - 1;
        let turn = |code: u8| code & OUTSIDE | (code << 1 & 14) | (code >> 3 & 1);
        let column = |col: usize| self.walls.iter().rev().map(|row| turn(row[col])).collect();
        let ends = self.ends.map(|ends| ends.map(|[row, col]| [col, last - row]));
        Self { walls: (0..self.cols()).map(column).collect(), ends }
    }

    /// With left and right exchanged.
    pub fn mirrored(&self) -> Self {
        let flip =
            |row: &Vec<u8>| row.iter().rev().map(|code| code & 0b1010 | (code & 1) << 2 | code >> 2 & 1).collect();
        let ends = self.ends.map(|ends| ends.map(|[row, col]| [row, self.cols() - 1 - col]));
        Self { walls: self.walls.iter().map(flip).collect(), ends }
    }

    /// The bare array as JSON, a row to a line.
    pub fn to_json(&self) -> String {
        let rows: Vec<_> = self.walls.iter().map(|row| format!("  {}", serde_json::json!(row))).collect();
        format!("[\n{}\n]\n", rows.join(",\n"))
    }
}

/// The change in row and column of a move across this side.
pub fn step(side: Side) -> [isize; 2] {
    [[0, -1], [-1, 0], [0, 1], [1, 0]][side as usize]
}

pub fn opposite(side: Side) -> Side {
    Side::ALL[(side as usize + 2) % 4]
}
