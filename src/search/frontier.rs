//! The cells that a cheapest-first search may enter next, in a ring of buckets with one bucket for each cost.

use super::board::{Board, Move, Spot};

pub struct Frontier {
    buckets: Vec<Vec<(Spot, Move)>>,
    cost: u64,
    waiting: usize,
}

impl Frontier {
    /// No offer may lie more than `reach` above the cost of the cell last settled.
    pub fn new(origins: impl IntoIterator<Item = Spot>, reach: u32) -> Self {
        let mut frontier =
            Self { buckets: vec![Vec::new(); (reach as usize + 1).next_power_of_two()], cost: 0, waiting: 0 };
        origins.into_iter().for_each(|origin| frontier.offer(origin, Move::NONE, 0));
        frontier
    }

    /// The cost of the cell last settled.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    #[inline]
    fn bucket(&mut self, extra: u32) -> &mut Vec<(Spot, Move)> {
        let index = (self.cost + u64::from(extra)) as usize & (self.buckets.len() - 1);
        &mut self.buckets[index]
    }

    /// Offers a way onto `spot` that costs `extra` more than the cell last settled.
    #[inline]
    pub fn offer(&mut self, spot: Spot, step: Move, extra: u32) {
        self.bucket(extra).push((spot, step));
        self.waiting += 1;
    }

    /// Takes the cheapest offer for a cell not yet reached, and records it on the board.
    /// Dearer offers for a cell are dropped as they come up, so no cell needs its cost stored.
    #[inline]
    pub fn settle<const DIAGONAL: bool>(&mut self, board: &mut Board<DIAGONAL>) -> Option<(Spot, Move)> {
        while self.waiting > 0 {
            let Some((spot, step)) = self.bucket(0).pop() else {
                self.cost += 1;
                continue;
            };
            self.waiting -= 1;
            if board.reach(spot, step) {
                return Some((spot, step));
            }
        }
        None
    }
}
