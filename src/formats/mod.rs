//! Maze files in and out.

use crate::Error;
use crate::maze::{Cell, Clues, Maze};

/// How a file spelt its maze, so that the solved maze can go back in the same symbols.
#[derive(Clone, Debug, Default)]
pub struct Spelling {}

/// One maze of a file.
#[derive(Clone, Debug)]
pub struct Parsed {
    pub maze: Maze,
    pub clues: Clues,
    pub spelling: Spelling,
}

/// The ends and the route to mark in a written maze. Any of them may be missing.
#[derive(Clone, Copy, Default)]
pub struct Marks<'a> {
    pub start: Option<Cell>,
    pub goals: &'a [Cell],
    pub path: &'a [Cell],
}

/// Every maze in a file, told by its content. Never empty.
pub fn parse(_bytes: &[u8]) -> Vec<Result<Parsed, Error>> {
    vec![Err(Error::new("not a maze file"))]
}

/// The maze as text: in its own spelling if it came from text, else as line art or character tiles.
pub fn write_text(_maze: &Maze, _spelling: &Spelling, _marks: Marks) -> Result<String, Error> {
    Err(Error::new("not written yet"))
}

pub fn write_micromouse(_maze: &Maze, _marks: Marks) -> Result<String, Error> {
    Err(Error::new("not written yet"))
}

pub fn write_csv(_maze: &Maze) -> Result<String, Error> {
    Err(Error::new("not written yet"))
}
