//! Dijkstra's search.

use super::board::Board;
use super::frontier::Frontier;
use crate::maze::Cell;

/// Settles cells in order of their cost so far plus `estimate`, which no move may change by more than its length.
#[inline]
pub fn guided<const DIAGONAL: bool>(
    mut board: Board<DIAGONAL>,
    start: Cell,
    estimate: impl Fn(Cell) -> u64,
    mut visit: impl FnMut(Cell),
) -> Option<Vec<Cell>> {
    let mut frontier = Frontier::new([board.spot(start)], board.highest_price() + Board::<DIAGONAL>::LONGEST);
    loop {
        let (mut spot, mut arrival) = frontier.settle(&mut board)?;
        let mut cell = board.cell(spot);
        let mut estimate_here = estimate(cell);
        'walk: loop {
            visit(cell);
            if board.is_goal(spot) {
                return Some(board.path_to(spot));
            }
            let mut moves = board.moves(spot).onward_from(arrival);
            while let Some(step) = moves.next() {
                let (next, next_cell) = (board.after(spot, step), step.applied_to(cell));
                if board.is_reached(next) {
                    continue;
                }
                let estimate_next = estimate(next_cell);
                let extra = u64::from(board.price(step, next)) + estimate_next - estimate_here;
                // The frontier would hand this offer straight back, as it would half of those that A* makes.
                if extra == 0 && moves.len() == 0 {
                    board.reach(next, step);
                    (spot, arrival, cell, estimate_here) = (next, step, next_cell, estimate_next);
                    continue 'walk;
                }
                frontier.offer(next, step, extra as u32);
            }
            break;
        }
    }
}
