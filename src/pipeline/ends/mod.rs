//! Where the route starts and ends, and what to say where that is not known.

mod doors;
mod given;

pub use doors::{Door, door};

use super::{Options, Reading};
use crate::maze::{Cell, Ends, Kind};
use crate::{Error, ErrorKind, Remedy, Setting};

/// A message lists this many candidates at most.
const LISTED_CANDIDATES: usize = 8;

/// Fails where the options name a place that the maze does not have.
pub fn choose(reading: &Reading, options: &Options) -> Result<Ends, Error> {
    let (starts, goals) = (given::cells(reading, options, 0)?, given::cells(reading, options, 1)?);
    Ok(Ends::given(starts, goals).completed(reading.clues(), reach_cells(reading), !options.assume_nothing))
}

/// An end this many cells from an opening or a mark stands at it.
fn reach_cells(reading: &Reading) -> u32 {
    match (reading.maze().kind(), reading.sight()) {
        (Kind::Freeform, Some(sight)) => (2.0 * sight.corridor_cells) as u32,
        // The opening is a tile of the border, and the end may be the tile inside it.
        (Kind::Block, _) => 1,
        _ => 0,
    }
}

/// A cell as the options would name it: a pixel in a free-form maze, else its row and column.
pub fn place_name(reading: &Reading, cell: Cell) -> String {
    match reading.free_sight() {
        Some(sight) => {
            let pixel = sight.placement.centre_of(cell.row, cell.col);
            format!("pixel {:.0},{:.0}", pixel.x, pixel.y)
        }
        None => format!("{},{}", cell.row, cell.col),
    }
}

/// Says that the ends are not known, what the candidates are, and how to give them.
pub fn not_found(reading: &Reading, remark: &str) -> Error {
    let clues = reading.clues();
    let openings: Vec<Cell> = clues.openings.iter().filter_map(|cells| cells.get(cells.len() / 2).copied()).collect();
    let candidates =
        [("Start", &clues.starts), ("End", &clues.goals), ("Marker", &clues.marks), ("Opening", &openings)];
    let seen: String = candidates
        .into_iter()
        .filter(|(_, cells)| !cells.is_empty())
        .map(|(what, cells)| {
            let places: Vec<_> = cells.iter().take(LISTED_CANDIDATES).map(|&cell| place_name(reading, cell)).collect();
            let plural = if cells.len() > 1 { "s" } else { "" };
            let more = if cells.len() > LISTED_CANDIDATES { " and more" } else { "" };
            format!(" {what}{plural} at {}{more}.", places.join(" and "))
        })
        .collect();
    const CELLS: Remedy = Remedy::Give(&[Setting::Start, Setting::End]);
    const PIXELS: Remedy = Remedy::Give(&[Setting::StartPx, Setting::EndPx]);
    let (cause, remedies): (_, &[Remedy]) = match reading.confidence().map(|_| reading.maze().kind()) {
        None if clues.starts.len() > 1 => {
            ("Invalid maze: more than one Start point.", &[Remedy::Give(&[Setting::Start])])
        }
        None => ("Invalid maze: Start or End point missing.", &[CELLS]),
        Some(Kind::Freeform) => ("The start and the end are not evident.", &[PIXELS]),
        Some(_) => ("The start and the end are not evident.", &[CELLS, PIXELS]),
    };
    Error::of(ErrorKind::NoEndpoints, format!("{cause}{remark}{seen}")).remedied(remedies.iter().copied())
}
