//! A*: Dijkstra's search, drawn towards the goals.

use super::board::Board;
use crate::maze::Cell;

/// Two estimates of the rest of the way, in the board's units. None without a goal.
///
/// The first is the route's length if there were no walls, which takes diagonal moves where they exist. The second is the
/// straight line's.
pub fn estimates<const DIAGONAL: bool>(goals: &[Cell]) -> Option<(impl Fn(Cell) -> u64, impl Fn(Cell) -> u64)> {
    // Measuring to the rectangle round the goals takes the same time however many there are.
    let span = |along: fn(&Cell) -> u32| goals.iter().map(along).min().zip(goals.iter().map(along).max());
    let (rows, cols) = (span(|goal| goal.row)?, span(|goal| goal.col)?);
    let gap = |at: u32, (low, high): (u32, u32)| u64::from(at.max(low) - at.min(high));
    let gaps = move |cell: Cell| (gap(cell.row, rows), gap(cell.col, cols));

    let straight = || u64::from(Board::<DIAGONAL>::STRAIGHT);
    let shortcut = move || if DIAGONAL { 2 * straight() - u64::from(Board::<DIAGONAL>::LONGEST) } else { 0 };
    let manhattan = move |(down, across): (u64, u64)| straight() * (down + across) - shortcut() * down.min(across);
    let euclidean = move |(down, across): (u64, u64)| (straight().pow(2) * (down * down + across * across)).isqrt();
    Some((move |cell| manhattan(gaps(cell)), move |cell| euclidean(gaps(cell))))
}
