//! JSON and JSON lines: bare arrays, arrays under `maze`, and our own reports.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::json_rows::{Row, Tile};
use super::table::Table;
use super::{JsonCell, MAX_MAZES, Parsed, Saved, Whole, check_count, codes};
use crate::maze::{Kind, Maze, SOLID};
use crate::{Error, Remedy, Setting};

/// The latest version of the report that this program knows.
const REPORT_VERSION: u64 = 1;

/// Whether the text opens like JSON, and not like a title in brackets.
pub fn is_json(text: &str) -> bool {
    let Some(rest) = text.trim_start().strip_prefix(['[', '{']) else { return false };
    !rest.trim_start().starts_with(char::is_alphabetic)
}

pub fn parse(text: &str) -> Result<Vec<Result<Parsed, Error>>, Error> {
    let mut source = Source { text, counted: 0, line: 1, column: 0 };
    let stream = || serde_json::Deserializer::from_str(text);
    // A row to a line, with no array round them.
    if let Ok(rows) = stream().into_iter::<Vec<Tile>>().take(MAX_MAZES + 1).collect::<Result<Vec<_>, _>>() {
        check_count(rows.len())?;
        let rows = rows.into_iter().map(|row| row.into_iter().map(|tile| tile.0).collect());
        return Ok(vec![Table::new(rows.collect(), None).and_then(Table::into_maze)]);
    }
    let mut mazes = Vec::new();
    for document in stream().into_iter::<&RawValue>().take(MAX_MAZES + 1) {
        let document = document.map_err(|error| broken(&error, 1, 0));
        mazes.push(document.and_then(|document| read_document(document.get(), &mut source)));
    }
    check_count(mazes.len())?;
    Ok(mazes)
}

/// The whole text, and how far into it the lines have been counted.
struct Source<'a> {
    text: &'a str,
    counted: usize,
    line: usize,
    column: usize,
}

impl<'a> Source<'a> {
    /// Moves on to `part`, a later slice of the text.
    fn move_to(&mut self, part: &str) {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        for byte in self.text[self.counted..offset].bytes() {
            (self.line, self.column) = if byte == b'\n' { (self.line + 1, 0) } else { (self.line, self.column + 1) };
        }
        self.counted = offset;
    }

    fn read<T: Deserialize<'a>>(&self, part: &'a str) -> Result<T, Error> {
        serde_json::from_str(part).map_err(|error| broken(&error, self.line, self.column))
    }
}

/// An error in JSON that began at this line and column of the file.
fn broken(error: &serde_json::Error, line: usize, column: usize) -> Error {
    let message = error.to_string();
    let problem = message.rsplit_once(" at line ").map_or(&*message, |(problem, _)| problem);
    let remedy = if error.is_data() { "" } else { "; mend the JSON" };
    let column = error.column() + if error.line() == 1 { column } else { 0 };
    Error::new(format!("line {}, column {}: {problem}{remedy}", line + error.line().saturating_sub(1), column.max(1)))
}

/// What tells a report from other objects, whatever its version does with the other fields.
#[derive(Deserialize)]
struct Preamble<'a> {
    #[serde(borrow)]
    version: Option<&'a RawValue>,
    #[serde(borrow)]
    maze: Option<&'a RawValue>,
    image_size: Option<IgnoredAny>,
    doors: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Object<'a> {
    maze: Option<Vec<Row>>,
    walls: Option<Vec<Row>>,
    tiles: Option<Vec<Row>>,
    costs: Option<Vec<Vec<Whole<u8>>>>,
    start: Option<JsonCell>,
    end: Option<JsonCell>,
    goal: Option<JsonCell>,
    goals: Option<Vec<JsonCell>>,
    guess: Option<IgnoredAny>,
    kind: Option<IgnoredAny>,
    #[serde(borrow)]
    status: Option<&'a RawValue>,
    #[serde(borrow)]
    endpoints: Option<&'a RawValue>,
}

