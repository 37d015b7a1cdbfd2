//! Text with a row to a line: packed, spaced or CSV, perhaps under a header.

use super::Parsed;
use super::lines::Line;
use super::table::{Symbol, Table, symbol_of_char, symbol_of_field, unknown};
use super::tiles::WALL_SYMBOLS;
use crate::Error;
use crate::maze::Cell;

/// What stands above the rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    let body = &lines[pairs.len()..];
    let separator = separator_of(body);
    let mut rows = split_rows(body, separator)?;
    even_out_spaces(&mut rows);
    let table = Table::new(rows, Some(body[0].number))?;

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
        (legend.separator, legend.header) = (separator, header);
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

fn split_rows(lines: &[Line], separator: &str) -> Result<Vec<Vec<Symbol>>, Error> {
    match separator {
        "" => lines.iter().map(packed_row).collect(),
        " " => lines.iter().map(|line| separated_row(line, line.text.split_whitespace())).collect(),
        _ => {
            let text = lines.iter().map(|line| line.text).collect::<Vec<_>>().join("\n");
            let mut reader = csv::ReaderBuilder::new();
            reader
                .has_headers(false)
                .flexible(true)
                .delimiter(separator.as_bytes()[0])
                .terminator(csv::Terminator::Any(b'\n'));
            let records = lines.iter().zip(reader.from_reader(text.as_bytes()).into_records());
            records
                .map(|(line, record)| separated_row(line, record.map_err(|e| line.error(0, e))?.iter().map(str::trim)))
                .collect()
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

/// Editors drop the spaces at the end of a line, and add stray ones. Both are undone where only one reading fits.
fn even_out_spaces(rows: &mut [Vec<Symbol>]) {
    /// Rows that lack more than this share of the maze are broken, not trimmed.
    const MOST_MISSING: f64 = 0.75;
    let inked = |row: &[Symbol]| row.iter().rposition(|&symbol| symbol != b' ').map_or(0, |last| last + 1);
    let width = rows.iter().map(|row| inked(row)).max().unwrap_or(0);
    let has_other_road = rows.iter().flatten().any(|symbol| matches!(symbol, 0..=15 | b'.' | b'-'));
    let space_is_road = !has_other_road || rows.iter().any(|row| row[..inked(row)].contains(&b' ') || inked(row) == 0);
    if space_is_road && rows.iter().all(|row| row.len() == rows[0].len()) && !is_walled_in(rows, width) {
        return;
    }
    let missing: usize = rows.iter().map(|row| width.saturating_sub(row.len())).sum();
    let may_pad = space_is_road && (missing as f64) < MOST_MISSING * (width * rows.len()) as f64;
    for row in rows.iter_mut().filter(|row| may_pad || row.len() > width) {
        row.resize(width, b' ');
    }
}

/// Whether walls close the top, the bottom and the right at this width, so that spaces further right are a margin.
fn is_walled_in(rows: &[Vec<Symbol>], width: usize) -> bool {
    let is_wall =
        |side: &[Symbol]| 3 * side.iter().filter(|tile| WALL_SYMBOLS.contains(tile)).count() >= 2 * side.len();
    let [top, _, .., bottom] = rows else { return false };
    let right: Vec<_> = rows.iter().filter_map(|row| row[..width].last().copied()).collect();
    width > 0 && is_wall(&top[..width]) && is_wall(&bottom[..width]) && is_wall(&right)
}
