//! Telling the spaces round a maze of tiles from the spaces that are its road.

use super::lines::Line;
use super::table::Symbol;
use super::tiles::WALL_SYMBOLS;

/// The blanks that every line begins with, and the lines without them.
pub fn without_indent<'a>(lines: &[Line<'a>]) -> (&'a str, Vec<Line<'a>>) {
    let indent_of = |line: &Line<'a>| &line.text[..line.text.len() - line.text.trim_start().len()];
    let indents = || lines.iter().filter(|line| !line.text.trim().is_empty()).map(indent_of);
    let shortest = indents().min_by_key(|indent| indent.len());
    let indent = shortest.filter(|shortest| indents().all(|indent| indent.starts_with(shortest))).unwrap_or("");
    let bare = |line: &Line<'a>| Line { text: line.text.strip_prefix(indent).unwrap_or(line.text), ..*line };
    (indent, lines.iter().map(bare).collect())
}

/// One space before every row is a column of road after all, where no border shuts it out.
pub fn restore_road_on_the_left(rows: &mut [Vec<Symbol>]) {
    let width = rows.iter().map(Vec::len).min().unwrap_or(0);
    if width > 0 && space_is_road(rows) && !is_walled_in(rows, width, 0) {
        rows.iter_mut().for_each(|row| row.insert(0, b' '));
    }
}

/// Editors drop the spaces at the end of a line, and add stray ones. Both are undone where only one reading fits.
pub fn even_out_spaces(rows: &mut [Vec<Symbol>]) {
    /// Rows that lack more than this share of the maze are broken, not trimmed.
    const MOST_MISSING: f64 = 0.75;
    let (width, space_is_road) = (rows.iter().map(|row| inked(row)).max().unwrap_or(0), space_is_road(rows));
    let is_even = rows.iter().all(|row| row.len() == rows[0].len());
    if space_is_road && is_even && (width == 0 || !is_walled_in(rows, width, width - 1)) {
        return;
    }
    let missing: usize = rows.iter().map(|row| width.saturating_sub(row.len())).sum();
    let may_pad = space_is_road && (missing as f64) < MOST_MISSING * (width * rows.len()) as f64;
    for row in rows.iter_mut().filter(|row| may_pad || row.len() > width) {
        row.resize(width, b' ');
    }
}

/// The row's length without the spaces at its end.
fn inked(row: &[Symbol]) -> usize {
    row.iter().rposition(|&symbol| symbol != b' ').map_or(0, |last| last + 1)
}

fn space_is_road(rows: &[Vec<Symbol>]) -> bool {
    let has_other_road = rows.iter().flatten().any(|symbol| matches!(symbol, 0..=15 | b'.' | b'-'));
    !has_other_road || rows.iter().any(|row| row[..inked(row)].contains(&b' ') || inked(row) == 0)
}

/// Whether a border closes the top, the bottom and this column, so that spaces beyond the column are a margin.
fn is_walled_in(rows: &[Vec<Symbol>], width: usize, col: usize) -> bool {
    /// A border may have two openings, and its ends may stand in it.
    fn is_border(side: &[Symbol], may_be_open: usize) -> bool {
        let walls = side.iter().filter(|tile| WALL_SYMBOLS.contains(tile)).count();
        let ends = side.iter().filter(|tile| tile.is_ascii_alphabetic() && !WALL_SYMBOLS.contains(tile)).count();
        walls > 0 && 3 * (walls + ends + may_be_open) >= 2 * side.len()
    }
    let [top, _, .., bottom] = rows else { return false };
    let has_corners = [top, bottom].iter().all(|row| WALL_SYMBOLS.contains(&row[col]));
    let side: Vec<_> = rows.iter().map(|row| row[col]).collect();
    is_border(&top[..width], 0) && is_border(&bottom[..width], 0) && is_border(&side, if has_corners { 2 } else { 0 })
}
