//! Rows of symbols, as text, CSV and JSON all give them.

use std::fmt::Display;

use super::{Parsed, check_size, codes, tiles};
use crate::Error;
use crate::maze::WALLS;

/// A tile as it was written: a number up to 15 as itself, or else an ASCII character or [`FULL_BLOCK`].
pub type Symbol = u8;
/// Stands for `█`.
pub const FULL_BLOCK: Symbol = 0x80;
/// A matrix counts up to this, so any higher number is a wall code.
pub const HIGHEST_TILE: Symbol = 4;

pub fn symbol_of_char(c: char) -> Option<Symbol> {
    match c {
        '0'..='9' => Some(c as u8 - b'0'),
        ' '..='~' => Some(c as u8),
        '\u{a0}' => Some(b' '),
        '█' => Some(FULL_BLOCK),
        _ => None,
    }
}

pub fn symbol_of_number(number: f64) -> Option<Symbol> {
    (f64::from(number as u8) == number && number as u8 <= WALLS).then_some(number as u8)
}

/// An empty field is a space, and numerical programs write 1 as `1.0`.
pub fn symbol_of_field(field: &str) -> Option<Symbol> {
    let mut chars = field.chars();
    match (chars.next(), chars.next()) {
        (only, None) => symbol_of_char(only.unwrap_or(' ')),
        _ => symbol_of_number(field.parse().ok()?),
    }
}

/// The symbol as one character, which a number above 9 has not.
pub fn char_of(symbol: Symbol) -> char {
    match symbol {
        0..=9 => char::from(b'0' + symbol),
        FULL_BLOCK => '█',
        _ => char::from(symbol),
    }
}

pub fn unknown(symbol: &str) -> String {
    if symbol == " " {
        return "this entry is empty; fill it in".to_owned();
    }
    let shown: String = symbol.chars().take(20).collect();
    format!(
        "unknown symbol {shown:?}; use # for a wall, . for road, S and E for the ends, or the numbers 1, 0, 2 and 3"
    )
}

/// A rectangle of symbols.
pub struct Table {
    pub symbols: Vec<Symbol>,
    pub rows: usize,
    pub cols: usize,
    /// The line of the first row, in a format that has a row to a line.
    first_line: Option<usize>,
}

impl Table {
    pub fn new(rows: Vec<Vec<Symbol>>, first_line: Option<usize>) -> Result<Self, Error> {
        let cols = rows.first().map_or(0, Vec::len);
        let mut table = Self { symbols: Vec::new(), rows: rows.len(), cols, first_line };
        if let Some(row) = rows.iter().position(|row| row.len() != cols) {
            let length = rows[row].len();
            let problem =
                format!("this row has {length} entries, but the first has {cols}; make the rows equally long");
            return Err(table.error_at(row, length.min(cols), problem));
        }
        check_size(table.rows, cols)?;
        table.symbols.reserve_exact(table.rows * cols);
        rows.into_iter().for_each(|row| table.symbols.extend(row));
        Ok(table)
    }

    /// Reads the table as wall codes or as tiles, whichever it holds.
    pub fn into_maze(self) -> Result<Parsed, Error> {
        let count_from = |lowest| self.symbols.iter().filter(|symbol| (lowest..=WALLS).contains(*symbol)).count();
        let is_codes = count_from(HIGHEST_TILE + 1) > 0 && 2 * count_from(0) > self.symbols.len();
        if is_codes { codes::parse(self) } else { tiles::parse(&self) }
    }

    /// An error about the symbol at this index.
    pub fn error(&self, index: usize, problem: impl Display) -> Error {
        self.error_at(index / self.cols, index % self.cols, problem)
    }

    fn error_at(&self, row: usize, col: usize, problem: impl Display) -> Error {
        Error::new(match self.first_line {
            Some(first) => format!("line {}, column {}: {problem}", first + row, col + 1),
            None => format!("at [{row}][{col}] of the array: {problem}"),
        })
    }
}
