//! The cheapest route where turning costs too: Dijkstra's search or A*, over each cell and the move that entered it.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::board::{Board, Move, Spot};
use crate::maze::{Cell, Maze};

/// Even where turns are free, they decide between routes of one length.
const LEAST_QUARTER_COST: f64 = 1e-6;

/// An end, with the bearing that the route has there if that is fixed, in degrees clockwise from up.
pub type Facing = (Cell, Option<f64>);

/// A search between any of the starts and any of the goals.
#[derive(Clone, Debug)]
pub struct Turning {
    /// What a quarter turn costs, in steps. Other turns cost in proportion.
    pub quarter_cost: f64,
    pub starts: Vec<Facing>,
    pub goals: Vec<Facing>,
}

/// A move onto a spot. Costs are the bits of floats above zero, which sort as those do.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Offer {
    priority: u64,
    /// Whether the route ends here, with the turn towards the way out paid for.
    is_last: bool,
    spot: Spot,
    step: Move,
    /// The move before it.
    after: Move,
    cost: u64,
}

impl Turning {
    /// `estimate` is never above the rest of the way's price.
    pub fn search<const DIAGONAL: bool>(
        &self,
        maze: &Maze,
        estimate: &dyn Fn(Cell) -> u64,
        visit: &mut dyn FnMut(Cell),
    ) -> Option<Vec<Cell>> {
        let mut board = Board::<DIAGONAL>::new(maze, &[]);
        let goals: HashMap<Spot, Option<f64>> = self.goals.iter().map(|&(cell, out)| (board.spot(cell), out)).collect();
        let a_degree = self.quarter_cost.max(LEAST_QUARTER_COST) * f64::from(Board::<DIAGONAL>::STRAIGHT) / 90.0;
        let turn =
            |from: Option<f64>, to: Option<f64>| from.zip(to).map_or(0.0, |(a, b)| a_degree * turn_deg(a, b).abs());
        let onward = |board: &Board<DIAGONAL>, spot: Spot, after: Move, facing: Option<f64>, cost: f64, step: Move| {
            let next = board.after(spot, step);
            let cost = cost + f64::from(board.price(step, next)) + turn(facing, Some(step.bearing_deg()));
            let priority = (cost + estimate(board.cell(next)) as f64).to_bits();
            Reverse(Offer { priority, is_last: false, spot: next, step, after, cost: cost.to_bits() })
        };
        let mut offers = BinaryHeap::new();
        for &(start, facing) in &self.starts {
            let spot = board.spot(start);
            visit(start);
            if goals.contains_key(&spot) {
                return Some(vec![start]);
            }
            board.reach(spot, Move::NONE);
            offers.extend(board.moves(spot).map(|step| onward(&board, spot, Move::NONE, facing, 0.0, step)));
        }
        let mut came = Came::new(board.spots(), DIAGONAL);
        while let Some(Reverse(offer @ Offer { spot, step, .. })) = offers.pop() {
            if offer.is_last {
                return Some(came.path_to(&board, spot, step));
            }
            if !came.settle(spot, step, offer.after) {
                continue;
            }
            if board.reach(spot, step) {
                visit(board.cell(spot));
            }
            let (cost, facing) = (f64::from_bits(offer.cost), Some(step.bearing_deg()));
            if let Some(&out) = goals.get(&spot) {
                offers.push(Reverse(Offer { priority: (cost + turn(facing, out)).to_bits(), is_last: true, ..offer }));
            }
            let moves =
                board.moves(spot).onward_from(step).filter(|&next| !came.is_settled(board.after(spot, next), next));
            offers.extend(moves.map(|next| onward(&board, spot, step, facing, cost, next)));
        }
        None
    }
}

/// From one bearing to another by the shorter way: above -180, and up to 180.
pub fn turn_deg(from: f64, to: f64) -> f64 {
    180.0 - (180.0 - (to - from)).rem_euclid(360.0)
}

/// For each spot and each move onto it, the move before, once that is settled.
struct Came {
    moves: Vec<Option<Move>>,
    ways: usize,
}

impl Came {
    fn new(spots: usize, has_diagonals: bool) -> Self {
        let ways = if has_diagonals { 8 } else { 4 };
        Self { moves: vec![None; spots * ways], ways }
    }

    fn slot(&self, spot: Spot, step: Move) -> usize {
        spot as usize * self.ways + step.index()
    }

    fn is_settled(&self, spot: Spot, step: Move) -> bool {
        self.moves[self.slot(spot, step)].is_some()
    }

    /// Returns whether it is new.
    fn settle(&mut self, spot: Spot, step: Move, after: Move) -> bool {
        let (slot, is_new) = (self.slot(spot, step), !self.is_settled(spot, step));
        self.moves[slot].get_or_insert(after);
        is_new
    }

    fn path_to<const DIAGONAL: bool>(&self, board: &Board<DIAGONAL>, spot: Spot, step: Move) -> Vec<Cell> {
        let back = std::iter::successors(Some((spot, step)), |&(spot, step)| {
            let step = Some(step).filter(|&step| step != Move::NONE)?;
            Some((board.after(spot, step.reversed()), self.moves[self.slot(spot, step)]?))
        });
        let mut path: Vec<_> = back.map(|(spot, _)| board.cell(spot)).collect();
        path.reverse();
        path
    }
}
