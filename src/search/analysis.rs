//! What people who make mazes want to know. Each answer takes one pass, and one byte a cell.

use std::convert::Infallible;
use std::ops::ControlFlow;

use super::bfs::Flood;
use super::board::{Board, Move, Spot};
use crate::maze::{Cell, Maze};

/// How a maze's road hangs together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// How many passages could be closed without cutting anything off.
    pub loops: usize,
    /// How many road cells are cut off from the start, if there is one.
    pub unreachable: Option<usize>,
}

/// Counts the loops of the whole maze, and the cells that cannot be reached from `start`.
pub fn analyse(maze: &Maze, start: Option<Cell>) -> Analysis {
    let (mut board, mut flood) = (Board::<false>::new(maze, &[]), Flood::default());
    let (mut loops, mut road, mut reachable) = (0, 0, None);
    for origin in start.into_iter().chain(maze.all_cells()) {
        let spot = board.spot(origin);
        if board.reach_if(!maze.is_solid(origin), spot, Move::NONE) {
            let (mut cells, mut open_sides) = (0, 0);
            let ControlFlow::<Infallible>::Continue(()) = flood.spread(&mut board, spot, |board, spot| {
                cells += 1;
                open_sides += board.moves(spot).len();
                ControlFlow::Continue(())
            });
            // A region without loops has one passage fewer than it has cells.
            loops += (open_sides / 2 + 1).saturating_sub(cells);
            road += cells;
            reachable.get_or_insert(cells);
        }
    }
    Analysis { loops, unreachable: start.map(|_| road - reachable.unwrap_or(0)) }
}

/// Whether `path` is the only way from its first cell to any of `goals` that enters no cell twice.
pub fn is_unique(maze: &Maze, path: &[Cell], goals: &[Cell]) -> bool {
    let (mut board, mut flood) = (Board::<false>::new(maze, &[]), Flood::default());
    for &cell in path.iter().chain(goals) {
        board.reach(board.spot(cell), Move::NONE);
    }
    // Any other route leaves this one somewhere, and comes upon it again or upon a goal.
    (1..path.len()).all(|next| {
        let [behind, fork, ahead] = [next.saturating_sub(2), next - 1, next].map(|at| board.spot(path[at]));
        let rejoins = |board: &Board<false>, spot: Spot| {
            let expected = if spot == fork { [behind, ahead] } else { [fork; 2] };
            let mut neighbours = board.moves(spot).map(|step| board.after(spot, step));
            let found = neighbours.any(|next| board.is_origin(next) && !expected.contains(&next));
            if found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        flood.spread(&mut board, fork, rejoins).is_continue()
    })
}
