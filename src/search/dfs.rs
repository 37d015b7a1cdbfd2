//! Backtracking. The board remembers the way back, so no maze can overflow a stack.

use super::board::{Board, Move};
use crate::maze::Cell;

/// Diagonals reach nothing that these do not.
const ORDER: [Move; 4] = [Move::RIGHT, Move::DOWN, Move::LEFT, Move::UP];

pub fn search<const DIAGONAL: bool>(
    mut board: Board<DIAGONAL>,
    start: Cell,
    mut visit: impl FnMut(Cell),
) -> Option<Vec<Cell>> {
    let mut spot = board.spot(start);
    board.reach(spot, Move::NONE);
    visit(start);
    while !board.is_goal(spot) {
        let moves = board.moves(spot);
        match ORDER.into_iter().find(|&step| board.reach_if(moves.contains(step), board.after(spot, step), step)) {
            Some(step) => {
                spot = board.after(spot, step);
                visit(board.cell(spot));
            }
            None => spot = board.before(spot)?,
        }
    }
    Some(board.path_to(spot))
}
