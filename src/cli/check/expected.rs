//! Expected files. Their numbers are taken as they stand, so that one wrong code is a difference and not a broken file.

use std::path::Path;

use serde_json::value::RawValue;

use crate::formats::{JsonCell, Whole};
use crate::{Error, Kind, Status};

/// What is expected of one maze. Only what is present is compared.
#[derive(Default, serde::Deserialize)]
pub struct Expected {
    pub index: Option<Whole<usize>>,
    #[serde(alias = "walls", alias = "tiles")]
    pub array: Option<Vec<Vec<Whole<u8>>>>,
    pub status: Option<String>,
    pub kind: Option<Kind>,
    pub start: Option<JsonCell>,
    pub end: Option<JsonCell>,
    pub steps: Option<Whole<usize>>,
    pub unique: Option<bool>,
    pub route_px: Option<Vec<[f32; 2]>>,
}

impl Expected {
    fn of_array(array: Vec<Vec<Whole<u8>>>) -> Self {
        Self { array: Some(array), ..Self::default() }
    }

    /// Whether the maze is expected to have known ends.
    pub fn has_ends(&self) -> bool {
        let searched = [Status::Solved, Status::Unsolvable].map(Status::name);
        self.start.or(self.end).is_some() || self.status.as_deref().is_some_and(|status| searched.contains(&status))
    }

    fn is_empty(&self) -> bool {
        let has_route = self.steps.is_some() || self.unique.is_some() || self.route_px.is_some();
        self.array.as_ref().is_none_or(Vec::is_empty) && self.status.is_none() && !self.has_ends() && !has_route
    }
}

/// One maze of an expected file.
pub struct Entry {
    /// The maze's position in its picture.
    pub index: usize,
    /// As the file spells it.
    pub text: String,
    pub expected: Result<Expected, Error>,
}

impl Entry {
    fn new(position: usize, text: String, expected: Result<Expected, Error>) -> Self {
        let index = expected.as_ref().ok().and_then(|expected| expected.index).map_or(position, |index| index.0);
        let expected =
            expected.and_then(|expected| if expected.is_empty() { Err(nothing_to_compare()) } else { Ok(expected) });
        Self { index, text, expected }
    }
}

pub fn nothing_to_compare() -> Error {
    Error::new("it holds nothing to compare; --bless fills it")
}

/// How an expected file is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// An array or a report for each maze.
    Json,
    /// A table for each maze, with an empty line between.
    Csv { line_end: &'static str },
}

impl Layout {
    pub fn of(path: &Path, text: &str) -> Self {
        let is_csv = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"));
        match is_csv && !text.trim_start().starts_with(['{', '[']) {
            true => Self::Csv { line_end: if text.contains("\r\n") { "\r\n" } else { "\n" } },
            false => Self::Json,
        }
    }

    /// An empty row can stray into a table, so a CSV is split only where the picture `has_several` mazes.
    pub fn parse(self, text: &str, has_several: bool) -> Result<Vec<Entry>, Error> {
        if self == Self::Json {
            let documents = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>().enumerate();
            return documents.map(|(position, json)| Ok(of_json(position, json.map_err(invalid)?.get()))).collect();
        }
        let lines = text.split_inclusive('\n').flat_map(|line| line.trim_end().split('\r'));
        let mut tables: Vec<Vec<(usize, &str)>> = vec![Vec::new()];
        let (mut has_row, mut is_closed) = (false, false);
        for (number, line) in (1..).zip(lines) {
            let is_empty = fields(line).next().is_none();
            if is_closed && !is_empty {
                tables.push(Vec::new());
                has_row = false;
            }
            (has_row, is_closed) = (has_row || !is_title(line), has_several && has_row && is_empty);
            tables.last_mut().into_iter().filter(|_| !is_closed).for_each(|table| table.push((number, line)));
        }
        let entry = |(position, table): (usize, Vec<(usize, &str)>)| {
            let text = table.iter().flat_map(|&(_, line)| [line, self.line_end()]).collect();
            Entry::new(position, text, rows_of_numbers(&table).map(Expected::of_array))
        };
        Ok(tables.into_iter().enumerate().map(entry).collect())
    }

    pub fn line_end(self) -> &'static str {
        if let Self::Csv { line_end } = self { line_end } else { "\n" }
    }
}

fn invalid(error: serde_json::Error) -> Error {
    Error::new(format!("not an array or a report: {error}"))
}

fn of_json(position: usize, json: &str) -> Entry {
    let expected = match json.starts_with('{') {
        true => serde_json::from_str(json),
        false => serde_json::from_str(json).map(Expected::of_array),
    };
    Entry::new(position, format!("{json}\n"), expected.map_err(invalid))
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    let is_separator = |character: char| matches!(character, ',' | ';' | '|' | '"') || character.is_whitespace();
    line.split(is_separator).filter(|field| !field.is_empty())
}

/// Words, or nothing, where they stand above a table's first row.
pub fn is_title(line: &str) -> bool {
    fields(line).next().is_none() || fields(line).any(|field| field.parse::<f64>().is_err())
}

fn rows_of_numbers(lines: &[(usize, &str)]) -> Result<Vec<Vec<Whole<u8>>>, Error> {
    let rows = lines.iter().skip_while(|(_, line)| is_title(line)).map(|(number, line)| {
        let not_a_code = |field| Error::new(format!("line {number}: \"{field}\" is not a wall code or a tile"));
        fields(line).map(|field| small_number(field).ok_or_else(|| not_a_code(field))).collect::<Result<Vec<_>, _>>()
    });
    rows.filter(|row| !row.as_ref().is_ok_and(Vec::is_empty)).collect()
}

/// NumPy saves 7 as `7.000e+00`.
fn small_number(field: &str) -> Option<Whole<u8>> {
    field.parse::<f64>().ok().filter(|&number| number == f64::from(number as u8)).map(|number| Whole(number as u8))
}
