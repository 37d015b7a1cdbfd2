//! Breadth-first search.

use std::ops::ControlFlow;

use super::board::{Board, Move, Spot};
use crate::maze::Cell;

/// Decides between equally short routes.
const ORDER: [Move; 4] = [Move::UP, Move::DOWN, Move::LEFT, Move::RIGHT];

pub fn search<const DIAGONAL: bool>(
    mut board: Board<DIAGONAL>,
    start: Cell,
    mut visit: impl FnMut(Cell),
) -> Option<Vec<Cell>> {
    let start = board.spot(start);
    board.reach(start, Move::NONE);
    let goal = Flood::default().spread(&mut board, start, |board, spot| {
        visit(board.cell(spot));
        if board.is_goal(spot) { ControlFlow::Break(spot) } else { ControlFlow::Continue(()) }
    });
    Some(board.path_to(goal.break_value()?))
}

/// A breadth-first queue, which holds little more than the current front and can be used again.
#[derive(Default)]
pub struct Flood {
    queue: Vec<Spot>,
}

impl Flood {
    /// Visits `origin`, which is already reached, and then all that is newly reached from it, nearest first.
    #[inline]
    pub fn spread<const DIAGONAL: bool, B>(
        &mut self,
        board: &mut Board<DIAGONAL>,
        origin: Spot,
        mut visit: impl FnMut(&Board<DIAGONAL>, Spot) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut waiting = self.make_room(0, 0);
        self.queue[0] = origin;
        waiting += 1;
        while waiting > 0 {
            let (queue, mut head, mut tail) = (&mut self.queue[..], 0, waiting);
            while head < tail
                && let Some(&spot) = queue.get(head)
                && let Some(free) = queue.get_mut(tail..).and_then(<[Spot]>::first_chunk_mut::<8>)
            {
                visit(board, spot)?;
                let (moves, mut found) = (board.moves(spot), 0);
                // Every neighbour is written down, but only a new one is kept.
                let mut try_move = |step| {
                    let next = board.after(spot, step);
                    free[found % 8] = next;
                    found += usize::from(board.reach_if(moves.contains(step), next, step));
                };
                ORDER.into_iter().for_each(&mut try_move);
                if DIAGONAL {
                    Move::DIAGONALS.into_iter().for_each(&mut try_move);
                }
                (head, tail) = (head + 1, tail + found);
            }
            waiting = self.make_room(head, tail);
        }
        ControlFlow::Continue(())
    }

    /// Moves the spots that still wait to the front, with plenty of room behind them, and counts them.
    fn make_room(&mut self, head: usize, tail: usize) -> usize {
        self.queue.copy_within(head..tail, 0);
        let waiting = tail - head;
        self.queue.resize(self.queue.len().max(4 * waiting + 1024), 0);
        waiting
    }
}
