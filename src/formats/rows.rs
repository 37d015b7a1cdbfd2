//! Text with a row to a line: packed, spaced or CSV, perhaps under a header.

use super::lines::Line;
use super::table::{HIGHEST_TILE, Symbol, Table, symbol_of_char, symbol_of_field, unknown};
use super::{Parsed, margins};
use crate::Error;
use crate::maze::{Cell, WALLS};

/// What stands above the rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Header {
    #[default]
    None,
    /// `rows cols`.
    Size,
    /// `width height`, `startX startY` and `endX endY`, a line each.
    SizeAndEnds,
}

pub fn parse(lines: &[Line]) -> Result<Parsed, Error> {
    let pairs: Vec<[u32; 2]> = lines.iter().map_while(Line::numbers).collect();
    let (header, pairs) = match pairs.len() {
        1 if lines.len() > 1 => (Header::Size, &pairs[..]),
        3 if lines.len() > 3 => (Header::SizeAndEnds, &pairs[..]),
        _ => (Header::None, &[][..]),
    };
    let (indent, body) = margins::without_indent(&lines[pairs.len()..]);
    let separator = separator_of(&body);
    let (mut rows, label_lines) = split_rows(&body, separator)?;
    margins::even_out_spaces(&mut rows);
    if indent == " " && separator.is_empty() {
        margins::restore_road_on_the_left(&mut rows);
    }
    let table = Table::new(rows, Some(body[label_lines].number))?;

    let (rows, cols) = (table.rows as u32, table.cols as u32);
    if let Some(&size @ [a, b]) = pairs.first()
        && size != [cols, rows]
        && (size != [rows, cols] || header == Header::SizeAndEnds)
    {
        let problem = format!("the header says {a} by {b}, but {rows} rows of {cols} follow; mend or remove it");
        return Err(lines[0].error(0, problem));
    }
    let mut parsed = table.into_maze()?;
    if let [_, start, end] = *pairs {
        let cell =
            |what, [x, y]: [u32; 2], line: Line| parsed.road_at(what, Cell::new(y, x)).map_err(|e| line.error(0, e));
        let ends = (vec![cell("start", start, lines[1])?], vec![cell("end", end, lines[2])?]);
        (parsed.clues.starts, parsed.clues.goals) = ends;
    }
    if let Some(legend) = &mut parsed.spelling.tiles {
        (legend.separator, legend.header) = (separator.into(), header);
    }
    Ok(parsed)
}

/// What lies between the tiles of a row: nothing, where they are packed.
fn separator_of(lines: &[Line]) -> &'static str {
    let first = lines[0].text;
    if let Some(separator) =
        [", ", ",", "; ", ";", "\t"].into_iter().find(|&mark| first.trim_matches('\t').contains(mark))
    {
        return separator;
    }
    let has_gaps = first.split_whitespace().nth(1).is_some();
    let is_spaced = |line: &Line| {
        line.text.trim_end().chars().enumerate().all(|(place, c)| (c == ' ') == (place % 2 == 1)) && !line.is_blank()
    };
    let has = |symbols: &[char]| lines.iter().any(|line| line.text.contains(symbols));
    // A space is a tile, unless numbers stand beside it, or it follows every symbol and the road has another.
    let has_numbers = first.contains(|c: char| c.is_ascii_digit()) && !has(&['#']);
    let has_other_road = || has(&['.', '-', '+']) || has(&['*']) && has(&['#']);
    if has_gaps && (has_numbers || lines.len() > 1 && lines.iter().all(is_spaced) && has_other_road()) {
        " "
    } else {
        ""
    }
}

/// The rows, and the number of lines above them that only number the columns.
fn split_rows(lines: &[Line], separator: &str) -> Result<(Vec<Vec<Symbol>>, usize), Error> {
    if separator.is_empty() {
        return Ok((lines.iter().map(packed_row).collect::<Result<_, _>>()?, 0));
    }
    let labels = Labels::of(lines, separator);
    let lines = &lines[usize::from(labels != Labels::None)..];
    let row = |(number, (line, entries)): (usize, (&Line, Result<csv::StringRecord, Error>))| {
        let entries = entries?;
        let mut fields = entries.iter().map(unquoted);
        if labels == Labels::ColumnsAndRows && fields.next().is_none_or(|label| label.parse() != Ok(number as f64)) {
            return Err(
                line.error(0, format!("the first line numbers the columns, so {number} should number this row"))
            );
        }
        separated_row(line, fields)
    };
    let rows = lines.iter().zip(records(lines, separator)).enumerate().map(row).collect::<Result<_, _>>()?;
    Ok((rows, usize::from(labels != Labels::None)))
}

/// The entries of each line.
fn records<'a>(lines: &'a [Line], separator: &str) -> Box<dyn Iterator<Item = Result<csv::StringRecord, Error>> + 'a> {
    if separator == " " {
        return Box::new(lines.iter().map(|line| Ok(line.text.split_whitespace().collect())));
    }
    let text = lines.iter().map(|line| line.text).collect::<Vec<_>>().join("\n");
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator.as_bytes()[0]).terminator(csv::Terminator::Any(b'\n'));
    let records = lines.iter().zip(reader.from_reader(std::io::Cursor::new(text)).into_records());
    Box::new(records.map(|(line, record)| record.map_err(|error| line.error(0, error))))
}

/// A quote after a space opens no CSV field, and is left in it.
fn unquoted(field: &str) -> &str {
    let field = field.trim();
    field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(field, str::trim)
}

/// The numbers that pandas puts above a table's columns, and before its rows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Labels {
    None,
    Columns,
    ColumnsAndRows,
}

impl Labels {
    fn of(lines: &[Line], separator: &str) -> Self {
        let (top, rest) = lines.split_at(1);
        let Some(Ok(top)) = records(top, separator).next().filter(|_| !rest.is_empty()) else { return Self::None };
        let mut fields: Vec<_> = top.iter().map(unquoted).collect();
        fields.pop_if(|last| last.is_empty());
        let counts_up =
            |fields: &[&str]| fields.iter().zip(0..).all(|(field, number)| field.parse() == Ok(f64::from(number)));
        let below = |wanted: &dyn Fn(Symbol) -> bool| {
            records(rest, separator)
                .flatten()
                .any(|row| row.iter().filter_map(|field| symbol_of_field(unquoted(field))).any(wanted))
        };
        let is_codes = || below(&|symbol| (HIGHEST_TILE + 1..=WALLS).contains(&symbol));
        match fields[..] {
            ["", _, _, ..] if counts_up(&fields[1..]) => Self::ColumnsAndRows,
            _ if fields.len() < 2 || !counts_up(&fields) => Self::None,
            // Road, wall and start are a row of a matrix, unless the maze cannot use them.
            [_, _] if !is_codes() => Self::None,
            [_, _, _] if !is_codes() && below(&|symbol| symbol == 3) && !below(&|symbol| symbol == 2) => Self::None,
            _ => Self::Columns,
        }
    }
}

fn packed_row(line: &Line) -> Result<Vec<Symbol>, Error> {
    let symbol = |(place, c)| symbol_of_char(c).ok_or_else(|| line.error(place, unknown(&c.to_string())));
    line.text.trim_end_matches('\t').chars().enumerate().map(symbol).collect()
}

fn separated_row<'a>(line: &Line, fields: impl Iterator<Item = &'a str>) -> Result<Vec<Symbol>, Error> {
    let symbol = |(place, field)| symbol_of_field(field).ok_or_else(|| line.error(place, unknown(field)));
    fields.enumerate().map(symbol).collect()
}
