//! Dijkstra's search.

use super::board::Board;
use super::frontier::Frontier;
use crate::maze::Cell;

pub fn search<const DIAGONAL: bool>(board: Board<DIAGONAL>, start: Cell, visit: impl FnMut(Cell)) -> Option<Vec<Cell>> {
    guided(board, start, |_| 0, visit)
}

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
        let (spot, arrival) = frontier.settle(&mut board)?;
        let cell = board.cell(spot);
        visit(cell);
        if board.is_goal(spot) {
            return Some(board.path_to(spot));
        }
        let estimate_here = estimate(cell);
        for step in board.moves(spot).onward_from(arrival) {
            let next = board.after(spot, step);
            if !board.is_reached(next) {
                let (down, right) = step.offset();
                let next_cell = Cell::new(cell.row.wrapping_add_signed(down), cell.col.wrapping_add_signed(right));
                let extra = u64::from(board.price(step, next)) + estimate(next_cell) - estimate_here;
                frontier.offer(next, step, extra as u32);
            }
        }
    }
}
