//! Mazes whose corridors cross on bridges, which no array of wall codes can hold.

use mazecv::Side;
use mazecv::internals::Point;

use super::page::quarter_turned;
use super::puzzle::{Place, opposite, step};
use super::{Area, Dice, Plan, Puzzle};

pub struct Weave {
    /// The corridors on top. A tunnel runs across each cell of `bridges`, through its two walls.
    puzzle: Puzzle,
    bridges: Vec<Place>,
}

impl Weave {
    /// A backtracker that may tunnel under a straight corridor. It has at least two bridges.
    pub fn draw(dice: &mut Dice, side: usize) -> Self {
        loop {
            let mut weave =
                Self { puzzle: Puzzle { walls: vec![vec![15; side]; side], ends: None }, bridges: Vec::new() };
            let mut trail = vec![[0, 0]];
            while let Some(&place) = trail.last() {
                match weave.dig(dice, place) {
                    Some(next) => trail.push(next),
                    None => trail.truncate(trail.len() - 1),
                }
            }
            if weave.bridges.len() >= 2 {
                weave.puzzle.open(dice, false);
                return weave;
            }
        }
    }

    fn dig(&mut self, dice: &mut Dice, from: Place) -> Option<Place> {
        let code = |[row, col]: Place| self.puzzle.walls[row][col];
        let way = |side: Side| {
            let next = self.puzzle.beside(from, side)?;
            let runs_across = code(next) == side.bit() | opposite(side).bit();
            let to = if runs_across { self.puzzle.beside(next, side)? } else { next };
            (code(to) == 15).then_some((side, to, runs_across.then_some(next)))
        };
        let ways: Vec<_> = Side::ALL.into_iter().filter_map(way).collect();
        let (side, to, bridge) = (!ways.is_empty()).then(|| dice.pick(&ways))?;
        self.puzzle.walls[from[0]][from[1]] &= !side.bit();
        self.puzzle.walls[to[0]][to[1]] &= !opposite(side).bit();
        self.bridges.extend(bridge);
        Some(to)
    }

    /// As generators draw them: each corridor is narrower than its cell by `inset`, and has two walls of its own.
    pub fn plan(&self, inset: f32) -> Plan {
        let (half, mut plan) = (0.5 - inset, Plan::default());
        for [row, col] in self.puzzle.places() {
            plan.floor.push(Area::new(col as f32, row as f32, 1.0, 1.0).corners().into());
            for side in Side::ALL {
                let out = Point::new(step(side)[1] as f32, step(side)[0] as f32);
                let (edge, aside) =
                    (Point::new(col as f32 + 0.5, row as f32 + 0.5) + out * half, quarter_turned(out) * half);
                let has_wall = self.puzzle.has_wall([row, col], side);
                if has_wall {
                    plan.walls.push(vec![edge - aside, edge + aside]);
                }
                if !has_wall || self.bridges.contains(&[row, col]) {
                    plan.walls.extend([edge - aside, edge + aside].map(|corner| vec![corner, corner + out * inset]));
                }
            }
        }
        plan
    }
}
