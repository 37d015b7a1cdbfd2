//! Dijkstra's search from both ends at once.

use super::Front;
use super::board::{Board, Spot};
use super::frontier::Frontier;
use crate::maze::{Cell, Maze};

struct Half<'a, const DIAGONAL: bool> {
    board: Board<'a, DIAGONAL>,
    frontier: Frontier,
}

impl<'a, const DIAGONAL: bool> Half<'a, DIAGONAL> {
    fn new(maze: &'a Maze, origins: &[Cell]) -> Self {
        let board = Board::new(maze, &[]);
        let frontier = Frontier::new(origins.iter().map(|&cell| board.spot(cell)), board.highest_price());
        Self { board, frontier }
    }

    /// The cost of a cell on this half's rim. That lies within one move of the frontier's, so its low bits tell it.
    fn rim_cost(&self, low_bits: u16) -> u64 {
        self.frontier.cost() - u64::from((self.frontier.cost() as u16).wrapping_sub(low_bits))
    }
}

/// A move that joins the halves, and the cost of the whole route through it.
struct Bridge {
    cost: u64,
    from: Spot,
    to: Spot,
}

pub fn search<const DIAGONAL: bool>(
    maze: &Maze,
    start: Cell,
    goals: &[Cell],
    mut visit: impl FnMut(Cell, Front),
) -> Option<Vec<Cell>> {
    let mut goals = goals.to_vec();
    goals.sort_unstable();
    goals.dedup();
    let (mut forward, mut backward) = (Half::<DIAGONAL>::new(maze, &[start]), Half::new(maze, &goals));
    let mut low_cost_bits = vec![0u16; forward.board.spots()];
    let mut best: Option<Bridge> = None;

    // Every goal is settled first, so that the forward half cannot walk over one.
    for front in goals.iter().map(|_| Front::End).chain([Front::Start, Front::End].into_iter().cycle()) {
        let (half, other) = if front == Front::Start { (&mut forward, &backward) } else { (&mut backward, &forward) };
        let Some((spot, arrival)) = half.frontier.settle(&mut half.board) else { break };
        // The first bridge need not be the best. Any cheaper route lies wholly in the halves only once this holds.
        if best.as_ref().is_some_and(|best| half.frontier.cost() + other.frontier.cost() >= best.cost) {
            break;
        }
        visit(half.board.cell(spot), front);
        low_cost_bits[spot as usize] = half.frontier.cost() as u16;
        for step in half.board.moves(spot).onward_from(arrival) {
            let next = half.board.after(spot, step);
            let (from, to) = if front == Front::Start { (spot, next) } else { (next, spot) };
            let price = half.board.price(step, to);
            if !half.board.is_reached(next) {
                half.frontier.offer(next, step, price);
            }
            if other.board.is_reached(next) {
                let cost = half.frontier.cost() + u64::from(price) + other.rim_cost(low_cost_bits[next as usize]);
                if best.as_ref().is_none_or(|best| cost < best.cost) {
                    best = Some(Bridge { cost, from, to });
                }
            }
        }
    }
    let bridge = best?;
    let mut path = forward.board.path_to(bridge.from);
    path.extend(backward.board.path_to(bridge.to).into_iter().rev());
    Some(path)
}
