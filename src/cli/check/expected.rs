//! Expected files. Their numbers are taken as they stand, so that one wrong code is a difference and not a broken file.

use std::path::Path;

use crate::{Cell, Error, Format, Kind, Look, Solution, Status};

/// What is expected of one maze. Only what is present is compared.
#[derive(Default, serde::Deserialize)]
pub struct Expected {
    pub index: Option<usize>,
    #[serde(alias = "walls", alias = "tiles")]
    pub array: Option<Vec<Vec<u8>>>,
    pub status: Option<String>,
    pub kind: Option<Kind>,
    pub start: Option<Cell>,
    pub end: Option<Cell>,
    pub steps: Option<usize>,
    pub unique: Option<bool>,
    pub route_px: Option<Vec<[f32; 2]>>,
}

impl Expected {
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

/// How an expected file is written.
#[derive(Clone, Copy)]
pub enum Layout {
    Array,
    Reports,
    Csv { crlf: bool },
}

impl Layout {
    pub fn of(path: &Path, bytes: &[u8]) -> Self {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let is_csv = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"));
        match text.trim_start().chars().next() {
            Some('{') => Self::Reports,
            first if is_csv && first != Some('[') => Self::Csv { crlf: text.contains("\r\n") },
            _ => Self::Array,
        }
    }

    /// One entry for each maze, and each with something to compare.
    pub fn parse(self, bytes: &[u8]) -> Result<Vec<Expected>, Error> {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let invalid = |error| Error::new(format!("not an array or a report: {error}"));
        let of_array = |array| vec![Expected { array: Some(array), ..Expected::default() }];
        let mazes = match self {
            _ if text.trim().is_empty() => Vec::new(),
            Self::Array => of_array(serde_json::from_str(&text).map_err(invalid)?),
            Self::Csv { .. } => of_array(rows_of_numbers(&text)?),
            Self::Reports => {
                serde_json::Deserializer::from_str(&text).into_iter().collect::<Result<_, _>>().map_err(invalid)?
            }
        };
        if mazes.is_empty() || mazes.iter().any(Expected::is_empty) {
            return Err(Error::new("it holds nothing to compare; --bless fills it"));
        }
        Ok(mazes)
    }

    /// The file that expects these mazes. A free-form maze has no array, and gets a report.
    pub fn spell(self, solutions: &[Solution]) -> Result<Vec<u8>, Error> {
        let spell = |solution: &Solution| match self {
            Self::Array if solution.maze().kind() != Kind::Freeform => solution.array_json(),
            Self::Array | Self::Reports => solution.export(Format::Json, &Look::default()),
            Self::Csv { crlf } => {
                let csv = solution.export(Format::Csv, &Look::default())?;
                let line_end = if crlf { "\r\n" } else { "\n" };
                Ok(String::from_utf8_lossy(&csv).lines().flat_map(|line| [line, line_end]).collect::<String>().into())
            }
        };
        Ok(solutions.iter().map(spell).collect::<Result<Vec<_>, _>>()?.concat())
    }
}

/// Lines of words above the first row are a title.
fn rows_of_numbers(text: &str) -> Result<Vec<Vec<u8>>, Error> {
    let is_separator = |character: char| matches!(character, ',' | ';' | '|' | '"') || character.is_whitespace();
    let is_title =
        |line: &str| line.split(is_separator).any(|field| !field.is_empty() && field.parse::<f64>().is_err());
    let lines = (1..).zip(text.split_inclusive('\n').flat_map(|line| line.trim_end().split('\r')));
    let rows = lines.skip_while(|(_, line)| line.trim().is_empty() || is_title(line)).map(|(number, line)| {
        let not_a_code = |field| Error::new(format!("line {number}: \"{field}\" is not a wall code or a tile"));
        let fields = line.split(is_separator).filter(|field| !field.is_empty());
        fields.map(|field| small_number(field).ok_or_else(|| not_a_code(field))).collect::<Result<Vec<u8>, _>>()
    });
    rows.filter(|row| !row.as_ref().is_ok_and(Vec::is_empty)).collect()
}

/// NumPy saves 7 as `7.000e+00`.
fn small_number(field: &str) -> Option<u8> {
    field.parse::<f64>().ok().filter(|&number| number == f64::from(number as u8)).map(|number| number as u8)
}
