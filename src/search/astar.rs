//! A*: Dijkstra's search, drawn towards the goals.

use super::board::Board;
use super::dijkstra::guided;
use crate::maze::Cell;

/// How the rest of the way is estimated.
pub enum Distance {
    /// The route's length if there were no walls. Where diagonal moves exist, it takes them.
    Manhattan,
    Euclidean,
}

pub fn search<const DIAGONAL: bool>(
    board: Board<DIAGONAL>,
    start: Cell,
    goals: &[Cell],
    distance: Distance,
    visit: impl FnMut(Cell),
) -> Option<Vec<Cell>> {
    // Measuring to the rectangle round the goals takes the same time however many there are.
    let span = |along: fn(&Cell) -> u32| goals.iter().map(along).min().zip(goals.iter().map(along).max());
    let (rows, cols) = (span(|goal| goal.row)?, span(|goal| goal.col)?);
    let gap = |at: u32, (low, high): (u32, u32)| u64::from(at.max(low) - at.min(high));
    let gaps = |cell: Cell| (gap(cell.row, rows), gap(cell.col, cols));

    let straight = u64::from(Board::<DIAGONAL>::STRAIGHT);
    let shortcut = if DIAGONAL { 2 * straight - u64::from(Board::<DIAGONAL>::LONGEST) } else { 0 };
    let manhattan = |(down, across): (u64, u64)| straight * (down + across) - shortcut * down.min(across);
    let euclidean = |(down, across): (u64, u64)| (straight * straight * (down * down + across * across)).isqrt();
    match distance {
        Distance::Manhattan => guided(board, start, |cell| manhattan(gaps(cell)), visit),
        Distance::Euclidean => guided(board, start, |cell| euclidean(gaps(cell)), visit),
    }
}