fn read_document<'a>(document: &'a str, source: &mut Source<'a>) -> Result<Parsed, Error> {
    source.move_to(document);
    if !document.starts_with('{') {
        return table(source.read(document)?)?.into_maze();
    }
    let preamble: Preamble = source.read(document)?;
    let version = preamble.version.filter(|_| preamble.maze.is_none()).and_then(|version| version.get().parse().ok());
    version.map(check_version).transpose()?;
    let on_line = |error: Error| error.reworded(|cause| format!("line {}: {cause}", source.line));
    let mut parsed = read_object(source.read(document)?).map_err(on_line)?;
    if version.is_some() && (preamble.image_size.is_some() || preamble.doors.is_some()) {
        let saved: Saved = source.read(document)?;
        saved.check().map_err(on_line)?;
        parsed.saved = Some(Box::new(saved));
    }
    Ok(parsed)
}

pub fn check_version(version: u64) -> Result<(), Error> {
    if version > REPORT_VERSION {
        return Err(Error::new(format!(
            "this report has version {version}, from a later mazecv; update mazecv to open it"
        )));
    }
    Ok(())
}

fn read_object(object: Object) -> Result<Parsed, Error> {
    let mut parsed = match (object.walls, object.tiles, object.maze) {
        (Some(walls), ..) => codes::parse(table(walls)?)?,
        (_, Some(tiles), _) => read_tiles(table(tiles)?)?,
        (.., Some(maze)) => table(maze)?.into_maze()?,
        _ if object.guess.is_some() => {
            return Err(Error::new("this report holds no maze; mend its `guess` and rename it `walls`"));
        }
        _ if object.kind.is_some() && object.status.is_some() => {
            let error = Error::new("this report holds no maze, so its picture must be the input");
            return Err(error.remedied([Remedy::Give(&[Setting::Like])]));
        }
        _ if object.status.is_some() => {
            return Err(Error::new("this report holds no maze; give the picture again"));
        }
        _ => return Err(Error::new("this JSON holds no maze; put the rows under `maze`, `walls` or `tiles`")),
    };
    if let Some(costs) = object.costs {
        parsed.maze = with_costs(parsed.maze, Whole::table(costs))?;
    }
    let start = object.start.map(|start| parsed.road_at("start", start.into())).transpose()?;
    let goals =
        object.goals.filter(|goals| !goals.is_empty()).unwrap_or(object.end.or(object.goal).into_iter().collect());
    let goals: Vec<_> = goals.into_iter().map(|goal| parsed.road_at("end", goal.into())).collect::<Result<_, _>>()?;

    let clues = &mut parsed.clues;
    let is = |field: Option<&RawValue>, word| field.is_some_and(|value| value.get().trim_matches('"') == word);
    if is(object.endpoints, "assumed") && start.is_some() {
        (clues.openings, clues.assumed_start, clues.assumed_goals) = (Vec::new(), start, goals);
        return Ok(parsed);
    }
    if is(object.status, "no_endpoints") {
        (clues.assumed_start, clues.assumed_goals) = (None, Vec::new());
    }
    if let Some(start) = start {
        clues.starts = vec![start];
    }
    if !goals.is_empty() {
        clues.goals = goals;
    }
    Ok(parsed)
}

fn table(rows: Vec<Row>) -> Result<Table, Error> {
    Table::new(rows.into_iter().map(|row| row.0).collect(), None)
}

fn read_tiles(mut table: Table) -> Result<Parsed, Error> {
    if let Some(index) = table.symbols.iter().position(|&tile| tile > 1) {
        return Err(table.error(index, "`tiles` holds something else than 0 for road or 1 for wall; mend it"));
    }
    table.symbols.iter_mut().for_each(|tile| *tile *= SOLID);
    Ok(Parsed::new(Maze::from_cells(Kind::Block, table.rows as u32, table.cols as u32, table.symbols)))
}

fn with_costs(maze: Maze, costs: Vec<Vec<u8>>) -> Result<Maze, Error> {
    let (rows, cols) = (maze.rows() as usize, maze.cols() as usize);
    if costs.len() != rows || costs.iter().any(|row| row.len() != cols || row.contains(&0)) {
        return Err(Error::new(format!(
            "`costs` does not fit the maze; give {rows} rows of {cols} numbers from 1 to 255"
        )));
    }
    Ok(maze.with_costs(costs.concat()))
}
